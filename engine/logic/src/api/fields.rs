//! What `self` is made of: a script's declared variables, and then these cells.

use crate::values::written;
use pinwheel_model::{Code, Error, Project, Result, Value, Variable};

/// A struct of the fields that are not declared.
const FIELDS_CELL: usize = 0;
/// The script's age when it was last updated, if it has a tick rate.
pub const UPDATED_CELL: usize = 1;
/// What the graphs that it has called keep, by the key of the cell.
pub const CALLS_CELL: usize = 2;
pub(super) const CELL_KEYS: [&str; 3] = ["#fields", "#updated", "#calls"];

#[inline]
pub fn read_field<'a>(declared: &[Variable], cells: &'a [Value], name: &str) -> &'a Value {
    match declared.iter().position(|variable| *variable.name == *name) {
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
    let Some(cell) = declared.iter().position(|variable| *variable.name == *name) else {
        let fields = &mut cells[declared.len() + FIELDS_CELL];
        let old = fields.field(name).cloned().unwrap_or_default();
        fields.set_field(name, value);
        let Some(excess) = fields.excess() else { return Ok(()) };
        fields.set_field(name, old);
        return Err(Error::new(Code::ScriptState, format!("self.{name} is more than self can hold. {excess}")));
    };
    if let (Value::Number(old), Value::Number(new)) = (&mut cells[cell], &value) {
        *old = *new;
        return Ok(());
    }
    let mut warnings = Vec::new();
    let new = written(project, &declared[cell], &cells[cell], &value, &mut warnings);
    warnings.pop().map_or(Ok(()), Err)?;
    cells[cell] = new;
    Ok(())
}
