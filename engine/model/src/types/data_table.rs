use super::{AssetType, Content, Placement};
use crate::Schema;

pub static TYPE: AssetType = AssetType {
    id: "datatable",
    label: "Data table",
    plural: "Data tables",
    help: "Fixed rows that a game looks up by name. Each variable is a row, usually a struct.",
    schema: Schema(&[]),
    content: Content::Variables,
    placement: Placement::Never,
    shape: None,
};
