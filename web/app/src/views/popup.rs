use super::prelude::*;
use pinwheel_editor::popup::{MenuItem, Popup};
use pinwheel_geometry::DVec2;

const WINDOW_MARGIN: f64 = 8.0;
/// A picker may list every object of a scene.
const MAX_ROWS: usize = 500;

pub fn popup(ui: Ui) -> View {
    let opened = ui.select(|editor| {
        editor
            .popup
            .as_ref()
            .map(|popup| (popup.title.clone(), (!popup.is_central).then_some(popup.at), popup.query.is_some()))
    });
    show(opened, move |opened| opened.map(|(title, at, is_searchable)| open_popup(ui, title, at, is_searchable)))
}

fn with_popup(ui: Ui, change: impl FnOnce(&mut Popup)) {
    ui.update(|editor| editor.popup.as_mut().map(change));
}

/// Without a place `at`, it stands in the middle of the window.
fn open_popup(ui: Ui, title: String, at: Option<DVec2>, is_searchable: bool) -> View {
    on_mount(move || {
        let Some((popup, at)) = dom::find(".popup").zip(at) else { return };
        let at =
            at.min(dom::window_size() - dom::bounds(&popup).size() - WINDOW_MARGIN).max(DVec2::splat(WINDOW_MARGIN));
        let _ = popup.set_attribute("style", &format!("left:{}px;top:{}px", at.x, at.y));
        reveal_active();
    });
    borrow_focus(if is_searchable { ".popup input" } else { ".popup" });
    let items = ui.select(|editor| editor.popup.as_ref().map(Popup::shown).unwrap_or_default());
    let active = ui.select(|editor| editor.popup.as_ref().and_then(|popup| popup.active));
    let search = is_searchable.then(|| {
        let invitation = if at.is_some() { "Search".into() } else { title.clone() };
        let field = input().attr("aria-label", "Search").attr("placeholder", invitation).attr("spellcheck", "false");
        let field = field.on(on::input, move |event: web_sys::Event| {
            with_popup(ui, |popup| popup.search(dom::text_of(&dom::this(&event))))
        });
        View::from(div().class("search").children((icon(icons::LuSearch), field)))
    });
    let has_help =
        is_searchable && at.is_some() && items.with_untracked(|items| items.iter().any(|item| !item.help.is_empty()));
    let help = move || items.with(|items| Some(items.get(active.get()?)?.help.clone())).unwrap_or_default();
    let list = div()
        .class("items")
        .attr("role", "menu")
        .attr("aria-label", title)
        .children(show(items, move |items| rows(ui, items, active)));
    let popup = div()
        .class(if is_searchable { "popup searchable" } else { "popup" })
        .bool_attr("data-central", at.is_none())
        .attr("tabindex", "-1")
        .on(on::keydown, move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if dom::is_composing(&event) => return,
                "Enter" => ui.update(|editor| editor.choose(None)),
                key @ ("ArrowDown" | "ArrowUp" | "Tab") => {
                    with_popup(ui, |popup| popup.step(key != "ArrowUp" && !event.shift_key()))
                }
                _ => return,
            }
            event.prevent_default();
            wasm_bindgen_futures::spawn_local(async { reveal_active() });
        })
        .children((search, list, has_help.then(|| View::from(p().class("help").children(help)))));
    (div().class("backdrop").on(on::pointerdown, move |_| ui.update(|editor| editor.popup = None)), popup).into()
}

fn reveal_active() {
    let Some((list, item)) = dom::find(".popup .items").zip(dom::find(".popup [data-active]")) else { return };
    list.set_scroll_top(
        list.scroll_top()
            .max(item.offset_top() + item.offset_height() - list.client_height())
            .min(item.offset_top() - 28),
    );
}

fn rows(ui: Ui, items: Vec<MenuItem>, active: ReadSignal<Option<usize>>) -> Vec<View> {
    let mut views = Vec::from_iter(items.is_empty().then(|| hint("Nothing matches.")));
    let mut group = String::new();
    let hidden = items.len().saturating_sub(MAX_ROWS);
    for (index, item) in items.into_iter().take(MAX_ROWS).enumerate() {
        if std::mem::replace(&mut group, item.group.clone()) != item.group {
            views.push(if item.group.trim().is_empty() {
                tags::hr().into()
            } else {
                tags::h4().children(item.group).into()
            });
        }
        let keys = item.command.shortcut().map(|keys| View::from(tags::kbd().children(dom::shortcut(keys))));
        let row = div()
            .class("item")
            .attr("role", "menuitem")
            .attr("style", format!("--depth:{}", item.depth))
            .attr("aria-disabled", item.refusal.is_some().to_string())
            .attr("title", item.refusal.unwrap_or(item.help))
            .bool_attr("data-active", part(active, move |active| *active == Some(index)))
            .on(on::pointermove, move |_| {
                if active.get() != Some(index) {
                    with_popup(ui, |popup| popup.active = Some(index));
                }
            })
            .on(on::click, move |_| ui.update(|editor| editor.choose(Some(index))));
        views.push(
            row.children((
                item.icon.map(icon),
                text("name", item.label),
                (!item.detail.is_empty()).then(|| text("detail", item.detail)),
                keys,
                item.is_current.then(|| icon(icons::LuCheck)),
            ))
            .into(),
        );
    }
    views.extend((hidden > 0).then(|| hint(format!("{hidden} more. Type to find them."))));
    views
}
