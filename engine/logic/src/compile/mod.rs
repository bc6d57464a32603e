//! From a graph to register code. A called behavior is compiled into its caller, once for each call.

mod breakpoints;
mod calls;
mod flow;
mod frame;
mod operands;
mod variables;

use crate::nodes::{Body, curve_of, lerp_along_curve};
use crate::program::{Index, Op, Program};
use breakpoints::Seen;
pub(crate) use calls::compile_callable;
use frame::Frame;
pub(crate) use operands::resolve_setting;
use pinwheel_model::{Asset, Code, Error, Id, Project};
use std::collections::{BTreeSet, VecDeque};

const MAX_OPS: usize = 1_000_000;

/// What somebody watches. Each holds wherever its graph is called, and code without any has no op for them.
#[derive(Clone, Default, PartialEq)]
pub struct Probes {
    /// The behavior whose outputs are recorded.
    pub traced: Option<Id>,
    /// Nodes.
    pub breakpoints: BTreeSet<Id>,
}

/// Nodes that no event can reach are left out, so an unfinished corner of a graph does no harm.
pub fn compile(project: &Project, behavior: &Asset, probes: &Probes) -> Program {
    let program = Program { numbers: vec![0.0], ..Program::default() };
    let mut compiler = Compiler { project, probes, program, starts: Vec::new(), pending: VecDeque::new() };
    let top = compiler.new_frame(behavior, None);
    compiler.finish(top)
}

struct Compiler<'a> {
    project: &'a Project,
    probes: &'a Probes,
    program: Program,
    /// For each node of the program, where its code starts.
    starts: Vec<Index>,
    pending: VecDeque<Frame<'a>>,
}

impl<'a> Compiler<'a> {
    fn finish(mut self, top: Frame<'a>) -> Program {
        self.pending.push_back(top);
        while let Some(mut frame) = self.pending.pop_front() {
            self.emit_frame(&mut frame);
        }
        let Compiler { mut program, starts, .. } = self;
        for op in &mut program.ops {
            if let Op::Jump(target) | Op::Visit(target) | Op::Call(target) = op {
                target.start = starts[target.node as usize];
            }
        }
        program
    }

    fn emit_frame(&mut self, frame: &mut Frame<'a>) {
        let runs = frame.runs_per_pulse();
        let reached: Vec<_> = (0..runs.len()).filter(|&node| runs[node] > 0).collect();
        for &node in &reached {
            frame.wiring.needed_by(node).into_iter().flatten().for_each(|needed| frame.uses[needed] += runs[node]);
        }
        for node in reached {
            self.starts[frame.number(node) as usize] = self.next_op();
            self.emit_step(frame, node);
        }
    }

    fn next_op(&self) -> Index {
        self.program.ops.len() as Index
    }

    fn push(&mut self, op: Op) {
        self.program.ops.push(op);
    }

    fn is_too_large(&self) -> bool {
        self.program.ops.len() + self.program.nodes.len() > MAX_OPS
    }

    fn fail(&mut self, frame: &Frame, node: usize, error: Error) {
        let error = self.program.nodes[frame.number(node) as usize].blame(error);
        if !self.program.errors.contains(&error) && self.program.errors.len() < 100 {
            self.program.errors.push(error.clone());
        }
        self.push(Op::Fail(error.into()));
    }

    /// Works out whatever some inputs of `node` need.
    fn emit_needs(&mut self, frame: &mut Frame<'a>, node: usize, inputs: std::ops::Range<usize>) {
        match frame.wiring.needed_for(&frame.wiring.sources[node][inputs]) {
            _ if self.is_too_large() => self.fail(frame, node, too_large()),
            Ok(needed) => needed.into_iter().for_each(|needed| self.emit_value(frame, needed)),
            Err(error) => {
                let blamed =
                    frame.wiring.nodes.iter().position(|node| {
                        error.path.as_ref().is_some_and(|path| path.ends_with(&format!("/{}", node.id)))
                    });
                self.fail(frame, blamed.unwrap_or(node), error);
            }
        }
    }

    fn emit_value(&mut self, frame: &mut Frame<'a>, node: usize) {
        let start = self.program.ops.len();
        match frame.bodies[node] {
            // These are read at the moment they are asked, by the input that asks.
            Body::Variables | Body::Properties => return,
            Body::Math(run) => self.emit_math(frame, node, run),
            Body::MathBy(_) if curve_of(frame.wiring.nodes[node]).is_some() => {
                let site = self.site(frame, node);
                self.push(Op::Query(lerp_along_curve, site));
            }
            Body::MathBy(pick) => {
                let run = pick(frame.choice(node));
                self.emit_math(frame, node, run);
            }
            Body::Formula => self.emit_formula(frame, node),
            Body::Query(run) => {
                let site = self.site(frame, node);
                self.push(operands::shortcut(frame.wiring.nodes[node], &site).unwrap_or(Op::Query(run, site)));
            }
            Body::Build(run) => {
                let site = self.site(frame, node);
                self.push(Op::Build(run, site));
            }
            Body::Call => self.emit_call(frame, node),
            _ => {}
        }
        self.trace_outputs(frame, node);
        self.emit_breakpoint(frame, node, Seen::Both);
        let skip = (self.program.ops.len() - start) as Index;
        if frame.uses[node] > 1 && skip > 0 {
            self.program.ops.insert(start, Op::Cached { node: frame.number(node), frame: frame.index, skip });
        }
    }
}

fn too_large() -> Error {
    Error::new(Code::Limit, "The graph, with all that it calls, is too large to compile.")
}
