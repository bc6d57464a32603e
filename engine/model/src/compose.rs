//! Larger operations on objects, each planned as one ordinary edit.

use crate::project::unknown;
use crate::types::{container, placeable};
use crate::{
    Asset, Code, Edit, Error, Id, IdSource, InstanceEdit, NewObject, Object, Position, Project, ResolvedScene, Result,
};
use pinwheel_geometry::{DVec2, Pose, Rect};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Objects with everything below them, parents first. The topmost are posed in world space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CopiedObjects {
    objects: Vec<Object>,
    /// The parent that each topmost object had.
    parents: BTreeMap<Id, Id>,
}

impl CopiedObjects {
    pub fn centre(&self) -> DVec2 {
        let topmost = self.objects.iter().filter(|object| object.parent_id.is_none());
        Rect::around(topmost.map(|object| object.position.xy())).unwrap_or_default().centre()
    }
}

impl Project {
    pub fn copy_objects(&self, holder: &Asset, ids: &BTreeSet<Id>) -> CopiedObjects {
        let (mut objects, mut parents) = (Vec::new(), BTreeMap::new());
        for id in ResolvedScene::new(self, holder).topmost(ids) {
            let mut family = self.family(&id);
            let Some(top) = family.first_mut() else { continue };
            *top = self.repose(top, self.world_of(top.parent_id.as_ref()), self.world_of(None));
            parents.extend(top.parent_id.take().map(|parent| (id, parent)));
            objects.extend(family);
        }
        CopiedObjects { objects, parents }
    }

    /// Pastes moved by `offset`, under their old parents where those are in `holder`. Also gives the topmost copies.
    pub fn paste_objects(
        &self,
        holder: &Id,
        copied: &CopiedObjects,
        offset: DVec2,
        ids: &mut IdSource,
    ) -> Result<(Edit, Vec<Id>)> {
        let fresh: BTreeMap<_, _> = copied.objects.iter().map(|object| (&object.id, ids.fresh())).collect();
        let (mut edits, mut topmost) = (Vec::new(), Vec::new());
        for original in &copied.objects {
            self.check_placement(holder, &original.asset_id)?;
            let mut copy = match &original.parent_id {
                Some(parent) => Object { parent_id: fresh.get(parent).cloned(), ..original.clone() },
                None => {
                    let parent = copied
                        .parents
                        .get(&original.id)
                        .filter(|parent| self.holder_of_stored(parent).as_ref() == Ok(holder));
                    topmost.push(fresh[&original.id].clone());
                    Object {
                        parent_id: parent.cloned(),
                        ..self.repose(original, (Pose::at(offset), 0.0), self.world_of(parent))
                    }
                }
            };
            copy.id = fresh[&original.id].clone();
            // Variables may have been renamed or changed since the copy was made.
            let asset = &self.assets[&copy.asset_id];
            copy.overrides.retain(|key, value| match asset.public_variable(key) {
                Some(variable) => variable.accept(self, value).is_some(),
                None => asset.asset_type.property_kind(key).is_ok(),
            });
            self.fit_parameters(asset, &mut copy.overrides);
            copy.redirect(|id| {
                let inside_copy = || {
                    Id::splits(&id)
                        .find_map(|(above, path)| Some(fresh.get(&Id::from(above))?.content(&Id::from_path(path))))
                };
                Some(fresh.get(&id).cloned().or_else(inside_copy).unwrap_or(id))
            });
            edits.push(Edit::AddObject(NewObject::copy_of(copy, holder, None)));
        }
        Ok((Edit::batch(edits), topmost))
    }

    /// Moves objects into a new container `asset`, and leaves one `placement` of it at their centre.
    pub fn create_container(
        &self,
        holder: &Asset,
        ids: &BTreeSet<Id>,
        name: &str,
        asset: &Id,
        placement: &Id,
    ) -> Result<Edit> {
        self.check_not_running()?;
        let topmost = ResolvedScene::new(self, holder).topmost(ids);
        topmost.iter().try_for_each(|id| self.holder_of_stored(id).map(drop))?;
        let tops: Vec<_> = topmost.iter().filter_map(|id| holder.objects.get(id)).collect();
        let Some(first) = tops.first() else {
            return Err(Error::new(Code::EditRefused, "Select the objects that the container should hold."));
        };
        let parent = first.parent_id.as_ref().filter(|_| tops.iter().all(|top| top.parent_id == first.parent_id));
        let (parent_pose, parent_z) = self.world_of(parent);
        let local_positions = tops.iter().map(|top| parent_pose.local_point(self.world_of(Some(&top.id)).0.position));
        let position = Position::tidy(Rect::around(local_positions).unwrap_or_default().centre(), 0.0);
        let origin = (parent_pose.then(&Pose::at(position.xy())), parent_z);

        let mut edits = vec![Edit::add_asset(asset, &container::TYPE, name)];
        edits.extend(topmost.iter().rev().map(Edit::remove));
        let index = holder.objects.children(parent).iter().position(|sibling| *sibling == first.id);
        let mut shifts = BTreeMap::new();
        for top in tops {
            let mut family = self.family(&top.id);
            family[0] = Object { parent_id: None, ..self.repose(top, self.world_of(top.parent_id.as_ref()), origin) };
            shifts.extend(family.iter().map(|object| (object.id.as_path(), Default::default())));
            shifts.insert(top.id.as_path(), family[0].position.xyz() - top.position.xyz());
            edits.extend(family.into_iter().map(|object| Edit::AddObject(NewObject::copy_of(object, asset, None))));
        }
        edits.push(Edit::AddObject(NewObject {
            position,
            parent_id: parent.cloned(),
            index,
            ..NewObject::new(&holder.id, placement, asset)
        }));
        edits.extend(self.follow_instance_edits(holder, &shifts, &format!("{}/", placement.as_path())));
        edits.extend(self.follow_references(holder, &shifts, placement));
        edits.extend(self.follow_rows(holder, &shifts, Some(placement)));
        Ok(Edit::batch(edits))
    }

    /// Turns a placed container's content into stored objects with the ids that it showed.
    pub fn unpack(&self, id: &Id) -> Result<(Edit, Vec<Id>)> {
        self.check_not_running()?;
        self.holder_of_stored(id)?;
        let (holder, placement) = self.stored_object(id).ok_or_else(|| unknown("object", id))?;
        let Some(template) = self.asset_of(&container::TYPE, &placement.asset_id) else {
            return Err(Error::new(Code::EditRefused, format!("{} is not a placed container.", placement.name)));
        };
        let parent = placement.parent_id.as_ref();
        let first_index = holder.objects.children(parent).iter().position(|sibling| sibling == id).unwrap_or_default();
        let content = template.objects.children(None).iter().map(|inner| id.content(inner));
        let topmost: Vec<_> = content.chain(holder.objects.children(Some(id)).iter().cloned()).collect();

        let (mut edits, mut shifts) = (vec![Edit::remove(id)], BTreeMap::new());
        for (offset, top) in topmost.iter().enumerate() {
            let mut family = self.family(top).into_iter();
            let Some(old) = family.next() else { continue };
            let mut top = Object {
                parent_id: parent.cloned(),
                ..self.repose(&old, self.world_of(Some(id)), self.world_of(parent))
            };
            if !self.is_enabled(placement) {
                top.overrides.insert(placeable::ENABLED.key.into(), false.into());
            }
            shifts.insert(top.id.as_path(), top.position.xyz() - old.position.xyz());
            edits.push(Edit::AddObject(NewObject::copy_of(top, &holder.id, Some(first_index + offset))));
            edits.extend(family.map(|object| Edit::AddObject(NewObject::copy_of(object, &holder.id, None))));
        }
        edits.extend(self.follow_instance_edits(holder, &shifts, ""));
        edits.extend(self.follow_rows(holder, &shifts, None));
        Ok((Edit::batch(edits), topmost))
    }

    /// An object and what is stored below it, at whichever level it is stored. Content of placements is left out.
    fn family(&self, id: &Id) -> Vec<Object> {
        let stored = self.template_levels(id).pop().map_or_else(|| id.clone(), |level| level.object);
        let Some((holder, _)) = self.stored_object(&stored) else { return Vec::new() };
        let placement = id.len().checked_sub(stored.len() + 1).map(|end| Id::from(&id[..end]));
        let shown = |object: &Object| match &placement {
            Some(placement) => {
                let mut woven = self.object(&placement.content(&object.id))?.into_owned();
                self.fit_parameters(&self.assets[&woven.asset_id], &mut woven.overrides);
                Some(woven)
            }
            None => Some(object.clone()),
        };
        holder.objects.walk_from(std::slice::from_ref(&stored)).filter_map(|(_, object)| shown(object)).collect()
    }

    /// If `id` shows an object of `holder`: the placement that it is seen through, and its id in `holder`.
    fn seen_through(&self, holder: &Asset, id: &Id) -> Option<(Option<Id>, Id)> {
        let own = self.holder_of(id).filter(|own| own.id == holder.id).map(|_| id.clone());
        let levels = self.template_levels(id).into_iter().filter(|level| level.container == holder.id);
        let inner = own.or(levels.map(|level| level.object).next())?;
        Some((id.len().checked_sub(inner.len() + 1).map(|end| Id::from(&id[..end])), inner))
    }

    /// The id that an object has once those of `holder` that are `moved` are in its new `placement`.
    fn moved_id<T>(&self, holder: &Asset, moved: &BTreeMap<String, T>, placement: &Id, id: &Id) -> Option<Id> {
        let (outer, inner) = self.seen_through(holder, id)?;
        let path = inner.as_path();
        let is_moved = moved.contains_key(&path) || Id::splits(&path).any(|(above, _)| moved.contains_key(above));
        is_moved.then(|| placement.content(&inner)).map(|new| outer.map_or(new.clone(), |outer| outer.content(&new)))
    }

    /// Keeps the rows of animations on the objects of `holder` that shift, and their keys where they were in the world.
    fn follow_rows(
        &self,
        holder: &Asset,
        shifts: &BTreeMap<String, pinwheel_geometry::DVec3>,
        placement: Option<&Id>,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (row, object) in self.timeline_rows().filter_map(|(_, row)| Some((row, row.object.as_ref()?))) {
            let moved = placement.and_then(|placement| self.moved_id(holder, shifts, placement, object));
            edits.extend(moved.map(|id| Edit::set(&row.id, "object", &id)));
            let shift = self.seen_through(holder, object).and_then(|(_, inner)| shifts.get(&inner.as_path()));
            let is_variable = self
                .object(object)
                .is_some_and(|it| self.assets[&it.asset_id].public_variable(&row.property).is_some());
            let axis = crate::edit::AXES.find(&row.property).filter(|_| !row.relative && !is_variable);
            let Some((shift, (axis, _))) = shift.zip(axis) else { continue };
            let shifted = |value: &crate::Value| Position::tidy(DVec2::ZERO, value.number() + shift[axis]).z;
            edits.extend(row.keys.values().map(|key| Edit::set(&key.id, "value", shifted(&key.value))));
        }
        edits
    }

    /// Keeps references to and from the objects of `holder` that are `moved` into its new `placement`.
    fn follow_references<T>(&self, holder: &Asset, moved: &BTreeMap<String, T>, placement: &Id) -> Vec<Edit> {
        let new_id = |id: Id| self.moved_id(holder, moved, placement, &id);
        let mut edits = Vec::new();
        for object in self.assets().flat_map(|holder| ResolvedScene::new(self, holder).objects) {
            let properties = object.asset_type.schema.0.iter().map(|property| property.key).zip(object.values.iter());
            let variables = object.variables.iter().map(|(key, value)| (key.as_str(), value));
            for (key, value) in properties.chain(variables).filter(|(_, value)| value.names_objects()) {
                let (id, followed) =
                    (new_id(object.id.clone()), value.map_objects(|id| new_id(id.clone()).or(Some(id))));
                edits.extend(
                    (id.is_some() || followed != *value)
                        .then(|| Edit::set(id.as_ref().unwrap_or(&object.id), key, followed)),
                );
            }
        }
        edits
    }

    /// Keeps placements' edits on the objects of `template` that gain `prefix` in their path and shift by `shifts`.
    fn follow_instance_edits(
        &self,
        template: &Asset,
        shifts: &BTreeMap<String, pinwheel_geometry::DVec3>,
        prefix: &str,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        for placement in self.assets().flat_map(|holder| holder.objects.all()) {
            for (path, edit) in &placement.instance_edits {
                let levels = self.template_levels(&placement.id.content(&Id::from_path(path)));
                let Some(inner) =
                    levels.iter().find(|level| level.container == template.id).map(|level| level.object.as_path())
                else {
                    continue;
                };
                if !shifts.contains_key(&inner) && !Id::splits(&inner).any(|(above, _)| shifts.contains_key(above)) {
                    continue;
                }
                let shift = shifts.get(&inner).copied().unwrap_or_default();
                let shifted = crate::edit::AXES.0.iter().zip(shift.to_array()).filter_map(|(axis, shift)| {
                    Some((
                        axis.key.to_owned(),
                        axis.kind.coerce(&(edit.position.get(axis.key)?.number() + shift).into())?,
                    ))
                });
                let path = format!("{}{prefix}{inner}", &path[..path.len() - inner.len()]);
                edits.push(Edit::SetInstanceEdit {
                    id: placement.id.clone(),
                    path,
                    edit: InstanceEdit { position: shifted.collect(), ..edit.clone() },
                });
            }
        }
        edits
    }
}
