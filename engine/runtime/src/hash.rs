use crate::World;
use fnv::FnvHasher;
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use std::hash::Hasher;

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

impl World {
    /// A digest of all simulated state. Of physics it covers poses, velocities and sleep, but no solver caches.
    pub fn hash(&self) -> u64 {
        let (state, mut digest) = (&self.state, Digest::default());
        let objects = &state.objects;
        let input = &state.input;
        digest.add(&(&state.scene, state.tick, state.clock, &state.random, state.spawns, state.has_ended));
        digest.add(&(&state.shared, &state.states, &state.tweens));
        if !state.animations.is_unused() {
            digest.add(&state.animations);
        }
        digest.add(&(&input.keys, &input.actions, input.pointer.to_array()));
        digest.add(&state.voices);
        digest.add(&objects.sources);
        digest.add(&(&objects.statuses, &objects.free, &objects.top_level));
        for (index, record) in (0..).zip(&objects.records) {
            let Some(record) = record else { continue };
            digest.add(&(index, &record.id, &record.name, &record.asset_id, &record.children));
            digest.add(&(objects.positions[index as usize].to_array(), objects.values(index)));
            digest.add(&(&objects.instances[index as usize], &objects.cells[index]));
        }
        state.physics.add_to(&mut digest);
        digest.0.finish()
    }
}
