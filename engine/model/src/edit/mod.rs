//! Every change to a project is an [`Edit`]: data that applies whole or not at all, and yields its inverse.

mod assets;
mod graphs;
mod objects;
mod parameters;
mod renaming;
mod rules;
mod tidy;
mod timelines;
mod transaction;
mod values;
mod variables;

pub use timelines::{NewKey, NewRow};
pub(crate) use transaction::Transaction;
pub(crate) use values::AXES;

use crate::rules::{Appearance, Rule};
use crate::{
    AssetType, Bag, Edge, Id, InstanceEdit, InstanceEdits, NodeCatalog, Object, Position, Project, Result, Value,
    Variable,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An `index` is a place among siblings; without one, a new thing goes last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Edit {
    AddAsset {
        id: Id,
        #[serde(rename = "type")]
        asset_type: String,
        name: Arc<str>,
        #[serde(default, skip_serializing_if = "Bag::is_empty")]
        properties: Bag,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
    },
    AddObject(NewObject),
    AddNode {
        graph: Id,
        id: Id,
        #[serde(rename = "type")]
        node_type: String,
        #[serde(default)]
        x: f64,
        #[serde(default)]
        y: f64,
        #[serde(default, skip_serializing_if = "Bag::is_empty")]
        values: Bag,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
    },
    AddFrame {
        texture: Id,
        id: Id,
        name: Arc<str>,
        #[serde(default, skip_serializing_if = "Bag::is_empty")]
        properties: Bag,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
    },
    AddRow(NewRow),
    AddKey(NewKey),
    /// Takes along what cannot stay: an asset's placed objects, an object's children, a node's edges, a row's keys.
    Remove {
        id: Id,
    },
    /// Without an id, renames the project.
    Rename {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<Id>,
        name: Arc<str>,
    },
    /// Without an id, sets a project setting. A null value resets to what lies below.
    Set {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<Id>,
        key: String,
        #[serde(deserialize_with = "Option::deserialize")]
        value: Option<Value>,
    },
    /// Sets the given axes of an object's local position, or of a node's place.
    Move {
        id: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        x: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        y: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        z: Option<f64>,
    },
    Reparent {
        id: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        parent_id: Option<Id>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
        #[serde(default)]
        keep: Parenting,
    },
    /// Replaces all that the placed container `id` changes about its content at `path`.
    SetInstanceEdit {
        id: Id,
        path: String,
        edit: InstanceEdit,
    },
    /// Replaces all that an asset or a node declares. Values elsewhere are fitted to the result by name.
    Declare {
        id: Id,
        variables: Vec<Variable>,
    },
    /// `path` names a variable, then fields within it; or the parameter that a node declares. Values, picks and edges follow.
    RenameVariable {
        id: Id,
        path: Vec<String>,
        name: Arc<str>,
    },
    RemoveVariable {
        id: Id,
        path: Vec<String>,
    },
    /// Replaces the whole rule tree of a character.
    SetRules {
        id: Id,
        rules: Vec<Rule>,
    },
    SetAppearances {
        id: Id,
        appearances: Vec<Appearance>,
    },
    /// Replaces the text of a script.
    SetSource {
        id: Id,
        source: Arc<str>,
    },
    /// Replaces the edge that a data input or an exec output already has.
    Connect(Edge),
    Disconnect(Edge),
    Batch {
        edits: Vec<Edit>,
    },
}

/// Which of an object's poses stays as it is under a new parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Parenting {
    #[default]
    World,
    Local,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewObject {
    /// A scene or a container.
    pub holder: Id,
    pub id: Id,
    pub asset_id: Id,
    /// Without one, the object is named after its asset.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Arc<str>>,
    #[serde(default)]
    pub position: Position,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<Id>,
    #[serde(default, skip_serializing_if = "Bag::is_empty")]
    pub overrides: Bag,
    #[serde(default, skip_serializing_if = "InstanceEdits::is_empty")]
    pub instance_edits: InstanceEdits,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_baked: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
}

impl NewObject {
    pub fn new(holder: &Id, id: &Id, asset_id: &Id) -> Self {
        let (holder, id, asset_id) = (holder.clone(), id.clone(), asset_id.clone());
        let (position, overrides, instance_edits) = Default::default();
        Self {
            holder,
            id,
            asset_id,
            name: None,
            position,
            parent_id: None,
            overrides,
            instance_edits,
            is_baked: false,
            index: None,
        }
    }

    pub fn copy_of(object: Object, holder: &Id, index: Option<usize>) -> Self {
        let Object { id, asset_id, name, position, parent_id, overrides, instance_edits, is_baked } = object;
        Self {
            holder: holder.clone(),
            id,
            asset_id,
            name: Some(name),
            position,
            parent_id,
            overrides,
            instance_edits,
            is_baked,
            index,
        }
    }
}

impl Edit {
    pub fn batch(edits: impl IntoIterator<Item = Edit>) -> Self {
        Self::Batch { edits: edits.into_iter().collect() }
    }

    pub fn add_asset(id: &Id, asset_type: &AssetType, name: &str) -> Self {
        Self::AddAsset {
            id: id.clone(),
            asset_type: asset_type.id.into(),
            name: name.into(),
            properties: Bag::new(),
            index: None,
        }
    }

    pub fn add_node(graph: &Id, id: &Id, node_type: &str, x: f64, y: f64) -> Self {
        Self::AddNode {
            graph: graph.clone(),
            id: id.clone(),
            node_type: node_type.into(),
            x,
            y,
            values: Bag::new(),
            index: None,
        }
    }

    pub fn remove(id: &Id) -> Self {
        Self::Remove { id: id.clone() }
    }

    pub fn set(id: &Id, key: &str, value: impl Into<Value>) -> Self {
        Self::Set { id: Some(id.clone()), key: key.into(), value: Some(value.into()) }
    }

    pub fn reset(id: &Id, key: &str) -> Self {
        Self::Set { id: Some(id.clone()), key: key.into(), value: None }
    }

    pub fn declare(id: &Id, variables: impl IntoIterator<Item = Variable>) -> Self {
        Self::Declare { id: id.clone(), variables: variables.into_iter().collect() }
    }

    pub fn move_to(id: &Id, to: pinwheel_geometry::DVec2) -> Self {
        let Position { x, y, .. } = Position::tidy(to, 0.0);
        Self::Move { id: id.clone(), x: Some(x), y: Some(y), z: None }
    }

    pub fn reparent(id: &Id, parent_id: Option<&Id>, index: Option<usize>) -> Self {
        Self::Reparent { id: id.clone(), parent_id: parent_id.cloned(), index, keep: Parenting::World }
    }

    /// True of the inverse of an edit that changed nothing.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Batch { edits } if edits.is_empty())
    }
}

impl Project {
    /// Applies an edit and returns the edit that undoes it. On an error nothing has changed.
    pub fn apply(&mut self, edit: &Edit, nodes: &NodeCatalog) -> Result<Edit> {
        let mut transaction = Transaction::new(self, nodes);
        match transaction.run(edit).and_then(|()| transaction.tidy()) {
            Ok(()) => Ok(transaction.into_inverse()),
            Err(error) => {
                transaction.roll_back();
                Err(error)
            }
        }
    }
}
