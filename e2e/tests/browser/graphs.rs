use crate::studio::*;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{behavior, shader, state_machine, structure};
use pinwheel_model::{Edit, Value, Variable};
use serde_json::json;

#[tokio::test]
async fn wires_are_checked_replaced_picked_up_copied_and_undone() {
    let user = User::editing(framed()).await;
    user.new_asset("Behavior", "Logic").await;
    let centre = user.centre(".stage").await;
    let expect_counts = async |counts| user.expect_texts(".counts", &[counts]).await;
    for (name, x, y) in
        [("on update", -330.0, -200.0), ("time", -330.0, -60.0), ("branch", 100.0, -200.0), ("add", -60.0, -60.0)]
    {
        user.add_node(centre + dvec2(x, y), name).await;
    }
    user.wire("Time", "seconds", "Branch", "condition").await;
    expect_counts("4 nodes · 0 links").await;

    let add_body = user.centre(".node[aria-label=Add] header").await;
    user.pull("left", user.centre(&port("Time", "outputs", "seconds")).await, add_body).await;
    user.expect_count(&format!("{}[data-target]", port("Add", "inputs", "a")), 1).await;
    user.let_go("left", add_body).await;
    user.wire("On update", "dt", "Add", "a").await;
    expect_counts("4 nodes · 1 link").await;
    user.expect_count(".node[aria-label=Time] [data-connected]", 0).await;

    user.drag(user.centre(&port("Add", "outputs", "result")).await, centre + dvec2(170.0, 40.0)).await;
    user.expect_count("[role=menuitem]|Branch", 0).await;
    user.search("comp").await;
    expect_counts("5 nodes · 2 links").await;
    user.press("Control+z").await;
    expect_counts("4 nodes · 1 link").await;

    user.drag(centre + dvec2(-360.0, -230.0), centre + dvec2(0.0, 0.0)).await;
    user.expect_count(".node[data-selected]", 3).await;
    user.press("Control+c").await;
    user.hover(centre + dvec2(-330.0, 30.0)).await;
    user.press("Control+v").await;
    expect_counts("7 nodes · 2 links").await;
    user.press("Delete").await;
    user.drag(user.centre(&port("Add", "inputs", "a")).await, centre + dvec2(0.0, 150.0)).await;
    expect_counts("4 nodes · 0 links").await;

    let before = user.bounds(".node[aria-label=Time]").await;
    for _ in 0..60 {
        user.wheel(before.min, -2.0).await;
    }
    user.expect_texts(".zoom", &["120 %"]).await;
    assert!(user.bounds(".node[aria-label=Time]").await.min.abs_diff_eq(before.min, 1.0));
    user.key("Control", true).await;
    for pixels in [120.0, -120.0] {
        user.wheel(before.min, pixels).await;
        user.expect_texts(".zoom", &[if pixels > 0.0 { "100 %" } else { "120 %" }]).await;
    }
    user.key("Control", false).await;
    user.expect("visualViewport.scale * devicePixelRatio", 1).await;
    user.key("Space", true).await;
    user.drag(before.centre(), before.centre() + 50.0).await;
    user.key("Space", false).await;
    assert!(user.bounds(".node[aria-label=Time]").await.min.abs_diff_eq(before.min + 50.0, 1.0));

    // On AZERTY, the key that types z is where W is on QWERTY.
    user.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": "z", "code": "KeyW", "modifiers": 2 })).await;
    expect_counts("4 nodes · 1 link").await;
}

#[tokio::test]
async fn a_shader_error_shows_on_its_node_and_the_wearer_draws_plain() {
    let mut game = framed();
    let mut graph = game.graph(&shader::TYPE, "Blue");
    let color = graph.node("color", [0.0, 0.0], &[("value", "#00f".into())]);
    graph.node("add", [220.0, 110.0], &[]);
    let output = graph.node("output", [440.0, 0.0], &[]);
    graph.wire(&color, "color", &output, "color");
    add_box(&mut game, "Red", RED, [-150.0, -60.0]);
    let user = User::editing(game).await;
    let spot = user.view().await(-140, -50);
    user.place("Blue", spot).await;
    user.expect_pixels(&[(spot, BLUE)]).await;

    user.double_click(&asset("Blue")).await;
    user.wire("Color", "color", "Add", "a").await;
    user.wire("Add", "result", "Output", "alpha").await;
    user.expect_words(".node[aria-label=Output] .node-error", "alpha needs a number").await;
    user.keep_screenshot("error").await;
    user.click("[role=tab]|Scene").await;
    user.expect_pixels(&[(spot, RED)]).await;
    user.press("Control+z").await;
    user.expect_pixels(&[(spot, BLUE)]).await;
}

fn header(name: &str) -> String {
    format!("{} header", node(name))
}

#[tokio::test]
async fn a_formula_is_typed_on_its_node_and_a_lost_name_leaves_a_ghost() {
    let mut game = framed();
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let tick = graph.node("on_update", [0.0, 0.0], &[]);
    let formula = graph.node("formula", [216.0, 96.0], &[]);
    let go = graph.node("move", [504.0, 0.0], &[]);
    graph.wire(&tick, "out", &go, "in");
    graph.wire(&formula, "result", &go, "dx");
    let user = User::editing(game).await;
    user.double_click(&asset("Logic")).await;

    user.double_click(".node code").await;
    user.type_on_node("speed * cos(angle) + 2").await;
    user.expect_texts(".node[aria-label=Formula] .inputs > .name", &["speed", "angle"]).await;
    user.wire("On update", "dt", "Formula", "$angle").await;
    user.double_click(".node[aria-label=Formula] .value").await;
    user.type_on_node("180").await;
    user.expect_texts(".node[aria-label=Formula] .value", &["180"]).await;

    user.double_click(".node code").await;
    user.type_on_node("speed * cos(turn").await;
    user.expect_words(".node[aria-label=Formula] .node-error", "closing bracket").await;
    user.expect_texts("[data-ghost] .name", &["angle"]).await;
    user.expect_count(".wire.broken", 1).await;
    user.keep_screenshot("ghost").await;
    user.press("Control+z").await;
    user.expect_count(".wire.broken, .node-error", 0).await;
    user.press("Control+y").await;
    user.menu("[data-ghost] .pin", &["Disconnect"]).await;
    user.expect_count(".wire.broken, [data-ghost]", 0).await;

    user.double_click(".node code").await;
    user.expect("document.activeElement.value", "speed * cos(turn").await;
    user.type_text("never").await;
    user.press("Escape").await;
    user.expect_texts(".node code", &["speed * cos(turn"]).await;
    assert_eq!(user.saved().await.node(&formula).unwrap().value("$speed"), Some(180.into()));
}

#[tokio::test]
async fn a_graph_is_tidied_with_splices_reroutes_groups_and_comments() {
    let mut game = framed();
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let tick = graph.node("on_update", [0.0, 0.0], &[]);
    let log = graph.node("log", [504.0, 0.0], &[]);
    let wait = graph.node("wait", [240.0, 240.0], &[]);
    graph.wire(&tick, "out", &log, "in");
    graph.wire(&tick, "dt", &log, "message");
    let user = User::editing(game).await;
    user.double_click(&asset("Logic")).await;
    let origin = user.bounds(&node("On update")).await.min;
    let at = |x: f64, y: f64| origin + dvec2(x, y);

    user.click_with(at(400.0, 72.0), "left", 2).await;
    user.drag(user.centre(".point").await, at(420.0, 150.0)).await;
    user.pull("left", user.centre(&header("Wait")).await, at(310.0, 0.0)).await;
    user.expect_count(".wires [data-target]", 1).await;
    user.let_go("left", at(310.0, 0.0)).await;
    user.expect_texts(".counts", &["4 nodes · 4 links"]).await;
    assert_eq!(user.saved().await.assets().flat_map(|asset| asset.graph.edges_to(&wait)).count(), 1);

    user.menu(&header("Wait"), &["Group"]).await;
    user.type_on_node("Slow down").await;
    let (group, inside) = (user.bounds(&node("Slow down")).await, user.bounds(&node("Wait")).await);
    user.drag(group.min + 15.0, group.min + dvec2(15.0, 5.0)).await;
    user.drag(group.max - dvec2(0.0, 10.0), group.max + dvec2(10.0, 0.0)).await;
    assert_eq!(user.bounds(&node("Wait")).await.min, inside.min - dvec2(0.0, 10.0));
    assert_eq!(user.bounds(&node("Slow down")).await.size(), group.size() + 10.0);

    user.add_node(at(0.0, 200.0), "comment").await;
    user.type_on_node("Prints how long each tick took, one second after it happened.").await;
    user.expect_words(".comment", "Prints how long").await;
    user.expect("all('.comment p').map((text) => text.scrollWidth <= text.clientWidth)", vec![true]).await;
    user.keep_screenshot("tidy").await;
    user.click(&header("Slow down")).await;
    user.press("Delete").await;
    user.expect_count(".node", 5).await;
}

#[tokio::test]
async fn a_selection_collapses_into_a_call_that_opens_and_can_be_dropped_again() {
    let mut game = framed();
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let start = graph.node("on_start", [0.0, 0.0], &[]);
    let repeat = graph.node("repeat", [0.0, 144.0], &[("count", 2.into())]);
    let add = graph.node("add", [240.0, 240.0], &[("b", 40.into())]);
    let log = graph.node("log", [456.0, 144.0], &[]);
    graph.wire(&start, "out", &repeat, "in");
    graph.wire(&repeat, "body", &log, "in");
    graph.wire(&repeat, "index", &add, "a");
    graph.wire(&add, "result", &log, "message");
    let logic = graph.asset;
    game.place(&logic, None, [0.0, 0.0]);
    let user = User::editing(game).await;
    user.double_click(&asset("Logic")).await;

    user.drag(user.bounds(&node("Add")).await.max + 20.0, user.centre(&header("Add")).await).await;
    user.key("Control", true).await;
    user.click(&header("Log")).await;
    user.key("Control", false).await;
    user.menu(&header("Log"), &["Collapse to behavior"]).await;
    user.expect("document.activeElement.id", "field-of-name").await;
    user.type_text("Report").await;
    user.press("Enter").await;
    user.expect_texts(".box header", &["On start", "Repeat", "Report"]).await;

    user.double_click(&header("Run behavior")).await;
    user.expect_texts(".breadcrumbs .name", &["Logic", "Report"]).await;
    user.expect_texts(".counts", &["4 nodes · 4 links"]).await;
    user.keep_screenshot("callee").await;
    user.click(".breadcrumbs button").await;
    user.place("Report", user.bounds(&node("On start")).await.min + dvec2(300.0, 0.0)).await;
    user.expect_count(&port("Run behavior", "inputs", "$index"), 2).await;

    user.press("Control+Enter").await;
    user.step(1).await;
    for printed in ["40", "41"] {
        user.expect_words(".console", printed).await;
    }
}

#[tokio::test]
async fn no_words_are_cut_off_on_any_node_and_a_struct_splits() {
    let mut game = framed();
    let foe = game.asset(&structure::TYPE, "Foe", &[]);
    game.apply(Edit::declare(&foe, [Variable::holding("health", 3), Variable::holding("tint", Value::Color(RED))]));
    game.graph(&behavior::TYPE, "Typed").node("pack", [0.0, 0.0], &[("type", (&foe).into())]);
    let specs: Vec<_> = pinwheel_catalog::NODES.of(pinwheel_model::GraphKind::Behavior).collect();
    let pages: Vec<_> = specs.chunks(36).enumerate().map(|(page, specs)| (format!("Page {page}"), specs)).collect();
    for (name, specs) in &pages {
        let mut graph = game.graph(&behavior::TYPE, name);
        for (at, spec) in (0..).zip(*specs) {
            graph.node(spec.id, [f64::from(at % 6 * 240), f64::from(at / 6 * 168)], &[]);
        }
    }
    let user = User::editing(game).await;
    for (name, specs) in &pages {
        user.double_click(&asset(name)).await;
        user.expect_texts("[role=tab][aria-selected=true]", &[name]).await;
        user.click("button|Fit").await;
        user.expect_count(".node", specs.len()).await;
        let cut_off = "all('.node .name').filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)";
        user.expect(cut_off, json!([])).await;
    }

    user.double_click(&asset("Typed")).await;
    user.menu(&port("Pack", "outputs", "struct"), &["Split into fields"]).await;
    user.expect_texts(".outputs .name", &["struct.health", "struct.tint"]).await;
    user.click_with(user.bounds(".stage").await.min + 20.0, "right", 1).await;
    user.expect_words(".popup .help", "first enabled").await;
    user.keep_screenshot("palette").await;
    user.press("Escape").await;
    user.menu(&port("Pack", "outputs", "struct.tint"), &["Recombine"]).await;
    user.expect_texts(".outputs .name", &["struct"]).await;
}

#[tokio::test]
async fn in_a_graph_of_a_thousand_nodes_a_drag_touches_only_the_node_and_its_wires() {
    let mut game = framed();
    let (mut graph, mut previous) = (game.graph(&behavior::TYPE, "Big"), None);
    for (row, column) in (0..25).flat_map(|row| (0..40).map(move |column| (row, column))) {
        let node_type = match (row, column) {
            (12, 20) => "min",
            (13, 21) => "max",
            _ => "add",
        };
        let id = graph.node(node_type, [f64::from(column * 216), f64::from(row * 144)], &[]);
        previous.replace(id.clone()).filter(|_| column > 0).inspect(|left| graph.wire(left, "result", &id, "a"));
    }
    let user = User::editing(game).await;
    let drag = async || {
        let from = user.centre(&node("Min")).await;
        user.pull("left", from, from + 5.0).await;
        user.eval(WATCH_CHANGES).await;
        for step in 0..5 {
            user.hover(from + dvec2(f64::from(step), -6.0)).await;
        }
        user.expect("changed.size", 3).await;
        user.press("Escape").await;
        user.let_go("left", from).await;
    };
    user.double_click(&asset("Big")).await;
    user.expect_count(".node", 1000).await;
    user.keep_screenshot("far").await;
    user.expect(HAS_RULES_ABOVE_THE_GRAPH, json!([])).await;
    drag().await;

    let zoom: f64 = user.eval("parseFloat(all('.zoom')[0].textContent) / 100").await.as_f64().unwrap();
    user.wheel(user.centre(&node("Min")).await, (zoom / 0.9).ln() / 0.0015).await;
    user.expect("all('.node').length < 60 && all('.pin').length > 0", true).await;
    let shift = user.centre(".stage").await - user.centre(&node("Min")).await - dvec2(60.0, 60.0);
    let spot: DVec2 = user.centre(".stage").await;
    user.pull("middle", spot, spot + shift).await;
    user.let_go("middle", spot + shift).await;
    drag().await;
    user.wire("Min", "result", "Max", "b").await;
    user.expect_count(&format!("{}[data-connected]", port("Max", "inputs", "b")), 1).await;
    user.saved().await;
}

/// With one such rule, the browser restyles all that is below it whenever any element there comes or goes.
const HAS_RULES_ABOVE_THE_GRAPH: &str = r"[...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
    .flatMap((rule) => [...(rule.selectorText ?? '').matchAll(/([^,()]+):has\(/g)].map((match) => match[1]))
    .filter((anchor) => document.querySelector('.sheet').closest(anchor))";

const WATCH_CHANGES: &str = "window.changed = new Set(); window.watcher?.disconnect(); \
    window.watcher = new MutationObserver((records) => records.forEach((record) => changed.add(record.target))); \
    watcher.observe(document.querySelector('.graph'), { subtree: true, childList: true, attributes: true })";

#[tokio::test]
async fn in_a_run_wires_light_up_outputs_show_values_and_states_are_marked() {
    let mut game = framed();
    let mut machine = game.graph(&state_machine::TYPE, "Moves");
    let [idle, run] =
        [("Idle", 0.0), ("Run", 300.0)].map(|(name, x)| machine.node("state", [x, 0.0], &[("name", name.into())]));
    machine.wire(&idle, "go", &run, "in");
    let machine = machine.asset;
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let tick = graph.node("on_update", [0.0, 0.0], &[]);
    let position = graph.node("get_position", [0.0, 144.0], &[]);
    let compare = graph.node("compare", [240.0, 144.0], &[]);
    let branch = graph.node("branch", [288.0, 0.0], &[]);
    let set = graph.node("set_state", [528.0, 0.0], &[("machine", (&machine).into())]);
    graph.wire(&tick, "out", &branch, "in");
    graph.wire(&position, "x", &compare, "a");
    graph.wire(&compare, "result", &branch, "condition");
    graph.wire(&branch, "true", &set, &format!("@{run}"));
    graph.wire(&branch, "false", &set, &format!("@{idle}"));
    let logic = graph.asset;
    for (name, x) in [("Left", -100.0), ("Right", 100.0)] {
        let owner = add_box(&mut game, name, RED, [x, 0.0]);
        game.place(&logic, Some(&owner), [0.0, 0.0]);
    }
    let user = User::editing(game).await;
    user.press("Control+Enter").await;
    user.step(1).await;
    user.double_click(&asset("Logic")).await;
    user.click(&object("Left")).await;
    user.until(async || {
        user.step(1).await;
        let values = user.eval("all('.live-value').map((it) => it.textContent)").await;
        values.as_array().unwrap().contains(&json!("-100")).then_some(()).ok_or(format!("the values are {values}"))
    })
    .await;
    user.expect_count(".wires [data-lit]", 2).await;
    user.keep_screenshot("live").await;

    user.double_click(&asset("Moves")).await;
    user.click(&object("Left")).await;
    user.expect_texts("[data-current=selected] .name", &["Run"]).await;
    user.expect_texts("[data-current=others] .name", &["Idle"]).await;
    user.keep_screenshot("states").await;
}
