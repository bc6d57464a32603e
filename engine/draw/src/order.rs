//! The draw order of a running scene, mended where objects come, go or change their z.

use crate::DrawTable;
use std::cmp::Ordering;
use std::iter::successors;

/// Where the lineages of two objects part: on each side the topmost that is not shared, unless all of it is.
fn parting(mut ends: [u32; 2], parent: impl Fn(u32) -> Option<u32>) -> [Option<u32>; 2] {
    if ends[0] != ends[1] && parent(ends[0]) == parent(ends[1]) {
        return ends.map(Some);
    }
    let mut depths = ends.map(|end| successors(parent(end), |&above| parent(above)).count());
    let mut below = [None; 2];
    while ends[0] != ends[1] {
        let deepest = depths[0].max(depths[1]);
        if deepest == 0 {
            return ends.map(Some);
        }
        for side in 0..2 {
            if let Some(above) = parent(ends[side]).filter(|_| depths[side] == deepest) {
                (below[side], ends[side], depths[side]) = (Some(ends[side]), above, deepest - 1);
            }
        }
    }
    below
}

/// Which of two objects a walk through their tree meets first. `rank` orders siblings.
pub fn hierarchy_order(a: u32, b: u32, parent: impl Fn(u32) -> Option<u32>, rank: impl Fn(u32) -> u64) -> Ordering {
    let [a, b] = parting([a, b], parent).map(|sibling| sibling.map(&rank));
    a.cmp(&b)
}

/// All that decides where an object is drawn among the others.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Seat {
    pub parent: Option<u32>,
    pub rank: u64,
    /// In the family or else in the world, by its bits: -0 goes before 0.
    pub z: u64,
    pub is_in_family: bool,
    pub has_item: bool,
}

#[derive(Default)]
pub(crate) struct Seats(Vec<Seat>);

impl Seats {
    pub fn get(&self, id: u32) -> Seat {
        self.0.get(id as usize).copied().unwrap_or_default()
    }

    pub fn hierarchy_order(&self, a: u32, b: u32) -> Ordering {
        hierarchy_order(a, b, |id| self.get(id).parent, |id| self.get(id).rank)
    }

    fn draw_order(&self, a: u32, b: u32) -> Ordering {
        let z = |id| f64::from_bits(self.get(id).z);
        let side = |member| if z(member) < 0.0 { Ordering::Less } else { Ordering::Greater };
        match parting([a, b], |id| self.get(id).parent.filter(|_| self.get(id).is_in_family)) {
            [Some(a), Some(b)] => z(a).total_cmp(&z(b)).then_with(|| self.hierarchy_order(a, b)),
            [Some(a), None] => side(a),
            [None, Some(b)] => side(b).reverse(),
            [None, None] => Ordering::Equal,
        }
    }

    /// How many of `sorted` are drawn before an object.
    fn count_behind(&self, id: u32, sorted: &[u32]) -> usize {
        sorted.partition_point(|&other| self.draw_order(other, id).is_lt())
    }
}

#[derive(Default)]
pub(crate) struct Order {
    pub seats: Seats,
    /// Those with an item, back to front.
    ids: Vec<u32>,
    spare: Vec<u32>,
}

impl Order {
    /// Takes each object at most once, and with it all that is below it.
    pub fn reseat(&mut self, changes: &[(u32, Seat)], table: &mut DrawTable) {
        let Some(last_id) = changes.iter().map(|(id, _)| *id as usize).max() else { return };
        let leaving = changes.iter().filter(|(id, _)| self.seats.get(*id).has_item);
        let mut gaps = Vec::from_iter(leaving.map(|(id, _)| self.seats.count_behind(*id, &self.ids)));
        gaps.sort_unstable();
        self.close(&gaps, table);

        self.seats.0.resize(self.seats.0.len().max(last_id + 1), Seat::default());
        changes.iter().for_each(|&(id, seat)| self.seats.0[id as usize] = seat);
        let mut arriving = Vec::from_iter(changes.iter().filter(|(_, seat)| seat.has_item).map(|(id, _)| *id));
        arriving.sort_by(|&a, &b| self.seats.draw_order(a, b));
        self.merge(&arriving, table);
        table.foremost = self.ids.last().copied();
    }

    fn close(&mut self, gaps: &[usize], table: &mut DrawTable) {
        let Some(&first) = gaps.first() else { return };
        let mut kept = first;
        for (&gap, end) in gaps.iter().zip(gaps[1..].iter().copied().chain([self.ids.len()])) {
            if gap + 1 < end {
                table.afters.set(self.ids[gap + 1], self.ids[..kept].last().copied());
                self.ids.copy_within(gap + 1..end, kept);
                kept += end - gap - 1;
            }
        }
        self.ids.truncate(kept);
    }

    fn merge(&mut self, arriving: &[u32], table: &mut DrawTable) {
        let Some(&rearmost) = arriving.first() else { return };
        let start = self.seats.count_behind(rearmost, &self.ids);
        self.spare.clear();
        self.spare.extend(self.ids.drain(start..));
        let mut append = |run: &[u32]| {
            run.first().inspect(|&&first| table.afters.set(first, self.ids.last().copied()));
            self.ids.extend(run);
        };
        let mut rest = &self.spare[..];
        for &id in arriving {
            let behind;
            (behind, rest) = rest.split_at(self.seats.count_behind(id, rest));
            append(behind);
            append(&[id]);
        }
        append(rest);
    }
}
