//! All that a turn reads, and what comes of it.

use crate::text::Read;
use pinwheel_model::rules::{Attempt, Orientation, Setting, Square};
use pinwheel_model::{Id, Value};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Serialize, Deserialize)]
pub struct Board {
    /// Of several on one square, the earlier is looked at first.
    pub actors: Vec<Actor>,
    /// Those of all actors, side by side.
    pub variables: Vec<Value>,
    /// In the order of [`crate::Rulebook::grid_variables`]; null for one that this grid lacks.
    pub grid_variables: Vec<Value>,
    /// Those of all Variables assets, side by side.
    pub globals: Vec<Value>,
    pub settings: Settings,
    pub keys: Vec<String>,
    pub clicked: Vec<Id>,
    /// The id and the name of each grid that a door can lead to, and which of them this is.
    pub stages: Vec<(Id, Arc<str>)>,
    pub stage: usize,
    pub matches_like_codako: bool,
    pub random: Pcg64Mcg,
    /// Numbers the ids of created actors.
    pub created: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Actor {
    pub id: Id,
    /// An index into the rulebook's characters.
    pub character: u32,
    pub layer: f64,
    pub square: Square,
    pub appearance: Arc<str>,
    pub orientation: Orientation,
    /// Where its own begin among the board's variables.
    pub first_variable: u32,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Untouched,
    Changed,
    Deleted,
    /// Through a door, to a square on this one of the board's stages.
    Sent(u32, Square),
}

impl Actor {
    pub fn is_here(&self) -> bool {
        matches!(self.fate, Fate::Untouched | Fate::Changed)
    }
}

/// As rules wrote them, which need not be as they take effect: a width may well read "6.4".
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings([Value; Setting::ALL.len()]);

impl Index<Setting> for Settings {
    type Output = Value;

    fn index(&self, setting: Setting) -> &Value {
        &self.0[setting as usize]
    }
}

impl IndexMut<Setting> for Settings {
    fn index_mut(&mut self, setting: Setting) -> &mut Value {
        &mut self.0[setting as usize]
    }
}

impl Settings {
    /// What a number or a switch among them comes to. A text that is no number gives Codako's usual size.
    pub fn in_effect(setting: Setting, value: &Value) -> Option<Value> {
        let whole = |max, fallback: f64| Read::of(value).whole(1.0, max).unwrap_or(fallback).into();
        Some(match setting {
            Setting::Columns => whole(1000.0, 22.0),
            Setting::Rows => whole(1000.0, 13.0),
            Setting::SquareSize => whole(400.0, 40.0),
            Setting::WrapX | Setting::WrapY => Read::of(value).is_on().into(),
            _ => return None,
        })
    }
}

impl Board {
    /// By id; or by name, which Codako does not know.
    pub fn find_stage(&self, text: &str) -> Option<usize> {
        let by_name = || self.stages.iter().position(|(_, name)| **name == *text && !self.matches_like_codako);
        self.stages.iter().position(|(id, _)| **id == *text).or_else(by_name)
    }
}

/// An actor just after one action.
#[derive(Clone)]
pub struct Frame {
    pub actor: u32,
    pub square: Square,
    pub appearance: Arc<str>,
    pub orientation: Orientation,
    pub motion: Motion,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    Glide,
    Jump,
    Vanish,
}

pub struct Outcome {
    /// Created actors come after the others.
    pub board: Board,
    pub frames: Vec<Frame>,
    pub has_fired: bool,
    /// Of the watched actor.
    pub attempts: BTreeMap<Id, Attempt>,
}
