use crate::driver::Backend;
use crate::studio::*;
use pinwheel_examples::Builder;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::{behavior, camera, scene};
use serde_json::json;

const HERO: u32 = 0xff9a3c;

#[tokio::test]
async fn the_example_plays_in_real_time_and_pauses() {
    let user = User::opening(pinwheel_examples::find("first-game").unwrap(), Backend::WebGl2, "").await;
    user.click(&object("Hero")).await;
    user.keep_screenshot("scene").await;
    user.press("Control+Enter").await;
    let at = user.view().await;
    user.expect_extent(HERO, at(-28, 72), at(24, 120), 1.0).await;
    user.key("ArrowRight", true).await;
    user.until(async || {
        user.extent_of(HERO)
            .await
            .is_none_or(|hero| hero.min.x > at(20, 0).x)
            .then_some(())
            .ok_or("it has not moved".into())
    })
    .await;

    user.press("Control+Enter").await;
    user.expect_count("button[aria-pressed=true]|Pause", 1).await;
    let mut sessions = user.studio.sessions().await;
    let mut list = async || sessions.list(pinwheel_proto::ListSessionsRequest {}).await.unwrap().into_inner().sessions;
    pinwheel_e2e::wait_until("the session is held", async || list().await[0].held).await;
    let held_at = list().await[0].tick;
    user.click("button|Pause").await;
    user.expect(&format!("all('.game')[0].dataset.tick > {held_at} + 5"), true).await;
    user.press("Escape").await;
    user.expect_texts("[role=tab][aria-selected=true]", &["Scene"]).await;
    pinwheel_e2e::wait_until("the session is gone", async || list().await.is_empty()).await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn keys_follow_their_position_and_never_stick_and_logs_and_errors_reach_the_console() {
    let mut game = framed();
    let mut graph = game.graph(&behavior::TYPE, "Keys");
    for (event, message) in [("on_key_down", "down"), ("on_key_up", "up")] {
        let (event, log) = (
            graph.node(event, [0.0; 2], &[("key", "W".into())]),
            graph.node("log", [0.0; 2], &[("message", message.into())]),
        );
        graph.wire(&event, "out", &log, "in");
    }
    let (space, endless) = (graph.node("on_key_down", [0.0; 2], &[]), graph.node("branch", [0.0; 2], &[]));
    graph.wire(&space, "out", &endless, "in");
    graph.wire(&endless, "false", &endless, "in");
    let keys = graph.asset;
    game.place(&keys, None, [0.0; 2]);
    let user = User::editing(game).await;
    let azerty =
        async |kind| user.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": "z", "code": "KeyW" })).await;
    user.click("button|Play").await;
    azerty("keyDown").await;
    azerty("keyUp").await;
    user.step(1).await;
    user.expect_texts(".line .words", &["down", "up"]).await;
    user.click("button|Clear").await;

    azerty("keyDown").await;
    user.click("[role=tab]|Scene").await;
    user.click("[role=tab]|Game").await;
    user.step(1).await;
    user.expect_texts(".line .words", &["down", "up"]).await;

    user.press("Space").await;
    let id = user.session().await;
    user.studio.sessions().await.step(pinwheel_proto::StepRequest { id, ticks: None }).await.unwrap_err();
    user.expect_texts(".line.error .code", &["E_GRAPH_RUNAWAY"]).await;
    user.expect_words(".notice", "Keys: A flow went more than 1000 nodes deep").await;
    user.expect_count("button|Play", 1).await;

    user.eval("setTimeout(() => { throw new Error('from a timer') }); faults.push = () => {}").await;
    user.expect_words(".line.error", "from a timer").await;
    user.keep_screenshot("console").await;

    user.click(".line.error button").await;
    user.expect_texts("[role=tab][aria-selected=true]", &["Keys"]).await;
    user.expect_words(".inspector", "Branch").await;
}

#[tokio::test]
async fn the_game_tab_previews_at_each_scale_and_play_starts_the_chosen_scene() {
    let mut game = Builder::new("Scenes");
    game.holder = game.asset(&scene::TYPE, "Other", &[("background", "#00f".into())]);
    game.object(
        &camera::TYPE,
        "Camera",
        None,
        [0.0; 2],
        &[("width", 200.into()), ("height", 100.into()), ("zoom", 0.5.into())],
    );
    add_box(&mut game, "Red", RED, [200.0, 0.0]);
    let user = User::editing(game).await;
    user.click("[role=tab]|Game").await;
    user.expect_count("strong|No active camera", 1).await;
    user.keep_screenshot("no-camera").await;

    user.double_click(&asset("Other")).await;
    user.click("[role=tab]|Game").await;
    let stage = user.bounds(".stage").await;
    for (label, scale) in [("50 %", 0.5), ("Fit", (stage.size().x - 2.0) / 200.0), ("Auto", 3.0)] {
        user.click("button|Scale").await;
        user.choose(label).await;
        let at = |x, y| stage.centre() + dvec2(x, y) * scale;
        user.expect_extent(BLUE, at(-100.0, -50.0), at(100.0, 50.0), 1.0).await;
        user.expect_extent(RED, at(84.0, -16.0), at(100.0, 16.0), 1.5).await;
    }

    let expect_play_shows_camera = async |shows: bool| {
        user.click("button|Play").await;
        user.step(1).await;
        user.expect_count(".game canvas", shows.into()).await;
        user.click("button|Stop").await;
    };
    expect_play_shows_camera(false).await;
    user.menu(&asset("Other"), &["Set as start scene"]).await;
    expect_play_shows_camera(true).await;
    user.double_click(&asset("Main")).await;
    user.click("button|Menu").await;
    user.choose("Project settings…").await;
    user.click("#setting-playFrom").await;
    user.choose("Active scene").await;
    user.press("Escape").await;
    expect_play_shows_camera(false).await;
}

#[tokio::test]
#[should_panic(expected = "the page reported")]
async fn a_console_error_fails_the_test_that_saw_it() {
    let window = crate::driver::Window::open(Backend::WebGl2).await;
    window.go("data:text/html,<script>Promise.reject('unhandled')</script>").await;
    window.expect("'a report'", "heard").await;
}
