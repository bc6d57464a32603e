use super::placeable::{ENABLED, TAGS};
use super::{AssetType, Content, Placement};
use crate::{GraphKind, Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    Property::new(
        "runWhilePaused",
        "Run while paused",
        Kind::switch(false),
        "Goes on after Pause game, as a pause menu must.",
    ),
    TAGS,
]);

pub const RUN_WHILE_PAUSED: Slot = SCHEMA.slot("runWhilePaused");

pub static TYPE: AssetType = AssetType {
    id: "behavior",
    label: "Behavior",
    plural: "Behaviors",
    help: "A logic graph that acts on its parent.",
    schema: SCHEMA,
    content: Content::Graph(GraphKind::Behavior),
    placement: Placement::Positioned,
    shape: None,
};
