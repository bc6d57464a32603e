//! Particle sources. Only their emission is state; no particle exists outside a GPU.

use super::Objects;
use pinwheel_draw::Emitter;
use pinwheel_model::types::particles;

impl Objects {
    /// For when objects have come to rest. A source starts whenever it has become active.
    pub fn follow_sources(&mut self, game_seconds: f64) {
        let mut sources = std::mem::take(&mut self.sources);
        for (&index, emitter) in &mut sources {
            if !self.statuses[index as usize].is_active {
                *emitter = None;
                continue;
            }
            let (record, pose) = (self.record(index), self.world_pose(index));
            let continuity = self.lineage(index).fold(0, |sum: u32, above| sum.wrapping_add(self.cuts[above as usize]));
            match emitter {
                Some(emitter) => emitter.follow(&record.values, &pose, continuity, game_seconds),
                None => *emitter = Some(Emitter::start(&record.id, &record.values, &pose, continuity, game_seconds)),
            }
        }
        self.sources = sources;
    }

    pub fn particle_count(&self, game_seconds: f64) -> u64 {
        let count = |(&index, emitter): (&u32, &Option<Emitter>)| {
            let (values, origin) = (&self.record(index).values, (&self.world_pose(index)).into());
            let [lifetime, most] = [particles::LIFETIME, particles::MAX_PARTICLES].map(|slot| values[slot].number());
            let emitter = emitter.as_ref().filter(|_| self.statuses[index as usize].is_active)?;
            Some(u64::from(emitter.emission().field(game_seconds, lifetime, most as u32, origin).count))
        };
        self.sources.iter().filter_map(count).sum()
    }

    /// Restarts the sources at and below an object, and answers whether there are any.
    pub fn restart_sources(&mut self, root: u32) -> bool {
        let own = self.sources.contains_key(&root).then(|| vec![root]);
        let mut found = own.unwrap_or_else(|| self.subtree(root));
        found.retain(|index| self.sources.contains_key(index));
        for &index in &found {
            self.sources.insert(index, None);
            self.set_value(index, particles::EMITTING, true.into());
        }
        !found.is_empty()
    }
}
