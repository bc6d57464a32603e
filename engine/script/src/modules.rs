//! Loading a script: its top level runs once, and all that it leaves behind is frozen.

use crate::places::Place;
use crate::raw::{Meter, compile_natively, lend};
use crate::vm::{Frame, MAX_STEPS, Vm};
use crate::{header, sandbox};
use mlua::{Buffer, Function, RegistryKey, Table, Value};
use pinwheel_model::types::{script, variables};
use pinwheel_model::{Asset, Code, Error, Id, Project, Result, Variable};
use pinwheel_runtime::scripts::Outline;
use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_NESTED_LOADS: usize = 32;

pub struct Script {
    pub id: Id,
    pub name: Arc<str>,
    pub source: Arc<str>,
    pub variables: Vec<Variable>,
    module: OnceCell<Result<Module>>,
    is_loading: Cell<bool>,
}

pub struct Module {
    pub outline: Arc<Outline>,
    /// In the order of the outline.
    pub functions: Vec<Function>,
    /// The same, for [`crate::raw::Entrance`].
    pub keys: Vec<RegistryKey>,
    pub environment: Table,
    /// Those of its last batch. Making them anew would set off the collector with every tick.
    pub buffers: Cell<Vec<Buffer>>,
    returned: Value,
}

impl Script {
    pub fn of(asset: &Asset) -> Self {
        let (id, name, source, variables) =
            (asset.id.clone(), asset.name.clone(), asset.source.clone(), asset.variables.clone());
        Self { id, name, source, variables, module: OnceCell::new(), is_loading: Cell::new(false) }
    }

    pub fn blame(&self, line: usize, error: Error) -> Error {
        script::blame(&self.id, &self.name, line, error)
    }

    /// The first line that has this word, or else the first of all.
    pub fn line_with(&self, word: &str) -> usize {
        self.source
            .lines()
            .position(|line| crate::frozen::words(line).any(|own| own == word))
            .map_or(1, |index| index + 1)
    }
}

/// Gives `heir` whatever it lacks of `parent`.
fn inherit(heir: &Table, parent: &Table) -> mlua::Result<()> {
    heir.set_readonly(false);
    parent.for_each(|key: Value, value: Value| match heir.raw_get(&key)? {
        Value::Nil => heir.raw_set(key, value),
        _ => Ok(()),
    })
}

impl Vm {
    #[inline]
    pub fn module(&self, project: &Project, number: usize) -> Result<&Module> {
        let script = &self.scripts[number];
        if script.module.get().is_none() {
            self.load_once(project, number)?;
        }
        script.module.get().expect("it has just been loaded").as_ref().map_err(Error::clone)
    }

    #[cold]
    fn load_once(&self, project: &Project, number: usize) -> Result<()> {
        let script = &self.scripts[number];
        if self.scripts.iter().filter(|script| script.is_loading.get()).count() >= MAX_NESTED_LOADS {
            return Err(Error::new(
                Code::ScriptLoad,
                format!("Scripts require each other more than {MAX_NESTED_LOADS} deep."),
            ));
        }
        if script.is_loading.replace(true) {
            return Err(Error::new(
                Code::ScriptLoad,
                format!("{} requires or extends itself, by way of this script.", script.name),
            ));
        }
        let _meter = Meter::start(MAX_STEPS);
        let module = self
            .with_first_locals(|| self.load(project, number))
            .map_err(|error| if error.path.is_some() { error } else { script.blame(1, error) });
        script.is_loading.set(false);
        script.module.get_or_init(|| module);
        Ok(())
    }

    fn load(&self, project: &Project, number: usize) -> Result<Module> {
        let (script, explain) = (&self.scripts[number], |error| self.explain(&error, Code::ScriptLoad));
        let bytecode = sandbox::compile(&script.source)
            .map_err(|(line, message)| script.blame(line, Error::new(Code::ScriptLoad, message)))?;
        let environment = sandbox::environment(&self.lua, &self.globals).map_err(explain)?;
        let top_level = sandbox::load(&self.lua, &format!("{}#{number}", script.name), &bytecode, environment.clone())
            .map_err(explain)?;
        let returned = lend(&mut Frame { vm: self, project, running: None }, || top_level.call::<Value>(()));
        self.take_back_locals();
        let returned = returned.map_err(explain)?;

        let header = header::read(script, &environment)?;
        let parent = header.extends.as_deref().map(|name| self.parent(project, name));
        let parent = parent.transpose().map_err(|error| {
            if error.path.is_some() { error } else { script.blame(script.line_with("extends"), error) }
        })?;
        let mut functions = BTreeMap::new();
        let mut finish = || {
            if let Some((own, parent)) = returned.as_table().filter(|own| !self.frozen.has(own)).zip(parent.as_ref()) {
                inherit(own, parent)?;
            }
            returned
                .as_table()
                .into_iter()
                .chain(&parent)
                .try_for_each(|inherited| inherit(&environment, inherited))?;
            environment.raw_set("super", parent.clone())?;
            environment.for_each(|name: Value, value: Value| {
                functions.extend(
                    name.as_string()
                        .map(|name| Arc::<str>::from(name.to_string_lossy()))
                        .zip(value.as_function().cloned()),
                );
                Ok(())
            })
        };
        finish().map_err(explain)?;
        self.freeze(number, &environment, &returned)?;
        if let Some(update) = functions.get("update").filter(|_| header.columns.is_some()) {
            compile_natively(&self.lua, update).map_err(explain)?;
        }
        let (names, functions): (_, Vec<_>) = functions.into_iter().unzip();
        let keys = functions.iter().map(|function| self.lua.create_registry_value(function));
        let keys = keys.collect::<mlua::Result<_>>().map_err(explain)?;
        let outline = Outline {
            number,
            functions: names,
            order: header.order,
            interval: header.interval,
            columns: header.columns,
        };
        Ok(Module { outline: outline.into(), functions, keys, environment, buffers: Cell::default(), returned })
    }

    fn parent(&self, project: &Project, name: &str) -> Result<Table> {
        let error = || Error::new(Code::ScriptLoad, format!("{name} cannot be extended, as it returns no table."));
        self.require(project, name)?
            .as_table()
            .cloned()
            .ok_or_else(|| error().hint("Put its functions into a table, and return that."))
    }

    pub fn require(&self, project: &Project, name: &str) -> Result<Value> {
        let unknown = || Error::new(Code::ScriptLoad, format!("No script or Variables asset is called {name:?}."));
        let id = project.find_asset(&[script::TYPE.id, variables::TYPE.id], name)?.ok_or_else(unknown)?;
        match project.assets_of(&variables::TYPE).position(|asset| asset.id == *id) {
            Some(index) => Ok(Place::Shared(index as u32).to_lua()),
            None => Ok(self.module(project, self.number_of(id)?)?.returned.clone()),
        }
    }
}
