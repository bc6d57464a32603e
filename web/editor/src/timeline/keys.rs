//! The edits of rows and keys.

use super::Line;
use crate::Editor;
use crate::command::require;
use crate::inspector::Field;
use pinwheel_model::types::animation::{self, MAX_FRAME};
use pinwheel_model::types::texture;
use pinwheel_model::{Edit, Id, Keyable, Keyframe, NewKey, NewRow, Result, TimelineRow, Value};
use std::collections::BTreeMap;

/// Rows, each with only its copied keys.
#[derive(Clone)]
pub(crate) struct CopiedKeys(Vec<TimelineRow>);

impl CopiedKeys {
    fn frames(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|row| row.keys.values().map(|key| key.frame))
    }

    /// The nearest offset that leaves every key on the timeline.
    pub(super) fn bounded(&self, offset: f64) -> i32 {
        let [first, last] =
            [self.frames().min(), self.frames().max()].map(|frame| f64::from(frame.unwrap_or_default()));
        offset.round().clamp(-first, MAX_FRAME - last) as i32
    }
}

impl Editor {
    /// Of a row, or of a key's row.
    pub(crate) fn aim(&self, id: &Id) -> Option<Keyable<'_>> {
        self.project.timeline_row(id).and_then(|(animation, row)| self.project.aim_of(animation, row))
    }

    /// What a new key on this frame holds, so that setting it changes nothing yet.
    pub(super) fn row_value(&self, row: &TimelineRow, frame: f64) -> Option<Value> {
        let keyed = self.clip().tracks.iter().find(|track| track.row == row.id).map(|track| track.at(frame).untagged());
        let aim = self.aim(&row.id)?;
        let unkeyed = if row.relative && aim.kind.name() == "number" { 0.into() } else { aim.value.clone() };
        match keyed.unwrap_or(unkeyed) {
            Value::Number(number) => aim.key_kind().coerce(&((number * 1e3).round() / 1e3).into()),
            other => Some(other),
        }
    }

    pub(super) fn key_at_playhead(&self, row: &Id) -> Option<Id> {
        Some(self.project.timeline_row(row)?.1.key_at(self.playhead() as u32)?.id.clone())
    }

    pub(super) fn row_for(&self, object: Option<&Id>, property: &str) -> Option<&TimelineRow> {
        self.animation()?.rows.values().find(|row| row.object.as_ref() == object && *row.property == *property)
    }

    /// The root has no place of its own, so its position starts out relative.
    pub(super) fn plan_row(&mut self, object: Option<&Id>, property: &str) -> Option<(Id, Edit)> {
        let (id, relative) = (self.ids.fresh(), object.is_none() && ["x", "y", "z"].contains(&property));
        let row = NewRow { relative, ..NewRow::new(&self.animation()?.id, &id, object, property) };
        Some((id, Edit::AddRow(row)))
    }

    /// Writes the key on a frame, or adds one that eases like the key before it.
    pub(super) fn plan_key(&mut self, row: &Id, frame: u32, value: Value) -> (Id, Edit) {
        let keys = self.project.timeline_row(row).into_iter().flat_map(|(_, row)| row.keys.values());
        let (id, before) = (self.ids.fresh(), keys.filter(|key| key.frame <= frame).max_by_key(|key| key.frame));
        match before.cloned() {
            Some(same) if same.frame == frame => (same.id.clone(), Edit::set(&same.id, "value", value)),
            Some(before) => (id.clone(), Edit::AddKey(NewKey::copy_of(Keyframe { id, frame, value, ..before }, row))),
            None => (id.clone(), Edit::AddKey(NewKey::new(row, &id, frame, value))),
        }
    }

    pub(super) fn set_key(&mut self, row: &Id, frame: u32) {
        let Some((_, stored)) = self.project.timeline_row(row) else { return };
        let Some(value) =
            stored.key_at(frame).map(|key| key.value.clone()).or_else(|| self.row_value(stored, frame.into()))
        else {
            return;
        };
        let (id, edit) = self.plan_key(row, frame, value);
        if self.perform(edit) {
            self.move_playhead(frame.into());
            self.select([id]);
        }
    }

    /// A selected row stands for all its keys.
    pub(crate) fn copy_keys(&self) -> CopiedKeys {
        let rows = self.animation().into_iter().flat_map(|animation| animation.rows.values()).map(|row| {
            let mut row = row.clone();
            row.keys.retain(|id, _| self.selection.contains(id) || self.selection.contains(&row.id));
            row
        });
        CopiedKeys(rows.filter(|row| !row.keys.is_empty()).collect())
    }

    pub(crate) fn has_keys_selected(&self) -> bool {
        self.selection.first().and_then(|id| self.project.timeline_row(id)).is_some_and(|(_, row)| !row.keys.is_empty())
    }

    /// Puts keys `offset` frames on, in place of any others there. With `ids`, copies by those ids go instead.
    pub(super) fn shift_keys(&self, keys: &CopiedKeys, offset: i32, ids: Option<&BTreeMap<Id, Id>>) -> Edit {
        let mut edits = Vec::new();
        for row in &keys.0 {
            let present = self.project.timeline_row(&row.id).into_iter().flat_map(|(_, row)| row.keys.values());
            let staying = present.filter(|key| ids.is_some() || !row.keys.contains_key(&key.id));
            let staying = BTreeMap::from_iter(staying.map(|key| (key.frame, &key.id)));
            for key in row.keys.values() {
                let frame = key.frame.saturating_add_signed(offset);
                edits.extend(staying.get(&frame).map(|id| Edit::remove(id)));
                edits.push(match ids {
                    Some(ids) => Edit::AddKey(NewKey::copy_of(
                        Keyframe { id: ids[&key.id].clone(), frame, ..key.clone() },
                        &row.id,
                    )),
                    None => Edit::set(&key.id, "frame", f64::from(frame)),
                });
            }
        }
        Edit::batch(edits)
    }

    pub(super) fn ids_for_copies(&mut self, keys: &CopiedKeys) -> BTreeMap<Id, Id> {
        keys.0.iter().flat_map(|row| row.keys.keys()).map(|id| (id.clone(), self.ids.fresh())).collect()
    }

    /// The first key lands on the playhead. Keys of one row go into the selected row; otherwise each goes into its
    /// own, or into one with the same aim, which is made if need be.
    pub(crate) fn paste_keys(&mut self, mut keys: CopiedKeys) -> Result<()> {
        let Some(animation) = self.animation().cloned() else { return Ok(()) };
        let chosen = self.selection.first().filter(|id| keys.0.len() == 1 && animation.rows.contains_key(*id)).cloned();
        let mut edits = Vec::new();
        for row in &mut keys.0 {
            let own = chosen.as_ref().or(animation.rows.get(&row.id).map(|own| &own.id));
            match own.or(self.row_for(row.object.as_ref(), &row.property).map(|alike| &alike.id)) {
                Some(id) => row.id = id.clone(),
                None => {
                    let refusal =
                        format!("The root of {} has nothing for the keys of {}.", animation.name, row.property);
                    require(self.project.aim_of(&animation, row).is_some(), &refusal)?;
                    row.id = self.ids.fresh();
                    let new = NewRow::new(&animation.id, &row.id, row.object.as_ref(), &row.property);
                    edits.push(Edit::AddRow(NewRow { relative: row.relative, ..new }));
                }
            }
        }
        let offset = keys.bounded(self.playhead().floor() - f64::from(keys.frames().min().unwrap_or_default()));
        let ids = self.ids_for_copies(&keys);
        edits.push(self.shift_keys(&keys, offset, Some(&ids)));
        if self.perform(Edit::batch(edits)) {
            keys.0.iter().for_each(|row| self.reveal_line(&Line::Row(row.id.clone())));
            self.select(ids.into_values());
        }
        Ok(())
    }

    /// The arrow keys move the selected keys, which stop at any in their way, or else the playhead.
    pub(crate) fn nudge_keys(&mut self, frames: f64) {
        if self.selection.first().is_none_or(|id| self.project.keyframe(id).is_none()) {
            return self.seek_frame(self.playhead() + frames);
        }
        let offset = self.copy_keys().bounded(frames);
        let shifted = |id| {
            Some(Edit::set(id, "frame", f64::from(self.project.keyframe(id)?.frame.saturating_add_signed(offset))))
        };
        self.perform(Edit::batch(self.selection.iter().filter_map(shifted)));
    }

    pub(super) fn check_animate(&self, id: &Id) -> Result<()> {
        let is_uncut = self.project.asset_of(&texture::TYPE, id).is_some_and(|texture| texture.frames.is_empty());
        require(!is_uncut, "Open the texture and cut it into frames first.")
    }

    pub(super) fn animate(&mut self, source: &Id) {
        let Some(source) = self.project.asset(source).cloned() else { return };
        let mut edits = Vec::new();
        let root = match source.frames.keys().next().and_then(|first| Some((first, self.picture_size(first)?))) {
            Some((first, size)) => {
                let (sprite, edit) = self.plan_sprite_named(&source.name, first, size);
                edits.push(edit);
                sprite
            }
            None => source.id.clone(),
        };
        let (id, edit) =
            self.plan_asset(&animation::TYPE, &format!("{} animation", source.name), &[("root", (&root).into())]);
        edits.push(edit);
        if !source.frames.is_empty() {
            let row = self.ids.fresh();
            edits.push(Edit::AddRow(NewRow::new(&id, &row, None, "texture")));
            let key = |(frame, picture): (u32, &Id)| {
                Edit::AddKey(NewKey::new(&row, &self.ids.fresh(), frame, picture.into()))
            };
            edits.extend((0..).zip(source.frames.keys()).map(key));
        }
        if self.perform(Edit::batch(edits)) {
            self.open(&id);
            self.reveal_asset(&id);
            self.effects.push(crate::Effect::Focus(Field::Name));
        }
    }
}
