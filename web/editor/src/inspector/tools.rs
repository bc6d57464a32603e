//! The buttons of a row.

use super::{Field, Flag, Row, Step, Subject};
use crate::icons::{self, *};
use crate::popup::MenuItem;
use crate::{Command, Editor, Effect, words};
use pinwheel_geometry::DVec2;
use pinwheel_model::{Edit, Id, Value, ValueKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    /// Shows a kind, and offers the others.
    Kind(Option<ValueKind>),
    /// Shows that it is on, and opens the options.
    Flag(Flag),
    Options,
    Remove,
    AddItem(Value),
    AddField,
    ShowMore,
    Declare,
    AddPick,
    AddAction,
    Bind,
    Tags,
    /// Selects the state at the other end of a transition.
    Follow {
        is_out: bool,
    },
    ClearSaved,
}

impl Tool {
    pub fn icon(&self) -> Icon {
        match self {
            Self::Kind(kind) => kind.map_or(LuCircleDashed, icons::of_kind),
            Self::Flag(Flag::Private) => LuEyeOff,
            Self::Flag(Flag::Keep) => LuPin,
            Self::Options => LuEllipsis,
            Self::Remove => LuX,
            Self::ShowMore => LuChevronDown,
            Self::Tags => LuTags,
            Self::Follow { is_out: true } => LuArrowRight,
            Self::Follow { is_out: false } => LuArrowLeft,
            Self::ClearSaved => LuEraser,
            _ => LuPlus,
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Kind(kind) => return format!("Kind: {}", kind.map_or("none", ValueKind::label)),
            Self::Flag(Flag::Private) => "Private",
            Self::Flag(Flag::Keep) => "Keep",
            Self::Options => "Options",
            Self::Remove => "Remove",
            Self::AddItem(_) => "Item",
            Self::AddField => "Field",
            Self::Bind => "Bind a key, a button or a stick",
            Self::Tags => "Tags in use",
            Self::Follow { .. } => "Select this state",
            _ => "",
        }
        .into()
    }
}

impl Editor {
    /// A menu that the tool opens goes `at` a point of the window.
    pub fn use_tool(&mut self, subject: Subject, row: &Row, tool: &Tool, at: DVec2) {
        self.finish_typing();
        let (field, first) = (&row.field, self.selection.first().cloned());
        let menu = match (tool, field, &first) {
            (Tool::Kind(current), ..) => Some(("Kind", self.kind_menu(field, *current))),
            (Tool::Options | Tool::Flag(_), Field::Declared(path), Some(id)) => {
                self.declaration_menu(id, path).map(|it| ("Options", it))
            }
            (Tool::AddPick, _, Some(id)) => self.pick_menu(id).map(|items| ("Pick", items)),
            (Tool::Bind, ..) => self.binding_menu(field).map(|items| ("Bind", items)),
            (Tool::Tags, ..) => Some(("Tags", self.tag_menu(field))),
            _ => None,
        };
        match menu {
            Some((title, items)) => {
                self.open_popup(title, at, matches!(tool, Tool::AddPick | Tool::Bind | Tool::Tags), items)
            }
            None => self.act(subject, row, tool, first).unwrap_or_default(),
        }
    }

    fn act(&mut self, subject: Subject, row: &Row, tool: &Tool, first: Option<Id>) -> Option<()> {
        let field = &row.field;
        match (tool, field) {
            (Tool::Remove, _) => self.remove_field(subject, field),
            (Tool::AddItem(item), _) => {
                self.unfold(field);
                let longer = |old: &Value| Some(old.items().iter().chain([item]).cloned().collect());
                self.perform(self.in_each(subject, |target| self.rewrite(target, field, longer)));
            }
            (Tool::AddField, _) => {
                self.unfold(field);
                let value = self.field_value(first.as_ref(), field)?;
                let name = words::unique_name("field", value.fields()?.keys().map(|name| &**name));
                let new = field.part(Step::Field(name.into()));
                self.add_named(self.in_each(subject, |target| self.write(target, &new, 0.into())), &new);
            }
            (Tool::Declare, Field::Declared(parent)) => {
                let (edit, path) = self.plan_declaration(&first?, parent, &row.label)?;
                self.add_named(edit, &Field::Declared(path));
            }
            (Tool::AddAction, _) => {
                let (edit, new) = self.plan_action(field)?;
                self.add_named(edit, &new);
            }
            (Tool::ShowMore, _) => self.show_more(field),
            (Tool::Follow { is_out }, Field::Transition { edge, .. }) => {
                self.select([if *is_out { &edge.to } else { &edge.from }.node.clone()]);
            }
            (Tool::ClearSaved, _) => self.effects.push(Effect::ClearSaved(first)),
            _ => {}
        }
        Some(())
    }

    fn add_named(&mut self, edit: Edit, field: &Field) {
        if self.perform(edit) {
            self.effects.push(Effect::Focus(field.name()));
        }
    }

    /// Takes away an item, a struct's field, a pick or a transition.
    pub fn remove_field(&mut self, subject: Subject, field: &Field) {
        self.perform(self.in_each(subject, |target| match field {
            Field::Part(whole, step) => self.rewrite(target, whole, |old| step.replace(old, None)),
            Field::Pick(name) => self.without_pick(target?, name),
            Field::Transition { edge, .. } => Some(Edit::Disconnect(edge.clone())),
            _ => None,
        }));
    }

    fn kind_menu(&self, field: &Field, current: Option<ValueKind>) -> Vec<MenuItem> {
        let option = |&kind: &ValueKind| {
            let edit = self.in_each(Subject::Selection, |target| match field {
                Field::Declared(path) => self.change_kind(target?, path, kind),
                _ => self.rewrite(target, field, |old| Some(kind.coerce(old))),
            });
            MenuItem::new(kind.label(), Command::perform(edit))
                .icon(icons::of_kind(kind))
                .current(Some(kind) == current)
        };
        ValueKind::ALL.iter().map(option).collect()
    }
}
