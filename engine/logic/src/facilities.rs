//! Timers, stores, scripts and the screen, as logic reaches them.

use crate::Tween;
use pinwheel_model::{Asset, Handle, Result, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Timers and tweens are numbered from 1, and no number is used twice in a run.
pub trait Schedule {
    fn start_timer(&mut self, timer: Timer) -> Result<u64>;
    fn cancel_timer(&mut self, timer: u64);
    /// All of them get one number.
    fn start_tweens(&mut self, tweens: Vec<Tween>) -> u64;
    /// Ends those for whose number and object `ends` holds, where they are.
    fn cancel_tweens(&mut self, ends: &dyn Fn(u64, Handle) -> bool);
    /// Whether the behaviors at and below an object hear the sent events of a name.
    fn set_listening(&mut self, object: Handle, name: Arc<str>, listens: bool) -> Result<()>;
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Timer {
    /// The behavior on whose clock it runs, and with which it ends.
    pub by: Handle,
    pub target: Handle,
    pub name: Arc<str>,
    pub value: Value,
    pub ticks: f64,
    pub repeats: bool,
}

#[derive(Clone, Copy)]
pub enum Store<'a> {
    /// Lasts across scenes, until the game restarts.
    Run,
    /// A save slot, by its name.
    Slot(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum CheckpointStep {
    Save,
    Load,
    Forget,
}

pub trait Keeping {
    fn stored(&self, store: Store, key: &str) -> Value;
    /// Nothing removes the key.
    fn store(&mut self, store: Store, key: &str, value: Value) -> Result<()>;
    fn clear_store(&mut self, store: Store);
    /// Hands a slot to whoever keeps the game's saved values.
    fn commit_slot(&mut self, slot: &str) -> Result<()>;
    /// It takes effect when the tick ends. An error is a warning.
    fn plan_checkpoint(&mut self, step: CheckpointStep, name: Arc<str>) -> Result<()>;
    fn has_checkpoint(&self, name: &str) -> bool;
    /// Since 1970, by the date that the run was last told and the ticks since.
    fn unix_seconds(&self) -> f64;
}

pub trait Scripting {
    /// Calls a function of the first script at or below `target` that has it, with its object and then `arguments`.
    /// `None` if there is none. An error ends the run.
    fn call_script(&mut self, target: Handle, function: &str, arguments: &[Value]) -> Result<Option<Value>>;
    /// Runs a graph from Start to End on behalf of a placed script. Both values are structs, by port.
    fn run_graph(&mut self, script: Handle, graph: &Asset, arguments: &Value) -> Result<Value>;
}

pub trait Screen {
    /// It takes the place of any of its kind.
    fn start_effect(&mut self, effect: ScreenEffect, ticks: f64);
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum ScreenEffect {
    Shake { amplitude: f64, frequency: f64 },
    Flash { color: u32, opacity: f64 },
    Fade { color: u32, is_out: bool },
}
