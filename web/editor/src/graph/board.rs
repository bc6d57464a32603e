//! The staged graph, laid out. An edit lays out again only what it touched, so a big graph is as quick as a small one.

use super::{Card, Curve, Link, PortSide, edges_of, is_machine, position};
use crate::Editor;
use pinwheel_diagram::is_reroute;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::{Asset, Edge, Edit, Id, Node, PortKind, PortRef, Project, Scope};
use std::cell::Ref;
use std::collections::{BTreeSet, HashMap};
use std::{hash::Hash, rc::Rc};

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub id: Id,
    pub at: DVec2,
    pub rect: Rect,
    pub card: Rc<Card>,
}

/// Each key keeps its slot, even while it is absent. What is put in again unchanged keeps its address.
pub(super) struct Slots<K, T> {
    numbers: HashMap<K, usize>,
    pub items: Vec<Option<Rc<T>>>,
}

impl<K, T> Default for Slots<K, T> {
    fn default() -> Self {
        Self { numbers: HashMap::new(), items: Vec::new() }
    }
}

impl<K: Clone + Eq + Hash, T: PartialEq> Slots<K, T> {
    pub fn slot(&self, key: &K) -> Option<usize> {
        self.numbers.get(key).copied()
    }

    pub fn get(&self, key: &K) -> Option<&T> {
        self.items[self.slot(key)?].as_deref()
    }

    /// From the bottom up.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.items.iter().filter_map(Option::as_deref)
    }

    fn reserve(&mut self, key: &K) -> usize {
        let slot = *self.numbers.entry(key.clone()).or_insert(self.items.len());
        self.items.resize(self.items.len().max(slot + 1), None);
        slot
    }

    fn put(&mut self, key: &K, item: Option<T>) {
        let slot = self.reserve(key);
        if self.items[slot].as_deref() != item.as_ref() {
            self.items[slot] = item.map(Rc::new);
        }
    }
}

/// What edits have done since the board was last laid out.
#[derive(Default)]
struct Changes {
    moved: BTreeSet<Id>,
    nodes: BTreeSet<Id>,
    edges: BTreeSet<Edge>,
    anything: bool,
}

#[derive(Default)]
pub(super) struct Board {
    asset: Option<Id>,
    /// Of the document, with `changes`.
    version: u64,
    changes: Option<Changes>,
    pub nodes: Slots<Id, Placed>,
    pub links: Slots<Edge, Link>,
    pub node_count: usize,
    /// Changes with anything but the positions of nodes.
    pub meaning_version: u64,
}

impl Changes {
    fn note(&mut self, edit: &Edit) {
        match edit {
            Edit::Batch { edits } => edits.iter().for_each(|edit| self.note(edit)),
            Edit::Move { id, .. } => drop(self.moved.insert(id.clone())),
            Edit::AddNode { id, .. } | Edit::Remove { id } | Edit::Set { id: Some(id), .. } => {
                self.nodes.insert(id.clone());
            }
            Edit::Connect(edge) | Edit::Disconnect(edge) => {
                self.nodes.extend([&edge.from, &edge.to].map(|end| end.node.clone()));
                self.edges.insert(edge.clone());
            }
            _ => self.anything = true,
        }
    }
}

impl Board {
    fn lay_out(&mut self, scope: Scope, Changes { mut moved, mut nodes, mut edges, anything }: Changes) {
        // Other nodes take their ports from Start and End, and any state may have become the start state.
        let concerns_others = |id: &Id| {
            let spec = scope.graph.node(id).map(|node| node.spec).or_else(|| Some(self.nodes.get(id)?.card.spec));
            spec.is_none_or(|spec| matches!(spec.id, "start" | "end" | "state"))
        };
        if anything || nodes.iter().any(concerns_others) {
            for node in scope.graph.nodes() {
                self.nodes.reserve(&node.id);
            }
            nodes.extend(self.nodes.numbers.keys().cloned());
            edges.extend(self.links.numbers.keys().cloned());
        }
        add_reroutes_downstream(scope, &mut nodes);
        self.meaning_version += u64::from(anything || !nodes.is_empty());
        moved.retain(|id| self.nodes.slot(id).is_some());
        for id in moved.union(&nodes) {
            self.place(scope, id, !nodes.contains(id));
            edges.extend(edges_of(scope, id));
        }
        for edge in &edges {
            self.links.put(edge, self.link(scope, edge));
        }
    }

    fn place(&mut self, scope: Scope, id: &Id, keeps_card: bool) {
        let old = self.nodes.get(id).map(|placed| placed.card.clone());
        let placed = scope.graph.node(id).map(|node: &Node| {
            let card = old.clone().filter(|_| keeps_card).unwrap_or_else(|| Card::of(scope, node).into());
            let rect = Rect::new(card.rect.min + position(node), card.rect.size());
            Placed { id: id.clone(), at: position(node), rect, card }
        });
        self.node_count += usize::from(placed.as_ref().is_some_and(|placed| !placed.card.is_note()));
        self.node_count -= usize::from(old.is_some_and(|card| !card.is_note()));
        self.nodes.put(id, placed);
    }

    fn link(&self, scope: Scope, edge: &Edge) -> Option<Link> {
        let (from, to) = (self.nodes.get(&edge.from.node)?, self.nodes.get(&edge.to.node)?);
        if is_machine(scope) {
            let joins_both = |other: &Edge| {
                let ends = [&other.from.node, &other.to.node];
                ends == [&from.id, &to.id] || ends == [&to.id, &from.id]
            };
            let lanes: BTreeSet<_> = edges_of(scope, &from.id).into_iter().filter(joins_both).collect();
            let lane = lanes.iter().position(|other| other == edge)?;
            return Some(Link::transition(edge, from.rect, to.rect, lane, lanes.len()));
        }
        scope.graph.has_edge(edge).then_some(())?;
        let (output, input) = (from.card.pin(&edge.from.port, true)?, to.card.pin(&edge.to.port, false)?);
        let kind = if output.kind == PortKind::Any { input.kind } else { output.kind };
        Some(Link {
            edge: Some(edge.clone()),
            is_broken: output.is_ghost || input.is_ghost || !output.kind.can_feed(input.kind),
            ..Link::new(Curve::wire(from.at + output.at, to.at + input.at), Some(kind))
        })
    }

    /// A port that is no ghost, with where its wires end.
    pub fn port(&self, port: &PortRef, is_output: bool) -> Option<(PortSide, DVec2)> {
        let placed = self.nodes.get(&port.node)?;
        let pin = placed.card.pin(&port.port, is_output).filter(|pin| !pin.is_ghost)?;
        Some((PortSide { port: port.clone(), kind: pin.kind, is_output }, placed.at + pin.at))
    }
}

/// A reroute point takes the kind of whatever feeds it.
fn add_reroutes_downstream(scope: Scope, nodes: &mut BTreeSet<Id>) {
    let mut pending: Vec<_> = nodes.iter().cloned().collect();
    while let Some(id) = pending.pop() {
        let fed = scope.graph.edges_from(&id).filter_map(|edge| scope.graph.node(&edge.to.node));
        let new = fed.filter(|node| is_reroute(node.spec) && nodes.insert(node.id.clone()));
        pending.extend(new.map(|node| node.id.clone()));
    }
}

impl Editor {
    /// Takes the inverse of the edit that made the document's latest version: it names all that changed.
    pub(crate) fn note_graph_changes(&mut self, inverse: &Edit) {
        let board = self.graphs.board.get_mut();
        if board.version + 1 == self.document_version {
            board.version += 1;
            board.changes.get_or_insert_default().note(inverse);
        }
    }

    /// Takes the project that the document's latest version replaced. A run replaces it many times a second, and
    /// mostly only its objects differ.
    pub(crate) fn note_project_swap(&mut self, old: &Project) {
        let reads_alike = |(new, was): (&Asset, &Asset)| {
            let has_nodes = new.graph.nodes().len() + was.graph.nodes().len() > 0;
            let is_alike = || {
                (&new.id, &new.name, &new.variables, &new.frames) == (&was.id, &was.name, &was.variables, &was.frames)
            };
            self.project.shares_asset(old, &new.id) || !has_nodes && is_alike()
        };
        if self.project.assets().count() == old.assets().count()
            && self.project.assets().zip(old.assets()).all(reads_alike)
        {
            self.note_graph_changes(&Edit::batch([]));
        }
    }

    pub(super) fn board(&self) -> Ref<'_, Board> {
        let scope = self.graph();
        let asset = scope.and_then(|scope| scope.asset).map(|asset| &asset.id);
        let board = self.graphs.board.borrow();
        let is_followed = board.asset.as_ref() == asset && board.version == self.document_version;
        if is_followed && board.changes.is_none() {
            return board;
        }
        drop(board);
        let mut board = self.graphs.board.borrow_mut();
        if board.asset.as_ref() != asset {
            *board = Board { asset: asset.cloned(), meaning_version: board.meaning_version, ..Board::default() };
        }
        let changes = board.changes.take().filter(|_| is_followed);
        board.version = self.document_version;
        if let Some(scope) = scope {
            board.lay_out(scope, changes.unwrap_or(Changes { anything: true, ..Changes::default() }));
        }
        drop(board);
        self.graphs.board.borrow()
    }

    /// A node of the staged graph, as it is drawn.
    pub fn placed_node(&self, id: &Id) -> Option<Placed> {
        self.board().nodes.get(id).cloned()
    }

    pub fn link(&self, edge: &Edge) -> Option<Link> {
        self.board().links.get(edge).cloned()
    }

    pub(crate) fn graph_bounds(&self) -> Option<Rect> {
        let board = self.board();
        let loops = board.links.iter().filter(|link| link.kind.is_none()).map(|link| link.curve.at(0.5));
        Rect::around(board.nodes.iter().flat_map(|placed| [placed.rect.min, placed.rect.max]).chain(loops))
    }
}
