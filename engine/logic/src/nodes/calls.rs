use super::{Body, IN, NodeDef, OUT};
use pinwheel_model::types::behavior;
use pinwheel_model::{Asset, Graph, Kind, Node, Port, Ports, Project, Property, Schema, Scope};

pub(crate) const START: &str = "start";
pub(crate) const END: &str = "end";

const BEHAVIOR: Property =
    Property::new("behavior", "Behavior", Kind::Reference(&["behavior"]), "Its Start and End nodes give the ports.");
const VALUES_ONLY: Property = Property::new(
    "valuesOnly",
    "Values only",
    Kind::switch(false),
    "Calls have no flow: the inputs of End are worked out when they are asked for.",
);

pub(super) static NODES: &[NodeDef] = &[
    node!("run_behavior", "Run behavior", Flow, "Runs another behavior from its Start to its End, as one step on the same owner.",
        [IN] -> [OUT], settings: Schema(&[BEHAVIOR]), derived_ports: Some(call_ports); Body::Call),
    node!(START, "Start", Flow, "Where a call begins. What you declare here becomes the inputs of Run behavior.",
        [] -> [OUT], settings: Schema(&[VALUES_ONLY]), declares: true,
        derived_ports: Some(|scope, _, ports| ports.outputs.extend(arguments(scope.project, scope.graph))); Body::Nothing),
    node!(END, "End", Flow, "Ends a call. What you declare here becomes the outputs of Run behavior.",
        [IN] -> [], declares: true,
        derived_ports: Some(|scope, _, ports| ports.inputs.extend(results(scope.project, scope.graph))); Body::End),
];

pub(crate) fn callee_of<'a>(project: &'a Project, call: &Node) -> Option<&'a Asset> {
    project.asset_of(&behavior::TYPE, call.text(BEHAVIOR.key))
}

fn start_of(graph: &Graph) -> Option<&Node> {
    graph.nodes().find(|node| node.spec.id == START)
}

pub(crate) fn arguments(project: &Project, graph: &Graph) -> Vec<Port> {
    start_of(graph)
        .iter()
        .flat_map(|start| &start.variables)
        .map(|variable| Port::with_default(project, variable))
        .collect()
}

/// A graph may end in several places, and each has the ports that any of them declares.
pub(crate) fn results(project: &Project, graph: &Graph) -> Vec<Port> {
    let mut ports = Vec::<Port>::new();
    for variable in graph.nodes().filter(|node| node.spec.id == END).flat_map(|end| &end.variables) {
        if ports.iter().all(|port| *port.bare_name() != *variable.name) {
            ports.push(Port::with_default(project, variable));
        }
    }
    ports
}

fn call_ports(scope: Scope, node: &Node, ports: &mut Ports) {
    let Some(callee) = callee_of(scope.project, node) else { return };
    ports.inputs.extend(arguments(scope.project, &callee.graph));
    ports.outputs.extend(results(scope.project, &callee.graph));
    if is_values_only(&callee.graph) {
        ports.drop_flow();
    }
}

pub(crate) fn is_values_only(graph: &Graph) -> bool {
    start_of(graph).is_some_and(|start| VALUES_ONLY.resolve(&[&start.values]).is_on())
}
