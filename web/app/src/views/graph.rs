use super::prelude::*;
use pinwheel_editor::graph::{
    BODY_PADDING, GRID, HEADER_HEIGHT, NODE_WIDTH, NodeCard, PortLabel, PortSide, Summary, Wire,
};
use pinwheel_model::{Edge, Id};

type Errors = ReadSignal<Vec<(Option<Id>, String)>>;

pub fn graph(ui: Ui) -> View {
    let frame = ui.select_live(|editor| {
        let viewport = editor.viewport();
        (viewport.to_screen(Default::default()).round(), viewport.zoom)
    });
    let dots = part(frame, |(origin, zoom)| {
        let spacing = GRID * zoom * if *zoom < 0.5 { 4.0 } else { 1.0 };
        format!("background-size:{spacing}px {spacing}px;background-position:{}px {}px", origin.x, origin.y)
    });
    let metrics = format!(
        "--node:{NODE_WIDTH}px;--header:{HEADER_HEIGHT}px;--port-row:{}px;--body:{BODY_PADDING}px",
        pinwheel_editor::graph::ROW_HEIGHT
    );
    let transform = part(frame, move |(origin, zoom)| {
        format!("transform:translate({}px,{}px) scale({zoom});{metrics}", origin.x, origin.y)
    });

    let (errors, loose) = (ui.select(Editor::graph_errors), ui.select_live(|editor| editor.feedback.wire.clone()));
    let target = part(loose, |loose| loose.as_ref().and_then(|loose| loose.target.clone()));
    let nodes = ui.select(|editor| {
        editor.graph().into_iter().flat_map(|graph| graph.graph.nodes()).map(|node| node.id.clone()).collect()
    });
    let edges = ui.select(|editor| editor.graph().into_iter().flat_map(|graph| graph.graph.edges()).cloned().collect());
    let wires = tags::svg().attr("class", "wires").children((
        each(edges, move |edge: Edge| wire(ui.select(move |editor| editor.wire(&edge))).into()),
        wire(ui.select(|editor| editor.popup.as_ref()?.wire)),
        wire(part(loose, |loose| loose.as_ref().map(|loose| loose.wire)))
            .bool_attr("data-refused", ui.select_live(|editor| editor.feedback.is_refused)),
    ));
    let content = div()
        .class("graph-content")
        .attr("style", transform)
        .children((wires, each(nodes, move |id| node(ui, id, errors, target))));
    let general = part(errors, |errors| errors.iter().find(|(node, _)| node.is_none()).map(|(_, words)| words.clone()));
    let general = show(general, |words| {
        words.map(|words| View::from(p().class("graph-error").attr("role", "alert").children(words)))
    });
    div().class("graph").attr("style", dots).children((content, general)).into()
}

fn wire(wire: ReadSignal<Option<Wire>>) -> tags::SvgPath {
    let shape = |wire: &Wire| {
        let [from, out, into, to] = wire.curve().map(|point| format!("{} {}", point.x, point.y));
        format!("M{from}C{out} {into} {to}")
    };
    tags::path()
        .attr("data-kind", part(wire, |wire| wire.map(|wire| wire.kind.name())))
        .attr("d", part(wire, move |wire| wire.as_ref().map(shape)))
}

fn node(ui: Ui, id: Id, errors: Errors, target: ReadSignal<Option<PortSide>>) -> View {
    let (placed, selected, carded, failed) = (id.clone(), id.clone(), id.clone(), id.clone());
    let place = ui.select(move |editor| editor.graph()?.graph.node(&placed).map(|node| (node.x, node.y)));
    let card = ui.select(move |editor| editor.node_card(&carded));
    let error = part(errors, move |errors| {
        errors.iter().find(|(node, _)| node.as_ref() == Some(&failed)).map(|(_, words)| words.clone())
    });
    let target = part(target, move |target| target.clone().filter(|target| target.port.node == id));
    div()
        .class("node")
        .attr("role", "group")
        .attr("aria-label", card.with_untracked(|card| card.as_ref().map(|card| card.name)))
        .attr("data-category", card.with_untracked(|card| card.as_ref().map(|card| card.category.label())))
        .attr("style", part(place, |place| place.map(|(x, y)| format!("transform:translate({x}px,{y}px)"))))
        .bool_attr("data-selected", ui.select(move |editor| editor.selection().contains(&selected)))
        .children((
            show(card, move |card| card.map(|card| face(card, target))),
            show(error, |words| {
                words.map(|words| View::from(p().class("node-error").attr("role", "alert").children(words)))
            }),
        ))
        .into()
}

fn face(card: NodeCard, target: ReadSignal<Option<PortSide>>) -> View {
    let side = |ports: Vec<PortLabel>, is_output: bool| {
        let port = |port: PortLabel| {
            let name = port.name.clone();
            let is_target = part(target, move |target| {
                target.as_ref().is_some_and(|target| target.is_output == is_output && target.port.port == name)
            });
            let pin = span()
                .class("pin")
                .attr("data-port", port.name)
                .attr("data-kind", port.kind.name())
                .attr("title", port.kind.name());
            let pin = pin.bool_attr("data-connected", port.is_connected).bool_attr("data-target", is_target);
            View::from(div().class("port").children((
                pin,
                text("label", port.label),
                port.value.map(|value| text("value", value)),
            )))
        };
        div()
            .class(if is_output { "outputs" } else { "inputs" })
            .children(ports.into_iter().map(port).collect::<Vec<_>>())
    };
    let summary = card.summary.map(|Summary { text: words, swatch }| {
        let swatch =
            swatch.map(|color| View::from(span().class("swatch").attr("style", format!("background:#{color:06x}"))));
        View::from(div().class("summary").children((swatch, text("name", words))))
    });
    let ports = div().class("ports").children((side(card.inputs, false), side(card.outputs, true)));
    (tags::header().children(card.name), div().class("node-body").children((ports, summary))).into()
}
