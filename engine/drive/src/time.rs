//! Going forward and back.

use crate::runtime::Origin;
use crate::timeline::Timeline;
use crate::{Level, Runtime};
use pinwheel_model::{Code, Error, Result};
use pinwheel_runtime::TICK_SECONDS;
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Sixty times a sixtieth of a second may fall short of a second by this many ticks.
const ROUNDING_TICKS: f64 = 1e-9;

/// What a call that steps has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stepped {
    /// How many steps it took.
    pub ticks: u64,
    /// Why it could go no further, if so.
    pub halt: Option<Halt>,
}

/// Why stepping stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// The [flag](Runtime::cancel_handle) was set.
    Cancelled,
    /// A flow reached a node with a breakpoint in the last tick.
    Breakpoint,
    /// A graph has stopped the game.
    Ended,
}

impl Halt {
    /// In lower case.
    pub fn name(self) -> &'static str {
        ["cancelled", "breakpoint", "ended"][self as usize]
    }
}

impl Runtime {
    /// Takes steps of 1/60 s. After a tick has failed, only a seek, a restore or a reset lets the run go on.
    pub fn step(&mut self, ticks: u64) -> Result<Stepped> {
        self.step_with(ticks, |_| Ok(()))
    }

    /// As [`step`](Self::step), calling `hook` before each one.
    pub fn step_with(&mut self, ticks: u64, mut hook: impl FnMut(&mut Self) -> Result<()>) -> Result<Stepped> {
        self.check_ceiling(ticks)?;
        self.cancel.store(false, Relaxed);
        let mut stepped = Stepped { ticks: 0, halt: self.is_over().then_some(Halt::Ended) };
        while stepped.ticks < ticks && stepped.halt.is_none() {
            hook(self)?;
            self.take_one_step()?;
            stepped.ticks += 1;
            stepped.halt = match () {
                _ if self.is_over() => Some(Halt::Ended),
                _ if self.breakpoint_hit.is_some() => Some(Halt::Breakpoint),
                _ => self.cancel.load(Relaxed).then_some(Halt::Cancelled),
            };
        }
        Ok(stepped)
    }

    /// Takes as many steps as fit, and carries the remainder over to the next call.
    pub fn advance(&mut self, seconds: f64) -> Result<Stepped> {
        self.advance_with(seconds, |_| Ok(()))
    }

    #[doc(hidden)]
    pub fn advance_with(&mut self, seconds: f64, hook: impl FnMut(&mut Self) -> Result<()>) -> Result<Stepped> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            let error = Error::new(Code::RuntimeArg, format!("A run cannot advance by {seconds} seconds."));
            return Err(error.hint("Give a number, 0 or more. To go back, seek."));
        }
        let due = self.carry + seconds / TICK_SECONDS;
        let whole = (due + ROUNDING_TICKS).floor();
        let stepped = self.step_with(whole as u64, hook)?;
        self.carry = (due - whole).max(0.0);
        Ok(stepped)
    }

    /// The ticks as seconds, whatever the game does with its time scale.
    pub fn elapsed(&self) -> f64 {
        self.tick() as f64 / TICK_SECONDS.recip().round()
    }

    /// Setting it, from a hook or another thread, stops the call that is running after its current step.
    pub fn cancel_handle(&self) -> Arc<AtomicBool> {
        self.cancel.clone()
    }

    /// Goes back to the start, and forgets the log, the events and the named snapshots.
    pub fn reset(&mut self) -> Result<()> {
        self.reset_with_seed(self.origin.seed)
    }

    /// As if the run had been started with this seed. Later resets keep it.
    pub fn reset_with_seed(&mut self, seed: u64) -> Result<()> {
        self.check_no_transaction("reset")?;
        let origin = Origin { seed, ..self.origin.clone() };
        let world = origin.world()?;
        (self.timeline, self.origin) = (Timeline::starting_with(&world, self.config.history_bytes)?, origin);
        self.world.give_way_to(world);
        self.snapshots.clear();
        self.events.clear();
        self.note_jump("reset", json!({ "seed": seed }));
        self.collect_events();
        Ok(())
    }

    /// Shows the run as it was at a tick up to [`last_tick`](Self::last_tick), with the writes made at that tick.
    /// The later ticks stay within reach until a step, an input or a write goes on from here.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.check_no_transaction("seek")?;
        if tick > self.timeline.end {
            let error = Error::new(Code::SeekUnavailable, format!("The run has not reached tick {tick}."));
            return Err(error.hint(format!("Seek from 0 to {}, or step.", self.timeline.end)));
        }
        let from = self.tick();
        self.timeline.replay(&mut self.world, tick)?;
        self.note_jump("seek", json!({ "from": from }));
        self.is_rewound = true;
        Ok(())
    }

    /// The furthest that a seek can go.
    pub fn last_tick(&self) -> u64 {
        self.timeline.end
    }

    /// What the log and the keyframes take up.
    pub fn history_bytes(&self) -> usize {
        self.timeline.bytes()
    }

    pub(crate) fn note_jump(&mut self, kind: &'static str, fields: serde_json::Value) {
        (self.is_rewound, self.carry, self.looping, self.breakpoint_hit) = (false, 0.0, None, None);
        self.jumps += 1;
        self.announce(kind, fields);
    }

    pub(crate) fn check_ceiling(&self, ticks: u64) -> Result<()> {
        let ceiling = self.config.max_ticks_per_call;
        let error = || Error::new(Code::RuntimeArg, format!("One call steps at most {ceiling} ticks."));
        if ticks > ceiling { Err(error().hint("Step in several calls.")) } else { Ok(()) }
    }

    /// In a loop, the end of the game is only the end of a lap.
    #[doc(hidden)]
    pub fn is_over(&self) -> bool {
        self.has_ended() && self.looping.is_none()
    }

    fn take_one_step(&mut self) -> Result<()> {
        self.follow_loop()?;
        self.go_on_from_here();
        let scenes_entered = self.world.scenes_entered();
        let outcome = self.world.step();
        self.collect_events();
        outcome.inspect_err(|error| self.complain(Level::Error, error.clone()))?;
        self.breakpoint_hit = self.world.take_breakpoint_hit();
        if let Some(hit) = &self.breakpoint_hit {
            self.announce("breakpoint", json!(hit));
        }
        if scenes_entered != self.world.scenes_entered() {
            let name = self.world.document().asset(self.world.scene()).map(|scene| &scene.name);
            self.announce("scene", json!({ "id": self.world.scene(), "name": name }));
        }
        if self.has_ended() {
            self.announce("end", json!({}));
        }
        self.timeline.extend(&self.world)
    }
}
