//! The behaviors that there are, kept in order without a walk through the scene.

use crate::objects::{Life, Objects, Reader, Slots};
use std::cmp::Ordering;

/// In hierarchy order, with disabled ones.
#[derive(Default)]
pub(super) struct Roster(pub Vec<u32>);

/// Those that have come, gone, moved in the hierarchy or changed their status.
pub(super) struct Turnover {
    written: Slots,
    slot_count: usize,
    /// The ones that there are now, in hierarchy order.
    pub present: Vec<u32>,
}

impl Turnover {
    /// A checkpoint may have fewer slots than there were.
    pub fn concerns(&self, index: u32) -> bool {
        self.written.contains(index) || index as usize >= self.slot_count
    }
}

impl Roster {
    /// `None` if all is as it was.
    pub fn follow(&mut self, objects: &Objects) -> Option<Turnover> {
        let (mut written, before) = (Slots::default(), self.0.len());
        objects.statuses.take_written(Reader::Behaviors, &mut written);
        let mut present = written.to_vec();
        present.retain(|&index| {
            objects.statuses[index as usize].life == Life::Alive && objects.record(index).asset_type.is_behavior()
        });
        let order = |a: &u32, b: &u32| objects.hierarchy_order(*a, *b);
        present.sort_by(order);
        let turnover = Turnover { written, slot_count: objects.statuses.len(), present };
        self.0.retain(|&index| !turnover.concerns(index));
        merge(&mut self.0, &turnover.present, order);
        (self.0.len() != before || !turnover.present.is_empty()).then_some(turnover)
    }
}

/// Both are in order. It compares only a few for each new one.
pub(super) fn merge<T: Copy>(list: &mut Vec<T>, new: &[T], order: impl Fn(&T, &T) -> Ordering) {
    let mut end = list.len();
    list.extend(new);
    for (earlier, item) in new.iter().enumerate().rev() {
        let place = list[..end].partition_point(|old| order(old, item).is_le());
        list.copy_within(place..end, place + earlier + 1);
        (list[place + earlier], end) = (*item, place);
    }
}
