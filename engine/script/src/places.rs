//! `self`, objects and Variables assets, whose fields are in the world.
//!
//! Reading a list or a struct lends a plain table, built afresh so that it iterates alike after any restore.
//! It is written back when the call ends.

use crate::raw::{Progress, Shortcut, Stack, with_frame, with_shortcut};
use crate::values::{from_lua, is_unchanged, to_lua};
use crate::vm::{Frame, Running};
use mlua::{LightUserData, Lua, LuaString, Table};
use pinwheel_logic::api::{PlainValues, as_whole, cell_of, read_field, write_field};
use pinwheel_logic::{NamedValue, Storage};
use pinwheel_model::types::variables;
use pinwheel_model::{Asset, Code, Error, Handle, Result, Value};
use std::cell::RefCell;
use std::collections::BTreeMap;

const MAX_KNOWN_NAMES: usize = 1024;

/// It travels as light userdata, which is equal by value and so hashes alike in every process.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Whichever instance is running.
    Own,
    Object(Handle),
    /// By its index among the project's Variables assets.
    Shared(u32),
}

/// A place, with `self` pinned to an instance and its script.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Instance(Handle, usize),
    Object(Handle),
    Shared(u32),
}

/// A holder and the name of its field.
type Spot = (Holder, Box<str>);

/// The tables that are on loan, each with the value that it stands for.
#[derive(Default)]
pub struct Borrowed(RefCell<BTreeMap<Spot, (Table, Value)>>);

impl Borrowed {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}

impl Place {
    #[inline]
    pub fn to_lua(self) -> mlua::Value {
        mlua::Value::LightUserData(self.pointer())
    }

    /// Never null.
    #[inline]
    pub fn pointer(self) -> LightUserData {
        let (low, high) = match self {
            Self::Own => (1, 0),
            Self::Shared(index) => (2, index),
            Self::Object(Handle { index, generation }) => (index + 3, generation),
        };
        LightUserData(std::ptr::without_provenance_mut((u64::from(high) << 32 | u64::from(low)) as usize))
    }

    /// `this` is what `self` stands for.
    #[inline]
    pub fn object(self, this: Option<Handle>) -> Option<Handle> {
        match self {
            Self::Own => this,
            Self::Object(object) => Some(object),
            Self::Shared(_) => None,
        }
    }

    #[inline]
    pub fn of(pointer: LightUserData) -> Self {
        match (pointer.0.addr() as u32, (pointer.0.addr() as u64 >> 32) as u32) {
            (0 | 1, _) => Self::Own,
            (2, index) => Self::Shared(index),
            (low, generation) => Self::Object(Handle { index: low - 3, generation }),
        }
    }
}

struct Read;
struct Write;

impl Shortcut for Read {
    #[inline]
    fn take(frame: &mut Frame, stack: &mut Stack) -> Progress {
        let (Some(holder), Some(name)) = (stack.place(1).and_then(|place| frame.reachable(place)), stack.text(2))
        else {
            return Progress::Declined;
        };
        let give =
            |stack: &mut Stack, value: &Value| stack.give(if frame.is_gone(value) { &Value::Null } else { value });
        let is_given = match frame.own_field(holder, name) {
            Some(value) => give(stack, value),
            None => frame.read(holder, name).is_ok_and(|value| give(stack, &value)),
        };
        if is_given { Progress::Done } else { Progress::Declined }
    }
}

impl Shortcut for Write {
    /// A write that has failed is tried again in full, to fail in the same way.
    #[inline]
    fn take(frame: &mut Frame, stack: &mut Stack) -> Progress {
        let mut written = || {
            let (holder, name) = (frame.reachable(stack.place(1)?)?, stack.text(2)?);
            let Running { host, this, .. } = frame.running.as_mut()?;
            if let (Holder::Instance(_, script), Some(new)) = (holder, stack.number(3))
                && let Some(cell) = cell_of(&frame.vm.scripts[script].variables, name)
                && let Value::Number(old) = &mut host.cells_mut(*this, Storage::Instance)[cell]
            {
                *old = new;
                return Some(());
            }
            let value = stack.plain(3, *this)?;
            frame.write(holder, name, value).ok()
        };
        written().map_or(Progress::Declined, |()| Progress::Done)
    }
}

fn field_name(lua: &Lua, key: mlua::Value) -> mlua::Result<String> {
    let error = || {
        let error = Error::new(Code::ScriptRuntime, "The fields of self and of objects have texts as names.");
        mlua::Error::external(error.hint("A table in self takes other keys too, as in self.seen[other]."))
    };
    lua.coerce_string(key)?.as_ref().map(LuaString::to_string_lossy).ok_or_else(error)
}

pub fn bind(lua: &Lua) -> mlua::Result<()> {
    let read = |lua: &Lua, (place, key): (LightUserData, mlua::Value)| {
        with_frame(|frame| frame.get(lua, Place::of(place), &field_name(lua, key)?))
    };
    let write = |lua: &Lua, (place, key, value): (LightUserData, mlua::Value, mlua::Value)| {
        with_frame(|frame| frame.set(Place::of(place), &field_name(lua, key)?, &value))
    };
    let name = |_: &Lua, place: LightUserData| {
        with_frame(|frame| frame.holder(Place::of(place)).map(|holder| frame.name_of(holder)))
    };
    let metatable = lua.create_table_from([
        ("__index", with_shortcut::<Read, _, _>(lua, 0, read)?),
        ("__newindex", with_shortcut::<Write, _, _>(lua, 0, write)?),
        ("__tostring", lua.create_function(name)?),
    ])?;
    metatable.set("__metatable", "locked")?;
    lua.set_type_metatable::<LightUserData>(Some(metatable));
    Ok(())
}

fn is_the_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => std::sync::Arc::ptr_eq(a, b),
        (Value::Struct(a), Value::Struct(b)) => std::sync::Arc::ptr_eq(a, b),
        _ => false,
    }
}

impl<'a> Frame<'a> {
    #[inline]
    fn reachable(&self, place: Place) -> Option<Holder> {
        let running = self.running.as_ref()?;
        match place {
            Place::Own => running.rows.is_none().then_some(Holder::Instance(running.this, running.script)),
            Place::Object(object) => Some(Holder::Object(object)),
            Place::Shared(index) => Some(Holder::Shared(index)),
        }
    }

    fn holder(&mut self, place: Place) -> mlua::Result<Holder> {
        self.running(if place == Place::Own { "self" } else { "A variable" })?;
        self.reachable(place)
            .ok_or_else(|| mlua::Error::runtime("the update of a batch script has no self; use a state column"))
    }

    #[inline]
    fn is_gone(&self, value: &Value) -> bool {
        matches!((value, &self.running), (Value::Live(object), Some(running)) if !running.host.is_alive(*object))
    }

    fn shared(&self, index: u32) -> &'a Asset {
        self.project.assets_of(&variables::TYPE).nth(index as usize).expect("an edition has the same Variables assets")
    }

    fn name_of(&self, holder: Holder) -> String {
        match (holder, &self.running) {
            (Holder::Shared(index), _) => self.shared(index).name.to_string(),
            (Holder::Object(object), Some(running)) if running.host.is_alive(object) => {
                running.host.name(object).to_string()
            }
            (Holder::Object(_), _) => "a destroyed object".into(),
            (Holder::Instance(..), _) => "self".into(),
        }
    }

    fn with_name<R>(vm: &crate::vm::Vm, name: &str, work: impl FnOnce(&NamedValue) -> R) -> R {
        let mut names = vm.names.borrow_mut();
        if let Some(known) = names.get(name) {
            return work(known);
        }
        if names.len() >= MAX_KNOWN_NAMES {
            names.clear();
        }
        work(names.entry(name.into()).or_insert(NamedValue::new(name)))
    }

    fn declared_cell(&self, index: u32, name: &str) -> Result<usize> {
        let asset = self.shared(index);
        let unknown = || {
            Error::new(Code::ComponentUnknown, format!("{} has no variable {name}.", asset.name))
                .hint("Declare it in the inspector.")
        };
        asset.variables.iter().position(|variable| *variable.name == *name).ok_or_else(unknown)
    }

    /// `None` unless the holder is `self`.
    #[inline(always)]
    fn own_field(&self, holder: Holder, name: &str) -> Option<&Value> {
        let (Holder::Instance(this, script), Some(running)) = (holder, &self.running) else { return None };
        Some(read_field(&self.vm.scripts[script].variables, running.host.cells(this, Storage::Instance), name))
    }

    fn read(&self, holder: Holder, name: &str) -> Result<Value> {
        Ok(match (holder, &self.running) {
            _ if let Some(value) = self.own_field(holder, name) => value.clone(),
            (Holder::Object(object), Some(Running { host, .. })) if host.is_alive(object) => {
                Self::with_name(self.vm, name, |name| name.get(&**host, object)).unwrap_or_default()
            }
            (Holder::Shared(index), Some(Running { host, this, .. })) => {
                host.cells(*this, Storage::Shared(index))[self.declared_cell(index, name)?].clone()
            }
            _ => Value::Null,
        })
    }

    fn write(&mut self, holder: Holder, name: &str, value: Value) -> Result<()> {
        let (vm, project) = (self.vm, self.project);
        let declared = match holder {
            Holder::Shared(index) => self.declared_cell(index, name).map(|_| &self.shared(index).variables[..])?,
            Holder::Instance(_, script) => &vm.scripts[script].variables,
            Holder::Object(_) => &[],
        };
        let Some(running) = &mut self.running else { return Ok(()) };
        match holder {
            Holder::Instance(this, _) => {
                write_field(project, declared, running.host.cells_mut(this, Storage::Instance), name, value)
            }
            Holder::Shared(index) => write_field(
                project,
                declared,
                running.host.cells_mut(running.this, Storage::Shared(index)),
                name,
                value,
            ),
            Holder::Object(object) if running.host.is_alive(object) => {
                let mut warnings = Self::with_name(vm, name, |name| name.set(running.host, object, &value));
                let advise = |error: Error| match error.code {
                    Code::ComponentUnknown => {
                        error.hint("Others reach only the variables that a script declares in the inspector.")
                    }
                    _ => error,
                };
                warnings.pop().map(advise).map_or(Ok(()), Err)
            }
            Holder::Object(_) => {
                running.host.warn(
                    vm.here(Error::new(Code::EntityStale, format!("{name} was set on an object that was destroyed."))),
                );
                Ok(())
            }
        }
    }

    fn get(&mut self, lua: &Lua, place: Place, name: &str) -> mlua::Result<mlua::Value> {
        let holder = self.holder(place)?;
        let value = self.read(holder, name).map_err(mlua::Error::external)?;
        match &value {
            _ if self.is_gone(&value) => Ok(mlua::Value::Nil),
            Value::List(_) | Value::Struct(_) => {
                let (mut borrowed, spot) = (self.vm.borrowed.0.borrow_mut(), (holder, name.into()));
                if let Some((table, _)) = borrowed.get(&spot).filter(|(_, lent)| is_the_same(lent, &value)) {
                    return Ok(mlua::Value::Table(table.clone()));
                }
                let table = to_lua(lua, &value)?;
                borrowed.extend(table.as_table().map(|table| (spot, (table.clone(), value))));
                Ok(table)
            }
            plain => to_lua(lua, plain),
        }
    }

    fn set(&mut self, place: Place, name: &str, given: &mlua::Value) -> mlua::Result<()> {
        let (holder, this) = (self.holder(place)?, self.running("")?.this);
        let value =
            from_lua(given, Some(this)).map_err(|refusal| refusal.of(&format!("{}.{name}", self.name_of(holder))))?;
        let was_given = given.is_table().then(|| value.clone());
        self.write(holder, name, value).map_err(mlua::Error::external)?;
        // What is done to the table later in this call counts too, unless a declared type has reshaped it.
        if let Some((table, value)) = given.as_table().filter(|table| !table.is_readonly()).zip(was_given) {
            let stored = self.read(holder, name).map_err(mlua::Error::external)?;
            if is_unchanged(&stored, &value) || table.is_empty() {
                self.vm.borrowed.0.borrow_mut().insert((holder, name.into()), (table.clone(), stored));
            }
        }
        Ok(())
    }

    /// Writes back the tables that have changed. With `is_last` the loans end.
    pub fn return_tables(&mut self, is_last: bool) -> Result<()> {
        let (mut borrowed, mut outcome) = (self.vm.borrowed.0.take(), Ok(()));
        let this = self.running.as_ref().map(|running| running.this);
        borrowed.retain(|(holder, name), (table, lent)| {
            let is_current = self.read(*holder, name).is_ok_and(|now| is_the_same(&now, lent));
            let written = is_current.then(|| match from_lua(&mlua::Value::Table(table.clone()), this) {
                Ok(new) if is_unchanged(lent, &new) => Ok(()),
                Ok(new) => {
                    let declared = match *holder {
                        Holder::Shared(index) => &self.shared(index).variables[..],
                        Holder::Instance(_, script) => &self.vm.scripts[script].variables,
                        Holder::Object(_) => &[],
                    };
                    let new = as_whole(self.project, declared, name, new);
                    self.write(*holder, name, new).and_then(|()| self.read(*holder, name)).map(|now| *lent = now)
                }
                Err(refusal) => Err(refusal.error(&format!("{}.{name}", self.name_of(*holder)))),
            });
            if let (Some(Err(error)), Some(running), Ok(())) = (written, &self.running, &outcome) {
                let script = &self.vm.scripts[running.script];
                outcome = Err(script.blame(script.line_with(name), error));
            }
            is_current && !is_last
        });
        self.vm.borrowed.0.replace(borrowed);
        outcome
    }
}
