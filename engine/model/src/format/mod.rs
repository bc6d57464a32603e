//! The JSON form of a project.

mod declarations;
mod fields;
mod read;
mod timelines;
mod write;

pub use read::{Loaded, load, load_graph};

use crate::{Code, Error, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, error::Category};

/// Raised whenever an older version would lose something by loading a document.
pub const FORMAT: u64 = 1;

/// Each takes far more memory than text. A stored project has one a line, and so reaches its size limit first.
const MAX_JSON_VALUES: usize = 4_000_000;

/// Reads JSON as editors save it: UTF-8 or UTF-16, with or without a byte-order mark.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = utf8(bytes);
    if text.len() > MAX_JSON_VALUES && count_values(&text) > MAX_JSON_VALUES {
        return Err(Error::new(Code::Limit, format!("A JSON text holds at most {MAX_JSON_VALUES} values.")));
    }
    serde_json::from_slice(&text).or_else(|error| match error.classify() {
        Category::Data => from_json(parse_json(&text)?),
        _ if text.trim_ascii().is_empty() => Err(Error::new(Code::Parse, "This is empty, where JSON was expected.")),
        _ => Err(Error::new(Code::Parse, format!("This is not valid JSON: {error}."))),
    })
}

/// Each value but the outermost follows a comma, or is the first in its brackets.
fn count_values(json: &[u8]) -> usize {
    let (mut count, mut bytes) = (1, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b',' => count += 1,
            b'[' | b'{' => count += usize::from(!matches!(bytes.as_slice(), [b']' | b'}', ..])),
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    count
}

/// On one line.
pub fn json_text(plain_data: &impl serde::Serialize) -> String {
    serde_json::to_string(plain_data).expect("it has only text keys")
}

/// Takes `1.0` for a whole number, as many languages write one.
pub fn from_json<T: DeserializeOwned>(mut json: Json) -> Result<T> {
    make_whole(&mut json);
    serde_json::from_value(json).map_err(|error| {
        let cause = error.to_string().replace("expected f64", "expected a number");
        let whole = |cause: String, name| cause.replace(name, "expected a whole number, 0 or more");
        let cause = ["expected u32", "expected u64", "expected usize"].into_iter().fold(cause, whole);
        Error::new(Code::ParamsInvalid, format!("The JSON has the wrong form: {cause}."))
    })
}

fn make_whole(json: &mut Json) {
    match json {
        Json::Number(number) => {
            if let Some(float) = number.as_f64().filter(|float| number.is_f64() && (*float as u32) as f64 == *float) {
                *number = (float as u32).into();
            }
        }
        Json::Array(items) => items.iter_mut().for_each(make_whole),
        Json::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {}
    }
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

#[test]
fn values_are_counted_without_looking_into_texts() {
    assert_eq!(count_values(br#"{"a,[": [1, "\\", "\",{", []], "b": {}}"#), 7);
}
