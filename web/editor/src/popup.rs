//! One list serves as context menu, dropdown and node palette.

use crate::icons::Icon;
use crate::{Command, Editor, console};
use pinwheel_geometry::DVec2;

#[derive(Clone, Debug, PartialEq)]
pub struct MenuItem {
    pub label: String,
    pub command: Command,
    pub icon: Option<Icon>,
    /// Neighbours with the same group stand together under it; a group of spaces only draws a line.
    pub group: String,
    pub help: String,
    /// What it is, or where, in faint letters beside the label.
    pub detail: String,
    pub is_current: bool,
    /// How far it is indented, in a tree.
    pub depth: usize,
    /// Why it is greyed out.
    pub refusal: Option<String>,
}

impl MenuItem {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            command,
            icon: None,
            group: String::new(),
            help: String::new(),
            detail: String::new(),
            is_current: false,
            depth: 0,
            refusal: None,
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn group(self, group: impl Into<String>) -> Self {
        Self { group: group.into(), ..self }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    /// Lower is better: the exact name, a name that starts with the query, one that contains it, the help, and
    /// last its words spread over name and detail.
    fn rank(&self, query: &str) -> Option<usize> {
        let label = self.label.to_lowercase();
        let (help, detail) = (self.help.to_lowercase(), self.detail.to_lowercase());
        let has_words =
            !detail.is_empty() && query.split(' ').all(|word| label.contains(word) || detail.contains(word));
        [label == query, label.starts_with(query), label.contains(query), help.contains(query), has_words]
            .iter()
            .position(|&hit| hit)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Popup {
    pub title: String,
    /// In the window.
    pub at: DVec2,
    /// It stands in the middle of the window instead.
    pub is_central: bool,
    /// `None` where there is no search field.
    pub query: Option<String>,
    /// An index into [`Popup::shown`].
    pub active: Option<usize>,
    /// The wire that a palette was opened with.
    pub wire: Option<crate::graph::Link>,
    items: Vec<MenuItem>,
}

impl Popup {
    pub fn shown(&self) -> Vec<MenuItem> {
        let query = self.query.as_deref().unwrap_or_default().trim().to_lowercase();
        if query.is_empty() {
            return self.items.clone();
        }
        let mut ranked: Vec<_> = self.items.iter().filter_map(|item| Some((item.rank(&query)?, item))).collect();
        // Going somewhere is harmless, so it comes before an equally good command.
        let goes_there = |item: &MenuItem| matches!(item.command, Command::Reveal(_));
        ranked.sort_by_key(|(rank, item)| (item.refusal.is_some() && self.is_central, *rank, !goes_there(item)));
        ranked.into_iter().map(|(_, item)| MenuItem { depth: 0, ..item.clone().group("") }).collect()
    }

    pub fn search(&mut self, query: String) {
        (self.query, self.active) = (Some(query), Some(0));
    }

    pub fn step(&mut self, forward: bool) {
        let count = self.shown().len().max(1);
        self.active = Some(match (self.active, forward) {
            (None, true) => 0,
            (Some(active), true) => (active + 1) % count,
            (active, false) => (active.unwrap_or(0) + count - 1) % count,
        });
    }
}

impl Editor {
    pub(crate) fn open_popup(&mut self, title: &str, at: DVec2, searchable: bool, mut items: Vec<MenuItem>) {
        self.commit();
        for item in &mut items {
            item.refusal =
                item.refusal.take().or_else(|| self.check(&item.command).err().as_ref().map(console::sentence));
        }
        let active = items.iter().position(|item| item.is_current).or(searchable.then_some(0));
        self.popup = Some(Popup {
            title: title.into(),
            at,
            is_central: false,
            query: searchable.then(String::new),
            active,
            wire: None,
            items,
        });
    }

    pub(crate) fn open_central_popup(&mut self, title: &str, items: Vec<MenuItem>) {
        self.open_popup(title, DVec2::ZERO, true, items);
        self.popup.iter_mut().for_each(|popup| popup.is_central = true);
    }

    /// Without an index, takes the highlighted item.
    pub fn choose(&mut self, index: Option<usize>) {
        let chosen = self.popup.as_ref().and_then(|popup| popup.shown().into_iter().nth(index.or(popup.active)?));
        let Some(item) = chosen.filter(|item| item.refusal.is_none()) else { return };
        // A menu that leads to another stays until that one takes its place.
        if !matches!(item.command, Command::ChooseAttachment(_) | Command::ChooseReady) {
            self.popup = None;
        }
        self.run_command(item.command);
    }
}
