//! The behaviors that there are, kept in order without a walk through the scene.

use crate::objects::{Life, Objects, Reader, Slots};

/// In hierarchy order, with disabled ones.
#[derive(Default)]
pub(super) struct Roster(pub Vec<u32>);

impl Roster {
    /// Answers whether any has come, gone, moved in the hierarchy or changed its status.
    pub fn follow(&mut self, objects: &Objects) -> bool {
        let (mut written, before) = (Slots::default(), self.0.len());
        objects.statuses.take_written(Reader::Behaviors, &mut written);
        // A checkpoint may have fewer slots.
        self.0.retain(|&index| !written.contains(index) && (index as usize) < objects.statuses.len());
        let kept = self.0.len();
        written.for_each(|slot| {
            let is_wanted =
                objects.statuses[slot].life == Life::Alive && objects.record(slot as u32).asset_type.is_behavior();
            self.0.extend(is_wanted.then_some(slot as u32));
        });
        let order = |a: &u32, b: &u32| objects.hierarchy_order(*a, *b);
        self.0[kept..].sort_by(order);
        if let Some(first) = self.0.get(kept) {
            let start = self.0[..kept].partition_point(|other| order(other, first).is_lt());
            self.0[start..].sort_by(order);
        }
        kept < before.max(self.0.len())
    }
}
