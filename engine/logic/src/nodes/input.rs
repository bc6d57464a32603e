use super::{Body, NodeDef};
use pinwheel_geometry::dvec2;
use pinwheel_model::{Category::Input, Kind, NodeSpec, Port, Property, Schema};

const fn key(key: &'static str, label: &'static str, default: &'static str) -> Property {
    Property::new(key, label, Kind::Key { default }, "A position on the keyboard, whatever its layout.")
}

pub(super) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::boolean("down")],
            settings: Schema(&[key("key", "Key", "Space")]),
            ..NodeSpec::new("key_is_down", "Key is down", Input, "Whether a key is being held.")
        },
        body: Body::Query(|call| call.set_boolean(0, call.is_key_down(0))),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("x"), Port::number("y")],
            settings: Schema(&[
                key("left", "Left", "Left"),
                key("right", "Right", "Right"),
                key("up", "Up", "Up"),
                key("down", "Down", "Down"),
            ]),
            ..NodeSpec::new(
                "axis_input",
                "Axis input",
                Input,
                "Four keys, the arrows at first, as a direction of length 1 or 0.",
            )
        },
        body: Body::Query(|call| {
            let [left, right, up, down] = [0, 1, 2, 3].map(|setting| f64::from(call.is_key_down(setting)));
            call.set_vector(0, dvec2(right - left, down - up).normalize_or_zero());
        }),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: &[Port::number("x"), Port::number("y")],
            ..NodeSpec::new("mouse_position", "Mouse position", Input, "Where the pointer is in the world.")
        },
        body: Body::Query(|call| {
            let position = call.host.pointer_in_world();
            call.set_vector(0, position);
        }),
    },
];
