//! Tidy graph: wires run left to right, nothing overlaps, and each group is as large as what it holds.

mod flow;
mod ring;

use crate::{Card, Form, GRID};
use flow::{Block, End, Wire};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::state_machine;
use pinwheel_model::{Edit, Id, Node, PortKind, Scope};
use std::collections::BTreeMap;

/// From a group's top left corner to what it holds, and from that to its bottom right.
const GROUP_INSETS: [DVec2; 2] = [dvec2(GRID, 2.0 * GRID), dvec2(GRID, GRID)];

/// The group that each node is directly in. A group's home must not lead back to it.
#[derive(Default)]
pub struct Homes(pub BTreeMap<Id, Id>);

/// Of two groups around each other's centres, the larger holds the smaller.
pub fn holds(group: Rect, rect: Rect, card: &Card) -> bool {
    group.contains(rect.centre()) && (area(rect) < area(group) || !is_group(card))
}

fn area(rect: Rect) -> f64 {
    rect.size().element_product()
}

fn is_group(card: &Card) -> bool {
    matches!(card.form, Form::Group { .. })
}

struct Piece<'a> {
    node: &'a Node,
    card: Card,
    rect: Rect,
}

fn pieces(scope: Scope<'_>) -> Vec<Piece<'_>> {
    let piece = |node| {
        let card = Card::of(scope, node);
        Piece { node, rect: Rect::new(card.rect.min + dvec2(node.x, node.y), card.rect.size()), card }
    };
    scope.graph.nodes().map(piece).collect()
}

impl Homes {
    pub fn as_drawn(scope: Scope) -> Self {
        let pieces = pieces(scope);
        let groups: Vec<_> = pieces.iter().filter(|piece| is_group(&piece.card)).collect();
        let home = |piece: &Piece| {
            let around = groups.iter().filter(|group| holds(group.rect, piece.rect, &piece.card));
            let innermost = around.min_by(|a, b| area(a.rect).total_cmp(&area(b.rect)))?;
            Some((piece.node.id.clone(), innermost.node.id.clone()))
        };
        Self(pieces.iter().filter_map(home).collect())
    }
}

/// The edit that lays a graph out. Parts that no wire joins keep their order from top to bottom.
pub fn tidy(scope: Scope, homes: &Homes) -> Edit {
    let pieces = pieces(scope);
    let corner = Rect::around(pieces.iter().map(|piece| dvec2(piece.node.x, piece.node.y))).unwrap_or_default().min;
    let origin = (corner / GRID).round() * GRID;
    if scope.asset.is_some_and(|asset| asset.is(&state_machine::TYPE)) {
        return ring::arrange(scope, &pieces, origin);
    }
    let mut sheet = Sheet::new(scope, pieces, homes);
    let mut levels: Vec<_> = sheet.members.keys().copied().collect();
    levels.sort_by_cached_key(|level| std::cmp::Reverse(level.map_or(0, |group| sheet.lineage(group).count())));
    levels.into_iter().for_each(|level| sheet.arrange(level));

    let mut edits = Vec::new();
    for (index, Piece { node, card, .. }) in sheet.pieces.iter().enumerate() {
        edits.push(Edit::move_to(&node.id, origin + sheet.lineage(index).map(|it| sheet.places[it]).sum::<DVec2>()));
        if is_group(card) {
            let size = card.rect.size();
            edits.extend([Edit::set(&node.id, "width", size.x), Edit::set(&node.id, "height", size.y)]);
        }
    }
    Edit::batch(edits)
}

/// A graph by indices. Each group is laid out on its own, and is then one block of whatever holds it.
struct Sheet<'a> {
    pieces: Vec<Piece<'a>>,
    homes: Vec<Option<usize>>,
    members: BTreeMap<Option<usize>, Vec<usize>>,
    wires: Vec<Wire>,
    /// Each within its home.
    places: Vec<DVec2>,
}

impl<'a> Sheet<'a> {
    fn new(scope: Scope, pieces: Vec<Piece<'a>>, homes: &Homes) -> Self {
        let indices: BTreeMap<_, _> = pieces.iter().enumerate().map(|(index, piece)| (&piece.node.id, index)).collect();
        let homes: Vec<_> = pieces.iter().map(|piece| indices.get(homes.0.get(&piece.node.id)?).copied()).collect();
        let mut members = BTreeMap::<_, Vec<_>>::new();
        homes.iter().enumerate().for_each(|(index, home)| members.entry(*home).or_default().push(index));
        let wire = |edge: &pinwheel_model::Edge| {
            let (from, to) = (*indices.get(&edge.from.node)?, *indices.get(&edge.to.node)?);
            let (output, input) =
                (pieces[from].card.pin(&edge.from.port, true)?, pieces[to].card.pin(&edge.to.port, false)?);
            let (from, to) = (End { block: from, y: output.at.y }, End { block: to, y: input.at.y });
            Some(Wire { from, to, is_flow: output.kind == PortKind::Exec })
        };
        let wires = scope.graph.edges().filter_map(wire).collect();
        Self { places: vec![DVec2::ZERO; pieces.len()], pieces, homes, members, wires }
    }

    /// The piece, then the groups around it.
    fn lineage(&self, piece: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(piece), |piece| self.homes[*piece])
    }

    /// The same end, as it is on the border of the member of `level` that holds it.
    fn lift(&self, end: End, level: Option<usize>) -> Option<End> {
        let mut y = end.y;
        for piece in self.lineage(end.block) {
            if self.homes[piece] == level {
                return Some(End { block: self.members[&level].binary_search(&piece).ok()?, y });
            }
            y += self.places[piece].y;
        }
        None
    }

    fn arrange(&mut self, level: Option<usize>) {
        let members = self.members[&level].clone();
        let block =
            |piece: &Piece| Block { rect: piece.card.rect, was_at: piece.rect.min, is_group: is_group(&piece.card) };
        let blocks: Vec<_> = members.iter().map(|member| block(&self.pieces[*member])).collect();
        let lifted =
            |wire: &Wire| Some(Wire { from: self.lift(wire.from, level)?, to: self.lift(wire.to, level)?, ..*wire });
        let wires = self.wires.iter().filter_map(lifted).filter(|wire| wire.from.block != wire.to.block).collect();
        let inset = level.map_or(DVec2::ZERO, |_| GROUP_INSETS[0]);
        let mut extent = DVec2::ZERO;
        for ((member, block), place) in members.iter().zip(&blocks).zip(flow::arrange(&blocks, wires)) {
            self.places[*member] = inset + place;
            extent = extent.max(inset + place + block.rect.max);
        }
        if let Some(group) = level {
            self.pieces[group].card.rect.max = ((extent + GROUP_INSETS[1] - 1.0) / GRID).ceil() * GRID;
        }
    }
}
