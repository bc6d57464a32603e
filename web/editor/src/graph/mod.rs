//! The graph editor. Layout is computed here, so hit tests need no DOM and views only paint.

mod live;
mod tools;

pub use live::LiveGraph;

use crate::{Editor, console, words};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::behavior;
use pinwheel_model::{Category, Edge, Error, Id, Kind, Node, Port, PortKind, PortRef, Scope};

pub const GRID: f64 = 24.0;
pub const NODE_WIDTH: f64 = 168.0;
pub const HEADER_HEIGHT: f64 = 28.0;
pub const ROW_HEIGHT: f64 = 22.0;
/// Above the first row and below the last.
pub const BODY_PADDING: f64 = 4.0;

/// One end of a wire.
#[derive(Clone, Debug, PartialEq)]
pub struct PortSide {
    pub port: PortRef,
    pub kind: PortKind,
    pub is_output: bool,
}

/// A wire that the pointer is drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct LooseWire {
    pub wire: Wire,
    /// The port that letting go would take.
    pub target: Option<PortSide>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub from: DVec2,
    pub to: DVec2,
    pub kind: PortKind,
}

impl Wire {
    /// The four points of its Bézier curve.
    pub fn curve(&self) -> [DVec2; 4] {
        let reach = dvec2((self.from.distance(self.to) / 2.0).clamp(24.0, 140.0), 0.0);
        [self.from, self.from + reach, self.to - reach, self.to]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeCard {
    pub name: &'static str,
    pub category: Category,
    pub inputs: Vec<PortLabel>,
    pub outputs: Vec<PortLabel>,
    /// Its settings in brief, on a row of their own.
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub text: String,
    pub swatch: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PortLabel {
    pub name: String,
    pub label: String,
    pub kind: PortKind,
    pub is_connected: bool,
    /// What an unconnected input holds.
    pub value: Option<String>,
}

fn has_summary(node: &Node) -> bool {
    node.spec.settings.0.iter().any(|setting| setting.key != "order")
}

pub(crate) fn node_rect(scope: Scope, node: &Node) -> Rect {
    let ports = scope.ports(node);
    let rows = ports.inputs.len().max(ports.outputs.len()) + usize::from(has_summary(node));
    Rect::new(dvec2(node.x, node.y), dvec2(NODE_WIDTH, HEADER_HEIGHT + rows as f64 * ROW_HEIGHT + 2.0 * BODY_PADDING))
}

/// Each port of a node, with where its wires end.
pub(crate) fn port_points(scope: Scope, node: &Node) -> Vec<(PortSide, DVec2)> {
    let ports = scope.ports(node);
    let side = |ports: Vec<Port>, is_output: bool| {
        ports.into_iter().enumerate().map(move |(row, port)| {
            let at = dvec2(
                node.x + NODE_WIDTH * f64::from(is_output),
                node.y + HEADER_HEIGHT + BODY_PADDING + (row as f64 + 0.5) * ROW_HEIGHT,
            );
            (PortSide { port: PortRef::new(&node.id, &port.name), kind: port.kind, is_output }, at)
        })
    };
    side(ports.inputs, false).chain(side(ports.outputs, true)).collect()
}

pub(crate) fn find_port(scope: Scope, port: &PortRef, is_output: bool) -> Option<(PortSide, DVec2)> {
    port_points(scope, scope.graph.node(&port.node)?)
        .into_iter()
        .find(|(side, _)| side.port == *port && side.is_output == is_output)
}

pub(crate) fn edges_at(scope: Scope, port: &PortRef, is_output: bool) -> Vec<Edge> {
    match is_output {
        true => scope.graph.edges_from(&port.node).filter(|edge| edge.from == *port).cloned().collect(),
        false => scope.graph.edges_to(&port.node).filter(|edge| edge.to == *port).collect(),
    }
}

impl Editor {
    pub fn graph(&self) -> Option<Scope<'_>> {
        self.staged_asset().map(|asset| Scope::of(&self.project, asset))
    }

    pub(crate) fn graph_bounds(&self) -> Option<Rect> {
        let scope = self.graph()?;
        Rect::around(scope.graph.nodes().flat_map(|node| node_rect(scope, node).corners()))
    }

    /// Opens a graph, and selects and centres one of its nodes.
    pub fn reveal_node(&mut self, asset: &Id, node: &Id) {
        self.open(asset);
        let Some(rect) = self.graph().and_then(|scope| Some(node_rect(scope, scope.graph.node(node)?))) else { return };
        self.select([node.clone()]);
        self.set_viewport(crate::Viewport { centre: rect.centre().round(), zoom: 1.0, ..self.viewport() });
    }

    pub fn graph_counts(&self) -> String {
        let (nodes, edges) =
            self.graph().map_or((0, 0), |scope| (scope.graph.nodes().len(), scope.graph.edges().len()));
        format!("{} · {}", words::count(nodes, "node"), words::count(edges, "link"))
    }

    pub fn wire(&self, edge: &Edge) -> Option<Wire> {
        let ((output, from), (_, to)) =
            (find_port(self.graph()?, &edge.from, true)?, find_port(self.graph()?, &edge.to, false)?);
        Some(Wire { from, to, kind: output.kind })
    }

    pub fn node_card(&self, id: &Id) -> Option<NodeCard> {
        let scope = self.graph()?;
        let (node, ports) = scope.graph.node(id).map(|node| (node, scope.ports(node)))?;
        let label = |port: &Port, is_output: bool| {
            let is_connected = !edges_at(scope, &PortRef::new(id, &port.name), is_output).is_empty();
            let inline =
                port.inline.zip(node.value(&port.name)).map(|(kind, value)| words::value(&self.project, kind, &value));
            let value = inline.or_else(|| (port.name == pinwheel_logic::OWNER_PORT).then(|| "owner".into()));
            let label = if *port == Port::IN || *port == Port::OUT { String::new() } else { words::spaced(&port.name) };
            PortLabel {
                name: port.name.to_string(),
                label,
                kind: port.kind,
                is_connected,
                value: value.filter(|value| !is_output && !is_connected && !value.is_empty()),
            }
        };
        let settings = || {
            node.spec
                .settings
                .0
                .iter()
                .filter(|setting| setting.key != "order")
                .map(|setting| (setting.kind, setting.resolve(&[&node.values])))
        };
        let summary = has_summary(node).then(|| Summary {
            text: settings()
                .map(|(kind, value)| words::value(&self.project, kind, &value))
                .collect::<Vec<_>>()
                .join(" · "),
            swatch: settings().find(|(kind, _)| matches!(kind, Kind::Color { .. })).map(|(_, value)| value.color()),
        });
        let [inputs, outputs] = [(&ports.inputs, false), (&ports.outputs, true)]
            .map(|(ports, is_output)| ports.iter().map(|port| label(port, is_output)).collect());
        Some(NodeCard { name: node.spec.name, category: node.spec.category, inputs, outputs, summary })
    }

    /// Why the staged graph does not compile, each reason with its node if it has one.
    pub fn graph_errors(&self) -> Vec<(Option<Id>, String)> {
        let errors: Vec<Error> = match self.staged_asset() {
            Some(asset) if asset.is(&behavior::TYPE) => pinwheel_logic::compile(&self.project, asset, None).errors,
            asset => asset.and_then(|asset| self.shader_errors.get(&asset.id)).cloned().unwrap_or_default(),
        };
        errors
            .iter()
            .map(|error| {
                (
                    error.path.as_deref().and_then(|path| path.rsplit_once("/nodes/")).map(|(_, node)| Id::from(node)),
                    console::sentence(error),
                )
            })
            .collect()
    }
}
