//! Live objects in generational slots. What changes every tick has a column of its own.

mod cells;
mod changes;
mod column;
mod hierarchy;
mod index;
mod slots;
mod sources;
mod template;

pub(crate) use column::{Paged, Reader};
pub(crate) use index::Index;
pub(crate) use slots::Slots;
pub(crate) use template::Templates;

pub(crate) use cells::Cells;
use column::Column;
use pinwheel_geometry::{DVec2, DVec3, Pose, Transform, wrap_degrees};
use pinwheel_logic::bounded_coordinate;
use pinwheel_model::types::{behavior, particles, placeable};
use pinwheel_model::{AssetType, Code, Error, Handle, Id, MAX_COORDINATE, ResolvedObject, Result, Slot, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_OBJECTS: usize = 1_000_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Objects {
    pub statuses: Column<Status>,
    pub positions: Column<DVec3>,
    pub transforms: Column<Option<Transform>>,
    pub parents: Column<Option<u32>>,
    /// Of a behavior: the ticks of game time for which it has run.
    pub ages: Column<f64>,
    /// Empty for all but behaviors.
    pub instances: Column<Instance>,
    pub cells: Cells,
    /// Counts the spawns and teleports in each slot.
    pub cuts: Column<u32>,
    pub records: Column<Option<Record>>,
    /// Each particle source, with its emitter while it is active.
    pub sources: BTreeMap<u32, Option<pinwheel_draw::Emitter>>,
    pub top_level: Column<u32>,
    pub free: Vec<u32>,
    /// Destroyed, and waiting for the end of the tick.
    pub doomed: Vec<u32>,
    /// Changes with the tree and with what is enabled, so that systems know when to look at it again.
    pub structure_version: u64,
    changes: changes::Changes,
    #[serde(skip)]
    hierarchy: hierarchy::Hierarchy,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Status {
    pub generation: u32,
    pub life: Life,
    /// Alive and enabled, and so is everything above it.
    pub is_active: bool,
    /// Of a behavior: On start has had its turn.
    pub has_started: bool,
    /// Of a behavior: On enable has had its turn, and On disable has not.
    pub is_on: bool,
}

impl Status {
    /// Whether a behavior hears the events that any tick may have.
    pub fn is_running(&self) -> bool {
        self.is_active && self.is_on
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Life {
    #[default]
    Free,
    Alive,
    /// Destroyed, so it reads as nothing.
    Doomed,
    /// Readable once more, for the farewell events.
    Leaving,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Instance {
    /// By local state machine.
    pub states: BTreeMap<Id, Id>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Record {
    pub id: Id,
    pub name: Arc<str>,
    pub asset_id: Id,
    #[serde(serialize_with = "write_type", deserialize_with = "read_type")]
    pub asset_type: TypeRef,
    /// The transform slots in here are stale: [`Objects::values`] has the truth.
    pub values: Arc<[Value]>,
    pub children: Vec<u32>,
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
    pub fn of(object: &ResolvedObject, id: Id) -> Self {
        let (name, asset_id, values) = (object.name.clone(), object.asset_id.clone(), object.values.clone());
        Self { id, name, asset_id, asset_type: object.asset_type, values, children: Vec::new() }
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let slot = self.asset_type.schema.find(placeable::TAGS.key).map(|(slot, _)| slot);
        slot.into_iter().flat_map(|slot| placeable::tags(&self.values[slot]))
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

/// Both lists of [`Objects::columns`] come from here, so that they cannot differ.
macro_rules! columns {
    ($objects:ident, $($borrow:tt)+) => {[
        $($borrow)+ $objects.statuses,
        $($borrow)+ $objects.positions,
        $($borrow)+ $objects.transforms,
        $($borrow)+ $objects.parents,
        $($borrow)+ $objects.ages,
        $($borrow)+ $objects.instances,
        $($borrow)+ $objects.cells.spans,
        $($borrow)+ $objects.cuts,
        $($borrow)+ $objects.records,
        $($borrow)+ $objects.top_level,
        $($borrow)+ $objects.changes.marks,
    ]};
}

impl Objects {
    pub fn columns(&self) -> [&dyn Paged; 11] {
        columns!(self, &)
    }

    pub fn columns_mut(&mut self) -> [&mut dyn Paged; 11] {
        columns!(self, &mut)
    }

    pub fn handle(&self, index: u32) -> Handle {
        Handle { index, generation: self.statuses[index as usize].generation }
    }

    /// A slot's generation moves on when its object is removed.
    pub fn is_alive(&self, handle: Handle) -> bool {
        self.statuses.get(handle.index as usize).is_some_and(|status| {
            status.generation == handle.generation && matches!(status.life, Life::Alive | Life::Leaving)
        })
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

    pub fn value(&self, index: u32, slot: Slot) -> Value {
        let mut transform = self.transforms[index as usize].into_iter().flat_map(placeable::transform_values);
        transform
            .find(|(own, _)| *own == slot)
            .map_or_else(|| self.record(index).values[slot].clone(), |(_, value)| value)
    }

    /// Takes a value that fits the property, and answers whether anything changed.
    pub fn set_value(&mut self, index: u32, slot: Slot, value: Value) -> bool {
        if self.value(index, slot) == value {
            return false;
        }
        let transform = self.transforms[index as usize].as_mut();
        if transform.is_some_and(|transform| placeable::set_transform_value(transform, slot, &value)) {
            self.note_move(index);
        } else {
            Arc::make_mut(&mut self.record_mut(index).values)[slot] = value;
            self.note_alteration(index, true);
        }
        let decides_running = self.record(index).asset_type.is_behavior() && slot == behavior::RUN_WHILE_PAUSED;
        if slot == placeable::ENABLED_SLOT || decides_running {
            self.spread_activity(index);
        }
        true
    }

    /// Works out anew what is active at and below an object.
    pub fn spread_activity(&mut self, root: u32) {
        for index in self.subtree(root) {
            self.statuses[index as usize].is_active = self.deserves_activity(index);
            self.note_alteration(index, false);
        }
        self.structure_version += 1;
    }

    fn deserves_activity(&self, index: u32) -> bool {
        self.statuses[index as usize].life == Life::Alive
            && self.record(index).is_enabled()
            && self.parents[index as usize].is_none_or(|parent| self.statuses[parent as usize].is_active)
    }

    /// An object and all below it, in hierarchy order.
    pub fn subtree(&self, root: u32) -> Vec<u32> {
        self.walk_from(std::slice::from_ref(&root), |_| true).map(|object| object.index).collect()
    }

    /// An object, then its parents.
    pub fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| self.parents[index as usize])
    }

    pub fn insert(&mut self, record: Record, position: DVec3, parent: Option<u32>) -> Result<u32> {
        let index = match self.free.pop() {
            Some(index) => index,
            None => self.grow()?,
        };
        let slot = index as usize;
        self.positions[slot] = bounded(position, DVec3::ZERO);
        self.transforms[slot] = record.asset_type.transform(&record.values);
        self.cuts[slot] = self.cuts[slot].wrapping_add(1);
        self.sources.extend(record.asset_type.is(&particles::TYPE).then_some((index, None)));
        self.records[slot] = Some(record);
        self.attach(index, parent);
        self.statuses[slot].life = Life::Alive;
        self.statuses[slot].is_active = self.deserves_activity(index);
        self.changes.marks[slot] = Default::default();
        self.note_alteration(index, false);
        self.structure_version += 1;
        Ok(index)
    }

    fn grow(&mut self) -> Result<u32> {
        if self.records.len() >= MAX_OBJECTS {
            return Err(Error::new(Code::Limit, format!("The run would have more than {MAX_OBJECTS} objects.")));
        }
        self.statuses.push(Status::default());
        self.positions.push(DVec3::ZERO);
        self.transforms.push(None);
        self.parents.push(None);
        self.ages.push(0.0);
        self.instances.push(Instance::default());
        self.cells.add_slot();
        self.cuts.push(0);
        self.changes.marks.push(Default::default());
        self.records.push(None);
        Ok(self.records.len() as u32 - 1)
    }

    pub fn doom(&mut self, root: u32) {
        for index in self.subtree(root) {
            let status = &mut self.statuses[index as usize];
            if status.life == Life::Alive {
                (status.life, status.is_active) = (Life::Doomed, false);
                self.doomed.push(index);
                self.note_alteration(index, false);
            }
        }
        self.structure_version += 1;
    }

    /// Frees the objects that are leaving, and whatever their farewells put below them.
    pub fn remove(&mut self, leaving: &[u32]) {
        let (mut pending, first_freed) = (leaving.to_vec(), self.free.len());
        while let Some(index) = pending.pop() {
            if self.records[index as usize].is_some() {
                self.note_alteration(index, false);
            }
            let Some(record) = self.records[index as usize].take() else { continue };
            pending.extend(record.children);
            let generation = self.statuses[index as usize].generation.wrapping_add(1);
            self.statuses[index as usize] = Status { generation, ..Status::default() };
            (self.ages[index as usize], self.instances[index as usize]) = Default::default();
            self.cells.replace(index, []);
            self.sources.remove(&index);
            self.free.push(index);
        }
        self.doomed.retain(|index| self.statuses[*index as usize].life != Life::Free);
        let freed = self.free[first_freed..].to_vec();
        self.detach(&freed);
        self.structure_version += 1;
    }

    /// Leaves the slots to be used again from the lowest up.
    pub fn clear(&mut self) {
        self.remove(&self.top_level.to_vec());
        self.free.sort_unstable_by(|a, b| b.cmp(a));
    }

    #[inline]
    pub fn set_position(&mut self, index: u32, position: DVec2) {
        self.settle(index, position, 0.0);
        self.note_move(index);
    }

    /// Moves and turns an object on behalf of physics, which needs no note of it.
    #[inline]
    pub fn settle(&mut self, index: u32, position: DVec2, degrees_turned: f64) {
        let slot = &mut self.positions[index as usize];
        *slot = bounded(position.extend(slot.z), *slot);
        if degrees_turned.abs() > 0.0
            && let Some(transform) = &mut self.transforms[index as usize]
        {
            transform.rotation = wrap_degrees(transform.rotation + degrees_turned);
        }
    }

    /// Logic often places an object every tick, as when a camera follows; only a longer jump is a cut.
    #[inline]
    pub fn teleport(&mut self, index: u32, position: DVec3) {
        let old = self.positions[index as usize];
        let new = bounded(position, old);
        if is_jump(old, new) {
            self.cuts[index as usize] = self.cuts[index as usize].wrapping_add(1);
        }
        self.positions[index as usize] = new;
        self.note_move(index);
    }

    /// The same for many. `place` gets where an object is, and what came with its slot.
    #[inline]
    pub fn teleport_each<T>(&mut self, slots: impl Iterator<Item = (u32, T)>, place: impl Fn(DVec3, T) -> DVec3) {
        let (cuts, changes) = (&mut self.cuts, &mut self.changes);
        let slots = slots.map(|(slot, given)| (slot as usize, (slot, given)));
        self.positions.change_at(slots, |position, (slot, given)| {
            let new = bounded(place(*position, given), *position);
            if is_jump(std::mem::replace(position, new), new) {
                cuts[slot as usize] = cuts[slot as usize].wrapping_add(1);
            }
            changes.note_move(slot);
        });
    }

    #[inline]
    pub fn teleport_along(&mut self, index: u32, axis: usize, coordinate: f64) {
        let old = self.positions[index as usize];
        let new = [old.with_x(coordinate), old.with_y(coordinate), old.with_z(coordinate)][axis];
        self.teleport(index, new);
    }

    /// It goes last among its new siblings.
    pub fn reparent(&mut self, index: u32, parent: Option<u32>) {
        self.detach(&[index]);
        self.attach(index, parent);
        for below in self.subtree(index) {
            self.cuts[below as usize] = self.cuts[below as usize].wrapping_add(1);
        }
        self.spread_activity(index);
        self.note_move(index);
    }

    /// The pose within `ancestor`, or within the world.
    pub fn pose_within(&self, index: u32, ancestor: Option<u32>, ancestor_pose: Pose) -> Pose {
        let child = |pose: Pose, index: u32| {
            pose.child(self.positions[index as usize].truncate(), self.transforms[index as usize])
        };
        if self.parents[index as usize] == ancestor {
            return child(ancestor_pose, index);
        }
        let chain: Vec<_> = self.lineage(index).take_while(|&index| Some(index) != ancestor).collect();
        chain.into_iter().rev().fold(ancestor_pose, child)
    }

    pub fn world_pose(&self, index: u32) -> Pose {
        self.pose_within(index, None, Pose::IDENTITY)
    }

    /// Every object that has not been destroyed, in hierarchy order.
    pub fn walk(&self) -> impl Iterator<Item = Visit<'_>> {
        self.walk_from(&self.top_level, |status| status.life == Life::Alive)
    }

    /// Leaves out disabled objects and all below them.
    pub fn walk_active(&self) -> impl Iterator<Item = Visit<'_>> {
        self.walk_from(&self.top_level, |status| status.is_active)
    }

    pub fn walk_from<'a>(&'a self, roots: &'a [u32], wanted: fn(&Status) -> bool) -> impl Iterator<Item = Visit<'a>> {
        let mut levels = vec![roots.iter()];
        std::iter::from_fn(move || {
            loop {
                match levels.last_mut()?.next() {
                    None => drop(levels.pop()),
                    Some(&index) if wanted(&self.statuses[index as usize]) => {
                        let record = self.record(index);
                        levels.push(record.children.iter());
                        return Some(Visit { index, depth: levels.len() - 2, record });
                    }
                    Some(_) => {}
                }
            }
        })
    }

    pub fn values_at_rest(&self, index: u32) -> Vec<Value> {
        let at_rest = |value| if matches!(value, Value::Live(_)) { self.at_rest(&value) } else { value };
        self.values(index).into_iter().map(at_rest).collect()
    }

    /// A value as a document would hold it: live objects by their ids, and destroyed ones empty.
    pub fn at_rest(&self, value: &Value) -> Value {
        value.map_leaves(&|leaf| {
            let Value::Live(object) = leaf else { return None };
            Some(Value::object(self.is_alive(*object).then(|| &self.record(object.index).id)))
        })
    }
}

/// The reverse of [`Objects::at_rest`].
pub(crate) fn brought_to_life(value: &Value, find: &dyn Fn(&str) -> Option<Handle>) -> Value {
    value.map_leaves(&|leaf| Some(find(leaf.object_id()?).map_or(Value::object(None), Value::Live)))
}

/// The properties of an object, with any objects that they name alive. Otherwise they stay shared.
pub(crate) fn live_values(object: &ResolvedObject, find: &dyn Fn(&str) -> Option<Handle>) -> Arc<[Value]> {
    match object.values.iter().any(|value| value.object_id().is_some()) {
        true => object.values.iter().map(|value| brought_to_life(value, find)).collect(),
        false => object.values.clone(),
    }
}

#[inline]
fn is_jump(from: DVec3, to: DVec3) -> bool {
    const LONGEST_GLIDE: f64 = 64.0;
    to.truncate().distance_squared(from.truncate()) > LONGEST_GLIDE * LONGEST_GLIDE
}

#[inline]
fn bounded(position: DVec3, previous: DVec3) -> DVec3 {
    if position.abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
        return position;
    }
    DVec3::from_array(std::array::from_fn(|axis| bounded_coordinate(position[axis], previous[axis])))
}
