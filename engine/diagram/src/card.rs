//! What a node looks like, and where its ports are. Points are relative to the node's position.

use crate::summary::{self, Chip};
use crate::{GRID, lettering, words};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::layout_nodes::{COMMENT, GROUP, REROUTE, REROUTE_FLOW};
use pinwheel_model::types::state_machine::{STATE, start_state, state_name};
use pinwheel_model::{Category, Kind, Node, NodeSpec, Port, PortKind, Scope, Value};
use std::collections::BTreeSet;

/// With these, the ports of a snapped node lie on the grid, and so does a reroute point.
pub const HEADER_HEIGHT: f64 = 30.0;
pub const ROW_HEIGHT: f64 = GRID;
/// Above the first row and below the last.
pub const BODY_PADDING: f64 = 6.0;
const CALL: &str = "run_behavior";
const LEAST_WIDTH: f64 = 6.0 * GRID;
const GREATEST_WIDTH: f64 = 12.0 * GRID;
/// From a border to the words inside it.
const INSET: f64 = 14.0;
const LINE_HEIGHT: f64 = 17.0;
const MAX_FORMULA_LINES: usize = 6;
const MAX_COMMENT_LINES: usize = 200;
const POINT_SIZE: f64 = 16.0;
/// How far to either side of a node's border its ports take the pointer.
pub const PORT_REACH: f64 = 16.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A header above rows of ports.
    Node,
    /// The same, with its text below the ports.
    Formula {
        lines: Vec<String>,
    },
    Reroute,
    Group {
        color: u32,
    },
    Comment {
        lines: Vec<String>,
    },
    State {
        is_start: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub spec: &'static NodeSpec,
    pub form: Form,
    pub title: String,
    pub rect: Rect,
    pub inputs: Vec<Pin>,
    pub outputs: Vec<Pin>,
    /// Its settings in brief, on the row after its last input.
    pub summary: Option<Chip>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub name: String,
    pub label: String,
    pub kind: PortKind,
    /// Where its wires end.
    pub at: DVec2,
    pub is_connected: bool,
    /// The port is gone, and is only shown for the edge that hangs on it.
    pub is_ghost: bool,
    /// What an unconnected input holds.
    pub value: Option<Chip>,
    /// Kept for a value even while a wire hides it, so that wiring never changes a node's size.
    room_for_value: f64,
}

pub fn is_reroute(spec: &NodeSpec) -> bool {
    *spec == REROUTE || *spec == REROUTE_FLOW
}

fn setting(node: &Node, key: &str) -> Value {
    node.value(key).unwrap_or_default()
}

fn fit_to_grid(width: f64) -> f64 {
    ((width / GRID).ceil() * GRID).clamp(LEAST_WIDTH, GREATEST_WIDTH)
}

pub fn row_middle(row: usize) -> f64 {
    HEADER_HEIGHT + BODY_PADDING + (row as f64 + 0.5) * ROW_HEIGHT
}

impl Card {
    pub fn of(scope: Scope, node: &Node) -> Self {
        let plain = |form, title: &str, size| Self {
            spec: node.spec,
            form,
            title: title.into(),
            rect: Rect::new(DVec2::ZERO, size),
            inputs: Vec::new(),
            outputs: Vec::new(),
            summary: None,
        };
        let number = |key| setting(node, key).number();
        if *node.spec == GROUP {
            let form = Form::Group { color: setting(node, "color").color() };
            return plain(form, setting(node, "title").text(), dvec2(number("width"), number("height")));
        }
        if *node.spec == COMMENT {
            let mut lines = lettering::wrap(setting(node, "text").text(), number("width") - 24.0, lettering::width);
            lines.truncate(MAX_COMMENT_LINES);
            let size = dvec2(number("width"), lines.len() as f64 * LINE_HEIGHT + 20.0);
            return plain(Form::Comment { lines }, "", size);
        }
        if *node.spec == STATE {
            let is_start = scope.asset.and_then(start_state).is_some_and(|start| start.id == node.id);
            let size = dvec2(fit_to_grid(lettering::width(state_name(node)) * 1.15 + 56.0), 2.0 * GRID);
            return plain(Form::State { is_start }, state_name(node), size);
        }
        let (inputs, outputs) = pins(scope, node);
        let card = Self { inputs, outputs, ..plain(Form::Node, node.spec.name, DVec2::ZERO) };
        match is_reroute(node.spec) {
            true => Self { form: Form::Reroute, rect: Rect::centred(DVec2::ZERO, DVec2::splat(POINT_SIZE)), ..card },
            false => card.with_words(scope, node).laid_out(),
        }
    }

    fn with_words(mut self, scope: Scope, node: &Node) -> Self {
        let is_call = node.spec.id == CALL;
        match scope.project.asset(node.text("behavior")).filter(|_| is_call) {
            Some(callee) => self.title = callee.name.to_string(),
            None if node.spec.id == "formula" => {
                let room = GREATEST_WIDTH - 2.0 * INSET;
                let mut lines = lettering::wrap(setting(node, "formula").text(), room, lettering::monospace_width);
                if lines.len() > MAX_FORMULA_LINES {
                    lines.splice(MAX_FORMULA_LINES - 1.., ["…".into()]);
                }
                self.form = Form::Formula { lines };
            }
            None => {
                let is_blank = is_call || self.inputs.is_empty() && self.outputs.is_empty();
                let advice = || is_blank.then(|| Chip::plain("Set it up in the inspector"));
                self.summary = summary::of_settings(scope.project, node).or_else(advice);
            }
        }
        self
    }

    fn laid_out(mut self) -> Self {
        let summary = self
            .summary
            .iter()
            .map(|chip| lettering::width(&chip.text) + 12.0 + 18.0 * f64::from(chip.swatch.is_some()));
        let left: Vec<_> =
            self.inputs.iter().map(|pin| lettering::width(&pin.label) + pin.room_for_value).chain(summary).collect();
        let rows = left.len().max(self.outputs.len()).max(1);
        let of_row = |row: usize| {
            left.get(row).unwrap_or(&0.0) + self.outputs.get(row).map_or(0.0, |pin| lettering::width(&pin.label) + 10.0)
        };
        let lines = if let Form::Formula { lines } = &self.form { &lines[..] } else { &[] };
        let widths = (0..rows).map(of_row).chain(lines.iter().map(|line| lettering::monospace_width(line.trim_end())));
        let width = fit_to_grid(widths.fold(lettering::width(&self.title) * 1.1 + 14.0, f64::max) + 2.0 * INSET);
        let below = if lines.is_empty() { 0.0 } else { lines.len() as f64 * LINE_HEIGHT + 10.0 };
        self.rect.max = dvec2(width, HEADER_HEIGHT + rows as f64 * ROW_HEIGHT + 2.0 * BODY_PADDING + below);
        for (pins, x) in [(&mut self.inputs, 0.0), (&mut self.outputs, width)] {
            pins.iter_mut().enumerate().for_each(|(row, pin)| pin.at = dvec2(x, row_middle(row)));
        }
        self
    }

    pub fn side(&self, is_output: bool) -> &[Pin] {
        if is_output { &self.outputs } else { &self.inputs }
    }

    pub fn pin(&self, name: &str, is_output: bool) -> Option<&Pin> {
        self.side(is_output).iter().find(|pin| pin.name == name)
    }

    /// Where a pin takes the pointer. A reroute point's middle is left free to drag it by.
    pub fn grip(&self, pin: &Pin, is_output: bool) -> Rect {
        match self.form {
            Form::Reroute => {
                Rect::centred(dvec2(if is_output { POINT_SIZE } else { -POINT_SIZE }, 0.0), self.rect.size())
            }
            _ => Rect::centred(pin.at, dvec2(2.0 * PORT_REACH, ROW_HEIGHT)),
        }
    }

    /// A group or a comment.
    pub fn is_note(&self) -> bool {
        matches!(self.form, Form::Group { .. } | Form::Comment { .. })
    }
}

fn pins(scope: Scope, node: &Node) -> (Vec<Pin>, Vec<Pin>) {
    let side = |ports: &[Port], mut wired: BTreeSet<String>, is_output: bool| {
        let mut pins: Vec<_> = ports.iter().map(|port| Pin::of(port, wired.remove(&*port.name))).collect();
        for (pin, port) in pins.iter_mut().zip(ports).filter(|_| !is_output) {
            pin.show_value(scope, node, port);
        }
        pins.extend(wired.into_iter().map(|name| Pin::ghost(node, name)));
        pins
    };
    let ports = scope.ports(node);
    (
        side(&ports.inputs, scope.graph.edges_to(&node.id).map(|edge| edge.to.port).collect(), false),
        side(&ports.outputs, scope.graph.edges_from(&node.id).map(|edge| edge.from.port.clone()).collect(), true),
    )
}

impl Pin {
    fn of(port: &Port, is_connected: bool) -> Self {
        let label = match &port.label {
            Some(label) => label.to_string(),
            None if port.name == Port::IN.name || port.name == Port::OUT.name => String::new(),
            None => words::spaced(&port.name),
        };
        let (name, kind) = (port.name.to_string(), port.kind);
        Self { name, label, kind, at: DVec2::ZERO, is_connected, is_ghost: false, value: None, room_for_value: 0.0 }
    }

    fn ghost(node: &Node, name: String) -> Self {
        let is_flow = name.starts_with('@') || [Port::IN, Port::OUT].iter().any(|port| port.name == name);
        let port = Port { name: name.into(), ..Port::new("", if is_flow { PortKind::Exec } else { PortKind::Any }) };
        // A state's port is named by an id, which would tell the reader nothing.
        let is_state = port.name.starts_with('@') || node.spec.category == Category::States;
        let label = if is_state { "missing state" } else { port.bare_name() };
        Self { label: label.into(), is_ghost: true, ..Self::of(&port, true) }
    }

    fn show_value(&mut self, scope: Scope, node: &Node, port: &Port) {
        let inline = port.inline.zip(port.inline_value(node)).filter(|(_, value)| *value != Value::Null);
        let is_owner = port.kind == PortKind::Object && port.name == pinwheel_logic::OWNER_PORT;
        let value = inline.map(|(kind, value)| Chip::of(scope.project, kind, &value));
        let value = value.or_else(|| is_owner.then(|| Chip::plain("owner")));
        let least = match port.inline {
            Some(Kind::Color { .. }) => 92.0,
            Some(_) => 44.0,
            None => 0.0,
        };
        self.room_for_value = value.as_ref().map_or(0.0, |chip| lettering::width(&chip.text) + 16.0).max(least);
        self.value = value.filter(|chip| !self.is_connected && !chip.text.is_empty());
    }
}
