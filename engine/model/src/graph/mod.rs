//! The structure that all node graphs share. What a node does is declared beside its compiler.

pub mod layout_nodes;
mod scope;
mod spec;
mod wiring;

pub use scope::{PICKS, SETS, SPLIT, Scope};
pub use spec::{Category, GraphKind, NodeCatalog, NodeSpec, Offer, Port, PortKind, Ports};
pub use wiring::Wiring;

use crate::{Bag, Code, Error, Id, Kind, Result, Value, Variable, value::plain_number};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// In creation order, which breaks ties between events.
    pub(crate) nodes: IndexMap<Id, Node>,
    edges: BTreeSet<Edge>,
    /// The same edges as (to, from).
    incoming: BTreeSet<(PortRef, PortRef)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Node {
    pub id: Id,
    #[serde(rename = "type", serialize_with = "spec_id")]
    pub spec: &'static NodeSpec,
    #[serde(serialize_with = "plain_number")]
    pub x: f64,
    #[serde(serialize_with = "plain_number")]
    pub y: f64,
    /// Settings, and the inline values of inputs.
    #[serde(skip_serializing_if = "Bag::is_empty")]
    pub values: Bag,
    /// The ports that the user declared on it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
}

fn spec_id<S: Serializer>(spec: &&NodeSpec, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(spec.id)
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct PortRef {
    pub node: Id,
    pub port: String,
}

impl PortRef {
    pub fn new(node: impl Into<Id>, port: &str) -> Self {
        Self { node: node.into(), port: port.to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Edge {
    pub from: PortRef,
    pub to: PortRef,
}

impl Node {
    /// A setting or an inline value.
    pub fn value(&self, key: &str) -> Option<Value> {
        self.values.get(key).cloned().or_else(|| Some(self.spec.value_kind(key).ok()?.default_value()))
    }

    /// A text setting that is empty by default.
    pub fn text(&self, key: &str) -> &str {
        self.values.get(key).map_or("", Value::text)
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.values.get(key).map_or(&[], Value::items)
    }

    pub fn lists(&self, key: &str, name: &str) -> bool {
        self.list(key).iter().any(|listed| listed.text() == name)
    }

    /// An error that the editor shows on this node.
    pub fn error(&self, code: Code, message: impl Into<String>) -> Error {
        Error::new(code, message).at(format!("/nodes/{}", self.id))
    }
}

impl NodeSpec {
    pub fn value_kind(&self, key: &str) -> Result<Kind> {
        // A derived port's kind can change, so its inline value is only fitted to it when it is read.
        if self.has_derived_ports() && (key.starts_with('$') || key == SPLIT) {
            return Ok(if key == SPLIT { Kind::Names } else { Kind::Any });
        }
        let inline = self.inputs.iter().find(|port| port.name == key).and_then(|port| port.inline);
        inline.map_or_else(|| self.settings.property(key).map(|property| property.kind), Ok)
    }
}

impl Graph {
    pub fn node(&self, id: &str) -> Option<&Node> {
        self.nodes.get(id)
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.nodes.values()
    }

    pub fn edges(&self) -> impl ExactSizeIterator<Item = &Edge> {
        self.edges.iter()
    }

    pub fn has_edge(&self, edge: &Edge) -> bool {
        self.edges.contains(edge)
    }

    pub fn edges_from(&self, node: &Id) -> impl Iterator<Item = &Edge> {
        let first = Edge { from: PortRef::new(node, ""), to: PortRef::new("", "") };
        self.edges.range(first..).take_while(move |edge| edge.from.node == *node)
    }

    pub fn edges_to(&self, node: &Id) -> impl Iterator<Item = Edge> {
        let first = (PortRef::new(node, ""), PortRef::new("", ""));
        let pairs = self.incoming.range(first..).take_while(move |(to, _)| to.node == *node);
        pairs.map(|(to, from)| Edge { from: from.clone(), to: to.clone() })
    }

    /// Whether a value from `source` already feeds `target`, so that a wire back would close a loop.
    pub fn feeds(&self, source: &Id, target: &Id) -> bool {
        let (mut pending, mut seen) = (vec![source], BTreeSet::new());
        while let Some(id) = pending.pop() {
            let Some(node) = self.node(id).filter(|node| node.spec.is_pure()) else { continue };
            if id == target {
                return true;
            }
            pending.extend(self.edges_from(&node.id).map(|edge| &edge.to.node).filter(|next| seen.insert(*next)));
        }
        false
    }

    pub(crate) fn link(&mut self, edge: &Edge) -> bool {
        self.incoming.insert((edge.to.clone(), edge.from.clone()));
        self.edges.insert(edge.clone())
    }

    pub(crate) fn unlink(&mut self, edge: &Edge) -> bool {
        self.incoming.remove(&(edge.to.clone(), edge.from.clone()));
        self.edges.remove(edge)
    }
}
