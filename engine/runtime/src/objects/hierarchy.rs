//! Linking objects to their parents, and telling which of two comes first without walking the tree.

use super::{Life, Objects};
use pinwheel_model::AssetType;
use pinwheel_model::types::{camera, grid};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

/// The types that a tick looks for.
static SOUGHT: [&AssetType; 2] = [&camera::TYPE, &grid::TYPE];

/// It follows from the objects, so no snapshot holds it.
#[derive(Clone, Default)]
pub(super) struct Hierarchy {
    /// By slot. They rise along every list of siblings.
    ranks: Vec<u64>,
    last_rank: u64,
    sought: BTreeSet<u32>,
}

impl Objects {
    /// For objects that have been read back.
    pub fn rank_all(&mut self) {
        self.hierarchy = Hierarchy::default();
        let children = self.records.iter().flatten().flat_map(|record| &record.children);
        Vec::from_iter(self.top_level.iter().chain(children).copied()).into_iter().for_each(|index| self.enlist(index));
    }

    fn enlist(&mut self, index: u32) {
        let is_sought = SOUGHT.contains(&self.record(index).asset_type);
        let Hierarchy { ranks, last_rank, sought } = &mut self.hierarchy;
        ranks.resize(self.records.len(), 0);
        *last_rank += 1;
        ranks[index as usize] = *last_rank;
        sought.extend(is_sought.then_some(index));
    }

    /// Puts an object that is in no list of siblings last under a parent.
    pub fn attach(&mut self, index: u32, parent: Option<u32>) {
        self.parents[index as usize] = parent;
        match parent {
            Some(parent) => self.record_mut(parent).children.push(index),
            None => self.top_level.push(index),
        }
        self.enlist(index);
    }

    /// Takes objects out of their lists of siblings, at the cost of those that follow them there.
    pub fn detach(&mut self, objects: &[u32]) {
        let mut families = BTreeMap::<_, Vec<u32>>::new();
        for &index in objects {
            families.entry(self.parents[index as usize]).or_default().push(index);
            self.hierarchy.sought.remove(&index);
        }
        let rank = |index: &u32| self.hierarchy.ranks[*index as usize];
        for (parent, mut leaving) in families {
            leaving.sort_unstable_by_key(rank);
            let first = |siblings: &[u32]| siblings.partition_point(|sibling| rank(sibling) < rank(&leaving[0]));
            let take_out = |siblings: &mut Vec<u32>| {
                let mut leaving = leaving.iter().peekable();
                let rest = siblings.split_off(first(siblings));
                siblings.extend(rest.iter().filter(|sibling| leaving.next_if_eq(sibling).is_none()));
            };
            match parent.map(|parent| &mut self.records[parent as usize]) {
                Some(parent) => parent.iter_mut().for_each(|parent| take_out(&mut parent.children)),
                None => self.top_level.change_from(first(&self.top_level), take_out),
            }
        }
    }

    pub fn rank(&self, index: u32) -> u64 {
        self.hierarchy.ranks[index as usize]
    }

    pub fn hierarchy_order(&self, a: u32, b: u32) -> Ordering {
        pinwheel_draw::hierarchy_order(a, b, |index| self.parents[index as usize], |index| self.rank(index))
    }

    /// The cameras or the grids that have not been destroyed, in hierarchy order.
    pub fn all_of(&self, asset_type: &AssetType) -> Vec<u32> {
        debug_assert!(SOUGHT.contains(&asset_type));
        let is_wanted = |index: &u32| {
            self.statuses[*index as usize].life != Life::Doomed && self.record(*index).asset_type.is(asset_type)
        };
        let mut found = Vec::from_iter(self.hierarchy.sought.iter().copied().filter(is_wanted));
        found.sort_by(|&a, &b| self.hierarchy_order(a, b));
        found
    }

    pub fn active_of(&self, asset_type: &AssetType) -> impl Iterator<Item = u32> {
        self.all_of(asset_type).into_iter().filter(|&index| self.statuses[index as usize].is_active)
    }
}
