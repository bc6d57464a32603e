//! Changing what input actions are bound to, and timing their presses.

use super::input::ACTION;
use super::{Body, IN, NodeDef, OUT};
use crate::call::Call;
use crate::{Binding, Presses, SLACK_TICKS, TICKS_PER_SECOND, finite};
use pinwheel_model::{Key, Kind, Port, PortKind, Result, Schema, Value};

const OF_ACTION: Schema = Schema(&[ACTION]);
const KEY: Port = Port::inline("key", PortKind::Text, Kind::Key { default: "Space" });
const MAX_DEAD_ZONE: f64 = 0.95;

pub(super) static NODES: &[NodeDef] = &[
    node!("action_held", "Action held", Input, "Whether a press of an input action has just lasted for some seconds, and for how long it has been down. A pause does not stop it.",
    [Port::number_or("seconds", 0.5)] -> [Port::boolean("reached"), Port::number("time")], settings: OF_ACTION;
    Body::Query(|call| {
        ask(call, Presses::has_just_been_held);
        let ticks = call.action(0).and_then(|action| call.host.presses(action)?.held_ticks());
        call.set_number(1, ticks.unwrap_or_default() as f64 / TICKS_PER_SECOND);
    })),
    node!("action_tapped", "Action tapped", Input, "Whether an input action was let go during this tick, sooner than some seconds after its press.",
        [Port::number_or("seconds", 0.25)] -> [Port::boolean("tapped")], settings: OF_ACTION;
        Body::Query(|call| ask(call, Presses::was_tapped))),
    node!("action_double_tapped", "Action double tapped", Input, "Whether an input action was pressed during this tick, for the second time within some seconds.",
        [Port::number_or("seconds", 0.3)] -> [Port::boolean("tapped")], settings: OF_ACTION;
        Body::Query(|call| ask(call, Presses::was_double_tapped))),
    node!("mouse_motion", "Mouse motion", Input, "How far the pointer has moved in the camera's picture during this tick.",
        [] -> [Port::number("dx"), Port::number("dy")]; Body::Query(|call| call.set_vector(0, call.host.pointer_motion()))),
    node!("last_device", "Last device", Input, "What was used last: keyboard, mouse, gamepad or none. player is the last to have used a gamepad, or -1.",
    [] -> [Port::text("device"), Port::number("player")];
    Body::Query(|call| {
        let (device, player) = call.host.last_device();
        call.set_value(0, device.into());
        call.set_number(1, player.map_or(-1.0, f64::from));
    })),
    node!("set_bindings", "Set bindings", Input, "Binds an input action to lists of key names, until the game restarts. The negative ones make its value -1.",
    [IN, Port::list("keys"), Port::list("negative")] -> [OUT], settings: OF_ACTION;
    Body::Action(|call| change(call, |call, binding| {
        [binding.positive, binding.negative] = [keys(call.datum(0).items())?, keys(call.datum(1).items())?];
        Ok(())
    }))),
    node!("add_binding", "Add binding", Input, "Binds one more key to an input action, until the game restarts.",
    [IN, KEY, Port::boolean("negative")] -> [OUT], settings: OF_ACTION;
    Body::Action(|call| change(call, |call, binding| {
        let key = unbind(call, binding)?;
        if call.boolean(1) { binding.negative.push(key) } else { binding.positive.push(key) };
        Ok(())
    }))),
    node!("remove_binding", "Remove binding", Input, "Takes a key from an input action, until the game restarts.",
        [IN, KEY] -> [OUT], settings: OF_ACTION;
        Body::Action(|call| change(call, |call, binding| unbind(call, binding).map(drop)))),
    node!("reset_bindings", "Reset bindings", Input, "Gives every input action the keys of the project settings again, and the usual dead zone.",
        [IN] -> [OUT]; Body::Action(|call| { call.host.reset_bindings(); Ok(()) })),
    node!("dead_zone", "Dead zone", Input, "How far a stick or a trigger goes before the value of an input action leaves 0.",
        [] -> [Port::number("share")], settings: OF_ACTION;
        Body::Query(|call| call.set_number(0, call.action(0).map_or(0.0, |action| call.host.binding(action).dead_zone)))),
    node!("set_dead_zone", "Set dead zone", Input, "Sets how far a stick or a trigger goes before the value of an input action leaves 0, up to 0.95.",
    [IN, Port::number_or("share", 0.2)] -> [OUT], settings: OF_ACTION;
    Body::Action(|call| change(call, |call, binding| {
        binding.dead_zone = finite(call.number(0)).clamp(0.0, MAX_DEAD_ZONE);
        Ok(())
    }))),
];

fn ask(call: &mut Call, holds: fn(&Presses, u64) -> bool) {
    let ticks = (call.number(0) * TICKS_PER_SECOND - SLACK_TICKS).ceil() as u64;
    let presses = call.action(0).and_then(|action| call.host.presses(action));
    call.set_boolean(0, presses.is_some_and(|presses| holds(presses, ticks)));
}

/// An unknown key is a warning, and changes nothing.
fn change(call: &mut Call, alter: fn(&Call, &mut Binding) -> Result<()>) -> Result<()> {
    let Some(action) = call.action(0) else { return Ok(()) };
    let mut binding = call.host.binding(action);
    match alter(call, &mut binding) {
        Ok(()) => call.host.rebind(action, binding),
        Err(warning) => call.warn(warning),
    }
    Ok(())
}

/// Each comes once.
fn keys(names: &[Value]) -> Result<Vec<Key>> {
    let mut keys = Vec::new();
    for name in names {
        let key = Key::parse(name.text())?;
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    Ok(keys)
}

fn unbind(call: &Call, binding: &mut Binding) -> Result<Key> {
    let key = Key::parse(&call.text(0))?;
    [&mut binding.positive, &mut binding.negative].into_iter().for_each(|side| side.retain(|own| *own != key));
    Ok(key)
}
