//! A named rectangle of a texture. It has properties, but is no asset.

use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new("x", "X", Kind::range(0.0, 0.0, 8192.0, 1.0), "From the left of the image, in pixels."),
    Property::new("y", "Y", Kind::range(0.0, 0.0, 8192.0, 1.0), "From the top of the image, in pixels."),
    Property::new("width", "Width", Kind::range(1.0, 1.0, 8192.0, 1.0), "In pixels."),
    Property::new("height", "Height", Kind::range(1.0, 1.0, 8192.0, 1.0), "In pixels."),
    Property::new(
        "borderLeft",
        "Border left",
        Kind::range(0.0, 0.0, 8192.0, 1.0),
        "A nine-slice border, which keeps its size.",
    ),
    Property::new(
        "borderTop",
        "Border top",
        Kind::range(0.0, 0.0, 8192.0, 1.0),
        "A nine-slice border, which keeps its size.",
    ),
    Property::new(
        "borderRight",
        "Border right",
        Kind::range(0.0, 0.0, 8192.0, 1.0),
        "A nine-slice border, which keeps its size.",
    ),
    Property::new(
        "borderBottom",
        "Border bottom",
        Kind::range(0.0, 0.0, 8192.0, 1.0),
        "A nine-slice border, which keeps its size.",
    ),
    Property::new(
        "fill",
        "Fill",
        Kind::Choice(&["stretch", "repeat"]),
        "How the edges and the middle of a nine-slice grow.",
    ),
]);

pub const ORIGIN: Slot = SCHEMA.slot("x");
pub const SIZE: Slot = SCHEMA.slot("width");
pub const BORDERS: Slot = SCHEMA.slot("borderLeft");
pub const FILL: Slot = SCHEMA.slot("fill");
