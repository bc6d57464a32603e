//! Pointer and keyboard input. A press picks a [`Gesture`], which then has the pointer until it is let go.

use crate::hierarchy::RowDrop;
use crate::tabs::StageKind;
use crate::{Command, Editor, Viewport};
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::Id;
use std::collections::BTreeSet;

const DRAG_THRESHOLD_PIXELS: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Button {
    #[default]
    Primary,
    Middle,
    Secondary,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Over {
    Stage,
    /// A row of the hierarchy, and how far down it from 0 to 1.
    Row(Id, f64),
    /// A rule or a zone of the Rules tab, and where in it from 0 to 1.
    Rules(Id, DVec2),
    /// The hierarchy's empty space.
    Hierarchy,
    #[default]
    Elsewhere,
}

#[derive(Clone, Debug, Default)]
pub struct Pointer {
    /// From the window's top left.
    pub window: DVec2,
    /// From the stage's top left, wherever the pointer is.
    pub stage: DVec2,
    pub over: Over,
    pub button: Button,
    /// Ctrl, or Cmd on a Mac.
    pub ctrl: bool,
    pub shift: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Keystroke {
    /// What the key types on this layout, as in `KeyboardEvent.key`.
    pub key: String,
    /// Its position, as in `KeyboardEvent.code`.
    pub code: String,
    pub ctrl: bool,
    pub shift: bool,
}

/// What a gesture shows beside its effect on the project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    /// On screen.
    pub band: Option<Rect>,
    pub graph: crate::graph::Cues,
    /// The corners, in the world, of what a drop would cover.
    pub footprint: Option<[DVec2; 4]>,
    pub row_drop: Option<RowDrop>,
    pub rule_drop: Option<crate::rules::RuleDrop>,
    /// A label beside the pointer, at a window position.
    pub label: Option<(DVec2, String)>,
    pub is_refused: bool,
    pub is_panning: bool,
}

pub(crate) trait Gesture {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer);
    fn drop(&mut self, _editor: &mut Editor, _pointer: &Pointer) {}
    /// The pointer was let go where it went down.
    fn click(&mut self, _editor: &mut Editor) {}
}

pub(crate) struct Drag {
    gesture: Box<dyn Gesture>,
    start: DVec2,
    has_moved: bool,
    /// No button is down yet.
    awaits_click: bool,
}

impl Editor {
    pub(crate) fn begin(&mut self, pointer: &Pointer, gesture: impl Gesture + 'static) {
        self.drag =
            Some(Drag { gesture: Box::new(gesture), start: pointer.window, has_moved: false, awaits_click: false });
    }

    /// For a gesture that follows the pointer with no button down, and is dropped by the next click.
    pub(crate) fn begin_aim(&mut self, gesture: impl Gesture + 'static) {
        self.drag = Some(Drag { gesture: Box::new(gesture), start: DVec2::ZERO, has_moved: true, awaits_click: true });
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn press_stage(&mut self, pointer: &Pointer) {
        if pointer.button == Button::Primary && self.drag.as_ref().is_some_and(|drag| drag.awaits_click) {
            return;
        }
        self.abort_drag();
        self.commit();
        self.hover = Some(pointer.stage);
        match self.stage_kind() {
            StageKind::Game | StageKind::Rules | StageKind::Script => {}
            StageKind::Timeline => self.press_timeline(pointer),
            _ if pointer.button == Button::Middle || pointer.button == Button::Primary && self.space_held => {
                self.begin_pan(pointer, None)
            }
            StageKind::Objects => self.press_scene(pointer),
            StageKind::Graph => self.press_graph(pointer),
            StageKind::Texture => self.press_texture(pointer),
            StageKind::Curve => self.press_curve(pointer),
        }
    }

    pub fn move_pointer(&mut self, pointer: &Pointer) {
        // Under a menu it stays where the menu was opened, which is where that menu's Paste lands.
        if self.popup.is_none() {
            self.hover = (pointer.over == Over::Stage).then_some(pointer.stage);
        }
        let Some(mut drag) = self.drag.take() else { return };
        drag.has_moved |= drag.start.distance(pointer.window) > DRAG_THRESHOLD_PIXELS;
        if drag.has_moved {
            drag.gesture.drag(self, pointer);
        }
        self.drag = Some(drag);
    }

    pub fn release_pointer(&mut self, pointer: &Pointer) {
        self.move_pointer(pointer);
        let Some(mut drag) = self.drag.take() else { return };
        self.feedback = Feedback::default();
        match drag.has_moved {
            true => Gesture::drop(&mut *drag.gesture, self, pointer),
            false => drag.gesture.click(self),
        }
        self.commit();
    }

    /// Takes back a gesture in progress, and answers whether there was one.
    pub fn abort_drag(&mut self) -> bool {
        self.feedback = Feedback::default();
        self.forget_draft_preview();
        self.drag.take().inspect(|_| self.cancel()).is_some()
    }

    /// The window lost the keyboard, so no key-up will come.
    pub fn lose_focus(&mut self) {
        self.space_held = false;
        self.abort_drag();
        self.release_game_keys();
    }

    /// For keys that no text field has. Answers whether the editor or the game took it.
    pub fn key_down(&mut self, stroke: &Keystroke) -> bool {
        if self.is_player {
            return self.player_key(stroke);
        }
        if stroke.key == "Escape" {
            let closed = self.abort_drag() || self.popup.take().is_some() || self.dialog.take().is_some();
            if !closed {
                if self.run.is_some() { self.stop() } else { self.select([]) }
            }
            return true;
        }
        if self.popup.is_some() || self.dialog.is_some() || self.drag.is_some() {
            return false;
        }
        if (!stroke.ctrl || stroke.key == "Control") && self.is_game_listening() {
            return self.game_key(&stroke.code, true);
        }
        if stroke.code == "Space" {
            // The pointer may reach the stage later. Until then Space still presses a focused button.
            self.timelines.is_space_a_tap |= !self.space_held;
            self.space_held = true;
            return self.hover.is_some();
        }
        Command::for_keystroke(stroke).map(|command| self.run_command(command)).is_some()
    }

    pub fn key_up(&mut self, code: &str) -> bool {
        let was_panning = code == "Space" && std::mem::take(&mut self.space_held) && self.hover.is_some();
        let was_tap = code == "Space" && std::mem::take(&mut self.timelines.is_space_a_tap);
        if was_panning && was_tap && self.stage_kind() == StageKind::Timeline {
            self.run_command(crate::timeline::TimelineCommand::PlayOrPause.into());
        }
        self.game_key(code, false) || was_panning
    }

    /// Pans; a click without moving toggles `clicked` instead.
    pub(crate) fn begin_pan(&mut self, pointer: &Pointer, clicked: Option<Id>) {
        self.begin(pointer, Pan { grabbed: self.viewport().to_content(pointer.stage), clicked });
    }

    /// Selects what `within` finds in a band, which is in the stage's content space.
    pub(crate) fn begin_band(&mut self, pointer: &Pointer, within: fn(&Editor, Rect) -> Vec<Id>) {
        let kept =
            self.staged_asset().filter(|_| pointer.ctrl).map(|asset| self.selected_in(&asset.id)).unwrap_or_default();
        self.select(kept.clone());
        self.begin(pointer, Band { start: self.viewport().to_content(pointer.stage), kept, within });
    }
}

struct Pan {
    grabbed: DVec2,
    clicked: Option<Id>,
}

impl Gesture for Pan {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let viewport = editor.viewport();
        editor.feedback.is_panning = true;
        editor.set_viewport(Viewport {
            centre: viewport.centre + self.grabbed - viewport.to_content(pointer.stage),
            ..viewport
        });
    }

    fn click(&mut self, editor: &mut Editor) {
        self.clicked.iter().for_each(|id| editor.toggle_selected(id));
    }
}

struct Band {
    start: DVec2,
    kept: BTreeSet<Id>,
    within: fn(&Editor, Rect) -> Vec<Id>,
}

impl Gesture for Band {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let viewport = editor.viewport();
        editor.feedback.band = Some(Rect::between(viewport.to_screen(self.start), pointer.stage));
        let inside = (self.within)(editor, Rect::between(self.start, viewport.to_content(pointer.stage)));
        editor.select(self.kept.iter().cloned().chain(inside));
    }
}
