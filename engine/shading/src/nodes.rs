//! The shader nodes. In a template, `$name` stands for an input or a setting.

use pinwheel_model::Category::{Math, Output, Texture, Values};
use pinwheel_model::{Kind, NodeSpec, Port, PortKind, Property, Schema};

pub const OUTPUT_NODE: &str = "output";

pub(crate) struct NodeDef {
    pub spec: NodeSpec,
    /// One WGSL expression for each output. An `any` output is a colour if an `any` input is.
    pub templates: &'static [&'static str],
}

const fn any(name: &'static str, default: f64) -> Port {
    Port::inline(name, PortKind::Any, Kind::range(default, -1e9, 1e9, 0.01))
}

const COLOR: &[Port] = &[Port::new("color", PortKind::Color)];
const RESULT: &[Port] = &[Port::new("result", PortKind::Any)];

pub(crate) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec {
            outputs: COLOR,
            ..NodeSpec::new(
                "texture_color",
                "Texture color",
                Texture,
                "The colour that the pixel has without a shader.",
            )
        },
        templates: &["own.rgb"],
    },
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("alpha")],
            ..NodeSpec::new(
                "texture_alpha",
                "Texture alpha",
                Texture,
                "How solid the picture is at this pixel, from 0 to 1.",
            )
        },
        templates: &["own.a"],
    },
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("u"), Port::number("v")],
            ..NodeSpec::new("uv", "UV", Texture, "Where the pixel is, from 0 at the top left to 1 at the bottom right.")
        },
        templates: &["uv.x", "uv.y"],
    },
    NodeDef {
        spec: NodeSpec {
            outputs: COLOR,
            settings: Schema(&[Property::new("value", "Color", Kind::Color { default: 0xffffff }, "The colour.")]),
            ..NodeSpec::new("color", "Color", Values, "A fixed colour.")
        },
        templates: &["$value"],
    },
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("value")],
            settings: Schema(&[Property::new("value", "Value", Kind::range(0.0, -1e9, 1e9, 0.01), "The number.")]),
            ..NodeSpec::new("number", "Number", Values, "A fixed number.")
        },
        templates: &["$value"],
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[any("a", 0.0), any("b", 0.0)],
            outputs: RESULT,
            ..NodeSpec::new("add", "Add", Math, "a plus b. Adding colours brightens.")
        },
        templates: &["$a + $b"],
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[any("a", 0.0), any("b", 0.0)],
            outputs: RESULT,
            ..NodeSpec::new("subtract", "Subtract", Math, "a minus b. 1 minus a colour inverts it.")
        },
        templates: &["$a - $b"],
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[any("a", 1.0), any("b", 1.0)],
            outputs: RESULT,
            ..NodeSpec::new("multiply", "Multiply", Math, "a times b. Multiplying by a colour tints.")
        },
        templates: &["$a * $b"],
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[any("a", 0.0), any("b", 1.0), any("t", 0.5)],
            outputs: RESULT,
            ..NodeSpec::new("mix", "Mix", Math, "a where t is 0, b where it is 1, and a blend between.")
        },
        templates: &["mix($a, $b, $t)"],
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::inline("color", PortKind::Color, Kind::Color { default: 0 })],
            outputs: &[Port::number("result")],
            ..NodeSpec::new("luminance", "Luminance", Math, "How bright a colour looks, from 0 to 1.")
        },
        templates: &["dot($color, vec3(0.2126, 0.7152, 0.0722))"],
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::new("color", PortKind::Color), Port::new("alpha", PortKind::Number)],
            ..NodeSpec::new(
                OUTPUT_NODE,
                "Output",
                Output,
                "What is drawn. An input with no wire keeps the picture's own value.",
            )
        },
        templates: &[],
    },
];

pub fn node_specs() -> impl Iterator<Item = &'static NodeSpec> {
    NODES.iter().map(|definition| &definition.spec)
}
