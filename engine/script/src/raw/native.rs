//! Turning a function into machine code.

use mlua::{Function, Lua};
use mlua_sys::{luau_codegen_compile, luau_codegen_create, luau_codegen_supported};

/// A state that has this has a code generator.
struct HasGenerator;

/// With the functions inside it. Where Luau cannot, they stay interpreted.
pub fn compile_natively(lua: &Lua, function: &Function) -> mlua::Result<()> {
    // SAFETY: this only asks about the processor.
    if unsafe { luau_codegen_supported() } == 0 || function.info().what != "Lua" {
        return Ok(());
    }
    let is_first = lua.set_app_data(HasGenerator).is_none();
    // SAFETY: the generator is made once for a live state, and gets only a function that is written in Luau.
    unsafe {
        lua.exec_raw(function, |state| {
            if is_first {
                luau_codegen_create(state);
            }
            luau_codegen_compile(state, -1);
        })
    }
}
