//! Lists and structs, drawn as rows one step in for each level.

use super::{Field, Look, Row, Step, Tool};
use crate::{Editor, words};
use pinwheel_model::types::variables;
use pinwheel_model::{Fields, Id, Kind, Value, ValueKind, Variable, variable};
use std::collections::BTreeMap;

const PAGE_ROWS: usize = 50;
/// A list or a struct inside another starts folded if it holds more than this.
const MAX_OPEN_WEIGHT: u32 = 200;

/// How much the user chose to see of each collection, by its owner and its field.
#[derive(Default)]
pub(crate) struct Unfolding {
    folded: BTreeMap<(Id, Field), bool>,
    pages: BTreeMap<(Id, Field), usize>,
}

/// A value, with what its declaration says of it.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub value: &'a Value,
    pub kind: Option<ValueKind>,
    pub shape: Option<&'a [Variable]>,
}

impl<'a> Held<'a> {
    pub fn undeclared(value: &'a Value) -> Self {
        Self { value, kind: value.kind(), shape: None }
    }

    /// An item for the end of this list. A typed one gets its defaults from the model.
    fn new_item(self) -> Value {
        match (self.shape, self.value.items().last()) {
            (Some(_), _) => Fields::new().into(),
            (None, Some(last)) => blank_like(last),
            (None, None) => ValueKind::default().empty(),
        }
    }
}

fn blank_like(value: &Value) -> Value {
    match value.fields() {
        Some(fields) => Fields::from_iter(fields.iter().map(|(name, field)| (name.clone(), blank_like(field)))).into(),
        None => value.kind().unwrap_or_default().empty(),
    }
}

impl Editor {
    pub(super) fn held<'a>(&'a self, variable: &'a Variable, value: &'a Value) -> Held<'a> {
        Held { value, kind: Some(variable.kind), shape: variable.shape(&self.project) }
    }

    /// Gives a row the control that its value calls for.
    pub(super) fn row_holding(&self, id: &Id, mut row: Row, held: Held) -> Row {
        row.kind = held.kind.map_or(Kind::Data, ValueKind::picker);
        match held.kind {
            Some(ValueKind::List) => {
                row.look = Look::Collection;
                row.tools.insert(0, Tool::AddItem(held.new_item()));
            }
            Some(ValueKind::Struct) => {
                row.look = Look::Collection;
                row.tools.splice(0..0, held.shape.is_none().then_some(Tool::AddField));
            }
            Some(ValueKind::Object) if !self.can_name_objects(id) => {
                (row.is_read_only, row.help) = (true, "An object is picked on a placed behavior, or set by a graph.");
            }
            Some(_) => {}
            None => row.is_read_only = true,
        }
        row
    }

    fn can_name_objects(&self, id: &Id) -> bool {
        let is_running = self.project.check_not_running().is_err();
        self.project.holder_of(id).is_some() || is_running && self.project.asset_of(&variables::TYPE, id).is_some()
    }

    /// A row, and unless it is folded the rows of all that it holds.
    pub(super) fn value_rows(&self, id: &Id, row: Row, held: Held) -> Vec<Row> {
        let mut rows = vec![self.row_holding(id, row, held)];
        if !self.is_folded(id, &rows[0].field, held.value) {
            rows.extend(self.part_rows(id, &rows[0], held));
        }
        rows
    }

    pub(super) fn part_rows(&self, id: &Id, whole: &Row, held: Held) -> Vec<Row> {
        let row = |step, label: &str, tools| Row {
            tools,
            ..Row::new(whole.field.part(step), label, Kind::Data, "").at_depth(whole.depth + 1)
        };
        let free_tools = |value: &Value| vec![Tool::Kind(value.kind()), Tool::Remove];
        let item = |(index, value): (usize, &Value)| {
            let tools = if held.shape.is_some() { vec![Tool::Remove] } else { free_tools(value) };
            let held = Held { shape: held.shape, ..Held::undeclared(value) };
            self.value_rows(id, row(Step::Item(index), &index.to_string(), tools), held)
        };
        let shape = held.shape.filter(|_| held.value.fields().is_some()).unwrap_or_default();
        let declared = shape.iter().map(|field| {
            let value = held.value.field(&field.name).cloned().unwrap_or_default();
            let row = row(Step::Field(field.name.clone()), &field.name, Vec::new());
            self.value_rows(id, row, self.held(field, &value))
        });
        let free = held.value.fields().into_iter().flatten().filter(|(name, _)| variable::find(shape, name).is_none());
        let free = free.map(|(name, value)| {
            let row = Row { has_name: true, ..row(Step::Field(name.clone()), "Value", free_tools(value)) };
            self.value_rows(id, row, Held::undeclared(value))
        });

        let shown = PAGE_ROWS * self.pages(id, &whole.field);
        let parts = held.value.items().iter().enumerate().map(item).chain(declared).chain(free);
        let mut rows: Vec<_> = parts.take(shown).flatten().collect();
        if size(held.value) > shown {
            let label = format!("Show more ({} left)", size(held.value) - shown);
            rows.push(Row::button(whole.field.clone(), &label, Tool::ShowMore, "").at_depth(whole.depth + 1));
        }
        rows
    }

    pub(super) fn is_folded(&self, id: &Id, field: &Field, value: &Value) -> bool {
        let chosen = self.unfolding.folded.get(&(id.clone(), field.clone())).copied();
        chosen.unwrap_or(matches!(field, Field::Part(..)) && value.weight() > MAX_OPEN_WEIGHT)
    }

    fn pages(&self, id: &Id, field: &Field) -> usize {
        self.unfolding.pages.get(&(id.clone(), field.clone())).copied().unwrap_or(1)
    }

    pub fn toggle_collection(&mut self, field: &Field) {
        let Some(id) = self.selection.first().cloned() else { return };
        let is_folded = self.is_folded(&id, field, &self.field_value(Some(&id), field).unwrap_or_default());
        self.unfolding.folded.insert((id, field.clone()), !is_folded);
    }

    pub(super) fn show_more(&mut self, field: &Field) {
        let Some(id) = self.selection.first().cloned() else { return };
        self.unfolding.pages.insert((id.clone(), field.clone()), self.pages(&id, field) + 1);
    }

    /// Makes room on screen for what is about to be added to a collection.
    pub(super) fn unfold(&mut self, field: &Field) {
        let Some(id) = self.selection.first().cloned() else { return };
        self.unfolding.folded.extend(field.lineage().map(|field| ((id.clone(), field.clone()), false)));
        if self.field_value(Some(&id), field).is_some_and(|value| size(&value) == PAGE_ROWS * self.pages(&id, field)) {
            self.show_more(field);
        }
    }
}

fn size(value: &Value) -> usize {
    value.fields().map_or(value.items().len(), Fields::len)
}

pub(super) fn describe_size(value: &Value) -> String {
    words::count(size(value), if value.fields().is_some() { "field" } else { "item" })
}
