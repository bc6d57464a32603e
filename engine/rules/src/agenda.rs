//! Settling. A visit in which nothing fired would go the same way again until something that it looked at changes, so
//! it sleeps until then. That makes a queue of any length cost in proportion to that length.

use crate::squares::SquareLists;
use pinwheel_model::rules::Square;
use std::collections::BTreeSet;

/// Tasks are numbered in the order of a pass: the trees of actors, then unfinished loops.
pub(crate) struct Agenda {
    awake: BTreeSet<u32>,
    on_squares: SquareLists,
    on_values: Vec<u32>,
    all_asleep: Vec<u32>,
    /// What the visit in progress has looked at.
    seen_squares: Vec<Square>,
    has_seen_values: bool,
}

impl Agenda {
    pub fn new(tasks: usize, columns: i32) -> Self {
        let (awake, on_values, all_asleep, seen_squares, has_seen_values) = Default::default();
        let on_squares = SquareLists::new(tasks, columns);
        Self { awake, on_squares, on_values, all_asleep, seen_squares, has_seen_values }
    }

    pub fn begin_visit(&mut self, own_square: Square) {
        self.seen_squares.clear();
        self.seen_squares.push(own_square);
        self.has_seen_values = false;
    }

    pub fn see(&mut self, square: Square) {
        self.seen_squares.push(square);
    }

    /// A global, a variable of the grid or a setting.
    pub fn see_values(&mut self) {
        self.has_seen_values = true;
    }

    pub fn sleep(&mut self, task: u32) {
        for &square in &self.seen_squares {
            if self.on_squares.at(square).next() != Some(task) {
                self.on_squares.add(square, task);
            }
        }
        self.on_values.extend(self.has_seen_values.then_some(task));
        self.all_asleep.push(task);
    }

    pub fn wake(&mut self, task: u32) {
        self.awake.insert(task);
    }

    pub fn square_changed(&mut self, square: Square) {
        self.on_squares.take(square, |task| {
            self.awake.insert(task);
            true
        });
    }

    pub fn values_changed(&mut self) {
        self.awake.extend(self.on_values.drain(..));
    }

    pub fn everything_changed(&mut self) {
        self.awake.extend(self.all_asleep.drain(..));
    }

    /// The first from `from` on, or else the first of the next pass.
    pub fn next(&mut self, from: u32) -> Option<u32> {
        let task = *self.awake.range(from..).next().or(self.awake.first())?;
        self.awake.take(&task)
    }
}
