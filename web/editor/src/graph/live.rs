//! What a running game shows of itself in a graph.

use pinwheel_model::{Id, PortRef, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The session's latest word on one behavior or state machine. It is drawn while that asset's tab is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct LiveGraph {
    pub asset: Id,
    /// The exec outputs that a flow has just left by.
    pub fired: BTreeSet<PortRef>,
    /// What each data output last carried. A split output goes by its whole name.
    pub values: BTreeMap<PortRef, Value>,
    /// The states that any instance is in.
    pub states: BTreeSet<Id>,
    /// The one that the selected object's instance is in, or that a shared machine is in.
    pub selected_state: Option<Id>,
}

impl LiveGraph {
    pub fn new(asset: Id) -> Self {
        Self { asset, fired: BTreeSet::new(), values: BTreeMap::new(), states: BTreeSet::new(), selected_state: None }
    }
}
