//! Making a world agree with its edited copy of the document.

use crate::World;
use crate::host::Context;
use crate::objects::{Life, Record, brought_to_life, live_values};
use crate::scripts::edition;
use crate::shared::Shared;
use pinwheel_logic::Cell;
use pinwheel_model::types::{joint, placeable, scene, variables};
use pinwheel_model::{Asset, Handle, Id, Object, Project, ResolvedObject, ResolvedScene, Result, Value, Variable};
use std::{collections::BTreeMap, sync::Arc};

impl World {
    pub(super) fn take_over(&mut self, after: &Project, document: Project) -> Result<()> {
        let old = std::mem::replace(&mut self.project, Arc::new(document));
        self.state.was_edited = true;
        self.state.grids.follow_edit(&old, &self.project);
        self.follow_programs(&old);
        self.state.lasting.checkpoints.follow_edit(&old, &self.project);
        if edition(&old) != edition(&self.project) {
            self.state.schedule.stalled.clear();
            self.scratch.console.forget_warnings();
        }
        let (_, mut context) = self.split();
        let handles = context.follow_objects(after)?;
        context.follow_variables(after, &handles, &handles);
        let gravity = |project: &Project| {
            project.asset(&context.state.scene).map(|scene| placeable::pair(&scene.values(), scene::GRAVITY))
        };
        if let Some(gravity) = gravity(after).filter(|new| gravity(&old) != Some(*new)) {
            context.state.physics.set_gravity(gravity);
        }
        context.scratch.start_over(context.project);
        context.settle_after_edit(&old);
        Ok(())
    }

    /// Compiles anew what the edit touched, and carries each instance's cells over by their keys.
    fn follow_programs(&mut self, old: &Project) {
        let (programs, objects) = (&mut self.behaviors.runner.programs, &mut self.state.objects);
        let mut layouts = BTreeMap::<Id, Vec<Cell>>::new();
        for record in objects.records.iter().flatten().filter(|record| record.asset_type.is_behavior()) {
            let layout = || programs.of(old, &record.asset_id).map(|program| program.cells.clone()).unwrap_or_default();
            layouts.entry(record.asset_id.clone()).or_insert_with(layout);
        }
        programs.follow(old, &self.project);
        for (index, record) in (0..).zip(&objects.records) {
            let Some((asset, old_cells)) = record.as_ref().and_then(|record| layouts.get_key_value(&record.asset_id))
            else {
                continue;
            };
            let Some(program) = programs.of(&self.project, asset).filter(|program| program.cells != *old_cells) else {
                continue;
            };
            let carried = |(place, new): (usize, &Cell)| {
                // A variable that has taken the place of one that is gone has been renamed.
                let is_gone =
                    |old: &Cell| old.key.contains('$') && program.cells.iter().all(|cell| cell.key != old.key);
                let renamed = || (new.key.contains('$') && old_cells.get(place).is_some_and(is_gone)).then_some(place);
                let was_at = old_cells.iter().position(|old| old.key == new.key).or_else(renamed)?;
                let (old, value) = (&old_cells[was_at], objects.cells[index].get(was_at)?);
                (*value != old.initial && (new.initial == Value::Null || old.initial.kind() == new.initial.kind()))
                    .then(|| value.clone())
            };
            let values = Vec::from_iter(
                program.cells.iter().enumerate().map(|cell| carried(cell).unwrap_or_else(|| cell.1.initial.clone())),
            );
            objects.cells.replace(index, values);
        }
        self.behaviors.invalidate();
    }
}

impl Context<'_> {
    pub(super) fn settle_after_edit(&mut self, old: &Project) {
        self.follow_animations(old);
        self.physics();
        self.state.follow_sources();
    }

    /// Answers the objects that there are now. Those that the edit removed get their farewell with the next tick.
    fn follow_objects(&mut self, after: &Project) -> Result<BTreeMap<Id, Handle>> {
        let objects = &mut self.state.objects;
        let resolved = after.asset(&self.state.scene).map(|scene| ResolvedScene::new(after, scene)).unwrap_or_default();
        let mut left = BTreeMap::from_iter(objects.walk().map(|object| (object.record.id.clone(), object.index)));
        let mut indices = Vec::with_capacity(resolved.objects.len());
        for object in &resolved.objects {
            let parent = object.parent.map(|parent| indices[parent]);
            let known =
                left.get(&object.id).copied().filter(|&index| objects.record(index).asset_id == object.asset_id);
            indices.push(match known {
                Some(index) => left.remove(&object.id).unwrap_or(index),
                None => objects.insert(Record::of(object, object.id.clone()), object.position.xyz(), parent)?,
            });
        }

        // What stays is linked anew in the order of the copy, after what is on its way out.
        for &index in left.values() {
            let status = &mut objects.statuses[index as usize];
            (status.life, status.is_active) = (Life::Doomed, false);
            objects.doomed.push(index);
            objects.note_alteration(index, false);
        }
        objects.detach(&indices);
        for (object, &index) in resolved.objects.iter().zip(&indices) {
            objects.attach(index, object.parent.map(|parent| indices[parent]));
            objects.record_mut(index).name = object.name.clone();
            objects.teleport(index, object.position.xyz());
        }
        (0..objects.top_level.len()).for_each(|root| objects.spread_activity(objects.top_level[root]));

        let ids = resolved.objects.iter().map(|object| object.id.clone());
        let handles = BTreeMap::from_iter(ids.zip(indices.into_iter().map(|index| objects.handle(index))));
        resolved.objects.iter().for_each(|object| self.follow_values(object, &handles));
        Ok(handles)
    }

    pub(super) fn follow_values(&mut self, object: &ResolvedObject, handles: &BTreeMap<Id, Handle>) {
        let (handle, mut values) = (handles[&object.id], live_values(object, &|id| handles.get(id).copied()));
        // The copy cannot name what is gone, and a joint that names nothing would hold on to the world.
        if let Some(lost) = self.lost_connection(handle).filter(|_| !matches!(values[joint::CONNECTED], Value::Live(_)))
        {
            Arc::make_mut(&mut values)[joint::CONNECTED] = Value::Live(lost);
        }
        (0..object.asset_type.schema.0.len()).for_each(|slot| self.set_slot(handle, slot, values[slot].clone()));
        // Objects that follow their asset go on sharing its values.
        self.state.objects.record_mut(handle.index).values = values;
    }

    /// The destroyed object that a joint, not yet switched off, is connected to.
    fn lost_connection(&self, object: Handle) -> Option<Handle> {
        let objects = &self.state.objects;
        let record = Some(objects.record(object.index)).filter(|record| record.asset_type.is(&joint::TYPE))?;
        let Value::Live(connected) = record.values[joint::CONNECTED] else { return None };
        (record.values[placeable::ENABLED_SLOT].is_on() && !objects.is_alive(connected)).then_some(connected)
    }

    pub(super) fn follow_variables(
        &mut self,
        after: &Project,
        subjects: &BTreeMap<Id, Handle>,
        handles: &BTreeMap<Id, Handle>,
    ) {
        let (project, state) = (self.project, &mut *self.state);
        let shown = |asset: &Asset, object: Option<&Object>, variable: &Variable| {
            brought_to_life(&after.variable_value(asset, object, variable), &|id| handles.get(id).copied())
        };
        let typed = |variable: &Variable, value: Value| match variable.struct_type {
            Some(_) => variable.conform(project, &value),
            None => variable.kind.coerce(&value),
        };
        for (id, handle) in subjects {
            let asset = project.asset(&state.objects.record(handle.index).asset_id);
            let Some(asset) = asset.filter(|asset| !asset.variables.is_empty()) else { continue };
            let (object, cells) = (after.object(id), &mut state.objects.cells);
            let missing = asset.variables.iter().skip(cells[handle.index].len());
            cells.extend(handle.index, missing.map(|variable| variable.initial(project)));
            for (variable, cell) in asset.variables.iter().zip(&mut cells[handle.index]) {
                let value =
                    if variable.private { std::mem::take(cell) } else { shown(asset, object.as_deref(), variable) };
                *cell = typed(variable, value);
            }
        }
        let values_of = |asset: &Asset| {
            asset.variables.iter().map(|variable| typed(variable, shown(asset, None, variable))).collect()
        };
        state.shared = Shared(after.assets_of(&variables::TYPE).map(values_of).collect());
    }
}
