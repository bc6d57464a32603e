//! Running one event node for one instance.

use super::programs::{Compiled, Programs};
use crate::host::Context;
use crate::objects::Status;
use pinwheel_logic::{Entry, Event, Pulse};

use pinwheel_model::{Error, Handle, Id, Result};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct Runner {
    pub programs: Programs,

    /// The instances that traced programs record; all if there are none.
    pub watched: BTreeSet<Handle>,
}

#[derive(Clone, Copy)]
pub(crate) struct Listener {
    pub behavior: Handle,
    pub entry: Entry,
    pub compiled: u32,
}

impl Listener {
    /// What orders listeners before the hierarchy does.
    pub fn turn(&self) -> (Event, u32, i32) {
        (self.entry.event, self.entry.topic, self.entry.order)
    }
}

impl Runner {
    /// Of those `objects` that are behaviors: by event and topic, then Order, then the order given, then node creation order.
    pub fn listeners(
        &mut self,
        context: &mut Context,
        objects: &[u32],
        wanted: impl Fn(Event) -> bool,
    ) -> Vec<Listener> {
        let (live, mut listeners) = (&mut context.state.objects, Vec::new());
        // Neighbours mostly have the same asset.
        let mut last = None::<(Id, _)>;
        for &index in objects {
            let record = live.record(index);
            if !record.asset_type.is_behavior() {
                continue;
            }
            last.take_if(|(asset, _)| *asset != record.asset_id);
            let look_up = || (record.asset_id.clone(), self.programs.index_of(context.project, &record.asset_id));
            let Some(compiled) = last.get_or_insert_with(look_up).1 else { continue };
            let (program, behavior) = (&self.programs.compiled[compiled].program, live.handle(index));
            live.cells
                .extend(index, program.cells.iter().skip(live.cells[index].len()).map(|cell| cell.initial.clone()));
            let entries = program.entries.iter().filter(|entry| wanted(entry.event));
            listeners.extend(entries.map(|&entry| Listener { behavior, entry, compiled: compiled as u32 }));
        }
        listeners.sort_by_key(Listener::turn);
        listeners
    }

    /// Of the listeners that one call serves, the first stays, and its script learns of them all.
    pub fn merge_batches(&mut self, listeners: &mut Vec<Listener>) {
        let (compiled, mut members) = (&mut self.programs.compiled, BTreeMap::<_, Vec<_>>::new());
        listeners.retain(|listener| {
            let script = compiled[listener.compiled as usize].script.as_ref();
            !script.is_some_and(|script| script.is_for_all(listener.entry)) || {
                let members = members.entry((listener.compiled, listener.entry.function())).or_default();
                members.push(listener.behavior);
                members.len() == 1
            }
        });
        for ((index, _), members) in members {
            if let Some(script) = &mut compiled[index as usize].script {
                script.set_members(members);
            }
        }
    }

    pub fn blame(&self, listener: Listener, error: Error) -> Error {
        self.programs.compiled[listener.compiled as usize].program.blame(listener.entry, error)
    }

    /// Fires as often as the node says, for as long as the instance `hears`.
    #[inline]
    pub fn run(&mut self, context: &mut Context, listener: Listener, hears: impl Fn(&Status) -> bool) -> Result<()> {
        let Listener { behavior: this, entry, compiled } = listener;
        let Compiled { program, machine, script, .. } = &mut self.programs.compiled[compiled as usize];
        if let Some(script) = script {
            return script.run(context, this, entry, hears);
        }
        let is_watched = !program.probes.is_empty() && (self.watched.is_empty() || self.watched.contains(&this));
        for round in 0.. {
            let status = &context.state.objects.statuses[this.index as usize];
            if status.generation != this.generation || !hears(status) {
                break;
            }
            match machine.run(
                context.project,
                program,
                Pulse { entry, this, dt: context.scratch.dt, round, is_watched },
                context,
            ) {
                Ok(true) if entry.is_polled => {}
                Ok(_) => break,
                // A graph is broken half of the time while it is being edited, which must not end the run.
                Err(error) if context.state.was_edited && program.errors.contains(&error) => {
                    context.report(error);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
