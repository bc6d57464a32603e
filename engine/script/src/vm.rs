//! One Luau state, for one edition of a project's scripts.

use crate::bindings::{Binding, Leftover};
use crate::frozen::Frozen;
use crate::modules::{Module, Script};
use crate::places::{Borrowed, Place};
use crate::raw::{Entrance, Meter, lend};
use crate::values::{from_lua, to_lua};
use crate::{batch, sandbox};
use mlua::{Lua, MultiValue, Table};
use pinwheel_logic::api::FUNCTIONS;
use pinwheel_logic::{Host, NamedValue};
use pinwheel_model::types::script;
use pinwheel_model::{Code, Error, Handle, Id, Project, Result, Value};
use pinwheel_runtime::scripts::{Fault, Rows, Sources, Task, Turn};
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

/// The error is boxed, as this is moved several times in each call.
type Outcome = Result<Value, Box<Error>>;

pub struct Vm {
    pub lua: Lua,
    pub edition: u64,
    pub globals: Table,
    pub scripts: Vec<Script>,
    pub frozen: Frozen,
    pub borrowed: Borrowed,
    /// In the order of the functions.
    pub bindings: Vec<Binding>,
    pub leftover: Cell<Option<Leftover>>,
    pub names: RefCell<BTreeMap<Box<str>, NamedValue>>,
    /// By top levels, which have no console.
    pub printed: RefCell<Vec<String>>,
    /// What ends the run, and with it this state.
    pub doom: RefCell<Option<Error>>,
    entrance: Entrance,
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
    pub rows: Option<&'a Rows>,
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
            entrance: Entrance::new(&lua).map_err(broken)?,
            lua,
            edition,
            globals,
            scripts: project.assets_of(&script::TYPE).map(Script::of).collect(),
            borrowed: Borrowed::default(),
            bindings: FUNCTIONS.iter().map(Binding::of).collect(),
            leftover: Cell::default(),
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
    #[inline]
    pub fn run(&self, project: &Project, host: &mut dyn Host, turn: Turn) -> Result<Value, Fault> {
        let outcome = match self.module(project, turn.outline.number) {
            Ok(module) if self.depth.get() == 0 => self.run_outermost(project, host, module, turn),
            Ok(module) => self.run_nested(project, host, module, turn),
            Err(error) => Err(error.into()),
        };
        match (&*self.doom.borrow(), outcome) {
            (Some(doom), _) => Err(Fault { error: doom.clone().into(), ends_run: true }),
            (None, outcome) => outcome.map_err(|error| Fault { error, ends_run: false }),
        }
    }

    #[inline(always)]
    fn run_outermost(&self, project: &Project, host: &mut dyn Host, module: &Module, turn: Turn) -> Outcome {
        let rows = if let Task::Batch(_, batch) = &turn.task { batch.rows.entities.len() } else { 0 };
        let free = rows as i64 * STEPS_FOR_EACH_OF_A_BATCH;
        let meter = Meter::start(MAX_STEPS + free);
        let outcome = self.perform(project, host, module, turn);
        let used = meter.used() - free;
        if used > UNREPORTED_STEPS
            && let Err(error) = host.spend(used as u64 * EFFORT_OF_A_STEP)
        {
            let code = if error.code == Code::Limit { Code::ScriptMemory } else { Code::ScriptBudget };
            self.doom.borrow_mut().get_or_insert(Error { code, ..error });
        }
        outcome
    }

    /// A function that merely took the last of the steps is not blamed. Its caller halts next.
    #[inline(never)]
    fn run_nested(&self, project: &Project, host: &mut dyn Host, module: &Module, turn: Turn) -> Outcome {
        if self.depth.get() >= MAX_NESTED_CALLS {
            let message = format!("Scripts and graphs called each other more than {MAX_NESTED_CALLS} deep.");
            return Err(Error::new(Code::ScriptBudget, message).hint("Send an event instead.").into());
        }
        let had_most = Meter::left() > MAX_STEPS / 2;
        match self.perform(project, host, module, turn) {
            Err(_) if Meter::has_run_out() && !had_most => Ok(Value::Null),
            outcome => outcome,
        }
    }

    #[inline(always)]
    fn perform(&self, project: &Project, host: &mut dyn Host, module: &Module, turn: Turn) -> Outcome {
        if !self.printed.borrow().is_empty() {
            self.printed.take().into_iter().for_each(|line| host.log(line));
        }
        let (Turn { this, outline, dt, task }, depth) = (turn, self.depth.get());
        let entity = Place::Object(host.owner(this).unwrap_or(this));
        let running = Running { host, this, script: outline.number, dt, rows: None };
        let mut frame = Frame { vm: self, project, running: Some(running) };
        self.depth.set(depth + 1);
        let explain = |error| Box::new(self.explain(&error, Code::ScriptRuntime));
        let mut outcome = match task {
            Task::Update(function) => {
                match lend(&mut frame, || self.entrance.call(&module.keys[function], entity.pointer(), dt)) {
                    Ok(()) => Ok(Value::Null),
                    Err(error) => Err(explain(error)),
                }
            }
            task => self
                .perform_task(&mut frame, module, entity.to_lua(), task)
                .and_then(|answer| from_lua(&answer, Some(this)).map_err(|refusal| refusal.of("The result")))
                .map_err(explain),
        };
        if !self.borrowed.is_empty() {
            let returned = frame.return_tables(depth == 0).map_err(Box::new);
            outcome = outcome.and_then(|answer| returned.map(|()| answer));
        }
        self.depth.set(depth);
        outcome
    }

    #[inline(never)]
    fn perform_task(
        &self,
        frame: &mut Frame,
        module: &Module,
        entity: mlua::Value,
        task: Task,
    ) -> mlua::Result<mlua::Value> {
        match task {
            Task::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| to_lua(&self.lua, argument));
                let all = std::iter::once(Ok(entity)).chain(arguments).collect::<mlua::Result<MultiValue>>()?;
                lend(frame, || module.functions[function].call(all))
            }
            Task::Update(_) => unreachable!("an update goes by the entrance"),
            Task::Batch(function, batch) => batch::update(frame, module, function, batch),
            Task::Snippet(code) => {
                let snippet = self.snippet(module, entity, code).map_err(mlua::Error::external)?;
                lend(frame, || snippet.call(()))
            }
        }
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
