//! The one table that binds keys, and from which menus, tooltips and the `?` dialog name them.

use crate::graph::GraphCommand;
use crate::icons::*;
use crate::run::TimeCommand;
use crate::{Command, Dialog, Keystroke};
use pinwheel_geometry::dvec2;

pub struct Shortcut {
    pub group: &'static str,
    pub label: &'static str,
    pub icon: Icon,
    /// Alternatives, of which menus show the first.
    pub keys: &'static [&'static str],
    pub binding: Binding,
}

pub enum Binding {
    Run(Command),
    /// The browser turns the keys into a clipboard event, which runs the command.
    Clipboard(Command),
    /// By the arrow keys, this far.
    Nudge(f64),
    /// It is part of a gesture, or depends on what is open.
    Contextual,
}

const ARROWS: [(&str, [f64; 2]); 4] =
    [("ArrowLeft", [-1.0, 0.0]), ("ArrowRight", [1.0, 0.0]), ("ArrowUp", [0.0, -1.0]), ("ArrowDown", [0.0, 1.0])];

/// In the order of their groups.
#[rustfmt::skip]
pub fn all() -> Vec<Shortcut> {
    use Binding::*;
    let row = |group, label, icon, keys, binding| Shortcut { group, label, icon, keys, binding };
    vec![
        row("Edit", "Undo", LuUndo2, &["Ctrl+Z"], Run(Command::Undo)),
        row("Edit", "Redo", LuRedo2, &["Ctrl+Shift+Z", "Ctrl+Y"], Run(Command::Redo)),
        row("Edit", "Copy", LuCopy, &["Ctrl+C"], Clipboard(Command::Copy)),
        row("Edit", "Paste", LuClipboardPaste, &["Ctrl+V"], Clipboard(Command::Paste)),
        row("Edit", "Select all", LuSquareDashedMousePointer, &["Ctrl+A"], Run(Command::SelectAll)),
        row("Edit", "Remove", LuTrash2, &["Delete", "Backspace"], Run(Command::Remove)),
        row("Edit", "Rename", LuTextCursorInput, &["F2"], Run(Command::Rename)),
        row("Edit", "Create container", LuPackagePlus, &["Ctrl+G"], Run(Command::CreateContainer)),
        row("Edit", "Move by 1", LuMove, &["Arrows"], Nudge(1.0)),
        row("Edit", "Move by 10", LuMove, &["Shift+Arrows"], Nudge(10.0)),
        row("Edit", "Cancel, or deselect", LuX, &["Esc"], Contextual),
        row("Find", "Find anything", LuSearch, &["Ctrl+K"], Run(Command::Find)),
        row("Find", "Find uses", LuScanSearch, &["Shift+F"], Run(Command::FindUses(None))),
        row("Find", "Shortcuts", LuKeyboard, &["?"], Run(Command::Show(Dialog::Shortcuts))),
        row("Play", "Play or pause", LuPlay, &["Ctrl+Enter"], Run(Command::PlayOrPause)),
        row("Play", "Stop", LuSquare, &["Esc"], Contextual),
        row("Play", "Preview an animation", LuFilm, &["Space"], Contextual),
        row("Play", "One tick back", LuStepBack, &["Ctrl+,"], Run(Command::Time(TimeCommand::Back))),
        row("Play", "One tick forward", LuStepForward, &["Ctrl+."], Run(Command::Time(TimeCommand::Forward))),
        row("Play", "Breakpoint", LuCircleDot, &["F9"], Run(Command::Graph(GraphCommand::ToggleBreakpoint))),
        row("View", "Fit the view", LuMaximize, &["F"], Run(Command::Fit)),
        row("View", "Zoom", LuZoomIn, &["Wheel"], Contextual),
        row("View", "Pan", LuHand, &["Space+Drag"], Contextual),
    ]
}

impl Shortcut {
    pub fn command(&self) -> Option<&Command> {
        if let Binding::Run(command) | Binding::Clipboard(command) = &self.binding { Some(command) } else { None }
    }
}

impl Command {
    pub fn shortcut(&self) -> Option<&'static str> {
        let bound = if *self == Self::Pause { &Self::PlayOrPause } else { self };
        all().into_iter().find(|shortcut| shortcut.command() == Some(bound)).map(|shortcut| shortcut.keys[0])
    }

    /// Shortcuts follow the letter. On a layout without Latin letters they follow the position.
    pub fn for_keystroke(stroke: &Keystroke) -> Option<Self> {
        let key = stroke.code.strip_prefix("Key").filter(|_| !stroke.key.is_ascii()).unwrap_or(&stroke.key);
        let arrow = ARROWS.iter().find(|(name, _)| *name == key).map(|(_, [x, y])| dvec2(*x, *y));
        let (ctrl, key) = (if stroke.ctrl { "Ctrl+" } else { "" }, arrow.map_or(key, |_| "Arrows"));
        let bound_to = |chord: String| {
            all().into_iter().find(|shortcut| shortcut.keys.iter().any(|keys| keys.eq_ignore_ascii_case(&chord)))
        };
        // Shift may be no more than what it takes to type the key.
        let shifted = stroke.shift.then(|| bound_to(format!("{ctrl}Shift+{key}"))).flatten();
        match shifted.or_else(|| bound_to(format!("{ctrl}{key}")))?.binding {
            Binding::Run(command) => Some(command),
            Binding::Nudge(distance) => Some(Self::Nudge(arrow? * distance)),
            Binding::Clipboard(_) | Binding::Contextual => None,
        }
    }
}
