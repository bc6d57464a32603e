//! Finding objects by name, asset or tag without walking the tree.

use super::{Life, Objects, Record, Slots};
use pinwheel_logic::Lookup;
use pinwheel_model::Handle;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Each table is built when a graph first asks for it, and kept up from then on.
#[derive(Default)]
pub(crate) struct Index(BTreeMap<Lookup, BTreeMap<Box<str>, Bucket>>);

#[derive(Default)]
struct Bucket {
    handles: Arc<Vec<Handle>>,
    is_out_of_order: bool,
}

fn keys(by: Lookup, record: &Record) -> BTreeSet<&str> {
    match by {
        Lookup::Name => [&*record.name].into(),
        Lookup::Asset => [&*record.asset_id].into(),
        Lookup::Tag => record.tags().collect(),
    }
}

fn enter(table: &mut BTreeMap<Box<str>, Bucket>, by: Lookup, objects: &Objects, index: u32, goes_last: bool) {
    for key in keys(by, objects.record(index)) {
        let bucket = table.entry(key.into()).or_default();
        bucket.is_out_of_order |= !goes_last && !bucket.handles.is_empty();
        Arc::make_mut(&mut bucket.handles).push(objects.handle(index));
    }
}

impl Index {
    /// In hierarchy order.
    pub fn find(&mut self, objects: &Objects, by: Lookup, key: &str) -> Arc<Vec<Handle>> {
        let table = self.0.entry(by).or_insert_with(|| {
            let mut table = BTreeMap::new();
            objects.walk().for_each(|object| enter(&mut table, by, objects, object.index, true));
            table
        });
        let Some(bucket) = table.get_mut(key) else { return Arc::default() };
        if std::mem::take(&mut bucket.is_out_of_order) {
            let handles = Arc::make_mut(&mut bucket.handles);
            handles.retain(|&object| {
                objects.handle(object.index) == object && objects.statuses[object.index as usize].life == Life::Alive
            });
            handles.sort_by(|a, b| objects.hierarchy_order(a.index, b.index));
        }
        bucket.handles.clone()
    }

    /// Takes in a spawned tree.
    pub fn add(&mut self, objects: &Objects, spawned: &[u32], is_top_level: bool) {
        for (by, table) in &mut self.0 {
            spawned.iter().for_each(|&index| enter(table, *by, objects, index, is_top_level));
        }
    }

    pub fn remove(&mut self, objects: &Objects, leaving: &[u32]) {
        let gone = Slots::from_iter(leaving.iter().copied());
        for (by, table) in &mut self.0 {
            for key in BTreeSet::from_iter(leaving.iter().flat_map(|&index| keys(*by, objects.record(index)))) {
                let Some(bucket) = table.get_mut(key) else { continue };
                Arc::make_mut(&mut bucket.handles).retain(|object| !gone.contains(object.index));
                if bucket.handles.is_empty() {
                    table.remove(key);
                }
            }
        }
    }

    pub fn forget(&mut self, by: Lookup) {
        self.0.remove(&by);
    }
}
