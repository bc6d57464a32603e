use super::{Field, Tool};
use pinwheel_model::{Kind, Property, Schema, Value, ValueKind};
use std::hash::{Hash, Hasher};

/// What stays the same while a row is edited. Its control is rebuilt, and loses the focus, when this changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub field: Field,
    pub label: String,
    pub help: &'static str,
    pub kind: Kind,
    pub is_read_only: bool,
    pub look: Look,
    /// How many lists and structs it is inside of.
    pub depth: usize,
    /// In place of the label stands a name that the user can change.
    pub has_name: bool,
    pub tools: Vec<Tool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// The control that its kind calls for.
    Plain,
    /// The same, under its label and as wide as the panel.
    Wide,
    /// A dropdown, whatever its kind.
    Menu,
    /// The size of a list or a struct, which folds it.
    Collection,
    /// The Set switch of a pick.
    Pick,
    /// Keys that can be taken away one by one.
    Keys,
    /// Nothing but its name or label, and its tools.
    Bare,
    /// A button with the row's label, which uses its one tool.
    Button,
    /// The label as a sentence.
    Note,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowState {
    /// `None` where the selected things differ.
    pub value: Option<Value>,
    pub text: String,
    pub deviates: bool,
    pub can_apply: bool,
    pub offers_picture_size: bool,
    pub is_folded: bool,
    /// Why the value will not work as it stands.
    pub problem: Option<String>,
}

// No row holds a NaN.
impl Eq for Row {}

impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.field.hash(state);
    }
}

impl Row {
    pub(super) fn new(field: Field, label: &str, kind: Kind, help: &'static str) -> Self {
        let (label, look, tools) = (label.into(), Look::Plain, Vec::new());
        Self { field, label, help, kind, is_read_only: false, look, depth: 0, has_name: false, tools }
    }

    pub(super) fn of(field: Field, property: &Property) -> Self {
        let kind = if property.kind == Kind::Object { ValueKind::Object.picker() } else { property.kind };
        Self { is_read_only: property.from_file, ..Self::new(field, property.label, kind, property.help) }
    }

    pub(super) fn all_of(schema: Schema) -> Vec<Self> {
        schema.0.iter().map(|property| Self::of(Field::Property(property.key.into()), property)).collect()
    }

    /// Without those that have no effect beside these values.
    pub(super) fn in_effect(schema: Schema, values: &[Value]) -> Vec<Self> {
        let rows = Self::all_of(schema).into_iter().zip(schema.0);
        rows.filter(|(_, property)| schema.applies(property.key, values)).map(|(row, _)| row).collect()
    }

    pub(super) fn button(field: Field, label: &str, tool: Tool, help: &'static str) -> Self {
        Self { look: Look::Button, tools: vec![tool], ..Self::new(field, label, Kind::Data, help) }
    }

    pub(super) fn note(words: &str) -> Self {
        Self { look: Look::Note, ..Self::new(Field::Name, words, Kind::Data, "") }
    }

    pub(super) fn at_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    pub(super) fn is(&self, key: &str) -> bool {
        matches!(&self.field, Field::Property(own) if own == key)
    }

    /// The text field that stands in place of the label.
    pub fn name_row(&self) -> Option<Row> {
        self.has_name.then(|| Self::new(self.field.name(), "Name", Kind::line(""), ""))
    }

    /// Whether one control can edit both rows.
    pub(super) fn is_like(&self, other: &Row) -> bool {
        let has_same_kind = match self.kind {
            Kind::Reference(_) | Kind::Choice(_) => self.kind == other.kind,
            kind => kind.name() == other.kind.name(),
        };
        self.field == other.field && self.look == other.look && has_same_kind
    }
}
