//! What input has done during this tick, as values rather than as events.

use super::input::{ACTION, key};
use super::players::{PLAYER, player};
use super::{Body, NodeDef};
use crate::call::Call;
use pinwheel_model::{Key, Kind, Port, Property, Schema, Value};

const PRESSED: Port = Port::boolean("pressed");
const RELEASED: Port = Port::boolean("released");
const KEYS: Port = Port::list("keys");
const AXIS: Property = Property::new(
    "axis",
    "Axis",
    Kind::Choice(&["leftX", "leftY", "rightX", "rightY"]),
    "Of the two sticks. Right and down are positive.",
);

pub(super) static NODES: &[NodeDef] = &[
    node!("key_changed", "Key changed", Input, "Whether a key or a button went down during this tick, and whether it went up.",
        [] -> [PRESSED, RELEASED], settings: Schema(&[key("key", "Key", "Space")]);
        Body::Query(|call| report(call, |call, down| call.key(0).is_some_and(|key| call.host.key_changes().contains(&(key, down)))))),
    node!("action_changed", "Action changed", Input, "Whether an input action was pressed during this tick, and whether it was let go.",
        [] -> [PRESSED, RELEASED], settings: Schema(&[ACTION]);
        Body::Query(|call| report(call, |call, down| call.action(0).is_some_and(|action| call.host.action_changes().contains(&(action, down)))))),
    node!("keys_pressed", "Keys pressed", Input, "The names of the keys and buttons that went down during this tick.", [] -> [KEYS];
        Body::Build(|call| Ok(call.host.key_changes().iter().filter(|(_, down)| *down).map(|(key, _)| Value::from(key.name())).collect()))),
    node!("mouse_in_picture", "Mouse in picture", Input, "Where the pointer is from the top left of the camera's picture, and by how many notches the wheel has just turned.",
    [] -> [Port::number("x"), Port::number("y"), Port::number("wheel")];
    Body::Query(|call| {
        call.set_vector(0, call.host.pointer());
        call.set_number(2, call.host.wheel());
    })),
    node!("action_names", "Action names", Input, "The names of the project's input actions.", [] -> [Port::list("names")];
        Body::Build(|call| Ok(call.project.actions().into_iter().map(|action| Value::Text(action.name)).collect()))),
    node!("action_keys", "Action keys", Input, "The names of the keys that an input action is bound to, the positive ones first.",
    [] -> [KEYS], settings: Schema(&[ACTION]);
    Body::Build(|call| {
        let sides = call.action(0).map(|action| call.host.binding(action)).map(|binding| [binding.positive, binding.negative]);
        Ok(sides.into_iter().flatten().flatten().map(|key| Value::from(key.name())).collect())
    })),
    node!("player_button", "Player button", Input, "Whether one player, counted from 0, holds a button or a key, and how far.",
    [PLAYER] -> [Port::boolean("down"), Port::number("value")], settings: Schema(&[key("button", "Button", "GamepadSouth")]);
    Body::Query(|call| {
        let value = call.key(0).map_or(0.0, |key| call.host.key_value(key, player(call)));
        call.set_boolean(0, value >= Key::PRESSED);
        call.set_number(1, value);
    })),
    node!("player_stick", "Player stick", Input, "How far one player, counted from 0, pushes a stick along an axis, from -1 to 1.",
    [PLAYER] -> [Port::number("value")], settings: Schema(&[AXIS]);
    Body::Query(|call| {
        let ways = Key::gamepad().filter(|key| !key.name().starts_with("Gamepad")).skip(2 * call.choice(0));
        let pushes = ways.zip([-1.0, 1.0]).map(|(key, sign)| sign * call.host.key_value(key, player(call)));
        call.set_number(0, pushes.sum());
    })),
];

fn report(call: &mut Call, has_gone: fn(&Call, bool) -> bool) {
    call.set_boolean(0, has_gone(call, true));
    call.set_boolean(1, has_gone(call, false));
}
