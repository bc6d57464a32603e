use super::{AssetType, Content, Placement};
use crate::{Kind, NodeSpec, Property, Schema};

/// The setting through which a node takes its fields from a struct asset.
pub const TYPE_SETTING: Property =
    Property::new("type", "Type", Kind::Reference(&["struct"]), "The struct asset whose fields it has.");

/// Such a node keeps the fields of its type as its own once that is deleted, even if it declares none otherwise.
pub fn can_type(spec: &NodeSpec) -> bool {
    spec.settings.0.contains(&TYPE_SETTING)
}

pub static TYPE: AssetType = AssetType {
    id: "struct",
    label: "Struct",
    plural: "Structs",
    help: "A named set of fields, to type structs and lists with.",
    schema: Schema(&[]),
    content: Content::Variables,
    placement: Placement::Never,
    shape: None,
};
