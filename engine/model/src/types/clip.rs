use super::placeable::{ENABLED, MIRROR_X, MIRROR_Y, ROTATION, SCALE, TAGS, height, pair, width};
use super::{AssetType, Content, Outline, Placement, Shape};
use crate::{Schema, Slot};
use pinwheel_geometry::{DVec2, Rect};

pub const SCHEMA: Schema = Schema(&[ENABLED, SCALE, ROTATION, MIRROR_X, MIRROR_Y, width(128.0), height(128.0), TAGS]);

pub const SIZE: Slot = SCHEMA.slot("width");

pub static TYPE: AssetType = AssetType {
    id: "clip",
    label: "Clip area",
    plural: "Clip areas",
    help: "A rectangle that cuts everything below it.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Transformed,
    shape: Some(Shape {
        rect: |values| Rect::centred(DVec2::ZERO, pair(values, SIZE)),
        outline: |_| Some(Outline { color: 0xb59cf5, dashed: true }),
        resizable: true,
    }),
};
