//! A compiled behavior. Numbers and booleans live in one register file, all other values in a second.

use crate::call::Call;
use crate::nodes::MathFn;
use crate::{PropertyKey, Storage};
use pinwheel_model::{Error, Id, Key, PortKind, PortRef, Result, Value, Variable};
use std::{collections::BTreeSet, sync::Arc};

pub(crate) type Index = u32;

/// Where a pulse leaves its time step for event nodes to hand on.
pub(crate) const DT_REGISTER: Index = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Register {
    Number(Index),
    Boolean(Index),
    Data(Index),
    /// An unwired `target`: the owner of whichever instance runs.
    Owner,
}

impl Register {
    pub fn of(kind: PortKind) -> fn(Index) -> Register {
        match kind {
            PortKind::Number | PortKind::Color => Self::Number,
            PortKind::Boolean => Self::Boolean,
            _ => Self::Data,
        }
    }

    #[inline]
    pub fn index(self) -> Index {
        match self {
            Self::Number(index) | Self::Boolean(index) | Self::Data(index) => index,
            Self::Owner => 0,
        }
    }
}

/// The kinds of event. A tick delivers them in this order, up to `Update`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Disable,
    Start,
    Enable,
    KeyDown,
    KeyUp,
    KeyHeld,
    Action,
    Timer,
    CollisionEnter,
    CollisionStay,
    CollisionExit,
    JointBreak,
    AnimationEvent,
    AnimationFinished,
    Click,
    Wheel,
    Update,
    Destroy,
    StateExited,
    StateEntered,
    Custom,
}

impl Event {
    /// Any tick may have it, for any behavior that is running.
    pub fn is_each_tick(self) -> bool {
        (Self::KeyDown..=Self::Update).contains(&self)
    }

    /// It is heard through a [`crate::Signal`].
    pub fn is_signal(self) -> bool {
        self >= Self::StateExited
    }
}

/// An event node with something wired to it, or the far side of a Wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub event: Event,
    /// For On event, a digest of the name that it waits for; otherwise 0.
    pub topic: u32,
    /// Lower runs first within one kind of event.
    pub order: i32,
    /// The node itself decides whether it fires, and is asked again until it declines.
    pub is_polled: bool,
    pub(crate) start: Index,
    pub(crate) node: Index,
}

impl Entry {
    /// Two names may share one, so the node still compares them.
    pub fn topic_of(name: &str) -> u32 {
        name.bytes().fold(0, |topic: u32, byte| topic.wrapping_mul(31).wrapping_add(byte.into()))
    }
}

impl Program {
    /// Puts an error on an event node.
    pub fn blame(&self, entry: Entry, error: Error) -> Error {
        match self.nodes.get(entry.node as usize) {
            Some(node) => node.blame(error),
            None => error,
        }
    }
}

/// One value that each instance keeps between ticks: a variable, or what a node remembers.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// The same for as long as the variable or the node exists, so that a live edit keeps the value.
    pub key: Arc<str>,
    pub initial: Value,
}

#[derive(Debug, Default)]
pub struct Program {
    /// In node creation order.
    pub entries: Vec<Entry>,
    /// The behavior's own variables come first.
    pub cells: Vec<Cell>,
    /// The state machines whose On state entered it listens for.
    pub machines: BTreeSet<Id>,
    /// The behavior, all that it calls, and the curves that they ease by.
    pub sources: BTreeSet<Id>,
    /// Why parts of it could not be compiled. A flow that reaches such a part fails with its error.
    pub errors: Vec<Error>,
    /// The outputs that it records, if it was compiled to be traced.
    pub probes: Vec<(PortRef, PortKind)>,

    pub(crate) ops: Vec<Op>,
    /// Where each node is in the document, as the path of an error.
    pub(crate) nodes: Vec<NodeName>,
    pub(crate) numbers: Vec<f64>,
    pub(crate) data: Vec<Value>,
    /// The outputs of events and actions. They never leak from one pulse into the next, but last across a Wait.
    pub(crate) results: Vec<(Arc<str>, Register)>,
    /// The behavior itself is a frame, and so is each call, with a data cache of its own.
    pub(crate) frames: usize,
    pub(crate) no_site: Site,
}

#[derive(Debug)]
pub(crate) struct NodeName {
    pub asset: Id,
    pub asset_name: Arc<str>,
    pub node: Id,
}

impl NodeName {
    pub fn blame(&self, error: Error) -> Error {
        Error { message: format!("{}: {}", self.asset_name, error.message), ..error }
            .at(format!("/assets/{}/nodes/{}", self.asset, self.node))
    }
}

#[derive(Debug)]
pub(crate) enum Op {
    /// These three are `Math` without the call: two inputs, then the result.
    Add([Index; 3]),
    Subtract([Index; 3]),
    Multiply([Index; 3]),
    /// A Move that does not collide, with its number inputs; and Get position with its outputs. Both with no target wired.
    MoveOwner([Index; 4]),
    LocateOwner([Index; 4]),
    /// Get position of the object in a data register.
    Locate {
        target: Index,
        outputs: [Index; 4],
    },
    Math {
        run: MathFn,
        inputs: [Index; 3],
        result: Index,
    },
    Query(fn(&mut Call), Box<Site>),
    Build(fn(&mut Call) -> Result<Value>, Box<Site>),
    Act(fn(&mut Call) -> Result<()>, Box<Site>),
    /// Skips `stride` ops for each exec output above the one that the function picks.
    Route {
        run: fn(&mut Call) -> Result<Option<usize>>,
        site: Box<Site>,
        stride: Index,
    },
    SkipUnless {
        condition: Index,
        skip: Index,
    },
    /// As `Route`, but with no output picked the event does not fire.
    Poll {
        run: fn(&mut Call) -> Option<usize>,
        site: Box<Site>,
        stride: Index,
    },
    Copy {
        from: Register,
        to: Register,
    },
    Field {
        from: Index,
        name: Arc<str>,
        to: Index,
    },

    LoadNumber {
        storage: Storage,
        cell: Index,
        to: Index,
    },
    Load {
        storage: Storage,
        cell: Index,
        to: Index,
    },
    StoreNumber {
        storage: Storage,
        cell: Index,
        from: Index,
    },
    Store {
        storage: Storage,
        cell: Index,
        write: Box<(Register, Variable, Index)>,
    },
    ResetCell(Index),
    GetProperty(Box<PropertyAccess>),
    SetProperty(Box<PropertyAccess>),

    /// Skips a node's ops if its frame has computed it since the cache was last cleared.
    Cached {
        node: Index,
        frame: Index,
        skip: Index,
    },
    ClearCache {
        frame: Index,
    },
    /// Follows an exec edge into one input of a node.
    Jump(Target),
    /// Follows an exec edge, and goes on here when that flow ends.
    Visit(Target),
    /// As `Visit`, and also where `Return` comes back to.
    Call(Target),
    Return,
    /// Goes back to the head of a loop.
    Again {
        to: Index,
        node: Index,
    },
    End,
    Fail(Box<Error>),

    TraceValue {
        probe: Index,
        from: Register,
    },
    TraceFlow {
        probe: Index,
    },
    Break(Box<Breakpoint>),
}

#[derive(Debug)]
pub(crate) struct Breakpoint {
    pub node: Index,
    pub inputs: Vec<(String, Register)>,
    pub outputs: Vec<(String, Register)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub node: Index,
    /// Counting exec inputs only.
    pub input: Index,
    /// Where the node's code starts.
    pub start: Index,
}

#[derive(Debug)]
pub(crate) struct PropertyAccess {
    pub node: Index,
    pub target: Register,
    pub key: PropertyKey,
    pub value: Register,
}

/// One node at one place in the code.
#[derive(Debug, Default)]
pub(crate) struct Site {
    pub node: Index,
    pub inputs: Box<[Register]>,
    /// A bit for each of the first inputs that has a wire.
    pub wired: u32,
    /// Its exec outputs that have a wire.
    pub wired_exits: Box<[usize]>,
    pub outputs: Box<[Register]>,
    pub settings: Box<[Setting]>,
    /// The names of its derived ports, without their marks.
    pub derived: Box<[Arc<str>]>,
    /// The fields of its Type, or else those that it declares; `None` if it has neither.
    pub fields: Option<Box<[Variable]>>,
    /// Where it remembers, if it does.
    pub cell: Index,
}

#[derive(Debug)]
pub(crate) enum Setting {
    Key(Key),
    /// Of a choice, or of an input action.
    Index(usize),
    Property(PropertyKey),
    /// Of a curve asset.
    Ease(pinwheel_animation::Ease),
    Value(Value),
}
