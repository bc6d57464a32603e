use super::placeable::{
    BLEND, COLOR, ENABLED, MIRROR_X, MIRROR_Y, OPACITY, ROTATION, SCALE, SHADER, SORT_WITH_PARENT, TAGS,
};
use super::{AssetType, Content, Placement};
use crate::rules::{Appearance, DOOR_VARIABLES, Orientation, Square};
use crate::{Asset, Kind, Property, Schema, Slot, variable};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    Property::new(
        "appearance",
        "Appearance",
        Kind::line(""),
        "One of the looks in its Rules tab, by id; empty for the first.",
    ),
    Property::new(
        "layer",
        "Layer",
        Kind::range(0.0, 0.0, 1e6, 1.0),
        "On a grid, a higher layer is drawn in front and takes its turn earlier.",
    ),
    COLOR,
    OPACITY,
    BLEND,
    SHADER,
    SORT_WITH_PARENT,
    TAGS,
]);
pub const APPEARANCE: Slot = SCHEMA.slot("appearance");
pub const LAYER: Slot = SCHEMA.slot("layer");
pub const TINT: Slot = SCHEMA.slot("color");

pub static TYPE: AssetType = AssetType {
    id: "character",
    label: "Character",
    plural: "Characters",
    help: "Stands on a grid and follows rules that you show it.",
    schema: SCHEMA,
    content: Content::Rules,
    placement: Placement::Transformed,
    shape: None,
};

/// The one with this id; the first for an empty id.
pub fn appearance<'a>(character: &'a Asset, id: &str) -> Option<&'a Appearance> {
    character.appearances.iter().find(|appearance| id.is_empty() || *appearance.id == *id)
}

/// What an actor covers, from its own square. With an unknown appearance, that is its own.
pub fn footprint(character: Option<&Asset>, id: &str, orientation: Orientation) -> Vec<Square> {
    let known = character.and_then(|character| appearance(character, id));
    known.map_or_else(|| vec![Square::ORIGIN], |appearance| appearance.squares(orientation).collect())
}

pub fn is_door(character: &Asset) -> bool {
    DOOR_VARIABLES[..2].iter().all(|name| variable::find(&character.variables, name).is_some())
}
