//! Which sounds play, and when they end. Voices go by ticks, so neither Pause game nor the time scale affects them.

mod mixing;

use crate::World;
use crate::host::Context;
use crate::objects::Objects;
use pinwheel_logic::{Bus, Play, Sound, Steering, TICKS_PER_SECOND, faded_volume};
use pinwheel_model::types::sound;
use pinwheel_model::{Asset, Code, Error, Handle, Id, Project, Result};
use serde::{Deserialize, Serialize};

const MAX_VOICES: usize = 128;
/// How long a voice is kept after its end. A browser hears of it late, and must neither miss it nor cut it short.
const LINGER_TICKS: u64 = 30;
/// Keeps rounding from costing a whole tick.
const SLACK_TICKS: f64 = 1e-6;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Voices {
    /// Oldest first.
    all: Vec<Voice>,
    started: u64,
    mix: mixing::Mix,
}

#[derive(Serialize, Deserialize)]
struct Voice {
    id: u64,
    sound: Id,
    /// The behavior with which it ends.
    owner: Option<Handle>,
    is_music: bool,
    start_tick: u64,
    /// Where the clip runs out, unless it loops.
    clip_end_tick: Option<u64>,
    volume: f64,
    pitch: f64,
    pan: f64,
    fade: Option<Fade>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Fade {
    from_volume: f64,
    start_tick: u64,
    end_tick: u64,
    ends_voice: bool,
}

fn ticks_of(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND - SLACK_TICKS).ceil() as u64
}

impl Voice {
    fn end_tick(&self) -> Option<u64> {
        let faded_out = self.fade.filter(|fade| fade.ends_voice).map(|fade| fade.end_tick);
        self.clip_end_tick.into_iter().chain(faded_out).min()
    }

    fn is_over(&self, tick: u64) -> bool {
        self.end_tick().is_some_and(|end| end <= tick)
    }

    /// Its asset, as long as that and its owner are there.
    fn source<'a>(&self, project: &'a Project, objects: &Objects) -> Option<&'a Asset> {
        project.asset_of(&sound::TYPE, &self.sound).filter(|_| self.owner.is_none_or(|owner| objects.is_alive(owner)))
    }

    /// Without a `volume`, it fades out and ends. Asking for what is already under way changes nothing.
    fn fade_to(&mut self, volume: Option<f64>, tick: u64, ticks: u64) {
        let (ends_voice, end_tick) = (volume.is_none(), tick + ticks);
        let is_leaving = self.fade.is_some_and(|fade| fade.ends_voice);
        let is_under_way = match volume {
            Some(volume) => volume == self.volume && !is_leaving,
            None => self.end_tick().is_some_and(|end| is_leaving && end <= end_tick),
        };
        if !is_under_way {
            let from_volume = self.fade.filter(|fade| tick < fade.end_tick).map_or(self.volume, |fade| {
                let share = (tick - fade.start_tick) as f64 / (fade.end_tick - fade.start_tick) as f64;
                faded_volume(fade.from_volume, self.volume, share)
            });
            self.fade = Some(Fade { from_volume, start_tick: tick, end_tick, ends_voice });
            self.volume = volume.unwrap_or_default();
        }
    }
}

impl Voices {
    fn start(&mut self, play: Play, tick: u64) -> &mut Voice {
        let Play { sound, volume, pitch, pan, loops } = play;
        let clip_end_tick = (!loops).then(|| tick + ticks_of(sound.value(sound::DURATION).number() / pitch).max(1));
        self.started += 1;
        self.all.push_mut(Voice {
            id: self.started,
            sound: sound.id.clone(),
            owner: None,
            is_music: false,
            start_tick: tick,
            clip_end_tick,
            volume,
            pitch,
            pan,
            fade: None,
        })
    }

    /// Gives up the voice that is missed least, and warns if that was still playing.
    fn keep_within_limit(&mut self, tick: u64) -> Result<()> {
        if self.all.len() <= MAX_VOICES {
            return Ok(());
        }
        let worth = |voice: &Voice| (!voice.is_over(tick), voice.end_tick().is_none(), voice.is_music);
        let least = (0..MAX_VOICES).min_by_key(|&index| worth(&self.all[index])).unwrap_or_default();
        if self.all.remove(least).is_over(tick) {
            return Ok(());
        }
        Err(Error::new(Code::Limit, format!("More than {MAX_VOICES} sounds play at once, so the oldest are cut off.")))
    }
}

impl Sound for Context<'_> {
    fn play_sound(&mut self, play: Play, owner: Option<Handle>) -> Result<()> {
        let (voices, tick) = (&mut self.state.voices, self.state.tick);
        voices.start(play, tick).owner = owner;
        voices.keep_within_limit(tick)
    }

    fn last_voice(&self) -> u64 {
        self.state.voices.started
    }

    fn adjust_voice(&mut self, voice: u64, volume: Option<f64>) {
        let (voices, tick) = (&mut self.state.voices.all, self.state.tick);
        voices.retain(|own| own.id != voice || volume.is_some());
        voices
            .iter_mut()
            .filter(|own| own.id == voice && !own.is_over(tick))
            .for_each(|own| own.fade_to(volume, tick, 0));
    }

    fn music(&self) -> Option<(u64, &Asset, f64)> {
        let is_playing = |voice: &&Voice| {
            voice.is_music && !voice.is_over(self.state.tick) && voice.fade.is_none_or(|fade| !fade.ends_voice)
        };
        let voice = self.state.voices.all.iter().rfind(is_playing)?;
        let sound = voice.source(self.project, &self.state.objects)?;
        let seconds = self.state.voices.mix.seconds_into(voice, self.state.tick);
        Some((voice.id, sound, seconds % sound.value(sound::DURATION).number().max(f64::MIN_POSITIVE)))
    }

    fn stop_sound(&mut self, sound: Option<&str>) {
        self.state.voices.all.retain(|voice| sound.is_some_and(|id| *voice.sound != *id));
    }

    fn change_music(&mut self, mut play: Option<Play>, fade_seconds: f64) -> Result<()> {
        let (voices, tick, ticks) = (&mut self.state.voices, self.state.tick, ticks_of(fade_seconds));
        // Held music would never come to the end of its fade. It stays only if it is what is asked for.
        let is_asked = |voice: &Voice| play.is_some_and(|play| play.sound.id == voice.sound);
        voices.all.retain(|voice| !voice.is_music || !voices.mix.playhead(voice).is_held || is_asked(voice));
        voices.hold(true, false, tick);
        for voice in voices.all.iter_mut().filter(|voice| voice.is_music && !voice.is_over(tick)) {
            let same = play.take_if(|play| play.sound.id == voice.sound && play.loops == voice.clip_end_tick.is_none());
            voice.fade_to(same.map(|play| play.volume), tick, ticks);
        }
        if let Some(play) = play {
            let voice = voices.start(Play { volume: 0.0, ..play }, tick);
            voice.is_music = true;
            voice.fade_to(Some(play.volume), tick, ticks);
        }
        voices.keep_within_limit(tick)
    }

    fn bus(&mut self, which: usize) -> &mut Bus {
        &mut self.state.voices.mix.buses[which]
    }

    fn hold_voices(&mut self, only_music: bool, is_held: bool) {
        self.state.voices.hold(only_music, is_held, self.state.tick);
    }

    fn steer_voice(&mut self, voice: u64, steering: Steering) {
        self.state.voices.steer(self.project, voice, steering, self.state.tick);
    }
}

impl World {
    pub(crate) fn retire_voices(&mut self) {
        let (state, project) = (&mut self.state, &self.project);
        state.voices.all.retain(|voice| {
            voice.end_tick().is_none_or(|end| state.tick < end + LINGER_TICKS)
                && voice.source(project, &state.objects).is_some()
        });
        state.voices.forget_playheads();
    }

    /// The voices that play and are not held, and those that came to their end within the last half second; oldest first.
    pub fn voices(&self) -> Vec<pinwheel_proto::Voice> {
        let describe = |voice: &Voice| {
            let asset = voice.source(&self.project, &self.state.objects)?;
            let mix = &self.state.voices.mix;
            let playhead = Some(mix.playhead(voice)).filter(|playhead| !playhead.is_held)?;
            let asset_volume = asset.value(sound::VOLUME).number() * mix.gain(voice);
            Some(pinwheel_proto::Voice {
                id: voice.id,
                sound_id: asset.id.to_string(),
                file: asset.value(sound::FILE).text().to_owned(),
                start_tick: voice.start_tick,
                end_tick: voice.end_tick(),
                loops: voice.clip_end_tick.is_none(),
                volume: voice.volume * asset_volume,
                pitch: voice.pitch,
                pan: voice.pan,
                music: voice.is_music,
                offset_seconds: playhead.offset_seconds,
                seeks: playhead.seeks,
                fade: voice.fade.map(|Fade { from_volume, start_tick, end_tick, .. }| pinwheel_proto::Fade {
                    from_volume: from_volume * asset_volume,
                    start_tick,
                    end_tick,
                }),
            })
        };
        let is_running = !self.state.has_ended && self.failure.is_none();
        self.state.voices.all.iter().filter(|_| is_running).filter_map(describe).collect()
    }
}
