//! To a rule every value is a text, or nothing. Numbers are read and printed as JavaScript does.

use pinwheel_model::rules::{Operation, Test, UNSET};
use pinwheel_model::{Value, ValueKind};
use std::{borrow::Cow, cell::RefCell, collections::BTreeMap};

const MAX_PRINTED: usize = 256;

/// The texts of the numbers that a turn has stored, by their bits. Many actors count alike, and so share them.
#[derive(Default)]
pub(crate) struct Printed(RefCell<BTreeMap<u64, Value>>);

impl Printed {
    fn text_of(&self, number: f64) -> Value {
        let mut known = self.0.borrow_mut();
        if known.len() == MAX_PRINTED {
            known.clear();
        }
        known.entry(number.to_bits()).or_insert_with(|| ryu_js::Buffer::new().format(number).into()).clone()
    }
}

/// A value that has not been printed yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Read<'a> {
    Nothing,
    Text(&'a str),
    Number(f64),
}

impl<'a> Read<'a> {
    pub fn of(value: &'a Value) -> Self {
        match value {
            Value::Number(_) | Value::Color(_) => Self::Number(value.number()),
            Value::Boolean(on) => Self::Text(if *on { "true" } else { "false" }),
            Value::Text(text) | Value::Reference(_, text) if **text != *UNSET => Self::Text(text),
            _ => Self::Nothing,
        }
    }

    pub fn number(self) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Text(text) => number(text),
            Self::Number(number) => number,
        }
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Nothing => None,
            Self::Text(text) => Some(text.into()),
            Self::Number(number) => Some(print(number).into()),
        }
    }

    fn with_text<T>(self, then: impl FnOnce(&str) -> T) -> T {
        match self {
            Self::Nothing => then("null"),
            Self::Text(text) => then(text),
            Self::Number(number) => then(ryu_js::Buffer::new().format(number)),
        }
    }

    /// Rounded and clamped; `None` unless it is a finite number, which a blank is not.
    pub fn whole(self, min: f64, max: f64) -> Option<f64> {
        let is_blank = matches!(self, Self::Nothing) || matches!(self, Self::Text(text) if trimmed(text).is_empty());
        let number = Some(self.number()).filter(|number| number.is_finite() && !is_blank)?;
        Some((number + 0.5).floor().clamp(min, max))
    }

    pub fn is_on(self) -> bool {
        self.with_text(|text| !["false", "0", "no", "off", ""].iter().any(|no| trimmed(text).eq_ignore_ascii_case(no)))
    }

    pub(crate) fn combine(self, operation: Operation, operand: Self) -> Self {
        match (operation, operand) {
            (Operation::Set, Self::Nothing) => Self::Text(""),
            (Operation::Set, _) => operand,
            (Operation::Add, _) => Self::Number(self.number() + operand.number()),
            (Operation::Subtract, _) => Self::Number(self.number() - operand.number()),
        }
    }

    /// As a variable that holds `old` would store it; `None` if one of that kind cannot.
    pub(crate) fn stored_like(self, old: &Value, printed: &Printed) -> Option<Value> {
        match old.kind()? {
            ValueKind::Text => Some(match self {
                Self::Number(number) => printed.text_of(number),
                _ => self.with_text(|text| text.into()),
            }),
            ValueKind::Boolean => Some(self.is_on().into()),
            ValueKind::Object | ValueKind::List | ValueKind::Struct => None,
            kind => kind.accept(&self.number().into()).or_else(|| kind.accept(&self.with_text(|text| text.into()))),
        }
    }
}

pub fn print(number: f64) -> String {
    ryu_js::Buffer::new().format(number).into()
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter == '\u{feff}' || letter.is_whitespace() && letter != '\u{85}')
}

pub fn number(text: &str) -> f64 {
    let text = trimmed(text);
    let radix = match text.as_bytes() {
        [] => return 0.0,
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        // Rust would also take `inf` and `nan`, in any case.
        _ if text.contains(['i', 'I', 'n', 'N']) && text.trim_start_matches(['+', '-']) != "Infinity" => {
            return f64::NAN;
        }
        _ => return text.parse().unwrap_or(f64::NAN),
    };
    let digits = text[2..].chars().map(|digit| digit.to_digit(radix).map_or(f64::NAN, f64::from));
    digits.fold(0.0, |sum, digit| sum * f64::from(radix) + digit)
}

pub fn holds(left: Read, test: Test, right: Read) -> bool {
    let as_texts = |test: fn(&str, &str) -> bool| left.with_text(|left| right.with_text(|right| test(left, right)));
    match test {
        Test::Equal => as_texts(|left, right| left == right),
        Test::Unequal => as_texts(|left, right| left != right),
        Test::Less => left.number() < right.number(),
        Test::AtMost => left.number() <= right.number(),
        Test::Greater => left.number() > right.number(),
        Test::AtLeast => left.number() >= right.number(),
        Test::StartsWith => as_texts(|left, right| left.starts_with(right)),
        Test::EndsWith => as_texts(|left, right| left.ends_with(right)),
        Test::Contains if !matches!(left, Read::Text(text) if text.contains(',')) => {
            as_texts(|left, right| left.contains(right))
        }
        Test::Contains | Test::Includes => {
            right != Read::Nothing && as_texts(|left, right| left.split(',').any(|item| item == right))
        }
    }
}
