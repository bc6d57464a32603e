//! Calling an update, which happens for each object in each tick, with less ado than mlua makes.

use mlua::{Error, LightUserData, Lua, RegistryKey, Value, ffi};
use std::ffi::c_int;

pub struct Entrance {
    /// Keeps `state` alive.
    lua: Lua,
    state: *mut ffi::lua_State,
    tracer: RegistryKey,
    /// Where an error is handed over to mlua.
    raised: RegistryKey,
}

/// Adds the traceback to an error of Luau. One of the engine is userdata, and has its own.
unsafe extern "C-unwind" fn trace(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the error is the one argument. Luau catches what is raised here, and this frame has nothing to drop.
    unsafe {
        if ffi::lua_type(state, 1) != ffi::LUA_TUSERDATA {
            ffi::luaL_traceback(state, state, ffi::luaL_tolstring(state, 1, std::ptr::null_mut()), 0);
        }
    }
    1
}

impl Entrance {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let mut state = std::ptr::null_mut();
        // SAFETY: `trace` keeps to the rules of a C function, and the stack is left alone.
        let tracer = unsafe {
            lua.exec_raw::<()>((), |any| state = ffi::lua_mainthread(any))?;
            lua.create_c_function(trace)?
        };
        let (tracer, raised) = (lua.create_registry_value(tracer)?, lua.create_registry_value(false)?);
        Ok(Self { lua: lua.clone(), state, tracer, raised })
    }

    /// Its results are dropped.
    #[inline]
    pub fn call(&self, function: &RegistryKey, entity: LightUserData, dt: f64) -> mlua::Result<()> {
        let state = self.state;
        // SAFETY: without coroutines the main thread is the one that runs. Room is made for the four values, nothing
        // outside the protected call allocates, and the stack ends as it began.
        unsafe {
            if ffi::lua_checkstack(state, 4) == 0 {
                return Err(Error::StackError);
            }
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.tracer.id());
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, function.id());
            ffi::lua_pushlightuserdata(state, entity.0);
            ffi::lua_pushnumber(state, dt);
            let status = ffi::lua_pcall(state, 2, 0, -4);
            if status != ffi::LUA_OK {
                ffi::lua_rawseti_(state, ffi::LUA_REGISTRYINDEX, self.raised.id());
            }
            ffi::lua_pop(state, 1);
            if status == ffi::LUA_OK { Ok(()) } else { Err(self.error(status)) }
        }
    }

    /// A panic in a callback goes on from here.
    #[cold]
    fn error(&self, status: c_int) -> Error {
        let text = match self.lua.registry_value(&self.raised) {
            Ok(Value::Error(error)) => return *error,
            Ok(Value::String(text)) => text.to_string_lossy(),
            _ => String::new(),
        };
        if status == ffi::LUA_ERRMEM { Error::MemoryError(text) } else { Error::RuntimeError(text) }
    }
}
