use crate::driver::{Backend, Window};
use crate::studio::*;
use pinwheel_e2e::Studio;
use pinwheel_geometry::dvec2;

/// Red follows the host's arrow keys, and Green those of player 1.
fn duel() -> pinwheel_examples::Builder {
    let mut game = framed();
    game.apply(serde_json::from_value(serde_json::json!({"op": "rename", "name": "<b>Duel</b>"})).unwrap());
    for (player, name, color, y) in [(0, "Red", RED, -64.0), (1, "Green", GREEN, 64.0)] {
        let owner = add_box(&mut game, name, color, [0.0, y]);
        let source = format!(
            "up = on_update; keys = player_axis_input player:{player}; m = move scale:10; up > m; keys.x > m.dx"
        );
        let walk = game.behavior(&format!("Walk {name}"), &source);
        game.place(&walk, Some(&owner), [0.0; 2]);
    }
    game
}

async fn link(window: &Window, label: &str) -> String {
    window.bounds(&format!("input|{label}")).await;
    window.eval(&format!("all('input|{label}')[0].value")).await.as_str().unwrap().to_owned()
}

/// On the player's page, where the camera's picture is doubled.
async fn expect_boxes(window: &Window, red: f64, green: f64) {
    let sides = |x: f64, y, color| {
        [(-60.0, color), (60.0, color), (-68.0, BACKGROUND)].map(|(dx, color)| (dvec2(640.0 + 2.0 * x + dx, y), color))
    };
    window.expect_pixels(&[sides(red, 232.0, RED), sides(green, 488.0, GREEN)].concat()).await;
}

#[tokio::test]
async fn the_token_is_asked_for_once_and_guests_play_by_link_and_by_invitation_through_crashes() {
    let studio = Studio::serve_with(&[("PINWHEEL_TOKEN", "open sesame")]).await;
    studio
        .http
        .post(format!("{}/api/projects", studio.url))
        .json(&duel().project)
        .send()
        .await
        .unwrap()
        .error_for_status()
        .unwrap();
    let (user, guest) = tokio::join!(User::at_home(studio, Backend::WebGl2), Window::open(Backend::WebGl2));
    user.fill("input|Token", "guess").await;
    user.expect_words(".login .problem", "That is not this studio's token.").await;
    user.keep_screenshot("token").await;
    user.fill("input|Token", "open sesame").await;
    user.click(".projects a .name").await;
    user.expect_texts(".project-menu", &["<b>Duel</b>"]).await;
    user.reload_with("&clock=manual").await;
    user.expect_backend(Backend::WebGl2).await;
    user.expect_count(".login", 0).await;

    user.click("button|Play").await;
    user.step(1).await;
    user.click("button|Share").await;
    user.click("button|Create link").await;
    let (play_link, invitation) = (link(&user, "Play link").await, link(&user, "Invitation").await);
    user.click("button|Copy invitation").await;
    user.expect_texts("button|Copy invitation", &["Copied"]).await;
    user.keep_screenshot("share").await;
    user.click("button|Close (Esc)").await;

    guest.go(&format!("{invitation}?clock=manual")).await;
    guest.bounds("button|Watch").await;
    guest.keep_screenshot("invited").await;
    guest.click("button|Join as a player").await;
    guest.expect_texts(".standing", &["Player 1"]).await;
    user.click(".game canvas").await;
    user.key("ArrowLeft", true).await;
    guest.key("ArrowRight", true).await;
    let step = async |ticks| {
        session_in(&guest).await;
        user.step(ticks).await;
    };
    step(5).await;
    expect_boxes(&guest, -50.0, 50.0).await;

    // The keys stay down throughout.
    for (process, x) in [("sessions", 100.0), ("gateway", 150.0)] {
        user.studio.take_away(process).await;
        user.expect_words(".notice", "Reconnecting to the game…").await;
        guest.expect_texts(".standing", &["Reconnecting…"]).await;
        user.studio.bring_back(process).await;
        user.expect_texts(".notice", &[""]).await;
        guest.expect_texts(".standing", &["Player 1"]).await;
        step(5).await;
        expect_boxes(&guest, -x, x).await;
    }
    guest.keep_screenshot("joined").await;
    user.click("button|Stop").await;
    guest.expect_words(".curtain", "The game has ended.").await;
    guest.key("ArrowRight", false).await;

    guest.go(&play_link).await;
    expect_boxes(&guest, 0.0, 0.0).await;
    guest.click("button|Invite").await;
    assert!(link(&guest, "Invitation").await.ends_with(&session_in(&guest).await));
    guest.keep_screenshot("inviting").await;
    user.click("button|Share").await;
    user.click("button|Stop sharing").await;
    user.bounds("button|Create link").await;
    guest.go(&play_link).await;
    guest.expect_words(".opening", "Ask whoever sent you the link").await;
    guest.keep_screenshot("revoked").await;
    guest.go(&user.studio.url).await;
    guest.bounds("input|Token").await;
}
