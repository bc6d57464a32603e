//! What reaches a run from outside.

mod bindings;
mod log;
mod state;

pub use log::{InputForm, parse_input_log};
pub(crate) use state::InputState;

use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::{Code, Error, Id, Key, MAX_COORDINATE, Result};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One thing that a player does. The `player` is 0 unless there are several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub player: u32,
    pub(crate) kind: InputKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum InputKind {
    /// From 0 to 1; sticks and triggers give what lies between.
    Key(Key, f64),
    /// From -1 to 1, whatever keys the action is bound to.
    Action(Arc<str>, f64),
    /// From the top left of the camera's picture, in its pixels.
    Pointer(DVec2),
    Wheel(f64),
    /// A [`crate::live::LoggedEdit`] as JSON.
    Edit(Arc<str>),
    /// On an actor, wherever it is and whatever covers it.
    Click(Id),
    /// An object as a pointer names it, and Luau to run in its script.
    Snippet(Arc<str>, Arc<str>),
    /// The seconds since 1970.
    Date(f64),
}

impl Input {
    /// A key, a mouse button or a gamepad button by its name, such as `Right`: 1 is down and 0 is up.
    pub fn key(name: &str, value: f64, player: u32) -> Result<Self> {
        Ok(Self { player, kind: InputKind::Key(Key::parse(name)?, bounded(value)?.abs().min(1.0)) })
    }

    /// One of the project's input actions, from -1 to 1.
    pub fn action(name: &str, value: f64, player: u32) -> Result<Self> {
        Ok(Self { player, kind: InputKind::Action(name.into(), bounded(value)?.clamp(-1.0, 1.0)) })
    }

    /// From the top left of the camera's picture, in its pixels.
    pub fn pointer(x: f64, y: f64, player: u32) -> Result<Self> {
        Ok(Self { player, kind: InputKind::Pointer(dvec2(bounded(x)?, bounded(y)?)) })
    }

    /// On the actor with this id. Only picture rules hear it.
    pub fn click(actor: &str, player: u32) -> Self {
        Self { player, kind: InputKind::Click(actor.into()) }
    }

    /// Positive is scrolling down.
    pub fn wheel(notches: f64, player: u32) -> Result<Self> {
        Ok(Self { player, kind: InputKind::Wheel(bounded(notches)?) })
    }
}

impl Input {
    /// Tells the game the date, in seconds since 1970. From then on it goes by the ticks.
    pub fn date(seconds: f64) -> Result<Self> {
        let error = || Error::new(Code::RuntimeArg, "A date is a number of seconds since 1970.");
        seconds.is_finite().then_some(Self { player: 0, kind: InputKind::Date(seconds) }).ok_or_else(error)
    }
}

fn bounded(number: f64) -> Result<f64> {
    let error = || Error::new(Code::RuntimeArg, format!("An input's numbers must be within {MAX_COORDINATE} of 0."));
    (number.abs() <= MAX_COORDINATE).then_some(number).ok_or_else(error)
}

/// An input at tick N comes before step N + 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedInput {
    pub tick: u64,
    pub input: Input,
}

impl LoggedInput {
    /// Whether it takes effect at once, as an edit does, rather than with the next step.
    pub fn is_edit(&self) -> bool {
        matches!(self.input.kind, InputKind::Edit(_) | InputKind::Snippet(..) | InputKind::Date(_))
    }

    /// An edit that a world has logged.
    pub fn edit(&self) -> Option<crate::LiveEdit> {
        if let InputKind::Edit(json) = &self.input.kind { serde_json::from_str(json).ok() } else { None }
    }
}
