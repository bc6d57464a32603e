//! Save slots, and values that outlast a scene without being declared.

use crate::host::Context;
use crate::schedule::check_name;
use crate::shared::without_objects;
use crate::{TICK_SECONDS, checkpoints::Checkpoints};
use pinwheel_logic::{CheckpointStep, Game, Store, written};
use pinwheel_model::types::variables;
use pinwheel_model::{Bag, Code, Error, Fields, Id, Result, SavedValues, Value, Variable};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Among saved values, this goes before the name of a slot where an asset would have its id.
const SLOT_MARK: &str = "slot:";
/// Browsers store a few megabytes for a site.
const MAX_SLOTS_WEIGHT: u32 = 100_000;

/// What no checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Lasting {
    /// Both are structs of slots, each a struct of values.
    slots: Value,
    committed: Value,
    /// The seconds since 1970 at tick 0.
    pub epoch: f64,
    pub checkpoints: Checkpoints,
}

impl Lasting {
    pub fn load(&mut self, saved: &SavedValues) {
        for (name, values) in saved.iter().filter_map(|(id, values)| Some((id.strip_prefix(SLOT_MARK)?, values))) {
            let fields = values.iter().map(|(key, value)| ((**key).into(), without_objects(value)));
            self.committed.set_field(name, Fields::from_iter(fields).into());
        }
        self.drop_uncommitted();
    }

    pub fn saved(&self) -> impl Iterator<Item = (Id, Bag)> {
        let bag = |slot: &Value| {
            slot.fields().into_iter().flatten().map(|(key, value)| (key.to_string(), value.clone())).collect()
        };
        self.committed
            .fields()
            .into_iter()
            .flatten()
            .map(move |(name, slot)| (format!("{SLOT_MARK}{name}").into(), bag(slot)))
    }

    pub fn drop_uncommitted(&mut self) {
        self.slots = self.committed.clone();
    }

    pub fn hashed(&self) -> impl Serialize {
        (&self.slots, &self.committed, self.epoch, self.checkpoints.hashes())
    }
}

/// On an error nothing has changed.
fn put(holder: &mut Value, key: &str, value: Value, max_weight: u32) -> Result<()> {
    check_name(key)?;
    let mut new = holder.clone();
    new.set_field(key, value);
    if new.weight() > max_weight || new.excess().is_some() {
        return Err(Error::new(
            Code::Limit,
            format!("With {key}, more than {max_weight} values would be stored, or they would nest too deep."),
        ));
    }
    *holder = new;
    Ok(())
}

impl<'a> Context<'a> {
    /// Its asset's place among the Variables assets, and its own in that.
    fn global_variable(&self, name: &str) -> Option<(usize, usize, &'a Variable)> {
        let mut global =
            self.project.assets_of(&variables::TYPE).enumerate().filter(|(_, asset)| variables::is_global(asset));
        global.find_map(|(storage, asset)| {
            let cell = asset.variables.iter().position(|variable| *variable.name == *name)?;
            Some((storage, cell, &asset.variables[cell]))
        })
    }
}

impl pinwheel_logic::Keeping for Context<'_> {
    fn stored(&self, store: Store, key: &str) -> Value {
        let found = match store {
            Store::Slot(slot) => self.state.lasting.slots.field(slot).and_then(|slot| slot.field(key)),
            Store::Run => match self.global_variable(key) {
                Some((storage, cell, _)) => Some(&self.state.shared.0[storage][cell]),
                None => self.state.remembered.field(key),
            },
        };
        found.cloned().unwrap_or_default()
    }

    fn store(&mut self, store: Store, key: &str, value: Value) -> Result<()> {
        match (store, self.global_variable(key)) {
            (Store::Slot(_), _) if key.starts_with('$') => {
                Err(Error::new(Code::RuntimeArg, "A key in a save slot cannot start with $."))
            }
            (Store::Slot(name), _) => {
                let slots = &mut self.state.lasting.slots;
                let mut slot = slots.field(name).cloned().unwrap_or_default();
                put(&mut slot, key, without_objects(&value), MAX_SLOTS_WEIGHT)?;
                let work = slot.fields().map_or(0, |fields| fields.len());
                put(slots, name, slot, MAX_SLOTS_WEIGHT)?;
                self.spend(work as u64)
            }
            (Store::Run, Some((storage, cell, variable))) => {
                let (project, mut warnings) = (self.project, Vec::new());
                self.scratch.shared_version += 1;
                let cell = &mut self.state.shared.0[storage][cell];
                *cell = written(project, variable, cell, &value, &mut warnings);
                warnings.into_iter().for_each(|warning| self.report(warning));
                Ok(())
            }
            (Store::Run, None) => {
                put(&mut self.state.remembered, key, value, MAX_SLOTS_WEIGHT)?;
                self.spend(self.state.remembered.fields().map_or(0, |fields| fields.len() as u64))
            }
        }
    }

    fn clear_store(&mut self, store: Store) {
        match store {
            Store::Slot(slot) => self.state.lasting.slots.set_field(slot, Value::Null),
            Store::Run => {
                self.state.remembered = Value::Null;
                self.state.shared.reset_unless(self.project, |asset| {
                    !variables::is_global(asset) || variables::is_persistent(asset)
                });
            }
        }
    }

    fn commit_slot(&mut self, slot: &str) -> Result<()> {
        let Lasting { slots, committed, .. } = &mut self.state.lasting;
        self.scratch.shared_version += 1;
        put(committed, slot, slots.field(slot).cloned().unwrap_or_default(), MAX_SLOTS_WEIGHT)
    }

    fn plan_checkpoint(&mut self, step: CheckpointStep, name: Arc<str>) -> Result<()> {
        check_name(&name)?;
        self.state.lasting.checkpoints.plan(step, name)
    }

    fn has_checkpoint(&self, name: &str) -> bool {
        self.state.lasting.checkpoints.has(name)
    }

    fn unix_seconds(&self) -> f64 {
        self.state.lasting.epoch + self.state.tick as f64 * TICK_SECONDS
    }
}
