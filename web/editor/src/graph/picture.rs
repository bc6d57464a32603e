//! What the graph view draws: the nodes and links on screen, each with its passing marks.

use super::board::{Board, Slots};
use super::{Chip, Form, Link, LiveGraph, Placed};
use crate::Editor;
use pinwheel_geometry::Rect;
use pinwheel_model::{Id, Port, PortRef, Scope, Value};
use std::collections::BTreeMap;
use std::{hash::Hash, rc::Rc};

/// Below this zoom a node is a plain box, and its ports take no pointer.
const FAR_ZOOM: f64 = 0.3;
/// Values and errors stand outside their node.
const CULLING_MARGIN: f64 = 160.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphPicture {
    pub nodes: Vec<Look<Placed, NodeMarks>>,
    pub links: Vec<Look<Link, LinkMarks>>,
}

/// Equal looks need no drawing anew, and telling so takes no look inside.
#[derive(Debug)]
pub struct Look<T, Marks> {
    /// The same for as long as the graph is staged. A picture is sorted by it, and higher is in front.
    pub slot: usize,
    pub item: Rc<T>,
    pub marks: Option<Rc<Marks>>,
}

impl<T, Marks> Clone for Look<T, Marks> {
    fn clone(&self) -> Self {
        Self { slot: self.slot, item: self.item.clone(), marks: self.marks.clone() }
    }
}

impl<T, Marks: PartialEq> PartialEq for Look<T, Marks> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.item, &other.item) && self.marks == other.marks
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeMarks {
    pub is_selected: bool,
    /// The port that letting go would take, and whether it is an output.
    pub target_port: Option<(String, bool)>,
    /// The state that a click would make a transition to.
    pub is_target: bool,
    pub error: Option<String>,
    /// What its outputs last carried, by row.
    pub values: Vec<(usize, Chip)>,
    pub presence: Option<Presence>,
    pub has_breakpoint: bool,
    /// Set while the run is held here.
    pub seen: Option<super::Seen>,
}

/// Who is in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Others,
    Selected,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkMarks {
    /// A flow has just passed.
    pub is_lit: bool,
    /// Letting go would splice a node into it.
    pub is_target: bool,
}

struct Marking<'a, K, T, Marks> {
    slots: &'a Slots<K, T>,
    marks: BTreeMap<usize, Marks>,
}

impl<'a, K: Clone + Eq + Hash, T: PartialEq, Marks: Default> Marking<'a, K, T, Marks> {
    fn of(slots: &'a Slots<K, T>) -> Self {
        Self { slots, marks: BTreeMap::new() }
    }

    fn mark(&mut self, key: &K, change: impl FnOnce(&mut Marks)) {
        if let Some(slot) = self.slots.slot(key) {
            change(self.marks.entry(slot).or_default());
        }
    }

    fn looks(self, view: Rect, bounds: fn(&T) -> &Rect) -> Vec<Look<T, Marks>> {
        let mut looks = Vec::new();
        for (slot, item) in self.slots.items.iter().enumerate() {
            if let Some(item) = item
                && bounds(item).overlaps(&view)
            {
                looks.push(Look { slot, item: item.clone(), marks: None });
            }
        }
        for (slot, marks) in self.marks {
            if let Ok(index) = looks.binary_search_by_key(&slot, |look| look.slot) {
                looks[index].marks = Some(marks.into());
            }
        }
        looks
    }
}

impl Editor {
    pub fn is_graph_far(&self) -> bool {
        self.viewport().zoom < FAR_ZOOM
    }

    pub fn graph_picture(&self) -> GraphPicture {
        let Some(scope) = self.graph() else { return GraphPicture::default() };
        let seen = self.seen_at_breakpoint();
        let (board, cues) = (self.board(), &self.feedback.graph);
        let view = self.viewport().visible().grown(CULLING_MARGIN);
        let mut nodes = Marking::<_, _, NodeMarks>::of(&board.nodes);
        let mut links = Marking::<_, _, LinkMarks>::of(&board.links);
        self.selection.iter().for_each(|id| nodes.mark(id, |marks| marks.is_selected = true));
        cues.state.iter().for_each(|id| nodes.mark(id, |marks| marks.is_target = true));
        cues.spliced.iter().for_each(|edge| links.mark(edge, |marks| marks.is_target = true));
        seen.into_iter().for_each(|(id, seen)| nodes.mark(id, |marks| marks.seen = Some(seen)));
        if let Some(side) = &cues.port {
            nodes.mark(&side.port.node, |marks| marks.target_port = Some((side.port.port.clone(), side.is_output)));
        }
        self.graphs.breakpoints.iter().for_each(|id| nodes.mark(id, |marks| marks.has_breakpoint = true));
        for (node, text) in self.node_problems() {
            nodes.mark(node, |marks| marks.error = marks.error.take().or(Some(text.into())));
        }
        if let Some(live) = self.live_graph.as_ref().filter(|live| Some(&live.asset) == self.staged_id().as_ref()) {
            live.states.iter().for_each(|id| nodes.mark(id, |marks| marks.presence = Some(Presence::Others)));
            live.selected_state.iter().for_each(|id| nodes.mark(id, |marks| marks.presence = Some(Presence::Selected)));
            lit_edges(scope, &board, live).iter().for_each(|edge| links.mark(edge, |marks| marks.is_lit = true));
            for placed in board.nodes.iter().filter(|placed| !self.is_graph_far() && placed.rect.overlaps(&view)) {
                let values = carried_values(scope, live, placed);
                if !values.is_empty() {
                    nodes.mark(&placed.id, |marks| marks.values = values);
                }
            }
        }
        GraphPicture { nodes: nodes.looks(view, |placed| &placed.rect), links: links.looks(view, |link| &link.bounds) }
    }
}

/// A running game knows nothing of reroute points, so the light is passed on through them here.
fn lit_edges(scope: Scope, board: &Board, live: &LiveGraph) -> std::collections::BTreeSet<pinwheel_model::Edge> {
    let (mut lit, mut pending) = (std::collections::BTreeSet::new(), Vec::from_iter(live.fired.iter().cloned()));
    let is_point = |id: &Id| board.nodes.get(id).is_some_and(|placed| placed.card.form == Form::Reroute);
    while let Some(output) = pending.pop() {
        for edge in super::edges_at(scope, &output, true) {
            let next = is_point(&edge.to.node).then(|| PortRef::new(&edge.to.node, &Port::OUT.name));
            if board.links.get(&edge).is_some_and(|link| !link.is_broken) && lit.insert(edge) {
                pending.extend(next);
            }
        }
    }
    lit
}

fn carried_values(scope: Scope, live: &LiveGraph, placed: &Placed) -> Vec<(usize, Chip)> {
    let carried = |name: &str| -> Option<&Value> {
        let mut path = name.split('.');
        let whole = live.values.get(&PortRef::new(&placed.id, path.next()?))?;
        path.try_fold(whole, Value::field)
    };
    let outputs = placed.card.outputs.iter().enumerate().filter(|(_, pin)| !pin.is_ghost);
    outputs.filter_map(|(row, pin)| Some((row, Chip::carried(scope.project, carried(&pin.name)?)))).collect()
}
