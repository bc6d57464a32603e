//! Finding the process that has a session, or that should get a new one.

use crate::directory::Home;
use crate::ledger;
use crate::placement::Loads;
use crate::replica::Replica;
use crate::session::{Session, moved, unknown};
use crate::workers::Worker;
use pinwheel_kit::{Service, client};
use pinwheel_model::{Code, Error, Result};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::time::{Instant, sleep, timeout};
use tonic::{Request, Response, Status};

/// Marks a call from another replica, which is never sent on.
pub const FORWARDED: &str = "pinwheel-forwarded";
/// Long enough for the lease of a dead process to run out.
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY_DELAY: Duration = Duration::from_millis(25);
const LIFE_CHECK_INTERVAL: Duration = Duration::from_millis(500);

pub struct Router {
    pub replica: Arc<Replica>,
    /// By address. Each session that a peer is creating for this replica holds a clone of the token.
    peers: Mutex<BTreeMap<String, (client::Sessions, Arc<()>)>>,
}

pub enum Route {
    Here(Arc<Session>),
    Away(Away),
}

#[derive(Clone)]
pub enum Away {
    Worker(Arc<Worker>),
    /// With the name of the process that holds the session.
    Peer(Box<client::Sessions>, String),
}

/// Work that a caller's giving up must not leave half done.
pub async fn see_through<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    let id = pinwheel_kit::request_id::adopt(pinwheel_kit::request_id::current().as_deref());
    let task = tokio::spawn(pinwheel_kit::request_id::scope(id, work));
    task.await.map_err(|error| Error::new(Code::Internal, format!("The {error}.")))?
}

pub fn forwarded<T>(message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert(FORWARDED, tonic::metadata::MetadataValue::from_static("1"));
    request
}

impl Away {
    pub fn client(&self) -> client::Sessions {
        match self {
            Self::Worker(worker) => worker.client.clone(),
            Self::Peer(client, _) => (**client).clone(),
        }
    }

    pub async fn explain(self, status: Status) -> Error {
        match self {
            Self::Worker(worker) => worker.explain(status).await,
            Self::Peer(..) => Service::Sessions.error(status),
        }
    }
}

impl Router {
    pub fn new(replica: Arc<Replica>) -> Self {
        Self { replica, peers: Mutex::default() }
    }

    /// Makes a call again for as long as its session is on the move. A game that loses its store answers no call.
    pub async fn persist<T, Attempt: Future<Output = Result<T>>>(
        &self,
        mut attempt: impl FnMut() -> Attempt,
    ) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let outcome = tokio::select! { outcome = attempt() => outcome, error = self.lapse() => Err(error) };
            match outcome {
                Err(error) if error == moved() && Instant::now() < deadline => sleep(RETRY_DELAY).await,
                outcome => return outcome,
            }
        }
    }

    async fn lapse(&self) -> Error {
        loop {
            sleep(LIFE_CHECK_INTERVAL).await;
            if let Err(error) = self.replica.tenancy.term() {
                return error;
            }
        }
    }

    pub async fn route(&self, id: &str, may_forward: bool) -> Result<Route> {
        let Replica { directory, tenancy, workers, .. } = &*self.replica;
        let home = directory.settled(id).await;
        tenancy.term()?;
        match home {
            Some(Home::Thread(session)) => return Ok(Route::Here(session)),
            Some(Home::Worker(worker)) => return Ok(Route::Away(Away::Worker(worker))),
            _ if !ledger::is_id(id) => return Err(unknown(id)),
            _ => {}
        }
        let Some(lease) = tenancy.ledger.lease(id).await? else {
            // After an outage, its holder may be about to write it again.
            let otherwise = if tenancy.is_sure_of_deaths() { unknown(id) } else { moved() };
            return Err(tenancy.ledger.epitaph(id).await?.unwrap_or(otherwise));
        };
        let holders = tenancy.ledger.holders().await?;
        match holders.get(&lease.holder) {
            Some(holder) if may_forward && workers.is_some() && holder.address != tenancy.address() => {
                self.peers
                    .lock()
                    .expect("nothing panics under it")
                    .retain(|address, _| holders.values().any(|it| it.address == *address));
                return Ok(Route::Away(Away::Peer(self.peer(&holder.address)?.0.into(), lease.holder)));
            }
            Some(_) if workers.is_none() && lease.holder != tenancy.name => {
                return Err(Error::new(Code::ServiceUnavailable, "Another process has taken the session."));
            }
            // A replica that is full leaves it to the others.
            None if self.replica.may_take(&lease)
                && let Ok(Some(entry)) = directory.reserve(id) =>
            {
                see_through(self.replica.clone().adopt(entry, lease, false)).await?;
            }
            _ => {}
        }
        Err(moved())
    }

    fn peer(&self, address: &str) -> Result<(client::Sessions, Arc<()>)> {
        let mut peers = self.peers.lock().expect("nothing panics under it");
        if !peers.contains_key(address) {
            peers.insert(address.into(), (client::sessions(client::channel(address)?), Arc::default()));
        }
        Ok(peers[address].clone())
    }

    /// Waits for the answer, unless the process that should give it is found dead first.
    pub async fn relay<T>(&self, away: Away, call: impl Future<Output = Result<Response<T>, Status>>) -> Result<T> {
        tokio::select! {
            answer = call => match answer {
                Ok(response) => Ok(response.into_inner()),
                Err(status) => Err(away.clone().explain(status).await),
            },
            () = death_of(away.clone(), self.replica.ledger().clone()) => Err(Service::Sessions.unavailable()),
        }
    }

    /// The replica for a new session, unless it is this one. It counts as loaded for as long as the token lives.
    pub async fn least_loaded_peer(&self) -> Result<Option<(client::Sessions, Arc<()>)>> {
        let (ledger, own) = (self.replica.ledger(), self.replica.tenancy.address());
        let holders = ledger.holders().await?;
        if holders.values().all(|holder| holder.address == own) {
            return Ok(None);
        }
        let mut loads = Loads::new(&holders, &ledger.leases().await?);
        loads.add(own, self.replica.directory.starting());
        for (address, (_, token)) in self.peers.lock().expect("nothing panics under it").iter() {
            loads.add(address, Arc::strong_count(token) - 1);
        }
        loads.place(own).filter(|address| address != own).map(|address| self.peer(&address)).transpose()
    }

    /// Moves a session that is about to get its first script into a worker, and answers whether it did.
    pub async fn isolate(&self, session: &Session) -> Result<bool> {
        if session.call(|owner| Ok(!owner.can_move_unnoticed())).await? {
            return Ok(false);
        }
        let (id, replica) = (session.id(), &self.replica);
        session.hand_over();
        timeout(PATIENCE, replica.directory.removed(id)).await.ok();
        if let Some(entry) = replica.directory.reserve(id)?
            && let Some(lease) = replica.ledger().lease(id).await?
        {
            see_through(replica.clone().adopt(entry, lease, true)).await?;
        }
        Ok(true)
    }
}

/// A frozen or cut-off peer leaves its connections open.
pub async fn death_of(away: Away, ledger: ledger::Ledger) {
    let Away::Peer(_, name) = away else { return std::future::pending().await };
    loop {
        sleep(LIFE_CHECK_INTERVAL).await;
        if ledger.holders().await.is_ok_and(|holders| !holders.contains_key(&name)) {
            return;
        }
    }
}
