//! Comparing, printing and storing the values of a run.

use crate::Host;
use pinwheel_model::{Code, Error, Fields, Handle, MAX_TEXT_BYTES, Project, Value, ValueKind, Variable, variable};
use std::fmt::Write;

#[inline]
pub(crate) fn nearly_equal(a: f64, b: f64) -> bool {
    // Without a branch, so that a loop can test several pairs at once.
    let (gap, larger) = ((a - b).abs(), if a.abs() > b.abs() { a.abs() } else { b.abs() });
    (a == b) | (gap < f64::INFINITY) & (gap <= 1e-9 * larger)
}

/// NaN and infinity never reach a position: such an axis keeps what it had.
#[inline]
pub fn bounded_coordinate(wanted: f64, previous: f64) -> f64 {
    use pinwheel_model::MAX_COORDINATE;
    if wanted.is_finite() { wanted.clamp(-MAX_COORDINATE, MAX_COORDINATE) } else { previous }
}

/// What is stored of a number: JSON has no NaN and no infinity.
#[inline]
pub fn finite(number: f64) -> f64 {
    match number {
        _ if number.is_finite() => number + 0.0,
        _ if number.is_nan() => 0.0,
        _ => f64::MAX.copysign(number),
    }
}

pub(crate) fn live(host: &(impl Host + ?Sized), value: &Value) -> Option<Handle> {
    if let Value::Live(object) = value { Some(*object).filter(|object| host.is_alive(*object)) } else { None }
}

/// Nothing, or an object that is empty or destroyed.
pub(crate) fn is_null(host: &dyn Host, value: &Value) -> bool {
    value.kind().is_none_or(|kind| kind == ValueKind::Object && live(host, value).is_none())
}

/// By content, and as values travel on an edge: a colour equals its number.
pub(crate) fn equal(host: &dyn Host, a: &Value, b: &Value) -> bool {
    use Value::*;
    match (a, b) {
        _ if is_null(host, a) || is_null(host, b) => is_null(host, a) && is_null(host, b),
        (Number(_) | Color(_), Number(_) | Color(_)) => nearly_equal(a.number(), b.number()),
        (Text(a) | Reference(_, a), Text(b) | Reference(_, b)) => a == b,
        (List(a), List(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| equal(host, a, b)),
        (Struct(a), Struct(b)) => a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| equal(host, a, b)),
        _ => a == b,
    }
}

/// Stops soon after the longest text that is allowed.
pub(crate) fn print(host: &dyn Host, value: &Value, text: &mut String) {
    let mut all = |[open, close]: [char; 2], entries: &mut dyn Iterator<Item = (Option<&str>, &Value)>| {
        text.push(open);
        for (index, (name, value)) in entries.enumerate() {
            if text.len() > MAX_TEXT_BYTES {
                break;
            }
            text.extend([(index > 0).then_some(", "), name, name.map(|_| ": ")].into_iter().flatten());
            print(host, value, text);
        }
        text.push(close);
    };
    match value {
        Value::List(items) => all(['[', ']'], &mut items.iter().map(|item| (None, item))),
        Value::Struct(fields) => all(['{', '}'], &mut fields.iter().map(|(name, field)| (Some(&**name), field))),
        _ if is_null(host, value) => {}
        Value::Live(object) => text.push_str(host.name(*object)),
        Value::Text(own) | Value::Reference(_, own) => text.push_str(own),
        _ => write!(text, "{value}").unwrap_or_default(),
    }
}

/// A value as Log prints it.
pub fn printed(host: &dyn Host, value: &Value) -> String {
    let mut text = String::new();
    print(host, value, &mut text);
    text
}

pub(crate) fn has_exactly(shape: &[Variable], value: &Value) -> bool {
    value
        .fields()
        .is_some_and(|fields| fields.len() == shape.len() && shape.iter().all(|field| fields.contains_key(&field.name)))
}

pub(crate) fn mismatch(subject: &str, value: &Value, shape: &[Variable]) -> Error {
    let names = Vec::from_iter(shape.iter().map(|field| &*field.name)).join(", ");
    Error::new(Code::TypeMismatch, format!("{subject} refused {value}."))
        .hint(format!("Its type has the fields {names}."))
}

/// What a variable that holds `old` holds after `new` is written to it.
pub fn written(project: &Project, variable: &Variable, old: &Value, new: &Value, warnings: &mut Vec<Error>) -> Value {
    let Some(shape) = variable.struct_type.as_ref().and_then(|id| project.struct_fields(id)) else {
        return variable.kind.coerce(new);
    };
    let merged = |old: &Value, new: &Value, warnings: &mut Vec<Error>| {
        let field = |field: &Variable| {
            let old = old.field(&field.name).cloned().unwrap_or_else(|| field.initial(project));
            let new = new.field(&field.name).map(|new| written(project, field, &old, new, warnings));
            (field.name.clone(), new.unwrap_or(old))
        };
        Value::from(Fields::from_iter(shape.iter().map(field)))
    };
    if variable.kind == ValueKind::List {
        let item = |item: &Value| match has_exactly(shape, item) {
            true => Some(merged(item, item, warnings)),
            false => {
                warnings.push(mismatch(&variable.name, item, shape));
                None
            }
        };
        return new.items().iter().filter_map(item).collect();
    }
    if new.fields().is_some_and(|fields| fields.keys().all(|name| variable::find(shape, name).is_some())) {
        return merged(old, new, warnings);
    }
    warnings.push(mismatch(&variable.name, new, shape));
    old.clone()
}
