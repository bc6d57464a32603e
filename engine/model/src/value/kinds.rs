//! What a variable, a field or an item can be. Menus, literal nodes and inspector fields all come from this table.

use super::{Fields, Value};
use crate::{Kind, PortKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($variant:ident $id:literal $label:literal $port:ident $picker:expr;)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        pub enum ValueKind {
            #[default]
            $(#[serde(rename = $id)] $variant,)*
        }

        impl ValueKind {
            pub const ALL: &[ValueKind] = &[$(Self::$variant,)*];

            /// Permanent: documents use it.
            pub const fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            pub const fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }

            /// How it travels on an edge.
            pub const fn port(self) -> PortKind {
                match self { $(Self::$variant => PortKind::$port,)* }
            }

            /// The field that edits it, which also says what it takes and what its empty value is.
            pub const fn picker(self) -> Kind {
                match self { $(Self::$variant => $picker,)* }
            }
        }
    };
}

kinds! {
    Number "number" "Number" Number Kind::UNBOUNDED;
    Text "text" "Text" Text Kind::line("");
    Boolean "boolean" "Boolean" Boolean Kind::switch(false);
    Color "color" "Color" Number Kind::Color { default: 0xffffff };
    Texture "texture" "Texture" Text Kind::Reference(&["texture", "frame"]);
    StateMachine "statemachine" "State machine" Text Kind::Reference(&["statemachine"]);
    Asset "asset" "Asset" Text Kind::Reference(&["placeable"]);
    Animation "animation" "Animation" Text Kind::Reference(&["animation"]);
    Sound "sound" "Sound" Text Kind::Reference(&["sound"]);
    Scene "scene" "Scene" Text Kind::Reference(&["scene"]);
    Object "object" "Object" Object Kind::Reference(&["object"]);
    List "list" "List" List Kind::List;
    Struct "struct" "Struct" Struct Kind::Data;
}

impl ValueKind {
    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.id() == id)
    }

    pub fn empty(self) -> Value {
        match self {
            Self::Struct => Fields::new().into(),
            _ => self.tag(self.picker().default_value()),
        }
    }

    /// Turns what the picker gives into a value of this kind.
    fn tag(self, picked: Value) -> Value {
        match (self.picker(), picked) {
            (Kind::Color { .. }, picked) => Value::Color(picked.color()),
            (Kind::Reference(_), Value::Text(id)) => Value::Reference(self, id),
            (_, picked) => picked,
        }
    }

    /// The value with its tag, if it is one of this kind, tagged or not.
    pub fn accept(self, value: &Value) -> Option<Value> {
        let is_tagged_otherwise = matches!(value, Value::Color(_) | Value::Reference(..)) && value.kind() != Some(self);
        if is_tagged_otherwise || self == Self::Struct && value.fields().is_none() {
            return None;
        }
        self.picker().accept(&value.untagged()).map(|picked| self.tag(picked))
    }

    /// The nearest value of this kind; the empty one if nothing is near.
    pub fn coerce(self, value: &Value) -> Value {
        let nearest = match (self.picker(), value) {
            _ if value.kind() == Some(self) => Some(value.clone()),
            (_, Value::List(_) | Value::Struct(_)) | (Kind::List | Kind::Data, _) => None,
            (Kind::Reference(_), _) => self.accept(value),
            (picker, _) => picker.coerce(&value.untagged()).map(|picked| self.tag(picked)),
        };
        nearest.unwrap_or_else(|| self.empty())
    }
}

impl Value {
    pub fn kind(&self) -> Option<ValueKind> {
        Some(match self {
            Self::Null => return None,
            Self::Number(_) => ValueKind::Number,
            Self::Boolean(_) => ValueKind::Boolean,
            Self::Text(_) => ValueKind::Text,
            Self::Color(_) => ValueKind::Color,
            Self::Reference(kind, _) => *kind,
            Self::Live(_) => ValueKind::Object,
            Self::List(_) => ValueKind::List,
            Self::Struct(_) => ValueKind::Struct,
        })
    }

    /// As a property or a picker holds it.
    pub fn untagged(&self) -> Value {
        match self {
            Self::Color(color) => f64::from(*color).into(),
            Self::Reference(_, id) => Self::Text(id.clone()),
            other => other.clone(),
        }
    }
}
