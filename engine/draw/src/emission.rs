//! What a particle source has made so far, in so few numbers that no particle has to be stored or sent.
//!
//! The count of particles made grows along a broken line through the marks. Particle `n` was born when it passed `n`,
//! wherever the source was then.

use pinwheel_geometry::{Pose, Vec2, wrap_degrees};
use pinwheel_model::Value;
use pinwheel_model::types::particles::{
    BURST_COUNT, EMITTING, LIFETIME, MAX_PARTICLES, MODE, MOVE_WITH_SOURCE, PREWARM, RATE, TIME_SCALE,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// With the two that a [`Field`] adds, they fill the renderer's table.
const MAX_MARKS: usize = 254;
/// Marks closer than this share of a lifetime are merged, and those older than that are dropped.
const FINEST_STEP: f64 = 0.01;
const REMEMBERED: f64 = 1.1;
/// How far through its life a burst is shown while no game runs.
const BURST_AT_REST: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Emission {
    pub seed: u32,
    /// In game time.
    pub started: f64,
    pub clock: SourceClock,
    /// Particles a second, from the last mark on.
    pub rate: f64,
    /// Particles go with the source, wherever they were born.
    pub is_attached: bool,
    /// Oldest first, and never empty.
    pub marks: Vec<Mark>,
}

/// It read `reading` at the game time `since`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceClock {
    pub since: f64,
    pub reading: f64,
    pub scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// On the source's clock.
    pub time: f64,
    pub emitted: f64,
    pub origin: Origin,
}

/// A source's pose in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub position: Vec2,
    pub degrees: f32,
    pub scale: f32,
    pub flipped: bool,
}

/// The particles that live at one moment.
#[derive(Debug, PartialEq)]
pub struct Field {
    /// On the source's clock.
    pub now: f64,
    /// The index of the oldest.
    pub first: u64,
    pub count: u32,
    /// Two or more, from a lifetime ago up to now.
    pub marks: Vec<Mark>,
}

impl From<&Pose> for Origin {
    fn from(pose: &Pose) -> Self {
        let (degrees, scale) = (pose.degrees() as f32, pose.scale as f32);
        Self { position: pose.position.as_vec2(), degrees, scale, flipped: pose.flipped }
    }
}

impl SourceClock {
    fn at(self, game_seconds: f64) -> f64 {
        self.reading + (game_seconds - self.since) * self.scale
    }
}

impl Mark {
    fn towards(self, next: Mark, time: f64) -> Mark {
        let (share, from, to) = ((time - self.time) / (next.time - self.time), self.origin, next.origin);
        let origin = Origin {
            position: from.position.lerp(to.position, share as f32),
            degrees: from.degrees + (wrap_degrees((to.degrees - from.degrees).into()) * share) as f32,
            scale: from.scale + (to.scale - from.scale) * share as f32,
            ..from
        };
        Mark { time, emitted: self.emitted + (next.emitted - self.emitted) * share, origin }
    }
}

impl Emission {
    /// A still that shows what the source looks like, for when no game runs.
    pub fn at_rest(id: &str, values: &[Value], pose: &Pose) -> Self {
        let mut emission = Arc::unwrap_or_clone(Emitter::start(id, values, pose, 0, 0.0).emission);
        emission.clock.reading = values[LIFETIME].number() * if is_burst(values) { BURST_AT_REST } else { 1.0 };
        emission
    }

    /// A burst at exactly that time counts.
    fn at(&self, time: f64) -> Mark {
        let passed = self.marks.partition_point(|mark| mark.time <= time);
        match (passed.checked_sub(1).map(|last| self.marks[last]), self.marks.get(passed)) {
            (Some(before), Some(&after)) => before.towards(after, time),
            (Some(last), None) => Mark { time, emitted: last.emitted + (time - last.time) * self.rate, ..last },
            (None, _) => self.marks[0],
        }
    }

    /// `origin` is where the source is now.
    pub fn field(&self, game_seconds: f64, lifetime: f64, max_particles: u32, origin: Origin) -> Field {
        let now = self.clock.at(game_seconds);
        let between = self.marks.iter().filter(|mark| mark.time > now - lifetime && mark.time <= now).copied();
        let mut marks = Vec::from_iter([self.at(now - lifetime)].into_iter().chain(between).chain([self.at(now)]));
        marks.iter_mut().filter(|_| self.is_attached).for_each(|mark| mark.origin = origin);
        let (oldest, newest) = (marks[0].emitted, marks[marks.len() - 1].emitted);
        let first = (oldest.max(newest - f64::from(max_particles)) - 1e-6).ceil().max(0.0);
        // Rounded as the GPU will see it, or it could look for a birth past the last mark.
        let count = (((newest - first - 1e-6) as f32).ceil() as u32).min(max_particles);
        Field { now, first: first as u64, count, marks }
    }

    fn push(&mut self, mark: Mark, lifetime: f64) {
        match self.marks[..] {
            [.., last] if last == mark => return,
            [.., before, last]
                if before.time < last.time
                    && last.time < mark.time
                    && mark.time - before.time < lifetime * FINEST_STEP
                    || (before.time, before.emitted) == (mark.time, mark.emitted) =>
            {
                self.marks.pop();
            }
            _ => {}
        }
        self.marks.push(mark);
        let forgotten =
            self.marks.partition_point(|old| old.time < mark.time - lifetime * REMEMBERED).saturating_sub(1);
        self.marks.drain(..forgotten.max(self.marks.len().saturating_sub(MAX_MARKS)));
    }
}

fn is_burst(values: &[Value]) -> bool {
    values[MODE].text() == "burst"
}

fn steady_rate(values: &[Value]) -> f64 {
    let most = values[MAX_PARTICLES].number().floor() / values[LIFETIME].number();
    if values[EMITTING].is_on() && !is_burst(values) { values[RATE].number().min(most) } else { 0.0 }
}

/// Keeps the emission of a running source. While nothing about the source changes, neither does the emission.
#[derive(Clone, Serialize, Deserialize)]
pub struct Emitter {
    emission: Arc<Emission>,
    /// When it last looked at the source, on the source's clock.
    followed: f64,
    continuity: u32,
    has_burst: bool,
}

impl Emitter {
    /// The object's id seeds its random numbers, so that two sources differ and each is the same in every run.
    pub fn start(id: &str, values: &[Value], pose: &Pose, continuity: u32, game_seconds: f64) -> Self {
        let (rate, origin) = (steady_rate(values), Origin::from(pose));
        let head_start = if values[PREWARM].is_on() && rate > 0.0 { values[LIFETIME].number() } else { 0.0 };
        let emission = Arc::new(Emission {
            seed: id.bytes().fold(0, |seed: u32, byte| seed.wrapping_mul(0x0100_0193) ^ u32::from(byte)),
            started: game_seconds,
            clock: SourceClock { since: game_seconds, reading: 0.0, scale: values[TIME_SCALE].number() },
            rate,
            is_attached: values[MOVE_WITH_SOURCE].is_on(),
            marks: vec![Mark { time: -head_start, emitted: 0.0, origin }],
        });
        let mut emitter = Self { emission, followed: 0.0, continuity, has_burst: false };
        emitter.follow(values, pose, continuity, game_seconds);
        emitter
    }

    pub fn emission(&self) -> &Arc<Emission> {
        &self.emission
    }

    /// With a new `continuity` the source has jumped, and leaves no particles on the way.
    pub fn follow(&mut self, values: &[Value], pose: &Pose, continuity: u32, game_seconds: f64) {
        let (now, lifetime) = (self.emission.clock.at(game_seconds), values[LIFETIME].number());
        let (rate, scale, is_attached) =
            (steady_rate(values), values[TIME_SCALE].number(), values[MOVE_WITH_SOURCE].is_on());
        let (origin, wants_burst) = (Origin::from(pose), values[EMITTING].is_on() && is_burst(values));
        let earlier = std::mem::replace(&mut self.followed, now);
        let has_jumped = std::mem::replace(&mut self.continuity, continuity) != continuity;
        let bursts = !std::mem::replace(&mut self.has_burst, wants_burst) && wants_burst;

        if (scale, is_attached) != (self.emission.clock.scale, self.emission.is_attached) {
            let emission = Arc::make_mut(&mut self.emission);
            emission.marks.iter_mut().filter(|_| emission.is_attached).for_each(|mark| mark.origin = origin);
            (emission.clock, emission.is_attached) =
                (SourceClock { since: game_seconds, reading: now, scale }, is_attached);
        }
        let present = self.emission.at(now);
        let has_moved = !is_attached && present.origin != origin && rate.max(self.emission.rate) > 0.0;
        if !has_moved && !bursts && rate == self.emission.rate {
            return;
        }
        let emission = Arc::make_mut(&mut self.emission);
        let has_glided = has_moved && !has_jumped && present.origin.flipped == origin.flipped;
        if has_glided && emission.rate > 0.0 && earlier < now {
            emission.push(emission.at(earlier), lifetime);
        } else if emission.marks.last().is_some_and(|last| last.time < now) {
            emission.push(present, lifetime);
        }
        emission.push(Mark { origin, ..present }, lifetime);
        if bursts {
            let count = values[BURST_COUNT].number().min(values[MAX_PARTICLES].number()).floor();
            emission.push(Mark { time: now, emitted: present.emitted + count, origin }, lifetime);
        }
        emission.rate = rate;
    }
}
