//! The rows of the properties that shader and particle graphs declare.

use super::{Field, Row};
use crate::Editor;
use pinwheel_model::types::placeable::SHADER;
use pinwheel_model::{Asset, Id, Parameter, Value};

impl Editor {
    /// A shader's go under its dropdown, and those of a source's own graph last.
    pub(super) fn with_parameter_rows(&self, mut rows: Vec<Row>, asset: &Asset, values: &[Value]) -> Vec<Row> {
        if !asset.asset_type.wears_shaders() {
            return rows;
        }
        let row = |help| move |it: Parameter| Row::new(Field::Property(it.name.to_string()), &it.name, it.kind, help);
        let mut own = self.project.parameters(asset, values);
        let worn = own.split_off(asset.parameters().len()).into_iter().map(row("A property of the shader."));
        let below = rows.iter().position(|row| row.is(SHADER.key)).map_or(rows.len(), |shader| shader + 1);
        rows.splice(below..below, worn.map(|row| row.at_depth(1)));
        rows.extend(own.into_iter().map(row("A property of the graph.")));
        rows
    }

    /// Of an asset or an object, with the value that it has there.
    pub(super) fn parameter_at(&self, id: &Id, field: &Field) -> Option<(Parameter, Value)> {
        let (Field::Property(name), object) = (field, self.project.object(id)) else { return None };
        let asset = self.project.asset(object.as_ref().map_or(id, |object| &object.asset_id))?;
        let values = object.map_or_else(|| asset.values(), |object| self.project.object_values(&object));
        let parameter = self.project.parameters(asset, &values).into_iter().find(|it| *it.name == **name)?;
        let value = parameter.value(asset.asset_type, &values);
        Some((parameter, value))
    }
}
