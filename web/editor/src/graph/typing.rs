//! Typing straight onto a node: a title, a comment, a formula or an input's value.

use super::{Form, HEADER_HEIGHT, Placed, ROW_HEIGHT};
use crate::{Editor, words};
use pinwheel_diagram::row_middle;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Code, Edit, Error, Id, Kind, PortKind, Value, parameter};

/// A text field that lies over a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    pub node: Id,
    pub key: String,
    pub label: String,
    pub kind: Kind,
    /// What it starts with.
    pub text: String,
    /// Its input takes values of any kind, so `3` is a number.
    takes_anything: bool,
}

/// The one setting of a node that is typed onto it.
pub(super) struct Caption {
    key: &'static str,
    pub verb: &'static str,
}

fn caption(placed: &Placed) -> Option<Caption> {
    let (key, verb) = match placed.card.form {
        Form::Group { .. } => ("title", "Rename"),
        Form::State { .. } => ("name", "Rename"),
        Form::Comment { .. } => ("text", "Edit text"),
        Form::Formula { .. } => ("formula", "Edit formula"),
        Form::Node
            if placed.card.spec.settings.find("value").is_some_and(|(_, setting)| can_be_typed(setting.kind)) =>
        {
            ("value", "Edit value")
        }
        Form::Node if parameter::is_declared_by(placed.card.spec) => (parameter::NAME, "Rename"),
        _ => return None,
    };
    Some(Caption { key, verb })
}

fn can_be_typed(kind: Kind) -> bool {
    matches!(kind, Kind::Number { .. } | Kind::Text { .. } | Kind::Any)
}

fn field_rect(placed: &Placed, key: &str) -> Rect {
    let (size, input) = (placed.rect.size(), placed.card.inputs.iter().position(|pin| pin.name == key));
    let row = |row: usize| Rect::centred(dvec2(size.x / 2.0, row_middle(row)), dvec2(size.x - 20.0, ROW_HEIGHT));
    let local = match (&placed.card.form, input) {
        (_, Some(input)) => row(input),
        (Form::Group { .. }, _) => Rect::new(DVec2::splat(3.0), dvec2(size.x, HEADER_HEIGHT) - 6.0),
        (Form::State { .. }, _) => Rect::centred(size / 2.0, dvec2(size.x - 16.0, ROW_HEIGHT + 4.0)),
        (Form::Formula { .. }, _) => {
            let top = row_middle(placed.card.inputs.len().max(placed.card.outputs.len()));
            Rect { min: dvec2(4.0, top - 9.0), max: size - dvec2(4.0, 3.0) }
        }
        (Form::Comment { .. }, _) => placed.card.rect,
        _ => row(0),
    };
    Rect::new(placed.at + local.min, local.size())
}

impl Typing {
    fn parse(&self, text: &str) -> Option<Value> {
        let number = words::parse_number(text).map(Value::from);
        let typed = match self.kind {
            Kind::Number { .. } => number?,
            _ if self.takes_anything => {
                number.or_else(|| text.parse::<bool>().ok().map(Value::from)).unwrap_or(text.into())
            }
            _ => text.into(),
        };
        self.kind.coerce(&typed)
    }
}

impl Editor {
    pub(super) fn caption(&self, node: &Id) -> Option<Caption> {
        caption(&self.placed_node(node)?)
    }

    /// Starts typing the selected node's caption, and answers whether it has one.
    pub(crate) fn retitle_node(&mut self) -> bool {
        let Some(id) = self.selection.first().filter(|_| self.selection.len() == 1).cloned() else { return false };
        let caption = self.caption(&id).zip(self.project.node(&id));
        self.graphs.typing = caption.and_then(|(caption, node)| {
            let (_, setting) = node.spec.settings.find(caption.key)?;
            let (key, label, text) = (setting.key.into(), setting.label.into(), editable(&node.value(setting.key)?));
            Some(Typing { node: id, key, label, kind: setting.kind, text, takes_anything: false })
        });
        self.graphs.typing.is_some()
    }

    /// Starts typing into whatever a node shows at `point`, or flips it if it is a switch. Answers whether it could.
    pub(super) fn type_at(&mut self, id: &Id, point: DVec2) -> bool {
        self.select([id.clone()]);
        let (Some(scope), Some(node), Some(placed)) = (self.graph(), self.project.node(id), self.placed_node(id))
        else {
            return false;
        };
        let pin =
            placed.card.inputs.iter().find(|pin| !pin.is_connected && field_rect(&placed, &pin.name).contains(point));
        let inline = pin.and_then(|pin| {
            let port = scope.ports(node).inputs.into_iter().find(|port| port.name == pin.name)?;
            Some((pin, port.inline?, port.inline_value(node)?))
        });
        match inline {
            Some((pin, Kind::Boolean { .. }, value)) => self.perform(Edit::set(id, &pin.name, !value.is_on())),
            Some((pin, kind, value)) if can_be_typed(kind) => {
                let (key, label, takes_anything) = (pin.name.clone(), pin.label.clone(), pin.kind == PortKind::Any);
                self.graphs.typing =
                    Some(Typing { node: id.clone(), key, label, kind, text: editable(&value), takes_anything });
                true
            }
            _ => self.retitle_node(),
        }
    }

    /// The field, and where it lies in the graph.
    pub fn node_typing(&self) -> Option<(Typing, Rect)> {
        let typing = self.graphs.typing.as_ref()?;
        Some((typing.clone(), field_rect(&self.placed_node(&typing.node)?, &typing.key)))
    }

    /// The model follows the text as it is typed. Answers whether it could.
    pub fn type_onto_node(&mut self, text: &str) -> bool {
        let Some(typing) = self.graphs.typing.clone() else { return false };
        self.cancel();
        let refusal =
            || Error::new(Code::ComponentValue, format!("{} must be {}.", typing.label, typing.kind.expectation()));
        let set = |value| {
            let of_parameter = self.project.set_parameter_setting(&typing.node, &typing.key, &value);
            of_parameter.unwrap_or_else(|| Edit::set(&typing.node, &typing.key, value))
        };
        let edit = typing.parse(text).map(set).ok_or_else(refusal);
        let is_valid = edit.is_ok();
        self.preview(edit);
        is_valid
    }

    /// Keeps what was typed as one undo step, or takes it back.
    pub fn finish_node_typing(&mut self, keep: bool) {
        if self.graphs.typing.take().is_some() {
            if keep { self.commit() } else { self.cancel() }
        }
    }
}

fn editable(value: &Value) -> String {
    match value {
        Value::Number(_) | Value::Boolean(_) => value.to_string(),
        _ => value.text().into(),
    }
}
