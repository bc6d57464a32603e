//! Shader and particle graphs, compiled to WGSL. Only fixed text and formatted numbers reach the source.

mod compile;
mod emit;
mod first_nodes;
mod nodes;
#[cfg(not(target_arch = "wasm32"))]
mod translate;

pub use compile::{compile, fingerprint, plain, reads_frame};
pub use first_nodes::first_nodes;
pub use nodes::node_specs;
#[cfg(not(target_arch = "wasm32"))]
pub use translate::{check, to_glsl};

/// The sizes of the arrays in the modules' uniforms, which a renderer fills.
pub const MAX_VALUES: usize = 32;
pub const MAX_CLIP_EDGES: usize = 16;
pub const MAX_MARKS: usize = 256;
