//! Values and settings in the few words that fit on a node.

use crate::words;
use pinwheel_model::{Kind, Node, Project, Property, Value};

const MAX_LETTERS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chip {
    pub text: String,
    pub swatch: Option<u32>,
}

impl Chip {
    pub(crate) fn plain(text: &str) -> Self {
        let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        let mut text: String = letters.by_ref().take(MAX_LETTERS).collect();
        text.extend(letters.next().map(|_| '…'));
        Self { text, swatch: None }
    }

    /// Of what a setting or an input holds.
    pub(super) fn of(project: &Project, kind: Kind, value: &Value) -> Self {
        match (kind, value) {
            (Kind::Color { .. }, _) | (_, Value::Color(_)) => {
                Self { text: format!("#{:06x}", value.color()), swatch: Some(value.color()) }
            }
            (Kind::Reference(_), _) | (_, Value::Reference(..)) => Self::plain(&match project.asset(value.text()) {
                Some(asset) => asset.name.to_string(),
                None => words::value(project, Kind::Reference(&["frame"]), value),
            }),
            (_, Value::List(items)) => Self::plain(&words::count(items.len(), "item")),
            _ => Self::plain(&words::value(project, kind, value)),
        }
    }

    /// Of what an output carries, where an empty text must still be seen.
    pub fn carried(project: &Project, value: &Value) -> Self {
        match value {
            Value::Text(text) if project.asset(text).is_none() => Self::plain(&value.to_string()),
            Value::Text(_) => Self::of(project, Kind::Reference(&[]), value),
            _ => Self::of(project, Kind::Data, value),
        }
    }
}

/// The first setting says what a node is about. Of the others, only those that were changed are worth the room.
pub(super) fn of_settings(project: &Project, node: &Node) -> Option<Chip> {
    let describe = |(index, setting): (usize, &Property)| {
        let value = setting.resolve(&[&node.values]);
        let (is_changed, chip) = (node.values.contains_key(setting.key), Chip::of(project, setting.kind, &value));
        match setting.kind {
            _ if setting.key == "value" => Some(chip),
            Kind::Names => None,
            Kind::Boolean { .. } if !value.is_on() => {
                is_changed.then(|| Chip::plain(&format!("{} off", setting.label)))
            }
            Kind::Boolean { .. } => is_changed.then(|| Chip::plain(setting.label)),
            Kind::Number { .. } => is_changed.then(|| Chip::plain(&format!("{} {}", setting.label, chip.text))),
            Kind::Reference(_) | Kind::Layers | Kind::Text { default: "", multiline: false } => {
                is_changed.then_some(chip)
            }
            Kind::Choice(_) => (index == 0 || is_changed).then_some(chip),
            _ => Some(chip),
        }
    };
    let chips: Vec<_> = node.spec.settings.0.iter().enumerate().filter_map(describe).collect();
    let text = chips.iter().map(|chip| &*chip.text).collect::<Vec<_>>().join(" · ");
    let text = if text.is_empty() { "(empty)".into() } else { text };
    (!chips.is_empty()).then(|| Chip { text, swatch: chips.iter().find_map(|chip| chip.swatch) })
}
