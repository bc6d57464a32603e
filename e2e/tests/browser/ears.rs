//! Listening to the samples that a page renders.

use crate::driver::Backend;
use crate::studio::User;
use pinwheel_examples::Builder;
use pinwheel_model::Id;
use serde_json::json;
use std::f64::consts::{SQRT_2, TAU};

const RATE: u32 = 48_000;

/// A mono sine that is heard at a level of 40 on each side, from the centre.
pub fn add_tone(game: &mut Builder, name: &str, hertz: f64, seconds: f64) -> Id {
    let sample = |at| ((TAU * hertz * f64::from(at) / f64::from(RATE)).sin() * 0.4 * SQRT_2 * 32768.0) as i16;
    game.sound(name, RATE, &Vec::from_iter((0..(seconds * f64::from(RATE)) as u32).map(sample)))
}

impl User {
    /// Reloads the page, as its content security policy would refuse the recorder's worklet.
    pub async fn open_ears(&self) {
        let source = format!("{{ {} }}", include_str!("ears.js"));
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).await;
        self.call("Page.setBypassCSP", json!({ "enabled": true })).await;
        self.reload_with("").await;
        self.expect_backend(Backend::WebGl2).await;
    }

    /// Each is a frequency, and its amplitude on the left and on the right, in hundredths.
    pub async fn expect_levels(&self, levels: &[(u32, u32, u32)]) {
        let frequencies = Vec::from_iter(levels.iter().map(|level| level.0));
        self.expect(&format!("{frequencies:?}.map((it) => [it, level(it, 0), level(it, 1)])"), json!(levels)).await;
    }

    pub async fn expect_silence(&self) {
        self.expect("[0, 1].every((side) => heard(0.1, side).every((sample) => sample === 0))", true).await;
    }

    /// Waits for this much more sound, and answers its left side.
    pub async fn record(&self, seconds: u32) -> Vec<f64> {
        const RENDERED: &str = "contexts.at(-1).sides[0].length";
        let before = self.eval(RENDERED).await;
        self.expect(&format!("{RENDERED} > {before} + {}", seconds * RATE), true).await;
        serde_json::from_value(self.eval(&format!("heard({seconds})")).await).unwrap()
    }
}

/// How far samples stray from one unbroken sine of this frequency, as a share of its amplitude.
pub fn worst_deviation(samples: &[f64], hertz: f64) -> f64 {
    let waves = || (0..).map(|at| (TAU * hertz * f64::from(at) / f64::from(RATE)).sin_cos()).zip(samples);
    let (sines, cosines) = waves().fold((0.0, 0.0), |(a, b), ((sin, cos), it)| (a + sin * it, b + cos * it));
    let [a, b]: [f64; 2] = [sines, cosines].map(|sum| 2.0 * sum / samples.len() as f64);
    waves().map(|((sin, cos), it)| (it - a * sin - b * cos).abs()).fold(0.0, f64::max) / a.hypot(b).max(1e-9)
}
