//! What one rule looks for, and what it does. Squares are counted from the main actor's.

use super::{Area, Orientation, Square};
use crate::Id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc};

const MAX_FRAME_SQUARES: i64 = 10_000;
const MAX_FIGURES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// The actor whose rule this is.
    pub main: Arc<str>,
    #[serde(default)]
    pub frame: Area,
    /// Squares that may hold more than is pictured.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub ignored: BTreeSet<Square>,
    pub actors: Vec<Figure>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}

/// An actor in a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// What the conditions and actions of its rule call it.
    pub id: Arc<str>,
    pub character: Id,
    #[serde(default)]
    pub at: Square,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub appearance: Arc<str>,
    #[serde(default, skip_serializing_if = "Orientation::is_upright")]
    pub orientation: Orientation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub left: Operand,
    pub test: Test,
    pub right: Operand,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    #[serde(rename = "=")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">")]
    Greater,
    #[serde(rename = ">=")]
    AtLeast,
    StartsWith,
    EndsWith,
    Contains,
    /// The right side is one of the items between the commas of the left.
    Includes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Operand {
    Text(Arc<str>),
    Actor(Arc<str>, Trait),
    /// A variable of a Variables asset.
    Global(Id, Arc<str>),
    /// A variable of the grid.
    Grid(Arc<str>),
    Setting(Setting),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Trait {
    Appearance,
    Orientation,
    X,
    Y,
    Id,
    Variable(Arc<str>),
}

/// What every grid has for rules to read and write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    Columns,
    Rows,
    WrapX,
    WrapY,
    SquareSize,
    Background,
    /// The actor that the camera follows.
    Follow,
    /// The grid that plays the next turn.
    Stage,
    Keys,
    Click,
}

impl Setting {
    pub const ALL: [Self; 10] = {
        use Setting::*;
        [Columns, Rows, WrapX, WrapY, SquareSize, Background, Follow, Stage, Keys, Click]
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    #[serde(flatten)]
    pub deed: Deed,
    #[serde(default, skip_serializing_if = "Animation::is_glide")]
    pub animation: Animation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Deed {
    /// To a square of the picture.
    Move {
        actor: Arc<str>,
        to: Square,
    },
    /// From wherever the actor is by then.
    Shift {
        actor: Arc<str>,
        by: Square,
    },
    Create(Figure),
    Delete {
        actor: Arc<str>,
    },
    Teleport {
        actor: Arc<str>,
        door: Arc<str>,
    },
    Set {
        target: Operand,
        #[serde(default)]
        operation: Operation,
        value: Operand,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    #[default]
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Animation {
    #[default]
    Glide,
    Jump,
    /// It takes no share of the turn.
    Skip,
}

impl Animation {
    fn is_glide(&self) -> bool {
        *self == Self::Glide
    }
}

impl From<Deed> for Action {
    fn from(deed: Deed) -> Self {
        Self { deed, animation: Animation::Glide }
    }
}

impl Operand {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn actor(&self) -> Option<&Arc<str>> {
        if let Self::Actor(actor, _) = self { Some(actor) } else { None }
    }
}

impl Condition {
    pub fn new(left: Operand, test: Test, right: Operand) -> Self {
        Self { left, test, right, off: false }
    }

    pub fn names(&self, actor: &str) -> bool {
        [&self.left, &self.right].into_iter().filter_map(Operand::actor).any(|own| **own == *actor)
    }
}

impl Deed {
    pub fn created(&self) -> Option<&Figure> {
        if let Self::Create(figure) = self { Some(figure) } else { None }
    }

    /// Whether it cannot be done without this actor.
    pub fn needs(&self, id: &str) -> bool {
        match self {
            Self::Move { actor, .. } | Self::Shift { actor, .. } | Self::Delete { actor } => **actor == *id,
            Self::Teleport { actor, door } => **actor == *id || **door == *id,
            Self::Create(figure) => *figure.id == *id,
            Self::Set { target, .. } => target.actor().is_some_and(|actor| **actor == *id),
        }
    }

    pub(super) fn flaw(&self) -> Option<&'static str> {
        match self {
            Self::Move { to: at, .. } | Self::Shift { by: at, .. } | Self::Create(Figure { at, .. }) => {
                (!at.is_in_range()).then_some("an action reaches at most a million squares.")
            }
            Self::Set { target: Operand::Text(_) | Operand::Actor(_, Trait::Id), .. } => {
                Some("a text or an actor's id cannot be set.")
            }
            _ => None,
        }
    }
}

impl Pattern {
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let mut squares = self.actors.iter().map(|figure| figure.at).chain([self.frame.min, self.frame.max]);
        let ids = BTreeSet::from_iter(self.actors.iter().map(|figure| &figure.id));
        let size = || self.frame.size();
        Some(match () {
            _ if !squares.all(Square::is_in_range) => "a picture reaches at most a million squares.",
            _ if size().x < 1 || size().y < 1 => "the frame's min lies beyond its max.",
            _ if i64::from(size().x) * i64::from(size().y) > MAX_FRAME_SQUARES => {
                "a frame holds at most 10000 squares."
            }
            _ if self.actors.len() > MAX_FIGURES => "a picture holds at most 1000 actors.",
            _ if ids.len() < self.actors.len() => "two actors of the picture have the same id.",
            _ => return None,
        })
    }
}
