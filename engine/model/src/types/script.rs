use super::{AssetType, Content, Placement, behavior};
use crate::{Error, Id};

pub const MAX_SOURCE_BYTES: usize = 262_144;

pub static TYPE: AssetType = AssetType {
    id: "script",
    label: "Script",
    plural: "Scripts",
    help: "A behavior written in Luau, or a module for other scripts.",
    schema: behavior::SCHEMA,
    content: Content::Source,
    placement: Placement::Positioned,
    shape: None,
};

/// Puts an error on a line of a script, counted from 1.
pub fn blame(script: &Id, name: &str, line: usize, error: Error) -> Error {
    Error { message: format!("{name}, line {line}: {}", error.message), ..error }
        .at(format!("/assets/{script}/lines/{line}"))
}
