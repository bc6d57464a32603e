//! The time bar, Loop, Save as test and breakpoints.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_e2e::{output_of, pinwheel, wait_for};
use pinwheel_examples::Builder;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::{collider, rigidbody};
use pinwheel_proto::{GetRequest, RecordRequest};

const SLIDER: &str = ".time-bar input";

/// A red box walks two units a tick with the arrow keys, and a blue one falls onto an unseen floor.
fn yard() -> Builder {
    let mut game = framed();
    let red = add_box(&mut game, "Red", RED, [-200.0, 0.0]);
    let walk = game.behavior(
        "Walk",
        "up = on_update; m = move scale:2; s = on_key_down key:S; l = log; keys = axis_input; a = add a:40 b:2;
                                      up > m; keys.x > m.dx; s > l; a.result > l.message",
    );
    game.place(&walk, Some(&red), [0.0; 2]);
    let blue = add_box(&mut game, "Blue", BLUE, [200.0, -100.0]);
    game.object(&collider::TYPE, "Shape", Some(&blue), [0.0; 2], &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&blue), [0.0; 2], &[]);
    game.object(&collider::TYPE, "Floor", None, [200.0, 164.0], &[]);
    game
}

impl User {
    async fn expect_tick(&self, tick: u64) {
        self.expect("document.querySelector('.game').dataset.tick", tick.to_string()).await;
    }

    /// By its centre.
    async fn expect_box(&self, color: u32, x: i32, y: i32) {
        let at = self.view().await;
        self.expect_extent(color, at(x - 32, y - 32), at(x + 32, y + 32), 1.0).await;
    }

    async fn walk_right(&self, ticks: u32) {
        self.key("ArrowRight", true).await;
        self.step(ticks).await;
        self.key("ArrowRight", false).await;
    }
}

#[tokio::test]
async fn the_time_bar_scrubs_steps_and_plays_on_and_a_loop_follows_the_logic() {
    let user = User::editing(yard()).await;
    user.click("button|Play").await;
    user.expect_count("button[aria-disabled=true]|One tick back", 1).await;
    user.walk_right(100).await;
    user.step(20).await;
    user.expect_box(BLUE, 200, 100).await;

    let bar = user.bounds(SLIDER).await;
    let along = |share: f64| dvec2(bar.min.x + 6.0 + (bar.size().x - 12.0) * share, bar.centre().y);
    user.drag(along(1.0), along(0.0)).await;
    user.expect_box(BLUE, 200, -100).await;
    user.expect_count("button[aria-pressed=true]|Pause", 1).await;
    user.click_at(along(0.5)).await;
    user.expect_box(RED, -80, 0).await;
    user.expect_texts(".time-bar .clock", &["0:01.00 / 0:02.00"]).await;
    user.keep_screenshot("scrubbed").await;
    user.click("button|One tick forward").await;
    user.expect_tick(61).await;
    for _ in 0..11 {
        user.press("Control+,").await;
    }
    user.expect_tick(50).await;

    user.click("button|Pause").await;
    user.expect_count("button[aria-pressed=false]|Pause", 1).await;
    user.press("q").await;
    user.step(30).await;
    user.expect_box(RED, -100, 0).await;
    user.walk_right(10).await;
    user.step(30).await;
    user.expect_texts(".time-bar .clock", &["0:02.00 / 0:02.00"]).await;

    user.click("button|Loop length").await;
    user.choose("Last 1 s").await;
    user.click("button|Loop").await;
    user.expect_tick(60).await;
    user.step(60).await;
    user.expect_box(RED, -80, 0).await;
    user.double_click(&asset("Walk")).await;
    user.click(".node[aria-label=Move] header").await;
    user.fill("#field-scale", "10").await;
    user.step(45).await;
    user.keep_screenshot("looping").await;
    user.click("[role=tab]|Game").await;
    user.expect_box(RED, 0, 0).await;

    user.click("button|Loop").await;
    user.expect_count("button[aria-pressed=false]|Loop", 1).await;
    user.click_at(along(0.1)).await;
    user.expect_words(".notice", "before your later edits").await;
    user.click("button|Stop").await;
    user.click("button|Keep changes").await;
    let project = user.saved().await;
    let mut nodes = project.assets().flat_map(|asset| asset.graph.nodes());
    assert_eq!(nodes.find(|node| node.spec.id == "move").unwrap().value("scale").unwrap().number(), 10.0);
}

#[tokio::test]
async fn a_real_time_run_with_edits_replays_headless_to_the_same_hash() {
    let user = User::opening(yard().finish(), Backend::WebGl2, "").await;
    let folder = user.folder.path();
    std::fs::write(folder.join("game.json"), user.saved().await.to_json()).unwrap();
    let play_a_while = async || {
        user.click(".game").await;
        let tick = user.eval("+document.querySelector('.game').dataset.tick").await;
        user.key("ArrowRight", true).await;
        user.expect(&format!("document.querySelector('.game').dataset.tick > {tick} + 10"), true).await;
        user.key("ArrowRight", false).await;
    };
    user.click("button|Play").await;
    play_a_while().await;
    user.click(&object("Blue")).await;
    user.fill("#field-of-y", "-300").await;
    user.double_click(&asset("Walk")).await;
    user.click(".node[aria-label=Move] header").await;
    user.fill("#field-scale", "0.5").await;
    user.click("[role=tab]|Game").await;
    play_a_while().await;
    user.click("button|Pause").await;
    user.click("button|Save as test").await;
    let scenario =
        wait_for("the scenario is saved", async || std::fs::read_to_string(folder.join("Test.scenario.json")).ok())
            .await;

    let (id, mut sessions) = (user.session().await, user.studio.sessions().await);
    let end = sessions.get(GetRequest { id: id.clone(), pointers: Vec::new() }).await.unwrap().into_inner();
    for part in [&*end.hash, r#""op": "move""#, r#""key": "scale""#, r#""expect": "/Red/position""#] {
        assert!(scenario.contains(part), "{part} is not in {scenario}");
    }
    output_of(pinwheel(&["test", "game.json", "Test.scenario.json"]).current_dir(folder));

    std::fs::write(folder.join("log"), sessions.record(RecordRequest { id }).await.unwrap().into_inner().input_log)
        .unwrap();
    let seed = serde_json::from_str::<serde_json::Value>(&scenario).unwrap()["seed"].to_string();
    let mut run =
        pinwheel(&["run", "game.json", "--inputs", "log", "--seed", &seed, "--frames", &end.tick.to_string()]);
    assert!(output_of(run.current_dir(folder)).contains(&end.hash));
}

#[tokio::test]
async fn a_breakpoint_holds_the_run_and_shows_what_the_node_saw() {
    let user = User::opening(yard().finish(), Backend::WebGl2, "").await;
    user.double_click(&asset("Walk")).await;
    user.menu(&format!("{} header", node("Add")), &["Add breakpoint"]).await;
    user.expect_count(".node[data-breakpoint]", 1).await;
    user.click("button|Play").await;
    user.session().await;
    user.press("s").await;

    user.expect_texts("[role=tab][aria-selected=true]", &["Walk"]).await;
    user.expect_texts(&format!("{}[data-held] .seen .value", node("Add")), &["40", "2", "42"]).await;
    user.expect_texts(".line .words", &["42"]).await;
    let mut sessions = user.studio.sessions().await;
    let session = sessions.list(pinwheel_proto::ListSessionsRequest {}).await.unwrap().into_inner().sessions.remove(0);
    assert!(session.held);
    user.expect_texts(".seen strong", &[&format!("Red, tick {}", session.tick)]).await;
    user.keep_screenshot("held").await;

    user.press("F9").await;
    user.expect_count(".node[data-breakpoint]", 0).await;
    user.click("button|Pause").await;
    user.expect_count(".seen", 0).await;
    user.click("[role=tab]|Game").await;
    user.press("s").await;
    user.expect_texts(".line .words", &["42", "42"]).await;
    user.expect_count("button[aria-pressed=false]|Pause", 1).await;
}
