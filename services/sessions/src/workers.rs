//! A session with scripts runs in a process of its own: this same service, serving just that one.

use crate::directory::{Entry, Home};
use crate::session::moved;
use crate::tenancy::Tenancy;
use crate::watchdog;
use pinwheel_kit::{Service, Shutdown, client, io_error, random_id};
use pinwheel_model::{Code, Error, Result};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::time::timeout;
use tonic::{Response, Status};

/// Holds the id of the worker's session, a slash, and its name as a holder.
pub const WORKER_VARIABLE: &str = "PINWHEEL_WORKER";
const START_LIMIT: Duration = Duration::from_secs(60);
/// A broken connection is noticed before the exit that caused it.
const EXIT_LIMIT: Duration = Duration::from_secs(5);

pub struct Workers {
    executable: PathBuf,
    tenancy: Arc<Tenancy>,
    shutdown: Shutdown,
}

pub struct Worker {
    pub client: client::Sessions,
    /// Once the process has ended, what a call that missed it is told.
    epitaph: watch::Receiver<Option<Error>>,
}

impl Worker {
    /// The worker's own refusal, or else why it gave none.
    pub async fn explain(&self, status: Status) -> Error {
        let error = Service::Sessions.error(status);
        if error != Service::Sessions.unavailable() {
            return error;
        }
        let mut epitaph = self.epitaph.clone();
        let ended = timeout(EXIT_LIMIT, epitaph.wait_for(Option::is_some)).await;
        ended.ok().and_then(|epitaph| epitaph.ok()?.clone()).unwrap_or(error)
    }
}

impl Workers {
    pub fn new(tenancy: Arc<Tenancy>, shutdown: Shutdown) -> Result<Self> {
        // Looked up once: after a rebuild, the system's answer would name the deleted file.
        let executable = std::env::current_exe().map_err(io_error("the executable".as_ref()))?;
        Ok(Self { executable, tenancy, shutdown })
    }

    /// The worker stays only if its first call succeeds.
    pub async fn start<T, Call: Future<Output = Result<Response<T>, Status>>>(
        &self,
        entry: Entry,
        first_call: impl FnOnce(client::Sessions) -> Call,
    ) -> Result<T> {
        let name = random_id();
        let mut process = Command::new(&self.executable)
            .args(std::env::args_os().skip(1))
            .env(WORKER_VARIABLE, format!("{}/{name}", entry.id))
            .envs([("PINWHEEL_ADVERTISE", self.tenancy.address()), ("TOKIO_WORKER_THREADS", "2")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(io_error(&self.executable))?;
        let mut output = BufReader::new(process.stdout.take().expect("it was piped")).lines();
        let address = timeout(START_LIMIT, output.next_line()).await.ok().and_then(|line| line.ok()?);
        let address = address
            .ok_or_else(|| Error::new(Code::ServiceUnavailable, "No process could be started for the session."))?;

        let ((ended, epitaph), entry, stop) = (watch::channel(None), Arc::new(entry), self.shutdown.child_token());
        let abandoned = stop.clone().drop_guard();
        let (tenancy, listing) = (self.tenancy.clone(), entry.clone());
        tokio::spawn(async move {
            let cause = see_out(process, stop, &tenancy, &listing.id, &name).await;
            drop(listing);
            ended.send_replace(Some(cause));
        });

        let worker = Worker { client: client::sessions(client::channel(&address)?), epitaph };
        let answer = match first_call(worker.client.clone()).await {
            Ok(answer) => answer.into_inner(),
            Err(status) => return Err(worker.explain(status).await),
        };
        abandoned.disarm();
        entry.move_in(Home::Worker(worker.into()));
        Ok(answer)
    }
}

async fn see_out(mut process: Child, stop: Shutdown, tenancy: &Tenancy, id: &str, name: &str) -> Error {
    // The worker hands its session over when this closes, so it cannot outlive the service.
    let lifeline = process.stdin.take();
    let exit = stop.run_until_cancelled(process.wait()).await;
    drop(lifeline);
    let exit = match exit {
        Some(exit) => exit.ok(),
        None => timeout(EXIT_LIMIT, process.wait()).await.ok().and_then(Result::ok),
    };
    process.kill().await.ok();
    let verdict = exit.and_then(|exit| watchdog::verdict(exit.code()?));
    if let Some(cause) = &verdict
        && let Ok(Some(lease)) = tenancy.ledger.lease(id).await
        && lease.holder == name
    {
        tenancy.ledger.bury(id, &lease, cause).await.ok();
    }
    tenancy.ledger.retire(name).await.ok();
    verdict.unwrap_or_else(|| {
        if exit.is_some_and(|exit| exit.success()) { moved() } else { Service::Sessions.unavailable() }
    })
}
