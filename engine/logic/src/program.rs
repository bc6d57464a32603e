//! A compiled behavior. Numbers and booleans live in one register file, all other values in a second.

use crate::Handle;
use crate::call::Call;
use pinwheel_model::{Id, Key, Result, Value};
use std::sync::Arc;

pub(crate) type Register = usize;

/// Where a pulse leaves its time step for event nodes to hand on.
pub(crate) const DT_REGISTER: Register = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Null,
    Number(f64),
    Boolean(bool),
    Text(Arc<str>),
    Object(Handle),
    /// Stands for the owner of whichever instance runs.
    Owner,
}

/// The kinds of event, in the order in which a tick delivers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Start,
    KeyDown,
    KeyUp,
    KeyHeld,
    Update,
}

/// An event node with something wired to it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub event: Event,
    /// Lower runs first within one kind of event.
    pub order: i32,
    pub key: Option<Key>,
    pub(crate) node: usize,
}

#[derive(Debug, Default)]
pub struct Program {
    /// In node creation order.
    pub entries: Vec<Entry>,
    pub(crate) ops: Vec<Op>,
    /// For each node of the graph: its id, and where its code starts if a flow can reach it.
    pub(crate) nodes: Vec<(Id, usize)>,
    pub(crate) numbers: Vec<f64>,
    pub(crate) data: Vec<Datum>,
    /// Outputs of actions, which must not leak from one pulse into the next.
    pub(crate) pulse_numbers: Vec<Register>,
    pub(crate) pulse_data: Vec<Register>,
}

#[derive(Debug)]
pub(crate) enum Op {
    Math {
        run: fn(f64, f64) -> f64,
        a: Register,
        b: Register,
        result: Register,
    },
    Query(fn(&mut Call), Box<Site>),
    Act(fn(&mut Call) -> Result<()>, Box<Site>),
    /// Skips as many ops as the function answers; each of those leads to one exec output.
    Route(fn(&mut Call) -> usize, Box<Site>),
    Box {
        number: Register,
        datum: Register,
        is_boolean: bool,
    },
    Unbox {
        datum: Register,
        number: Register,
    },
    /// Skips a node's ops if this pulse has computed it already.
    Cached {
        node: usize,
        skip: usize,
    },
    /// Follows an exec edge.
    Jump(usize),
    /// Follows an exec edge, and goes on here when that flow ends.
    Visit(usize),
    End,
}

#[derive(Debug)]
pub(crate) struct Site {
    pub node: usize,
    pub inputs: Box<[Register]>,
    pub outputs: Box<[Register]>,
    pub settings: Box<[Setting]>,
}

#[derive(Debug)]
pub(crate) enum Setting {
    Key(Key),
    Choice(usize),
    Value(Value),
}
