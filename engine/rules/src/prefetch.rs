//! Actors take their turns by id, and so jump all over a board. One that outgrows the processor's cache would wait for
//! memory a dozen times in each visit. Reading what the next few visits need, all at once, lets those waits overlap.

use crate::turn::Turn;
use pinwheel_model::rules::{Area, Rule, Square, walk};
use std::hint::black_box;

/// Fewer actors than this stay in the cache anyway.
pub(crate) const LARGE_BOARD: usize = 4000;
pub(crate) const VISITS_AHEAD: usize = 16;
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
    /// Changes nothing. Each loop only needs what the one before it has read.
    pub fn prefetch(&self, visitors: &[u32]) {
        let (actors, mut near) = (&self.board.actors, Vec::with_capacity(VISITS_AHEAD * NEAR_SQUARES));
        for &visitor in visitors {
            black_box((self.actor(visitor).square, self.actor(visitor).character));
        }
        for actor in visitors.iter().map(|&visitor| self.actor(visitor)) {
            for square in self.book.character(actor).near_squares.iter().map(|offset| actor.square + *offset) {
                near.push(self.covers.guess(square));
                self.agenda.prefetch(square);
            }
        }
        for place in &mut near {
            let actor = &actors[*place as usize];
            black_box((actor.appearance.len(), actor.character, actor.fate));
            *place = actor.first_variable;
        }
        for place in near {
            black_box(self.board.variables.get(place as usize).map(std::mem::discriminant));
        }
    }
}
