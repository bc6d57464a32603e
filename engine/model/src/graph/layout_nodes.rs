//! Nodes that only make a graph easier to read. Compilers never see them do anything.

use crate::{Category::Layout, Kind, Node, NodeSpec, Port, PortKind, Ports, Property, Schema, Scope};

const MAX_REROUTES: usize = 100;

const fn size(key: &'static str, label: &'static str, default: f64) -> Property {
    Property::new(key, label, Kind::range(default, 48.0, 100_000.0, 1.0), "In the graph, at 100 %.")
}

pub static GROUP: NodeSpec = NodeSpec {
    settings: Schema(&[
        Property::new("title", "Title", Kind::line("Group"), "What the nodes inside do."),
        Property::new("color", "Color", Kind::Color { default: 0x6c7488 }, "Tints the box."),
        size("width", "Width", 432.0),
        size("height", "Height", 264.0),
    ]),
    ..NodeSpec::new("group", "Group", Layout, "A titled box. Dragging its title moves the nodes inside it.")
};

pub static COMMENT: NodeSpec = NodeSpec {
    settings: Schema(&[
        Property::new("text", "Text", Kind::Text { default: "Comment", multiline: true }, "What it says."),
        size("width", "Width", 216.0),
    ]),
    ..NodeSpec::new("comment", "Comment", Layout, "A card of free text.")
};

pub static REROUTE: NodeSpec = NodeSpec {
    inputs: &[Port::new("in", PortKind::Any)],
    outputs: &[Port::new("out", PortKind::Any)],
    derived_ports: Some(take_kind_of_source),
    ..NodeSpec::new("reroute", "Reroute", Layout, "A point that leads a value's wire around other nodes.")
};

pub static REROUTE_FLOW: NodeSpec = NodeSpec {
    inputs: &[Port::IN],
    outputs: &[Port::OUT],
    ..NodeSpec::new("reroute_flow", "Reroute flow", Layout, "A point that leads a flow's wire around other nodes.")
};

pub static ALL: [&NodeSpec; 4] = [&GROUP, &COMMENT, &REROUTE, &REROUTE_FLOW];

fn take_kind_of_source(scope: Scope, node: &Node, ports: &mut Ports) {
    let source = |node| {
        scope.graph.edges_to(node).next().and_then(|edge| Some((scope.graph.node(&edge.from.node)?, edge.from.port)))
    };
    let mut upstream = std::iter::successors(source(&node.id), |(node, _)| source(&node.id)).take(MAX_REROUTES);
    let Some((origin, name)) = upstream.find(|(node, _)| *node.spec != REROUTE) else { return };
    if let Some(port) = scope.ports(origin).outputs.iter().find(|port| port.name == name) {
        ports.outputs[0].kind = port.kind;
    }
}
