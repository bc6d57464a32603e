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

/// A table that was lent and has come back is whole: an object that it lacks has been emptied. In an assignment,
/// what a table lacks stays as it is.
pub fn as_whole(project: &Project, declared: &[Variable], name: &str, value: Value) -> Value {
    match cell_of(declared, name).map(|cell| &declared[cell]) {
        Some(variable) if variable.kind == ValueKind::Struct => with_objects(project, variable, value),
        _ => value,
    }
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
    let new = written(project, variable, cell, &with_gaps_filled(project, variable, value)?, &mut warnings);
    warnings.pop().map_or(Ok(()), Err)?;
    *cell = new;
    Ok(())
}

fn shape_of<'a>(project: &'a Project, variable: &Variable) -> &'a [Variable] {
    variable.struct_type.as_ref().and_then(|id| project.struct_fields(id)).unwrap_or_default()
}

/// A table has no entry for an empty object, so a struct's missing objects are those.
fn with_objects(project: &Project, variable: &Variable, mut value: Value) -> Value {
    let is_table = value.fields().is_some() || value == Vec::new().into();
    for field in shape_of(project, variable).iter().filter(|_| is_table) {
        match value.field(&field.name).cloned() {
            Some(own) if field.kind == ValueKind::Struct => {
                value.set_field(&field.name, with_objects(project, field, own))
            }
            None if field.kind == ValueKind::Object => value.set_field(&field.name, Value::object(None)),
            _ => {}
        }
    }
    value
}

/// The gaps in a list are empty objects too. A list with other keys is refused, rather than stored without them.
fn with_gaps_filled(project: &Project, variable: &Variable, value: Value) -> Result<Value> {
    let shape = shape_of(project, variable);
    let item = |item: &Value| in_fields(project, shape, with_objects(project, variable, item.clone()));
    match (variable.kind, &value) {
        (ValueKind::List, Value::List(items)) if !shape.is_empty() => items.iter().map(item).collect(),
        (ValueKind::List, Value::Struct(fields)) => {
            let mut items = Vec::new();
            for (key, own) in fields.iter() {
                let index = key.strip_prefix('[').and_then(|key| key.strip_suffix(']')?.parse().ok());
                let index = index.filter(|index| (1..=MAX_LIST_ITEMS).contains(index)).ok_or_else(|| {
                    let message = format!("{} is declared as a list, and refused {value}.", variable.name);
                    Error::new(Code::TypeMismatch, message).hint("Use the keys from 1 up.")
                })?;
                items.resize(index.max(items.len()), Value::object(None));
                items[index - 1] = item(own)?;
            }
            Ok(items.into())
        }
        (ValueKind::Struct, _) => in_fields(project, shape, value),
        _ => Ok(value),
    }
}

fn in_fields(project: &Project, shape: &[Variable], mut value: Value) -> Result<Value> {
    for field in shape.iter().filter(|field| matches!(field.kind, ValueKind::List | ValueKind::Struct)) {
        if let Some(own) = value.field(&field.name).cloned() {
            value.set_field(&field.name, with_gaps_filled(project, field, own)?);
        }
    }
    Ok(value)
}
