//! What shaders and particles share. In a shader, arithmetic also takes colours.

use pinwheel_model::{Kind, Port, PortKind, Property, Schema, parameter};

pub(crate) const UNPACK: &str = "fn unpack(color: f32) -> vec3<f32> {
    return vec3<f32>((vec3(u32(clamp(color, 0.0, 16777215.0))) >> vec3(16u, 8u, 0u)) & vec3(255u)) / 255.0;
}";

/// PCG on whole numbers, which every GPU works out alike.
pub(super) const HASH: &str = "fn hash(number: u32) -> u32 {
    let state = number * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn chance(first: u32, second: u32) -> f32 {
    return f32(hash(hash(first) + second) >> 8u) / 16777216.0;
}";

pub(super) const DIVIDE: &str = "fn divide$N(a: $T, b: $T) -> $T {
    return select(a / b, $T(0.0), b == $T(0.0));
}";

pub(super) const POWER: &str = "fn power$N(a: $T, b: $T) -> $T {
    let of_negative = select($T(0.0), 1.0 - 4.0 * fract(b / 2.0), fract(b) == $T(0.0));
    let result = pow(max(abs(a), $T(1e-30)), b) * select($T(1.0), of_negative, a < $T(0.0));
    return select(select(result, $T(0.0), a == $T(0.0)), $T(1.0), b == $T(0.0));
}";

const NUMBER: Kind = Kind::range(0.0, -1e9, 1e9, 0.01);
pub(super) const WHITE: Kind = Kind::Color { default: 0xffffff };
pub(super) const NUMBER_VALUE: Schema = Schema(&[Property::new("value", "Value", NUMBER, "The number.")]);
pub(super) const COLOR_VALUE: Schema = Schema(&[Property::new("value", "Color", WHITE, "The colour.")]);
pub(super) const COLOR_PARAMETER: Schema =
    Schema(&[parameter::name_setting("tint"), parameter::default_setting(WHITE)]);

/// An input that is scrubbed in hundredths.
pub(super) const fn fine(name: &'static str, kind: PortKind, default: f64) -> Port {
    Port::inline(name, kind, Kind::range(default, -1e9, 1e9, 0.01))
}

/// The nodes of both kinds, given the kinds of port that take a value and a colour, and the code of a colour parameter.
macro_rules! common_nodes {
    ($value:ident, $color:ident, $color_parameter:literal) => {{
        use pinwheel_model::{Port, PortKind, parameter};
        use $crate::nodes::common::*;
        const fn input(name: &'static str, default: f64) -> Port {
            fine(name, PortKind::$value, default)
        }
        const RESULT: Port = Port::new("result", PortKind::$value);
        const COLOR: Port = Port::new("color", PortKind::$color);
        const VALUE: Port = input("value", 0.0);
        &[
            node!(parameter::NUMBER_NODE, "Property", Values, "A number that each object can set, as a property of its own.",
                [] -> [Port::number("value")], settings: parameter::NUMBER_SETTINGS; ["$parameter"]),
            node!(parameter::COLOR_NODE, "Color property", Values, "A colour that each object can set, as a property of its own.",
                [] -> [COLOR], settings: COLOR_PARAMETER; [$color_parameter], helpers: &[UNPACK]),
            node!("color", "Color", Values, "A fixed colour.", [] -> [COLOR], settings: COLOR_VALUE; ["$value"]),
            node!("number", "Number", Values, "A fixed number.",
                [] -> [Port::number("value")], settings: NUMBER_VALUE; ["$value"]),
            node!("add", "Add", Math, "a plus b.", [input("a", 0.0), input("b", 0.0)] -> [RESULT]; ["$a + $b"]),
            node!("subtract", "Subtract", Math, "a minus b.", [input("a", 0.0), input("b", 0.0)] -> [RESULT]; ["$a - $b"]),
            node!("multiply", "Multiply", Math, "a times b.", [input("a", 1.0), input("b", 1.0)] -> [RESULT]; ["$a * $b"]),
            node!("divide", "Divide", Math, "a divided by b. Dividing by 0 gives 0.",
                [input("a", 1.0), input("b", 1.0)] -> [RESULT]; ["divide$N($a, $b)"], helpers: &[DIVIDE]),
            node!("min", "Min", Math, "The lesser of a and b.", [input("a", 0.0), input("b", 0.0)] -> [RESULT]; ["min($a, $b)"]),
            node!("max", "Max", Math, "The greater of a and b.", [input("a", 0.0), input("b", 0.0)] -> [RESULT]; ["max($a, $b)"]),
            node!("clamp", "Clamp", Math, "The value, kept between min and max.",
                [VALUE, input("min", 0.0), input("max", 1.0)] -> [RESULT]; ["min(max($value, $min), $max)"]),
            node!("mix", "Mix", Math, "a where t is 0, b where it is 1, and a blend between.",
                [input("a", 0.0), input("b", 1.0), input("t", 0.5)] -> [RESULT]; ["mix($a, $b, $t)"]),
            node!("step", "Step", Math, "0 where the value is below the edge, and 1 from there on.",
                [input("edge", 0.5), VALUE] -> [RESULT]; ["step($edge, $value)"]),
            node!("abs", "Abs", Math, "The value without its sign.", [VALUE] -> [RESULT]; ["abs($value)"]),
            node!("floor", "Floor", Math, "Rounds down to a whole number.", [VALUE] -> [RESULT]; ["floor($value)"]),
            node!("fract", "Fract", Math, "What is left above the floor, from 0 up to 1.", [VALUE] -> [RESULT]; ["fract($value)"]),
            node!("sqrt", "Sqrt", Math, "The square root, or 0 for a negative value.",
                [VALUE] -> [RESULT]; ["sqrt(max($value, $T(0.0)))"]),
            node!("pow", "Pow", Math, "a to the power of b, or 0 where that is no number.",
                [input("a", 1.0), input("b", 2.0)] -> [RESULT]; ["power$N($a, $b)"], helpers: &[POWER]),
        ]
    }};
}
