//! The list of rules, and their status lights.

use super::{field, labelled, opening, picture, pressing, switch};
use crate::views::prelude::*;
use pinwheel_editor::rules::{Card, Glow, Light, LightRow, Picture, RuleCommand, RuleDrop, zones};
use pinwheel_model::Id;
use pinwheel_model::rules::RuleKind;

type Lights = ReadSignal<Option<(String, Vec<LightRow>)>>;

/// What all cards follow while they stay as they are.
#[derive(Clone, Copy)]
struct Live {
    ui: Ui,
    lights: Lights,
    landing: ReadSignal<Option<RuleDrop>>,
}

pub fn list(ui: Ui) -> View {
    let live = Live {
        ui,
        lights: ui.select_live(Editor::rule_lights),
        landing: ui.select_live(|it| it.feedback.rule_drop.clone()),
    };
    let cards = show(ui.select(Editor::rule_cards), move |cards| match cards.is_empty() {
        true => invitation(ui),
        false => Vec::from_iter(cards.into_iter().map(|it| card(live, it))).into(),
    });
    let end = div().class("end").attr("data-zone", "rules").attr("data-id", zones::END);
    let end = end.bool_attr("data-landing", part(live.landing, |landing| *landing == Some(RuleDrop::Last)));
    (turn_heading(ui, live.lights), div().class("rule-list").children((cards, end))).into()
}

fn invitation(ui: Ui) -> View {
    let record = labelled(icons::LuCircleDot, "Record the first rule").class("primary");
    let words = "A rule is two pictures. When the grid looks like the first, it turns into the second.";
    let record = record.on(on::click, move |_| ui.run(RuleCommand::Record.into()));
    div().class("first-rule").children((p().children(words), record)).into()
}

fn turn_heading(ui: Ui, lights: Lights) -> View {
    when(part(lights, Option::is_some), move || {
        let title = part(lights, |lights| lights.as_ref().map(|(title, _)| title.clone()).unwrap_or_default());
        let back = live_command_button(ui, icons::LuSkipBack, "One turn back", RuleCommand::TurnBack.into());
        div().class("turn").children((text("name", title), back)).into()
    })
}

fn lamp(light: &Light) -> View {
    let (state, picture) = match light.glow {
        Glow::Fired => ("fired", icons::LuCheck),
        Glow::Failed => ("failed", icons::LuX),
        Glow::Untried => ("untried", icons::LuMinus),
    };
    let lamp = span().class("lamp").attr("role", "img").attr("aria-label", state).attr("title", light.words.clone());
    lamp.children(icon(picture)).into()
}

fn small_picture(label: &'static str, shown: &Picture, marks: impl Into<View>) -> View {
    let board = div().class("squares").attr("role", "img").attr("aria-label", label);
    board.attr("style", picture::board_size(shown.view)).children((picture::contents(shown), marks.into())).into()
}

/// The pictures, with the conditions beside them.
fn body(card: &Card, light: ReadSignal<Option<Light>>) -> Option<(View, View)> {
    let (before, view) = card.before.as_ref().map(|before| (before, before.view))?;
    let wrong = part(light, |light| light.as_ref().map(|light| light.wrong_squares.clone()).unwrap_or_default());
    let marks = show(wrong, move |wrong| Vec::from_iter(wrong.into_iter().map(|at| picture::mark("wrong", view, at))));
    let after =
        card.after.as_ref().map(|after| View::from((icon(icons::LuArrowRight), small_picture("After", after, ()))));
    let condition = |(index, (words, is_off)): (usize, &(String, bool))| {
        let reading = part(light, move |light| light.as_ref()?.conditions.get(index)?.clone());
        let line = span().class("clause").bool_attr("data-off", *is_off);
        let line = line.attr("data-holds", part(reading, |reading| Some(reading.as_ref()?.0.to_string())));
        let line = line.attr("title", part(reading, |reading| Some(reading.as_ref()?.1.clone())));
        View::from(line.children((text("muted", "If "), words.clone())))
    };
    let change = |words: &String| View::from(span().class("clause").children((text("muted", "Then "), words.clone())));
    let clauses =
        Vec::from_iter(card.conditions.iter().enumerate().map(condition).chain(card.changes.iter().map(change)));
    let pictures = div().class("pictures").children((small_picture("Before", before, marks), after));
    Some((pictures.into(), div().class("clauses").children(clauses).into()))
}

fn card(live @ Live { ui, lights, landing }: Live, shown: Card) -> View {
    let id = create_signal(shown.id.clone());
    let own = move || id.get_clone_untracked();
    let light =
        part(lights, move |lights| lights.as_ref()?.1.iter().find(|row| row.id == own()).map(|row| row.light.clone()));
    let (is_group, is_comment) = (shown.kind.is_group(), shown.kind == RuleKind::Comment);
    let placeholder = if is_group { "Name".into() } else { shown.caption.clone() };
    let name = field(ui, "Rule name", shown.name.clone(), move |editor, name| editor.rename_rule(&own(), name));
    let kind = is_group.then(|| {
        let kind = button().class("quiet kind").children((shown.caption.clone(), icon(icons::LuChevronDown)));
        View::from(opening(ui, kind, move |editor, at| editor.open_group_menu(&own(), at)))
    });
    let reopen = move || ui.run(RuleCommand::Reopen(own()).into());
    let edit = shown
        .before
        .is_some()
        .then(|| View::from(icon_button(icons::LuPencil, "Edit").on(on::click, move |_| reopen())));
    let on_switch = (!is_comment).then(|| {
        View::from(
            switch("Switched on", !shown.is_off).on(on::click, move |_| ui.update(|editor| editor.switch_rule(&own()))),
        )
    });
    let more = opening(ui, icon_button(icons::LuEllipsis, "More"), move |editor, at| editor.open_rule_menu(&own(), at));
    let heading = div().class("heading").children((kind, name.attr("placeholder", placeholder), edit, on_switch, more));
    let flaw = shown
        .flaw
        .clone()
        .map(|flaw| View::from(p().class("flaw").children((icon(icons::LuTriangleAlert), format!("Skipped. {flaw}")))));
    let cause =
        show(part(light, |light| light.clone().filter(|it| it.glow == Glow::Failed).map(|it| it.words)), |words| {
            words.map(|words| View::from(p().class("cause").children(words)))
        });
    let status = show(light, move |light| light.as_ref().map_or_else(|| icon(shown.icon), lamp));
    let (pictures, clauses) = body(&shown, light).unzip();
    let has_pattern = pictures.is_some();
    let landing = part(landing, move |landing| match landing.as_ref()? {
        RuleDrop::Above(other) => (*other == own()).then_some("above"),
        RuleDrop::Below(other) => (*other == own()).then_some("below"),
        RuleDrop::Into(other) => (*other == own()).then_some("into"),
        RuleDrop::Last => None,
    });
    let face = div()
        .class("face")
        .attr("data-zone", "rules")
        .attr("data-id", shown.id.to_string())
        .on(on::pointerdown, pressing(ui, move |editor, pointer| editor.press_rule(&own(), pointer)))
        .on(on::contextmenu, move |event: MouseEvent| {
            event.stop_propagation();
            event.prevent_default();
            ui.update(|editor| editor.open_rule_menu(&own(), dom::pointer(&event).window));
        })
        .on(on::dblclick, move |event: MouseEvent| {
            if has_pattern && !dom::is_typing_in(event.target()) {
                reopen();
            }
        })
        .children((
            span().class("status").children(status),
            pictures,
            div().class("about").children((heading, clauses, flaw, cause)),
        ));
    let inner = is_group.then(|| {
        let cards = Vec::from_iter(shown.cards.iter().map(|inner| card(live, inner.clone())));
        let empty = cards.is_empty().then(|| drop_here(&shown.id));
        View::from(div().class("inner").children((cards, empty)))
    });
    div()
        .class(if is_group {
            "rule rule-group"
        } else if is_comment {
            "rule rule-comment"
        } else {
            "rule"
        })
        .attr("role", "group")
        .attr("aria-label", if shown.name.is_empty() { shown.caption } else { shown.name })
        .attr("data-landing", landing)
        .bool_attr("data-off", shown.is_off)
        .children((face, inner))
        .into()
}

fn drop_here(group: &Id) -> View {
    p().class("hint")
        .attr("data-zone", "rules")
        .attr("data-id", group.to_string())
        .children("Drag rules into this group.")
        .into()
}

/// Lets the lights be seen beside the game.
pub fn inspector_lights(ui: Ui) -> View {
    let lights = ui.select_live(Editor::selected_actor_lights);
    let row = |LightRow { depth, title, light, .. }: LightRow| {
        let cause = (light.glow == Glow::Failed).then(|| View::from(p().class("cause").children(light.words.clone())));
        let words = div().children((text("name", title), cause));
        View::from(div().class("light").attr("style", format!("--depth:{depth}")).children((lamp(&light), words)))
    };
    when(part(lights, Option::is_some), move || {
        let rows = part(lights, |lights| lights.as_ref().map(|(_, rows)| rows.clone()).unwrap_or_default());
        let rows = show(rows, move |rows| Vec::from_iter(rows.into_iter().map(row)));
        div().class("lights").children((turn_heading(ui, lights), div().class("rows").children(rows))).into()
    })
}
