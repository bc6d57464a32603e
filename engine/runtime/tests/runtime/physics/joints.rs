use super::*;
use pinwheel_model::types::container;
use std::f64::consts::TAU;

/// A body of 2 kg at (100, 0), with a joint `arm` to the left of it.
fn jointed(gravity: &str, arm: f64, settings: &str) -> (Builder, Id, Id) {
    let mut game = with_gravity(gravity);
    let owner = body(&mut game, "It", [100.0, 0.0], "mass:2", "shape:circle radius:10");
    let joint = game.object(&joint::TYPE, "Joint", Some(&owner), [-arm, 0.0], &values(settings));
    (game, owner, joint)
}

fn pose_after(gravity: &str, arm: f64, settings: &str, ticks: u32) -> [f64; 3] {
    let world = after(jointed(gravity, arm, settings).0, ticks);
    let [x, y] = place(&world, "It");
    [x, y, number(&world, "/It/rotation")]
}

#[test]
fn each_type_holds_its_body_as_it_should() {
    let [x, y, degrees] = pose_after("", 100.0, "", 25);
    assert_all_near(&[(x * x + y * y).sqrt(), pinwheel_geometry::degrees_of([x, y].into())], &[100.0, degrees], 0.3);
    assert!(degrees > 30.0);
    assert_all_near(&pose_after("", 100.0, "limits:true upper:30", 120), &[86.6, 50.0, 30.0], 0.6);
    assert_all_near(&pose_after("", 10.0, "jointType:fixed", 60), &[100.0, 0.0, 0.0], 0.3);
    assert_all_near(&pose_after("gravityX:100", 0.0, "jointType:slider", 60), &[150.0, 0.0, 0.0], 0.3);
    assert_all_near(&pose_after("", 0.0, "jointType:slider rotation:90 limits:true", 90), &[100.0, 45.0, 0.0], 0.3);
    assert_all_near(&pose_after("", 0.0, "jointType:rope endY:-30 length:80", 120), &[100.0, 50.0, 0.0], 0.3);
    assert_all_near(&pose_after("", 0.0, "jointType:rope endY:-30", 60), &[100.0, 0.0, 0.0], 0.3);
    let sag = 980.0 / (TAU * TAU);
    assert_all_near(&pose_after("", 0.0, "jointType:spring endY:-30 frequency:1", 300), &[100.0, sag, 0.0], 0.3);
    assert_all_near(&pose_after("gravityX:500", 0.0, "jointType:wheel frequency:1", 300), &[100.0, sag, 0.0], 0.3);
    assert_near(pose_after("", 0.0, "jointType:wheel frequency:1 limits:true upper:9", 120)[1], 9.0, 0.3);
}

#[test]
fn a_spring_swings_at_its_frequency() {
    let sag = 980.0 / (TAU * TAU);
    let depth = |ticks| pose_after("", 0.0, "jointType:spring endY:-90 frequency:1 damping:0", ticks)[1];
    assert_all_near(&[depth(15), depth(30), depth(60)], &[sag, 2.0 * sag, 0.0], 2.5);
}

#[test]
fn motors_run_at_their_speed_up_to_their_strength_and_mirrored_the_other_way() {
    let turned = |settings: &str| pose_after("", 0.0, &format!("motor:true {settings}"), 60);
    assert_near(turned("")[2], 90.0, 0.5);
    assert_near(turned("mirrorX:true")[2], -90.0, 0.5);
    assert_near(turned("jointType:wheel motorSpeed:-45")[2], -45.0, 0.5);
    assert_near(turned("jointType:slider motorSpeed:30")[0], 130.0, 0.5);
    assert_near(turned("jointType:slider motorSpeed:900 motorStrength:100")[0], 125.0, 0.5);
    assert_near(turned("motorSpeed:900 motorStrength:100")[2], 0.5f64.to_degrees(), 0.5);

    let (game, _, joint) = jointed("", 0.0, "motor:true");
    let mut world = after(game, 60);
    set(&mut world, &joint, "motorSpeed:-30");
    step(&mut world, 60);
    assert_near(number(&world, "/It/rotation"), 60.0, 0.5);
}

#[test]
fn a_joint_breaks_just_above_its_limit_and_says_so_once() {
    for (arm, settings, key, load) in [
        (0.0, "", "breakForce", 1960.0),
        (0.0, "jointType:rope endY:-50", "breakForce", 1960.0),
        (0.0, "jointType:spring endY:-50 damping:1", "breakForce", 1960.0),
        (20.0, "jointType:fixed", "breakForce", 1960.0),
        (20.0, "jointType:fixed", "breakTorque", 39_200.0),
        (20.0, "limits:true upper:0", "breakTorque", 39_200.0),
        (20.0, "limits:true upper:0", "breakForce", 1960.0),
    ] {
        for share in [0.95, 1.05] {
            let (mut game, owner, _) = jointed("", arm, &format!("{settings} {key}:{}", load * share));
            script(&mut game, Some(&owner), &format!("{ON_BREAK}{}", logs("snap", "snap.joint snap.force")));
            let mut world = after(game, 90);
            let (told, has_fallen) = (logged(&mut world), place(&world, "It")[1] > 100.0);
            let is_on = world.get("/Joint/enabled").unwrap() == json!(true);
            assert_eq!([has_fallen, !is_on, !told.is_empty()], [share < 1.0; 3], "{settings} {key} {share}: {told}");
            told.strip_prefix("Joint ").iter().for_each(|force| assert_all_near(&numbers(force), &[1960.0], 60.0));
        }
    }
}

#[test]
fn a_spawned_container_ties_its_own_bodies_and_an_edit_keeps_them_tied() {
    let mut game = with_gravity("");
    let scene = game.holder.clone();
    game.holder = game.asset(&container::TYPE, "Lamp", &[]);
    let hook = body(&mut game, "Hook", [0.0; 2], "bodyType:kinematic", "");
    let bulb = body(&mut game, "Bulb", [0.0, 20.0], "", "");
    let weld = game.object(&joint::TYPE, "Weld", Some(&bulb), [0.0; 2], &values("jointType:fixed"));
    game.set(&weld, &[("connected", Value::object(Some(&hook)))]);
    on_start(&mut game, &hook, "set_velocity x:60");
    script(&mut game, Some(&hook), "k = on_key_down; d = destroy; k > d");
    game.holder = scene.clone();
    script(&mut game, None, "go = on_start; s = spawn asset:@Lamp x:500; go > s");
    let mut world = after(game, 31);
    set(&mut world, &scene, "gravityY:900");
    step(&mut world, 30);
    assert_all_near(&place(&world, "Bulb"), &[60.0, 20.0], 0.5);
    tap(&mut world, "Space");
    step(&mut world, 30);
    assert!(place(&world, "Bulb")[1] > 100.0 && world.get("/Weld/enabled").unwrap() == json!(false));
}

#[test]
fn a_spring_to_an_object_without_a_body_drags_after_it() {
    let (mut game, _, joint) = jointed("gravityY:0", 0.0, "jointType:spring damping:1");
    let cursor = game.object(&sprite::TYPE, "Cursor", None, [100.0, 0.0], &[]);
    let connect =
        "go = on_start; o = object_by_name name:Cursor; p = properties objectType:joint picks:connected sets:connected";
    script(&mut game, Some(&joint), &format!("{connect}; go > p; o.object > p.$connected"));
    script(&mut game, Some(&cursor), "k = on_key_down; m = move dx:70 dy:-40; k > m");
    let mut world = after(game, 200);
    tap(&mut world, "Space");
    step(&mut world, 90);
    assert_all_near(&place(&world, "It"), &[170.0, -40.0], 0.5);
}

#[test]
fn tied_bodies_block_each_other_only_if_asked() {
    for (collide, y) in [(false, 150.0), (true, 58.0)] {
        let (mut game, _, joint) = jointed("", 0.0, &format!("jointType:rope length:50 collideConnected:{collide}"));
        let post = body(&mut game, "Post", [100.0, 100.0], "bodyType:static", "");
        game.set(&joint, &[("connected", Value::object(Some(&post))), ("length", 110.into()), ("endY", (-60).into())]);
        assert_near(place(&after(game, 120), "It")[1], y, 0.6);
    }
}

/// With or without a rigidbody, at (90, 30), so that the jointed body is at (10, -30) within it.
fn add_post(game: &mut Builder, joint: &Id, has_body: bool) -> Id {
    let post = match has_body {
        true => body(game, "Post", [90.0, 30.0], "bodyType:kinematic", ""),
        false => game.object(&sprite::TYPE, "Post", None, [90.0, 30.0], &[]),
    };
    game.set(joint, &[("connected", Value::object(Some(&post)))]);
    post
}

#[test]
fn the_anchor_follows_a_connected_object_that_is_mirrored_or_scaled() {
    for (has_body, settings) in [(true, ""), (false, ""), (true, "jointType:fixed"), (false, "jointType:fixed")] {
        let (mut game, _, joint) = jointed("", 0.0, settings);
        let post = add_post(&mut game, &joint, has_body);
        let mut world = after(game, 10);
        for (change, expected) in
            [("mirrorX:true", [80.0, 0.0]), ("scale:2", [70.0, -30.0]), ("mirrorX:false", [110.0, -30.0])]
        {
            set(&mut world, &post, change);
            step(&mut world, 60);
            assert_all_near(&place(&world, "It"), &expected, 0.5);
            assert_near(number(&world, "/It/rotation"), 0.0, 0.5);
        }
    }
}

#[test]
fn turning_round_neither_lengthens_a_spring_nor_spares_a_joint() {
    let turned = |settings: &str, ticks| {
        let (game, owner, _) = jointed("", 0.0, settings);
        let mut world = after(game, ticks);
        for turn in 0..4 {
            set(&mut world, &owner, &format!("mirrorX:{}", turn % 2 == 0));
            step(&mut world, ticks);
        }
        world
    };
    let sag = 980.0 / (TAU * TAU);
    assert_all_near(&place(&turned("jointType:spring endY:-30 frequency:1", 200), "It"), &[100.0, sag], 0.3);
    assert_eq!(turned("breakForce:1000", 20).get("/Joint/enabled").unwrap(), json!(false));
}

#[test]
fn a_joint_switches_off_when_an_edit_removes_the_connected_object() {
    let (mut game, _, joint) = jointed("", 0.0, "");
    let post = add_post(&mut game, &joint, true);
    let mut world = after(game, 10);
    world.edit(None, Edit::remove(&post)).unwrap();
    set(&mut world, &joint, "collideConnected:true");
    step(&mut world, 30);
    assert!(place(&world, "It")[1] > 100.0 && world.get("/Joint/enabled").unwrap() == json!(false));
}
