use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::shader;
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
