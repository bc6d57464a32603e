//! What a session tells an editor that looks into its run.

use crate::{Bag, Id, Object, PortRef, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A run in the terms of a document: what graphs have changed appears as overrides.
#[derive(Clone, Debug, PartialEq)]
pub struct RunState {
    pub scene: Id,
    /// In hierarchy order.
    pub objects: Vec<Object>,
    /// By Variables asset, the values that differ from the declared ones.
    pub shared: BTreeMap<Id, Bag>,
}

/// The way from one [`RunState`] to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunChanges {
    scene: Id,
    /// Left out if no object came, went or changed its place in the hierarchy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    order: Option<Vec<Id>>,
    objects: Vec<Object>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shared: Option<BTreeMap<Id, Bag>>,
}

impl RunState {
    /// `None` if nothing changed.
    pub fn changes_since(&self, old: Option<&RunState>) -> Option<RunChanges> {
        if old == Some(self) {
            return None;
        }
        let old_objects = old.map_or(&[][..], |old| &old.objects);
        let known = BTreeMap::from_iter(old_objects.iter().map(|object| (&object.id, object)));
        let ids = || self.objects.iter().map(|object| &object.id);
        Some(RunChanges {
            scene: self.scene.clone(),
            order: ids().ne(old_objects.iter().map(|object| &object.id)).then(|| ids().cloned().collect()),
            objects: self.objects.iter().filter(|object| known.get(&object.id) != Some(object)).cloned().collect(),
            shared: old.is_none_or(|old| old.shared != self.shared).then(|| self.shared.clone()),
        })
    }
}

impl RunChanges {
    pub fn applied_to(self, old: Option<RunState>) -> RunState {
        let (old_objects, old_shared) = old.map(|old| (old.objects, old.shared)).unwrap_or_default();
        let order = self.order.unwrap_or_else(|| old_objects.iter().map(|object| object.id.clone()).collect());
        let mut known = BTreeMap::new();
        known.extend(old_objects.into_iter().chain(self.objects).map(|object| (object.id.clone(), object)));
        let objects = order.iter().filter_map(|id| known.remove(id)).collect();
        RunState { scene: self.scene, objects, shared: self.shared.unwrap_or(old_shared) }
    }
}

/// What has been going on in the behavior or the state machine that is being watched.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub graph: Option<Id>,
    /// The exec outputs that a flow has just left by.
    pub fired: BTreeSet<PortRef>,
    /// What each data output last carried. Objects are given by id.
    pub values: Vec<(PortRef, Value)>,
    /// Each state that some instance is in, and whether that of the watched object is among those.
    pub states: BTreeMap<Id, bool>,
    /// Of a character.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<crate::rules::TurnReport>,
}

/// A node with a breakpoint, as it was when a flow first reached it in a tick. Objects are given by id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BreakpointHit {
    pub graph: Id,
    pub node: Id,
    /// The placed behavior that ran.
    pub instance: Id,
    /// The name of its owner, or else its own.
    pub owner: String,
    /// By port.
    pub inputs: Vec<(String, Value)>,
    /// Empty for an action, which is caught before it acts.
    pub outputs: Vec<(String, Value)>,
}
