use crate::World;
use crate::objects::{Objects, Record};
use fnv::FnvHasher;
use pinwheel_model::Value;
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use std::hash::Hasher;
use std::sync::Arc;

/// FNV-1a over postcard's encoding, which is the same on every platform and has floats by their bits.
#[derive(Default)]
pub(crate) struct Digest(FnvHasher);

impl Digest {
    pub fn add(&mut self, value: &impl Serialize) {
        postcard::serialize_with_flavor(value, &mut *self).expect("hashing cannot run out of room");
    }

    pub fn of(value: &impl Serialize) -> u64 {
        let mut digest = Self::default();
        digest.add(value);
        digest.0.finish()
    }
}

impl Flavor for &mut Digest {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.write(&[byte]);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// The digests of the last hash, each with a copy of what it was made from. Comparing is many times quicker than
/// hashing, and unlike marking each write it costs a tick nothing and cannot be forgotten.
#[derive(Default)]
pub(crate) struct Digests {
    objects: Vec<Option<ObjectDigest>>,
    shared: Vec<Option<ValuesDigest>>,
}

struct ObjectDigest {
    record: Record,
    pose: [u64; 6],
    cells: Vec<Value>,
    digest: u64,
}

struct ValuesDigest(Vec<Value>, u64);

/// Never true of values that hash differently. A list that is held here cannot change in place.
fn are_the_same(a: &[Value], b: &[Value]) -> bool {
    let is_the_same = |pair| match pair {
        (&Value::Number(a), &Value::Number(b)) => a.to_bits() == b.to_bits(),
        (Value::List(a), Value::List(b)) => Arc::ptr_eq(a, b),
        (Value::Struct(a), Value::Struct(b)) => Arc::ptr_eq(a, b),
        (a, b) => a == b,
    };
    a.len() == b.len() && a.iter().zip(b).all(is_the_same)
}

impl Digests {
    fn of_object(&mut self, objects: &Objects, index: u32, record: &Record) -> u64 {
        let (slot, cells) = (index as usize, &objects.cells[index]);
        let [x, y, z] = objects.positions[slot].to_array();
        let [scale, rotation, mirrors] = objects.transforms[slot].map_or([0.0; 3], |transform| {
            [
                transform.scale,
                transform.rotation,
                (u8::from(transform.mirror_x) * 2 + u8::from(transform.mirror_y)).into(),
            ]
        });
        let pose = [x, y, z, scale, rotation, mirrors].map(f64::to_bits);
        let is_current = |known: &ObjectDigest| {
            let old = &known.record;
            known.pose == pose
                && (Arc::ptr_eq(&old.values, &record.values) || are_the_same(&old.values, &record.values))
                && (&old.id, &old.name, &old.asset_id) == (&record.id, &record.name, &record.asset_id)
                && old.children == record.children
                && are_the_same(&known.cells, cells)
        };
        self.objects[slot].take_if(|known| !is_current(known));
        let make = || {
            let identity = (index, &record.id, &record.name, &record.asset_id, &record.children);
            let digest = Digest::of(&(identity, [x, y, z], objects.values(index), cells));
            ObjectDigest { record: record.clone(), pose, cells: cells.to_vec(), digest }
        };
        self.objects[slot].get_or_insert_with(make).digest
    }

    fn of_shared(&mut self, index: usize, values: &[Value]) -> u64 {
        self.shared[index].take_if(|known| !are_the_same(&known.0, values));
        self.shared[index].get_or_insert_with(|| ValuesDigest(values.to_vec(), Digest::of(&values))).1
    }
}

impl World {
    /// A digest of all simulated state. Of physics it covers poses, velocities and sleep, but no solver caches.
    pub fn hash(&self) -> u64 {
        let (state, mut digest) = (&self.state, Digest::default());
        let objects = &state.objects;
        let input = &state.input;
        digest.add(&(&state.scene, state.tick, state.clock, &state.random, state.spawns, state.has_ended));
        digest.add(&(&state.states, &state.tweens));
        if !state.animations.is_unused() {
            digest.add(&state.animations);
        }
        digest.add(&(&input.keys, &input.actions, input.pointer.to_array()));
        if !input.rebound.is_empty() {
            digest.add(&input.rebound);
        }
        state.voices.add_to(&mut digest);
        if !state.screen.is_unused() {
            digest.add(&state.screen);
        }
        digest.add(&objects.sources);
        digest.add(&(&state.schedule, &state.remembered, state.lasting.hashed()));
        digest.add(&(&objects.statuses, &objects.free, &objects.top_level));
        let mut known = self.scratch.digests.borrow_mut();
        known.objects.resize_with(objects.records.len(), || None);
        known.shared.resize_with(state.shared.0.len(), || None);
        for (index, record) in (0..).zip(&objects.records) {
            let Some(record) = record else { continue };
            let slot = index as usize;
            digest.add(&(known.of_object(objects, index, record), objects.ages[slot], &objects.instances[slot]));
        }
        for (index, values) in state.shared.0.iter().enumerate() {
            digest.add(&known.of_shared(index, values));
        }
        state.physics.add_to(&mut digest);
        state.grids.add_to(&mut digest);
        digest.0.finish()
    }
}
