//! Delivering an event to a placed script.

use super::batch::Groups;
use super::{Fault, Outline, ScriptEngine, Sources, Task, Turn, edition, no_engine};
use crate::TICK_SECONDS;
use crate::host::Context;
use crate::objects::Status;
use pinwheel_logic::api::{UPDATED_CELL, occurrence};
use pinwheel_logic::{Entry, Event, Program};
use pinwheel_model::{Asset, Code, Error, Handle, Id, Project, Result, Value};
use std::sync::Arc;

pub(crate) struct Script {
    asset: Id,
    /// How many variables it declares.
    declared: usize,
    outline: Result<Arc<Outline>>,
    groups: Groups,
}

impl Script {
    /// One that does not load says so with each update.
    pub fn load(engine: Option<&dyn ScriptEngine>, project: &Project, asset: &Asset) -> (Self, Program) {
        let sources = Sources { project, edition: edition(project) };
        let outline = engine.ok_or_else(no_engine).and_then(|engine| engine.outline(sources, asset));
        let mut program = match &outline {
            Ok(outline) => Program::of_script(project, asset, &outline.functions, outline.order),
            Err(_) => Program::of_script(project, asset, &["update".into()], 0),
        };
        if outline.as_ref().is_ok_and(|outline| outline.interval == 1) {
            // Under another key, a live edit drops what the cell had. It would be stale once the tick rate is back.
            program.cells[asset.variables.len() + UPDATED_CELL].key = "#unused".into();
        }
        program.errors.extend(outline.clone().err());
        (Self { asset: asset.id.clone(), declared: asset.variables.len(), outline, groups: Groups::default() }, program)
    }

    /// Whether one call of this entry serves all instances.
    pub fn is_for_all(&self, entry: Entry) -> bool {
        entry.event == Event::Update && self.outline.as_ref().map_or(true, |outline| outline.columns.is_some())
    }

    pub fn set_members(&mut self, members: Vec<Handle>) {
        self.groups = Groups::of(members);
    }

    #[inline]
    pub fn run(
        &mut self,
        context: &mut Context,
        this: Handle,
        entry: Entry,
        hears: impl Fn(&Status) -> bool,
    ) -> Result<()> {
        let outline = match &self.outline {
            Ok(outline) => &**outline,
            Err(error) => {
                context.report(error.clone());
                return Ok(());
            }
        };
        let (function, is_update) = (entry.function(), entry.event == Event::Update);
        if is_update && !context.state.tick.is_multiple_of(outline.interval)
            || context.is_stalled(&self.asset, outline, function)
        {
            return Ok(());
        }
        if is_update && outline.columns.is_some() {
            return self.groups.run(context, &self.asset, outline, function);
        }
        for round in 0.. {
            let status = &context.state.objects.statuses[this.index as usize];
            if status.generation != this.generation || !hears(status) {
                break;
            }
            if is_update {
                let dt = context.since_update(this, self.declared, outline);
                return context
                    .call_function(&self.asset, Turn { this, outline, dt, task: Task::Update(function) })
                    .map(drop);
            }
            let project = context.project;
            let Some(arguments) = occurrence(context, project, this, entry, &outline.functions, round) else { break };
            let (dt, task) = (context.scratch.dt, Task::Call(function, &arguments));
            context.call_function(&self.asset, Turn { this, outline, dt, task })?;
        }
        Ok(())
    }
}

impl Context<'_> {
    /// The seconds that an update covers.
    #[inline]
    pub(super) fn since_update(&mut self, this: Handle, declared: usize, outline: &Outline) -> f64 {
        if outline.interval == 1 {
            return self.scratch.dt;
        }
        let objects = &mut self.state.objects;
        let age = objects.ages[this.index as usize];
        let updated = std::mem::replace(&mut objects.cells[this.index][declared + UPDATED_CELL], age.into());
        // A live edit may have given it its tick rate long after its start.
        let first = (age - outline.interval as f64 * self.scratch.dt / TICK_SECONDS).max(0.0);
        (age - if updated == Value::Null { first } else { updated.number() }) * TICK_SECONDS
    }

    #[inline]
    pub(super) fn is_stalled(&self, script: &Id, outline: &Outline, function: usize) -> bool {
        let stalled = &self.state.schedule.stalled;
        !stalled.is_empty() && stalled.contains(&(script.clone(), outline.functions[function].clone()))
    }

    /// An error in it is reported and gives nothing, unless it ends the run.
    #[inline]
    pub(super) fn call_function(&mut self, script: &Id, turn: Turn) -> Result<Value> {
        let (outline, function) = match turn.task {
            Task::Call(function, _) | Task::Update(function) | Task::Batch(function, _) => (turn.outline, function),
            Task::Snippet(_) => (turn.outline, 0),
        };
        self.run_script(turn).or_else(|fault| self.survive(fault, script, &outline.functions[function]))
    }

    /// A function that ran away would do so with every tick, and slow the whole server.
    #[cold]
    fn survive(&mut self, Fault { error, ends_run }: Fault, script: &Id, function: &Arc<str>) -> Result<Value> {
        let mut error: Error = *error;
        if ends_run {
            return Err(error);
        }
        if error.code == Code::ScriptBudget {
            self.state.schedule.stalled.insert((script.clone(), function.clone()));
            error.hint = Some(format!(
                "{} {function} is not called again until a script is edited.",
                error.hint.unwrap_or_default()
            ));
        }
        self.report(error);
        Ok(Value::Null)
    }
}
