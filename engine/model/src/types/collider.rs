use super::placeable::{ENABLED, MIRROR_X, MIRROR_Y, ROTATION, SCALE, TAGS, height, pair, width};
use super::{AssetType, Content, Outline, Placement, Shape};
use crate::{Kind, Property, Schema, Slot};
use pinwheel_geometry::{DVec2, Rect};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    width(64.0),
    height(64.0),
    Property::new("isTrigger", "Is trigger", Kind::switch(false), "A trigger never blocks."),
    Property::new("friction", "Friction", Kind::range(0.5, 0.0, 100.0, 0.05), "0 slides freely."),
    Property::new(
        "bounciness",
        "Bounciness",
        Kind::fraction(0.0),
        "The share of its speed that a body keeps when it bounces.",
    ),
    Property::new("density", "Density", Kind::range(1.0, 0.001, 1e4, 0.1), "Kilograms per 100 by 100 units."),
    TAGS,
]);

pub const SIZE: Slot = SCHEMA.slot("width");
pub const IS_TRIGGER: Slot = SCHEMA.slot("isTrigger");
pub const FRICTION: Slot = SCHEMA.slot("friction");
pub const BOUNCINESS: Slot = SCHEMA.slot("bounciness");
pub const DENSITY: Slot = SCHEMA.slot("density");

pub static TYPE: AssetType = AssetType {
    id: "collider",
    label: "Collider",
    plural: "Colliders",
    help: "A collision shape for its parent.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Transformed,
    shape: Some(Shape {
        rect: |values| Rect::centred(DVec2::ZERO, pair(values, SIZE)),
        outline: |values| {
            Some(Outline { color: if values[IS_TRIGGER].is_on() { 0xf59e42 } else { 0x4ade80 }, dashed: false })
        },
        resizable: true,
    }),
};
