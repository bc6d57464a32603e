use super::{Body, NodeDef};
use pinwheel_model::Category::{Math, Values};
use pinwheel_model::{Kind, NodeSpec, Port, Property, Schema};

const TWO_NUMBERS: &[Port] = &[Port::number("a"), Port::number("b")];
const RESULT: &[Port] = &[Port::number("result")];
const COMPARISONS: &[&str] = &["less", "lessOrEqual", "equal", "notEqual", "greaterOrEqual", "greater"];

const fn arithmetic(id: &'static str, name: &'static str, help: &'static str, run: fn(f64, f64) -> f64) -> NodeDef {
    NodeDef {
        spec: NodeSpec { inputs: TWO_NUMBERS, outputs: RESULT, ..NodeSpec::new(id, name, Math, help) },
        body: Body::Math(run),
    }
}

pub(super) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("value")],
            settings: Schema(&[Property::new("value", "Value", Kind::number(0.0), "The number.")]),
            ..NodeSpec::new("number", "Number", Values, "One number, to feed several inputs.")
        },
        body: Body::Literal,
    },
    arithmetic("add", "Add", "a plus b.", |a, b| a + b),
    arithmetic("subtract", "Subtract", "a minus b.", |a, b| a - b),
    arithmetic("multiply", "Multiply", "a times b.", |a, b| a * b),
    arithmetic("divide", "Divide", "a divided by b, or 0 if b is 0.", |a, b| if b == 0.0 { 0.0 } else { a / b }),
    NodeDef {
        spec: NodeSpec {
            inputs: TWO_NUMBERS,
            outputs: &[Port::boolean("result")],
            settings: Schema(&[Property::new("test", "Test", Kind::Choice(COMPARISONS), "How a must stand to b.")]),
            ..NodeSpec::new(
                "compare",
                "Compare",
                Math,
                "Tests a against b. Numbers within a billionth of each other count as equal.",
            )
        },
        body: Body::Query(|call| {
            let (a, b) = (call.number(0), call.number(1));
            let equal = nearly_equal(a, b);
            let (less, greater) = (a < b && !equal, a > b && !equal);
            call.set_boolean(0, [less, less || equal, equal, !equal, greater || equal, greater][call.choice(0)]);
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::number("min"), Port::number_or("max", 1.0)],
            outputs: RESULT,
            ..NodeSpec::new("random", "Random", Math, "A number from min up to max, drawn once for each event.")
        },
        body: Body::Query(|call| {
            let share = call.host.random();
            call.set_number(0, call.number(0) + (call.number(1) - call.number(0)) * share);
        }),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("seconds")],
            ..NodeSpec::new("time", "Time", Math, "The seconds since the run began.")
        },
        body: Body::Query(|call| call.set_number(0, call.host.seconds())),
    },
];

fn nearly_equal(a: f64, b: f64) -> bool {
    a == b || (a - b).is_finite() && (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}
