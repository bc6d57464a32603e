use super::placeable::{
    ANCHOR_X, ANCHOR_Y, BLEND, COLOR, ENABLED, MIRROR_X, MIRROR_Y, OPACITY, ROTATION, SCALE, SHADER, SORT_WITH_PARENT,
    TAGS, anchored, height, pair, width,
};
use super::{AssetType, Content, Placement, Shape};
use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    width(64.0),
    height(64.0),
    Property::new("texture", "Texture", Kind::Reference(&["texture", "frame"]), "A whole picture, or one frame of it."),
    COLOR,
    OPACITY,
    BLEND,
    SHADER,
    ANCHOR_X,
    ANCHOR_Y,
    SORT_WITH_PARENT,
    TAGS,
]);

pub const SIZE: Slot = SCHEMA.slot("width");
pub const TEXTURE: Slot = SCHEMA.slot("texture");
pub const ANCHOR: Slot = SCHEMA.slot("anchorX");

pub static TYPE: AssetType = AssetType {
    id: "sprite",
    label: "Sprite",
    plural: "Sprites",
    help: "A coloured box or a picture.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Transformed,
    shape: Some(Shape {
        rect: |values| anchored(pair(values, SIZE), pair(values, ANCHOR)),
        outline: |_| None,
        resizable: true,
    }),
};
