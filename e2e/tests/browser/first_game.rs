//! From an empty project to a game that plays, with only pointer and keyboard.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_e2e::{Compose, Studio};
use pinwheel_geometry::dvec2;

/// The picture is white above and grey below, and the shader multiplies it by orange.
const TINTED_TOP: u32 = 0xff8000;
const TINTED_BOTTOM: u32 = 0x804000;
const FLOOR: u32 = 0x3f8f6b;

#[tokio::test]
async fn on_serve_with_webgl2() {
    make_and_play(Studio::serve().await, Backend::WebGl2).await;
}

#[tokio::test]
async fn on_serve_with_webgpu() {
    make_and_play(Studio::serve().await, Backend::WebGpu).await;
}

#[tokio::test]
async fn on_the_compose_stack() {
    let Some(studio) = Studio::compose().await else { return };
    make_and_play(studio, Backend::WebGl2).await;
}

async fn make_and_play(studio: Studio, backend: Backend) {
    let user = User::at_home(studio, backend).await;
    if user.studio.token().is_some() {
        user.fill("input|Token", Compose::TOKEN).await;
    }
    user.bounds(".example").await;
    user.keep_screenshot("home").await;
    user.fill("input|Project name", "Falling").await;
    user.expect_texts(".project-menu", &["Falling"]).await;
    user.reload_with("&clock=manual").await;
    user.expect_backend(backend).await;
    user.keep_screenshot("empty").await;

    build_the_scene(&user).await;
    build_the_shader(&user).await;
    build_the_behavior(&user).await;
    user.click("[role=tab]|Scene").await;
    user.click(&object("Hero")).await;
    let scene = user.view().await;
    let as_built = [(scene(-100, -112), TINTED_TOP), (scene(-100, -88), TINTED_BOTTOM), (scene(-100, 140), FLOOR)];
    user.expect_pixels(&as_built).await;
    user.keep_screenshot("scene").await;
    let saved = user.saved().await;

    play(&user).await;
    user.click("button|Stop").await;
    user.expect_pixels(&as_built).await;
    assert_eq!(user.saved().await.to_json(), saved.to_json());

    user.reload_with("").await;
    user.expect_texts(ROWS, &["Camera", "Floor", "Floor collider", "Hero", "Hero collider", "Hero rigidbody", "Walk"])
        .await;
    user.expect_pixels(&as_built).await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}

async fn build_the_scene(user: &User) {
    let at = user.view().await;
    let picture = user.write_image("Hero.png", &paint(48, 48, |_, y| if y < 24 { 0xffffff } else { 0x808080 }));
    user.upload("Texture", &[&picture]).await;
    user.menu(&asset("Hero"), &["Create sprite from texture"]).await;

    user.new_asset("Sprite", "Floor").await;
    for (field, text) in [("#field-width", "600"), ("#field-height", "40"), ("#field-color", "#3f8f6b")] {
        user.fill(field, text).await;
    }
    user.place("Floor", at(0, 140)).await;
    user.menu(&object("Floor"), &["Add collider…", "New collider"]).await;

    user.place("Hero", at(-60, -60)).await;
    user.drag(at(-60, -60), at(-100, -100)).await;
    user.expect_pixels(&[(at(-100, -112), 0xffffff), (at(-100, -88), 0x808080)]).await;
    user.menu(&object("Hero"), &["Add collider…", "New collider"]).await;
    user.menu(&object("Hero"), &["Add rigidbody…", "New rigidbody"]).await;
    user.click("#field-fixedRotation").await;
}

async fn build_the_shader(user: &User) {
    user.new_asset("Shader", "Tint").await;
    let centre = user.centre(".stage").await;
    user.drag(user.centre(".node[aria-label=Output] header").await, centre + dvec2(180.0, 120.0)).await;
    user.add_node(centre + dvec2(-245.0, -200.0), "texture color").await;
    user.add_node(centre + dvec2(-245.0, -80.0), "color").await;
    user.fill("#field-value", "ff8000").await;
    user.add_node(centre + dvec2(-50.0, -140.0), "mult").await;
    user.wire("Texture color", "color", "Multiply", "a").await;
    user.wire("Color", "color", "Multiply", "b").await;
    user.wire("Multiply", "result", "Output", "color").await;
    user.expect_texts(".counts", &["4 nodes · 3 links"]).await;
    user.keep_screenshot("shader").await;
    user.click(&object("Hero")).await;
    user.pick("#field-shader", "Tint").await;
}

async fn build_the_behavior(user: &User) {
    user.new_asset("Behavior", "Walk").await;
    let centre = user.centre(".stage").await;
    user.add_node(centre + dvec2(-280.0, -140.0), "on update").await;
    user.add_node(centre + dvec2(-280.0, 20.0), "axis").await;
    user.drag(user.centre(&port("On update", "outputs", "out")).await, centre + dvec2(40.0, -100.0)).await;
    user.keep_screenshot("palette").await;
    user.search("move").await;
    user.fill("#field-scale", "120").await;
    user.wire("On update", "dt", "Move", "dt").await;
    user.wire("Axis input", "x", "Move", "dx").await;
    user.expect_texts(".counts", &["3 nodes · 3 links"]).await;
    user.keep_screenshot("behavior").await;
    user.place("Walk", user.centre(&object("Hero")).await).await;
}

async fn play(user: &User) {
    user.click("button|Play").await;
    let at = user.view().await;
    // The rows where white blends into grey are left out: the top half's box starts at the hero's top left.
    let expect_hero_at = async |x, y| user.expect_extent(TINTED_TOP, at(x - 24, y - 24), at(x + 24, y), 1.0).await;
    expect_hero_at(-100, -100).await;

    // Half of 980 times (1/3 s)² is 54.
    user.step(20).await;
    expect_hero_at(-100, -45).await;
    user.step(100).await;
    expect_hero_at(-100, 96).await;
    user.expect_pixels(&[(at(-100, 110), TINTED_BOTTOM), (at(-100, 122), FLOOR), (at(-100, -112), BACKGROUND)]).await;

    for (key, ticks, x) in [("ArrowRight", 90, 80), ("ArrowLeft", 30, 20)] {
        user.key(key, true).await;
        user.step(ticks).await;
        user.key(key, false).await;
        user.step(10).await;
        expect_hero_at(x, 96).await;
    }
    user.keep_screenshot("game").await;
}
