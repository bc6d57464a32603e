use crate::*;

fn cup() -> Figure {
    polygon(&[[-30., -20.], [-10., -20.], [-10., 10.], [10., 10.], [10., -20.], [30., -20.], [30., 20.], [-30., 20.]])
}

#[test]
fn rays_and_circles_meet_each_shape_where_the_closed_form_says_in_any_pose() {
    let root = 0.5f64.sqrt();
    // From 100 above the centre and `x` to its right, straight down.
    let cases = [
        (Figure::Box(dvec2(40.0, 20.0)), 6.0, 0.0, 90.0, [0.0, -1.0]),
        (Figure::Box(dvec2(40.0, 20.0)), 23.0, 5.0, 86.0, [0.6, -0.8]),
        (Figure::Circle(10.0), 6.0, 0.0, 92.0, [0.6, -0.8]),
        (Figure::Circle(10.0), 9.0, 5.0, 88.0, [0.6, -0.8]),
        (Figure::Capsule(dvec2(20.0, 60.0)), 6.0, 0.0, 72.0, [0.6, -0.8]),
        (Figure::Capsule(dvec2(60.0, 20.0)), 6.0, 5.0, 85.0, [0.0, -1.0]),
        (polygon(&[[0.0, -20.0], [20.0, 0.0], [-20.0, 0.0]]), 6.0, 0.0, 86.0, [root, -root]),
        (cup(), 6.0, 0.0, 110.0, [0.0, -1.0]),
        (cup(), 0.0, 5.0, 105.0, [0.0, -1.0]),
    ];
    for pose in [Pose::IDENTITY, Pose::new(dvec2(3000.0, -70.0), 37.0, 2.5, true)] {
        for (figure, x, radius, distance, normal) in &cases {
            let (origin, down) = (pose.point(dvec2(*x, -100.0)), pose.vector(DVec2::Y));
            let cast = |limit| {
                space_of([solid(figure, pose)]).cast(origin, down, radius * pose.scale, limit * pose.scale, |_, _| true)
            };
            let [hit] = cast(1000.0)[..] else { panic!("{figure:?} was missed") };
            assert!((hit.distance - distance * pose.scale).abs() < 1e-9, "{figure:?}: {hit:?}");
            assert_near(hit.normal, pose.vector((*normal).into()).normalize(), 1e-9);
            assert_near(hit.point, pose.point(dvec2(*x, distance - 100.0) - DVec2::from(*normal) * *radius), 1e-9);
            assert_eq!(cast(distance - 0.01), []);
        }
    }
}

#[test]
fn a_ray_lists_hits_by_distance_and_cannot_slip_down_a_seam() {
    let space = space_of([block([0., 50., 32., 60.]), block([0., 0., 32., 10.]), block([32., 0., 64., 10.])]);
    let hits = |from: [f64; 2], direction: DVec2| {
        let hits = space.cast(from.into(), direction, 0.0, 1e300, |_, _| true);
        hits.iter().map(|hit| (hit.key, hit.distance)).collect::<Vec<_>>()
    };
    assert_eq!(hits([32.0, -5.0], DVec2::Y * 1e200), [(2, 5.0), (3, 5.0), (1, 55.0)]);
    assert_eq!(hits([9.0, 5.0], DVec2::Y), [(2, 0.0), (1, 45.0)], "it starts inside");
    assert_eq!(hits([9.0, 10.0], DVec2::Y), [(1, 40.0)], "it starts on a surface and leaves it");
    assert_eq!([hits([9.0, 5.0], DVec2::ZERO), hits([f64::NAN, 5.0], DVec2::Y), hits([9.0, 5.0], DVec2::NAN)], [[]; 3]);
}

#[test]
fn overlaps_see_the_whole_shape_and_touching_counts() {
    let space = space_of([solid(&cup(), Pose::IDENTITY), solid(&Figure::Circle(10.0), Pose::at(dvec2(100.0, 0.0)))]);
    let found = |shape: Shape| space.overlapping(&shape, |_, _| true);
    assert_eq!(found(Shape::point(dvec2(0.0, 15.0))), [1]);
    assert_eq!(found(Shape::point(DVec2::ZERO)), [0; 0], "the hollow of the cup");
    assert_eq!(found(Shape::point(dvec2(108.0, 8.0))), [0; 0], "inside the circle's bounds only");
    assert_eq!(found(Shape::disc(dvec2(60.0, 0.0), 30.0)), [1, 2]);
    assert_eq!(found(Shape::disc(dvec2(60.0, 0.0), 29.99)), [0; 0]);
    let bar =
        |degrees| Shape::new(&Figure::Box(dvec2(62.0, 2.0))).placed(&Pose::new(dvec2(60.0, 0.0), degrees, 1.0, false));
    assert_eq!((found(bar(0.0)), found(bar(30.0))), (vec![1, 2], vec![]));
}

#[test]
fn solids_touch_but_triggers_must_be_entered_and_layers_must_agree() {
    let contacts = |other: Collider| space_of([block([0., 0., 10., 10.]), other]).contacts(1, |_, _| true);
    let [flush] = contacts(block([4., 10., 40., 20.]))[..] else { panic!() };
    assert_eq!((flush.normal, flush.point, flush.distance), (UP, dvec2(7.0, 10.0), 0.0));
    assert_eq!(contacts(Collider { is_trigger: true, ..block([4., 10., 40., 20.]) }), []);
    assert_eq!(contacts(Collider { is_trigger: true, ..block([4., 9., 40., 20.]) })[0].distance, -1.0);
    assert_eq!(contacts(Collider { layers: Layers { own: 1, meets: 2 }, ..block([4., 9., 40., 20.]) }), []);
}

#[test]
fn a_flawed_polygon_meets_nothing_and_a_figure_of_no_size_is_thin() {
    let bow_tie = polygon(&[[-9.0, -9.0], [9.0, 9.0], [9.0, -9.0], [-9.0, 9.0]]);
    let figures = [
        bow_tie,
        polygon(&[[1.0, 1.0]; 3]),
        Figure::Box(DVec2::ZERO),
        Figure::Circle(0.0),
        Figure::Capsule(DVec2::ZERO),
    ];
    let space = space_of(figures.iter().map(|figure| solid(figure, Pose::IDENTITY)));
    assert_eq!(space.overlapping(&Shape::disc(DVec2::ZERO, 50.0), |_, _| true), [3, 4, 5]);
}

#[test]
fn a_query_looks_only_at_what_is_near_its_path() {
    let tiles = (0..10_000).map(|index| dvec2(f64::from(index % 100), f64::from(index / 100)) * 20.0);
    let space = space_of(tiles.map(|at| solid(&Figure::Circle(4.0), Pose::at(at))));
    let asked = std::cell::Cell::new(0);
    let hits = space.cast(DVec2::splat(-10.0), DVec2::ONE, 0.0, 1e6, |_, _| asked.replace(asked.get() + 1) < u32::MAX);
    assert_eq!((hits.len(), asked.get()), (100, 100));
}
