//! A session with scripts runs in a process of its own: this same service, serving just that one.

use crate::directory::Directory;
use crate::watchdog;
use pinwheel_kit::{Service, Shutdown, client, io_error};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{CreateSessionRequest, Session};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;
use tokio::sync::watch;
use tokio::time::timeout;
use tonic::Status;

pub const WORKER_VARIABLE: &str = "PINWHEEL_WORKER";
const START_LIMIT: Duration = Duration::from_secs(60);
/// A broken connection is noticed before the exit that caused it.
const EXIT_LIMIT: Duration = Duration::from_secs(5);

pub struct Workers {
    executable: PathBuf,
    by_session: watch::Sender<BTreeMap<String, Worker>>,
    /// Each worker that is starting holds a clone.
    starting: Arc<()>,
    directory: Arc<Directory>,
    shutdown: Shutdown,
}

#[derive(Clone)]
pub struct Worker {
    pub client: client::Sessions,
    /// Once the process has ended, what a call that missed it is told.
    epitaph: watch::Receiver<Option<Error>>,
}

impl Worker {
    /// The worker's own refusal, or else why it gave none.
    pub async fn explain(mut self, status: Status) -> Error {
        let error = Service::Sessions.error(status);
        if error != Service::Sessions.unavailable() {
            return error;
        }
        let ended = timeout(EXIT_LIMIT, self.epitaph.wait_for(Option::is_some)).await;
        ended.ok().and_then(|epitaph| epitaph.ok()?.clone()).unwrap_or(error)
    }
}

impl Workers {
    pub fn new(directory: Arc<Directory>, shutdown: Shutdown) -> Result<Self> {
        // Looked up once: after a rebuild, the system's answer would name the deleted file.
        let executable = std::env::current_exe().map_err(io_error("the executable".as_ref()))?;
        Ok(Self { executable, by_session: watch::Sender::default(), starting: Arc::default(), directory, shutdown })
    }

    pub fn all(&self) -> BTreeMap<String, Worker> {
        self.by_session.borrow().clone()
    }

    pub fn count(&self) -> usize {
        self.by_session.borrow().len() + Arc::strong_count(&self.starting) - 1
    }

    pub fn find(&self, session: &str) -> Option<Worker> {
        self.by_session.borrow().get(session).cloned()
    }

    pub fn forget(&self, session: &str) {
        self.by_session.send_modify(|all| drop(all.remove(session)));
    }

    pub async fn start(&self, request: CreateSessionRequest) -> Result<Session> {
        let _starting = self.starting.clone();
        let mut process = Command::new(&self.executable)
            .args(std::env::args_os().skip(1))
            .envs([(WORKER_VARIABLE, "true"), ("TOKIO_WORKER_THREADS", "2")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(io_error(&self.executable))?;
        let mut output = BufReader::new(process.stdout.take().expect("it was piped")).lines();
        let address = timeout(START_LIMIT, output.next_line()).await.ok().and_then(|line| line.ok()?);
        let address = address
            .ok_or_else(|| Error::new(Code::ServiceUnavailable, "No process could be started for the session."))?;

        let ((ended, epitaph), (created, session_id)) =
            (watch::channel(None), tokio::sync::oneshot::channel::<String>());
        let (all, directory, shutdown) = (self.by_session.clone(), self.directory.clone(), self.shutdown.clone());
        let stop = shutdown.child_token();
        let abandoned = stop.clone().drop_guard();
        tokio::spawn(async move {
            // The worker shuts down when this closes, so it cannot outlive the service.
            let lifeline = process.stdin.take();
            let exit = stop.run_until_cancelled(process.wait()).await;
            drop(lifeline);
            let exit = match exit {
                Some(exit) => exit.ok(),
                None => timeout(EXIT_LIMIT, process.wait()).await.ok().and_then(Result::ok),
            };
            drop(process);
            let failure =
                exit.is_none_or(|exit| !exit.success()).then(|| watchdog::cause(exit.and_then(|exit| exit.code())));
            ended.send_replace(failure.or_else(|| Some(Error::new(Code::SessionUnknown, "The session has ended."))));
            if let Ok(id) = session_id.await {
                all.send_modify(|all| drop(all.remove(&id)));
                directory.strike_off(id).await;
            }
        });

        let worker = Worker { client: client::sessions(client::channel(&address)?), epitaph };
        let session = match worker.client.clone().create(request).await {
            Ok(session) => session.into_inner(),
            Err(status) => return Err(worker.explain(status).await),
        };
        abandoned.disarm();
        self.by_session.send_modify(|all| drop(all.insert(session.id.clone(), worker)));
        created.send(session.id.clone()).ok();
        Ok(session)
    }
}
