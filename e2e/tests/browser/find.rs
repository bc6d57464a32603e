use crate::ears::add_tone;
use crate::studio::*;
use serde_json::json;

const TAB: &str = "[role=tab][aria-selected=true]";

#[tokio::test]
async fn anything_is_found_by_name_or_by_use_and_the_shortcuts_are_listed() {
    let mut game = framed();
    let hero = add_box(&mut game, "Hero", RED, [0.0; 2]);
    add_box(&mut game, "Treasure", GREEN, [9000.0, 0.0]);
    add_tone(&mut game, "Step", 400.0, 0.1);
    let walk = game.behavior("Walk", "var speed:1; v = variables picks:speed; m = move; n = play_sound sound:@Step");
    game.behavior("Land", "n = stop_sound sound:@Step");
    let placed = game.place(&walk, Some(&hero), [0.0; 2]);
    game.set(&placed, &[("speed", 2.into())]);
    let user = User::editing(game).await;
    let find = async |query| {
        user.press("Control+k").await;
        user.search(query).await;
    };

    user.click("button|Find anything").await;
    user.expect_count(".popup[data-central]", 1).await;
    user.keep_screenshot("finder").await;
    user.type_text("walk").await;
    user.expect("all('.item .detail').slice(0, 2).map((it) => it.textContent)", ["Behavior asset", "Object in Main"])
        .await;
    user.keep_screenshot("found").await;
    user.press("Escape").await;

    find("move").await;
    user.expect_texts(TAB, &["Walk"]).await;
    user.expect_texts(".subject h3", &["Move"]).await;
    find("treasure object").await;
    user.expect_texts(SELECTED_ROWS, &["Treasure"]).await;
    let at = user.view().await;
    user.expect_pixels(&[(at(20, 20), GREEN)]).await;
    user.click("#field-of-name").await;
    find("new sprite").await;
    user.expect_count(&asset("Sprite"), 1).await;

    user.menu(&asset("Step"), &["Find uses"]).await;
    user.expect_texts(".popup h4", &["Step is used in 2 places"]).await;
    user.keep_screenshot("uses").await;
    user.choose("Stop sound: Step").await;
    user.expect_texts(TAB, &["Land"]).await;
    user.expect_texts(".subject h3", &["Stop sound"]).await;

    find("speed").await;
    user.click(".inspector button|Options").await;
    user.choose("Find uses").await;
    user.expect_texts(".item .detail", &["Object in Main", "Node in Walk"]).await;
    user.choose("Walk").await;
    user.expect_texts("#field-speed", &["2"]).await;

    user.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": "?", "code": "Slash", "modifiers": 8 }))
        .await;
    user.expect_texts(".shortcuts li:nth-child(2):has(kbd + kbd) kbd", &["Ctrl+Shift+Z", "Ctrl+Y"]).await;
    user.expect("all('.shortcuts').map((it) => it.scrollHeight - it.clientHeight)", [0]).await;
    user.keep_screenshot("shortcuts").await;
    user.press("Escape").await;
    user.expect_count(".dialog", 0).await;
    user.expect_no_faults().await;
}
