use super::{Body, NodeDef};
use crate::Event;
use pinwheel_model::{Category::Events, Kind, NodeSpec, Port, Property, Schema};

const ORDER: Property =
    Property::new("order", "Order", Kind::range(0.0, -1e6, 1e6, 1.0), "Among events of one kind, lower runs first.");
const KEY: Property =
    Property::new("key", "Key", Kind::Key { default: "Space" }, "A position on the keyboard, whatever its layout.");
const PLAIN: &[Port] = &[Port::OUT];
const TIMED: &[Port] = &[Port::OUT, Port::number("dt")];

pub(super) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec {
            outputs: PLAIN,
            settings: Schema(&[ORDER]),
            ..NodeSpec::new("on_start", "On start", Events, "Runs once, before the behavior's first update.")
        },
        body: Body::Event(Event::Start),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: TIMED,
            settings: Schema(&[ORDER]),
            ..NodeSpec::new("on_update", "On update", Events, "Runs every tick. dt is the tick's length in seconds.")
        },
        body: Body::Event(Event::Update),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: PLAIN,
            settings: Schema(&[KEY, ORDER]),
            ..NodeSpec::new("on_key_down", "On key down", Events, "Runs when the key is pressed.")
        },
        body: Body::Event(Event::KeyDown),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: PLAIN,
            settings: Schema(&[KEY, ORDER]),
            ..NodeSpec::new("on_key_up", "On key up", Events, "Runs when the key is let go.")
        },
        body: Body::Event(Event::KeyUp),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: TIMED,
            settings: Schema(&[KEY, ORDER]),
            ..NodeSpec::new("on_key_held", "On key held", Events, "Runs every tick while the key is down.")
        },
        body: Body::Event(Event::KeyHeld),
    },
];
