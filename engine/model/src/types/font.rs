use super::{AssetType, Content, Placement};
use crate::{FileKind, Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new("file", "File", Kind::File(FileKind::Fonts), "The stored font.").of_file(),
    Property::new("family", "Family", Kind::line(""), "As the font names itself.").of_file(),
    Property::new(
        "filter",
        "Filter",
        Kind::Choice(&["linear", "nearest"]),
        "Linear smooths; nearest keeps pixels hard.",
    ),
]);

pub const FILE: Slot = SCHEMA.slot("file");
pub const FILTER: Slot = SCHEMA.slot("filter");

pub static TYPE: AssetType = AssetType {
    id: "font",
    label: "Font",
    plural: "Fonts",
    help: "An uploaded typeface.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Never,
    shape: None,
};
