//! The points of a curve asset, and the one function that they make.

use crate::object::tidy_number;
use crate::types::curve;
use crate::{Asset, Fields, Value};
use pinwheel_geometry::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

/// Rounding may carry a handle this far past its limit.
const TOLERANCE: f64 = 1e-6;
const HANDLE_NAMES: [&str; 2] = ["in", "out"];

/// x is t, and y the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub at: DVec2,
    /// Offsets toward the previous point and toward the next. Zero is no handle.
    pub handles: [DVec2; 2],
}

impl CurvePoint {
    pub fn corner(at: DVec2) -> Self {
        Self { at, handles: [DVec2::ZERO; 2] }
    }

    pub fn map(self, change: impl Fn(DVec2) -> DVec2) -> Self {
        Self { at: change(self.at), handles: self.handles.map(change) }
    }
}

/// Has exactly one value for every t from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve(Vec<CurvePoint>);

impl Default for Curve {
    fn default() -> Self {
        Self([DVec2::ZERO, DVec2::ONE].map(CurvePoint::corner).into())
    }
}

impl Curve {
    pub const MAX_POINTS: usize = 256;
    pub const MAX_VALUE: f64 = 100.0;

    /// The nearest curve to these points. A handle that reaches past its neighbour is shortened, and keeps its slope.
    pub fn new(mut points: Vec<CurvePoint>) -> Self {
        points.retain(|point| point.at.is_finite() && point.handles.iter().all(|handle| handle.is_finite()));
        for point in &mut points {
            point.at = point.at.clamp(dvec2(0.0, -Self::MAX_VALUE), dvec2(1.0, Self::MAX_VALUE)) + 0.0;
        }
        points.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        points.dedup_by_key(|point| point.at.x);
        points.truncate(Self::MAX_POINTS);
        let [first, .., last] = &mut points[..] else { return Self::default() };
        (first.at.x, last.at.x) = (0.0, 1.0);
        (first.handles[0], last.handles[1]) = Default::default();
        for next in 1..points.len() {
            let span = points[next].at.x - points[next - 1].at.x;
            points[next - 1].handles[1] = limited(points[next - 1].handles[1], span);
            points[next].handles[0] = -limited(-points[next].handles[0], span) + 0.0;
        }
        Self(points)
    }

    pub fn of(asset: &Asset) -> Self {
        Self::nearest(&asset.value(curve::POINTS)).unwrap_or_default()
    }

    /// `None` unless the value obeys every rule as it stands.
    pub(crate) fn exactly(value: &Value) -> Option<Self> {
        let points = read_points(value)?;
        Some(Self::new(points.clone())).filter(|curve| curve.0 == points)
    }

    pub(crate) fn nearest(value: &Value) -> Option<Self> {
        read_points(value).map(Self::new)
    }

    pub fn points(&self) -> &[CurvePoint] {
        &self.0
    }

    /// The four control points of the cubic Bézier between each two neighbours.
    pub fn segments(&self) -> impl Iterator<Item = [DVec2; 4]> {
        self.0.windows(2).map(controls)
    }

    /// Outside 0 to 1 it keeps the value of that end.
    pub fn at(&self, t: f64) -> f64 {
        let next = self.0.partition_point(|point| point.at.x <= t);
        let before = self.0[next.saturating_sub(1)].at;
        if next == 0 || next == self.0.len() || before.x == t {
            return before.y;
        }
        let [a, b, c, d] = controls(&self.0[next - 1..=next]);
        if a == b && c == d {
            return a.y + (d.y - a.y) * (t - a.x) / (d.x - a.x);
        }
        let along = |share: f64| {
            let rest = 1.0 - share;
            (a * rest + b * (3.0 * share)) * (rest * rest) + (c * (3.0 * rest) + d * share) * (share * share)
        };
        // Halving is sure where Newton's method is not: t may stand still at a point.
        let (mut share, mut step) = (0.5, 0.25);
        for _ in 0..40 {
            share += step * f64::from(i8::from(along(share).x < t) - i8::from(along(share).x > t));
            step /= 2.0;
        }
        along(share).y
    }

    pub fn to_value(&self) -> Value {
        let pair = |pair: DVec2| Fields::from([("t".into(), pair.x.into()), ("value".into(), pair.y.into())]);
        let point = |point: &CurvePoint| {
            let handles = HANDLE_NAMES.into_iter().zip(point.handles).filter(|(_, handle)| *handle != DVec2::ZERO);
            let mut fields = pair(point.at);
            fields.extend(handles.map(|(name, handle)| (name.into(), pair(handle).into())));
            Value::from(fields)
        };
        self.0.iter().map(point).collect()
    }
}

fn controls(ends: &[CurvePoint]) -> [DVec2; 4] {
    [ends[0].at, ends[0].at + ends[0].handles[1], ends[1].at + ends[1].handles[0], ends[1].at]
}

/// With both handles inside their segment, t never runs backwards along it.
fn limited(handle: DVec2, span: f64) -> DVec2 {
    let handle = handle.clamp(dvec2(0.0, -Curve::MAX_VALUE), DVec2::splat(Curve::MAX_VALUE)) + 0.0;
    if handle.x > span + TOLERANCE { (handle * (span / handle.x)).map(tidy_number) } else { handle }
}

fn read_points(value: &Value) -> Option<Vec<CurvePoint>> {
    let pair = |value: &Value| match (value.field("t")?, value.field("value")?) {
        (Value::Number(t), Value::Number(value)) => Some(dvec2(*t, *value)),
        _ => None,
    };
    let point = |point: &Value| {
        let [before, after] = HANDLE_NAMES.map(|name| point.field(name).map_or(Some(DVec2::ZERO), pair));
        Some(CurvePoint { at: pair(point)?, handles: [before?, after?] })
    };
    let Value::List(items) = value else { return None };
    items.iter().map(point).collect()
}
