//! Rows and keys. While a row's aim exists, its keys are of that kind.

use super::transaction::{refused, slot_in};
use super::{Edit, Transaction};
use crate::project::unknown;
use crate::types::Content;
use crate::types::animation::{EASES, KEY, ROW};
use crate::{Code, Error, Id, Keyframe, Place, Result, Schema, TimelineRow, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRow {
    pub animation: Id,
    pub id: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<Id>,
    pub property: Arc<str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub relative: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    pub row: Id,
    pub id: Id,
    pub frame: u32,
    pub value: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ease: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub curve: Option<Id>,
}

impl NewRow {
    pub fn new(animation: &Id, id: &Id, object: Option<&Id>, property: &str) -> Self {
        let (animation, id, object) = (animation.clone(), id.clone(), object.cloned());
        Self { animation, id, object, property: property.into(), relative: false, index: None }
    }
}

impl NewKey {
    pub fn new(row: &Id, id: &Id, frame: u32, value: Value) -> Self {
        Self { row: row.clone(), id: id.clone(), frame, value, ease: None, curve: None }
    }

    pub fn copy_of(Keyframe { id, frame, value, ease, curve }: Keyframe, row: &Id) -> Self {
        Self { row: row.clone(), id, frame, value, ease: Some(ease), curve }
    }
}

/// Without a value, the default.
fn checked(schema: Schema, key: &str, value: Option<&Value>) -> Result<Value> {
    let kind = schema.property(key)?.kind;
    let value = kind.check(key, &value.map_or_else(|| kind.default_value(), Value::untagged))?;
    if key == "frame" && value.number().fract() != 0.0 {
        return Err(Error::new(Code::ComponentValue, "A key lies on a whole frame."));
    }
    Ok(value)
}

fn id_in(value: &Value) -> Option<Id> {
    Some(value.text()).filter(|id| !id.is_empty()).map(Id::from)
}

impl Transaction<'_> {
    pub(super) fn add_row(&mut self, new: &NewRow) -> Result<()> {
        if self.project.require(&new.animation)?.asset_type.content != Content::Rows {
            return Err(refused("Only an animation has rows."));
        }
        let object = id_in(&checked(ROW, "object", new.object.as_ref().map(Value::from).as_ref())?);
        let property = checked(ROW, "property", Some(&(*new.property).into()))?.text().into();
        let row =
            TimelineRow { id: new.id.clone(), object, property, relative: new.relative, keys: Default::default() };
        self.claim(&new.id, Place::Row(new.animation.clone()))?;
        let rows = &mut self.project.asset_mut(&new.animation).rows;
        rows.shift_insert(slot_in(rows.len(), new.index), new.id.clone(), row);
        Ok(())
    }

    pub(super) fn remove_row(&mut self, animation: &Id, id: &Id) {
        while let Some(key) = self.project.assets[animation].rows[id].keys.keys().next_back().cloned() {
            self.remove_key(animation, id, &key);
        }
        self.project.places.remove(id);
        if let Some((index, id, row)) = self.project.asset_mut(animation).rows.shift_remove_full(id) {
            let new = NewRow::new(animation, &id, row.object.as_ref(), &row.property);
            self.undo.push(Edit::AddRow(NewRow { relative: row.relative, index: Some(index), ..new }));
        }
    }

    pub(super) fn set_in_row(&mut self, animation: &Id, id: &Id, key: &str, value: Option<&Value>) -> Result<()> {
        let (value, row) = (checked(ROW, key, value)?, &mut self.project.asset_mut(animation).rows[id]);
        let old = row.values()[ROW.slot(key)].clone();
        match key {
            "object" => row.object = id_in(&value),
            "property" => row.property = value.text().into(),
            _ => row.relative = value.is_on(),
        }
        self.undo.extend((old != value).then(|| Edit::set(id, key, old)));
        self.rows_changed = true;
        Ok(())
    }

    pub(super) fn add_key(&mut self, new: &NewKey) -> Result<()> {
        let Some(Place::Row(animation)) = self.project.place(&new.row) else { return Err(unknown("row", &new.row)) };
        let key = Keyframe {
            id: new.id.clone(),
            frame: checked(KEY, "frame", Some(&f64::from(new.frame).into()))?.number() as u32,
            value: checked(KEY, "value", Some(&new.value))?,
            ease: checked(KEY, "ease", Some(&new.ease.as_deref().unwrap_or(EASES[0]).into()))?.text().into(),
            curve: id_in(&checked(KEY, "curve", new.curve.as_ref().map(Value::from).as_ref())?),
        };
        self.claim(&new.id, Place::Key(animation.clone(), new.row.clone()))?;
        self.project.asset_mut(&animation).rows[&new.row].keys.insert(new.id.clone(), key);
        self.written_keys.insert(new.id.clone());
        Ok(())
    }

    pub(super) fn remove_key(&mut self, animation: &Id, row: &Id, id: &Id) {
        self.project.places.remove(id);
        let removed = self.project.asset_mut(animation).rows[row].keys.remove(id);
        self.undo.extend(removed.map(|key| Edit::AddKey(NewKey::copy_of(key, row))));
    }

    pub(super) fn set_in_key(
        &mut self,
        [animation, row, id]: [&Id; 3],
        key: &str,
        value: Option<&Value>,
    ) -> Result<()> {
        let (value, keys) = (checked(KEY, key, value)?, &mut self.project.asset_mut(animation).rows[row].keys);
        let keyframe = keys.get_mut(id).ok_or_else(|| unknown("key", id))?;
        let old = keyframe.values()[KEY.slot(key)].clone();
        match key {
            "frame" => keyframe.frame = value.number() as u32,
            "value" => keyframe.value = value.clone(),
            "ease" => keyframe.ease = value.text().into(),
            _ => keyframe.curve = id_in(&value),
        }
        self.undo.extend((old != value).then(|| Edit::set(id, key, old)));
        self.written_keys.insert(id.clone());
        Ok(())
    }

    /// Keys may pass each other, and a row may come before its aim, so both are judged when the edit ends.
    /// A key that the edit wrote must fit; the others follow whatever became of their aim.
    pub(super) fn tidy_timelines(&mut self) -> Result<()> {
        let aims_changed =
            self.rows_changed || self.bases_changed || self.declarations_changed || !self.touched.is_empty();
        let (project, written, mut repairs) = (&*self.project, &self.written_keys, Vec::new());
        for (animation, row) in project.timeline_rows().filter(|_| aims_changed || !written.is_empty()) {
            let was_written = !written.is_empty() && row.keys.keys().any(|key| written.contains(key));
            let keys = if was_written { row.keys_in_order() } else { Vec::new() };
            if let Some(twins) = keys.windows(2).find(|pair| pair[0].frame == pair[1].frame) {
                return Err(refused(format!("The row already has a key on frame {}.", twins[0].frame)));
            }
            let Some(aim) = (was_written || aims_changed).then(|| project.aim_of(animation, row)).flatten() else {
                continue;
            };
            for (key, kind) in row.keys.values().map(|key| (key, aim.key_kind())) {
                let fitted = match written.contains(&key.id) {
                    true => kind.check(&aim.label, &key.value)?,
                    false => kind.coerce(&key.value).unwrap_or_else(|| kind.default_value()),
                };
                repairs.extend((fitted != key.value).then(|| Edit::set(&key.id, "value", fitted)));
            }
        }
        repairs.iter().try_for_each(|edit| self.run(edit))
    }
}
