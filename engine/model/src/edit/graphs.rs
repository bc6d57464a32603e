use super::transaction::{checked_name, refused, slot_in};
use super::values::{checked_axis, sparse_bag};
use super::{Edit, Transaction};
use crate::project::unknown;
use crate::types::{Content, state_machine};
use crate::{Bag, Code, Edge, Error, Id, Node, NodeSpec, Place, Port, PortKind, PortRef, Result, parameter};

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
        let node =
            Node { id: id.clone(), spec, x: checked_axis(x)?, y: checked_axis(y)?, values, variables: Vec::new() };
        self.claim(id, Place::Node(graph.clone()))?;
        self.bases_changed |= parameter::is_declared_by(node.spec);
        let nodes = &mut self.project.asset_mut(graph).graph.nodes;
        nodes.shift_insert(slot_in(nodes.len(), index), id.clone(), node);
        Ok(())
    }

    pub(super) fn remove_node(&mut self, asset: &Id, id: &Id) {
        let graph = &self.project.assets[asset].graph;
        for edge in graph.edges_from(id).cloned().chain(graph.edges_to(id)).collect::<Vec<_>>() {
            self.unlink(asset, edge);
        }
        self.swap_variables(id, Vec::new());
        self.project.places.remove(id);
        if let Some((index, id, node)) = self.project.asset_mut(asset).graph.nodes.shift_remove_full(id) {
            self.bases_changed |= parameter::is_declared_by(node.spec);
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
        let replaced = match self.project.assets[&asset].is(&state_machine::TYPE) {
            true => check_transition(edge).map(|()| None)?,
            false => self.edge_replaced_by(&asset, edge)?,
        };
        if let Some(replaced) = replaced.filter(|replaced| replaced != edge) {
            self.unlink(&asset, replaced);
        }
        if self.project.asset_mut(&asset).graph.link(edge) {
            self.undo.push(Edit::Disconnect(edge.clone()));
        }
        Ok(())
    }

    fn edge_replaced_by(&self, asset: &Id, edge: &Edge) -> Result<Option<Edge>> {
        let graph = &self.project.assets[asset].graph;
        let [from, to] = [&edge.from, &edge.to].map(|end| graph.nodes[&end.node].spec);
        let (from, to) = (port_kind(from, from.outputs, &edge.from.port)?, port_kind(to, to.inputs, &edge.to.port)?);
        if !from.can_feed(to) {
            let message = format!("An output of kind {} cannot feed an input of kind {}.", from.name(), to.name());
            return Err(Error::new(Code::PortKind, message));
        }
        Ok(match from {
            PortKind::Exec => graph.edges_from(&edge.from.node).find(|other| other.from == edge.from).cloned(),
            _ => graph.edges_to(&edge.to.node).find(|other| other.to == edge.to),
        })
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

fn check_transition(edge: &Edge) -> Result<()> {
    if *checked_name(&edge.from.port)? != *edge.from.port || edge.to.port != state_machine::ARRIVAL {
        let message = "A transition goes from a port that is its name to the port \"in\".";
        return Err(Error::new(Code::PortUnknown, message));
    }
    Ok(())
}

/// A derived port is judged by its name alone: while it is absent, its edge must still load and come back with an undo.
fn port_kind(spec: &NodeSpec, fixed: &[Port], name: &str) -> Result<PortKind> {
    match fixed.iter().find(|port| port.name == name) {
        Some(port) => Ok(port.kind),
        None if spec.has_derived_ports() && (name.starts_with('$') || name.contains('.')) => Ok(PortKind::Any),
        None if spec.has_derived_ports() && (name.starts_with('@') || name.starts_with("then")) => Ok(PortKind::Exec),
        None => {
            let names: Vec<_> = fixed.iter().map(|port| &*port.name).collect();
            let error = Error::new(Code::PortUnknown, format!("{} has no port {name:?} on that side.", spec.name));
            Err(if names.is_empty() { error } else { error.hint(format!("It has {}.", names.join(", "))) })
        }
    }
}
