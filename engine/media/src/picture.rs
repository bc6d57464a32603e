use crate::bytes::{array, be16, be32, has_at, le32};
use crate::{Details, cut_off, damaged};
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use pinwheel_model::{Code, Error, FileKind::Textures, Result};
use std::io::{Cursor, ErrorKind};

pub const MAX_IMAGE_SIDE: u32 = 8192;
/// Room for the largest image at 16 bits a channel, and the decoder's own buffers.
const MAX_DECODER_BYTES: u64 = 1 << 30;

pub fn normalise(extension: &str, bytes: &[u8]) -> Result<(Details, Vec<u8>)> {
    let format = ImageFormat::from_extension(extension).expect("every recognised image format has a decoder");
    let is_whole = end_of_data(format, bytes).is_some_and(|end| end <= bytes.len());
    let refuse = |error| if is_whole { explain(error) } else { cut_off(Textures) };

    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refuse)?;

    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_IMAGE_SIDE {
        let message = format!("The image is {width} × {height} pixels; the most is {MAX_IMAGE_SIDE} a side.");
        return Err(Error::new(Code::Limit, message).hint("Scale it down or split it."));
    }
    if !is_whole {
        return Err(cut_off(Textures));
    }
    if width.min(height) == 0 {
        return Err(damaged(Textures, "it has no pixels"));
    }

    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation);
    let image = image.into_rgba8();

    let mut png = Vec::new();
    image.write_with_encoder(PngEncoder::new(&mut png)).map_err(explain)?;
    Ok((Details::Image { width: image.width(), height: image.height() }, png))
}

fn explain(error: ImageError) -> Error {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_off(Textures),
        ImageError::Unsupported(error) => Error::new(Code::ImportUnsupported, format!("{error}.")),
        ImageError::Limits(_) => {
            Error::new(Code::Limit, format!("The image is too large; the most is {MAX_IMAGE_SIDE} pixels a side."))
        }
        error => damaged(Textures, error),
    }
}

/// Where the file's own structure says that it ends. Decoders fill in what is missing, or stop after one frame.
fn end_of_data(format: ImageFormat, bytes: &[u8]) -> Option<usize> {
    match format {
        ImageFormat::Png => end_of_png(bytes),
        ImageFormat::Jpeg => end_of_jpeg(bytes),
        ImageFormat::Gif => end_of_gif(bytes),
        ImageFormat::WebP => Some(8 + le32(bytes, 4)?),
        _ => end_of_bmp(bytes),
    }
}

/// Writers get the declared file size wrong often enough that it only counts where the rows are compressed.
fn end_of_bmp(bytes: &[u8]) -> Option<usize> {
    let has_plain_rows = le32(bytes, 14)? >= 40 && matches!(le32(bytes, 30)?, 0 | 3);
    if !has_plain_rows {
        return le32(bytes, 2);
    }
    let row = le32(bytes, 18)?.saturating_mul(le32(bytes, 26)? >> 16).div_ceil(32) * 4;
    let rows = i32::from_le_bytes(array(bytes, 22)?).unsigned_abs() as usize;
    Some(row.saturating_mul(rows).saturating_add(le32(bytes, 10)?))
}

fn end_of_png(bytes: &[u8]) -> Option<usize> {
    let mut at = 8;
    loop {
        let is_last = has_at(bytes, at + 4, b"IEND");
        at += 12 + be32(bytes, at)?;
        if is_last {
            return Some(at);
        }
    }
}

fn end_of_jpeg(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == 0xff)? + 1;
        match bytes.get(at)? {
            0xd9 => return Some(at + 1),
            // Stuffing, restart markers and fill have no length.
            0x00 | 0x01 | 0xd0..=0xd8 | 0xff => {}
            // Skipping a segment also skips any thumbnail in it, which has an end marker of its own.
            _ => at += 1 + be16(bytes, at + 1)?,
        }
    }
}

fn end_of_gif(bytes: &[u8]) -> Option<usize> {
    let palette = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut at = 13 + palette(*bytes.get(10)?);
    loop {
        at += match bytes.get(at)? {
            b'!' => 2,
            b',' => 11 + palette(*bytes.get(at + 9)?),
            _ => return Some(at + 1),
        };
        while let length @ 1.. = *bytes.get(at)? {
            at += 1 + usize::from(length);
        }
        at += 1;
    }
}
