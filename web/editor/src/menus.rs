use crate::icons::{self, *};
use crate::library::ready_items;
use crate::popup::MenuItem;
use crate::rules::RuleCommand;
use crate::timeline::TimelineCommand;
use crate::{Command, Dialog, Editor, Effect, assets};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::{ASSET_TYPES, animation, behavior, collider, joint, rigidbody, scene, script, texture};
use pinwheel_model::{AssetType, Edit, Id};

/// Joins groups of items, with a line between them.
pub(crate) fn sections(sections: impl IntoIterator<Item = Vec<MenuItem>>) -> Vec<MenuItem> {
    let grouped =
        |(index, items): (usize, Vec<MenuItem>)| items.into_iter().map(move |item| item.group(" ".repeat(index)));
    sections.into_iter().enumerate().flat_map(grouped).collect()
}

pub(crate) fn item(label: &str, icon: Icon, command: Command) -> MenuItem {
    MenuItem::new(label, command).icon(icon)
}

pub(crate) fn clipboard_items() -> Vec<MenuItem> {
    vec![
        item("Copy", LuCopy, Command::Copy),
        item("Paste", LuClipboardPaste, Command::Paste),
        item("Remove", LuTrash2, Command::Remove),
    ]
}

pub(crate) fn main_items() -> Vec<MenuItem> {
    sections([
        vec![
            item("New project", LuFilePlus, Command::Show(Dialog::NewProject)),
            item("Open project…", LuFolderOpen, Command::Show(Dialog::OpenProject)),
            item("History…", LuHistory, Command::Show(Dialog::History)),
        ],
        vec![
            item("Play full-window", LuExternalLink, Command::Ask(Effect::OpenPlayer)),
            item("Share…", LuShare2, Command::Show(Dialog::Share)),
            item("Import…", LuUpload, Command::Ask(Effect::Import)),
            item("Export", LuDownload, Command::Ask(Effect::Export)),
        ],
        vec![
            item("Project settings…", LuSettings, Command::Show(Dialog::Settings)),
            item("Clear saved data", LuEraser, Command::Ask(Effect::ClearSaved(None))),
        ],
        vec![
            item("Find anything", LuSearch, Command::Find),
            item("Shortcuts", LuKeyboard, Command::Show(Dialog::Shortcuts)),
        ],
    ])
}

impl Editor {
    pub fn open_main_menu(&mut self, at: DVec2) {
        self.open_popup("Project", at, false, main_items());
    }

    pub fn open_new_asset_menu(&mut self, at: DVec2) {
        let group = |placeable: bool, title: &'static str| {
            let types = ASSET_TYPES.iter().filter(move |asset_type| asset_type.is_placeable() == placeable);
            types.map(move |asset_type| {
                item(asset_type.label, icons::of_type(asset_type), Command::NewAsset(asset_type))
                    .group(title)
                    .help(asset_type.help)
            })
        };
        let ready =
            item("Ready-made behavior…", LuSparkles, Command::ChooseReady).help("Movement, health, spawning and more.");
        let placed = "To place in a scene";
        let items = group(true, placed).chain([ready.group(placed)]).chain(group(false, "Not placed"));
        self.open_popup("New asset", at, false, items.collect());
    }

    pub fn open_asset_menu(&mut self, id: &Id, at: DVec2) {
        self.select([id.clone()]);
        let Some(asset) = self.project.asset(id) else { return };
        let start_here = Edit::Set { id: None, key: "startScene".into(), value: Some(id.into()) };
        let fitting = [
            (asset.asset_type.has_tab(), item("Open", LuPencil, Command::Open(id.clone()))),
            (asset.asset_type.is_placeable(), item("Place in scene", LuMapPin, Command::Place(id.clone()))),
            (asset.is(&scene::TYPE), item("Set as start scene", LuFlag, Command::perform(start_here))),
            (
                asset.is(&texture::TYPE),
                item("Create sprite from texture", LuGhost, Command::SpriteFromPicture(id.clone())),
            ),
            (
                asset.is(&texture::TYPE),
                item("Create animation from texture", LuFilm, TimelineCommand::Animate(id.clone()).into()),
            ),
            (
                asset.asset_type.is_among(animation::ROOT_TYPES),
                item("Create animation", LuFilm, TimelineCommand::Animate(id.clone()).into()),
            ),
        ];
        let mut fitting = Vec::from_iter(fitting.into_iter().filter_map(|(fits, item)| fits.then_some(item)));
        let character = RuleCommand::CharacterFromPicture(id.clone()).into();
        fitting.extend(
            asset.is(&texture::TYPE).then(|| item("Create character from texture", LuPersonStanding, character)),
        );
        fitting.extend(self.plan_door(asset).map(|edit| item("Make it a door", LuDoorOpen, Command::perform(edit))));
        let always = vec![
            item("Find uses", LuScanSearch, Command::FindUses(None)),
            item("Rename", LuTextCursorInput, Command::Rename),
            item("Delete…", LuTrash2, Command::Remove),
        ];
        self.open_popup("Asset", at, false, sections([fitting, always]));
    }

    /// The same in the view and in the hierarchy.
    pub fn open_object_menu(&mut self, clicked: Option<&Id>, at: DVec2) {
        if clicked.is_none_or(|id| !self.selection.contains(id)) {
            self.select(clicked.cloned());
        }
        let asset = clicked.and_then(|id| self.project.asset(&self.project.object(id)?.asset_id));
        let of_asset = |label: &str, icon, command: fn(Id) -> Command, refusal: Option<&str>| MenuItem {
            refusal: asset.map_or(Some("Select objects first."), |_| refusal).map(String::from),
            ..item(label, icon, command(asset.map_or("".into(), |asset| asset.id.clone())))
        };
        let no_tab =
            asset.filter(|asset| !asset.asset_type.has_tab()).map(|_| "This kind of asset has no tab of its own.");
        let attach = |asset_type: &'static AssetType| {
            item(
                &format!("Add {}…", asset_type.label.to_lowercase()),
                icons::of_type(asset_type),
                Command::ChooseAttachment(asset_type),
            )
        };
        let record = self.selected_actor().map(|_| item("Record a rule", LuCircleDot, RuleCommand::Record.into()));
        let items = sections([
            Vec::from_iter(record),
            vec![
                of_asset("Select asset", LuMousePointer2, Command::Select, None),
                of_asset("Open asset", LuPencil, Command::Open, no_tab),
            ],
            [&collider::TYPE, &rigidbody::TYPE, &joint::TYPE, &behavior::TYPE, &script::TYPE].map(attach).into(),
            vec![
                item("Create container", LuPackagePlus, Command::CreateContainer),
                item("Unpack container", LuPackageOpen, Command::Unpack),
                item("Unparent", LuUnlink, Command::Unparent),
            ],
            clipboard_items(),
        ]);
        self.open_popup("Object", at, false, items);
    }

    pub(crate) fn open_attachment_menu(&mut self, asset_type: &'static AssetType) {
        let noun = asset_type.label.to_lowercase();
        let new = item(&format!("New {noun}"), LuPlus, Command::Attach(asset_type, None));
        let existing = assets::by_name(self.project.assets_of(asset_type)).into_iter();
        let existing = existing.map(|asset| {
            item(&asset.name, icons::of_type(asset_type), Command::Attach(asset_type, Some(asset.id.clone())))
                .group("Existing")
        });
        let has_library = asset_type.is(&behavior::TYPE);
        let ready = ready_items(Command::AttachReady).filter(|_| has_library);
        let items = std::iter::once(new).chain(existing).chain(ready).collect();
        let at = self.popup.as_ref().map_or(DVec2::ZERO, |popup| popup.at);
        self.open_popup(&format!("Add {noun}"), at, has_library, items);
    }
}
