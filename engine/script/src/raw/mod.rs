//! All the unsafe code. This file lends the world to callbacks.

mod entrance;
mod meter;
mod native;
mod stack;
mod upvalues;

pub use entrance::Entrance;
pub use meter::{ACTIVITY, Meter, instrument};
pub use native::compile_natively;
pub use stack::{Progress, Shortcut, Stack, with_shortcut};
pub use upvalues::{changed_upvalues, set_upvalue, upvalue};

use crate::vm::Frame;
use std::cell::Cell;
use std::ptr::null_mut;

thread_local! {
    static FRAME: Cell<*mut ()> = const { Cell::new(null_mut()) };
}

struct Restore(*mut ());

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        FRAME.set(self.0);
    }
}

/// Lets [`with_frame`] reach `frame` for as long as `during` runs. mlua's scopes would make every callback anew.
#[inline(always)]
pub fn lend<R>(frame: &mut Frame, during: impl FnOnce() -> R) -> R {
    let _outer = Restore(FRAME.replace(std::ptr::from_mut(frame).cast()));
    during()
}

#[inline]
fn with_lent<R>(work: impl for<'a> FnOnce(Option<&mut Frame<'a>>) -> R) -> R {
    let taken = Restore(FRAME.replace(null_mut()));
    // SAFETY: the pointer is null, or comes from the exclusive borrow that a `lend` further up this stack still holds.
    // It is taken out while `work` runs, so no second reference is made, and `work` cannot name its lifetime.
    work(unsafe { taken.0.cast::<Frame>().as_mut() })
}

#[inline]
pub fn with_frame<R>(work: impl for<'a> FnOnce(&mut Frame<'a>) -> mlua::Result<R>) -> mlua::Result<R> {
    with_lent(|frame| work(frame.ok_or_else(|| mlua::Error::runtime("the engine cannot be reached from here"))?))
}
