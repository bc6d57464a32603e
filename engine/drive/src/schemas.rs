//! JSON Schemas of the files that people write, made from the types that read them.

use crate::scenario;
use pinwheel_model::{Code, Edit, Error, Result};
use pinwheel_runtime::InputForm;
use schemars::schema_for;
use serde_json::{Value as Json, json};

/// The names that [`schema`] takes.
pub const FORMATS: [&str; 4] = ["project", "edit", "input-log", "scenario"];

/// The JSON Schema (2020-12) of a `project`, an `edit`, one line of an `input-log`, or a `scenario`.
pub fn schema(format: &str) -> Result<Json> {
    let mut schema = match format {
        "project" => pinwheel_catalog::project_schema(),
        "edit" => schema_for!(Edit).to_value(),
        "input-log" => {
            let mut line = schema_for!(InputForm).to_value();
            let description = "An input at tick N comes before step N + 1.";
            line["properties"]["tick"] = json!({ "type": "integer", "minimum": 0, "description": description });
            line["required"] = json!(["tick"]);
            line
        }
        "scenario" => scenario::schema(),
        _ => {
            let error = Error::new(Code::ParamsInvalid, format!("There is no format called {format:?}."));
            return Err(error.hint(format!("Use one of {}.", FORMATS.join(", "))));
        }
    };
    schema["title"] = format!("Pinwheel {format}").into();
    Ok(schema)
}
