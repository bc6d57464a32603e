//! Chip sounds, from arithmetic that is the same on every machine: a file's hash is its name.

pub(crate) const SAMPLE_RATE: u32 = 22_050;
const SEMITONE: f64 = 1.059_463_094_359_295_3;
/// Keeps the start and the end of a note from clicking.
const RAMP_SAMPLES: f64 = 48.0;

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Square,
    Pulse,
    Triangle,
    Noise,
}

impl Wave {
    /// `phase` counts whole cycles.
    fn at(self, phase: f64) -> f64 {
        match self {
            Self::Square => 0.5_f64.copysign(0.5 - phase.fract()),
            Self::Pulse => f64::from(phase.fract() < 0.25) - 0.25,
            Self::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
            Self::Noise => {
                let mixed = (phase as u32).wrapping_mul(0x9e37_79b9);
                f64::from((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) / 32_768.0 - 1.0
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Mix(Vec<f64>);

fn samples_in(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)) as usize
}

/// Of a note such as `A4` or `F#3`.
fn hertz(note: &str) -> f64 {
    let (name, octave) = note.split_at(note.len() - 1);
    let names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let step = names.iter().position(|known| *known == name).expect("a note has a name");
    (0..12 * octave.parse::<usize>().expect("a note has an octave") + step)
        .fold(16.351_597_8, |hertz, _| hertz * SEMITONE)
}

impl Mix {
    fn add(&mut self, wave: Wave, volume: f64, [from, to]: [f64; 2], start: usize, length: usize, sustain: f64) {
        self.0.resize(self.0.len().max(start + length), 0.0);
        let mut phase = 0.0;
        for (index, sample) in self.0[start..start + length].iter_mut().enumerate() {
            let share = index as f64 / length as f64;
            let ramp = (index.min(length - 1 - index) as f64 / RAMP_SAMPLES).min(1.0);
            *sample += wave.at(phase) * volume * ramp * (sustain + (1.0 - sustain) * (1.0 - share) * (1.0 - share));
            phase += (from + (to - from) * share) / f64::from(SAMPLE_RATE);
        }
    }

    /// One tone that slides between two pitches, in hertz, as it dies away.
    pub fn sweep(mut self, wave: Wave, volume: f64, pitches: [f64; 2], seconds: f64) -> Self {
        self.add(wave, volume, pitches, 0, samples_in(seconds), 0.0);
        self
    }

    /// Each word takes `beat` seconds: a note, `-` to hold it, or `.` for a rest.
    pub fn tune(mut self, wave: Wave, volume: f64, beat: f64, notes: &str) -> Self {
        let (words, beat) = (Vec::from_iter(notes.split_whitespace()), samples_in(beat));
        self.0.resize(self.0.len().max(words.len() * beat), 0.0);
        for (place, note) in words.iter().enumerate().filter(|(_, word)| !["-", "."].contains(word)) {
            let length = beat * (1 + words[place + 1..].iter().take_while(|word| **word == "-").count());
            match wave {
                Wave::Noise => self.add(wave, volume, [hertz(note); 2], place * beat, length / 3, 0.0),
                _ => self.add(wave, volume, [hertz(note); 2], place * beat, length, 0.25),
            }
        }
        self
    }

    pub fn samples(&self) -> Vec<i16> {
        self.0.iter().map(|sample| (sample * f64::from(i16::MAX)) as i16).collect()
    }
}

/// A lead, a bass and a drum pattern that repeats to the lead's length.
pub(crate) fn song(beat: f64, lead: &str, bass: &str, drums: &str) -> Mix {
    let fill =
        |part: &str| format!("{part} ").repeat(lead.split_whitespace().count() / part.split_whitespace().count());
    let mix = Mix::default().tune(Wave::Pulse, 0.2, beat, lead).tune(Wave::Triangle, 0.3, beat, &fill(bass));
    mix.tune(Wave::Noise, 0.12, beat, &fill(drums))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_note_has_its_pitch_and_length_and_starts_and_ends_in_silence() {
        let samples = Mix::default().tune(Wave::Triangle, 0.5, 0.5, "A4 - .").samples();
        let cycles = samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
        assert_eq!((samples.len(), cycles, samples[0], samples[22_049]), (33_075, 440, 0, 0));
    }
}
