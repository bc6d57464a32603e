//! The built-in eases as curves with few points, to start drawing from.

use crate::Ease;
use crate::ease::{BOUNCES, Family};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::{Curve, CurvePoint};

/// The handle that makes a Bézier a quarter circle.
const ARC_HANDLE: f64 = 0.5523;

pub fn preset(ease: &Ease) -> Curve {
    let mirrored = |points: Vec<CurvePoint>| {
        let mirror =
            |point: CurvePoint| CurvePoint { at: 1.0 - point.at, handles: [-point.handles[1], -point.handles[0]] };
        Vec::from_iter(points.into_iter().rev().map(mirror))
    };
    let points = match ease {
        Ease::Linear => return Curve::default(),
        Ease::Curve(curve) => return Curve::clone(curve),
        Ease::Step => [DVec2::ZERO, dvec2(0.999, 0.0), DVec2::ONE].map(CurvePoint::corner).into(),
        Ease::In(family) => rising(*family),
        Ease::Out(family) => mirrored(rising(*family)),
        Ease::InOut(family) => {
            let mut half = Vec::from_iter(rising(*family).into_iter().map(|point| point.map(|part| part / 2.0)));
            half.last_mut().into_iter().for_each(|middle| middle.handles[1] = -middle.handles[0]);
            half.iter().copied().chain(mirrored(half.clone()).into_iter().skip(1)).collect()
        }
    };
    Curve::new(points.into_iter().map(|point| point.map(|part| (part * 1e4).round() / 1e4)).collect())
}

/// Points on the In form, with handles along its slope that reach a third of the way to each neighbour.
fn rising(family: Family) -> Vec<CurvePoint> {
    let inner: &[f64] = match family {
        Family::Circ => {
            let [start, end] = [[DVec2::ZERO, DVec2::X * ARC_HANDLE], [DVec2::NEG_Y * ARC_HANDLE, DVec2::ZERO]];
            return vec![CurvePoint { at: DVec2::ZERO, handles: start }, CurvePoint { at: DVec2::ONE, handles: end }];
        }
        Family::Quad | Family::Cubic | Family::Back => &[],
        Family::Sine | Family::Quart => &[0.5],
        Family::Quint => &[0.4, 0.75],
        Family::Expo => &[0.5, 0.8],
        Family::Elastic => &[0.1, 0.25, 0.4, 0.55, 0.625, 0.7, 0.775, 0.85, 0.9, 0.95],
        Family::Bounce => &[2, 1, 0].map(|landing| 1.0 - BOUNCES[landing] / BOUNCES[3]),
    };
    let times = [&[0.0], inner, &[1.0]].concat();
    let point = |(index, &t): (usize, &f64)| {
        // The slope is taken beside the point, which may be a corner.
        let handle = |neighbour: &f64| {
            let reach = (neighbour - t) / 3.0;
            let [near, far] = [1e-6, 2e-6].map(|share| family.rise(t + reach * share));
            dvec2(reach, (far - near) * 1e6)
        };
        let handles = [times[..index].last(), times.get(index + 1)].map(|it| it.map(handle).unwrap_or_default());
        CurvePoint { at: dvec2(t, family.rise(t)), handles }
    };
    times.iter().enumerate().map(point).collect()
}
