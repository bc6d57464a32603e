//! The Rules tab.

mod appearances;
mod cards;
mod picture;
mod recorder;

pub use cards::inspector_lights;

use super::prelude::*;
use pinwheel_editor::rules::RuleCommand;
use pinwheel_geometry::DVec2;

pub fn rules(ui: Ui) -> View {
    let content = show(ui.select(Editor::is_recording), move |is_recording| match is_recording {
        true => recorder::recorder(ui),
        false => (appearances::appearances(ui), cards::list(ui)).into(),
    });
    // The stage would take these for a gesture or a zoom of its own.
    div()
        .class("rules scroll")
        .on(on::pointerdown, |event: PointerEvent| event.stop_propagation())
        .on(on::wheel, |event: web_sys::WheelEvent| event.stop_propagation())
        .children(content)
        .into()
}

pub fn record_button(ui: Ui) -> View {
    labelled(icons::LuCircleDot, "Record a rule")
        .class("quiet record")
        .attr("title", "Teach a character by showing it before and after")
        .on(on::click, move |_| ui.run(RuleCommand::Record.into()))
        .into()
}

pub fn tools(ui: Ui) -> View {
    let group = move || {
        let add = labelled(icons::LuFolderPlus, "Add a group").class("quiet");
        (opening(ui, add, Editor::open_new_group_menu), record_button(ui)).into()
    };
    when(ui.select(|editor| !editor.is_recording()), group)
}

fn labelled(picture: icons::Icon, label: &'static str) -> tags::HtmlButton {
    button().children((icon(picture), label))
}

/// Has a button open a menu below itself.
fn opening(ui: Ui, button: tags::HtmlButton, open: impl Fn(&mut Editor, DVec2) + 'static) -> tags::HtmlButton {
    button
        .attr("aria-haspopup", "menu")
        .on(on::click, move |event: MouseEvent| ui.update(|editor| open(editor, dom::below(&event))))
}

/// Has a listener that starts a gesture of the main button.
fn pressing(ui: Ui, press: impl Fn(&mut Editor, &pinwheel_editor::Pointer) + 'static) -> impl FnMut(PointerEvent) {
    move |event: PointerEvent| {
        let is_control = event.target() != event.current_target()
            && event.target().and_then(|it| wasm_bindgen::JsCast::dyn_into::<web_sys::Element>(it).ok()).is_some_and(
                |it| {
                    it.closest("input, textarea, button, .edge")
                        .ok()
                        .flatten()
                        .is_some_and(|it| it != dom::this(&event))
                },
            );
        if event.button() == 0 && !is_control {
            ui.update(|editor| press(editor, &dom::pointer(&event)));
        }
    }
}

/// A field whose text is taken when it is left, or on Enter.
fn field(ui: Ui, label: &'static str, value: String, take: impl Fn(&mut Editor, &str) + 'static) -> tags::HtmlInput {
    input()
        .attr("aria-label", label)
        .attr("spellcheck", "false")
        .attr("value", value)
        .on(on::keydown, |event: KeyboardEvent| {
            if event.key() == "Enter" && !dom::is_composing(&event) {
                let _ = dom::this::<HtmlElement>(&event).blur();
            }
        })
        .on(on::change, move |event: web_sys::Event| {
            ui.update(|editor| take(editor, &dom::text_of(&dom::this(&event))))
        })
}

fn switch(label: &'static str, is_on: bool) -> tags::HtmlButton {
    button()
        .class("checkbox")
        .attr("role", "checkbox")
        .attr("aria-label", label)
        .attr("title", label)
        .attr("aria-checked", is_on.to_string())
        .children(icon(icons::LuCheck))
}
