use super::Context;
use crate::TICK_SECONDS;
use crate::objects::Objects;
use crate::physics::{Cast, Physics};
use pinwheel_geometry::{DVec2, Figure, Pose};
use pinwheel_logic::{Collision, Drive, Event, Filter, Ray, Stride, Touch, Walked};
use pinwheel_model::Handle;

const MAX_SHOWN_CASTS: usize = 2000;

impl Context<'_> {
    /// Physics, once it has caught up with the objects.
    pub fn physics(&mut self) -> (&mut Physics, &mut Objects) {
        for warning in self.state.physics.follow(self.project, &mut self.state.objects) {
            self.report(warning);
        }
        (&mut self.state.physics, &mut self.state.objects)
    }

    fn seconds_of_tick(&self) -> f64 {
        self.state.clock.scale * TICK_SECONDS
    }

    fn note_cast(&mut self, cast: impl FnOnce() -> Cast) {
        if let Some(casts) = self.scratch.casts.as_mut().filter(|casts| casts.len() < MAX_SHOWN_CASTS) {
            casts.push(cast());
        }
    }
}

impl pinwheel_logic::Physics for Context<'_> {
    fn velocity(&mut self, object: Handle) -> (DVec2, f64) {
        self.physics().0.velocity(object)
    }

    fn drive(&mut self, object: Handle, drive: Drive) -> bool {
        let seconds = if self.state.clock.is_paused { 0.0 } else { self.seconds_of_tick() };
        self.physics().0.drive(object, drive, seconds)
    }

    fn gravity(&self) -> DVec2 {
        self.state.physics.gravity
    }

    fn set_gravity(&mut self, gravity: DVec2) {
        self.state.physics.set_gravity(gravity);
    }

    fn ignore_one_way(&mut self, object: Handle, seconds: f64) {
        let (physics, objects) = self.physics();
        physics.ignore_one_way(objects, object, seconds);
    }

    fn walk(&mut self, object: Handle, stride: Stride) -> Option<Walked> {
        let (seconds, (physics, objects)) = (self.seconds_of_tick(), self.physics());
        let walked = physics.walk(objects, object, stride, seconds);
        if walked.is_none() {
            pinwheel_logic::Scene::move_by(self, object, stride.offset);
        }
        walked
    }

    fn cast(&mut self, ray: Ray, filter: Filter) -> Vec<Touch> {
        let (physics, objects) = self.physics();
        let hits = physics.cast(objects, ray, filter);
        self.note_cast(|| Cast::Ray(ray, hits.first().copied()));
        hits
    }

    fn overlapping(&mut self, figure: &Figure, pose: &Pose, filter: Filter) -> Vec<Handle> {
        self.note_cast(|| Cast::Area(figure.clone(), *pose));
        let (physics, objects) = self.physics();
        physics.overlapping(objects, figure, pose, filter)
    }

    fn touching(&mut self, object: Handle, filter: Filter) -> Vec<Collision> {
        let (physics, objects) = self.physics();
        physics.touching(objects, object, filter)
    }

    fn collisions(&self, owner: Handle, event: Event) -> &[Collision] {
        self.state.physics.collisions(owner, event)
    }

    fn broken_joints(&self, owner: Handle) -> Vec<(Handle, f64)> {
        self.state.physics.broken_joints(owner)
    }
}
