//! Angles are in degrees, clockwise on screen, as everywhere in a project.

use super::{Body, MathFn, NodeDef};
use crate::call::Call;
use crate::formula;
use crate::program::Setting;
use pinwheel_animation::Ease;
use pinwheel_geometry::{DVec2, Pose, degrees_of, dvec2};
use pinwheel_model::types::curve;
use pinwheel_model::{Kind, Node, Port, PortKind, Ports, Property, Schema, Scope};

const A: Port = Port::number("a");
const B: Port = Port::number("b");
const X: Port = Port::number("x");
const Y: Port = Port::number("y");
const VALUE: Port = Port::number("value");
const DEGREES: Port = Port::number("degrees");
const RESULT: Port = Port::number("result");
pub(super) const EASE: Property = Property::new(
    "ease",
    "Ease",
    Kind::Choice(&["linear", "in", "out", "inOut", curve::TYPE_ID]),
    "In starts gently, and out ends gently.",
);
const FORMULA: Property = Property::new(
    "formula",
    "Formula",
    Kind::line("a + b"),
    "Numbers, names, pi, brackets and + - * / % ^, with min, max, abs, sqrt, clamp, floor, ceil, round, lerp, sin, cos, tan, atan2, pow and sign. Tests: < <= == != >= >, and, or, not, and if(test, then, else).",
);

macro_rules! math {
    ($id:literal, $name:literal, $help:literal, [$($input:expr),*], $run:expr) => {
        node!($id, $name, Math, $help, [$($input),*] -> [RESULT]; Body::Math($run))
    };
}

pub(super) static NODES: &[NodeDef] = &[
    node!("formula", "Formula", Math, "Works out what you type, such as speed * cos(angle) + 2 or lives > 0 and not hurt, with an input for each name.",
        [] -> [Port::new("result", PortKind::Any)], settings: Schema(&[FORMULA]), derived_ports: Some(formula_ports); Body::Formula),
    math!("add", "Add", "a plus b.", [A, B], |a, b, _| a + b),
    math!("subtract", "Subtract", "a minus b.", [A, B], |a, b, _| a - b),
    math!("multiply", "Multiply", "a times b.", [A, B], |a, b, _| a * b),
    math!("divide", "Divide", "a divided by b, or 0 if b is 0.", [A, B], |a, b, _| if b == 0.0 { 0.0 } else { a / b }),
    math!(
        "modulo",
        "Modulo",
        "What is left of a after dividing by b. It has the sign of b, so it wraps around.",
        [A, B],
        |a, b, _| {
            let rest = if b == 0.0 { 0.0 } else { libm::fmod(a, b) };
            if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
        }
    ),
    math!("min", "Min", "The smaller of two numbers.", [A, B], |a, b, _| if b < a { b } else { a }),
    math!("max", "Max", "The larger of two numbers.", [A, B], |a, b, _| if b > a { b } else { a }),
    math!("abs", "Abs", "A number without its sign.", [VALUE], |value, _, _| value.abs()),
    math!("sign", "Sign", "-1 for a negative number, 1 for a positive one, and 0 for 0.", [VALUE], |value, _, _| {
        f64::from(value > 0.0) - f64::from(value < 0.0)
    }),
    math!("sqrt", "Sqrt", "The square root, or 0 for a negative number.", [VALUE], |value, _, _| if value > 0.0 {
        value.sqrt()
    } else {
        0.0
    }),
    math!(
        "pow",
        "Pow",
        "a to the power of b, or 0 where that is no number.",
        [A, Port::number_or("b", 2.0)],
        |a, b, _| Some(libm::pow(a, b)).filter(|power| !power.is_nan()).unwrap_or_default()
    ),
    math!(
        "clamp",
        "Clamp",
        "A number, kept from min to max.",
        [VALUE, Port::number("min"), Port::number_or("max", 1.0)],
        |value, min, max| if value > max {
            max
        } else if value >= min {
            value
        } else {
            min
        }
    ),
    math!("floor", "Floor", "The whole number at or below.", [VALUE], |value, _, _| value.floor()),
    math!("ceil", "Ceil", "The whole number at or above.", [VALUE], |value, _, _| value.ceil()),
    math!("round", "Round", "The nearest whole number. A half goes away from 0.", [VALUE], |value, _, _| value.round()),
    node!("lerp", "Lerp", Math, "a where t is 0, b where it is 1, and a blend between.",
        [A, Port::number_or("b", 1.0), Port::number_or("t", 0.5)] -> [RESULT], settings: Schema(&[EASE, curve::AS_EASE]);
        Body::MathBy(|ease| [lerp::<0>, lerp::<1>, lerp::<2>, lerp::<3>, lerp::<0>][ease])),
    math!("sin", "Sin", "The sine of an angle in degrees.", [DEGREES], |degrees, _, _| direction(degrees).y),
    math!("cos", "Cos", "The cosine of an angle in degrees.", [DEGREES], |degrees, _, _| direction(degrees).x),
    math!("tan", "Tan", "The tangent of an angle in degrees, or 0 at a right angle.", [DEGREES], |degrees, _, _| {
        let DVec2 { x, y } = direction(degrees);
        if x == 0.0 { 0.0 } else { y / x }
    }),
    math!("atan2", "Atan2", "The angle of a direction in degrees: 0 is right and 90 is down.", [Y, X], |y, x, _| {
        degrees_of(dvec2(x, y))
    }),
    node!("random", "Random", Math, "A number from min up to max, drawn once for each event and each round of a loop.",
    [Port::number("min"), Port::number_or("max", 1.0)] -> [RESULT];
    Body::Query(|call| {
        let share = call.host.random();
        call.set_number(0, call.number(0) + (call.number(1) - call.number(0)) * share);
    })),
    math!("length", "Length", "How long a vector is.", [X, Y], |x, y, _| dvec2(x, y).length()),
    node!("distance", "Distance", Math, "How far apart two points are.",
        [Port::number("x1"), Port::number("y1"), Port::number("x2"), Port::number("y2")] -> [RESULT];
        Body::Query(|call| call.set_number(0, call.vector(0).distance(call.vector(2))))),
    node!("dot", "Dot", Math, "The dot product of two vectors: positive where they point the same way.",
        [Port::number("x1"), Port::number("y1"), Port::number("x2"), Port::number("y2")] -> [RESULT];
        Body::Query(|call| call.set_number(0, call.vector(0).dot(call.vector(2))))),
    node!("normalize", "Normalize", Math, "A vector's direction, at length 1, or 0 if it has none.",
        [X, Y] -> [X, Y]; Body::Query(|call| call.set_vector(0, call.vector(0).normalize_or_zero()))),
];

fn lerp<const EASE: usize>(a: f64, b: f64, t: f64) -> f64 {
    between(a, b, Ease::BASIC[EASE].at(t))
}

fn between(a: f64, b: f64, share: f64) -> f64 {
    if share == 1.0 { b } else { a + (b - a) * share }
}

pub(crate) fn lerp_along_curve(call: &mut Call) {
    call.set_number(0, between(call.number(0), call.number(1), ease_of(call, 0).at(call.number(2))));
}

/// From an [`EASE`] setting and the curve after it.
pub(super) fn ease_of(call: &Call, setting: usize) -> Ease {
    match &call.site.settings[setting + 1] {
        Setting::Ease(curve) => curve.clone(),
        _ => Ease::BASIC[call.choice(setting)].clone(),
    }
}

/// The id of the curve that a node eases by, if it does.
pub(crate) fn curve_of(node: &Node) -> Option<&str> {
    (node.text(EASE.key) == curve::TYPE_ID).then(|| node.text(curve::AS_EASE.key))
}

/// Exact at right angles.
fn direction(degrees: f64) -> DVec2 {
    Pose::new(DVec2::ZERO, degrees, 1.0, false).vector(DVec2::X)
}

fn formula_ports(_: Scope, node: &Node, ports: &mut Ports) {
    let text = FORMULA.resolve(&[&node.values]);
    let input = |name| match formula::is_condition(text.text(), name) {
        true => Port::named(name, PortKind::Boolean, Some(Kind::switch(false))),
        false => Port::named(name, PortKind::Number, Some(Kind::UNBOUNDED)),
    };
    ports.inputs.extend(formula::names(text.text()).into_iter().map(input));
    ports.outputs[0].kind = if formula::is_test(text.text()) { PortKind::Boolean } else { PortKind::Number };
}

/// The function of a math node, and how many numbers it takes.
pub(crate) fn math_function(id: &str) -> Option<(MathFn, usize)> {
    let definition = NODES.iter().find(|definition| definition.spec.id == id)?;
    let run = match definition.body {
        Body::Math(run) => run,
        Body::MathBy(pick) => pick(0),
        _ => return None,
    };
    Some((run, definition.spec.inputs.len()))
}
