use super::TimelineCommand;
use crate::menus::{clipboard_items, item, sections};
use crate::popup::MenuItem;
use crate::{Command, Editor, assets, icons, words};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::animation::{self, EVENTS, ROOT_TYPES};
use pinwheel_model::{Edit, Id, Keyable, Kind, ResolvedScene};

/// For each playback mode.
const PLAYBACK_ICONS: [icons::Icon; 4] =
    [icons::LuRepeat, icons::LuArrowRightToLine, icons::LuUndoDot, icons::LuArrowLeftRight];
const PLAYBACK: Kind = animation::SCHEMA.0[animation::PLAYBACK].kind;

impl Editor {
    /// The icon and the words of the root picker, and the same of the playback picker.
    pub fn timeline_pickers(&self) -> [(icons::Icon, String); 2] {
        let root = match (self.animation_root(), self.animation().map(|it| it.value(animation::ROOT))) {
            (Some(root), _) => (icons::of_type(root.asset_type), root.name.to_string()),
            (_, Some(id)) if !id.text().is_empty() => (icons::LuTriangleAlert, "(missing)".into()),
            _ => (icons::LuCircleDashed, "Choose a root".into()),
        };
        let mode = self.animation().map(|it| it.value(animation::PLAYBACK)).unwrap_or_default();
        [root, (PLAYBACK_ICONS[self.clip().playback as usize], words::value(&self.project, PLAYBACK, &mode))]
    }

    pub(super) fn open_root_menu(&mut self, at: DVec2) {
        let Some(animation) = self.animation() else { return };
        let roots = assets::by_name(self.project.assets().filter(|asset| asset.asset_type.is_among(ROOT_TYPES)));
        let items = roots.into_iter().map(|root| {
            item(
                &root.name,
                icons::of_type(root.asset_type),
                Command::perform(Edit::set(&animation.id, "root", &root.id)),
            )
            .current(*animation.value(animation::ROOT).text() == *root.id)
        });
        self.open_popup("Root", at, true, items.collect());
    }

    pub(super) fn open_playback_menu(&mut self, at: DVec2) {
        let (Some(animation), Kind::Choice(modes)) = (self.animation(), PLAYBACK) else {
            return;
        };
        let items = modes.iter().zip(PLAYBACK_ICONS).map(|(mode, icon)| {
            item(
                &words::value(&self.project, PLAYBACK, &(*mode).into()),
                icon,
                Command::perform(Edit::set(&animation.id, "playback", *mode)),
            )
            .current(animation.value(animation::PLAYBACK).text() == *mode)
        });
        self.open_popup("Playback", at, false, items.collect());
    }

    /// A root with objects asks for one of those first.
    pub(super) fn open_row_menu(&mut self, at: DVec2) {
        let Some(root) = self.animation_root().filter(|root| !root.objects.is_empty()) else {
            return self.open_property_menu(None, at);
        };
        let choose = |object| TimelineCommand::ChooseProperty(object, at).into();
        let objects = ResolvedScene::new(&self.project, root).objects.into_iter().map(|object| MenuItem {
            depth: object.depth + 1,
            ..item(&object.name, icons::of_type(object.asset_type), choose(Some(object.id)))
        });
        let objects = std::iter::once(item(&root.name, icons::of_type(root.asset_type), choose(None))).chain(objects);
        self.open_popup("Object", at, true, sections([objects.collect(), vec![events_item()]]));
    }

    pub(super) fn open_property_menu(&mut self, object: Option<&Id>, at: DVec2) {
        let Some(root) = self.animation_root() else { return };
        let property = |keyable: Keyable| MenuItem {
            refusal: self.row_for(object, &keyable.key).map(|_| "It has a row already.".into()),
            ..MenuItem::new(keyable.label, TimelineCommand::AddRow(object.cloned(), keyable.key.into()).into())
        };
        let properties = self.project.keyables(root, object).into_iter().map(property).collect();
        let items = sections([properties, Vec::from_iter(object.is_none().then(events_item))]);
        self.open_popup("Property", at, true, items);
    }

    /// For a row's label, a key, or an empty `cell` of a row.
    pub(super) fn open_key_menu(&mut self, cell: Option<(Id, u32)>, at: DVec2) {
        let set = cell.map(|(row, frame)| {
            item(
                &format!("Set key on frame {frame}"),
                icons::LuDiamondPlus,
                TimelineCommand::SetKey(row, Some(frame)).into(),
            )
        });
        self.open_popup(
            "Keys",
            at,
            false,
            sections([Vec::from_iter(set), clipboard_items()].into_iter().filter(|it| !it.is_empty())),
        );
    }
}

fn events_item() -> MenuItem {
    item("Events", icons::LuZap, TimelineCommand::AddRow(None, EVENTS.into()).into())
}
