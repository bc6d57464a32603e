//! Buses, and voices that have been held, moved or given another pitch.

use super::{Voice, Voices, ticks_of};
use crate::hash::Digest;
use pinwheel_logic::{BUSES, Bus, Steering, TICKS_PER_SECOND};
use pinwheel_model::Project;
use pinwheel_model::types::sound;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mix {
    pub buses: [Bus; BUSES.len()],
    /// By voice, for those that have been steered.
    playheads: BTreeMap<u64, Playhead>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Playhead {
    /// Into the clip, at the voice's start tick.
    pub offset_seconds: f64,
    pub seeks: u32,
    pub is_held: bool,
}

impl Mix {
    pub fn playhead(&self, voice: &Voice) -> Playhead {
        self.playheads.get(&voice.id).copied().unwrap_or_default()
    }

    /// For a loop, perhaps many times its length.
    pub fn seconds_into(&self, voice: &Voice, tick: u64) -> f64 {
        self.playhead(voice).offset_seconds + (tick - voice.start_tick) as f64 / TICKS_PER_SECOND * voice.pitch
    }

    pub fn gain(&self, voice: &Voice) -> f64 {
        let [master, music, effects] = self.buses;
        let (own, other) = if voice.is_music { (music, effects) } else { (effects, music) };
        let is_silent = master.is_muted || own.is_muted || other.is_solo && !own.is_solo && !master.is_solo;
        if is_silent { 0.0 } else { master.volume * own.volume }
    }
}

impl Voices {
    /// A game that mixes nothing has the hash of its voices alone.
    pub fn add_to(&self, digest: &mut Digest) {
        digest.add(&(&self.all, self.started));
        if self.mix != Mix::default() {
            digest.add(&self.mix);
        }
    }

    pub fn reset_buses(&mut self) {
        self.mix.buses = Default::default();
    }

    /// A held voice starts, fades and ends a tick later with every tick.
    pub fn delay_held(&mut self) {
        for voice in self.all.iter_mut().filter(|voice| self.mix.playhead(voice).is_held) {
            let fade = voice.fade.iter_mut().flat_map(|fade| [&mut fade.start_tick, &mut fade.end_tick]);
            fade.chain(&mut voice.clip_end_tick).chain([&mut voice.start_tick]).for_each(|tick| *tick += 1);
        }
    }

    pub(super) fn forget_playheads(&mut self) {
        self.mix.playheads.retain(|id, _| self.all.iter().any(|voice| voice.id == *id));
    }

    pub(super) fn hold(&mut self, only_music: bool, is_held: bool, tick: u64) {
        for voice in self.all.iter_mut().filter(|voice| (voice.is_music || !only_music) && !voice.is_over(tick)) {
            if self.mix.playhead(voice).is_held != is_held {
                let offset_seconds = self.mix.seconds_into(voice, tick);
                self.mix.playheads.insert(voice.id, Playhead { offset_seconds, is_held, ..self.mix.playhead(voice) });
                voice.start_tick = tick;
            }
        }
    }

    /// The voice is counted from this tick on.
    pub(super) fn steer(&mut self, project: &Project, id: u64, steering: Steering, tick: u64) {
        let Some(voice) = self.all.iter_mut().find(|voice| voice.id == id && !voice.is_over(tick)) else { return };
        let duration = project.asset_of(&sound::TYPE, &voice.sound).map(|sound| sound.value(sound::DURATION).number());
        let (mut playhead, duration) = (self.mix.playhead(voice), duration.unwrap_or_default());
        match steering {
            Steering::Pitch(pitch) if pitch == voice.pitch => return,
            Steering::Pitch(pitch) => {
                playhead.offset_seconds = self.mix.seconds_into(voice, tick);
                voice.pitch = pitch;
            }
            Steering::Seek(seconds) => {
                playhead.offset_seconds = match voice.clip_end_tick {
                    Some(_) => seconds.min(duration),
                    None => seconds % duration.max(f64::MIN_POSITIVE),
                };
                playhead.seeks = playhead.seeks.wrapping_add(1);
            }
        }
        voice.start_tick = tick;
        if let Some(end) = &mut voice.clip_end_tick {
            *end = tick + ticks_of((duration - playhead.offset_seconds) / voice.pitch);
        }
        self.mix.playheads.insert(id, playhead);
    }
}
