use super::prelude::*;
use pinwheel_editor::icons::Icon;
use std::hash::Hash;
use sycamore::web::tags::{HtmlButton, HtmlDiv};

/// Matches `--row` in the style sheet.
pub const ROW_HEIGHT: f64 = 24.0;

pub fn icon(icon: Icon) -> View {
    tags::svg()
        .attr("class", "icon")
        .attr("viewBox", "0 0 24 24")
        .attr("aria-hidden", "true")
        // The line breaks between its shapes would become part of the text of whatever holds the icon.
        .dangerously_set_inner_html(icon.data.replace(">\n", ">"))
        .into()
}

pub fn icon_button(picture: Icon, label: &str) -> HtmlButton {
    button()
        .class("icon-button")
        .attr("aria-label", label.to_owned())
        .attr("title", label.to_owned())
        .children(icon(picture))
}

/// Greyed out, with the reason as its tooltip, whenever the command cannot run.
pub fn command_button(ui: Ui, picture: Icon, label: &'static str, command: Command) -> HtmlButton {
    let refusal = ui.select(refusal_of(command.clone()));
    refusable_button(ui, picture, label, command, refusal)
}

/// For a command that any frame of a game may allow or refuse.
pub fn live_command_button(ui: Ui, picture: Icon, label: &'static str, command: Command) -> HtmlButton {
    let refusal = ui.select_live(refusal_of(command.clone()));
    refusable_button(ui, picture, label, command, refusal)
}

fn refusal_of(command: Command) -> impl Fn(&Editor) -> Option<String> {
    move |editor| editor.check(&command).err().map(|error| error.message)
}

fn refusable_button(
    ui: Ui,
    picture: Icon,
    label: &'static str,
    command: Command,
    refusal: ReadSignal<Option<String>>,
) -> HtmlButton {
    let name = command.shortcut().map_or(label.into(), |keys| format!("{label} ({})", dom::shortcut(keys)));
    button()
        .class("icon-button")
        .attr("aria-label", label)
        .attr("aria-disabled", move || refusal.with(Option::is_some).to_string())
        .attr("title", move || refusal.get_clone().map_or(name.clone(), |reason| format!("{name}: {reason}")))
        .on(on::click, move |_| ui.run(command.clone()))
        .children(icon(picture))
}

pub fn text(class: &'static str, text: impl Into<View>) -> View {
    span().class(class).children(text.into()).into()
}

/// What an empty panel says.
pub fn hint(words: impl Into<View>) -> View {
    p().class("hint").children(words.into()).into()
}

pub fn panel_header(title: &'static str, tools: impl Into<View>) -> View {
    div().class("panel-header").children((h2().children(title), tools.into())).into()
}

/// One part of a signal, which only notifies when that part changes.
pub fn part<T: 'static, U: PartialEq>(whole: ReadSignal<T>, pick: impl Fn(&T) -> U + 'static) -> ReadSignal<U> {
    create_selector(move || whole.with(&pick))
}

/// A view that is built anew when the value changes, and only then.
pub fn show<T: Clone, V: Into<View>>(value: ReadSignal<T>, view: impl Fn(T) -> V + 'static) -> View {
    View::from(move || {
        let value = value.get_clone();
        untrack(|| view(value).into())
    })
}

pub fn when(condition: ReadSignal<bool>, view: impl Fn() -> View + 'static) -> View {
    show(condition, move |holds| holds.then(&view))
}

/// A row for each key. A row lives as long as its key does, and selects its own fields.
pub fn each<K: Clone + Eq + Hash>(keys: ReadSignal<Vec<K>>, row: impl Fn(K) -> View + 'static) -> View {
    view! { Keyed(list=keys, view=row, key=K::clone) }
}

/// Like [`each`], but only the rows that could be on screen exist.
pub fn virtual_list<K: Clone + Eq + Hash>(
    keys: ReadSignal<Vec<K>>,
    row: impl Fn(K) -> View + 'static,
    when_empty: &'static str,
) -> HtmlDiv {
    const SPARE_ROWS: usize = 8;
    let (scrolled, count) = (create_signal(0.0), part(keys, Vec::len));
    let span = (window().screen().and_then(|screen| screen.height()).map_or(0.0, f64::from).max(dom::window_size().y)
        / ROW_HEIGHT) as usize
        + 2 * SPARE_ROWS;
    let first = create_selector(move || {
        ((scrolled.get() / ROW_HEIGHT) as usize).saturating_sub(SPARE_ROWS).min(count.get().saturating_sub(span))
    });
    let shown = create_selector(move || keys.with(|keys| keys.iter().skip(first.get()).take(span).cloned().collect()));
    let extent = move || {
        format!("height:{}px;padding-top:{}px", count.get() as f64 * ROW_HEIGHT, first.get() as f64 * ROW_HEIGHT)
    };
    div()
        .class("list")
        .attr("tabindex", "0")
        .on(on::scroll, move |event: web_sys::Event| scrolled.set(dom::this::<HtmlElement>(&event).scroll_top().into()))
        .children((
            div().attr("style", extent).children(each(shown, row)),
            when(part(count, |count| *count == 0), move || hint(when_empty)),
        ))
}

/// Gives an element the focus once it is in the page, and hands the focus back when its view goes.
pub fn borrow_focus(selector: &'static str) {
    let before = dom::focused();
    on_mount(move || dom::find(selector).iter().for_each(dom::focus));
    on_cleanup(move || {
        wasm_bindgen_futures::spawn_local(async move {
            let is_unclaimed = dom::focused() == document().body();
            before.filter(|_| is_unclaimed).map(|element| element.focus());
        });
    });
}

/// Scrolls a [`virtual_list`] just far enough to show a row.
pub fn reveal_row(list: &str, index: usize) {
    let Some(list) = dom::find(list) else { return };
    let top = (index as f64 * ROW_HEIGHT) as i32;
    list.set_scroll_top(list.scroll_top().max(top + ROW_HEIGHT as i32 - list.client_height()).min(top));
}
