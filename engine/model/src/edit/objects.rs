use super::transaction::{checked_name, content_is_fixed, refused};
use super::values::{checked_axis, checked_bag};
use super::{Edit, NewObject, Parenting, Transaction};
use crate::containers::MAX_OBJECTS;
use crate::object::tidy_number;
use crate::project::unknown;
use crate::types::{container, placeable};
use crate::{Code, Error, Id, Object, Place, Position, Project, Result};
use pinwheel_geometry::Pose;
use std::collections::BTreeSet;

impl Transaction<'_> {
    pub(super) fn add_object(&mut self, new: &NewObject) -> Result<()> {
        self.project.check_placement(&new.holder, &new.asset_id)?;
        self.project.check_parent(&new.holder, new.parent_id.as_ref())?;
        if self.project.places.len() >= MAX_OBJECTS {
            return Err(Error::new(Code::Limit, format!("A project holds at most {MAX_OBJECTS} things.")));
        }
        if new.is_baked && !self.project.is_run_copy {
            return Err(refused("A container that was copied from a running game can only be placed in one."));
        }
        let asset = &self.project.assets[&new.asset_id];
        let Position { x, y, z } = new.position;
        let object = Object {
            id: new.id.clone(),
            asset_id: new.asset_id.clone(),
            name: checked_name(new.name.as_ref().unwrap_or(&asset.name))?,
            position: Position { x: checked_axis(x)?, y: checked_axis(y)?, z: checked_axis(z)? },
            parent_id: new.parent_id.clone(),
            overrides: checked_bag(&new.overrides, |key| asset.override_kind(key))?,
            instance_edits: Default::default(),
            is_baked: new.is_baked,
        };
        self.containers_grew |= asset.is(&container::TYPE) || self.project.assets[&new.holder].is(&container::TYPE);
        self.claim(&new.id, Place::Object(new.holder.clone()))?;
        self.project.asset_mut(&new.holder).objects.insert(object, new.index);
        self.touch(&new.holder, &new.id);
        new.overrides.keys().for_each(|key| self.doubt(&new.id, key, false));
        let logged = self.undo.len();
        new.instance_edits.iter().try_for_each(|(path, edit)| self.set_instance_edit(&new.id, path, edit))?;
        // Removing the object takes those back too.
        self.undo.truncate(logged);
        Ok(())
    }

    /// Removes stored objects with everything below them, last first, so that undoing adds them in order.
    pub(super) fn remove_objects(&mut self, holder: &Id, ids: &[Id]) {
        let tree = &self.project.assets[holder].objects;
        let doomed: Vec<Id> = match ids {
            [] => return,
            [_] => tree.walk_from(ids).map(|(_, object)| object.id.clone()).collect(),
            _ => {
                let mut marked: BTreeSet<_> = ids.iter().collect();
                let objects = tree.walk().map(|(_, object)| object).filter(|object| {
                    let inherits = object.parent_id.as_ref().is_some_and(|parent| marked.contains(parent));
                    inherits && marked.insert(&object.id) || marked.contains(&object.id)
                });
                objects.map(|object| object.id.clone()).collect()
            }
        };
        for id in doomed.iter().rev() {
            self.project.places.remove(id);
            if let Some((object, index)) = self.project.asset_mut(holder).objects.take(id) {
                self.undo.push(Edit::AddObject(NewObject::copy_of(object, holder, Some(index))));
            }
        }
        self.objects_removed = true;
        self.bases_changed |= self.project.assets[holder].is(&container::TYPE);
    }

    pub(super) fn reparent(
        &mut self,
        id: &Id,
        parent: Option<&Id>,
        index: Option<usize>,
        keep: Parenting,
    ) -> Result<()> {
        let holder = self.project.check_reparent(id, parent)?;
        let Some((_, object)) = self.project.stored_object(id) else { return Err(unknown("object", id)) };
        let repose = (keep == Parenting::World && object.parent_id.as_ref() != parent).then(|| {
            self.project.repose(object, self.project.world_of(object.parent_id.as_ref()), self.project.world_of(parent))
        });

        let tree = &mut self.project.asset_mut(&holder).objects;
        let Some((mut object, old_index)) = tree.take(id) else { return Err(unknown("object", id)) };
        let old_parent = std::mem::replace(&mut object.parent_id, parent.cloned());
        let stays = tree.insert(object, index) == old_index && old_parent.as_ref() == parent;
        if !stays {
            self.undo.push(Edit::Reparent {
                id: id.clone(),
                parent_id: old_parent,
                index: Some(old_index),
                keep: Parenting::Local,
            });
        }
        let Some(reposed) = repose else { return Ok(()) };
        let Position { x, y, z } = reposed.position;
        self.move_to(id, [x, y, z].map(Some))?;
        reposed.overrides.iter().try_for_each(|(key, value)| self.set(Some(id), key, Some(value)))
    }

    pub(super) fn touch(&mut self, holder: &Id, id: &Id) {
        self.touched.insert(id.clone());
        self.bases_changed |= self.project.assets[holder].is(&container::TYPE);
    }
}

impl Project {
    /// Why `id` cannot go under `parent`; otherwise the id of their holder.
    pub fn check_reparent(&self, id: &Id, parent: Option<&Id>) -> Result<Id> {
        let holder = self.holder_of_stored(id)?;
        self.check_parent(&holder, parent)?;
        if parent.is_some_and(|parent| self.assets[&holder].objects.lineage(parent).any(|above| above.id == *id)) {
            return Err(Error::new(Code::Cycle, "An object cannot go inside itself or its own children."));
        }
        Ok(holder)
    }

    /// The holder of an object whose structure may be edited.
    pub fn holder_of_stored(&self, id: &Id) -> Result<Id> {
        match self.place(id) {
            Some(Place::Object(holder)) => Ok(holder),
            Some(Place::Content(_)) => Err(content_is_fixed()),
            _ => Err(unknown("object", id)),
        }
    }

    fn check_parent(&self, holder: &Id, parent: Option<&Id>) -> Result<()> {
        match parent {
            Some(parent) if self.holder_of_stored(parent)? != *holder => {
                Err(refused("The parent is in another scene or container."))
            }
            _ => Ok(()),
        }
    }

    /// The object as it must be under a parent at `to`, to look as it does under one at `from`.
    pub(crate) fn repose(&self, object: &Object, (from, from_z): (Pose, f64), (to, to_z): (Pose, f64)) -> Object {
        let mut reposed = object.clone();
        reposed.position =
            Position::tidy(to.local_point(from.point(object.position.xy())), object.position.z + from_z - to_z);
        let asset_type = self.assets[&object.asset_id].asset_type;
        let transform = asset_type.transform(&self.object_values(object));
        if let Some(transform) = transform.filter(|_| !from.turns_and_scales_like(&to)) {
            let mut kept = transform.matching(&to.local(&from.child(object.position.xy(), Some(transform))));
            (kept.scale, kept.rotation) = (tidy_number(kept.scale), tidy_number(kept.rotation));
            for (slot, value) in placeable::transform_values(kept) {
                let property = &asset_type.schema.0[slot];
                reposed.overrides.extend(property.kind.coerce(&value).map(|value| (property.key.to_owned(), value)));
            }
        }
        reposed
    }
}
