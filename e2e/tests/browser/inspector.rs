use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::sprite;

#[tokio::test]
async fn overrides_show_gold_and_reset_and_apply() {
    let mut game = framed();
    let tile = game.asset(&sprite::TYPE, "Tile", &[("color", "#f00".into())]);
    for x in [-150.0, 150.0] {
        game.place(&tile, None, [x, -60.0]);
    }
    let user = User::editing(game).await;
    let at = user.view().await;
    let expect_colors = async |left, right| user.expect_pixels(&[(at(-140, -50), left), (at(140, -50), right)]).await;
    let gold = ".field[data-deviates] label";

    user.click_at(at(-140, -50)).await;
    user.expect_count(".inspector button|Reset", 0).await;
    for (button, left, right) in [("Reset", RED, RED), ("Apply", GREEN, GREEN)] {
        user.fill("#field-color", "#00ff00").await;
        expect_colors(GREEN, RED).await;
        user.expect(
            &format!("all({gold:?}).map((label) => label.textContent + getComputedStyle(label).color)"),
            ["Colorrgb(242, 193, 78)"],
        )
        .await;
        user.click(&action("#field-color", button)).await;
        expect_colors(left, right).await;
        user.expect_count(gold, 0).await;
    }
    user.fill("#field-color", "#00f").await;
    user.fill("#field-color", "#0f0").await;
    user.expect_count(gold, 0).await;

    user.menu(&object("Tile"), &["Select asset"]).await;
    user.expect_texts(gold, &["Color"]).await;
    user.expect_count(".inspector button|Apply", 0).await;
    user.click(&action("#field-color", "Reset")).await;
    expect_colors(0xffffff, 0xffffff).await;
}

#[tokio::test]
async fn numbers_follow_typing_stepping_and_scrubbing_one_undo_step_each() {
    let mut game = framed();
    add_box(&mut game, "Red", RED, [-150.0, -60.0]);
    let user = User::editing(game).await;
    let at = user.view().await;
    user.click(&object("Red")).await;

    user.click("#field-of-x").await;
    user.type_text("100.12345").await;
    user.expect_pixels(&[(at(110, -50), RED)]).await;
    user.press("Enter").await;
    user.expect_texts("#field-of-x", &["100.123"]).await;
    user.click("#field-of-x").await;
    user.press("Shift+ArrowUp").await;
    user.press("Enter").await;
    let field = user.centre("#field-of-x").await;
    user.drag(field, field - dvec2(40.0, 0.0)).await;
    for expected in ["70.123", "110.123", "100.123"] {
        user.expect_texts("#field-of-x", &[expected]).await;
        user.press("Control+z").await;
    }
    user.expect_texts("#field-of-x", &["-150"]).await;

    user.fill("#field-width", "wide").await;
    user.expect_words(".notice", "Width must be a number").await;
    user.click("#field-width").await;
    user.type_text("9").await;
    user.press("Escape").await;
    user.expect_texts("#field-width", &["64"]).await;
    user.expect_count("button[aria-disabled=true]|Undo", 1).await;
}

#[tokio::test]
async fn a_multi_selection_edits_together_and_opacity_anchor_blend_and_order_show() {
    let mut game = framed();
    let back = add_box(&mut game, "Back", BLUE, [-150.0, -60.0]);
    game.set(&back, &[("width", 128.into())]);
    game.object(&sprite::TYPE, "Front", Some(&back), [64.0, 0.0], &[("color", "#f00".into())]);
    let user = User::editing(game).await;
    let at = user.view().await;
    let (overlap, front_only) = (at(-100, -50), at(-70, -50));

    user.click(&object("Front")).await;
    user.click("#field-blend").await;
    user.choose("Add").await;
    user.expect_pixels(&[(overlap, 0xff00ff)]).await;
    user.press("Control+z").await;
    user.fill("#field-of-z", "-1").await;
    user.expect_pixels(&[(overlap, BLUE), (front_only, RED)]).await;
    user.fill("#field-anchorX", "0").await;
    user.expect_extent(RED, at(-86, -92), at(-22, -28), 1.0).await;

    user.key("Control", true).await;
    user.click(&object("Back")).await;
    user.key("Control", false).await;
    user.expect_texts(".subject h3", &["2 selected"]).await;
    user.expect("all('#field-width')[0].placeholder", "Mixed").await;
    user.keep_screenshot("mixed").await;
    user.fill("#field-opacity", "0.5").await;
    // Half of blue, and a quarter of red, over the background.
    user.expect_pixels(&[(at(-200, -50), 0x0e1199), (front_only, 0x551a26)]).await;
    user.click("#field-enabled").await;
    user.expect_pixels(&[(at(-200, -50), BACKGROUND), (front_only, BACKGROUND)]).await;
}
