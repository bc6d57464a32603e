use super::{
    BODY_PADDING, HEADER_HEIGHT, LooseWire, NODE_WIDTH, PortSide, ROW_HEIGHT, Wire, edges_at, find_port, node_rect,
    port_points,
};
use crate::input::Gesture;
use crate::menus::{clipboard_items, item, sections};
use crate::popup::MenuItem;
use crate::{Button, Command, Editor, Over, Pointer, icons};
use pinwheel_catalog::NODES;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::Content;
use pinwheel_model::{Edge, Edit, Id, NodeSpec, PortKind, PortRef, Scope};

/// How far to either side of a node's border its ports take the pointer.
const PORT_REACH: f64 = 16.0;

enum Hit {
    Port(PortSide),
    Node(Id),
}

fn hit(scope: Scope, point: DVec2) -> Option<Hit> {
    let near = scope.graph.nodes().filter(|node| {
        (node.x - PORT_REACH..=node.x + NODE_WIDTH + PORT_REACH).contains(&point.x) && point.y >= node.y
    });
    let hits = near.filter_map(|node| {
        let port = port_points(scope, node)
            .into_iter()
            .find(|(_, at)| Rect::centred(*at, dvec2(2.0 * PORT_REACH, ROW_HEIGHT)).contains(point));
        port.map(|(port, _)| Hit::Port(port))
            .or_else(|| node_rect(scope, node).contains(point).then(|| Hit::Node(node.id.clone())))
    });
    hits.last()
}

impl PortSide {
    fn edge_to(&self, other: PortRef) -> Edge {
        if self.is_output {
            Edge { from: self.port.clone(), to: other }
        } else {
            Edge { from: other, to: self.port.clone() }
        }
    }

    fn wire_to(&self, scope: Scope, end: DVec2) -> Wire {
        let start = find_port(scope, &self.port, self.is_output).map_or(end, |(_, at)| at);
        let [from, to] = if self.is_output { [start, end] } else { [end, start] };
        Wire { from, to, kind: self.kind }
    }

    fn takes(&self, other: PortKind) -> bool {
        if self.is_output { self.kind.can_feed(other) } else { other.can_feed(self.kind) }
    }

    fn can_join(&self, other: &PortSide, scope: Scope) -> bool {
        let edge = self.edge_to(other.port.clone());
        let closes_loop = || self.kind != PortKind::Exec && scope.graph.feeds(&edge.to.node, &edge.from.node);
        self.is_output != other.is_output
            && self.port.node != other.port.node
            && self.takes(other.kind)
            && !closes_loop()
    }

    /// The row and name of the first port of a new node that this could be wired to.
    fn counterpart(&self, spec: &'static NodeSpec) -> Option<(usize, &'static str)> {
        let ports = if self.is_output { spec.inputs } else { spec.outputs };
        ports.iter().enumerate().find(|(_, port)| self.takes(port.kind)).map(|(row, port)| (row, &*port.name))
    }
}

impl Editor {
    pub(crate) fn press_graph(&mut self, pointer: &Pointer) {
        let Some(scope) = self.graph() else { return };
        let point = self.viewport().to_content(pointer.stage);
        match (hit(scope, point), pointer.button == Button::Secondary) {
            (None, true) => self.open_palette(pointer, None),
            (Some(hit), true) => self.open_node_menu(hit, pointer.window),
            (Some(Hit::Port(port)), false) => {
                // Pulling at a data input picks its edge up.
                let held = edges_at(scope, &port.port, port.is_output)
                    .pop()
                    .filter(|_| !port.is_output && port.kind != PortKind::Exec);
                let source = held.as_ref().and_then(|edge| find_port(scope, &edge.from, true));
                self.begin(pointer, DrawWire { from: source.map_or(port, |(source, _)| source), held });
            }
            (Some(Hit::Node(id)), false) if pointer.shift => self.begin_pan(pointer, Some(id)),
            (None, false) if pointer.shift => self.begin_pan(pointer, None),
            (Some(Hit::Node(id)), false) if pointer.ctrl => self.toggle_selected(&id),
            (Some(Hit::Node(id)), false) => {
                if !self.selection.contains(&id) {
                    self.select([id.clone()]);
                }
                let nodes = self
                    .selection
                    .iter()
                    .filter_map(|id| self.project.node(id))
                    .map(|node| (node.id.clone(), dvec2(node.x, node.y)))
                    .collect();
                self.begin(pointer, MoveNodes { nodes, grabbed: point, pressed: id });
            }
            (None, false) => self.begin_band(pointer, |editor, band| {
                let within = |scope: Scope| {
                    scope
                        .graph
                        .nodes()
                        .filter(|node| node_rect(scope, node).overlaps(&band))
                        .map(|node| node.id.clone())
                        .collect()
                };
                editor.graph().map(within).unwrap_or_default()
            }),
        }
    }

    /// With a wire, only the nodes that could take it.
    pub fn open_palette(&mut self, pointer: &Pointer, wire: Option<PortSide>) {
        let Some(Content::Graph(kind)) = self.staged_asset().map(|asset| asset.asset_type.content) else { return };
        let at = self.viewport().to_content(pointer.stage);
        let loose = wire.as_ref().and_then(|from| Some(from.wire_to(self.graph()?, at)));
        let mut specs: Vec<_> =
            NODES.of(kind).filter(|spec| wire.as_ref().is_none_or(|wire| wire.counterpart(spec).is_some())).collect();
        specs.sort_by_key(|spec| spec.category);
        let entry = |spec: &'static NodeSpec| {
            MenuItem::new(spec.name, Command::AddNode { spec, at, wire: wire.clone() })
                .group(spec.category.label())
                .help(spec.help)
        };
        self.open_popup("Add node", pointer.window, true, specs.into_iter().map(entry).collect());
        self.popup.iter_mut().for_each(|popup| popup.wire = loose);
    }

    fn open_node_menu(&mut self, hit: Hit, at: DVec2) {
        let Some(scope) = self.graph() else { return };
        let (node, edges) = match hit {
            Hit::Port(side) => (side.port.node.clone(), edges_at(scope, &side.port, side.is_output)),
            Hit::Node(id) => (
                id.clone(),
                scope.graph.edges().filter(|edge| edge.from.node == id || edge.to.node == id).cloned().collect(),
            ),
        };
        let refusal = edges.is_empty().then(|| "Nothing is connected here.".to_owned());
        let disconnect = MenuItem {
            refusal,
            ..item(
                "Disconnect",
                icons::LuUnplug,
                Command::perform(Edit::batch(edges.into_iter().map(Edit::Disconnect))),
            )
        };
        if !self.selection.contains(&node) {
            self.select([node]);
        }
        self.open_popup("Node", at, false, sections([vec![disconnect], clipboard_items()]));
    }

    /// With a wire, the node goes where its port meets the wire's end, and both are one undo step.
    pub(crate) fn add_node(&mut self, spec: &'static NodeSpec, at: DVec2, wire: Option<PortSide>) {
        let Some(scope) = self.staged_asset().map(|asset| asset.id.clone()) else { return };
        let id = self.ids.fresh();
        let joined = wire.and_then(|wire| wire.counterpart(spec).map(|(row, port)| (wire, row, port)));
        let port_offset = joined.as_ref().map_or(DVec2::ZERO, |(wire, row, _)| {
            dvec2(
                NODE_WIDTH * f64::from(!wire.is_output),
                HEADER_HEIGHT + BODY_PADDING + (*row as f64 + 0.5) * ROW_HEIGHT,
            )
        });
        let at = self.snapped(at - port_offset);
        let connect = joined.map(|(wire, _, port)| Edit::Connect(wire.edge_to(PortRef::new(&id, port))));
        if self.perform(Edit::batch([Edit::add_node(&scope, &id, spec.id, at.x, at.y)].into_iter().chain(connect))) {
            self.select([id]);
        }
    }
}

struct MoveNodes {
    nodes: Vec<(Id, DVec2)>,
    grabbed: DVec2,
    pressed: Id,
}

impl Gesture for MoveNodes {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let offset = editor.viewport().to_content(pointer.stage) - self.grabbed;
        editor.preview(Ok(Edit::batch(
            self.nodes.iter().map(|(id, start)| Edit::move_to(id, editor.snapped(*start + offset))),
        )));
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select([self.pressed.clone()]);
    }
}

struct DrawWire {
    from: PortSide,
    /// The edge that was picked up, which goes unless it is put back.
    held: Option<Edge>,
}

impl DrawWire {
    /// The port under the pointer, or on a node's body its first free port that fits.
    fn target(&self, scope: Scope, point: DVec2) -> Option<(PortSide, DVec2)> {
        let fits = |(port, _): &(PortSide, DVec2)| self.from.can_join(port, scope);
        match hit(scope, point)? {
            Hit::Port(side) => find_port(scope, &side.port, side.is_output).filter(fits),
            Hit::Node(id) => {
                let is_taken = |(side, _): &(PortSide, DVec2)| !edges_at(scope, &side.port, side.is_output).is_empty();
                let can_share = |(side, _): &(PortSide, DVec2)| side.is_output != (side.kind == PortKind::Exec);
                port_points(scope, scope.graph.node(&id)?)
                    .into_iter()
                    .filter(fits)
                    .filter(|port| !is_taken(port) || can_share(port))
                    .min_by_key(is_taken)
            }
        }
    }
}

impl Gesture for DrawWire {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        if !editor.is_previewing() && self.held.is_some() {
            editor.preview(Ok(Edit::batch(self.held.clone().map(Edit::Disconnect))));
        }
        let (Some(scope), point) = (editor.graph(), editor.viewport().to_content(pointer.stage)) else { return };
        let target = self.target(scope, point);
        let is_refused = target.is_none() && hit(scope, point).is_some();
        let wire = self.from.wire_to(scope, target.as_ref().map_or(point, |(_, at)| *at));
        editor.feedback.wire = Some(LooseWire { wire, target: target.map(|(port, _)| port) });
        editor.feedback.is_refused = is_refused;
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (Some(scope), point) = (editor.graph(), editor.viewport().to_content(pointer.stage)) else { return };
        match (self.target(scope, point).map(|(target, _)| self.from.edge_to(target.port)), hit(scope, point)) {
            (Some(edge), _) if Some(&edge) != self.held.as_ref() => {
                editor.preview(Ok(Edit::batch(
                    self.held.take().map(Edit::Disconnect).into_iter().chain([Edit::Connect(edge)]),
                )));
            }
            (_, Some(_)) => editor.cancel(),
            (_, None) if self.held.is_none() && pointer.over == Over::Stage => {
                editor.open_palette(pointer, Some(self.from.clone()))
            }
            (_, None) => {}
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select([self.held.as_ref().map_or(&self.from.port, |edge| &edge.to).node.clone()]);
    }
}
