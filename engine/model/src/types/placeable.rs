//! Properties that several placeable types share.

use crate::{Kind, Property, Slot, Value};
use pinwheel_geometry::{DVec2, Rect, Transform, dvec2};

pub const ENABLED_SLOT: Slot = 0;

pub const ENABLED: Property = Property::new(
    "enabled",
    "Enabled",
    Kind::switch(true),
    "Off stops this object and all below it from drawing, colliding and running.",
);
pub const TAGS: Property =
    Property::new("tags", "Tags", Kind::line(""), "Words that graphs find it by, with commas between them.");
pub const SCALE: Property =
    Property::new("scale", "Scale", Kind::range(1.0, 0.001, 1000.0, 0.01), "Multiplies the size, of children too.");
pub const ROTATION: Property = Property::new("rotation", "Rotation", Kind::number(0.0), "Degrees, clockwise.");
pub const MIRROR_X: Property = Property::new("mirrorX", "Mirror X", Kind::switch(false), "Swaps left and right.");
pub const MIRROR_Y: Property = Property::new("mirrorY", "Mirror Y", Kind::switch(false), "Swaps top and bottom.");

pub const COLOR: Property =
    Property::new("color", "Color", Kind::Color { default: 0xffffff }, "Fills a box or a text, and tints a picture.");
pub const SHADER: Property = Property::new("shader", "Shader", Kind::Reference(&["shader"]), "Recolours each pixel.");
pub const OPACITY: Property =
    Property::new("opacity", "Opacity", Kind::fraction(1.0), "Multiplies the opacity of children too.");
pub const BLEND: Property = Property::new(
    "blend",
    "Blend",
    Kind::Choice(&["normal", "add", "multiply", "screen"]),
    "How it mixes with what is behind it.",
);
pub const ANCHOR_X: Property = Property::new(
    "anchorX",
    "Anchor X",
    Kind::range(0.5, -10.0, 10.0, 0.05),
    "The point that sits at the position: 0 is the left edge and 1 the right.",
);
pub const ANCHOR_Y: Property = Property::new(
    "anchorY",
    "Anchor Y",
    Kind::range(0.5, -10.0, 10.0, 0.05),
    "The point that sits at the position: 0 is the top edge and 1 the bottom.",
);
pub const SORT_WITH_PARENT: Property = Property::new(
    "sortWithParent",
    "Sort with parent",
    Kind::switch(true),
    "Draws in the parent's place in the order; z then only orders it within that family.",
);

pub const fn width(default: f64) -> Property {
    Property::new("width", "Width", Kind::length(default), "In world units, before scale.")
}

pub const fn height(default: f64) -> Property {
    Property::new("height", "Height", Kind::length(default), "In world units, before scale.")
}

pub(super) fn transform(values: &[Value]) -> Transform {
    Transform {
        scale: values[1].number(),
        rotation: values[2].number(),
        mirror_x: values[3].is_on(),
        mirror_y: values[4].is_on(),
    }
}

/// The slot and value of each transform property.
pub fn transform_values(transform: Transform) -> [(Slot, Value); 4] {
    [
        (1, transform.scale.into()),
        (2, transform.rotation.into()),
        (3, transform.mirror_x.into()),
        (4, transform.mirror_y.into()),
    ]
}

/// Answers whether the slot is that of a transform property.
pub fn set_transform_value(transform: &mut Transform, slot: Slot, value: &Value) -> bool {
    match slot {
        1 => transform.scale = value.number(),
        2 => transform.rotation = value.number(),
        3 => transform.mirror_x = value.is_on(),
        4 => transform.mirror_y = value.is_on(),
        _ => return false,
    }
    true
}

/// Two neighbouring number properties, such as width and height.
pub fn pair(values: &[Value], first: Slot) -> DVec2 {
    dvec2(values[first].number(), values[first + 1].number())
}

pub fn anchored(size: DVec2, anchor: DVec2) -> Rect {
    Rect::new(-size * anchor, size)
}

/// The tags in the value of [`TAGS`].
pub fn tags(value: &Value) -> impl Iterator<Item = &str> {
    value.text().split(',').map(str::trim).filter(|tag| !tag.is_empty())
}
