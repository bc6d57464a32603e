//! Run behavior, Start and End.

use super::{Compiler, Frame, too_large};
use crate::nodes::{self, END, START, callee_of};
use crate::program::{Index, Op, Register, Target};
use crate::{Callable, Cell, Entry, Event, Program};
use pinwheel_model::{Asset, Code, Error, Id, Port, PortKind, Project, Result, Value};

const MAX_CALL_DEPTH: usize = 100;

/// What a called frame knows of its call.
pub(super) struct Caller<'a> {
    /// The ids of the call nodes that lead here, to keep this call's cells apart.
    pub prefix: String,
    /// The behaviors that are under way.
    chain: Vec<&'a Id>,
    /// Where the flow begins: Start, or End if the behavior only works out values.
    pub entry: usize,
    results: Vec<(String, Register)>,
}

/// What a call knows of the frame that it runs.
pub(super) struct Callee {
    frame: Index,
    entry: Index,
    arguments: Vec<(String, Register)>,
    fresh_cells: Vec<Index>,
    /// What an earlier call in the same pulse may have left behind.
    stale: Vec<Register>,
}

fn named_outputs(frame: &Frame, node: usize) -> Vec<(String, Register)> {
    let outputs = frame.wiring.ports[node].outputs.iter().zip(&frame.outputs[node]);
    outputs
        .filter(|(port, _)| port.kind != PortKind::Exec)
        .map(|(port, register)| (port.name.to_string(), *register))
        .collect()
}

impl<'a> Compiler<'a> {
    pub(super) fn emit_call(&mut self, frame: &mut Frame<'a>, node: usize) {
        if !frame.callees.contains_key(&node) {
            match self.prepare_call(frame, node) {
                Ok(callee) => drop(frame.callees.insert(node, callee)),
                Err(error) => return self.fail(frame, node, error),
            }
        }
        let (callee, nothing) = (&frame.callees[&node], self.allocate(PortKind::Any, Value::Null));
        let arguments = self.copies(frame, node, &callee.arguments);
        // An argument may be this call's own last result.
        let stale = callee.stale.iter().filter(|stale| callee.arguments.iter().all(|(_, argument)| argument != *stale));
        self.program.ops.extend(arguments.into_iter().chain(stale.map(|&to| Op::Copy { from: nothing, to })));
        self.program.ops.extend(callee.fresh_cells.iter().copied().map(Op::ResetCell));
        self.push(Op::ClearCache { frame: callee.frame });
        self.push(Op::Call(Target { node: callee.entry, input: 0, start: 0 }));
    }

    pub(super) fn emit_return(&mut self, frame: &Frame, node: usize) {
        let results = self.copies(frame, node, frame.caller.as_ref().map_or(&[], |caller| &caller.results));
        self.program.ops.extend(results.into_iter().chain([Op::Return]));
    }

    /// Fetches a node's inputs, and gives the ops that pass each on to the register of its name.
    fn copies(&mut self, frame: &Frame, node: usize, registers: &[(String, Register)]) -> Vec<Op> {
        let copy = |(name, to): &(String, Register)| {
            let input = frame.wiring.ports[node].inputs.iter().position(|port| port.name == *name)?;
            Some(Op::Copy { from: self.input(frame, node, input), to: *to })
        };
        registers.iter().filter_map(copy).collect()
    }

    fn prepare_call(&mut self, frame: &Frame<'a>, node: usize) -> Result<Callee> {
        let (asset, entry) = self.check_call(frame, node)?;
        let (prefix, chain) = frame.caller.as_ref().map_or(("", &[][..]), |caller| (&caller.prefix, &caller.chain));
        let results = named_outputs(frame, node);
        let mut stale: Vec<_> = results.iter().map(|(_, register)| *register).collect();
        let caller = Caller {
            prefix: format!("{prefix}{}/", frame.wiring.nodes[node].id),
            chain: [chain, &[&frame.asset.id]].concat(),
            entry,
            results,
        };

        let first_result = self.program.results.len();
        let called = self.new_frame(asset, Some(caller));
        stale.extend(self.program.results[first_result..].iter().map(|(_, register)| *register));
        let start = called.wiring.nodes.iter().position(|node| node.spec.id == START);
        let fresh = (called.first_cell..).zip(&asset.variables).filter(|(_, variable)| !variable.keep);
        let callee = Callee {
            frame: called.index,
            entry: called.number(entry),
            arguments: start.map(|start| named_outputs(&called, start)).unwrap_or_default(),
            fresh_cells: fresh.map(|(cell, _)| cell).collect(),
            stale,
        };
        self.pending.push_back(called);
        Ok(callee)
    }

    fn check_call(&self, frame: &Frame<'a>, node: usize) -> Result<(&'a Asset, usize)> {
        let invalid = |message: String| Error::new(Code::GraphInvalid, message);
        let asset = callee_of(self.project, frame.wiring.nodes[node])
            .ok_or_else(|| invalid("Run behavior has no behavior to run.".into()))?;
        let chain = frame.caller.as_ref().map_or(&[][..], |caller| &caller.chain);
        if asset.id == frame.asset.id || chain.contains(&&asset.id) {
            return Err(
                Error::new(Code::GraphRunaway, format!("{} calls itself.", asset.name)).hint("Use a loop instead.")
            );
        }
        if chain.len() >= MAX_CALL_DEPTH || self.is_too_large() {
            return Err(too_large());
        }
        Ok((asset, entry_of(asset, frame.wiring.is_on_demand(node))?))
    }
}

fn entry_of(graph: &Asset, is_values_only: bool) -> Result<usize> {
    let (id, name) = if is_values_only { (END, "End") } else { (START, "Start") };
    let entry = graph.graph.nodes().position(|node| node.spec.id == id);
    entry.ok_or_else(|| Error::new(Code::GraphInvalid, format!("{} has no {name} node.", graph.name)))
}

/// One call of a graph, with nothing around it. Its cells come after `first_cell` others.
pub(crate) fn compile_callable(project: &Project, graph: &Asset, first_cell: usize) -> Result<Callable> {
    let entry = entry_of(graph, nodes::is_values_only(&graph.graph))?;
    let cells = vec![Cell { key: "".into(), initial: Value::Null }; first_cell];
    let (program, probes) = (Program { numbers: vec![0.0], cells, ..Program::default() }, Default::default());
    let mut compiler = Compiler { project, probes: &probes, program, starts: Vec::new(), pending: Default::default() };
    let mut hold = |ports: Vec<Port>| {
        Vec::from_iter(
            ports
                .into_iter()
                .map(|port| (compiler.allocate(port.kind, Value::Null), port))
                .map(|(register, port)| (port, register)),
        )
    };
    let (arguments, results) =
        (hold(nodes::arguments(project, &graph.graph)), hold(nodes::results(project, &graph.graph)));
    let caller = Caller {
        prefix: format!("{}/", graph.id),
        chain: Vec::new(),
        entry,
        results: results.iter().map(|(port, register)| (port.name.to_string(), *register)).collect(),
    };
    let frame = compiler.new_frame(graph, Some(caller));
    let start = frame.wiring.nodes.iter().position(|node| node.spec.id == START);
    let received = start.map(|start| named_outputs(&frame, start)).unwrap_or_default();
    let copies = arguments.iter().zip(received).map(|((_, from), (_, to))| Op::Copy { from: *from, to });
    let fresh = (frame.first_cell..).zip(&graph.variables).filter(|(_, variable)| !variable.keep);
    let call = Op::Call(Target { node: frame.number(entry), input: 0, start: 0 });
    compiler.program.ops.extend(copies.chain(fresh.map(|(cell, _)| Op::ResetCell(cell))).chain([call, Op::End]));
    let node = frame.number(entry);
    compiler.program.entries.push(Entry { event: Event::Start, topic: 0, order: 0, is_polled: false, start: 0, node });
    let results = results.into_iter().map(|(port, register)| (port.bare_name().to_owned(), register)).collect();
    Ok(Callable { program: compiler.finish(frame), arguments, results })
}
