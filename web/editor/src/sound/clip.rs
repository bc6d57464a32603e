use pinwheel_model::{Code, Error, Result};

pub const WAVEFORM_BARS: usize = 80;
/// Looking at more of a long track would hold up the page, and change little.
const SAMPLES_PER_BAR: usize = 4096;

/// What the editor knows of the 16-bit WAV that the asset service makes of every sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub sample_rate: u32,
    /// The loudest sample in each part of the clip, from 0 to 1.
    pub peaks: Vec<f32>,
}

impl Clip {
    pub fn read(wav: &[u8]) -> Result<Self> {
        let unreadable = || Error::new(Code::AssetIo, "The sound could not be read.");
        let reader = hound::WavReader::new(wav).map_err(|_| unreadable())?;
        let (sample_rate, count) = (reader.spec().sample_rate, reader.len() as usize);
        let samples = reader.into_inner().as_chunks().0.get(..count).ok_or_else(unreadable)?;
        let edge = |bar: usize| (count as u64 * bar as u64 / WAVEFORM_BARS as u64) as usize;
        let peak = |bar| {
            let part = &samples[edge(bar)..edge(bar + 1)];
            // An odd step visits both channels of a stereo clip.
            let looked_at = part.iter().step_by((part.len() / SAMPLES_PER_BAR) | 1);
            f32::from(looked_at.map(|bytes| i16::from_le_bytes(*bytes).unsigned_abs()).max().unwrap_or(0)) / 32768.0
        };
        Ok(Self { sample_rate, peaks: (0..WAVEFORM_BARS).map(peak).collect() })
    }
}

/// Going by its first bytes. The asset service has the last word.
pub fn is_sound_file(start: &[u8]) -> bool {
    let has = |at: usize, tag: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(tag));
    // Other boxes with this tag are photos.
    let is_mp4 = has(4, b"ftyp") && ![b"avi", b"hei", b"mif"].iter().any(|brand| has(8, *brand));
    // The mark of a UTF-16 text differs from the start of an MP3 frame only by its layer bits.
    let is_mp3_frame = matches!(start, [0xff, second, ..] if second & 0xe6 == 0xe2);
    has(8, b"WAVE") || has(0, b"OggS") || has(0, b"fLaC") || has(0, b"ID3") || is_mp4 || is_mp3_frame
}
