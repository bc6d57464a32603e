use super::placeable::{BLEND, ENABLED, MIRROR_X, MIRROR_Y, OPACITY, ROTATION, SCALE, SORT_WITH_PARENT, TAGS, pair};
use super::{AssetType, Content, Placement, Shape};
use crate::rules::Square;
use crate::{Kind, Property, Schema, Slot, Value};
use pinwheel_geometry::{DVec2, Rect, dvec2};

pub const DEFAULT_SQUARE_SIZE: f64 = 40.0;

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    Property::new("columns", "Columns", Kind::range(16.0, 1.0, 1000.0, 1.0), "Counted from 1 at the left."),
    Property::new("rows", "Rows", Kind::range(9.0, 1.0, 1000.0, 1.0), "Counted from 1 at the bottom."),
    Property::new("squareSize", "Square size", Kind::range(DEFAULT_SQUARE_SIZE, 1.0, 1000.0, 1.0), "In world units."),
    Property::new("wrapX", "Wrap sideways", Kind::switch(false), "What leaves on the right comes in on the left."),
    Property::new("wrapY", "Wrap upright", Kind::switch(false), "What leaves at the top comes in at the bottom."),
    Property::new(
        "interval",
        "Turn length",
        Kind::range(0.5, 0.0, 60.0, 0.125),
        "Seconds from one turn to the next; 0 is every tick.",
    ),
    Property::new(
        "seed",
        "Seed",
        Kind::range(0.0, 0.0, 1e9, 1.0),
        "Makes random groups choose alike in every run; 0 follows the run's seed.",
    ),
    Property::new(
        "matching",
        "Matching",
        Kind::Choice(&["oneToOne", "codako"]),
        "In Codako, two actors on a square may both stand for one in the picture.",
    ),
    Property::new("follow", "Camera follows", Kind::Object, "The actor that the camera keeps in view."),
    Property::new("color", "Color", Kind::Color { default: 0x2a3247 }, "Fills the grid, and tints its picture."),
    Property::new("texture", "Texture", Kind::Reference(&["texture", "frame"]), "Stretched over the whole grid."),
    OPACITY,
    BLEND,
    SORT_WITH_PARENT,
    TAGS,
]);
pub const COLUMNS: Slot = SCHEMA.slot("columns");
pub const ROWS: Slot = SCHEMA.slot("rows");
pub const SQUARE_SIZE: Slot = SCHEMA.slot("squareSize");
pub const WRAP_X: Slot = SCHEMA.slot("wrapX");
pub const WRAP_Y: Slot = SCHEMA.slot("wrapY");
pub const INTERVAL: Slot = SCHEMA.slot("interval");
pub const SEED: Slot = SCHEMA.slot("seed");
pub const MATCHING: Slot = SCHEMA.slot("matching");
pub const FOLLOW: Slot = SCHEMA.slot("follow");
pub const COLOR: Slot = SCHEMA.slot("color");
pub const TEXTURE: Slot = SCHEMA.slot("texture");

pub static TYPE: AssetType = AssetType {
    id: "grid",
    label: "Grid",
    plural: "Grids",
    help: "A board of squares on which characters take turns.",
    schema: SCHEMA,
    content: Content::Variables,
    placement: Placement::Transformed,
    shape: Some(Shape { rect, outline: |_| None, resizable: false }),
};

/// A grid's position is its bottom left corner, so that more columns or rows move nothing on it.
pub fn rect(values: &[Value]) -> Rect {
    let size = pair(values, COLUMNS).round() * values[SQUARE_SIZE].number();
    Rect::new(dvec2(0.0, -size.y), size)
}

/// The square that holds a point of the grid's own space.
pub fn square_at(point: DVec2, square_size: f64) -> Square {
    Square::nearest(point.x / square_size + 0.5, 0.5 - point.y / square_size)
}

pub fn centre_of(square: Square, square_size: f64) -> DVec2 {
    dvec2(f64::from(square.x) - 0.5, 0.5 - f64::from(square.y)) * square_size
}
