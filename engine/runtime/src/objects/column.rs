//! A value for each slot, and a note of which ones have been written. There is no way to write without leaving
//! that note, so those who follow the objects can pass over all the others.

use super::Slots;
use crate::snapshot::Page;
use pinwheel_model::Result;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use std::cell::{Cell, RefCell};
use std::ops::{Deref, Index, IndexMut};

const SLOTS_PER_PAGE: usize = 2048;

#[derive(Clone, Copy)]
pub(crate) enum Reader {
    Picture,
    Behaviors,
    Keyframes,
}

#[derive(Clone)]
pub(crate) struct Column<T> {
    values: Vec<T>,
    written: RefCell<Written>,
    /// As of the last keyframe.
    pages: RefCell<Vec<Page>>,
    is_left_out: Cell<bool>,
}

#[derive(Clone, Default)]
struct Written {
    lately: Slots,
    /// Before that, and not yet taken by each reader.
    unread: [Slots; 3],
}

impl<T> Column<T> {
    pub fn push(&mut self, value: T) {
        self.change_from(self.values.len(), |values| values.push(value));
    }

    /// `change` must leave all before `start` alone.
    pub fn change_from(&mut self, start: usize, change: impl FnOnce(&mut Vec<T>)) {
        let old_length = self.values.len();
        change(&mut self.values);
        let (end, lately) = (old_length.max(self.values.len()), &mut self.written.get_mut().lately);
        lately.make_room(end);
        (start..end).for_each(|slot| lately.insert(slot));
    }

    /// Quicker than indexing where the slots are near each other.
    #[inline]
    pub fn change_at<U>(&mut self, changes: impl Iterator<Item = (usize, U)>, mut change: impl FnMut(&mut T, U)) {
        let values = self.values.as_mut_slice();
        self.written.get_mut().lately.insert_all(changes.map(|(slot, given)| {
            change(&mut values[slot], given);
            slot
        }));
    }

    #[inline]
    pub fn change_each(&mut self, slots: &Slots, change: impl Fn(&mut T)) {
        self.written.get_mut().lately.add(slots);
        let values = self.values.as_mut_slice();
        slots.for_each(|slot| change(&mut values[slot]));
    }

    /// Adds the slots that have been written since this reader last asked. For a column that was read back, all.
    pub fn take_written(&self, reader: Reader, slots: &mut Slots) {
        let Written { lately, unread } = &mut *self.written.borrow_mut();
        unread.iter_mut().for_each(|unread| unread.add(lately));
        slots.add(&unread[reader as usize]);
        unread[reader as usize].clear();
        lately.clear();
    }
}

/// A column as a keyframe holds it.
pub(crate) trait Paged {
    /// Packs anew only the pages that have been written to.
    fn pack(&self) -> Result<Vec<Page>>;
    fn unpack(&mut self, pages: &[Page]) -> Result<()>;
    /// Has it serialise as if it were empty.
    fn leave_out(&self, is_left_out: bool);
}

impl<T: Serialize + DeserializeOwned> Paged for Column<T> {
    fn pack(&self) -> Result<Vec<Page>> {
        let (mut written, known) = (Slots::default(), self.pages.take());
        self.take_written(Reader::Keyframes, &mut written);
        let stale = Slots::from_iter(written.to_vec().into_iter().map(|slot| slot / SLOTS_PER_PAGE as u32));
        let page = |(at, values): (usize, &[T])| match known.get(at).filter(|_| !stale.contains(at as u32)) {
            Some(page) => Ok(page.clone()),
            None => Page::of(&values),
        };
        let pages = self.values.chunks(SLOTS_PER_PAGE).enumerate().map(page).collect::<Result<Vec<_>>>()?;
        self.pages.replace(pages.clone());
        Ok(pages)
    }

    fn unpack(&mut self, pages: &[Page]) -> Result<()> {
        let values = pages.iter().map(Page::read::<Vec<T>>).collect::<Result<Vec<_>>>()?;
        *self = Vec::from_iter(values.into_iter().flatten()).into();
        self.take_written(Reader::Keyframes, &mut Slots::default());
        self.pages.replace(pages.to_vec());
        Ok(())
    }

    fn leave_out(&self, is_left_out: bool) {
        self.is_left_out.set(is_left_out);
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        let (values, written, pages, is_left_out) = Default::default();
        Self { values, written, pages, is_left_out }
    }
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(values: Vec<T>) -> Self {
        let mut column = Self::default();
        column.change_from(0, |own| *own = values);
        column
    }
}

impl<T> Deref for Column<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.values
    }
}

impl<T> Index<usize> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: usize) -> &T {
        &self.values[slot]
    }
}

impl<T> IndexMut<usize> for Column<T> {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        self.written.get_mut().lately.insert(slot);
        &mut self.values[slot]
    }
}

impl<'a, T> IntoIterator for &'a Column<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.values.iter()
    }
}

impl<T: Serialize> Serialize for Column<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_left_out.get() { &[][..] } else { &self.values[..] }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Column<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}

#[test]
fn each_reader_hears_of_each_write_once_and_only_written_pages_are_packed_again() {
    let mut column = Column::from(vec![0u8; 3 * SLOTS_PER_PAGE]);
    let written = |column: &Column<u8>, reader| {
        let mut slots = Slots::default();
        column.take_written(reader, &mut slots);
        slots.to_vec()
    };
    let (first, _) = (column.pack().unwrap(), written(&column, Reader::Picture));
    column[70] = 1;
    assert_eq!([written(&column, Reader::Picture), written(&column, Reader::Picture)], [vec![70], vec![]]);
    assert_eq!(written(&column, Reader::Behaviors).len(), column.len());
    column.change_from(column.len() - 1, |values| values.truncate(values.len() - 1));
    let (second, mut restored) = (column.pack().unwrap(), Column::<u8>::default());
    assert_eq!(Vec::from_iter(first.iter().zip(&second).map(|(a, b)| a.is(b))), [false, true, false]);
    restored.unpack(&second).unwrap();
    assert_eq!(*restored, *column);
}
