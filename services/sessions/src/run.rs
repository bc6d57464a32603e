//! One game being played: the rules of holding, input and the console, apart from threads and transport.

use crate::history::History;
use crate::inspection::{Insight, Inspector, to_json};
use pinwheel_draw::DrawList;
use pinwheel_model::{Code, Error, Id, Result, SavedValues, parse_json};
use pinwheel_proto::{Clock, ConsoleLine, RunEdit, Watch, input::Kind, run_edit};
use pinwheel_runtime::{Input, World};
use std::collections::VecDeque;
use std::sync::Arc;

const CONSOLE_LINES: usize = 1000;

pub struct Run {
    pub world: World,
    clock: Clock,
    held: bool,
    acknowledged: u64,
    console: Arc<VecDeque<ConsoleLine>>,
    /// The draw list of the current tick, once somebody has asked for it.
    drawn: Option<Arc<DrawList>>,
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
    pub held: bool,
    pub acknowledged: u64,
    /// Left out while nobody streams.
    pub draw: Option<Arc<DrawList>>,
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
    pub fn new(world: World, clock: Clock) -> Self {
        let mut run = Self {
            saved: (world.shared_version(), world.saved_values()),
            world,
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
        run.collect_console();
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
        if self.held { Ok(()) } else { self.world.input(input) }
    }

    pub fn edit(&mut self, RunEdit { kind, sequence }: RunEdit) -> Result<()> {
        self.acknowledged = self.acknowledged.max(sequence);
        self.note_change();
        let (history, world) = (&mut self.history, &mut self.world);
        match kind {
            Some(run_edit::Kind::EditJson(json)) => history.edit(world, parse_json(json.as_bytes())?, false),
            Some(run_edit::Kind::PreviewJson(json)) => history.edit(world, parse_json(json.as_bytes())?, true),
            Some(run_edit::Kind::Undo(_)) => history.undo(world),
            Some(run_edit::Kind::Redo(_)) => history.redo(world),
            None => Err(Error::new(Code::ParamsInvalid, "Give an edit, a preview, undo or redo.")),
        }
    }

    pub fn watch(&mut self, Watch { interval, graph_id, object_id, physics }: Watch) {
        self.world.show_physics(physics);
        self.inspector.interval = interval;
        self.world.watch(graph_id.map(Id::from), object_id.map(Id::from));
        self.note_change();
    }

    pub fn stop(&mut self) -> Result<()> {
        let outcome = self.world.stop();
        self.collect_console();
        self.note_change();
        outcome
    }

    fn note_change(&mut self) {
        self.drawn = None;
        self.inspector.forget();
        self.changes += 1;
    }

    pub fn hold(&mut self, held: bool) {
        if held && !self.held {
            self.world.release_keys();
        }
        self.held = held;
    }

    pub fn step(&mut self) -> Result<()> {
        self.drawn = None;
        let outcome = self.world.step();
        self.collect_console();
        outcome
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }

    pub fn view(&mut self, is_streamed: bool) -> View {
        let draw = is_streamed.then(|| self.drawn.get_or_insert_with(|| self.world.picture().into()).clone());
        let (world, is_ticking) = (&self.world, self.is_ticking());
        if is_streamed && std::mem::replace(&mut self.saved.0, world.shared_version()) != world.shared_version() {
            let values = world.saved_values();
            if values != self.saved.1 {
                (self.saved_json, self.saved.1) = (Some(to_json(&values).into()), values);
            }
        }
        View {
            tick: world.tick(),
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

    fn collect_console(&mut self) {
        for line in self.world.take_console() {
            let console = Arc::make_mut(&mut self.console);
            let number = console.back().map_or(1, |last| last.number + 1);
            if console.len() == CONSOLE_LINES {
                console.pop_front();
            }
            let code = line.code.map(|code| code.as_str().to_owned());
            console.push_back(ConsoleLine { number, tick: line.tick, text: line.text, code, path: line.path });
        }
    }
}
