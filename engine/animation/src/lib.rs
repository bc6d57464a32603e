//! Easings, and what a timeline shows at any moment. The editor's previews and the runtime both ask here.

mod clip;
mod ease;
mod playhead;
mod presets;

pub use clip::{Clip, Track};
pub use ease::{Ease, blend};
pub use playhead::{Playback, Playhead};
pub use presets::preset;
