//! A running game. The same project, seed, saved values and inputs give the same state on every machine.

mod animations;
mod behaviors;
mod checkpoints;
mod console;
mod grids;
mod happenings;
mod hash;
mod host;
mod input;
mod keeping;
mod live;
mod objects;
mod physics;
mod picture;
mod pointer;
mod scenes;
mod schedule;
mod screen;
pub mod scripts;
mod shared;
mod snapshot;
mod tweens;
mod view;
mod voices;
mod world;
mod writes;

pub use console::ConsoleLine;
pub use happenings::Happening;
pub use input::{Input, InputForm, LoggedInput, parse_input_log};
pub use live::LiveEdit;
pub use pointer::pointer_token;
pub use snapshot::PackedWorld;
pub use world::{TICK_SECONDS, World};
pub use writes::Write;
