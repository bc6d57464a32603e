//! Drawing wires, and putting nodes into them.

use super::hit::Hit;
use super::{Curve, Link, Pin, PortSide, edges_at, edges_of};
use crate::input::Gesture;
use crate::{Editor, Over, Pointer};
use pinwheel_diagram::is_reroute;
use pinwheel_geometry::DVec2;
use pinwheel_model::layout_nodes::{REROUTE, REROUTE_FLOW};
use pinwheel_model::{Edge, Edit, Id, Port, PortKind, PortRef, Scope};

impl PortSide {
    pub(super) fn edge_to(&self, other: PortRef) -> Edge {
        let own = self.port.clone();
        if self.is_output { Edge { from: own, to: other } } else { Edge { from: other, to: own } }
    }

    pub(super) fn takes(&self, other: PortKind) -> bool {
        if self.is_output { self.kind.can_feed(other) } else { other.can_feed(self.kind) }
    }

    /// Why a wire cannot join the two, if it cannot.
    fn refusal(&self, other: &PortSide, scope: Scope) -> Option<String> {
        let edge = self.edge_to(other.port.clone());
        // Variables and Properties read before they write, so they may feed themselves.
        let is_write = edge.to.port.starts_with('$')
            && scope.graph.node(&edge.to.node).is_some_and(|node| node.spec.offers.is_some());
        let is_loop = || match edge.from.node == edge.to.node {
            true => !is_write,
            false => self.kind != PortKind::Exec && scope.graph.feeds(&edge.to.node, &edge.from.node),
        };
        let [from, to] = if self.is_output { [self.kind, other.kind] } else { [other.kind, self.kind] }.map(noun);
        Some(match () {
            () if self.is_output == other.is_output => "A wire joins an output to an input.".into(),
            () if !self.takes(other.kind) => format!("This input takes {to}, not {from}."),
            () if is_loop() => "That would feed a node its own result.".into(),
            () => return None,
        })
    }
}

fn noun(kind: PortKind) -> String {
    match kind {
        PortKind::Exec => "a flow".into(),
        PortKind::Any => "a value".into(),
        PortKind::Object => "an object".into(),
        _ => format!("a {}", kind.name()),
    }
}

impl Editor {
    pub(super) fn loose_wire(&self, from: &PortSide, end: DVec2) -> Link {
        let start = self.board().port(&from.port, from.is_output).map_or(end, |(_, at)| at);
        Link::new(if from.is_output { Curve::wire(start, end) } else { Curve::wire(end, start) }, Some(from.kind))
    }

    pub(super) fn press_port(&mut self, pointer: &Pointer, port: &PortRef, is_output: bool) {
        let (Some(scope), pressed) = (self.graph(), self.board().port(port, is_output)) else { return };
        // Pulling at a data input or at a ghost picks its edge up.
        let picks_up = pressed.as_ref().is_none_or(|(side, _)| !is_output && side.kind != PortKind::Exec);
        let held = edges_at(scope, port, is_output).pop().filter(|_| picks_up);
        let far_end = held.as_ref().map(|edge| if is_output { &edge.to } else { &edge.from });
        let far_end = far_end.and_then(|end| self.board().port(end, !is_output));
        match (far_end, pressed) {
            (Some((from, _)), _) => self.begin(pointer, DrawWire { from, held, pressed: port.node.clone() }),
            (None, Some((from, _))) => self.begin(pointer, DrawWire { from, held: None, pressed: port.node.clone() }),
            (None, None) => self.select([port.node.clone()]),
        }
    }

    /// The wire that a node lies on, and the edit that leads it through the node. A node that is already in a flow,
    /// or that is wired at all where the wire carries a value, is only being moved.
    pub(super) fn splice(&self, id: &Id) -> Option<(Edge, Edit)> {
        let (scope, board) = (self.graph()?, self.board());
        let placed = board.nodes.get(id)?;
        let pins = || placed.card.inputs.iter().chain(&placed.card.outputs);
        let is_free =
            |kind: PortKind| pins().all(|pin| !pin.is_connected || kind == PortKind::Exec && pin.kind != kind);
        if !is_free(PortKind::Exec) {
            return None;
        }
        let through = |edge: &Edge| {
            let ((from, _), (to, _)) = (board.port(&edge.from, true)?, board.port(&edge.to, false)?);
            let join = |end: &PortSide| {
                let pin = placed.card.side(!end.is_output).iter().find(|pin| end.takes(pin.kind))?;
                Some(Edit::Connect(end.edge_to(PortRef::new(id, &pin.name))))
            };
            (is_free(from.kind) && !edges_of(scope, id).contains(edge)).then_some(())?;
            Some(Edit::batch([Edit::Disconnect(edge.clone()), join(&from)?, join(&to)?]))
        };
        let crosses = |edge: &Edge, nearest: DVec2| placed.rect.contains(nearest) && through(edge).is_some();
        let edge = self.link_near(placed.rect.centre(), placed.rect.size().max_element() / 2.0, crosses)?;
        through(&edge).map(|edit| (edge, edit))
    }

    pub(super) fn reroute(&mut self, edge: &Edge, at: DVec2) {
        let (Some(graph), Some(link)) = (self.staged_id(), self.link(edge)) else { return };
        let spec = if link.kind == Some(PortKind::Exec) { &REROUTE_FLOW } else { &REROUTE };
        let (id, at) = (self.ids.fresh(), self.snapped(link.curve.nearest(at)));
        let edits = [
            Edit::Disconnect(edge.clone()),
            Edit::add_node(&graph, &id, spec.id, at.x, at.y),
            Edit::Connect(Edge { from: edge.from.clone(), to: PortRef::new(&id, &Port::IN.name) }),
            Edit::Connect(Edge { from: PortRef::new(&id, &Port::OUT.name), to: edge.to.clone() }),
        ];
        if self.perform(Edit::batch(edits)) {
            self.select([id]);
        }
    }

    /// The edits that join up again the wires that lead through selected reroute points, once those are removed.
    pub(crate) fn mend_rerouted_wires(&self) -> Vec<Edit> {
        let Some(scope) = self.graph() else { return Vec::new() };
        let is_doomed_point =
            |id: &Id| self.selection.contains(id) && scope.graph.node(id).is_some_and(|node| is_reroute(node.spec));
        let entering = self.selection.iter().filter(|id| is_doomed_point(id)).flat_map(|id| scope.graph.edges_to(id));
        let mut edits = Vec::new();
        for first in entering.filter(|edge| !self.selection.contains(&edge.from.node)) {
            let Some((source, _)) = self.board().port(&first.from, true) else { continue };
            let (mut pending, mut seen) = (vec![first.to], std::collections::BTreeSet::new());
            while let Some(end) = pending.pop() {
                let fits = self.board().port(&end, false).is_some_and(|(input, _)| source.takes(input.kind));
                if is_doomed_point(&end.node) && seen.insert(end.node.clone()) {
                    pending.extend(scope.graph.edges_from(&end.node).map(|edge| edge.to.clone()));
                } else if fits && !self.selection.contains(&end.node) {
                    edits.push(Edit::Connect(source.edge_to(end)));
                }
            }
        }
        edits
    }
}

struct DrawWire {
    from: PortSide,
    /// The edge that was picked up, which goes unless it is put back.
    held: Option<Edge>,
    pressed: Id,
}

/// What letting go of a wire would do.
enum Outcome {
    Join(PortSide, DVec2),
    /// With the reason, unless the pointer has not left the node that it started from.
    Refused(Option<String>),
    Loose,
}

impl DrawWire {
    fn outcome(&self, editor: &Editor, pointer: &Pointer) -> Outcome {
        let hit = editor.hit(editor.graph_point(pointer)).filter(|_| pointer.over == Over::Stage);
        let (Some(scope), board) = (editor.graph(), editor.board()) else { return Outcome::Loose };
        let under = hit.as_ref().and_then(|hit| board.nodes.get(hit.node()?)).filter(|placed| !placed.card.is_note());
        let Some(placed) = under else { return Outcome::Loose };
        let is_home = placed.id == self.from.port.node;
        if let Some(Hit::Port { port, is_output }) = hit.filter(|_| !is_reroute(placed.card.spec)) {
            let Some((side, at)) = board.port(&port, is_output) else {
                return Outcome::Refused(Some("This port is gone.".into()));
            };
            return match self.from.refusal(&side, scope) {
                None => Outcome::Join(side, at),
                refusal => Outcome::Refused(refusal.filter(|_| side != self.from)),
            };
        }
        // An exec input and a data output can have any number of wires, but one without comes first.
        let is_output = !self.from.is_output;
        let has_room = |pin: &&Pin| !pin.is_connected || is_output != (pin.kind == PortKind::Exec);
        let mut pins: Vec<_> = placed.card.side(is_output).iter().filter(has_room).collect();
        pins.sort_by_key(|pin| pin.is_connected);
        let mut ports = pins.iter().filter_map(|pin| board.port(&PortRef::new(&placed.id, &pin.name), is_output));
        match ports.find(|(side, _)| !is_home && self.from.refusal(side, scope).is_none()) {
            Some((side, at)) => Outcome::Join(side, at),
            None => Outcome::Refused(
                (!is_home).then(|| format!("{} has no free port for {}.", placed.card.title, noun(self.from.kind))),
            ),
        }
    }
}

impl Gesture for DrawWire {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        if !editor.is_previewing() && self.held.is_some() {
            editor.preview(Ok(Edit::batch(self.held.clone().map(Edit::Disconnect))));
        }
        let (target, end, refusal) = match self.outcome(editor, pointer) {
            Outcome::Join(side, at) => (Some(side), at, None),
            Outcome::Refused(reason) => (None, editor.graph_point(pointer), reason),
            Outcome::Loose => (None, editor.graph_point(pointer), None),
        };
        editor.feedback.graph.loose = Some(Link { is_broken: refusal.is_some(), ..editor.loose_wire(&self.from, end) });
        editor.feedback.graph.port = target;
        editor.feedback.is_refused = refusal.is_some();
        editor.feedback.label = refusal.map(|reason| (pointer.window, reason));
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        match self.outcome(editor, pointer) {
            Outcome::Join(side, _) if Some(self.from.edge_to(side.port.clone())) != self.held => {
                let connect = Edit::Connect(self.from.edge_to(side.port));
                editor.preview(Ok(Edit::batch(self.held.take().map(Edit::Disconnect).into_iter().chain([connect]))));
            }
            Outcome::Join(..) | Outcome::Refused(_) => editor.cancel(),
            Outcome::Loose if self.held.is_none() && pointer.over == Over::Stage => {
                editor.open_palette(pointer, Some(self.from.clone()))
            }
            Outcome::Loose => {}
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select([self.pressed.clone()]);
    }
}
