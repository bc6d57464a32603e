//! Sound, as logic reaches it.

use pinwheel_model::{Asset, Handle, Result};

pub trait Sound {
    /// An error is a warning: the game goes on.
    fn play_sound(&mut self, play: Play, owner: Option<Handle>) -> Result<()>;
    /// The number of the voice that started last.
    fn last_voice(&self) -> u64;
    /// Without a `volume`, ends the voice.
    fn adjust_voice(&mut self, voice: u64, volume: Option<f64>);
    /// The voice and the sound of the music that is not fading out, and the seconds into it.
    fn music(&self) -> Option<(u64, &Asset, f64)>;
    /// Without a `sound`, ends every voice.
    fn stop_sound(&mut self, sound: Option<&str>);
    /// Fades the music channel over to a sound, or to silence.
    fn change_music(&mut self, play: Option<Play>, fade_seconds: f64) -> Result<()>;
    /// By its place in [`BUSES`].
    fn bus(&mut self, which: usize) -> &mut Bus;
    fn hold_voices(&mut self, only_music: bool, is_held: bool);
    fn steer_voice(&mut self, voice: u64, steering: Steering);
}

pub const BUSES: [&str; 3] = ["master", "music", "sfx"];

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Bus {
    pub volume: f64,
    pub is_muted: bool,
    pub is_solo: bool,
}

impl Default for Bus {
    fn default() -> Self {
        Self { volume: 1.0, is_muted: false, is_solo: false }
    }
}

#[derive(Clone, Copy)]
pub enum Steering {
    Pitch(f64),
    /// In seconds of the clip.
    Seek(f64),
}

#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub sound: &'a Asset,
    pub volume: f64,
    pub pitch: f64,
    pub pan: f64,
    pub loops: bool,
}

/// The volume when a `share` of a fade has passed. Two opposite fades add up to a steady power, so a crossfade has no dip.
pub fn faded_volume(from: f64, to: f64, share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    let eased = share * share * (3.0 - 2.0 * share);
    (from * from * (1.0 - eased) + to * to * eased).sqrt()
}
