//! The Curve tab: the plot, the presets beside it, and the motion under it.

use super::graph::floating;
use super::prelude::*;
use super::stage::placed;
use super::timeline::play_button;
use pinwheel_editor::curve::{MOTION_HEIGHT, PRESETS_WIDTH, presets};
use pinwheel_editor::words;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::Curve;

fn path_of(segments: impl Iterator<Item = [DVec2; 4]>) -> String {
    let segment = |(index, controls): (usize, [DVec2; 4])| {
        let [a, b, c, d] = controls.map(|at| format!("{:.2} {:.2}", at.x, at.y));
        format!("{}C{b} {c} {d}", if index == 0 { format!("M{a}") } else { String::new() })
    };
    segments.enumerate().map(segment).collect()
}

fn at(point: DVec2) -> String {
    format!("left:{}px;top:{}px", point.x, point.y)
}

pub fn curve(ui: Ui) -> View {
    let (plot, motion) = (ui.select_live(Editor::plot), ui.select_live(Editor::curve_motion));
    let arms = |offers: bool| {
        part(plot, move |plot| {
            let handles = plot.handles.iter().filter(|handle| handle.is_offer == offers);
            handles
                .map(|handle| format!("M{} {}L{} {}", handle.from.x, handle.from.y, handle.at.x, handle.at.y))
                .collect::<String>()
        })
    };
    let indices =
        |count: fn(&pinwheel_editor::curve::Plot) -> usize| part(plot, move |plot| (0..count(plot)).collect());
    let handle = move |index: usize| {
        let handle = part(plot, move |plot| plot.handles.get(index).copied());
        div()
            .class("arm")
            .attr("style", part(handle, |handle| handle.map(|handle| at(handle.at))))
            .bool_attr("data-offer", part(handle, |handle| handle.is_some_and(|handle| handle.is_offer)))
            .attr("title", "Drag to bend; with Ctrl, this side alone")
            .into()
    };
    let point = move |index: usize| {
        let point = part(plot, move |plot| plot.points.get(index).copied().unwrap_or_default());
        div()
            .class("knot")
            .attr("style", part(point, |(point, _)| at(*point)))
            .bool_attr("data-selected", part(point, |(_, is_selected)| *is_selected))
            .attr("title", "Drag to move; Shift snaps. Double-click for handles")
            .into()
    };
    let square = div().class("square").attr("style", part(plot, |plot| placed(plot.square)));
    let strokes = tags::svg().attr("class", "strokes").children((
        tags::path().attr("class", "arms").attr("d", arms(false)),
        tags::path().attr("class", "arms dashed").attr("d", arms(true)),
        tags::path().attr("class", "trace").attr("d", part(plot, |plot| path_of(plot.segments.iter().copied()))),
    ));
    let drawing = div()
        .class("plot")
        .on(on::dblclick, move |event: MouseEvent| ui.update(|editor| editor.double_click_curve(&dom::pointer(&event))))
        .children((
            square.children((text("zero", "0"), text("one", "1"), text("done", "t = 1"))),
            strokes,
            div().class("rider").attr("style", part(motion, |(_, on_stage)| at(*on_stage))),
            div().children(each(indices(|plot| plot.handles.len()), handle)),
            div().children(each(indices(|plot| plot.points.len()), point)),
        ));
    let strip = floating(div())
        .class("motion")
        .attr("style", part(motion, |(point, _)| format!("--value:{:.4}", point.y)))
        .children((
            play_button(ui.select(Editor::is_curve_playing), "")
                .on(on::click, move |_| ui.update(Editor::toggle_curve_motion)),
            div().class("rail").attr("title", "Position").children(div().class("mover")),
            div().class("sample").attr("title", "Scale").children(div().class("grower")),
            div().class("sample").attr("title", "Rotation").children(div().class("turner")),
        ));
    div()
        .class("curve")
        .attr("style", format!("--presets:{PRESETS_WIDTH}px;--motion:{MOTION_HEIGHT}px"))
        .children((drawing, strip, preset_panel(ui)))
        .into()
}

fn preset_panel(ui: Ui) -> View {
    let current = ui.select(Editor::staged_curve);
    let tile = |(name, curve): (&str, Curve)| {
        let line =
            path_of(curve.segments().map(|controls| controls.map(|at| at * dvec2(32.0, -17.0) + dvec2(4.0, 24.5))));
        let compared = curve.clone();
        button()
            .class("preset")
            .attr("aria-label", words::title(name))
            .attr("title", words::title(name))
            .attr("aria-pressed", part(current, move |current| (*current == compared).to_string()))
            .on(on::click, move |_| ui.update(|editor| editor.use_preset(&curve)))
            .children(tags::svg().attr("viewBox", "0 0 40 32").children(tags::path().attr("d", line)))
            .into()
    };
    let mut cells = Vec::<View>::new();
    for (name, curve) in presets() {
        match (name, name.strip_suffix("In")) {
            ("linear", _) => cells.push(text("muted", "Plain")),
            ("sineIn", Some(family)) => {
                cells.extend(["", "", "In", "Out", "In-out"].map(|form| text("form", form)));
                cells.push(text("muted", words::title(family)));
            }
            (_, Some(family)) => cells.push(text("muted", words::title(family))),
            _ => {}
        }
        cells.push(tile((name, curve)));
    }
    floating(section())
        .class("presets")
        .attr("aria-label", "Presets")
        .on(on::wheel, |event: web_sys::WheelEvent| {
            // Ctrl and the wheel must still reach the listener that keeps the page from zooming.
            if !event.ctrl_key() {
                event.stop_propagation();
            }
        })
        .children((tags::h4().children("Presets"), div().class("eases").children(cells)))
        .into()
}
