//! Keeping state out of a script's top level, where no snapshot would find it.
//!
//! Tables are frozen. Locals cannot be, so they are put back when a tick ends.

use crate::raw::{changed_upvalues, set_upvalue, upvalue};
use crate::vm::Vm;
use mlua::{Function, Lua, Table, Value};
use pinwheel_model::{Code, Error, Result};
use std::cell::RefCell;
use std::collections::BTreeSet;

pub struct Frozen {
    /// The addresses of the tables and functions that have been seen to.
    seen: RefCell<BTreeSet<usize>>,
    /// The top-level names that hold tables.
    names: RefCell<BTreeSet<String>>,
    /// As [`changed_upvalues`] takes them.
    upvalues: Table,
    /// For each of those, its script and its name.
    locals: RefCell<Vec<(usize, String)>>,
    /// The places of those that were put back, and that no error has named yet.
    taken_back: RefCell<BTreeSet<usize>>,
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The words on the left of the first assignment in a line.
fn assigned(line: &str) -> Vec<&str> {
    let is_assignment =
        |(at, _): &(usize, &str)| !line[..*at].ends_with(['=', '~', '<', '>']) && !line[at + 1..].starts_with('=');
    let left = line.match_indices('=').find(is_assignment).map_or("", |(at, _)| &line[..at]);
    let after_keyword = |word: &&str| !["then", "else", "do"].contains(word);
    let mut found = Vec::from_iter(words(left));
    found.drain(..found.iter().rposition(|word| !after_keyword(word)).map_or(0, |at| at + 1));
    found
}

fn refusal(name: &str) -> Error {
    Error::new(
        Code::ScriptState,
        format!("{name} belongs to the top level of the script, which cannot change once that has run."),
    )
    .hint(format!("Keep it in self.{name}, or in a Variables asset if all objects share it."))
}

impl Frozen {
    pub fn new(lua: &Lua, globals: &Table) -> mlua::Result<Self> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![Value::Table(globals.clone())]);
        while let Some(value) = pending.pop() {
            if let (true, Value::Table(library)) = (seen.insert(value.to_pointer().addr()), value) {
                pending.extend(library.pairs::<Value, Value>().flatten().map(|(_, member)| member));
            }
        }
        Ok(Self {
            seen: seen.into(),
            names: RefCell::default(),
            upvalues: lua.create_table()?,
            locals: RefCell::default(),
            taken_back: RefCell::default(),
        })
    }

    pub fn has(&self, table: &Table) -> bool {
        self.seen.borrow().contains(&table.to_pointer().addr())
    }

    /// For a line on which Luau has refused to change a table.
    pub fn refusal_on(&self, line: &str) -> Option<Error> {
        let (names, assigned) = (self.names.borrow(), assigned(line));
        let is_known = |word: &&str| names.contains(*word);
        let known = assigned
            .iter()
            .copied()
            .find(is_known)
            .or_else(|| words(line).find(is_known).filter(|_| assigned.is_empty()));
        let new_global = line
            .trim_start()
            .strip_prefix("function ")
            .filter(|_| assigned.is_empty())
            .and_then(|rest| words(rest).next());
        known
            .or(assigned.last().copied().filter(|_| !line[..line.find('=').unwrap_or(0)].contains(['.', '['])))
            .or(assigned.first().copied())
            .or(new_global)
            .map(refusal)
    }
}

impl Vm {
    /// Goes through all that a script's globals and its result can reach.
    pub fn freeze(&self, script: usize, globals: &Table, returned: &Value) -> Result<()> {
        let Frozen { seen, names, upvalues, locals, .. } = &self.frozen;
        let explain = |error| self.explain(&error, Code::ScriptLoad);
        let refuse = |name: &str, message: String, hint: String| {
            let own = &self.scripts[script];
            own.blame(own.line_with(name), Error::new(Code::ScriptState, message).hint(hint))
        };
        let mut pending = vec![(Value::Table(globals.clone()), String::new()), (returned.clone(), "the result".into())];
        while let Some((value, name)) = pending.pop() {
            let is_new = || seen.borrow_mut().insert(value.to_pointer().addr());
            match &value {
                Value::Buffer(_) => {
                    let message =
                        format!("{name} holds a buffer at the top level of the script, and a buffer cannot be frozen.");
                    return Err(refuse(&name, message, format!("Use a table, or keep a list in self.{name}.")));
                }
                Value::Table(table) if is_weak(table) => {
                    let message =
                        format!("{name} holds a weak table, which would make a run depend on the garbage collector.");
                    return Err(refuse(&name, message, "Remove __mode from its metatable.".into()));
                }
                Value::Table(table) => {
                    names.borrow_mut().insert(name.clone());
                    if !is_new() {
                        continue;
                    }
                    table.set_readonly(true);
                    pending.extend(table.metatable().map(|metatable| (Value::Table(metatable), name.clone())));
                    for (key, member) in table.pairs::<Value, Value>().flatten() {
                        let name = key
                            .as_string()
                            .filter(|_| table == globals)
                            .map_or(name.clone(), |key| key.to_string_lossy());
                        pending.extend([key, member].into_iter().filter(can_change).map(|part| (part, name.clone())));
                    }
                }
                Value::Function(function) if is_new() => {
                    for number in 1.. {
                        let Some((own_name, held)) = upvalue(&self.lua, function, number).map_err(explain)? else {
                            break;
                        };
                        let (name, first) =
                            (if own_name.is_empty() { name.clone() } else { own_name }, 3 * locals.borrow().len());
                        let entries = [value.clone(), Value::Number(number.into()), held.clone()];
                        (first + 1..)
                            .zip(entries)
                            .try_for_each(|(at, entry)| upvalues.raw_seti(at, entry))
                            .map_err(explain)?;
                        locals.borrow_mut().push((script, name.clone()));
                        pending.push((held, name));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives a local a value, or else its first, and answers the one that it had.
    fn exchange(&self, place: usize, value: Option<Value>) -> mlua::Result<Value> {
        let (lua, entries, first) = (&self.lua, &self.frozen.upvalues, 3 * place + 1);
        let (function, number): (Function, _) = (entries.raw_get(first)?, entries.raw_get(first + 1)?);
        let old = upvalue(lua, &function, number)?.map(|(_, old)| old);
        set_upvalue(lua, &function, number, &value.map_or_else(|| entries.raw_get(first + 2), Ok)?)?;
        Ok(old.unwrap_or_default())
    }

    /// Answers those that had changed, each with what it held. One that functions share comes once for each.
    fn reset_locals(&self) -> Vec<(usize, Value)> {
        let count = self.frozen.locals.borrow().len();
        let changed = changed_upvalues(&self.lua, &self.frozen.upvalues, count).unwrap_or_default();
        changed.into_iter().filter_map(|place| Some((place, self.exchange(place, None).ok()?))).collect()
    }

    /// A script is loaded when it is first needed, which is at another moment after a restore. That must not show.
    pub fn with_first_locals<R>(&self, load: impl FnOnce() -> R) -> R {
        let (displaced, loaded) = (self.reset_locals(), load());
        displaced.into_iter().rev().for_each(|(place, value)| drop(self.exchange(place, Some(value))));
        loaded
    }

    pub fn take_back_locals(&self) {
        self.frozen.taken_back.borrow_mut().extend(self.reset_locals().into_iter().map(|(place, _)| place));
    }

    pub fn restore_locals(&self) -> Vec<Error> {
        self.take_back_locals();
        let (locals, changed) = (self.frozen.locals.borrow(), self.frozen.taken_back.take());
        let refuse = |place: usize| {
            let (script, name) = (&self.scripts[locals[place].0], &*locals[place].1);
            let writes = |line: &str| !line.starts_with("local ") && assigned(line).contains(&name);
            script.blame(
                script.source.lines().position(writes).map_or(script.line_with(name), |index| index + 1),
                refusal(name),
            )
        };
        changed.into_iter().map(refuse).collect()
    }
}

/// `setmetatable` refuses a mode, but the metatable may have got one since.
fn is_weak(table: &Table) -> bool {
    table.metatable().is_some_and(|metatable| metatable.raw_get("__mode").is_ok_and(|mode: Value| !mode.is_nil()))
}

fn can_change(value: &Value) -> bool {
    matches!(value, Value::Table(_) | Value::Function(_) | Value::Buffer(_))
}
