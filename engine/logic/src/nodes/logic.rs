use super::{Body, MathFn, NodeDef};
use crate::values::{equal, is_null, nearly_equal};
use pinwheel_model::{Kind, Port, Property, Schema, Value};

const RESULT: Port = Port::boolean("result");
const TEST: Property = Property::new(
    "test",
    "Test",
    Kind::Choice(&["less", "lessOrEqual", "equal", "notEqual", "greaterOrEqual", "greater"]),
    "How a must stand to b.",
);
pub(crate) const COMPARISONS: [MathFn; 6] = [
    |a, b, _| f64::from(a < b && !nearly_equal(a, b)),
    |a, b, _| f64::from(a < b || nearly_equal(a, b)),
    |a, b, _| f64::from(nearly_equal(a, b)),
    |a, b, _| f64::from(!nearly_equal(a, b)),
    |a, b, _| f64::from(a > b || nearly_equal(a, b)),
    |a, b, _| f64::from(a > b && !nearly_equal(a, b)),
];

pub(super) static NODES: &[NodeDef] = &[
    node!("compare", "Compare", Logic, "Tests a against b. Numbers within a billionth of each other count as equal.",
        [Port::number("a"), Port::number("b")] -> [RESULT], settings: Schema(&[TEST]); Body::MathBy(|test| COMPARISONS[test])),
    node!("equals", "Equals", Logic, "Whether two values of any kind are the same. Lists and structs are compared by content.",
    [Port::any("a"), Port::any("b")] -> [RESULT];
    Body::Query(|call| {
        call.work += u64::from(call.datum(0).weight());
        call.set_boolean(0, equal(call.host, call.datum(0), call.datum(1)));
    })),
    node!("and", "And", Logic, "True if both are.", [Port::boolean("a"), Port::boolean("b")] -> [RESULT]; Body::Math(|a, b, _| a * b)),
    node!("or", "Or", Logic, "True if either is.", [Port::boolean("a"), Port::boolean("b")] -> [RESULT]; Body::Math(|a, b, _| a + b - a * b)),
    node!("not", "Not", Logic, "The opposite.", [Port::boolean("value")] -> [RESULT]; Body::Math(|value, _, _| 1.0 - value)),
    node!("select", "Select", Logic, "One of two values of any kind, by a condition.",
        [Port::boolean("condition"), Port::any("ifTrue"), Port::any("ifFalse")] -> [Port::any("result")];
        Body::Query(|call| call.set_value(0, call.value(if call.boolean(0) { 1 } else { 2 })))),
    node!("first_not_empty", "First not empty", Logic, "The first value that is not nothing, an empty text, an empty list or a destroyed object.",
    [Port::any("a"), Port::any("b"), Port::any("c")] -> [Port::any("result")];
    Body::Query(|call| {
        let is_empty = |value: &Value| match value {
            Value::Text(text) | Value::Reference(_, text) => text.is_empty(),
            Value::List(items) => items.is_empty(),
            _ => is_null(call.host, value),
        };
        call.set_value(0, (0..3).map(|input| call.value(input)).find(|value| !is_empty(value)).unwrap_or_default());
    })),
];
