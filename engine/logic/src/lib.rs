//! Behavior graphs: their nodes, the compiler to register code, and the machine that runs it.

mod animations;
pub mod api;
mod bindings;
mod call;
mod compile;
mod facilities;
mod formula;
mod host;
mod manner;
mod nodes;
mod noise;
mod physics;
mod program;
mod property;
mod sound;
mod values;
mod vm;

pub use animations::{AnimationNotice, AnimationStart, AnimationState, Animations};
pub use bindings::{Binding, Bindings, Presses};
pub use compile::{Probes, compile};

pub use facilities::{CheckpointStep, Keeping, Schedule, Screen, ScreenEffect, Scripting, Store, Timer};
pub use host::{Click, Controls, Game, Host, Lookup, Request, Scene, Signal, Storage, Tween};
pub use manner::{Manner, formula_error};
pub use nodes::{OWNER_PORT, node_specs, tweenable};
pub use physics::{Collision, Drive, Filter, Physics, Ray, Stride, Touch, Walked};
pub use pinwheel_model::Handle;
pub use program::{Cell, Entry, Event, Program};
pub use property::{NamedValue, PropertyKey, Whereabouts};
pub use sound::{BUSES, Bus, Play, Sound, Steering, faded_volume};
pub use values::{bounded_coordinate, finite, printed, written};
pub use vm::{Callable, Column, Group, Lanes, Machine, Pulse, set_bits};

pub const TICKS_PER_SECOND: f64 = 60.0;
/// Keeps rounding from costing a whole tick.
pub const SLACK_TICKS: f64 = 1e-6;
