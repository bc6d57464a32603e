//! Seeded worlds, judged by Parry's own distance and overlap code.

use crate::*;
use parry2d_f64::shape::SharedShape;
use parry2d_f64::{math::Pose as Isometry, query};
use pinwheel_collision::Piece;
use pinwheel_geometry::edges;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

struct Dice(Pcg64Mcg);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    /// Half are whole numbers, which make the exact ties that hand-made levels are full of.
    fn number(&mut self, least: f64, most: f64) -> f64 {
        let number = least + (most - least) * f64::from(self.0.next_u32()) / f64::from(u32::MAX);
        if self.below(2) == 0 { number.round().max(least) } else { number }
    }

    fn vector(&mut self, least: f64, most: f64) -> DVec2 {
        dvec2(self.number(least, most), self.number(least, most))
    }

    fn star(&mut self) -> Figure {
        let count = 3 + self.below(9);
        let point = |index| (direction(f64::from(index) * 360.0 / f64::from(count)) * self.number(6.0, 40.0)).round();
        Figure::Polygon((0..count).map(point).collect())
    }

    fn figure(&mut self) -> Figure {
        match self.below(4) {
            0 => Figure::Box(self.vector(0.0, 60.0)),
            1 => Figure::Circle(self.number(1.0, 30.0)),
            2 => Figure::Capsule(self.vector(1.0, 60.0)),
            _ => self.star(),
        }
    }

    fn pose(&mut self, spread: f64) -> Pose {
        let degrees = if self.below(2) == 0 { 90.0 * f64::from(self.below(4)) } else { self.number(0.0, 360.0) };
        Pose::new(self.vector(-spread, spread), degrees, self.number(0.5, 2.0), self.below(2) == 0)
    }

    fn collider(&mut self, spread: f64) -> Collider {
        Collider { friction: self.number(0.0, 1.0), ..solid(&self.figure(), self.pose(spread)) }
    }
}

/// Parry's figure for the distance between two pieces, negative for an overlap.
fn judged_gap(a: &Piece, b: &Piece) -> f64 {
    let core = |piece: &Piece| match piece.points[..] {
        [point] => (Isometry::from_translation(point), SharedShape::ball(piece.radius)),
        [from, to] => (Isometry::IDENTITY, SharedShape::capsule(from, to, piece.radius)),
        _ => (Isometry::IDENTITY, SharedShape::convex_polyline_unmodified(piece.points.to_vec()).unwrap()),
    };
    let ((a_pose, a), (b_pose, b)) = (core(a), core(b));
    query::contact(&a_pose, &*a, &b_pose, &*b, 1e9).unwrap().unwrap().dist
}

fn single(piece: &Piece) -> Shape {
    Shape { pieces: [piece.clone()].into() }
}

#[test]
fn distances_and_depths_agree_with_parry() {
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let (a, b) = (dice.collider(40.0).shape, dice.collider(40.0).shape);
        for (a, b) in a.pieces.iter().zip(&b.pieces) {
            let (ours, theirs) = (single(a).distance_to(&single(b)).unwrap(), judged_gap(a, b));
            assert!((ours - theirs).abs() < 1e-3 * (1.0 + theirs.abs()), "seed {seed}: {ours} against {theirs}");
        }
    }
}

#[test]
fn the_pieces_of_a_polygon_are_convex_and_add_up_to_it() {
    let area = |points: &[DVec2]| edges(points).map(|(a, b)| a.perp_dot(b)).sum::<f64>() / 2.0;
    let mut concave = 0;
    for seed in 0..6000 {
        let dice = &mut Dice::new(seed);
        let on_a_grid = Figure::Polygon((0..4 + dice.below(5)).map(|_| dice.vector(0.0, 4.0).round()).collect());
        let figure = if seed % 6 == 0 { dice.star() } else { on_a_grid };
        let pieces = Shape::new(&figure).pieces;
        let expected = if figure.flaw().is_none() { area(&figure.outline()).abs() } else { 0.0 };
        assert_eq!(pieces.iter().map(|piece| area(&piece.points)).sum::<f64>(), expected, "{figure:?}");
        for points in pieces.iter().map(|piece| &piece.points) {
            assert!(edges(points).all(|(a, b)| points.iter().all(|&point| (b - a).perp_dot(point - a) >= 0.0)));
        }
        concave += u32::from(pieces.len() > 1);
    }
    assert!(concave > 1000, "{concave}");
}

fn gait(dice: &mut Dice) -> Gait {
    let [slope_limit, step_height, ground_snap] = [80.0, 12.0, 12.0].map(|most| dice.number(-most, most).max(0.0));
    Gait { up: UP, slope_limit, step_height, ground_snap }
}

#[test]
fn a_move_never_deepens_an_overlap_nor_makes_one() {
    let (mut hits, mut overlaps) = (0, 0);
    for seed in 0..250 {
        let dice = &mut Dice::new(seed);
        let world: Vec<_> = (0..8).map(|_| dice.collider(110.0)).collect();
        let (mut hero, gait) = (Hero::new(dice.figure(), [0.0; 2], world.clone()), gait(dice));
        (hero.pose, hero.friction) = (dice.pose(100.0), dice.number(0.0, 1.0));
        let depths = |hero: &Hero| {
            let own = solid(&hero.figure, hero.pose).shape;
            let others = world.iter().flat_map(|other| &other.shape.pieces);
            let pairs = others.flat_map(|other| own.pieces.iter().map(|own| (single(own), single(other))));
            pairs.map(|(own, other)| -own.distance_to(&other).unwrap()).collect::<Vec<_>>()
        };
        let mut before = depths(&hero);
        for turn in 0..20 {
            let reach = [3.0, 40.0, 400.0][dice.below(3) as usize];
            hits += hero.go(dice.vector(-reach, reach) - hero.pose.position * 0.3, &gait).hits.len();
            let after = depths(&hero);
            for (before, after) in before.iter().zip(&after) {
                assert!(*after <= before.max(SKIN) + 1e-7, "seed {seed}, move {turn}: from {before} to {after}");
                overlaps += usize::from(*before > SKIN);
            }
            before = after;
        }
    }
    assert!(hits > 2000 && overlaps > 2000, "{hits} hits and {overlaps} overlaps were tried");
}

#[test]
fn a_move_never_tunnels_out_of_a_ring_of_thin_walls() {
    for seed in 0..250 {
        let dice = &mut Dice::new(seed);
        let (sides, turn) = (3 + dice.below(8), dice.number(0.0, 90.0));
        let normals: Vec<_> = (0..sides).map(|side| turn + f64::from(side) * 360.0 / f64::from(sides)).collect();
        let wall = |&degrees: &f64| {
            solid(&Figure::Box(dvec2(0.0, 1000.0)), Pose::new(direction(degrees) * 200.0, degrees, 1.0, false))
        };
        let clutter: Vec<_> = (0..3).map(|_| dice.collider(200.0)).collect();
        let (mut hero, gait) =
            (Hero::new(dice.figure(), [0.0; 2], normals.iter().map(wall).chain(clutter)), gait(dice));
        hero.pose = dice.pose(20.0);
        for turn in 0..30 {
            let reach = [10.0, 1e3, 1e6, 1e12][dice.below(4) as usize];
            hero.go(dice.vector(-reach, reach), &gait);
            let own = solid(&hero.figure, hero.pose).shape;
            for (piece, &degrees) in
                own.pieces.iter().flat_map(|piece| normals.iter().map(move |normal| (piece, normal)))
            {
                let farthest = piece.points.iter().map(|point| point.dot(direction(degrees))).fold(f64::MIN, f64::max);
                assert!(farthest + piece.radius <= 199.99 + SKIN + 1e-6, "seed {seed}, move {turn}");
            }
        }
    }
}

#[test]
fn answers_do_not_depend_on_the_history_of_the_index() {
    let dice = &mut Dice::new(7);
    let world: Vec<_> = (0..200).map(|_| dice.collider(500.0)).collect();
    let (fresh, mut worn) = (space_of(world.clone()), Space::default());
    for _ in 0..3000 {
        match dice.below(3) {
            0 => worn.remove(1 + dice.below(200)),
            _ => worn.set(1 + dice.below(200), dice.collider(500.0)),
        }
    }
    (1..201).zip(&world).rev().for_each(|(key, collider)| worn.set(key, collider.clone()));
    for _ in 0..100 {
        let disc = Shape::disc(dice.vector(-500.0, 500.0), dice.number(0.0, 90.0));
        let by_brute_force =
            (1..).zip(&world).filter(|(_, other)| disc.distance_to(&other.shape).is_some_and(|gap| gap <= 1e-9));
        assert_eq!(worn.overlapping(&disc, |_, _| true), by_brute_force.map(|(key, _)| key).collect::<Vec<Key>>());
        let (origin, heading) = (dice.vector(-500.0, 500.0), dice.vector(-9.0, 9.0));
        assert_eq!(
            worn.cast(origin, heading, 0.0, 900.0, |_, _| true),
            fresh.cast(origin, heading, 0.0, 900.0, |_, _| true)
        );
    }
}
