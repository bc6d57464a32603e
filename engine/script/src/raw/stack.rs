//! Callbacks that work on Luau's stack directly, as long as their values are plain.
//!
//! mlua's own callbacks cost several times as much as what most of them do. Whatever allocates in Luau or raises an
//! error is still left to one of those, so nothing here is ever unwound by Luau.

use super::with_lent;
use crate::places::Place;
use crate::vm::Frame;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, ffi};
use pinwheel_logic::api::PlainValues;
use pinwheel_logic::finite;
use pinwheel_model::{Handle, MAX_TEXT_BYTES, Value, ValueKind};
use std::any::Any;
use std::cell::Cell;
use std::ffi::c_int;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Of the room that Luau gives every callback, one place is kept for the full function.
const MAX_RESULTS: c_int = ffi::LUA_MINSTACK - 1;

thread_local! {
    /// On its way from a shortcut to mlua, which knows how to take it through Luau.
    static PANIC: Cell<Option<Box<dyn Any + Send>>> = const { Cell::new(None) };
}

/// It must go by the arguments and the world alone, never by a cache: the full function takes more of the call depth.
pub trait Shortcut {
    fn take(frame: &mut Frame, stack: &mut Stack) -> Progress;
}

pub enum Progress {
    Done,
    /// The full function gets the arguments.
    Declined,
    /// The full function gets no arguments, and its results follow those that were given.
    Unfinished,
}

/// The arguments of a callback, counted from 1, and its results so far.
pub struct Stack {
    state: *mut ffi::lua_State,
    results: c_int,
}

// SAFETY, for all of these: a `Stack` exists only during its callback. Reading any positive index is allowed there,
// and no call in here allocates or raises.
impl Stack {
    /// The one that [`with_shortcut`] was given.
    #[inline]
    pub fn function(&self) -> usize {
        unsafe { ffi::lua_tolightuserdata(self.state, ffi::lua_upvalueindex(2)).addr() }
    }

    #[inline]
    pub fn place(&self, index: u8) -> Option<Place> {
        let pointer = unsafe { ffi::lua_tolightuserdata(self.state, index.max(1).into()) };
        (!pointer.is_null()).then(|| Place::of(LightUserData(pointer)))
    }

    #[inline]
    pub fn text(&self, index: u8) -> Option<&str> {
        let mut length = 0;
        // Unlike lua_tolstring, this turns no number into a string. An argument is not collected during its call.
        let bytes = unsafe {
            let start = ffi::lua_tolstringatom(self.state, index.max(1).into(), &mut length, std::ptr::null_mut());
            std::slice::from_raw_parts(std::ptr::NonNull::new(start.cast_mut())?.as_ptr().cast::<u8>(), length)
        };
        // ASCII is UTF-8, and much quicker to recognise in a short name.
        let is_ascii = bytes.iter().all(u8::is_ascii);
        if is_ascii { Some(unsafe { str::from_utf8_unchecked(bytes) }) } else { str::from_utf8(bytes).ok() }
    }

    /// Anything but a table, and what cannot be kept. `this` is what `self` stands for.
    #[inline]
    pub fn plain(&self, index: u8, this: Handle) -> Option<Value> {
        let at = index.max(1).into();
        Some(match unsafe { ffi::lua_type(self.state, at) } {
            ffi::LUA_TNUMBER => Value::Number(finite(unsafe { ffi::lua_tonumber(self.state, at) })),
            ffi::LUA_TLIGHTUSERDATA => Value::Live(self.place(index)?.object(Some(this))?),
            ffi::LUA_TNIL => Value::Null,
            ffi::LUA_TBOOLEAN => Value::Boolean(unsafe { ffi::lua_toboolean(self.state, at) } != 0),
            ffi::LUA_TSTRING => {
                let text = Value::from(self.text(index).filter(|text| text.len() <= MAX_TEXT_BYTES)?);
                super::Meter::charge(text.weight().into());
                text
            }
            _ => return None,
        })
    }

    /// Answers false for a text or a table.
    #[inline(always)]
    pub fn give(&mut self, value: &Value) -> bool {
        unsafe {
            match value {
                _ if self.results >= MAX_RESULTS => return false,
                Value::Number(number) => ffi::lua_pushnumber(self.state, *number),
                Value::Color(color) => ffi::lua_pushnumber(self.state, (*color).into()),
                Value::Boolean(is_on) => ffi::lua_pushboolean(self.state, (*is_on).into()),
                Value::Live(object) => ffi::lua_pushlightuserdata(self.state, Place::Object(*object).pointer().0),
                Value::Null | Value::Reference(ValueKind::Object, _) => ffi::lua_pushnil(self.state),
                _ => return false,
            }
        }
        self.results += 1;
        true
    }
}

impl PlainValues for Stack {
    #[inline]
    fn count(&self) -> usize {
        unsafe { (ffi::lua_gettop(self.state) - self.results) as usize }
    }

    #[inline]
    fn number(&self, index: u8) -> Option<f64> {
        let at = index.max(1).into();
        unsafe {
            (ffi::lua_type(self.state, at) == ffi::LUA_TNUMBER).then(|| finite(ffi::lua_tonumber(self.state, at)))
        }
    }

    #[inline]
    fn object(&self, index: u8) -> Option<Handle> {
        self.place(index)?.object(None)
    }

    #[inline]
    fn give_number(&mut self, number: f64) {
        self.give(&ManuallyDrop::new(Value::Number(number)));
    }

    #[inline]
    fn give_boolean(&mut self, is_on: bool) {
        self.give(&ManuallyDrop::new(Value::Boolean(is_on)));
    }
}

unsafe extern "C-unwind" fn enter<S: Shortcut>(state: *mut ffi::lua_State) -> c_int {
    let mut stack = Stack { state, results: 0 };
    let take = || with_lent(|frame| frame.map_or(Progress::Declined, |frame| S::take(frame, &mut stack)));
    let progress = catch_unwind(AssertUnwindSafe(take)).unwrap_or_else(|panic| {
        PANIC.set(Some(panic));
        Progress::Declined
    });
    // SAFETY: there is room for the full function, which is the first upvalue. If it raises, nothing here needs a drop.
    unsafe {
        let (arguments, below) = match progress {
            Progress::Done => return stack.results,
            Progress::Declined => (ffi::lua_gettop(state) - stack.results, 0),
            Progress::Unfinished => (0, ffi::lua_gettop(state) - stack.results),
        };
        if let Progress::Declined = progress {
            ffi::lua_settop(state, arguments);
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, -1 - arguments);
        ffi::lua_call(state, arguments, ffi::LUA_MULTRET);
        ffi::lua_gettop(state) - below
    }
}

/// A function that tries `S` before `full`.
pub fn with_shortcut<S: Shortcut, A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    function: usize,
    full: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let full = lua.create_function(move |lua, given| match PANIC.take() {
        Some(panic) => resume_unwind(panic),
        None => full(lua, given),
    })?;
    let upvalues = (full, LightUserData(std::ptr::without_provenance_mut(function)));
    // SAFETY: the two upvalues are all that is on the stack.
    unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, enter::<S>, 2)) }
}
