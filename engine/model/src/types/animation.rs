use super::{AssetType, Content, Placement};
use crate::{Kind, Property, Schema, Slot};

pub const ROOT_TYPES: &[&str] = &["sprite", "text", "container", "scene"];
pub const MAX_FRAME: f64 = 100_000.0;
const FRAME_NUMBER: Kind = Kind::range(0.0, 0.0, MAX_FRAME, 1.0);

pub const SCHEMA: Schema = Schema(&[
    Property::new(
        "root",
        "Root",
        Kind::Reference(ROOT_TYPES),
        "The asset whose properties and objects the rows aim at.",
    ),
    Property::new("fps", "FPS", Kind::range(10.0, 0.1, 240.0, 1.0), "Frames of the timeline in one second."),
    Property::new(
        "playback",
        "Playback",
        Kind::Choice(&["loop", "onceHold", "onceReset", "pingPong"]),
        "At the end it starts over, stays, puts back what was there, or runs backwards.",
    ),
    Property::new("length", "Length", FRAME_NUMBER, "In frames. With 0, the last key decides."),
]);
pub const ROOT: Slot = SCHEMA.slot("root");
pub const FPS: Slot = SCHEMA.slot("fps");
pub const PLAYBACK: Slot = SCHEMA.slot("playback");
pub const LENGTH: Slot = SCHEMA.slot("length");

pub static TYPE: AssetType = AssetType {
    id: "animation",
    label: "Animation",
    plural: "Animations",
    help: "A timeline over a sprite, a text, a container or a scene.",
    schema: SCHEMA,
    content: Content::Rows,
    placement: Placement::Never,
    shape: None,
};

/// In place of a property, this makes a row of named events.
pub const EVENTS: &str = "$event";

pub const ROW: Schema = Schema(&[
    Property::new(
        "object",
        "Object",
        Kind::Reference(&["object"]),
        "As the root shows it; with none, the root itself.",
    ),
    Property::new("property", "Property", Kind::line(""), "A property, a variable, x, y or z; or `$event` for events."),
    Property::new("relative", "Relative", Kind::switch(false), "Adds its numbers to what was there at the start."),
]);

#[rustfmt::skip]
pub const EASES: &[&str] = &[
    "linear", "step",
    "sineIn", "sineOut", "sineInOut", "quadIn", "quadOut", "quadInOut", "cubicIn", "cubicOut", "cubicInOut",
    "quartIn", "quartOut", "quartInOut", "quintIn", "quintOut", "quintInOut", "expoIn", "expoOut", "expoInOut",
    "circIn", "circOut", "circInOut", "backIn", "backOut", "backInOut", "elasticIn", "elasticOut", "elasticInOut",
    "bounceIn", "bounceOut", "bounceInOut",
    super::curve::TYPE_ID,
];

pub const KEY: Schema = Schema(&[
    Property::new("frame", "Frame", FRAME_NUMBER, "A whole number. A row has one key on a frame."),
    Property::new("value", "Value", Kind::Any, "What the property is at this frame, or the name of an event."),
    Property::new("ease", "Easing", Kind::Choice(EASES), "How a number or a colour gets to the next key."),
    super::curve::AS_EASE,
]);
