use super::{AssetType, Content, Placement};
use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[Property::new(
    "points",
    "Points",
    Kind::Curve,
    "From t = 0 to t = 1. Handles are offsets from their point.",
)]);
pub const POINTS: Slot = SCHEMA.slot("points");

/// Also the choice of an `ease` that hands over to [`AS_EASE`].
pub const TYPE_ID: &str = "curve";

pub const AS_EASE: Property =
    Property::new("curve", "Curve", Kind::Reference(&[TYPE_ID]), "A missing one counts as linear.")
        .only_with(&[("ease", &[TYPE_ID])]);

pub static TYPE: AssetType = AssetType {
    id: TYPE_ID,
    label: "Curve",
    plural: "Curves",
    help: "An easing drawn by hand, for animation keys, Lerp and Tween.",
    schema: SCHEMA,
    content: Content::Curve,
    placement: Placement::Never,
    shape: None,
};
