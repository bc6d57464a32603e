//! Shaders and particles.

#[path = "../../../engine/render/tests/gallery/mod.rs"]
mod gallery;

use crate::driver::{Backend, is_near};
use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::{particles, shader};

const PREVIEW: &str = ".graph-preview canvas";

async fn check_gallery(backend: Backend) {
    let (game, gallery) = gallery::Gallery::build();
    let user = User::opening(game.finish(), backend, "&clock=manual").await;
    user.click("button|Play").await;
    user.step(gallery::TICKS).await;
    user.until(async || {
        let (corner, screen) = (user.bounds(".game canvas").await.min.round(), user.screenshot().await);
        gallery.check(&|x, y| screen.get_pixel(corner.x as u32 + x as u32, corner.y as u32 + y as u32).0)
    })
    .await;
    user.keep_screenshot("gallery").await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn every_node_draws_as_computed_on_webgl2() {
    check_gallery(Backend::WebGl2).await;
}

#[tokio::test]
async fn every_node_draws_as_computed_on_webgpu() {
    check_gallery(Backend::WebGpu).await;
}

/// Clicks a slider at one of its ends.
async fn slide(user: &User, target: &str, to_the_end: bool) {
    let track = user.bounds(target).await;
    user.click_at(dvec2(if to_the_end { track.max.x - 2.0 } else { track.min.x + 2.0 }, track.centre().y)).await;
}

#[tokio::test]
async fn a_property_is_tried_in_the_preview_and_then_set_on_one_wearer() {
    let mut game = framed();
    let mut graph = game.graph(&shader::TYPE, "Flash");
    let (own, mix) = (graph.node("texture_color", [0.0, 0.0], &[]), graph.node("mix", [192.0, 0.0], &[]));
    let output = graph.node("output", [360.0, 0.0], &[]);
    graph.wire(&own, "color", &mix, "a");
    graph.wire(&mix, "result", &output, "color");
    let worn = [("shader", (&graph.asset).into())];
    for (name, x) in [("Hero", -100.0), ("Guest", 100.0)] {
        let wearer = add_box(&mut game, name, RED, [x, 0.0]);
        game.set(&wearer, &worn);
    }
    let user = User::editing(game).await;
    user.double_click(&asset("Flash")).await;
    user.expect_words(".graph-preview .caption", "Select a sprite").await;
    user.add_node(user.centre(".stage").await + dvec2(-200.0, 60.0), "Property").await;
    user.fill("#field-name", "flash").await;
    user.wire("Property", "value", "Mix", "t").await;
    user.add_node(user.centre(".stage").await + dvec2(20.0, 130.0), "Time").await;
    user.click(".graph-preview button|Hold").await;
    user.click(".graph-preview button|Restart").await;
    user.expect_texts(".clock output", &["0.00 s"]).await;
    user.keep_screenshot("test-image").await;

    user.click(&object("Hero")).await;
    let middle = user.centre(PREVIEW).await;
    user.expect_pixels(&[(middle, RED)]).await;
    slide(&user, "#preview-flash", true).await;
    user.expect_pixels(&[(middle, 0xffffff)]).await;
    user.keep_screenshot("slider").await;
    for (language, words) in [("WGSL", "wearer.values[0].x"), ("GLSL", "#version 300 es")] {
        user.click(&format!(".graph-preview button|{language}")).await;
        user.expect_words(".listing pre", words).await;
        user.keep_screenshot(language).await;
    }
    user.click("button|Close the code").await;

    user.click("[role=tab]|Scene").await;
    let at = user.view().await;
    user.expect_pixels(&[(at(-100, 20), RED)]).await;
    user.fill("#field-flash", "0.2").await;
    user.expect_pixels(&[(at(-100, 20), 0xff3333), (at(100, 20), RED)]).await;
    user.keep_screenshot("row").await;
    assert_eq!(user.saved().await.to_json().matches("\"flash\": 0.2").count(), 1);
}

#[tokio::test]
async fn new_particles_are_scrubbed_in_their_tab_placed_and_played() {
    let user = User::editing(framed()).await;
    user.new_asset("Particles", "Sparks").await;
    user.fill("#field-color", "00ff00").await;
    let picture = async |is_empty: bool| {
        let look = async || {
            let (area, screen) = (user.bounds(PREVIEW).await, user.screenshot().await);
            let (corner, side) = (area.min.ceil(), area.size().x as u32 - 1);
            let picture = image::imageops::crop_imm(&screen, corner.x as u32, corner.y as u32, side, side).to_image();
            let is_right = picture.pixels().any(|pixel| is_near(pixel, GREEN)) != is_empty;
            is_right.then_some(picture).ok_or(format!("the preview being empty is not {is_empty}"))
        };
        user.until(look).await
    };
    // A slider reports no move to where its thumb has just got by itself, so the first one may not hold the clock.
    user.until(async || {
        slide(&user, "input|Time", false).await;
        let is_held = user.eval("all('.graph-preview button|Run').length").await == 1;
        is_held.then_some(()).ok_or("the clock runs on".to_owned())
    })
    .await;
    let mut pictures = Vec::new();
    for to_the_end in [false, true, false, true] {
        slide(&user, "input|Time", to_the_end).await;
        if to_the_end {
            user.press("ArrowLeft").await;
            user.press("ArrowLeft").await;
            user.press("ArrowLeft").await;
        }
        user.expect_texts(".clock output", &[if to_the_end { "2.97 s" } else { "0.00 s" }]).await;
        pictures.push(picture(!to_the_end).await);
    }
    assert!(pictures[1] == pictures[3], "the same time shows the same picture");
    let (stage, output) = (user.bounds(".stage").await, user.bounds(&node("Output")).await);
    assert!(stage.contains(output.max), "the graph is framed beside its preview");
    user.keep_screenshot("tab").await;
    user.click(".graph-preview button|Run").await;
    user.expect("all('.clock output')[0].textContent !== '2.97 s'", true).await;

    user.click("[role=tab]|Scene").await;
    let at = user.view().await;
    user.place("Sparks", at(100, 100)).await;
    user.expect_count(".symbol|Sparks", 1).await;
    user.keep_screenshot("scene").await;
    user.click("button|Play").await;
    user.step(1).await;
    let at = user.view().await;
    user.expect_pixels(&[(at(100, 98), 0x00fb01), (at(100, 60), BACKGROUND)]).await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn a_trail_is_the_same_in_the_game_and_in_the_scene_view_of_a_run() {
    let mut game = framed();
    let mut graph = game.graph(&particles::TYPE, "Trail");
    graph.write("o = output y:60 color:#00ff00");
    let trail = graph.asset;
    let (source, mover) = (game.place(&trail, None, [-100.0, 0.0]), game.behavior("Mover", "on_update > move dx:4"));
    game.place(&mover, Some(&source), [0.0; 2]);
    let user = User::editing(game).await;
    user.click("button|Play").await;
    user.step(41).await;
    for tab in ["Game", "Scene"] {
        user.click(&format!("[role=tab]|{tab}")).await;
        let at = user.view().await;
        user.expect_extent(GREEN, at(-104, 56), at(64, 64), 1.0).await;
    }
}
