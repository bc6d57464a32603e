use super::{AssetType, Content, Placement};
use crate::{Asset, Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new(
        "scope",
        "Scope",
        Kind::Choice(&["global", "scene"]),
        "Global values survive Load scene; scene values start afresh.",
    ),
    Property::new(
        "persistent",
        "Persistent",
        Kind::switch(false),
        "Global values are saved in the browser, and the next Play starts from them.",
    ),
]);

pub const SCOPE: Slot = SCHEMA.slot("scope");
pub const PERSISTENT: Slot = SCHEMA.slot("persistent");

pub static TYPE: AssetType = AssetType {
    id: "variables",
    label: "Variables",
    plural: "Variables",
    help: "Values that all behaviors share.",
    schema: SCHEMA,
    content: Content::Variables,
    placement: Placement::Never,
    shape: None,
};

pub fn is_global(asset: &Asset) -> bool {
    asset.value(SCOPE).text() == "global"
}

pub fn is_persistent(asset: &Asset) -> bool {
    is_global(asset) && asset.value(PERSISTENT).is_on()
}
