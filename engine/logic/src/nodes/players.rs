//! The input of one player alone. The other input nodes hear all players as one.

use super::input::{ACTION, key};
use super::{Body, NodeDef};
use crate::call::Call;
use pinwheel_geometry::dvec2;
use pinwheel_model::{Key, Port, Schema};

/// The host is 0, and those who join count from 1.
pub(super) const PLAYER: Port = Port::number("player");

pub(super) static NODES: &[NodeDef] = &[
    node!("player_axis_input", "Player axis input", Input, "Four keys of one player, counted from 0, as a direction of length 1 or 0.",
    [PLAYER] -> [Port::number("x"), Port::number("y")],
    settings: Schema(&[key("left", "Left", "Left"), key("right", "Right", "Right"), key("up", "Up", "Up"), key("down", "Down", "Down")]);
    Body::Query(|call| {
        let is_down = |setting| call.key(setting).is_some_and(|key| call.host.key_value(key, player(call)) >= Key::PRESSED);
        let [left, right, up, down] = [0, 1, 2, 3].map(is_down).map(f64::from);
        call.set_vector(0, dvec2(right - left, down - up).normalize_or_zero());
    })),
    node!("player_action", "Player action", Input, "How far one player, counted from 0, presses an input action, from -1 to 1.",
        [PLAYER] -> [Port::number("value")], settings: Schema(&[ACTION]);
        Body::Query(|call| call.set_number(0, call.action(0).map_or(0.0, |action| call.host.player_action(action, player(call)))))),
    node!("player_key_changed", "Player key changed", Input, "Whether one player, counted from 0, pressed a key or a button during this tick, and whether they let it go.",
    [PLAYER] -> [Port::boolean("pressed"), Port::boolean("released")], settings: Schema(&[key("key", "Key", "Space")]);
    Body::Query(|call| {
        let [pressed, released] = [true, false].map(|down| changers(call, down).any(|by| by == player(call)));
        call.set_boolean(0, pressed);
        call.set_boolean(1, released);
    })),
    node!("player_mouse", "Player mouse", Input, "Where the pointer of one player, counted from 0, is in the world.",
        [PLAYER] -> [Port::number("x"), Port::number("y")];
        Body::Query(|call| call.set_vector(0, call.host.pointer_in_world(call.host.player_pointer(player(call)))))),
    node!("who_pressed", "Who pressed", Input, "The number of the first player who pressed a key or a button during this tick, or -1.",
    [] -> [PLAYER], settings: Schema(&[key("key", "Key", "Space")]);
    Body::Query(|call| {
        let first = changers(call, true).next();
        call.set_number(0, first.map_or(-1.0, f64::from));
    })),
];

/// A negative number, such as Who pressed gives, is nobody.
pub(super) fn player(call: &Call) -> u32 {
    if call.number(0) < 0.0 { u32::MAX } else { call.number(0) as u32 }
}

fn changers<'a>(call: &'a Call, down: bool) -> impl Iterator<Item = u32> + 'a {
    let (wanted, changes) =
        (call.key(0).map(|key| (key, down)), call.host.key_changes().iter().zip(call.host.key_changers()));
    changes.filter(move |(change, _)| Some(**change) == wanted).map(|(_, player)| *player)
}
