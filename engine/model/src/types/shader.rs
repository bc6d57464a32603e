use super::{AssetType, Content, Placement};
use crate::{Graph, GraphKind, Schema};

pub const SCHEMA: Schema = Schema(&[]);
pub const TIME_NODE: &str = "time";

pub static TYPE: AssetType = AssetType {
    id: "shader",
    label: "Shader",
    plural: "Shaders",
    help: "A graph that recolours a sprite, a text or particles.",
    schema: SCHEMA,
    content: Content::Graph(GraphKind::Shader),
    placement: Placement::Never,
    shape: None,
};

pub fn reads_time(graph: &Graph) -> bool {
    graph.nodes().any(|node| node.spec.id == TIME_NODE)
}
