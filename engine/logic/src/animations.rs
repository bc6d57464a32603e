//! Animations, as logic reaches them.

use pinwheel_model::{Handle, Id, Result};
use std::sync::Arc;

/// An animation of a container means the nearest such container at or above the `target`.
/// One of a scene means the running scene, whatever the `target`.
pub trait Animations {
    /// An error is a warning.
    fn play_animation(&mut self, play: AnimationStart) -> Result<()>;
    /// An empty id means all that play on the target.
    fn stop_animation(&mut self, target: Option<Handle>, animation: &str, blend_seconds: f64);
    fn pause_animation(&mut self, target: Option<Handle>, animation: &str);
    fn animation_state(&mut self, target: Option<Handle>, animation: &str) -> AnimationState;
    /// The last to have started of those that play on the target, and the seconds into its pass.
    fn current_animation(&mut self, target: Option<Handle>) -> Option<(Id, f64)>;
    /// Changes all that play on the target.
    fn steer_animations(&mut self, target: Option<Handle>, speed: Option<f64>, seconds: Option<f64>);
    /// Of one pass; 0 if there is no such animation.
    fn animation_seconds(&mut self, animation: &str) -> f64;
    /// What happened during this tick to the animations that any of these objects hears of, and to the scene's.
    fn animation_notices(&self, hearers: [Option<Handle>; 2]) -> Vec<&AnimationNotice>;
}

pub struct AnimationStart<'a> {
    /// The behavior that asks.
    pub by: Handle,
    pub target: Option<Handle>,
    pub animation: &'a str,
    pub speed: f64,
    /// In and out, in seconds.
    pub blends: [f64; 2],
    pub restart: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnimationState {
    pub is_playing: bool,
    pub progress: f64,
    pub seconds_left: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AnimationNotice {
    pub animation: Id,
    /// `None` for an animation of the scene.
    pub object: Option<Handle>,
    /// The event key that was passed; `None` if the animation has finished.
    pub event: Option<Arc<str>>,
}
