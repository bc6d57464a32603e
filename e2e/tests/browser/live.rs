//! Editing a running game, and what it keeps.

use crate::studio::*;
use pinwheel_examples::Builder;
use pinwheel_model::types::{sprite, variables};
use pinwheel_model::{Edit, Variable};

/// A red box that walks right by `speed` each tick. S spawns a blue one, and D destroys that.
fn walker() -> Builder {
    let mut game = framed();
    game.asset(&sprite::TYPE, "Blue", &[("color", f64::from(BLUE).into())]);
    let red = add_box(&mut game, "Red", RED, [-200.0, 0.0]);
    let walk = game.behavior(
        "Walk",
        "var speed:2; up = on_update; m = move; s = on_key_down key:S; new = spawn asset:@Blue y:100; v = variables picks:speed;
         up > m; v.$speed > m.dx; s > new; d = on_key_down key:D; o = object_by_name name:Blue; end = destroy; o.object > end.target; d > end",
    );
    game.place(&walk, Some(&red), [0.0, -60.0]);
    game
}

#[tokio::test]
async fn the_panels_show_the_run_and_edit_it_with_a_history_of_its_own() {
    let user = User::editing(walker()).await;
    let before = user.saved().await.to_json();
    user.click("button|Play").await;
    user.press("s").await;
    user.step(10).await;
    user.expect_texts(ROWS, &["Camera", "Red", "Walk", "Blue"]).await;
    user.click(&object("Red")).await;
    user.expect_texts("#field-of-x", &["-180"]).await;
    user.expect_texts(".save-status", &["Autosave paused"]).await;

    user.click("[role=tab]|Scene").await;
    let at = user.view().await;
    user.expect_pixels(&[(at(-160, 20), RED), (at(0, 110), BLUE)]).await;
    user.drag(at(-170, 10), at(-70, 10)).await;
    user.step(10).await;
    user.expect_texts("#field-of-x", &["-60"]).await;
    user.fill("#field-color", "00ff00").await;
    user.click("[role=tab]|Game").await;
    let at = user.view().await;
    user.expect_extent(GREEN, at(-92, -32), at(-28, 32), 1.0).await;
    user.keep_screenshot("running").await;

    user.press("Control+z").await;
    user.expect_extent(RED, at(-92, -32), at(-28, 32), 1.0).await;
    user.press("Control+Shift+z").await;
    user.expect_extent(GREEN, at(-92, -32), at(-28, 32), 1.0).await;

    user.click(&object("Blue")).await;
    user.fill("#field-width", "10").await;
    user.click(".game").await;
    user.press("d").await;
    user.step(1).await;
    user.expect_texts(ROWS, &["Camera", "Red", "Walk"]).await;
    user.press("Control+z").await;
    user.expect_words(".notice", "Skipped one undo step").await;

    user.click("button|Stop").await;
    let at = user.view().await;
    user.expect_pixels(&[(at(-200, 20), RED)]).await;
    user.expect_count("button[aria-disabled=true]|Undo", 1).await;
    user.expect_count(".offer", 0).await;
    assert_eq!(user.saved().await.to_json(), before);
}

#[tokio::test]
async fn a_graph_edit_takes_effect_at_once_and_is_offered_after_stop() {
    let user = User::editing(walker()).await;
    let play_and_edit = async || {
        user.click("button|Play").await;
        user.step(5).await;
        user.double_click(&asset("Walk")).await;
        user.click(".node[aria-label=Move] header").await;
        user.fill("#field-dy", "3").await;
        user.step(10).await;
        user.keep_screenshot("graph").await;
        user.click("[role=tab]|Game").await;
        let at = user.view().await;
        user.expect_extent(RED, at(-202, -2), at(-138, 62), 1.0).await;
        user.click("button|Stop").await;
    };
    let saved_dy = async || {
        let project = user.saved().await;
        let mut nodes = project.assets().flat_map(|asset| asset.graph.nodes());
        nodes.find(|node| node.spec.id == "move").unwrap().value("dy").unwrap().number()
    };

    play_and_edit().await;
    user.centre("button|Discard").await;
    user.keep_screenshot("offer").await;
    const IS_LEAVING_QUESTIONED: &str = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    user.expect(IS_LEAVING_QUESTIONED, true).await;
    user.click("button|Discard").await;
    user.expect(IS_LEAVING_QUESTIONED, false).await;
    assert_eq!(saved_dy().await, 0.0);

    play_and_edit().await;
    user.click("button|Play").await;
    user.click("button|Stop").await;
    user.click("button|Keep changes").await;
    user.expect_count(".offer", 0).await;
    assert_eq!(saved_dy().await, 3.0);
    user.press("Control+z").await;
    assert_eq!(saved_dy().await, 0.0);
}

#[tokio::test]
async fn persistent_values_outlive_stop_and_reload_until_they_are_cleared() {
    let mut game = framed();
    let save = game.asset(&variables::TYPE, "Save", &[("persistent", true.into())]);
    game.apply(Edit::declare(&save, [Variable::holding("plays", 0)]));
    let count = game.behavior(
        "Count",
        "go = on_start; l = log; v = variables variables:@Save picks:plays sets:plays; v.$plays > l.message; go > l;
         end = on_destroy; a = add b:1; v.$plays > a.a; a.result > v.$plays; end > v; bye = log message:bye; v > bye",
    );
    game.place(&count, None, [0.0; 2]);
    let user = User::editing(game).await;
    let play = async |expected: &str| {
        user.click("button|Clear").await;
        user.click("button|Play").await;
        user.step(1).await;
        user.click("button|Stop").await;
        user.expect_texts(".line .words", &[expected, "bye"]).await;
    };
    play("0").await;
    play("1").await;
    user.reload_with("").await;
    play("2").await;
    user.click("button|Menu").await;
    user.choose("Clear saved data").await;
    play("0").await;
    assert_eq!(user.saved().await.revision, 1, "playing never changes the project");
}
