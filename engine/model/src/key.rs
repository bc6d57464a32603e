use crate::{Code, Error, Result};
use serde::{Deserialize, Serialize};

/// Snapshots hold keys by their index here, so only ever append.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "Left", "Right", "Up", "Down", "Space", "Enter", "Escape", "Backspace", "Tab",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight",
    "Insert", "Delete", "Home", "End", "PageUp", "PageDown",
    "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon", "Quote", "Backquote",
    "Comma", "Period", "Slash", "CapsLock", "NumLock", "ScrollLock", "PrintScreen", "Pause",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9",
    "NumpadAdd", "NumpadSubtract", "NumpadMultiply", "NumpadDivide", "NumpadDecimal", "NumpadEnter",
    "MouseLeft", "MouseMiddle", "MouseRight",
    "GamepadSouth", "GamepadEast", "GamepadWest", "GamepadNorth",
    "GamepadLeftBumper", "GamepadRightBumper", "GamepadLeftTrigger", "GamepadRightTrigger",
    "GamepadSelect", "GamepadStart", "GamepadLeftStick", "GamepadRightStick",
    "GamepadUp", "GamepadDown", "GamepadLeft", "GamepadRight",
    "LeftStickLeft", "LeftStickRight", "LeftStickUp", "LeftStickDown",
    "RightStickLeft", "RightStickRight", "RightStickUp", "RightStickDown",
];

/// A physical position on the keyboard, named after a US layout; a mouse or gamepad button; or one way of a stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(u8);

impl Key {
    /// A stick or a trigger counts as a key that is down from here on.
    pub const PRESSED: f64 = 0.5;

    pub fn all() -> impl Iterator<Item = Key> {
        (0..NAMES.len() as u8).map(Key)
    }

    /// Takes a name or a browser's `KeyboardEvent.code`, in any case.
    pub fn parse(name: &str) -> Result<Key> {
        let lower = name.to_ascii_lowercase();
        let bare = ["arrow", "key", "digit"].iter().find_map(|prefix| lower.strip_prefix(prefix)).unwrap_or(&lower);
        Key::all().find(|key| key.name().eq_ignore_ascii_case(bare)).ok_or_else(|| {
            Error::new(Code::KeyUnknown, format!("There is no key named {name:?}."))
                .hint("Use a name such as Right, Space or W, or a browser code such as ArrowRight or KeyW.")
        })
    }

    /// Left, middle and right.
    pub fn mouse_buttons() -> impl Iterator<Item = Key> {
        Key::all().filter(|key| key.name().starts_with("Mouse"))
    }

    /// The sixteen buttons in the order of the W3C's standard gamepad, then the two ways of each of its four axes.
    pub fn gamepad() -> impl Iterator<Item = Key> {
        Key::all().filter(|key| key.name().starts_with("Gamepad") || key.name().contains("Stick"))
    }

    pub fn name(self) -> &'static str {
        NAMES.get(usize::from(self.0)).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_browser_codes_mean_the_same_key() {
        let name = |text| Key::parse(text).map(Key::name).map_err(|error| error.code);
        assert_eq!(["ArrowRight", "right", "KeyW", "Digit1"].map(name), [Ok("Right"), Ok("Right"), Ok("W"), Ok("1")]);
        assert_eq!(name("Key"), Err(Code::KeyUnknown));
        assert!(Key::all().all(|key| Key::parse(key.name()) == Ok(key)));
    }
}
