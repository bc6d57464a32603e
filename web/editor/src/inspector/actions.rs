//! The project's named input actions, and the keys that they are bound to.

use super::{Field, Look, Row, Step, Subject, Tool};
use crate::popup::MenuItem;
use crate::{Command, Editor, icons, words};
use pinwheel_model::{Action, Edit, Key, Kind, Value};

const SIDES: [(&str, &str, &str); 2] = [
    ("positive", "Positive", "These press the action, and give it a value up to 1."),
    ("negative", "Negative", "These give it a value down to -1, as left does for a move."),
];

impl Editor {
    pub(super) fn action_rows(&self, setting: &Row) -> Vec<Row> {
        let rows = |index| {
            let action = setting.field.part(Step::Item(index));
            let sides = SIDES.map(|(key, label, help)| Row {
                look: Look::Keys,
                tools: vec![Tool::Bind],
                ..Row::new(action.part(Step::Field(key.into())), label, Kind::List, help).at_depth(1)
            });
            let name = Row::new(action, "Action", Kind::Data, "");
            [Row { look: Look::Bare, has_name: true, tools: vec![Tool::Remove], ..name }].into_iter().chain(sides)
        };
        let count = self.project.actions().len();
        let note = (count == 0).then(|| Row::note(setting.help));
        let add = Row::button(setting.field.clone(), "Action", Tool::AddAction, setting.help);
        note.into_iter().chain((0..count).flat_map(rows)).chain([add]).collect()
    }

    /// The edit that adds an action, and the field that it will have.
    pub(super) fn plan_action(&self, setting: &Field) -> Option<(Edit, Field)> {
        let mut actions = self.project.actions();
        let name = words::unique_name("action", actions.iter().map(|action| &*action.name));
        actions.push(Action { name: name.into(), ..Action::default() });
        let edit = self.write(None, setting, actions.iter().map(Action::to_value).collect())?;
        Some((edit, setting.part(Step::Item(actions.len() - 1))))
    }

    pub(super) fn binding_menu(&self, side: &Field) -> Option<Vec<MenuItem>> {
        let bound = self.field_value(None, side)?;
        let bind = |key: Key| {
            let keys = bound.items().iter().cloned().chain([key.name().into()]).collect::<Value>();
            key_item(key, Command::SetField(Subject::Project, side.clone(), keys))
        };
        Some(Key::all().filter(|key| !bound.items().contains(&key.name().into())).map(bind).collect())
    }
}

pub(super) fn key_item(key: Key, command: Command) -> MenuItem {
    let (group, icon) = icons::of_key(key.name());
    MenuItem::new(words::key(key.name()), command).group(group).icon(icon)
}
