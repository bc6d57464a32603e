//! The values of Variables assets.

use crate::World;
use pinwheel_model::types::variables;
use pinwheel_model::{Asset, Project, SavedValues, Value};
use serde::{Deserialize, Serialize};

/// In the order of the project's Variables assets, and of their declarations.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Shared(pub Vec<Vec<Value>>);

fn declared(project: &Project, asset: &Asset) -> Vec<Value> {
    asset.variables.iter().map(|variable| variable.initial(project)).collect()
}

pub(crate) fn without_objects(value: &Value) -> Value {
    value
        .map_leaves(&|leaf| (matches!(leaf, Value::Live(_)) || leaf.object_id().is_some()).then(|| Value::object(None)))
}

impl Shared {
    pub fn new(project: &Project) -> Self {
        Self(project.assets_of(&variables::TYPE).map(|asset| declared(project, asset)).collect())
    }

    pub fn by_asset<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = (&'a Asset, &'a Vec<Value>)> {
        project.assets_of(&variables::TYPE).zip(&self.0)
    }

    pub fn reset_unless(&mut self, project: &Project, lasts: fn(&Asset) -> bool) {
        for (asset, values) in project.assets_of(&variables::TYPE).zip(&mut self.0).filter(|(asset, _)| !lasts(asset)) {
            *values = declared(project, asset);
        }
    }

    /// What a restart would find in the browser's storage.
    pub fn drop_objects(&mut self) {
        self.0.iter_mut().flatten().for_each(|value| *value = without_objects(value));
    }
}

impl World {
    /// Starts persistent variables from what an earlier run saved. What no longer fits a declaration is conformed.
    pub fn load_saved(&mut self, saved: &SavedValues) {
        self.state.lasting.load(saved);
        let project = &*self.project;
        for (asset, values) in project.assets_of(&variables::TYPE).zip(&mut self.state.shared.0) {
            let Some(saved) = saved.get(&asset.id).filter(|_| variables::is_persistent(asset)) else { continue };
            for (variable, value) in asset.variables.iter().zip(values) {
                if let Some(saved) = saved.get(&*variable.name).filter(|saved| saved.excess().is_none()) {
                    *value = without_objects(&variable.conform(project, saved));
                }
            }
        }
        self.scratch.shared_version += 1;
    }

    /// For each persistent Variables asset, the values that differ from the declared ones; and the save slots.
    pub fn saved_values(&self) -> SavedValues {
        let persistent = self.state.shared.by_asset(&self.project).filter(|(asset, _)| variables::is_persistent(asset));
        let save = |(asset, values): (&Asset, &Vec<Value>)| {
            (asset.id.clone(), self.project.deviations(asset, values.iter().map(without_objects)))
        };
        persistent.map(save).chain(self.state.lasting.saved()).collect()
    }

    /// Changes whenever [`Self::saved_values`] may have.
    pub fn shared_version(&self) -> u64 {
        self.scratch.shared_version
    }
}
