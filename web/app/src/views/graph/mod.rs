//! The graph editor's canvas, for behaviors, state machines and shaders alike.

mod layer;
mod links;
mod nodes;

use super::prelude::*;
use gloo_timers::callback::Timeout;
use pinwheel_editor::graph::{BODY_PADDING, GRID, HEADER_HEIGHT, Problem, ROW_HEIGHT, Typing};
use pinwheel_geometry::Rect;
use pinwheel_model::Kind;

const PAUSE_BEFORE_CHECKING_MS: u32 = 150;

pub fn graph(ui: Ui) -> View {
    check_when_edits_pause(ui);
    let frame = ui.select_live(|editor| {
        let viewport = editor.viewport();
        (viewport.to_screen(Default::default()).round(), viewport.zoom)
    });
    let dots = part(frame, |(origin, zoom)| {
        let spacing = GRID * zoom * 4_f64.powf((0.5 / zoom).log(4.0).ceil().max(0.0));
        let corner = *origin - spacing / 2.0;
        format!("background-size:{spacing}px {spacing}px;background-position:{}px {}px", corner.x, corner.y)
    });
    let transform =
        part(frame, |(origin, zoom)| format!("transform:translate({}px,{}px) scale({zoom})", origin.x, origin.y));
    let sheet = ui.select_live(|editor| (editor.staged_asset().map(|asset| asset.id.clone()), editor.is_graph_far()));
    let typing = ui.select(|editor| editor.node_typing().map(|(typing, _)| typing));
    let content = div().class("graph-content").attr("style", transform).children((
        show(sheet, move |(_, is_far)| sheet_view(ui, is_far)),
        show(typing, move |typing| typing.map(|typing| typing_field(ui, typing))),
    ));
    div()
        .class("graph")
        .attr("style", format!("--header:{HEADER_HEIGHT}px;--port-row:{ROW_HEIGHT}px;--body:{BODY_PADDING}px"))
        .on(on::dblclick, move |event: MouseEvent| ui.update(|editor| editor.double_click_graph(&dom::pointer(&event))))
        .children((
            div().class("dots").attr("style", dots),
            content,
            breadcrumbs(ui),
            show(ui.select(Editor::graph_problem), move |problem| problem.map(|problem| banner(ui, problem))),
        ))
        .into()
}

fn sheet_view(ui: Ui, is_far: bool) -> View {
    let picture = ui.select_live(Editor::graph_picture);
    let (wires, cards) = (create_node_ref(), create_node_ref());
    let loose =
        ui.select_live(|editor| editor.feedback.graph.loose.clone().or_else(|| editor.popup.as_ref()?.wire.clone()));
    let view = div().class("sheet").bool_attr("data-far", is_far).children((
        tags::svg().r#ref(wires).attr("class", "wires"),
        div().r#ref(cards),
        tags::svg().attr("class", "wires loose").children(show(loose, |link| link.as_ref().map(links::strokes))),
    ));
    layer::follow(wires, picture, |picture| &picture.links, links::create, links::draw);
    let draw_node = move |element: &_, old: Option<&_>, new: &_| nodes::draw(element, old, new, is_far);
    layer::follow(cards, picture, |picture| &picture.nodes, || dom::create("div"), draw_node);
    view.into()
}

fn check_when_edits_pause(ui: Ui) {
    let (due, mut timer) = (ui.select(Editor::unchecked_graph), None);
    create_effect(move || {
        let next = due.get().map(|_| Timeout::new(PAUSE_BEFORE_CHECKING_MS, move || ui.update(Editor::check_graph)));
        drop(std::mem::replace(&mut timer, next));
    });
}

/// Keeps the stage from taking a press on one of the controls that float over it.
pub(super) fn floating<E: GlobalAttributes>(element: E) -> E {
    element
        .on(on::pointerdown, |event: PointerEvent| event.stop_propagation())
        .on(on::dblclick, |event: MouseEvent| event.stop_propagation())
        .on(on::contextmenu, |event: MouseEvent| event.stop_propagation())
}

fn breadcrumbs(ui: Ui) -> View {
    show(ui.select(Editor::breadcrumbs), move |mut crumbs| {
        let (_, current) = crumbs.pop()?;
        let links = crumbs.into_iter().map(|(id, name)| {
            let link = button().class("quiet").on(on::click, move |_| ui.run(Command::Open(id.clone())));
            View::from((link.children(text("name", name)), icon(icons::LuChevronRight)))
        });
        let nav = floating(tags::nav()).class("breadcrumbs").attr("aria-label", "Callers");
        Some(View::from(nav.children((links.collect::<Vec<_>>(), text("name", current)))))
    })
}

fn banner(ui: Ui, Problem { node, text: words }: Problem) -> View {
    let reveal = node.map(|(asset, node)| {
        let reveal = move |_| ui.update(|editor| editor.reveal_node(&asset, &node));
        View::from(button().class("quiet").on(on::click, reveal).children("Show"))
    });
    floating(p()).class("graph-error").attr("role", "alert").children((words, reveal)).into()
}

fn typing_field(ui: Ui, typing: Typing) -> View {
    let is_multiline = matches!(typing.kind, Kind::Text { multiline: true, .. });
    let is_invalid = create_signal(false);
    on_mount(move || {
        let Some(field) = dom::find(".typing") else { return };
        dom::set_text(&field, &typing.text);
        dom::focus(&field);
        wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlTextAreaElement>(field).select();
    });
    let rect = ui.select(|editor| editor.node_typing().map_or(Rect::default(), |(_, rect)| rect));
    floating(tags::textarea())
        .class("typing")
        .attr("style", part(rect, |rect| super::stage::placed(*rect)))
        .attr("data-key", typing.key)
        .attr("aria-label", typing.label)
        .attr("aria-invalid", move || is_invalid.to_string())
        .attr("spellcheck", "false")
        .on(on::input, move |event: web_sys::Event| {
            let typed = dom::text_of(&dom::this(&event));
            let typed = if is_multiline { typed } else { typed.replace('\n', " ") };
            is_invalid.set(!ui.update(|editor| editor.type_onto_node(&typed)))
        })
        .on(on::blur, move |_| ui.update(|editor| editor.finish_node_typing(true)))
        .on(on::keydown, move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if dom::is_composing(&event) => return,
                "Escape" => ui.update(|editor| editor.finish_node_typing(false)),
                "Enter" if !(is_multiline && event.shift_key()) => {}
                _ => return,
            }
            event.prevent_default();
            dom::find(".stage").iter().for_each(dom::focus);
        })
        .into()
}
