use crate::Id;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{collections::BTreeMap, fmt, sync::Arc};

/// Property values by key. It holds only those that differ from what lies below.
pub type Bag = BTreeMap<String, Value>;

/// A stored value. Its property's kind says more: a colour is a number, and a reference is an id or empty text.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Boolean(bool),
    Text(Arc<str>),
}

impl Value {
    pub fn number(&self) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Boolean(on) => f64::from(*on),
            Self::Text(_) => 0.0,
        }
    }

    pub fn is_on(&self) -> bool {
        *self == Self::Boolean(true)
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            _ => "",
        }
    }

    pub fn color(&self) -> u32 {
        self.number() as u32
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Value {
    fn from(on: bool) -> Self {
        Self::Boolean(on)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Id> for Value {
    fn from(id: &Id) -> Self {
        Self::from(&**id)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Boolean(on) => write!(f, "{on}"),
            Self::Text(text) => write!(f, "{:?}", text.chars().take(40).collect::<String>()),
        }
    }
}

/// Writes `32` for 32.0, as a person would.
pub(crate) fn plain_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return serializer.serialize_i64(*number as i64);
    }
    serializer.serialize_f64(*number)
}

/// Binary formats cannot tell a value's type from its bytes, so they get a tag.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Value")]
enum Tagged {
    Number(f64),
    Boolean(bool),
    Text(Arc<str>),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !serializer.is_human_readable() => Tagged::serialize(self, serializer),
            Self::Number(number) => plain_number(number, serializer),
            Self::Boolean(on) => serializer.serialize_bool(*on),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Tagged::deserialize(deserializer);
        }
        let json = serde_json::Value::deserialize(deserializer)?;
        Self::from_json(&json).ok_or_else(|| de::Error::custom("expected a number, true, false or a text"))
    }
}

impl Value {
    pub fn from_json(json: &serde_json::Value) -> Option<Self> {
        match json {
            serde_json::Value::Bool(on) => Some((*on).into()),
            serde_json::Value::String(text) => Some(text.as_str().into()),
            other => other.as_f64().map(Self::Number),
        }
    }
}
