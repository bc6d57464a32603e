//! A draw list by id, in pages that its copies share. Copying one and comparing two cost what changed between them.

use crate::{Camera, DrawList, Item};
use pinwheel_geometry::Vec2;
use std::sync::Arc;

pub(crate) const PAGE: usize = 128;

#[derive(Clone, Default)]
pub struct DrawTable {
    pub(crate) background: u32,
    pub(crate) camera: Option<Camera>,
    pub(crate) seconds: Option<f64>,
    /// Their positions are 0 here: those change most, and have pages of their own.
    pub(crate) items: Pages<Option<Item>>,
    pub(crate) positions: Pages<Vec2>,
    /// The item that is drawn just before each.
    pub(crate) afters: Pages<Option<u32>>,
    pub(crate) foremost: Option<u32>,
}

/// A value for every id; the default until it is set.
#[derive(Clone)]
pub(crate) struct Pages<T> {
    pages: Vec<Arc<[T; PAGE]>>,
    blank: Arc<[T; PAGE]>,
}

impl<T: Default> Default for Pages<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), blank: Arc::new(std::array::from_fn(|_| T::default())) }
    }
}

impl<T: Clone + PartialEq> Pages<T> {
    pub fn page(&self, page: usize) -> &[T; PAGE] {
        self.pages.get(page).unwrap_or(&self.blank)
    }

    pub fn page_mut(&mut self, page: usize) -> &mut [T; PAGE] {
        if page >= self.pages.len() {
            self.pages.resize(page + 1, self.blank.clone());
        }
        Arc::make_mut(&mut self.pages[page])
    }

    pub fn shares(&self, other: &Self, page: usize) -> bool {
        std::ptr::eq(self.page(page), other.page(page))
    }

    pub fn get(&self, id: u32) -> &T {
        &self.page(id as usize / PAGE)[id as usize % PAGE]
    }

    pub fn set(&mut self, id: u32, value: T) {
        if *self.get(id) != value {
            self.page_mut(id as usize / PAGE)[id as usize % PAGE] = value;
        }
    }
}

impl DrawTable {
    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.camera = camera;
    }

    /// Gives the items the next ids.
    pub fn put_in_front(&mut self, items: Vec<Item>) {
        if items.is_empty() {
            return;
        }
        let last_id = (0..(self.page_count() * PAGE) as u32).rfind(|&id| self.items.get(id).is_some());
        (last_id.map_or(0, |id| id + 1)..).zip(items).for_each(|(id, item)| self.push(Item { id, ..item }));
    }

    pub(crate) fn page_count(&self) -> usize {
        self.items.pages.len()
    }

    pub(crate) fn set(&mut self, id: u32, item: Option<Item>) {
        self.positions.set(id, item.as_ref().map_or(Vec2::ZERO, |item| item.position));
        self.items.set(id, item.map(|item| Item { position: Vec2::ZERO, ..item }));
    }

    fn push(&mut self, item: Item) {
        self.afters.set(item.id, self.foremost.replace(item.id));
        self.set(item.id, Some(item));
    }
}

impl From<&DrawList> for DrawTable {
    fn from(&DrawList { background, camera, seconds, ref items }: &DrawList) -> Self {
        let mut table = Self { background, camera, seconds, ..Self::default() };
        items.iter().for_each(|item| table.push(item.clone()));
        table
    }
}
