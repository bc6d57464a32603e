//! What the replicas share: which processes are alive, which of them holds each session, and each session's record.

mod folder;
mod redis;

use pinwheel_kit::blocking;
use pinwheel_kit::store::{Store, StoreConfig};
use pinwheel_model::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// How long a process counts as alive in Redis after it last said so.
pub const LEASE_TIME: Duration = Duration::from_secs(3);
const EPITAPH_TIME: Duration = Duration::from_secs(120);
/// The part of a record that is appended to.
pub const JOURNAL: &str = "journal";
/// Enough for the last position in a journal.
const TAIL_BYTES: usize = 2048;

/// A process that may hold sessions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    /// Of the replica. A worker is reached through the one that started it.
    pub address: String,
    /// 0 for a worker, which takes no other session.
    pub capacity: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lease {
    /// Counts the changes of hands.
    pub epoch: u64,
    /// Empty once the session has been handed over.
    pub holder: String,
}

impl Lease {
    pub fn passed_to(&self, holder: &str) -> Self {
        Self { epoch: self.epoch + 1, holder: holder.into() }
    }

    fn parse(text: &str) -> Option<Self> {
        let (epoch, holder) = text.split_once('-')?;
        Some(Self { epoch: epoch.parse().ok()?, holder: holder.into() })
    }

    fn text(&self) -> String {
        format!("{}-{}", self.epoch, self.holder)
    }
}

pub enum Write {
    /// To a journal that has this many bytes. It must come first.
    Append(usize, Vec<u8>),
    Put(String, Vec<u8>),
    Remove(String),
}

#[derive(Debug, PartialEq)]
pub enum Written {
    Whole,
    /// The store has lost some of the record, or all of it.
    Behind,
    /// The session has another holder.
    Fenced,
}

pub type Record = BTreeMap<String, Vec<u8>>;

#[derive(Clone)]
pub struct Ledger {
    backend: Backend,
    epitaphs: Store,
}

#[derive(Clone)]
enum Backend {
    Redis(Arc<redis::Redis>),
    Folder(Arc<folder::Folder>),
}

macro_rules! delegate {
    ($self:ident.$method:ident($($argument:ident),*)) => {
        match $self.backend.clone() {
            Backend::Redis(redis) => redis.$method($(&$argument),*).await,
            Backend::Folder(folder) => {
                $(let $argument = $argument.to_owned();)*
                blocking(move || folder.$method($(&$argument),*)).await
            }
        }
    };
}

/// An id is part of keys and paths.
pub fn is_id(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl Ledger {
    pub fn open(config: &StoreConfig) -> Result<Self> {
        let epitaphs = Store::open(config, "sessions")?;
        let backend = match epitaphs.redis() {
            Some((connection, prefix)) => Backend::Redis(redis::Redis::new(connection, prefix).into()),
            None => Backend::Folder(folder::Folder::open(config.data.join("sessions"))?.into()),
        };
        Ok(Self { backend, epitaphs })
    }

    /// A folder knows who is alive by file locks, which need no renewal and cannot lapse.
    pub fn has_expiring_leases(&self) -> bool {
        matches!(self.backend, Backend::Redis(_))
    }

    pub async fn ping(&self) -> Result<()> {
        self.epitaphs.ping().await
    }

    /// Answers whether the process counted as alive until now.
    pub async fn announce(&self, name: &str, holder: &Holder) -> Result<bool> {
        delegate!(self.announce(name, holder))
    }

    /// For a process that has ended, or is about to.
    pub async fn retire(&self, name: &str) -> Result<()> {
        delegate!(self.retire(name))
    }

    /// Those that are alive, by name.
    pub async fn holders(&self) -> Result<BTreeMap<String, Holder>> {
        delegate!(self.holders())
    }

    pub async fn leases(&self) -> Result<BTreeMap<String, Lease>> {
        delegate!(self.leases())
    }

    pub async fn lease(&self, id: &str) -> Result<Option<Lease>> {
        delegate!(self.lease(id))
    }

    /// Fails unless the lease is still `old`. A living holder can only give it up or take it again.
    pub async fn pass(&self, id: &str, old: &Lease, new: &Lease) -> Result<bool> {
        delegate!(self.pass(id, old, new))
    }

    /// Removes the session if the lease is still this one.
    pub async fn erase(&self, id: &str, lease: &Lease) -> Result<()> {
        delegate!(self.erase(id, lease))
    }

    /// Writes without an append found the session if there is none. It blocks for a folder, so a game's thread calls it.
    pub async fn write(&self, id: &str, lease: &Lease, writes: &[Write]) -> Result<Written> {
        match &self.backend {
            Backend::Redis(redis) => redis.write(id, lease, writes).await,
            Backend::Folder(folder) => folder.write(id, lease, writes),
        }
    }

    pub async fn record(&self, id: &str) -> Result<Record> {
        delegate!(self.record(id))
    }

    /// One part, and the end of the journal. Both are empty if there is no such session.
    pub async fn glance(&self, id: &str, part: &str) -> Result<(Vec<u8>, Vec<u8>)> {
        delegate!(self.glance(id, part))
    }

    /// Ends a session that cannot say so itself, and leaves the reason for those who come looking.
    pub async fn bury(&self, id: &str, lease: &Lease, cause: &Error) -> Result<()> {
        self.epitaphs.put(format!("ended:{id}"), pinwheel_model::json_text(cause), EPITAPH_TIME).await?;
        self.erase(id, lease).await
    }

    pub async fn epitaph(&self, id: &str) -> Result<Option<Error>> {
        Ok(self.epitaphs.get(format!("ended:{id}")).await?.and_then(|json| serde_json::from_str(&json).ok()))
    }
}
