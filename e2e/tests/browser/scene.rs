use crate::studio::*;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{clip, collider, sprite};

async fn two_boxes() -> User {
    let mut game = framed();
    add_box(&mut game, "Red", RED, [-150.0, -60.0]);
    add_box(&mut game, "Green", GREEN, [-120.0, -60.0]);
    User::editing(game).await
}

#[tokio::test]
async fn selecting_moving_undoing_and_pasting() {
    let user = two_boxes().await;
    let at = user.view().await;
    for expected in ["Green", "Red", "Green"] {
        user.click_at(at(-135, -50)).await;
        user.expect_texts(SELECTED_ROWS, &[expected]).await;
    }
    for (modifier, expected) in [("Control", &["Red", "Green"][..]), ("Shift", &["Green"])] {
        user.key(modifier, true).await;
        user.click_at(at(-170, -50)).await;
        user.key(modifier, false).await;
        user.expect_texts(SELECTED_ROWS, expected).await;
    }
    user.click_at(at(200, 100)).await;
    user.expect_texts(SELECTED_ROWS, &[]).await;
    user.drag(at(-250, -140), at(-140, -70)).await;
    user.expect_texts(SELECTED_ROWS, &["Red", "Green"]).await;

    user.drag(at(-170, -50), at(-170, 70)).await;
    let (moved, unmoved) = (
        [(at(-170, 70), RED), (at(-100, 70), GREEN)],
        [(at(-170, -50), RED), (at(-100, -50), GREEN), (at(-170, 70), BACKGROUND)],
    );
    for (chord, pixels) in
        [("Control+z", &unmoved[..]), ("Control+Shift+z", &moved), ("Control+z", &unmoved), ("Control+y", &moved)]
    {
        user.press(chord).await;
        user.expect_pixels(pixels).await;
    }
    user.pull("left", at(-170, 70), at(100, 70)).await;
    user.expect_pixels(&[(at(100, 70), RED)]).await;
    user.press("Escape").await;
    user.let_go("left", at(100, 70)).await;
    user.expect_pixels(&moved).await;

    user.press("Control+c").await;
    user.hover(at(200, -100)).await;
    user.press("Control+v").await;
    user.expect_pixels(&[(at(165, -90), RED), (at(235, -90), GREEN)]).await;
    user.press("Delete").await;
    user.menu(&object("Red"), &["Copy"]).await;
    user.menu(&object("Red"), &["Paste"]).await;
    let reds: Vec<_> = named(&user.saved().await, "Red").iter().map(|red| red.position.xy()).collect();
    assert_eq!(reds, [dvec2(-150.0, 60.0), dvec2(-118.0, 92.0)]);
}

#[tokio::test]
async fn the_gizmo_resizes_and_turns_and_the_grid_snaps() {
    let mut game = framed();
    add_box(&mut game, "Red", RED, [-150.0, -60.0]);
    let user = User::editing(game).await;
    let at = user.view().await;
    user.click_at(at(-150, -50)).await;
    user.drag(at(-118, -28), at(-62, -52)).await;
    user.expect_extent(RED, at(-182, -92), at(-62, -52), 1.0).await;
    user.keep_screenshot("gizmo").await;

    user.key("Shift", true).await;
    user.drag(user.centre(".knob").await, at(-20, -68)).await;
    user.key("Shift", false).await;
    user.expect_extent(RED, at(-142, -132), at(-102, -12), 1.0).await;
    let red = user.saved_object("Red").await;
    assert_eq!(["width", "height", "rotation"].map(|key| value(&red, key)), [120.into(), 40.into(), 90.into()]);

    user.click("button|Snap to grid").await;
    user.drag(at(-122, -72), at(101, 70)).await;
    assert_eq!(user.saved_object("Red").await.position.xy(), dvec2(96.0, 64.0));
    for _ in 0..4 {
        user.press("Control+z").await;
    }
    user.expect_extent(RED, at(-182, -92), at(-118, -28), 1.0).await;
}

#[tokio::test]
async fn zoom_follows_the_distance_scrolled_and_stays_under_the_pointer() {
    let user = two_boxes().await;
    let at = user.view().await;
    let corner = at(-182, -92);
    for with_ctrl in [false, true] {
        user.key("Control", with_ctrl).await;
        for _ in 0..60 {
            user.wheel(corner, -2.0).await;
        }
        user.expect_texts(".zoom", &["120 %"]).await;
        user.expect_extent(RED, corner, corner + dvec2(30.0, 64.0) * 1.197, 1.0).await;
        user.wheel(corner, 120.0).await;
        user.expect_texts(".zoom", &["100 %"]).await;
    }
    user.key("Control", false).await;
    user.expect("[visualViewport.scale, devicePixelRatio]", [1, 1]).await;

    for (step, (key, button)) in (1..).zip([("Space", "left"), ("Shift", "left"), ("x", "middle")]) {
        user.key(key, true).await;
        user.pull(button, at(200, 120), at(230, 130)).await;
        user.let_go(button, at(230, 130)).await;
        user.key(key, false).await;
        user.expect_extent(RED, at(-182 + 30 * step, -92 + 10 * step), at(-152 + 30 * step, -28 + 10 * step), 1.0)
            .await;
    }
    user.click("button|Fit").await;
    user.expect_texts(".zoom", &["107 %"]).await;
    assert_eq!(user.saved().await.revision, 1, "looking around edits nothing");
}

#[tokio::test]
async fn the_hierarchy_parents_reorders_unparents_and_folds() {
    let mut game = framed();
    let red = add_box(&mut game, "Red", RED, [-150.0, -60.0]);
    game.set(&red, &[("rotation", 90.into()), ("scale", 2.into()), ("mirrorX", true.into())]);
    game.object(&sprite::TYPE, "Green", None, [120.0, 60.0], &[("color", "#0f0".into()), ("height", 20.into())]);
    let user = User::editing(game).await;
    let at = user.view().await;
    let row = async |name| user.centre(&object(name)).await;

    user.drag(row("Green").await, row("Red").await).await;
    user.expect_texts(".hierarchy [aria-level='2']", &["Green"]).await;
    user.expect_extent(GREEN, at(88, 50), at(152, 70), 1.0).await;
    assert_eq!(value(&user.saved_object("Green").await, "scale"), 0.5.into());

    user.pull("left", row("Red").await, row("Green").await).await;
    user.expect_words(".carried[data-refused]", "inside itself").await;
    user.let_go("left", row("Green").await).await;
    user.drag(row("Red").await, row("Camera").await - dvec2(0.0, 10.0)).await;
    user.expect_texts(ROWS, &["Red", "Green", "Camera"]).await;
    user.click(".hierarchy [aria-expanded] .twisty").await;
    user.expect_texts(ROWS, &["Red", "Camera"]).await;
    user.press("ArrowRight").await;

    user.drag(row("Green").await, row("Camera").await + dvec2(0.0, 80.0)).await;
    user.expect_texts(".hierarchy [aria-level='1']", &["Red", "Camera", "Green"]).await;
    user.expect_extent(GREEN, at(88, 50), at(152, 70), 1.0).await;
    user.press("Control+z").await;
    user.menu(&object("Green"), &["Unparent"]).await;
    user.expect_count(".hierarchy [aria-level='2']", 0).await;
}

#[tokio::test]
async fn a_clip_area_cuts_pixels_and_clicks_and_a_symbol_drags_its_object() {
    let mut game = framed();
    let area = game.object(&clip::TYPE, "Window", None, [-150.0, -60.0], &[]);
    game.object(
        &sprite::TYPE,
        "Wide",
        Some(&area),
        [0.0, 40.0],
        &[("color", "#f00".into()), ("width", 240.into()), ("height", 20.into())],
    );
    game.object(&collider::TYPE, "Zone", None, [150.0, -60.0], &[("isTrigger", true.into())]);
    let user = User::editing(game).await;
    let at = user.view().await;
    user.expect_extent(RED, at(-214, -30), at(-86, -10), 1.0).await;
    for (x, expected) in [(-100, &["Wide"][..]), (-60, &[])] {
        user.click_at(at(x, -20)).await;
        user.expect_texts(SELECTED_ROWS, expected).await;
    }
    user.expect_count(".strokes [style='stroke:#f59e42']", 1).await;
    let symbol = user.centre(".symbol|Zone").await;
    user.drag(symbol, symbol + dvec2(0.0, 100.0)).await;
    assert_eq!(user.saved_object("Zone").await.position.xy(), dvec2(150.0, 40.0));
}

#[tokio::test]
async fn ten_thousand_objects_list_only_what_is_on_screen_and_edit_in_place() {
    let mut game = framed();
    let dot = game.asset(&sprite::TYPE, "Dot", &[("width", 2.into()), ("height", 2.into())]);
    for index in 0..10_000 {
        game.place(&dot, None, [f64::from(index % 100) * 3.0, f64::from(index / 100) * 1.5]);
    }
    add_box(&mut game, "Last", RED, [-150.0, -60.0]);
    let user = User::editing(game).await;
    let at = user.view().await;
    user.expect("all('.hierarchy .row').length < 100", true).await;

    user.click_at(at(-150, -50)).await;
    user.expect_texts(SELECTED_ROWS, &["Last"]).await;
    let watch = "window.touched = 0; for (const panel of all('.left')) new MutationObserver((records) => touched += records.length)
        .observe(panel, { subtree: true, childList: true, attributes: true, characterData: true })";
    user.eval(watch).await;
    let drag = async |from: DVec2, to: DVec2| {
        user.pull("left", from, from.midpoint(to)).await;
        user.hover(to).await;
        user.let_go("left", to).await;
    };
    drag(at(-150, -50), at(-150, 60)).await;
    user.expect_texts("#field-of-y", &["50"]).await;
    user.expect_pixels(&[(at(-150, 60), RED)]).await;
    user.expect("touched", 0).await;
    user.press("Control+z").await;
    user.expect_texts("#field-of-y", &["-60"]).await;

    user.wheel(user.centre(".hierarchy .list").await, -1e6).await;
    user.expect_count(&object("Camera"), 1).await;
    user.press("Control+a").await;
    drag(at(-150, -50), at(-150, 0)).await;
    let dots = named(&user.saved().await, "Dot");
    assert_eq!((dots[0].position.y, dots[9_999].position.y), (50.0, 198.5));
}
