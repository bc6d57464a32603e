use super::{Body, NodeDef};
use pinwheel_model::{Category::Flow, Graph, Node, NodeSpec, Port, Ports};

const MAX_SEQUENCE_OUTPUTS: usize = 64;

pub(super) static NODES: &[NodeDef] = &[
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN, Port::boolean("condition")],
            outputs: &[Port::exec("true"), Port::exec("false")],
            ..NodeSpec::new("branch", "Branch", Flow, "Goes one way if the condition holds, and the other if not.")
        },
        body: Body::Route(|call| usize::from(!call.boolean(0))),
    },
    NodeDef {
        spec: NodeSpec {
            inputs: &[Port::IN],
            outputs: &[Port::exec("then1"), Port::exec("then2")],
            derived_ports: Some(keep_one_output_free),
            ..NodeSpec::new(
                "sequence",
                "Sequence",
                Flow,
                "Runs each output to its end, from the top. It grows as you connect them.",
            )
        },
        body: Body::Sequence,
    },
];

fn keep_one_output_free(graph: &Graph, node: &Node, ports: &mut Ports) {
    let connected =
        graph.edges_from(&node.id).filter_map(|edge| edge.from.port.strip_prefix("then")?.parse::<usize>().ok());
    let count = connected.max().unwrap_or(0).saturating_add(1).min(MAX_SEQUENCE_OUTPUTS);
    ports.outputs.extend(
        (ports.outputs.len() + 1..=count).map(|number| Port { name: format!("then{number}").into(), ..Port::OUT }),
    );
}
