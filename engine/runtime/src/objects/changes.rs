//! What has happened to colliders, rigidbodies and joints, so that physics never has to search the scene for it.

use super::{Column, Objects};
use pinwheel_model::types::{collider, joint, rigidbody};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    pub(super) marks: Column<Mark>,
    moved: Vec<u32>,
    /// Each with whether one of its own properties changed.
    altered: BTreeMap<u32, bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Mark {
    /// There has never been a part at or below the object, so moving it concerns nobody.
    #[default]
    Bare,
    Still,
    Moved,
}

impl Changes {
    #[inline]
    pub(super) fn note_move(&mut self, index: u32) {
        if self.marks[index as usize] == Mark::Still {
            self.marks[index as usize] = Mark::Moved;
            self.moved.push(index);
        }
    }
}

impl Objects {
    fn is_part(&self, index: u32) -> bool {
        let asset_type = self.record(index).asset_type;
        [&collider::TYPE, &rigidbody::TYPE, &joint::TYPE].into_iter().any(|part| asset_type.is(part))
    }

    /// Whether there may be a part at or below an object.
    pub fn bears_parts(&self, index: u32) -> bool {
        self.changes.marks[index as usize] != Mark::Bare
    }

    #[inline]
    pub fn note_move(&mut self, index: u32) {
        self.changes.note_move(index);
    }

    /// For an object that came, is about to go, was switched, has another parent, or `has_new_values`.
    pub fn note_alteration(&mut self, index: u32, has_new_values: bool) {
        if !self.is_part(index) {
            return;
        }
        *self.changes.altered.entry(index).or_default() |= has_new_values;
        for above in std::iter::successors(Some(index), |&index| self.parents[index as usize]) {
            let mark = &mut self.changes.marks[above as usize];
            *mark = if *mark == Mark::Bare { Mark::Still } else { *mark };
        }
    }

    /// The slots may have been freed or used again since.
    pub fn take_altered(&mut self) -> BTreeMap<u32, bool> {
        std::mem::take(&mut self.changes.altered)
    }

    /// All that may be somewhere else now and has a part at or below it.
    pub fn take_moved(&mut self) -> Vec<u32> {
        let mut found = Vec::new();
        // A crowd moves its members in another order than one pulse after the other would.
        self.changes.moved.sort_unstable();
        for root in std::mem::take(&mut self.changes.moved) {
            if self.changes.marks[root as usize] == Mark::Moved {
                self.changes.marks[root as usize] = Mark::Still;
                self.add_bearers(root, &mut found);
            }
        }
        found
    }

    /// The objects from `root` down that may have a part at or below them, parents first.
    pub fn add_bearers(&self, root: u32, found: &mut Vec<u32>) {
        let mut next = found.len();
        found.push(root);
        while let Some(&index) = found.get(next) {
            let children = self.records[index as usize].iter().flat_map(|record| &record.children);
            found.extend(children.filter(|&&child| self.bears_parts(child)));
            next += 1;
        }
    }
}
