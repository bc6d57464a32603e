//! Shader graphs, compiled to WGSL. Only fixed text and formatted numbers reach the source.

mod compile;
mod nodes;

pub use compile::{compile, fingerprint, plain};
pub use nodes::{OUTPUT_NODE, node_specs};
