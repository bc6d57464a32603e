//! The shapes that a collider can have, as a user states them.

use crate::polygon::{edges, signed_area};
use crate::{Rect, direction};
use glam::{DVec2, dvec2};

/// Points nearer than this to each other, or to the line between their neighbours, add nothing to a polygon.
const NEGLIGIBLE: f64 = 1e-6;
const DEGREES_PER_SEGMENT: f64 = 7.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Box(DVec2),
    Circle(f64),
    /// A box whose two shorter sides are half circles.
    Capsule(DVec2),
    Polygon(Vec<DVec2>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// A width, height or radius of 0. Such a figure still collides, as a very thin one.
    NoSize,
    NoArea,
    SelfCrossing,
}

impl Figure {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Box(size) | Self::Capsule(size) => Rect::centred(DVec2::ZERO, *size),
            Self::Circle(radius) => Rect::centred(DVec2::ZERO, DVec2::splat(radius * 2.0)),
            Self::Polygon(points) => Rect::around(points.iter().copied()).unwrap_or_default(),
        }
    }

    /// A closed line to draw, with curves cut into segments.
    pub fn outline(&self) -> Vec<DVec2> {
        match self {
            Self::Box(_) => self.bounds().corners().into(),
            Self::Circle(radius) => arc(DVec2::ZERO, *radius, 0.0, 360.0 - DEGREES_PER_SEGMENT).collect(),
            Self::Capsule(size) => {
                let (end, radius) = capsule_parts(*size);
                let start = if size.x > size.y { -90.0 } else { 0.0 };
                arc(end, radius, start, start + 180.0).chain(arc(-end, radius, start + 180.0, start + 360.0)).collect()
            }
            Self::Polygon(points) => points.clone(),
        }
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let Self::Polygon(points) = self else {
            return (self.bounds().size().min_element() <= 0.0).then_some(Flaw::NoSize);
        };
        match corners_of(points) {
            corners if corners.len() < 3 => Some(Flaw::NoArea),
            corners if crosses_itself(&corners) => Some(Flaw::SelfCrossing),
            corners => (signed_area(&corners) < NEGLIGIBLE).then_some(Flaw::NoArea),
        }
    }
}

/// The centre of one of a capsule's two round ends, and their radius.
pub fn capsule_parts(size: DVec2) -> (DVec2, f64) {
    let radius = size.min_element() / 2.0;
    (size / 2.0 - dvec2(radius, radius), radius)
}

/// Points along a circle, both ends included.
pub fn arc(centre: DVec2, radius: f64, from_degrees: f64, to_degrees: f64) -> impl Iterator<Item = DVec2> {
    let sweep = (to_degrees - from_degrees).clamp(-360.0, 360.0);
    let segments = (sweep.abs() / DEGREES_PER_SEGMENT).ceil().max(1.0);
    (0..=segments as u32)
        .map(move |step| centre + direction(from_degrees + sweep * f64::from(step) / segments) * radius)
}

/// A polygon's points without those that repeat or lie along a straight side, clockwise on screen.
pub fn corners_of(points: &[DVec2]) -> Vec<DVec2> {
    let mut corners = points.to_vec();
    let is_idle = |corners: &[DVec2], at: usize| {
        let [before, point, after] = [corners.len() - 1, 0, 1].map(|step| corners[(at + step) % corners.len()]);
        (point - before).perp_dot(after - before).abs() <= NEGLIGIBLE * before.distance(after)
    };
    while let Some(idle) = (0..corners.len()).find(|&at| is_idle(&corners, at)) {
        corners.remove(idle);
    }
    if signed_area(&corners) < 0.0 {
        corners.reverse();
    }
    corners
}

/// Sides that only touch count too: the inside of such a polygon is not one piece.
fn crosses_itself(corners: &[DVec2]) -> bool {
    let sides: Vec<_> = edges(corners).collect();
    let straddles =
        |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) <= 0.0;
    let meet = |one: (DVec2, DVec2), other: (DVec2, DVec2)| {
        Rect::between(one.0, one.1).overlaps(&Rect::between(other.0, other.1))
            && straddles(one, other)
            && straddles(other, one)
    };
    (2..sides.len()).any(|later| {
        let first = usize::from(later == sides.len() - 1);
        sides[first..later - 1].iter().any(|&earlier| meet(earlier, sides[later]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polygon(points: &[(i32, i32)]) -> Figure {
        Figure::Polygon(points.iter().map(|&(x, y)| dvec2(x.into(), y.into())).collect())
    }

    #[test]
    fn flaws_are_told_apart_from_shapes_that_only_look_odd() {
        let cases = [
            (polygon(&[(0, 0), (9, 0), (9, 9), (5, 2), (0, 9)]), None),
            (polygon(&[(0, 0), (0, 0), (4, 0), (9, 0), (0, 9), (0, 0)]), None),
            (polygon(&[(0, 0), (9, 9), (9, 0), (0, 9)]), Some(Flaw::SelfCrossing)),
            (polygon(&[(0, 0), (9, 0), (9, 9), (5, 0), (0, 9)]), Some(Flaw::SelfCrossing)),
            (polygon(&[(0, 0), (3, 3), (9, 9)]), Some(Flaw::NoArea)),
            (polygon(&[(1, 1), (1, 1), (1, 1)]), Some(Flaw::NoArea)),
            (polygon(&[]), Some(Flaw::NoArea)),
            (Figure::Box(dvec2(5.0, 0.0)), Some(Flaw::NoSize)),
            (Figure::Circle(0.0), Some(Flaw::NoSize)),
            (Figure::Capsule(dvec2(5.0, 5.0)), None),
        ];
        for (figure, flaw) in cases {
            assert_eq!(figure.flaw(), flaw, "{figure:?}");
        }
    }

    #[test]
    fn an_outline_fills_its_bounds_and_has_the_figures_area() {
        let round = std::f64::consts::PI * 100.0;
        for (figure, area) in [
            (Figure::Circle(10.0), round),
            (Figure::Capsule(dvec2(20.0, 50.0)), round + 600.0),
            (Figure::Capsule(dvec2(50.0, 20.0)), round + 600.0),
        ] {
            assert_eq!(Rect::around(figure.outline()), Some(figure.bounds()));
            assert!((signed_area(&figure.outline()) - area).abs() < 1.0, "{figure:?}");
        }
    }
}
