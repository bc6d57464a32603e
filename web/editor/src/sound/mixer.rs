//! Turns the voices that a session lists into orders for the speakers.

use pinwheel_logic::{TICKS_PER_SECOND, faded_volume};
use pinwheel_proto::{Voice, Voices};
use std::collections::BTreeMap;

/// A voice that can start within this many ticks keeps its attack. A later one joins in where it would be by now.
const GRACE_TICKS: u64 = 12;
const FADE_STEPS: u32 = 24;

/// Seconds from now, each with the volume by then. The first is at 0, and the volume runs straight between them.
pub type Envelope = Vec<(f64, f64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub file: String,
    /// Into the clip; for a loop, perhaps many times its length.
    pub offset_seconds: f64,
    pub loops: bool,
    pub pitch: f64,
    pub pan: f64,
    pub envelope: Envelope,
}

/// Each names a voice by its id.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Start(u64, Start),
    Adjust(u64, Envelope),
    Retune(u64, f64),
    Stop(u64),
}

/// Once a voice has started, only its volume and pitch ever change, so no delay in the network can be heard in it.
#[derive(Default)]
pub struct Mixer {
    tick: u64,
    is_held: bool,
    wanted: Vec<Voice>,
    /// As the speakers were last told.
    sounding: BTreeMap<u64, Voice>,
    /// Voices from before a jump in time, which are yet to be stopped.
    outdated: Vec<u64>,
    jumped_to: Option<u64>,
}

impl Mixer {
    pub fn jump_to(&mut self, tick: u64) {
        self.outdated.extend(std::mem::take(&mut self.sounding).into_keys());
        self.jumped_to = Some(tick);
    }

    pub fn follow(&mut self, tick: u64, is_held: bool, voices: Option<Voices>) {
        if tick < self.tick || self.is_held && is_held && tick != self.tick {
            self.jump_to(tick);
        }
        (self.tick, self.is_held) = (tick, is_held);
        if let Some(Voices { voices }) = voices {
            self.wanted = voices;
        }
    }

    /// What has to change. `can_play` is asked of each file that is due, and no voice starts until it says yes.
    pub fn cues(&mut self, mut can_play: impl FnMut(&str) -> bool) -> Vec<Cue> {
        let is_wanted = |old: &Voice| {
            self.wanted.iter().any(|voice| (voice.id, &voice.file, voice.seeks) == (old.id, &old.file, old.seeks))
        };
        let gone = self.sounding.extract_if(.., |_, voice| !is_wanted(voice)).map(|(id, _)| id);
        let mut cues = Vec::from_iter(self.outdated.drain(..).chain(gone).map(Cue::Stop));
        for voice in &self.wanted {
            let given = cues.len();
            match self.sounding.get(&voice.id) {
                Some(old) => {
                    let is_as_loud = (old.volume, old.fade) == (voice.volume, voice.fade);
                    cues.extend((!is_as_loud).then(|| Cue::Adjust(voice.id, envelope(voice, self.tick))));
                    cues.extend((old.pitch != voice.pitch).then_some(Cue::Retune(voice.id, voice.pitch)));
                }
                None => cues.extend(
                    self.start(voice).filter(|_| can_play(&voice.file)).map(|start| Cue::Start(voice.id, start)),
                ),
            }
            if cues.len() > given {
                self.sounding.insert(voice.id, voice.clone());
            }
        }
        cues
    }

    fn start(&self, voice: &Voice) -> Option<Start> {
        let age = self.tick.saturating_sub(voice.start_tick);
        let is_fresh = age <= GRACE_TICKS && self.jumped_to.is_none_or(|tick| voice.start_tick >= tick);
        let is_over = !is_fresh && voice.end_tick.is_some_and(|end| end <= self.tick);
        (!self.is_held && !is_over).then(|| Start {
            file: voice.file.clone(),
            offset_seconds: voice.offset_seconds
                + if is_fresh { 0.0 } else { age as f64 / TICKS_PER_SECOND * voice.pitch },
            loops: voice.loops,
            pitch: voice.pitch,
            pan: voice.pan,
            envelope: envelope(voice, self.tick),
        })
    }
}

fn envelope(voice: &Voice, tick: u64) -> Envelope {
    let Some(fade) = voice.fade.filter(|fade| tick < fade.end_tick) else { return vec![(0.0, voice.volume)] };
    let (left, whole) = ((fade.end_tick - tick) as f64, fade.end_tick.saturating_sub(fade.start_tick).max(1) as f64);
    let point = |step| {
        let ahead = left * f64::from(step) / f64::from(FADE_STEPS);
        (ahead / TICKS_PER_SECOND, faded_volume(fade.from_volume, voice.volume, 1.0 - (left - ahead) / whole))
    };
    (0..=FADE_STEPS).map(point).collect()
}
