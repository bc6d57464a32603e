//! Snapshots, live edits, writes from graphs, and the view that must change nothing.

use super::*;
use pinwheel_draw::sketch::{CONTACT_COLOR, JOINT_COLOR, RAY_COLOR, SOLID_COLOR};
use pinwheel_model::Project;
use pinwheel_model::types::camera;
use std::sync::Arc;

/// A leaning pile of every shape, with one of everything else that has state around it.
fn collapse() -> Arc<Project> {
    let mut game = with_floor(&[]);
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &values("zoom:0.5"));
    solid(&mut game, "Shelf", None, [220.0, 60.0], "oneWay:true width:200 height:8");
    solid(&mut game, "Zone", None, [150.0, 150.0], "isTrigger:true");
    let listener = game.behavior("Listen", &says(&[("enter", "on_collision_enter"), ("exit", "on_collision_exit")]));
    for level in 0..24 {
        let at = [f64::from(level / 2 * 14 + level % 2 * 70), 160.0 - f64::from(level / 2) * 70.0];
        let owner = body(&mut game, "Box", at, "", SHAPES[level as usize % 4]);
        game.place(&listener, Some(&owner), [0.0; 2]);
    }
    let lamp = body(&mut game, "Lamp", [-100.0, -90.0], "", "");
    game.object(&joint::TYPE, "Hinge", Some(&lamp), [-90.0, 0.0], &values("breakForce:1100"));
    let lift = body(&mut game, "Lift", [-300.0, 100.0], "bodyType:kinematic", "");
    on_start(&mut game, &lift, "set_velocity x:30");
    let hero = solid(&mut game, "Hero", None, [-300.0, 0.0], "");
    each_tick(&mut game, &hero, "move collide:true dx:0.2 dy:3 ride:true pushMass:5");
    let source = "u = on_update; r = raycast y:150; t = set_time_scale scale:0.7; u > t; f = apply_force; t > f; r.distance > f.x";
    script(&mut game, Some(&lamp), source);
    game.project.into()
}

fn play(world: &mut World, ticks: u32, mut look: impl FnMut(&mut World)) -> Vec<(u64, String)> {
    let tick = |_| {
        let told = heard(world, 1);
        look(world);
        (world.hash(), told)
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_world_restored_in_a_collapsing_pile_gives_the_same_hashes_and_events_for_600_ticks() {
    let mut world = World::new(collapse(), None, 0).unwrap();
    heard(&mut world, 72);
    let mut restored = World::restore(collapse(), &world.snapshot().unwrap()).unwrap();
    assert_eq!(restored.hash(), world.hash());
    let expected = play(&mut world, 600, |_| {});
    assert!(expected.iter().filter(|(_, told)| !told.is_empty()).count() > 50, "the pile is still collapsing");
    let first_difference = play(&mut restored, 600, |_| {}).iter().zip(&expected).position(|(a, b)| a != b);
    assert_eq!(first_difference, None);
}

#[test]
fn showing_physics_draws_colliders_joints_contacts_and_rays_and_changes_no_hash() {
    let [mut plain, mut shown] = [0; 2].map(|_| World::new(collapse(), None, 0).unwrap());
    let colors = |world: &mut World| {
        let items = world.picture().items;
        [SOLID_COLOR, JOINT_COLOR, CONTACT_COLOR, RAY_COLOR].map(|color| items.iter().any(|item| item.color == color))
    };
    shown.show_physics(true);
    let mut seen = Vec::new();
    assert!(play(&mut shown, 90, |world| seen.push(colors(world))) == play(&mut plain, 90, |_| {}));
    assert_eq!((seen[25], colors(&mut plain)), ([true; 4], [false; 4]));
    assert!(shown.snapshot().unwrap() == plain.snapshot().unwrap());
    shown.show_physics(false);
    assert_eq!(colors(&mut shown), [false; 4]);
}

#[test]
fn edits_and_writes_reach_a_sleeping_body() {
    for (asset_type, key, value, y) in [
        ("collider", "height", "20", 190.0),
        ("collider", "scale", "2", 136.0),
        ("collider", "shape", "circle", 190.0),
        ("collider", "isTrigger", "true", 168.0 + 490.0),
        ("collider", "collidesWith", "\"\"", 168.0 + 490.0),
        ("collider", "enabled", "false", 168.0 + 490.0),
        ("rigidbody", "gravityScale", "-1", 168.0 - 490.0),
    ] {
        for is_edit in [true, false] {
            let mut game = with_floor(&[]);
            let owner = game.object(&sprite::TYPE, "Box", None, [0.0, 168.0], &[]);
            let parts =
                [&collider::TYPE, &rigidbody::TYPE].map(|part| game.object(part, part.id, Some(&owner), [0.0; 2], &[]));
            game.set(&parts[0], &values("radius:10"));
            let part = &parts[usize::from(asset_type == "rigidbody")];
            let write = format!(
                "k = on_key_down; p = properties objectType:{asset_type} picks:{key} sets:{key} ${key}:{value}; k > p"
            );
            script(&mut game, Some(part), &write);
            let mut world = after(game, 200);
            if !is_edit {
                tap(&mut world, "Space");
            }
            step(&mut world, 1);
            if is_edit {
                set(&mut world, part, &format!("{key}:{value}"));
            }
            step(&mut world, 60);
            assert!((place(&world, "Box")[1] - y).abs() < 3.0, "{key}, {is_edit}: {:?}", place(&world, "Box"));
        }
    }
}

#[test]
fn a_body_that_is_added_made_static_or_moved_during_a_run_obeys() {
    let mut game = with_floor(&[]);
    let owner = solid(&mut game, "Box", None, [0.0; 2], "");
    let (asset, scene, id) = (game.asset(&rigidbody::TYPE, "Body", &[]), game.holder.clone(), Id::from("late"));
    script(&mut game, Some(&owner), "k = on_key_down; p = set_position x:300 y:-100; k > p");
    let mut world = after(game, 5);
    let new =
        pinwheel_model::NewObject { parent_id: Some(owner), ..pinwheel_model::NewObject::new(&scene, &id, &asset) };
    world.edit(None, Edit::AddObject(new)).unwrap();
    step(&mut world, 200);
    assert_near(place(&world, "Box")[1], 168.0, 0.6);
    tap(&mut world, "Space");
    step(&mut world, 31);
    set(&mut world, &id, "bodyType:static");
    step(&mut world, 30);
    assert_all_near(&place(&world, "Box"), &[300.0, -100.0 + 122.5], 1.5);
    set(&mut world, &id, "bodyType:dynamic");
    step(&mut world, 90);
    assert_near(place(&world, "Box")[1], 168.0, 0.6);
}

#[test]
fn a_sleeper_wakes_when_its_floor_is_moved() {
    for (change, y) in [("move dy:50", 218.0), ("move dy:-20", 148.0)] {
        let mut game = with_gravity("");
        let floor = solid(&mut game, "Floor", None, [0.0, 232.0], "");
        body(&mut game, "Box", [0.0, 168.0], "", "");
        script(&mut game, Some(&floor), &format!("k = on_key_down; n = {change}; k > n"));
        let mut world = after(game, 200);
        tap(&mut world, "Space");
        step(&mut world, 90);
        assert_near(place(&world, "Box")[1], y, 0.6);
    }
}
