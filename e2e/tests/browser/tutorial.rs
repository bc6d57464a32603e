//! docs/tutorial.md, section by section.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_e2e::Studio;
use pinwheel_geometry::{DVec2, dvec2};

const PLAYER: u32 = 0x4fa9f2;
const COIN: u32 = 0xffd24d;

impl User {
    async fn add_behavior(&self, owner: &str, query: &str) {
        self.menu(&object(owner), &["Add behavior…"]).await;
        self.search(query).await;
    }

    async fn new_square(&self, name: &str, side: &str, color: &str) {
        self.new_asset("Sprite", name).await;
        for (field, text) in [("#field-width", side), ("#field-height", side), ("#field-color", color)] {
            self.fill(field, text).await;
        }
    }

    /// Enter would begin another line.
    async fn write_lines(&self, field: &str, text: &str) {
        self.click(field).await;
        self.press("Control+a").await;
        self.type_text(text).await;
    }

    async fn pull_node_from(&self, port: &str, to: DVec2, query: &str) {
        self.drag(self.centre(port).await, self.centre(".stage").await + to).await;
        self.search(query).await;
    }
}

#[tokio::test]
async fn the_tutorial_leads_from_the_start_page_to_a_game_that_is_won() {
    let user = User::at_home(Studio::serve().await, Backend::WebGl2).await;
    user.fill("input|Project name", "Coin run").await;
    user.expect_texts(ROWS, &["Camera"]).await;
    user.reload_with("&clock=manual").await;
    user.expect_backend(Backend::WebGl2).await;
    the_player(&user).await;
    the_coins(&user).await;
    winning(&user).await;

    user.click("button|Play").await;
    user.step(1).await;
    assert_eq!(user.game_value("/Message/text").await, "Collect the coins");
    let at = user.view().await;
    user.expect_pixels(&[(at(0, 0), COIN), (at(120, 0), COIN)]).await;
    user.key("ArrowRight", true).await;
    user.step(240).await;
    assert_eq!(user.game_value("/Message/text").await, "You win!");
    user.expect_pixels(&[(at(0, 0), BACKGROUND), (at(120, 0), BACKGROUND), (at(310, 0), PLAYER)]).await;
    user.keep_screenshot("won").await;
    user.click("[role=tab]|Message behavior").await;
    user.step(1).await;
    user.expect_words(&format!("{} .live-value", node("Count")), "0").await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}

async fn the_player(user: &User) {
    let at = user.view().await;
    user.new_square("Player", "32", "4fa9f2").await;
    user.fill("#field-tags", "player").await;
    user.place("Player", at(-160, 0)).await;
    user.menu(&object("Player"), &["Add behavior…"]).await;
    user.keep_screenshot("library").await;
    user.search("top-down").await;
    user.add_behavior("Player", "Clamp at bounds").await;
    user.expect_texts(ROWS, &["Camera", "Player", "Player collider", "Top-down movement", "Clamp at bounds"]).await;

    user.click("button|Play").await;
    user.key("ArrowUp", true).await;
    user.step(30).await;
    user.key("ArrowUp", false).await;
    assert!(user.game_value("/Player/position/y").await.as_f64() < Some(-70.0));
    user.click("button|Stop").await;
}

async fn the_coins(user: &User) {
    let at = user.view().await;
    user.new_square("Coin", "20", "ffd24d").await;
    user.fill("#field-tags", "coin").await;
    user.place("Coin", at(0, 0)).await;
    user.menu(&object("Coin"), &["Add collider…", "New collider"]).await;
    user.click("#field-isTrigger").await;
    user.add_behavior("Coin", "Spin").await;
    user.add_behavior("Coin", "New behavior").await;
    user.add_node(user.centre(".stage").await + dvec2(-280.0, -140.0), "collision enter").await;
    user.pull_node_from(&port("On collision enter", "outputs", "out"), dvec2(40.0, -92.0), "destroy").await;
    user.expect_texts(".counts", &["2 nodes · 1 link"]).await;

    user.click("[role=tab]|Scene").await;
    user.click(&object("Coin")).await;
    user.press("Control+c").await;
    user.hover(at(120, 0)).await;
    user.press("Control+v").await;
    user.expect_count(&object("Spin"), 2).await;
}

async fn winning(user: &User) {
    let at = user.view().await;
    user.new_asset("Text", "Message").await;
    user.write_lines("#field-text", "Collect the coins").await;
    user.place("Message", at(0, -140)).await;
    user.add_behavior("Message", "New behavior").await;
    let centre = user.centre(".stage").await;
    user.add_node(centre + dvec2(-300.0, -200.0), "on update").await;
    user.pull_node_from(&port("On update", "outputs", "out"), dvec2(20.0, -160.0), "branch").await;
    user.pull_node_from(&port("Branch", "inputs", "condition"), dvec2(60.0, -40.0), "equals").await;
    user.fill("#field-b", "0").await;
    user.pull_node_from(&port("Equals", "inputs", "a"), dvec2(-60.0, 70.0), "count").await;
    user.pull_node_from(&port("Count", "inputs", "list"), dvec2(-160.0, 170.0), "objects with tag").await;
    user.fill("#field-tag", "coin").await;
    user.pull_node_from(&port("Branch", "outputs", "true"), dvec2(160.0, 40.0), "set text").await;
    user.write_lines("#field-of-port-text", "You win!").await;

    user.click("button|Tidy graph").await;
    user.expect_texts(".counts", &["6 nodes · 5 links"]).await;
    let mut before = None::<pinwheel_geometry::Rect>;
    for name in ["Objects with tag", "Count", "Equals", "Branch", "Properties"] {
        let rect = user.bounds(&node(name)).await;
        assert!(
            before.replace(rect).is_none_or(|before| before.max.x < rect.min.x),
            "{name} is right of what feeds it"
        );
    }
    user.keep_screenshot("tidy").await;
}
