//! Browsers have no events for a gamepad's buttons, so it is polled while a game runs.

use crate::ui::Ui;
use gloo_timers::callback::Interval;
use pinwheel_editor::Editor;
use sycamore::web::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

const INTERVAL_MS: u32 = 8;

/// The first gamepad plays, until the answer is dropped.
pub fn poll(ui: Ui) -> Interval {
    let mut known = (Vec::new(), Vec::new());
    Interval::new(INTERVAL_MS, move || {
        let is_heard = ui.read(Editor::is_game_listening) && document().has_focus().unwrap_or_default();
        let pads = window().navigator().get_gamepads().ok().filter(|_| is_heard).unwrap_or_default();
        let pad = pads.iter().find(|pad| pad.is_object()).map(JsCast::unchecked_into::<Gamepad>);
        let read = |pad: Gamepad| {
            let buttons = pad.buttons().iter().map(|button| button.unchecked_into::<GamepadButton>().value()).collect();
            (buttons, pad.axes().iter().map(|axis| axis.as_f64().unwrap_or_default()).collect())
        };
        let now: (Vec<f64>, Vec<f64>) = pad.map(read).unwrap_or_default();
        if now != known {
            ui.update_live(|editor| editor.game_gamepad(&now.0, &now.1));
            known = now;
        }
    })
}
