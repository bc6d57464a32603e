//! Shaking, flashing and fading the picture. Logic cannot read any of it back.

use crate::TICK_SECONDS;
use crate::host::Context;
use pinwheel_draw::{Camera, Item, Look};
use pinwheel_geometry::{DVec2, Rect, direction, dvec2};
use pinwheel_logic::ScreenEffect;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Screen {
    /// The last shake, flash and fade, each with its first tick and its length in ticks.
    effects: [Option<(ScreenEffect, u64, f64)>; 3],
}

impl pinwheel_logic::Screen for Context<'_> {
    fn start_effect(&mut self, effect: ScreenEffect, ticks: f64) {
        let kind = match effect {
            ScreenEffect::Shake { .. } => 0,
            ScreenEffect::Flash { .. } => 1,
            ScreenEffect::Fade { .. } => 2,
        };
        self.state.screen.effects[kind] = Some((effect, self.state.tick, ticks));
    }
}

impl Screen {
    pub fn is_unused(&self) -> bool {
        self.effects.iter().all(Option::is_none)
    }

    /// Each effect with its age in ticks, and the share of it that is left.
    fn at(&self, tick: u64) -> impl Iterator<Item = (ScreenEffect, f64, f64)> {
        self.effects.iter().flatten().map(move |&(effect, start, ticks)| {
            let age = tick.saturating_sub(start) as f64;
            (effect, age, if age < ticks { 1.0 - age / ticks } else { 0.0 })
        })
    }

    pub fn shaken(&self, camera: Camera, tick: u64) -> Camera {
        let offset = |(effect, age, left)| match effect {
            // The two axes swing at rates that never fall into step.
            ScreenEffect::Shake { amplitude, frequency } => {
                let degrees = 360.0 * frequency * age * TICK_SECONDS;
                dvec2(direction(degrees).x, direction(0.77 * degrees).y) * amplitude * left
            }
            _ => DVec2::ZERO,
        };
        Camera { centre: camera.centre + self.at(tick).map(offset).sum::<DVec2>().as_vec2(), ..camera }
    }

    /// What lies over the whole picture, back to front.
    pub fn tints(&self, camera: Camera, tick: u64) -> impl Iterator<Item = Item> {
        // Twice the size, so that no edge shows while the camera glides.
        let cover = Rect::centred(camera.centre.as_dvec2(), (2.0 * camera.size / camera.zoom).as_dvec2());
        self.at(tick).filter_map(move |(effect, _, left)| {
            let (color, opacity) = match effect {
                ScreenEffect::Shake { .. } => return None,
                ScreenEffect::Flash { color, opacity } => (color, opacity * left),
                ScreenEffect::Fade { color, is_out } => (color, if is_out { 1.0 - left } else { left }),
            };
            let item = || Item::covering(cover, color, opacity as f32, Arc::new(Look::default()));
            (opacity > 0.0).then(|| Item { continuity: !camera.continuity, ..item() })
        })
    }
}
