//! A run written down as it goes, so that another process can take it up.
//!
//! A journal is lines of text. `from JSON` starts it, a line of the input log adds an entry, `keep N` drops all but the
//! first N entries, and `at JSON` says where the run is. What follows the last `at` was cut off, and does not count.

use crate::log::Log;
use crate::runtime::Origin;
use crate::timeline::{Keyframe, Timeline};
use crate::{Config, Runtime, Snapshot};
use pinwheel_catalog::NODES;
use pinwheel_model::{Code, Error, Id, Project, Result, SavedValues, json_text, parse_json};
use pinwheel_runtime::parse_input_log;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::hash::Hasher;
use std::sync::Arc;

/// Resuming replays about this much at most.
const KEYFRAME_INTERVAL_TICKS: u64 = 300;
/// A journal is written anew when it has grown by this much and has also doubled.
const SLACK_BYTES: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
struct Start {
    scene: Option<Id>,
    seed: u64,
    saved: SavedValues,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position<Note> {
    pub tick: u64,
    pub last_tick: u64,
    pub seed: u64,
    rewound: bool,
    carry: f64,
    last_event: u64,
    /// Whatever else the writer wants back.
    pub note: Note,
}

#[derive(Debug, PartialEq)]
pub enum Change {
    /// To a journal of this many bytes.
    Append(usize, String),
    Replace(String),
}

/// What has been written so far. The default has written nothing.
#[derive(Default)]
pub struct Journal {
    bytes: usize,
    bytes_when_new: usize,
    log_bytes: usize,
    position: String,
    /// Its tick, and where the log goes on from it.
    keyframe: (u64, usize),
}

impl Journal {
    /// What brings the journal up to date. A transaction stays out until it is committed.
    pub fn follow(&mut self, run: &mut Runtime, note: impl Serialize) -> Option<Change> {
        if !run.transactions.is_empty() && self.bytes > 0 {
            return None;
        }
        let position = Position {
            tick: run.tick(),
            last_tick: run.last_tick(),
            seed: run.seed(),
            rewound: run.is_rewound,
            carry: run.carry,
            last_event: run.events.last_seq,
            note,
        };
        let (position, Timeline { log, unchanged_bytes, .. }) = (json_text(&position), &mut run.timeline);
        let is_compact = self.bytes > 0 && self.bytes < 2 * self.bytes_when_new + SLACK_BYTES;
        let unchanged = unchanged_bytes.replace(log.bytes()).filter(|_| is_compact);
        let (mut text, start) = match unchanged {
            Some(bytes) if bytes >= self.log_bytes => (String::new(), self.log_bytes),
            Some(bytes) => {
                let starts = log.read(0).map(|(start, _)| start).chain([log.bytes()]);
                let (kept, start) = starts.take_while(|start| *start <= bytes).enumerate().last().unwrap_or_default();
                (format!("keep {kept}\n"), start)
            }
            None => {
                let Origin { scene, seed, saved, .. } = run.origin.clone();
                (format!("from {}\n", json_text(&Start { scene, seed, saved })), 0)
            }
        };
        text.extend(log.read(start).map(|(_, logged)| logged.line()));
        if text.is_empty() && position == self.position {
            return None;
        }
        text += &format!("at {position}\n");
        (self.position, self.log_bytes) = (position, log.bytes());
        if unchanged.is_none() || start < self.keyframe.1 {
            self.keyframe = (0, 0);
        }
        Some(if unchanged.is_some() {
            self.bytes += text.len();
            Change::Append(self.bytes - text.len(), text)
        } else {
            (self.bytes, self.bytes_when_new) = (text.len(), text.len());
            Change::Replace(text)
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// One to keep beside the journal in place of the last, if that is due. It only saves time.
    pub fn keyframe(&mut self, run: &Runtime) -> Option<Vec<u8>> {
        let (&tick, keyframe) = run.timeline.keyframes.range(..=run.tick()).next_back()?;
        if (self.keyframe.0..self.keyframe.0 + KEYFRAME_INTERVAL_TICKS).contains(&tick) || !run.transactions.is_empty()
        {
            return None;
        }
        self.keyframe = (tick, keyframe.log_offset);
        let packed = postcard::to_stdvec(&keyframe.packed).ok()?;
        let seal = seal(&run.timeline, keyframe.log_offset, &packed)?;
        postcard::to_stdvec(&(tick, keyframe.log_offset, seal, packed)).ok()
    }
}

/// Ties a state to the build, the start and the inputs that led to it.
fn seal(timeline: &Timeline, log_offset: usize, packed: &[u8]) -> Option<u64> {
    let first = postcard::to_stdvec(&timeline.keyframes[&0].packed).ok()?;
    let mut digest = fnv::FnvHasher::default();
    let parts = [env!("CARGO_PKG_VERSION").as_bytes(), &first, timeline.log.prefix(log_offset)?, packed];
    parts.iter().for_each(|part| digest.write(part));
    Some(digest.finish())
}

/// `None` for one that does not belong to this past.
fn read_keyframe(run: &Runtime, bytes: &[u8]) -> Option<(u64, Keyframe)> {
    let (tick, log_offset, sealed, packed): (u64, usize, u64, Vec<u8>) = postcard::from_bytes(bytes).ok()?;
    let (timeline, mut document) = (&run.timeline, run.origin.project.clone());
    let fits = seal(timeline, log_offset, &packed)? == sealed && timeline.log.has_nothing_before(log_offset, tick);
    let packed = (fits && tick <= timeline.end).then(|| postcard::from_bytes(&packed).ok())??;
    let earlier = timeline.log.read(0).take_while(|(start, _)| *start < log_offset);
    for edit in earlier.filter_map(|(_, logged)| logged.edit()).filter(|edit| !edit.lasting.is_empty()) {
        Arc::make_mut(&mut document).apply(&edit.lasting, &NODES).ok()?;
    }
    Some((tick, Keyframe { document, packed, log_offset }))
}

fn whole_lines(journal: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    journal.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"))
}

/// The end of a journal is enough.
pub fn position<Note: DeserializeOwned>(journal: &[u8]) -> Option<Position<Note>> {
    parse_json(whole_lines(journal).rev().find_map(|line| line.strip_prefix(b"at "))?).ok()
}

pub fn resume<Note: DeserializeOwned>(
    project: Arc<Project>,
    config: Config,
    fonts: Vec<(String, Vec<u8>)>,
    journal: &[u8],
    keyframe: Option<&[u8]>,
) -> Result<(Runtime, Note)> {
    let damaged = || Error::new(Code::Internal, "The record of the run is damaged.");
    let mut lines = Vec::from_iter(whole_lines(journal));
    lines.truncate(lines.iter().rposition(|line| line.starts_with(b"at ")).ok_or_else(damaged)?);
    let Start { scene, seed, saved } =
        parse_json(lines.first().and_then(|line| line.strip_prefix(b"from ")).ok_or_else(damaged)?)?;
    let mut entries = Vec::new();
    for line in lines {
        match line.strip_prefix(b"keep ") {
            Some(count) => entries.truncate(parse_json(count)?),
            None => entries.extend(line.starts_with(b"{").then_some(line)),
        }
    }
    let mut log = Log::default();
    parse_input_log(&entries.concat())?.iter().for_each(|logged| log.push(logged));

    let at: Position<Note> = position(journal).ok_or_else(damaged)?;
    let mut run = Runtime::starting_from(Origin { project, scene, seed, saved }, config, fonts)?;
    (run.timeline.log, run.timeline.end) = (log, at.last_tick);
    let keyframe = keyframe.and_then(|bytes| read_keyframe(&run, bytes));
    run.timeline.keyframes.extend(keyframe);
    let replay = if at.rewound { Timeline::replay } else { Timeline::replay_whole };
    replay(&mut run.timeline, &mut run.world, at.tick)?;
    run.events.clear();
    (run.is_rewound, run.carry, run.events.last_seq) = (at.rewound, at.carry, at.last_event);
    Ok((run, at.note))
}

pub fn log_bytes(run: &Runtime) -> usize {
    run.timeline.log.bytes()
}

/// The document that the run started from.
pub fn first_document(run: &Runtime) -> &Project {
    &run.origin.project
}

pub fn named_snapshots(run: &mut Runtime) -> &mut std::collections::BTreeMap<String, Snapshot> {
    &mut run.snapshots
}
