//! Actors take their turns by id, and so jump all over a board. One that outgrows the processor's cache would wait for
//! memory a dozen times in each visit. Reading what the next few visits need, all at once, lets those waits overlap.

use crate::turn::Turn;
use pinwheel_model::Value;
use pinwheel_model::rules::{Area, Rule, Square, walk};
use std::hint::black_box;

/// Fewer actors than this stay in the cache anyway.
pub(crate) const LARGE_BOARD: usize = 4000;
pub(crate) const VISITS_AHEAD: usize = 32;
const NEAR_SQUARES: usize = 6;

/// The nearest few of those that the pictures show.
pub(crate) fn near_squares(rules: &[Rule]) -> Vec<Square> {
    let frames = Vec::from_iter(walk(rules).filter_map(|rule| Some(rule.pattern.as_ref()?.frame)));
    let around = Area { min: Square::new(-2, -2), max: Square::new(2, 2) }.squares();
    let mut near = Vec::from_iter(around.filter(|square| frames.iter().any(|frame| frame.contains(*square))));
    near.sort_by_key(|square| square.x.abs() + square.y.abs());
    near.truncate(NEAR_SQUARES);
    near
}

impl Turn<'_> {
    /// Changes nothing. Each loop only needs what the one before it has read, and is short, so that many reads are
    /// under way at once.
    pub fn prefetch(&self, visitors: &[u32]) {
        let (actors, variables) = (&self.board.actors[..], &self.board.variables[..]);
        let own = |&index: &u32| (actors[index as usize].square, actors[index as usize].character);
        let places: Vec<(Square, u32)> = visitors.iter().map(own).collect();
        let mut squares = Vec::with_capacity(VISITS_AHEAD * NEAR_SQUARES);
        for (square, character) in places {
            squares.extend(self.book.characters[character as usize].near_squares.iter().map(|offset| square + *offset));
        }
        let near = self.covers.guesses(&squares);
        self.agenda.prefetch(&squares);
        let firsts: Vec<u32> = near.iter().map(|&index| actors[index as usize].first_variable).collect();
        black_box(near.iter().filter(|&&index| actors[index as usize].is_here()).count());
        black_box(firsts.iter().filter(|&&first| matches!(variables.get(first as usize), Some(Value::Null))).count());
    }
}
