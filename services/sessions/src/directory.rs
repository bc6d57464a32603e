//! Which sessions exist: this process's in memory, and every process's in the store.

use crate::session::{self, Session};
use pinwheel_kit::store::Store;
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto as proto;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

const RENEWAL: Duration = Duration::from_secs(5);
/// How long the entry of a process that was killed stays listed.
const ENTRY_LIFETIME: Duration = Duration::from_secs(15);

pub struct Directory {
    store: Store,
    local: watch::Sender<BTreeMap<String, Arc<Session>>>,
    max_sessions: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "proto::Session", rename_all = "camelCase")]
struct Entry {
    id: String,
    project_id: String,
    project_name: String,
    document_hash: String,
    seed: u64,
    clock: i32,
    tick: u64,
    held: bool,
    #[serde(default)]
    last_tick: u64,
    #[serde(skip)]
    repairs: Vec<proto::Error>,
}

impl Directory {
    /// A worker shares the store of the process that started it, whose entries are not left over.
    pub async fn open(store: Store, max_sessions: usize, is_worker: bool) -> Result<Self> {
        let directory = Self { store, local: watch::Sender::default(), max_sessions };
        if !directory.store.is_shared() && !is_worker {
            for left_over in directory.list().await? {
                directory.store.remove(left_over.id).await?;
            }
        }
        Ok(directory)
    }

    /// Lists the session until it ends. Games go on while the store is down, and are listed again when it is back.
    pub async fn add(self: &Arc<Self>, session: Arc<Session>) -> Result<()> {
        let added = self.local.send_if_modified(|local| {
            let has_room = local.values().filter(|other| !other.has_ended()).count() < self.max_sessions;
            has_room && local.insert(session.id().to_owned(), session.clone()).is_none()
        });
        if !added {
            return Err(self.full());
        }

        let (listed, is_listed) = tokio::sync::oneshot::channel();
        let directory = self.clone();
        tokio::spawn(async move {
            directory.write_entry(&session).await;
            listed.send(()).ok();
            while tokio::time::timeout(RENEWAL, session.ended()).await.is_err() {
                directory.write_entry(&session).await;
            }
            directory.store.remove(session.id().to_owned()).await.ok();
            directory.local.send_modify(|local| drop(local.remove(session.id())));
            tracing::info!(id = session.id(), "a session ended");
        });
        is_listed.await.ok();
        Ok(())
    }

    fn full(&self) -> Error {
        let message = format!("The server already runs {} sessions, which is its limit.", self.max_sessions);
        Error::new(Code::Limit, message).hint("Stop one first.")
    }

    /// Whether one more fits beside the sessions that workers have.
    pub fn check_room(&self, in_workers: usize) -> Result<()> {
        let own = self.local.borrow().values().filter(|session| !session.has_ended()).count();
        (own + in_workers < self.max_sessions).then_some(()).ok_or_else(|| self.full())
    }

    /// For the session of a worker that could not say so itself.
    pub async fn strike_off(&self, id: String) {
        self.store.remove(id).await.ok();
    }

    /// Waits until a session has come and gone.
    pub async fn served(&self) {
        let mut local = self.local.subscribe();
        local.changed().await.ok();
        local.wait_for(BTreeMap::is_empty).await.ok();
    }

    pub fn find(&self, id: &str) -> Result<Arc<Session>> {
        self.local.borrow().get(id).cloned().ok_or_else(|| session::unknown(id))
    }

    pub async fn list(&self) -> Result<Vec<proto::Session>> {
        let entries = self.store.values().await?;
        let parse = |entry: &String| Entry::deserialize(&mut serde_json::Deserializer::from_str(entry)).ok();
        let mut sessions: BTreeMap<_, _> = entries.iter().filter_map(parse).map(|it| (it.id.clone(), it)).collect();
        for (id, session) in self.local.borrow().iter() {
            if session.has_ended() {
                sessions.remove(id);
            } else {
                sessions.insert(id.clone(), session.describe());
            }
        }
        Ok(sessions.into_values().collect())
    }

    pub async fn removed(&self, id: &str) {
        self.local.subscribe().wait_for(|local| !local.contains_key(id)).await.ok();
    }

    pub async fn emptied(&self) {
        self.local.subscribe().wait_for(BTreeMap::is_empty).await.ok();
    }

    async fn write_entry(&self, session: &Session) {
        let entry =
            Entry::serialize(&session.describe(), serde_json::value::Serializer).expect("an entry is plain data");
        self.store.put(session.id().to_owned(), entry.to_string(), ENTRY_LIFETIME).await.ok();
    }
}
