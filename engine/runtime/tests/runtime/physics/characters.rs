use super::*;

const SMALL: &str = "width:20 height:20 friction:0";

/// A hero that stands on y = 200.
fn hero(game: &mut Builder, x: f64, stride: &str) -> Id {
    let hero = solid(game, "Hero", None, [x, 190.0], SMALL);
    each_tick(game, &hero, &format!("move collide:true {stride}"));
    hero
}

#[test]
fn a_move_stops_flush_and_tells_what_it_met_in_its_parents_axes() {
    for (parent, stride, end, blocked) in
        [("", "dx:7 dy:900", [7.0, 190.0], "false true"), (MIRRORED, "dx:-900 dy:7", [-90.0, 7.0], "true false")]
    {
        let mut game = with_floor(&[]);
        let parent = game.object(&sprite::TYPE, "Parent", None, [30.0, 0.0], &values(parent));
        let hero = solid(&mut game, "Hero", Some(&parent), [0.0; 2], SMALL);
        let outputs = logs("m", "m.$blockedX m.$blockedY m.$grounded m.$hit m.$other m.$normalX m.$normalY");
        script(&mut game, Some(&hero), &format!("go = on_start; m = move collide:true {stride}; go > m{outputs}"));
        let mut world = start(game);
        assert_eq!(heard(&mut world, 1), format!("{blocked} true true Floor 0 -1"));
        assert_all_near(&place(&world, "Hero"), &end, 1e-9);
    }
}

#[test]
fn the_settings_of_move_reach_the_character() {
    let end = |obstacle: &str, stride: &str| {
        let mut game = with_floor(&[]);
        solid(&mut game, "Obstacle", None, [100.0, 200.0], obstacle);
        hero(&mut game, 0.0, &format!("dx:2 dy:0.1 {stride}"));
        place(&after(game, 100), "Hero")
    };
    assert_all_near(&end("height:16", "stepHeight:7"), &[58.0, 190.0], 1e-9);
    assert!(end("height:16", "stepHeight:8")[1] < 186.0 && end("height:16", "stepHeight:8")[0] > 190.0);
    assert_near(end("height:16", "stepHeight:8 groundSnap:9")[1], 190.0, 1e-9);
    assert!(end("rotation:45", "slopeLimit:40")[0] < 45.0 && end("rotation:45", "slopeLimit:50")[0] > 150.0);
}

#[test]
fn a_platform_carries_its_rider_in_the_same_tick_whichever_moves_first() {
    for (is_first, shape, [dx, dy]) in [true, false].into_iter().flat_map(|is_first| {
        [("", [3.0, -2.0]), ("", [-1.0, 4.0]), ("oneWay:true", [2.0, -3.0])].map(|(shape, way)| (is_first, shape, way))
    }) {
        let mut game = with_gravity("");
        let rider = |game: &mut Builder| hero(game, 0.0, "dy:0.3 ride:true");
        let early = (!is_first).then(|| rider(&mut game));
        let platform = solid(&mut game, "Platform", None, [0.0, 232.0], shape);
        script(&mut game, Some(&platform), &format!("k = on_key_held key:A; m = move dx:{dx} dy:{dy}; k > m"));
        let hero = early.unwrap_or_else(|| rider(&mut game));
        script(&mut game, Some(&hero), &says(&[("enter", "on_collision_enter"), ("exit", "on_collision_exit")]));
        let mut world = after(game, 1);
        key(&mut world, "A", true);
        for tick in 1..40 {
            step(&mut world, 1);
            assert_all_near(&place(&world, "Hero"), &[dx * f64::from(tick), 190.0 + dy * f64::from(tick)], 1e-6);
        }
        assert_eq!(logged(&mut world), "enter");
    }
}

#[test]
fn a_rider_is_stopped_by_a_wall_carried_once_by_its_parent_and_left_behind_unless_it_rides() {
    let end = |wall: f64, is_child: bool, rides: bool| {
        let mut game = with_gravity("");
        let platform = solid(&mut game, "Platform", None, [0.0; 2], "width:900");
        let hero = solid(&mut game, "Hero", is_child.then_some(&platform), [0.0, -42.0], SMALL);
        solid(&mut game, "Wall", None, [wall, -70.0], "");
        each_tick(&mut game, &platform, "move dx:2");
        each_tick(&mut game, &hero, &format!("move collide:true dy:1 ride:{rides}"));
        place(&after(game, 51), "Hero")[0]
    };
    let ends = [end(900.0, false, true), end(80.0, false, true), end(900.0, true, true), end(900.0, false, false)];
    assert_all_near(&ends, &[100.0, 38.0, 0.0, 0.0], 1e-6);
}

#[test]
fn a_character_pushes_a_crate_by_its_push_mass() {
    let pushed = |push_mass: f64, mass: f64| {
        let mut game = with_floor(&[]);
        let owner = body(&mut game, "Crate", [60.0, 168.0], &format!("mass:{mass}"), "");
        script(&mut game, Some(&owner), &format!("e = on_collision_enter{}", logs("e", "e.other")));
        hero(&mut game, 0.0, &format!("dx:2 dy:1 pushMass:{push_mass}"));
        let mut world = after(game, 120);
        assert!(logged(&mut world).starts_with("Floor Hero"));
        assert!(place(&world, "Crate")[0] - place(&world, "Hero")[0] > 41.4, "it never gets into the crate");
        place(&world, "Crate")[0] - 60.0
    };
    assert_all_near(&[pushed(0.0, 1.0), pushed(1.0, 500.0)], &[0.0; 2], 0.6);
    assert!(pushed(50.0, 1.0) > 190.0 && (20.0..pushed(50.0, 1.0)).contains(&pushed(1.0, 3.0)));
}

#[test]
fn without_a_solid_collider_it_moves_freely_and_says_so() {
    let mut game = with_floor(&[]);
    let ghost = solid(&mut game, "Ghost", None, [0.0; 2], "isTrigger:true");
    on_start(&mut game, &ghost, "move collide:true dy:900");
    let mut world = after(game, 1);
    assert_eq!((place(&world, "Ghost"), logged(&mut world).contains("no solid collider")), ([0.0, 900.0], true));
}
