//! The inspector as a user sees it. A row is found by its name or label, after those of the rows that it is inside of.

use crate::desk::*;
use pinwheel_editor::Dialog;
use pinwheel_editor::inspector::{Look, Row, RowState, Subject};
use pinwheel_geometry::DVec2;

impl Desk {
    fn subject(&self) -> Subject {
        if self.dialog == Some(Dialog::Settings) { Subject::Project } else { Subject::Selection }
    }

    /// Each row with its section and its path, such as `pack/0/count`. A button's name starts with `+`.
    fn named_rows(&self) -> Vec<(&'static str, String, Row)> {
        let sections = match self.subject() {
            Subject::Project => self.project_sections(),
            Subject::Selection => self.inspection().unwrap().sections,
        };
        let (mut named, mut path) = (Vec::new(), Vec::new());
        for (title, rows) in sections {
            for row in rows {
                path.truncate(row.depth);
                path.push(match row.name_row() {
                    Some(name) => self.row_state(self.subject(), &name).text,
                    None if row.look == Look::Button => format!("+{}", row.label),
                    None => row.label.clone(),
                });
                named.push((title, path.join("/"), row));
            }
        }
        named
    }

    /// Each row as `path=text`.
    pub fn section(&self, title: &str) -> Vec<String> {
        let line = |(_, path, row): (_, String, Row)| match row.look {
            Look::Button | Look::Note => path,
            Look::Bare if row.kind == pinwheel_model::Kind::Data => path,
            _ => format!("{path}={}", self.row_state(self.subject(), &row).text),
        };
        self.named_rows().into_iter().filter(|(own, ..)| *own == title).map(line).collect()
    }

    /// The path may start with a section, as in `Inputs:speed`.
    #[track_caller]
    pub fn row(&self, path: &str) -> Row {
        let rows = self.named_rows();
        let found = rows.iter().find(|(title, own, _)| own == path || format!("{title}:{own}") == path);
        let Some((.., row)) = found else { panic!("no {path} in {:?}", Vec::from_iter(rows.iter().map(|row| &row.1))) };
        row.clone()
    }

    #[track_caller]
    pub fn state(&self, path: &str) -> RowState {
        self.row_state(self.subject(), &self.row(path))
    }

    fn type_all(&mut self, row: &Row, text: &str) {
        let subject = self.subject();
        for (start, letter) in text.char_indices() {
            self.type_into(subject, row, &text[..start + letter.len_utf8()]);
        }
        self.type_into(subject, row, text);
        self.finish_typing();
    }

    /// Types letter by letter, as one undo step.
    #[track_caller]
    pub fn enter(&mut self, path: &str, text: &str) {
        let row = self.row(path);
        self.one_step(|desk| desk.type_all(&row, text));
    }

    #[track_caller]
    pub fn type_name(&mut self, path: &str, name: &str) {
        self.type_all(&self.row(path).name_row().unwrap(), name);
    }

    #[track_caller]
    pub fn rename(&mut self, path: &str, name: &str) {
        self.one_step(|desk| desk.type_name(path, name));
    }

    /// Presses the tool whose name, as it is written in the code, starts like this.
    #[track_caller]
    pub fn tool(&mut self, path: &str, name: &str) {
        let (row, subject) = (self.row(path), self.subject());
        let tool = row.tools.iter().find(|tool| format!("{tool:?}").starts_with(name));
        self.use_tool(subject, &row, tool.expect("the row has that tool"), DVec2::ZERO);
    }

    #[track_caller]
    pub fn tool_step(&mut self, path: &str, name: &str) {
        self.one_step(|desk| desk.tool(path, name));
    }

    /// Takes an item from the menu of a tool, as one undo step.
    #[track_caller]
    pub fn tool_item(&mut self, path: &str, tool: &str, item: &str) {
        self.tool(path, tool);
        self.one_step(|desk| desk.pick(item));
    }

    /// Opens a dropdown, and answers what it lists, with a dot for each level.
    #[track_caller]
    pub fn options(&mut self, path: &str) -> Vec<String> {
        self.editor.open_picker(self.subject(), &self.row(path), DVec2::ZERO);
        self.popup.as_ref().unwrap().shown().iter().map(|item| ".".repeat(item.depth) + &item.label).collect()
    }

    #[track_caller]
    pub fn pick_in(&mut self, path: &str, item: &str) {
        self.options(path);
        self.one_step(|desk| desk.pick(item));
    }

    /// Presses the button that declares one, and gives it a name and a kind.
    #[track_caller]
    pub fn declare(&mut self, button: &str, name: &str, kind: &str) {
        self.tool_step(button, "Declare");
        let (parent, noun) = button.split_once('+').unwrap();
        self.rename(&format!("{parent}{}", noun.to_lowercase()), name);
        if kind != "Number" {
            self.tool_item(&format!("{parent}{name}"), "Kind", kind);
        }
    }

    #[track_caller]
    pub fn select_asset(&mut self, name: &str) {
        self.editor.select([self.asset(name)]);
    }
}
