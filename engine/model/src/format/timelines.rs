//! Reading the rows of an animation, once all that they can aim at has been read.

use super::fields::Fields;
use crate::edit::Transaction;
use crate::types::animation::{KEY, ROW};
use crate::{Code, Edit, Error, Id, Kind, NewKey, NewRow, Result, Schema, Value};
use std::collections::BTreeSet;

fn read(fields: &Fields, schema: Schema, key: &str) -> Value {
    let kind = schema.0[schema.slot(key)].kind;
    fields.value(key, kind).unwrap_or_else(|| kind.default_value())
}

pub(super) fn read_row(edits: &mut Transaction, animation: &Id, fields: &Fields) -> Result<()> {
    fields.expect_only(&["id", "object", "property", "relative", "keys"]);
    let (id, object) = (fields.id("id")?, read(fields, ROW, "object").text().into());
    let row = NewRow::new(animation, &id, Some(&object), fields.text("property")?);
    let row = NewRow { relative: read(fields, ROW, "relative").is_on(), ..row };
    edits.run(&Edit::AddRow(row)).map_err(|error| error.at(&fields.path))?;

    let aim = edits.project.timeline_row(&id).and_then(|(animation, row)| edits.project.aim_of(animation, row));
    let (kind, mut taken) = (aim.map_or(Kind::Any, |aim| aim.key_kind()), BTreeSet::new());
    for key in fields.list("keys")? {
        key.expect_only(&["id", "frame", "value", "ease", "curve"]);
        let given = read(&key, KEY, "frame").number();
        let frame = given.round() as u32;
        if given != f64::from(frame) {
            key.repaired("frame", Code::ComponentValue, format!("Read {given} as {frame}."));
        }
        let Some(value) = key.value("value", kind) else {
            key.dropped(Error::new(Code::ComponentValue, "The key has no value that its row takes."));
            continue;
        };
        if !taken.insert(frame) {
            key.dropped(Error::new(Code::SceneSchema, "An earlier key of the row lies on the same frame."));
            continue;
        }
        let (ease, curve) = (read(&key, KEY, "ease").text().into(), read(&key, KEY, "curve").text().into());
        let new = NewKey { ease: Some(ease), curve: Some(curve), ..NewKey::new(&id, &key.id("id")?, frame, value) };
        edits.run(&Edit::AddKey(new)).map_err(|error| error.at(&key.path))?;
    }
    Ok(())
}
