//! Live objects in generational slots. What changes every tick has a column of its own.

use pinwheel_geometry::{DVec2, DVec3, Pose, Transform};
use pinwheel_logic::Handle;
use pinwheel_model::types::placeable;
use pinwheel_model::{AssetType, Code, Error, Id, MAX_COORDINATE, ResolvedScene, Result, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

const MAX_OBJECTS: usize = 1_000_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Objects {
    pub generations: Vec<u32>,
    pub positions: Vec<DVec3>,
    pub transforms: Vec<Option<Transform>>,
    pub parents: Vec<Option<u32>>,
    /// Counts the spawns and teleports in each slot. Only browsers use it.
    pub cuts: Vec<u32>,
    pub records: Vec<Option<Record>>,
    pub top_level: Vec<u32>,
    pub free: Vec<u32>,
    /// Changes with the tree, so that systems know when to look at it again.
    pub structure_version: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The id in the document; a spawned object has none.
    pub id: Option<Id>,
    pub name: Arc<str>,
    pub asset_id: Id,
    #[serde(serialize_with = "write_type", deserialize_with = "read_type")]
    pub asset_type: TypeRef,
    /// The transform slots in here are stale: [`Objects::values`] has the truth.
    pub values: Arc<[Value]>,
    pub children: Vec<u32>,
    pub has_started: bool,
}

/// An alias, because serde would take a plain reference to borrow from its input.
type TypeRef = &'static AssetType;

fn write_type<S: Serializer>(asset_type: &TypeRef, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(asset_type.id)
}

fn read_type<'de, D: Deserializer<'de>>(deserializer: D) -> Result<TypeRef, D::Error> {
    AssetType::find(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

impl Record {
    pub fn new(
        id: Option<Id>,
        name: Arc<str>,
        asset_id: Id,
        asset_type: &'static AssetType,
        values: Arc<[Value]>,
    ) -> Self {
        Self { id, name, asset_id, asset_type, values, children: Vec::new(), has_started: false }
    }

    pub fn is_enabled(&self) -> bool {
        self.values[placeable::ENABLED_SLOT].is_on()
    }
}

pub(crate) struct Visit<'a> {
    pub index: u32,
    pub depth: usize,
    pub record: &'a Record,
}

impl Objects {
    pub fn handle(&self, index: u32) -> Handle {
        Handle { index, generation: self.generations[index as usize] }
    }

    /// A slot's generation moves on when its object dies, and a free slot has no record.
    pub fn is_alive(&self, handle: Handle) -> bool {
        self.generations.get(handle.index as usize) == Some(&handle.generation)
            && self.records[handle.index as usize].is_some()
    }

    pub fn record(&self, index: u32) -> &Record {
        self.records[index as usize].as_ref().expect("only live slots are linked or handed out")
    }

    pub fn record_mut(&mut self, index: u32) -> &mut Record {
        self.records[index as usize].as_mut().expect("only live slots are linked or handed out")
    }

    pub fn values(&self, index: u32) -> Vec<Value> {
        let mut values = self.record(index).values.to_vec();
        for (slot, value) in self.transforms[index as usize].into_iter().flat_map(placeable::transform_values) {
            values[slot] = value;
        }
        values
    }

    pub fn insert(&mut self, record: Record, position: DVec3, parent: Option<u32>) -> Result<u32> {
        let index = match self.free.pop() {
            Some(index) => index,
            None => self.grow()?,
        };
        let slot = index as usize;
        self.positions[slot] = bounded(position, DVec3::ZERO);
        self.transforms[slot] = record.asset_type.transform(&record.values);
        self.parents[slot] = parent;
        self.cuts[slot] = self.cuts[slot].wrapping_add(1);
        self.records[slot] = Some(record);
        self.siblings_mut(parent).push(index);
        self.structure_version += 1;
        Ok(index)
    }

    fn grow(&mut self) -> Result<u32> {
        if self.records.len() >= MAX_OBJECTS {
            return Err(Error::new(Code::Limit, format!("The run would have more than {MAX_OBJECTS} objects.")));
        }
        self.generations.push(0);
        self.positions.push(DVec3::ZERO);
        self.transforms.push(None);
        self.parents.push(None);
        self.cuts.push(0);
        self.records.push(None);
        Ok(self.records.len() as u32 - 1)
    }

    /// Adds a whole tree. Under a parent it is a spawned container's content, which has no ids.
    pub fn insert_scene(&mut self, scene: ResolvedScene, parent: Option<u32>) -> Result<()> {
        let mut indices = Vec::with_capacity(scene.objects.len());
        for object in scene.objects {
            let record = Record::new(
                parent.is_none().then_some(object.id),
                object.name,
                object.asset_id,
                object.asset_type,
                object.values,
            );
            indices.push(self.insert(
                record,
                object.position.xyz(),
                object.parent.map(|above| indices[above]).or(parent),
            )?);
        }
        Ok(())
    }

    pub fn remove(&mut self, index: u32) {
        self.siblings_mut(self.parents[index as usize]).retain(|sibling| *sibling != index);
        let mut doomed = vec![index];
        while let Some(index) = doomed.pop() {
            doomed.extend(self.records[index as usize].take().into_iter().flat_map(|record| record.children));
            self.generations[index as usize] = self.generations[index as usize].wrapping_add(1);
            self.free.push(index);
        }
        self.structure_version += 1;
    }

    fn siblings_mut(&mut self, parent: Option<u32>) -> &mut Vec<u32> {
        match parent {
            Some(parent) => &mut self.record_mut(parent).children,
            None => &mut self.top_level,
        }
    }

    pub fn set_position(&mut self, index: u32, position: DVec2) {
        let slot = &mut self.positions[index as usize];
        *slot = bounded(position.extend(slot.z), *slot);
    }

    /// The pose within `ancestor`, or within the world.
    pub fn pose_within(&self, index: u32, ancestor: Option<u32>, ancestor_pose: Pose) -> Pose {
        let child = |pose: Pose, index: u32| {
            pose.child(self.positions[index as usize].truncate(), self.transforms[index as usize])
        };
        if self.parents[index as usize] == ancestor {
            return child(ancestor_pose, index);
        }
        let lineage = std::iter::successors(Some(index), |&index| self.parents[index as usize]);
        let chain: Vec<_> = lineage.take_while(|&index| Some(index) != ancestor).collect();
        chain.into_iter().rev().fold(ancestor_pose, child)
    }

    pub fn world_pose(&self, index: u32) -> Pose {
        self.pose_within(index, None, Pose::IDENTITY)
    }

    /// Every object, in hierarchy order.
    pub fn walk(&self) -> impl Iterator<Item = Visit<'_>> {
        self.walk_where(|_| true)
    }

    /// Leaves out disabled objects and all below them.
    pub fn walk_active(&self) -> impl Iterator<Item = Visit<'_>> {
        self.walk_where(Record::is_enabled)
    }

    fn walk_where(&self, wanted: fn(&Record) -> bool) -> impl Iterator<Item = Visit<'_>> {
        let mut levels = vec![self.top_level.iter()];
        std::iter::from_fn(move || {
            loop {
                match levels.last_mut()?.next().map(|&index| (index, self.record(index))) {
                    None => drop(levels.pop()),
                    Some((index, record)) if wanted(record) => {
                        levels.push(record.children.iter());
                        return Some(Visit { index, depth: levels.len() - 2, record });
                    }
                    Some(_) => {}
                }
            }
        })
    }
}

/// NaN and infinity never reach a position: such an axis keeps what it had.
fn bounded(position: DVec3, previous: DVec3) -> DVec3 {
    DVec3::select(position.is_finite_mask(), position, previous)
        .clamp(DVec3::splat(-MAX_COORDINATE), DVec3::splat(MAX_COORDINATE))
}
