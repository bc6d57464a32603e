//! The draw order travels as each item's predecessor, so adding or removing one item touches only one other.

use crate::list::ItemIndex;
use crate::table::PAGE;
use crate::{Camera, DrawList, DrawTable, Item, Look};
use pinwheel_geometry::{Vec2, vec2};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{CameraChange, DrawDelta};
use std::{collections::BTreeMap, sync::Arc};

/// Remembers what one client was last sent.
#[derive(Default)]
pub struct DeltaEncoder {
    sent: Arc<DrawTable>,
}

#[derive(Default)]
struct DeltaWriter {
    delta: DrawDelta,
    looks: BTreeMap<*const Look, u32>,
    last_moved: u32,
}

impl DeltaWriter {
    fn add_move(&mut self, id: u32, position: Vec2) {
        self.delta.moved_ids.push(id.wrapping_sub(std::mem::replace(&mut self.last_moved, id)) as i32);
        self.delta.moved_positions.extend(position.to_array());
    }

    fn add_item(&mut self, item: &Item, after: Option<u32>, old: Option<&Item>) {
        let look = old.is_none_or(|old| old.look != item.look).then(|| {
            *self.looks.entry(Arc::as_ptr(&item.look)).or_insert_with(|| {
                self.delta.looks.push(item.look.to_wire());
                self.delta.looks.len() as u32 - 1
            })
        });
        self.delta.items.push(item.to_wire(after, look, old));
    }

    fn add_page(&mut self, sent: &DrawTable, table: &DrawTable, page: usize) {
        let has_only_moved = table.items.shares(&sent.items, page) && table.afters.shares(&sent.afters, page);
        if has_only_moved && table.positions.shares(&sent.positions, page) {
            return;
        }
        let positions = ((page * PAGE) as u32..).zip(sent.positions.page(page).iter().zip(table.positions.page(page)));
        if has_only_moved {
            return positions.filter(|(_, (old, new))| old != new).for_each(|(id, (_, new))| self.add_move(id, *new));
        }
        for (id, (old_position, &position)) in positions {
            let after = *table.afters.get(id);
            match (sent.items.get(id), table.items.get(id)) {
                (None, None) => {}
                (Some(_), None) => self.delta.removed.push(id),
                (Some(old), Some(item)) if *sent.afters.get(id) == after && old == item => {
                    if *old_position != position {
                        self.add_move(id, position);
                    }
                }
                (old, Some(item)) => self.add_item(&Item { position, ..item.clone() }, after, old.as_ref()),
            }
        }
    }
}

impl DeltaEncoder {
    /// Looks only into the pages that the table does not share with the last.
    pub fn encode(&mut self, table: Arc<DrawTable>) -> DrawDelta {
        let (sent, mut writer) = (std::mem::replace(&mut self.sent, table.clone()), DeltaWriter::default());
        (0..sent.page_count().max(table.page_count())).for_each(|page| writer.add_page(&sent, &table, page));
        DrawDelta {
            background: (table.background != sent.background).then_some(table.background),
            camera: (table.camera != sent.camera).then(|| CameraChange { camera: table.camera.map(Camera::to_wire) }),
            seconds: table.seconds,
            ..writer.delta
        }
    }
}

/// Rebuilds the lists that one [`DeltaEncoder`] was given.
#[derive(Default)]
pub struct DeltaDecoder {
    list: Arc<DrawList>,
    index: ItemIndex,
}

fn broken() -> Error {
    Error::new(Code::Internal, "A frame does not follow from the one before it.")
}

fn predecessor(items: &[Item], index: usize) -> Option<u32> {
    Some(items[index.checked_sub(1)?].id)
}

/// Puts each item that has a link after the one that this names, and drops the others.
fn relinked(items: Vec<Item>, links: &[Option<Option<u32>>]) -> Option<Vec<Item>> {
    let (index, mut followers, mut rearmost) = (ItemIndex::new(&items), vec![None; items.len()], None);
    for (at, after) in links.iter().enumerate().filter_map(|(at, link)| Some((at, (*link)?))) {
        *after.map_or(Some(&mut rearmost), |after| followers.get_mut(index.get(after)?))? = Some(at);
    }
    let mut items = Vec::from_iter(items.into_iter().map(Some));
    let ordered = Vec::from_iter(std::iter::successors(rearmost, |&at| followers[at]).map_while(|at| items[at].take()));
    (ordered.len() == links.iter().flatten().count()).then_some(ordered)
}

impl DeltaDecoder {
    pub fn decode(&mut self, delta: DrawDelta) -> Result<Arc<DrawList>> {
        let (list, index) = (Arc::make_mut(&mut self.list), &self.index);
        list.background = delta.background.unwrap_or(list.background);
        list.seconds = delta.seconds;
        if let Some(change) = delta.camera {
            list.camera = change.camera.map(Camera::from_wire);
        }
        let mut id = 0u32;
        for (step, &[x, y]) in delta.moved_ids.iter().zip(delta.moved_positions.as_chunks().0) {
            id = id.wrapping_add_signed(*step);
            list.items[index.get(id).ok_or_else(broken)?].position = vec2(x, y);
        }

        let looks: Vec<_> = delta.looks.into_iter().map(Look::from_wire).map(Arc::new).collect();
        let (mut added, mut displaced) = (Vec::new(), Vec::new());
        for item in &delta.items {
            let at = index.get(item.id);
            let old = at.map(|at| &list.items[at]);
            let look = item.look.map_or(old.map(|old| &old.look), |look| looks.get(look as usize));
            let new = Item::from_wire(item, look.ok_or_else(broken)?.clone(), old).ok_or_else(broken)?;
            match at {
                Some(at) => {
                    list.items[at] = new;
                    displaced.extend((predecessor(&list.items, at) != item.after).then_some((at, item.after)));
                }
                None => added.push((new, item.after)),
            }
        }
        if !(added.is_empty() && displaced.is_empty() && delta.removed.is_empty()) {
            let mut links = Vec::from_iter((0..list.items.len()).map(|at| Some(predecessor(&list.items, at))));
            displaced.into_iter().for_each(|(at, after)| links[at] = Some(after));
            for &id in &delta.removed {
                links[index.get(id).ok_or_else(broken)?] = None;
            }
            links.extend(added.iter().map(|(_, after)| Some(*after)));
            list.items.extend(added.into_iter().map(|(item, _)| item));
            self.index = ItemIndex::default();
            list.items = relinked(std::mem::take(&mut list.items), &links).ok_or_else(broken)?;
            self.index = ItemIndex::new(&list.items);
        }
        Ok(self.list.clone())
    }

    pub fn list(&self) -> &DrawList {
        &self.list
    }
}
