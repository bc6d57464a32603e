//! Keys, mouse and gamepad on their way to the game.

use crate::Editor;
use crate::tabs::Tab;
use pinwheel_geometry::DVec2;
use pinwheel_model::Key;
use pinwheel_proto::{Input, PlayInput, Pointer, input, play_request};

/// What a browser reports for one notch of a mouse wheel.
const PIXELS_PER_NOTCH: f64 = 100.0;
/// A stick trembles, and every change is an input in the log.
const STICK_STEPS: f64 = 32.0;

impl Editor {
    fn send_input(&mut self, kind: input::Kind, value: f64) {
        let Some(run) = &mut self.run else { return };
        run.sent += 1;
        let input = PlayInput { sequence: run.sent, input: Some(Input { kind: Some(kind), value, player: 0 }) };
        self.send(play_request::Kind::Input(input));
    }

    pub fn is_game_listening(&self) -> bool {
        self.tab == Tab::Game && self.run.is_some()
    }

    fn takes_input(&self) -> bool {
        let is_open =
            |run: &super::Run| !run.is_held && !run.time.is_looping() && run.link.seat.role() != super::Role::Watcher;
        self.is_game_listening() && self.run.as_ref().is_some_and(is_open)
    }

    /// Answers whether the game was told.
    pub(super) fn press(&mut self, key: Key, value: f64) -> bool {
        let takes_input = self.takes_input();
        let Some(run) = self.run.as_mut().filter(|_| takes_input || value == 0.0) else { return false };
        let old = if value == 0.0 { run.keys.remove(&key) } else { run.keys.insert(key, value) };
        let has_changed = old.unwrap_or_default() != value;
        if has_changed {
            self.send_input(input::Kind::Key(key.name().into()), value);
        }
        has_changed
    }

    /// Answers whether the key is the game's. A repeat is, but is not sent.
    pub(crate) fn game_key(&mut self, code: &str, down: bool) -> bool {
        // A Mac reports no key-up for what is let go while Cmd is down.
        if code.starts_with("Meta") {
            self.release_game_keys();
        }
        // The browser keeps reload, full screen and its developer tools.
        Key::parse(code)
            .is_ok_and(|key| (self.press(key, down.into()) || down) && !matches!(code, "F5" | "F11" | "F12"))
    }

    /// Numbered as in `MouseEvent.button`.
    pub fn game_button(&mut self, button: usize, down: bool) {
        Key::mouse_buttons().nth(button).map(|key| self.press(key, down.into()));
    }

    /// The buttons and the axes of a standard gamepad; none once it is unplugged.
    pub fn game_gamepad(&mut self, buttons: &[f64], axes: &[f64]) {
        let read = |values: &[f64], index: usize| values.get(index).copied().unwrap_or_default();
        let ways = (0..4).flat_map(|axis| [-read(axes, axis), read(axes, axis)]);
        for (key, value) in Key::gamepad().zip((0..16).map(|button| read(buttons, button)).chain(ways)) {
            self.press(key, (value.clamp(0.0, 1.0) * STICK_STEPS).round() / STICK_STEPS + 0.0);
        }
    }

    pub(crate) fn release_game_keys(&mut self) {
        for key in self.run.as_ref().map(|run| run.keys.clone()).unwrap_or_default().into_keys() {
            self.press(key, 0.0);
        }
    }

    /// `share` runs from 0 to 1 across the picture.
    pub fn game_pointer(&mut self, share: DVec2) {
        let camera = self.run.as_ref().and_then(|run| run.decoder.list().camera);
        if let Some(camera) = camera.filter(|_| self.takes_input() && share.is_finite()) {
            let [x, y] = (share * camera.size.as_dvec2()).to_array();
            self.send_input(input::Kind::Pointer(Pointer { x, y }), 0.0);
        }
    }

    pub fn game_wheel(&mut self, pixels: f64) {
        if self.takes_input() {
            self.send_input(input::Kind::Wheel(pixels / PIXELS_PER_NOTCH), 0.0);
        }
    }
}
