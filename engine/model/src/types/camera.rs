use super::placeable::{ENABLED, TAGS, pair};
use super::{AssetType, Content, Outline, Placement, Shape};
use crate::{Kind, Property, Schema, Slot};
use pinwheel_geometry::{DVec2, Rect};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    Property::new("width", "Width", Kind::range(640.0, 1.0, 8192.0, 1.0), "Of the picture, in pixels."),
    Property::new("height", "Height", Kind::range(360.0, 1.0, 8192.0, 1.0), "Of the picture, in pixels."),
    Property::new("zoom", "Zoom", Kind::range(1.0, 0.01, 100.0, 0.01), "Pixels per world unit."),
    TAGS,
]);

pub const SIZE: Slot = SCHEMA.slot("width");
pub const ZOOM: Slot = SCHEMA.slot("zoom");

pub static TYPE: AssetType = AssetType {
    id: "camera",
    label: "Camera",
    plural: "Cameras",
    help: "What the game shows. The first enabled one is active.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Positioned,
    shape: Some(Shape {
        rect: |values| Rect::centred(DVec2::ZERO, pair(values, SIZE) / values[ZOOM].number()),
        outline: |_| Some(Outline { color: 0xa9b4c9, dashed: false }),
        resizable: false,
    }),
};
