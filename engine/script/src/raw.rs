//! All the unsafe code: lending the world to callbacks, counting steps, and reaching upvalues and addresses.

use crate::vm::Frame;
use mlua::{Function, Lua, Value, ffi};
use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A stand-in message. [`Meter`] says what really happened.
const HALTED: &CStr = c"the script was halted";
/// Some steps, such as joining two long strings, take a million times as long as most.
const PATIENCE_SECONDS: u64 = 10;
const STEPS_BETWEEN_GLANCES: i64 = 256;

#[allow(clippy::disallowed_types, reason = "the clock can only end a run, never change one")]
type Moment = std::time::Instant;

thread_local! {
    static FRAME: Cell<*mut ()> = const { Cell::new(null_mut()) };
    /// `i64::MAX` between calls.
    static STEPS_LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
    static FIRST_GLANCE: Cell<Option<Moment>> = const { Cell::new(None) };
    static HAS_OVERSTAYED: Cell<bool> = const { Cell::new(false) };
}

/// Goes up as an outermost call begins, and again as it ends.
pub static ACTIVITY: AtomicU64 = AtomicU64::new(0);

struct Restore(*mut ());

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        FRAME.set(self.0);
    }
}

/// Lets [`with_frame`] reach `frame` for as long as `during` runs. mlua's scopes would make every callback anew.
#[inline]
pub fn lend<R>(frame: &mut Frame, during: impl FnOnce() -> R) -> R {
    let _outer = Restore(FRAME.replace(std::ptr::from_mut(frame).cast()));
    during()
}

#[inline]
pub fn with_frame<R>(work: impl for<'a> FnOnce(&mut Frame<'a>) -> mlua::Result<R>) -> mlua::Result<R> {
    let taken = Restore(FRAME.replace(null_mut()));
    // SAFETY: the pointer is null, or comes from the exclusive borrow that a `lend` further up this stack still holds.
    // It is taken out while `work` runs, so no second reference is made, and `work` cannot name its lifetime.
    let frame = unsafe { taken.0.cast::<Frame>().as_mut() };
    work(frame.ok_or_else(|| mlua::Error::runtime("the engine cannot be reached from here"))?)
}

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
    pub fn has_run_out() -> bool {
        STEPS_LEFT.get() < 0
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
    STEPS_LEFT.set((left - 1).max(-1));
    if left <= 0 {
        // SAFETY: Luau lets an interrupt outside the collector raise, and this frame has nothing to drop.
        unsafe {
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushstring(state, HALTED.as_ptr());
            ffi::lua_error(state);
        }
    }
    if left % STEPS_BETWEEN_GLANCES == 1 {
        glance_at_clock();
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

/// The name and the value of a function's upvalue, counted from 1.
pub fn upvalue(lua: &Lua, function: &Function, number: c_int) -> mlua::Result<Option<(String, Value)>> {
    // SAFETY: the function is the only thing on the stack, which has room for three more. The name is copied at once.
    let (_, value, name): (Value, Value, Option<String>) = unsafe {
        lua.exec_raw(function, |state| {
            let name = ffi::lua_getupvalue(state, 1, number);
            if !name.is_null() {
                ffi::lua_pushstring(state, name);
            }
        })?
    };
    Ok(name.map(|name| (name, value)))
}

/// Gives each upvalue its value again, and answers the places of those that had another.
/// `locals` has three entries for each: the function, the number of the upvalue, and the value.
pub fn restore_upvalues(lua: &Lua, locals: &mlua::Table, count: usize) -> mlua::Result<Vec<usize>> {
    let mut changed = Vec::new();
    // SAFETY: room is made for the four values that a round pushes, and each round leaves the table alone on the stack.
    // The entries are as described, and an upvalue that does not exist is skipped.
    unsafe {
        lua.exec_raw::<()>(locals, |state| {
            ffi::lua_rawcheckstack(state, 4);
            for place in 0..count {
                (1..=3).for_each(|entry| _ = ffi::lua_rawgeti(state, 1, (3 * place + entry) as _));
                let number = ffi::lua_tonumber(state, 3) as c_int;
                if !ffi::lua_getupvalue(state, 2, number).is_null() && ffi::lua_rawequal(state, 4, 5) == 0 {
                    let are_nan = [4, 5].iter().all(|&at| ffi::lua_tonumber(state, at).is_nan());
                    changed.extend((!are_nan).then_some(place));
                    ffi::lua_settop(state, 4);
                    ffi::lua_setupvalue(state, 2, number);
                }
                ffi::lua_settop(state, 1);
            }
        })?;
    }
    Ok(changed)
}
