//! One Luau state, for one edition of a project's scripts.

use crate::frozen::Frozen;
use crate::modules::{Module, Script};
use crate::places::{Borrowed, Place};
use crate::raw::{Meter, lend};
use crate::values::{from_lua, to_lua};
use crate::{batch, sandbox};
use mlua::{Lua, MultiValue, Table};
use pinwheel_logic::api::{FUNCTIONS, Operation};
use pinwheel_logic::{Host, NamedValue};
use pinwheel_model::types::script;
use pinwheel_model::{Code, Error, Handle, Id, Project, Result, Value};
use pinwheel_runtime::scripts::{Fault, Sources, Task, Turn};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

pub const MAX_STEPS: i64 = 5_000_000;
/// Beyond `MAX_STEPS`, and free of charge.
const STEPS_FOR_EACH_OF_A_BATCH: i64 = 100;
/// In the units of [`pinwheel_logic::Game::spend`].
const EFFORT_OF_A_STEP: u64 = 4;
const UNREPORTED_STEPS: i64 = 128;
/// Each level takes a good deal of the thread's stack.
const MAX_NESTED_CALLS: u32 = 16;

pub struct Vm {
    pub lua: Lua,
    pub edition: u64,
    pub globals: Table,
    pub scripts: Vec<Script>,
    pub frozen: Frozen,
    pub borrowed: Borrowed,
    /// By function. Each is taken out while it runs.
    pub operations: Vec<Cell<Option<Box<Operation>>>>,
    pub names: RefCell<BTreeMap<Box<str>, NamedValue>>,
    /// By top levels, which have no console.
    pub printed: RefCell<Vec<String>>,
    /// What ends the run, and with it this state.
    pub doom: RefCell<Option<Error>>,
    depth: Cell<u32>,
}

/// What callbacks reach.
pub struct Frame<'a> {
    pub vm: &'a Vm,
    pub project: &'a Project,
    /// `None` while a top level runs.
    pub running: Option<Running<'a>>,
}

pub struct Running<'a> {
    pub host: &'a mut dyn Host,
    pub this: Handle,
    pub script: usize,
    pub dt: f64,
    /// Of a batch, which has no `self`.
    pub entities: Option<&'a [Handle]>,
}

impl<'a> Frame<'a> {
    #[inline]
    pub fn running(&mut self, asker: &str) -> mlua::Result<&mut Running<'a>> {
        self.running.as_mut().ok_or_else(|| {
            let error = Error::new(Code::ScriptLoad, format!("{asker} cannot be used at the top level of a script."));
            mlua::Error::external(error.hint("That runs before there is a game. Move this into init."))
        })
    }
}

impl Vm {
    pub fn new(Sources { project, edition }: Sources) -> Result<Self> {
        let broken = |error| Error::new(Code::Internal, format!("Luau could not be set up: {error}"));
        let (lua, globals) = sandbox::open().map_err(broken)?;
        Ok(Self {
            frozen: Frozen::new(&lua, &globals).map_err(broken)?,
            lua,
            edition,
            globals,
            scripts: project.assets_of(&script::TYPE).map(Script::of).collect(),
            borrowed: Borrowed::default(),
            operations: FUNCTIONS.iter().map(|_| Cell::default()).collect(),
            names: RefCell::default(),
            printed: RefCell::default(),
            doom: RefCell::default(),
            depth: Cell::default(),
        })
    }

    /// A call that is under way keeps its state to the end.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.depth.get() == 0 && self.doom.borrow().is_some()
    }

    pub fn number_of(&self, id: &Id) -> Result<usize> {
        let unknown = || Error::new(Code::IdUnknown, format!("The project has no script with the id {id:?}."));
        self.scripts.iter().position(|script| script.id == *id).ok_or_else(unknown)
    }

    /// Calls from one script into another share the steps of the first.
    pub fn run(&self, project: &Project, host: &mut dyn Host, turn: Turn) -> Result<Value, Fault> {
        let depth = self.depth.get();
        let outcome = self.module(project, turn.outline.number).and_then(|module| {
            if depth >= MAX_NESTED_CALLS {
                let error = Error::new(
                    Code::ScriptBudget,
                    format!("Scripts and graphs called each other more than {MAX_NESTED_CALLS} deep."),
                );
                return Err(error.hint("Send an event instead."));
            }
            if !self.printed.borrow().is_empty() {
                self.printed.take().into_iter().for_each(|line| host.log(line));
            }
            let free = if let Task::Batch(_, batch) = &turn.task {
                batch.entities.len() as i64 * STEPS_FOR_EACH_OF_A_BATCH
            } else {
                0
            };
            let meter = (depth == 0).then(|| Meter::start(MAX_STEPS + free));
            self.depth.set(depth + 1);
            let outcome = self.perform(project, host, module, turn);
            self.depth.set(depth);
            let used = meter.map_or(0, |meter| meter.used() - free);
            if used > UNREPORTED_STEPS
                && let Err(error) = host.spend(used as u64 * EFFORT_OF_A_STEP)
            {
                let code = if error.code == Code::Limit { Code::ScriptMemory } else { Code::ScriptBudget };
                self.doom.borrow_mut().get_or_insert(Error { code, ..error });
            }
            outcome
        });
        match (&*self.doom.borrow(), outcome) {
            (Some(doom), _) => Err(Fault { error: doom.clone().into(), ends_run: true }),
            (None, outcome) => outcome.map_err(|error| Fault { error: error.into(), ends_run: false }),
        }
    }

    #[inline]
    fn perform(&self, project: &Project, host: &mut dyn Host, module: &Module, turn: Turn) -> Result<Value> {
        let Turn { this, outline, dt, task } = turn;
        let entity = Place::Object(host.owner(this).unwrap_or(this)).to_lua();
        let running = Running { host, this, script: outline.number, dt, entities: None };
        let mut frame = Frame { vm: self, project, running: Some(running) };
        let answer = match task {
            Task::Call(function, [Value::Number(number)]) => {
                lend(&mut frame, || module.functions[function].call((entity, *number)))
            }
            Task::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| to_lua(&self.lua, argument));
                let all = std::iter::once(Ok(entity)).chain(arguments).collect::<mlua::Result<MultiValue>>();
                all.and_then(|all| lend(&mut frame, || module.functions[function].call(all)))
            }
            Task::Batch(function, batch) => {
                let batch = (&mut batch.columns[..], &batch.entities[..]);
                let Running { host, .. } = frame.running.as_mut().expect("it was just made");
                let running = Running { host: &mut **host, this, script: outline.number, dt, entities: Some(batch.1) };
                batch::update(
                    &mut Frame { vm: self, project, running: Some(running) },
                    &module.functions[function],
                    outline,
                    batch.0,
                )
            }
            Task::Snippet(code) => {
                let snippet = self.snippet(module, entity, code)?;
                lend(&mut frame, || snippet.call(()))
            }
        };
        let answer = answer
            .and_then(|answer: mlua::Value| from_lua(&answer, Some(this)).map_err(|refusal| refusal.of("The result")));
        let answer = answer.map_err(|error| self.explain(&error, Code::ScriptRuntime));
        if !self.borrowed.is_empty() {
            let returned = frame.return_tables(self.depth.get() == 1);
            return answer.and_then(|answer| returned.map(|()| answer));
        }
        answer
    }

    /// An expression, or else statements. Its globals are its own.
    fn snippet(&self, module: &Module, entity: mlua::Value, code: &str) -> Result<mlua::Function> {
        let bytecode = sandbox::compile(&format!("return {code}")).or_else(|_| sandbox::compile(code));
        let bytecode =
            bytecode.map_err(|(line, message)| Error::new(Code::ScriptLoad, format!("Line {line}: {message}")))?;
        let load = || {
            let environment = sandbox::environment(&self.lua, &module.environment)?;
            environment.raw_set("entity", entity)?;
            sandbox::load(&self.lua, "snippet", &bytecode, environment)
        };
        load().map_err(|error| self.explain(&error, Code::ScriptLoad))
    }
}
