//! The Script tab.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_geometry::dvec2;

#[tokio::test]
async fn the_time_bar_takes_a_game_of_scripts_back_and_forth() {
    let user = User::opening(pinwheel_examples::find("breakout").unwrap(), Backend::WebGl2, "&clock=manual").await;
    user.click("button|Play").await;
    user.step(10).await;
    for (key, ticks) in [("Enter", 10), ("Space", 100)] {
        user.press(key).await;
        user.step(ticks).await;
    }
    let (ball, bricks) = (user.game_value("/Ball/position").await, user.game_value("/Game/bricks").await);
    assert!(bricks.as_u64() < Some(36));
    let bar = user.bounds(".time-bar input").await;
    let along = |share: f64| dvec2(bar.min.x + 6.0 + (bar.size().x - 12.0) * share, bar.centre().y);
    for (share, tick, expected) in [(0.25, "30", &36.into()), (1.0, "120", &bricks)] {
        user.click_at(along(share)).await;
        user.expect("document.querySelector('.game').dataset.tick", tick).await;
        assert_eq!(user.game_value("/Game/bricks").await, *expected);
    }
    assert_eq!(user.game_value("/Ball/position").await, ball);
    user.press("Control+k").await;
    user.type_text("Ball flight").await;
    user.press("Enter").await;
    user.expect_count(".script textarea", 1).await;
    user.keep_screenshot("script").await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}
