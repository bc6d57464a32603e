//! Keeps a session's record in the ledger up to date, and makes a run of such a record again.

use crate::ledger::{JOURNAL, Lease, Record, Write, Written};
use crate::run::{Note, Run};
use crate::tenancy::Tenancy;
use pinwheel_drive::journal::{self, Change, Journal};
use pinwheel_drive::{Config, Snapshot};
use pinwheel_model::{Code, Error, Project, Result, json_text, parse_json};
use pinwheel_proto as proto;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const RECIPE: &str = "recipe";
pub const DOCUMENT: &str = "document";
/// One byte, while the session is under suspicion.
pub const CRASHES: &str = "crashes";
const KEYFRAME: &str = "keyframe";
/// Only after a handover.
const UNDO: &str = "undo";
/// The start of a part that holds a name as JSON, a line break and a snapshot file.
const SNAPSHOT: &str = "snapshot-";

/// A resumed game that gets this far is past the tick at which it crashed.
const PROBATION_TICKS: u64 = 60;
const FULL_STORE_PAUSE: Duration = Duration::from_secs(5);

/// What stays the same for the life of a session.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    pub project_id: String,
    pub project_name: String,
    pub document_hash: String,
    pub is_manual: bool,
    pub event_level: String,
    pub host_key: String,
    /// The files that it could load at its start.
    pub fonts: Vec<String>,
}

impl Recipe {
    pub fn describe(&self, id: &str) -> proto::Session {
        proto::Session {
            id: id.into(),
            project_id: self.project_id.clone(),
            project_name: self.project_name.clone(),
            document_hash: self.document_hash.clone(),
            clock: if self.is_manual { proto::Clock::Manual } else { proto::Clock::Realtime }.into(),
            ..Default::default()
        }
    }

    pub fn config(&self, seed: u64) -> Result<Config> {
        let mut config = Config::seeded(seed);
        // The console is made of events.
        config.event_level = crate::events::level(&self.event_level)?.unwrap_or_default().min(config.event_level);
        Ok(config)
    }
}

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub struct Recorder {
    id: String,
    lease: Lease,
    recipe: Recipe,
    tenancy: Arc<Tenancy>,
    executor: tokio::runtime::Handle,
    journal: Journal,
    /// By part, the tick and the hash of each named snapshot that the ledger has; `None` if that is in doubt.
    snapshots: BTreeMap<String, Option<(u64, u64)>>,
    /// In which the lease was last found to hold.
    term: Option<u64>,
    suspect_until: Option<u64>,
    paused_until: Option<Instant>,
}

impl Recorder {
    pub fn new(id: String, lease: Lease, recipe: Recipe, tenancy: Arc<Tenancy>) -> Self {
        let (executor, journal, snapshots) = (tokio::runtime::Handle::current(), Journal::default(), BTreeMap::new());
        Self {
            id,
            lease,
            recipe,
            tenancy,
            executor,
            journal,
            snapshots,
            term: None,
            suspect_until: None,
            paused_until: None,
        }
    }

    pub fn resume(&mut self, project: Project, fonts: Vec<(String, Vec<u8>)>, record: &Record) -> Result<Run> {
        let part = |name: &str| record.get(name).map(Vec::as_slice);
        let (config, text) = (self.recipe.config(0)?, part(JOURNAL).unwrap_or_default());
        let (mut runtime, note) = journal::resume(project.into(), config, fonts, text, part(KEYFRAME))?;
        for (part, bytes) in record.iter().filter(|(part, _)| part.starts_with(SNAPSHOT)) {
            let (name, file) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
            let snapshot = Snapshot::from_bytes(file)?;
            self.snapshots.insert(part.clone(), Some((snapshot.tick(), snapshot.hash())));
            journal::named_snapshots(&mut runtime).insert(parse_json(name)?, snapshot);
        }
        self.suspect_until = Some(runtime.tick() + PROBATION_TICKS);
        Ok(Run::resumed(runtime, &self.recipe, note, part(UNDO).and_then(|json| parse_json(json).ok())))
    }

    pub fn has_record(&self) -> bool {
        self.journal.bytes() > 0
    }

    /// Whether the game may tick on without a word to the ledger.
    pub fn is_secure(&self) -> bool {
        self.term.is_some() && self.term == self.tenancy.term().ok()
    }

    /// Fails with [`crate::session::moved`] if another process has the session, or else while the store is away.
    pub fn save(&mut self, run: &mut Run) -> Result<()> {
        self.save_with(run, None)
    }

    pub fn save_for_handover(&mut self, run: &mut Run) -> Result<()> {
        self.paused_until = None;
        self.save_with(run, Some(Write::Put(UNDO.into(), run.undo_json().into())))
    }

    fn save_with(&mut self, run: &mut Run, last: Option<Write>) -> Result<()> {
        let term = self.tenancy.term()?;
        if self.is_secure() && self.paused_until.is_some_and(|until| Instant::now() < until) {
            return Ok(());
        }
        let mut writes = self.changes(run)?;
        writes.extend(last);
        if writes.len() > 1
            || self.term != Some(term)
            || !matches!(&writes[0], Write::Append(_, text) if text.is_empty())
        {
            let written = self.executor.block_on(self.tenancy.ledger.write(&self.id, &self.lease, &writes));
            if written != Ok(Written::Whole) {
                (self.journal, self.term) = (Journal::default(), None);
                self.snapshots.values_mut().for_each(|known| *known = None);
            }
            match written {
                Ok(Written::Whole) => {}
                Ok(Written::Behind) => return self.save(run),
                Ok(Written::Fenced) => return Err(crate::session::moved()),
                // The lease holds, so all that is at stake is surviving a crash.
                Err(error) if error.code != Code::ServiceUnavailable => {
                    tracing::warn!(%error, "a session goes on without its record");
                    self.paused_until = Some(Instant::now() + FULL_STORE_PAUSE);
                }
                Err(error) => return Err(error),
            }
        }
        self.term = Some(term);
        Ok(())
    }

    /// The first is always to the journal, if only to check its length.
    fn changes(&mut self, run: &mut Run) -> Result<Vec<Write>> {
        let note = run.note();
        let mut writes = vec![match self.journal.follow(&mut run.runtime, note) {
            Some(Change::Append(at, text)) => Write::Append(at, text.into()),
            Some(Change::Replace(text)) => Write::Put(JOURNAL.into(), text.into()),
            None => Write::Append(self.journal.bytes(), Vec::new()),
        }];
        // Any write that is not an append may be the one that founds the session again.
        if matches!(writes[0], Write::Put(..)) {
            writes.push(Write::Put(RECIPE.into(), json_text(&self.recipe).into()));
            writes.push(Write::Put(DOCUMENT.into(), json_text(journal::first_document(&run.runtime)).into()));
            writes.push(Write::Remove(UNDO.into()));
        }
        if let Some(keyframe) = self.journal.keyframe(&run.runtime) {
            // ext4 starts writing a file out at once if it is renamed over another.
            writes.extend([Write::Remove(KEYFRAME.into()), Write::Put(KEYFRAME.into(), keyframe)]);
        }
        if self.suspect_until.take_if(|tick| run.runtime.tick() >= *tick || !run.is_ticking()).is_some() {
            writes.push(Write::Remove(CRASHES.into()));
        }
        let mut dropped = std::mem::take(&mut self.snapshots);
        for (name, snapshot) in journal::named_snapshots(&mut run.runtime).iter() {
            let (part, moment) = (SNAPSHOT.to_owned() + &sha256(name), Some((snapshot.tick(), snapshot.hash())));
            if dropped.remove(&part) != Some(moment) {
                writes.push(Write::Put(
                    part.clone(),
                    [json_text(name).as_bytes(), b"\n", &snapshot.to_bytes()?].concat(),
                ));
            }
            self.snapshots.insert(part, moment);
        }
        writes.extend(dropped.into_keys().map(Write::Remove));
        Ok(writes)
    }
}

/// What [`crate::ledger::Ledger::glance`] gives for [`RECIPE`].
pub fn read_glance((recipe, tail): &(Vec<u8>, Vec<u8>)) -> Result<(Recipe, journal::Position<Note>)> {
    let damaged = || Error::new(Code::Internal, "The record of the session is damaged.");
    parse_json(recipe).ok().zip(journal::position(tail)).ok_or_else(damaged)
}
