//! Properties that glide to a new value, each on the clock of the behavior that started it.

use crate::host::Context;
use pinwheel_animation::{Ease, blend};
use pinwheel_logic::{Game, PropertyKey, SLACK_TICKS, Scene, Tween};
use pinwheel_model::{Handle, Value};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// By object and property.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tweens(BTreeMap<(Handle, Arc<str>), Gliding>);

#[derive(Serialize, Deserialize)]
struct Gliding {
    /// What it can be cancelled by, or 0.
    number: u64,
    by: Handle,
    key: PropertyKey,
    ends: [Value; 2],
    ticks: f64,
    ease: Ease,
    /// The behavior's age at the start, and when the property was last written.
    began: f64,
    written: f64,
}

impl Tweens {
    pub fn cancel(&mut self, ends: &dyn Fn(u64, Handle) -> bool) {
        self.0.retain(|(target, _), gliding| !ends(gliding.number, *target));
    }
}

impl Context<'_> {
    pub fn add_tween(&mut self, Tween { by, target, key, ends, ticks, ease }: Tween, number: u64) {
        let (began, place) = (self.age(by), (target, key.name.clone()));
        let gliding = Gliding { number, by, key: key.clone(), ends, ticks, ease, began, written: began };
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
                self.glide(*target, gliding, if is_over { 1.0 } else { (age - gliding.began) / gliding.ticks });
            }
            !is_over
        });
        self.state.tweens = tweens;
    }

    fn glide(&mut self, target: Handle, gliding: &Gliding, share_of_time: f64) {
        let [from, to] = &gliding.ends;
        self.set_property(target, &gliding.key, &blend(from, to, gliding.ease.at(share_of_time)))
            .into_iter()
            .for_each(|warning| self.report(warning));
    }
}
