//! Each ready behavior, by what it does to a running game.

use crate::*;
use pinwheel_model::types::{camera, collider, sprite};

/// `Hero` at the origin with a collider and these behaviors, each with its overrides.
fn hero(behaviors: &[(&str, &str)]) -> (Builder, Id) {
    let mut game = Builder::new("Library");
    game.make(&collider::TYPE, "Shape", "");
    let hero = thing(&mut game, "Hero", [0, 0], behaviors);
    game.tune(&hero, "tags:player");
    (game, hero)
}

fn thing(game: &mut Builder, name: &str, [x, y]: [i32; 2], behaviors: &[(&str, &str)]) -> Id {
    game.make(&sprite::TYPE, name, "");
    let thing = game.put(name, None, [x, y, 0], "");
    game.attach("Shape", Some(&thing), "");
    behaviors.iter().for_each(|(name, overrides)| drop(game.attach(name, Some(&thing), overrides)));
    thing
}

fn hears(game: &mut Builder, owner: &Id, events: &[&str]) {
    script(
        game,
        Some(owner),
        &events.iter().map(|name| format!("on_event name:{name} > log message:{name};")).collect::<String>(),
    );
}

fn place(world: &World, name: &str) -> [f64; 2] {
    ["x", "y"].map(|axis| number(world, &format!("/{name}/position/{axis}")).round())
}

fn after(world: &mut World, ticks: u32) -> [f64; 2] {
    step(world, ticks);
    place(world, "Hero")
}

/// The hero stands on a ledge, of which it has 64 units to either side.
fn on_a_ledge() -> World {
    let (mut game, hero) = hero(&[("Platformer movement", "")]);
    thing(&mut game, "Ledge", [0, 64], &[]);
    hears(&mut game, &hero, &["Jumped", "Landed"]);
    let mut world = start(game);
    assert_eq!(heard(&mut world, 5), "Landed");
    world
}

#[test]
fn a_held_jump_is_higher_than_a_tapped_one() {
    let height = |held: u32| {
        let mut world = on_a_ledge();
        key(&mut world, "Space", true);
        step(&mut world, held);
        key(&mut world, "Space", false);
        let top = (0..60).map(|tick| after(&mut world, tick.min(1))[1]).fold(0.0, f64::min);
        assert_eq!(logged(&mut world), "Jumped Landed");
        -top
    };
    // 600² / (2 × 1500) is 120, and each whole tick adds half a step.
    assert_eq!(height(24), 125.0);
    assert!(height(1) < 60.0);
}

#[test]
fn a_jump_is_forgiven_just_after_a_ledge_and_just_before_landing() {
    for (late, expected) in [(3, "Jumped"), (8, "")] {
        let mut world = on_a_ledge();
        key(&mut world, "Right", true);
        (0..60).find(|_| after(&mut world, 1)[0] > 64.0).unwrap();
        step(&mut world, late);
        tap(&mut world, "Space");
        assert_eq!(heard(&mut world, 2), expected, "{late} ticks late");
    }
    for (above, expected) in [(20.0, "Landed Jumped"), (100.0, "Landed")] {
        let mut world = on_a_ledge();
        key(&mut world, "Space", true);
        step(&mut world, 25);
        key(&mut world, "Space", false);
        (0..60).find(|_| after(&mut world, 1)[1] > -above).unwrap();
        world.take_console();
        tap(&mut world, "Space");
        assert_eq!(heard(&mut world, 18), expected, "{above} above the ground");
    }
}

#[test]
fn top_down_movement_is_no_faster_on_a_diagonal_and_stops_at_walls() {
    let (mut game, _) = hero(&[("Top-down movement", "grip:60")]);
    thing(&mut game, "Wall", [-300, -127], &[]);
    let mut world = start(game);
    ["W", "Left"].into_iter().for_each(|name| key(&mut world, name, true));
    assert_eq!(after(&mut world, 60), [-127.0, -127.0]);
    key(&mut world, "W", false);
    assert_eq!(after(&mut world, 60), [-236.0, -127.0]);
}

#[test]
fn the_camera_follows_within_its_bounds_and_calms_down_after_a_shake() {
    let (mut game, hero) = hero(&[]);
    game.make(&camera::TYPE, "Camera", "");
    let camera = game.put("Camera", None, [500, 500, 0], "");
    game.attach("Camera follow", Some(&camera), "minX:100");
    script(&mut game, Some(&hero), "on_key_down > send_event name:Shake value:40");
    let mut world = start(game);
    step(&mut world, 1);
    assert_eq!(place(&world, "Camera"), [450.0, 450.0]);
    step(&mut world, 120);
    tap(&mut world, "Space");
    let path = Vec::from_iter((0..20).map(|_| (step(&mut world, 1), place(&world, "Camera")).1));
    assert!(path.iter().any(|[_, y]| y.abs() > 10.0) && path.iter().all(|[_, y]| y.abs() <= 40.0));
    assert_eq!(path[19], [100.0, 0.0]);
}

#[test]
fn patrol_rests_at_each_end_and_faces_its_way() {
    let mut world = start(hero(&[("Patrol", "distanceX:60 pause:0.5")]).0);
    let mut look = |ticks| (after(&mut world, ticks)[0], world.get("/Hero/mirrorX").unwrap() == true);
    assert_eq!(
        [30, 45, 45, 50].map(&mut look).map(|(x, is_mirrored)| ((x / 5.0).round() * 5.0, is_mirrored)),
        [(30.0, false), (60.0, true), (30.0, true), (0.0, false)]
    );
}

#[test]
fn seek_closes_in_on_what_is_in_range() {
    let (mut game, _) = hero(&[]);
    thing(&mut game, "Near", [0, 200], &[("Seek", "stopAt:80 turns:true")]);
    thing(&mut game, "Far", [300, 0], &[("Seek", "")]);
    let mut world = start(game);
    step(&mut world, 120);
    assert_eq!([place(&world, "Near"), place(&world, "Far")], [[0.0, 80.0], [300.0, 0.0]]);
    assert_eq!(number(&world, "/Near/rotation"), -90.0);
}

#[test]
fn a_projectile_deals_its_damage_and_ends() {
    let (mut game, hero) = hero(&[("Health", "")]);
    let shot = thing(&mut game, "Shot", [0, -200], &[("Projectile", ""), ("Damage", "amount:2")]);
    game.tune(&shot, "rotation:90");
    hears(&mut game, &hero, &["Hurt"]);
    let mut world = start(game);
    step(&mut world, 10);
    assert_eq!(place(&world, "Shot"), [0.0, -130.0]);
    assert_eq!(heard(&mut world, 60), "Hurt");
    assert_eq!((number(&world, "/Health/health"), world.get("/Shot").is_err()), (1.0, true));
}

#[test]
fn a_projectile_that_is_shot_down_hears_of_its_death() {
    let (mut game, hero) = hero(&[("Projectile", ""), ("Health", "health:1")]);
    thing(&mut game, "Shot", [100, 0], &[("Damage", "")]);
    hears(&mut game, &hero, &["Died"]);
    assert_eq!(heard(&mut start(game), 20), "Died");
}

#[test]
fn lasting_damage_waits_for_the_safe_time_spares_other_tags_and_kills() {
    let (mut game, hero) = hero(&[("Health", "")]);
    thing(&mut game, "Fire", [10, 0], &[("Damage", "onlyTag:player")]);
    thing(&mut game, "Ice", [-10, 0], &[("Damage", "onlyTag:enemy amount:9")]);
    hears(&mut game, &hero, &["Hurt", "Died"]);
    script(&mut game, None, "on_key_down > send_event name:Heal value:5");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 40), "Hurt Hurt");
    tap(&mut world, "Space");
    step(&mut world, 1);
    assert_eq!(number(&world, "/Health/health"), 3.0);
    assert_eq!(heard(&mut world, 120), "Hurt Hurt Hurt Died");
    assert!(world.get("/Hero").is_err());
}

#[test]
fn a_spawner_keeps_to_its_limit_and_a_lifetime_runs_out() {
    let (mut game, hero) = hero(&[("Lifetime", "seconds:3")]);
    game.make(&sprite::TYPE, "Spark", "");
    game.attach("Spawner", Some(&hero), "asset:@Spark interval:0.5 limit:3 spreadX:10");
    let mut world = start(game);
    let sparks =
        |world: &World| world.get("").unwrap().as_array().unwrap().iter().filter(|it| it["name"] == "Spark").count();
    step(&mut world, 45);
    assert!(sparks(&world) == 1 && place(&world, "Spark")[0].abs() <= 10.0);
    step(&mut world, 130);
    assert!(sparks(&world) == 3 && world.get("/Hero").is_ok());
    step(&mut world, 10);
    assert!(world.get("/Hero").is_err());
}

#[test]
fn bounds_wrap_or_clamp() {
    let flight = |bounds| after(&mut start(hero(&[("Projectile", ""), (bounds, "")]).0), 60);
    assert_eq!(["Wrap at bounds", "Clamp at bounds"].map(flight), [[420.0 - 704.0, 0.0], [320.0, 0.0]]);
}

#[test]
fn spin_and_oscillate_keep_their_pace() {
    let mut world = start(hero(&[("Spin", ""), ("Oscillate", "")]).0);
    assert_eq!((after(&mut world, 30), number(&world, "/Hero/rotation").round()), ([0.0, 16.0], 90.0));
    assert_eq!([60, 30].map(|ticks| after(&mut world, ticks)), [[0.0, -16.0], [0.0, 0.0]]);
}

#[test]
fn a_button_grows_under_the_pointer_and_sends_its_event() {
    let (mut game, hero) = hero(&[("Button", "event:Begin hoverScale:2")]);
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &[]);
    hears(&mut game, &hero, &["Begin"]);
    let mut world = start(game);
    for (x, scale, said) in [(320.0, 2.0, "Begin"), (600.0, 1.0, "")] {
        world.input(Input::pointer(x, 180.0, 0).unwrap()).unwrap();
        tap(&mut world, "MouseLeft");
        assert_eq!(heard(&mut world, 40), said);
        assert!((number(&world, "/Hero/scale") - scale).abs() < 1e-3);
    }
}

#[test]
fn a_jump_needs_no_coyote_time_and_no_buffer() {
    let (mut game, hero) = hero(&[("Platformer movement", "coyoteTime:0 jumpBuffer:0")]);
    thing(&mut game, "Ledge", [0, 64], &[]);
    hears(&mut game, &hero, &["Jumped"]);
    let mut world = start(game);
    step(&mut world, 5);
    tap(&mut world, "Space");
    assert_eq!(heard(&mut world, 60), "Jumped");
}

#[test]
fn a_camera_under_a_parent_finds_a_player_that_comes_late_and_can_calm_down_at_once() {
    let (mut game, _) = hero(&[("Lifetime", "seconds:0")]);
    let rig = thing(&mut game, "Rig", [1000, 0], &[]);
    game.make(&camera::TYPE, "Camera", "");
    game.make(&sprite::TYPE, "Late", "tags:player");
    let camera = game.attach("Camera", Some(&rig), "");
    game.attach("Camera follow", Some(&camera), "stiffness:60 calmTime:0");
    script(
        &mut game,
        None,
        "on_start > wait seconds:0.2 > spawn asset:@Late x:30 y:40 > send_event name:Shake value:99",
    );
    let mut world = start(game);
    step(&mut world, 20);
    assert_eq!(place(&world, "Camera"), [-970.0, 40.0]);
}
