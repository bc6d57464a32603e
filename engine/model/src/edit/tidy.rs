//! The last step of every edit: an override or instance edit that equals its base, or has none, goes.

use super::{AXES, Edit, Transaction};
use crate::{Id, InstanceEdit, Object, Project, Result, Value};

impl Transaction<'_> {
    pub(crate) fn tidy(&mut self) -> Result<()> {
        let project = &*self.project;
        if self.containers_grew {
            project.check_woven_size()?;
        }
        let mut drops = Vec::new();
        if self.bases_changed {
            project
                .assets()
                .flat_map(|holder| holder.objects.all())
                .for_each(|object| redundant(project, object, &mut drops));
        } else {
            self.touched
                .iter()
                .filter_map(|id| project.stored_object(id))
                .for_each(|(_, object)| redundant(project, object, &mut drops));
        }
        // Dropping these changes no value that anything shows, so one pass finds them all.
        drops.iter().try_for_each(|edit| self.run(edit))
    }
}

fn redundant(project: &Project, object: &Object, drops: &mut Vec<Edit>) {
    for (key, value) in &object.overrides {
        if !deviates(project, &object.asset_id, None, key, value) {
            drops.push(Edit::Set { id: Some(object.id.clone()), key: key.clone(), value: None });
        }
    }
    for (path, edit) in &object.instance_edits {
        let kept =
            project.template_object(object, path).map(|base| deviation(project, &base, edit)).unwrap_or_default();
        if kept != *edit {
            drops.push(Edit::SetInstanceEdit { id: object.id.clone(), path: path.clone(), edit: kept });
        }
    }
}

fn deviation(project: &Project, base: &Object, edit: &InstanceEdit) -> InstanceEdit {
    let mut kept = edit.clone();
    kept.name.take_if(|name| *name == base.name);
    kept.position
        .retain(|key, value| AXES.find(key).is_some_and(|(axis, _)| value.number() != base.position.xyz()[axis]));
    kept.overrides.retain(|key, value| deviates(project, &base.asset_id, Some(base), key, value));
    kept
}

fn deviates(project: &Project, asset: &Id, base: Option<&Object>, key: &str, value: &Value) -> bool {
    let asset = &project.assets[asset];
    asset.asset_type.schema.find(key).is_some_and(|(slot, property)| {
        let below = base.and_then(|base| base.overrides.get(key)).cloned().unwrap_or_else(|| asset.value(slot));
        *value != below && property.kind.accept(value).as_ref() == Some(value)
    })
}
