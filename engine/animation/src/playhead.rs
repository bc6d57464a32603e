//! Where in a clip a playing animation is, and which events it passes.

use crate::Clip;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Keeps rounding from putting a key off until the next tick.
const SLACK_FRAMES: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Playback {
    #[default]
    Loop,
    OnceHold,
    OnceReset,
    PingPong,
}

impl Playback {
    pub(crate) fn named(name: &str) -> Self {
        match name {
            "onceHold" => Self::OnceHold,
            "onceReset" => Self::OnceReset,
            "pingPong" => Self::PingPong,
            _ => Self::Loop,
        }
    }

    pub fn is_once(self) -> bool {
        matches!(self, Self::OnceHold | Self::OnceReset)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playhead {
    /// In frames. The way back of a ping-pong goes on from the length to twice the length.
    phase: f64,
    has_moved: bool,
}

fn period(clip: &Clip) -> f64 {
    if clip.playback == Playback::PingPong { 2.0 * clip.length } else { clip.length }
}

impl Playhead {
    pub fn on(frame: f64) -> Self {
        Self { phase: frame, has_moved: false }
    }

    /// At a negative speed, a clip starts from its end.
    pub fn start(clip: &Clip, speed: f64) -> Self {
        Self::on(if speed < 0.0 { clip.length } else { 0.0 })
    }

    pub fn frame(&self, clip: &Clip) -> f64 {
        let is_returning = clip.playback == Playback::PingPong && self.phase > clip.length;
        if is_returning { period(clip) - self.phase } else { self.phase }.clamp(0.0, clip.length)
    }

    /// The share of the present pass that is done.
    pub fn progress(&self, clip: &Clip, speed: f64) -> f64 {
        let (share, is_returning) =
            (self.frame(clip) / clip.length, clip.playback == Playback::PingPong && self.phase > clip.length);
        if is_returning != (speed < 0.0) { 1.0 - share } else { share }
    }

    /// Moves on by some seconds, backwards if they are negative, and answers whether a clip that plays once has ended.
    /// `pass` hears of the events on the way, in order, and of no more than one round of them.
    pub fn advance(&mut self, clip: &Clip, seconds: f64, pass: &mut dyn FnMut(&Arc<str>)) -> bool {
        if seconds == 0.0 {
            return false;
        }
        let (period, from) = (period(clip), self.phase.min(period(clip)));
        let mut to = from + seconds * clip.fps;
        if (to - to.round()).abs() < SLACK_FRAMES {
            to = to.round();
        }
        if clip.playback.is_once() {
            to = to.clamp(0.0, period);
        }
        if !std::mem::replace(&mut self.has_moved, true) {
            clip.events.iter().filter(|(frame, _)| *frame == from).for_each(|(_, name)| pass(name));
        }
        if !clip.events.is_empty() {
            events_between(clip, from, to.clamp(from - period, from + period)).into_iter().for_each(pass);
        }
        self.phase = match clip.playback.is_once() {
            true => to,
            // Going backwards, the start is left by the next step, as it was entered at the end.
            false if seconds < 0.0 => period - (-to).rem_euclid(period),
            false => to.rem_euclid(period),
        };
        clip.playback.is_once() && to == if seconds < 0.0 { 0.0 } else { period }
    }
}

/// Those after `from`, up to and including `to`.
fn events_between(clip: &Clip, from: f64, to: f64) -> Vec<&Arc<str>> {
    let (period, way, mut passed) = (period(clip), (to - from).signum(), Vec::new());
    let rounds: &[f64] = if clip.playback.is_once() { &[0.0] } else { &[-1.0, 0.0, 1.0, 2.0] };
    for (round, (frame, name)) in rounds.iter().flat_map(|round| clip.events.iter().map(move |event| (round, event))) {
        let comes_back = clip.playback == Playback::PingPong && *frame > 0.0 && *frame < clip.length;
        let phases = std::iter::once(*frame).chain(comes_back.then_some(period - frame));
        let ahead = phases.map(|phase| (phase + round * period) * way).filter(|at| *at > from * way && *at <= to * way);
        passed.extend(ahead.map(|at| (at, round * way, name)));
    }
    passed.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    passed.into_iter().map(|(.., name)| name).collect()
}
