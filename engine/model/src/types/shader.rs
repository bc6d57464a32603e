use super::{AssetType, Content, Placement};
use crate::{GraphKind, Schema};

pub const SCHEMA: Schema = Schema(&[]);

pub static TYPE: AssetType = AssetType {
    id: "shader",
    label: "Shader",
    plural: "Shaders",
    help: "A graph that recolours a sprite or a text.",
    schema: SCHEMA,
    content: Content::Graph(GraphKind::Shader),
    placement: Placement::Never,
    shape: None,
};
