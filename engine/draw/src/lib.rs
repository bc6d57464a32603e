//! A scene as a flat list of things to draw, and that list's changes from tick to tick.

mod build;
mod delta;
mod emission;
mod list;
mod looks;
mod order;
mod playback;
pub mod preview;
mod shown;
pub mod sketch;
mod table;
mod tree;
mod wire;

pub use build::{DocumentView, ObjectView, SceneView};
pub use delta::{DeltaDecoder, DeltaEncoder};
pub use emission::{Emission, Emitter, Field, Mark, Origin, SourceClock};
pub use list::{Blend, Body, Camera, DrawList, Item, Look, Picture, Source};
pub use looks::drawn_rect;
pub use order::hierarchy_order;
pub use playback::Playback;
pub use table::DrawTable;
pub use tree::{DrawTree, Placed, SceneTree};
