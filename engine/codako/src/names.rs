//! What the things of a save are called in the project.

use crate::json::text;
use pinwheel_model::rules::{DOOR_VARIABLES, Orientation, Setting, UNSET, parse_key};
use pinwheel_model::{AssetType, Edit, Id, Key, MAX_TEXT_BYTES, Variable};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Each table goes by Codako's ids.
#[derive(Default)]
pub struct Names {
    pub characters: BTreeMap<String, Id>,
    pub stages: BTreeMap<String, Id>,
    /// By stage and actor, as a copied stage has the same actors again.
    pub actors: BTreeMap<(String, String), Id>,
    /// By character.
    pub variables: BTreeMap<String, Declarations>,
    pub stage_variables: Declarations,
    pub globals: Declarations,
    /// The codes of event groups.
    pub keys: BTreeMap<String, Key>,
}

impl Names {
    /// A value as the project holds it. It differs only if it names a stage whose id could not be kept.
    pub fn value(&self, text: &str) -> Arc<str> {
        self.stages.get(text).map_or(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)], |id| id).into()
    }
}

/// Names that are in use, each with the last number that was put after it.
#[derive(Default)]
pub(crate) struct Taken(BTreeMap<String, u32>);

impl<'a> FromIterator<&'a str> for Taken {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self(names.into_iter().map(|name| (name.into(), 1)).collect())
    }
}

impl Taken {
    /// The stem itself if it is free, or else with a number.
    pub fn claim(&mut self, stem: &str, separator: char) -> String {
        let mut name = stem.to_owned();
        while self.0.contains_key(&name) {
            let number = self.0.entry(stem.into()).and_modify(|number| *number += 1).or_default();
            name = format!("{stem}{separator}{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// The variables of one asset. Codako's go by id and may share a name; these go by name.
pub struct Declarations {
    pub asset: Id,
    names: BTreeMap<String, Arc<str>>,
    taken: Taken,
    variables: Vec<Variable>,
}

impl Default for Declarations {
    fn default() -> Self {
        Self { asset: "".into(), names: BTreeMap::new(), taken: Taken::default(), variables: Vec::new() }
    }
}

impl Declarations {
    pub(crate) fn new(asset: Id, asset_type: &AssetType) -> Self {
        let taken = asset_type.schema.0.iter().map(|property| property.key).chain(DOOR_VARIABLES).collect();
        Self { asset, taken, ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    pub fn name(&self, id: &str) -> Option<&Arc<str>> {
        self.names.get(id)
    }

    /// Each id with its name.
    pub fn all(&self) -> impl Iterator<Item = (&String, &Arc<str>)> {
        self.names.iter()
    }

    /// Answers its name. One that is declared already stays as it is.
    pub(crate) fn declare(&mut self, id: &str, name: &Json, default: Option<Arc<str>>) -> Arc<str> {
        if let Some(known) = self.name(id) {
            return known.clone();
        }
        let wanted = title(name, &title(&id.into(), "variable")).replace(['.', '$'], "_");
        let stem = String::from_iter(wanted.chars().take(56)).trim().to_owned();
        let name = self.taken.claim(&stem, ' ');
        self.declare_as(id, &name, default)
    }

    pub(crate) fn declare_as(&mut self, id: &str, name: &str, default: Option<Arc<str>>) -> Arc<str> {
        self.variables.push(Variable::holding(name, default.as_deref().unwrap_or(UNSET)));
        self.names.entry(id.into()).or_insert(name.into()).clone()
    }

    /// Codako lets a rule or an actor use a variable that nobody declared. It reads as nothing until it is set.
    pub(crate) fn require(&mut self, id: &str) -> Arc<str> {
        self.declare(id, &Json::Null, None)
    }

    pub(crate) fn edit(&self) -> Edit {
        Edit::declare(&self.asset, self.variables.clone())
    }
}

/// One line that will do as a name.
pub(crate) fn title(name: &Json, fallback: &str) -> String {
    let given = text(name).unwrap_or_default();
    let words =
        Vec::from_iter(given.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty()));
    let line = String::from_iter(words.join(" ").chars().take(90));
    if line.is_empty() { fallback.into() } else { line.trim_end().into() }
}

pub fn setting_of_global(id: &str) -> Option<Setting> {
    Some(match id {
        "keypress" => Setting::Keys,
        "click" => Setting::Click,
        "selectedStageId" => Setting::Stage,
        "cameraFollow" => Setting::Follow,
        _ => return None,
    })
}

pub fn setting_of_stage_variable(id: &str) -> Option<Setting> {
    Some(match id {
        "width" => Setting::Columns,
        "height" => Setting::Rows,
        "wrapX" => Setting::WrapX,
        "wrapY" => Setting::WrapY,
        "tileSize" => Setting::SquareSize,
        "background" => Setting::Background,
        _ => return None,
    })
}

/// A browser's name for a key, or the number that old saves have. One digit in a text is that digit's key.
pub fn key_of(code: &Json) -> Option<Key> {
    let spelled = text(code)?;
    let name = match spelled.parse::<u8>().ok().filter(|_| code.is_number() || spelled.len() > 1) {
        None => return parse_key(&spelled),
        Some(8) => "Backspace",
        Some(9) => "Tab",
        Some(13) => "Enter",
        Some(16) => "Shift",
        Some(17) => "Control",
        Some(18) => "Alt",
        Some(27) => "Escape",
        Some(arrow @ 37..=40) => ["Left", "Up", "Right", "Down"][usize::from(arrow - 37)],
        Some(ascii) => &char::from(ascii).to_string(),
    };
    parse_key(name)
}

/// Also in the spellings of old saves.
pub(crate) fn orientation(json: &Json) -> Option<Orientation> {
    Orientation::parse(match &*text(json)? {
        "none" => "0",
        "flip-xy" => "180",
        other => other.trim_end_matches("deg"),
    })
}
