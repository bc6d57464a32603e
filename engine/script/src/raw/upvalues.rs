//! The locals that functions have captured, which mlua does not reach.

use mlua::{Function, Lua, Value, ffi};
use std::ffi::c_int;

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

pub fn set_upvalue(lua: &Lua, function: &Function, number: c_int, value: &Value) -> mlua::Result<()> {
    // SAFETY: the value lies on the function, and an upvalue that does not exist is left alone.
    unsafe { lua.exec_raw((function, value), |state| _ = ffi::lua_setupvalue(state, 1, number)) }
}

/// The places of the upvalues that no longer have their value.
/// `locals` has three entries for each: the function, the number of the upvalue, and the value.
pub fn changed_upvalues(lua: &Lua, locals: &mlua::Table, count: usize) -> mlua::Result<Vec<usize>> {
    let mut changed = Vec::new();
    // SAFETY: room is made for the four values that a round pushes, and each round leaves the table alone on the stack.
    // The entries are as described, and an upvalue that does not exist is skipped.
    unsafe {
        lua.exec_raw::<()>(locals, |state| {
            ffi::lua_rawcheckstack(state, 4);
            let bits =
                |at| (ffi::lua_type(state, at) == ffi::LUA_TNUMBER).then(|| ffi::lua_tonumber(state, at).to_bits());
            for place in 0..count {
                (1..=3).for_each(|entry| _ = ffi::lua_rawgeti(state, 1, (3 * place + entry) as _));
                if !ffi::lua_getupvalue(state, 2, ffi::lua_tonumber(state, 3) as c_int).is_null() {
                    let is_the_same =
                        bits(4).map_or_else(|| ffi::lua_rawequal(state, 4, 5) != 0, |was| bits(5) == Some(was));
                    changed.extend((!is_the_same).then_some(place));
                }
                ffi::lua_settop(state, 1);
            }
        })?;
    }
    Ok(changed)
}
