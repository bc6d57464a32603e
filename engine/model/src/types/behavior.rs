use super::placeable::ENABLED;
use super::{AssetType, Content, Placement};
use crate::{GraphKind, Schema};

pub const SCHEMA: Schema = Schema(&[ENABLED]);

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
