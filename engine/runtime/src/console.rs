use pinwheel_model::{Code, Error};
use std::collections::{BTreeMap, VecDeque};

const MAX_UNREAD_LINES: usize = 500;
/// A fault in On update would otherwise fill the console within seconds.
const QUIET_TICKS: u64 = 600;

#[derive(Clone, Debug, PartialEq)]
pub struct ConsoleLine {
    pub tick: u64,
    pub text: String,
    /// Set for a warning.
    pub code: Option<Code>,
    /// The node that a warning is about, as in the path of an error.
    pub path: Option<String>,
}

#[derive(Default)]
pub(crate) struct Console {
    unread: VecDeque<ConsoleLine>,
    /// The tick at which each warning was last printed.
    warned: BTreeMap<(Option<String>, String), u64>,
}

impl Console {
    pub fn log(&mut self, tick: u64, text: String) {
        self.push(ConsoleLine { tick, text, code: None, path: None });
    }

    pub fn warn(&mut self, tick: u64, Error { code, message, path, hint }: Error) {
        let text = hint.map_or(message.clone(), |hint| format!("{message} {hint}"));
        if self.warned.len() == MAX_UNREAD_LINES {
            self.warned.clear();
        }
        let last = self.warned.entry((path.clone(), message)).or_insert(tick);
        if *last == tick || tick >= *last + QUIET_TICKS {
            *last = tick;
            self.push(ConsoleLine { tick, text, code: Some(code), path });
        }
    }

    pub fn forget_warnings(&mut self) {
        self.warned.clear();
    }

    fn push(&mut self, line: ConsoleLine) {
        if self.unread.len() == MAX_UNREAD_LINES {
            self.unread.pop_front();
        }
        self.unread.push_back(line);
    }

    pub fn take(&mut self) -> Vec<ConsoleLine> {
        std::mem::take(&mut self.unread).into()
    }
}
