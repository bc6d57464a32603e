//! A running game. The same project, seed, saved values and inputs give the same state on every machine.

mod animations;
mod behaviors;
mod console;
mod hash;
mod host;
mod input;
mod live;
mod objects;
mod physics;
mod pointer;
mod scenes;
mod shared;
mod snapshot;
mod tweens;
mod view;
mod voices;
mod world;

pub use console::ConsoleLine;
pub use input::{Input, LoggedInput, parse_input_log};
pub use live::LiveEdit;
pub use world::{TICK_SECONDS, World};
