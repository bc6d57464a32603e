use super::*;

/// Where a box is after `ticks`, having started at the origin with a speed of 300 to the right.
fn thrown(floor: Values, body: Values, shape: Values, ticks: u32) -> [f64; 2] {
    let mut game = with_floor(floor);
    let owner = add_box(&mut game, "Box", None, [0.0; 2], &[&[("fixedRotation", true.into())], body].concat(), shape);
    script(&mut game, Some(&owner), "go = on_start; throw = set_velocity x:300; go > throw");
    let mut world = start(game);
    step(&mut world, ticks);
    ["x", "y"].map(|axis| number(&world, &format!("/Box/position/{axis}")))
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

/// A body with a solid box, a ball or the like, at the origin of the world: alone, and under a moved, turned,
/// scaled and mirrored parent. Gives where it is in the world after each tick.
fn flights(scene: fn() -> Builder, shape: &str, throw: &str, ticks: u32) -> [Vec<[f64; 2]>; 2] {
    [false, true].map(|is_nested| {
        let mut game = scene();
        let parent = is_nested.then(|| game.object(&sprite::TYPE, "Parent", None, [50.0, 0.0], &values(MIRRORED)));
        let owner =
            add_box(&mut game, "Box", parent.as_ref(), [0.0, if is_nested { 25.0 } else { 0.0 }], &[], &values(shape));
        game.set(&owner, &values(if is_nested { "scale:0.5" } else { "" }));
        on_start(&mut game, &owner, throw);
        let mut world = start(game);
        let tick = |_| {
            step(&mut world, 1);
            let [x, y] = place(&world, "Box");
            if is_nested { [50.0 - 2.0 * y, -2.0 * x] } else { [x, y] }
        };
        (0..ticks).map(tick).collect()
    })
}

#[test]
fn free_fall_bounce_height_and_a_slide_with_friction_follow_their_closed_forms_under_any_parent() {
    for path in flights(|| with_gravity(""), "", "set_velocity x:120 y:-300", 60) {
        assert_all_near(&path[59], &[120.0, -300.0 + 490.0], 2.1);
    }
    for path in flights(|| with_floor(&[]), "shape:circle bounciness:0.8", "set_velocity", 80) {
        let top = path[40..].iter().map(|[_, y]| *y).fold(f64::MAX, f64::min);
        assert_near(168.0 - top, 168.0 * 0.8 * 0.8, 8.0);
    }
    let low_floor = || {
        let mut game = with_gravity("");
        solid(&mut game, "Floor", None, [0.0, 64.0], "width:5000 friction:0.8");
        game
    };
    for path in flights(low_floor, "friction:0.2", "set_velocity x:400", 120) {
        assert_all_near(&path[119], &[400.0 * 400.0 / (2.0 * 0.4 * 980.0), 0.0], 3.0);
    }
}

#[test]
fn each_shape_comes_to_rest_on_its_underside() {
    for shape in SHAPES {
        let mut game = with_floor(&[]);
        body(&mut game, "Box", [0.0; 2], "", shape);
        assert_near(place(&after(game, 120), "Box")[1], 168.0, 0.6);
    }
    let mut game = with_gravity("");
    solid(&mut game, "Ell", None, [0.0, 100.0], &format!("{ELL} mirrorX:true"));
    body(&mut game, "Box", [-18.0, 0.0], "", "width:20 height:20");
    assert_all_near(&place(&after(game, 120), "Box"), &[-18.0, 90.0], 0.6);
}

#[test]
fn forces_impulses_and_spins_act_by_mass_and_inertia() {
    let driven = |add: fn(&mut Builder, &Id, &str), node: &str| {
        let mut game = with_gravity("gravityY:0");
        let owner = body(&mut game, "Box", [0.0; 2], "mass:2", "width:60 height:60");
        add(&mut game, &owner, node);
        script(
            &mut game,
            Some(&owner),
            &format!("go = on_key_down; v = get_velocity{}", logs("go", "v.x v.y v.angular")),
        );
        let mut world = after(game, 60);
        tap(&mut world, "Space");
        numbers(&heard(&mut world, 1))
    };
    let spin = 1f64.to_degrees() * 600.0 / (2.0 * 60.0 * 60.0 / 6.0);
    assert_all_near(&driven(on_start, "apply_impulse x:100 y:-40 angular:600"), &[50.0, -20.0, spin], 0.01);
    assert_all_near(&driven(each_tick, "apply_force x:100 y:-40 torque:600"), &[50.0, -20.0, spin], 0.01);
    assert_all_near(&driven(on_start, "apply_force x:600"), &[5.0, 0.0, 0.0], 0.001);
    assert_all_near(&driven(on_start, "set_angular_velocity speed:-45"), &[0.0, 0.0, -45.0], 0.01);
    assert_all_near(&driven(on_start, "set_gravity x:-60 y:0"), &[-61.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_kinematic_body_keeps_its_velocity_and_takes_a_crate_along_but_not_when_it_jumps() {
    let mut game = with_gravity("");
    let belt = body(&mut game, "Belt", [0.0, 64.0], "bodyType:kinematic", "width:600");
    body(&mut game, "Box", [0.0; 2], "", "");
    on_start(&mut game, &belt, "set_velocity x:60");
    script(&mut game, Some(&belt), "k = on_key_down; p = set_position x:-100 y:64; v = set_velocity; k > p; p > v");
    let mut world = after(game, 120);
    assert_all_near(&place(&world, "Belt"), &[120.0, 64.0], 1e-9);
    assert_near(place(&world, "Box")[0], 120.0 - 60.0 * 60.0 / (2.0 * 490.0), 1.5);
    tap(&mut world, "Space");
    step(&mut world, 60);
    assert_near(place(&world, "Box")[0], 121.0, 2.0);
}

#[test]
fn slow_motion_glides_between_steps_and_fast_motion_takes_at_most_eight() {
    let path = |scale: f64, ticks: u32| {
        let mut game = with_gravity("gravityY:0");
        let owner = body(&mut game, "Box", [0.0; 2], "", "");
        on_start(&mut game, &owner, "set_velocity x:60");
        on_start(&mut game, &owner, "set_angular_velocity speed:60");
        on_start(&mut game, &owner, &format!("set_time_scale scale:{scale}"));
        let mut world = after(game, 1);
        let tick = |_| {
            step(&mut world, 1);
            assert_near(number(&world, "/Box/rotation"), place(&world, "Box")[0], 0.01);
            place(&world, "Box")[0]
        };
        Vec::from_iter((0..ticks).map(tick))
    };
    assert_all_near(&path(0.25, 6), &[1.25, 1.5, 1.75, 2.0, 2.25, 2.5], 1e-4);
    assert_all_near(&path(2.5, 2), &[3.5, 6.0], 1e-4);
    assert_all_near(&path(50.0, 2), &[9.0, 17.0], 1e-4);
    assert_all_near(&path(0.0, 2), &[1.0, 1.0], 1e-4);
}

#[test]
fn a_body_under_a_falling_body_goes_its_own_way() {
    let mut game = with_gravity("");
    let outer = body(&mut game, "Outer", [0.0; 2], "", "");
    add_box(&mut game, "Inner", Some(&outer), [200.0, 0.0], &values("gravityScale:0"), &[]);
    let world = after(game, 30);
    assert_all_near(&place(&world, "Inner"), &[200.0, -place(&world, "Outer")[1]], 1e-9);
    assert!(place(&world, "Outer")[1] > 100.0);
}

#[test]
fn a_slow_drift_does_not_fall_asleep() {
    let mut game = with_gravity("gravityY:0");
    let owner = body(&mut game, "Box", [0.0; 2], "", "");
    on_start(&mut game, &owner, "set_velocity x:2");
    assert_all_near(&place(&after(game, 300), "Box"), &[10.0, 0.0], 0.01);
}

#[test]
fn a_continuous_bullet_stops_at_a_thin_moving_wall() {
    for (ccd, is_through) in [(false, true), (true, false)] {
        let mut game = with_gravity("gravityY:0");
        body(&mut game, "Wall", [550.0, 0.0], "bodyType:kinematic", "width:2");
        let bullet = body(&mut game, "Bullet", [0.0; 2], &format!("ccd:{ccd}"), "shape:circle radius:4");
        on_start(&mut game, &bullet, "set_velocity x:6000");
        assert_eq!(place(&after(game, 20), "Bullet")[0] > 550.0, is_through);
    }
}
