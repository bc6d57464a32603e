//! Sound, short of the speakers: what to play when, and what a file looks like.

mod clip;
mod mixer;

pub use clip::{Clip, WAVEFORM_BARS, is_sound_file};
pub use mixer::{Cue, Envelope, Mixer, Start};

use crate::Editor;
use pinwheel_model::types::sound;

/// What the inspector's preview plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Audition {
    pub file: String,
    pub seconds: f64,
    pub volume: f64,
    pub loops: bool,
}

impl Editor {
    /// Of the selected sound asset.
    pub fn audition(&self) -> Option<Audition> {
        let asset = self.project.asset_of(&sound::TYPE, self.selection.first()?)?;
        Some(Audition {
            file: asset.value(sound::FILE).text().to_owned(),
            seconds: asset.value(sound::DURATION).number(),
            volume: asset.value(sound::VOLUME).number(),
            loops: asset.value(sound::LOOP).is_on(),
        })
    }
}

/// Such as `0.25 s` or `3:07`.
pub fn duration_words(seconds: f64) -> String {
    match seconds.round() as u64 {
        0..60 => format!("{seconds:.2} s"),
        whole => format!("{}:{:02}", whole / 60, whole % 60),
    }
}
