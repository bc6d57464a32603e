use super::prelude::*;
use super::{assets, console, dialogs, graph_preview, hierarchy, inspector, popup, stage, toolbar};
use pinwheel_editor::tabs::StageKind;
use std::{cell::Cell, rc::Rc};

/// A divider sets one CSS variable: the size of the panel on one side of it.
#[derive(Clone, Copy)]
struct Divider {
    variable: &'static str,
    label: &'static str,
    axis: usize,
    /// 1 if the panel comes before the divider, and -1 if after.
    sign: f64,
    initial: f64,
    least: f64,
}

const LEFT: Divider =
    Divider { variable: "--left", label: "Width of the left column", axis: 0, sign: 1.0, initial: 236.0, least: 160.0 };
const ASSETS: Divider =
    Divider { variable: "--assets", label: "Height of Assets", axis: 1, sign: 1.0, initial: 320.0, least: 80.0 };
const CONSOLE: Divider =
    Divider { variable: "--console", label: "Height of the console", axis: 1, sign: -1.0, initial: 120.0, least: 32.0 };
const RIGHT: Divider =
    Divider { variable: "--right", label: "Width of the inspector", axis: 0, sign: -1.0, initial: 292.0, least: 240.0 };

pub fn shell(ui: Ui) -> View {
    let name = ui.select(|editor| editor.project().name().to_owned());
    create_effect(move || document().set_title(&format!("{name} · Pinwheel")));
    let left = div().class("column left").children((assets::panel(ui), divider(ASSETS), hierarchy::panel(ui)));
    let stage_row = div()
        .class("stage-row")
        .bool_attr("data-game", ui.select(|editor| editor.stage_kind() == StageKind::Game))
        .bool_attr("data-time-bar", ui.select_live(|editor| editor.time_bar().is_some()));
    let centre = tags::main().class("column centre").children((
        stage::tabs(ui),
        stage_row.children((stage::stage(ui), graph_preview::pane(ui))),
        super::time_bar::time_bar(ui),
        divider(CONSOLE),
        console::panel(ui),
    ));
    let (has_dialog, is_panning) =
        (ui.select(|editor| editor.dialog.is_some()), ui.select_live(|editor| editor.feedback.is_panning));
    let is_slicing = ui.select(|editor| matches!(editor.dialog, Some(Dialog::Slice(_))));
    let shell = div().class("shell").bool_attr("inert", has_dialog).bool_attr("data-slicing", is_slicing);
    let shell = shell.bool_attr("data-panning", is_panning).children((
        toolbar::toolbar(ui),
        toolbar::outage_banner(ui),
        toolbar::offer_banner(ui),
        div().class("columns").children((left, divider(LEFT), centre, divider(RIGHT), inspector::panel(ui))),
    ));
    (shell, dialogs::dialog(ui), popup::popup(ui), carried_label(ui)).into()
}

fn carried_label(ui: Ui) -> View {
    show(ui.select_live(|editor| (editor.feedback.label.clone(), editor.feedback.is_refused)), |(label, is_refused)| {
        let (at, label) = label?;
        let place = format!("left:{}px;top:{}px", at.x + 14.0, at.y + 14.0);
        Some(View::from(
            div().class("carried").bool_attr("data-refused", is_refused).attr("style", place).children(label),
        ))
    })
}

fn divider(divider: Divider) -> View {
    let (key, storage) = (format!("pinwheel:layout{}", divider.variable), window().local_storage().ok().flatten());
    let stored = storage.as_ref().and_then(|storage| storage.get_item(&key).ok()??.parse().ok());
    let size = create_signal(stored.unwrap_or(divider.initial));
    let resize = move |wanted: f64| {
        size.set(wanted.min(dom::window_size()[divider.axis] * [0.35, 0.7][divider.axis]).max(divider.least))
    };
    create_effect(move || {
        document().body().map(|body| body.style().set_property(divider.variable, &format!("{size}px")));
        storage.as_ref().map(|storage| storage.set_item(&key, &size.to_string()));
    });

    let along =
        move |event: &PointerEvent| f64::from([event.client_x(), event.client_y()][divider.axis]) * divider.sign;
    let offset = Rc::new(Cell::new(0.0));
    let grabbed_at = offset.clone();
    div()
        .class("divider")
        .attr("role", "separator")
        .attr("tabindex", "0")
        .attr("aria-label", divider.label)
        .attr("aria-orientation", ["vertical", "horizontal"][divider.axis])
        .attr("aria-valuenow", move || size.to_string())
        .on(on::pointerdown, move |event: PointerEvent| {
            grabbed_at.set(size.get() - along(&event));
            let _ = dom::this::<HtmlElement>(&event).set_pointer_capture(event.pointer_id());
        })
        .on(on::pointermove, move |event: PointerEvent| {
            if dom::this::<HtmlElement>(&event).has_pointer_capture(event.pointer_id()) {
                resize(offset.get() + along(&event));
            }
        })
        .on(on::keydown, move |event: KeyboardEvent| {
            if let Some(index) = [["ArrowLeft", "ArrowRight"], ["ArrowUp", "ArrowDown"]][divider.axis]
                .iter()
                .position(|key| *key == event.key())
            {
                event.prevent_default();
                resize(size.get() + [-16.0, 16.0][index] * divider.sign);
            }
        })
        .into()
}
