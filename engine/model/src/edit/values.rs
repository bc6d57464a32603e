//! Names, properties and positions, of anything that has them.

use super::transaction::{checked_name, refused};
use super::{Edit, Transaction};
use crate::project::unknown;
use crate::types::{container, frame, settings};
use crate::{Bag, Id, InstanceEdit, Kind, Object, Place, Property, Result, Schema, Value};

const AXIS: Kind = Kind::number(0.0);
pub(crate) const AXES: Schema =
    Schema(&[Property::new("x", "X", AXIS, ""), Property::new("y", "Y", AXIS, ""), Property::new("z", "Z", AXIS, "")]);

impl Transaction<'_> {
    pub(super) fn rename(&mut self, id: Option<&Id>, name: &str) -> Result<()> {
        let name = checked_name(name)?;
        let slot = match id.map(|id| self.place(id).map(|place| (id, place))).transpose()? {
            None => &mut self.project.name,
            Some((id, Place::Asset)) => &mut self.project.asset_mut(id).name,
            Some((id, Place::Object(holder))) => &mut self.object_mut(&holder, id)?.name,
            Some((id, Place::Content(_))) => return self.edit_content(id, |edit| edit.name = Some(name)),
            Some((id, Place::Frame(texture))) => &mut self.project.asset_mut(&texture).frames[id].name,
            Some((_, Place::Node(_))) => return Err(refused("A node has no name.")),
            Some((_, Place::Row(_) | Place::Key(..))) => return Err(refused("A row or a key has no name.")),
        };
        if *slot != name {
            let name = std::mem::replace(slot, name);
            self.undo.push(Edit::Rename { id: id.cloned(), name });
        }
        Ok(())
    }

    pub(super) fn set(&mut self, id: Option<&Id>, key: &str, value: Option<&Value>) -> Result<()> {
        if let Some(asset) = id.and_then(|id| self.project.asset(id))
            && crate::variable::find(&asset.variables, key).is_some()
        {
            return self.set_asset_variable(&asset.id.clone(), key, value);
        }
        self.set_property(id, key, value)?;
        id.inspect(|id| self.doubt(id, key, true));
        Ok(())
    }

    fn set_property(&mut self, id: Option<&Id>, key: &str, value: Option<&Value>) -> Result<()> {
        let checked = |kind: Kind| value.map(|value| kind.check(key, value)).transpose();
        let sparse = |kind: Kind| Ok::<_, crate::Error>(checked(kind)?.filter(|value| *value != kind.default_value()));
        let (value, bag) = match id.map(|id| self.place(id).map(|place| (id, place))).transpose()? {
            None => (sparse(settings::SCHEMA.property(key)?.kind)?, &mut self.project.settings),
            Some((id, Place::Asset)) => {
                let value = sparse(self.project.assets[id].asset_type.property_kind(key)?)?;
                if value.as_ref().is_some_and(Value::names_objects) {
                    return Err(refused("An asset cannot name an object. Set this where it is placed."));
                }
                self.bases_changed = true;
                (value, &mut self.project.asset_mut(id).properties)
            }
            Some((id, Place::Object(holder))) => {
                (checked(self.object_kind(id, key)?)?, &mut self.object_mut(&holder, id)?.overrides)
            }
            Some((id, Place::Content(_))) => {
                let value = checked(self.object_kind(id, key)?)?;
                return self.edit_content(id, |edit| drop(put(&mut edit.overrides, key, value)));
            }
            Some((id, Place::Node(graph))) => {
                let node = &mut self.project.asset_mut(&graph).graph.nodes[id];
                self.bases_changed |= crate::parameter::is_declared_by(node.spec);
                (sparse(node.spec.value_kind(key)?)?, &mut node.values)
            }
            Some((id, Place::Row(animation))) => return self.set_in_row(&animation, id, key, value),
            Some((id, Place::Key(animation, row))) => return self.set_in_key([&animation, &row, id], key, value),
            Some((id, Place::Frame(texture))) => (
                sparse(frame::SCHEMA.property(key)?.kind)?,
                &mut self.project.asset_mut(&texture).frames[id].properties,
            ),
        };
        if bag.get(key) != value.as_ref() {
            let value = put(bag, key, value);
            self.undo.push(Edit::Set { id: id.cloned(), key: key.into(), value });
        }
        Ok(())
    }

    pub(super) fn move_to(&mut self, id: &Id, axes: [Option<f64>; 3]) -> Result<()> {
        let [x, y, z] = axes.map(|axis| axis.map(checked_axis).transpose());
        let [x, y, z] = [x?, y?, z?];
        let swap =
            |slot: &mut f64, new: Option<f64>| new.filter(|new| new != slot).map(|new| std::mem::replace(slot, new));
        let old = match self.place(id)? {
            Place::Object(holder) => {
                let position = &mut self.object_mut(&holder, id)?.position;
                [swap(&mut position.x, x), swap(&mut position.y, y), swap(&mut position.z, z)]
            }
            Place::Node(graph) if z.is_none() => {
                let node = &mut self.project.asset_mut(&graph).graph.nodes[id];
                [swap(&mut node.x, x), swap(&mut node.y, y), None]
            }
            Place::Content(_) => {
                let given =
                    AXES.0.iter().zip([x, y, z]).filter_map(|(axis, value)| Some((axis.key.to_owned(), value?.into())));
                return self.edit_content(id, |edit| edit.position.extend(given));
            }
            _ => return Err(refused("Only an object has x, y and z, and only a node x and y.")),
        };
        if old != [None; 3] {
            self.undo.push(Edit::Move { id: id.clone(), x: old[0], y: old[1], z: old[2] });
        }
        Ok(())
    }

    /// A path that leads nowhere is let through, as its object may come later in a batch; tidying drops it otherwise.
    pub(super) fn set_instance_edit(&mut self, id: &Id, path: &str, edit: &InstanceEdit) -> Result<()> {
        let (holder, placement) = self.project.stored_object(id).ok_or_else(|| unknown("stored object", id))?;
        if !self.project.assets[&placement.asset_id].is(&container::TYPE) {
            return Err(refused(format!("{} is not a placed container.", placement.name)));
        }
        let overrides = match self.project.template_object(placement, path) {
            Some(base) => checked_bag(&edit.overrides, |key| self.object_kind(&base.id, key))?,
            None => edit.overrides.clone(),
        };
        let name = edit.name.as_deref().map(checked_name).transpose()?;
        let edit = InstanceEdit {
            name,
            position: checked_bag(&edit.position, |key| Ok(AXES.property(key)?.kind))?,
            overrides,
        };

        let edits = &mut self.object_mut(&holder.id.clone(), id)?.instance_edits;
        let old = if edit.is_empty() { edits.remove(path) } else { edits.insert(path.to_owned(), edit.clone()) };
        if old.clone().unwrap_or_default() != edit {
            self.undo.push(Edit::SetInstanceEdit {
                id: id.clone(),
                path: path.to_owned(),
                edit: old.unwrap_or_default(),
            });
        }
        Ok(())
    }

    fn edit_content(&mut self, id: &Id, change: impl FnOnce(&mut InstanceEdit)) -> Result<()> {
        let (_, placement, path) = self.project.placement_of(id).ok_or_else(|| unknown("object", id))?;
        let mut edit = placement.instance_edits.get(path).cloned().unwrap_or_default();
        change(&mut edit);
        self.set_instance_edit(&placement.id.clone(), path, &edit)
    }

    fn object_kind(&self, id: &Id, key: &str) -> Result<Kind> {
        let object = self.project.object(id).ok_or_else(|| unknown("object", id))?;
        self.project.assets[&object.asset_id].override_kind(key)
    }

    fn object_mut(&mut self, holder: &Id, id: &Id) -> Result<&mut Object> {
        self.touch(holder, id);
        self.project.asset_mut(holder).objects.get_mut(id).ok_or_else(|| unknown("object", id))
    }
}

pub(super) fn put(bag: &mut Bag, key: &str, value: Option<Value>) -> Option<Value> {
    match value {
        Some(value) => bag.insert(key.to_owned(), value),
        None => bag.remove(key),
    }
}

pub(super) fn checked_axis(axis: f64) -> Result<f64> {
    Ok(AXIS.check("A coordinate", &axis.into())?.number())
}

pub(super) fn checked_bag(bag: &Bag, kind_of: impl Fn(&str) -> Result<Kind>) -> Result<Bag> {
    bag.iter().map(|(key, value)| Ok((key.clone(), kind_of(key)?.check(key, value)?))).collect()
}

/// Checked, and without the values that equal their default.
pub(super) fn sparse_bag(bag: &Bag, kind_of: impl Fn(&str) -> Result<Kind>) -> Result<Bag> {
    let mut bag = checked_bag(bag, &kind_of)?;
    bag.retain(|key, value| kind_of(key).is_ok_and(|kind| *value != kind.default_value()));
    Ok(bag)
}
