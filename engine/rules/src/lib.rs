//! Plays one turn of picture rules. A turn is a function of a [`Rulebook`] and a [`Board`], and knows no world.

mod actions;
mod agenda;
mod board;
mod book;
mod compile;
mod matching;
mod prefetch;
mod rehearsal;
mod squares;
mod task_set;
pub mod text;
mod turn;

pub use board::{Actor, Board, Fate, Frame, Motion, Outcome, Settings};
pub use book::Rulebook;
pub use rehearsal::FigureValues;
pub use turn::{MAX_ACTORS, MAX_WORK};
