//! The Script tab: a transparent text area over coloured lines, so that the browser does the editing.

use super::prelude::*;
use crate::io::api;
use gloo_timers::callback::Timeout;
use pinwheel_editor::Keystroke;
use pinwheel_editor::script::typing::{Replacement, byte_of_unit, close_block, extent, line_and_column, unit_of_byte};
use pinwheel_editor::script::{KeyAnswer, Suggestion, Token, highlight};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlDocument, HtmlTextAreaElement};

const PAUSE_BEFORE_CHECKING_MS: u32 = 350;
/// As `--leading` in the style sheet.
const LINE_HEIGHT: f64 = 20.0;
/// Only the lines near the screen are coloured: this many more, above and below.
const SPARE_LINES: usize = 20;
const COLUMNS_ALWAYS_IN_SIGHT: usize = 32;

fn field() -> Option<HtmlTextAreaElement> {
    dom::find(".script textarea").map(JsCast::unchecked_into)
}

fn selection(field: &HtmlTextAreaElement) -> std::ops::Range<usize> {
    let text = field.value();
    let [start, end] = [field.selection_start(), field.selection_end()]
        .map(|unit| byte_of_unit(&text, unit.ok().flatten().unwrap_or(0)));
    start..end
}

/// As if it were typed, so that the browser's undo knows of it.
fn replace(Replacement { range, text, selection }: Replacement) {
    let Some(field) = field() else { return };
    let old = field.value();
    if old.get(range.clone()).is_none_or(|same| same == text && selection.is_some()) {
        return;
    }
    let [start, end] = [range.start, range.end].map(|byte| unit_of_byte(&old, byte));
    let _ = field.set_selection_range(start, end);
    let _ = document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value("insertText", false, &text);
    if let Some(within) = selection {
        let _ = field
            .set_selection_range(start + unit_of_byte(&text, within.start), start + unit_of_byte(&text, within.end));
    } else {
        let before = [&old[..range.start], &text].concat();
        reveal(line_and_column(&before, before.len()));
    }
}

/// Browsers follow the caret for typed letters, but not for a command. A problem may yet take room at the bottom.
fn reveal((line, column): (usize, usize)) {
    let Some(scroll) = dom::find(".script-scroll") else { return };
    scroll.set_scroll_top(scroll.scroll_top().max(LINE_HEIGHT as i32 * (line as i32 + 4) - scroll.client_height()));
    if column < COLUMNS_ALWAYS_IN_SIGHT {
        scroll.set_scroll_left(0);
    }
}

pub fn script(ui: Ui) -> View {
    check_when_typing_pauses(ui);
    // A field of its own for each script keeps the browser's undo from mixing them.
    let page = show(ui.select(|editor| editor.staged_script().map(|script| script.id.clone())), move |_| page(ui));
    div()
        .class("script")
        .on(on::pointerdown, |event: PointerEvent| event.stop_propagation())
        .on(on::contextmenu, |event: MouseEvent| event.stop_propagation())
        .on(on::wheel, |event: web_sys::WheelEvent| {
            if !event.ctrl_key() {
                event.stop_propagation();
            }
        })
        .children((page, footer(ui)))
        .into()
}

fn check_when_typing_pauses(ui: Ui) {
    let (due, mut timer) = (ui.select(Editor::unchecked_script), None);
    create_effect(move || {
        let check = move |text: std::sync::Arc<str>| async move {
            // Without an answer the text is taken as it is, and the run will say what is wrong.
            let error = api::check_script(&text).await.unwrap_or_default();
            ui.update(|editor| editor.script_checked(text, error));
        };
        let next = due.get_clone().map(|text| Timeout::new(PAUSE_BEFORE_CHECKING_MS, move || spawn_local(check(text))));
        drop(std::mem::replace(&mut timer, next));
    });
}

fn page(ui: Ui) -> View {
    let source = ui.select(Editor::script_text);
    let (size, scrolled) = (part(source, |source| extent(source)), create_signal(0.0));
    let near = create_selector(move || {
        let first = ((scrolled.get() / LINE_HEIGHT) as usize / SPARE_LINES).saturating_sub(1) * SPARE_LINES;
        let screen =
            window().screen().and_then(|screen| screen.height()).map_or(0.0, f64::from).max(dom::window_size().y);
        first..size.get().0.min(first + (screen / LINE_HEIGHT) as usize + 3 * SPARE_LINES)
    });
    let lines = create_selector(move || (near.get_clone().start, highlight(&source.get_clone(), near.get_clone())));
    let (problems, caret_line) = (ui.select_live(Editor::script_problems), ui.select(Editor::caret_line));
    let wanted_line = ui.select(|editor| editor.script.wanted_line);
    create_effect(move || {
        source.track();
        wanted_line.track();
        spawn_local(async move { follow_editor(ui) });
    });
    let line = move |index: usize| {
        let piece = |(token, words): (Token, String)| text(token.class(), words);
        let own = part(lines, move |(first, lines)| lines.get(index.checked_sub(*first)?).cloned());
        let pieces = show(own, move |pieces| Vec::from_iter(pieces.into_iter().flatten().map(piece)));
        let problem = part(problems, move |problems| problems.get(&(index + 1)).cloned());
        div()
            .class("script-line")
            .attr("style", format!("--row-index:{index}"))
            .bool_attr("data-current", part(caret_line, move |line| *line == Some(index)))
            .bool_attr("data-problem", part(problem, Option::is_some))
            .children((
                text("line-number", (index + 1).to_string()),
                text("words", pieces),
                show(problem, |words| words.map(|words| text("remark", words))),
            ))
            .into()
    };
    let lines = div().attr("aria-hidden", "true").children(each(part(near, |near| near.clone().collect()), line));
    let page = div()
        .class("script-page")
        .attr("style", part(size, |(lines, columns)| format!("--lines:{lines};--columns:{columns}")))
        .children((lines, text_area(ui), suggestions(ui)));
    div()
        .class("script-scroll")
        .on(on::scroll, move |event: Event| scrolled.set(dom::this::<HtmlElement>(&event).scroll_top().into()))
        .children(page)
        .into()
}

fn follow_editor(ui: Ui) {
    let (Some(field), text) = (field(), ui.read(Editor::script_text)) else { return };
    dom::set_text(&field, &text);
    if let Some(line) = ui.read(|editor| editor.script.wanted_line) {
        ui.update(|editor| editor.script.wanted_line = None);
        let start = unit_of_byte(&text, text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum());
        let _ = field.set_selection_range(start, start);
        dom::focus(&field);
        if let Some(scroll) = dom::find(".script-scroll") {
            scroll.set_scroll_top(LINE_HEIGHT as i32 * line as i32 - scroll.client_height() / 2);
        }
    }
}

fn text_area(ui: Ui) -> View {
    let follow_caret =
        move || field().into_iter().for_each(|field| ui.update(|editor| editor.select_in_script(selection(&field))));
    let typed = move |event: Event| {
        let field: HtmlTextAreaElement = dom::this(&event);
        let data = js_sys::Reflect::get(&event, &"data".into()).ok().and_then(|data| data.as_string());
        let (text, caret, is_letter) = (field.value(), selection(&field).end, data.is_some_and(|data| data.len() == 1));
        ui.update(|editor| editor.type_script(&text, caret, is_letter));
        // Replacing fires this same handler, which must have returned by then.
        if let Some(replacement) = close_block(&text, caret).filter(|_| is_letter) {
            spawn_local(async move { replace(replacement) });
        }
    };
    let key_down = move |event: KeyboardEvent| {
        let (key, code, ctrl) = (event.key(), event.code(), event.ctrl_key() || event.meta_key());
        follow_caret();
        let stroke = Keystroke { key, code, ctrl, shift: event.shift_key() };
        match (!dom::is_composing(&event)).then(|| ui.update(|editor| editor.script_key(&stroke))) {
            None | Some(KeyAnswer::Pass) => return,
            Some(KeyAnswer::Taken) => {}
            Some(KeyAnswer::Replace(replacement)) => replace(replacement),
            Some(KeyAnswer::Leave) => dom::find(".stage").iter().for_each(dom::focus),
        }
        event.prevent_default();
    };
    let mut area = tags::textarea().attr("aria-label", "Script").attr("wrap", "off");
    for (name, off) in [("spellcheck", "false"), ("autocapitalize", "off"), ("autocomplete", "off")] {
        area = area.attr(name, off);
    }
    area.attr(
        "aria-activedescendant",
        ui.select(|editor| editor.suggestion_corner().map(|_| format!("suggestion-{}", editor.script.chosen))),
    )
    .on(on::input, typed)
    .on(on::keydown, key_down)
    .on(on::selectionchange, move |_| follow_caret())
    .on(on::keyup, move |_| follow_caret())
    .on(on::pointerup, move |_| follow_caret())
    .on(on::scroll, |event: Event| {
        let field: HtmlElement = dom::this(&event);
        field.set_scroll_top(0);
        field.set_scroll_left(0);
    })
    .on(on::blur, move |_| {
        ui.update(|editor| {
            editor.suggest(false);
            editor.apply_script_draft();
        })
    })
    .into()
}

fn suggestions(ui: Ui) -> View {
    let chosen = ui.select(|editor| editor.script.chosen);
    create_effect(move || {
        let index = chosen.get();
        if let Some((list, option)) = dom::find(".suggestions").zip(dom::find(&format!("#suggestion-{index}"))) {
            list.set_scroll_top(option.offset_top() - list.client_height() / 2);
        }
    });
    let option = move |(index, suggestion): (usize, Suggestion)| {
        let accept = move |event: MouseEvent| {
            event.prevent_default();
            ui.update(|editor| editor.accept_suggestion(index)).into_iter().for_each(replace);
        };
        let option = div().attr("role", "option").attr("id", format!("suggestion-{index}"));
        View::from(
            option
                .attr("aria-selected", part(chosen, move |chosen| (*chosen == index).to_string()))
                .on(on::mousedown, accept)
                .children(suggestion.text),
        )
    };
    show(
        ui.select(|editor| editor.suggestion_corner().map(|corner| (corner, editor.script.suggestions.all.clone()))),
        move |found| {
            found.map(|((line, column), all)| {
                let below = dom::find(".script-scroll")
                    .map(|scroll| LINE_HEIGHT as i32 * line as i32 - scroll.scroll_top() < scroll.client_height() / 2);
                let list = div()
                    .class("suggestions")
                    .attr("role", "listbox")
                    .attr("aria-label", "Suggestions")
                    .bool_attr("data-above", below == Some(false));
                View::from(
                    list.attr("style", format!("--row-index:{line};--column:{column}"))
                        .children(Vec::from_iter(all.into_iter().enumerate().map(option))),
                )
            })
        },
    )
}

fn footer(ui: Ui) -> View {
    let problem = ui.select_live(|editor| editor.script_problems().pop_first());
    let problem = show(problem, move |problem| {
        problem.map(|(line, words)| {
            let go = move |_| ui.update(|editor| editor.script.wanted_line = Some(line));
            View::from(
                button()
                    .class("script-problem")
                    .on(on::click, go)
                    .children((icon(icons::LuCircleAlert), format!("Line {line}: {words}"))),
            )
        })
    });
    let help = show(ui.select(Editor::script_help), |help| match help {
        Some(help) => View::from((text("signature", help.signature), text("muted", help.text))),
        None => text(
            "muted",
            "Type Entity. or Input. for what the engine has. Ctrl+Space suggests, and Escape leaves the text.",
        ),
    });
    div()
        .class("script-footer")
        .attr("role", "status")
        .children((problem, div().class("script-help").children(help)))
        .into()
}
