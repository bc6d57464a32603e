//! Property definitions: the source of validation, inspector rows, pointer paths and reference docs.

use crate::types::collider;
use crate::{
    Action, Bag, Code, Curve, Error, FileKind, Key, MAX_TEXT_BYTES, Result, Value, ValueKind, layers, variable,
};

/// The bound on positions and on numbers that state no tighter one.
pub const MAX_COORDINATE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number {
        default: f64,
        min: f64,
        max: f64,
        step: f64,
    },
    Boolean {
        default: bool,
    },
    Text {
        default: &'static str,
        multiline: bool,
    },
    /// Packed sRGB, 0xRRGGBB.
    Color {
        default: u32,
    },
    /// The first choice is the default.
    Choice(&'static [&'static str]),
    /// The id of an asset of one of these types, or empty. It may name something that is gone.
    /// Beside type ids there are `placeable`, `frame`, `state` and `object`.
    Reference(&'static [&'static str]),
    Key {
        default: &'static str,
    },
    /// A stored file's name, or empty.
    File(FileKind),
    /// A number, a text, true or false.
    Any,
    /// Items of any kinds.
    List,
    /// Any value that a document can hold.
    Data,
    /// A list of texts, which the inspector edits in a way of its own.
    Names,
    /// The name of an input action.
    Action,
    /// The project's input actions.
    Actions,
    /// Another object of the same scene or template, or none. Unlike a reference, it is emptied when that goes.
    Object,
    /// The corners of a polygon.
    Points,
    /// The points of a [`Curve`].
    Curve,
    /// The name of a collision layer; empty for the first.
    Layer,
    /// A set of collision layers.
    Layers,
    /// The project's collision layers.
    LayerNames,
}

impl Kind {
    pub const UNBOUNDED: Self = Self::range(0.0, f64::MIN, f64::MAX, 1.0);

    pub const fn number(default: f64) -> Self {
        Self::range(default, -MAX_COORDINATE, MAX_COORDINATE, 1.0)
    }

    pub const fn range(default: f64, min: f64, max: f64, step: f64) -> Self {
        Self::Number { default, min, max, step }
    }

    pub const fn length(default: f64) -> Self {
        Self::range(default, 0.0, 1e6, 1.0)
    }

    pub const fn fraction(default: f64) -> Self {
        Self::range(default, 0.0, 1.0, 0.01)
    }

    pub const fn switch(default: bool) -> Self {
        Self::Boolean { default }
    }

    pub const fn line(default: &'static str) -> Self {
        Self::Text { default, multiline: false }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Number { .. } => "number",
            Self::Boolean { .. } => "boolean",
            Self::Text { .. } => "text",
            Self::Color { .. } => "color",
            Self::Choice(_) => "choice",
            Self::Reference(_) => "reference",
            Self::Key { .. } => "key",
            Self::File(_) => "file",
            Self::Any | Self::Data => "any",
            Self::List | Self::Names | Self::Actions => "list",
            Self::Action => "action",
            Self::Object => "object",
            Self::Points => "points",
            Self::Curve => "curve",
            Self::Layer => "layer",
            Self::Layers => "layers",
            Self::LayerNames => "list",
        }
    }

    pub fn default_value(&self) -> Value {
        match *self {
            Self::Number { default, .. } => default.into(),
            Self::Boolean { default } => default.into(),
            Self::Text { default, .. } | Self::Key { default } => default.into(),
            Self::Color { default } => f64::from(default).into(),
            Self::Choice(choices) => choices[0].into(),
            Self::Reference(_) | Self::File(_) | Self::Action | Self::Layer => "".into(),
            Self::Object => Value::object(None),
            Self::Points => collider::points_value(&collider::DEFAULT_POINTS),
            Self::Curve => Curve::default().to_value(),
            Self::Layers => layers::EVERY_LAYER.into(),
            Self::LayerNames => vec![layers::FIRST_LAYER.into()].into(),
            Self::Any | Self::Data => Value::Null,
            Self::List | Self::Names | Self::Actions => Vec::new().into(),
        }
    }

    /// What a value must be, to finish the sentence "It must be …".
    pub fn expectation(&self) -> String {
        match self {
            _ if *self == Self::UNBOUNDED => "a number".into(),
            Self::Number { min, max, .. } => format!("a number from {min} to {max}"),
            Self::Boolean { .. } => "true or false".into(),
            Self::Text { .. } => format!("a text of at most {MAX_TEXT_BYTES} bytes"),
            Self::Color { .. } => "a colour, as \"#rrggbb\" or a whole number up to 16777215".into(),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Reference(types) => format!("the id of a {}, or empty", types.join(" or ")),
            Self::Key { .. } => "the name of a key".into(),
            Self::File(_) => "the name of a stored file, or empty".into(),
            Self::Any => "a number, a text, true or false".into(),
            Self::List => "a list".into(),
            Self::Data => "a value within the limits on size".into(),
            Self::Names => "a list of names".into(),
            Self::Object => "an object of the same scene or container, or none".into(),
            Self::Points => {
                format!("a list of at most {} `{{x, y}}`, each within a million units", collider::MAX_POINTS)
            }
            Self::Curve => format!(
                "2 to {} `{{t, value, in?, out?}}` with t rising from 0 to 1, values within ±{}, and each handle a `{{t, value}}` that stays between its two points",
                Curve::MAX_POINTS,
                Curve::MAX_VALUE
            ),
            Self::Layer => "the name of a layer, or empty for the first".into(),
            Self::Layers => "names of layers with commas between them, or `*` for all".into(),
            Self::LayerNames => format!("1 to {} distinct names without commas", layers::MAX_LAYERS),
            Self::Action => "the name of an input action".into(),
            Self::Actions => "a list of `{name, positive, negative}`, with distinct names and lists of keys".into(),
        }
    }

    /// The value in its stored spelling, if it is one of this kind.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        match (self, value) {
            // Adding zero turns -0 into 0, which JSON would do anyway.
            (Self::Number { min, max, .. }, Value::Number(n)) => (min..=max).contains(&n).then(|| (n + 0.0).into()),
            (Self::Boolean { .. }, Value::Boolean(_)) => Some(value.clone()),
            (Self::Text { .. } | Self::Reference(_) | Self::Action | Self::Layer | Self::Layers, Value::Text(text)) => {
                (text.len() <= MAX_TEXT_BYTES).then(|| value.clone())
            }
            (Self::Color { .. }, Value::Number(n)) => {
                (n.fract() == 0.0 && (0.0..=16_777_215.0).contains(n)).then(|| (n + 0.0).into())
            }
            (Self::Color { .. }, Value::Text(text)) => parse_hex_color(text).map(|color| f64::from(color).into()),
            (Self::Choice(choices), Value::Text(text)) => {
                choices.iter().find(|c| c.eq_ignore_ascii_case(text)).map(|&c| c.into())
            }
            (Self::Key { .. }, Value::Text(text)) => Key::parse(text).ok().map(|key| key.name().into()),
            (Self::File(_), Value::Text(text)) => {
                (text.is_empty() || FileKind::is_stored_name(text)).then(|| value.clone())
            }
            (Self::Any, Value::Number(_)) => Self::UNBOUNDED.accept(value),
            (Self::Any, Value::Boolean(_) | Value::Text(_)) | (Self::List, Value::List(_)) | (Self::Data, _) => {
                is_storable(value).then(|| value.clone())
            }
            (Self::Names, Value::List(names)) => {
                (is_storable(value) && names.iter().all(|name| matches!(name, Value::Text(_)))).then(|| value.clone())
            }
            (Self::Object, _) => ValueKind::Object.accept(value),
            (Self::Points, _) => Some(collider::points_value(&collider::points(value)?)),
            (Self::Curve, _) => Some(Curve::exactly(value)?.to_value()),
            (Self::LayerNames, _) => layers::are_valid(value).then(|| value.clone()),
            (Self::Actions, _) => Some(Action::list_from(value)?.iter().map(Action::to_value).collect()),
            _ => None,
        }
    }

    /// The nearest value of this kind, for loading documents and for typed input.
    pub fn coerce(&self, value: &Value) -> Option<Value> {
        self.accept(value).or_else(|| {
            let number = match value {
                Value::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
                Value::Number(_) | Value::Boolean(_) | Value::Color(_) => Some(value.number()),
                _ if *self == Self::Curve => return Some(Curve::nearest(value)?.to_value()),
                _ => return None,
            };
            let nearest = match (self, value) {
                (Self::Number { min, max, .. }, _) => number?.clamp(*min, *max).into(),
                (Self::Color { .. }, _) => number?.round().into(),
                (Self::Boolean { .. }, Value::Text(text)) => text.trim().to_lowercase().parse::<bool>().ok()?.into(),
                (Self::Boolean { .. }, _) => (number? != 0.0).into(),
                (_, Value::Text(text)) => text.trim().into(),
                _ => value.to_string().as_str().into(),
            };
            self.accept(&nearest)
        })
    }

    pub fn check(&self, key: &str, value: &Value) -> Result<Value> {
        self.accept(value).ok_or_else(|| {
            Error::new(Code::ComponentValue, format!("{key} cannot be {value}."))
                .hint(format!("It must be {}.", self.expectation()))
        })
    }
}

fn is_storable(value: &Value) -> bool {
    value.excess().is_none()
        && match value {
            Value::Number(number) => number.is_finite(),
            Value::Live(_) => false,
            Value::List(items) => items.iter().all(is_storable),
            Value::Struct(fields) => {
                fields.iter().all(|(name, field)| variable::check_name(name).is_ok() && is_storable(field))
            }
            _ => true,
        }
}

fn parse_hex_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
    match digits.len() {
        6 => u32::from_str_radix(digits, 16).ok(),
        3 => u32::from_str_radix(&digits.chars().flat_map(|digit| [digit; 2]).collect::<String>(), 16).ok(),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Property {
    /// Permanent: documents and pointers use it.
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub help: &'static str,
    /// A fact about an uploaded file, which the inspector shows but does not edit.
    pub from_file: bool,
    /// It has an effect only while each of these other properties has one of the values beside it.
    pub conditions: &'static [(&'static str, &'static [&'static str])],
}

impl Property {
    pub const fn new(key: &'static str, label: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { key, label, kind, help, from_file: false, conditions: &[] }
    }

    pub const fn only_with(self, conditions: &'static [(&'static str, &'static [&'static str])]) -> Self {
        Self { conditions, ..self }
    }

    pub const fn of_file(self) -> Self {
        Self { from_file: true, ..self }
    }
}

/// An index into resolved values, which are in the order of their schema.
pub type Slot = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schema(pub &'static [Property]);

impl Schema {
    /// For constants: a key that the schema lacks fails the build.
    pub const fn slot(self, key: &str) -> Slot {
        let mut slot = 0;
        while !self.0[slot].key.eq_ignore_ascii_case(key) {
            slot += 1;
        }
        slot
    }

    pub fn find(self, key: &str) -> Option<(Slot, &'static Property)> {
        self.0.iter().enumerate().find(|(_, property)| property.key == key)
    }

    pub fn property(self, key: &str) -> Result<&'static Property> {
        self.find(key).map(|(_, property)| property).ok_or_else(|| {
            let keys: Vec<_> = self.0.iter().map(|property| property.key).collect();
            let hint =
                if keys.is_empty() { "It has no properties.".into() } else { format!("It has {}.", keys.join(", ")) };
            Error::new(Code::ComponentUnknown, format!("There is no property {key:?}.")).hint(hint)
        })
    }

    /// Whether a property has an effect, given the values of all of them.
    pub fn applies(self, key: &str, values: &[Value]) -> bool {
        let holds = |(other, among): &(&str, &[&str])| match &values[self.slot(other)] {
            Value::Boolean(on) => among.contains(&if *on { "true" } else { "false" }),
            value => among.contains(&value.text()),
        };
        self.find(key).is_none_or(|(_, property)| property.conditions.iter().all(holds))
    }

    /// Every value, taken from the first bag that has it, or else the default.
    pub fn resolve(self, bags: &[&Bag]) -> Vec<Value> {
        self.0.iter().map(|property| property.resolve(bags)).collect()
    }
}

impl Property {
    pub fn resolve(&self, bags: &[&Bag]) -> Value {
        bags.iter().find_map(|bag| bag.get(self.key)).cloned().unwrap_or_else(|| self.kind.default_value())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_refuse_what_loading_coerces() {
        let color = Kind::Color { default: 0 };
        let cases: [(Kind, Value, Option<Value>); 7] = [
            (Kind::fraction(0.5), 3.into(), Some(1.into())),
            (Kind::number(0.0), " 12.5".into(), Some(12.5.into())),
            (Kind::number(0.0), "NaN".into(), None),
            (Kind::number(0.0), f64::NAN.into(), None),
            (Kind::switch(false), "TRUE".into(), Some(true.into())),
            (Kind::line(""), 7.into(), Some("7".into())),
            (color, "#+12345".into(), None),
        ];
        for (kind, value, coerced) in cases {
            assert_eq!((kind.accept(&value), kind.coerce(&value)), (None, coerced), "{value}");
        }
        assert_eq!(color.accept(&"#f80".into()), Some(0xff8800.into()));
    }
}
