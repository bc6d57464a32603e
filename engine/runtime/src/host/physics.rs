use super::Context;
use crate::world::State;
use pinwheel_geometry::DVec2;
use pinwheel_model::{Code, Error, Handle};

impl Context<'_> {
    pub fn sync_physics(&mut self) {
        let State { physics, objects, tick, .. } = self.state;
        let console = &mut self.scratch.console;
        physics.follow_structure(objects, &mut |warning| console.warn(*tick, Error::new(Code::Physics, warning)));
    }
}

impl pinwheel_logic::Physics for Context<'_> {
    fn velocity(&mut self, object: Handle) -> DVec2 {
        self.sync_physics();
        self.state.physics.velocity(object)
    }

    fn set_velocity(&mut self, object: Handle, velocity: DVec2) {
        self.sync_physics();
        self.state.physics.set_velocity(object, velocity);
    }
}
