//! The Script tab. What is typed is a draft until the typing pauses, so that half a word never runs.

mod assist;
mod syntax;
pub mod typing;

pub use assist::{Help, Suggestion, Suggestions};
pub use syntax::{Token, highlight};

use crate::tabs::StageKind;
use crate::{Editor, Keystroke};
use pinwheel_model::{Asset, Edit, Id};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use typing::Replacement;

pub(crate) const FIRST_SOURCE: &str = "\
-- entity is the object that this script is placed under. Whatever must last goes into self.

function init(entity)
\tself.seconds = 0
end

function update(entity, dt)
\tself.seconds += dt
end
";

/// A line and a message.
type SyntaxError = (usize, String);

#[derive(Default)]
pub struct ScriptTab {
    draft: Option<(Id, Arc<str>)>,
    is_draft_refused: bool,
    /// In bytes.
    selection: Range<usize>,
    pub suggestions: Suggestions,
    pub chosen: usize,
    /// The text that was last checked.
    checked: Option<(Arc<str>, Option<SyntaxError>)>,
    /// For each script, the last line of the console that is about an older text.
    outdated_up_to: BTreeMap<Id, u64>,
    /// A line for the view to put the caret on.
    pub wanted_line: Option<usize>,
}

/// What the view is to do about a key.
#[derive(Debug, PartialEq)]
pub enum KeyAnswer {
    /// It is the browser's.
    Pass,
    Taken,
    Replace(Replacement),
    Leave,
}

impl Editor {
    pub fn staged_script(&self) -> Option<&Asset> {
        self.staged_asset().filter(|_| self.stage_kind() == StageKind::Script)
    }

    /// As it is being typed.
    pub fn script_text(&self) -> Arc<str> {
        let Some(script) = self.staged_script() else { return "".into() };
        self.script.draft.as_ref().filter(|(id, _)| *id == script.id).map_or(&script.source, |(_, text)| text).clone()
    }

    pub(crate) fn has_script_draft(&self) -> bool {
        self.script.draft.is_some()
    }

    pub(crate) fn has_refused_script_draft(&self) -> bool {
        self.has_script_draft() && self.script.is_draft_refused
    }

    /// With `suggests`, a letter was typed rather than pasted or removed.
    pub fn type_script(&mut self, text: &str, caret: usize, suggests: bool) {
        let Some(id) = self.staged_script().map(|script| script.id.clone()) else { return };
        self.script.outdated_up_to.insert(id.clone(), self.console.version().0);
        (self.script.draft, self.script.selection) = (Some((id, text.into())), caret..caret);
        self.suggest(suggests);
    }

    pub fn select_in_script(&mut self, selection: Range<usize>) {
        if std::mem::replace(&mut self.script.selection, selection.clone()) != selection {
            self.suggest(false);
        }
    }

    pub fn suggest(&mut self, is_wanted: bool) {
        let (text, caret) = (self.script_text(), self.script.selection.end);
        let found = self
            .staged_script()
            .filter(|_| is_wanted)
            .map(|script| assist::suggestions(&self.project, script, &text, caret));
        (self.script.suggestions, self.script.chosen) = (found.unwrap_or_default(), 0);
    }

    /// From 0. `None` while something is selected.
    pub fn caret_line(&self) -> Option<usize> {
        let (text, selection) = (self.script_text(), &self.script.selection);
        text.get(..selection.end).filter(|_| selection.is_empty()).map(|before| before.matches('\n').count())
    }

    /// Where the suggestions begin, as a line and a column.
    pub fn suggestion_corner(&self) -> Option<(usize, usize)> {
        let (text, start) = (self.script_text(), self.script.selection.end.checked_sub(self.script.suggestions.typed)?);
        (!self.script.suggestions.all.is_empty() && text.is_char_boundary(start))
            .then(|| typing::line_and_column(&text, start))
    }

    pub fn accept_suggestion(&mut self, index: usize) -> Option<Replacement> {
        let (Suggestions { typed, all }, caret) =
            (std::mem::take(&mut self.script.suggestions), self.script.selection.end);
        Some(Replacement::of(caret - typed..caret, all.into_iter().nth(index)?.text))
    }

    pub fn script_key(&mut self, stroke: &Keystroke) -> KeyAnswer {
        let (text, selection, count) =
            (self.script_text(), self.script.selection.clone(), self.script.suggestions.all.len());
        match (stroke.key.as_str(), stroke.ctrl) {
            _ if text.get(selection.clone()).is_none() => return KeyAnswer::Pass,
            ("ArrowDown", false) if count > 0 => self.script.chosen = (self.script.chosen + 1) % count,
            ("ArrowUp", false) if count > 0 => self.script.chosen = (self.script.chosen + count - 1) % count,
            ("Enter" | "Tab", false) if count > 0 => {
                return self.accept_suggestion(self.script.chosen).map_or(KeyAnswer::Taken, KeyAnswer::Replace);
            }
            ("Escape", _) if count > 0 => self.suggest(false),
            ("Escape", _) => return KeyAnswer::Leave,
            (" ", true) => self.suggest(true),
            ("Enter", false) => return KeyAnswer::Replace(typing::new_line(&text, selection)),
            ("Tab", false) => return KeyAnswer::Replace(typing::tab(&text, selection, stroke.shift)),
            ("/", true) => return KeyAnswer::Replace(typing::toggle_comment(&text, selection)),
            ("s", true) => self.apply_script_draft(),
            ("Enter", true) => {
                self.apply_script_draft();
                return KeyAnswer::Pass;
            }
            _ => return KeyAnswer::Pass,
        }
        KeyAnswer::Taken
    }

    pub fn script_help(&self) -> Option<Help> {
        let chosen = self.script.suggestions.all.get(self.script.chosen).and_then(|suggestion| suggestion.help.clone());
        chosen.or_else(|| assist::help(&self.script_text(), self.script.selection.end))
    }

    /// As one undo step. A text that is refused stays a draft.
    pub fn apply_script_draft(&mut self) {
        let Some((id, source)) = self.script.draft.take().filter(|(id, _)| self.project.asset(id).is_some()) else {
            return;
        };
        self.script.is_draft_refused = !self.perform(Edit::SetSource { id: id.clone(), source: source.clone() });
        if self.script.is_draft_refused {
            self.script.draft = Some((id, source));
        }
    }

    /// The text to ask the compiler about once the typing pauses.
    pub fn unchecked_script(&self) -> Option<Arc<str>> {
        let text = self.staged_script().map(|_| self.script_text())?;
        let verdict = self.script.checked.as_ref().filter(|(checked, _)| *checked == text);
        verdict.is_none_or(|(_, error)| error.is_none() && self.has_script_draft()).then_some(text)
    }

    /// A running game gets no text with a syntax error, unless the field is left.
    pub fn script_checked(&mut self, text: Arc<str>, error: Option<SyntaxError>) {
        if text == self.script_text() {
            if error.is_none() || self.run.is_none() {
                self.apply_script_draft();
            }
            self.script.checked = Some((text, error));
        }
    }

    /// By line: a syntax error, or else what the game has said of this text.
    pub fn script_problems(&self) -> BTreeMap<usize, String> {
        let (Some(script), text) = (self.staged_script(), self.script_text()) else { return BTreeMap::new() };
        if let Some((_, Some((line, message)))) = self.script.checked.as_ref().filter(|(checked, _)| *checked == text) {
            let is_half_typed = !self.script.suggestions.all.is_empty();
            return (!is_half_typed)
                .then(|| ((*line).min(text.split('\n').count()), message.clone()))
                .into_iter()
                .collect();
        }
        let since = self.script.outdated_up_to.get(&script.id).copied().unwrap_or_default();
        let problem = |line: &crate::console::Line| {
            let number = line
                .node
                .as_ref()
                .filter(|culprit| culprit.graph == script.id && line.number > since)?
                .node
                .parse()
                .ok()?;
            Some((
                number,
                line.text.split_once(&format!("line {number}: ")).map_or(&*line.text, |(_, rest)| rest).to_owned(),
            ))
        };
        self.console.lines.iter().filter_map(problem).collect()
    }
}
