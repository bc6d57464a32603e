use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::container;

#[tokio::test]
async fn create_place_deviate_apply_and_unpack() {
    let mut game = framed();
    add_box(&mut game, "Red", RED, [-200.0, -100.0]);
    add_box(&mut game, "Green", GREEN, [-100.0, -100.0]);
    let user = User::editing(game).await;
    let at = user.view().await;
    let (first, second) = (at(-210, -90), at(90, 110));
    user.drag(at(-280, -160), at(-90, -90)).await;
    user.press("Control+g").await;
    user.expect_texts(ROWS, &["Camera", "Container", "Red", "Green"]).await;
    user.place("Container", at(150, 100)).await;
    user.expect_pixels(&[(first, RED), (at(-90, -90), GREEN), (second, RED)]).await;

    user.click_at(second).await;
    user.fill("#field-color", "#00f").await;
    user.expect_pixels(&[(first, RED), (second, BLUE)]).await;
    user.click_with(second, "right", 1).await;
    user.expect("all('[role=menuitem][aria-disabled=true]|Remove')[0].title.includes('belongs to a container')", true)
        .await;
    user.keep_screenshot("content-menu").await;
    user.press("Escape").await;
    user.click(&action("#field-color", "Reset")).await;
    user.expect_texts("[role=menuitem]", &["Reset to container", "Reset to asset"]).await;
    user.press("Escape").await;
    user.click(&action("#field-color", "Apply")).await;
    user.choose("Apply to container").await;
    user.expect_pixels(&[(first, BLUE), (second, BLUE)]).await;

    user.menu(&object("Container"), &["Unpack container"]).await;
    user.double_click(&asset("Container")).await;
    user.expect_texts(ROWS, &["Red", "Green"]).await;
    user.pull("left", user.centre(&asset("Container")).await, at(0, 100)).await;
    user.expect_count(".strokes .refused", 1).await;
    user.keep_screenshot("cycle").await;
    user.let_go("left", at(0, 100)).await;
    user.expect_words(".notice", "inside itself").await;
    user.menu(&object("Red"), &["Remove"]).await;
    user.click("[role=tab]|Scene").await;
    user.expect_pixels(&[(first, BLUE), (second, BACKGROUND), (at(210, 110), GREEN)]).await;
    assert!(user.saved_object("Red").await.id.contains('~'), "unpacked content keeps its derived id");
}

#[tokio::test]
async fn a_deep_override_survives_a_rename_a_reparent_a_copy_and_a_reload() {
    let mut game = framed();
    let scene = game.holder.clone();
    let [inner, outer] = ["Inner", "Outer"].map(|name| game.asset(&container::TYPE, name, &[]));
    game.holder = inner.clone();
    add_box(&mut game, "Base", GREEN, [0.0, 0.0]);
    add_box(&mut game, "Deep", RED, [80.0, 0.0]);
    game.holder = outer.clone();
    game.place(&inner, None, [0.0, 0.0]);
    game.holder = scene;
    for y in [-110.0, 110.0] {
        game.place(&outer, None, [-240.0, y]);
    }
    let user = User::editing(game).await;
    let at = user.view().await;
    user.click_at(at(-140, -90)).await;
    user.fill("#field-color", "#00f").await;

    user.double_click(&asset("Inner")).await;
    user.click(&object("Deep")).await;
    user.press("F2").await;
    user.type_text("Renamed").await;
    user.press("Enter").await;
    user.drag(user.centre(&object("Renamed")).await, user.centre(&object("Base")).await).await;
    user.click("[role=tab]|Scene").await;
    user.click(&object("Outer")).await;
    user.press("Control+c").await;
    user.hover(at(100, -110)).await;
    user.press("Control+v").await;

    assert_eq!(named(&user.saved().await, "Renamed")[2].world.position, dvec2(180.0, -110.0));
    user.reload_with("").await;
    user.expect_pixels(&[(at(-140, -90), BLUE), (at(200, -90), BLUE), (at(-140, 130), RED)]).await;
}
