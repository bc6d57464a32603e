//! Mouse, gamepad and keys on their way into a game.

use crate::studio::*;
use pinwheel_model::Edit;
use serde_json::json;

#[tokio::test]
async fn clicks_hovering_and_the_wheel_reach_the_game_at_any_scale() {
    let mut game = framed();
    let red = add_box(&mut game, "Red", RED, [100.0, 50.0]);
    let logic = game.behavior(
        "Button",
        "c = on_click; x = log; c > x; c.x > x.message; r = on_click button:right; other = log message:right; r > other;
         w = on_mouse_wheel; turned = log; w > turned; w.delta > turned.message;
         up = on_update; h = is_hovered; s = select ifTrue:65280 ifFalse:16711680; p = properties picks:color sets:color;
         h.hovered > s.condition; s.result > p.$color; up > p",
    );
    game.place(&logic, Some(&red), [0.0; 2]);
    let user = User::editing(game).await;
    user.click("button|Play").await;
    user.click("button|Scale").await;
    user.choose("50 %").await;
    user.step(1).await;
    let at = user.view().await;
    user.click_at(at(0, 0)).await;
    user.step(1).await;
    user.expect_pixels(&[(at(50, 25), RED)]).await;

    user.click_at(at(60, 25)).await;
    user.click_with(at(60, 25), "right", 1).await;
    user.session().await;
    let sent = user.eval("document.querySelector('.game').dataset.sent").await;
    user.wheel(at(60, 25), 200.0).await;
    user.expect(&format!("document.querySelector('.game').dataset.sent != {sent}"), true).await;
    user.step(1).await;
    user.expect_texts(".line .words", &["120", "right", "2"]).await;
    user.expect_pixels(&[(at(50, 25), GREEN)]).await;
    user.expect_count("[role=menu]", 0).await;
}

#[tokio::test]
async fn an_action_follows_keys_and_a_gamepad_and_nothing_sticks_when_the_window_loses_focus() {
    let mut game = framed();
    let actions = json!([{ "name": "run", "positive": ["D", "LeftStickRight"], "negative": ["GamepadWest"] }]);
    game.apply(Edit::Set { id: None, key: "actions".into(), value: serde_json::from_value(actions).unwrap() });
    let logic = game.behavior("Run", "e = on_action action:run; a = log; e.pressed > a; e.value > a.message; b = log message:released; e.released > b");
    game.place(&logic, None, [0.0; 2]);
    let user = User::editing(game).await;
    user.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })).await;
    user.click("button|Play").await;
    let expect_after_input = async |sent: u32, lines: &[&str]| {
        user.expect(&format!("document.querySelector('.game').dataset.sent == {sent}"), true).await;
        user.step(1).await;
        user.expect_texts(".line .words", lines).await;
    };

    // No browser lets a test plug a gamepad in.
    user.eval("window.pad = { buttons: [{ value: 0 }, { value: 0 }, { value: 0 }], axes: [1, 0] }; navigator.getGamepads = () => [null, pad]").await;
    expect_after_input(1, &["1"]).await;
    user.eval("pad.axes[0] = 0; pad.buttons[2].value = 1").await;
    expect_after_input(3, &["1"]).await;
    user.eval("pad = null").await;
    expect_after_input(4, &["1", "released"]).await;

    for (sent, event) in [
        (6, "dispatchEvent(new Event('blur'))"),
        (8, "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))"),
    ] {
        user.eval("[...document.querySelectorAll('button')].find((it) => it.textContent == 'Clear').click()").await;
        user.key("d", true).await;
        expect_after_input(sent - 1, &["1"]).await;
        user.eval(event).await;
        user.key("d", false).await;
        expect_after_input(sent, &["1", "released"]).await;
    }
}

#[tokio::test]
async fn the_refresh_rate_changes_nothing_about_a_run() {
    let example = pinwheel_examples::find("first-game").unwrap();
    let user = User::opening(example, crate::driver::Backend::WebGl2, "&clock=manual").await;
    let mut runs = Vec::new();
    for hertz in [30, 60, 144] {
        user.eval(&format!(
            "requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 1000 / {hertz})"
        ))
        .await;
        user.click("button|Play").await;
        let mut hashes = Vec::new();
        for down in [true, false, true] {
            user.key("ArrowRight", down).await;
            user.step(7).await;
            let request = pinwheel_proto::GetRequest { id: user.session().await, pointers: Vec::new() };
            hashes.push(user.studio.sessions().await.get(request).await.unwrap().into_inner().hash);
        }
        user.key("ArrowRight", false).await;
        user.click("button|Stop").await;
        runs.push(hashes);
    }
    assert!(runs[0][0] != runs[0][1] && runs.iter().all(|run| *run == runs[0]), "{runs:?}");
}
