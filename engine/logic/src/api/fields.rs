//! What `self` is made of: a script's declared variables, and then these cells.

use crate::values::written;
use pinwheel_model::{Code, Error, MAX_LIST_ITEMS, Project, Result, Value, ValueKind, Variable};

/// A struct of the fields that are not declared.
const FIELDS_CELL: usize = 0;
/// The script's age when it was last updated, if it has a tick rate.
pub const UPDATED_CELL: usize = 1;
/// What the graphs that it has called keep, by the key of the cell.
pub const CALLS_CELL: usize = 2;
pub(super) const CELL_KEYS: [&str; 3] = ["#fields", "#updated", "#calls"];

#[inline]
pub fn cell_of(declared: &[Variable], name: &str) -> Option<usize> {
    // Names are too short for a call of memcmp to pay.
    declared.iter().position(|variable| variable.name.len() == name.len() && variable.name.bytes().eq(name.bytes()))
}

#[inline]
pub fn read_field<'a>(declared: &[Variable], cells: &'a [Value], name: &str) -> &'a Value {
    match cell_of(declared, name) {
        Some(cell) => &cells[cell],
        None => cells[declared.len() + FIELDS_CELL].field(name).unwrap_or(&Value::Null),
    }
}

/// On an error nothing has changed.
#[inline]
pub fn write_field(
    project: &Project,
    declared: &[Variable],
    cells: &mut [Value],
    name: &str,
    value: Value,
) -> Result<()> {
    let Some(cell) = cell_of(declared, name) else {
        return write_undeclared(&mut cells[declared.len() + FIELDS_CELL], name, value);
    };
    if let (Value::Number(old), Value::Number(new)) = (&mut cells[cell], &value) {
        *old = *new;
        return Ok(());
    }
    write_declared(project, &declared[cell], &mut cells[cell], value)
}

fn write_undeclared(fields: &mut Value, name: &str, value: Value) -> Result<()> {
    let old = fields.field(name).cloned().unwrap_or_default();
    fields.set_field(name, value);
    let Some(excess) = fields.excess() else { return Ok(()) };
    fields.set_field(name, old);
    Err(Error::new(Code::ScriptState, format!("self.{name} is more than self can hold. {excess}")))
}

fn write_declared(project: &Project, variable: &Variable, cell: &mut Value, value: Value) -> Result<()> {
    let mut warnings = Vec::new();
    let new = written(project, variable, cell, &completed(project, variable, value)?, &mut warnings);
    warnings.pop().map_or(Ok(()), Err)?;
    *cell = new;
    Ok(())
}

/// A table has no entry for an empty object, so the gaps in a list and a struct's missing objects are those.
/// A table of the other kind is refused, where a graph's wire could not have carried it.
fn completed(project: &Project, variable: &Variable, value: Value) -> Result<Value> {
    let misfit = |wanted: &str| {
        let message = format!("{} is declared as a {}, and refused {value}.", variable.name, variable.kind.id());
        Error::new(Code::TypeMismatch, message).hint(wanted)
    };
    let shape = variable.struct_type.as_ref().and_then(|id| project.struct_fields(id)).unwrap_or_default();
    let with_objects = |mut value: Value| {
        let is_table = value.fields().is_some() || value == Vec::new().into();
        for field in shape.iter().filter(|_| is_table) {
            match value.field(&field.name).cloned() {
                Some(own) => value.set_field(&field.name, completed(project, field, own)?),
                None if field.kind == ValueKind::Object => value.set_field(&field.name, Value::object(None)),
                None => {}
            }
        }
        Ok(value)
    };
    match (variable.kind, &value) {
        (ValueKind::List, Value::List(_)) if shape.is_empty() => Ok(value),
        (ValueKind::List, Value::List(items)) => items.iter().cloned().map(with_objects).collect(),
        (ValueKind::List, Value::Struct(fields)) => {
            let mut items = Vec::new();
            for (key, item) in fields.iter() {
                let index = key.strip_prefix('[').and_then(|key| key.strip_suffix(']')?.parse().ok());
                let index = index.filter(|index| (1..=MAX_LIST_ITEMS).contains(index));
                let index = index.ok_or_else(|| misfit("Use the keys from 1 up."))?;
                items.resize(index.max(items.len()), Value::object(None));
                items[index - 1] = with_objects(item.clone())?;
            }
            Ok(items.into())
        }
        (ValueKind::Struct, Value::List(items)) if !items.is_empty() => Err(misfit("Use texts as keys.")),
        (ValueKind::Struct, Value::List(_) | Value::Struct(_)) => with_objects(value),
        _ => Ok(value),
    }
}
