//! Saves are loose about types: an id may be a number, and an empty map a list.

use pinwheel_model::rules::Square;
use pinwheel_rules::text;
use serde_json::Value as Json;

pub fn text(json: &Json) -> Option<String> {
    match json {
        Json::String(text) => Some(text.clone()),
        Json::Number(number) => number.as_f64().map(text::print),
        Json::Bool(on) => Some(on.to_string()),
        _ => None,
    }
}

pub fn number(json: &Json) -> Option<f64> {
    text(json).map(|text| text::number(&text)).filter(|number| number.is_finite())
}

/// As JavaScript judges it.
pub fn is_truthy(json: &Json) -> bool {
    !(json.is_null() || *json == false || *json == "" || json.as_f64() == Some(0.0))
}

/// In the order of the file, without those that are null.
pub fn entries(json: &Json) -> impl Iterator<Item = (&str, &Json)> + Clone {
    json.as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| (key.as_str(), value))
        .filter(|(_, value)| !value.is_null())
}

pub fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

pub fn point(json: &Json) -> Option<Square> {
    Some(Square::nearest(number(&json["x"])?, number(&json["y"])?))
}

/// A key as one part of a JSON Pointer.
pub fn token(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}
