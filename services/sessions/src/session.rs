//! The thread that owns a run, and the handle through which calls reach it.

use crate::clock::Metronome;
use crate::run::{Run, View};
use pinwheel_drive::{Runtime, Stepped};
use pinwheel_kit::Shutdown;
use pinwheel_model::{Code, Error, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};
use tokio::sync::{oneshot, watch};

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

pub struct Session {
    /// As it was at the start; `describe` fills in what changes.
    description: pinwheel_proto::Session,
    jobs: mpsc::Sender<Job>,
    /// Each receiver is a stream.
    view: watch::Sender<View>,
    stop: Shutdown,
    ended: Shutdown,
    cancel: OnceLock<Arc<AtomicBool>>,
}

pub struct Worker {
    pub run: Run,
    view: watch::Sender<View>,
    stop: Shutdown,
}

impl Session {
    /// Cancelling `stop` ends the session. So does `idle_limit` without a stream or a call.
    pub async fn start(
        description: pinwheel_proto::Session,
        make_run: impl FnOnce() -> Result<Run> + Send + 'static,
        idle_limit: Duration,
        stop: Shutdown,
    ) -> Result<Arc<Self>> {
        let (jobs, inbox) = mpsc::channel();
        let session = Self {
            description,
            jobs,
            view: watch::Sender::default(),
            stop,
            ended: Shutdown::new(),
            cancel: OnceLock::new(),
        };
        let (view, stop, ended) = (session.view.clone(), session.stop.clone(), session.ended.clone());
        let thread = std::thread::Builder::new().name(format!("session {}", session.id()));
        let spawned = thread.spawn(move || {
            let play = || Worker { run: make_run()?, view: view.clone(), stop }.work(&inbox, idle_limit);
            let error = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err(crashed())).err();
            view.send_modify(|view| (view.ended, view.error) = (true, error));
            ended.cancel();
        });
        spawned.map_err(|error| Error::new(Code::Limit, format!("No thread is left for a session: {error}.")))?;
        session.cancel.set(session.call(|worker| Ok(worker.run.runtime.cancel_handle())).await?).ok();
        Ok(Arc::new(session))
    }

    pub fn id(&self) -> &str {
        &self.description.id
    }

    pub fn describe(&self) -> pinwheel_proto::Session {
        let view = self.view.borrow();
        pinwheel_proto::Session {
            tick: view.tick,
            held: view.held,
            last_tick: view.last_tick,
            seed: view.seed,
            ..self.description.clone()
        }
    }

    /// Runs `job` between two ticks. Streams and `describe` show its effect by the time it is answered.
    pub async fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |worker: &mut Worker| {
            let outcome = job(worker);
            worker.publish();
            answer.send(outcome).ok();
        };
        self.jobs.send(Box::new(job)).ok();
        if let Ok(outcome) = answered.await {
            return outcome;
        }
        self.ended.cancelled().await;
        Err(self.view.borrow().error.clone().unwrap_or_else(|| unknown(self.id())))
    }

    pub async fn subscribe(&self) -> Result<watch::Receiver<View>> {
        let mut views = self.call(|worker| Ok(worker.view.subscribe())).await?;
        views.mark_changed();
        Ok(views)
    }

    /// Reaches a step while it runs, which a call could not.
    pub fn cancel(&self) {
        self.cancel.get().into_iter().for_each(|flag| flag.store(true, Relaxed));
    }

    pub fn stop(&self) {
        self.stop.cancel();
        self.jobs.send(Box::new(|_| ())).ok();
    }

    /// Waits for the end, and brings it about if the process is shutting down.
    pub async fn ended(&self) {
        if self.ended.run_until_cancelled(self.stop.cancelled()).await.is_some() {
            self.stop();
        }
        self.ended.cancelled().await;
    }

    pub fn has_ended(&self) -> bool {
        self.view.borrow().ended
    }
}

impl Worker {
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
        let unless_stopped = |_: &mut Runtime| match self.stop.is_cancelled() {
            true => Err(Error::new(Code::SessionUnknown, "The session was stopped during the step.")),
            false => Ok(()),
        };
        self.run.step(|runtime| take(runtime, &unless_stopped))
    }

    fn work(mut self, inbox: &mpsc::Receiver<Job>, idle_limit: Duration) -> Result<()> {
        let mut last_used = Instant::now();
        let mut metronome = None;
        while !self.stop.is_cancelled() && !self.run.runtime.is_over() {
            let now = Instant::now();
            if self.view.receiver_count() > 0 {
                last_used = now;
            } else if now >= last_used + idle_limit {
                tracing::info!("ending an abandoned session");
                break;
            }

            metronome = self.run.is_ticking().then(|| metronome.unwrap_or(Metronome::starting_at(now)));
            if metronome.as_mut().is_some_and(|metronome| metronome.take_due(now)) {
                let outcome = self.run.step(|runtime| runtime.step(1));
                self.publish();
                outcome?;
                if self.run.runtime.is_over() {
                    break;
                }
            }

            let wake_at = metronome.as_ref().map_or(last_used + idle_limit, Metronome::next);
            let first = match inbox.recv_timeout(wake_at.saturating_duration_since(Instant::now())) {
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                job => job.ok(),
            };
            // Only the jobs that are waiting now, so that neither calls nor ticks starve the other.
            for job in first.into_iter().chain(inbox.try_iter()).collect::<Vec<_>>() {
                job(&mut self);
                last_used = Instant::now();
                self.run.runtime.world().failure().cloned().map_or(Ok(()), Err)?;
            }
        }
        let outcome = self.run.stop();
        // Streams hear of this together with the end.
        let last = self.run.view(self.view.receiver_count() > 0);
        self.view.send_if_modified(|view| {
            *view = last;
            false
        });
        outcome
    }

    fn publish(&mut self) {
        let new = self.run.view(self.view.receiver_count() > 0);
        self.view.send_if_modified(|view| {
            let is_news = (view.tick, view.held, view.acknowledged, view.changes)
                != (new.tick, new.held, new.acknowledged, new.changes);
            *view = new;
            is_news
        });
    }
}

pub fn unknown(id: &str) -> Error {
    Error::new(Code::SessionUnknown, format!("No running session has the id {id:?}."))
}

pub fn crashed() -> Error {
    Error::new(Code::Internal, "The session crashed.").hint("The log of the sessions service has the cause.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pinwheel_model::{IdSource, Project};

    async fn manual_session() -> Arc<Session> {
        let project = Arc::new(Project::blank("Test", &mut IdSource::new(1)).unwrap());
        let make_run =
            || Ok(Run::new(Runtime::new(project, Default::default(), Vec::new())?, pinwheel_proto::Clock::Manual));
        Session::start(Default::default(), make_run, Duration::from_secs(3600), Shutdown::new()).await.unwrap()
    }

    #[tokio::test]
    async fn a_panic_ends_only_its_own_session() {
        let (doomed, other) = (manual_session().await, manual_session().await);
        let views = doomed.subscribe().await.unwrap();

        assert_eq!(doomed.call::<()>(|_| panic!("a fault in the engine")).await, Err(crashed()));
        assert!(views.borrow().ended);
        assert_eq!(views.borrow().error, Some(crashed()));

        other.call(|worker| worker.step(3)).await.unwrap();
        assert_eq!(other.describe().tick, 3);
    }

    #[tokio::test]
    async fn a_session_tells_the_seed_that_is_in_force() {
        let session = manual_session().await;
        session.call(|worker| worker.run.drive(|runtime| runtime.reset_with_seed(9))).await.unwrap();
        assert_eq!(session.describe().seed, 9);
    }

    #[tokio::test]
    async fn stopping_interrupts_a_long_step() {
        let session = manual_session().await;
        let step = session.call(|worker| {
            worker.stop.cancel();
            worker.step(1_000_000)
        });
        assert_eq!(step.await.unwrap_err().code, Code::SessionUnknown);
        session.ended().await;
        assert_eq!(session.describe().tick, 0);
    }
}
