use super::Context;
use pinwheel_geometry::{DVec2, DVec3, Pose};
use pinwheel_logic::{Lookup, PropertyKey, Scene, Tween, Whereabouts, written};
use pinwheel_model::types::placeable;
use pinwheel_model::{Asset, Code, Error, Handle, Id, Kind, Parameter, Result, Slot, Value, Variable, parameter};
use std::sync::Arc;

const MAX_DEPTH: usize = 1000;
const MAX_SKETCHED_LINES: usize = 10_000;

impl<'a> Context<'a> {
    /// The instance, the cell and the declaration of a public variable of an object or of a behavior under it.
    fn variable(&self, object: Handle, name: &str) -> Option<(u32, usize, &'a Variable)> {
        let (objects, project) = (&self.state.objects, self.project);
        let family = std::iter::once(&object.index).chain(&objects.record(object.index).children);
        family.filter(|&&index| objects.is_alive(objects.handle(index))).find_map(|&index| {
            let declared = &project.asset(&objects.record(index).asset_id)?.variables;
            let cell = declared.iter().position(|variable| *variable.name == *name && !variable.private)?;
            Some((index, cell, &declared[cell]))
        })
    }

    /// Takes a value that fits the property.
    pub fn set_slot(&mut self, object: Handle, slot: Slot, value: Value) {
        let objects = &mut self.state.objects;
        if objects.set_value(object.index, slot, value)
            && objects.record(object.index).asset_type.schema.0[slot].key == placeable::TAGS.key
        {
            self.scratch.index.forget(Lookup::Tag);
        }
    }

    fn parameter(&self, object: Handle, name: &str) -> Option<Parameter> {
        let record = self.state.objects.record(object.index);
        let parameters = self.project.parameters(self.project.asset(&record.asset_id)?, &record.values);
        parameters.into_iter().find(|parameter| *parameter.name == *name)
    }

    /// The nearest value of its kind; with none, a warning.
    fn fitted(&self, object: Handle, key: &PropertyKey, kind: Kind, value: &Value) -> Result<Value> {
        kind.coerce(&value.untagged()).ok_or_else(|| {
            Error::new(Code::ComponentValue, format!("{} of {} cannot be {value}.", key.name, self.name(object)))
                .hint(format!("It must be {}.", kind.expectation()))
        })
    }

    pub fn spawn_as(&mut self, asset: &Asset, id: Id, position: DVec3, parent: Option<Handle>) -> Result<Handle> {
        let (parent, objects) = (parent.map(|parent| parent.index), &mut self.state.objects);
        if parent.is_some_and(|parent| objects.lineage(parent).nth(MAX_DEPTH).is_some()) {
            return Err(Error::new(Code::Limit, format!("Spawned objects nest at most {MAX_DEPTH} deep.")));
        }
        let spawned = self.scratch.templates.spawn(self.project, objects, (asset, id), position, parent)?;
        self.scratch.index.add(objects, &spawned, parent.is_none());
        self.tell_of_objects("spawn", &spawned[..1]);
        Ok(self.state.objects.handle(spawned[0]))
    }

    fn fresh_id(&mut self) -> Id {
        loop {
            self.state.spawns += 1;
            let id = Id::from(format!("{SPAWNED}{}", self.state.spawns));
            if self.project.place(&id).is_none() {
                return id;
            }
        }
    }
}

/// How the id of a spawned object begins.
const SPAWNED: &str = "spawn-";

impl Scene for Context<'_> {
    fn is_alive(&self, object: Handle) -> bool {
        self.state.objects.is_alive(object)
    }

    fn is_active(&self, object: Handle) -> bool {
        self.state.objects.statuses[object.index as usize].is_active
    }

    fn name(&self, object: Handle) -> &Arc<str> {
        &self.state.objects.record(object.index).name
    }

    fn asset(&self, object: Handle) -> &Id {
        &self.state.objects.record(object.index).asset_id
    }

    fn has_tag(&self, object: Handle, tag: &str) -> bool {
        self.state.objects.record(object.index).tags().any(|own| own == tag)
    }

    fn parent(&self, object: Handle) -> Option<Handle> {
        let objects = &self.state.objects;
        objects.parents[object.index as usize].map(|parent| objects.handle(parent))
    }

    #[inline]
    fn owner(&self, behavior: Handle) -> Option<Handle> {
        self.parent(behavior).filter(|owner| self.is_alive(*owner))
    }

    fn children(&self, object: Handle) -> Vec<Handle> {
        let objects = &self.state.objects;
        let children = objects.record(object.index).children.iter().map(|&child| objects.handle(child));
        children.filter(|child| objects.is_alive(*child)).collect()
    }

    fn find(&mut self, by: Lookup, key: &str) -> Arc<Vec<Handle>> {
        self.scratch.index.find(&self.state.objects, by, key)
    }

    fn spawn(&mut self, asset: &Asset, position: DVec3, parent: Option<Handle>) -> Result<Handle> {
        let id = self.fresh_id();
        self.spawn_as(asset, id, position, parent)
    }

    /// The usual prefab is one sprite with behaviors under it, whose Destroy would leave the spawned container behind.
    fn destroy(&mut self, object: Handle) {
        let (objects, mut doomed) = (&mut self.state.objects, object.index);
        while let Some(parent) = objects.parents[doomed as usize] {
            let (own, above) = (objects.record(doomed), objects.record(parent));
            let is_spawned_content = own.id.starts_with(SPAWNED)
                && own.id.strip_prefix(&*above.id).is_some_and(|path| path.starts_with(['~', '/']));
            let is_last =
                || above.children.iter().all(|&child| child == doomed || !objects.is_alive(objects.handle(child)));
            if !(is_spawned_content && is_last()) {
                break;
            }
            doomed = parent;
        }
        objects.doom(doomed);
    }

    fn emit(&mut self, object: Handle) -> bool {
        self.state.objects.restart_sources(object.index)
    }

    fn set_parent(&mut self, object: Handle, parent: Option<Handle>) -> Result<()> {
        let (objects, parent) = (&mut self.state.objects, parent.map(|parent| parent.index));
        let above = Vec::from_iter(parent.into_iter().flat_map(|parent| objects.lineage(parent)));
        if above.contains(&object.index) {
            return Err(Error::new(Code::Cycle, format!("{} cannot go under itself.", self.name(object))));
        }
        let height = objects.walk_from(&[object.index], |_| true).map(|below| below.depth).max().unwrap_or_default();
        if above.len() + height > MAX_DEPTH {
            return Err(Error::new(Code::Limit, format!("Objects nest at most {MAX_DEPTH} deep.")));
        }
        if objects.parents[object.index as usize] != parent {
            objects.reparent(object.index, parent);
            self.scratch.index = Default::default();
        }
        Ok(())
    }

    fn active_objects(&self) -> Vec<Handle> {
        let objects = &self.state.objects;
        objects
            .walk_active()
            .filter(|object| !object.record.asset_type.is_behavior())
            .map(|object| objects.handle(object.index))
            .collect()
    }

    fn object_count(&self) -> usize {
        let objects = &self.state.objects;
        objects.records.len() - objects.free.len() - objects.doomed.len()
    }

    fn particle_count(&self) -> u64 {
        self.state.objects.particle_count(self.state.clock.seconds())
    }

    fn active_camera(&self) -> Option<Handle> {
        self.camera().map(|camera| self.state.objects.handle(camera))
    }

    fn scene(&self) -> &Id {
        &self.state.scene
    }

    fn sketch(&mut self, points: Vec<DVec2>, color: u32) {
        if self.scratch.sketched.len() < MAX_SKETCHED_LINES {
            self.scratch.sketched.push((points, color));
        }
    }

    #[inline]
    fn positions(&self, object: Handle) -> [DVec2; 2] {
        let objects = &self.state.objects;
        let local = objects.positions[object.index as usize].truncate();
        [local, objects.parents[object.index as usize].map_or(local, |parent| objects.world_pose(parent).point(local))]
    }

    fn world_pose(&self, object: Option<Handle>) -> Pose {
        object.map_or(Pose::IDENTITY, |object| self.state.objects.world_pose(object.index))
    }

    #[inline]
    fn move_by(&mut self, object: Handle, offset: DVec2) {
        let objects = &mut self.state.objects;
        objects.set_position(object.index, objects.positions[object.index as usize].truncate() + offset);
    }

    fn teleport(&mut self, object: Handle, position: DVec2) {
        let objects = &mut self.state.objects;
        objects.teleport(object.index, position.extend(objects.positions[object.index as usize].z));
    }

    fn property(&self, object: Handle, key: &PropertyKey) -> Option<Value> {
        let objects = &self.state.objects;
        let asset_type = objects.record(object.index).asset_type;
        let tagged =
            |kind, value: Value| if let Kind::Color { .. } = kind { Value::Color(value.color()) } else { value };
        let Some(whereabouts) = key.on(asset_type) else {
            let parameter = self.parameter(object, &key.name)?;
            return Some(tagged(parameter.kind, parameter.value(asset_type, &objects.record(object.index).values)));
        };
        Some(match whereabouts {
            Whereabouts::Axis(axis) => objects.positions[object.index as usize][axis].into(),
            Whereabouts::Slot(slot) => tagged(asset_type.schema.0[slot].kind, objects.value(object.index, slot)),
            Whereabouts::Variable => {
                let (instance, cell, _) = self.variable(object, &key.name)?;
                objects.cells[instance][cell].clone()
            }
        })
    }

    fn set_property(&mut self, object: Handle, key: &PropertyKey, value: &Value) -> Vec<Error> {
        let (asset_type, mut warnings) = (self.state.objects.record(object.index).asset_type, Vec::new());
        let variable = key.is_variable().then(|| self.variable(object, &key.name)).flatten();
        match (key.on(asset_type), variable) {
            (Some(Whereabouts::Axis(axis)), _) => self.state.objects.teleport_along(object.index, axis, value.number()),
            (Some(Whereabouts::Slot(slot)), _) => {
                let kind = asset_type.schema.0[slot].kind;
                let fitting = match (kind, value) {
                    (_, Value::Null) => Ok(kind.default_value()),
                    (Kind::Object, Value::Live(_)) => Ok(value.clone()),
                    _ => self.fitted(object, key, kind, value),
                };
                warnings.extend(fitting.map(|value| self.set_slot(object, slot, value)).err());
            }
            (None, _) if let Some(parameter) = self.parameter(object, &key.name) => {
                let fitting = match value {
                    Value::Null => Ok(parameter.default),
                    _ => self.fitted(object, key, parameter.kind, value),
                };
                let values = &mut self.state.objects.record_mut(object.index).values;
                warnings.extend(
                    fitting.map(|value| *values = parameter::with_value(asset_type, values, &key.name, value)).err(),
                );
            }
            (_, Some((instance, cell, variable))) => {
                let cell = &mut self.state.objects.cells[instance][cell];
                *cell = written(self.project, variable, cell, value, &mut warnings);
            }
            _ => {
                warnings.push(Error::new(Code::ComponentUnknown, format!("{} has no {}.", self.name(object), key.name)))
            }
        }
        warnings
    }

    fn start_tween(&mut self, tween: Tween) {
        self.add_tween(tween, 0);
    }
}
