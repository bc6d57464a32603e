//! The JSON form of a project.

mod fields;
mod read;
mod write;

pub use read::{Loaded, load, load_graph};

use crate::{Code, Error, Result};
use serde::de::DeserializeOwned;
use serde_json::error::Category;

/// Raised whenever an older version would lose something by loading a document.
pub const FORMAT: u64 = 1;

/// Reads JSON as editors save it: UTF-8 or UTF-16, with or without a byte-order mark.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(&utf8(bytes)).map_err(|error| match error.classify() {
        Category::Data => Error::new(Code::ParamsInvalid, format!("The JSON has the wrong form: {error}.")),
        _ => Error::new(Code::Parse, format!("This is not valid JSON: {error}.")),
    })
}

/// Text as UTF-8 without a byte-order mark.
pub fn utf8(bytes: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    let from_utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = units.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes().into()
    };
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => bytes.into(),
    }
}
