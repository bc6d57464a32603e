//! Playing the last ticks over and over with the recorded input, under whatever the logic has become.

use crate::Runtime;
use pinwheel_model::{Code, Error, Project, Result};
use pinwheel_runtime::{LiveEdit, LoggedInput, World};
use serde_json::json;
use std::{ops::Range, sync::Arc};

pub(crate) struct Loop {
    ticks: Range<u64>,
    inputs: Vec<LoggedInput>,
    /// The world as the current lap began, which spares the next one replaying every edit.
    start: Option<(Arc<Project>, Vec<u8>)>,
}

#[doc(hidden)]
impl Runtime {
    pub fn start_loop(&mut self, ticks: u64) -> Result<()> {
        let ticks = self.tick().saturating_sub(ticks)..self.tick();
        if ticks.is_empty() {
            return Err(Error::new(Code::RuntimeArg, "There is nothing to loop yet.").hint("Play for a moment first."));
        }
        let logged = self.timeline.log.read(0).map(|(_, logged)| logged);
        let inputs = logged.filter(|logged| ticks.contains(&logged.tick) && !logged.is_edit()).collect();
        // What was done to running objects belongs to the moment at which it was done.
        let edits = self.edits_after(ticks.start).into_iter().filter_map(|edit| edit.for_assets()).collect();
        self.seek(ticks.start)?;
        self.carry_over(edits);
        self.looping = Some(Loop { ticks, inputs, start: None });
        Ok(())
    }

    /// The run goes on from where the lap has got to.
    pub fn end_loop(&mut self) {
        self.looping = None;
    }

    pub fn looped_ticks(&self) -> Option<Range<u64>> {
        self.looping.as_ref().map(|looping| looping.ticks.clone())
    }

    fn edits_after(&self, tick: u64) -> Vec<LiveEdit> {
        self.edits().filter(|(at, _)| *at > tick).map(|(_, edit)| edit).collect()
    }

    /// An edit may name an object that the lap has yet to spawn; what it does to the document holds all the same.
    fn carry_over(&mut self, edits: Vec<LiveEdit>) {
        for edit in edits {
            let lasting = edit.for_assets();
            let bare = lasting.clone().map(|edit| LiveEdit { lasting: edit.lasting, ..LiveEdit::nothing() });
            [Some(edit), lasting, bare].into_iter().flatten().any(|edit| self.apply(edit).is_ok());
        }
    }

    /// Comes before each step.
    pub(crate) fn follow_loop(&mut self) -> Result<()> {
        let Some(mut looping) = self.looping.take() else { return Ok(()) };
        if let Some((document, state)) = &looping.start
            && (self.tick() >= looping.ticks.end || self.has_ended())
        {
            let (from, edits) = (self.tick(), self.edits_after(looping.ticks.start));
            self.world.give_way_to(World::restore(document.clone(), state)?);
            self.note_jump("lap", json!({ "from": from }));
            self.is_rewound = true;
            self.carry_over(edits);
        }
        let tick = self.tick();
        if tick == looping.ticks.start {
            looping.start = Some((self.world.document().clone(), self.world.snapshot()?));
        }
        let due = &looping.inputs[looping.inputs.partition_point(|logged| logged.tick < tick)..];
        for logged in due.iter().take_while(|logged| logged.tick == tick) {
            // An edit may have removed the action.
            self.input(logged.input.clone()).ok();
        }
        self.looping = Some(looping);
        Ok(())
    }
}
