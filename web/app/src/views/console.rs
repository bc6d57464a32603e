use super::prelude::*;
use pinwheel_editor::console::{Culprit, Level, Line};

pub fn panel(ui: Ui) -> View {
    let version = ui.select_live(|editor| editor.console.version());
    let numbers = create_memo(move || {
        version.track();
        ui.read(|editor| editor.console.lines.iter().map(|line| line.number).collect::<Vec<_>>())
    });
    create_effect(move || {
        version.track();
        let log = dom::find(".log").filter(|log| !log.matches(":hover").unwrap_or_default());
        wasm_bindgen_futures::spawn_local(
            async move { log.iter().for_each(|log| log.set_scroll_top(log.scroll_height())) },
        );
    });
    let row = move |number| {
        ui.read(|editor| editor.console.lines.iter().rfind(|line| line.number == number).map(|found| line(ui, found)))
            .into()
    };
    let empty = when(part(version, |(_, count)| *count == 0), || {
        hint("Messages from Log nodes, warnings and errors appear here.")
    });
    let clear = button()
        .class("quiet")
        .on(on::click, move |_| ui.update(|editor| editor.console.lines.clear()))
        .children("Clear");
    let log =
        div().class("log").attr("role", "log").attr("aria-label", "Console").children((each(numbers, row), empty));
    section().class("panel console").children((panel_header("Console", clear), log)).into()
}

/// A message about a node is a button that shows the node.
pub fn message(ui: Ui, class: &'static str, words: String, node: Option<Culprit>) -> View {
    let Some(Culprit { graph, node }) = node else { return text(class, words) };
    button()
        .class(format!("{class} to-node"))
        .attr("title", "Show where")
        .on(on::click, move |_| ui.update(|editor| editor.reveal_node(&graph, &node)))
        .children(words)
        .into()
}

fn line(ui: Ui, line: &Line) -> View {
    let time = js_sys::Date::new(&line.time_ms.into());
    let clock = format!("{:02}:{:02}:{:02}", time.get_hours(), time.get_minutes(), time.get_seconds());
    let class = match line.level {
        Level::Log => "line",
        Level::Warning => "line warning",
        Level::Error => "line error",
    };
    div()
        .class(class)
        .children((
            tags::time().children(clock),
            message(ui, "words", line.text.clone(), line.node.clone()),
            line.code.clone().map(|code| text("code", code)),
        ))
        .into()
}
