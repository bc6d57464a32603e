//! Reading the variables that an asset or a node declares.

use super::fields::Fields;
use crate::{Code, Kind, Project, Result, Value, ValueKind, Variable};

pub(super) fn read_variables(owner: &Fields, key: &str) -> Result<Vec<Variable>> {
    let read = |declared: &Fields| {
        declared.expect_only(&["name", "kind", "value", "type", "fields", "private", "keep"]);
        let kinds = || Vec::from_iter(ValueKind::ALL.iter().map(|kind| kind.id())).join(", ");
        let kind = ValueKind::find(&declared.text("kind")?.trim().to_lowercase())
            .ok_or_else(|| declared.invalid("kind", &format!("one of {}", kinds())))?;
        let value = declared.value("value", Kind::Data).map(|value| {
            let accepted = kind.accept(&value).filter(|accepted| !accepted.names_objects());
            accepted.unwrap_or_else(|| repaired(declared, &value, kind.coerce(&value).map_objects(|_| None)))
        });
        let [private, keep] =
            ["private", "keep"].map(|key| declared.value(key, Kind::switch(false)).is_some_and(|on| on.is_on()));
        let struct_type = declared.value("type", Kind::line("")).map(|id| id.text().into());
        let (name, fields) = (declared.text("name")?.into(), read_variables(declared, "fields")?);
        Ok(Variable { name, kind, value, struct_type, fields, private, keep })
    };
    owner.list(key)?.iter().map(read).collect()
}

/// Drops types and fields that cannot apply, and fits each value to those that do.
pub(super) fn fit_to_shape(project: &Project, variables: &mut [Variable], owner: &Fields, key: &str) -> Result<()> {
    for (variable, declared) in variables.iter_mut().zip(owner.list(key)?) {
        let is_collection = variable.is_collection();
        if let Some(id) = variable.struct_type.take_if(|id| !is_collection || project.struct_fields(id).is_none()) {
            declared.repaired(
                "type",
                Code::IdUnknown,
                format!("Dropped the type {id:?}, which is no struct to use here."),
            );
        }
        if !variable.fields.is_empty() && (!is_collection || variable.struct_type.is_some()) {
            declared.repaired(
                "fields",
                Code::SceneSchema,
                "Dropped fields that only a struct or a list without a type has.",
            );
            variable.fields.clear();
        }
        fit_to_shape(project, &mut variable.fields, &declared, "fields")?;
        if let Some(value) = variable.value.as_ref().filter(|value| variable.accept(project, value).is_none()) {
            variable.value = Some(repaired(&declared, value, variable.conform(project, value)));
        }
    }
    Ok(())
}

fn repaired(declared: &Fields, given: &Value, fitted: Value) -> Value {
    declared.repaired("value", Code::ComponentValue, format!("Read {given} as {fitted}."));
    fitted
}
