//! The nodes of both kinds of graph.
//!
//! In WGSL, `$name` stands for an input or a setting, and these for what only the compiler knows:
//!
//! | Word | Stands for |
//! |---|---|
//! | `$T`, `$N` | The type of the node's `any` ports, and the ending of a helper's name for that type |
//! | `$shared` | The value of the node's `shared` expression |
//! | `$parameter` | The number that the node declares |
//! | `$ordinal` | How many nodes of its type were made before it |
//! | `$outputEdge` | The Edge setting of the Output |

/// `node!(id, name, Category, help, [inputs] -> [outputs], other fields of the spec…; [WGSL for each output], other
/// fields of the definition…)`
macro_rules! node {
    ($id:expr, $name:expr, $category:ident, $help:expr, [$($input:expr),*] -> [$($output:expr),*] $(, $field:ident: $value:expr)*; [$($template:expr),*] $(, $extra:ident: $code:expr)*) => {
        $crate::nodes::NodeDef {
            spec: pinwheel_model::NodeSpec {
                inputs: &[$($input),*],
                outputs: &[$($output),*],
                $($field: $value,)*
                ..pinwheel_model::NodeSpec::new($id, $name, pinwheel_model::Category::$category, $help)
            },
            code: $crate::nodes::Wgsl { $($extra: $code,)* ..$crate::nodes::Wgsl::of(&[$($template),*]) },
        }
    };
}

#[macro_use]
mod common;
mod particles;
mod shader;

pub(crate) use common::UNPACK;

use pinwheel_model::types::Content;
use pinwheel_model::{AssetType, GraphKind, NodeSpec};

pub(crate) const OUTPUT_NODE: &str = "output";

pub(crate) struct NodeDef {
    pub spec: NodeSpec,
    pub code: Wgsl,
}

pub(crate) struct Wgsl {
    /// One expression for each output. An `any` output is a colour if an `any` input is.
    pub outputs: &'static [&'static str],
    /// Worked out once for all outputs.
    pub shared: &'static str,
    /// The functions that it calls. An operation that can fail belongs in one: on literals it would be a compile error.
    pub helpers: &'static [&'static str],
}

impl Wgsl {
    const fn of(outputs: &'static [&'static str]) -> Self {
        Self { outputs, shared: "", helpers: &[] }
    }
}

pub(crate) fn definitions(kind: GraphKind) -> impl Iterator<Item = &'static NodeDef> {
    let tables: [&[NodeDef]; 2] = match kind {
        GraphKind::Shader => [shader::NODES, shader::COMMON],
        GraphKind::Particles => [particles::NODES, particles::COMMON],
        _ => [&[], &[]],
    };
    tables.into_iter().flatten()
}

pub(crate) fn kind_of(asset_type: &AssetType) -> GraphKind {
    if asset_type.content == Content::Graph(GraphKind::Particles) { GraphKind::Particles } else { GraphKind::Shader }
}

pub fn node_specs(kind: GraphKind) -> impl Iterator<Item = &'static NodeSpec> {
    definitions(kind).map(|definition| &definition.spec)
}
