use pinwheel_model::types::animation::EASES;
use pinwheel_model::types::curve;
use pinwheel_model::{Curve, Project, Value};
use serde::{Deserialize, Serialize};
use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

/// Turns the share of the time that has passed into the share of the way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ease {
    Linear,
    Step,
    In(Family),
    Out(Family),
    InOut(Family),
    Curve(Arc<Curve>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Family {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

/// Where the bounces of the Out form touch down, in 2.75ths.
pub(crate) const BOUNCES: [f64; 4] = [1.0, 2.0, 2.5, 2.75];

impl Family {
    /// In the order of [`EASES`].
    const ALL: [Self; 10] = {
        use Family::*;
        [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce]
    };

    /// Robert Penner's In forms.
    #[inline]
    pub(crate) fn rise(self, t: f64) -> f64 {
        match self {
            _ if t <= 0.0 => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Sine => 1.0 - libm::cos(t * FRAC_PI_2),
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Expo => libm::exp2(10.0 * t - 10.0),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * (2.70158 * t - 1.70158),
            Self::Elastic => libm::exp2(10.0 * t - 10.0) * libm::cos((1.0 - t) * TAU / 0.3),
            Self::Bounce => {
                let time = (1.0 - t) * BOUNCES[3];
                let landing = BOUNCES[..3].partition_point(|&landing| landing < time);
                let takeoff = landing.checked_sub(1).map_or(-BOUNCES[0], |before| BOUNCES[before]);
                (time - takeoff) * (BOUNCES[landing] - time)
            }
        }
    }
}

impl Ease {
    /// What the `ease` of Lerp and Tween can be, before `curve`.
    pub const BASIC: [Self; 4] =
        [Self::Linear, Self::In(Family::Quad), Self::Out(Family::Quad), Self::InOut(Family::Quad)];

    /// One of [`EASES`]. Anything else is linear.
    pub fn built_in(name: &str) -> Self {
        let place = EASES.iter().position(|own| *own == name).unwrap_or_default();
        match place.checked_sub(2).and_then(|place| Some((*Family::ALL.get(place / 3)?, place % 3))) {
            Some((family, form)) => [Self::In, Self::Out, Self::InOut][form](family),
            None if place == 1 => Self::Step,
            None => Self::Linear,
        }
    }

    /// A missing curve is linear.
    pub fn of_curve(project: &Project, id: &str) -> Self {
        project.asset_of(&curve::TYPE, id).map_or(Self::Linear, |asset| Self::Curve(Curve::of(asset).into()))
    }

    /// Only a linear ease goes on before 0 and beyond 1.
    #[inline]
    pub fn at(&self, t: f64) -> f64 {
        match self {
            Self::Linear => t,
            Self::Step => f64::from(t >= 1.0),
            Self::In(family) => family.rise(t),
            Self::Out(family) => 1.0 - family.rise(1.0 - t),
            Self::InOut(family) if t < 0.5 => family.rise(2.0 * t) / 2.0,
            Self::InOut(family) => 1.0 - family.rise(2.0 - 2.0 * t) / 2.0,
            Self::Curve(curve) => curve.at(t),
        }
    }
}

/// A share of the way between two numbers or two colours. Anything else stays `from` until the way is done.
pub fn blend(from: &Value, to: &Value, share: f64) -> Value {
    let mix = |from: f64, to: f64| if from == to { to } else { from * (1.0 - share) + to * share };
    match (from, to) {
        _ if share == 1.0 => to.clone(),
        (Value::Number(from), Value::Number(to)) => mix(*from, *to).clamp(f64::MIN, f64::MAX).into(),
        (Value::Color(from), Value::Color(to)) => {
            let [from, to] = [from, to].map(|color| color.to_be_bytes().map(f64::from));
            // The cast keeps an overshoot from spilling into the next channel.
            Value::Color(u32::from_be_bytes(std::array::from_fn(|at| mix(from[at], to[at]).round() as u8)))
        }
        _ => from.clone(),
    }
}
