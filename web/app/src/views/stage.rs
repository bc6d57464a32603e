//! The centre: the tab row, and the stage with whichever editor the tab calls for.

use super::graph;
use super::prelude::*;
use pinwheel_editor::graph::GraphCommand;
use pinwheel_editor::overlay::{Overlay, Pen, Symbol};
use pinwheel_editor::tabs::{StageKind, Tab};
use pinwheel_editor::{Button, Pointer};
use pinwheel_geometry::{DVec2, Rect};
use std::{collections::BTreeMap, fmt::Write};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{ResizeObserver, WheelEvent};

pub fn tabs(ui: Ui) -> View {
    let shown = ui.select(|editor| editor.tab().clone());
    create_effect(move || {
        shown.track();
        wasm_bindgen_futures::spawn_local(async { reveal_shown_tab() });
    });
    let scroll_sideways = |event: WheelEvent| {
        dom::find(".document-tabs")
            .inspect(|tabs| tabs.set_scroll_left(tabs.scroll_left() + dom::wheel_pixels(&event).y as i32));
    };
    let documents = ui.select(|editor| editor.tabs().into_iter().filter(|it| matches!(it, Tab::Document(_))).collect());
    let list = div().class("tabs").attr("role", "tablist").on(on::wheel, scroll_sideways).children((
        tab(ui, Tab::Scene),
        tab(ui, Tab::Game),
        div().class("document-tabs").children(each(documents, move |key| tab(ui, key))),
    ));
    div()
        .class("tab-row")
        .children((
            list,
            div().class("tools").children(show(ui.select(Editor::stage_kind), move |kind| tools(ui, kind))),
        ))
        .into()
}

fn reveal_shown_tab() {
    let Some((list, tab)) = dom::find(".document-tabs").zip(dom::find(".document-tabs .tab:has([aria-selected=true])"))
    else {
        return;
    };
    let (room, tab) = (dom::bounds(&list), dom::bounds(&tab));
    list.set_scroll_left(
        list.scroll_left() + (tab.max.x - room.max.x).max(0.0).min(tab.min.x - room.min.x).ceil() as i32,
    );
}

fn tab(ui: Ui, tab: Tab) -> View {
    let (titled, compared, shown) = (tab.clone(), tab.clone(), tab.clone());
    let title = ui.select(move |editor| editor.tab_title(&titled));
    let document = if let Tab::Document(id) = tab { Some(id) } else { None };
    let cross = document.clone().map(|id| {
        View::from(
            icon_button(icons::LuX, "Close tab").on(on::click, move |_| ui.update(|editor| editor.close_document(&id))),
        )
    });
    let face = button()
        .attr("role", "tab")
        .attr("title", part(title, |title| title.1.clone()))
        .attr("aria-selected", ui.select(move |editor| (*editor.tab() == compared).to_string()))
        .on(on::click, move |_| ui.update(|editor| editor.show_tab(shown.clone())))
        .children((icon(title.with_untracked(|title| title.0)), text("name", part(title, |title| title.1.clone()))));
    let close_on_middle = move |event: PointerEvent| {
        document.iter().filter(|_| event.button() == 1).for_each(|id| ui.update(|editor| editor.close_document(id)))
    };
    div().class("tab").on(on::pointerdown, close_on_middle).children((face, cross)).into()
}

fn tools(ui: Ui, kind: StageKind) -> View {
    let snap = || {
        icon_button(icons::LuMagnet, "Snap to grid")
            .attr("aria-pressed", ui.select(|editor| editor.snaps().to_string()))
            .on(on::click, move |_| ui.update(Editor::toggle_snap))
    };
    let framing = || {
        (
            text("muted zoom", ui.select_live(|editor| format!("{:.0} %", editor.viewport().zoom * 100.0))),
            command_button(ui, icons::LuMaximize, "Fit", Command::Fit),
        )
    };
    match kind {
        StageKind::Objects => {
            (when(ui.select(Editor::has_characters), move || super::rules::record_button(ui)), framing(), snap()).into()
        }
        StageKind::Rules => super::rules::tools(ui),
        StageKind::Timeline | StageKind::Curve => framing().into(),
        StageKind::Script => text("muted", "Luau"),
        StageKind::Graph => {
            let tidy = command_button(ui, icons::LuWandSparkles, "Tidy graph", Command::Graph(GraphCommand::Tidy));
            (text("muted counts", ui.select(Editor::graph_counts)), framing(), tidy, snap()).into()
        }
        StageKind::Texture => {
            let slice = move |_| {
                ui.read(|editor| editor.staged_asset().map(|texture| Dialog::Slice(texture.id.clone())))
                    .into_iter()
                    .for_each(|dialog| ui.run(Command::Show(dialog)))
            };
            (button().class("quiet").on(on::click, slice).children((icon(icons::LuGrid3x3), "Slice…")), framing())
                .into()
        }
        StageKind::Game => {
            let physics = icon_button(icons::LuSquareDashed, "Show colliders, contacts and rays")
                .attr("aria-pressed", ui.select(|editor| editor.shows_physics.to_string()))
                .on(on::click, move |_| ui.update(|editor| editor.shows_physics ^= true));
            let scale = button()
                .class("quiet")
                .attr("aria-label", "Scale")
                .on(on::click, move |event: MouseEvent| ui.update(|editor| editor.open_scale_menu(dom::below(&event))))
                .children((ui.select(|editor| editor.game_scale.label()), icon(icons::LuChevronDown)));
            (physics, scale).into()
        }
    }
}

pub fn stage(ui: Ui) -> View {
    on_mount(move || {
        let callback = Closure::<dyn Fn()>::new(move || crate::paint::measure_stage(ui)).into_js_value();
        ResizeObserver::new(callback.unchecked_ref())
            .ok()
            .zip(dom::find(".stage"))
            .inspect(|(observer, stage)| observer.observe(stage));
    });
    let kind = ui.select(Editor::stage_kind);
    let picture = div().class("view").bool_attr(
        "hidden",
        part(kind, |kind| matches!(kind, StageKind::Game | StageKind::Graph | StageKind::Curve | StageKind::Rules)),
    );
    let band = show(ui.select_live(|editor| editor.feedback.band), |band| {
        band.map(|band| View::from(div().class("band").attr("style", placed(band))))
    });
    div()
        .class("stage")
        .attr("role", "tabpanel")
        .attr("tabindex", "0")
        .attr("data-zone", "stage")
        .on(on::pointerdown, move |event: PointerEvent| {
            if event.button() != 2 {
                ui.update(|editor| editor.press_stage(&dom::pointer(&event)));
            }
        })
        .on(on::contextmenu, move |event: MouseEvent| {
            ui.update(|editor| editor.press_stage(&Pointer { button: Button::Secondary, ..dom::pointer(&event) }))
        })
        .on(on::wheel, move |event: WheelEvent| {
            event.prevent_default();
            let pixels = dom::wheel_pixels(&event);
            ui.update_live(|editor| match kind.get() {
                StageKind::Game => editor.game_wheel(pixels.y),
                _ if editor.wheel_timeline(dom::pointer(&event).stage, pixels) => {}
                _ => editor.wheel(dom::pointer(&event).stage, pixels.y),
            });
        })
        .children((
            picture.children((tags::canvas().attr("aria-label", "Scene view"), overlay(ui))),
            (game(ui, kind), when(part(kind, |kind| *kind == StageKind::Rules), move || super::rules::rules(ui))),
            when(part(kind, |kind| *kind == StageKind::Graph), move || graph::graph(ui)),
            (
                when(part(kind, |kind| *kind == StageKind::Timeline), move || super::timeline::timeline(ui)),
                when(part(kind, |kind| *kind == StageKind::Curve), move || super::curve::curve(ui)),
                when(part(kind, |kind| *kind == StageKind::Script), move || super::script::script(ui)),
            ),
            show(ui.select(Editor::stage_hint), |words| {
                words.map(|words| View::from(p().class("stage-hint").children(words)))
            }),
            band,
        ))
        .into()
}

fn game(ui: Ui, kind: ReadSignal<StageKind>) -> View {
    let of_run = |read: fn(&pinwheel_editor::run::Run) -> Option<String>| {
        ui.select_live(move |editor| editor.run.as_ref().and_then(read))
    };
    let point = move |event: &MouseEvent| {
        let Some(canvas) = dom::find(".game canvas").map(|canvas| dom::bounds(&canvas)) else { return };
        ui.update_live(|editor| editor.game_pointer((dom::pointer(event).window - canvas.min) / canvas.size()));
    };
    let canvas = tags::canvas().attr("aria-label", "Game view");
    div()
        .class("game")
        .on(on::pointermove, move |event: PointerEvent| point(&event))
        .on(on::mousedown, move |event: MouseEvent| {
            point(&event);
            ui.update_live(|editor| editor.game_button(event.button() as usize, true));
        })
        .bool_attr("hidden", part(kind, |kind| *kind != StageKind::Game))
        .attr("data-session", of_run(|run| run.session.clone()))
        .attr("data-tick", of_run(|run| Some(run.tick.to_string())))
        .attr("data-sent", of_run(|run| Some(run.sent.to_string())))
        .attr("data-unacknowledged", of_run(|run| Some(run.sent.saturating_sub(run.acknowledged).to_string())))
        .children((
            canvas,
            p().class("no-camera").children((
                icon(icons::LuVideoOff),
                tags::strong().children("No active camera"),
                "Place a camera in the scene to see the game.",
            )),
        ))
        .into()
}

pub fn placed(rect: Rect) -> String {
    format!("left:{}px;top:{}px;width:{}px;height:{}px", rect.min.x, rect.min.y, rect.size().x, rect.size().y)
}

fn overlay(ui: Ui) -> View {
    let overlay = ui.select_live(Editor::overlay);
    let paths = part(overlay, paths_by_pen);
    let path = move |pen: Pen| {
        let (class, style) = match pen {
            Pen::Outline { color, dashed } => {
                (if dashed { "outline dashed" } else { "outline" }, format!("stroke:#{color:06x}"))
            }
            Pen::Squares => ("squares", String::new()),
            Pen::Guide => ("guide", String::new()),
            Pen::Link => ("link dashed", String::new()),
            Pen::Selected => ("selected", String::new()),
            Pen::Refused => ("refused", String::new()),
        };
        tags::path()
            .attr("class", class)
            .attr("style", style)
            .attr("d", part(paths, move |paths| paths.get(&pen).cloned()))
            .into()
    };
    let dot = |class: &'static str, at: DVec2, cursor: &str| {
        View::from(div().class(class).attr("style", format!("left:{}px;top:{}px;cursor:{cursor}", at.x, at.y)))
    };
    let handles = show(part(overlay, |overlay| (overlay.handles.clone(), overlay.knob)), move |(handles, knob)| {
        let handles = handles.into_iter().map(|handle| dot("handle", handle.at, handle.cursor));
        handles.chain(knob.map(|at| dot("knob", at, "grab"))).collect::<Vec<_>>()
    });
    let grips = show(part(overlay, |overlay| overlay.grips.clone()), move |grips| {
        let grip = |(at, adds)| if adds { dot("grip new", at, "copy") } else { dot("grip", at, "move") };
        grips.into_iter().map(grip).collect::<Vec<_>>()
    });
    let symbols = part(overlay, |overlay| {
        overlay.symbols.iter().map(|symbol| (symbol.id.clone(), symbol.clone())).collect::<BTreeMap<_, _>>()
    });
    let symbol = move |id| {
        let state = part(symbols, move |symbols| symbols.get(&id).cloned());
        let of = |read: fn(&Symbol) -> String| part(state, move |symbol| symbol.as_ref().map(read).unwrap_or_default());
        div()
            .class("symbol")
            .attr("style", of(|symbol| placed(symbol.rect)))
            .attr("data-selected", of(|symbol| symbol.is_selected.to_string()))
            .children((
                state.with_untracked(|symbol| symbol.as_ref().map(|symbol| icon(symbol.icon))),
                text("name", of(|symbol| symbol.label.clone())),
            ))
            .into()
    };
    let strokes =
        tags::svg().attr("class", "strokes").children(each(part(paths, |paths| paths.keys().copied().collect()), path));
    (
        strokes,
        div().children(each(
            part(overlay, |overlay| overlay.symbols.iter().map(|symbol| symbol.id.clone()).collect()),
            symbol,
        )),
        handles,
        grips,
    )
        .into()
}

/// One SVG path for each pen keeps the DOM small, however many outlines there are.
fn paths_by_pen(overlay: &Overlay) -> BTreeMap<Pen, String> {
    let mut paths = BTreeMap::<_, String>::new();
    for stroke in &overlay.strokes {
        let path = paths.entry(stroke.pen).or_default();
        for (index, point) in stroke.points.iter().enumerate() {
            let _ = write!(path, "{}{:.1} {:.1}", if index == 0 { 'M' } else { 'L' }, point.x, point.y);
        }
        path.extend(stroke.is_closed.then_some('Z'));
    }
    paths
}
