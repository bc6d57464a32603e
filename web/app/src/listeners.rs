//! Input that belongs to the whole window rather than to one control.

use crate::dom::{self, listen};
use crate::io::transfer::{self, Meant};
use crate::ui::Ui;
use pinwheel_editor::console::Level;
use pinwheel_editor::{Command, Editor, Keystroke};
use sycamore::web::window;
use web_sys::{
    BeforeUnloadEvent, ClipboardEvent, DataTransfer, DragEvent, ErrorEvent, Event, KeyboardEvent, MouseEvent,
    PromiseRejectionEvent, WheelEvent,
};

pub fn install(ui: Ui) {
    let window = window();
    listen(&window, "pointermove", move |event: &MouseEvent| match ui.read(Editor::is_dragging) {
        true => ui.update_live(|editor| editor.move_pointer(&dom::pointer(event))),
        false => ui.change_unseen(|editor| editor.move_pointer(&dom::pointer(event))),
    });
    listen(&window, "pointerup", move |event: &MouseEvent| {
        if ui.read(Editor::is_dragging) {
            ui.update(|editor| editor.release_pointer(&dom::pointer(event)));
        }
    });
    listen(&window, "mouseup", move |event: &MouseEvent| {
        // On Linux the middle button pastes, but here it pans and closes tabs.
        if event.button() == 1 && !dom::is_typing_in(event.target()) {
            event.prevent_default();
        }
        ui.update_live(|editor| editor.game_button(event.button() as usize, false));
    });
    listen(&window, "pointercancel", move |_: &Event| {
        ui.update(Editor::abort_drag);
    });
    listen(&window, "blur", move |_: &Event| ui.update(Editor::lose_focus));
    listen(&window, "visibilitychange", move |_: &Event| ui.update(Editor::lose_focus));
    listen(&window, "keydown", move |event| key_down(ui, event));
    listen(&window, "keyup", move |event: &KeyboardEvent| {
        if ui.update_live(|editor| editor.key_up(&event.code())) {
            event.prevent_default();
        }
    });
    listen(&window, "wheel", |event: &WheelEvent| {
        // A pinch on a trackpad arrives as Ctrl and wheel, and must not zoom the page.
        if event.ctrl_key() {
            event.prevent_default();
        }
    });
    listen(&window, "contextmenu", |event: &Event| {
        if !dom::is_typing_in(event.target()) {
            event.prevent_default();
        }
    });
    listen(&window, "beforeunload", move |event: &BeforeUnloadEvent| {
        if !crate::io::saving::is_safe_to_leave(ui) {
            event.prevent_default();
        }
    });
    let uncaught = move |text: String| ui.update(|editor| editor.console.print(Level::Error, None, text));
    listen(&window, "error", move |event: &ErrorEvent| uncaught(event.message()));
    listen(&window, "unhandledrejection", move |event: &PromiseRejectionEvent| {
        uncaught(format!("{:?}", event.reason()))
    });
}

fn key_down(ui: Ui, event: &KeyboardEvent) {
    let stroke = Keystroke {
        key: event.key(),
        code: event.code(),
        ctrl: event.ctrl_key() || event.meta_key(),
        shift: event.shift_key(),
    };
    let passes_through_fields = stroke.key == "Escape"
        || stroke.ctrl && (stroke.key == "Enter" || Command::for_keystroke(&stroke) == Some(Command::Find));
    if dom::is_composing(event)
        || event.default_prevented()
        || dom::is_typing_in(event.target()) && !passes_through_fields
    {
        return;
    }
    if ui.update(|editor| editor.key_down(&stroke)) {
        event.prevent_default();
    }
}

pub fn install_transfers(ui: Ui) {
    let window = window();
    let files_of = |data: Option<DataTransfer>| transfer::files_in(data.and_then(|data| data.files()));
    let invite = |is_over| drop(dom::find("body").map(|body| body.toggle_attribute_with_force("data-files", is_over)));
    listen(&window, "dragover", move |event: &DragEvent| {
        event.prevent_default();
        invite(event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)));
    });
    listen(&window, "dragleave", move |event: &DragEvent| {
        if event.related_target().is_none() {
            invite(false);
        }
    });
    listen(&window, "drop", move |event: &DragEvent| {
        event.prevent_default();
        invite(false);
        transfer::take_files(ui, files_of(event.data_transfer()), Meant::Anything);
    });

    let is_ours = move |event: &Event| !dom::is_typing_in(event.target()) && ui.read(|editor| editor.dialog.is_none());
    listen(&window, "copy", move |event: &ClipboardEvent| {
        if is_ours(event) && ui.read(|editor| editor.check(&Command::Copy).is_ok()) && !has_selected_text() {
            ui.update(Editor::copy);
            event.clipboard_data().map(|data| data.set_data("text/plain", "Copied in Pinwheel"));
            event.prevent_default();
        }
    });
    listen(&window, "paste", move |event: &ClipboardEvent| match files_of(event.clipboard_data()) {
        files if !files.is_empty() => transfer::take_files(ui, files, Meant::Anything),
        _ if is_ours(event) => ui.run(Command::Paste),
        _ => {}
    });
}

/// Such as a line of the console.
fn has_selected_text() -> bool {
    window().get_selection().ok().flatten().is_some_and(|selection| !selection.is_collapsed())
}
