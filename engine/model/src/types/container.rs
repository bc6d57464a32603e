use super::placeable::{ENABLED, MIRROR_X, MIRROR_Y, ROTATION, SCALE, TAGS};
use super::{AssetType, Content, Placement};
use crate::Schema;

pub const SCHEMA: Schema = Schema(&[ENABLED, SCALE, ROTATION, MIRROR_X, MIRROR_Y, TAGS]);

pub static TYPE: AssetType = AssetType {
    id: "container",
    label: "Container",
    plural: "Containers",
    help: "A reusable group of objects.",
    schema: SCHEMA,
    content: Content::Objects,
    placement: Placement::Transformed,
    shape: None,
};
