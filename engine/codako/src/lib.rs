//! Reads a game that Codako saved, in any of its versions, as a project. Nothing is ever fetched.

mod characters;
mod json;
mod limits;
mod names;
mod pictures;
mod rules;
mod stages;

pub use names::{Declarations, Names, key_of, setting_of_global, setting_of_stage_variable};

use json::{entries, text};
use pinwheel_model::types::{scene, variables};
use pinwheel_model::{AssetType, Code, Edit, Error, FileKind, Id, IdSource, NodeCatalog, Project, Result, parse_json};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value as Json;

const MAX_WARNINGS: usize = 1000;

pub struct Imported {
    pub project: Project,
    /// The kind, the stored name and the bytes of each image.
    pub files: Vec<(FileKind, String, Vec<u8>)>,
    /// What was left out or stood in for, each with its path in the save.
    pub warnings: Vec<Error>,
    pub names: Names,
}

/// Whether this is JSON with the outline of a save, or of its `data` alone.
pub fn is_save(bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Outline {
        format: Option<IgnoredAny>,
        data: Option<IgnoredAny>,
        unsaved_data: Option<IgnoredAny>,
        characters: Option<IgnoredAny>,
    }
    let outline = serde_json::from_slice::<Outline>(&pinwheel_model::utf8(bytes));
    outline.is_ok_and(|it| it.format.is_none() && it.data.or(it.unsaved_data).or(it.characters).is_some())
}

pub fn import(bytes: &[u8]) -> Result<Imported> {
    let save: Json = parse_json(bytes)?;
    let found = ["data", "unsavedData"].into_iter().find(|key| !save[key].is_null());
    let data = match found.map_or(&save, |key| &save[key]) {
        Json::String(nested) => &parse_json(nested.as_bytes())?,
        data => data,
    };
    let root = found.map_or(String::new(), |key| format!("/{key}"));
    for part in ["/characters", "/world/stages"] {
        if !data.pointer(part).is_some_and(Json::is_object) {
            let error = Error::new(Code::ImportFailed, format!("This Codako game has no {}.", &part[1..]));
            return Err(error.at(format!("{root}{part}")).hint("Export it from Codako again."));
        }
    }
    limits::check(data).map_err(|error| error.within(&root))?;
    let name = [&save["name"], &data["world"]["metadata"]["name"]].into_iter().find(|name| name.is_string());
    let project =
        Project::blank(&names::title(name.unwrap_or(&Json::Null), "Codako game"), &mut IdSource::new(0xc0da))?;
    let mut importer = Importer::new(data, root, &project);
    if found == Some("data") && save["unsavedData"].is_object() {
        let warning = Error::new(Code::ImportUnsupported, "The game has an unsaved draft, which was left out.");
        importer.warnings.push(warning.at("/unsavedData").hint("Save it in Codako to import the draft."));
    }
    importer.finish(project)
}

struct Importer<'a> {
    data: &'a Json,
    /// The pointer to `data` in the save.
    root: String,
    /// Rows count down from 0, and columns from 0.
    has_old_coordinates: bool,
    names: Names,
    ids: names::Taken,
    scene: Id,
    grid: Id,
    edits: Vec<Edit>,
    pictures: pictures::Pictures,
    warnings: Vec<Error>,
    /// A rule sets whom the camera follows.
    moves_camera: bool,
}

impl<'a> Importer<'a> {
    fn new(data: &'a Json, root: String, project: &Project) -> Self {
        let is_new = |stage: &Json| {
            ["width", "height"].iter().all(|side| stage[side].is_null() && !stage["variableValues"][side].is_null())
        };
        let is_versioned = json::number(&data["version"]).is_some_and(|version| version >= 2.0);
        let scene = project.assets_of(&scene::TYPE).next().expect("a blank project has a scene").id.clone();
        let mut importer = Self {
            data,
            root,
            has_old_coordinates: !is_versioned && !entries(&data["world"]["stages"]).all(|(_, stage)| is_new(stage)),
            names: Names::default(),
            ids: names::Taken::from_iter([&*scene]),
            grid: scene.clone(),
            scene,
            edits: Vec::new(),
            pictures: Default::default(),
            warnings: Vec::new(),
            moves_camera: false,
        };
        // Values name stages and actors by their ids, so these have the first pick.
        for (stage, _) in entries(&data["world"]["stages"]) {
            let id = importer.claim(stage);
            importer.names.stages.insert(stage.into(), id);
        }
        for (stage, fields) in entries(&data["world"]["stages"]) {
            for (actor, _) in entries(&fields["actors"]) {
                let id = importer.claim(actor);
                importer.names.actors.insert((stage.into(), actor.into()), id);
            }
        }
        importer
    }

    /// As near to `wanted` as an id that is still free can be.
    fn claim(&mut self, wanted: &str) -> Id {
        let plain = |letter: char| if letter.is_ascii_alphanumeric() || "-:".contains(letter) { letter } else { '_' };
        let stem = Some(String::from_iter(wanted.chars().take(200).map(plain))).filter(|stem| !stem.is_empty());
        self.ids.claim(stem.as_deref().unwrap_or("_"), '-').into()
    }

    fn add_asset(&mut self, wanted_id: &str, asset_type: &AssetType, name: &str) -> Id {
        let id = self.claim(wanted_id);
        self.edits.push(Edit::add_asset(&id, asset_type, name));
        id
    }

    fn warn(&mut self, code: Code, path: &str, message: String) {
        let mut recent = self.warnings.iter().rev().take(100);
        if self.warnings.len() < MAX_WARNINGS && recent.all(|earlier| earlier.message != message) {
            self.warnings.push(Error::new(code, message).at(format!("{}{path}", self.root)));
        }
    }

    fn globals(&mut self) {
        let own = entries(&self.data["world"]["globals"]).filter(|(id, _)| setting_of_global(id).is_none());
        self.names.globals = Declarations::new(self.claim("globals"), &variables::TYPE);
        for (id, global) in own {
            let value = text(&global["value"]).map(|value| self.names.value(&value));
            self.names.globals.declare(id, &global["name"], value);
        }
        if !self.names.globals.is_empty() {
            let globals = &self.names.globals;
            self.edits.extend([Edit::add_asset(&globals.asset, &variables::TYPE, "Globals"), globals.edit()]);
        }
    }

    fn finish(mut self, mut project: Project) -> Result<Imported> {
        self.globals();
        self.grid();
        self.characters();
        self.character_rules();
        let objects = self.stages();
        let declarations = self.names.variables.values().chain([&self.names.stage_variables]).map(Declarations::edit);
        let edit = Edit::batch(self.edits.into_iter().chain(declarations).chain(objects));
        project.apply(&edit, &NodeCatalog::default()).map_err(|error| {
            Error::new(Code::ImportFailed, format!("This Codako game cannot be imported: {}", error.message))
        })?;
        let mut warnings = self.warnings;
        warnings.extend(pinwheel_rules::Rulebook::new(&project).1.into_iter().take(MAX_WARNINGS));
        Ok(Imported { project, files: self.pictures.files, warnings, names: self.names })
    }
}
