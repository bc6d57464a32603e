//! What is under the pointer, and what a press on it does.

use super::{Form, GraphCommand, HEADER_HEIGHT, Placed};
use crate::{Button, Command, Editor, Pointer};
use pinwheel_diagram::PORT_REACH;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Edge, Id, PortRef};

const LINK_REACH_PIXELS: f64 = 7.0;
const BORDER_REACH: f64 = 6.0;

pub(super) enum Hit {
    /// It may be a ghost.
    Port {
        port: PortRef,
        is_output: bool,
    },
    Node(Id),
    /// The borders that would move, as -1, 0 or 1 on each axis.
    Border(Id, DVec2),
    Link(Edge),
}

impl Hit {
    pub fn node(&self) -> Option<&Id> {
        match self {
            Self::Port { port: PortRef { node, .. }, .. } | Self::Node(node) | Self::Border(node, _) => Some(node),
            Self::Link(_) => None,
        }
    }
}

fn is_group(placed: &Placed) -> bool {
    matches!(placed.card.form, Form::Group { .. })
}

fn hit_node(placed: &Placed, point: DVec2, has_ports: bool) -> Option<Hit> {
    let card = &placed.card;
    let port = [false, true].into_iter().filter(|_| has_ports).find_map(|is_output| {
        let pin = card.side(is_output).iter().find(|pin| card.grip(pin, is_output).contains(point - placed.at))?;
        Some(Hit::Port { port: PortRef::new(&placed.id, &pin.name), is_output })
    });
    let side = |axis: usize| {
        let is_near = |border: DVec2| f64::from((point[axis] - border[axis]).abs() <= BORDER_REACH);
        is_near(placed.rect.max) - is_near(placed.rect.min)
    };
    let sides = dvec2(side(0), if is_group(placed) { side(1) } else { 0.0 });
    let is_border = card.is_note() && sides != DVec2::ZERO && placed.rect.grown(BORDER_REACH).contains(point);
    let is_body = placed.rect.contains(point) && (!is_group(placed) || point.y <= placed.at.y + HEADER_HEIGHT);
    port.or_else(|| is_border.then(|| Hit::Border(placed.id.clone(), sides)))
        .or_else(|| is_body.then(|| Hit::Node(placed.id.clone())))
}

impl Editor {
    pub(super) fn graph_point(&self, pointer: &Pointer) -> DVec2 {
        self.viewport().to_content(pointer.stage)
    }

    /// Nodes lie over links, and links over groups.
    pub(super) fn hit(&self, point: DVec2) -> Option<Hit> {
        let (board, has_ports) = (self.board(), !self.is_graph_far());
        let around = Rect::centred(point, DVec2::splat(2.0 * PORT_REACH));
        let near: Vec<_> = board.nodes.iter().rev().filter(|placed| placed.rect.overlaps(&around)).collect();
        let among = |groups: bool| {
            let layer = near.iter().filter(|placed| is_group(placed) == groups);
            layer.filter_map(|placed| hit_node(placed, point, has_ports)).next()
        };
        let link = || self.link_near(point, LINK_REACH_PIXELS / self.viewport().zoom, |_, _| true).map(Hit::Link);
        among(false).or_else(|| among(true)).or_else(link)
    }

    /// The nearest within `reach` that `accept` takes, given its point that is nearest.
    pub(super) fn link_near(&self, point: DVec2, reach: f64, accept: impl Fn(&Edge, DVec2) -> bool) -> Option<Edge> {
        let (board, around) = (self.board(), Rect::centred(point, DVec2::splat(2.0 * reach)));
        let near = board.links.iter().filter(|link| link.bounds.overlaps(&around)).filter_map(|link| {
            let (edge, nearest) = (link.edge.as_ref()?, link.curve.nearest(point));
            (nearest.distance(point) <= reach && accept(edge, nearest)).then_some((edge, nearest.distance(point)))
        });
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(edge, _)| edge.clone())
    }

    pub(crate) fn press_graph(&mut self, pointer: &Pointer) {
        self.graphs.typing = None;
        let hit = self.hit(self.graph_point(pointer));
        match hit {
            None if pointer.button == Button::Secondary => self.open_palette(pointer, None),
            Some(hit) if pointer.button == Button::Secondary => self.open_graph_menu(&hit, pointer),
            _ if pointer.shift => self.begin_pan(pointer, hit.and_then(|hit| hit.node().cloned())),
            Some(Hit::Port { port, is_output }) => self.press_port(pointer, &port, is_output),
            Some(Hit::Node(id) | Hit::Border(id, _)) if pointer.ctrl => self.toggle_selected(&id),
            Some(Hit::Node(id)) => self.press_node(pointer, id),
            Some(Hit::Border(id, sides)) => self.press_border(pointer, id, sides),
            Some(Hit::Link(edge)) if self.graph().is_some_and(super::is_machine) => self.select([edge.from.node]),
            Some(Hit::Link(_)) | None => self.begin_band(pointer, Self::nodes_in_band),
        }
    }

    /// A band that starts inside a group is for the nodes there, so it takes a group only whole.
    fn nodes_in_band(&self, band: Rect) -> Vec<Id> {
        let is_taken = |placed: &&Placed| match is_group(placed) {
            true => band.contains(placed.rect.min) && band.contains(placed.rect.max),
            false => band.overlaps(&placed.rect),
        };
        self.board().nodes.iter().filter(is_taken).map(|placed| placed.id.clone()).collect()
    }

    pub fn double_click_graph(&mut self, pointer: &Pointer) {
        let (point, is_machine) = (self.graph_point(pointer), self.graph().is_some_and(super::is_machine));
        match self.hit(point) {
            _ if self.graphs.typing.is_some() => {}
            Some(Hit::Link(edge)) if !is_machine => {
                self.run_command(Command::Graph(GraphCommand::Reroute { edge, at: point }))
            }
            Some(Hit::Node(id)) if !self.type_at(&id, point) => {
                self.graph_behind(&id).into_iter().for_each(|asset| self.enter_graph(&asset))
            }
            None => self.open_palette(pointer, None),
            Some(_) => {}
        }
    }
}
