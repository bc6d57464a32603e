//! JSON to and from protobuf's `Struct`, which grpcurl reads and writes as plain JSON.

use prost_types::{ListValue, Struct, value::Kind};
use serde_json::Value;

/// Beyond this a double cannot hold every whole number.
const MAX_EXACT_INTEGER: f64 = (1u64 << 53) as f64;

pub fn from_struct(object: Struct) -> Value {
    Value::Object(object.fields.into_iter().map(|(key, value)| (key, from_proto(value))).collect())
}

/// `None` for anything but an object.
pub fn object_to_struct(object: Value) -> Option<Struct> {
    if let Value::Object(fields) = object { Some(to_struct(fields)) } else { None }
}

pub fn to_struct(fields: impl IntoIterator<Item = (String, Value)>) -> Struct {
    Struct { fields: fields.into_iter().map(|(key, value)| (key, to_proto(value))).collect() }
}

pub fn from_proto(value: prost_types::Value) -> Value {
    match value.kind {
        None | Some(Kind::NullValue(_)) => Value::Null,
        Some(Kind::BoolValue(flag)) => flag.into(),
        // A `Struct` has only doubles, and serde does not read an index from 1.0.
        Some(Kind::NumberValue(n)) if n.fract() == 0.0 && n.abs() <= MAX_EXACT_INTEGER => (n as i64).into(),
        Some(Kind::NumberValue(number)) => number.into(),
        Some(Kind::StringValue(text)) => text.into(),
        Some(Kind::ListValue(list)) => list.values.into_iter().map(from_proto).collect(),
        Some(Kind::StructValue(object)) => from_struct(object),
    }
}

pub fn to_proto(value: Value) -> prost_types::Value {
    let kind = match value {
        Value::Null => Kind::NullValue(0),
        Value::Bool(flag) => Kind::BoolValue(flag),
        Value::Number(number) => number.as_f64().map_or(Kind::NullValue(0), Kind::NumberValue),
        Value::String(text) => Kind::StringValue(text),
        Value::Array(items) => Kind::ListValue(ListValue { values: items.into_iter().map(to_proto).collect() }),
        Value::Object(fields) => Kind::StructValue(to_struct(fields)),
    };
    kind.into()
}

#[test]
fn json_survives_a_struct_with_whole_numbers_intact() {
    let json = serde_json::json!({"index": 3, "x": -0.5, "far": 1e300, "list": [null, true, "a", {"n": -2}]});
    assert_eq!(from_struct(to_struct(json.as_object().unwrap().clone())), json);
}
