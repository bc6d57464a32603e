//! The past of a run: its log, and states at regular ticks from which the log is replayed.

use crate::log::Log;
use pinwheel_model::{Project, Result};
use pinwheel_runtime::{PackedWorld, World};
use std::collections::BTreeMap;
use std::sync::Arc;

const FIRST_INTERVAL_TICKS: u64 = 60;

pub(crate) struct Timeline {
    pub log: Log,
    /// The last tick that the log leads to.
    pub end: u64,
    /// There is always one for tick 0.
    pub keyframes: BTreeMap<u64, Keyframe>,
    /// Doubles whenever the keyframes outgrow their room.
    interval: u64,
    max_bytes: usize,
    /// How much of the log is as a journal last saw it; `None` if none has seen this timeline.
    pub unchanged_bytes: Option<usize>,
}

/// The state right after a step, before any input or edit of its tick.
pub(crate) struct Keyframe {
    pub document: Arc<Project>,
    pub packed: PackedWorld,
    /// Where the log goes on.
    pub log_offset: usize,
}

impl Keyframe {
    fn of(world: &World, log_offset: usize) -> Result<Self> {
        Ok(Self { document: world.document().clone(), packed: world.pack()?, log_offset })
    }

    fn world(&self) -> Result<World> {
        World::unpack(self.document.clone(), &self.packed)
    }
}

impl Timeline {
    pub fn starting_with(world: &World, max_bytes: usize) -> Result<Self> {
        let keyframes = [(0, Keyframe::of(world, 0)?)].into();
        Ok(Self {
            log: Log::default(),
            end: 0,
            keyframes,
            interval: FIRST_INTERVAL_TICKS,
            max_bytes,
            unchanged_bytes: None,
        })
    }

    pub fn bytes(&self) -> usize {
        let packed = || self.keyframes.values().map(|keyframe| &keyframe.packed);
        let earlier = std::iter::once(None).chain(packed().map(Some));
        self.log.bytes() + packed().zip(earlier).map(|(own, earlier)| own.bytes_beside(earlier)).sum::<usize>()
    }

    /// For a world that has just stepped beyond the end.
    pub fn extend(&mut self, world: &World) -> Result<()> {
        self.end = world.tick();
        self.keep_if_due(world, self.log.bytes())
    }

    fn keep_if_due(&mut self, world: &World, log_offset: usize) -> Result<()> {
        let tick = world.tick();
        if self.max_bytes == 0 || !tick.is_multiple_of(self.interval) || self.keyframes.contains_key(&tick) {
            return Ok(());
        }
        self.keyframes.insert(tick, Keyframe::of(world, log_offset)?);
        while self.bytes() > self.max_bytes && self.keyframes.len() > 1 {
            self.interval *= 2;
            self.keyframes.retain(|tick, _| tick.is_multiple_of(self.interval));
        }
        Ok(())
    }

    fn keyframe_for(&self, tick: u64) -> &Keyframe {
        self.keyframes.range(..=tick).next_back().expect("tick 0 has one").1
    }

    pub fn first_world(&self) -> Result<World> {
        self.keyframe_for(0).world()
    }

    /// Leaves `world` at `tick`, with the edits of that tick but not its inputs. What it said on the way is dropped.
    pub fn replay(&mut self, world: &mut World, tick: u64) -> Result<()> {
        let keyframe = self.keyframe_for(tick);
        let mut offset = keyframe.log_offset;
        world.give_way_to(keyframe.world()?);
        loop {
            let (now, start) = (world.tick(), std::mem::replace(&mut offset, self.log.bytes()));
            for (at, logged) in self.log.read(start) {
                if logged.tick > now {
                    offset = at;
                    break;
                }
                if now < tick || logged.is_edit() {
                    world.input(logged.input)?;
                }
            }
            world.take_input_log();
            if now == tick || world.has_ended() {
                world.take_console();
                world.take_happenings();
                world.take_breakpoint_hit();
                return Ok(());
            }
            world.step()?;
            self.keep_if_due(world, offset)?;
        }
    }

    /// As `replay`, and then queues the inputs that wait for the next step.
    pub fn replay_whole(&mut self, world: &mut World, tick: u64) -> Result<()> {
        self.replay(world, tick)?;
        let later = self.log.read(self.keyframe_for(tick).log_offset).map(|(_, logged)| logged);
        for waiting in later.filter(|logged| logged.tick == tick && !logged.is_edit()) {
            // A later edit of that tick may have removed the action.
            world.input(waiting.input).ok();
        }
        world.take_input_log();
        Ok(())
    }

    /// The log of a run that has been rewound to `tick`.
    pub fn log_up_to(&self, tick: u64) -> Log {
        let mut log = self.log.clone();
        log.cut(self.keyframe_for(tick).log_offset, tick);
        log
    }

    /// Forgets what came after a tick.
    pub fn cut(&mut self, tick: u64) {
        let unchanged = self.log.cut(self.keyframe_for(tick).log_offset, tick);
        self.unchanged_bytes = self.unchanged_bytes.min(Some(unchanged));
        self.keyframes.split_off(&(tick + 1));
        self.end = tick;
    }

    /// Takes on another past from the same start, and keeps the keyframes that the two share.
    pub fn switch_to(&mut self, log: Log, end: u64) {
        let common = self.log.common_bytes(&log);
        self.keyframes.retain(|&tick, keyframe| {
            tick <= end && keyframe.log_offset <= common && log.has_nothing_before(keyframe.log_offset, tick)
        });
        self.unchanged_bytes = self.unchanged_bytes.min(Some(common));
        (self.log, self.end) = (log, end);
    }
}
