//! Running one event node for one instance.

use super::programs::{Compiled, Programs};
use crate::host::Context;
use crate::objects::Status;
use pinwheel_logic::{Entry, Event, Pulse};
use pinwheel_model::types::behavior;
use pinwheel_model::{Error, Handle, Result};
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Runner {
    pub programs: Programs,
    /// The game time that this tick covers, in seconds.
    pub dt: f64,
    /// The instances that traced programs record; all if there are none.
    pub watched: BTreeSet<Handle>,
}

#[derive(Clone, Copy)]
pub(crate) struct Listener {
    pub behavior: Handle,
    pub entry: Entry,
    pub compiled: u32,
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
        for &index in objects {
            let record = live.record(index);
            let compiled = record
                .asset_type
                .is(&behavior::TYPE)
                .then(|| self.programs.index_of(context.project, &record.asset_id));
            let Some(Some(compiled)) = compiled else { continue };
            let (program, behavior) = (&self.programs.compiled[compiled].program, live.handle(index));
            live.cells
                .extend(index, program.cells.iter().skip(live.cells[index].len()).map(|cell| cell.initial.clone()));
            let entries = program.entries.iter().filter(|entry| wanted(entry.event));
            listeners.extend(entries.map(|&entry| Listener { behavior, entry, compiled: compiled as u32 }));
        }
        listeners.sort_by_key(|listener| (listener.entry.event, listener.entry.topic, listener.entry.order));
        listeners
    }

    pub fn blame(&self, listener: Listener, error: Error) -> Error {
        self.programs.compiled[listener.compiled as usize].program.blame(listener.entry, error)
    }

    /// Fires as often as the node says, for as long as the instance `hears`.
    #[inline]
    pub fn run(&mut self, context: &mut Context, listener: Listener, hears: impl Fn(&Status) -> bool) -> Result<()> {
        let Listener { behavior: this, entry, compiled } = listener;
        let Compiled { program, machine, .. } = &mut self.programs.compiled[compiled as usize];
        let is_watched = !program.probes.is_empty() && (self.watched.is_empty() || self.watched.contains(&this));
        for round in 0.. {
            let status = &context.state.objects.statuses[this.index as usize];
            if status.generation != this.generation || !hears(status) {
                break;
            }
            match machine.run(context.project, program, Pulse { entry, this, dt: self.dt, round, is_watched }, context)
            {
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
