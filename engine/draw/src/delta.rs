//! The draw order travels as each item's predecessor, so adding or removing one item touches only one other.

use crate::list::ItemIndex;
use crate::{Camera, DrawList, Item, Look};
use pinwheel_geometry::vec2;
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{CameraChange, DrawDelta};
use std::{collections::BTreeMap, sync::Arc};

/// Remembers what one client was last sent.
#[derive(Default)]
pub struct DeltaEncoder {
    sent: Arc<DrawList>,
}

fn predecessor(items: &[Item], index: usize) -> Option<u32> {
    Some(items[index.checked_sub(1)?].id)
}

fn differs_only_in_position(a: &Item, b: &Item) -> bool {
    let rest =
        |item: &Item| (item.continuity, item.degrees, item.scale, item.flipped, item.size, item.color, item.opacity);
    rest(a) == rest(b) && a.clip == b.clip && a.look == b.look && a.emission == b.emission
}

impl DeltaEncoder {
    pub fn encode(&mut self, list: Arc<DrawList>) -> DrawDelta {
        let sent = std::mem::replace(&mut self.sent, list.clone());
        let (before, now) = (ItemIndex::new(&sent.items), ItemIndex::new(&list.items));
        let mut delta = DrawDelta {
            background: (list.background != sent.background).then_some(list.background),
            camera: (list.camera != sent.camera).then(|| CameraChange { camera: list.camera.map(Camera::to_wire) }),
            seconds: list.seconds,
            removed: sent.items.iter().map(|item| item.id).filter(|&id| now.get(id).is_none()).collect(),
            ..DrawDelta::default()
        };
        let (mut looks, mut last_moved) = (BTreeMap::<*const Look, u32>::new(), 0);
        for (index, item) in list.items.iter().enumerate() {
            let after = predecessor(&list.items, index);
            let old = before.get(item.id).map(|index| (&sent.items[index], predecessor(&sent.items, index)));
            match old {
                Some((old, old_after)) if old_after == after && differs_only_in_position(old, item) => {
                    if old.position != item.position {
                        delta.moved_ids.push(item.id.wrapping_sub(std::mem::replace(&mut last_moved, item.id)) as i32);
                        delta.moved_positions.extend(item.position.to_array());
                    }
                }
                _ => {
                    let look = old.is_none_or(|(old, _)| old.look != item.look).then(|| {
                        *looks.entry(Arc::as_ptr(&item.look)).or_insert_with(|| {
                            delta.looks.push(item.look.to_wire());
                            delta.looks.len() as u32 - 1
                        })
                    });
                    delta.items.push(item.to_wire(after, look, old.map(|(old, _)| old)));
                }
            }
        }
        delta
    }
}

/// Rebuilds the lists that one [`DeltaEncoder`] was given.
#[derive(Default)]
pub struct DeltaDecoder {
    list: Arc<DrawList>,
}

impl DeltaDecoder {
    pub fn decode(&mut self, delta: DrawDelta) -> Result<Arc<DrawList>> {
        let broken = || Error::new(Code::Internal, "A frame does not follow from the one before it.");
        let index = ItemIndex::new(&self.list.items);
        let list = Arc::make_mut(&mut self.list);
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
        if delta.items.is_empty() && delta.removed.is_empty() {
            return Ok(self.list.clone());
        }

        let linked = |(at, item): (usize, &Item)| (item.id, (predecessor(&list.items, at), item.clone()));
        let mut items: BTreeMap<_, _> = list.items.iter().enumerate().map(linked).collect();
        delta.removed.iter().try_for_each(|id| items.remove(id).map(drop).ok_or_else(broken))?;
        let looks: Vec<_> = delta.looks.into_iter().map(Look::from_wire).map(Arc::new).collect();
        for item in &delta.items {
            let old = items.get(&item.id).map(|(_, old)| old);
            let look = item.look.map_or(old.map(|old| &old.look), |look| looks.get(look as usize));
            let new = Item::from_wire(item, look.ok_or_else(broken)?.clone(), old).ok_or_else(broken)?;
            items.insert(item.id, (item.after, new));
        }
        let count = items.len();
        let mut followers: BTreeMap<_, _> = items.into_values().collect();
        list.items = std::iter::successors(followers.remove(&None), |item| followers.remove(&Some(item.id))).collect();
        if list.items.len() != count {
            return Err(broken());
        }
        Ok(self.list.clone())
    }

    pub fn list(&self) -> &DrawList {
        &self.list
    }
}
