mod bad_input;
mod bodies;
mod characters;
mod events;
mod joints;
mod queries;
mod runs;
mod surfaces;

use crate::*;
use pinwheel_model::types::{collider, joint, rigidbody, sprite};

type Values<'a> = &'a [(&'a str, Value)];

/// Reads `key:value` pairs, each value JSON or a bare word.
fn values(text: &str) -> Vec<(&str, Value)> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once(':').unwrap());
    pairs.map(|(key, value)| (key, serde_json::from_str(value).unwrap_or_else(|_| value.into()))).collect()
}

/// An L of 64 units square, without its top right quarter.
const ELL: &str = r#"shape:polygon points:[{"x":-32,"y":-32},{"x":0,"y":-32},{"x":0,"y":0},{"x":32,"y":0},{"x":32,"y":32},{"x":-32,"y":32}]"#;
/// Each reaches 32 to the left and down.
const SHAPES: [&str; 4] = ["", "shape:circle", "shape:capsule width:64.5", ELL];
/// A joint cannot break within the two ticks of a case in `nodes.rs`, so the tests of joints run this one.
pub const ON_BREAK: &str = "snap = on_joint_break";
const MIRRORED: &str = "rotation:90 scale:2 mirrorX:true";

/// A floor whose top is at y = 200.
pub fn with_floor(values: Values) -> Builder {
    let mut game = Builder::new("Test");
    game.object(&collider::TYPE, "Floor", None, [0.0, 232.0], &[&[("width", 5000.into())], values].concat());
    game
}

fn with_gravity(gravity: &str) -> Builder {
    let mut game = Builder::new("Test");
    game.set(&game.holder.clone(), &values(gravity));
    game
}

/// 64 units square.
pub fn add_box(game: &mut Builder, name: &str, parent: Option<&Id>, at: [f64; 2], body: Values, shape: Values) -> Id {
    let owner = game.object(&sprite::TYPE, name, parent, at, &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&owner), [0.0; 2], body);
    game.object(&collider::TYPE, "Shape", Some(&owner), [0.0; 2], shape);
    owner
}

fn body(game: &mut Builder, name: &str, at: [f64; 2], body: &str, shape: &str) -> Id {
    add_box(game, name, None, at, &values(body), &values(shape))
}

/// A sprite with a collider and no rigidbody.
fn solid(game: &mut Builder, name: &str, parent: Option<&Id>, at: [f64; 2], shape: &str) -> Id {
    let owner = game.object(&sprite::TYPE, name, parent, at, &[]);
    game.object(&collider::TYPE, &format!("{name}Shape"), Some(&owner), [0.0; 2], &values(shape));
    owner
}

fn on_start(game: &mut Builder, owner: &Id, node: &str) {
    script(game, Some(owner), &format!("go = on_start; n = {node}; go > n"));
}

fn each_tick(game: &mut Builder, owner: &Id, node: &str) {
    script(game, Some(owner), &format!("go = on_update; n = {node}; go > n"));
}

/// Statements by which `after` leads on to a log of each of these outputs.
fn logs(after: &str, outputs: &str) -> String {
    let (mut source, mut last) = (String::new(), after.to_owned());
    for output in outputs.split(' ') {
        let label = format!("{after}{}", output.replace('.', ""));
        source += &format!("; {label} = log; {last} > {label}; {output} > {label}.message");
        last = label;
    }
    source
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(' ').map(|word| word.parse().unwrap_or_else(|_| panic!("{text:?} is not all numbers"))).collect()
}

fn after(game: Builder, ticks: u32) -> World {
    let mut world = start(game);
    step(&mut world, ticks);
    world
}

fn place(world: &World, name: &str) -> [f64; 2] {
    ["x", "y"].map(|axis| number(world, &format!("/{name}/position/{axis}")))
}

fn set(world: &mut World, id: &Id, text: &str) {
    world.edit(None, Edit::batch(values(text).into_iter().map(|(key, value)| Edit::set(id, key, value)))).unwrap();
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_all_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    let is_near =
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not within {tolerance} of {expected:?}");
}
