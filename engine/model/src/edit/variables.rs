//! Declarations, and carrying a change to one along to the values, picks and edges that go by its name.

use super::renaming::Renaming;
use super::transaction::refused;
use super::{Edit, Transaction};
use crate::graph::SPLIT;
use crate::types::{structure, variables};
use crate::variable::{self, find_mut};
use crate::{Code, Edge, Error, Id, Node, Parameter, Place, PortRef, Project, Result, Scope, Value, Variable};
use std::collections::BTreeMap;

/// An input and an output of one node may have the same name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct SidedPort {
    end: PortRef,
    is_output: bool,
}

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
            self.swap_variables(id, variable::checked(&declared)?);
        }
        Ok(())
    }

    /// A struct asset's field takes its edges along. Any other variable leaves them as ghosts.
    pub(super) fn remove_variable(&mut self, id: &Id, path: &[String]) -> Result<()> {
        let before = self.project.struct_fields(id).map(|_| possible_ports(self.project)).unwrap_or_default();
        self.replace_shared_name(id, path, None)?;
        let after = possible_ports(self.project);
        let lost = before.iter().flat_map(|(node, ports)| ports.iter().filter(|port| !after[node].contains(port)));
        self.rename_ports(&lost.map(|port| (port.clone(), None)).collect())
    }

    pub(super) fn rename_variable(&mut self, id: &Id, path: &[String], name: &str) -> Result<()> {
        variable::check_name(name.trim())?;
        let before = possible_ports(self.project);
        match self.project.node(id).and_then(Parameter::of_node) {
            Some(parameter) if path == [&*parameter.name] => self.rename_parameter(id, &parameter.name, name.trim())?,
            _ => self.replace_shared_name(id, path, Some(name.trim()))?,
        }
        let after = possible_ports(self.project);
        let changes = before.iter().flat_map(|(node, ports)| {
            let pairs = ports.iter().zip(&after[node]).filter(|_| ports.len() == after[node].len());
            pairs.filter(|(old, new)| old != new).map(|(old, new)| (old.clone(), Some(new.end.clone())))
        });
        self.rename_ports(&changes.collect())
    }

    /// A graph may have several End nodes, and a name that they share is one port of its callers.
    fn replace_shared_name(&mut self, id: &Id, path: &[String], new: Option<&str>) -> Result<()> {
        let mut owners = vec![id.clone()];
        if let (Some(Place::Node(graph)), Some(own)) = (self.project.place(id), self.project.node(id)) {
            let shares_it = |node: &&Node| node.id != *id && find_mut(&mut node.variables.clone(), path).is_some();
            let alike = self.project.assets[&graph].graph.nodes().filter(|node| node.spec == own.spec);
            owners
                .extend(alike.filter(|_| !structure::can_type(own.spec)).filter(shares_it).map(|node| node.id.clone()));
        }
        owners.iter().try_for_each(|owner| self.replace_name(owner, path, new))
    }

    fn replace_name(&mut self, id: &Id, path: &[String], new: Option<&str>) -> Result<()> {
        let mut declared = self.declared(id)?;
        let old = &find_mut(&mut declared, path).ok_or_else(|| unknown_variable(&path.join(".")))?.name;
        let siblings = path[..path.len() - 1]
            .iter()
            .fold(self.project.variables_of(id), |fields, parent| Some(&variable::find(fields?, parent)?.fields));
        let edits = Renaming { project: self.project, siblings: siblings.unwrap_or_default(), old, new }.edits(id);
        // One at a time, so that an error's path does not point into a batch that the caller never sent.
        edits.iter().try_for_each(|edit| self.run(edit))
    }

    /// Moves the edges, the inline value and the split of each port to its new name, or without one drops them.
    fn rename_ports(&mut self, renamed: &BTreeMap<SidedPort, Option<PortRef>>) -> Result<()> {
        let moved = |end: &PortRef, is_output| {
            renamed.get(&SidedPort { end: end.clone(), is_output }).cloned().unwrap_or_else(|| Some(end.clone()))
        };
        let follow = |edge: &Edge| Some(Edge { from: moved(&edge.from, true)?, to: moved(&edge.to, false)? });
        let edges: Vec<_> = all_edges(self.project).filter(|edge| follow(edge).as_ref() != Some(edge)).collect();
        let mut edits: Vec<_> = edges.iter().map(|&edge| Edit::Disconnect(edge.clone())).collect();
        edits.extend(edges.into_iter().filter_map(follow).map(Edit::Connect));
        for (SidedPort { end: PortRef { node: id, port }, is_output }, new) in renamed {
            let Some(node) = self.project.node(id) else { continue };
            if let Some(value) = node.values.get(port).filter(|_| !is_output) {
                edits.push(Edit::reset(id, port));
                edits.extend(new.iter().map(|new| Edit::set(id, &new.port, value.clone())));
            }
            if *is_output && node.lists(SPLIT, port) {
                let split = node.list(SPLIT).iter().filter_map(|name| moved(&PortRef::new(id, name.text()), true));
                edits.push(Edit::set(id, SPLIT, split.map(|end| end.port.as_str().into()).collect::<Value>()));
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
        let typed =
            nodes.filter(|node| structure::can_type(node.spec) && *node.text(structure::TYPE_SETTING.key) == **id);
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

/// By node, for each that has derived ports.
fn possible_ports(project: &Project) -> BTreeMap<Id, Vec<SidedPort>> {
    let mut ports = BTreeMap::new();
    for scope in project.assets().map(|asset| Scope::of(project, asset)) {
        for node in scope.graph.nodes().filter(|node| node.spec.has_derived_ports()) {
            let (inputs, names) = (scope.whole_ports(node).inputs.len(), scope.possible_port_names(node));
            let port = |(index, name): (usize, &String)| SidedPort {
                end: PortRef::new(&node.id, name),
                is_output: index >= inputs,
            };
            ports.insert(node.id.clone(), names.iter().enumerate().map(port).collect());
        }
    }
    ports
}
