use super::Context;
use crate::view::Branch;
use pinwheel_draw::DrawList;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_logic::{Click, Controls};
use pinwheel_model::types::{camera, placeable};
use pinwheel_model::{Handle, Key};

impl Context<'_> {
    pub fn camera(&self) -> Option<u32> {
        let objects = &self.state.objects;
        let known = self.scratch.camera.get().filter(|(version, _)| *version == objects.structure_version);
        let known = known.unwrap_or_else(|| (objects.structure_version, objects.active_of(&camera::TYPE).next()));
        self.scratch.camera.set(Some(known));
        known.1
    }

    fn is_drawn_at(&self, object: u32, point: DVec2) -> bool {
        let objects = &self.state.objects;
        let list = DrawList::of(&Branch { project: self.project, objects, root: object });
        let mut own = list.items.iter().filter(|item| objects.lineage(item.id).any(|above| above == object));
        own.any(|item| item.contains(point, &self.scratch.typesetter))
    }
}

impl Controls for Context<'_> {
    fn is_key_down(&self, key: Key) -> bool {
        self.state.input.is_down(key)
    }

    fn key_value(&self, key: Key, player: u32) -> f64 {
        self.state.input.keys.get(&(key, player)).copied().unwrap_or_default()
    }

    fn key_changes(&self) -> &[(Key, bool)] {
        &self.state.input.key_changes
    }

    fn action_value(&self, action: usize) -> f64 {
        self.state.input.action_value(&self.scratch.actions[action], None)
    }

    fn player_action(&self, action: usize, player: u32) -> f64 {
        self.state.input.action_value(&self.scratch.actions[action], Some(player))
    }

    fn player_pointer(&self, player: u32) -> DVec2 {
        self.state.input.pointers.get(&player).copied().unwrap_or_default()
    }

    fn key_changers(&self) -> &[u32] {
        &self.state.input.key_changers
    }

    fn is_action_down(&self, action: usize) -> bool {
        self.state.input.is_action_down(&self.scratch.actions[action])
    }

    fn action_changes(&self) -> &[(usize, bool)] {
        &self.state.input.action_changes
    }

    fn clicks(&self) -> &[Click] {
        &self.state.input.clicks
    }

    fn wheel(&self) -> f64 {
        self.state.input.wheel
    }

    fn pointer(&self) -> DVec2 {
        self.state.input.pointer
    }

    fn pointer_in_world(&self, pointer: DVec2) -> DVec2 {
        let objects = &self.state.objects;
        self.camera().map_or(pointer, |camera| {
            let values = &objects.record(camera).values;
            objects.world_pose(camera).position
                + (pointer - placeable::pair(values, camera::SIZE) / 2.0) / values[camera::ZOOM].number()
        })
    }

    fn is_under_pointer(&mut self, object: Option<Handle>, pointer: DVec2) -> bool {
        let objects = &self.state.objects;
        let frame = |camera| Rect::new(DVec2::ZERO, placeable::pair(&objects.record(camera).values, camera::SIZE));
        self.camera().is_some_and(|camera| frame(camera).contains(pointer))
            && object.is_none_or(|object| {
                let (point, (physics, objects)) = (self.pointer_in_world(pointer), self.physics());
                physics.covers(objects, object, point).unwrap_or_else(|| self.is_drawn_at(object.index, point))
            })
    }
}
