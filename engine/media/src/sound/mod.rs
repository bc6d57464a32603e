pub mod container;
mod opus;

use crate::{Details, cut_off, damaged, format_names};
use pinwheel_model::{Code, Error, FileKind::Sounds, Result};
use std::io::{Cursor, ErrorKind};
use symphonia::core::codecs::audio::{AudioCodecParameters, well_known::CODEC_ID_OPUS};
use symphonia::core::errors::Error as SoundError;
use symphonia::core::formats::{TrackType, probe::Hint};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

/// About 23 minutes of 48 kHz stereo.
const MAX_DECODED_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Pcm {
    rate: u32,
    channels: usize,
    /// Frames at the start that are not part of the sound.
    delay: usize,
    /// Interleaved.
    samples: Vec<i16>,
}

pub fn normalise(extension: &str, bytes: &[u8]) -> Result<(Details, Vec<u8>)> {
    let bytes = &*container::rf64_as_riff(bytes);
    if !container::is_whole(extension, bytes) {
        return Err(cut_off(Sounds));
    }
    let mut pcm = decode(extension, bytes)?;
    let frames = |seconds: f64| (seconds * f64::from(pcm.rate)).round() as usize;
    match container::mp4_audible_part(bytes).filter(|_| extension == "m4a") {
        Some((start, length)) => pcm.keep(frames(start), frames(length)),
        None => pcm.keep(pcm.delay, usize::MAX),
    }
    if pcm.frames() == 0 || pcm.rate == 0 {
        return Err(damaged(Sounds, "it has no samples"));
    }
    let duration = pcm.frames() as f64 / f64::from(pcm.rate);
    let wav = pcm.to_wav().map_err(|error| damaged(Sounds, error))?;
    Ok((Details::Sound { duration, channels: pcm.channels as u16 }, wav))
}

fn decode(extension: &str, bytes: &[u8]) -> Result<Pcm> {
    // Tags play no part, and a broken one should not keep the sound out.
    let content = if matches!(extension, "mp3" | "flac") { container::after_id3(bytes) } else { bytes };
    let source: Box<dyn MediaSource> = match extension {
        // If it can seek, symphonia guesses the length of an MP3 that declares none, and drops what lies beyond.
        "mp3" => Box::new(ReadOnlySource::new(content)),
        _ => Box::new(Cursor::new(content)),
    };
    let source = MediaSourceStream::new(source, Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(Hint::new().with_extension(extension), source, Default::default(), Default::default())
        .map_err(explain)?;
    let track = reader.default_track(TrackType::Audio).ok_or_else(|| unsupported("has no sound track"))?.clone();
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
    let parameters = parameters.ok_or_else(|| unsupported("uses an unknown codec"))?;

    let packets = std::iter::from_fn(|| match reader.next_packet() {
        // The first of several chained Ogg streams is the sound.
        Err(SoundError::ResetRequired) => None,
        // Whether the file is whole is judged by its structure and its declared length.
        Err(SoundError::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => None,
        packet => packet.map_err(explain).transpose(),
    });
    let packets = packets.filter(|packet| !packet.as_ref().is_ok_and(|packet| packet.track_id != track.id));
    let pcm = match parameters.codec {
        CODEC_ID_OPUS => decode_opus(parameters, packets)?,
        _ => decode_with_symphonia(parameters, packets)?,
    };
    if extension == "flac" && track.num_frames.is_some_and(|declared| (pcm.frames() as u64) < declared) {
        return Err(cut_off(Sounds));
    }
    Ok(pcm)
}

fn decode_with_symphonia(
    parameters: &AudioCodecParameters,
    packets: impl Iterator<Item = Result<Packet>>,
) -> Result<Pcm> {
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(parameters, &Default::default()).map_err(explain)?;
    let (mut pcm, mut samples) = (Pcm::default(), Vec::new());
    for packet in packets {
        let buffer = match decoder.decode(&packet?) {
            Ok(buffer) => buffer,
            // Players skip a bad frame too. An MP3 cut out of a longer one starts with some.
            Err(SoundError::DecodeError(_)) => continue,
            Err(error) => return Err(explain(error)),
        };
        let layout = (buffer.spec().rate(), buffer.spec().channels().count());
        if !pcm.samples.is_empty() && layout != (pcm.rate, pcm.channels) {
            return Err(unsupported("changes its rate or its channels midway"));
        }
        (pcm.rate, pcm.channels) = layout;
        samples.resize(buffer.samples_interleaved(), 0i16);
        buffer.copy_to_slice_interleaved(&mut samples);
        pcm.append(&samples)?;
    }
    Ok(pcm)
}

fn decode_opus(parameters: &AudioCodecParameters, packets: impl Iterator<Item = Result<Packet>>) -> Result<Pcm> {
    let decoder = parameters.extra_data.as_deref().and_then(opus::Decoder::new);
    let mut decoder = decoder.ok_or_else(|| damaged(Sounds, "its Opus header cannot be read"))?;
    let mut pcm = Pcm { rate: opus::RATE, channels: decoder.channels, delay: decoder.pre_skip, samples: Vec::new() };
    for packet in packets {
        let packet = packet?;
        let mut samples = decoder.decode(&packet.data)?;
        if let Some(order) = opus::wav_order(pcm.channels) {
            samples = samples.chunks(order.len()).flat_map(|frame| order.iter().map(|&from| frame[from])).collect();
        }
        pcm.append(&samples[..samples.len().saturating_sub(packet.trim_end.get() as usize * pcm.channels)])?;
    }
    Ok(pcm)
}

impl Pcm {
    fn frames(&self) -> usize {
        self.samples.len().checked_div(self.channels).unwrap_or(0)
    }

    fn append(&mut self, samples: &[i16]) -> Result<()> {
        if (self.samples.len() + samples.len()) * size_of::<i16>() > MAX_DECODED_BYTES {
            let message = format!("The sound is too long: it decodes to more than {} MiB.", MAX_DECODED_BYTES >> 20);
            return Err(Error::new(Code::Limit, message).hint("Split it into shorter clips."));
        }
        self.samples.extend_from_slice(samples);
        Ok(())
    }

    fn keep(&mut self, first_frame: usize, frames: usize) {
        self.samples.drain(..first_frame.min(self.frames()) * self.channels);
        self.samples.truncate(frames.saturating_mul(self.channels));
    }

    fn to_wav(&self) -> hound::Result<Vec<u8>> {
        let spec = hound::WavSpec {
            channels: self.channels as u16,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut wav, spec)?;
        let mut body = writer.get_i16_writer(self.samples.len() as u32);
        self.samples.iter().for_each(|&sample| body.write_sample(sample));
        body.flush()?;
        writer.finalize()?;
        Ok(wav.into_inner())
    }
}

fn explain(error: SoundError) -> Error {
    match error {
        SoundError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_off(Sounds),
        SoundError::Unsupported(what) => unsupported(&format!("cannot be decoded ({what})")),
        error => damaged(Sounds, error),
    }
}

fn unsupported(predicate: &str) -> Error {
    Error::new(Code::ImportUnsupported, format!("The file {predicate}.")).hint(format!("Use {}.", format_names(Sounds)))
}
