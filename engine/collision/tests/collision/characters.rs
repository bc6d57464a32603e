use crate::*;

fn square() -> Figure {
    Figure::Box(DVec2::splat(20.0))
}

/// Each reaches 10 from its centre, sideways and down.
fn figures() -> [Figure; 3] {
    [square(), Figure::Circle(10.0), Figure::Capsule(dvec2(20.000_1, 20.0))]
}

fn floor() -> Collider {
    block([-1000., 0., 1000., 50.])
}

/// It rises to the right from the origin.
fn ramp(degrees: f64) -> Collider {
    let top = direction(-degrees) * 1000.0;
    solid(&polygon(&[[0.0, 0.0], top.into(), [top.x, 0.0]]), Pose::IDENTITY)
}

fn blocked(moved: &Moved) -> [bool; 2] {
    [DVec2::X, DVec2::Y].map(|axis| moved.is_blocked(axis))
}

#[test]
fn it_stops_flush_and_slides_on_less_by_friction_times_the_pressure() {
    for (own, theirs, x) in [(0.0, 0.5, 40.0), (0.5, 0.5, 10.0 + 30.0 - 0.5 * 30.0), (1.0, 4.0, 10.0)] {
        let mut hero = Hero::new(square(), [0.0, -20.0], [Collider { friction: theirs, ..floor() }]);
        hero.friction = own;
        let moved = hero.go([40.0, 40.0], &PLAIN);
        assert_near(hero.pose.position, [x, -10.0], 1e-12);
        assert_eq!((blocked(&moved), moved.main_hit().unwrap().normal), ([false, true], UP));
    }
}

#[test]
fn a_corner_blocks_both_axes_and_so_does_a_steep_wedge() {
    let mut hero =
        Hero::new(square(), [0.0, -10.0], [Collider { friction: 1.0, ..block([10., -99., 20., 0.]) }, floor()]);
    hero.friction = 1.0;
    let moved = hero.go([3.0, 0.3], &PLAIN);
    assert_eq!((moved.offset, blocked(&moved), moved.main_hit().unwrap().key), (DVec2::ZERO, [true; 2], 1));

    let side = |x: f64| solid(&polygon(&[[0.0, 0.0], [x, -400.0], [x, 0.0]]), Pose::IDENTITY);
    let mut hero = Hero::new(Figure::Circle(6.0), [3.0, -100.0], [side(300.0), side(-300.0)]);
    assert_eq!(blocked(&hero.go([0.0, 500.0], &PLAIN)), [false, true]);
    assert_near(hero.pose.position, [0.0, -10.0], 1e-9);
}

#[test]
fn no_speed_gets_through_a_wall_of_no_thickness() {
    for speed in [1e3, 1e9, 1e300, f64::MAX] {
        let mut hero = Hero::new(square(), [0.0; 2], [block([500., -99., 500., 99.])]);
        assert_near(hero.repeat(3, [speed, 0.0], &PLAIN), [489.99, 0.0], 1e-9);
        assert_eq!(hero.go([f64::NAN, f64::INFINITY], &PLAIN).offset, DVec2::ZERO);
    }
}

#[test]
fn an_overlap_is_neither_resolved_nor_deepened() {
    let mut hero = Hero::new(square(), [0.0, -7.0], [floor()]);
    assert_eq!(hero.repeat(1, [0.0, 0.0], &PLAIN), dvec2(0.0, -7.0));
    assert_near(hero.repeat(1, [5.0, 5.0], &PLAIN), [5.0, -7.0], 1e-12);
    assert_near(hero.repeat(1, [0.0, -1.0], &PLAIN), [5.0, -8.0], 1e-12);
}

#[test]
fn a_one_way_platform_blocks_only_the_landing() {
    let platform = || Collider { one_way: Some(OneWay::new(UP, 45.0)), ..block([-50., 0., 50., 10.]) };
    let passes = [
        ([-80.0, 3.0], [4.0, 0.0]),
        ([80.0, -5.0], [-4.0, 0.0]),
        ([0.0, 40.0], [0.0, -3.0]),
        ([-80.0, 60.0], [3.0, -3.0]),
        ([-80.0, -12.0], [3.0, 1.5]),
        ([0.0, -9.0], [0.0, 2.0]),
        ([0.0, 5.0], [0.0, -2.0]),
    ];
    for figure in figures() {
        for (from, step) in passes {
            let end = Hero::new(figure.clone(), from, [platform()]).repeat(40, step, &PLAIN);
            assert_near(end, DVec2::from(from) + DVec2::from(step) * 40.0, 1e-9);
        }
        let mut hero = Hero::new(figure, [0.0, 40.0], [platform()]);
        hero.repeat(20, [0.0, -3.0], &PLAIN);
        assert_near(hero.repeat(20, [1.0, 70.0], &PLAIN), [20.0, -10.0], 1e-9);
        hero.ignores_one_way = true;
        hero.go([0.0, 1.0], &PLAIN);
        hero.ignores_one_way = false;
        assert_near(hero.repeat(5, [0.0, 1.0], &PLAIN), [20.0, -4.0], 1e-9);
    }
}

#[test]
fn a_one_way_platform_that_rises_into_a_character_still_holds_it() {
    let platform = |top: f64| Collider { one_way: Some(OneWay::new(UP, 45.0)), ..block([-50., top, 50., top + 10.0]) };
    let mut hero = Hero::new(square(), [0.0, -12.0], [platform(0.0)]);
    hero.go([0.0, 1.0], &PLAIN);
    hero.space.set(1, platform(-3.0));
    assert_eq!(hero.repeat(5, [0.0, 4.0], &PLAIN), dvec2(0.0, -11.0));
}

#[test]
fn fifty_flush_colliders_are_crossed_like_one_at_any_angle() {
    for (figure, degrees) in
        figures().into_iter().flat_map(|figure| [0.0, 90.0, 180.0, 31.0].map(|turn| (figure.clone(), turn)))
    {
        let frame = Pose::new(dvec2(700.0, 300.0), degrees, 1.0, false);
        let travel = |count: u32, step: DVec2| {
            let width = 1600.0 / f64::from(count);
            let tile = |index: u32| {
                let pose = frame.then(&Pose::at(dvec2((f64::from(index) + 0.5) * width, 16.0)));
                let stored = Pose::new((pose.position * 1000.0).round() / 1000.0, degrees, 1.0, false);
                Collider { friction: 0.5, ..solid(&Figure::Box(dvec2(width, 32.0)), stored) }
            };
            let mut hero = Hero::new(figure.clone(), [0.0; 2], (0..count).map(tile));
            (hero.pose, hero.friction) = (frame.then(&Pose::at(dvec2(22.0, -10.01))), 0.5);
            frame.local_point(hero.repeat(380, frame.vector(step), &PLAIN))
        };
        for step in [dvec2(4.25, 0.5), dvec2(4.0, 0.011), dvec2(7.0, 6.0)] {
            assert_near(travel(50, step), travel(1, step), if degrees == 31.0 { 0.5 } else { 1e-6 });
            assert!(travel(50, step).x > 1500.0);
        }
    }
}

#[test]
fn within_the_slope_limit_it_stands_and_climbs_and_beyond_it_does_neither() {
    let gait = Gait { slope_limit: 50.0, ..PLAIN };
    for figure in figures() {
        let mut hero = Hero::new(figure.clone(), [-30.0, -10.0], [floor(), ramp(48.0)]);
        let on_the_ramp = hero.repeat(40, [3.0, 0.5], &gait);
        let moved = hero.go([3.0, 0.5], &gait);
        assert_near(moved.offset, direction(-48.0) * 3.0, 1e-9);
        assert_eq!((blocked(&moved), moved.ground.map(|ground| ground.key)), ([false, true], Some(2)));
        assert_near(hero.repeat(40, [0.0, 5.0], &gait), on_the_ramp + moved.offset, 1e-9);
        assert!(hero.repeat(10, [0.0, 5.0], &PLAIN).y > on_the_ramp.y + 20.0, "without a limit it slides down");

        let mut hero = Hero::new(figure, [-30.0, -10.0], [floor(), ramp(52.0)]);
        let at_the_foot = hero.repeat(40, [3.0, 0.5], &gait);
        assert!((at_the_foot.y + 10.0).abs() < 1e-9 && blocked(&hero.go([3.0, 0.5], &gait))[0]);
        assert_near(hero.pose.position, at_the_foot, 1e-9);
        hero.pose.position = dvec2(60.0, -150.0);
        assert_near(hero.repeat(80, [0.0, 5.0], &gait), at_the_foot, 1e-9);
    }
}

#[test]
fn it_takes_steps_up_to_the_step_height_where_there_is_headroom() {
    let gait = Gait { slope_limit: 45.0, step_height: 8.0, ..PLAIN };
    for (figure, speed) in figures().into_iter().flat_map(|figure| [0.5, 3.0].map(|speed| (figure.clone(), speed))) {
        let end = |height: f64, ceiling: f64| {
            let world = [floor(), block([0., -height, 1000., 0.]), block([-99., ceiling - 9.0, 1000., ceiling])];
            Hero::new(figure.clone(), [-30.0, -10.0], world).repeat(200, [speed, 0.25], &gait)
        };
        assert!(end(8.0, -99.0).x > 40.0 && (end(8.0, -99.0).y + 18.0).abs() < 1e-9, "{figure:?}");
        assert!(end(8.1, -99.0).x < 0.0 && end(8.0, -24.0).x < 0.0, "{figure:?}");
    }
    let mut airborne = Hero::new(square(), [-11.0, -13.0], [floor(), block([0., -8., 99., 0.])]);
    assert_near(airborne.repeat(1, [3.0, 0.0], &gait), [-10.0, -13.0], 1e-9);
}

#[test]
fn ground_snap_keeps_it_on_a_falling_slope_but_lets_it_jump() {
    let gait = Gait { slope_limit: 45.0, ground_snap: 6.0, ..PLAIN };
    for figure in figures() {
        let mut hero = Hero::new(figure, [400.0, -400.0], [ramp(30.0)]);
        hero.go([0.0, 500.0], &gait);
        let moved = hero.go([-6.0, 0.25], &gait);
        assert!(moved.ground.is_some() && blocked(&moved) == [false, true]);
        assert_near(moved.offset.normalize(), direction(150.0), 1e-9);
        assert_eq!(hero.go([0.0, -1.0], &gait).offset, dvec2(0.0, -1.0));
        hero.go([0.0, 500.0], &gait);
        assert!(hero.go([-12.0, 0.0], &gait).ground.is_none(), "the ground fell away by more than the snap");
    }
}

#[test]
fn it_slides_down_a_slope_beyond_the_limit_also_while_heading_into_it() {
    let gait = Gait { slope_limit: 45.0, ..PLAIN };
    for figure in figures() {
        let mut hero = Hero::new(figure, [0.0, -100.0], [floor(), ramp(60.0)]);
        hero.go([500.0, 0.0], &gait);
        let moved = hero.go([3.0, 0.3], &gait);
        assert_near(moved.offset, dvec2(0.0, 0.3).project_onto(direction(120.0)), 1e-9);
        assert_eq!(blocked(&moved), [true, false]);
        assert!((hero.repeat(500, [3.0, 0.3], &gait).y + 10.0).abs() < 1e-9);
        assert_eq!(blocked(&hero.go([3.0, 0.3], &gait)), [true; 2]);
    }
}
