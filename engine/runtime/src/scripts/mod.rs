//! Scripts, as the runtime knows them. What runs them keeps no state of the run: all of that is in cells.

mod batch;
mod calls;
mod placed;

pub use batch::{Batch, Column, ColumnRole, Rows};
pub(crate) use placed::Script;

use crate::World;
use crate::hash::Digest;
use crate::host::Context;
use pinwheel_logic::{Callable, Host};
use pinwheel_model::types::{script, variables};
use pinwheel_model::{Asset, Code, Error, Handle, Id, Project, Result, Value};
use std::collections::BTreeMap;
use std::sync::Arc;

pub trait ScriptEngine: Sync {
    /// Loads a script, unless that has been done for this edition.
    fn outline(&self, sources: Sources, script: &Asset) -> Result<Arc<Outline>>;
    fn run(&self, sources: Sources, host: &mut dyn Host, turn: Turn) -> Result<Value, Fault>;
    /// Takes back what scripts have kept outside the world since the last call, and answers an error for each.
    fn settle(&self, sources: Sources) -> Vec<Error>;
}

#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub project: &'a Project,
    /// A digest of all that a loaded script depends on.
    pub edition: u64,
}

/// What loading a script has shown.
pub struct Outline {
    /// Its place among the project's scripts.
    pub number: usize,
    /// Its top-level functions, in alphabetical order.
    pub functions: Vec<Arc<str>>,
    pub order: i32,
    /// The ticks from one update to the next.
    pub interval: u64,
    /// Set for a batch script.
    pub columns: Option<Vec<Column>>,
}

pub struct Turn<'a> {
    /// The placed script.
    pub this: Handle,
    pub outline: &'a Outline,
    pub dt: f64,
    pub task: Task<'a>,
}

pub enum Task<'a> {
    /// One of the outline's functions, with the arguments that follow `entity`.
    Call(usize, &'a [Value]),
    /// The same, with `dt` as the argument and no result.
    Update(usize),
    Batch(usize, &'a mut Batch),
    Snippet(&'a str),
}

pub struct Fault {
    pub error: Box<Error>,
    /// Otherwise only the call has ended.
    pub ends_run: bool,
}

/// What follows from the project, or is empty between ticks.
#[derive(Default)]
pub(crate) struct Scripts {
    pub engine: Option<&'static dyn ScriptEngine>,
    edition: Option<u64>,
    has_run: bool,
    /// By graph, and by the number of cells that its caller has.
    callables: BTreeMap<(Id, usize), Arc<Callable>>,
}

impl Scripts {
    pub fn start_over(&mut self) {
        (self.edition, self.callables) = (None, BTreeMap::new());
    }
}

pub(crate) fn edition(project: &Project) -> u64 {
    let matters = |asset: &&Asset| asset.is(&script::TYPE) || asset.is(&variables::TYPE);
    let describe = |asset: &Asset| {
        Digest::of(&(&asset.id, &asset.name, &asset.source, serde_json::to_string(&asset.variables).ok()))
    };
    Digest::of(&(Vec::from_iter(project.assets().filter(matters).map(describe)), project.settings()))
}

fn no_engine() -> Error {
    Error::new(Code::ScriptLoad, "This run was started without an engine for scripts.")
}

impl<'a> Context<'a> {
    fn sources(&mut self) -> Sources<'a> {
        let project = self.project;
        Sources { project, edition: *self.scratch.scripts.edition.get_or_insert_with(|| edition(project)) }
    }

    #[inline]
    fn run_script(&mut self, turn: Turn) -> Result<Value, Fault> {
        let engine = self.scratch.scripts.engine.ok_or_else(|| Fault { error: no_engine().into(), ends_run: true })?;
        self.scratch.scripts.has_run = true;
        engine.run(self.sources(), self, turn)
    }

    /// Comes before anything can see the state: at the end of a tick, and after a snippet.
    pub fn settle_scripts(&mut self) -> Vec<Error> {
        match (std::mem::take(&mut self.scratch.scripts.has_run), self.scratch.scripts.engine) {
            (true, Some(engine)) => engine.settle(self.sources()),
            _ => Vec::new(),
        }
    }
}

impl World {
    /// Comes before the first step. A script in the scene that does not load is an error.
    pub fn use_scripts(&mut self, engine: &'static dyn ScriptEngine) -> Result<()> {
        self.set_script_engine(Some(engine));
        self.check_programs(&script::TYPE)
    }

    pub(crate) fn set_script_engine(&mut self, engine: Option<&'static dyn ScriptEngine>) {
        self.scratch.scripts.engine = engine;
        self.behaviors.runner.programs.script_engine = engine;
    }
}
