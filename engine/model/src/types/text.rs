use super::placeable::{
    ANCHOR_X, ANCHOR_Y, BLEND, COLOR, ENABLED, MIRROR_X, MIRROR_Y, OPACITY, ROTATION, SCALE, SHADER, SORT_WITH_PARENT,
    TAGS,
};
use super::{AssetType, Content, Placement};
use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    Property::new("text", "Text", Kind::Text { default: "Text", multiline: true }, "What it says."),
    Property::new("font", "Font", Kind::Reference(&["font"]), "With none, the default face is used."),
    Property::new("fontSize", "Font size", Kind::range(24.0, 1.0, 1024.0, 1.0), "The em size in world units."),
    Property::new(
        "align",
        "Align",
        Kind::Choice(&["left", "center", "right"]),
        "How lines of different length line up.",
    ),
    COLOR,
    OPACITY,
    BLEND,
    SHADER,
    ANCHOR_X,
    ANCHOR_Y,
    SORT_WITH_PARENT,
    TAGS,
]);

pub const TEXT: Slot = SCHEMA.slot("text");
pub const FONT: Slot = SCHEMA.slot("font");
pub const FONT_SIZE: Slot = SCHEMA.slot("fontSize");
pub const ALIGN: Slot = SCHEMA.slot("align");

pub static TYPE: AssetType = AssetType {
    id: "text",
    label: "Text",
    plural: "Texts",
    help: "A line or a block of text.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Transformed,
    shape: None,
};
