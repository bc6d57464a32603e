//! The project as it looks during a run, so that the editor and edits work on running objects as on stored ones.

mod report;

pub use report::{BreakpointHit, RunChanges, RunState, Trace};

use crate::types::variables;
use crate::{Asset, Bag, Code, Edit, Error, Id, ObjectTree, Place, Project, Result, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The values of persistent variables, by Variables asset and name.
pub type SavedValues = BTreeMap<Id, Bag>;

impl Project {
    /// Of the values of an asset's variables, those that differ from the declared ones.
    pub fn deviations(&self, asset: &Asset, values: impl Iterator<Item = Value>) -> Bag {
        let differing = asset.variables.iter().zip(values).filter(|(variable, value)| *value != variable.initial(self));
        differing.map(|(variable, value)| (variable.name.to_string(), value)).collect()
    }

    /// A copy in which the running scene holds the running objects, and Variables assets hold their values as properties.
    pub fn during_run(&self, RunState { scene, objects, shared }: RunState) -> Project {
        let scene = &scene;
        let mut copy = Project { is_run_copy: true, ..self.clone() };
        if copy.asset(scene).is_some() {
            copy.places.retain(|_, place| !matches!(place, Place::Object(holder) if holder == scene));
            let mut tree = ObjectTree::default();
            for object in objects {
                let has_parent = object.parent_id.as_ref().is_none_or(|parent| tree.get(parent).is_some());
                if has_parent && copy.asset(&object.asset_id).is_some() && !copy.places.contains_key(&object.id) {
                    copy.places.insert(object.id.clone(), Place::Object(scene.clone()));
                    tree.insert(object, None);
                }
            }
            copy.asset_mut(scene).objects = tree;
        }
        for (id, values) in shared.iter().filter(|(id, _)| self.asset_of(&variables::TYPE, id).is_some()) {
            copy.asset_mut(id).properties.extend(values.clone());
        }
        copy
    }

    pub fn check_not_running(&self) -> Result<()> {
        match self.is_run_copy {
            true => Err(Error::new(Code::EditRefused, "Stop the game to do this.")),
            false => Ok(()),
        }
    }

    /// What is left of an edit to this running copy without its changes to running objects and shared values.
    pub fn lasting_part(&self, scene: &Id, edit: &Edit) -> Edit {
        let (mut pending, mut added, mut lasting) = (vec![edit], BTreeSet::new(), Vec::new());
        while let Some(edit) = pending.pop() {
            let is_running =
                |id: &Id| added.contains(id) || self.holder_of(id).is_some_and(|holder| holder.id == *scene);
            let is_shared =
                |id: &Id, key| self.asset_of(&variables::TYPE, id).is_some() && variables::SCHEMA.find(key).is_none();
            match edit {
                Edit::Batch { edits } => pending.extend(edits.iter().rev()),
                Edit::AddObject(new) if new.holder == *scene => drop(added.insert(new.id.clone())),
                Edit::Set { id: Some(id), key, .. } if is_running(id) || is_shared(id, key) => {}
                Edit::Remove { id }
                | Edit::Rename { id: Some(id), .. }
                | Edit::Move { id, .. }
                | Edit::Reparent { id, .. }
                | Edit::SetInstanceEdit { id, .. }
                    if is_running(id) => {}
                _ => lasting.push(edit.clone()),
            }
        }
        Edit::batch(lasting)
    }
}
