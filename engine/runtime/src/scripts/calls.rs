//! Calls from a graph, a timer or outside into a script, and from a script into a graph.

use super::{Fault, Outline, Task, Turn, no_engine};
use crate::World;
use crate::host::Context;
use crate::input::{Input, InputKind, LoggedInput};
use crate::pointer::find;
use pinwheel_logic::api::CALLS_CELL;
use pinwheel_logic::{Callable, Program, Scene, Scripting};
use pinwheel_model::types::script;
use pinwheel_model::{Asset, Code, Error, Handle, Result, Value};
use serde_json::{Value as Json, json};
use std::sync::Arc;

impl<'a> Context<'a> {
    /// The scripts at an object and directly below it, with their assets.
    fn scripts_of(&self, object: Handle) -> Vec<(Handle, &'a Asset)> {
        let (project, family) = (self.project, [vec![object], self.children(object)].concat());
        family.into_iter().filter_map(|part| Some((part, project.asset_of(&script::TYPE, self.asset(part))?))).collect()
    }

    /// A script may be called before its first tick has given it its cells.
    fn prepare(&mut self, placed: Handle, asset: &Asset) -> Result<Arc<Outline>> {
        let cells = &mut self.state.objects.cells;
        if cells[placed.index].len() <= asset.variables.len() {
            let all = Program::of_script(self.project, asset, &[], 0).cells;
            cells.extend(placed.index, all.into_iter().skip(cells[placed.index].len()).map(|cell| cell.initial));
        }
        self.scratch.scripts.engine.ok_or_else(no_engine)?.outline(self.sources(), asset)
    }
}

impl Scripting for Context<'_> {
    fn call_script(&mut self, target: Handle, function: &str, arguments: &[Value]) -> Result<Option<Value>> {
        for (this, asset) in self.scripts_of(target) {
            let Ok(outline) = self.prepare(this, asset) else { continue };
            let Ok(function) = outline.functions.binary_search_by(|name| (**name).cmp(function)) else { continue };
            if self.is_stalled(&asset.id, &outline, function) {
                return Ok(Some(Value::Null));
            }
            let (dt, task) = (self.scratch.dt, Task::Call(function, arguments));
            return self.call_function(&asset.id, Turn { this, outline: &outline, dt, task }).map(Some);
        }
        Ok(None)
    }

    /// As in a graph, the callee's cells follow those of its caller; here, only while the call lasts.
    fn run_graph(&mut self, script: Handle, graph: &Asset, arguments: &Value) -> Result<Value> {
        let (project, first) = (self.project, self.state.objects.cells[script.index].len());
        let kept_at = project.asset(self.asset(script)).map_or(0, |asset| asset.variables.len()) + CALLS_CELL;
        let callable = match self.scratch.scripts.callables.get(&(graph.id.clone(), first)) {
            Some(callable) => callable.clone(),
            None => Arc::new(Callable::new(project, graph, first)?),
        };
        self.scratch.scripts.callables.insert((graph.id.clone(), first), callable.clone());

        let (own, cells) = (&callable.program.cells[first..], &mut self.state.objects.cells);
        let kept = cells[script.index][kept_at].clone();
        let resumed = |cell: &pinwheel_logic::Cell| {
            let fits = |value: &&Value| cell.initial == Value::Null || value.kind() == cell.initial.kind();
            kept.field(&cell.key).filter(fits).unwrap_or(&cell.initial).clone()
        };
        cells.extend(script.index, own.iter().map(resumed));
        let outcome = callable.run(project, script, arguments, self);

        let cells = &mut self.state.objects.cells;
        let mut values = cells[script.index].to_vec();
        for (cell, value) in own.iter().zip(values.split_off(first)) {
            values[kept_at].set_field(&cell.key, if value == cell.initial { Value::Null } else { value });
        }
        cells.replace(script.index, values);
        outcome
    }
}

impl World {
    /// Runs Luau between two ticks, in the first script at or directly below an object. It is logged if it changes
    /// anything, even where it then fails: the inner result is the snippet's own.
    pub fn evaluate(&mut self, object: &str, code: &str) -> Result<Result<Json>> {
        self.failure.clone().map_or(Ok(()), Err)?;
        if code.len() > script::MAX_SOURCE_BYTES {
            return Err(Error::new(Code::Limit, format!("A snippet has at most {} bytes.", script::MAX_SOURCE_BYTES)));
        }
        let (handle, before) = (self.state.objects.handle(find(&self.state.objects, object)?), self.hash());
        let outcome = self.run_snippet(handle, code);
        if self.hash() != before {
            let input = Input { player: 0, kind: InputKind::Snippet(object.into(), code.into()) };
            self.inputs.push(LoggedInput { tick: self.state.tick, input });
        }
        Ok(outcome.map(|value| json!(value)))
    }

    fn run_snippet(&mut self, object: Handle, code: &str) -> Result<Value> {
        let (behaviors, mut context) = self.split();
        let missing = || Error::new(Code::ComponentMissing, format!("{} has no script.", context.name(object)));
        let (this, asset) = context.scripts_of(object).into_iter().next().ok_or_else(missing)?;
        let outline = context.prepare(this, asset)?;
        context.scratch.signals.begin_tick();
        (context.scratch.tick_effort, context.scratch.dt) = (0, context.state.clock.scale * crate::TICK_SECONDS);
        let outcome =
            context.run_script(Turn { this, outline: &outline, dt: context.scratch.dt, task: Task::Snippet(code) });
        let mut failure = outcome.as_ref().err().filter(|fault| fault.ends_run).map(|fault| (*fault.error).clone());
        failure = failure.or_else(|| behaviors.conclude_snippet(&mut context).err());
        let refused = context.settle_scripts().into_iter().next();
        self.failure = failure.or_else(|| self.follow_checkpoints().err());
        let value = outcome.map_err(|Fault { error, .. }| *error)?;
        self.failure.clone().or(refused).map_or(Ok(value), Err)
    }
}
