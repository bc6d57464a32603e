//! Imports a Codako world into a studio, plays the stored project, and compares each turn with what Codako made of it.

use crate::Check;
use pinwheel_codako::{Declarations, Names, key_of, setting_of_global, setting_of_stage_variable};
use pinwheel_e2e::Studio;
use pinwheel_model::rules::{Orientation, Setting, UNSET, key_text};
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Key, parse_json};
use pinwheel_rules::Settings;
use pinwheel_runtime::{Input, World};
use serde_json::{Map, Value as Json, json};
use std::path::Path;

/// Of an imported grid, whose turns take half a second.
const TURN_TICKS: u32 = 30;

pub async fn check(studio: &Studio, folder: &Path) -> Check {
    let read = |name: &str| std::fs::read(folder.join(name)).map_err(|error| format!("{name}: {error}"));
    let save = read("world.json")?;
    let (inputs, expected): (Vec<Json>, Vec<Json>) =
        (parse_json(&read("inputs.json")?)?, parse_json(&read("expected.json")?)?);
    if expected.len() != inputs.len() + 1 {
        return Err(format!("there are {} inputs for {} states", inputs.len(), expected.len()).into());
    }
    let names = pinwheel_codako::import(&save)?.names;
    let stored =
        studio.http.post(format!("{}/api/archives", studio.url)).body(save).send().await?.error_for_status()?;
    let project = pinwheel_catalog::load(&stored.bytes().await?)?.project;
    let mut case = Case { world: World::new(project.into(), None, 0)?, names };
    for (turn, expected) in expected.iter().enumerate() {
        let played = turn.checked_sub(1).map_or(Ok(()), |last| case.play(&inputs[last]));
        played.and_then(|()| case.compare(turn, expected)).map_err(|cause| format!("turn {turn}: {cause}"))?;
    }
    Ok(())
}

struct Case {
    world: World,
    names: Names,
}

fn text(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

impl Case {
    fn key(&self, code: &str) -> Check<Key> {
        Ok(self.names.keys.get(code).copied().or_else(|| key_of(&code.into())).ok_or(format!("no key is {code:?}"))?)
    }

    /// Its id in the save, and all that pointers reach of it.
    fn stage(&self) -> Check<(&String, Json)> {
        let grids =
            self.names.stages.iter().filter_map(|(key, id)| Some((key, self.world.get(&format!("/{id}")).ok()?)));
        let [only] = Vec::from_iter(grids.filter(|(_, grid)| grid["enabled"] == true))
            .try_into()
            .map_err(|on: Vec<_>| format!("{} stages are on", on.len()))?;
        Ok(only)
    }

    fn play(&mut self, input: &Json) -> Check {
        // Codako keeps them as the keys of an object, where JavaScript puts whole numbers first.
        let in_order = |list: &Json| {
            let mut texts = Vec::from_iter(items(list).map(text));
            texts.sort_by_key(|text| text.parse::<u32>().map_or(u64::MAX, u64::from));
            texts
        };
        for code in in_order(&input["keys"]) {
            let key = self.key(&code)?;
            [1.0, 0.0].into_iter().try_for_each(|value| self.world.input(Input::key(key.name(), value, 0)?))?;
        }
        let stage = self.stage()?.0.clone();
        for actor in in_order(&input["clicks"]) {
            let id = self.names.actors.get(&(stage.clone(), actor.clone())).map_or(&*actor, |id| id);
            self.world.input(Input::click(id, 0))?;
        }
        Ok((0..TURN_TICKS).try_for_each(|_| self.world.step())?)
    }

    /// By their ids in the save, without those that have not been set.
    fn variables(declared: &Declarations, holder: &Json) -> Map<String, Json> {
        let values = declared.all().map(|(id, name)| (id.clone(), holder[&**name].clone()));
        values.filter(|(_, value)| *value != UNSET).collect()
    }

    /// As the project would hold them.
    fn expected_variables(&self, values: &Json, is_wanted: fn(&str) -> bool) -> Map<String, Json> {
        let wanted = entries(values).filter(|(id, value)| is_wanted(id) && !value.is_null());
        wanted.map(|(id, value)| (id.clone(), json!(self.names.value(&text(value))))).collect()
    }

    fn compare(&self, turn: usize, expected: &Json) -> Check {
        let (stage, grid) = self.stage()?;
        equal("the stage", json!(stage), json!(text(&expected["stageId"])))?;
        let own = self.expected_variables(&expected["stageVariables"], |id| setting_of_stage_variable(id).is_none());
        equal("the stage's variables", Self::variables(&self.names.stage_variables, &grid), own)?;
        let shared = self.world.get(&format!("/{}", self.names.globals.asset)).unwrap_or_default();
        let globals = self.expected_variables(&expected["globals"], |id| setting_of_global(id).is_none());
        equal("the globals", Self::variables(&self.names.globals, &shared), globals)?;
        let of_stage = entries(&expected["stageVariables"]).map(|(id, value)| (setting_of_stage_variable(id), value));
        for (setting, value) in
            of_stage.chain(entries(&expected["globals"]).map(|(id, it)| (setting_of_global(id), it)))
        {
            setting.map_or(Ok(()), |setting| self.compare_setting(turn, (stage, &grid), setting, &text(value)))?;
        }
        self.compare_actors((stage, &grid), &expected["actors"])
    }

    fn compare_setting(&self, turn: usize, (stage, grid): (&str, &Json), setting: Setting, expected: &str) -> Check {
        let name = text(&json!(setting));
        let actual = grid["settings"][&name].as_str().unwrap_or_default();
        let in_effect = |text: &str| Settings::in_effect(setting, &text.into());
        let expected = match setting {
            // What a save holds of these is replaced before any rule can read it.
            Setting::Keys | Setting::Click if turn == 0 => return Ok(()),
            Setting::Keys if !expected.is_empty() => {
                let spelled = expected.split(',').map(|code| self.key(code).map_or(code.into(), key_text));
                Vec::from_iter(spelled).join(",")
            }
            Setting::Click => self.names.actors.get(&(stage.into(), expected.into())).map_or(expected, |id| id).into(),
            // The import keeps what a size, a switch or an unknown stage comes to, not how the save spelled it.
            Setting::Stage if !self.names.stages.contains_key(expected) && *actual == *self.names.stages[stage] => {
                return Ok(());
            }
            _ if in_effect(expected).is_some_and(|value| text(&json!(value)) == actual) => return Ok(()),
            _ => self.names.value(expected).to_string(),
        };
        equal(&name, actual, &*expected)
    }

    fn compare_actors(&self, (stage, grid): (&str, &Json), expected: &Json) -> Check {
        let line = |character: &str, [x, y, appearance, orientation]: [&Json; 4], mut variables: Map<String, Json>| {
            variables.sort_keys();
            format!(
                "{character} at {x}, {y}, looking {appearance} turned {orientation}, with {}",
                Json::from(variables)
            )
        };
        let mut missing = Vec::from_iter(items(expected).map(|actor| {
            let look = json!(Some(&actor["appearance"]).filter(|it| !it.is_null()).map(text).unwrap_or_default());
            let facts = [&actor["x"], &actor["y"], &look, &actor["transform"]];
            line(&text(&actor["characterId"]), facts, self.expected_variables(&actor["variables"], |_| true))
        }));
        let mut unexpected = Vec::new();
        for object in self
            .world
            .run_state()
            .objects
            .iter()
            .filter(|object| object.parent_id.as_ref() == self.names.stages.get(stage))
        {
            let Some((key, _)) = self.names.characters.iter().find(|(_, id)| **id == object.asset_id) else { continue };
            let actor = self.world.get(&format!("/{}", object.id))?;
            // In a pointer, a variable called square or orientation would hide these.
            let square = grid::square_at(object.position.xy(), grid["squareSize"].as_f64().unwrap_or_default());
            let values = self.world.document().object_values(object);
            let orientation = character::TYPE.transform(&values).map(Orientation::of).unwrap_or_default();
            let look = if actor["appearance"] == UNSET { json!("") } else { actor["appearance"].clone() };
            let facts = [json!(square.x), json!(square.y), look, json!(orientation)];
            let own = line(key, facts.each_ref(), Self::variables(&self.names.variables[key], &actor));
            match missing.iter().position(|wanted| *wanted == own) {
                Some(index) => drop(missing.remove(index)),
                None => unexpected.push(own),
            }
        }
        if missing.is_empty() && unexpected.is_empty() {
            return Ok(());
        }
        let [missing, unexpected] = [missing, unexpected].map(|lines| lines[..lines.len().min(3)].join("; "));
        Err(format!("missing [{missing}], unexpected [{unexpected}]").into())
    }
}

fn equal<T: PartialEq + serde::Serialize>(what: &str, actual: T, expected: T) -> Check {
    if actual == expected { Ok(()) } else { Err(format!("{what}: {}, not {}", json!(actual), json!(expected)).into()) }
}
