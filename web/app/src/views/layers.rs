//! Collision layers: the project's list of them, and a collider's choice among them.

use super::prelude::*;
use pinwheel_editor::inspector::{Field, RowState, Subject};

/// The first layer has no remove button, because it is where a collider is until it is put elsewhere.
pub fn layer_list(ui: Ui) -> View {
    let names = ui.select(Editor::layer_names);
    let row = move |index: usize| {
        let name = part(names, move |names| names.get(index).cloned().unwrap_or_default());
        let field = input()
            .attr("aria-label", format!("Layer {}", index + 1))
            .attr("spellcheck", "false")
            .prop("value", part(name, |name| wasm_bindgen::JsValue::from(name)))
            .on(on::change, move |event: web_sys::Event| {
                ui.update(|editor| editor.rename_layer(index, &dom::text_of(&dom::this(&event))));
                dom::set_text(&dom::this(&event), &name.get_clone());
            });
        let remove = (index > 0).then(|| {
            let button = icon_button(icons::LuTrash2, "Remove layer");
            View::from(button.on(on::click, move |_| ui.update(|editor| editor.remove_layer(index))))
        });
        div().class("control").children((field, remove)).into()
    };
    let is_full = ui.select(|editor| !editor.can_add_layer());
    let add = button()
        .class("quiet")
        .attr("aria-disabled", move || is_full.to_string())
        .attr("title", move || is_full.get().then_some("A project has at most 16 layers."))
        .on(on::click, move |_| {
            if !is_full.get() {
                ui.update(Editor::add_layer);
                dom::find(".layer-list .control:last-of-type input").iter().for_each(dom::focus);
            }
        })
        .children((icon(icons::LuPlus), "Layer"));
    div().class("layer-list").children((each(part(names, |names| (0..names.len()).collect()), row), add)).into()
}

pub fn layer_switches(ui: Ui, subject: Subject, field: Field, state: ReadSignal<RowState>) -> View {
    let set = part(state, |state| state.value.clone());
    let switch = move |(index, name): (usize, String)| {
        let field = field.clone();
        let checked = move || {
            let is_on = set.get_clone().map(|set| ui.read(|editor| editor.set_has_layer(&set, index)));
            is_on.map_or("mixed".into(), |is_on| is_on.to_string())
        };
        let toggle = move |_| {
            let toggled = ui.read(|editor| editor.set_with_layer_toggled(&set.get_clone().unwrap_or_default(), index));
            ui.run(Command::SetField(subject, field.clone(), toggled));
        };
        let chip = button().attr("role", "checkbox").attr("aria-checked", checked).on(on::click, toggle);
        chip.children((icon(icons::LuCheck), text("name", name))).into()
    };
    let layers = ui.select(|editor| editor.layer_names().into_iter().enumerate().collect());
    div().class("layer-switches").attr("role", "group").children(each(layers, switch)).into()
}
