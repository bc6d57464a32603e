use super::{Body, NodeDef, TARGET};
use pinwheel_model::{Category::Objects, NodeSpec, Port};

const OBJECT: &[Port] = &[Port::object("object")];

pub(super) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec { outputs: OBJECT, ..NodeSpec::new("self", "Self", Objects, "The placed behavior itself.") },
        body: Body::Query(|call| call.set_object(0, Some(call.this))),
    },
    NodeDef {
        spec: NodeSpec {
            outputs: OBJECT,
            ..NodeSpec::new("owner", "Owner", Objects, "The object that the behavior is placed under.")
        },
        body: Body::Query(|call| call.set_object(0, call.owner())),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::text("name")],
            outputs: OBJECT,
            ..NodeSpec::new(
                "object_by_name",
                "Object by name",
                Objects,
                "The first object with this name, enabled or not.",
            )
        },
        body: Body::Query(|call| {
            let object = call.host.find_by_name(&call.text(0));
            call.set_object(0, object);
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[TARGET],
            outputs: &[Port::number("x"), Port::number("y"), Port::number("worldX"), Port::number("worldY")],
            ..NodeSpec::new(
                "get_position",
                "Get position",
                Objects,
                "Where an object is, within its parent and in the world.",
            )
        },
        body: Body::Query(|call| {
            let positions = call.object(0).map(|target| (call.host.position(target), call.host.world_position(target)));
            let (local, world) = positions.unwrap_or_default();
            call.set_vector(0, local);
            call.set_vector(2, world);
        }),
    },
];
