//! `self`, objects and Variables assets, whose fields are in the world.
//!
//! Reading a list or a struct lends a plain table, built afresh so that it iterates alike after any restore.
//! It is written back when the call ends.

use crate::raw::with_frame;
use crate::values::{from_lua, to_lua};
use crate::vm::Frame;
use mlua::{LightUserData, Lua, LuaString, Table};
use pinwheel_logic::api::{read_field, write_field};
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
        let (low, high) = match self {
            Self::Own => (1, 0),
            Self::Shared(index) => (2, index),
            Self::Object(Handle { index, generation }) => (index + 3, generation),
        };
        mlua::Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(
            (u64::from(high) << 32 | u64::from(low)) as usize,
        )))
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

pub fn bind(lua: &Lua) -> mlua::Result<()> {
    let read = |lua: &Lua, (place, name): (LightUserData, LuaString)| {
        with_frame(|frame| frame.get(lua, Place::of(place), &name.to_str()?))
    };
    let write = |_: &Lua, (place, name, value): (LightUserData, LuaString, mlua::Value)| {
        with_frame(|frame| frame.set(Place::of(place), &name.to_str()?, &value))
    };
    let name = |_: &Lua, place: LightUserData| {
        with_frame(|frame| frame.holder(Place::of(place)).map(|holder| frame.name_of(holder)))
    };
    let metatable = lua.create_table_from([
        ("__index", lua.create_function(read)?),
        ("__newindex", lua.create_function(write)?),
        ("__tostring", lua.create_function(name)?),
    ])?;
    metatable.set("__metatable", "locked")?;
    lua.set_type_metatable::<LightUserData>(Some(metatable));
    Ok(())
}

/// Whether reading `old` into a table and back would give `new`.
fn is_unchanged(old: &Value, new: &Value) -> bool {
    old == new
        || old.map_leaves(&|leaf| matches!(leaf, Value::Color(_) | Value::Reference(..)).then(|| leaf.untagged()))
            == *new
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
    fn holder(&mut self, place: Place) -> mlua::Result<Holder> {
        let running = self.running(if place == Place::Own { "self" } else { "A variable" })?;
        Ok(match place {
            Place::Own if running.entities.is_some() => {
                return Err(mlua::Error::runtime("the update of a batch script has no self; use a state column"));
            }
            Place::Own => Holder::Instance(running.this, running.script),
            Place::Object(object) => Holder::Object(object),
            Place::Shared(index) => Holder::Shared(index),
        })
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

    #[inline]
    fn read(&self, holder: Holder, name: &str) -> Result<Value> {
        let Some(running) = &self.running else { return Ok(Value::Null) };
        let host = &*running.host;
        Ok(match holder {
            Holder::Instance(this, script) => {
                read_field(&self.vm.scripts[script].variables, host.cells(this, Storage::Instance), name).clone()
            }
            Holder::Object(object) if host.is_alive(object) => {
                Self::with_name(self.vm, name, |name| name.get(host, object)).unwrap_or_default()
            }
            Holder::Object(_) => Value::Null,
            Holder::Shared(index) => {
                host.cells(running.this, Storage::Shared(index))[self.declared_cell(index, name)?].clone()
            }
        })
    }

    #[inline]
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

    #[inline]
    fn get(&mut self, lua: &Lua, place: Place, name: &str) -> mlua::Result<mlua::Value> {
        let holder = self.holder(place)?;
        let value = self.read(holder, name).map_err(mlua::Error::external)?;
        match &value {
            Value::Live(object) if !self.running("")?.host.is_alive(*object) => Ok(mlua::Value::Nil),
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

    #[inline]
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
