//! Properties that glide to a new value, each on the clock of the behavior that started it.

use crate::host::Context;
use pinwheel_logic::{Ease, Game, PropertyKey, Scene, Tween};
use pinwheel_model::{Handle, Value};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// Keeps rounding from costing a whole tick.
const SLACK_TICKS: f64 = 1e-6;

/// By object and property.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tweens(BTreeMap<(Handle, Arc<str>), Gliding>);

#[derive(Serialize, Deserialize)]
struct Gliding {
    by: Handle,
    key: PropertyKey,
    ends: [f64; 2],
    is_color: bool,
    ticks: f64,
    ease: Ease,
    /// The behavior's age at the start, and when the property was last written.
    began: f64,
    written: f64,
}

impl Gliding {
    fn value_at(&self, share: f64) -> Value {
        let blend = |[from, to]: [f64; 2]| if share == 1.0 { to } else { from * (1.0 - share) + to * share };
        let channel =
            |shift: u32| (blend(self.ends.map(|end| f64::from(end as u32 >> shift & 0xff))).round() as u32) << shift;
        if self.is_color { Value::Color([16, 8, 0].map(channel).iter().sum()) } else { blend(self.ends).into() }
    }
}

impl Context<'_> {
    pub fn add_tween(&mut self, Tween { by, target, key, from, to, is_color, ticks, ease }: Tween) {
        let (began, place) = (self.age(by), (target, key.name.clone()));
        let gliding = Gliding { by, key: key.clone(), ends: [from, to], is_color, ticks, ease, began, written: began };
        if ticks > 0.0 {
            self.state.tweens.0.insert(place, gliding);
        } else {
            self.state.tweens.0.remove(&place);
            self.glide(target, &gliding, 1.0);
        }
    }

    pub fn advance_tweens(&mut self) {
        let mut tweens = std::mem::take(&mut self.state.tweens);
        tweens.0.retain(|(target, _), gliding| {
            if !self.is_alive(*target) || !self.is_alive(gliding.by) {
                return false;
            }
            let age = self.age(gliding.by);
            let is_over = age - gliding.began + SLACK_TICKS >= gliding.ticks;
            if std::mem::replace(&mut gliding.written, age) != age || is_over {
                self.glide(
                    *target,
                    gliding,
                    if is_over { 1.0 } else { gliding.ease.at((age - gliding.began) / gliding.ticks) },
                );
            }
            !is_over
        });
        self.state.tweens = tweens;
    }

    fn glide(&mut self, target: Handle, gliding: &Gliding, share: f64) {
        self.set_property(target, &gliding.key, &gliding.value_at(share))
            .into_iter()
            .for_each(|warning| self.report(warning));
    }
}
