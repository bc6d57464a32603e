//! Rules spell a key as a browser says what it types on a US layout: `ArrowLeft`, `a`, `Shift`, `-`.

use crate::Key;

/// Where that is more than a change of case. A comma would read as two keys, so it keeps its name.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("Left", "ArrowLeft"), ("Right", "ArrowRight"), ("Up", "ArrowUp"), ("Down", "ArrowDown"),
    ("ShiftLeft", "Shift"), ("ShiftRight", "Shift"), ("ControlLeft", "Control"), ("ControlRight", "Control"),
    ("AltLeft", "Alt"), ("AltRight", "Alt"), ("Minus", "-"), ("Equal", "="), ("BracketLeft", "["),
    ("BracketRight", "]"), ("Backslash", "\\"), ("Semicolon", ";"), ("Quote", "'"), ("Backquote", "`"),
    ("Period", "."), ("Slash", "/"),
];

pub fn key_text(key: Key) -> String {
    match SPELLINGS.iter().find(|(name, _)| *name == key.name()) {
        Some((_, spelling)) => (*spelling).into(),
        None if key.name().len() == 1 => key.name().to_lowercase(),
        None => key.name().into(),
    }
}

/// Takes that spelling, or any that [`Key::parse`] does.
pub fn parse_key(text: &str) -> Option<Key> {
    let others = [("Space", " "), ("Comma", ",")];
    let spelled = SPELLINGS.iter().chain(&others).find(|(_, spelling)| *spelling == text);
    Key::parse(spelled.map_or(text, |(name, _)| name)).ok()
}
