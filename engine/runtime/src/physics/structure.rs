//! Following the objects as they come, go, move and change.

use super::Physics;
use crate::objects::Objects;
use pinwheel_model::types::{collider, joint, rigidbody};
use pinwheel_model::{AssetType, Code, Error, Project};
use std::collections::BTreeMap;

pub(super) fn is_active(objects: &Objects, index: u32, asset_type: &AssetType) -> bool {
    objects.statuses[index as usize].is_active && objects.record(index).asset_type.is(asset_type)
}

pub(super) fn warning(objects: &Objects, index: u32, complaint: &str) -> Error {
    Error::new(Code::Physics, format!("{} {complaint}.", objects.record(index).name))
}

fn rigidbody_of(objects: &Objects, owner: u32) -> Option<u32> {
    let children = &objects.records[owner as usize].as_ref()?.children;
    children.iter().copied().find(|&child| is_active(objects, child, &rigidbody::TYPE))
}

impl Physics {
    /// The owner of the nearest rigidbody at or above an object.
    pub(super) fn carrier(&self, objects: &Objects, index: u32) -> Option<u32> {
        objects.lineage(index).find(|owner| self.bodies.contains_key(owner))
    }

    /// Costs nothing where nothing has changed. Answers with warnings.
    pub fn follow(&mut self, project: &Project, objects: &mut Objects) -> Vec<Error> {
        let (altered, mut warnings) = (objects.take_altered(), Vec::new());
        if !altered.is_empty() {
            self.follow_parts(project, objects, altered, &mut warnings);
        }
        self.follow_moves(objects);
        warnings
    }

    pub(super) fn follow_moves(&mut self, objects: &mut Objects) {
        for index in objects.take_moved() {
            self.follow_body_pose(objects, index);
            self.follow_collider_pose(objects, index);
        }
    }

    fn follow_parts(
        &mut self,
        project: &Project,
        objects: &mut Objects,
        mut altered: BTreeMap<u32, bool>,
        warnings: &mut Vec<Error>,
    ) {
        self.contacts.forget_colliders();
        let mut owners = self.owners_concerned(objects, &altered, warnings);
        let mut below = Vec::new();
        for (&owner, &has_new_values) in &owners {
            self.follow_body(objects, owner, rigidbody_of(objects, owner), has_new_values);
            objects.add_bearers(owner, &mut below);
        }
        if !self.is_simulating && !self.bodies.is_empty() {
            self.is_simulating = true;
            below.extend(self.colliders.keys());
        }
        for index in below {
            altered.entry(index).or_default();
        }
        let layers = project.layers();
        for (&index, &has_new_values) in &altered {
            let wanted = is_active(objects, index, &collider::TYPE);
            let carriers = self.follow_collider(objects, &layers, index, (wanted, has_new_values), warnings);
            owners.extend(carriers.into_iter().flatten().map(|carrier| (carrier, true)));
            self.follow_joint(objects, index, is_active(objects, index, &joint::TYPE), has_new_values);
            let depth = objects.lineage(index).skip(1).filter(|above| self.bodies.contains_key(above)).count();
            self.bodies.entry(index).and_modify(|body| body.depth = depth);
        }
        owners.into_iter().filter(|(_, has_changed)| *has_changed).for_each(|(owner, _)| self.weigh(objects, owner));
        for &index in altered.keys() {
            warnings.extend(self.joint_complaint(objects, index).map(|complaint| warning(objects, index, complaint)));
        }
        self.walkers.retain(|walker, _| objects.is_alive(*walker));
    }

    /// The objects that had or now have one of these as their rigidbody, each with whether that is new or changed.
    fn owners_concerned(
        &self,
        objects: &Objects,
        altered: &BTreeMap<u32, bool>,
        warnings: &mut Vec<Error>,
    ) -> BTreeMap<u32, bool> {
        let former = self.bodies.iter().filter(|(_, body)| altered.contains_key(&body.rigidbody.index));
        let mut owners = BTreeMap::from_iter(former.map(|(&owner, _)| (owner, false)));
        for (&index, &has_new_values) in
            altered.iter().filter(|(index, _)| is_active(objects, **index, &rigidbody::TYPE))
        {
            match objects.parents[index as usize].filter(|&owner| rigidbody_of(objects, owner) == Some(index)) {
                Some(owner) => {
                    let is_known = self.bodies.get(&owner).is_some_and(|body| body.rigidbody == objects.handle(index));
                    owners.insert(owner, has_new_values || !is_known);
                }
                None => warnings.push(warning(
                    objects,
                    index,
                    "does nothing: a rigidbody needs a parent, and each parent takes only one",
                )),
            }
        }
        owners
    }
}
