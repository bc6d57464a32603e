//! Gives each function of the catalogue its place among the globals.

use crate::raw::{Meter, with_frame};
use crate::values::{from_lua, to_lua};
use crate::vm::{Frame, Running};
use mlua::{Lua, MultiValue, Table};
use pinwheel_logic::api::{Caller, FUNCTIONS, Function, Operation};
use pinwheel_logic::printed;
use pinwheel_model::types::behavior;
use pinwheel_model::{Code, Error, MAX_TEXT_BYTES, Value};
use smallvec::SmallVec;

/// A call of the engine takes about as long as this many rounds of a loop.
const STEPS_OF_A_CALL: u64 = 10;
const MAX_PRINTED_BY_TOP_LEVELS: usize = 500;
/// The nodes through which other logic may look at a table that is on loan.
const LOOKING_AT_VARIABLES: &[&str] = &["call_script", "get_value", "recall"];

pub fn bind(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let place = |name: &str, function: mlua::Function| match name.split_once('.') {
        None => globals.set(name, function),
        Some((namespace, name)) => {
            let table = globals.get::<Option<Table>>(namespace)?.map_or_else(|| lua.create_table(), Ok)?;
            table.set(name, function).and_then(|()| globals.set(namespace, table))
        }
    };
    for (number, function) in FUNCTIONS.iter().enumerate() {
        let looks = LOOKING_AT_VARIABLES.contains(&function.node());
        place(
            &function.name,
            lua.create_function(move |lua, given| {
                with_frame(|frame| frame.call(lua, (number, function, looks), given))
            })?,
        )?;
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
    #[inline]
    fn call(
        &mut self,
        lua: &Lua,
        (number, function, looks): (usize, &'static Function, bool),
        mut given: MultiValue,
    ) -> mlua::Result<MultiValue> {
        let (vm, project, this) = (self.vm, self.project, self.running.as_ref().map(|running| running.this));
        let mut arguments = SmallVec::<[Value; 6]>::new();
        for (index, value) in given.iter().enumerate().take(function.parameters.len() + 1) {
            let name = || function.parameters.get(index).map_or("The last argument", |parameter| &parameter.name);
            arguments.push(
                from_lua(value, this).map_err(|refusal| refusal.of(&format!("In {}, {}", function.name, name())))?,
            );
        }
        given.clear();
        if self.running.is_none()
            && let Some(result) = Operation::calculate(function, &arguments)
        {
            return Ok([mlua::Value::Number(result)].into_iter().collect());
        }
        if looks {
            self.return_tables(false).map_err(mlua::Error::external)?;
        }

        let Running { host, this, dt, .. } = self.running(&function.name)?;
        let mut caller =
            Caller { host: &mut **host, project, this: *this, dt: *dt, warnings: Vec::new(), work: STEPS_OF_A_CALL };
        let mut operation = vm.operations[number].take().unwrap_or_else(|| Operation::new(function, project).into());
        let mut converted = Ok(());
        let outcome = operation.run(&mut caller, &arguments, &mut |result| match to_lua(lua, &result) {
            Ok(result) => given.push_back(result),
            Err(error) => converted = Err(error),
        });
        vm.operations[number].set(Some(operation));
        Meter::charge(caller.work);
        caller.warnings.into_iter().for_each(|warning| caller.host.warn(vm.here(warning)));
        outcome.map_err(mlua::Error::external).and(converted).map(|()| given)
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
