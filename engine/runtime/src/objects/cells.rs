use super::Column;
use pinwheel_model::{Code, Error, Result, Value};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut, Range};

/// A small document can place a behavior of many variables a great many times.
const MAX_CELLS: usize = 32_000_000;

/// By slot: a behavior's own variables, and from its first tick on all the cells of its program.
/// They lie side by side, because with an allocation for each instance a tick mostly waits for memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Cells {
    values: Vec<Value>,
    pub(super) spans: Column<Range<usize>>,
    unused: usize,
    #[serde(skip)]
    layout_version: u64,
}

impl Cells {
    pub fn add_slot(&mut self) {
        self.spans.push(0..0);
    }

    /// Changes whenever the cells of any slot may have moved.
    pub fn layout_version(&self) -> u64 {
        self.layout_version
    }

    /// Where a slot's cells are among [`Self::all`].
    pub fn start_of(&self, slot: u32) -> usize {
        self.spans[slot as usize].start
    }

    pub fn all(&self) -> &[Value] {
        &self.values
    }

    pub fn all_mut(&mut self) -> &mut [Value] {
        &mut self.values
    }

    pub fn check_room(&self, more: usize) -> Result<()> {
        if self.values.len() - self.unused + more > MAX_CELLS {
            return Err(Error::new(Code::Limit, format!("The objects of a run have at most {MAX_CELLS} variables.")));
        }
        Ok(())
    }

    pub fn replace(&mut self, slot: u32, values: impl IntoIterator<Item = Value>) {
        self.layout_version += 1;
        self[slot].fill(Value::Null);
        let start = self.values.len();
        self.values.extend(values);
        let span = if self.values.len() == start { 0..0 } else { start..self.values.len() };
        self.unused += std::mem::replace(&mut self.spans[slot as usize], span).len();
        // Counting the slots keeps the cost of compacting in proportion to the calls that led to it.
        if 2 * self.unused > self.values.len() + self.spans.len() {
            self.compact();
        }
    }

    pub fn extend(&mut self, slot: u32, more: impl ExactSizeIterator<Item = Value>) {
        if more.len() > 0 {
            self.replace(slot, Vec::from_iter(self[slot].iter().cloned().chain(more)));
        }
    }

    fn compact(&mut self) {
        let mut old = std::mem::take(&mut self.values);
        for slot in 0..self.spans.len() {
            let (span, start) = (self.spans[slot].clone(), self.values.len());
            if !span.is_empty() {
                self.values.extend(old[span].iter_mut().map(std::mem::take));
                self.spans[slot] = start..self.values.len();
            }
        }
        self.unused = 0;
    }
}

impl Index<u32> for Cells {
    type Output = [Value];

    fn index(&self, slot: u32) -> &[Value] {
        &self.values[self.spans[slot as usize].clone()]
    }
}

impl IndexMut<u32> for Cells {
    fn index_mut(&mut self, slot: u32) -> &mut [Value] {
        &mut self.values[self.spans[slot as usize].clone()]
    }
}

#[test]
fn slots_keep_their_values_while_others_come_and_go_and_the_store_stays_small() {
    let mut cells = Cells::default();
    (0..3).for_each(|_| cells.add_slot());
    cells.replace(1, [Value::from("kept")]);
    for round in 0..100 {
        cells.replace(0, [round.into()]);
        cells.extend(0, [true.into()].into_iter());
        assert_eq!([&cells[0], &cells[1], &cells[2]], [&[round.into(), true.into()][..], &["kept".into()], &[]]);
    }
    assert!(cells.values.len() < 12);
}
