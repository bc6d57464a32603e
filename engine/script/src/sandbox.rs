//! A Luau state that reaches nothing outside, and gives the same results on every machine.

use crate::raw::{self, Meter, with_frame};
use crate::{bindings, faults, places};
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

pub const MAX_MEMORY_BYTES: usize = 64 << 20;

#[rustfmt::skip]
const GLOBALS: &[&str] = &[
    "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget", "rawlen", "rawset", "select",
    "setmetatable", "tonumber", "tostring", "type", "typeof", "unpack", "xpcall", "bit32", "buffer", "math", "string", "table", "utf8",
];

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// The platform's own differ in the last bit.
#[rustfmt::skip]
const UNARY: &[(&str, Unary)] = &[
    ("sin", libm::sin), ("cos", libm::cos), ("tan", libm::tan), ("asin", libm::asin), ("acos", libm::acos), ("atan", libm::atan),
    ("sinh", libm::sinh), ("cosh", libm::cosh), ("tanh", libm::tanh), ("exp", libm::exp), ("log10", libm::log10),
];
const BINARY: &[(&str, Binary)] = &[("atan2", libm::atan2), ("pow", libm::pow)];

/// On an error, its line and its message.
pub fn compile(source: &str) -> Result<Vec<u8>, (usize, String)> {
    // Luau would take it for the end of the text.
    if let Some((before, _)) = source.split_once('\0') {
        return Err((before.split('\n').count(), "There is a NUL character here. In a string, write \\0.".into()));
    }
    // Calls of a built-in function would bypass what replaces it. Level 2 keeps the names of upvalues.
    let replaced = UNARY.iter().map(|(name, _)| name).chain(BINARY.iter().map(|(name, _)| name)).chain(&["log"]);
    // In machine code, lerp would round once or twice depending on the processor.
    let replaced = replaced.chain(&["lerp"]);
    let builtins = replaced.map(|name| format!("math.{name}")).chain(["setmetatable".into(), "vector.create".into()]);
    let compiler = Compiler::new().set_debug_level(2).add_mutable_global("self").set_disabled_builtins(builtins);
    compiler.compile(source).map_err(|error| {
        let message = if let mlua::Error::SyntaxError { message, .. } = error { message } else { error.to_string() };
        let located = message.split_once(": ").and_then(|(line, rest)| Some((line.parse().ok()?, rest)));
        let (line, rest) = located.unwrap_or((1, &message));
        (line, faults::sentence(rest))
    })
}

pub fn load(lua: &Lua, name: &str, bytecode: &[u8], environment: Table) -> mlua::Result<Function> {
    lua.load(bytecode)
        .set_mode(ChunkMode::Binary)
        .set_name(format!("={name}"))
        .set_environment(environment)
        .into_function()
}

/// Globals of its own, over those of `below`.
pub fn environment(lua: &Lua, below: &Table) -> mlua::Result<Table> {
    let environment = lua.create_table()?;
    environment.set_metatable(Some(lua.create_table_from([("__index", below)])?))?;
    environment.set_safeenv(true);
    Ok(environment)
}

/// With the frozen globals that all scripts share.
pub fn open() -> mlua::Result<(Lua, Table)> {
    let libraries = StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH | StdLib::BUFFER;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;
    let charge = lua.create_function(|_, steps: f64| {
        Meter::charge(steps as u64);
        Ok(())
    })?;
    lua.load(include_str!("prelude.luau"))
        .set_name("=prelude")
        .call::<()>((charge, lua.create_function(faults::caught)?))?;
    replace_math(&lua, &lua.globals().get("math")?)?;

    // Luau looks names up in these as it loads a script, whatever its environment, so the rest must go.
    let globals = lua.globals();
    let kept = GLOBALS.iter().map(|&name| Ok((name, globals.get(name)?))).collect::<mlua::Result<Vec<(_, Value)>>>()?;
    globals.clear()?;
    for (name, value) in kept {
        globals.set(name, value)?;
    }
    bindings::bind(&lua, &globals)?;
    globals.set("self", places::Place::Own.to_lua())?;
    places::bind(&lua)?;
    lua.sandbox(true)?;
    globals.for_each(|_: Value, value: Value| {
        value.as_table().into_iter().for_each(|library| library.set_readonly(true));
        Ok(())
    })?;
    globals.set_readonly(true);
    raw::instrument(&lua)?;
    lua.set_memory_limit(MAX_MEMORY_BYTES)?;
    Ok((lua, globals))
}

fn replace_math(lua: &Lua, math: &Table) -> mlua::Result<()> {
    for &(name, function) in UNARY {
        math.set(name, lua.create_function(move |_, x| Ok(function(x)))?)?;
    }
    for &(name, function) in BINARY {
        math.set(name, lua.create_function(move |_, (a, b)| Ok(function(a, b)))?)?;
    }
    let log = |_: &Lua, (x, base): (f64, Option<f64>)| {
        Ok(match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    };
    math.set("log", lua.create_function(log)?)?;
    math.set("random", lua.create_function(random)?)?;
    math.set("randomseed", Value::Nil)
}

/// As Luau's own, from the generator of the run.
fn random(_: &Lua, (first, second): (Option<f64>, Option<f64>)) -> mlua::Result<f64> {
    let share = with_frame(|frame| Ok(frame.running("math.random")?.host.random()))?;
    let [low, high] = match (first, second) {
        (None, _) => return Ok(share),
        (Some(high), None) => [1.0, high.trunc()],
        (Some(low), Some(high)) => [low.trunc(), high.trunc()],
    };
    match low <= high {
        true => Ok(low + (share * (high - low + 1.0)).floor()),
        false => Err(mlua::Error::runtime("the interval of math.random is empty")),
    }
}
