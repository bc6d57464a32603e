//! The handle through which calls reach the thread that owns a run.

use crate::recorder::Recorder;
use crate::run::{Run, View};
use crate::thread::{Message, Owner, Signals};
use pinwheel_kit::Shutdown;
use pinwheel_model::{Code, Error, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;
use tokio::sync::oneshot;

pub struct Session {
    /// As it was at the start; `describe` fills in what changes.
    description: pinwheel_proto::Session,
    inbox: mpsc::Sender<Message>,
    signals: Signals,
    ended: Shutdown,
    cancel: OnceLock<Arc<AtomicBool>>,
}

impl Session {
    /// Cancelling `leave` hands the session over. It ends after `idle_limit` without a stream or a call.
    pub fn spawn(
        description: pinwheel_proto::Session,
        mut recorder: Recorder,
        make_run: impl FnOnce(&mut Recorder) -> Result<Run> + Send + 'static,
        idle_limit: Duration,
        leave: Shutdown,
    ) -> Result<Arc<Self>> {
        let (inbox, messages) = mpsc::channel();
        let signals = Signals { view: Default::default(), stop: Shutdown::new(), leave };
        let session =
            Self { description, inbox, signals: signals.clone(), ended: Shutdown::new(), cancel: OnceLock::new() };
        let (ended, span) =
            (session.ended.clone(), tracing::error_span!(parent: None, "session", session = session.id()));
        let thread = std::thread::Builder::new().name(format!("session {}", session.id()));
        let spawned = thread.spawn(move || {
            let (_span, view) = (span.entered(), signals.view.clone());
            let play = || Owner::new(make_run(&mut recorder)?, recorder, signals).work(&messages, idle_limit);
            let error = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err(crashed())).err();
            view.send_modify(|view| (view.ended, view.error) = (true, error));
            ended.cancel();
        });
        spawned.map_err(|error| Error::new(Code::Limit, format!("No thread is left for a session: {error}.")))?;
        Ok(Arc::new(session))
    }

    /// Waits until the run has been made and recorded.
    pub async fn started(&self) -> Result<()> {
        self.cancel.set(self.call(|owner| Ok(owner.run.runtime.cancel_handle())).await?).ok();
        Ok(())
    }

    pub fn id(&self) -> &str {
        &self.description.id
    }

    pub fn describe(&self) -> pinwheel_proto::Session {
        let View { tick, held, last_tick, seed, .. } = *self.signals.view.borrow();
        pinwheel_proto::Session { tick, held, last_tick, seed, ..self.description.clone() }
    }

    /// Runs `job` between two ticks. By the time it is answered, its effect is in the ledger and in the streams.
    pub async fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Owner) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |owner: &mut Owner| {
            let outcome = job(owner);
            answer.send(owner.settle().and(outcome)).ok();
        };
        self.inbox.send(Message::Job(Box::new(job))).ok();
        if let Ok(outcome) = answered.await {
            return outcome;
        }
        self.ended.cancelled().await;
        Err(self.error().unwrap_or_else(|| unknown(self.id())))
    }

    /// For a job that nobody waits for.
    pub fn tell(&self, job: impl FnOnce(&mut Run) + Send + 'static) {
        let job = move |owner: &mut Owner| {
            job(&mut owner.run);
            owner.settle().ok();
        };
        self.inbox.send(Message::Job(Box::new(job))).ok();
    }

    /// Reaches a step while it runs, which a call could not.
    pub fn cancel(&self) {
        self.cancel.get().into_iter().for_each(|flag| flag.store(true, Relaxed));
    }

    pub fn wake(&self) {
        self.inbox.send(Message::Wake).ok();
    }

    pub fn stop(&self) {
        self.signals.stop.cancel();
        self.wake();
    }

    pub fn hand_over(&self) {
        self.signals.leave.cancel();
        self.wake();
    }

    /// Waits for the end, and brings it about if the process is shutting down.
    pub async fn ended(&self) {
        if self.ended.run_until_cancelled(self.signals.leave.cancelled()).await.is_some() {
            self.wake();
        }
        self.ended.cancelled().await;
    }

    pub fn has_ended(&self) -> bool {
        self.signals.view.borrow().ended
    }

    /// Whether it ended here only to go on elsewhere.
    pub fn has_moved(&self) -> bool {
        self.error() == Some(moved())
    }

    fn error(&self) -> Option<Error> {
        self.signals.view.borrow().error.clone()
    }
}

pub fn unknown(id: &str) -> Error {
    Error::new(Code::SessionUnknown, format!("No running session has the id {id:?}."))
}

/// A call that gets this has had no effect, so it can be made again wherever the session is now.
pub fn moved() -> Error {
    Error::new(Code::ServiceUnavailable, "The session is moving to another process.").hint("Try again in a moment.")
}

pub fn crashed() -> Error {
    Error::new(Code::Internal, "The session crashed.").hint("The log of the sessions service has the cause.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ledger::Lease, recorder::Recipe, tenancy::Tenancy};
    use clap::{Args, FromArgMatches};
    use pinwheel_drive::Runtime;
    use pinwheel_model::{IdSource, Project};

    async fn manual_session(data: &tempfile::TempDir) -> Arc<Session> {
        let flags = crate::Config::augment_args(clap::Command::new("test"));
        let flags = flags.get_matches_from(["test", "--data", data.path().to_str().unwrap()]);
        let tenancy =
            Tenancy::new("a".into(), &crate::Config::from_arg_matches(&flags).unwrap(), ([127, 0, 0, 1], 1).into(), 1);
        let recipe = Recipe { is_manual: true, ..Recipe::default() };
        let recorder =
            Recorder::new(pinwheel_kit::random_id(), Lease::default(), recipe.clone(), tenancy.unwrap().into());
        let project = Arc::new(Project::blank("Test", &mut IdSource::new(1)).unwrap());
        let make_run =
            move |_: &mut Recorder| Ok(Run::new(Runtime::new(project, Default::default(), Vec::new())?, &recipe));
        let session =
            Session::spawn(Default::default(), recorder, make_run, Duration::from_secs(3600), Shutdown::new()).unwrap();
        session.started().await.unwrap();
        session
    }

    #[tokio::test]
    async fn a_panic_ends_only_its_own_session() {
        let data = tempfile::tempdir().unwrap();
        let (doomed, other) = (manual_session(&data).await, manual_session(&data).await);
        let views = doomed.call(|owner| Ok(owner.subscribe())).await.unwrap();

        assert_eq!(doomed.call::<()>(|_| panic!("a fault in the engine")).await, Err(crashed()));
        assert!(views.borrow().ended);
        assert_eq!(views.borrow().error, Some(crashed()));

        other.call(|owner| owner.step(3)).await.unwrap();
        assert_eq!(other.describe().tick, 3);
    }

    #[tokio::test]
    async fn a_session_tells_the_seed_that_is_in_force() {
        let data = tempfile::tempdir().unwrap();
        let session = manual_session(&data).await;
        session.call(|owner| owner.run.drive(|runtime| runtime.reset_with_seed(9))).await.unwrap();
        assert_eq!(session.describe().seed, 9);
    }

    #[tokio::test]
    async fn stopping_interrupts_a_long_step() {
        let data = tempfile::tempdir().unwrap();
        let session = manual_session(&data).await;
        let stop = session.signals.stop.clone();
        let step = session.call(move |owner| {
            stop.cancel();
            owner.step(1_000_000)
        });
        assert_eq!(step.await.unwrap_err().code, Code::SessionUnknown);
        session.ended().await;
        assert_eq!(session.describe().tick, 0);
    }
}
