//! The shapes of wires and transitions.

use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Edge, PortKind};

const LANE_SPACING: f64 = 20.0;
const HEAD_LENGTH: f64 = 11.0;
const SEGMENTS: usize = 24;
/// Room for an arrow's head and its name.
const BOUNDS_MARGIN: f64 = 60.0;

/// The four points of a Bézier curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub [DVec2; 4]);

impl Curve {
    /// It leaves and arrives heading right.
    pub fn wire(from: DVec2, to: DVec2) -> Self {
        let way = to - from;
        let ahead = (way.x / 2.0).max(way.y.abs().min(96.0) / 2.0);
        let reach = dvec2(if way.x < 0.0 { (ahead - way.x / 2.0).min(160.0) } else { ahead.min(200.0) }, 0.0);
        Self([from, from + reach, to - reach, to])
    }

    pub fn line(from: DVec2, to: DVec2) -> Self {
        Self([from, from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to])
    }

    pub fn at(&self, share: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        let middle = b.lerp(c, share);
        a.lerp(b, share).lerp(middle, share).lerp(middle.lerp(c.lerp(d, share), share), share)
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let on_segment = |index: usize| {
            let [start, end] = [index, index + 1].map(|index| self.at(index as f64 / SEGMENTS as f64));
            let share = (point - start).dot(end - start) / start.distance_squared(end).max(f64::EPSILON);
            start.lerp(end, share.clamp(0.0, 1.0))
        };
        (0..SEGMENTS).map(on_segment).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }

    /// The corners of an arrow's head at its end.
    pub fn head(&self) -> [DVec2; 3] {
        let tip = self.0[3];
        let back = (self.at(0.95) - tip).normalize_or(DVec2::NEG_X) * HEAD_LENGTH;
        [tip, tip + back + back.perp() * 0.45, tip + back - back.perp() * 0.45]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// `None` while the pointer is still drawing it.
    pub edge: Option<Edge>,
    pub curve: Curve,
    /// `None` for a transition, which is an arrow.
    pub kind: Option<PortKind>,
    /// One of its ports is gone, or the two no longer fit. Nothing runs through it.
    pub is_broken: bool,
    /// A transition's name, and where it stands.
    pub label: Option<(String, DVec2)>,
    pub(super) bounds: Rect,
}

impl Link {
    pub(super) fn new(curve: Curve, kind: Option<PortKind>) -> Self {
        let hull = Rect::around(curve.0).unwrap_or_default();
        let bounds = hull.grown(if kind.is_some() { 0.0 } else { BOUNDS_MARGIN });
        Self { edge: None, curve, kind, is_broken: false, label: None, bounds }
    }

    /// The transition that is number `lane` of the `lanes` that join two states, in either direction.
    pub(super) fn transition(edge: &Edge, from: Rect, to: Rect, lane: usize, lanes: usize) -> Self {
        let (curve, label) = if edge.from.node == edge.to.node {
            let curve = hoop(from, lane);
            (curve, curve.at(0.5))
        } else {
            // Lanes are counted from the same side whichever way they run.
            let sign = if edge.from.node < edge.to.node { 1.0 } else { -1.0 };
            let place = (lane as f64 - (lanes - 1) as f64 / 2.0) * sign;
            let way = (to.centre() - from.centre()).normalize_or(DVec2::X);
            let breadth = way.perp().abs().dot(from.size().min(to.size()) - 12.0);
            let aside = way.perp() * place * LANE_SPACING.min(breadth / (lanes - 1).max(1) as f64);
            let curve = Curve::line(way_out(from, aside, way), way_out(to, aside, -way));
            // Names are wider than lanes, so those of steep arrows stand one above another.
            (curve, curve.at(0.5 + place * (way.y.abs() * 2.0).min(1.0) * 0.6 / lanes as f64))
        };
        Self { edge: Some(edge.clone()), label: Some((edge.from.port.clone(), label)), ..Self::new(curve, None) }
    }
}

/// A loop above a state, around the `inner` loops that it already has.
pub(super) fn hoop(state: Rect, inner: usize) -> Curve {
    let top = dvec2(state.centre().x, state.min.y);
    let foot = dvec2((18.0 + 12.0 * inner as f64).min(state.size().x / 2.0 - 12.0), 0.0);
    let (spread, rise) = (foot + dvec2(30.0 + 20.0 * inner as f64, 0.0), dvec2(0.0, 58.0 + 30.0 * inner as f64));
    Curve([top - foot, top - spread - rise, top + spread - rise, top + foot])
}

/// Where a line that passes `aside` of a rectangle's centre leaves it, heading along `way`.
pub(super) fn way_out(rect: Rect, aside: DVec2, way: DVec2) -> DVec2 {
    let start = rect.centre() + aside;
    let to_border = |axis: usize| match way[axis] {
        0.0 => f64::INFINITY,
        along => (if along > 0.0 { rect.max[axis] } else { rect.min[axis] } - start[axis]) / along,
    };
    start + way * to_border(0).min(to_border(1))
}
