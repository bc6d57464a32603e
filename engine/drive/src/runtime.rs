use crate::events::{Events, Level};
use crate::log::Log;
use crate::looping::Loop;
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;
use crate::transactions::Transaction;
use pinwheel_model::{BreakpointHit, Edit, Id, Project, Result, SavedValues};
use pinwheel_runtime::{Input, LiveEdit, LoggedInput, World, Write};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::{Arc, atomic::AtomicBool};

/// How a run starts, and what bounds it. Begin with [`Config::default`] or [`Config::seeded`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Decides every random number.
    pub seed: u64,
    /// The id or the name of the scene to start in, instead of the project's start scene.
    pub scene: Option<String>,
    /// What persistent variables start from.
    #[doc(hidden)]
    pub saved: SavedValues,
    /// The most that one call may step. The default is 1,000,000.
    pub max_ticks_per_call: u64,
    /// The room for the log and the keyframes, 60 MB by default. With less, a seek replays more ticks.
    pub history_bytes: usize,
    /// Events below it are not made unless a subscription asks for them.
    pub event_level: Level,
}

impl Default for Config {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Config {
    /// The defaults, with this seed.
    pub fn seeded(seed: u64) -> Self {
        let (saved, event_level) = Default::default();
        Self { seed, scene: None, saved, max_ticks_per_call: 1_000_000, history_bytes: 60_000_000, event_level }
    }
}

/// With the log, all that decides a run.
#[derive(Clone)]
pub(crate) struct Origin {
    pub project: Arc<Project>,
    pub scene: Option<Id>,
    pub seed: u64,
    pub saved: SavedValues,
}

impl Origin {
    pub fn world(&self) -> Result<World> {
        let mut world = World::new(self.project.clone(), self.scene.as_ref(), self.seed)?;
        world.use_scripts(&pinwheel_script::Luau)?;
        world.load_saved(&self.saved);
        Ok(world)
    }
}

/// A game under a manual clock. It needs no window, GPU or wall clock, and the same seed and inputs give the same
/// [hash](Self::hash) on every machine. A call that is refused changes nothing.
pub struct Runtime {
    pub(crate) world: World,
    pub(crate) origin: Origin,
    pub(crate) config: Config,
    pub(crate) fonts: Vec<(String, Vec<u8>)>,
    pub(crate) timeline: Timeline,
    /// Set by a seek, until the run goes on from there.
    pub(crate) is_rewound: bool,
    /// The part of a tick that `advance` has left over.
    pub(crate) carry: f64,
    pub(crate) cancel: Arc<AtomicBool>,
    pub(crate) events: Events,
    pub(crate) snapshots: BTreeMap<String, Snapshot>,
    pub(crate) transactions: Vec<Transaction>,
    pub(crate) last_transaction: u64,
    pub(crate) looping: Option<Loop>,
    pub(crate) breakpoint_hit: Option<BreakpointHit>,
    pub(crate) jumps: u64,
}

impl Runtime {
    /// How many steps have been taken.
    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// The seed in force.
    pub fn seed(&self) -> u64 {
        self.origin.seed
    }

    /// A digest of all simulated state. Objects that have not changed since the last call are not hashed again.
    pub fn hash(&self) -> u64 {
        self.world.hash()
    }

    /// The hash as 16 hex digits.
    pub fn hash_hex(&self) -> String {
        format!("{:016x}", self.hash())
    }

    /// Whether a graph has stopped the game. Steps then do nothing.
    pub fn has_ended(&self) -> bool {
        self.world.has_ended()
    }

    /// Queues an input for the next step.
    pub fn input(&mut self, input: Input) -> Result<()> {
        self.change(|world| world.input(input))
    }

    /// Presses or lets go of a key, such as `Right`, with the next step.
    pub fn set_key(&mut self, key: &str, is_down: bool) -> Result<()> {
        self.input(Input::key(key, is_down.into(), 0)?)
    }

    /// Gives one of the project's input actions a value from -1 to 1, with the next step.
    pub fn set_action(&mut self, action: &str, value: f64) -> Result<()> {
        self.input(Input::action(action, value, 0)?)
    }

    /// The value at a JSON Pointer such as `/Hero/position/x`. The empty pointer lists the objects.
    pub fn get(&self, pointer: &str) -> Result<Json> {
        self.world.get(pointer)
    }

    /// Writes a value. At a whole object it takes several keys, and writes all of them or none.
    pub fn set(&mut self, pointer: &str, value: impl Into<Json>) -> Result<()> {
        self.change(|world| world.write(pointer, Write::Set(&value.into())))
    }

    /// Applies a JSON merge patch. Null resets a property to what its asset has.
    pub fn patch(&mut self, pointer: &str, patch: impl Into<Json>) -> Result<()> {
        self.change(|world| world.write(pointer, Write::Patch(&patch.into())))
    }

    /// Destroys an object with all below it, resets a property, or takes an item out of a list.
    pub fn remove(&mut self, pointer: &str) -> Result<()> {
        self.change(|world| world.write(pointer, Write::Remove))
    }

    /// Places an asset, given by id or by name, with `values` as [`set`](Self::set) takes them for a whole object.
    /// Answers its handle, such as `#7.2`.
    pub fn spawn(&mut self, asset: &str, values: impl Into<Json>) -> Result<String> {
        self.change(|world| world.spawn(asset, &values.into()))
    }

    /// Runs Luau in the script of an object, given by handle, id or name, and answers its value. The snippet sees `self`,
    /// `entity` and the script's functions. What it changes stays, even if it then fails, and is logged.
    pub fn evaluate(&mut self, object: &str, code: &str) -> Result<Json> {
        self.change(|world| world.evaluate(object, code))?
    }

    /// All inputs, writes and edits so far, as the JSON lines that `pinwheel run --inputs` replays.
    pub fn input_log(&self) -> String {
        self.log_so_far().read(0).map(|(_, logged)| logged.line()).collect()
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
        let (outcome, logged) = (change(&mut self.world), self.world.take_input_log());
        if outcome.is_ok() && !logged.is_empty() {
            self.go_on_from_here();
            logged.iter().for_each(|logged| self.timeline.log.push(logged));
        }
        self.collect_events();
        outcome
    }

    pub(crate) fn go_on_from_here(&mut self) {
        if std::mem::take(&mut self.is_rewound) {
            self.timeline.cut(self.tick());
        }
    }

    pub(crate) fn log_so_far(&self) -> Log {
        if self.is_rewound { self.timeline.log_up_to(self.tick()) } else { self.timeline.log.clone() }
    }
}

/// For the commands and the session service.
#[doc(hidden)]
impl Runtime {
    /// Each font is a stored file's name with its normalised bytes.
    pub fn new(project: Arc<Project>, mut config: Config, fonts: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let scene = config.scene.as_deref().map(|wanted| {
            let mut scenes = project.assets_of(&pinwheel_model::types::scene::TYPE);
            let named = scenes.find(|scene| *scene.name == *wanted).filter(|_| project.asset(wanted).is_none());
            named.map_or(wanted.into(), |scene| scene.id.clone())
        });
        let origin = Origin { project, scene, seed: config.seed, saved: std::mem::take(&mut config.saved) };
        Self::starting_from(origin, config, fonts)
    }

    pub(crate) fn starting_from(origin: Origin, config: Config, fonts: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let mut world = origin.world()?;
        fonts.iter().for_each(|(file, bytes)| world.add_font(file, bytes.clone()));
        let mut runtime = Self {
            timeline: Timeline::starting_with(&world, config.history_bytes)?,
            world,
            origin,
            config,
            fonts,
            is_rewound: false,
            carry: 0.0,
            cancel: Arc::default(),
            events: Events::default(),
            snapshots: BTreeMap::new(),
            transactions: Vec::new(),
            last_transaction: 0,
            looping: None,
            breakpoint_hit: None,
            jumps: 0,
        };
        runtime.follow_event_level();
        runtime.collect_events();
        Ok(runtime)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Only for pictures, traces and breakpoints: what else is done through it escapes the log.
    pub fn world_to_watch(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn release_keys(&mut self) {
        let release = |world: &mut World| {
            world.release_keys();
            Ok(())
        };
        self.change(release).unwrap_or_default();
    }

    pub fn edit(&mut self, first: Option<LiveEdit>, edit: Edit) -> Result<(LiveEdit, LiveEdit)> {
        self.change(|world| world.edit(first, edit))
    }

    pub fn apply(&mut self, edit: LiveEdit) -> Result<LiveEdit> {
        self.change(|world| world.apply(edit))
    }

    /// Those that are in force, each with its tick.
    pub fn edits(&self) -> impl Iterator<Item = (u64, LiveEdit)> {
        let logged = self.timeline.log.read(0).map(|(_, logged)| logged);
        logged.take_while(|it| it.tick <= self.tick()).filter_map(|it: LoggedInput| Some((it.tick, it.edit()?)))
    }

    /// Counts the seeks, restores, resets and laps.
    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    pub fn is_rewound(&self) -> bool {
        self.is_rewound
    }

    /// Of the last step.
    pub fn breakpoint_hit(&self) -> Option<&BreakpointHit> {
        self.breakpoint_hit.as_ref()
    }

    /// Runs the farewell events. Nothing follows it.
    pub fn stop(&mut self) -> Result<()> {
        self.change(World::stop)
    }
}
