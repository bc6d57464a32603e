//! One-way platforms and seams, each with Move and with a rigidbody.

use super::*;

const SMALL: [&str; 2] = ["width:20 height:20", "shape:circle radius:10"];

/// It goes at a steady speed, in units a tick, by Move or as a weightless body.
fn traveller(game: &mut Builder, has_body: bool, shape: &str, from: [f64; 2], [dx, dy]: [f64; 2]) -> Id {
    if has_body {
        let owner = body(game, "It", from, "gravityScale:0 fixedRotation:true", shape);
        on_start(game, &owner, &format!("set_velocity x:{} y:{}", dx * 60.0, dy * 60.0));
        return owner;
    }
    let owner = solid(game, "It", None, from, shape);
    each_tick(game, &owner, &format!("move collide:true dx:{dx} dy:{dy}"));
    owner
}

/// From x = -50 to 50, and from y = 0 to 10.
fn with_platform(more: &str) -> Builder {
    let mut game = with_gravity("");
    solid(&mut game, "Platform", None, [0.0, 5.0], &format!("width:100 height:10 oneWay:true friction:0 {more}"));
    game
}

fn ways() -> impl Iterator<Item = (bool, &'static str)> {
    [false, true].into_iter().flat_map(|has_body| SMALL.map(|shape| (has_body, shape)))
}

#[test]
fn a_one_way_platform_blocks_only_the_landing() {
    let passes = [
        ([-80.0, 3.0], [4.0, 0.0]),
        ([80.0, -1.0], [-4.0, 0.0]),
        ([0.0, 40.0], [0.0, -3.0]),
        ([0.0, 140.0], [0.0, -40.0]),
        ([-80.0, 60.0], [3.0, -3.0]),
        ([-80.0, -9.0], [3.0, 1.5]),
        ([0.0, -6.0], [0.0, 2.0]),
        ([0.0, 5.0], [0.0, -0.5]),
    ];
    for (has_body, shape) in ways() {
        let end = |more, from, stride| {
            let mut game = with_platform(more);
            let owner = traveller(&mut game, has_body, shape, from, stride);
            script(&mut game, Some(&owner), &says(&[("enter", "on_collision_enter")]));
            let mut world = after(game, 40);
            (place(&world, "It"), logged(&mut world))
        };
        for (from, stride) in passes {
            let (end, expected) = (end("", from, stride).0, [0, 1].map(|axis| from[axis] + 40.0 * stride[axis]));
            let is_there = (0..2).all(|axis| (end[axis] - expected[axis]).abs() < 0.01);
            assert!(is_there, "{has_body} {shape}: from {from:?} to {end:?}, not {expected:?}");
        }
        for speed in [3.0, 11.0, 90.0] {
            let (end, heard) = end("", [0.0, -100.0], [0.0, speed]);
            assert_all_near(&end, &[0.0, -10.0], 0.6);
            assert_eq!(heard, "enter");
        }
        assert_all_near(&end("oneWaySide:left", [-99.0, 5.0], [3.0, 0.0]).0, &[-60.0, 5.0], 0.6);
        assert_all_near(&end("rotation:180", [0.0, 99.0], [0.0, -3.0]).0, &[0.0, 20.0], 0.6);
        assert_all_near(&end("oneWayAngle:100", [-99.0, 5.0], [3.0, 0.0]).0, &[-60.0, 5.0], 0.6);
    }
}

#[test]
fn a_jump_through_a_platform_lands_on_it_and_ignore_one_way_drops_through_just_that_one() {
    for (has_body, shape) in ways() {
        let mut game = with_platform("");
        solid(&mut game, "Lower", None, [0.0, 232.0], "oneWay:true");
        let owner = match has_body {
            true => body(&mut game, "It", [0.0, 60.0], "", shape),
            false => traveller(&mut game, false, shape, [0.0, 60.0], [0.0, 4.0]),
        };
        on_start(&mut game, &owner, if has_body { "set_velocity y:-450" } else { "move collide:true dy:-99" });
        script(&mut game, Some(&owner), "k = on_key_down; d = ignore_one_way seconds:0.1; k > d");
        let mut world = after(game, 300);
        assert_near(place(&world, "It")[1], -10.0, 0.6);
        tap(&mut world, "Space");
        step(&mut world, 90);
        assert_near(place(&world, "It")[1], 190.0, 0.6);
    }
}

#[test]
fn a_one_way_lift_raises_a_body() {
    let mut game = with_gravity("");
    let lift = body(&mut game, "Lift", [0.0, 80.0], "bodyType:kinematic", "oneWay:true");
    body(&mut game, "It", [0.0; 2], "", "");
    on_start(&mut game, &lift, "set_velocity y:-180");
    assert_near(place(&after(game, 120), "It")[1], 80.0 - 360.0 - 64.0, 0.6);
}

/// How far it gets on 1600 units of floor, or of wall, made of `count` colliders.
fn travel(count: u32, is_wall: bool, (has_body, shape): (bool, &str), speed: f64) -> [f64; 2] {
    let turned = |[along, across]: [f64; 2]| if is_wall { [across, along] } else { [along, across] };
    let (mut game, length) = (with_gravity(if is_wall { "gravityX:600 gravityY:0" } else { "" }), 1600 / count);
    let [width, height] = turned([length.into(), 32.0]);
    let tile = game.asset(&collider::TYPE, "Tile", &values(&format!("width:{width} height:{height} friction:0.02")));
    for index in 0..count {
        game.place(&tile, None, turned([f64::from(index * length + length / 2), 16.0]));
    }
    let from = turned([20.0, -10.0]);
    if has_body {
        let (owner, [x, y]) = (body(&mut game, "It", from, "", shape), turned([speed * 60.0, 0.0]));
        each_tick(&mut game, &owner, &format!("set_velocity x:{x} y:{y}"));
    } else {
        traveller(&mut game, false, shape, from, turned([speed, 0.5]));
    }
    turned(place(&after(game, (1500.0 / speed) as u32), "It"))
}

#[test]
fn fifty_flush_colliders_are_crossed_like_one() {
    for (way, is_wall) in ways().flat_map(|way| [(way, false), (way, true)]) {
        for speed in [1.7, 7.0, 30.0] {
            let [many, one] = [50, 1].map(|count| travel(count, is_wall, way, speed));
            let is_same = one[0] > 1400.0 && (many[0] / one[0] - 1.0).abs() < 0.001 && (many[1] - one[1]).abs() < 0.2;
            assert!(is_same, "{way:?}, wall {is_wall}, speed {speed}: {many:?}, not {one:?}");
        }
    }
}

#[test]
fn passing_through_a_one_way_platform_is_no_collision() {
    for (has_body, shape) in ways() {
        for (from, stride) in [([0.0, 40.0], [0.0, -3.0]), ([0.0, -6.0], [0.0, 2.0]), ([80.0, -1.0], [-4.0, 0.0])] {
            let mut game = with_platform("");
            let owner = traveller(&mut game, has_body, shape, from, stride);
            script(&mut game, Some(&owner), &says(&[("enter", "on_collision_enter")]));
            assert_eq!(logged(&mut after(game, 40)), "", "{has_body} {shape} from {from:?}");
        }
    }
}

#[test]
fn a_one_way_platform_hides_the_side_of_a_ledge_only_from_what_it_holds() {
    for shape in SMALL {
        let end = |from, stride| {
            let mut game = with_platform("");
            solid(&mut game, "Ledge", None, [250.0, 50.0], "width:400 height:100 friction:0");
            traveller(&mut game, true, shape, from, stride);
            place(&after(game, 40), "It")
        };
        assert_all_near(&end([0.0, -10.0], [3.0, 0.1]), &[120.0, -10.0], 0.6);
        let [x, y] = end([0.0, -1.0], [3.0, 0.0]);
        assert!(x < 50.0 || y < -9.0, "{shape} is inside the ledge, at {x}, {y}");
    }
}
