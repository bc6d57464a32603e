//! The ways that a character can look.

use super::Sprite;
use crate::icons::*;
use crate::menus::item;
use crate::popup::MenuItem;
use crate::{Command, Dialog, Editor, assets, words};
use pinwheel_geometry::DVec2;
use pinwheel_model::rules::{Appearance, DOOR_VARIABLES};
use pinwheel_model::types::{character, texture};
use pinwheel_model::{Asset, Edit, FileKind, Id, Kind, Value, Variable};
use std::sync::Arc;

/// For characters without a picture, so that each new one can be told from the last.
const BOX_COLORS: [u32; 6] = [0xf7893b, 0x8b8fb0, 0x6fce5a, 0x4fa9f2, 0xffd24d, 0xb06ee8];
const PICTURE: Kind = Kind::Reference(&["texture", "frame"]);

#[derive(Clone, Debug, PartialEq)]
pub struct AppearanceForm {
    pub name: String,
    pub picture: String,
    pub size: [usize; 2],
    /// Row by row from the top: whether it is filled, and whether it is the anchor.
    pub squares: Vec<(bool, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AppearanceChange {
    Name(String),
    /// Along one axis.
    Size(usize, usize),
    /// These take a place in [`AppearanceForm::squares`].
    Fill(usize),
    Anchor(usize),
    Remove,
}

impl Editor {
    /// Each with its name, and whether its form is open.
    pub fn appearances(&self) -> Vec<(Sprite, String, bool)> {
        let Some(asset) = self.staged_character() else { return Vec::new() };
        let entry = |appearance: &Appearance| {
            let is_open = self.rules.appearance.as_ref() == Some(&appearance.id);
            (Sprite::of_appearance(&self.project, asset, appearance), appearance.name.trim().into(), is_open)
        };
        asset.appearances.iter().map(entry).collect()
    }

    pub fn toggle_appearance_form(&mut self, id: &Arc<str>) {
        self.rules.appearance = Some(id.clone()).filter(|id| self.rules.appearance.as_ref() != Some(id));
    }

    fn open_appearance(&self) -> Option<(&Asset, usize)> {
        let (asset, id) = (self.staged_character()?, self.rules.appearance.as_ref()?);
        Some((asset, asset.appearances.iter().position(|appearance| appearance.id == *id)?))
    }

    pub fn appearance_form(&self) -> Option<AppearanceForm> {
        let appearance = self.open_appearance().map(|(asset, index)| &asset.appearances[index])?;
        let size @ [columns, rows] = appearance.size();
        let square = |place: usize| {
            let (column, row) = (place % columns, place / columns);
            (appearance.fills(column, row), appearance.anchor.map(usize::from) == [column, row])
        };
        let picture = words::value(&self.project, PICTURE, &Value::Text(appearance.picture.clone()));
        Some(AppearanceForm {
            name: appearance.name.to_string(),
            picture,
            size,
            squares: (0..columns * rows).map(square).collect(),
        })
    }

    pub fn change_appearance(&mut self, change: AppearanceChange) {
        let Some((asset, index)) = self.open_appearance() else { return };
        let (mut appearances, old) = (asset.appearances.clone(), &asset.appearances[index]);
        let (new, size @ [columns, rows]) = (&mut appearances[index], old.size());
        match change {
            AppearanceChange::Name(name) => new.name = name.trim().into(),
            AppearanceChange::Size(axis, count) => {
                let mut size = size;
                size[axis] = count.clamp(1, Appearance::MAX_SIDE);
                new.reshape(size, |column, row| column >= columns || row >= rows || old.fills(column, row));
                new.anchor[axis] = new.anchor[axis].min(size[axis] as u8 - 1);
            }
            AppearanceChange::Fill(place) => {
                new.reshape(size, |column, row| old.fills(column, row) != (row * columns + column == place))
            }
            AppearanceChange::Anchor(place) => new.anchor = [place % columns, place / columns].map(|axis| axis as u8),
            AppearanceChange::Remove => drop(appearances.remove(index)),
        }
        self.perform(Edit::SetAppearances { id: asset.id.clone(), appearances });
    }

    /// Each texture and each frame, with its name.
    fn pictures(&self) -> Vec<(Id, Arc<str>)> {
        let textures = assets::by_name(self.project.assets_of(&texture::TYPE)).into_iter();
        let of_texture = |asset: &Asset| {
            let frames = asset.frames.values().map(|frame| (frame.id.clone(), frame.name.clone()));
            Vec::from_iter(std::iter::once((asset.id.clone(), asset.name.clone())).chain(frames))
        };
        textures.flat_map(of_texture).collect()
    }

    /// For a new appearance, or for the one whose form is open.
    pub fn open_picture_menu(&mut self, is_new: bool, at: DVec2) {
        let id = self.ids.fresh();
        let Some(asset) = self.staged_character() else { return };
        let option = |(picture, name): (Id, Arc<str>)| {
            let mut appearances = asset.appearances.clone();
            match self.open_appearance().filter(|_| !is_new) {
                Some((_, index)) => appearances[index].picture = (*picture).into(),
                None => {
                    let name = words::unique_name(&name, appearances.iter().map(|appearance| &*appearance.name));
                    appearances.push(Appearance::new(&id, &name, &picture));
                }
            }
            let label = if picture.is_empty() {
                "A plain box".into()
            } else {
                words::value(&self.project, PICTURE, &(&picture).into())
            };
            let command = Command::perform(Edit::SetAppearances { id: asset.id.clone(), appearances });
            item(&label, if picture.is_empty() { LuSquare } else { LuImage }, command)
        };
        let pictures = std::iter::once(("".into(), "Look".into())).chain(self.pictures()).map(option);
        let upload =
            item("Add an image to the project…", LuUpload, Command::Show(Dialog::PickFile(FileKind::Textures)));
        self.open_popup("Picture", at, true, pictures.chain([upload]).collect());
    }

    /// What a new character starts with.
    pub(crate) fn plan_first_appearance(&mut self, id: &Id) -> [Edit; 2] {
        let color = BOX_COLORS[self.project.assets_of(&character::TYPE).count() % BOX_COLORS.len()];
        let appearances = vec![Appearance::new(&self.ids.fresh(), "Normal", "")];
        [Edit::set(id, "color", f64::from(color)), Edit::SetAppearances { id: id.clone(), appearances }]
    }

    /// With an appearance for each frame, or one for the whole texture.
    pub(super) fn create_character(&mut self, texture: &Id) {
        let Some(asset) = self.project.asset(texture).cloned() else { return };
        let mut pictures = Vec::from_iter(asset.frames.values().map(|frame| (&frame.id, &*frame.name)));
        pictures.extend(pictures.is_empty().then_some((&asset.id, "Normal")));
        let appearances =
            pictures.into_iter().map(|(picture, name)| Appearance::new(&self.ids.fresh(), name, picture)).collect();
        let (id, edit) = self.plan_asset(&character::TYPE, &asset.name, &[]);
        if self.perform(Edit::batch([
            edit,
            Edit::reset(&id, "color"),
            Edit::SetAppearances { id: id.clone(), appearances },
        ])) {
            self.open(&id);
            self.reveal_asset(&id);
        }
    }

    /// The edit that gives a character the variables of a door, unless it has them.
    pub(crate) fn plan_door(&self, asset: &Asset) -> Option<Edit> {
        let defaults = DOOR_VARIABLES.into_iter().zip([Value::from(1), 1.into(), "".into()]);
        let missing = defaults.filter(|(name, _)| asset.public_variable(name).is_none());
        let declared =
            asset.variables.iter().cloned().chain(missing.map(|(name, value)| Variable::holding(name, value)));
        (asset.is(&character::TYPE) && !character::is_door(asset)).then(|| Edit::declare(&asset.id, declared))
    }

    /// The character that the inspector shows, or whose actor it shows.
    fn inspected_character(&self) -> Option<&Asset> {
        let id = self.selection.first()?;
        self.project.asset_of(&character::TYPE, &self.project.object(id).map_or(id.clone(), |it| it.asset_id.clone()))
    }

    pub(crate) fn appearance_name(&self, id: &str) -> Option<String> {
        let known = character::appearance(self.inspected_character()?, id);
        Some(known.map_or(if id.is_empty() { "None" } else { "(missing)" }, |it| it.name.trim()).into())
    }

    pub(crate) fn appearance_items(&self, option: &dyn Fn(&str) -> MenuItem) -> Option<Vec<MenuItem>> {
        let named = |it: &Appearance| MenuItem { label: it.name.trim().into(), ..option(&it.id) };
        Some(self.inspected_character()?.appearances.iter().map(named).collect())
    }
}
