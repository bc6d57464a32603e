//! Why the rules of one actor did or did not fire.

use super::Square;
use crate::Id;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TurnReport {
    pub actor: Id,
    pub character: Id,
    /// Of its grid, from 1.
    pub turn: u64,
    /// The tick of the newest turn in which any rule fired.
    pub last_change: Option<u64>,
    /// By rule or group. Those that were not reached are left out.
    pub attempts: BTreeMap<Id, Attempt>,
}

/// The latest try in a turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// How often it fired in the turn.
    pub fired: u32,
    pub failure: Option<Failure>,
    pub squares: Vec<(Square, Verdict)>,
    /// One for each condition; none for one that was not tested.
    pub conditions: Vec<Option<Reading>>,
    /// The object that each actor of the picture stood for.
    pub bindings: BTreeMap<Arc<str>, Id>,
}

/// The first thing that was wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Failure {
    Square(Square),
    MissingActor(Arc<str>),
    /// An action would end off the grid, here.
    Offset(Square),
    Condition(usize),
    /// The key or the click of a group did not come.
    Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    Fine,
    OffGrid,
    Count { wanted: usize, found: usize },
    Mismatch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub holds: bool,
    pub left: Option<String>,
    pub right: Option<String>,
}
