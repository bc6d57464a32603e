use super::common::{HASH, fine};
use super::{NodeDef, OUTPUT_NODE};
use pinwheel_model::types::shader::TIME_NODE;
use pinwheel_model::{Kind, Port, PortKind, Property, Schema, parameter};

const SAMPLE: &str = include_str!("../wgsl/sample.wgsl");

/// A nine-slice does not map uv to texels evenly, so there the way is measured from the pixel's own texel.
const SAMPLE_OWN: &str = "fn sample_own(in: Fragment, uv: vec2<f32>, edge: i32) -> vec4<f32> {
    let start = select(wearer.span.xy, in.texel - in.uv * wearer.span.zw, wearer.is_sliced > 0.0);
    let texel = start + uv * wearer.span.zw;
    return sample_frame(picture, picture_sampler, wearer.frame, texel, wearer.is_nearest, edge) * vec4(in.tint.rgb, 1.0);
}";

const SAMPLE_SECOND: &str = "@group(2) @binding(0) var second: texture_2d<f32>;
@group(2) @binding(1) var second_sampler: sampler;

fn sample_second(uv: vec2<f32>, edge: i32) -> vec4<f32> {
    let frame = wearer.second_frame;
    return sample_frame(second, second_sampler, frame, frame.xy + uv * frame.zw, wearer.is_second_nearest, edge);
}";

const NOISE: &str = "fn noise(at: vec2<f32>) -> f32 {
    let cell = bitcast<vec2<u32>>(vec2<i32>(floor(at)));
    let share = smoothstep(vec2(0.0), vec2(1.0), fract(at));
    let top = mix(chance(cell.x, cell.y), chance(cell.x + 1u, cell.y), share.x);
    let bottom = mix(chance(cell.x, cell.y + 1u), chance(cell.x + 1u, cell.y + 1u), share.x);
    return mix(top, bottom, share.y);
}";

const EDGE: Property =
    Property::new("edge", "Edge", Kind::Choice(&["clamp", "mirror", "repeat"]), "What sampling finds past the border.");
const PICTURE: Kind = Kind::Reference(&["texture", "frame"]);
const COLOR: Port = Port::new("color", PortKind::Color);
const ALPHA: Port = Port::new("alpha", PortKind::Number);
const U: Port = Port::new("u", PortKind::Number);
const V: Port = Port::new("v", PortKind::Number);

pub(super) static COMMON: &[NodeDef] = common_nodes!(Any, Color, "unpack($parameter)");

pub(super) static NODES: &[NodeDef] = &[
    node!("texture_color", "Texture color", Texture, "The colour that the pixel has without a shader.",
        [] -> [COLOR]; ["own.rgb"]),
    node!("texture_alpha", "Texture alpha", Texture, "How solid the picture is at this pixel, from 0 to 1.",
        [] -> [Port::number("alpha")]; ["own.a"]),
    node!("uv", "UV", Texture, "Where the pixel is, from 0 at the top left to 1 at the bottom right.",
        [] -> [Port::number("u"), Port::number("v")]; ["in.uv.x", "in.uv.y"]),
    node!("sample_texture", "Sample texture", Texture, "The picture at another place. With no wire, u and v are the pixel's own.",
        [U, V] -> [COLOR, ALPHA]; ["$shared.rgb", "$shared.a"],
        shared: "sample_own(in, vec2($u, $v), $outputEdge)", helpers: &[SAMPLE, SAMPLE_OWN]),
    node!(parameter::TEXTURE_NODE, "Second texture", Texture, "Another picture, such as a mask or a palette, which each object can set.",
        [U, V] -> [COLOR, ALPHA],
        settings: Schema(&[parameter::name_setting("mask"), parameter::default_setting(PICTURE), EDGE]);
        ["$shared.rgb", "$shared.a"], shared: "sample_second(vec2($u, $v), $edge)", helpers: &[SAMPLE, SAMPLE_SECOND]),
    node!("texture_size", "Texture size", Texture, "In pixels of the texture or the frame; in units for a text or a plain box.",
        [] -> [Port::number("width"), Port::number("height")]; ["wearer.size.x", "wearer.size.y"]),
    node!("noise", "Noise", Texture, "Smooth random clouds from 0 to 1, with scale of them across. With no wire, u and v are the pixel's own.",
        [U, V, Port::number_or("scale", 8.0)] -> [Port::number("result")];
        ["noise(vec2($u, $v) * $scale)"], helpers: &[HASH, NOISE]),
    node!(TIME_NODE, "Time", Values, "The seconds of game time, which stand still in a pause.",
        [] -> [Port::number("seconds")]; ["wearer.seconds"]),
    node!("luminance", "Luminance", Math, "How bright a colour looks, from 0 to 1.",
        [Port::inline("color", PortKind::Color, Kind::Color { default: 0 })] -> [Port::number("result")];
        ["dot($color, vec3(0.2126, 0.7152, 0.0722))"]),
    node!("sin", "Sin", Math, "A wave from -1 to 1, which repeats every 6.283.",
        [fine("radians", PortKind::Any, 0.0)] -> [Port::new("result", PortKind::Any)];
        ["sin(fract($radians / 6.283185307 + 0.5) * 6.283185307 - 3.141592654)"]),
    node!(OUTPUT_NODE, "Output", Output, "What is drawn. An input with no wire keeps the picture's own value.",
        [COLOR, ALPHA] -> [], settings: Schema(&[EDGE]); [], shared: "vec4($color, $alpha)"),
];
