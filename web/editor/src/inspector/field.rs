//! What a row shows, how to read it, and the edit that writes it.

use crate::Editor;
use pinwheel_model::types::{curve, frame, settings, state_machine};
use pinwheel_model::{Bag, Edge, Edit, Id, Kind, SETS, Schema, Value};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Name,
    Axis(usize),
    /// A property, a setting, an inline value or a variable, by its key.
    Property(String),
    /// An item or a field inside the value of another.
    Part(Box<Field>, Step),
    /// The value of a declaration. Indices lead to it, so that its row outlasts a new name.
    Declared(Vec<usize>),
    /// The struct asset that types a declaration.
    TypeOf(Vec<usize>),
    /// Whether a node sets a variable or a property that it picks.
    Pick(String),
    /// The state at the other end.
    Transition {
        edge: Edge,
        is_out: bool,
    },
    /// Of a declaration, a struct's field, a transition or an input action.
    NameOf(Box<Field>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Item(usize),
    Field(Arc<str>),
}

impl Step {
    fn read(&self, whole: &Value) -> Option<Value> {
        match self {
            Self::Item(index) => whole.items().get(*index).cloned(),
            Self::Field(name) => Some(whole.fields()?.get(name).cloned().unwrap_or_default()),
        }
    }

    /// `whole` with another value here, or with none.
    pub(super) fn replace(&self, whole: &Value, part: Option<Value>) -> Option<Value> {
        match self {
            Self::Item(index) => {
                let (before, rest) = whole.items().split_at_checked(*index)?;
                Some(before.iter().cloned().chain(part).chain(rest.get(1..)?.iter().cloned()).collect())
            }
            Self::Field(name) => {
                let mut fields = whole.fields()?.clone();
                fields.remove(name);
                fields.extend(part.map(|part| (name.clone(), part)));
                Some(fields.into())
            }
        }
    }
}

impl Field {
    pub fn part(&self, step: Step) -> Self {
        Self::Part(self.clone().into(), step)
    }

    pub fn name(&self) -> Self {
        Self::NameOf(self.clone().into())
    }

    /// This field, then each value that it is inside of.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Field> {
        std::iter::successors(Some(self), |field| if let Self::Part(whole, _) = field { Some(whole) } else { None })
    }

    /// Tells it from every other field, in letters that a selector takes as they are.
    pub fn slug(&self) -> String {
        let plain = |text: &str| -> String {
            let letter = |c: char| if c.is_ascii_alphanumeric() { c.to_string() } else { format!("_{:x}_", c as u32) };
            text.chars().map(letter).collect()
        };
        let indices = |path: &[usize]| path.iter().map(|index| format!("-{index}")).collect::<String>();
        match self {
            Self::Name => "of-name".into(),
            Self::Axis(axis) => format!("of-{}", ["x", "y", "z"][*axis]),
            Self::Property(key) => key.strip_prefix('$').map_or(plain(key), |port| format!("of-port-{}", plain(port))),
            Self::Part(whole, Step::Item(index)) => format!("{}--{index}", whole.slug()),
            Self::Part(whole, Step::Field(name)) => format!("{}--{}", whole.slug(), plain(name)),
            Self::Declared(path) => format!("of-variable{}", indices(path)),
            Self::TypeOf(path) => format!("of-type{}", indices(path)),
            Self::Pick(name) => format!("of-pick-{}", plain(name)),
            Self::Transition { edge, is_out: true } => format!("of-out-{}-{}", edge.to.node, plain(&edge.from.port)),
            Self::Transition { edge, .. } => format!("of-in-{}-{}", edge.from.node, plain(&edge.from.port)),
            Self::NameOf(named) => format!("of-name-{}", named.slug().trim_start_matches("of-")),
        }
    }
}

impl Editor {
    /// A `target` of `None` stands for the project.
    pub(super) fn field_value(&self, target: Option<&Id>, field: &Field) -> Option<Value> {
        match field {
            Field::Name | Field::Axis(_) | Field::Property(_) => {
                self.own_value(target, field).or_else(|| Some(self.parameter_at(target?, field)?.1))
            }
            Field::Part(whole, step) => step.read(&self.field_value(target, whole)?),
            Field::Declared(path) => match self.home_of_value(target?, path) {
                Some(home) => self.field_value(target, &home),
                None => Some(self.declaration(target?, path)?.initial(&self.project)),
            },
            Field::TypeOf(path) => Some(self.declaration(target?, path)?.struct_type.as_deref().unwrap_or("").into()),
            Field::Pick(name) => Some(self.project.node(target?)?.lists(SETS, name).into()),
            Field::Transition { edge, is_out } => {
                let other = if *is_out { &edge.to } else { &edge.from };
                Some(state_machine::state_name(self.project.node(&other.node)?).into())
            }
            Field::NameOf(named) => match &**named {
                Field::Declared(path) => Some(Value::Text(self.declaration(target?, path)?.name.clone())),
                Field::Transition { edge, .. } => Some(edge.from.port.as_str().into()),
                Field::Part(_, Step::Field(name)) => Some(Value::Text(name.clone())),
                action => self.field_value(target, action)?.field("name").cloned(),
            },
        }
    }

    fn own_value(&self, target: Option<&Id>, field: &Field) -> Option<Value> {
        let in_schema = |schema: Schema, bags: &[&Bag], name: &str| match field {
            Field::Property(key) => Some(schema.find(key)?.1.resolve(bags)),
            _ => Some(name.into()),
        };
        let of_variable = |asset: &pinwheel_model::Asset, object| {
            let Field::Property(key) = field else { return None };
            Some(self.project.variable_value(asset, object, pinwheel_model::variable::find(&asset.variables, key)?))
        };
        let Some(id) = target else {
            return in_schema(settings::SCHEMA, &[self.project.settings()], self.project.name());
        };
        if let Some(object) = self.project.object(id) {
            let asset = self.project.asset(&object.asset_id)?;
            return match field {
                Field::Axis(axis) => Some(object.position.xyz()[*axis].into()),
                _ => in_schema(asset.asset_type.schema, &[&object.overrides, &asset.properties], &object.name)
                    .or_else(|| of_variable(asset, Some(&*object))),
            };
        }
        match (self.project.asset(id), self.project.picture(id), field) {
            (Some(asset), ..) => in_schema(asset.asset_type.schema, &[&asset.properties], &asset.name)
                .or_else(|| of_variable(asset, None)),
            (_, Some((_, Some(cut))), _) => in_schema(frame::SCHEMA, &[&cut.properties], &cut.name),
            (.., Field::Property(key)) => self.node_value(id, key).or_else(|| self.timeline_value(id, key)),
            _ => None,
        }
    }

    /// `None` if the target has no such field.
    pub(super) fn write(&self, target: Option<&Id>, field: &Field, value: Value) -> Option<Edit> {
        Some(match field {
            Field::Name => Edit::Rename { id: target.cloned(), name: value.text().into() },
            Field::Axis(axis) => {
                let [x, y, z] = [0, 1, 2].map(|other| (other == *axis).then(|| value.number()));
                Edit::Move { id: target?.clone(), x, y, z }
            }
            // Moving one point may shorten handles.
            Field::Property(key) if target.is_some_and(|id| self.project.asset_of(&curve::TYPE, id).is_some()) => {
                Edit::set(target?, key, Kind::Curve.coerce(&value)?)
            }
            Field::Property(key)
                if let Some(edit) = target.and_then(|id| self.project.set_parameter_setting(id, key, &value)) =>
            {
                edit
            }
            Field::Property(key) => {
                Edit::Set { id: target.cloned(), key: key.clone(), value: (value != Value::Null).then_some(value) }
            }
            Field::Part(whole, step) => self.rewrite(target, whole, |old| step.replace(old, Some(value)))?,
            Field::Declared(path) => match self.home_of_value(target?, path) {
                Some(home) => self.write(target, &home, value)?,
                None => self.redeclare(target?, path, |variable| variable.value = Some(value))?,
            },
            Field::TypeOf(path) => self.retype(target?, path, value.text())?,
            Field::Pick(name) => self.with_listed(target?, SETS, name, value.is_on())?,
            Field::Transition { .. } | Field::NameOf(_) => return None,
        })
    }

    pub(super) fn rewrite(
        &self,
        target: Option<&Id>,
        field: &Field,
        change: impl FnOnce(&Value) -> Option<Value>,
    ) -> Option<Edit> {
        self.write(target, field, change(&self.field_value(target, field)?)?)
    }

    /// A control gives a colour as a number and an asset as a text. They get the kind of what they replace.
    pub(super) fn write_entered(&self, target: Option<&Id>, field: &Field, entered: &Value) -> Option<Edit> {
        self.rewrite(target, field, |old| old.kind().and_then(|kind| kind.accept(entered)).or(Some(entered.clone())))
    }
}
