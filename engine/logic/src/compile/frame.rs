use super::Compiler;
use super::calls::{Callee, Caller};
use crate::nodes::{Body, callee_of, definition_of};
use crate::program::{Cell, DT_REGISTER, Index, NodeName, Register};
use pinwheel_model::{Asset, Kind, PortKind, Scope, Value, Wiring};
use std::collections::BTreeMap;

/// One graph at one place in a program: the behavior itself, or one call.
pub(super) struct Frame<'a> {
    pub asset: &'a Asset,
    pub wiring: Wiring<'a>,
    pub bodies: Vec<Body>,
    pub index: Index,
    pub caller: Option<Caller<'a>>,
    first_node: Index,
    /// Where its variables are among the program's cells.
    pub first_cell: Index,
    /// For each node and output port; meaningless for exec ports.
    pub outputs: Vec<Vec<Register>>,
    /// For each node that remembers, its cell.
    pub memories: BTreeMap<usize, Index>,
    pub callees: BTreeMap<usize, Callee>,
    /// For each on-demand node, more than 1 if a pulse may ask for it again.
    pub uses: Vec<usize>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new_frame(&mut self, asset: &'a Asset, caller: Option<Caller<'a>>) -> Frame<'a> {
        let wiring = Wiring::new(Scope::of(self.project, asset));
        let prefix = caller.as_ref().map_or("", |caller| &caller.prefix).to_owned();
        let program = &mut self.program;
        let (index, first_node, first_cell) =
            (program.frames as Index, program.nodes.len() as Index, program.cells.len() as Index);
        program.frames += 1;
        // Also a callee that turns out to be unusable, since an edit may mend it.
        let callees = wiring.nodes.iter().filter_map(|node| callee_of(self.project, node));
        program.sources.extend(callees.chain([asset]).map(|source| source.id.clone()));
        let name = |node: &&pinwheel_model::Node| NodeName {
            asset: asset.id.clone(),
            asset_name: asset.name.clone(),
            node: node.id.clone(),
        };
        program.nodes.extend(wiring.nodes.iter().map(name));
        self.starts.resize(program.nodes.len(), 0);
        for variable in &asset.variables {
            program.cells.push(Cell {
                key: format!("{prefix}${}", variable.name).into(),
                initial: variable.initial(self.project),
            });
        }

        let (mut bodies, mut outputs, mut memories) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (number, node) in wiring.nodes.iter().enumerate() {
            let (body, remembers) =
                definition_of(node.spec).map_or((Body::Nothing, false), |found| (found.body, found.remembers));
            if remembers {
                memories.insert(number, self.program.cells.len() as Index);
                self.program.cells.push(Cell { key: format!("{prefix}{}", node.id).into(), initial: Value::Null });
            }
            let allocate = |port: &pinwheel_model::Port| match body {
                _ if port.kind == PortKind::Exec => Register::Owner,
                Body::Event(_) => Register::Number(DT_REGISTER),
                Body::Literal(kind) => self.allocate(port.kind, kind.coerce(&node.value("value").unwrap_or_default())),
                _ if wiring.is_on_demand(number) => self.allocate(port.kind, Value::Null),
                _ => {
                    let register = self.allocate(port.kind, Value::Null);
                    self.program.results.push((format!("{prefix}{}/{}", node.id, port.name).into(), register));
                    register
                }
            };
            outputs.push(wiring.ports[number].outputs.iter().map(allocate).collect());
            bodies.push(body);
        }
        let (uses, callees) = (vec![0; bodies.len()], BTreeMap::new());
        Frame { asset, wiring, bodies, index, caller, first_node, first_cell, outputs, memories, callees, uses }
    }

    pub(super) fn allocate(&mut self, kind: PortKind, value: Value) -> Register {
        let (numbers, data) = (&mut self.program.numbers, &mut self.program.data);
        if let Register::Data(_) = Register::of(kind)(0) {
            data.push(value);
            return Register::Data(data.len() as Index - 1);
        }
        numbers.push(value.number());
        Register::of(kind)(numbers.len() as Index - 1)
    }
}

impl Frame<'_> {
    /// A node's index among all of the program's.
    pub fn number(&self, node: usize) -> Index {
        self.first_node + node as Index
    }

    /// Of the node's first setting.
    pub fn choice(&self, node: usize) -> usize {
        let node = self.wiring.nodes[node];
        let position = |setting: &pinwheel_model::Property| match setting.kind {
            Kind::Choice(choices) => choices.iter().position(|choice| *choice == node.text(setting.key)),
            _ => None,
        };
        node.spec.settings.0.first().and_then(position).unwrap_or_default()
    }

    /// For each node: 0 if no flow reaches it, 1 if it runs at most once while a cache lasts, and 2 if perhaps more often.
    pub fn runs_per_pulse(&self) -> Vec<usize> {
        let is_event = |node: &usize| matches!(self.bodies[*node], Body::Event(_) | Body::Polled(..));
        let is_wired = |node: &usize| self.wiring.successors[*node].iter().any(Option::is_some);
        let mut pending: Vec<_> = match &self.caller {
            Some(caller) => vec![caller.entry],
            None => (0..self.bodies.len()).filter(is_event).filter(is_wired).collect(),
        };
        let mut runs = vec![0; self.bodies.len()];
        while let Some(node) = pending.pop() {
            if runs[node] < 2 {
                runs[node] += 1;
                pending.extend(self.wiring.successors[node].iter().flatten().map(|(next, _)| *next));
            }
        }
        runs
    }
}
