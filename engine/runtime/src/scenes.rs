//! Entering and leaving scenes, and the end of a run.

use crate::World;
use crate::behaviors::Behaviors;
use crate::host::Context;
use crate::physics::Physics;
use crate::world::Clock;
use pinwheel_logic::{Bindings, Request, Sound};
use pinwheel_model::types::{placeable, scene, state_machine, variables};
use pinwheel_model::{Code, Error, Id, ResolvedScene, Result};

impl Context<'_> {
    pub fn enter_scene(&mut self, id: &Id) -> Result<()> {
        let unknown = || Error::new(Code::IdUnknown, format!("The project has no scene with the id {id:?}."));
        let (project, state) = (self.project, &mut *self.state);
        let asset = project.asset_of(&scene::TYPE, id).ok_or_else(unknown)?;
        state.objects.clear();
        state.objects.insert_scene(project, &ResolvedScene::new(project, asset), None)?;
        state.physics = Physics::new(placeable::pair(&asset.values(), scene::GRAVITY));
        (state.scene, state.tweens, state.clock.is_paused) = (id.clone(), Default::default(), false);
        state.animations = Default::default();
        state.scenes_entered += 1;
        state.shared.reset_unless(project, variables::is_global);
        state.states.retain(|id, _| {
            project.asset(id).is_some_and(|machine| machine.value(state_machine::SCOPE).text() == "global")
        });
        self.scratch.start_over(project);
        self.physics();
        Ok(())
    }

    /// Every object stays readable until all have had their farewell.
    fn leave_scene(&mut self, behaviors: &mut Behaviors) -> Result<()> {
        behaviors.bury(self)?;
        let all = Vec::from_iter(self.state.objects.walk().map(|object| object.index));
        behaviors.bid_farewell(self, &all)?;
        self.scratch.request = None;
        Ok(())
    }

    pub fn carry_out(&mut self, request: Request, behaviors: &mut Behaviors) -> Result<()> {
        self.leave_scene(behaviors)?;
        match request {
            Request::LoadScene(scene) => self.enter_scene(&scene),
            Request::Restart => {
                self.state.clock = Clock::START;
                self.state.states.clear();
                self.state.remembered = Default::default();
                self.state.lasting.drop_uncommitted();
                self.state.lasting.checkpoints = Default::default();
                self.stop_sound(None);
                self.state.voices.reset_buses();
                self.reset_bindings();
                self.state.screen = Default::default();
                self.state.shared.reset_unless(self.project, variables::is_persistent);
                self.state.shared.drop_objects();
                self.enter_scene(&self.state.first_scene.clone())
            }
            Request::Stop => {
                self.state.has_ended = true;
                self.physics();
                Ok(())
            }
        }
    }
}

impl World {
    /// Ends the run as Stop game does, with the farewell events. After an error, nothing more runs.
    pub fn stop(&mut self) -> Result<()> {
        if self.failure.is_some() || self.state.has_ended {
            return Ok(());
        }
        let (behaviors, mut context) = self.split();
        behaviors.refresh(&mut context);
        let outcome = context.carry_out(Request::Stop, behaviors);
        context.settle_scripts();
        outcome
    }

    /// Whether the run has been stopped, by a graph or from outside. Steps then do nothing.
    pub fn has_ended(&self) -> bool {
        self.state.has_ended
    }

    /// Changes with each Load scene and Restart game.
    pub fn scenes_entered(&self) -> u64 {
        self.state.scenes_entered
    }
}
