//! The Assets panel, and making assets.

use crate::icons::{self, Icon};
use crate::inspector::Field;
use crate::{Dialog, Editor, Effect, words};
use pinwheel_model::types::{ASSET_TYPES, character, placeable, script, sprite, structure};
use pinwheel_model::{Asset, AssetType, Edit, FileKind, Id, Value};
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AssetRow {
    /// By type id.
    Group(&'static str),
    Asset(Id),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AssetRowState {
    pub label: String,
    pub icon: Option<Icon>,
    /// A group's count, or a word about an asset.
    pub badge: String,
    pub is_folded: bool,
    pub is_selected: bool,
}

/// The asset service's word on an upload.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct StoredFile {
    pub file: String,
    pub name: String,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub family: Option<String>,
    pub duration: Option<f64>,
    pub channels: Option<f64>,
}

/// What a dropped file is, going by its first bytes. `None` is a project; anything unknown is tried as an image.
pub fn sniff(start: &[u8]) -> Option<FileKind> {
    if crate::sound::is_sound_file(start) {
        return Some(FileKind::Sounds);
    }
    match pinwheel_model::utf8(start).trim_ascii_start() {
        [b'P', b'K', ..] | [b'{', ..] => None,
        font if [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2"]
            .iter()
            .any(|tag| font.starts_with(*tag)) =>
        {
            Some(FileKind::Fonts)
        }
        _ => Some(FileKind::Textures),
    }
}

pub(crate) fn by_name<'a>(assets: impl Iterator<Item = &'a Asset>) -> Vec<&'a Asset> {
    // The trailing number sorts by value, so that "Tile 2" comes before "Tile 10".
    let key = |asset: &&Asset| {
        let stem = asset.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (stem.trim_end().to_lowercase(), asset.name[stem.len()..].parse::<u64>().ok())
    };
    let mut assets: Vec<_> = assets.collect();
    assets.sort_by_cached_key(key);
    assets
}

impl Editor {
    pub fn asset_rows(&self) -> Vec<AssetRow> {
        let group = |asset_type: &&'static AssetType| {
            let assets = by_name(self.project.assets_of(asset_type));
            let header = (!assets.is_empty()).then_some(AssetRow::Group(asset_type.id));
            let is_open = !self.folded_types.contains(asset_type.id);
            header
                .into_iter()
                .chain(assets.into_iter().filter(move |_| is_open).map(|asset| AssetRow::Asset(asset.id.clone())))
        };
        ASSET_TYPES.iter().flat_map(group).collect()
    }

    pub fn asset_row(&self, row: &AssetRow) -> Option<AssetRowState> {
        Some(match row {
            AssetRow::Group(id) => {
                let asset_type = AssetType::find(id).ok()?;
                let (label, badge) = (asset_type.plural.into(), self.project.assets_of(asset_type).count().to_string());
                AssetRowState { label, badge, is_folded: self.folded_types.contains(id), ..Default::default() }
            }
            AssetRow::Asset(id) => {
                let asset = self.project.asset(id)?;
                let badge = if self.project.start_scene().is_some_and(|scene| scene.id == *id) { "start" } else { "" };
                let icon = Some(icons::of_type(asset.asset_type));
                AssetRowState {
                    label: asset.name.to_string(),
                    icon,
                    badge: badge.into(),
                    is_folded: false,
                    is_selected: self.selection.contains(id),
                }
            }
        })
    }

    /// The arrow keys and Enter, while the panel has the focus.
    pub fn walk_assets(&mut self, key: &str) -> bool {
        let ids: Vec<_> = self
            .asset_rows()
            .into_iter()
            .filter_map(|row| if let AssetRow::Asset(id) = row { Some(id) } else { None })
            .collect();
        let at = ids.iter().position(|id| self.selection.contains(id));
        match (key, at) {
            _ if self.is_game_listening() => return false,
            ("ArrowDown", Some(at)) => self.reveal_asset(&ids[(at + 1).min(ids.len() - 1)]),
            ("ArrowDown" | "ArrowUp", _) if !ids.is_empty() => {
                self.reveal_asset(&ids[at.unwrap_or(0).saturating_sub(1)])
            }
            ("Enter", Some(at)) => self.open(&ids[at]),
            _ => return false,
        }
        true
    }

    /// Selects an asset, and unfolds and scrolls the panel to it.
    pub(crate) fn reveal_asset(&mut self, id: &Id) {
        self.project.asset(id).map(|asset| self.folded_types.remove(asset.asset_type.id));
        let row = AssetRow::Asset(id.clone());
        self.effects.extend(self.asset_rows().iter().position(|other| *other == row).map(Effect::RevealAsset));
        self.select([id.clone()]);
    }

    /// The question to ask before deleting an asset, and what would come of it.
    pub fn describe_deletion(&self, id: &Id) -> Option<(String, String)> {
        let asset = self.project.asset(id)?;
        let used = |uses| format!("It is used in {}.", words::count(uses, "place"));
        let outcome = match self.project.uses(asset).len() {
            0 => "Nothing uses it.".to_owned(),
            uses if asset.is(&character::TYPE) => {
                used(uses) + " Its actors go with it, and rules that show it are skipped."
            }
            uses if asset.asset_type.is_placeable() => used(uses) + " Objects placed from it go with it.",
            uses if asset.is(&structure::TYPE) => used(uses) + " Each keeps these fields as its own.",
            uses => used(uses) + " Whatever refers to it will show it as missing.",
        };
        Some((format!("Delete {}?", asset.name), outcome + " You can undo this."))
    }

    pub fn toggle_group(&mut self, type_id: &'static str) {
        if !self.folded_types.remove(type_id) {
            self.folded_types.insert(type_id);
        }
    }

    /// The id and the edit for a new asset with a name of its own, and with the nodes that such a graph starts from.
    pub(crate) fn plan_asset(
        &mut self,
        asset_type: &'static AssetType,
        name: &str,
        properties: &[(&str, Value)],
    ) -> (Id, Edit) {
        let (id, name) =
            (self.ids.fresh(), words::unique_name(name, self.project.assets_of(asset_type).map(|asset| &*asset.name)));
        let mut edits = vec![Edit::add_asset(&id, asset_type, &name)];
        edits.extend(properties.iter().map(|(key, value)| Edit::set(&id, key, value.clone())));
        if asset_type.is(&character::TYPE) {
            edits.extend(self.plan_first_appearance(&id));
        }
        edits.extend(
            asset_type
                .is(&script::TYPE)
                .then(|| Edit::SetSource { id: id.clone(), source: crate::script::FIRST_SOURCE.into() }),
        );
        edits.extend(pinwheel_shading::first_nodes(asset_type, &id, &mut self.ids));
        (id, Edit::batch(edits))
    }

    pub(crate) fn new_asset(&mut self, asset_type: &'static AssetType) {
        if let Some(kind) = asset_type.file_kind() {
            self.dialog = Some(Dialog::PickFile(kind));
            return;
        }
        let (id, edit) = self.plan_asset(asset_type, asset_type.label, &[]);
        if self.perform(edit) {
            self.open(&id);
            self.reveal_asset(&id);
            self.effects.push(Effect::Focus(Field::Name));
        }
    }

    /// Makes a texture, a font or a sound of each file, as one undo step.
    pub fn add_files(&mut self, files: &[(FileKind, StoredFile)]) {
        let (mut edits, mut last) = (Vec::new(), None);
        for (kind, stored) in files {
            let Some(asset_type) = ASSET_TYPES.iter().find(|asset_type| asset_type.file_kind() == Some(*kind)) else {
                continue;
            };
            let facts = [
                ("width", stored.width.map(Value::from)),
                ("height", stored.height.map(Value::from)),
                ("family", stored.family.as_deref().map(Value::from)),
                ("duration", stored.duration.map(Value::from)),
                ("channels", stored.channels.map(Value::from)),
            ];
            let facts = facts.into_iter().filter_map(|(key, value)| Some((key, value?)));
            let properties: Vec<_> = facts.chain([("file", stored.file.as_str().into())]).collect();
            let stem = stored.name.rsplit_once('.').map_or(&*stored.name, |(stem, _)| stem).trim();
            let (id, edit) =
                self.plan_asset(asset_type, if stem.is_empty() { asset_type.label } else { stem }, &properties);
            edits.push(edit);
            last = Some(id);
        }
        if let Some(last) = last
            && self.perform(Edit::batch(edits))
        {
            self.reveal_asset(&last);
        }
    }

    /// The size in pixels of a texture or a frame.
    pub(crate) fn picture_size(&self, picture: &str) -> Option<pinwheel_geometry::DVec2> {
        use pinwheel_model::types::{frame, texture};
        Some(match self.project.picture(picture)? {
            (_, Some(cut)) => placeable::pair(&cut.values(), frame::SIZE),
            (whole, None) => placeable::pair(&whole.values(), texture::SIZE),
        })
    }

    pub(crate) fn plan_sprite(&mut self, picture: &Id) -> Option<(Id, Edit)> {
        let ((texture, frame), size) = (self.project.picture(picture)?, self.picture_size(picture)?);
        let name = frame.map_or(&texture.name, |frame| &frame.name).clone();
        Some(self.plan_sprite_named(&name, picture, size))
    }

    pub(crate) fn plan_sprite_named(&mut self, name: &str, picture: &Id, size: pinwheel_geometry::DVec2) -> (Id, Edit) {
        self.plan_asset(
            &sprite::TYPE,
            name,
            &[("texture", picture.into()), ("width", size.x.into()), ("height", size.y.into())],
        )
    }

    pub(crate) fn create_sprite(&mut self, picture: &Id) {
        if let Some((id, edit)) = self.plan_sprite(picture)
            && self.perform(edit)
        {
            self.reveal_asset(&id);
        }
    }
}
