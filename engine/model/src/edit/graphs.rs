use super::transaction::{refused, slot_in};
use super::values::{checked_axis, sparse_bag};
use super::{Edit, Transaction};
use crate::project::unknown;
use crate::types::Content;
use crate::{Bag, Code, Edge, Error, Graph, Id, Node, Place, Port, PortKind, PortRef, Ports, Result};

impl Transaction<'_> {
    pub(super) fn add_node(
        &mut self,
        graph: &Id,
        id: &Id,
        node_type: &str,
        [x, y]: [f64; 2],
        values: &Bag,
        index: Option<usize>,
    ) -> Result<()> {
        let asset = self.project.require(graph)?;
        let Content::Graph(kind) = asset.asset_type.content else {
            return Err(refused(format!("{} has no graph.", asset.name)));
        };
        let spec = self.nodes.find(kind, node_type)?;
        let values = sparse_bag(values, |key| spec.value_kind(key))?;
        let node = Node { id: id.clone(), spec, x: checked_axis(x)?, y: checked_axis(y)?, values };
        self.claim(id, Place::Node(graph.clone()))?;
        let nodes = &mut self.project.asset_mut(graph).graph.nodes;
        nodes.shift_insert(slot_in(nodes.len(), index), id.clone(), node);
        Ok(())
    }

    pub(super) fn remove_node(&mut self, asset: &Id, id: &Id) {
        let graph = &self.project.assets[asset].graph;
        for edge in graph.edges_from(id).cloned().chain(graph.edges_to(id)).collect::<Vec<_>>() {
            self.unlink(asset, edge);
        }
        self.project.places.remove(id);
        if let Some((index, id, node)) = self.project.asset_mut(asset).graph.nodes.shift_remove_full(id) {
            let Node { spec, x, y, values, .. } = node;
            self.undo.push(Edit::AddNode {
                graph: asset.clone(),
                id,
                node_type: spec.id.into(),
                x,
                y,
                values,
                index: Some(index),
            });
        }
    }

    pub(super) fn connect(&mut self, edge: &Edge) -> Result<()> {
        let asset = self.graph_of(edge)?;
        let graph = &self.project.assets[&asset].graph;
        let from = port_kind(graph, &edge.from, |ports| ports.outputs)?;
        let to = port_kind(graph, &edge.to, |ports| ports.inputs)?;
        if let Some((from, to)) = from.zip(to).filter(|(from, to)| !from.can_feed(*to)) {
            return Err(Error::new(
                Code::PortKind,
                format!("An output of kind {} cannot feed an input of kind {}.", from.name(), to.name()),
            ));
        }
        let replaced = match from.or(to) {
            Some(PortKind::Exec) => graph.edges_from(&edge.from.node).find(|other| other.from == edge.from).cloned(),
            _ => graph.edges_to(&edge.to.node).find(|other| other.to == edge.to),
        };
        if let Some(replaced) = replaced.filter(|replaced| replaced != edge) {
            self.unlink(&asset, replaced);
        }
        if self.project.asset_mut(&asset).graph.link(edge) {
            self.undo.push(Edit::Disconnect(edge.clone()));
        }
        Ok(())
    }

    pub(super) fn disconnect(&mut self, edge: &Edge) -> Result<()> {
        let asset = self.graph_of(edge)?;
        if !self.unlink(&asset, edge.clone()) {
            return Err(refused("These two ports are not connected."));
        }
        Ok(())
    }

    fn unlink(&mut self, asset: &Id, edge: Edge) -> bool {
        let existed = self.project.asset_mut(asset).graph.unlink(&edge);
        self.undo.extend(existed.then_some(Edit::Connect(edge)));
        existed
    }

    fn graph_of(&self, edge: &Edge) -> Result<Id> {
        let graph = |end: &PortRef| match self.project.places.get(&end.node) {
            Some(Place::Node(graph)) => Ok(graph.clone()),
            _ => Err(unknown("node", &end.node)),
        };
        let asset = graph(&edge.from)?;
        if asset != graph(&edge.to)? {
            return Err(refused("The two nodes are in different graphs."));
        }
        Ok(asset)
    }
}

/// `None` where a derived port is absent for now: its edge must still load, and come back with an undo.
fn port_kind(graph: &Graph, end: &PortRef, side: fn(Ports) -> Vec<Port>) -> Result<Option<PortKind>> {
    let node = &graph.nodes[&end.node];
    let ports = side(graph.ports(node));
    match ports.iter().find(|port| port.name == end.port) {
        Some(port) => Ok(Some(port.kind)),
        None if node.spec.derived_ports.is_some() => Ok(None),
        None => {
            let names: Vec<_> = ports.iter().map(|port| &*port.name).collect();
            let error =
                Error::new(Code::PortUnknown, format!("{} has no port {:?} on that side.", node.spec.name, end.port));
            Err(if names.is_empty() { error } else { error.hint(format!("It has {}.", names.join(", "))) })
        }
    }
}
