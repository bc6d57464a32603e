//! Picture rules: recording them, their status lights, and importing a game of Codako's.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_geometry::{DVec2, dvec2};
use serde_json::json;

const HERO: u32 = 0xf7893b;
const ROCK: u32 = 0x8b8fb0;
const BOARD: u32 = 0x2a3247;
const TURN_TICKS: u32 = 30;

impl User {
    /// The middle of a square of a board that shows nine by five, counted from the main actor's.
    async fn square(&self, board: &str, x: f64, y: f64) -> DVec2 {
        let bounds = self.bounds(&format!(".board[aria-label={board}] .squares")).await;
        bounds.centre() + dvec2(x, -y) * bounds.size().x / 9.0
    }

    async fn demonstrate(&self, from: f64, to: f64) {
        self.drag(self.square("After", from, 0.0).await, self.square("After", to, 0.0).await).await;
    }

    async fn finish_rule(&self, name: &str) {
        self.click("button|A key").await;
        self.search("Right").await;
        self.expect_words(".conditions", "is pressed").await;
        self.fill(".recorder input|Rule name", name).await;
        self.keep_screenshot(name).await;
        self.click("button|Done").await;
    }

    async fn expect_lights(&self, list: &str, lights: &[&str]) {
        self.expect(&format!("all('{list} .lamp').map((it) => it.ariaLabel)"), lights).await;
    }
}

#[tokio::test]
async fn a_walk_and_a_push_are_recorded_played_and_stepped_back() {
    let user = User::editing(framed()).await;
    for (name, x) in [("Hero", -65), ("Rock", 25)] {
        user.new_asset("Character", name).await;
        user.click("[role=tab]|Scene").await;
        user.place(name, user.view().await(x, 9)).await;
    }
    user.expect_texts(ROWS, &["Camera", "Grid", "Hero", "Rock"]).await;
    let at = user.view().await;
    user.expect_pixels(&[(at(-72, 12), HERO), (at(-20, 12), BOARD), (at(8, 12), ROCK)]).await;
    user.keep_screenshot("scene").await;

    user.press("Escape").await;
    user.click("button|Record a rule").await;
    user.click_at(at(-60, 0)).await;
    user.expect_words(".recorder .next", "drag an actor in the After picture").await;
    user.keep_screenshot("recording").await;
    user.demonstrate(0.0, 1.0).await;
    user.expect_words(".recorder .actions", "Move Hero 1 right").await;
    user.expect_pixels(&[(user.square("Before", 0.0, 0.0).await, HERO), (user.square("After", 1.0, 0.0).await, HERO)])
        .await;
    user.finish_rule("Walk").await;

    user.click("button|Record a rule").await;
    user.drag(user.square("Before", 2.0, 0.0).await, user.square("Before", 1.0, 0.0).await).await;
    user.drag(user.centre(".board[aria-label=Before] [data-edge=Top]").await, user.square("Before", 0.0, 1.4).await)
        .await;
    user.click("button|Ignore").await;
    user.click_at(user.square("Before", 0.0, 1.0).await).await;
    user.expect_count(".board .ignored", 2).await;
    user.click("button|Move").await;
    user.demonstrate(1.0, 2.0).await;
    user.demonstrate(0.0, 1.0).await;
    user.finish_rule("Push").await;
    user.expect_texts(".rule input", &["Push", "Walk"]).await;
    user.press("Control+z").await;
    user.expect_texts(".rule input", &["Walk"]).await;
    user.press("Control+Shift+z").await;
    let below_walk = user.bounds(".rule[aria-label=Walk]").await.corners()[3] + dvec2(60.0, -8.0);
    user.drag(user.centre(".rule[aria-label=Push] .status").await, below_walk).await;
    user.expect_texts(".rule input", &["Walk", "Push"]).await;
    let saved = user.saved().await;
    assert_eq!(saved.assets().find(|asset| *asset.name == *"Hero").unwrap().rules.len(), 2);

    user.click("button|Play").await;
    user.click(&object("Hero")).await;
    user.key("ArrowRight", true).await;
    user.step(2 * TURN_TICKS).await;
    user.key("ArrowRight", false).await;
    user.step(TURN_TICKS - 1).await;
    let at = user.view().await;
    user.expect_pixels(&[(at(-20, 0), BOARD), (at(20, 0), HERO), (at(60, 0), ROCK)]).await;
    user.expect_lights(".inspector", &["failed", "fired"]).await;
    user.keep_screenshot("playing").await;
    user.step(1).await;
    user.click("[role=tab]|Hero").await;
    user.expect_lights(".rules", &["failed", "failed"]).await;
    user.expect_words(".rule[aria-label=Push] .cause", "but no key was pressed").await;
    user.expect_words(".rule[aria-label=Walk] .cause", "The square 1 right should be empty, but someone is there.")
        .await;
    user.expect_count(".rule[aria-label=Walk] .wrong", 1).await;
    user.expect_count(".rule[aria-label=Push] [data-holds=false]", 1).await;
    user.keep_screenshot("lights").await;

    for control in ["[role=tab]|Game", "button|One tick back", "[role=tab]|Hero"] {
        user.click(control).await;
    }
    user.expect_lights(".rules", &["failed", "fired"]).await;
    user.click("button|One turn back").await;
    user.expect_lights(".rules", &["fired", "untried"]).await;
    user.expect_words(".turn", "Hero in turn 1").await;
    user.click("[role=tab]|Game").await;
    let at = user.view().await;
    user.expect_pixels(&[(at(-20, 0), HERO), (at(20, 0), ROCK), (at(60, 0), BOARD)]).await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn a_codako_game_is_imported_from_the_menu_with_its_images() {
    let user = User::editing(framed()).await;
    let png = std::fs::read(user.write_image("red.png", &paint(40, 40, |_, _| RED))).unwrap();
    let embedded =
        format!("data:image/png;base64,{}", base64::Engine::encode(&base64::engine::general_purpose::STANDARD, png));
    let sheet = json!({ "appearances": { "here": [embedded], "away": [format!("{}/away.png", user.studio.url)] } });
    let actor = json!({ "characterId": "c", "position": { "x": 1, "y": 0 }, "appearance": "here" });
    let stage = json!({ "name": "Meadow", "width": 2, "height": 2, "background": "lime", "actors": { "a": actor } });
    let save = json!({ "name": "Old game", "data": { "characters": { "c": { "name": "Ant", "spritesheet": sheet } }, "world": { "stages": { "s": stage } } } });
    let path = user.folder.path().join("old.json");
    std::fs::write(&path, save.to_string()).unwrap();
    user.click("button|Menu").await;
    user.pick_files("[role=menuitem]|Import…", &[&path]).await;
    user.expect_texts(ROWS, &["Meadow", "Camera", "Ant"]).await;
    user.expect_words(".line", "which is never fetched").await;
    user.click("[role=tab]|Game").await;
    user.until(async || {
        let extents = user.extent_of(RED).await.zip(user.extent_of(GREEN).await);
        let is_top_right = extents
            .is_some_and(|(ant, stage)| ant.corners()[1] == stage.corners()[1] && ant.size() * 2.0 == stage.size());
        is_top_right.then_some(()).ok_or(format!("the ant and the stage cover {extents:?}"))
    })
    .await;
}

#[tokio::test]
async fn the_rules_of_boulders_are_listed_with_their_pictures_and_switched_off() {
    let user = User::opening(pinwheel_examples::find("boulders").unwrap(), Backend::WebGl2, "&clock=manual").await;
    user.double_click(&asset("Miner")).await;
    user.expect_count(".rule-group", 4).await;
    user.expect_pixels(&[(user.centre(".rule[aria-label='Take a gem'] .figure").await + dvec2(0.0, 3.0), 0x4fa9f2)])
        .await;
    user.click(".rule[aria-label=Dig] button|Switched on").await;
    user.expect_count(".rule[data-off]", 1).await;
    user.keep_screenshot("list").await;
    user.double_click(".rule[aria-label='Take a gem'] .pictures").await;
    user.expect_words(".recorder .actions", "Remove Gem").await;
    user.keep_screenshot("reopened").await;
    user.click("button|Cancel").await;
    user.click(".look").await;
    user.fill(".appearance-form input|Columns", "2").await;
    user.expect_count(".footprint button", 2).await;
    user.keep_screenshot("look").await;
    user.expect_no_faults().await;
}
