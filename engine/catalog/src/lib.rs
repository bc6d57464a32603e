//! Joins the model to the node types of every kind of graph, and describes the whole.

mod reference;
mod schema;
mod scripts;

pub use pinwheel_model::Loaded;
pub use reference::reference_pages;
pub use schema::project_schema;
pub use scripts::{SCRIPT_FUNCTIONS, ScriptFunction};

use pinwheel_model::types::{ASSET_TYPES, state_machine};
use pinwheel_model::{
    AssetType, Code, GraphKind, Kind, NodeCatalog, NodeSpec, Port, Project, Property, Result, Schema, layout_nodes,
};
use serde_json::{Value as Json, json};
use std::sync::LazyLock;

pub static NODES: LazyLock<NodeCatalog> = LazyLock::new(|| {
    let behavior = pinwheel_logic::node_specs().chain(layout_nodes::ALL).map(|spec| (GraphKind::Behavior, spec));
    // Shaders and particles have no flow to reroute.
    let layout = || layout_nodes::ALL.into_iter().filter(|spec| spec.is_pure());
    let shader = [GraphKind::Shader, GraphKind::Particles]
        .into_iter()
        .flat_map(|kind| pinwheel_shading::node_specs(kind).chain(layout()).map(move |spec| (kind, spec)));
    NodeCatalog(behavior.chain(shader).chain([(GraphKind::StateMachine, &state_machine::STATE)]).collect())
});

/// Reads a project's JSON.
pub fn load(bytes: &[u8]) -> Result<Loaded> {
    pinwheel_model::load(bytes, &NODES)
}

/// Reads the JSON of the `graph` of an asset of this type, as a project that holds only that asset.
pub fn load_graph(bytes: &[u8], asset_type: &AssetType) -> Result<Project> {
    pinwheel_model::load_graph(bytes, asset_type, &NODES)
}

/// What `pinwheel catalog` prints.
pub fn describe() -> Json {
    let nodes = |kind| NODES.of(kind).map(describe_node).collect::<Json>();
    let asset_types = ASSET_TYPES.iter().map(|asset_type| {
        json!({
            "id": asset_type.id,
            "name": asset_type.label,
            "help": asset_type.help,
            "placeable": asset_type.is_placeable(),
            "properties": describe_schema(asset_type.schema),
            "schema": schema::of_type(asset_type),
        })
    });
    json!({
        "assetTypes": asset_types.collect::<Json>(),
        "nodes": { "behavior": nodes(GraphKind::Behavior), "shader": nodes(GraphKind::Shader), "particles": nodes(GraphKind::Particles) },
        "scriptFunctions": scripts::describe(),
        "errors": Code::ALL.iter().map(|code| json!({ "code": code.as_str(), "meaning": code.meaning() })).collect::<Json>(),
    })
}

fn describe_node(spec: &NodeSpec) -> Json {
    let ports = |ports: &[Port], with_defaults: bool| {
        let describe = |port: &Port| match port.inline.filter(|_| with_defaults) {
            Some(inline) => json!({ "name": port.name, "kind": port.kind.name(), "default": inline.default_value() }),
            None => json!({ "name": port.name, "kind": port.kind.name() }),
        };
        ports.iter().map(describe).collect::<Json>()
    };
    json!({
        "id": spec.id,
        "name": spec.name,
        "category": spec.category.label(),
        "help": spec.help,
        "inputs": ports(spec.inputs, true),
        "outputs": ports(spec.outputs, false),
        "settings": describe_schema(spec.settings),
    })
}

fn describe_schema(schema: Schema) -> Json {
    let describe = |Property { key, label, kind, help, .. }: &Property| {
        let mut entry =
            json!({ "key": key, "label": label, "kind": kind.name(), "default": kind.default_value(), "help": help });
        match *kind {
            Kind::Number { min, max, .. } => (entry["min"], entry["max"]) = (json!(min), json!(max)),
            Kind::Choice(choices) => entry["choices"] = json!(choices),
            Kind::Reference(types) => entry["types"] = json!(types),
            _ => {}
        }
        entry
    };
    schema.0.iter().map(describe).collect()
}
