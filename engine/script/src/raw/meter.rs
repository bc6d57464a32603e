//! Counting the steps of a call, and halting it.

use mlua::{Lua, ffi};
use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A stand-in message. [`Meter`] says what really happened.
const HALTED: &CStr = c"the script was halted";
/// Some steps, such as joining two long strings, take a million times as long as most.
const PATIENCE_SECONDS: u64 = 10;
/// A power of two.
const STEPS_BETWEEN_GLANCES: i64 = 256;

#[allow(clippy::disallowed_types, reason = "the clock can only end a run, never change one")]
type Moment = std::time::Instant;

thread_local! {
    /// `i64::MAX` between calls.
    static STEPS_LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
    static FIRST_GLANCE: Cell<Option<Moment>> = const { Cell::new(None) };
    static HAS_OVERSTAYED: Cell<bool> = const { Cell::new(false) };
}

/// Goes up as an outermost call begins, and again as it ends.
pub static ACTIVITY: AtomicU64 = AtomicU64::new(0);

/// Counts the calls, returns, loop rounds and pattern steps of one outermost call.
pub struct Meter {
    given: i64,
    outer: (i64, Option<Moment>),
}

impl Meter {
    #[inline]
    pub fn start(steps: i64) -> Self {
        let meter = Self { given: steps, outer: (STEPS_LEFT.replace(steps), FIRST_GLANCE.take()) };
        meter.count_activity();
        meter
    }

    #[inline]
    fn count_activity(&self) {
        if self.outer.0 == i64::MAX {
            ACTIVITY.store(ACTIVITY.load(Relaxed) + 1, Relaxed);
        }
    }

    #[inline]
    pub fn used(&self) -> i64 {
        self.given - STEPS_LEFT.get()
    }

    /// Counts work that was done outside Luau. Too much of it halts the script at its next step.
    #[inline]
    pub fn charge(steps: u64) {
        if STEPS_LEFT.get() != i64::MAX {
            STEPS_LEFT.set(STEPS_LEFT.get().saturating_sub_unsigned(steps).max(-1));
        }
    }

    #[inline]
    pub fn left() -> i64 {
        STEPS_LEFT.get()
    }

    #[inline]
    pub fn has_run_out() -> bool {
        Self::left() < 0
    }

    /// Whether it was the clock that halted the script. Asking clears it.
    pub fn has_overstayed() -> bool {
        HAS_OVERSTAYED.take()
    }
}

impl Drop for Meter {
    #[inline]
    fn drop(&mut self) {
        self.count_activity();
        STEPS_LEFT.set(self.outer.0);
        FIRST_GLANCE.set(self.outer.1);
    }
}

#[cold]
fn glance_at_clock() {
    let first = FIRST_GLANCE.get().unwrap_or_else(Moment::now);
    FIRST_GLANCE.set(Some(first));
    if first.elapsed().as_secs() >= PATIENCE_SECONDS {
        HAS_OVERSTAYED.set(true);
        STEPS_LEFT.set(-1);
    }
}

/// Once the steps have run out it raises every time, so `pcall` cannot go on. mlua's own hook costs several times as much.
unsafe extern "C-unwind" fn count_step(state: *mut ffi::lua_State, collector_phase: c_int) {
    if collector_phase >= 0 {
        return;
    }
    let left = STEPS_LEFT.get();
    STEPS_LEFT.set(left - 1);
    if left <= 0 || left & (STEPS_BETWEEN_GLANCES - 1) == 1 {
        // SAFETY: this is still the interrupt.
        unsafe { take_stock(state, left) }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn take_stock(state: *mut ffi::lua_State, left: i64) {
    if left > 0 {
        return glance_at_clock();
    }
    STEPS_LEFT.set(-1);
    // SAFETY: Luau lets an interrupt outside the collector raise, and this frame has nothing to drop.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushstring(state, HALTED.as_ptr());
        ffi::lua_error(state);
    }
}

pub fn instrument(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: this only sets a field of a live state, and leaves its stack alone.
    unsafe {
        lua.exec_raw((), |state| {
            (*ffi::lua_callbacks(state)).interrupt = Some(count_step);
        })
    }
}
