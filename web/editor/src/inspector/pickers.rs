//! The dropdowns of choices, keys, references and tags.

use super::actions::key_item;
use super::{Field, Look, Row, Subject};
use crate::popup::MenuItem;
use crate::{Command, Dialog, Editor, assets, icons, menus, words};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::placeable;
use pinwheel_model::{Asset, Key, Kind, ResolvedScene, Value};
use std::collections::BTreeSet;

impl Editor {
    pub fn open_picker(&mut self, subject: Subject, row: &Row, at: DVec2) {
        let current = self.row_state(subject, row).value.filter(|value| !matches!(value, Value::Live(_)));
        let is_current = |value: &str| current.as_ref().is_some_and(|current| current.text() == value);
        let set = |value: &str| Command::SetField(subject, row.field.clone(), value.into());
        let option = |value: &str| {
            MenuItem::new(words::value(&self.project, row.kind, &value.into()), set(value)).current(is_current(value))
        };
        let items = match row.kind {
            _ if row.is(super::APPEARANCE)
                && let Some(items) = self.appearance_items(&option) =>
            {
                items
            }
            _ if row.look == Look::Menu => {
                self.selection.iter().take(1).flat_map(|id| self.offered_names(id)).map(|name| option(&name)).collect()
            }
            Kind::Choice(choices) => choices.iter().map(|choice| option(choice)).collect(),
            Kind::Key { .. } => {
                Key::all().map(|key| key_item(key, set(key.name())).current(is_current(key.name()))).collect()
            }
            Kind::Action => menus::sections([
                std::iter::once(option("").icon(icons::LuBan))
                    .chain(self.project.actions().iter().map(|action| option(&action.name).icon(icons::LuGamepad2)))
                    .collect(),
                vec![menus::item("Edit actions…", icons::LuSettings, Command::Show(Dialog::Settings))],
            ]),
            Kind::Layer => {
                let layers = self.project.layers();
                let chosen = current.as_ref().and_then(|current| layers.index(current.text()));
                let layer = |(index, name)| option(if index == 0 { "" } else { name }).current(chosen == Some(index));
                menus::sections([
                    layers.names().enumerate().map(layer).collect(),
                    vec![menus::item("Edit layers…", icons::LuSettings, Command::Show(Dialog::Settings))],
                ])
            }
            Kind::Reference(types) => {
                let mut none = option("").icon(icons::LuBan);
                if let Field::TypeOf(path) = &row.field {
                    none.label = self.untyped_words(path, true).into();
                } else if row.is("object") {
                    none.label = "The root".into();
                }
                std::iter::once(none).chain(self.reference_options(&row.field, types, &option)).collect()
            }
            _ => return,
        };
        let is_ease = row.is("ease") && matches!(row.kind, Kind::Choice(_));
        let items = if is_ease { self.ease_menu(items) } else { items };
        self.open_popup(&row.label, at, is_ease || !matches!(row.kind, Kind::Choice(_) | Kind::Layer), items);
    }

    fn reference_options(&self, field: &Field, types: &[&str], option: &dyn Fn(&str) -> MenuItem) -> Vec<MenuItem> {
        let owner = self.selection.first();
        if types.contains(&"object") {
            let root = owner.and_then(|id| self.project.root_of(self.project.timeline_row(id)?.0));
            let holder = root.or(owner.and_then(|id| self.project.holder_of(id))).or(self.holder());
            let objects = holder.into_iter().flat_map(|holder| ResolvedScene::new(&self.project, holder).objects);
            return objects
                .map(|object| MenuItem {
                    depth: object.depth,
                    ..option(&object.id).icon(icons::of_type(object.asset_type))
                })
                .collect();
        }
        if types.contains(&"state") {
            let states = owner.and_then(|id| self.project.asset(id)).into_iter().flat_map(|it| it.graph.nodes());
            return states.map(|state| option(&state.id).icon(icons::LuCircle)).collect();
        }
        let would_contain_itself = |asset: &Asset| {
            matches!(field, Field::TypeOf(_))
                && owner.is_some_and(|owner| self.project.struct_contains(&asset.id, owner))
        };
        let fitting =
            self.project.assets().filter(|asset| asset.asset_type.is_among(types) && !would_contain_itself(asset));
        let options = assets::by_name(fitting).into_iter().flat_map(|asset| {
            let frames = asset.frames.keys().filter(|_| types.contains(&"frame"));
            std::iter::once(option(&asset.id).icon(icons::of_type(asset.asset_type)))
                .chain(frames.map(|id| option(id).icon(icons::LuFrame)))
        });
        options.collect()
    }

    /// Every tag that an asset or an object has. Choosing one gives it to the selection, or takes it away.
    pub(super) fn tag_menu(&self, field: &Field) -> Vec<MenuItem> {
        let has = |tag: &str, value: &Value| placeable::tags(value).any(|own| own == tag);
        let selected: Vec<_> = self.selection.iter().filter_map(|id| self.field_value(Some(id), field)).collect();
        let toggle = |tag: &str| {
            let all_have_it = selected.iter().all(|value| has(tag, value));
            let toggled = |old: &Value| {
                let others = placeable::tags(old).filter(|own| *own != tag);
                Some(Vec::from_iter(others.chain((!all_have_it).then_some(tag))).join(", ").as_str().into())
            };
            let edit = self.in_each(Subject::Selection, |target| self.rewrite(target, field, toggled));
            MenuItem::new(tag, Command::perform(edit)).icon(icons::LuTag).current(all_have_it)
        };
        self.tags_in_use().into_iter().map(toggle).collect()
    }

    fn tags_in_use(&self) -> BTreeSet<&str> {
        let bags = self.project.assets().flat_map(|asset| {
            let of_objects = asset.objects.all().flat_map(|object| {
                object.instance_edits.values().map(|edit| &edit.overrides).chain([&object.overrides])
            });
            of_objects.chain(asset.asset_type.is_placeable().then_some(&asset.properties))
        });
        bags.filter_map(|bag| bag.get(placeable::TAGS.key)).flat_map(placeable::tags).collect()
    }
}
