use super::{Run, Subject};
use pinwheel_logic::AnimationNotice;
use pinwheel_model::Handle;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The events that were passed during this tick, and the animations that finished.
#[derive(Default)]
pub(crate) struct Notices {
    all: Vec<AnimationNotice>,
    by_hearer: BTreeMap<Subject, Vec<usize>>,
}

impl Notices {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn all(&self) -> &[AnimationNotice] {
        &self.all
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.by_hearer.clear();
    }

    pub(super) fn add(&mut self, run: &Run, event: Option<&Arc<str>>) {
        for hearer in run.hearers.into_iter().filter(Option::is_some).chain([run.subject]) {
            self.by_hearer.entry(hearer).or_default().push(self.all.len());
        }
        self.all.push(AnimationNotice { animation: run.animation.clone(), object: run.subject, event: event.cloned() });
    }

    /// Each once, in the order in which they happened.
    pub(super) fn heard_by(&self, hearers: [Option<Handle>; 2]) -> Vec<&AnimationNotice> {
        let heard = hearers.iter().chain([&None]).filter_map(|hearer| self.by_hearer.get(hearer));
        BTreeSet::from_iter(heard.flatten()).into_iter().map(|&index| &self.all[index]).collect()
    }
}
