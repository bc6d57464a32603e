use crate::behaviors::Behaviors;
use crate::host::Context;
use crate::input::{Input, InputState, LoggedInput};
use crate::objects::Objects;
use crate::physics::Physics;
use pinwheel_draw::{DrawList, ObjectView, SceneView};
use pinwheel_logic::Event;
use pinwheel_model::types::{placeable, scene};
use pinwheel_model::{Code, Error, Id, Project, ResolvedScene, Result};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

pub const TICK_SECONDS: f64 = 1.0 / 60.0;
const MAX_UNREAD_LINES: usize = 500;
const MAX_QUEUED_INPUTS: usize = 10_000;

pub struct World {
    pub(crate) project: Arc<Project>,
    pub(crate) state: State,
    pub(crate) inputs: Vec<LoggedInput>,
    behaviors: Behaviors,
    console: Console,
    /// Set once a tick has failed half way; the run cannot go on from there.
    pub(crate) failure: Option<Error>,
}

/// All that evolves. The rest of a world follows from this and the project.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub scene: Id,
    pub tick: u64,
    pub random: Pcg64Mcg,
    pub objects: Objects,
    pub input: InputState,
    pub physics: Physics,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConsoleLine {
    pub tick: u64,
    pub text: String,
    /// Set for a warning.
    pub code: Option<Code>,
}

#[derive(Default)]
pub(crate) struct Console(VecDeque<ConsoleLine>);

impl Console {
    pub fn print(&mut self, tick: u64, code: Option<Code>, text: String) {
        if self.0.len() == MAX_UNREAD_LINES {
            self.0.pop_front();
        }
        self.0.push_back(ConsoleLine { tick, text, code });
    }
}

impl World {
    /// Without a `scene`, the project's start scene runs.
    pub fn new(project: Arc<Project>, scene: Option<&Id>, seed: u64) -> Result<Self> {
        let asset = match scene {
            Some(id) => project
                .asset_of(&scene::TYPE, id)
                .ok_or_else(|| Error::new(Code::IdUnknown, format!("The project has no scene with the id {id:?}."))),
            None => project
                .start_scene()
                .ok_or_else(|| Error::new(Code::SceneMissing, "The project has no scene.").hint("Add one to play.")),
        }?;
        let mut objects = Objects::default();
        objects.insert_scene(ResolvedScene::new(&project, asset), None)?;
        let physics = Physics::new(placeable::pair(&asset.values(), scene::GRAVITY));
        let (random, input) = (Pcg64Mcg::seed_from_u64(seed), InputState::default());
        let state = State { scene: asset.id.clone(), tick: 0, random, objects, input, physics };
        Self::resume(project, state, Vec::new())
    }

    pub(crate) fn resume(project: Arc<Project>, state: State, inputs: Vec<LoggedInput>) -> Result<Self> {
        let mut behaviors = Behaviors::default();
        behaviors.refresh(&project, &state.objects)?;
        Ok(Self { project, state, inputs, behaviors, console: Console::default(), failure: None })
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Logs an input, and queues it for the next step.
    pub fn input(&mut self, input: Input) -> Result<()> {
        if self.state.input.queued.len() >= MAX_QUEUED_INPUTS {
            return Err(Error::new(Code::Limit, format!("More than {MAX_QUEUED_INPUTS} inputs wait for one tick.")));
        }
        self.queue(input);
        Ok(())
    }

    pub fn release_keys(&mut self) {
        self.state.input.releases().into_iter().for_each(|release| self.queue(release));
    }

    fn queue(&mut self, input: Input) {
        self.inputs.push(LoggedInput { tick: self.state.tick, input });
        self.state.input.queued.push(input);
    }

    /// With the project and the seed, this repeats the run.
    pub fn input_log(&self) -> &[LoggedInput] {
        &self.inputs
    }

    pub fn take_console(&mut self) -> Vec<ConsoleLine> {
        std::mem::take(&mut self.console.0).into()
    }

    /// An error ends the run: every later step gives it again.
    pub fn step(&mut self) -> Result<()> {
        if self.failure.is_none() {
            self.failure = self.run_tick().err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn run_tick(&mut self) -> Result<()> {
        let Self { project, state, behaviors, console, .. } = self;
        behaviors.refresh(project, &state.objects)?;
        state.input.begin_tick();
        let context = &mut Context { project, state, console };
        behaviors.start(context)?;
        context.state.tick += 1;
        context.sync_physics();
        context.state.physics.step(&mut context.state.objects);
        [Event::KeyDown, Event::KeyUp, Event::KeyHeld, Event::Update]
            .into_iter()
            .try_for_each(|event| behaviors.deliver(event, context))
    }
}

impl SceneView for World {
    fn project(&self) -> &Project {
        &self.project
    }

    fn background(&self) -> u32 {
        DrawList::background_of(self.project.asset(&self.state.scene))
    }

    fn visit_active(&self, visit: &mut dyn FnMut(ObjectView)) {
        let objects = &self.state.objects;
        for object in objects.walk_active() {
            let slot = object.index as usize;
            visit(ObjectView {
                id: object.index,
                continuity: objects.cuts[slot],
                depth: object.depth,
                asset_type: object.record.asset_type,
                position: objects.positions[slot],
                transform: objects.transforms[slot],
                values: &object.record.values,
            });
        }
    }
}
