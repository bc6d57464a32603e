use super::{Body, NodeDef, TARGET};
use crate::program::Setting;
use pinwheel_model::Category::{Actions, Physics};
use pinwheel_model::{Kind, NodeSpec, Port, PortKind, Property, Schema};

const ASSET: Property =
    Property::new("asset", "Asset", Kind::Reference(&["container", "sprite", "text"]), "What to place.");

pub(super) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec {
            inputs: &[
                Port::IN,
                TARGET,
                Port::number("dx"),
                Port::number("dy"),
                Port::number_or("scale", 1.0),
                Port::number_or("dt", 1.0),
            ],
            outputs: &[Port::OUT],
            ..NodeSpec::new(
                "move",
                "Move",
                Actions,
                "Moves an object by dx and dy, times scale, times dt. With dt wired, scale is a speed per second.",
            )
        },
        body: Body::Action(|call| {
            if let Some(target) = call.object(0) {
                call.host.move_by(target, call.vector(1) * call.number(3) * call.number(4));
            }
            Ok(())
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN, TARGET, Port::number("x"), Port::number("y")],
            outputs: &[Port::OUT],
            ..NodeSpec::new("set_position", "Set position", Actions, "Puts an object at a position within its parent.")
        },
        body: Body::Action(|call| {
            if let Some(target) = call.object(0) {
                call.host.teleport(target, call.vector(1));
            }
            Ok(())
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN, Port::number("x"), Port::number("y"), Port::number("z"), Port::object("parent")],
            outputs: &[Port::OUT, Port::object("object")],
            settings: Schema(&[ASSET]),
            ..NodeSpec::new("spawn", "Spawn", Actions, "Places an asset in the running scene.")
        },
        body: Body::Action(|call| {
            let asset = if let Setting::Value(asset) = &call.site.settings[0] { asset.text() } else { "" };
            let object = call.host.spawn(asset, call.vector(0).extend(call.number(2)), call.object(3))?;
            call.set_object(0, object);
            Ok(())
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN, TARGET],
            outputs: &[Port::OUT],
            ..NodeSpec::new("destroy", "Destroy", Actions, "Removes an object and everything below it.")
        },
        body: Body::Action(|call| {
            if let Some(target) = call.object(0) {
                call.host.destroy(target);
            }
            Ok(())
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN, Port::inline("message", PortKind::Any, Kind::line(""))],
            outputs: &[Port::OUT],
            ..NodeSpec::new("log", "Log", Actions, "Prints any value in the console.")
        },
        body: Body::Action(|call| {
            call.host.log(call.text(0));
            Ok(())
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN, TARGET, Port::number("x"), Port::number("y")],
            outputs: &[Port::OUT],
            ..NodeSpec::new(
                "set_velocity",
                "Set velocity",
                Physics,
                "Sets the speed of an object's rigidbody, in units per second.",
            )
        },
        body: Body::Action(|call| {
            if let Some(target) = call.object(0) {
                call.host.set_velocity(target, call.vector(1));
            }
            Ok(())
        }),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[TARGET],
            outputs: &[Port::number("x"), Port::number("y")],
            ..NodeSpec::new(
                "get_velocity",
                "Get velocity",
                Physics,
                "The speed of an object's rigidbody, in units per second.",
            )
        },
        body: Body::Query(|call| {
            let velocity = call.object(0).map(|target| call.host.velocity(target));
            call.set_vector(0, velocity.unwrap_or_default());
        }),
    },
];
