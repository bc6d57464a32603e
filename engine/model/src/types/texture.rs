use super::{AssetType, Content, Placement};
use crate::{FileKind, Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new("file", "File", Kind::File(FileKind::Textures), "The stored image.").of_file(),
    Property::new("width", "Width", Kind::range(0.0, 0.0, 8192.0, 1.0), "In pixels.").of_file(),
    Property::new("height", "Height", Kind::range(0.0, 0.0, 8192.0, 1.0), "In pixels.").of_file(),
    Property::new(
        "filter",
        "Filter",
        Kind::Choice(&["linear", "nearest"]),
        "Linear smooths; nearest keeps pixels hard.",
    ),
]);

pub const FILE: Slot = SCHEMA.slot("file");
pub const SIZE: Slot = SCHEMA.slot("width");
pub const FILTER: Slot = SCHEMA.slot("filter");

pub static TYPE: AssetType = AssetType {
    id: "texture",
    label: "Texture",
    plural: "Textures",
    help: "An uploaded image, with frames.",
    schema: SCHEMA,
    content: Content::Frames,
    placement: Placement::Never,
    shape: None,
};
