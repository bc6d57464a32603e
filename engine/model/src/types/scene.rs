use super::{AssetType, Content, Placement};
use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new("background", "Background", Kind::Color { default: 0x1d2333 }, "The colour behind everything."),
    Property::new("gravityX", "Gravity X", Kind::range(0.0, -1e6, 1e6, 10.0), "World units per second squared."),
    Property::new(
        "gravityY",
        "Gravity Y",
        Kind::range(980.0, -1e6, 1e6, 10.0),
        "World units per second squared; positive pulls down.",
    ),
    Property::new(
        "gridSize",
        "Grid size",
        Kind::range(32.0, 1.0, 4096.0, 1.0),
        "The spacing of the grid in the scene view.",
    ),
    Property::new("snap", "Snap to grid", Kind::switch(false), "Placing, dragging and resizing land on the grid."),
]);

pub const BACKGROUND: Slot = SCHEMA.slot("background");
pub const GRAVITY: Slot = SCHEMA.slot("gravityX");
pub const GRID_SIZE: Slot = SCHEMA.slot("gridSize");
pub const SNAP: Slot = SCHEMA.slot("snap");

pub static TYPE: AssetType = AssetType {
    id: "scene",
    label: "Scene",
    plural: "Scenes",
    help: "A tree of objects, with a background and gravity.",
    schema: SCHEMA,
    content: Content::Objects,
    placement: Placement::Never,
    shape: None,
};
