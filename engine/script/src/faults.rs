//! From what Luau raises to a coded error on a line of a script.

use crate::raw::{Meter, with_frame};
use crate::sandbox::MAX_MEMORY_BYTES;
use crate::vm::{MAX_STEPS, Vm};
use mlua::{Lua, Value};
use pinwheel_model::{Code, Error};

const TRACEBACK: &str = "\nstack traceback:";
const NO_MEMORY: &str = "not enough memory";
const MAX_MESSAGE_CHARS: usize = 2000;

pub fn sentence(message: &str) -> String {
    let mut letters = message.trim().chars().take(MAX_MESSAGE_CHARS);
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    let text = String::from_iter(first.into_iter().chain(letters));
    if text.ends_with(['.', '!', '?']) { text } else { text + "." }
}

/// The first `name#script:line:` in a message or a traceback, and what follows it.
fn location(text: &str) -> Option<(usize, usize, &str)> {
    text.match_indices('#').find_map(|(at, _)| {
        let mut parts = text[at + 1..].splitn(3, ':');
        Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?))
    })
}

/// What was first raised, and the traceback from there.
fn root(error: &mlua::Error) -> (&mlua::Error, &str) {
    let mlua::Error::CallbackError { cause, traceback } = error else { return (error, "") };
    let (root, inner) = root(cause);
    (root, if inner.is_empty() { traceback } else { inner })
}

/// What `pcall` gives for an error: the engine's as text. Running out of memory cannot be caught.
pub fn caught(lua: &Lua, raised: Value) -> mlua::Result<Value> {
    let error = match &raised {
        Value::Error(error) => (**error).clone(),
        Value::String(text) if *text == NO_MEMORY => mlua::Error::MemoryError(String::new()),
        _ => return Ok(raised),
    };
    let error = with_frame(|frame| Ok(frame.vm.explain(&error, Code::ScriptRuntime)))?;
    lua.create_string(format!("{}: {}", error.code.as_str(), error.message)).map(Value::String)
}

impl Vm {
    /// Puts an error on the line that a text names first.
    fn locate(&self, text: &str, error: Error) -> Error {
        match location(text).and_then(|(script, line, _)| Some((self.scripts.get(script)?, line))) {
            Some((script, line)) if error.path.is_none() => script.blame(line, error),
            _ => error,
        }
    }

    /// Puts an error on the line that is running.
    #[cold]
    pub fn here(&self, error: Error) -> Error {
        let traceback = self.lua.traceback(None, 0).map(|text| text.to_string_lossy());
        self.locate(&traceback.unwrap_or_default(), error)
    }

    /// Halts the script too.
    pub fn end_run(&self, error: Error) -> Error {
        Meter::charge(u64::MAX);
        self.doom.borrow_mut().get_or_insert(error).clone()
    }

    /// An error of the engine keeps its code, and one of Luau gets `code`.
    #[cold]
    pub fn explain(&self, error: &mlua::Error, code: Code) -> Error {
        let (root, traceback) = root(error);
        let text = match root {
            mlua::Error::RuntimeError(text) => format!("{text}{TRACEBACK}{traceback}"),
            other => format!("{other}{TRACEBACK}{traceback}"),
        };
        let message = text.split(TRACEBACK).next().unwrap_or_default();
        if Meter::has_overstayed() {
            let error = Error::new(Code::ScriptBudget, "One call kept the server busy for many seconds.");
            return self.end_run(self.locate(&text, error.hint("Look for a loop over very long strings or tables.")));
        }
        if matches!(root, mlua::Error::MemoryError(_)) {
            let error =
                Error::new(Code::ScriptMemory, format!("The scripts use more than {} MB.", MAX_MEMORY_BYTES >> 20));
            return self
                .end_run(self.locate(&text, error.hint("Look for a table or a string that grows without end.")));
        }
        let line = location(&text)
            .and_then(|(script, line, _)| self.scripts.get(script)?.source.lines().nth(line.checked_sub(1)?));
        let error = match root.downcast_ref::<Error>() {
            _ if Meter::has_run_out() => {
                Error::new(Code::ScriptBudget, format!("One call took more than {MAX_STEPS} steps."))
                    .hint("Look for a loop that never ends.")
            }
            Some(own) => own.clone(),
            None if message.contains("stack overflow") => Error::new(Code::ScriptBudget, "Its calls nested too deep.")
                .hint("Look for a function that calls itself without end."),
            None => {
                let frozen =
                    line.filter(|_| message.contains("readonly table")).and_then(|line| self.frozen.refusal_on(line));
                let unlocated = ["prelude:", "snippet:"]
                    .iter()
                    .find_map(|chunk| message.strip_prefix(chunk)?.split_once(": "))
                    .map(|(_, rest)| rest);
                let bare = unlocated.or(location(message).map(|(.., rest)| rest)).unwrap_or(message);
                frozen.unwrap_or_else(|| Error::new(code, sentence(bare)))
            }
        };
        self.locate(&text, error)
    }
}
