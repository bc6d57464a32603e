use pinwheel_model::{Error, Id};
use std::collections::VecDeque;

const MAX_LINES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    Log,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub number: u64,
    /// Since the Unix epoch.
    pub time_ms: f64,
    pub level: Level,
    pub code: Option<String>,
    pub text: String,
    pub node: Option<Culprit>,
}

/// The node that a message is about; or a script, with the number of a line for a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Culprit {
    pub graph: Id,
    pub node: Id,
}

impl Culprit {
    fn of(path: Option<&str>) -> Option<Self> {
        let place = path?.strip_prefix("/assets/")?;
        let (graph, node) = place.split_once("/nodes/").or(place.split_once("/lines/"))?;
        Some(Self { graph: graph.into(), node: node.into() })
    }
}

/// The toolbar's one line about what just happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    pub node: Option<Culprit>,
}

impl Notice {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: false, node: None }
    }
}

#[derive(Default)]
pub struct Console {
    pub lines: VecDeque<Line>,
    pub notice: Option<Notice>,
    /// The time of day, which the browser keeps current.
    pub now_ms: f64,
    count: u64,
}

pub fn sentence(error: &Error) -> String {
    error.hint.as_ref().map_or_else(|| error.message.clone(), |hint| format!("{} {hint}", error.message))
}

impl Console {
    pub fn print(&mut self, level: Level, code: Option<String>, text: String) {
        self.print_about(level, code, text, None);
    }

    pub(crate) fn print_about(&mut self, level: Level, code: Option<String>, text: String, path: Option<&str>) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.count += 1;
        self.lines.push_back(Line {
            number: self.count,
            time_ms: self.now_ms,
            level,
            code,
            text,
            node: Culprit::of(path),
        });
    }

    /// Changes whenever the lines do.
    pub fn version(&self) -> (u64, usize) {
        (self.count, self.lines.len())
    }

    pub fn warn(&mut self, error: &Error) {
        self.print_about(Level::Warning, Some(error.code.as_str().into()), sentence(error), error.path.as_deref());
    }

    /// Something failed: it goes in the console and the notice line.
    pub fn report(&mut self, error: &Error) {
        self.print_about(Level::Error, Some(error.code.as_str().into()), sentence(error), error.path.as_deref());
        self.refuse(error);
    }

    /// The user tried something that cannot be done, and nothing changed.
    pub fn refuse(&mut self, error: &Error) {
        self.notice =
            Some(Notice { text: sentence(error), is_problem: true, node: Culprit::of(error.path.as_deref()) });
    }
}
