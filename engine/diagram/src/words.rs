//! Values and identifiers as people read them.

use pinwheel_model::types::state_machine;
use pinwheel_model::{Kind, Project, Value};

/// At most three decimals, without trailing zeros.
pub fn number(number: f64) -> String {
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// Takes a decimal comma too.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `worldX` as "world x", and `then2` as "then 2".
pub fn spaced(identifier: &str) -> String {
    let mut words = String::new();
    for letter in identifier.chars() {
        if letter.is_uppercase() || letter.is_ascii_digit() && !words.ends_with(|last: char| last.is_ascii_digit()) {
            words.push(' ');
        }
        words.extend(letter.to_lowercase());
    }
    words.trim_start().to_owned()
}

pub fn title(identifier: &str) -> String {
    let words = spaced(identifier);
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `GamepadSouth` as "Gamepad south", and `F1` as it is.
pub fn key(name: &str) -> String {
    if name.contains(|letter: char| letter.is_lowercase()) { title(name) } else { name.into() }
}

/// What is typed where any kind will do: a number, true or false, else a text. Quotes make a text of anything.
pub fn parse_loose(typed: &str) -> Value {
    let quoted = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(Value::from);
    let number = || typed.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Value::from);
    let switch = || typed.trim().parse::<bool>().ok().map(Value::from);
    quoted.or_else(number).or_else(switch).or(typed.is_empty().then_some(Value::Null)).unwrap_or_else(|| typed.into())
}

/// The reverse of [`parse_loose`].
pub fn loose(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Number(amount) => number(*amount),
        Value::Text(text) if parse_loose(text) == *value => text.to_string(),
        Value::Text(text) => format!("\"{text}\""),
        _ => value.to_string(),
    }
}

pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn value(project: &Project, kind: Kind, value: &Value) -> String {
    match (kind, value) {
        (_, Value::Live(handle)) => format!("Object {handle}"),
        (Kind::Color { .. }, _) => format!("#{:06x}", value.color()),
        (Kind::Choice(_), _) => match value.text() {
            "onceHold" => "Once (hold)".into(),
            "onceReset" => "Once (reset)".into(),
            "pingPong" => "Ping-pong".into(),
            choice => title(choice),
        },
        (Kind::Key { .. }, _) => key(value.text()),
        (Kind::Points | Kind::Curve, _) => format!("{} points", value.items().len()),
        (Kind::Layer, _) => {
            let layers = project.layers();
            let known = layers.index(value.text()).and_then(|index| layers.names().nth(index));
            known.map_or_else(|| format!("{} (missing)", value.text()), String::from)
        }
        (Kind::Layers, _) if value.text() == pinwheel_model::EVERY_LAYER => "All layers".into(),
        (Kind::Reference(_) | Kind::Action, _) if value.text().is_empty() => "None".into(),
        (Kind::Action, Value::Text(name)) if project.actions().iter().all(|action| action.name != *name) => {
            format!("{name} (missing)")
        }
        (Kind::Reference(["object"]), _) => {
            project.object(value.text()).map_or("(missing)".into(), |object| object.name.to_string())
        }
        (Kind::Reference(["state"]), _) => {
            project.node(value.text()).map_or("(missing)", state_machine::state_name).into()
        }
        (Kind::Reference(types), _) => match (project.picture(value.text()), project.asset(value.text())) {
            (Some((texture, Some(frame))), _) if types.contains(&"frame") => {
                format!("{} / {}", texture.name, frame.name)
            }
            (_, Some(asset)) if asset.asset_type.is_among(types) => asset.name.to_string(),
            _ => "(missing)".into(),
        },
        (_, Value::Number(amount)) => number(*amount),
        (_, Value::Boolean(on)) => on.to_string(),
        (_, Value::Text(text)) => text.to_string(),
        (_, Value::Null) => String::new(),
        _ => value.to_string(),
    }
}

/// `base`, or `base 2` and so on if that is taken.
pub fn unique_name<'a>(base: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let base: String = base.chars().filter(|letter| !letter.is_control()).take(180).collect();
    let taken: std::collections::BTreeSet<_> = taken.collect();
    let numbered = (2..).map(|number| format!("{base} {number}"));
    std::iter::once(base.clone()).chain(numbered).find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_show_three_decimals_at_most_and_read_as_typed() {
        assert_eq!([1.0, 0.5, 1.23456, -0.0001, 1200.0].map(number), ["1", "0.5", "1.235", "0", "1200"]);
        assert_eq!(
            [" 1,5 ", "−2", "1e3", "inf", "2px"].map(parse_number),
            [Some(1.5), Some(-2.0), Some(1000.0), None, None]
        );
    }

    #[test]
    fn identifiers_become_words() {
        assert_eq!(["worldX", "then12", "lessOrEqual"].map(title), ["World x", "Then 12", "Less or equal"]);
    }
}
