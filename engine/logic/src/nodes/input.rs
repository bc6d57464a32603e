use super::{Body, NodeDef, TARGET};
use crate::call::Call;
use pinwheel_geometry::dvec2;
use pinwheel_model::{Key, Kind, Port, Property, Schema};

pub(super) const BUTTON: Property =
    Property::new("button", "Button", Kind::Choice(&["left", "middle", "right"]), "Of the mouse.");
pub(super) const ACTION: Property =
    Property::new("action", "Action", Kind::Action, "One of the input actions in the project settings.");

pub(super) const fn key(key: &'static str, label: &'static str, default: &'static str) -> Property {
    Property::new(key, label, Kind::Key { default }, "A position on the keyboard, whatever its layout.")
}

pub(super) fn button(call: &Call, setting: usize) -> Option<Key> {
    Key::mouse_buttons().nth(call.choice(setting))
}

pub(super) static NODES: &[NodeDef] = &[
    node!("key_is_down", "Key is down", Input, "Whether a key is being held.",
        [] -> [Port::boolean("down")], settings: Schema(&[key("key", "Key", "Space")]);
        Body::Query(|call| call.set_boolean(0, call.is_key_down(0)))),
    node!("axis_input", "Axis input", Input, "Four keys, the arrows at first, as a direction of length 1 or 0.",
    [] -> [Port::number("x"), Port::number("y")],
    settings: Schema(&[key("left", "Left", "Left"), key("right", "Right", "Right"), key("up", "Up", "Up"), key("down", "Down", "Down")]);
    Body::Query(|call| {
        let [left, right, up, down] = [0, 1, 2, 3].map(|setting| f64::from(call.is_key_down(setting)));
        call.set_vector(0, dvec2(right - left, down - up).normalize_or_zero());
    })),
    node!("action_value", "Action value", Input, "How far an input action is pressed, from -1 to 1.",
    [] -> [Port::number("value"), Port::boolean("down")], settings: Schema(&[ACTION]);
    Body::Query(|call| {
        call.set_number(0, call.action(0).map_or(0.0, |action| call.host.action_value(action)));
        call.set_boolean(1, call.action(0).is_some_and(|action| call.host.is_action_down(action)));
    })),
    node!("mouse_position", "Mouse position", Input, "Where the pointer is in the world.",
        [] -> [Port::number("x"), Port::number("y")];
        Body::Query(|call| call.set_vector(0, call.host.pointer_in_world(call.host.pointer())))),
    node!("mouse_button", "Mouse button", Input, "Whether a mouse button is being held.",
        [] -> [Port::boolean("down")], settings: Schema(&[BUTTON]);
        Body::Query(|call| call.set_boolean(0, button(call, 0).is_some_and(|button| call.host.is_key_down(button))))),
    node!("is_hovered", "Is hovered", Input, "Whether the pointer is over an object, as On click would judge it.",
    [TARGET] -> [Port::boolean("hovered")];
    Body::Query(|call| {
        let is_hovered = call.object(0).is_some_and(|target| call.host.is_under_pointer(Some(target), call.host.pointer()));
        call.set_boolean(0, is_hovered);
    })),
];
