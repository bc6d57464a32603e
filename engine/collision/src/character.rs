//! Moving without a rigidbody: stop flush at the first solid, and slide along it with what is left.

use crate::sweep::Obstacle;
use crate::{Hit, Key, MAX_DISTANCE, SKIN, Space};
use pinwheel_geometry::{DVec2, direction};
use std::f64::consts::FRAC_1_SQRT_2;

const MAX_SLIDES: usize = 12;
const NEGLIGIBLE: f64 = 1e-9;

pub struct Character<'a> {
    pub space: &'a Space,
    /// Its own, which move as one. Triggers among them stop at nothing.
    pub colliders: &'a [Key],
    pub is_obstacle: &'a dyn Fn(Key) -> bool,
    pub ignores_one_way: bool,
    /// [`Moved::above`] of its last move.
    pub above: &'a [Key],
}

/// How a character treats the ground. With all three at 0, every surface is alike to it.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub up: DVec2,
    /// In degrees. It stands still on slopes up to this, and cannot climb steeper ones.
    pub slope_limit: f64,
    pub step_height: f64,
    pub ground_snap: f64,
}

impl Gait {
    pub const fn plain(up: DVec2) -> Self {
        Self { up, slope_limit: 0.0, step_height: 0.0, ground_snap: 0.0 }
    }

    fn is_ground(&self, normal: DVec2) -> bool {
        let least = if self.slope_limit > 0.0 { direction(self.slope_limit).x } else { FRAC_1_SQRT_2 };
        normal.dot(self.up) >= (least - NEGLIGIBLE).max(NEGLIGIBLE)
    }

    fn is_too_steep(&self, normal: DVec2) -> bool {
        self.slope_limit > 0.0 && normal.dot(self.up) > NEGLIGIBLE && !self.is_ground(normal)
    }

    /// A round character meets the edge of a step at a steep angle, but what it stands on is the step's top.
    fn is_footing(&self, obstacle: &Obstacle) -> bool {
        let Hit { normal, point, .. } = obstacle.hit;
        let is_edge_of_ground = |(ends, normal): ([DVec2; 2], DVec2)| {
            self.is_ground(normal) && ends.iter().any(|end| end.distance(point) <= SKIN)
        };
        self.is_ground(normal) || (normal.dot(self.up) > 1e-3 && obstacle.piece.sides().any(is_edge_of_ground))
    }

    fn sideways(&self, motion: DVec2) -> DVec2 {
        motion.reject_from_normalized(self.up)
    }

    /// What is left of `rest` after meeting a surface, and the way in which that surface counts as blocking.
    fn slide(&self, rest: DVec2, wish: DVec2, normal: DVec2, friction: f64) -> (DVec2, DVec2) {
        let rub =
            |along: DVec2, pressure: f64| along.normalize_or_zero() * (along.length() - friction * pressure).max(0.0);
        let plain = |rest: DVec2| rub(rest.reject_from_normalized(normal), (-rest.dot(normal)).max(0.0));
        let (rise, sideways) = (rest.dot(self.up), self.sideways(rest));
        if self.slope_limit <= 0.0 || normal.dot(self.up) <= NEGLIGIBLE {
            (plain(rest), normal)
        } else if !self.is_ground(normal) {
            let climbs = plain(rest).dot(self.up) > rise.max(0.0);
            let rest = if !climbs {
                plain(rest)
            } else if rise > 0.0 {
                self.up * rise
            } else {
                plain(self.up * rise)
            };
            (rest, self.sideways(normal).normalize_or_zero())
        } else if rise > 0.0 && wish.dot(self.up) > 0.0 {
            (plain(rest), self.up)
        } else if sideways.dot(wish) <= 0.0 {
            (DVec2::ZERO, self.up)
        } else {
            let length = if rise > 0.0 { rest.length() } else { sideways.length() };
            (rub(sideways.reject_from_normalized(normal).normalize_or_zero() * length, (-rise).max(0.0)), self.up)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Moved {
    pub offset: DVec2,
    /// In the order in which they were met.
    pub hits: Vec<Hit>,
    pub ground: Option<Hit>,
    /// The one-way colliders that it ended up over. They hold it even if they then rise into it.
    pub above: Vec<Key>,
    wish: DVec2,
    barriers: Vec<DVec2>,
    is_wedged: bool,
}

impl Moved {
    /// Whether the part of the move along this unit vector was stopped, rather than only turned aside.
    pub fn is_blocked(&self, axis: DVec2) -> bool {
        let wished = self.wish.dot(axis);
        let opposes = |normal: &DVec2| normal.dot(axis) * wished.signum() <= NEGLIGIBLE - FRAC_1_SQRT_2;
        wished.abs() > NEGLIGIBLE && (self.is_wedged || self.barriers.iter().any(opposes))
    }

    /// The hit that stood most squarely in the way.
    pub fn main_hit(&self) -> Option<&Hit> {
        self.hits.iter().min_by(|a, b| a.normal.dot(self.wish).total_cmp(&b.normal.dot(self.wish)))
    }
}

impl<'a> Character<'a> {
    /// Sweeps are exact over any length, so a fast move needs no sub-steps.
    pub fn travel(&self, motion: DVec2, gait: &Gait) -> Moved {
        let wish =
            if motion.is_finite() { motion.clamp(DVec2::splat(-1e100), DVec2::splat(1e100)) } else { DVec2::ZERO };
        let mut moved = Moved { wish: wish.clamp_length_max(MAX_DISTANCE), ..Moved::default() };
        let walks = wish.dot(gait.up) <= NEGLIGIBLE;
        let stood = walks && gait.ground_snap > 0.0 && self.footing(DVec2::ZERO, gait, 2.0 * SKIN).is_some();
        self.slide_along(&mut moved, gait, walks);
        moved.ground = self.footing(moved.offset, gait, 2.0 * SKIN);
        if stood && moved.ground.is_none() {
            moved.ground = self.footing(moved.offset, gait, gait.ground_snap);
            moved.offset -= gait.up * moved.ground.map_or(0.0, |ground| ground.distance);
            moved.barriers.extend(moved.ground.map(|_| gait.up));
        }
        moved.above = self.one_ways_below(moved.offset);
        moved
    }

    fn slide_along(&self, moved: &mut Moved, gait: &Gait, walks: bool) {
        let mut rest = moved.wish;
        for _ in 0..MAX_SLIDES {
            let (heading, length) = rest.normalize_and_length();
            if length < NEGLIGIBLE {
                return;
            }
            let Some(obstacle) = self.sweep(moved.offset, heading, length) else {
                moved.offset += rest;
                return;
            };
            let Hit { distance, normal, .. } = obstacle.hit;
            moved.offset += heading * distance;
            rest = heading * (length - distance);
            let may_step =
                walks && gait.step_height > 0.0 && !gait.is_ground(normal) && rest.dot(gait.sideways(moved.wish)) > 0.0;
            if let Some((onto, left)) =
                may_step.then(|| self.step_up(moved.offset, gait.sideways(rest), gait)).flatten()
            {
                (moved.offset, rest) = (onto, left);
                moved.barriers.push(gait.up);
                continue;
            }
            let barrier;
            (rest, barrier) = gait.slide(rest, moved.wish, normal, obstacle.friction);
            let heads_into = |earlier: &Hit| distance < NEGLIGIBLE && rest.dot(earlier.normal) < -NEGLIGIBLE;
            let slips = gait.is_too_steep(normal) && rest.dot(gait.up) < 0.0;
            let turns_back = !slips && rest.dot(moved.wish) < -NEGLIGIBLE;
            moved.is_wedged = moved.hits.last().is_some_and(heads_into) || turns_back;
            moved.hits.push(obstacle.hit);
            moved.barriers.push(barrier);
            if moved.is_wedged {
                return;
            }
        }
    }

    fn footing(&self, offset: DVec2, gait: &Gait, depth: f64) -> Option<Hit> {
        self.sweep(offset, -gait.up, depth).filter(|obstacle| gait.is_footing(obstacle)).map(|obstacle| obstacle.hit)
    }

    /// Up, forwards and down again. Gives where that ends and what is left to go, if it ends on a step.
    fn step_up(&self, from: DVec2, forwards: DVec2, gait: &Gait) -> Option<(DVec2, DVec2)> {
        self.footing(from, gait, 2.0 * SKIN)?;
        let free =
            |from, heading, limit| self.sweep(from, heading, limit).map_or(limit, |obstacle| obstacle.hit.distance);
        let lift = free(from, gait.up, gait.step_height);
        let (heading, length) = forwards.normalize_and_length();
        let advance = Some(free(from + gait.up * lift, heading, length)).filter(|advance| *advance > 2.0 * SKIN)?;
        let over = from + gait.up * lift + heading * advance;
        let landing = self.footing(over, gait, lift + SKIN)?;
        let solids = self.colliders.iter().filter_map(|&key| self.space.get(key)).filter(|own| !own.is_trigger);
        let sole = solids.flat_map(|own| &own.shape.pieces).map(|piece| piece.reach(-gait.up)).fold(f64::MIN, f64::max);
        let height = (landing.point - from).dot(gait.up) + sole;
        (height <= gait.step_height + SKIN).then_some((over - gait.up * landing.distance, heading * (length - advance)))
    }
}
