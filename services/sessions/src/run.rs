//! One game being played: the rules of holding, input and the console, apart from threads and transport.

use crate::events::Listeners;
use crate::history::History;
use crate::inspection::{Insight, Inspector};
use pinwheel_draw::DrawTable;
use pinwheel_drive::{Halt, Level, Runtime, Stepped};
use pinwheel_model::{Code, Error, Id, Result, SavedValues, json_text, parse_json};
use pinwheel_proto::{Clock, ConsoleLine, RunEdit, Watch, input::Kind, run_edit};
use pinwheel_runtime::Input;
use std::collections::VecDeque;
use std::sync::Arc;

const CONSOLE_LINES: usize = 1000;

pub struct Run {
    /// Whatever changes it does so through [`Run::drive`].
    pub runtime: Runtime,
    pub listeners: Listeners,
    /// The subscription that feeds the console.
    printed: u64,
    jumps: u64,
    breakpoint_json: Option<Arc<str>>,
    clock: Clock,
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
    pub ended: bool,
    pub error: Option<Error>,
}

impl Run {
    pub fn new(mut runtime: Runtime, clock: Clock) -> Self {
        let mut run = Self {
            saved: (runtime.world().shared_version(), runtime.world().saved_values()),
            printed: runtime.subscribe(Level::Info, &["log", "warning"], 0),
            runtime,
            listeners: Listeners::default(),
            jumps: 0,
            breakpoint_json: None,
            clock,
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

    /// Whether the wall clock drives it.
    pub fn is_ticking(&self) -> bool {
        self.clock == Clock::Realtime && !self.held
    }

    /// An input is acknowledged even when it is dropped or refused, so that a client never waits for it.
    pub fn input(&mut self, input: Option<pinwheel_proto::Input>, sequence: u64) -> Result<()> {
        self.acknowledged = self.acknowledged.max(sequence);
        let pinwheel_proto::Input { kind, value, player } = input.unwrap_or_default();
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
            self.hold(self.held || self.clock == Clock::Realtime);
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
            let number = console.back().map_or(1, |last| last.number + 1) + std::mem::take(&mut dropped);
            if console.len() == CONSOLE_LINES {
                console.pop_front();
            }
            let code = line.code.map(|code| code.as_str().to_owned());
            console.push_back(ConsoleLine { number, tick: line.tick, text: line.message, code, path: line.path });
        }
    }
}
