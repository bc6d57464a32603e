//! Places boxes that wires join. A flow runs along one line, with the values that each step needs below it.

use crate::GRID;
use pinwheel_geometry::{DVec2, Rect, dvec2};

const COLUMN_GAP: f64 = 2.0 * GRID;
/// The least room around a box. Places are on the grid, so most get more.
const CLEARANCE: f64 = 6.0;

pub(super) struct Block {
    /// Around its own position.
    pub rect: Rect,
    pub was_at: DVec2,
    pub is_group: bool,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub block: usize,
    pub y: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Wire {
    pub from: End,
    pub to: End,
    pub is_flow: bool,
}

fn up_to_grid(length: f64) -> f64 {
    (length / GRID - 1e-9).ceil() * GRID
}

/// A position for each block, none of them negative.
pub(super) fn arrange(blocks: &[Block], wires: Vec<Wire>) -> Vec<DVec2> {
    let net = Net::new(blocks, wires);
    let (xs, mut places, mut top) = (net.columns(), vec![DVec2::ZERO; blocks.len()], 0.0);
    for island in net.islands() {
        let rows = Rows::of(&net, &xs, &island);
        let corner = rows.iter().map(|(_, at)| *at).fold(DVec2::INFINITY, DVec2::min);
        let mut bottom = top;
        for (block, at) in rows {
            places[block] = at - corner + dvec2(0.0, top);
            let gap = if blocks[block].is_group { GRID } else { 2.0 * CLEARANCE };
            bottom = f64::max(bottom, places[block].y + blocks[block].rect.max.y + gap);
        }
        top = up_to_grid(bottom);
    }
    places
}

/// The blocks with their wires, less those that would close a loop.
struct Net<'a> {
    blocks: &'a [Block],
    /// For each block, from its top port down.
    inputs: Vec<Vec<Wire>>,
    outputs: Vec<Vec<Wire>>,
    /// Each after all that lead to it.
    order: Vec<usize>,
}

impl<'a> Net<'a> {
    fn new(blocks: &'a [Block], mut wires: Vec<Wire>) -> Self {
        let (mut inputs, mut outputs) = (vec![Vec::new(); blocks.len()], vec![Vec::new(); blocks.len()]);
        wires.sort_by(|a, b| a.from.y.total_cmp(&b.from.y));
        wires.iter().for_each(|wire| outputs[wire.from.block].push(*wire));
        wires.sort_by(|a, b| a.to.y.total_cmp(&b.to.y));
        wires.iter().for_each(|wire| inputs[wire.to.block].push(*wire));

        // Starting where flows start, and following them first, leaves the wire that leads back as the one to drop.
        let has_flow = |wires: &[Wire]| wires.iter().any(|wire| wire.is_flow);
        let mut starts: Vec<_> = (0..blocks.len()).collect();
        starts.sort_by_key(|block| (!has_flow(&outputs[*block]), has_flow(&inputs[*block])));
        let (mut order, mut is_seen) = (Vec::new(), vec![false; blocks.len()]);
        let mut pending: Vec<_> = starts.into_iter().rev().map(|start| (start, false)).collect();
        while let Some((block, is_finished)) = pending.pop() {
            if is_finished {
                order.push(block);
            } else if !std::mem::replace(&mut is_seen[block], true) {
                pending.push((block, true));
                for is_flow in [false, true] {
                    let onward = outputs[block].iter().filter(|wire| wire.is_flow == is_flow);
                    pending.extend(onward.map(|wire| (wire.to.block, false)));
                }
            }
        }
        order.reverse();
        let mut rank = vec![0; blocks.len()];
        order.iter().enumerate().for_each(|(place, block)| rank[*block] = place);
        for wires in inputs.iter_mut().chain(&mut outputs) {
            wires.retain(|wire| rank[wire.from.block] < rank[wire.to.block]);
        }
        Self { blocks, inputs, outputs, order }
    }

    fn is_step(&self, block: usize) -> bool {
        self.inputs[block].iter().chain(&self.outputs[block]).any(|wire| wire.is_flow)
    }

    /// From a block's position to that of one that it leads to.
    fn stride(&self, block: usize) -> f64 {
        up_to_grid(self.blocks[block].rect.max.x) + COLUMN_GAP
    }

    fn columns(&self) -> Vec<f64> {
        let mut xs = vec![0.0; self.blocks.len()];
        let mut is_claimed = vec![false; self.blocks.len()];
        // The first step that needs a value keeps room for it, below the step before.
        for &step in self.order.iter().filter(|block| self.is_step(**block)) {
            let before = self.inputs[step].iter().filter(|wire| wire.is_flow).map(|wire| xs[wire.from.block]);
            let (margin, mut pending) = (before.fold(0.0, f64::max), vec![(step, false)]);
            while let Some((block, has_sources)) = pending.pop() {
                let sources = self.inputs[block].iter().map(|wire| wire.from.block);
                if has_sources {
                    xs[block] = sources.map(|source| xs[source] + self.stride(source)).fold(margin, f64::max);
                } else if !std::mem::replace(&mut is_claimed[block], true) {
                    pending.push((block, true));
                    pending.extend(sources.filter(|source| !self.is_step(*source)).map(|source| (source, false)));
                }
            }
        }
        for &block in self.order.iter().filter(|block| !is_claimed[**block]) {
            let sources = self.inputs[block].iter().map(|wire| wire.from.block);
            xs[block] = sources.map(|source| xs[source] + self.stride(source)).fold(0.0, f64::max);
        }
        for &block in self.order.iter().rev().filter(|block| !self.is_step(**block)) {
            let nearest_reader = self.outputs[block].iter().map(|wire| xs[wire.to.block]).reduce(f64::min);
            xs[block] = nearest_reader.map_or(xs[block], |x| x - self.stride(block));
        }
        xs
    }

    /// The sets of blocks that wires join, from the top down as they stood. Each is in the order of its blocks.
    fn islands(&self) -> Vec<Vec<usize>> {
        let mut from_the_top: Vec<_> = (0..self.blocks.len()).collect();
        let was_at = |block: &usize| self.blocks[*block].was_at;
        from_the_top.sort_by(|a, b| was_at(a).y.total_cmp(&was_at(b).y).then(was_at(a).x.total_cmp(&was_at(b).x)));
        let (mut islands, mut is_seen) = (Vec::new(), vec![false; self.blocks.len()]);
        for first in from_the_top {
            let (mut island, mut pending) = (Vec::new(), vec![first]);
            while let Some(block) = pending.pop() {
                if !std::mem::replace(&mut is_seen[block], true) {
                    island.push(block);
                    let wires = self.inputs[block].iter().chain(&self.outputs[block]);
                    pending.extend(wires.flat_map(|wire| [wire.from.block, wire.to.block]));
                }
            }
            island.sort();
            islands.extend((!island.is_empty()).then_some(island));
        }
        islands
    }
}

/// The room that one island has taken so far.
#[derive(Default)]
struct Rows {
    taken: Vec<Rect>,
}

struct Request {
    block: usize,
    y: f64,
    /// The flow that arrives, from where it leaves.
    arrival: Option<(DVec2, Wire)>,
    /// It goes below all that was placed from this index of `taken` on.
    below: Option<usize>,
}

impl Rows {
    fn of(net: &Net, xs: &[f64], island: &[usize]) -> Vec<(usize, DVec2)> {
        let is_event = |block: &&usize| net.is_step(**block) && net.inputs[**block].iter().all(|wire| !wire.is_flow);
        let is_result = |block: &&usize| net.outputs[**block].is_empty();
        let roots = island.iter().filter(is_event).chain(island.iter().filter(is_result)).chain(island);
        let mut pending: Vec<_> =
            roots.rev().map(|&block| Request { block, y: 0.0, arrival: None, below: Some(0) }).collect();
        let (mut rows, mut places) = (Self::default(), std::collections::BTreeMap::new());
        while let Some(request) = pending.pop() {
            let block = request.block;
            if places.contains_key(&block) {
                continue;
            }
            let at = rows.take(net.blocks[block].rect, xs[block], &request);
            places.insert(block, at);

            let exits: Vec<_> = net.outputs[block].iter().filter(|wire| wire.is_flow).collect();
            let mut next = Vec::new();
            for wire in net.inputs[block].iter().filter(|wire| !net.is_step(wire.from.block)) {
                next.push(Request {
                    block: wire.from.block,
                    y: at.y + wire.to.y - wire.from.y,
                    arrival: None,
                    below: None,
                });
            }
            for (place, wire) in exits.into_iter().enumerate() {
                let leaves = at + dvec2(net.blocks[block].rect.max.x, wire.from.y);
                let (y, below) = (leaves.y - wire.to.y, (place > 0).then_some(rows.taken.len()));
                next.push(Request { block: wire.to.block, y, arrival: Some((leaves, *wire)), below });
            }
            pending.extend(next.into_iter().rev());
        }
        places.into_iter().collect()
    }

    fn take(&mut self, shape: Rect, x: f64, request: &Request) -> DVec2 {
        let under = |other: &Rect| up_to_grid(other.max.y + CLEARANCE - shape.min.y);
        let left = request.arrival.map_or(f64::MIN, |(leaves, _)| leaves.x);
        let earlier =
            request.below.into_iter().flat_map(|first| &self.taken[first..]).filter(|other| other.max.x > left);
        let mut at = dvec2(x, earlier.map(under).fold((request.y / GRID).round() * GRID, f64::max));
        let covered = |at: DVec2| Rect::new(shape.min + at, shape.size());
        while let Some(other) = self.taken.iter().find(|other| other.grown(CLEARANCE - 1.0).overlaps(&covered(at))) {
            at.y = under(other);
        }
        self.taken.push(covered(at));
        // No value may stand on the flow's wire.
        if let Some((leaves, wire)) = request.arrival {
            let line = at.y + wire.to.y;
            self.taken.push(Rect { min: dvec2(leaves.x + CLEARANCE, line.min(at.y)), max: dvec2(x, line + CLEARANCE) });
        }
        at
    }
}
