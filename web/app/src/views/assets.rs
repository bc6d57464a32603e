use super::prelude::*;
use pinwheel_editor::assets::AssetRow;

pub fn panel(ui: Ui) -> View {
    let add = icon_button(icons::LuPlus, "New asset")
        .attr("aria-haspopup", "menu")
        .on(on::click, move |event: MouseEvent| ui.update(|editor| editor.open_new_asset_menu(dom::below(&event))));
    let list = virtual_list(
        ui.select(Editor::asset_rows),
        move |key| row(ui, key),
        "Press + to make an asset, or drop images here.",
    )
    .attr("role", "tree")
    .attr("aria-label", "Assets")
    .on(on::keydown, move |event: KeyboardEvent| {
        if ui.update(|editor| editor.walk_assets(&event.key())) {
            event.prevent_default();
        }
    });
    section().class("panel assets").children((panel_header("Assets", add), list)).into()
}

fn row(ui: Ui, key: AssetRow) -> View {
    let selected = key.clone();
    let state = ui.select(move |editor| editor.asset_row(&selected).unwrap_or_default());
    let words = (
        text("name", part(state, |state| state.label.clone())),
        text("badge", part(state, |state| state.badge.clone())),
    );
    let row = div().attr("role", "treeitem");
    match key {
        AssetRow::Group(type_id) => row
            .class("row heading")
            .attr("aria-expanded", part(state, |state| (!state.is_folded).to_string()))
            .on(on::click, move |_| ui.update(|editor| editor.toggle_group(type_id)))
            .children((text("twisty", icon(icons::LuChevronDown)), words)),
        AssetRow::Asset(id) => {
            let (pressed, opened) = (id.clone(), id.clone());
            row.class("row asset")
                .attr("aria-level", "2")
                .attr("aria-selected", part(state, |state| state.is_selected.to_string()))
                .on(on::pointerdown, move |event: PointerEvent| {
                    if event.button() == 0 {
                        ui.update(|editor| editor.press_asset(&pressed, &dom::pointer(&event)));
                    }
                })
                .on(on::dblclick, move |_| ui.run(Command::Open(opened.clone())))
                .on(on::contextmenu, move |event: MouseEvent| {
                    ui.update(|editor| editor.open_asset_menu(&id, dom::pointer(&event).window))
                })
                .children((state.with_untracked(|state| state.icon.map(icon)), words))
        }
    }
    .into()
}
