use super::layer::{fill, flag, set};
use crate::views::prelude::*;
use crate::views::stage::placed;
use pinwheel_editor::graph::{Card, Chip, Form, Look, NodeMarks, Pin, Placed, Presence, Seen, icon_of};
use std::rc::Rc;
use web_sys::Element;

type NodeLook = Look<Placed, NodeMarks>;

pub fn draw(element: &Element, old: Option<&NodeLook>, new: &NodeLook, is_far: bool) {
    let (card, unmarked) = (&new.item.card, NodeMarks::default());
    let marks = new.marks.as_deref().unwrap_or(&unmarked);
    let old_marks = old.and_then(|old| old.marks.as_deref()).unwrap_or(&unmarked);
    let has_new_card = old.is_none_or(|old| !Rc::ptr_eq(&old.item.card, card) && old.item.card != *card);
    if old.is_none_or(|old| !Rc::ptr_eq(&old.item, &new.item)) {
        let tint = if let Form::Group { color } = card.form { format!(";--tint:#{color:06x}") } else { String::new() };
        set(element, "style", Some(&(placed(new.item.rect) + &tint)));
    }
    if has_new_card {
        let (class, name) = class_and_name(card);
        set(element, "class", Some(class));
        set(element, "role", Some("group"));
        set(element, "aria-label", Some(name));
        set(element, "data-category", Some(&card.spec.category.label()));
    }
    let has_new_face = has_new_card || marks.target_port != old_marks.target_port;
    if has_new_face {
        fill(element, (face(card, marks, is_far), (!is_far).then(|| View::from(div().class("notes")))));
    }
    if marks != old_marks {
        flag(element, "data-selected", marks.is_selected);
        flag(element, "data-target", marks.is_target);
        flag(element, "data-failed", marks.error.is_some());
        flag(element, "data-breakpoint", marks.has_breakpoint);
        flag(element, "data-held", marks.seen.is_some());
        let presence =
            marks.presence.map(|presence| if presence == Presence::Selected { "selected" } else { "others" });
        set(element, "data-current", presence);
    }
    let before = if has_new_face { &unmarked } else { old_marks };
    if !is_far && (&marks.values, &marks.error, &marks.seen) != (&before.values, &before.error, &before.seen) {
        element.last_element_child().inspect(|holder| fill(holder, notes(marks)));
    }
}

fn class_and_name(card: &Card) -> (&'static str, &str) {
    match card.form {
        Form::Node | Form::Formula { .. } => ("node box", card.spec.name),
        Form::Reroute => ("node point", card.spec.name),
        Form::Comment { .. } => ("node comment", card.spec.name),
        Form::Group { .. } => ("node group", &card.title),
        Form::State { is_start: true } => ("node state start", &card.title),
        Form::State { .. } => ("node state", &card.title),
    }
}

fn face(card: &Card, marks: &NodeMarks, is_far: bool) -> View {
    let title = || text("name", card.title.clone());
    let header = || tags::header().attr("title", card.spec.help).children((icon(icon_of(card.spec)), title()));
    let borders = |sides: &[&'static str]| {
        Vec::from_iter(sides.iter().map(|side| View::from(div().class("border").attr("data-side", *side))))
    };
    match &card.form {
        Form::Group { .. } => {
            (tags::header().children(title()), borders(&["n", "e", "s", "w", "nw", "ne", "sw", "se"])).into()
        }
        Form::State { is_start } => {
            let mark = is_start.then(|| View::from(span().class("mark").children((icon(icons::LuFlag), "Start"))));
            (title(), mark).into()
        }
        _ if is_far => View::new(),
        Form::Comment { lines } => (p().children(lines.join("\n")), borders(&["e", "w"])).into(),
        Form::Reroute => rows(card, marks),
        Form::Node => (header(), rows(card, marks)).into(),
        Form::Formula { lines } => (header(), rows(card, marks), tags::code().children(lines.join("\n"))).into(),
    }
}

fn rows(card: &Card, marks: &NodeMarks) -> View {
    let port_at = |row: usize, is_output: bool| {
        let pin = card.side(is_output).get(row)?;
        let is_target = marks.target_port.as_ref().is_some_and(|target| *target == (pin.name.clone(), is_output));
        Some(port(pin, is_output, is_target))
    };
    let row = |row: usize| {
        let summary = card.summary.as_ref().filter(|_| row == card.inputs.len());
        let summary = summary.map(|summary| View::from(div().class("summary").children(chip(summary))));
        View::from(div().class("ports").children((port_at(row, false), summary, port_at(row, true))))
    };
    let count = card.outputs.len().max(card.inputs.len() + usize::from(card.summary.is_some()));
    (0..count).map(row).collect::<Vec<_>>().into()
}

fn port(pin: &Pin, is_output: bool, is_target: bool) -> View {
    let tip =
        if pin.is_ghost { "This port is gone. Restore it, or right-click to disconnect." } else { pin.kind.name() };
    let dot = span()
        .class("pin")
        .attr("data-port", pin.name.clone())
        .attr("data-kind", pin.kind.name())
        .attr("title", tip)
        .bool_attr("data-connected", pin.is_connected)
        .bool_attr("data-target", is_target);
    let words = (text("name", pin.label.clone()), pin.value.as_ref().map(chip));
    div()
        .class(if is_output { "port outputs" } else { "port inputs" })
        .bool_attr("data-ghost", pin.is_ghost)
        .children((dot, words))
        .into()
}

fn chip(chip: &Chip) -> View {
    let swatch =
        chip.swatch.map(|color| View::from(span().class("swatch").attr("style", format!("background:#{color:06x}"))));
    span().class("value").children((swatch, text("name", chip.text.clone()))).into()
}

fn notes(marks: &NodeMarks) -> View {
    let carried = |(row, value): &(usize, Chip)| {
        View::from(div().class("live-value").attr("style", format!("--at:{row}")).children(chip(value)))
    };
    let error =
        marks.error.clone().map(|words| View::from(p().class("node-error").attr("role", "alert").children(words)));
    (marks.values.iter().map(carried).collect::<Vec<_>>(), error, marks.seen.as_ref().map(seen)).into()
}

fn seen(Seen { title, ports }: &Seen) -> View {
    let row = |(label, value, is_output): &(String, Chip, bool)| {
        View::from(div().bool_attr("data-output", *is_output).children((text("name", label.clone()), chip(value))))
    };
    let heading = tags::strong().children((icon(icons::LuPause), text("name", title.clone())));
    div().class("seen").attr("role", "status").children((heading, ports.iter().map(row).collect::<Vec<_>>())).into()
}
