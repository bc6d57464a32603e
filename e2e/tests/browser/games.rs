//! Each example is played from its title to its end, by the keys of its scenario.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_e2e::workspace_root;
use pinwheel_kit::json::from_struct;
use pinwheel_proto::GetRequest;
use serde_json::Value;

impl User {
    /// Asks the running session.
    pub async fn game_value(&self, pointer: &str) -> Value {
        let request = GetRequest { id: self.session().await, pointers: vec![pointer.into()] };
        let values = self.studio.sessions().await.get(request).await.unwrap().into_inner().values.unwrap();
        from_struct(values)[pointer].take()
    }

    async fn game_key(&self, name: &Value, down: bool) {
        match name.as_str().unwrap() {
            arrow @ ("Left" | "Right" | "Up" | "Down") => self.key(&format!("Arrow{arrow}"), down).await,
            letter if letter.len() == 1 => self.key(&letter.to_lowercase(), down).await,
            other => self.key(other, down).await,
        }
    }

    /// A screen's heading is the only thing of its colour that is this wide.
    async fn expect_heading(&self, color: u32) {
        let is_shown = async || self.extent_of(color).await.is_some_and(|extent| extent.size().x > 150.0);
        self.until(async || is_shown().await.then_some(()).ok_or(format!("no heading in {color:06x}"))).await;
    }
}

async fn play_to_the_end(game: &str, [title, ending]: [u32; 2]) {
    let user = User::opening(pinwheel_examples::find(game).unwrap(), Backend::WebGl2, "&clock=manual").await;
    user.keep_screenshot("scene").await;
    user.click("button|Play").await;
    let scenario = std::fs::read(workspace_root().join(format!("examples/scenarios/{game}.json"))).unwrap();
    let scenario: Value = serde_json::from_slice(&scenario).unwrap();
    let steps = scenario["steps"].as_array().unwrap();
    for (index, step) in steps.iter().enumerate() {
        if let Some(key) = step.get("key") {
            user.game_key(key, step["value"] == 1).await;
        } else if let Some(key) = step.get("tap") {
            user.game_key(key, true).await;
            user.step(1).await;
            user.game_key(key, false).await;
        } else if let Some(pointer) = step["expect"].as_str() {
            assert_eq!(user.game_value(pointer).await, step["equals"], "{pointer} at step {index}");
        } else {
            user.step(step["step"].as_u64().unwrap() as u32).await;
        }
        if index == 0 {
            user.expect_heading(title).await;
        }
        if index % (steps.len() / 4) == 0 {
            user.keep_screenshot(&format!("step-{index:03}")).await;
        }
    }
    user.expect_heading(ending).await;
    user.keep_screenshot("end").await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn the_platformer_is_won() {
    play_to_the_end("platformer", [0xf7893b, 0xffd24d]).await;
}

#[tokio::test]
async fn tetris_clears_lines_and_ends() {
    play_to_the_end("tetris", [0x7be8e0, 0xe5484d]).await;
}

#[tokio::test]
async fn the_arena_is_won() {
    play_to_the_end("arena", [0xe5484d, 0x6fce5a]).await;
}

#[tokio::test]
async fn breakout_loses_bricks_and_ends() {
    play_to_the_end("breakout", [0xf7893b, 0xe5484d]).await;
}

#[tokio::test]
async fn each_game_begins_in_real_time() {
    let cases = [
        ("platformer", "ArrowRight", "/Savings/coins"),
        ("tetris", "ArrowDown", "/Game/score"),
        ("arena", "w", "/Match/wave"),
        ("breakout", "Space", "/Game/score"),
    ];
    for (game, key, pointer) in cases {
        let user = User::opening(pinwheel_examples::find(game).unwrap(), Backend::WebGl2, "").await;
        let becomes = async |pointer, is_right: fn(&Value) -> bool| {
            user.until(async || {
                is_right(&user.game_value(pointer).await).then_some(()).ok_or(format!("{pointer} in {game}"))
            })
            .await;
        };
        user.click("button|Play").await;
        becomes("/Title screen/enabled", |shown| *shown == true).await;
        user.expect("all('.game')[0].dataset.tick > 5", true).await;
        user.press("Enter").await;
        becomes("/Title screen/enabled", |shown| *shown == false).await;
        user.key(key, true).await;
        becomes(pointer, |count| count.as_f64() > Some(0.0)).await;
        user.expect_count(".line", 0).await;
        user.expect_no_faults().await;
    }
}
