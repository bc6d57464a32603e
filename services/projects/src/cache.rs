//! The projects that were used last, so that a batch of edits need not load its document again.

use crate::stored::{Head, Stored};
use pinwheel_model::Project;
use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

/// Of JSON. The loaded projects take about twice as much again.
const MAX_BYTES: usize = 48 << 20;
const MAX_COUNT: usize = 256;

pub struct Open {
    pub stored: Stored,
    /// What `stored.text` loads as, under the project's id.
    pub project: Project,
}

/// Oldest first.
#[derive(Default)]
pub struct Cache(Mutex<VecDeque<Open>>);

impl Cache {
    /// Only if no replica has changed it since. It leaves the cache, so a failed save cannot leave it half edited.
    pub fn take(&self, id: &str, head: Head) -> Option<Open> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = entries.iter().position(|open| open.project.id == id && open.stored.head == head)?;
        entries.remove(index)
    }

    pub fn put(&self, open: Open) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|other| other.project.id != open.project.id);
        entries.push_back(open);
        while entries.len() > MAX_COUNT || entries.iter().map(|open| open.stored.text.len()).sum::<usize>() > MAX_BYTES
        {
            entries.pop_front();
        }
    }
}

#[test]
fn an_entry_serves_only_its_own_head_and_the_oldest_makes_room() {
    let (cache, head) = (Cache::default(), Head { revision: 1, modified_us: 7 });
    for id in ["a", "b", "c"] {
        let mut project = Project::blank(id, &mut pinwheel_model::IdSource::new(1)).unwrap();
        project.id = id.into();
        let stored = Stored { head, text: " ".repeat(MAX_BYTES / 2), backlog: crate::stored::Backlog::empty(0) };
        cache.put(Open { stored, project });
    }
    for other in [Head { revision: 2, ..head }, Head { modified_us: 8, ..head }] {
        assert!(cache.take("b", other).is_none());
    }
    assert_eq!(["a", "b", "c", "c"].map(|id| cache.take(id, head).is_some()), [false, true, true, false]);
}
