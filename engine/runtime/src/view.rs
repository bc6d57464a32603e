//! A world as something to draw.

use crate::World;
use crate::objects::Objects;
use pinwheel_draw::{DrawList, Emission, ObjectView, SceneView};
use pinwheel_model::{Id, Project};
use std::sync::Arc;

pub(crate) fn view_of(objects: &Objects, index: u32, depth: usize) -> ObjectView<'_> {
    let (slot, record) = (index as usize, objects.record(index));
    ObjectView {
        id: index,
        continuity: objects.cuts[slot],
        depth,
        asset_id: &record.asset_id,
        asset_type: record.asset_type,
        position: objects.positions[slot],
        transform: objects.transforms[slot],
        values: &record.values,
    }
}

impl SceneView for World {
    fn project(&self) -> &Project {
        &self.project
    }

    fn background(&self) -> u32 {
        self.state
            .animations
            .background
            .unwrap_or_else(|| DrawList::background_of(self.project.asset(&self.state.scene)))
    }

    fn seconds(&self) -> f64 {
        self.state.clock.seconds()
    }

    fn source(&self, id: u32) -> Option<(&Id, Arc<Emission>)> {
        let objects = &self.state.objects;
        Some((&objects.record(id).asset_id, objects.sources.get(&id)?.as_ref()?.emission().clone()))
    }

    fn visit_active(&self, visit: &mut dyn FnMut(ObjectView)) {
        let (objects, grids) = (&self.state.objects, &self.state.grids);
        let ghosts = grids.ghosts(objects);
        for object in objects.walk_active() {
            grids.dressed(objects, view_of(objects, object.index, object.depth)).into_iter().for_each(&mut *visit);
            for ghost in ghosts.of(object.index).filter_map(|id| ghosts.view(id)) {
                visit(ObjectView { depth: object.depth + 1, ..ghost });
            }
        }
    }
}

/// One object with all below it, and the parents that place and clip it.
pub(crate) struct Branch<'a> {
    pub project: &'a Project,
    pub objects: &'a Objects,
    pub root: u32,
}

impl SceneView for Branch<'_> {
    fn project(&self) -> &Project {
        self.project
    }

    fn background(&self) -> u32 {
        0
    }

    fn visit_active(&self, visit: &mut dyn FnMut(ObjectView)) {
        let parents = Vec::from_iter(self.objects.lineage(self.root).skip(1));
        parents.iter().rev().enumerate().for_each(|(depth, &parent)| visit(view_of(self.objects, parent, depth)));
        for object in self.objects.walk_from(&[self.root], |status| status.is_active) {
            visit(view_of(self.objects, object.index, parents.len() + object.depth));
        }
    }
}
