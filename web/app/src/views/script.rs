//! The Script tab: a transparent text area over coloured lines, so that the browser does the editing.

use super::prelude::*;
use crate::io::api;
use gloo_timers::callback::Timeout;
use pinwheel_editor::Keystroke;
use pinwheel_editor::script::typing::{Replacement, byte_of_unit, close_block, unit_of_byte};
use pinwheel_editor::script::{KeyAnswer, Suggestion, Token, highlight};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlDocument, HtmlTextAreaElement};

const PAUSE_BEFORE_CHECKING_MS: u32 = 350;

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
fn replace(Replacement { range, text, stays_selected }: Replacement) {
    let Some(field) = field() else { return };
    let [start, end] = [range.start, range.end].map(|byte| unit_of_byte(&field.value(), byte));
    let _ = field.set_selection_range(start, end);
    let _ = document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value("insertText", false, &text);
    if stays_selected {
        let _ = field.set_selection_range(start, start + unit_of_byte(&text, text.len()));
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
        .children((div().class("script-scroll").children(page), footer(ui)))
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
    let (lines, problems) = (part(source, |source| highlight(source)), ui.select_live(Editor::script_problems));
    let wanted_line = ui.select(|editor| editor.script.wanted_line);
    create_effect(move || {
        source.track();
        wanted_line.track();
        spawn_local(async move { follow_editor(ui) });
    });
    let line = move |index: usize| {
        let piece = |(token, words): (Token, String)| text(token.class(), words);
        let pieces = show(part(lines, move |lines| lines.get(index).cloned().unwrap_or_default()), move |pieces| {
            Vec::from_iter(pieces.into_iter().map(piece))
        });
        let problem = part(problems, move |problems| problems.get(&(index + 1)).cloned());
        div()
            .class("script-line")
            .bool_attr("data-problem", part(problem, Option::is_some))
            .children((
                text("line-number", (index + 1).to_string()),
                text("words", pieces),
                show(problem, |words| words.map(|words| text("remark", words))),
            ))
            .into()
    };
    let lines = div().attr("aria-hidden", "true").children(each(part(lines, |lines| (0..lines.len()).collect()), line));
    div().class("script-page").children((lines, text_area(ui), suggestions(ui))).into()
}

fn follow_editor(ui: Ui) {
    let (Some(field), text) = (field(), ui.read(Editor::script_text)) else { return };
    dom::set_text(&field, &text);
    if let Some(line) = ui.read(|editor| editor.script.wanted_line) {
        ui.update(|editor| editor.script.wanted_line = None);
        let start = unit_of_byte(&text, text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum());
        let _ = field.set_selection_range(start, start);
        dom::focus(&field);
        if let Some((scroll, line)) =
            dom::find(".script-scroll").zip(dom::find(".script-line").map(|row| row.offset_height() * line as i32))
        {
            scroll.set_scroll_top(line - scroll.client_height() / 2);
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
                let below = dom::find(".script-scroll").zip(dom::find(".script-line")).map(|(scroll, row)| {
                    let above = row.offset_height() * line as i32 - scroll.scroll_top();
                    above < scroll.client_height() / 2
                });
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
