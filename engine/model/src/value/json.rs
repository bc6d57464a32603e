//! Kinds that JSON cannot tell apart are tagged, as in `{"$color": 255}`.

use super::{Fields, Handle, Value, ValueKind};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value as Json;
use std::{borrow::Cow, cell::Cell, sync::Arc};

/// As deep as JSON may nest. A run keeps its values within a few structs of its own.
const MAX_BINARY_DEPTH: u32 = 128;

thread_local! {
    /// Binary formats do not count how deep they are, and serde hands no state down.
    static BINARY_DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Writes `32` for 32.0, as a person would.
pub(crate) fn plain_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return serializer.serialize_i64(*number as i64);
    }
    serializer.serialize_f64(*number)
}

/// Binary formats cannot tell a value's type from its bytes.
#[derive(Serialize, Deserialize)]
enum Binary<'a> {
    Null,
    Number(f64),
    Boolean(bool),
    Text(Cow<'a, str>),
    Color(u32),
    Reference(ValueKind, Cow<'a, str>),
    Live(Handle),
    List(Cow<'a, [Value]>),
    Struct(Cow<'a, Fields>),
}

impl Value {
    fn binary(&self) -> Binary<'_> {
        match self {
            Self::Null => Binary::Null,
            Self::Number(number) => Binary::Number(*number),
            Self::Boolean(on) => Binary::Boolean(*on),
            Self::Text(text) => Binary::Text(Cow::Borrowed(text)),
            Self::Color(color) => Binary::Color(*color),
            Self::Reference(kind, id) => Binary::Reference(*kind, Cow::Borrowed(id)),
            Self::Live(handle) => Binary::Live(*handle),
            Self::List(items) => Binary::List(Cow::Borrowed(items)),
            Self::Struct(fields) => Binary::Struct(Cow::Borrowed(fields)),
        }
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        Some(match json {
            Json::Null => Self::Null,
            Json::Bool(on) => (*on).into(),
            Json::String(text) => text.as_str().into(),
            Json::Number(number) => number.as_f64()?.into(),
            Json::Array(items) => items.iter().map(Self::from_json).collect::<Option<_>>()?,
            Json::Object(map) => match map.iter().find_map(|(key, inner)| Some((key.strip_prefix('$')?, inner))) {
                Some((tag, inner)) if map.len() == 1 => ValueKind::find(tag)?.accept(&Self::from_json(inner)?)?,
                Some(_) => return None,
                None => {
                    let fields = map.iter().map(|(name, json)| Some((Arc::from(&**name), Self::from_json(json)?)));
                    fields.collect::<Option<Fields>>()?.into()
                }
            },
        })
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !serializer.is_human_readable() => self.binary().serialize(serializer),
            Self::Null => serializer.serialize_unit(),
            Self::Number(number) => plain_number(number, serializer),
            Self::Boolean(on) => serializer.serialize_bool(*on),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Color(color) => serializer.collect_map([("$color", color)]),
            Self::Reference(kind, id) => serializer.collect_map([(format!("${}", kind.id()), id)]),
            Self::Live(handle) => serializer.collect_map([("$object", handle.to_string())]),
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Struct(fields) => serializer.collect_map(fields.iter()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Self::from_json(&Json::deserialize(deserializer)?)
                .ok_or_else(|| de::Error::custom(r#"a key that starts with $ must be a tag, as in {"$color": 255}"#));
        }
        let depth = BINARY_DEPTH.get();
        if depth > MAX_BINARY_DEPTH {
            return Err(de::Error::custom("the value nests too deep"));
        }
        BINARY_DEPTH.set(depth + 1);
        let binary = Binary::deserialize(deserializer);
        BINARY_DEPTH.set(depth);
        Ok(match binary? {
            Binary::Null => Self::Null,
            Binary::Number(number) => Self::Number(number),
            Binary::Boolean(on) => Self::Boolean(on),
            Binary::Text(text) => Self::Text(text.into()),
            Binary::Color(color) => Self::Color(color),
            Binary::Reference(kind, id) => Self::Reference(kind, id.into()),
            Binary::Live(handle) => Self::Live(handle),
            Binary::List(items) => items.into_owned().into(),
            Binary::Struct(fields) => fields.into_owned().into(),
        })
    }
}

impl JsonSchema for Value {
    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": r#"Any JSON. A colour or a reference is tagged, as in {"$color": 255}."# })
    }
}
