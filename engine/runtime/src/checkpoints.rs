//! The whole game under a name. It is saved and put back between two ticks.

use crate::World;
use crate::snapshot::Page;
use crate::world::State;
use pinwheel_logic::CheckpointStep;
use pinwheel_model::types::{script, variables};
use pinwheel_model::{Asset, Code, Error, Project, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::mem::{swap, take};
use std::sync::Arc;

const MAX_CHECKPOINTS: usize = 16;
const MAX_BYTES: usize = 64 << 20;

pub(crate) type SavedPages = BTreeMap<Arc<str>, Page>;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Checkpoints {
    /// Each with the hash of the game at the time, and its unpacked size.
    saved: BTreeMap<Arc<str>, (u64, usize)>,
    /// Snapshots hold these beside the state, so that keyframes can share them.
    #[serde(skip)]
    pub pages: SavedPages,
    /// These two are empty between ticks.
    to_save: BTreeSet<Arc<str>>,
    to_load: Option<Arc<str>>,
}

impl Checkpoints {
    pub fn has(&self, name: &str) -> bool {
        self.saved.contains_key(name) || self.to_save.contains(name)
    }

    pub fn hashes(&self) -> Vec<(&str, u64)> {
        self.saved.iter().map(|(name, (hash, _))| (&**name, *hash)).collect()
    }

    pub fn plan(&mut self, step: CheckpointStep, name: Arc<str>) -> Result<()> {
        match step {
            CheckpointStep::Save if !self.has(&name) && self.saved.len() + self.to_save.len() >= MAX_CHECKPOINTS => {
                return Err(Error::new(Code::Limit, format!("A run keeps at most {MAX_CHECKPOINTS} checkpoints."))
                    .hint("Forget one."));
            }
            CheckpointStep::Load if !self.has(&name) => {
                return Err(Error::new(Code::RuntimeArg, format!("There is no checkpoint called {name:?}.")));
            }
            CheckpointStep::Save => drop(self.to_save.insert(name)),
            CheckpointStep::Load => self.to_load = Some(name),
            CheckpointStep::Forget => {
                self.saved.remove(&name);
                self.pages.remove(&name);
                self.to_save.remove(&name);
            }
        }
        Ok(())
    }

    /// A saved state fits only the assets that it was made with, though the text of a script may change.
    pub fn follow_edit(&mut self, old: &Project, new: &Project) {
        let fits = |asset: &Asset| {
            let is_alike = |was: &Asset| was.variables == asset.variables && was.properties == asset.properties;
            old.shares_asset(new, &asset.id) || old.asset_of(&script::TYPE, &asset.id).is_some_and(is_alike)
        };
        if !self.saved.is_empty() && (old.assets().count() != new.assets().count() || !new.assets().all(fits)) {
            self.saved.clear();
            self.pages.clear();
        }
    }
}

fn damaged(error: postcard::Error) -> Error {
    Error::new(Code::Internal, format!("A checkpoint could not be written: {error}."))
}

impl World {
    pub(crate) fn follow_checkpoints(&mut self) -> Result<()> {
        let checkpoints = &mut self.state.lasting.checkpoints;
        let (to_save, to_load) = (take(&mut checkpoints.to_save), checkpoints.to_load.take());
        if !to_save.is_empty() {
            let lasting = take(&mut self.state.lasting);
            let (hash, bytes) = (self.hash(), postcard::to_stdvec(&self.state));
            self.state.lasting = lasting;
            let (Checkpoints { saved, pages, .. }, bytes) =
                (&mut self.state.lasting.checkpoints, bytes.map_err(damaged)?);
            let page = Page::of_bytes(&bytes)?;
            saved.extend(to_save.iter().map(|name| (name.clone(), (hash, bytes.len()))));
            pages.extend(to_save.into_iter().map(|name| (name, page.clone())));
            if saved.values().map(|(_, size)| size).sum::<usize>() > MAX_BYTES {
                return Err(Error::new(Code::Limit, format!("The checkpoints take more than {} MB.", MAX_BYTES >> 20)));
            }
        }
        match to_load.and_then(|name| self.state.lasting.checkpoints.pages.get(&name)).filter(|_| !self.state.has_ended)
        {
            Some(page) => page.read().map(|state| self.go_back_to(state)),
            None => Ok(()),
        }
    }

    /// What belongs to the player or to the run rather than to the game goes on as it is.
    fn go_back_to(&mut self, mut past: State) {
        let now = &mut self.state;
        (past.tick, past.was_edited, past.scenes_entered) = (now.tick, now.was_edited, now.scenes_entered + 1);
        swap(&mut past.lasting, &mut now.lasting);
        swap(&mut past.input, &mut now.input);
        swap(&mut past.voices, &mut now.voices);
        swap(&mut past.screen, &mut now.screen);
        swap(&mut past.schedule.stalled, &mut now.schedule.stalled);
        for ((asset, past), now) in
            self.project.assets_of(&variables::TYPE).zip(&mut past.shared.0).zip(&mut now.shared.0)
        {
            if variables::is_persistent(asset) {
                swap(past, now);
            }
        }
        past.objects.structure_version = now.objects.structure_version + 1;
        let later = now.objects.cuts.iter().copied().max().unwrap_or_default().wrapping_add(1);
        past.objects.cuts.change_from(0, |cuts| cuts.fill(later));
        self.state = past;
        self.adopt_state();
    }
}
