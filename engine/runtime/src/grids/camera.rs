//! What a grid does with the active camera.

use crate::host::Context;
use pinwheel_geometry::{DVec2, Pose, Rect};
use pinwheel_model::types::{camera, grid, placeable};
use pinwheel_model::{Handle, Value};

impl Context<'_> {
    pub(super) fn rect_of(&self, grid: Handle) -> Rect {
        grid::rect(&self.state.objects.record(grid.index).values)
    }

    /// In world units.
    fn camera_size(&self, camera: u32) -> DVec2 {
        let values = &self.state.objects.record(camera).values;
        placeable::pair(values, camera::SIZE) / values[camera::ZOOM].number()
    }

    fn aim_camera(&mut self, camera: u32, grid: Handle, point: DVec2) {
        let objects = &mut self.state.objects;
        let parent = objects.parents[camera as usize].map_or(Pose::IDENTITY, |parent| objects.world_pose(parent));
        let position = parent.local_point(objects.world_pose(grid.index).point(point));
        objects.teleport(camera, position.extend(objects.positions[camera as usize].z));
    }

    /// Centres the followed actor, as far as that shows nothing beyond the grid.
    pub(super) fn follow_actor(&mut self, grid: Handle) {
        let objects = &self.state.objects;
        let Value::Live(actor) = objects.record(grid.index).values[grid::FOLLOW] else { return };
        let is_here = objects.is_alive(actor) && objects.parents[actor.index as usize] == Some(grid.index);
        let Some(camera) = self.camera().filter(|_| is_here) else { return };
        let offset = self.state.grids.glides.get(&grid).map_or(DVec2::ZERO, |glides| glides.offset_of(actor));
        let (point, rect) = (objects.positions[actor.index as usize].truncate() + offset, self.rect_of(grid));
        let view = self.camera_size(camera) / objects.world_pose(grid.index).scale;
        let room = Rect::centred(rect.centre(), (rect.size() - view).max(DVec2::ZERO));
        self.aim_camera(camera, grid, point.clamp(room.min, room.max));
    }

    /// A camera that showed exactly the grid goes on doing so when a rule resizes that.
    pub(super) fn refit_camera(&mut self, grid: Handle, old: Rect) {
        let (new, scale) = (self.rect_of(grid), self.state.objects.world_pose(grid.index).scale);
        let framed_it = |camera: &u32| new != old && self.camera_size(*camera).abs_diff_eq(old.size() * scale, 0.5);
        let Some(camera) = self.camera().filter(framed_it) else { return };
        let zoom = self.state.objects.record(camera).values[camera::ZOOM].number();
        for (slot, side) in (camera::SIZE..).zip((new.size() * scale * zoom).to_array()) {
            let fitting = camera::SCHEMA.0[slot].kind.coerce(&side.into());
            fitting.map(|side| self.state.objects.set_value(camera, slot, side));
        }
        self.aim_camera(camera, grid, new.centre());
    }
}
