use super::prelude::*;
use pinwheel_editor::Over;
use pinwheel_editor::hierarchy::RowDrop;
use pinwheel_model::Id;

pub fn panel(ui: Ui) -> View {
    let drop = ui.select_live(|editor| editor.feedback.row_drop.clone().filter(|_| !editor.feedback.is_refused));
    let version = ui.select(Editor::object_rows_version);
    let list = virtual_list(
        part(version, move |_| ui.read(Editor::object_rows)),
        move |id| row(ui, id, drop),
        "Drag an asset into the view to place it.",
    )
    .attr("role", "tree")
    .attr("aria-label", "Scene objects")
    .attr("aria-multiselectable", "true")
    .attr("data-zone", "hierarchy")
    .bool_attr("data-drop", part(drop, |drop| *drop == Some(RowDrop::TopLevel)))
    .on(on::pointerdown, move |event: PointerEvent| match dom::pointer(&event) {
        _ if event.button() != 0 => {}
        ref pointer @ pinwheel_editor::Pointer { over: Over::Row(ref id, _), .. } => {
            ui.update(|editor| editor.press_row(id, pointer))
        }
        // Left of the scroll bar.
        _ if event.offset_x() < dom::this::<HtmlElement>(&event).client_width() => {
            ui.update(|editor| editor.select([]))
        }
        _ => {}
    })
    .on(on::contextmenu, move |event: MouseEvent| {
        let pointer = dom::pointer(&event);
        let clicked = if let Over::Row(id, _) = &pointer.over { Some(id) } else { None };
        ui.update(|editor| editor.open_object_menu(clicked, pointer.window));
    })
    .on(on::keydown, move |event: KeyboardEvent| {
        if ui.update(|editor| editor.walk_rows(&event.key())) {
            event.prevent_default();
        }
    });
    let holder = ui.select(|editor| editor.holder().map(|holder| holder.name.to_string()).unwrap_or_default());
    section()
        .class("panel hierarchy")
        .children((panel_header("Scene objects", text("name muted", holder)), list))
        .into()
}

fn row(ui: Ui, id: Id, drop: ReadSignal<Option<RowDrop>>) -> View {
    let (selected, target, folded, opened) = (id.clone(), id.clone(), id.clone(), id.clone());
    let state = ui.select(move |editor| editor.object_row(&selected).unwrap_or_default());
    let mark = part(drop, move |drop| match drop {
        Some(RowDrop::Before(id)) if *id == target => Some("before"),
        Some(RowDrop::Into(id)) if *id == target => Some("into"),
        Some(RowDrop::After(id)) if *id == target => Some("after"),
        _ => None,
    });
    let twisty =
        span().class("twisty").children(icon(icons::LuChevronDown)).on(on::pointerdown, move |event: PointerEvent| {
            event.stop_propagation();
            ui.update(|editor| editor.toggle_fold(&folded));
        });
    div()
        .class("row")
        .attr("role", "treeitem")
        .attr("data-zone", "row")
        .attr("data-id", id.to_string())
        .attr("data-drop", mark)
        .attr("style", part(state, |state| format!("--depth:{}", state.depth)))
        .attr("aria-level", part(state, |state| (state.depth + 1).to_string()))
        .attr("aria-selected", part(state, |state| state.is_selected.to_string()))
        .attr("aria-expanded", part(state, |state| state.is_open.map(|is_open| is_open.to_string())))
        .bool_attr("data-off", part(state, |state| !state.is_active))
        .bool_attr("data-content", part(state, |state| state.is_container_content))
        .on(on::dblclick, move |event: MouseEvent| {
            let asset = ui.read(|editor| editor.project().object(&opened).map(|object| object.asset_id.clone()));
            let is_on_twisty = event.target().is_some_and(|target| {
                wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(target).matches(".twisty") == Ok(true)
            });
            asset.filter(|_| !is_on_twisty).into_iter().for_each(|asset| ui.run(Command::Open(asset)));
        })
        .children((
            twisty,
            state.with_untracked(|state| state.icon.map(icon)),
            text("name", part(state, |state| state.name.clone())),
        ))
        .into()
}
