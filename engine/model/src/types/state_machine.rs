//! A state is a node. A transition is an edge whose `from` port is its name.

use super::{AssetType, Content, Placement};
use crate::{Asset, Category, Edge, GraphKind, Id, Kind, Node, NodeSpec, PortRef, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new(
        "scope",
        "Scope",
        Kind::Choice(&["local", "global", "scene"]),
        "One current state for each behavior, for the whole run, or for each loaded scene.",
    ),
    Property::new("start", "Start state", Kind::Reference(&["state"]), "Where it begins; with none, the first state."),
]);

pub const SCOPE: Slot = SCHEMA.slot("scope");
pub const START: Slot = SCHEMA.slot("start");

pub static TYPE: AssetType = AssetType {
    id: "statemachine",
    label: "State machine",
    plural: "State machines",
    help: "States, and the transitions between them.",
    schema: SCHEMA,
    content: Content::Graph(GraphKind::StateMachine),
    placement: Placement::Never,
    shape: None,
};

pub static STATE: NodeSpec = NodeSpec {
    settings: Schema(&[Property::new(
        "name",
        "Name",
        Kind::line("State"),
        "What ports and Set state by name call it.",
    )]),
    ..NodeSpec::new("state", "State", Category::Flow, "One thing that the machine can be doing.")
};

/// The `to` port of every transition.
pub const ARRIVAL: &str = "in";

pub fn transition(from: &Id, name: &str, to: &Id) -> Edge {
    Edge { from: PortRef::new(from, name), to: PortRef::new(to, ARRIVAL) }
}

pub fn state_name(state: &Node) -> &str {
    state.values.get("name").map_or("State", |name| name.text())
}

pub fn start_state(machine: &Asset) -> Option<&Node> {
    machine.graph.node(machine.value(START).text()).or_else(|| machine.graph.nodes().next())
}

pub fn is_local(machine: &Asset) -> bool {
    !machine.properties.contains_key(SCHEMA.0[SCOPE].key)
}
