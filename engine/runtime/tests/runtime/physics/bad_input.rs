use super::*;
use pinwheel_model::types::container;
use rand_core::{Rng, SeedableRng};

const BOW_TIE: &str = r#"shape:polygon points:[{"x":-32,"y":-32},{"x":32,"y":32},{"x":32,"y":-32},{"x":-32,"y":32}]"#;
const LINE: &str = r#"shape:polygon points:[{"x":0,"y":0},{"x":9,"y":9},{"x":20,"y":20}]"#;

#[test]
fn a_flawed_collider_is_named_once_and_does_what_the_warning_says() {
    for (shape, words, y) in [
        ("width:0", "size of 0", 168.0),
        ("shape:circle radius:0", "size of 0", 200.0),
        ("layer:Gone", "layer", 168.0),
        (BOW_TIE, "crosses itself", 490.0),
        (LINE, "without an area", 490.0),
        ("shape:polygon points:[]", "without an area", 490.0),
    ] {
        let mut game = with_floor(&[]);
        body(&mut game, "Box", [0.0; 2], "fixedRotation:true", shape);
        let mut world = after(game, 60);
        let told = world.take_console();
        assert!(
            matches!(&told[..], [line] if line.code == Some(Code::Physics) && line.text.contains(words)),
            "{told:?}"
        );
        assert_near(place(&world, "Box")[1], y, 3.0);
    }
}

#[test]
fn a_joint_without_a_body_and_a_force_without_one_get_warnings() {
    let mut game = with_gravity("");
    let owner = solid(&mut game, "Post", None, [0.0; 2], "");
    game.object(&joint::TYPE, "Hinge", Some(&owner), [0.0; 2], &[]);
    on_start(&mut game, &owner, "apply_force x:5");
    assert_eq!(
        heard(&mut start(game), 9),
        "Hinge does nothing: a joint belongs under an object that has a rigidbody. Logic: Post has no dynamic rigidbody."
    );
}

#[test]
fn a_huge_speed_is_clamped_and_stopped_by_a_thin_wall() {
    for node in ["set_velocity", "apply_impulse", "apply_force"] {
        let mut game = with_gravity("gravityY:0");
        solid(&mut game, "Wall", None, [2000.0, 0.0], "width:1 height:9000");
        let owner = body(&mut game, "Box", [0.0; 2], "", "shape:circle");
        script(
            &mut game,
            Some(&owner),
            &format!("go = on_start; n = {node}; go > n; p = pow a:10 b:300; p.result > n.x"),
        );
        let mut world = after(game, 1);
        assert!((300.0..667.0).contains(&place(&world, "Box")[0]), "{node}: {:?}", place(&world, "Box"));
        step(&mut world, 20);
        assert!(place(&world, "Box")[0] < 1970.0);
    }
}

#[test]
fn seeded_extremes_never_panic_or_leave_a_number_that_is_not_finite() {
    let shapes =
        [&SHAPES[..], &[BOW_TIE, "width:0 height:0", "width:1e6 height:0.001", "isTrigger:true", "oneWay:true"]]
            .concat();
    let looks = ["", "", "scale:0.001", "scale:1000", MIRRORED, "rotation:1e9"];
    let bodies = [
        "",
        "",
        "bodyType:kinematic",
        "bodyType:static",
        "mass:1e6 gravityScale:100",
        "mass:1e-9 ccd:true",
        "enabled:false",
    ];
    let joints = [
        "motor:true motorSpeed:1e5",
        "jointType:spring frequency:30",
        "jointType:rope",
        "jointType:wheel breakForce:1",
        "enabled:false",
    ];
    let actions = [
        "set_velocity x:1e9 y:-1e9",
        "apply_force x:1e9 torque:1e9",
        "apply_impulse y:1e9 angular:-1e9",
        "set_angular_velocity speed:1e9",
        "set_gravity y:1e9",
        "set_position x:1e9",
        "move collide:true dx:1e9 scale:1e9 dt:1e9 pushMass:1e6",
        "move collide:true dx:2 dy:5 ride:true stepHeight:1e6 groundSnap:1e6",
        "set_time_scale scale:0.3",
        "spawn asset:@Crate",
        "destroy",
    ];
    for seed in 0..60 {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut pick = |among: &[&'static str]| among[random.next_u32() as usize % among.len()];
        let mut game = with_floor(&[]);
        let scene = game.holder.clone();
        game.holder = game.asset(&container::TYPE, "Crate", &[]);
        body(&mut game, "Spawned", [0.0; 2], "", "");
        game.holder = scene;
        let mut last = None::<Id>;
        for index in 0..6 {
            let (parent, at) = (last.as_ref().filter(|_| index % 3 == 2), [f64::from(index) * 30.0, 100.0]);
            let owner = add_box(&mut game, "Box", parent, at, &values(pick(&bodies)), &values(pick(&shapes)));
            game.set(&owner, &values(pick(&looks)));
            let joint = game.object(&joint::TYPE, "Joint", Some(&owner), [9.0, 0.0], &values(pick(&joints)));
            game.set(&joint, &[("connected", Value::object(last.as_ref()))]);
            let source = "t = on_timer interval:0.1; e = on_collision_stay; l = log; e > l; r = raycast_all length:1e9; r.distances > l.message";
            script(&mut game, Some(&owner), &format!("{source}; n = {}; t > n", pick(&actions)));
            last = Some(owner);
        }
        println!("seed {seed}");
        let mut world = after(game, 40);
        assert!(!logged(&mut world).contains("NaN"));
        for object in world.run_state().objects {
            let rotation = object.overrides.get("rotation").map_or(0.0, Value::number);
            assert!([object.position.x, object.position.y, rotation].iter().all(|number| number.is_finite()));
        }
    }
}
