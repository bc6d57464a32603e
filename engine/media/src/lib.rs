//! Recognises images, fonts and sounds by their content, checks them, and makes the one copy of each that every
//! decoder reads alike. No I/O.

mod bytes;
mod font;
mod picture;
mod sound;
#[cfg(test)]
mod tests;

use pinwheel_model::{Code, Error, FileKind, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use picture::MAX_IMAGE_SIDE;

#[derive(Debug)]
pub struct Imported {
    /// `<sha256>.<extension>` of the original.
    pub file: String,
    pub details: Details,
    /// An upright RGBA8 PNG, a plain TTF or OTF, or a 16-bit PCM WAV.
    pub normalised: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Details {
    Image { width: u32, height: u32 },
    Font { family: String },
    Sound { duration: f64, channels: u16 },
}

struct Format {
    kind: FileKind,
    extension: &'static str,
    media_type: &'static str,
    matches: fn(&[u8]) -> bool,
}

const fn format(
    kind: FileKind,
    extension: &'static str,
    media_type: &'static str,
    matches: fn(&[u8]) -> bool,
) -> Format {
    Format { kind, extension, media_type, matches }
}

const FORMATS: &[Format] = {
    use FileKind::{Fonts, Sounds, Textures};
    use bytes::has_at;
    &[
        format(Textures, "png", "image/png", |b| b.starts_with(b"\x89PNG\r\n\x1a\n")),
        format(Textures, "jpg", "image/jpeg", |b| b.starts_with(b"\xff\xd8\xff")),
        format(Textures, "webp", "image/webp", |b| b.starts_with(b"RIFF") && has_at(b, 8, b"WEBP")),
        format(Textures, "gif", "image/gif", |b| b.starts_with(b"GIF87a") || b.starts_with(b"GIF89a")),
        format(Textures, "bmp", "image/bmp", |b| b.starts_with(b"BM") && has_at(b, 15, &[0; 3])),
        format(Fonts, "ttf", "font/ttf", |b| b.starts_with(b"\0\x01\0\0") || b.starts_with(b"true\0")),
        format(Fonts, "otf", "font/otf", |b| b.starts_with(b"OTTO")),
        format(Fonts, "woff", "font/woff", |b| b.starts_with(b"wOFF")),
        format(Fonts, "woff2", "font/woff2", |b| b.starts_with(b"wOF2")),
        format(Sounds, "wav", "audio/wav", sound::container::is_wav),
        format(Sounds, "ogg", "audio/ogg", |b| b.starts_with(b"OggS")),
        format(Sounds, "m4a", "audio/mp4", sound::container::is_mp4),
        format(Sounds, "flac", "audio/flac", |b| sound::container::after_id3(b).starts_with(b"fLaC")),
        format(Sounds, "mp3", "audio/mpeg", sound::container::is_mp3),
    ]
};

pub fn import(kind: FileKind, bytes: &[u8]) -> Result<Imported> {
    let extension = recognise(kind, bytes)?.extension;
    // The decoders are other people's code reading arbitrary files.
    let decoded = std::panic::catch_unwind(|| match kind {
        FileKind::Textures => picture::normalise(extension, bytes),
        FileKind::Fonts => font::normalise(extension, bytes),
        FileKind::Sounds => sound::normalise(extension, bytes),
    });
    let (details, normalised) = decoded.unwrap_or_else(|_| Err(damaged(kind, "its decoder gave up")))?;
    Ok(Imported { file: format!("{}.{extension}", sha256_hex(bytes)), details, normalised })
}

/// The name that `import` would give the file, without decoding it.
pub fn stored_name(kind: FileKind, bytes: &[u8]) -> Result<String> {
    Ok(format!("{}.{}", sha256_hex(bytes), recognise(kind, bytes)?.extension))
}

/// Whether `import` could have given this name to a file of this kind.
pub fn is_stored_name(kind: FileKind, file: &str) -> bool {
    let has_extension = |format: &Format| file.rsplit('.').next() == Some(format.extension);
    FileKind::is_stored_name(file) && FORMATS.iter().any(|format| format.kind == kind && has_extension(format))
}

pub fn media_type(kind: FileKind, bytes: &[u8]) -> Result<&'static str> {
    Ok(recognise(kind, bytes)?.media_type)
}

fn recognise(kind: FileKind, bytes: &[u8]) -> Result<&'static Format> {
    let (noun, formats) = (noun(kind), format_names(kind));
    let message = match FORMATS.iter().find(|format| (format.matches)(bytes)) {
        Some(format) if format.kind == kind => return Ok(format),
        Some(other) => format!("The file is {} data, which is no {noun}.", other.extension.to_uppercase()),
        None if bytes.is_empty() => "The file is empty.".to_owned(),
        None => format!("The file is not in a known {noun} format."),
    };
    Err(Error::new(Code::ImportUnsupported, message).hint(format!("Use {formats}.")))
}

fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn noun(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Textures => "image",
        FileKind::Fonts => "font",
        FileKind::Sounds => "sound",
    }
}

fn format_names(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Textures => "PNG, JPEG, WebP, GIF or BMP",
        FileKind::Fonts => "TTF, OTF, WOFF or WOFF2",
        FileKind::Sounds => "WAV, MP3, Ogg Vorbis, Ogg Opus, M4A or FLAC",
    }
}

fn invalid(kind: FileKind, message: String) -> Error {
    Error::new(if kind == FileKind::Textures { Code::ImageInvalid } else { Code::ImportFailed }, message)
}

fn damaged(kind: FileKind, cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    invalid(kind, format!("The {} is damaged: {}.", noun(kind), cause.trim_end().trim_end_matches('.')))
}

fn cut_off(kind: FileKind) -> Error {
    invalid(kind, format!("The {} is cut off: the file ends before its data does.", noun(kind)))
        .hint("Copy or export the file again.")
}
