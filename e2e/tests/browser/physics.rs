//! Colliders, layers and joints, from the editor to the running game.

use crate::studio::*;
use pinwheel_draw::sketch::{CONTACT_COLOR, RAY_COLOR, SOLID_COLOR};
use pinwheel_examples::Builder;
use pinwheel_geometry::dvec2;
use pinwheel_model::Id;
use pinwheel_model::types::{collider, rigidbody};

const SWITCH: &str = "button|Show colliders, contacts and rays";

/// A red body at (0, -100), over a blue floor whose top is at y = 100.
fn yard() -> (Builder, Id) {
    let mut game = framed();
    let floor = add_box(&mut game, "Floor", BLUE, [0.0, 132.0]);
    game.set(&floor, &[("width", 500.into())]);
    game.object(&collider::TYPE, "Ground", Some(&floor), [0.0; 2], &[("width", 500.into())]);
    let red = add_box(&mut game, "Red", RED, [0.0, -100.0]);
    game.object(&rigidbody::TYPE, "Body", Some(&red), [0.0; 2], &[]);
    (game, red)
}

/// Plays until the red box is at rest, checks where, and stops.
async fn expect_rest(user: &User, [x, y]: [i32; 2]) {
    user.click("button|Play").await;
    user.step(240).await;
    let at = user.view().await;
    user.expect_extent(RED, at(x - 32, y - 32), at(x + 32, y + 32), 1.5).await;
    user.click("button|Stop").await;
}

async fn choose_in(user: &User, field: &str, label: &str) {
    user.click(field).await;
    user.choose(label).await;
}

#[tokio::test]
async fn a_collider_is_added_and_each_shape_is_edited_by_its_handles() {
    let user = User::editing(yard().0).await;
    let at = user.view().await;
    user.menu(&object("Red"), &["Add collider…", "New collider"]).await;
    user.expect_texts("#field-width", &["64"]).await;
    user.expect_count("#field-radius", 0).await;
    expect_rest(&user, [0, 68]).await;

    choose_in(&user, "#field-shape", "Capsule").await;
    user.drag(at(0, -68), at(0, -48)).await;
    user.expect_texts("#field-height", &["84"]).await;
    user.keep_screenshot("collider-capsule").await;
    user.press("Control+z").await;

    choose_in(&user, "#field-shape", "Circle").await;
    user.expect_count("#field-width", 0).await;
    user.drag(at(32, -100), at(50, -100)).await;
    user.expect_texts("#field-radius", &["50"]).await;
    expect_rest(&user, [0, 50]).await;

    choose_in(&user, "#field-shape", "Polygon").await;
    user.expect_texts("#field-points", &["5 points"]).await;
    user.drag(at(20, -68), at(60, -40)).await;
    user.drag(at(-20, -68), at(-60, -40)).await;
    user.drag(at(0, -40), at(0, -80)).await;
    user.expect_texts("#field-points", &["6 points"]).await;
    user.keep_screenshot("collider-polygon").await;
    let points = collider::points(&value(&user.saved_object("Red collider").await, "points")).unwrap();
    assert_eq!(points[2..5], [dvec2(60.0, 60.0), dvec2(0.0, 20.0), dvec2(-60.0, 60.0)]);
    expect_rest(&user, [0, 40]).await;

    user.drag(at(0, -80), at(0, -170)).await;
    user.expect_count(".strokes .refused", 1).await;
    user.expect_words(".problem", "crosses itself").await;
    user.keep_screenshot("collider-crossing").await;
    user.click_with(at(0, -170), "right", 1).await;
    user.choose("Remove point").await;
    user.expect_count(".strokes .refused", 0).await;
}

#[tokio::test]
async fn a_layer_is_added_and_named_and_decides_what_a_body_lands_on() {
    let (mut game, red) = yard();
    game.object(&collider::TYPE, "Shape", Some(&red), [0.0; 2], &[]);
    game.object(&collider::TYPE, "Shelf", None, [0.0, 32.0], &[]);
    let user = User::editing(game).await;
    user.click(&object("Shelf")).await;
    choose_in(&user, "#field-layer", "Edit layers…").await;
    user.click(".layer-list button|Layer").await;
    user.fill(".layer-list input[aria-label='Layer 2']", "Glass").await;
    user.keep_screenshot("layers").await;
    user.press("Escape").await;
    choose_in(&user, "#field-layer", "Glass").await;
    expect_rest(&user, [0, -32]).await;

    user.click(&object("Shape")).await;
    user.click(".layer-switches button|Glass").await;
    user.expect_texts(".layer-switches [aria-checked=true]", &["Default"]).await;
    user.keep_screenshot("collides-with").await;
    expect_rest(&user, [0, 68]).await;
}

#[tokio::test]
async fn a_joint_is_added_connected_and_dragged_into_shape() {
    let (mut game, _) = yard();
    add_box(&mut game, "Hook", GREEN, [-150.0, -130.0]);
    let user = User::editing(game).await;
    let at = user.view().await;
    user.menu(&object("Red"), &["Add joint…", "New joint"]).await;
    user.click("#field-limits").await;
    user.drag(at(34, -66), at(0, -40)).await;
    user.expect_texts("#field-upper", &["90"]).await;
    user.keep_screenshot("joint-hinge").await;
    expect_rest(&user, [0, -100]).await;

    choose_in(&user, "#field-jointType", "Wheel").await;
    user.drag(at(0, -10), at(0, -90)).await;
    user.fill("#field-frequency", "0").await;
    user.keep_screenshot("joint-wheel").await;
    expect_rest(&user, [0, -90]).await;

    choose_in(&user, "#field-jointType", "Rope").await;
    user.pick("#field-connected", "Hook").await;
    user.expect_texts("#field-connected", &["Hook"]).await;
    user.drag(at(-150, -130), at(0, -160)).await;
    user.expect_texts("#field-endX", &["150"]).await;
    user.fill("#field-length", "150").await;
    expect_rest(&user, [0, -10]).await;
    choose_in(&user, "#field-jointType", "Spring").await;
    user.keep_screenshot("joint-spring").await;
}

#[tokio::test]
async fn the_game_tab_shows_colliders_contacts_and_rays_on_request() {
    let (mut game, red) = yard();
    game.object(&collider::TYPE, "Shape", Some(&red), [0.0; 2], &[]);
    let look = game.behavior(
        "Look",
        "up = on_update; ray = raycast x:-200 y:-60 dx:0 dy:1; say = branch; up > say; ray.hit > say.condition",
    );
    game.place(&look, None, [-200.0, -60.0]);
    let user = User::editing(game).await;
    user.click("button|Play").await;
    user.click("[aria-label=Scale]").await;
    user.choose("100 %").await;
    user.step(90).await;
    let at = user.view().await;
    user.expect_extent(RED, at(-32, 36), at(32, 100), 1.0).await;
    assert_eq!(user.extent_of(SOLID_COLOR).await, None);

    user.click(SWITCH).await;
    user.expect_extent(SOLID_COLOR, at(-250, 36), at(250, 164), 2.0).await;
    user.expect_extent(CONTACT_COLOR, at(-4, 86), at(4, 102), 3.0).await;
    user.step(1).await;
    user.expect_extent(RAY_COLOR, at(-204, -60), at(-196, 102), 3.0).await;
    user.keep_screenshot("physics-view").await;

    user.click(SWITCH).await;
    user.expect_pixels(&[(at(-200, 0), BACKGROUND), (at(0, 92), RED)]).await;
}

#[tokio::test]
async fn collide_with_solids_gives_move_its_outputs_and_stops_it_flush() {
    let (mut game, _) = yard();
    let hero = add_box(&mut game, "Hero", GREEN, [-150.0, -100.0]);
    game.object(&collider::TYPE, "Shape", Some(&hero), [0.0; 2], &[]);
    let fall = game.behavior("Fall", "up = on_update; m = move dy:70; up > m");
    game.place(&fall, Some(&hero), [0.0; 2]);
    let user = User::editing(game).await;
    user.double_click(&asset("Fall")).await;
    user.click(".node[aria-label=Move] header").await;
    user.expect_count("#field-slopeLimit", 0).await;
    user.click("#field-collide").await;
    user.expect_count("#field-slopeLimit", 1).await;
    user.expect_count(".node[aria-label=Move] [data-port='$grounded']", 1).await;
    user.keep_screenshot("move").await;
    user.click("button|Play").await;
    user.step(9).await;
    let at = user.view().await;
    user.expect_extent(GREEN, at(-182, 36), at(-118, 100), 1.0).await;
}
