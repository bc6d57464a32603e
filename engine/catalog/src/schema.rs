//! The JSON Schema of a project, from the same tables and types that check one.

use crate::NODES;
use pinwheel_model::rules::{Appearance, Rule};
use pinwheel_model::types::{ASSET_TYPES, Content, animation, frame, settings};
use pinwheel_model::{AssetType, Edge, FORMAT, InstanceEdits, Kind, Position, Property, Schema, Value, Variable};
use schemars::SchemaGenerator;
use serde_json::{Value as Json, json};

fn of_property(property: &Property) -> Json {
    let mut schema = match property.kind {
        Kind::Number { min, max, .. } => json!({ "type": "number", "minimum": min, "maximum": max }),
        Kind::Color { .. } => json!({
            "type": ["integer", "string"], "minimum": 0, "maximum": 0xff_ffff, "pattern": "^#([0-9a-fA-F]{3}){1,2}$",
        }),
        Kind::Choice(choices) => json!({ "enum": choices }),
        Kind::Object => json!({ "type": ["object", "string"] }),
        kind => match kind.default_value() {
            Value::Boolean(_) => json!({ "type": "boolean" }),
            Value::Text(_) => json!({ "type": "string" }),
            Value::List(_) => json!({ "type": "array" }),
            _ => json!({}),
        },
    };
    (schema["description"], schema["default"]) = (json!(property.help), json!(property.kind.default_value()));
    schema
}

fn record(required: &[&str], properties: Json) -> Json {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn list(items: Json) -> Json {
    json!({ "type": "array", "items": items })
}

fn of_properties(schema: Schema) -> Json {
    record(&[], schema.0.iter().map(|property| (property.key, of_property(property))).collect())
}

pub(crate) fn of_type(asset_type: &AssetType) -> Json {
    let mut schema = of_properties(asset_type.schema);
    // The other keys are the parameters of its shader.
    schema["additionalProperties"] = asset_type.wears_shaders().into();
    schema
}

fn of_asset(asset_type: &AssetType, types: &mut SchemaGenerator) -> Json {
    let (text, number, bag) = (json!({ "type": "string" }), json!({ "type": "number" }), json!({ "type": "object" }));
    let variables = types.subschema_for::<Vec<Variable>>();
    let mut keys = json!({
        "id": text, "name": text, "type": { "const": asset_type.id, "description": asset_type.help },
        "properties": of_type(asset_type),
    });
    if asset_type.declares() {
        keys["variables"] = json!(variables);
    }
    match asset_type.content {
        Content::Objects => {
            let object = json!({
                "id": text, "assetId": text, "name": text, "parentId": { "type": ["string", "null"] }, "overrides": bag,
                "position": types.subschema_for::<Position>(), "instanceEdits": types.subschema_for::<InstanceEdits>(),
            });
            keys["objects"] = list(record(&["id", "assetId"], object));
        }
        Content::Graph(kind) => {
            let node_types = Vec::from_iter(NODES.of(kind).map(|spec| spec.id));
            let node = json!({
                "id": text, "type": { "enum": node_types }, "x": number, "y": number, "values": bag, "variables": variables,
            });
            let (nodes, edges) = (list(record(&["id", "type"], node)), types.subschema_for::<Vec<Edge>>());
            keys["graph"] = record(&[], json!({ "nodes": nodes, "edges": edges }));
        }
        Content::Source => keys["source"] = json!({ "type": ["array", "string"], "items": text }),
        Content::Frames => {
            let frame = json!({ "id": text, "name": text, "properties": of_properties(frame::SCHEMA) });
            keys["frames"] = list(record(&["id"], frame));
        }
        Content::Rows => {
            let mut key = of_properties(animation::KEY);
            key["properties"]["id"] = text.clone();
            let mut row = of_properties(animation::ROW);
            (row["properties"]["id"], row["properties"]["keys"]) = (text, list(key));
            keys["rows"] = list(row);
        }
        Content::Rules => {
            keys["appearances"] = json!(types.subschema_for::<Vec<Appearance>>());
            keys["rules"] = json!(types.subschema_for::<Vec<Rule>>());
        }
        Content::Nothing | Content::Variables | Content::Curve => {}
    }
    record(&["id", "type"], keys)
}

pub fn project_schema() -> Json {
    let mut types = SchemaGenerator::default();
    // Unlike a choice among all types, this makes a validator complain about the one that is meant.
    let by_type = ASSET_TYPES.iter().map(|asset_type| {
        json!({ "if": { "properties": { "type": { "const": asset_type.id } } }, "then": of_asset(asset_type, &mut types) })
    });
    let ids = Vec::from_iter(ASSET_TYPES.iter().map(|asset_type| asset_type.id));
    let asset =
        json!({ "required": ["type"], "properties": { "type": { "enum": ids } }, "allOf": Json::from_iter(by_type) });
    let keys = json!({
        "format": { "const": FORMAT }, "id": { "type": "string" }, "revision": { "type": "integer", "minimum": 0 },
        "name": { "type": "string" }, "settings": of_properties(settings::SCHEMA), "assets": list(asset),
    });
    let mut schema = record(&["format", "assets"], keys);
    (schema["$schema"], schema["$defs"]) = (json!(types.settings().meta_schema), json!(types.definitions()));
    schema
}
