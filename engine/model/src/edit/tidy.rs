//! The last step of every edit. Values are fitted to their declarations, references to objects that are gone are
//! emptied, and an override or instance edit that equals its base, or has none, goes.

use super::transaction::{Doubt, in_batch};
use super::{AXES, Edit, Transaction};
use crate::{Asset, Bag, Code, Error, Id, InstanceEdit, Object, Project, Result, Value, Variable};

impl Transaction<'_> {
    /// Notes an override that must fit its variable by the end of the edit. A copy may lose its references quietly.
    pub(super) fn doubt(&mut self, id: &Id, key: &str, with_references: bool) {
        if self.project.check_override(id, key, with_references).is_err() {
            self.doubts.push(Doubt { id: id.clone(), key: key.to_owned(), indices: Vec::new() });
        }
    }

    pub(crate) fn tidy(&mut self) -> Result<()> {
        self.close_gaps();
        if self.containers_grew {
            self.project.check_woven_size()?;
        }
        for Doubt { id, key, indices } in &self.doubts {
            self.project
                .check_override(id, key, true)
                .map_err(|error| indices.iter().copied().fold(error, in_batch))?;
        }
        if self.bases_changed {
            self.tidy_asset_parameters()?;
        }
        if self.declarations_changed {
            self.normalise_declarations()?;
        }
        let (project, mut repairs) = (&*self.project, Vec::new());
        let everything = self.bases_changed || self.declarations_changed;
        if everything || self.objects_removed {
            for holder in project.assets() {
                let may_change =
                    |object: &&Object| everything || self.touched.contains(&object.id) || object.names_objects();
                holder
                    .objects
                    .all()
                    .filter(may_change)
                    .try_for_each(|object| repair(project, holder, object, &mut repairs))?;
            }
        } else {
            let mut touched = self.touched.iter().filter_map(|id| project.stored_object(id));
            touched.try_for_each(|(holder, object)| repair(project, holder, object, &mut repairs))?;
        }
        // Each repair was worked out against its repaired base, so one pass finds them all.
        repairs.iter().try_for_each(|edit| self.run(edit))?;
        self.tidy_timelines()
    }

    fn normalise_declarations(&mut self) -> Result<()> {
        fn check_items(project: &Project, variable: &Variable) -> Result<()> {
            variable.value.iter().try_for_each(|value| variable.check_items(project, value))?;
            variable.fields.iter().try_for_each(|field| check_items(project, field))
        }
        let (project, mut changes) = (&*self.project, Vec::new());
        for (id, declared) in project.declarations() {
            declared.iter().try_for_each(|variable| check_items(project, variable))?;
            let normalised: Vec<_> = declared.iter().map(|variable| variable.normalised(project)).collect();
            changes.extend((normalised != declared).then(|| (id.clone(), normalised)));
        }
        changes.into_iter().for_each(|(id, normalised)| self.swap_variables(&id, normalised));
        Ok(())
    }
}

impl Project {
    fn check_override(&self, id: &Id, key: &str, with_references: bool) -> Result<()> {
        if let Some(asset) = self.asset(id) {
            let value = asset.asset_type.parameters_in(&asset.properties).find(|(name, _)| *name == key);
            return value.map_or(Ok(()), |(_, value)| self.check_parameter(asset, &[], key, value));
        }
        let (Some(object), Some(holder)) = (self.object(id), self.holder_of(id)) else { return Ok(()) };
        let asset = &self.assets[&object.asset_id];
        let Some(value) = object.overrides.get(key) else { return Ok(()) };
        let check_references = |value: &Value| match with_references && self.without_dangling(holder, value) != *value {
            true => Err(Error::new(Code::IdUnknown, format!("{key} can only name an object of {}.", holder.name))),
            false => Ok(()),
        };
        if asset.asset_type.schema.find(key).is_some() {
            return check_references(value);
        }
        if asset.asset_type.wears_shaders() && asset.public_variable(key).is_none() {
            // Content may inherit a value for a shader that it has taken off.
            let edit = self.placement_of(id).map(|(_, placement, path)| placement.instance_edits.get(path));
            let is_own = edit.is_none_or(|edit| edit.is_some_and(|edit| edit.overrides.contains_key(key)));
            return if is_own { self.check_parameter(asset, &[&object.overrides], key, value) } else { Ok(()) };
        }
        let variable = asset.public_variable(key).ok_or_else(|| {
            Error::new(
                Code::ComponentUnknown,
                format!("{} has no property and no public variable {key:?}.", asset.name),
            )
        })?;
        // A running graph may put anything into a struct that has no type.
        let accepted =
            variable.accept(self, value).or_else(|| variable.kind.accept(value).filter(|_| self.is_run_copy));
        check_references(&accepted.ok_or_else(|| variable.refusal(value))?)
    }

    pub(crate) fn without_dangling(&self, holder: &Asset, value: &Value) -> Value {
        value.map_objects(|id| (self.holder_of(&id)?.id == holder.id && self.object(&id).is_some()).then_some(id))
    }
}

fn repair(project: &Project, holder: &Asset, object: &Object, repairs: &mut Vec<Edit>) -> Result<()> {
    let kept = deviations(project, holder, &object.asset_id, &Bag::new(), &object.overrides)?;
    for key in object.overrides.keys().filter(|key| kept.get(*key) != object.overrides.get(*key)) {
        repairs.push(Edit::Set { id: Some(object.id.clone()), key: key.clone(), value: kept.get(key).cloned() });
    }
    for (path, edit) in &object.instance_edits {
        let kept = project.template_object(object, path).map(|base| deviation(project, holder, &base, edit));
        let kept = kept.transpose()?.unwrap_or_default();
        if kept != *edit {
            repairs.push(Edit::SetInstanceEdit { id: object.id.clone(), path: path.clone(), edit: kept });
        }
    }
    Ok(())
}

fn deviation(project: &Project, holder: &Asset, base: &Object, edit: &InstanceEdit) -> Result<InstanceEdit> {
    let mut kept = edit.clone();
    kept.name.take_if(|name| *name == base.name);
    kept.position
        .retain(|key, value| AXES.find(key).is_some_and(|(axis, _)| value.number() != base.position.xyz()[axis]));
    kept.overrides = deviations(project, holder, &base.asset_id, &base.overrides, &edit.overrides)?;
    Ok(kept)
}

/// Those of `overrides` that mean something and differ from `base` and the asset.
fn deviations(project: &Project, holder: &Asset, asset: &Id, base: &Bag, overrides: &Bag) -> Result<Bag> {
    let (asset, mut kept) = (&project.assets[asset], Bag::new());
    for (key, value) in overrides {
        let (value, below) = match (asset.asset_type.schema.find(key), asset.public_variable(key)) {
            (Some((slot, property)), _) if property.kind.accept(value).as_ref() == Some(value) => {
                let below = base.get(key).cloned().unwrap_or_else(|| asset.value(slot));
                (project.without_dangling(holder, value), project.without_dangling(holder, &below))
            }
            (None, Some(variable)) => {
                variable.check_items(project, value)?;
                let fitted = |value| project.without_dangling(holder, &variable.conform(project, value));
                (fitted(value), base.get(key).map_or_else(|| variable.initial(project), fitted))
            }
            (None, None) => {
                let Some(parameter) = project.parameter(asset, &[overrides, base], key) else { continue };
                let inherited = project.parameter(asset, &[base], key).and_then(|_| base.get(key));
                (parameter.fit(Some(value)), parameter.fit(inherited.or(asset.properties.get(key))))
            }
            _ => continue,
        };
        kept.extend((value != below).then(|| (key.clone(), value)));
    }
    Ok(kept)
}
