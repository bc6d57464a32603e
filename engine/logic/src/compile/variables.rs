//! The Variables and Properties nodes, whose picks become loads and stores.

use super::{Compiler, Frame};
use crate::nodes::{Body, is_variable, variables_source};
use crate::program::{Index, Op, PropertyAccess, Register};
use crate::{PropertyKey, Storage};
use pinwheel_model::types::variables;
use pinwheel_model::{Scope, ValueKind, Variable};

impl<'a> Compiler<'a> {
    fn cell_of<'f>(&self, frame: &Frame<'f>, node: usize, name: &str) -> Option<(Storage, Index, Variable)> {
        let source = variables_source(Scope::of(self.project, frame.asset), frame.wiring.nodes[node])?;
        let index = source.variables.iter().position(|variable| *variable.name == *name)?;
        let (storage, first) = match self.project.assets_of(&variables::TYPE).position(|shared| shared.id == source.id)
        {
            Some(shared) => (Storage::Shared(shared as u32), 0),
            None => (Storage::Instance, frame.first_cell),
        };
        Some((storage, first + index as Index, source.variables[index].clone()))
    }

    fn access(&self, frame: &Frame, node: usize, target: Register, name: &str, value: Register) -> Box<PropertyAccess> {
        let is_variable = is_variable(frame.wiring.nodes[node], name);
        Box::new(PropertyAccess { node: frame.number(node), target, key: PropertyKey::new(name, is_variable), value })
    }

    pub(super) fn emit_read(&mut self, frame: &Frame, node: usize, output: usize) {
        let (ports, to) = (&frame.wiring.ports[node], frame.outputs[node][output]);
        let name = ports.outputs[output].bare_name();
        let op = match (frame.bodies[node], to) {
            (Body::Variables, Register::Data(to)) => {
                self.cell_of(frame, node, name).map(|(storage, cell, _)| Op::Load { storage, cell, to })
            }
            (Body::Variables, _) => self.cell_of(frame, node, name).map(|(storage, cell, _)| Op::LoadNumber {
                storage,
                cell,
                to: to.index(),
            }),
            // A target that depends on this very output has been refused as a cycle, and is never reached.
            _ if frame.wiring.needed_for(&[Some((node, output))]).is_err() => None,
            _ => {
                let target = self.input(
                    frame,
                    node,
                    ports.inputs.iter().position(|port| port.name == crate::OWNER_PORT).unwrap_or_default(),
                );
                Some(Op::GetProperty(self.access(frame, node, target, name, to)))
            }
        };
        self.program.ops.extend(op);
    }

    /// All inputs are read before the first is written, so one node can swap two values.
    pub(super) fn emit_writes(&mut self, frame: &Frame, node: usize) {
        let given = self.data_inputs(frame, node);
        let ports = frame.wiring.ports[node].inputs.iter().filter(|port| port.kind != pinwheel_model::PortKind::Exec);
        for (port, &from) in ports.zip(&given).filter(|(port, _)| port.name.starts_with('$')) {
            let op = match frame.bodies[node] {
                Body::Variables => {
                    self.cell_of(frame, node, port.bare_name()).map(|(storage, cell, variable)| match variable.kind {
                        ValueKind::Number => Op::StoreNumber { storage, cell, from: from.index() },
                        _ => Op::Store { storage, cell, write: Box::new((from, variable, frame.number(node))) },
                    })
                }
                _ => Some(Op::SetProperty(self.access(frame, node, given[0], port.bare_name(), from))),
            };
            self.program.ops.extend(op);
        }
    }
}
