//! Draws a draw list with wgpu: the scene view, the game, previews and server captures alike.

mod batches;
mod image;
mod mesh;
mod mirror;
#[cfg(not(target_arch = "wasm32"))]
mod offscreen;
mod pipelines;
mod renderer;
mod slices;
mod textures;
mod uniforms;

pub use image::Image;
#[cfg(not(target_arch = "wasm32"))]
pub use offscreen::{Offscreen, capture};
pub use renderer::{FrameStats, Renderer, View};
