//! Convex polygons, wound either way.

use glam::DVec2;

pub fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

pub(crate) fn signed_area(polygon: &[DVec2]) -> f64 {
    edges(polygon).map(|(a, b)| (a - polygon[0]).perp_dot(b - polygon[0])).sum::<f64>() / 2.0
}

pub fn convex_contains(polygon: &[DVec2], point: DVec2) -> bool {
    let area = signed_area(polygon);
    area != 0.0 && edges(polygon).all(|(a, b)| (b - a).perp_dot(point - a) * area.signum() >= 0.0)
}

/// The part of `subject` inside `window`; empty when they do not meet.
pub fn clip_convex(subject: &[DVec2], window: &[DVec2]) -> Vec<DVec2> {
    let area = signed_area(window);
    if area == 0.0 {
        return Vec::new();
    }
    edges(window).fold(subject.to_vec(), |polygon, (a, b)| {
        let depth = |point: DVec2| (b - a).perp_dot(point - a) * area.signum();
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(&polygon) {
            let (from_depth, to_depth) = (depth(from), depth(to));
            if from_depth >= 0.0 {
                kept.push(from);
            }
            if from_depth * to_depth < 0.0 {
                kept.push(from.lerp(to, from_depth / (from_depth - to_depth)));
            }
        }
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rect, dvec2};

    fn square(x: f64, y: f64) -> [DVec2; 4] {
        Rect::new(dvec2(x, y), DVec2::splat(10.0)).corners()
    }

    #[test]
    fn clipping_keeps_the_overlap_for_either_winding() {
        let mut window = square(6.0, 5.0);
        for _ in 0..2 {
            let overlap = clip_convex(&square(0.0, 0.0), &window);
            assert_eq!(signed_area(&overlap), 20.0);
            assert!(convex_contains(&window, dvec2(7.0, 7.0)) && !convex_contains(&window, dvec2(5.0, 7.0)));
            window.reverse();
        }
        assert_eq!(clip_convex(&square(0.0, 0.0), &square(20.0, 0.0)), []);
    }
}
