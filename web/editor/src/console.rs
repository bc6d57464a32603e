use pinwheel_model::Error;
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
}

/// The toolbar's one line about what just happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: false }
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
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.count += 1;
        self.lines.push_back(Line { number: self.count, time_ms: self.now_ms, level, code, text });
    }

    /// Changes whenever the lines do.
    pub fn version(&self) -> (u64, usize) {
        (self.count, self.lines.len())
    }

    pub fn warn(&mut self, error: &Error) {
        self.print(Level::Warning, Some(error.code.as_str().into()), sentence(error));
    }

    /// Something failed: it goes in the console and the notice line.
    pub fn report(&mut self, error: &Error) {
        self.print(Level::Error, Some(error.code.as_str().into()), sentence(error));
        self.refuse(error);
    }

    /// The user tried something that cannot be done, and nothing changed.
    pub fn refuse(&mut self, error: &Error) {
        self.notice = Some(Notice { text: sentence(error), is_problem: true });
    }
}
