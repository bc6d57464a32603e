use crate::TICK_SECONDS;
use crate::objects::Record;
use crate::world::{Console, State};
use pinwheel_geometry::{DVec2, DVec3};
use pinwheel_logic::{Handle, Host};
use pinwheel_model::types::{camera, placeable};
use pinwheel_model::{Code, Key, Project, ResolvedScene, Result};
use rand_core::Rng;

/// The world during a tick, as logic sees it.
pub(crate) struct Context<'a> {
    pub project: &'a Project,
    pub state: &'a mut State,
    pub console: &'a mut Console,
}

impl Context<'_> {
    pub fn sync_physics(&mut self) {
        let State { physics, objects, tick, .. } = self.state;
        physics.follow_structure(objects, &mut |warning| self.console.print(*tick, Some(Code::Physics), warning));
    }
}

impl Host for Context<'_> {
    fn is_alive(&self, object: Handle) -> bool {
        self.state.objects.is_alive(object)
    }

    fn name(&self, object: Handle) -> &str {
        &self.state.objects.record(object.index).name
    }

    fn parent(&self, object: Handle) -> Option<Handle> {
        let objects = &self.state.objects;
        objects.parents[object.index as usize].map(|parent| objects.handle(parent))
    }

    fn find_by_name(&self, name: &str) -> Option<Handle> {
        let objects = &self.state.objects;
        objects.walk().find(|object| *object.record.name == *name).map(|object| objects.handle(object.index))
    }

    fn spawn(&mut self, asset: &str, position: DVec3, parent: Option<Handle>) -> Result<Option<Handle>> {
        let Some(asset) = self.project.asset(asset).filter(|asset| asset.asset_type.is_placeable()) else {
            self.console.print(self.state.tick, Some(Code::IdUnknown), "Spawn has no asset to place.".into());
            return Ok(None);
        };
        let objects = &mut self.state.objects;
        let record = Record::new(None, asset.name.clone(), asset.id.clone(), asset.asset_type, asset.values().into());
        let index = objects.insert(record, position, parent.map(|parent| parent.index))?;
        objects.insert_scene(ResolvedScene::new(self.project, asset), Some(index))?;
        Ok(Some(objects.handle(index)))
    }

    fn destroy(&mut self, object: Handle) {
        self.state.objects.remove(object.index);
    }

    fn position(&self, object: Handle) -> DVec2 {
        self.state.objects.positions[object.index as usize].truncate()
    }

    fn world_position(&self, object: Handle) -> DVec2 {
        self.state.objects.world_pose(object.index).position
    }

    fn move_by(&mut self, object: Handle, offset: DVec2) {
        self.state.objects.set_position(object.index, self.position(object) + offset);
    }

    fn teleport(&mut self, object: Handle, position: DVec2) {
        /// Logic often places an object every tick, as when a camera follows; only a longer jump is a cut.
        const LONGEST_GLIDE: f64 = 64.0;
        let is_cut = position.distance(self.position(object)) > LONGEST_GLIDE;
        let objects = &mut self.state.objects;
        objects.set_position(object.index, position);
        objects.cuts[object.index as usize] = objects.cuts[object.index as usize].wrapping_add(is_cut.into());
    }

    fn velocity(&mut self, object: Handle) -> DVec2 {
        self.sync_physics();
        self.state.physics.velocity(object)
    }

    fn set_velocity(&mut self, object: Handle, velocity: DVec2) {
        self.sync_physics();
        self.state.physics.set_velocity(object, velocity);
    }

    fn is_key_down(&self, key: Key) -> bool {
        self.state.input.is_down(key)
    }

    fn pointer_in_world(&self) -> DVec2 {
        let State { objects, input, .. } = &*self.state;
        objects.walk_active().find(|object| object.record.asset_type.is(&camera::TYPE)).map_or(
            input.pointer,
            |camera| {
                let values = &camera.record.values;
                objects.world_pose(camera.index).position
                    + (input.pointer - placeable::pair(values, camera::SIZE) / 2.0) / values[camera::ZOOM].number()
            },
        )
    }

    fn seconds(&self) -> f64 {
        self.state.tick as f64 * TICK_SECONDS
    }

    fn random(&mut self) -> f64 {
        (self.state.random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn log(&mut self, text: String) {
        self.console.print(self.state.tick, None, text);
    }
}
