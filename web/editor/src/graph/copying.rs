//! Nodes with the edges between them, apart from any graph.

use super::position;
use crate::words;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::types::state_machine::{STATE, state_name};
use pinwheel_model::{Asset, Edge, Edit, Graph, Id, IdSource, Node, PortRef};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub(crate) struct CopiedNodes {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl CopiedNodes {
    pub fn of(graph: &Graph, ids: &BTreeSet<Id>) -> Self {
        let is_inner = |edge: &&Edge| ids.contains(&edge.from.node) && ids.contains(&edge.to.node);
        Self {
            nodes: graph.nodes().filter(|node| ids.contains(&node.id)).cloned().collect(),
            edges: graph.edges().filter(is_inner).cloned().collect(),
        }
    }

    pub fn top_left(&self) -> DVec2 {
        Rect::around(self.nodes.iter().map(position)).unwrap_or_default().min
    }

    /// The edit that adds copies to a graph, and their ids. A state gets a name of its own there.
    pub fn paste(mut self, target: &Asset, offset: DVec2, ids: &mut IdSource) -> (Edit, Vec<Id>) {
        let fresh: BTreeMap<_, _> = self.nodes.iter().map(|node| (node.id.clone(), ids.fresh())).collect();
        let mut names: Vec<_> = target.graph.nodes().map(|node| state_name(node).to_owned()).collect();
        for state in self.nodes.iter_mut().filter(|node| *node.spec == STATE) {
            let name = words::unique_name(state_name(state), names.iter().map(String::as_str));
            state.values.insert("name".into(), name.as_str().into());
            names.push(name);
        }
        (self.add_to(&target.id, offset, |id| fresh[id].clone()), fresh.into_values().collect())
    }

    pub(super) fn add_to(self, graph: &Id, offset: DVec2, new_id: impl Fn(&Id) -> Id) -> Edit {
        let nodes = self.nodes.into_iter().flat_map(|Node { id, spec, x, y, values, variables }| {
            let (graph, id, [x, y]) = (graph.clone(), new_id(&id), [x + offset.x, y + offset.y]);
            let declare = (!variables.is_empty()).then(|| Edit::declare(&id, variables));
            [Edit::AddNode { graph, id, node_type: spec.id.into(), x, y, values, index: None }]
                .into_iter()
                .chain(declare)
        });
        let end = |end: PortRef| PortRef { node: new_id(&end.node), ..end };
        let edges = self.edges.into_iter().map(|edge| Edit::Connect(Edge { from: end(edge.from), to: end(edge.to) }));
        Edit::batch(nodes.chain(edges))
    }
}
