use crate::Builder;
use pinwheel_model::types::sound;
use pinwheel_model::{FileKind, Id};
use std::io::Cursor;

impl Builder {
    /// A sound asset with a mono WAV file.
    pub fn sound(&mut self, name: &str, sample_rate: u32, samples: &[i16]) -> Id {
        let file = self.store(FileKind::Sounds, "wav", wav(sample_rate, samples).expect("memory takes any WAV"));
        let duration = samples.len() as f64 / f64::from(sample_rate);
        let properties = [("file", file.as_str().into()), ("duration", duration.into()), ("channels", 1.into())];
        self.asset(&sound::TYPE, name, &properties)
    }
}

fn wav(sample_rate: u32, samples: &[i16]) -> hound::Result<Vec<u8>> {
    let spec =
        hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}
