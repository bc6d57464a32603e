use super::physics::{MOVE_SETTINGS, move_ports, move_target};
use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::PropertyKey;
use crate::call::Call;
use pinwheel_geometry::{DVec2, degrees_of, wrap_degrees};
use pinwheel_model::{Code, Error, Handle, Kind, Port, PortKind, Result, ValueKind};
use std::sync::LazyLock;

const X: Port = Port::number("x");
const Y: Port = Port::number("y");
const DT: Port = Port::number_or("dt", 1.0);

pub(super) static NODES: &[NodeDef] = &[
    node!("move", "Move", Actions, "Moves an object by dx and dy, times scale, times dt. With dt wired, scale is a speed per second.",
        [IN, TARGET, Port::number("dx"), Port::number("dy"), Port::number_or("scale", 1.0), DT] -> [OUT],
        settings: MOVE_SETTINGS, derived_ports: Some(move_ports); Body::Action(|call| on_target(call, move_target))),
    node!("set_position", "Set position", Actions, "Puts an object at a position within its parent.",
        [IN, TARGET, X, Y] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| call.host.teleport(target, call.vector(1))))),
    node!("move_toward", "Move toward", Actions, "Moves an object by speed times dt toward a point in the world, and never past it.",
        [IN, TARGET, X, Y, Port::number_or("speed", 100.0), DT] -> [OUT, Port::boolean("arrived")];
        Body::Action(|call| on_target(call, move_toward))),
    node!("look_at", "Look at", Actions, "Turns an object so that its right side faces a point in the world.",
        [IN, TARGET, X, Y] -> [OUT]; Body::Action(|call| on_target(call, look_at))),
    node!("spawn", "Spawn", Actions, "Places an asset in the running scene. Its behaviors start with the next tick.",
        [IN, Port::reference("asset", ValueKind::Asset), X, Y, Port::number("z"), Port::object("parent")] -> [OUT, Port::object("object")];
        Body::Action(spawn)),
    node!("destroy", "Destroy", Actions, "Removes an object and everything below it. A spawned container goes with the last thing in it.",
        [IN, TARGET] -> [OUT]; Body::Action(|call| on_target(call, |call, target| call.host.destroy(target)))),
    node!("emit", "Emit", Actions, "Restarts a particle source, or all those below an object, and switches Emitting on.",
        [IN, TARGET] -> [OUT];
        Body::Action(|call| on_target(call, emit))),
    node!("log", "Log", Actions, "Prints any value in the console.",
    [IN, Port::inline("message", PortKind::Any, Kind::line(""))] -> [OUT];
    Body::Action(|call| {
        call.host.log(call.text(0).to_string());
        Ok(())
    })),
];

/// With no object in the first input, nothing happens.
pub(super) fn on_target(call: &mut Call, act: impl FnOnce(&mut Call, Handle)) -> Result<()> {
    if let Some(target) = call.object(0) {
        act(call, target);
    }
    Ok(())
}

fn way_to_point(call: &Call, target: Handle) -> DVec2 {
    call.vector(1) - call.host.world_position(target)
}

fn move_toward(call: &mut Call, target: Handle) {
    let (way, reach) = (way_to_point(call, target), call.number(3) * call.number(4));
    let has_arrived = way.length() <= reach;
    let step = if has_arrived { way } else { way.normalize_or_zero() * reach };
    call.host.move_by(target, call.host.world_pose(call.host.parent(target)).local_vector(step));
    call.set_boolean(0, has_arrived);
}

fn look_at(call: &mut Call, target: Handle) {
    static KEYS: LazyLock<[PropertyKey; 2]> =
        LazyLock::new(|| ["rotation", "mirrorX"].map(|name| PropertyKey::new(name, false)));
    let way = call.host.world_pose(call.host.parent(target)).local_vector(way_to_point(call, target));
    if way != DVec2::ZERO && way.is_finite() {
        let half_turn = call.host.property(target, &KEYS[1]).unwrap_or_default().number() * 180.0;
        let warnings = call.host.set_property(target, &KEYS[0], &wrap_degrees(degrees_of(way) - half_turn).into());
        warnings.into_iter().for_each(|warning| call.warn(warning));
    }
}

fn emit(call: &mut Call, target: Handle) {
    if !call.host.emit(target) {
        let message = format!("Emit found no particle source at or below {}.", call.host.name(target));
        call.warn(Error::new(Code::ComponentUnknown, message));
    }
}

fn spawn(call: &mut Call) -> Result<()> {
    let object = match call.project.asset(call.datum(0).text()).filter(|asset| asset.asset_type.is_placeable()) {
        Some(asset) => Some(call.host.spawn(asset, call.vector(1).extend(call.number(3)), call.object(4))?),
        None => {
            call.warn(Error::new(Code::IdUnknown, "Spawn has no asset to place."));
            None
        }
    };
    call.set_object(0, object);
    Ok(())
}
