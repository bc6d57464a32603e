//! What an editor sees of a run beside its picture: made only while one watches, and sent as changes.

use crate::history::History;
use pinwheel_model::{RunState, Trace, json_text};
use pinwheel_proto::Inspection;
use pinwheel_runtime::World;
use std::sync::Arc;

/// Keeps looking at a large scene from taking more than a small share of the time.
const OBJECTS_PER_TICK: usize = 200;
const TRACE_INTERVAL: u64 = 3;

#[derive(Clone)]
pub struct Insight {
    state: Arc<RunState>,
    trace: Arc<Trace>,
    document_edits: Arc<Vec<Arc<str>>>,
    can_undo: bool,
    can_redo: bool,
}

#[derive(Default)]
pub struct Inspector {
    /// In ticks; 0 while nobody watches.
    pub interval: u32,
    /// Each with the tick at which it was made.
    state: Option<(u64, Arc<RunState>)>,
    trace: Option<(u64, Arc<Trace>)>,
}

fn fresh<T>(known: &mut Option<(u64, Arc<T>)>, now: u64, interval: u64, make: impl FnOnce() -> T) -> Arc<T> {
    known.take_if(|(made_at, _)| now >= *made_at + interval);
    known.get_or_insert_with(|| (now, Arc::new(make()))).1.clone()
}

impl Inspector {
    pub fn forget(&mut self) {
        (self.state, self.trace) = (None, None);
    }

    /// While the clock stands, every tick is shown.
    pub fn look(&mut self, world: &World, history: &History, is_ticking: bool) -> Option<Insight> {
        let ticks = |interval: u64| if is_ticking { interval } else { 1 };
        let interval = u64::from(self.interval).max((world.object_count() / OBJECTS_PER_TICK) as u64);
        (self.interval > 0).then(|| Insight {
            state: fresh(&mut self.state, world.tick(), ticks(interval), || world.run_state()),
            trace: fresh(&mut self.trace, world.tick(), ticks(TRACE_INTERVAL), || world.trace()),
            document_edits: history.document_edits.clone(),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
        })
    }
}

impl Insight {
    pub fn since(&self, last: Option<&Insight>) -> Inspection {
        let is_new = |last: &Insight| !Arc::ptr_eq(&last.state, &self.state);
        let changes = last.is_none_or(is_new).then(|| self.state.changes_since(last.map(|last| &*last.state)));
        let sent = last.map_or(&[][..], |last| &last.document_edits);
        let known_edits = sent.iter().zip(&*self.document_edits).take_while(|(sent, own)| sent == own).count();
        Inspection {
            document_edits_json: self.document_edits[known_edits..].iter().map(|edit| edit.to_string()).collect(),
            changes_json: changes.flatten().as_ref().map(json_text),
            trace_json: last.is_none_or(|last| last.trace != self.trace).then(|| json_text(&self.trace)),
            document_edits_undone: (sent.len() - known_edits) as u32,
            can_undo: self.can_undo,
            can_redo: self.can_redo,
        }
    }
}
