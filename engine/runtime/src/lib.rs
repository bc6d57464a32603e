//! A running game. The same project, seed and inputs give the same state on every machine.

mod behaviors;
mod hash;
mod host;
mod input;
mod objects;
mod physics;
mod pointer;
mod snapshot;
mod world;

pub use input::{Input, LoggedInput, parse_input_log};
pub use world::{ConsoleLine, TICK_SECONDS, World};
