//! Nodes that act on rigidbodies and characters.

use super::actions::on_target;
use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::call::Call;
use crate::{Drive, Filter, PropertyKey, Stride};
use pinwheel_model::types::joint;
use pinwheel_model::{Code, Error, Handle, Kind, Node, Port, PortKind, Ports, Property, Result, Schema, Scope, Value};
use std::collections::BTreeSet;

const X: Port = Port::number("x");
const Y: Port = Port::number("y");

pub(super) static NODES: &[NodeDef] = &[
    node!("set_velocity", "Set velocity", Physics, "Sets the speed of a dynamic or kinematic rigidbody, in units per second.",
        [IN, TARGET, X, Y] -> [OUT]; Body::Action(|call| drive(call, Drive::Velocity(call.vector(1))))),
    node!("set_angular_velocity", "Set angular velocity", Physics,
        "Sets how fast a dynamic or kinematic rigidbody turns, in degrees per second, clockwise.",
        [IN, TARGET, Port::number("speed")] -> [OUT]; Body::Action(|call| drive(call, Drive::AngularVelocity(call.number(1))))),
    node!("get_velocity", "Get velocity", Physics, "The speed of an object's rigidbody, in units and in degrees per second.",
    [TARGET] -> [X, Y, Port::number("angular")];
    Body::Query(|call| {
        let (linear, angular) = call.object(0).map(|target| call.host.velocity(target)).unwrap_or_default();
        call.set_vector(0, linear);
        call.set_number(2, angular);
    })),
    node!("apply_force", "Apply force", Physics, "Pushes a dynamic rigidbody for one tick. A force of 980 holds up a kilogram.",
        [IN, TARGET, X, Y, Port::number("torque")] -> [OUT];
        Body::Action(|call| drive(call, Drive::Force(call.vector(1), call.number(3))))),
    node!("apply_impulse", "Apply impulse", Physics, "Kicks a dynamic rigidbody: its speed changes at once, by the impulse over its mass.",
        [IN, TARGET, X, Y, Port::number("angular")] -> [OUT];
        Body::Action(|call| drive(call, Drive::Impulse(call.vector(1), call.number(3))))),
    node!("set_gravity", "Set gravity", Physics, "Replaces the gravity of the running scene, in units per second squared.",
    [IN, X, Port::number_or("y", 980.0)] -> [OUT];
    Body::Action(|call| {
        call.host.set_gravity(call.vector(0));
        Ok(())
    })),
    node!("get_gravity", "Get gravity", Physics, "The gravity of the running scene, in units per second squared.", [] -> [X, Y];
        Body::Query(|call| call.set_vector(0, call.host.gravity()))),
    node!("contacts", "Contacts", Physics, "The objects whose colliders touch those of an object now.", [TARGET] -> [Port::list("objects")];
    Body::Build(|call| {
        let all = Filter { ignored: None, triggers: true, layers: u16::MAX };
        let touches = call.object(0).map(|target| call.host.touching(target, all)).unwrap_or_default();
        Ok(BTreeSet::from_iter(touches.iter().map(|touch| touch.other.object)).into_iter().map(Value::Live).collect())
    })),
    node!("add_joint", "Add joint", Physics, "Places a joint asset under an object, at a point within it, and ties it to another; with none, to the world.",
        [IN, TARGET, Port::object("other"), Port::inline("joint", PortKind::Text, Kind::Reference(&["joint"])), X, Y] -> [OUT, Port::object("object")];
        Body::Action(add_joint)),
    node!("ignore_one_way", "Ignore one-way", Physics, "Lets an object fall through one-way colliders for a time.",
        [IN, TARGET, Port::number_or("seconds", 0.25)] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| call.host.ignore_one_way(target, call.number(1))))),
];

fn add_joint(call: &mut Call) -> Result<()> {
    call.set_object(0, None);
    let other = call.object(1);
    let Some(target) = call.object(0).filter(|_| other.is_some() || !call.is_wired(1)) else { return Ok(()) };
    let Some(asset) = call.project.asset_of(&joint::TYPE, call.datum(2).text()) else {
        call.warn(Error::new(Code::IdUnknown, "Add joint has no joint to place."));
        return Ok(());
    };
    let placed = call.host.spawn(asset, call.vector(3).extend(0.0), Some(target))?;
    let connected = PropertyKey::new(joint::SCHEMA.0[joint::CONNECTED].key, false);
    let warnings = call.host.set_property(placed, &connected, &other.map_or(Value::Null, Value::Live));
    warnings.into_iter().for_each(|warning| call.warn(warning));
    call.set_object(0, Some(placed));
    Ok(())
}

fn drive(call: &mut Call, drive: Drive) -> Result<()> {
    on_target(call, |call, target| {
        if !call.host.drive(target, drive) {
            let wanted =
                if matches!(drive, Drive::Force(..) | Drive::Impulse(..)) { "dynamic" } else { "dynamic or kinematic" };
            call.warn(Error::new(Code::Physics, format!("{} has no {wanted} rigidbody.", call.host.name(target))));
        }
    })
}

const COLLIDING: &[(&str, &[&str])] = &[("collide", &["true"])];

pub(super) const MOVE_SETTINGS: Schema = Schema(&[
    Property::new(
        "collide",
        "Collide with solids",
        Kind::switch(false),
        "Stops its colliders at the first solid, and slides along it.",
    ),
    Property::new(
        "slopeLimit",
        "Slope limit",
        Kind::range(0.0, 0.0, 89.0, 1.0),
        "In degrees. It stands on slopes up to this and cannot climb steeper ones. With 0 it slides along all.",
    )
    .only_with(COLLIDING),
    Property::new("stepHeight", "Step height", Kind::length(0.0), "It walks up ledges as high as this.")
        .only_with(COLLIDING),
    Property::new(
        "groundSnap",
        "Ground snap",
        Kind::length(0.0),
        "It stays on ground that falls away by as much as this.",
    )
    .only_with(COLLIDING),
    Property::new("ride", "Ride platforms", Kind::switch(false), "What it stands on carries it along.")
        .only_with(COLLIDING),
    Property::new(
        "pushMass",
        "Push mass",
        Kind::range(0.0, 0.0, 1e6, 0.1),
        "It pushes dynamic bodies as if it weighed this many kilograms; with 0 they stop it.",
    )
    .only_with(COLLIDING),
]);

pub(super) fn move_ports(_: Scope, node: &Node, ports: &mut Ports) {
    use PortKind::{Boolean, Number, Object};
    let outputs = [
        ("blockedX", Boolean),
        ("blockedY", Boolean),
        ("grounded", Boolean),
        ("hit", Boolean),
        ("other", Object),
        ("normalX", Number),
        ("normalY", Number),
    ];
    let port = |(name, kind): (&str, PortKind)| Port {
        label: Some(name.replace('X', " x").replace('Y', " y").into()),
        ..Port::named(name, kind, None)
    };
    if node.values.get("collide").is_some_and(|collide| collide.is_on()) {
        ports.outputs.extend(outputs.map(port));
    }
}

pub(super) fn move_target(call: &mut Call, target: Handle) {
    let offset = call.vector(1) * call.number(3) * call.number(4);
    if !call.setting(0).is_on() {
        return call.host.move_by(target, offset);
    }
    let [slope_limit, step_height, ground_snap, push_mass] = [1, 2, 3, 5].map(|setting| call.setting(setting).number());
    let stride =
        Stride { offset, slope_limit, step_height, ground_snap, rides_platforms: call.setting(4).is_on(), push_mass };
    let walked = call.host.walk(target, stride).unwrap_or_else(|| {
        call.warn(Error::new(
            Code::Physics,
            format!("{} has no solid collider, so nothing stops it.", call.host.name(target)),
        ));
        Default::default()
    });
    for (output, is_on) in walked.blocked.into_iter().chain([walked.is_grounded, walked.hit.is_some()]).enumerate() {
        call.set_boolean(output, is_on);
    }
    call.set_object(4, walked.hit.map(|hit| hit.object));
    call.set_vector(5, walked.hit.map(|hit| hit.normal).unwrap_or_default());
}
