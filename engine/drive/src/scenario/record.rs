//! Writing a run down as a scenario.

use crate::Runtime;
use pinwheel_model::Result;
use pinwheel_model::types::{state_machine, variables};
use pinwheel_runtime::pointer_token;
use serde_json::{Value as Json, json};

const MAX_EXPECTATIONS: usize = 40;
/// Looking an object up takes time in proportion to the scene.
const MAX_EXAMINED_OBJECTS: usize = 500;
const MAX_EXPECTED_BYTES: usize = 200;

/// On one line, as a person would write it.
pub(super) fn spaced(json: &Json) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match json {
        Json::Array(items) => format!("[{}]", join(items.iter().map(spaced).collect())),
        Json::Object(fields) => {
            format!(
                "{{{}}}",
                join(fields.iter().map(|(key, value)| format!("{}: {}", json!(key), spaced(value))).collect())
            )
        }
        plain => plain.to_string(),
    }
}

impl Runtime {
    /// The run so far as a scenario file. It expects the values that have changed since the start, and the hash.
    pub fn to_scenario(&self) -> Result<String> {
        let (mut steps, mut tick) = (Vec::new(), 0);
        let log = self.log_so_far();
        for (at, input) in log.read(0).map(|(_, it)| (it.tick, Some(it.form()))).chain([(self.tick(), None)]) {
            steps.extend((at > tick).then(|| json!({ "step": at - tick })));
            steps.extend(input);
            tick = at;
        }
        steps.extend(self.changed_values()?);
        steps.push(json!({ "hash": self.hash_hex(), "note": "Remove this step to allow other changes to the game." }));

        let origin = &self.origin;
        let header = [
            Some(("seed", json!(origin.seed))),
            origin.scene.as_ref().map(|scene| ("scene", json!(scene))),
            origin.saved.values().any(|values| !values.is_empty()).then(|| ("saved", json!(origin.saved))),
        ];
        let header = header.iter().flatten().map(|(key, value)| format!("  \"{key}\": {},\n", spaced(value)));
        let steps = Vec::from_iter(steps.iter().map(spaced)).join(",\n    ");
        Ok(format!("{{\n{}  \"steps\": [\n    {steps}\n  ]\n}}\n", String::from_iter(header)))
    }

    fn changed_values(&self) -> Result<Vec<Json>> {
        let (first, objects) = (self.timeline.first_world()?, self.get("")?);
        let shared = self.origin.project.assets().filter(|it| it.is(&variables::TYPE) || it.is(&state_machine::TYPE));
        let objects = objects.as_array().into_iter().flatten().take(MAX_EXAMINED_OBJECTS);
        let names = shared.map(|asset| &*asset.name).chain(objects.filter_map(|object| object["name"].as_str()));
        let mut steps = Vec::new();
        for pointer in names.map(|name| format!("/{}", pointer_token(name))) {
            let (Ok(old), Ok(Json::Object(new))) = (first.get(&pointer), self.get(&pointer)) else { continue };
            let is_telling = |key: &str, value: &Json| {
                let is_incidental = ["handle", "id", "parent", "velocity"].contains(&key);
                old[key] != *value && !is_incidental && value.to_string().len() <= MAX_EXPECTED_BYTES
            };
            for (key, value) in new.into_iter().filter(|(key, value)| is_telling(key, value)) {
                let step = json!({ "expect": format!("{pointer}/{}", pointer_token(&key)), "equals": value });
                steps.extend((steps.len() < MAX_EXPECTATIONS && !steps.contains(&step)).then_some(step));
            }
        }
        Ok(steps)
    }
}
