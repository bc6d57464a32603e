//! The little of each container's structure that symphonia does not report: whether it is whole, and MP4's edit list.

use crate::bytes::{array, be32, be64, has_at, le32};
use std::borrow::Cow;

pub fn is_wav(bytes: &[u8]) -> bool {
    (bytes.starts_with(b"RIFF") || bytes.starts_with(b"RF64")) && has_at(bytes, 8, b"WAVE")
}

pub fn is_mp4(bytes: &[u8]) -> bool {
    let is_picture = [b"avif", b"avis", b"heic", b"heix", b"mif1"].iter().any(|brand| has_at(bytes, 8, *brand));
    has_at(bytes, 4, b"ftyp") && !is_picture
}

pub fn is_mp3(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ID3") || mp3_frame_length(after_id3(bytes)).is_some()
}

/// What follows any ID3v2 tags and the zeros that pad them.
pub fn after_id3(mut bytes: &[u8]) -> &[u8] {
    while let (true, Some(size)) = (bytes.starts_with(b"ID3"), array::<4>(bytes, 6)) {
        let size = size.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if bytes[5] & 0x10 == 0 { 0 } else { 10 };
        bytes = bytes.get(10 + size + footer..).unwrap_or_default();
    }
    &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..]
}

/// A FLAC stream has no outer lengths; its declared length is compared after decoding.
pub fn is_whole(extension: &str, bytes: &[u8]) -> bool {
    let end = match extension {
        "wav" => end_of_wav(bytes),
        "ogg" => end_of_ogg(bytes),
        "m4a" => end_of_mp4(bytes),
        "mp3" => return is_whole_mp3(after_id3(bytes)),
        _ => return true,
    };
    end.is_some_and(|end| end <= bytes.len())
}

/// RF64 is WAV with its two lengths moved into a first chunk. Those of any file that we take fit in their old places.
pub fn rf64_as_riff(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = Cow::from(bytes);
    if let Some(data) =
        find_wav_data(&bytes).filter(|&at| bytes.starts_with(b"RF64") && at >= 36 && at + 8 <= bytes.len())
    {
        let bytes = bytes.to_mut();
        bytes[..4].copy_from_slice(b"RIFF");
        bytes.copy_within(20..24, 4);
        bytes.copy_within(28..32, data + 4);
    }
    bytes
}

fn find_wav_data(bytes: &[u8]) -> Option<usize> {
    let mut at = 12;
    while !has_at(bytes, at, b"data") {
        at += 8 + le32(bytes, at + 4)?.next_multiple_of(2);
    }
    Some(at)
}

fn end_of_wav(bytes: &[u8]) -> Option<usize> {
    // Recorders that write to a pipe cannot go back to fill in the length, and leave a huge one instead.
    const UNKNOWN_LENGTH: usize = 0x7fff_0000;
    let data = find_wav_data(bytes)?;
    Some(data + 8 + Some(le32(bytes, data + 4)?).filter(|&length| length < UNKNOWN_LENGTH).unwrap_or(0))
}

fn end_of_ogg(bytes: &[u8]) -> Option<usize> {
    const END_OF_STREAM: u8 = 4;
    let (mut at, mut ended) = (0, false);
    while has_at(bytes, at, b"OggS") {
        ended = bytes.get(at + 5)? & END_OF_STREAM != 0;
        let segments = bytes.get(at + 27..at + 27 + usize::from(*bytes.get(at + 26)?))?;
        at += 27 + segments.len() + segments.iter().map(|&length| usize::from(length)).sum::<usize>();
    }
    // A recording that was simply stopped ends with a whole page that lacks the mark.
    (ended || at == bytes.len()).then_some(at)
}

fn is_whole_mp3(mut frames: &[u8]) -> bool {
    if frames.len() < 4 {
        return false;
    }
    while let Some(length) = mp3_frame_length(frames) {
        let Some(rest) = frames.get(length..) else { return false };
        frames = rest;
    }
    !(frames.len() < 4 && frames.starts_with(&[0xff]))
}

fn mp3_frame_length(bytes: &[u8]) -> Option<usize> {
    const MPEG1_KBITS: [usize; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
    const MPEG2_KBITS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    let header = be32(bytes, 0)?;
    let is_layer_3 = header >> 21 == 0x7ff && header >> 17 & 3 == 1;
    let (kbits, samples, rate_divisor) = match header >> 19 & 3 {
        3 if is_layer_3 => (MPEG1_KBITS, 1152, 1),
        2 if is_layer_3 => (MPEG2_KBITS, 576, 2),
        0 if is_layer_3 => (MPEG2_KBITS, 576, 4),
        _ => return None,
    };
    let bytes_per_second = kbits.get((header >> 12 & 15).checked_sub(1)?)? * 125;
    let rate = [44_100, 48_000, 32_000].get(header >> 10 & 3)? / rate_divisor;
    Some(samples * bytes_per_second / rate + (header >> 9 & 1))
}

fn end_of_mp4(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    // Some taggers append an ID3v1 tag, which is no box.
    while at + 8 <= bytes.len() && !has_at(bytes, at, b"TAG") {
        at += mp4_box(&bytes[at..])?.1;
    }
    find_box(bytes, &[b"moov"]).and(find_box(bytes, &[b"mdat"])).map(|_| at)
}

/// The content and the whole length of the box that `bytes` starts with.
fn mp4_box(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let (header, length) = match be32(bytes, 0)? {
        0 => (8, bytes.len()),
        1 => (16, be64(bytes, 8)?),
        length => (8, length),
    };
    Some((bytes.get(header..length)?, length))
}

fn boxes<'a>(mut bytes: &'a [u8], name: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let (content, length) = mp4_box(bytes)?;
        let is_wanted = has_at(bytes, 4, name);
        bytes = &bytes[length..];
        Some(is_wanted.then_some(content))
    });
    all.flatten()
}

fn find_box<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, name| boxes(bytes, name).next())
}

/// The start and length in seconds of the part of an MP4's sound that is not the encoder's padding.
pub fn mp4_audible_part(bytes: &[u8]) -> Option<(f64, f64)> {
    let timescale = |header: &[u8]| Some(be32(header, if *header.first()? == 0 { 12 } else { 20 })? as f64);
    let movie = find_box(bytes, &[b"moov"])?;
    let is_sound = |track: &&[u8]| find_box(track, &[b"mdia", b"hdlr"]).is_some_and(|kind| has_at(kind, 8, b"soun"));
    let track = boxes(movie, b"trak").find(is_sound)?;
    let edits = find_box(track, &[b"edts", b"elst"]).filter(|edits| be32(edits, 4) == Some(1))?;
    let (length, start) = match edits[0] {
        0 => (be32(edits, 8)?, be32(edits, 12)?),
        _ => (be64(edits, 8)?, be64(edits, 16)?),
    };
    let start = start as f64 / timescale(find_box(track, &[b"mdia", b"mdhd"])?)?;
    let length = length as f64 / timescale(find_box(movie, &[b"mvhd"])?)?;
    Some((start, if length > 0.0 { length } else { f64::INFINITY }))
}
