//! What a world looks like: in full, or by catching up with what has been written since the last frame.

use crate::World;
use crate::grids::Ghosts;
use crate::objects::{Reader, Slots};
use crate::view::view_of;
use pinwheel_draw::{Camera, DrawList, DrawTable, DrawTree, Emission, Item, ObjectView, Placed, SceneTree, SceneView};
use pinwheel_model::{Id, Project};
use std::sync::Arc;

/// A grid's ghosts are drawn as if they were its first children.
const FIRST_RANK_OF_OBJECTS: u64 = 1 << 32;

pub(crate) struct LastFrame {
    tree: DrawTree,
    /// Those that may look different without having been written to.
    restless: Vec<u32>,
}

impl World {
    /// What the camera sees.
    pub fn picture(&mut self) -> DrawList {
        let mut list = DrawList::of(self);
        list.camera = self.shaken(list.camera);
        list.put_in_front(self.overlays(list.camera));
        list
    }

    /// The same as [`Self::picture`], at the cost of what has changed since the last call.
    pub fn draw_table(&mut self) -> DrawTable {
        let (last, objects) = (self.scratch.last_frame.take(), &self.state.objects);
        let [mut moved, mut written] = [Slots::default(), Slots::default()];
        objects.positions.take_written(Reader::Picture, &mut moved);
        objects.statuses.take_written(Reader::Picture, &mut written);
        objects.transforms.take_written(Reader::Picture, &mut written);
        objects.parents.take_written(Reader::Picture, &mut written);
        objects.cuts.take_written(Reader::Picture, &mut written);
        objects.records.take_written(Reader::Picture, &mut written);

        let stage = Stage { world: self, ghosts: self.state.grids.ghosts(objects) };
        let gliding = self.state.grids.gliding().chain(stage.ghosts.ids());
        let restless = Vec::from_iter(gliding.chain(objects.sources.keys().copied()));
        let (mut tree, mut changed) = match last {
            Some(last) => (last.tree, [written.to_vec(), last.restless].concat()),
            None => (DrawTree::default(), Vec::from_iter(0..objects.records.len() as u32)),
        };
        changed.extend(&restless);
        tree.update(&stage, &moved.to_vec(), &objects.positions, changed);

        let mut table = tree.table().clone();
        self.scratch.last_frame = Some(LastFrame { tree, restless });
        table.set_camera(self.shaken(table.camera()));
        table.put_in_front(self.overlays(table.camera()));
        table
    }

    fn shaken(&self, camera: Option<Camera>) -> Option<Camera> {
        camera.map(|camera| self.state.screen.shaken(camera, self.state.tick))
    }

    fn overlays(&mut self, camera: Option<Camera>) -> Vec<Item> {
        let Some(camera) = camera else { return Vec::new() };
        let mut items = Vec::from_iter(self.state.screen.tints(camera, self.state.tick));
        if !self.scratch.sketched.is_empty() {
            items.extend(camera.sketch(|sketch| {
                (0..)
                    .zip(&self.scratch.sketched)
                    .for_each(|(number, (points, color))| sketch.of(number).line(*color, points.clone()))
            }));
        }
        items.extend(self.sketch_physics(camera));
        items
    }
}

struct Stage<'a> {
    world: &'a World,
    ghosts: Ghosts<'a>,
}

impl SceneView for Stage<'_> {
    fn project(&self) -> &Project {
        self.world.project()
    }

    fn background(&self) -> u32 {
        self.world.background()
    }

    fn visit_active(&self, visit: &mut dyn FnMut(ObjectView)) {
        self.world.visit_active(visit);
    }

    fn seconds(&self) -> f64 {
        self.world.seconds()
    }

    fn source(&self, id: u32) -> Option<(&Id, Arc<Emission>)> {
        self.world.source(id)
    }
}

impl SceneTree for Stage<'_> {
    fn placed(&self, id: u32) -> Option<Placed<'_>> {
        let objects = &self.world.state.objects;
        match objects.statuses.get(id as usize) {
            Some(status) if status.is_active => Some(Placed {
                object: self.world.state.grids.dressed(objects, view_of(objects, id, 0))?,
                rank: FIRST_RANK_OF_OBJECTS + objects.rank(id),
                has_children: !objects.record(id).children.is_empty(),
            }),
            Some(_) => None,
            None => Some(Placed { object: self.ghosts.view(id)?, rank: id.into(), has_children: false }),
        }
    }

    fn parent(&self, id: u32) -> Option<u32> {
        let objects = &self.world.state.objects;
        match objects.records.get(id as usize) {
            Some(record) => record.as_ref().and(objects.parents[id as usize]),
            None => self.ghosts.grid_of(id),
        }
    }

    fn visit_children(&self, id: u32, visit: &mut dyn FnMut(u32)) {
        let record = self.world.state.objects.records.get(id as usize).and_then(Option::as_ref);
        self.ghosts.of(id).chain(record.into_iter().flat_map(|record| &record.children).copied()).for_each(visit);
    }
}
