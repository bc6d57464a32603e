//! One game being played: the rules of holding, input and the console, apart from threads and transport.

use pinwheel_draw::DrawList;
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{Clock, ConsoleLine, input::Kind};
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
}

/// What streams are made from.
#[derive(Clone, Default)]
pub struct View {
    pub tick: u64,
    pub held: bool,
    pub acknowledged: u64,
    /// Left out while nobody streams.
    pub draw: Option<Arc<DrawList>>,
    pub console: Arc<VecDeque<ConsoleLine>>,
    pub ended: bool,
    pub error: Option<Error>,
}

impl Run {
    pub fn new(world: World, clock: Clock) -> Self {
        let mut run = Self { world, clock, held: false, acknowledged: 0, console: Arc::default(), drawn: None };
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
            Some(Kind::Key(key)) => Input::key(&key, value != 0.0, player)?,
            Some(Kind::Pointer(pointer)) => Input::pointer(pointer.x, pointer.y, player)?,
            None => return Err(Error::new(Code::ParamsInvalid, "An input needs a key or a pointer.")),
        };
        if self.held { Ok(()) } else { self.world.input(input) }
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

    pub fn view(&mut self, with_draw_list: bool) -> View {
        let draw = with_draw_list.then(|| self.drawn.get_or_insert_with(|| DrawList::of(&self.world).into()).clone());
        let (tick, console) = (self.world.tick(), self.console.clone());
        View { tick, held: self.held, acknowledged: self.acknowledged, draw, console, ended: false, error: None }
    }

    fn collect_console(&mut self) {
        for line in self.world.take_console() {
            let console = Arc::make_mut(&mut self.console);
            let number = console.back().map_or(1, |last| last.number + 1);
            if console.len() == CONSOLE_LINES {
                console.pop_front();
            }
            let code = line.code.map(|code| code.as_str().to_owned());
            console.push_back(ConsoleLine { number, tick: line.tick, text: line.text, code });
        }
    }
}
