use crate::rules::{Appearance, Rule};
use crate::types::{self, Content, settings};
use crate::{
    Action, AssetType, Bag, Code, Edit, Error, FileKind, Graph, Id, IdSource, Kind, Node, NodeCatalog, ObjectTree,
    Parameter, Result, Slot, TimelineRow, Value, Variable,
};
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// One game. It only changes through [`Project::apply`], so it is always valid.
#[derive(Clone, Debug)]
pub struct Project {
    /// Given by the store; empty until the project is stored.
    pub id: String,
    pub revision: u64,
    pub(crate) name: Arc<str>,
    pub(crate) settings: Bag,
    pub(crate) assets: IndexMap<Id, Arc<Asset>>,
    pub(crate) places: BTreeMap<Id, Place>,
    /// Made by [`Project::during_run`].
    pub(crate) is_run_copy: bool,
}

/// What an id names, with the id of the asset that stores it.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Asset,
    Object(Id),
    /// Content of a placed container; never stored.
    Content(Id),
    Node(Id),
    Frame(Id),
    Row(Id),
    /// With its animation and its row.
    Key(Id, Id),
}

#[derive(Clone, Debug)]
pub struct Asset {
    pub id: Id,
    pub name: Arc<str>,
    pub asset_type: &'static AssetType,
    pub properties: Bag,
    pub objects: ObjectTree,
    pub graph: Graph,
    pub frames: IndexMap<Id, Frame>,
    pub rows: IndexMap<Id, TimelineRow>,
    pub variables: Vec<Variable>,
    pub appearances: Vec<Appearance>,
    pub rules: Arc<[Rule]>,
    /// Of a script.
    pub source: Arc<str>,
    /// What its graph declares, once that has been asked for.
    pub(crate) parameters: OnceLock<Vec<Parameter>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    pub id: Id,
    pub name: Arc<str>,
    pub properties: Bag,
}

impl Asset {
    pub fn is(&self, asset_type: &AssetType) -> bool {
        self.asset_type.is(asset_type)
    }

    pub fn values(&self) -> Vec<Value> {
        self.asset_type.resolve(&[&self.properties])
    }

    pub fn value(&self, slot: Slot) -> Value {
        self.asset_type.schema.0[slot].resolve(&[&self.properties])
    }

    /// What an object of this asset may hold under `key`. A variable or a parameter is checked when the edit ends.
    pub(crate) fn override_kind(&self, key: &str) -> Result<Kind> {
        self.asset_type
            .property_kind(key)
            .or_else(|error| self.asset_type.declares().then_some(Kind::Data).ok_or(error))
    }
}

impl Frame {
    pub fn values(&self) -> Vec<Value> {
        types::frame::SCHEMA.resolve(&[&self.properties])
    }
}

impl Project {
    pub(crate) fn empty() -> Self {
        let (id, revision, name) = (String::new(), 0, "Untitled".into());
        Self {
            id,
            revision,
            name,
            settings: Bag::new(),
            assets: IndexMap::new(),
            places: BTreeMap::new(),
            is_run_copy: false,
        }
    }

    /// A project with one empty scene.
    pub fn blank(name: &str, ids: &mut IdSource) -> Result<Self> {
        let (mut project, scene) = (Self::empty(), ids.fresh());
        let edits = [
            Edit::Rename { id: None, name: name.into() },
            Edit::add_asset(&scene, &types::scene::TYPE, "Main"),
            Edit::Set { id: None, key: "startScene".into(), value: Some((&scene).into()) },
        ];
        project.apply(&Edit::batch(edits), &NodeCatalog::default())?;
        Ok(project)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn settings(&self) -> &Bag {
        &self.settings
    }

    pub fn setting(&self, slot: Slot) -> Value {
        settings::SCHEMA.0[slot].resolve(&[&self.settings])
    }

    pub fn actions(&self) -> Vec<Action> {
        Action::list_from(&self.setting(settings::ACTIONS)).unwrap_or_default()
    }

    /// Whether the two versions of a project share an asset, which no edit between them then touched.
    pub fn shares_asset(&self, other: &Project, id: &str) -> bool {
        self.assets.get(id).zip(other.assets.get(id)).is_some_and(|(own, theirs)| Arc::ptr_eq(own, theirs))
    }

    pub fn assets(&self) -> impl Iterator<Item = &Asset> {
        self.assets.values().map(|asset| &**asset)
    }

    pub fn assets_of(&self, asset_type: &AssetType) -> impl Iterator<Item = &Asset> {
        self.assets().filter(|asset| asset.is(asset_type))
    }

    pub fn asset(&self, id: &str) -> Option<&Asset> {
        self.assets.get(id).map(|asset| &**asset)
    }

    /// The asset of one of `types`, or the frame, that has this id or else this name. A name that several have is an error.
    pub fn find_asset(&self, types: &[&str], token: &str) -> Result<Option<&Id>> {
        let assets =
            self.assets().filter(|asset| asset.asset_type.is_among(types)).map(|asset| (&asset.id, &asset.name));
        let frames = self.assets().filter(|_| types.contains(&"frame")).flat_map(|asset| asset.frames.values());
        let all = assets.chain(frames.map(|frame| (&frame.id, &frame.name)));
        let (by_id, by_name): (Vec<_>, Vec<_>) = all
            .filter(|(id, name)| ***id == *token || ***name == *token)
            .map(|(id, _)| id)
            .partition(|id| ***id == *token);
        match (by_id.first(), &by_name[..]) {
            (None, [first, _, ..]) => {
                Err(Error::new(Code::EntityAmbiguous, format!("Several assets are called {token:?}."))
                    .hint(format!("Rename one, or use an id such as {first}.")))
            }
            _ => Ok(by_id.first().or(by_name.first()).copied()),
        }
    }

    /// What a reference means: an id of another type counts as missing.
    pub fn asset_of(&self, asset_type: &AssetType, id: &str) -> Option<&Asset> {
        self.asset(id).filter(|asset| asset.is(asset_type))
    }

    pub fn place(&self, id: &str) -> Option<Place> {
        self.places.get(id).cloned().or_else(|| {
            let (holder, _, _) = self.placement_of(id)?;
            self.object(id).map(|_| Place::Content(holder.id.clone()))
        })
    }

    pub fn node(&self, id: &str) -> Option<&Node> {
        let Place::Node(asset) = self.places.get(id)? else { return None };
        self.asset(asset)?.graph.node(id)
    }

    /// The texture that a sprite's reference names, and the frame if it names one.
    pub fn picture(&self, id: &str) -> Option<(&Asset, Option<&Frame>)> {
        match self.places.get(id)? {
            Place::Frame(texture) => self.asset(texture).map(|texture| (texture, texture.frames.get(id))),
            _ => Some((self.asset_of(&types::texture::TYPE, id)?, None)),
        }
    }

    pub fn start_scene(&self) -> Option<&Asset> {
        let scene = &types::scene::TYPE;
        self.asset_of(scene, self.setting(settings::START_SCENE).text()).or_else(|| self.assets_of(scene).next())
    }

    /// The stored files that the project names, each once.
    pub fn files(&self) -> Vec<(FileKind, String)> {
        let file_of =
            |asset: &Asset| Some((asset.asset_type.file_kind()?, asset.properties.get("file")?.text().to_owned()));
        let mut files: Vec<_> = self.assets().filter_map(file_of).collect();
        files.sort();
        files.dedup();
        files
    }

    pub(crate) fn require(&self, id: &str) -> Result<&Asset> {
        self.asset(id).ok_or_else(|| unknown("asset", id))
    }

    pub(crate) fn require_holder(&self, id: &str) -> Result<&Asset> {
        let asset = self.require(id)?;
        if asset.asset_type.content != Content::Objects {
            return Err(Error::new(Code::EditRefused, format!("{} is not a scene or a container.", asset.name)));
        }
        Ok(asset)
    }

    pub(crate) fn asset_mut(&mut self, id: &Id) -> &mut Asset {
        let asset = Arc::make_mut(&mut self.assets[id]);
        asset.parameters.take();
        asset
    }
}

pub(crate) fn unknown(what: &str, id: &str) -> Error {
    Error::new(Code::IdUnknown, format!("The project has no {what} with the id {id:?}."))
}
