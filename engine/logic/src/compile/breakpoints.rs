//! The op that tells the host what a node with a breakpoint sees.

use super::{Compiler, Frame};
use crate::program::{Breakpoint, Op};
use pinwheel_model::PortKind;

/// Which of a node's data ports hold a value at this place in the code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seen {
    Inputs,
    Output(usize),
    Both,
}

impl Compiler<'_> {
    pub(super) fn emit_breakpoint(&mut self, frame: &Frame, node: usize, seen: Seen) {
        if !self.probes.breakpoints.contains(&frame.wiring.nodes[node].id) {
            return;
        }
        let ports = &frame.wiring.ports[node];
        let registers = if let Seen::Output(_) = seen { Vec::new() } else { self.data_inputs(frame, node) };
        let inputs = ports.inputs.iter().filter(|port| port.kind != PortKind::Exec).zip(registers);
        let outputs = ports.outputs.iter().enumerate().filter(|(output, port)| {
            port.kind != PortKind::Exec && (seen == Seen::Both || seen == Seen::Output(*output))
        });
        self.push(Op::Break(Box::new(Breakpoint {
            node: frame.number(node),
            inputs: inputs.map(|(port, register)| (port.name.to_string(), register)).collect(),
            outputs: outputs.map(|(output, port)| (port.name.to_string(), frame.outputs[node][output])).collect(),
        })));
    }
}
