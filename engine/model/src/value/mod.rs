//! The values that documents store and that graphs pass along.

mod handle;
mod json;
mod kinds;

pub use handle::Handle;
pub(crate) use json::plain_number;
pub use kinds::ValueKind;

use crate::Id;
use std::{collections::BTreeMap, fmt, ops::Deref, sync::Arc};

pub const MAX_TEXT_BYTES: usize = 65_536;
pub const MAX_LIST_ITEMS: usize = 100_000;
/// Of a list or a struct with everything inside it. Sharing makes a vast value cheap to build, but not to save.
pub const MAX_VALUE_WEIGHT: u32 = 1_000_000;
/// Keeps a document within the nesting that JSON readers allow.
pub const MAX_VALUE_DEPTH: u32 = 48;

/// Property values by key. It holds only those that differ from what lies below.
pub type Bag = BTreeMap<String, Value>;
pub type Fields = BTreeMap<Arc<str>, Value>;

/// A property's kind says what its value means, so there a colour is a number and a reference is a text.
/// Variables, fields and items carry their kind themselves, as `Color` and `Reference`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Number(f64),
    Boolean(bool),
    Text(Arc<str>),
    Color(u32),
    /// The id of an asset or an object, or empty.
    Reference(ValueKind, Arc<str>),
    /// Exists only inside a run.
    Live(Handle),
    List(Arc<Nested<Vec<Value>>>),
    Struct(Arc<Nested<Fields>>),
}

/// A collection that knows how much it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Nested<T> {
    weight: u32,
    depth: u32,
    content: T,
}

impl<T> Deref for Nested<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

fn measure<'a>(values: impl Iterator<Item = &'a Value>) -> (u32, u32) {
    values.fold((1, 1), |(weight, depth), value| (weight.saturating_add(value.weight()), depth.max(value.depth() + 1)))
}

impl From<Vec<Value>> for Value {
    fn from(content: Vec<Value>) -> Self {
        let (weight, depth) = measure(content.iter());
        Self::List(Arc::new(Nested { weight, depth, content }))
    }
}

impl From<Fields> for Value {
    fn from(content: Fields) -> Self {
        let (weight, depth) = measure(content.values());
        Self::Struct(Arc::new(Nested { weight, depth, content }))
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl Value {
    pub fn number(&self) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Boolean(on) => f64::from(*on),
            Self::Color(color) => f64::from(*color),
            _ => 0.0,
        }
    }

    pub fn is_on(&self) -> bool {
        matches!(self, Self::Boolean(true))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Reference(_, text) => text,
            _ => "",
        }
    }

    pub fn color(&self) -> u32 {
        self.number() as u32
    }

    /// Empty for anything but a list.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn fields(&self) -> Option<&Fields> {
        if let Self::Struct(fields) = self { Some(fields) } else { None }
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields()?.get(name)
    }

    /// Changes one field of a struct, without a copy unless it is shared. Nothing removes the field.
    pub fn set_field(&mut self, name: &str, value: Value) {
        if self.fields().is_none() {
            *self = Fields::new().into();
        }
        let Self::Struct(fields) = self else { return };
        let (fields, new) = (Arc::make_mut(fields), Some(value).filter(|value| *value != Value::Null));
        let size = |value: &Option<Value>| value.as_ref().map_or((0, 0), |value| (value.weight(), value.depth()));
        let added = size(&new);
        let removed = size(&match (fields.content.get_mut(name), new) {
            (Some(old), Some(new)) => Some(std::mem::replace(old, new)),
            (_, Some(new)) => fields.content.insert(name.into(), new),
            (_, None) => fields.content.remove(name),
        });
        (fields.weight, fields.depth) = match added.1 == removed.1 {
            true => ((fields.weight - removed.0).saturating_add(added.0), fields.depth),
            false => measure(fields.content.values()),
        };
    }

    /// One for each value inside, and one more for each 32 bytes of text.
    pub fn weight(&self) -> u32 {
        match self {
            Self::Text(text) => 1 + (text.len() / 32) as u32,
            Self::List(items) => items.weight,
            Self::Struct(fields) => fields.weight,
            _ => 1,
        }
    }

    fn depth(&self) -> u32 {
        match self {
            Self::List(items) => items.depth,
            Self::Struct(fields) => fields.depth,
            _ => 0,
        }
    }

    /// The limit that this value is past, in words.
    pub fn excess(&self) -> Option<String> {
        Some(match self {
            _ if self.text().len() > MAX_TEXT_BYTES => format!("A text holds at most {MAX_TEXT_BYTES} bytes."),
            _ if self.items().len() > MAX_LIST_ITEMS => format!("A list holds at most {MAX_LIST_ITEMS} items."),
            _ if self.weight() > MAX_VALUE_WEIGHT => {
                format!("A list or a struct holds at most {MAX_VALUE_WEIGHT} values, counting those inside others.")
            }
            _ if self.depth() > MAX_VALUE_DEPTH => format!("Lists and structs nest at most {MAX_VALUE_DEPTH} deep."),
            _ => return None,
        })
    }

    /// Whether `test` holds of any value inside that is no list or struct.
    pub fn any_leaf(&self, test: &mut dyn FnMut(&Value) -> bool) -> bool {
        match self {
            Self::List(items) => items.iter().any(|item| item.any_leaf(test)),
            Self::Struct(fields) => fields.values().any(|field| field.any_leaf(test)),
            leaf => test(leaf),
        }
    }

    /// Replaces each value inside for which `replace` has an answer.
    pub fn map_leaves(&self, replace: &dyn Fn(&Value) -> Option<Value>) -> Value {
        match self {
            Self::List(_) | Self::Struct(_) if !self.any_leaf(&mut |leaf| replace(leaf).is_some()) => self.clone(),
            Self::List(items) => items.iter().map(|item| item.map_leaves(replace)).collect(),
            Self::Struct(fields) => {
                Fields::from_iter(fields.iter().map(|(name, field)| (name.clone(), field.map_leaves(replace)))).into()
            }
            leaf => replace(leaf).unwrap_or_else(|| leaf.clone()),
        }
    }

    /// A reference to an object of a document; with `None`, the empty object.
    pub fn object(id: Option<&Id>) -> Value {
        Self::Reference(ValueKind::Object, id.map_or("", |id| id).into())
    }

    pub fn object_id(&self) -> Option<&str> {
        if let Self::Reference(ValueKind::Object, id) = self { Some(&**id).filter(|id| !id.is_empty()) } else { None }
    }

    pub fn names_objects(&self) -> bool {
        self.any_leaf(&mut |leaf| leaf.object_id().is_some())
    }

    /// Points each object reference inside elsewhere, or empties it.
    pub fn map_objects(&self, redirect: impl Fn(Id) -> Option<Id>) -> Value {
        self.map_leaves(&|leaf| Some(Value::object(redirect(leaf.object_id()?.into()).as_ref())))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Value {
    fn from(on: bool) -> Self {
        Self::Boolean(on)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Id> for Value {
    fn from(id: &Id) -> Self {
        Self::from(&**id)
    }
}

/// Brief, for messages.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("nothing"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Boolean(on) => write!(f, "{on}"),
            Self::Text(text) | Self::Reference(_, text) => write!(f, "{:?}", text.chars().take(40).collect::<String>()),
            Self::Color(color) => write!(f, "#{color:06x}"),
            Self::Live(handle) => handle.fmt(f),
            Self::List(items) if items.is_empty() => f.write_str("[]"),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Struct(fields) => write!(f, "{{{}}}", Vec::from_iter(fields.keys().take(12).cloned()).join(", ")),
        }
    }
}
