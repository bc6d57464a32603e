//! Declarations, and carrying a change to one along to the values, picks and edges that go by its name.

use super::transaction::refused;
use super::{Edit, Transaction};
use crate::graph::{PICKS, SETS, SPLIT};
use crate::types::{structure, variables};
use crate::variable::{self, find_mut};
use crate::{
    Bag, Code, Edge, Error, Fields, Id, InstanceEdit, Place, PortRef, Project, Result, Scope, Value, ValueKind,
    Variable,
};
use std::collections::BTreeMap;

/// For each node with derived ports, their names.
type PortNames = BTreeMap<Id, Vec<String>>;

impl Transaction<'_> {
    pub(super) fn declare(&mut self, id: &Id, variables: &[Variable]) -> Result<()> {
        self.declared(id)?;
        let variables = variable::checked(variables)?;
        let schema = self.project.asset(id).map(|asset| asset.asset_type.schema);
        if let Some(taken) =
            variables.iter().find(|variable| schema.is_some_and(|schema| schema.find(&variable.name).is_some()))
        {
            return Err(refused(format!("{} is the name of a built-in property.", taken.name)));
        }
        self.project.check_expansion(id, &variables)?;
        self.swap_variables(id, variables);
        match self.project.struct_fields(id) {
            Some(_) => self
                .project
                .declarations()
                .try_for_each(|(owner, declared)| self.project.check_expansion(owner, declared)),
            None => Ok(()),
        }
    }

    fn declared(&self, id: &Id) -> Result<Vec<Variable>> {
        self.place(id)?;
        self.project.variables_of(id).map(Vec::from).ok_or_else(|| refused("This declares no variables."))
    }

    pub(super) fn swap_variables(&mut self, id: &Id, variables: Vec<Variable>) {
        let slot = match self.project.place(id) {
            Some(Place::Node(graph)) => &mut self.project.asset_mut(&graph).graph.nodes[id].variables,
            _ => &mut self.project.asset_mut(id).variables,
        };
        if *slot != variables {
            self.undo.push(Edit::Declare { id: id.clone(), variables: std::mem::replace(slot, variables) });
            self.declarations_changed = true;
        }
    }

    /// Sets what a variable starts with; or, in a run, what a shared one holds now.
    pub(super) fn set_asset_variable(&mut self, id: &Id, name: &str, value: Option<&Value>) -> Result<()> {
        let mut declared = self.declared(id)?;
        let variable = find_mut(&mut declared, &[name.into()]).ok_or_else(|| unknown_variable(name))?;
        variable.value = value
            .map(|value| variable.accept(self.project, value).ok_or_else(|| variable.refusal(value)))
            .transpose()?;
        if self.project.is_run_copy && self.project.assets[id].is(&variables::TYPE) {
            let old = super::values::put(&mut self.project.asset_mut(id).properties, name, variable.value.take());
            self.undo.push(Edit::Set { id: Some(id.clone()), key: name.into(), value: old });
        } else {
            self.swap_variables(id, declared);
        }
        Ok(())
    }

    /// A struct asset's field takes its edges along. Any other variable leaves them as ghosts.
    pub(super) fn remove_variable(&mut self, id: &Id, path: &[String]) -> Result<()> {
        let mut declared = self.declared(id)?;
        let name = find_mut(&mut declared, path).ok_or_else(|| unknown_variable(&path.join(".")))?.name.clone();
        match find_mut(&mut declared, &path[..path.len() - 1]) {
            Some(parent) => parent.fields.retain(|field| field.name != name),
            None => declared.retain(|variable| variable.name != name),
        }
        let before = self.project.struct_fields(id).map(|_| port_names(self.project)).unwrap_or_default();
        self.swap_variables(id, declared);
        let after = port_names(self.project);
        let is_lost = |end: &PortRef| {
            [&before, &after].map(|names| names.get(&end.node).is_some_and(|names| names.contains(&end.port)))
                == [true, false]
        };
        let lost: Vec<_> =
            all_edges(self.project).filter(|edge| is_lost(&edge.from) || is_lost(&edge.to)).cloned().collect();
        lost.iter().try_for_each(|edge| self.disconnect(edge))
    }

    pub(super) fn rename_variable(&mut self, id: &Id, path: &[String], name: &str) -> Result<()> {
        let mut declared = self.declared(id)?;
        let old = find_mut(&mut declared, path).ok_or_else(|| unknown_variable(&path.join(".")))?.name.clone();
        let siblings = path[..path.len() - 1]
            .iter()
            .fold(self.project.variables_of(id), |fields, parent| Some(&variable::find(fields?, parent)?.fields));
        let renaming =
            Renaming { project: self.project, siblings: siblings.unwrap_or_default(), old: &old, new: name.trim() };
        let (edits, before) = (renaming.edits(id), port_names(self.project));
        // One at a time, so that an error's path does not point into a batch that the caller never sent.
        edits.iter().try_for_each(|edit| self.run(edit))?;

        let after = port_names(self.project);
        let changes = before.iter().flat_map(|(node, names)| {
            let pairs = names.iter().zip(&after[node]).filter(|_| names.len() == after[node].len());
            pairs.filter(|(old, new)| old != new).map(move |(old, new)| (PortRef::new(node, old), new.clone()))
        });
        self.rename_ports(&changes.collect())
    }

    fn rename_ports(&mut self, renamed: &BTreeMap<PortRef, String>) -> Result<()> {
        let moved = |end: &PortRef| PortRef::new(&end.node, renamed.get(end).unwrap_or(&end.port));
        let mut edits = Vec::new();
        for edge in
            all_edges(self.project).filter(|edge| renamed.contains_key(&edge.from) || renamed.contains_key(&edge.to))
        {
            edits.insert(0, Edit::Disconnect(edge.clone()));
            edits.push(Edit::Connect(Edge { from: moved(&edge.from), to: moved(&edge.to) }));
        }
        for (PortRef { node: id, port }, new) in renamed {
            let Some(node) = self.project.node(id) else { continue };
            if let Some(value) = node.values.get(port) {
                edits.extend([Edit::reset(id, port), Edit::set(id, new, value.clone())]);
            }
            if node.lists(SPLIT, port) {
                let split =
                    node.list(SPLIT).iter().map(|name| moved(&PortRef::new(id, name.text())).port.as_str().into());
                edits.push(Edit::set(id, SPLIT, split.collect::<Value>()));
            }
        }
        edits.iter().try_for_each(|edit| self.run(edit))
    }

    /// Leaves each user of a struct asset that is about to go with its fields as their own.
    pub(super) fn detach_struct(&mut self, id: &Id) {
        fn detach(variables: &mut [Variable], id: &Id, fields: &[Variable]) {
            for variable in variables {
                match variable.struct_type.take_if(|used| used == id) {
                    Some(_) => variable.fields = fields.to_vec(),
                    None => detach(&mut variable.fields, id, fields),
                }
            }
        }
        let Some(fields) = self.project.struct_fields(id).map(Vec::from) else { return };
        let users: Vec<_> =
            self.project.declarations().map(|(owner, declared)| (owner.clone(), declared.to_vec())).collect();
        for (owner, mut declared) in users {
            detach(&mut declared, id, &fields);
            self.swap_variables(&owner, declared);
        }
        let nodes = self.project.assets().flat_map(|asset| asset.graph.nodes());
        let typed = nodes.filter(|node| node.spec.declares && *node.text(structure::TYPE_SETTING.key) == **id);
        for node in typed.map(|node| node.id.clone()).collect::<Vec<_>>() {
            self.swap_variables(&node, fields.clone());
            let reset = self.set(Some(&node), structure::TYPE_SETTING.key, None);
            debug_assert_eq!(reset, Ok(()));
        }
    }
}

fn unknown_variable(name: &str) -> Error {
    Error::new(Code::ComponentUnknown, format!("There is no variable {name:?}."))
}

fn all_edges(project: &Project) -> impl Iterator<Item = &Edge> {
    project.assets().flat_map(|asset| asset.graph.edges())
}

fn port_names(project: &Project) -> PortNames {
    let mut names = PortNames::new();
    for asset in project.assets() {
        let derived = asset.graph.nodes().filter(|node| node.spec.has_derived_ports());
        names.extend(derived.map(|node| (node.id.clone(), Scope::of(project, asset).possible_port_names(node))));
    }
    names
}

struct Renaming<'a> {
    project: &'a Project,
    /// The declarations that hold the renamed one. They are told from equal ones elsewhere by their address.
    siblings: &'a [Variable],
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    fn edits(&self, owner: &Id) -> Vec<Edit> {
        let declare = |(id, declared): (&Id, &[Variable])| {
            let variables = self.in_declarations(declared);
            (variables != declared).then(|| Edit::Declare { id: id.clone(), variables })
        };
        let mut edits: Vec<_> = self.project.declarations().filter_map(declare).collect();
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
            edits.extend(self.in_picks(Scope::of(self.project, asset), owner));
        }
        edits
    }

    fn in_picks(&self, scope: Scope, owner: &Id) -> Vec<Edit> {
        let is_top_level =
            self.project.variables_of(owner).is_some_and(|declared| std::ptr::eq(declared, self.siblings));
        let mut edits = Vec::new();
        for node in scope.graph.nodes().filter(|node| is_top_level && node.lists(PICKS, self.old)) {
            let offers = node.spec.offers.map(|offers| offers(scope, node)).unwrap_or_default();
            if offers
                .iter()
                .any(|offer| offer.port.bare_name() == self.old && offer.declared_by.as_ref() == Some(owner))
            {
                edits.extend([PICKS, SETS].map(|key| {
                    // A stale pick of the new name would come back to life as a twin.
                    let kept = node.list(key).iter().filter(|pick| pick.text() != self.new || self.new == self.old);
                    let picks = kept.map(|pick| if pick.text() == self.old { self.new.into() } else { pick.clone() });
                    Edit::set(&node.id, key, picks.collect::<Value>())
                }));
            }
        }
        edits
    }

    fn name_in<'n>(&'n self, shape: &[Variable], name: &'n str) -> &'n str {
        if std::ptr::eq(shape, self.siblings) && name == self.old { self.new } else { name }
    }

    fn in_declarations(&self, declared: &[Variable]) -> Vec<Variable> {
        let rename = |variable: &Variable| Variable {
            name: self.name_in(declared, &variable.name).into(),
            value: variable.value.as_ref().map(|value| self.in_value(variable, value)),
            fields: self.in_declarations(&variable.fields),
            ..variable.clone()
        };
        declared.iter().map(rename).collect()
    }

    fn in_entry<'n>(&'n self, shape: &[Variable], name: &'n str, value: &Value) -> (&'n str, Value) {
        let inner = variable::find(shape, name).map(|variable| self.in_value(variable, value));
        (self.name_in(shape, name), inner.unwrap_or_else(|| value.clone()))
    }

    fn in_bag(&self, declared: &[Variable], bag: &Bag) -> Bag {
        bag.iter()
            .map(|(key, value)| self.in_entry(declared, key, value))
            .map(|(key, value)| (key.into(), value))
            .collect()
    }

    fn in_value(&self, variable: &Variable, value: &Value) -> Value {
        let Some(shape) = variable.shape(self.project) else { return value.clone() };
        let in_struct = |value: &Value| {
            let Some(fields) = value.fields() else { return value.clone() };
            let renamed = fields.iter().map(|(name, value)| self.in_entry(shape, name, value));
            Fields::from_iter(renamed.map(|(name, value)| (name.into(), value))).into()
        };
        if variable.kind == ValueKind::List { value.items().iter().map(in_struct).collect() } else { in_struct(value) }
    }
}
