//! The thread that owns a run: it ticks it, does the jobs that calls send, and records both.

use crate::clock::{self, Metronome};
use crate::metrics::METRICS;
use crate::recorder::Recorder;
use crate::run::{Run, View};
use crate::session::moved;
use pinwheel_drive::{Runtime, Stepped};
use pinwheel_kit::Shutdown;
use pinwheel_model::{Code, Error, Result};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// A crash loses no call that was answered, and at most this many ticks that came after it.
const RECORD_INTERVAL_TICKS: u64 = 15;
/// A real-time game with no stream stops ticking this long after its last call, and makes the ticks up at the next.
const DOZE_AFTER: Duration = Duration::from_secs(2);
const CATCH_UP_LIMIT: Duration = Duration::from_secs(5);
/// How long a game with a host waits for anyone to come back.
const LINGER: Duration = Duration::from_secs(120);
const STORE_RETRY: Duration = Duration::from_millis(200);

pub enum Message {
    Job(Box<dyn FnOnce(&mut Owner) + Send>),
    /// One of the signals, or the tenancy, has changed.
    Wake,
}

#[derive(Clone)]
pub struct Signals {
    /// Each receiver is a stream.
    pub view: watch::Sender<View>,
    pub stop: Shutdown,
    pub leave: Shutdown,
}

pub struct Owner {
    pub run: Run,
    recorder: Recorder,
    signals: Signals,
    /// Another process has the session.
    is_fenced: bool,
    /// Its share of the gauge, and the second of the game at which that was worked out.
    history_bytes: i64,
    weighed_at: Option<u64>,
}

impl Owner {
    pub fn new(run: Run, recorder: Recorder, signals: Signals) -> Self {
        Self { run, recorder, signals, is_fenced: false, history_bytes: 0, weighed_at: None }
    }

    pub fn subscribe(&self) -> watch::Receiver<View> {
        self.signals.view.subscribe()
    }

    pub fn step(&mut self, ticks: u32) -> Result<Stepped> {
        self.step_by_hand(|runtime, hook| runtime.step_with(ticks.into(), hook))
    }

    pub fn advance(&mut self, seconds: f64) -> Result<Stepped> {
        self.step_by_hand(|runtime, hook| runtime.advance_with(seconds, hook))
    }

    fn step_by_hand(
        &mut self,
        take: impl FnOnce(&mut Runtime, &dyn Fn(&mut Runtime) -> Result<()>) -> Result<Stepped>,
    ) -> Result<Stepped> {
        if self.run.is_ticking() {
            let error = Error::new(Code::SessionRunning, "The session is running in real time.");
            return Err(error.hint("Hold it first, or create it with the manual clock."));
        }
        let unless_interrupted = |_: &mut Runtime| match () {
            _ if self.signals.stop.is_cancelled() => {
                Err(Error::new(Code::SessionUnknown, "The session was stopped during the step."))
            }
            _ if self.signals.leave.is_cancelled() || !self.recorder.is_secure() => {
                let error = Error::new(Code::ServiceUnavailable, "The step was cut short by a shutdown or an outage.");
                Err(error.hint("Read the tick, and step the rest."))
            }
            _ => Ok(()),
        };
        self.run.step(|runtime| take(runtime, &unless_interrupted))
    }

    pub fn work(mut self, inbox: &mpsc::Receiver<Message>, idle_limit: Duration) -> Result<()> {
        let idle_limit = if self.run.has_host() { idle_limit.min(LINGER) } else { idle_limit };
        let (mut last_used, mut metronome, mut dozing_since) = (Instant::now(), None, None);
        while !self.signals.stop.is_cancelled() && !self.run.runtime.is_over() {
            if self.is_fenced || self.signals.leave.is_cancelled() {
                self.recorder.save_for_handover(&mut self.run).ok();
                return Err(moved());
            }
            if !self.recorder.is_secure() {
                self.settle().ok();
                metronome = None;
                continue;
            }
            let now = Instant::now();
            if self.is_streamed() {
                last_used = now;
            } else if now >= last_used + idle_limit {
                tracing::info!("ending an abandoned session");
                break;
            }

            let is_followed = now < last_used + DOZE_AFTER || !self.run.listeners.is_empty();
            let is_awake = self.is_streamed() || (is_followed && !self.run.has_host());
            let last = metronome.take().filter(|_| self.run.is_ticking());
            if is_awake {
                metronome = last.or_else(|| self.run.is_ticking().then(|| Metronome::starting_at(now)));
            } else if let Some(last) = last.filter(|_| !self.run.has_host()) {
                dozing_since = Some(last.next());
                self.settle().ok();
            }
            if let Some(due) = metronome.as_mut().and_then(|metronome| metronome.take_due(now)) {
                METRICS.lateness.observe((now - due).as_secs_f64());
                self.tick()?;
                METRICS.tick_seconds.observe(now.elapsed().as_secs_f64());
                if self.run.runtime.is_over() {
                    break;
                }
            }

            let wake_at = metronome.as_ref().map_or(last_used + idle_limit, Metronome::next);
            let first = match inbox.recv_timeout(wake_at.saturating_duration_since(Instant::now())) {
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                message => message.ok(),
            };
            // Only the jobs that are waiting now, so that neither calls nor ticks starve the other.
            for message in first.into_iter().chain(inbox.try_iter()).collect::<Vec<_>>() {
                let Message::Job(job) = message else { continue };
                if self.is_fenced || !self.recorder.is_secure() && self.settle().is_err() {
                    break;
                }
                dozing_since.take().map(|since| self.catch_up(since)).transpose()?;
                job(&mut self);
                last_used = Instant::now();
                self.run.runtime.world().failure().cloned().map_or(Ok(()), Err)?;
            }
        }
        let outcome = self.run.stop();
        // Streams hear of this together with the end.
        let last = self.run.view(self.is_streamed());
        self.signals.view.send_if_modified(|view| {
            *view = last;
            false
        });
        outcome
    }

    /// A move breaks streams, which only the clients of a game with a host are sure to open again.
    pub fn can_move_unnoticed(&self) -> bool {
        let Run { runtime, listeners, .. } = &self.run;
        let is_followed = (self.is_streamed() || runtime.looped_ticks().is_some()) && !self.run.has_host();
        !is_followed && listeners.is_empty() && runtime.transactions().next().is_none() && self.recorder.has_record()
    }

    fn is_streamed(&self) -> bool {
        self.signals.view.receiver_count() > 0
    }

    fn tick(&mut self) -> Result<()> {
        let outcome = self.run.step(|runtime| runtime.step(1));
        self.publish();
        outcome?;
        if self.run.runtime.tick().is_multiple_of(RECORD_INTERVAL_TICKS) || !self.run.is_ticking() {
            self.record().ok();
        }
        Ok(())
    }

    /// No input can have come meanwhile, so the run ends up where it would have been.
    fn catch_up(&mut self, since: Instant) -> Result<()> {
        let start = Instant::now();
        for _ in 0..clock::ticks_between(since, start) {
            let is_over = !self.run.is_ticking() || self.run.runtime.is_over() || self.signals.stop.is_cancelled();
            if is_over || !self.recorder.is_secure() || start.elapsed() > CATCH_UP_LIMIT {
                break;
            }
            self.run.step(|runtime| runtime.step(1))?;
        }
        Ok(())
    }

    /// Records the run, and only then shows it.
    pub fn settle(&mut self) -> Result<()> {
        self.record().map(|()| self.publish())
    }

    /// Waits for a store that is away: until it answers, nobody can know whose the session is.
    fn record(&mut self) -> Result<()> {
        let second = Some(self.run.runtime.elapsed() as u64);
        if std::mem::replace(&mut self.weighed_at, second) != second {
            let bytes = self.run.runtime.history_bytes() as i64;
            METRICS.history_bytes.inc_by(bytes - std::mem::replace(&mut self.history_bytes, bytes));
        }
        loop {
            let outcome = self.recorder.save(&mut self.run);
            self.is_fenced = outcome == Err(moved());
            if outcome.is_ok()
                || self.is_fenced
                || self.signals.stop.is_cancelled()
                || self.signals.leave.is_cancelled()
            {
                return outcome;
            }
            std::thread::sleep(STORE_RETRY);
        }
    }

    fn publish(&mut self) {
        let new = self.run.view(self.is_streamed());
        self.signals.view.send_if_modified(|view| {
            let is_news = (view.tick, view.held, view.acknowledged, view.changes)
                != (new.tick, new.held, new.acknowledged, new.changes)
                || view.guests_acknowledged != new.guests_acknowledged;
            *view = new;
            is_news
        });
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        METRICS.history_bytes.dec_by(self.history_bytes);
    }
}
