//! One game being played: the rules of holding, input and the console, apart from threads and transport.

use crate::events::Listeners;
use crate::history::History;
use crate::inspection::{Insight, Inspector};
use crate::recorder::Recipe;
use crate::seats::{Seats, Ticket};
use pinwheel_draw::DrawTable;
use pinwheel_drive::{Halt, Level, Runtime, Stepped};
use pinwheel_model::types::script;
use pinwheel_model::{Code, Error, Id, Result, SavedValues, json_text, parse_json};
use pinwheel_proto::{ConsoleLine, RunEdit, Seat, Watch, input::Kind, run_edit};
use pinwheel_runtime::Input;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

const CONSOLE_LINES: usize = 1000;
const MAX_LOG_BYTES: usize = 128 << 20;

pub struct Run {
    /// Whatever changes it does so through [`Run::drive`].
    pub runtime: Runtime,
    pub listeners: Listeners,
    /// The subscription that feeds the console.
    printed: u64,
    jumps: u64,
    breakpoint_json: Option<Arc<str>>,
    is_manual: bool,
    host_key: String,
    seats: Seats,
    /// The number of the last console line.
    lines_printed: u64,
    held: bool,
    acknowledged: u64,
    console: Arc<VecDeque<ConsoleLine>>,
    /// The draw list of the current tick, once somebody has asked for it.
    drawn: Option<Arc<DrawTable>>,
    history: History,
    inspector: Inspector,
    /// The persistent values, with the world's shared version at which they were read.
    saved: (u64, SavedValues),
    saved_json: Option<Arc<str>>,
    changes: u64,
}

/// What a journal keeps of it beside the runtime.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Note {
    pub held: bool,
    pub has_scripts: bool,
    acknowledged: u64,
    lines_printed: u64,
    has_saved: bool,
}

/// What streams are made from.
#[derive(Clone, Default)]
pub struct View {
    pub tick: u64,
    pub last_tick: u64,
    pub seed: u64,
    pub looped: Option<std::ops::Range<u64>>,
    pub jumps: u64,
    /// Of the last tick.
    pub breakpoint_json: Option<Arc<str>>,
    pub held: bool,
    pub acknowledged: u64,
    /// Left out while nobody streams.
    pub draw: Option<Arc<DrawTable>>,
    pub voices: Vec<pinwheel_proto::Voice>,
    pub console: Arc<VecDeque<ConsoleLine>>,
    /// `None` until a persistent value has changed.
    pub saved_json: Option<Arc<str>>,
    pub insight: Option<Insight>,
    /// Counts what has changed between ticks.
    pub changes: u64,
    pub guests: u32,
    pub guests_acknowledged: BTreeMap<u32, u64>,
    pub ended: bool,
    pub error: Option<Error>,
}

pub fn has_scripts(project: &pinwheel_model::Project) -> bool {
    project.assets_of(&script::TYPE).next().is_some()
}

impl Run {
    pub fn new(mut runtime: Runtime, recipe: &Recipe) -> Self {
        let mut run = Self {
            saved: (runtime.world().shared_version(), runtime.world().saved_values()),
            printed: runtime.subscribe(Level::Info, &["log", "warning"], 0),
            runtime,
            listeners: Listeners::default(),
            jumps: 0,
            breakpoint_json: None,
            is_manual: recipe.is_manual,
            host_key: recipe.host_key.clone(),
            seats: Seats::default(),
            lines_printed: 0,
            held: false,
            acknowledged: 0,
            console: Arc::default(),
            drawn: None,
            history: History::default(),
            inspector: Inspector::default(),
            saved_json: None,
            changes: 0,
        };
        run.collect_output();
        run
    }

    pub fn resumed(runtime: Runtime, recipe: &Recipe, note: Note, history: Option<History>) -> Self {
        let Note { held, acknowledged, lines_printed, has_saved, .. } = note;
        let mut run = Self { held, acknowledged, lines_printed, ..Self::new(runtime, recipe) };
        run.history = history.unwrap_or_default();
        run.history.list_document_edits(&run.runtime);
        if !run.runtime.is_rewound() {
            run.saved_json = has_saved.then(|| json_text(&run.saved.1).into());
            // Nobody has a seat now, and those who come back press their keys again.
            if run.has_host() {
                run.runtime.release_keys();
            }
        }
        run
    }

    pub fn note(&self) -> Note {
        let Self { held, acknowledged, lines_printed, .. } = *self;
        let has_scripts = has_scripts(self.runtime.world().document());
        Note { held, has_scripts, acknowledged, lines_printed, has_saved: self.saved_json.is_some() }
    }

    pub fn undo_json(&self) -> String {
        json_text(&self.history)
    }

    /// Such a game is played in a browser, and waits while nobody is there.
    pub fn has_host(&self) -> bool {
        !self.host_key.is_empty()
    }

    pub fn take_seat(&mut self, seat: &Seat) -> Result<Ticket> {
        self.changes += 1;
        // Keys may have been let go while the last connection was dying.
        self.seats.take(seat, &self.host_key).inspect(|ticket| self.release_keys_of(ticket.player))
    }

    pub fn leave_seat(&mut self, ticket: &Ticket) {
        self.changes += 1;
        let gone = self.seats.leave(ticket);
        self.release_keys_of(gone);
    }

    fn release_keys_of(&mut self, player: Option<u32>) {
        let player = player.filter(|_| !self.runtime.is_rewound() && !self.is_looping());
        for release in self.runtime.world().releases().into_iter().filter(|release| Some(release.player) == player) {
            self.runtime.input(release).ok();
        }
    }

    fn check_room(&self) -> Result<()> {
        let full = || Error::new(Code::Limit, format!("The run's log has reached {} MiB.", MAX_LOG_BYTES >> 20));
        (pinwheel_drive::journal::log_bytes(&self.runtime) < MAX_LOG_BYTES)
            .then_some(())
            .ok_or_else(|| full().hint("Start the game again."))
    }

    /// Whether the wall clock drives it.
    pub fn is_ticking(&self) -> bool {
        !self.is_manual && !self.held
    }

    /// An input is acknowledged even when it is dropped or refused, so that a client never waits for it.
    pub fn input(&mut self, input: Option<pinwheel_proto::Input>, sequence: u64) -> Result<()> {
        let pinwheel_proto::Input { kind, value, player } = input.unwrap_or_default();
        let is_guest = player > 0 && (self.has_host() || self.seats.acknowledged.contains_key(&player));
        let acknowledged =
            if is_guest { self.seats.acknowledged.get_mut(&player) } else { Some(&mut self.acknowledged) };
        acknowledged.into_iter().for_each(|acknowledged| *acknowledged = sequence.max(*acknowledged));
        let input = match kind {
            Some(Kind::Key(key)) => Input::key(&key, value, player)?,
            Some(Kind::Action(action)) => Input::action(&action, value, player)?,
            Some(Kind::Wheel(notches)) => Input::wheel(notches, player)?,
            Some(Kind::Pointer(pointer)) => Input::pointer(pointer.x, pointer.y, player)?,
            None => {
                return Err(Error::new(Code::ParamsInvalid, "An input needs a key, an action, a pointer or a wheel."));
            }
        };
        if self.held || self.is_looping() {
            return Ok(());
        }
        self.check_room()?;
        self.forget_the_future();
        self.runtime.input(input)
    }

    /// For anything that may change the state without the tick.
    pub fn drive<T>(&mut self, change: impl FnOnce(&mut Runtime) -> Result<T>) -> Result<T> {
        let (was_rewound_to, outcome) =
            (self.runtime.is_rewound().then(|| self.runtime.tick()), change(&mut self.runtime));
        was_rewound_to
            .filter(|_| !self.runtime.is_rewound())
            .into_iter()
            .for_each(|tick| self.history.forget_after(tick));
        self.note_change();
        self.collect_output();
        outcome
    }

    fn forget_the_future(&mut self) {
        if self.runtime.is_rewound() {
            self.history.forget_after(self.runtime.tick());
        }
    }

    fn is_looping(&self) -> bool {
        self.runtime.looped_ticks().is_some()
    }

    pub fn seek(&mut self, tick: u64, sequence: u64) -> Result<()> {
        self.acknowledged = self.acknowledged.max(sequence);
        self.drive(|runtime| runtime.seek(tick))?;
        self.held |= self.is_ticking();
        Ok(())
    }

    pub fn set_loop(&mut self, ticks: u32) -> Result<()> {
        if ticks > 0 {
            return self.drive(|runtime| runtime.start_loop(ticks.into()));
        }
        if self.is_looping() {
            self.runtime.end_loop();
            self.runtime.release_keys();
            self.note_change();
        }
        Ok(())
    }

    pub fn edit(&mut self, RunEdit { kind, sequence }: RunEdit) -> Result<()> {
        self.acknowledged = self.acknowledged.max(sequence);
        self.check_room()?;
        self.note_change();
        self.forget_the_future();
        let (history, runtime) = (&mut self.history, &mut self.runtime);
        let outcome = match kind {
            Some(run_edit::Kind::EditJson(json)) => history.edit(runtime, parse_json(json.as_bytes())?, false),
            Some(run_edit::Kind::PreviewJson(json)) => history.edit(runtime, parse_json(json.as_bytes())?, true),
            Some(run_edit::Kind::Undo(_)) => history.undo(runtime),
            Some(run_edit::Kind::Redo(_)) => history.redo(runtime),
            None => Err(Error::new(Code::ParamsInvalid, "Give an edit, a preview, undo or redo.")),
        };
        self.collect_output();
        outcome
    }

    pub fn watch(&mut self, Watch { interval, graph_id, object_id, physics, breakpoints }: Watch) {
        let world = self.runtime.world_to_watch();
        world.show_physics(physics);
        world.watch(graph_id.map(Id::from), object_id.map(Id::from));
        world.set_breakpoints(breakpoints.into_iter().map(Id::from).collect());
        self.inspector.interval = interval;
        self.note_change();
    }

    /// A run that is only being looked back on ends where it had got to, with all its edits.
    pub fn stop(&mut self) -> Result<()> {
        if self.runtime.is_rewound() {
            self.drive(|runtime| runtime.seek(runtime.last_tick())).ok();
        }
        self.drive(Runtime::stop)
    }

    fn note_change(&mut self) {
        self.drawn = None;
        self.inspector.forget();
        self.changes += 1;
    }

    /// Keys are let go on resuming too, as a seek may have gone to a tick at which they were down.
    pub fn hold(&mut self, held: bool) {
        let would_cut_the_log = held && self.runtime.is_rewound();
        if std::mem::replace(&mut self.held, held) != held && !would_cut_the_log && !self.is_looping() {
            self.forget_the_future();
            self.runtime.release_keys();
        }
    }

    pub fn step(&mut self, take: impl FnOnce(&mut Runtime) -> Result<Stepped>) -> Result<Stepped> {
        self.forget_the_future();
        let outcome = take(&mut self.runtime);
        self.drawn = None;
        self.collect_output();
        if outcome.as_ref().is_ok_and(|stepped| stepped.ticks > 0) {
            self.breakpoint_json = self.runtime.breakpoint_hit().map(|hit| json_text(hit).into());
        }
        if outcome.as_ref().is_ok_and(|stepped| stepped.halt == Some(Halt::Breakpoint)) {
            self.hold(self.held || !self.is_manual);
            self.note_change();
        }
        outcome
    }

    pub fn view(&mut self, is_streamed: bool) -> View {
        let draw = is_streamed
            .then(|| self.drawn.get_or_insert_with(|| self.runtime.world_to_watch().draw_table().into()).clone());
        let (world, is_ticking) = (self.runtime.world(), self.is_ticking());
        if is_streamed && std::mem::replace(&mut self.saved.0, world.shared_version()) != world.shared_version() {
            let values = world.saved_values();
            if values != self.saved.1 {
                (self.saved_json, self.saved.1) = (Some(json_text(&values).into()), values);
            }
        }
        View {
            tick: world.tick(),
            last_tick: self.runtime.last_tick(),
            seed: self.runtime.seed(),
            looped: self.runtime.looped_ticks(),
            jumps: self.jumps,
            breakpoint_json: self.breakpoint_json.clone(),
            held: self.held,
            acknowledged: self.acknowledged,
            draw,
            voices: if is_streamed { world.voices() } else { Vec::new() },
            console: self.console.clone(),
            saved_json: self.saved_json.clone(),
            insight: is_streamed.then(|| self.inspector.look(world, &self.history, is_ticking)).flatten(),
            changes: self.changes,
            guests: self.seats.guests(),
            guests_acknowledged: self.seats.acknowledged.clone(),
            ended: false,
            error: None,
        }
    }

    fn collect_output(&mut self) {
        let has_jumped = std::mem::replace(&mut self.jumps, self.runtime.jumps()) != self.jumps;
        if has_jumped {
            self.history.follow_jump(&self.runtime);
            self.breakpoint_json = None;
            self.note_change();
        }
        // Going over old ground saves nothing.
        if has_jumped || self.is_looping() {
            self.saved = (self.runtime.world().shared_version(), self.runtime.world().saved_values());
        }
        self.listeners.deliver(&mut self.runtime);
        let printed = self.runtime.poll(self.printed).unwrap_or_default();
        let mut dropped = printed.dropped;
        for line in printed.events {
            let console = Arc::make_mut(&mut self.console);
            self.lines_printed += 1 + std::mem::take(&mut dropped);
            if console.len() == CONSOLE_LINES {
                console.pop_front();
            }
            let code = line.code.map(|code| code.as_str().to_owned());
            console.push_back(ConsoleLine {
                number: self.lines_printed,
                tick: line.tick,
                text: line.message,
                code,
                path: line.path,
            });
        }
    }
}
