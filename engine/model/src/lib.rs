//! The project document: its schemas, its JSON form, and the edits that change it.

mod action;
mod compose;
mod containers;
mod curve;
mod edit;
mod error;
mod file;
mod format;
mod graph;
mod id;
mod key;
mod layers;
mod object;
pub mod parameter;
mod project;
mod property;
mod resolve;
pub mod rules;
mod running;
mod timeline;
mod tree;
pub mod types;
mod uses;
mod value;
pub mod variable;

pub use action::Action;
pub use compose::CopiedObjects;
pub use containers::TemplateLevel;
pub use curve::{Curve, CurvePoint};
pub use edit::{Edit, NewKey, NewObject, NewRow, Parenting};
pub use error::{Code, Error, ErrorClass, Result};
pub use file::FileKind;
pub use format::{FORMAT, Loaded, from_json, json_text, load, load_graph, parse_json, utf8};
pub use graph::{
    Category, Edge, Graph, GraphKind, Node, NodeCatalog, NodeSpec, Offer, PICKS, Port, PortKind, PortRef, Ports, SETS,
    SPLIT, Scope, Wiring, layout_nodes,
};
pub use id::{Id, IdSource};
pub use key::Key;
pub use layers::{EVERY_LAYER, Layers, MAX_LAYERS};
pub use object::{InstanceEdit, InstanceEdits, Object, Position};
pub use parameter::Parameter;
pub use project::{Asset, Frame, Place, Project};
pub use property::{Kind, MAX_COORDINATE, Property, Schema, Slot};
pub use resolve::{ResolvedObject, ResolvedScene};
pub use running::{BreakpointHit, RunChanges, RunState, SavedValues, Trace};
pub use timeline::{Keyable, Keyframe, TimelineRow};
pub use tree::ObjectTree;
pub use types::AssetType;
pub use value::{Bag, Fields, Handle, MAX_LIST_ITEMS, MAX_TEXT_BYTES, Value, ValueKind};
pub use variable::Variable;
