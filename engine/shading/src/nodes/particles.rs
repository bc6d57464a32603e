use super::common::{HASH, WHITE, fine};
use super::{NodeDef, OUTPUT_NODE};
use pinwheel_model::{Kind, Port, PortKind};

const MIX_COLOR: &str = "fn mix_color(a: f32, b: f32, t: f32) -> f32 {
    return dot(floor(mix(unpack(a), unpack(b), saturate(t)) * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0));
}";

const X: Port = Port::number("x");
const Y: Port = Port::number("y");
const RESULT: Port = Port::number("result");
const DEGREES: Port = Port::number("degrees");

const fn number(name: &'static str, default: f64) -> Port {
    fine(name, PortKind::Number, default)
}

const fn color(name: &'static str, inline: Kind) -> Port {
    Port::inline(name, PortKind::Number, inline)
}

pub(super) static COMMON: &[NodeDef] = common_nodes!(Number, Number, "$parameter");

pub(super) static NODES: &[NodeDef] = &[
    node!("age", "Age", Values, "How far the particle is through its life, from 0 to 1.",
        [] -> [Port::number("age")]; ["saturate(age / source.lifetime)"]),
    node!("age_seconds", "Age in seconds", Values, "How long ago the particle was born.",
        [] -> [Port::number("seconds")]; ["age"]),
    node!("time", "Time", Values, "The seconds since the source started, the same for all its particles.",
        [] -> [Port::number("seconds")]; ["source.seconds"]),
    node!("index", "Index", Values, "0 for the source's first particle, 1 for the next, and so on.",
        [] -> [Port::number("index")]; ["f32(index)"]),
    node!("random", "Random", Math, "A number that each particle draws once. Each Random node draws its own.",
        [number("min", 0.0), number("max", 1.0)] -> [RESULT];
        ["mix($min, $max, chance(index, hash(hash(source.seed) + $ordinal)))"], helpers: &[HASH]),
    node!("start_velocity", "Start velocity", Physics, "How far a steady speed has carried the particle. An angle of 0 is right, and -90 up.",
        [Port::number_or("angle", -90.0), Port::number_or("speed", 100.0)] -> [X, Y];
        ["$shared.x", "$shared.y"], shared: "heading($angle) * $speed * age"),
    node!("gravity", "Gravity", Physics, "How far a steady pull has carried the particle. An angle of 90 is down.",
        [Port::number_or("strength", 200.0), Port::number_or("angle", 90.0)] -> [X, Y];
        ["$shared.x", "$shared.y"], shared: "heading($angle) * $strength * age * age / 2.0"),
    node!("mix_color", "Mix color", Math, "Colour a where t is 0, b where it is 1, and a blend between.",
        [color("a", WHITE), color("b", Kind::Color { default: 0xff6a00 }), number("t", 0.5)] -> [Port::number("color")];
        ["mix_color($a, $b, $t)"], helpers: &[MIX_COLOR]),
    node!("sin", "Sin", Math, "The sine of an angle in degrees.", [DEGREES] -> [RESULT]; ["heading($degrees).y"]),
    node!("cos", "Cos", Math, "The cosine of an angle in degrees.", [DEGREES] -> [RESULT]; ["heading($degrees).x"]),
    node!(OUTPUT_NODE, "Output", Output, "The particle at this age, as its source sees it.",
        [X, Y, number("scaleX", 1.0), number("scaleY", 1.0), Port::number("rotation"), color("color", WHITE), number("alpha", 1.0)] -> [];
        [], shared: "Particle(vec2($x, $y), vec2($scaleX, $scaleY), $rotation, $color, $alpha)"),
];
