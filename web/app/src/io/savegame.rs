//! A game's persistent variables, in `localStorage` under the id of its project.

use crate::ui::Ui;
use pinwheel_editor::console::Notice;
use pinwheel_model::{Code, Error, Id, SavedValues, json_text, parse_json};
use web_sys::Storage;

fn place(ui: Ui) -> Option<(Storage, String)> {
    let key = ui.read(|editor| format!("pinwheel.saved.{}", editor.project().id));
    Some((sycamore::web::window().local_storage().ok()??, key))
}

pub fn load(ui: Ui) -> SavedValues {
    let Some(json) = place(ui).and_then(|(storage, key)| storage.get_item(&key).ok()?) else {
        return SavedValues::new();
    };
    parse_json(json.as_bytes()).unwrap_or_else(|error| {
        let message = format!("The game starts without its saved data, which cannot be read. {}", error.message);
        ui.update(|editor| editor.console.warn(&Error { message, ..error }));
        SavedValues::new()
    })
}

pub fn store(ui: Ui, json: &str) {
    if place(ui).and_then(|(storage, key)| storage.set_item(&key, json).ok()).is_none() {
        let error = Error::new(Code::Io, "The browser refuses to store the game's persistent variables.");
        ui.update(|editor| editor.console.refuse(&error.hint("Its storage may be full or switched off.")));
    }
}

pub fn clear(ui: Ui, asset: Option<&Id>) {
    let mut kept = asset.map(|_| load(ui)).unwrap_or_default();
    kept.retain(|id, _| Some(id) != asset);
    ui.update(|editor| editor.console.notice = Some(Notice::plain("The next Play starts from the declared values.")));
    store(ui, &json_text(&kept));
}
