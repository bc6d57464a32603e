use crate::*;
use pinwheel_model::types::{collider, rigidbody, sprite};

type Values<'a> = &'a [(&'a str, Value)];

/// A floor whose top is at y = 200.
pub fn with_floor(values: Values) -> Builder {
    let mut game = Builder::new("Test");
    game.object(&collider::TYPE, "Floor", None, [0.0, 232.0], &[&[("width", 5000.into())], values].concat());
    game
}

/// 64 units square.
pub fn add_box(game: &mut Builder, name: &str, parent: Option<&Id>, at: [f64; 2], body: Values, shape: Values) -> Id {
    let owner = game.object(&sprite::TYPE, name, parent, at, &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&owner), [0.0; 2], body);
    game.object(&collider::TYPE, "Shape", Some(&owner), [0.0; 2], shape);
    owner
}

/// Where a box is after `ticks`, having started at the origin with a speed of 300 to the right.
fn thrown(floor: Values, body: Values, shape: Values, ticks: u32) -> [f64; 2] {
    let mut game = with_floor(floor);
    let owner = add_box(&mut game, "Box", None, [0.0; 2], &[&[("fixedRotation", true.into())], body].concat(), shape);
    script(&mut game, Some(&owner), "go = on_start; throw = set_velocity x:300; go > throw");
    let mut world = start(game);
    step(&mut world, ticks);
    ["x", "y"].map(|axis| number(&world, &format!("/Box/position/{axis}")))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn a_body_flies_as_the_closed_form_says_and_comes_to_rest_on_the_floor() {
    let [x, y] = thrown(&[], &[], &[], 30);
    assert_near(x, 150.0, 0.01);
    assert_near(y, 980.0 * 0.25 / 2.0, 1.5);
    assert_near(thrown(&[], &[], &[], 180)[1], 168.0, 0.6);
}

#[test]
fn each_property_has_its_effect() {
    assert_near(thrown(&[], &[("gravityScale", (-0.5).into())], &[], 30)[1], -61.25, 1.0);
    assert_near(thrown(&[], &[("linearDamping", 2.into())], &[], 30)[0], 150.0 * (1.0 - 0.3679), 3.0);
    assert_eq!(thrown(&[], &[("bodyType", "static".into())], &[], 30), [0.0; 2]);
    assert_eq!(thrown(&[], &[("enabled", false.into())], &[], 30), [0.0; 2]);
    assert_near(thrown(&[("isTrigger", true.into())], &[], &[], 60)[1], 490.0, 3.0);
    assert_near(thrown(&[("friction", 0.into())], &[], &[("friction", 0.into())], 120)[0], 600.0, 0.5);
    assert!(thrown(&[], &[], &[], 120)[0] < 200.0, "friction stops it");
    assert!(thrown(&[], &[], &[("bounciness", 0.9.into())], 66)[1] < 50.0, "it bounces most of the way back");
    assert_near(thrown(&[], &[], &[("height", 20.into()), ("scale", 2.into())], 180)[1], 180.0, 0.6);
    assert_near(thrown(&[], &[], &[("width", 0.into()), ("height", 0.into())], 180)[1], 200.0, 0.6);
}

#[test]
fn mass_or_density_decides_who_pushes_whom() {
    let final_speed = |body: Values, shape: Values| {
        let mut game = Builder::new("Test");
        game.set(&game.holder.clone(), &[("gravityY", 0.into())]);
        let moving = add_box(&mut game, "Moving", None, [0.0; 2], body, shape);
        add_box(&mut game, "Still", None, [80.0, 0.0], &[], &[]);
        script(&mut game, Some(&moving), "go = on_start; throw = set_velocity x:100; go > throw");
        let mut world = start(game);
        step(&mut world, 60);
        let before = number(&world, "/Still/position/x");
        step(&mut world, 60);
        number(&world, "/Still/position/x") - before
    };
    assert_near(final_speed(&[], &[]), 50.0, 2.0);
    assert_near(final_speed(&[], &[("density", 3.into())]), 75.0, 2.0);
    assert_near(final_speed(&[("mass", (9.0 * 0.64 * 0.64).into())], &[]), 90.0, 2.0);
}

#[test]
fn results_come_back_as_local_poses_under_a_turned_scaled_and_mirrored_parent() {
    let mut game = with_floor(&[]);
    let parent = game.object(
        &sprite::TYPE,
        "Parent",
        None,
        [50.0, 0.0],
        &[("rotation", 90.into()), ("scale", 2.into()), ("mirrorX", true.into())],
    );
    let tilted = add_box(&mut game, "Box", Some(&parent), [0.0; 2], &[], &[]);
    game.set(&tilted, &[("rotation", 10.into())]);
    let mut world = start(game);
    step(&mut world, 240);
    assert_near(number(&world, "/Box/position/x"), -(200.0 - 64.0) / 2.0, 0.5);
    assert_near(number(&world, "/Box/rotation"), 0.0, 0.5);
}

#[test]
fn a_kinematic_body_carries_and_a_sleeper_falls_when_its_floor_goes() {
    let mut game = Builder::new("Test");
    let lift = add_box(&mut game, "Lift", None, [0.0, 64.0], &[("bodyType", "kinematic".into())], &[]);
    add_box(&mut game, "Box", None, [0.0; 2], &[], &[]);
    script(
        &mut game,
        Some(&lift),
        "held = on_key_held key:Up; rise = move dy:-1; held > rise; down = on_key_down; end = destroy; down > end",
    );
    let mut world = start(game);
    key(&mut world, "Up", true);
    step(&mut world, 50);
    world.release_keys();
    step(&mut world, 300);
    assert_near(number(&world, "/Box/position/y"), -50.0, 0.6);
    key(&mut world, "Space", true);
    step(&mut world, 31);
    assert_near(number(&world, "/Box/position/y"), -50.0 + 122.5, 3.0);
}

#[test]
fn a_rigidbody_without_a_parent_gets_a_warning() {
    let mut game = Builder::new("Test");
    game.object(&rigidbody::TYPE, "Lonely", None, [0.0; 2], &[]);
    let mut world = start(game);
    step(&mut world, 2);
    assert!(matches!(&world.take_console()[..], [line] if line.code.is_some() && line.text.starts_with("Lonely")));
}
