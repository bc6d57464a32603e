//! Gives each function of the catalogue its place among the globals.

use crate::raw::{Meter, Progress, Shortcut, Stack, with_frame, with_shortcut};
use crate::values::{from_lua, to_lua};
use crate::vm::{Frame, Running};
use mlua::{Lua, MultiValue, Table};
use pinwheel_logic::api::{Caller, FUNCTIONS, Function, Operation, PlainValues};
use pinwheel_logic::printed;
use pinwheel_model::types::behavior;
use pinwheel_model::{Code, Error, MAX_TEXT_BYTES, Result, Value};
use smallvec::SmallVec;
use std::cell::Cell;

/// A call of the engine takes about as long as this many rounds of a loop.
const STEPS_OF_A_CALL: u64 = 10;
const MAX_PRINTED_BY_TOP_LEVELS: usize = 500;
/// The nodes through which other logic may look at a table that is on loan.
const LOOKING_AT_VARIABLES: &[&str] = &["call_script", "get_value", "recall"];

/// A function of the catalogue, as one Luau state runs it.
pub struct Binding {
    function: &'static Function,
    looks_at_variables: bool,
    /// It is taken out while it runs.
    operation: Cell<Option<Box<Operation>>>,
}

impl Binding {
    pub fn of(function: &'static Function) -> Self {
        let looks_at_variables = LOOKING_AT_VARIABLES.contains(&function.node());
        Self { function, looks_at_variables, operation: Cell::default() }
    }
}

/// What a shortcut could not hand to Luau: an error, or the results from the first text or table on.
pub type Leftover = Result<Vec<Value>>;

type Arguments = SmallVec<[Value; 6]>;

struct PlainCall;

impl Shortcut for PlainCall {
    #[inline]
    fn take(frame: &mut Frame, stack: &mut Stack) -> Progress {
        let (vm, mut rest) = (frame.vm, Vec::new());
        let binding = &vm.bindings[stack.function()];
        let outcome = frame.perform(binding, |operation, caller| {
            operation.run_plain(caller, stack).or_else(|| run_with_values(binding, operation, caller, stack, &mut rest))
        });
        match outcome {
            None => decline(frame),
            Some(Ok(())) if rest.is_empty() => Progress::Done,
            Some(outcome) => {
                vm.leftover.set(Some(outcome.map(|()| rest)));
                Progress::Unfinished
            }
        }
    }
}

/// `None` if an argument is a table. `rest` gets the results that the stack does not take.
#[inline(never)]
fn run_with_values(
    binding: &Binding,
    operation: &mut Operation,
    caller: &mut Caller,
    stack: &mut Stack,
    rest: &mut Vec<Value>,
) -> Option<Result<()>> {
    let count = stack.count().min(binding.function.parameters.len() + 1) as u8;
    let arguments = (1..=count).map(|index| stack.plain(index, caller.this)).collect::<Option<Arguments>>()?;
    Some(operation.run(caller, &arguments, &mut |result| {
        if !(rest.is_empty() && stack.give(&result)) {
            rest.push(result);
        }
    }))
}

/// A leftover stays behind if there was no call depth for the full function.
fn decline(frame: &Frame) -> Progress {
    frame.vm.leftover.set(None);
    Progress::Declined
}

pub fn bind(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let place = |name: &str, function: mlua::Function| match name.split_once('.') {
        None => globals.set(name, function),
        Some((namespace, name)) => {
            let table = globals.get::<Option<Table>>(namespace)?.map_or_else(|| lua.create_table(), Ok)?;
            table.set(name, function).and_then(|()| globals.set(namespace, table))
        }
    };
    for (number, function) in FUNCTIONS.iter().enumerate() {
        let full = move |lua: &Lua, given: MultiValue| with_frame(|frame| frame.call(lua, number, given));
        place(&function.name, with_shortcut::<PlainCall, _, _>(lua, number, full)?)?;
    }
    let tostring: mlua::Function = globals.get("tostring")?;
    let log = lua.create_function(move |_, given| log(&tostring, given))?;
    place("log", log.clone())?;
    place("print", log)?;
    let require = |_: &Lua, name: String| {
        with_frame(|frame| frame.vm.require(frame.project, &name).map_err(mlua::Error::external))
    };
    place("require", lua.create_function(require)?)?;
    place(
        "Script.run",
        lua.create_function(|lua, (name, given)| with_frame(|frame| frame.run_graph(lua, name, given)))?,
    )
}

/// A plain table is spelled out as Log does it.
fn log(tostring: &mlua::Function, given: MultiValue) -> mlua::Result<()> {
    let mut line = String::new();
    for (index, value) in given.iter().enumerate() {
        let spelled = |frame: &mut Frame| {
            let running = frame.running.as_ref().filter(|_| value.is_table());
            Ok(running.and_then(|running| Some(printed(running.host, &from_lua(value, Some(running.this)).ok()?))))
        };
        let text = with_frame(spelled)?
            .map_or_else(|| tostring.call::<mlua::LuaString>(value).map(|text| text.to_string_lossy()), Ok)?;
        Meter::charge(STEPS_OF_A_CALL + text.len() as u64 / 32);
        line.extend([if index > 0 { " " } else { "" }, &text]);
        line.truncate(line.floor_char_boundary(MAX_TEXT_BYTES));
    }
    with_frame(|frame| {
        match &mut frame.running {
            Some(running) => running.host.log(line),
            None if frame.vm.printed.borrow().len() < MAX_PRINTED_BY_TOP_LEVELS => {
                frame.vm.printed.borrow_mut().push(line)
            }
            None => {}
        }
        Ok(())
    })
}

impl Frame<'_> {
    fn call(&mut self, lua: &Lua, number: usize, given: MultiValue) -> mlua::Result<MultiValue> {
        let results = match self.vm.leftover.take() {
            Some(leftover) => leftover.map_err(mlua::Error::external)?,
            None => self.call_in_full(&self.vm.bindings[number], given)?,
        };
        results.iter().map(|result| to_lua(lua, result)).collect()
    }

    fn call_in_full(&mut self, binding: &Binding, given: MultiValue) -> mlua::Result<Vec<Value>> {
        let (function, this) = (binding.function, self.running.as_ref().map(|running| running.this));
        let (mut arguments, mut results) = (Arguments::new(), Vec::new());
        for (index, value) in given.iter().enumerate().take(function.parameters.len() + 1) {
            let name = || function.parameters.get(index).map_or("the last argument", |parameter| &parameter.name);
            arguments.push(
                from_lua(value, this).map_err(|refusal| refusal.of(&format!("In {}, {}", function.name, name())))?,
            );
        }
        if self.running.is_none()
            && let Some(result) = Operation::calculate(function, &arguments)
        {
            return Ok(vec![result.into()]);
        }
        self.running(&function.name)?;
        let mut give = |result| results.push(result);
        let outcome = self.perform(binding, |operation, caller| Some(operation.run(caller, &arguments, &mut give)));
        outcome.transpose().map_err(mlua::Error::external)?;
        Ok(results)
    }

    /// `None` if `run` has declined, or at a top level.
    #[inline(always)]
    fn perform(
        &mut self,
        binding: &Binding,
        run: impl FnOnce(&mut Operation, &mut Caller) -> Option<Result<()>>,
    ) -> Option<Result<()>> {
        if binding.looks_at_variables
            && self.running.is_some()
            && let Err(error) = self.return_tables(false)
        {
            return Some(Err(error));
        }
        let (vm, project, Running { host, this, dt, rows, .. }) = (self.vm, self.project, self.running.as_mut()?);
        if let Some(rows) = rows.filter(|_| !host.is_alive(*this)) {
            *this = rows.instances.iter().copied().rfind(|row| host.is_alive(*row)).unwrap_or(*this);
        }
        let mut caller =
            Caller { host: &mut **host, project, this: *this, dt: *dt, warnings: Vec::new(), work: STEPS_OF_A_CALL };
        let mut operation =
            binding.operation.take().unwrap_or_else(|| Operation::new(binding.function, project).into());
        let outcome = run(&mut operation, &mut caller);
        binding.operation.set(Some(operation));
        Meter::charge(if outcome.is_some() { caller.work } else { 0 });
        if !caller.warnings.is_empty() {
            caller.warnings.into_iter().for_each(|warning| caller.host.warn(vm.here(warning)));
        }
        outcome
    }

    fn run_graph(&mut self, lua: &Lua, name: String, given: mlua::Value) -> mlua::Result<mlua::Value> {
        let project = self.project;
        let id = project.find_asset(&[behavior::TYPE.id], &name).map_err(mlua::Error::external)?;
        let unknown = || {
            mlua::Error::external(Error::new(Code::IdUnknown, format!("Script.run found no behavior called {name:?}.")))
        };
        let graph = id.and_then(|id| project.asset(id)).ok_or_else(unknown)?;
        self.return_tables(false).map_err(mlua::Error::external)?;
        let Running { host, this, .. } = self.running("Script.run")?;
        let arguments = from_lua(&given, Some(*this)).map_err(|refusal| refusal.of("In Script.run, arguments"))?;
        if arguments.fields().is_none() && arguments != Value::Null && arguments != Vec::new().into() {
            return Err(mlua::Error::runtime("the arguments of Script.run go by name, as in { amount = 2 }"));
        }
        Meter::charge(STEPS_OF_A_CALL * (10 + graph.graph.nodes().len() as u64));
        to_lua(lua, &host.run_graph(*this, graph, &arguments).map_err(mlua::Error::external)?)
    }
}
