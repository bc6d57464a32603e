//! Scenarios: what to do to a game, and what must then hold.

mod condition;
mod play;
mod record;

pub use play::Failure;

use crate::Config;
use condition::Check;
use pinwheel_model::{Code, Error, Result, SavedValues, from_json, parse_json};
use pinwheel_runtime::{Input, InputForm, pointer_token};
use schemars::{JsonSchema, schema_for};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

/// What to do to a game, and what must then hold.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct File {
    /// For editors. Pinwheel does not read it.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// What reports call it. The default is the file's name.
    name: Option<String>,
    #[serde(default)]
    seed: u64,
    /// The id or the name of the scene to start in.
    scene: Option<String>,
    /// What persistent variables start from, by the id of their asset and by name.
    #[serde(default)]
    saved: SavedValues,
    #[schemars(with = "Vec<Step>", length(min = 1))]
    steps: Vec<Json>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Step {
    Input(#[schemars(with = "InputForm")] Input),
    Tap(Tap),
    Advance(Advance),
    Check(Check),
    Set(Set),
    Patch(Patch),
    Remove(Remove),
    Spawn(Spawn),
    Hash(Hash),
    Image(Golden),
}

/// Holds a key down for some ticks, and lets go of it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Tap {
    tap: String,
    /// The default is 1.
    ticks: Option<u64>,
}

/// Takes this many steps of 1/60 s.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Advance {
    step: u64,
}

/// Writes the value at a pointer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Set {
    set: String,
    value: Json,
}

/// Applies a JSON merge patch at a pointer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Patch {
    patch: String,
    value: Json,
}

/// Destroys an object, resets a property or takes an item out of a list.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Remove {
    remove: String,
}

/// Places an asset, given by id or by name.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Spawn {
    spawn: String,
    #[serde(default)]
    value: Json,
}

/// Expects this state hash.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Hash {
    #[schemars(pattern("^[0-9a-fA-F]{16}$"))]
    hash: String,
}

/// Compares what the camera sees with a PNG.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Golden {
    /// Relative to the scenario's file.
    pub image: String,
    /// How far a channel of a pixel may be off, from 0 to 255. The default is 2.
    tolerance: Option<u8>,
    /// How many pixels may be off by more.
    #[serde(default)]
    pub pixels: u64,
}

impl Golden {
    /// Graphics adapters round differently.
    pub fn tolerance(&self) -> u8 {
        self.tolerance.unwrap_or(2)
    }
}

/// The key that makes a step what it is.
const VERBS: [&str; 18] = [
    "key", "action", "pointer", "wheel", "click", "edit", "evaluate", "date", "tap", "step", "expect", "until", "set",
    "patch", "remove", "spawn", "hash", "image",
];

impl Step {
    fn read(json: &Json) -> Result<Self> {
        let mut fields: Map<String, Json> = from_json(json.clone())?;
        fields.remove("note");
        let verbs = Vec::from_iter(VERBS.into_iter().filter(|verb| fields.contains_key(*verb)));
        let json = Json::Object(fields);
        Ok(match verbs[..] {
            ["tap"] => {
                let tap: Tap = from_json(json)?;
                Input::key(&tap.tap, 1.0, 0).map(|_| Self::Tap(tap))?
            }
            ["step"] => Self::Advance(from_json(json)?),
            ["expect" | "until"] => Self::Check(from_json(json).and_then(Check::checked)?),
            ["set"] => Self::Set(from_json(json)?),
            ["patch"] => Self::Patch(from_json(json)?),
            ["remove"] => Self::Remove(from_json(json)?),
            ["spawn"] => Self::Spawn(from_json(json)?),
            ["hash"] => Self::Hash(from_json(json)?),
            ["image"] => Self::Image(from_json(json)?),
            [_] => Self::Input(from_json(json).and_then(InputForm::read)?),
            _ => {
                let error = Error::new(Code::ScenarioSchema, format!("{json} does not say one thing to do."));
                return Err(error.hint(format!("A step has exactly one of {}.", VERBS.join(", "))));
            }
        })
    }
}

pub struct Scenario {
    pub name: Option<String>,
    pub config: Config,
    /// Each as it was written, too.
    steps: Vec<(Step, Json)>,
}

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let misfit = |error: Error| {
            let code = if error.code == Code::ParamsInvalid { Code::ScenarioSchema } else { error.code };
            Error { code, ..error }.or_hint("`pinwheel schema scenario` prints the format.")
        };
        let json: Json = parse_json(bytes)?;
        if json["steps"].as_array().is_none_or(Vec::is_empty) {
            let error = Error::new(Code::ScenarioSchema, "A scenario needs a list of steps.").at("/steps");
            return Err(
                error.hint(r#"Write it like {"steps": [{"step": 60}, {"expect": "/Score/text", "equals": "0"}]}."#)
            );
        }
        // Each key on its own first, since serde does not say where a wrong value is.
        for (key, value) in json.as_object().into_iter().flatten().filter(|(key, _)| *key != "steps") {
            let alone = from_json::<File>(json!({ key: value, "steps": [] }));
            alone.map_err(|error| misfit(error).at(format!("/{}", pointer_token(key))))?;
        }
        let File { name, seed, scene, saved, steps, .. } = from_json(json).map_err(misfit)?;
        let read = |(index, json)| match Step::read(&json) {
            Ok(step) => Ok((step, json)),
            Err(error) => Err(misfit(error).at(format!("/steps/{index}"))),
        };
        let steps = steps.into_iter().enumerate().map(read).collect::<Result<_>>()?;
        // A scenario only goes forward.
        Ok(Self { name, config: Config { scene, saved, history_bytes: 0, ..Config::seeded(seed) }, steps })
    }
}

pub(crate) fn schema() -> Json {
    let mut schema = schema_for!(File).to_value();
    let steps = Vec::from_iter(schema["$defs"]["Step"]["anyOf"].as_array().into_iter().flatten().cloned());
    for name in steps.iter().filter_map(|step| step["$ref"].as_str()?.rsplit('/').next()) {
        schema["$defs"][name]["properties"]["note"] = json!({ "type": "string", "description": "For readers." });
    }
    schema
}
