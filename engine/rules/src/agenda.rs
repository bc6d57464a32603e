//! Settling. A visit in which nothing fired would go the same way again until something that it looked at changes, so
//! it sleeps until then. That makes a queue of any length cost in proportion to that length.

use crate::squares::SquareLists;
use crate::task_set::TaskSet;
use pinwheel_model::rules::Square;
use std::ops::Range;

/// Tasks are numbered in the order of a pass: the trees of actors, then unfinished loops.
pub(crate) struct Agenda {
    awake: TaskSet,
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

    pub fn seen_so_far(&self) -> (usize, bool) {
        (self.seen_squares.len(), self.has_seen_values)
    }

    pub fn forget_since(&mut self, (squares, has_seen_values): (usize, bool)) {
        self.seen_squares.truncate(squares);
        self.has_seen_values = has_seen_values;
    }

    pub fn sleep(&mut self, task: u32) {
        for &square in &self.seen_squares {
            if !self.on_squares.at(square).take(2).any(|tasks| tasks.contains(&task)) {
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
        self.on_values.drain(..).for_each(|task| self.awake.insert(task));
    }

    pub fn everything_changed(&mut self) {
        self.all_asleep.drain(..).for_each(|task| self.awake.insert(task));
    }

    /// Those among `tasks`, in order.
    pub fn awake(&self, tasks: Range<u32>) -> impl Iterator<Item = u32> {
        let first = self.awake.first_from(tasks.start);
        std::iter::successors(first, |task| self.awake.first_from(task + 1)).take_while(move |task| *task < tasks.end)
    }

    pub fn take_awake(&mut self, tasks: Range<u32>) -> Option<u32> {
        let task = self.awake.first_from(tasks.start).filter(|task| *task < tasks.end)?;
        self.awake.remove(task);
        Some(task)
    }

    pub fn prefetch(&self, squares: &[Square]) {
        std::hint::black_box(self.on_squares.guesses(squares));
    }
}
