//! A tinted hero falls onto a floor and walks with the arrow keys.

use crate::canvas::Canvas;
use crate::{Builder, Example};
use pinwheel_model::Id;
use pinwheel_model::types::{behavior, camera, collider, rigidbody, shader, sprite};

/// Grey, so that the shader gives it its colour.
const HERO: [&str; 16] = [
    "....oooooooo....",
    "..oowwwwwwwwoo..",
    ".owwwwwwwwwwwwo.",
    ".owwwwwwwwwwwso.",
    "owwwwwwwwwwwwwso",
    "owwwoowwwwoowwso",
    "owwwoowwwwoowwso",
    "owwwoowwwwoowwso",
    "owwwwwwwwwwwwwso",
    "owsswwwwwwwwssso",
    "owwwwwowwowwwwso",
    "owwwwwwoowwwwsso",
    ".oswwwwwwwwwsso.",
    ".osssssssssssso.",
    "..osssoooossso..",
    "..ooooo..ooooo..",
];

pub(crate) fn build() -> Example {
    let mut game = Builder::new("First game");
    game.object(&camera::TYPE, "Camera", None, [0.0, 0.0], &[]);

    let size = [("width", 640.into()), ("height", 48.into())];
    let floor = game.object(&sprite::TYPE, "Floor", None, [0.0, 156.0], &size);
    game.set(
        &game.project.object(&floor).expect("it was just placed").asset_id.clone(),
        &[("color", "#3f8f6b".into())],
    );
    game.object(&collider::TYPE, "Floor collider", Some(&floor), [0.0, 0.0], &size);

    let picture = game.texture(
        "Hero picture",
        Canvas::draw(&HERO.join(" ")).pixels(&[('o', 0x39364a), ('w', 0xffffff), ('s', 0xc4c4d4)]),
    );
    game.set(&picture, &[("filter", "nearest".into())]);
    let (tint, walk) = (tint(&mut game), walk(&mut game));
    let hero = game.object(
        &sprite::TYPE,
        "Hero",
        None,
        [0.0, -96.0],
        &[("texture", (&picture).into()), ("shader", (&tint).into())],
    );
    game.object(&collider::TYPE, "Hero collider", Some(&hero), [0.0, 0.0], &[]);
    game.object(&rigidbody::TYPE, "Hero body", Some(&hero), [0.0, 0.0], &[("fixedRotation", true.into())]);
    game.place(&walk, Some(&hero), [0.0, 0.0]);
    game.finish()
}

fn tint(game: &mut Builder) -> Id {
    let mut graph = game.graph(&shader::TYPE, "Tint");
    let own = graph.node("texture_color", [0.0, 0.0], &[]);
    let color = graph.node("color", [0.0, 96.0], &[("value", "#ff9a3c".into())]);
    let multiply = graph.node("multiply", [264.0, 24.0], &[]);
    let output = graph.node("output", [528.0, 24.0], &[]);
    graph.wire(&own, "color", &multiply, "a");
    graph.wire(&color, "color", &multiply, "b");
    graph.wire(&multiply, "result", &output, "color");
    graph.asset
}

fn walk(game: &mut Builder) -> Id {
    let mut graph = game.graph(&behavior::TYPE, "Walk");
    let update = graph.node("on_update", [0.0, 0.0], &[]);
    let arrows = graph.node("axis_input", [0.0, 144.0], &[]);
    let step = graph.node("move", [312.0, 0.0], &[("scale", 180.into())]);
    graph.wire(&update, "out", &step, "in");
    graph.wire(&update, "dt", &step, "dt");
    graph.wire(&arrows, "x", &step, "dx");
    graph.asset
}
