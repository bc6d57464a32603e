//! The sessions of this replica, whether they are starting, on a thread, or in a worker.

use crate::metrics::METRICS;
use crate::session::Session;
use crate::workers::Worker;
use pinwheel_model::{Code, Error, Result};
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::sync::watch;

#[derive(Clone)]
pub enum Home {
    Starting,
    Thread(Arc<Session>),
    Worker(Arc<Worker>),
}

#[derive(Clone)]
pub struct Directory {
    homes: watch::Sender<BTreeMap<String, Home>>,
    max_sessions: usize,
}

/// A session is listed for as long as this lives.
pub struct Entry {
    directory: Directory,
    pub id: String,
}

impl Directory {
    pub fn new(max_sessions: usize) -> Self {
        Self { homes: watch::Sender::default(), max_sessions }
    }

    /// `None` if it is here already.
    pub fn reserve(&self, id: &str) -> Result<Option<Entry>> {
        let mut outcome = Ok(None);
        self.change(|homes| {
            match homes.values().filter(|home| !matches!(home, Home::Thread(it) if it.has_ended())).count() {
                _ if homes.contains_key(id) => {}
                running if running >= self.max_sessions => {
                    let message =
                        format!("The server already runs {} sessions, which is its limit.", self.max_sessions);
                    outcome = Err(Error::new(Code::Limit, message).hint("Stop one first."));
                }
                _ => {
                    homes.insert(id.into(), Home::Starting);
                    outcome = Ok(Some(Entry { directory: self.clone(), id: id.into() }));
                }
            }
        });
        outcome
    }

    fn change(&self, change: impl FnOnce(&mut BTreeMap<String, Home>)) {
        self.homes.send_modify(|homes| {
            change(homes);
            METRICS.sessions.set(homes.len() as i64);
        });
    }

    pub fn home(&self, id: &str) -> Option<Home> {
        self.homes.borrow().get(id).cloned()
    }

    pub fn is_crowded(&self) -> bool {
        4 * self.homes.borrow().len() >= 3 * self.max_sessions
    }

    pub fn starting(&self) -> usize {
        self.homes.borrow().values().filter(|home| matches!(home, Home::Starting)).count()
    }

    pub fn threads(&self) -> Vec<Arc<Session>> {
        let session = |home: &Home| if let Home::Thread(session) = home { Some(session.clone()) } else { None };
        self.homes.borrow().values().filter_map(session).collect()
    }

    /// Waits until it is no longer starting.
    pub async fn settled(&self, id: &str) -> Option<Home> {
        let mut homes = self.homes.subscribe();
        homes.wait_for(|homes| !matches!(homes.get(id), Some(Home::Starting))).await.ok()?.get(id).cloned()
    }

    pub async fn removed(&self, id: &str) {
        self.homes.subscribe().wait_for(|homes| !homes.contains_key(id)).await.ok();
    }

    pub async fn emptied(&self) {
        self.homes.subscribe().wait_for(BTreeMap::is_empty).await.ok();
    }
}

impl Entry {
    pub fn move_in(&self, home: Home) {
        self.directory.change(|homes| drop(homes.insert(self.id.clone(), home)));
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.directory.change(|homes| drop(homes.remove(&self.id)));
    }
}
