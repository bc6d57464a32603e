use crate::ears::add_tone;
use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::variables;
use pinwheel_model::{Edit, Variable};
use serde_json::json;

const GAMEPAD: &str = "navigator.getGamepads = () => [{ buttons: [{ value: window.south ?? 0 }], axes: [] }]";
const HIDDEN: &str = "((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
})";

#[tokio::test]
async fn a_game_plays_full_window_with_sound_saved_values_and_a_gamepad_and_starts_again() {
    let mut game = framed();
    let hero = add_box(&mut game, "Hero", RED, [0.0; 2]);
    add_tone(&mut game, "Tune", 400.0, 0.2);
    let saved = game.asset(&variables::TYPE, "Saved", &[("persistent", true.into())]);
    game.apply(Edit::declare(&saved, vec![Variable::holding("x", 0)]));
    let source = "go = on_start; music = play_music sound:@Tune fade:0; go > music;
        up = on_update; read = variables variables:@Saved picks:x; put = set_position; read.$x > put.x; up > put;
        pad = on_key_down key:GamepadSouth; next = add b:100; read.$x > next.a;
        write = variables variables:@Saved picks:x sets:x; next.result > write.$x; pad > write;
        escape = on_key_down key:Escape; escape > write; quit = on_key_down key:Q; end = stop_game; quit > end;
        fault = on_key_down key:B; endless = branch; fault > endless; endless.false > endless";
    let logic = game.behavior("Logic", source);
    game.place(&logic, Some(&hero), [0.0; 2]);
    let user = User::editing(game).await;
    let url = format!("{}/play/{}", user.studio.url, user.project_id().await);
    user.open_ears().await;

    // At 1280 by 720 the camera's picture is exactly doubled.
    let expect_hero_at = async |x: f64| {
        let [min, max] = [-64.0, 64.0].map(|side| dvec2(640.0 + 2.0 * x, 360.0) + side);
        user.expect_extent(RED, min, max, 0.0).await;
    };
    user.go(&format!("{url}?clock=manual")).await;
    user.step(20).await;
    expect_hero_at(0.0).await;
    user.expect_pixels(&[(dvec2(0.0, 0.0), BACKGROUND), (dvec2(1279.0, 719.0), BACKGROUND)]).await;
    user.expect_count(".toolbar, .panel, [role=tab], .curtain", 0).await;
    user.expect("all('.muted-game').map((it) => getComputedStyle(it).opacity)", ["1"]).await;
    user.keep_screenshot("muted").await;
    user.press("a").await;
    user.expect_levels(&[(400, 40, 40)]).await;
    user.expect_count(".muted-game", 0).await;

    for (is_hidden, state) in [(true, "suspended"), (false, "running")] {
        user.eval(&format!("{HIDDEN}({is_hidden})")).await;
        user.expect("contexts[0].state", state).await;
    }

    user.press("Escape").await;
    user.step(1).await;
    expect_hero_at(100.0).await;
    user.eval(&format!("{GAMEPAD}; window.south = 1; window.sent = all('.game')[0].dataset.sent")).await;
    user.expect("all('.game')[0].dataset.sent !== sent", true).await;
    user.step(1).await;
    expect_hero_at(200.0).await;
    user.eval("window.south = 0").await;

    let last_step = async |key| {
        user.press(key).await;
        let request = pinwheel_proto::StepRequest { id: user.session().await, ticks: None };
        user.studio.sessions().await.step(request).await.is_ok()
    };
    assert!(last_step("q").await);
    user.expect_words(".curtain", "The game has ended.").await;
    user.expect_silence().await;
    user.keep_screenshot("ended").await;
    user.press("Enter").await;
    user.step(1).await;
    expect_hero_at(200.0).await;
    assert!(!last_step("b").await);
    user.expect_words(".curtain .problem", "Logic: A flow went more than").await;

    user.click("a|Open in the editor").await;
    user.click("button|Menu").await;
    user.choose("Play full-window").await;
    user.until(async || {
        let targets = user.call("Target.getTargets", json!({})).await;
        let is_open = targets["targetInfos"].as_array().unwrap().iter().any(|target| target["url"] == url);
        is_open.then_some(()).ok_or(format!("the tabs are {targets}"))
    })
    .await;
}

#[tokio::test]
async fn an_unknown_project_is_named_and_leads_to_the_others() {
    let user = User::editing(framed()).await;
    user.go(&format!("{}/play/no%20such", user.studio.url)).await;
    user.expect_words("[role=alert]", "There is no project with the id \"no such\".").await;
    user.keep_screenshot("unknown").await;
    user.click("a|See all projects").await;
    user.click("a|Play Test").await;
    user.expect("all('.player .game')[0].dataset.tick > 5", true).await;
}
