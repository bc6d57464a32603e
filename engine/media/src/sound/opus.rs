//! Symphonia reads Opus packets but cannot decode them.

use crate::bytes::array;
use crate::damaged;
use pinwheel_model::{FileKind::Sounds, Result};
use ropus::OpusMSDecoder;

pub const RATE: u32 = 48_000;
/// 120 ms, the longest packet.
const MAX_PACKET_FRAMES: usize = 5760;

pub struct Decoder {
    inner: OpusMSDecoder,
    pub channels: usize,
    /// Frames of encoder delay at the start.
    pub pre_skip: usize,
}

impl Decoder {
    /// Takes the stream's `OpusHead` packet.
    pub fn new(head: &[u8]) -> Option<Self> {
        let channels = usize::from(*head.strip_prefix(b"OpusHead")?.get(1)?);
        let (streams, coupled, mapping) = match head.get(18)? {
            0 => (1, u8::from(channels == 2), [0, 1].get(..channels)?),
            _ => (*head.get(19)?, *head.get(20)?, head.get(21..21 + channels)?),
        };
        let mut inner =
            OpusMSDecoder::new(RATE as i32, channels as i32, streams.into(), coupled.into(), mapping).ok()?;
        // MP4 has the same header as Ogg, but as version 0 and big-endian.
        let number = if head[8] == 0 { u16::from_be_bytes } else { u16::from_le_bytes };
        inner.set_gain(number(array(head, 16)?).cast_signed().into());
        Some(Self { inner, channels, pre_skip: number(array(head, 10)?).into() })
    }

    pub fn decode(&mut self, packet: &[u8]) -> Result<Vec<i16>> {
        let mut samples = vec![0; MAX_PACKET_FRAMES * self.channels];
        let frames = self
            .inner
            .decode(Some(packet), packet.len() as i32, &mut samples, MAX_PACKET_FRAMES as i32, false)
            .map_err(|_| damaged(Sounds, "an Opus packet cannot be decoded"))?;
        samples.truncate(frames as usize * self.channels);
        Ok(samples)
    }
}

/// Where each channel of a WAV comes from in Opus, which has the centre second and the subwoofer last.
pub fn wav_order(channels: usize) -> Option<&'static [usize]> {
    match channels {
        3 => Some(&[0, 2, 1]),
        5 => Some(&[0, 2, 1, 3, 4]),
        6 => Some(&[0, 2, 1, 5, 3, 4]),
        7 => Some(&[0, 2, 1, 6, 5, 3, 4]),
        8 => Some(&[0, 2, 1, 7, 5, 6, 3, 4]),
        _ => None,
    }
}
