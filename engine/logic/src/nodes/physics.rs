use super::actions::on_target;
use super::{Body, IN, NodeDef, OUT, TARGET};
use pinwheel_model::Port;

pub(super) static NODES: &[NodeDef] = &[
    node!("set_velocity", "Set velocity", Physics, "Sets the speed of an object's rigidbody, in units per second.",
        [IN, TARGET, Port::number("x"), Port::number("y")] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| call.host.set_velocity(target, call.vector(1))))),
    node!("get_velocity", "Get velocity", Physics, "The speed of an object's rigidbody, in units per second.",
    [TARGET] -> [Port::number("x"), Port::number("y")];
    Body::Query(|call| {
        let velocity = call.object(0).map(|target| call.host.velocity(target));
        call.set_vector(0, velocity.unwrap_or_default());
    })),
];
