//! Plans the edits that carry a variable's new name, or its removal, to every declaration and value that uses it.

use super::Edit;
use crate::graph::{PICKS, SETS};
use crate::types::{behavior, variables};
use crate::{Bag, Fields, Id, InstanceEdit, Node, Project, Scope, Value, ValueKind, Variable, variable};

/// The settings of a node that names one property of an object, as Tween does.
pub(super) const OBJECT_TYPE: &str = "objectType";
pub(super) const PROPERTY: &str = "property";

pub(super) struct Renaming<'a> {
    pub project: &'a Project,
    /// The declarations that hold the renamed one. They are told from equal ones elsewhere by their address.
    pub siblings: &'a [Variable],
    pub old: &'a str,
    /// `None` removes it.
    pub new: Option<&'a str>,
}

impl Renaming<'_> {
    pub fn edits(&self, owner: &Id) -> Vec<Edit> {
        let declare = |(id, declared): (&Id, &[Variable])| {
            let variables = self.in_declarations(declared);
            (variables != declared).then(|| Edit::Declare { id: id.clone(), variables })
        };
        let mut edits: Vec<_> = self.project.declarations().filter_map(declare).collect();
        // In a run. A shared value can only be set under its declaration, which holds for undoing too.
        for asset in self.project.assets_of(&variables::TYPE) {
            let renamed = self.in_bag(&asset.variables, &asset.properties);
            let changed = asset.properties.iter().filter(|(key, value)| renamed.get(*key) != Some(value));
            edits.splice(0..0, changed.map(|(key, _)| Edit::reset(&asset.id, key)));
            let new = renamed.into_iter().filter(|(key, value)| asset.properties.get(key) != Some(value));
            edits.extend(new.map(|(key, value)| Edit::set(&asset.id, &key, value)));
        }
        for asset in self.project.assets() {
            for object in asset.objects.all() {
                let overrides = self.in_bag(&self.project.assets[&object.asset_id].variables, &object.overrides);
                let gone = object.overrides.keys().filter(|key| !overrides.contains_key(*key));
                edits.extend(gone.map(|key| Edit::reset(&object.id, key)));
                let changed = overrides.into_iter().filter(|(key, value)| object.overrides.get(key) != Some(value));
                edits.extend(changed.map(|(key, value)| Edit::set(&object.id, &key, value)));
                for (path, edit) in &object.instance_edits {
                    let Some(base) = self.project.template_object(object, path) else { continue };
                    let overrides = self.in_bag(&self.project.assets[&base.asset_id].variables, &edit.overrides);
                    let renamed = InstanceEdit { overrides, ..edit.clone() };
                    edits.extend((renamed != *edit).then(|| Edit::SetInstanceEdit {
                        id: object.id.clone(),
                        path: path.clone(),
                        edit: renamed,
                    }));
                }
            }
            edits.extend(self.in_nodes(Scope::of(self.project, asset), owner));
        }
        edits.extend(self.in_rows());
        if let Some(new) = self.new.filter(|_| self.is_top_level(owner)) {
            edits.extend(super::rules::rename_in_rules(self.project, owner, self.old, new));
        }
        edits
    }

    fn is_top_level(&self, owner: &Id) -> bool {
        self.project.variables_of(owner).is_some_and(|declared| std::ptr::eq(declared, self.siblings))
    }

    /// The rows of a removed variable stay, with their keys.
    fn in_rows(&self) -> impl Iterator<Item = Edit> {
        self.project.timeline_rows().filter_map(|(_, row)| {
            let declared = &self.project.assets[&self.project.object(row.object.as_ref()?)?.asset_id].variables;
            let name = self.name_in(declared, &row.property).filter(|name| **name != *row.property)?;
            Some(Edit::set(&row.id, PROPERTY, name))
        })
    }

    /// A removed variable stays picked, so that declaring it again mends the graph.
    fn in_nodes(&self, scope: Scope, owner: &Id) -> Vec<Edit> {
        let Some(new) = self.new.filter(|new| self.is_top_level(owner) && *new != self.old) else { return Vec::new() };
        let mut edits = Vec::new();
        for node in scope.graph.nodes() {
            if self.is_picked_by(scope, node, owner) {
                edits.extend(renamed_picks(node, self.old, new));
            }
            edits.extend(self.is_property_of(node, owner).then(|| Edit::set(&node.id, PROPERTY, new)));
        }
        edits
    }

    fn is_picked_by(&self, scope: Scope, node: &Node, owner: &Id) -> bool {
        let offers = node.spec.offers.filter(|_| node.lists(PICKS, self.old)).map(|offers| offers(scope, node));
        let mut offers = offers.into_iter().flatten();
        offers.any(|offer| offer.port.bare_name() == self.old && offer.declared_by.as_ref() == Some(owner))
    }

    /// A name that several behaviors declare may mean any of them, and stays.
    fn is_property_of(&self, node: &Node, owner: &Id) -> bool {
        let declarers =
            self.project.assets().filter(|it| it.asset_type.is_behavior() && it.public_variable(self.old).is_some());
        node.text(OBJECT_TYPE) == behavior::TYPE.id
            && node.value(PROPERTY).is_some_and(|name| name.text() == self.old)
            && declarers.map(|asset| &asset.id).eq([owner])
    }

    fn name_in<'n>(&'n self, shape: &[Variable], name: &'n str) -> Option<&'n str> {
        if std::ptr::eq(shape, self.siblings) && name == self.old { self.new } else { Some(name) }
    }

    fn in_declarations(&self, declared: &[Variable]) -> Vec<Variable> {
        let rename = |variable: &Variable| {
            Some(Variable {
                name: self.name_in(declared, &variable.name)?.into(),
                value: variable.value.as_ref().map(|value| self.in_value(variable, value)),
                fields: self.in_declarations(&variable.fields),
                ..variable.clone()
            })
        };
        declared.iter().filter_map(rename).collect()
    }

    fn in_entry<'n>(&'n self, shape: &[Variable], name: &'n str, value: &Value) -> Option<(&'n str, Value)> {
        let inner = variable::find(shape, name).map(|variable| self.in_value(variable, value));
        Some((self.name_in(shape, name)?, inner.unwrap_or_else(|| value.clone())))
    }

    fn in_bag(&self, declared: &[Variable], bag: &Bag) -> Bag {
        let renamed = bag.iter().filter_map(|(key, value)| self.in_entry(declared, key, value));
        renamed.map(|(key, value)| (key.into(), value)).collect()
    }

    fn in_value(&self, variable: &Variable, value: &Value) -> Value {
        let Some(shape) = variable.shape(self.project) else { return value.clone() };
        let in_struct = |value: &Value| {
            let Some(fields) = value.fields() else { return value.clone() };
            let renamed = fields.iter().filter_map(|(name, value)| self.in_entry(shape, name, value));
            Fields::from_iter(renamed.map(|(name, value)| (name.into(), value))).into()
        };
        if variable.kind == ValueKind::List { value.items().iter().map(in_struct).collect() } else { in_struct(value) }
    }
}

pub(super) fn renamed_picks(node: &Node, old: &str, new: &str) -> impl Iterator<Item = Edit> {
    [PICKS, SETS].into_iter().filter(move |_| node.lists(PICKS, old)).map(move |key| {
        // A stale pick of the new name would come back to life as a twin.
        let kept = node.list(key).iter().filter(|pick| pick.text() != new);
        let picks = kept.map(|pick| if pick.text() == old { new.into() } else { pick.clone() });
        Edit::set(&node.id, key, picks.collect::<Value>())
    })
}
