use crate::animations::Animations;
use crate::behaviors::Behaviors;
use crate::console::ConsoleLine;
use crate::host::{Context, Scratch};
use crate::input::{Input, InputKind, InputState, LoggedInput};
use crate::live::Watch;
use crate::objects::Objects;
use crate::physics::Physics;
use crate::shared::Shared;
use crate::tweens::Tweens;
use pinwheel_logic::Event;
use pinwheel_model::types::behavior;
use pinwheel_model::{AssetType, Code, Error, Id, Project, Result};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

pub const TICK_SECONDS: f64 = 1.0 / pinwheel_logic::TICKS_PER_SECOND;
const MAX_QUEUED_INPUTS: usize = 10_000;

pub struct World {
    /// With the lasting part of every live edit.
    pub(crate) project: Arc<Project>,
    pub(crate) state: State,
    pub(crate) inputs: Vec<LoggedInput>,
    pub(crate) behaviors: Behaviors,
    pub(crate) scratch: Scratch,
    pub(crate) watch: Watch,
    /// Set once a tick has failed half way; the run cannot go on from there.
    pub(crate) failure: Option<Error>,
}

/// All that evolves. The rest of a world follows from this and the project.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub first_scene: Id,
    pub scene: Id,
    pub scenes_entered: u64,
    pub tick: u64,
    pub clock: Clock,
    pub random: Pcg64Mcg,
    pub objects: Objects,
    /// Numbers the ids of spawned objects.
    pub spawns: u64,
    pub shared: Shared,
    /// By global or scene state machine.
    pub states: BTreeMap<Id, Id>,
    pub tweens: Tweens,
    pub animations: Animations,
    pub voices: crate::voices::Voices,
    pub screen: crate::screen::Screen,
    pub grids: crate::grids::Grids,
    pub schedule: crate::schedule::Schedule,
    /// A struct of the values that outlast a scene without being declared.
    pub remembered: pinwheel_model::Value,
    pub lasting: crate::keeping::Lasting,
    pub input: InputState,
    pub physics: Physics,
    pub uncounted_effort: u64,
    pub was_edited: bool,
    pub has_ended: bool,
}

/// Time as the game controls it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub game_ticks: f64,
    pub scale: f64,
    pub is_paused: bool,
}

impl Clock {
    pub const START: Self = Self { game_ticks: 0.0, scale: 1.0, is_paused: false };

    pub fn seconds(&self) -> f64 {
        self.game_ticks * TICK_SECONDS
    }
}

impl State {
    pub fn follow_sources(&mut self) {
        self.objects.follow_sources(self.clock.seconds());
    }
}

impl World {
    /// Without a `scene`, the project's start scene runs. A behavior in it that does not compile is an error.
    pub fn new(project: Arc<Project>, scene: Option<&Id>, seed: u64) -> Result<Self> {
        let missing = || Error::new(Code::SceneMissing, "The project has no scene.").hint("Add one to play.");
        let scene = scene.or(project.start_scene().map(|scene| &scene.id)).ok_or_else(missing)?.clone();
        let state = State {
            first_scene: scene.clone(),
            scene: scene.clone(),
            scenes_entered: 0,
            tick: 0,
            clock: Clock::START,
            random: Pcg64Mcg::seed_from_u64(seed),
            objects: Objects::default(),
            spawns: 0,
            shared: Shared::new(&project),
            states: BTreeMap::new(),
            tweens: Tweens::default(),
            animations: Animations::default(),
            voices: Default::default(),
            screen: Default::default(),
            grids: Default::default(),
            schedule: Default::default(),
            remembered: Default::default(),
            lasting: Default::default(),
            input: InputState::default(),
            physics: Physics::default(),
            uncounted_effort: 0,
            was_edited: false,
            has_ended: false,
        };
        let mut world = Self::resume(project, state, Vec::new());
        world.split().1.enter_scene(&scene)?;
        world.state.follow_sources();
        world.check_programs(&behavior::TYPE)?;
        Ok(world)
    }

    /// Fails with the first error of any behavior of this type that is enabled.
    pub(crate) fn check_programs(&mut self, asset_type: &AssetType) -> Result<()> {
        for object in self.state.objects.walk_active().filter(|object| object.record.asset_type.is(asset_type)) {
            let program = self.behaviors.runner.programs.of(&self.project, &object.record.asset_id);
            program.and_then(|program| program.errors.first().cloned()).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    pub(crate) fn resume(project: Arc<Project>, state: State, inputs: Vec<LoggedInput>) -> Self {
        let (behaviors, scratch, watch) = (Behaviors::default(), Scratch::default(), Watch::default());
        let mut world = Self { project, state, inputs, behaviors, scratch, watch, failure: None };
        world.adopt_state();
        world
    }

    /// Works out what follows from a state that has been read back.
    pub(crate) fn adopt_state(&mut self) {
        self.state.objects.rank_all();
        self.state.physics.place_all(&self.state.objects);
        self.scratch.start_over(&self.project);
        self.state.animations.load_clips(&self.project, &mut self.scratch.clips);
    }

    pub(crate) fn split(&mut self) -> (&mut Behaviors, Context<'_>) {
        (&mut self.behaviors, Context { project: &self.project, state: &mut self.state, scratch: &mut self.scratch })
    }

    /// The document in force.
    pub fn document(&self) -> &Arc<Project> {
        &self.project
    }

    /// Clicks on a text go by its measured size, so its font belongs here before the first step. Takes a plain TTF or OTF.
    pub fn add_font(&mut self, file: &str, bytes: Vec<u8>) {
        self.scratch.typesetter.add_font(file, bytes);
    }

    /// The scene that is running.
    pub fn scene(&self) -> &Id {
        &self.state.scene
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Logs an input, and queues it for the next step. An edit from a log applies at once.
    pub fn input(&mut self, input: Input) -> Result<()> {
        match &input.kind {
            InputKind::Edit(json) => return self.replay_edit(json),
            InputKind::Snippet(object, code) => return self.evaluate(object, code).map(drop),
            InputKind::Date(seconds) => {
                self.state.lasting.epoch = seconds - self.state.tick as f64 * TICK_SECONDS;
                self.inputs.push(LoggedInput { tick: self.state.tick, input });
            }
            InputKind::Action(name, _)
                if self.scratch.actions.iter().all(|action| action.name != *name) && !self.lets_go(&input) =>
            {
                let error = Error::new(Code::ActionUnknown, format!("The project has no input action {name:?}."));
                let names = Vec::from_iter(self.scratch.actions.iter().map(|action| &*action.name)).join(", ");
                return Err(error.hint(if names.is_empty() {
                    "Add it in Project settings.".into()
                } else {
                    format!("It has {names}.")
                }));
            }
            _ if self.state.input.queued.len() >= MAX_QUEUED_INPUTS && !self.lets_go(&input) => {
                return Err(Error::new(
                    Code::Limit,
                    format!("More than {MAX_QUEUED_INPUTS} inputs wait for one tick."),
                ));
            }
            _ => self.queue(input),
        }
        Ok(())
    }

    /// [`Self::release_keys`] logs these whatever the limits, so a replay must take them too.
    fn lets_go(&self, input: &Input) -> bool {
        self.state.input.releases().contains(input)
    }

    pub fn release_keys(&mut self) {
        self.state.input.releases().into_iter().for_each(|release| self.queue(release));
    }

    /// The inputs that let go of all that is held.
    pub fn releases(&self) -> Vec<Input> {
        self.state.input.releases()
    }

    fn queue(&mut self, input: Input) {
        self.inputs.push(LoggedInput { tick: self.state.tick, input: input.clone() });
        self.state.input.queued.push(input);
    }

    /// With the first document, the seed and the saved values, this repeats the run.
    pub fn input_log(&self) -> &[LoggedInput] {
        &self.inputs
    }

    /// For a caller that keeps the log itself.
    pub fn take_input_log(&mut self) -> Vec<LoggedInput> {
        std::mem::take(&mut self.inputs)
    }

    pub fn take_console(&mut self) -> Vec<ConsoleLine> {
        self.scratch.console.take()
    }

    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// An error ends the run: every later step gives it again.
    pub fn step(&mut self) -> Result<()> {
        if self.failure.is_none() && !self.state.has_ended {
            self.follow_watched_object();
            self.failure = self.run_tick().and_then(|()| self.follow_checkpoints()).err();
            let mut context = self.split().1;
            context.settle_scripts().into_iter().for_each(|refusal| context.report(refusal));
            self.retire_voices();
            self.state.follow_sources();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn run_tick(&mut self) -> Result<()> {
        let (behaviors, mut context) = self.split();
        let context = &mut context;
        let Clock { scale, is_paused, .. } = context.state.clock;
        context.scratch.dt = scale * TICK_SECONDS;
        context.scratch.sketched.clear();
        context.state.input.begin_tick(&context.scratch.actions);
        context.scratch.signals.begin_tick();
        context.scratch.tick_effort = 0;
        context.scratch.casts.iter_mut().for_each(Vec::clear);
        behaviors.begin_tick(context)?;

        context.state.tick += 1;
        context.state.voices.delay_held();
        behaviors.grow_older(context, scale);
        context.advance_animations(if is_paused { 0.0 } else { scale });
        context.tell_of_animations();
        context.advance_tweens();
        if !is_paused {
            context.state.clock.game_ticks += scale;
            let (physics, objects) = context.physics();
            physics.advance(objects, scale, &behaviors.collision_owners);
            context.tell_of_contacts(&behaviors.collision_owners);
        }
        context.fire_timers()?;
        behaviors.deliver_signals(context)?;
        behaviors.deliver_events(context, ..Event::Update)?;
        if !is_paused {
            context.advance_grids(scale)?;
        }
        behaviors.deliver_events(context, Event::Update..)?;

        behaviors.bury(context)?;
        let (physics, objects) = context.physics();
        physics.carry_riders(objects);
        physics.forget_events();
        context.scratch.request.take().map_or(Ok(()), |request| context.carry_out(request, behaviors))
    }
}
