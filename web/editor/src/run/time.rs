//! The time bar: going back and forth through a run, looping its last seconds, and saving it as a test.

use crate::command::require;
use crate::console::Notice;
use crate::tabs::Tab;
use crate::{Editor, Effect};
use pinwheel_model::Result;
use pinwheel_proto::{PlaySeek, TickRange, play_request::Kind};

const TICKS_PER_SECOND: u64 = pinwheel_logic::TICKS_PER_SECOND as u64;
const LOOP_SECONDS: [u32; 5] = [1, 2, 5, 10, 30];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeCommand {
    Back,
    Forward,
    ToggleLoop,
    /// Sets its length in seconds, and starts it anew if it is running.
    LoopLength(u32),
    SaveAsTest,
}

#[derive(Default)]
pub(super) struct Time {
    last_tick: u64,
    looped: Option<TickRange>,
    /// Where the user wants to be, until the session is there.
    wanted: Option<u64>,
    is_unsent: bool,
    /// The sequence number of the last seek. One is on its way at a time, so a quick drag builds no backlog.
    last_seek: u64,
}

impl Time {
    pub fn follow(&mut self, last_tick: u64, looped: Option<TickRange>, acknowledged: u64) {
        (self.last_tick, self.looped) = (last_tick, looped);
        self.wanted.take_if(|_| !self.is_unsent && acknowledged >= self.last_seek);
    }

    /// For a new connection, which has no seek on its way.
    pub fn start_over(&mut self) {
        (self.last_seek, self.is_unsent) = (0, self.wanted.is_some());
    }

    pub fn is_looping(&self) -> bool {
        self.looped.is_some()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimeBar {
    pub tick: u64,
    pub last_tick: u64,
    /// Where the loop starts, as a share of the bar.
    pub loop_start: Option<f64>,
    /// Such as "0:02.50".
    pub now: String,
    pub length: String,
}

fn clock(tick: u64) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

impl Editor {
    /// The Game tab has it during a run, and any other while the run is held or loops.
    pub fn time_bar(&self) -> Option<TimeBar> {
        let run = self.run.as_ref().filter(|run| self.tab == Tab::Game || run.is_held || run.time.is_looping())?;
        let (tick, looped) = (run.time.wanted.unwrap_or(run.tick), run.time.looped);
        let last_tick = looped.map_or(run.time.last_tick, |looped| looped.end).max(tick);
        let loop_start = looped.map(|looped| looped.start as f64 / last_tick as f64);
        Some(TimeBar { tick, last_tick, loop_start, now: clock(tick), length: clock(last_tick) })
    }

    /// Holds the run, and shows it at this tick.
    pub fn scrub_to(&mut self, tick: u64) {
        self.hold();
        self.leave_breakpoint();
        if let Some(time) = self.run.as_mut().map(|run| &mut run.time) {
            (time.wanted, time.is_unsent) = (Some(tick.min(time.last_tick)), true);
        }
    }

    pub(crate) fn hold(&mut self) {
        if self.run.as_ref().is_some_and(|run| !run.is_held) {
            self.toggle_hold();
        }
    }

    pub(super) fn send_seek_when_free(&mut self) {
        if self.run.as_ref().is_some_and(|run| run.acknowledged >= run.time.last_seek) {
            self.send_seek();
        }
    }

    pub(super) fn send_seek(&mut self) {
        let Some(run) = &mut self.run else { return };
        if let Some(tick) = run.time.wanted.filter(|_| std::mem::take(&mut run.time.is_unsent)) {
            run.sent += 1;
            run.time.last_seek = run.sent;
            let seek = PlaySeek { sequence: run.sent, tick };
            self.send(Kind::Seek(seek));
        }
    }

    pub fn open_loop_menu(&mut self, at: pinwheel_geometry::DVec2) {
        let item = |seconds| {
            let command = crate::Command::Time(TimeCommand::LoopLength(seconds));
            crate::popup::MenuItem::new(format!("Last {seconds} s"), command).current(seconds == self.loop_seconds)
        };
        self.open_popup("Loop", at, false, LOOP_SECONDS.map(item).into());
    }

    pub(crate) fn check_time_command(&self, command: TimeCommand) -> Result<()> {
        let Some(run) = &self.run else { return require(false, "Nothing is playing.") };
        let has_past = run.time.wanted.unwrap_or(run.tick) > 0;
        match command {
            TimeCommand::Back => require(has_past, "This is the start."),
            TimeCommand::ToggleLoop => require(has_past || run.time.is_looping(), "Play for a moment first."),
            TimeCommand::Forward | TimeCommand::LoopLength(_) | TimeCommand::SaveAsTest => Ok(()),
        }
    }

    pub(crate) fn run_time_command(&mut self, command: TimeCommand) {
        let Some(run) = &self.run else { return };
        let (tick, is_looping) = (run.time.wanted.unwrap_or(run.tick), run.time.is_looping());
        match command {
            TimeCommand::Back => self.scrub_to(tick.saturating_sub(1)),
            TimeCommand::Forward if tick < run.time.last_tick && !is_looping => self.scrub_to(tick + 1),
            TimeCommand::Forward => {
                self.hold();
                self.leave_breakpoint();
                self.send_after_seek(Kind::Step(1));
            }
            TimeCommand::ToggleLoop if is_looping => self.send(Kind::LoopTicks(0)),
            TimeCommand::ToggleLoop => self.start_loop(),
            TimeCommand::LoopLength(seconds) => {
                self.loop_seconds = seconds;
                if is_looping {
                    self.start_loop();
                }
            }
            TimeCommand::SaveAsTest => self.send_after_seek(Kind::Record(true)),
        }
    }

    fn send_after_seek(&mut self, request: Kind) {
        self.send_seek();
        self.send(request);
    }

    fn start_loop(&mut self) {
        self.release_game_keys();
        self.send_after_seek(Kind::LoopTicks(self.loop_seconds * TICKS_PER_SECOND as u32));
        if self.run.as_ref().is_some_and(|run| run.is_held) {
            self.toggle_hold();
        }
    }

    pub(super) fn save_scenario(&mut self, json: String) {
        let name = format!("{}.scenario.json", self.project.name());
        self.console.notice = Some(Notice::plain("Saved the run. `pinwheel test` plays it again."));
        self.effects.push(Effect::Download { name, text: json });
    }
}
