//! The ports that a node has where it stands.

use crate::{Asset, Graph, Node, Port, Ports, Project, Value};
use std::sync::LazyLock;

/// The setting that lists the outputs shown as one pin for each field.
pub const SPLIT: &str = "split";
pub const PICKS: &str = "picks";
pub const SETS: &str = "sets";

/// A graph with all that its derived ports may depend on.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub project: &'a Project,
    pub asset: Option<&'a Asset>,
    pub graph: &'a Graph,
}

impl<'a> Scope<'a> {
    pub fn of(project: &'a Project, asset: &'a Asset) -> Self {
        Self { project, asset: Some(asset), graph: &asset.graph }
    }

    /// For graphs whose nodes look at nothing outside.
    pub fn alone(graph: &'a Graph) -> Self {
        static EMPTY: LazyLock<Project> = LazyLock::new(Project::empty);
        Self { project: &EMPTY, asset: None, graph }
    }

    /// The ports as they are drawn. In place of a split output stand its fields, named `output.field`.
    pub fn ports(self, node: &Node) -> Ports {
        let Ports { inputs, outputs } = self.whole_ports(node);
        let (mut shown, mut pending) = (Vec::new(), Vec::from_iter(outputs.into_iter().rev()));
        while let Some(port) = pending.pop() {
            match port.fields.is_some() && node.lists(SPLIT, &port.name) {
                true => pending.extend(self.field_ports(&port).into_iter().rev()),
                false => shown.push(port),
            }
        }
        Ports { inputs, outputs: shown }
    }

    /// The ports as the node's code sees them, with no output split.
    pub fn whole_ports(self, node: &Node) -> Ports {
        let mut ports = Ports { inputs: node.spec.inputs.to_vec(), outputs: node.spec.outputs.to_vec() };
        if let Some(derive) = node.spec.derived_ports {
            derive(self, node, &mut ports);
        }
        if let Some(offers) = node.spec.offers {
            let offers = offers(self, node);
            let picked = |pick: &Value| offers.iter().find(|offer| offer.port.bare_name() == pick.text());
            for offer in node.list(PICKS).iter().filter_map(picked) {
                ports.inputs.extend(node.lists(SETS, offer.port.bare_name()).then(|| offer.port.clone()));
                ports.outputs.push(offer.port.clone());
            }
            let is_in_a_flow = self.graph.edges_to(&node.id).any(|edge| edge.to.port == Port::IN.name)
                || self.graph.edges_from(&node.id).any(|edge| edge.from.port == Port::OUT.name);
            if ports.inputs.len() == node.spec.inputs.len() && !is_in_a_flow {
                ports.drop_flow();
            }
        }
        ports
    }

    fn field_ports(self, whole: &Port) -> Vec<Port> {
        let port = |field| {
            let port = Port::of_variable(self.project, field);
            let label = format!("{}.{}", whole.label.as_deref().unwrap_or(&whole.name), port.bare_name());
            Port { name: format!("{}.{}", whole.name, port.bare_name()).into(), label: Some(label.into()), ..port }
        };
        whole.fields.iter().flat_map(|fields| fields.iter()).map(port).collect()
    }

    /// The name of every port that the node has or could have by splitting, in an order that renaming keeps.
    pub(crate) fn possible_port_names(self, node: &Node) -> Vec<String> {
        let Ports { inputs, outputs: mut pending } = self.whole_ports(node);
        let mut names: Vec<_> = inputs.into_iter().map(|port| port.name.into_owned()).collect();
        while let Some(port) = pending.pop() {
            pending.extend(self.field_ports(&port));
            names.push(port.name.into_owned());
        }
        names
    }
}
