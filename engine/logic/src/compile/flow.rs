//! The code of a node that a flow passes through.

use super::{Compiler, Frame, Seen};
use crate::Event;
use crate::call::Call;
use crate::nodes::{Body, MACHINE_PORT, resume};
use crate::program::{Entry, Index, Op, Register, Target};
use pinwheel_model::{Code, Error, PortKind, Result, Value};

impl<'a> Compiler<'a> {
    pub(super) fn emit_step(&mut self, frame: &mut Frame<'a>, node: usize) {
        let (body, start, input_count) = (frame.bodies[node], self.next_op(), frame.wiring.sources[node].len());
        if let Body::Loop(test) = body {
            return self.emit_loop(frame, node, test);
        }
        self.emit_needs(frame, node, 0..input_count);
        match body {
            // It is asked in every tick, and counts as reached only when it fires.
            Body::Polled(..) => {}
            Body::Event(_) => self.emit_breakpoint(frame, node, Seen::Both),
            _ => self.emit_breakpoint(frame, node, Seen::Inputs),
        }
        let exits = frame.exits(node);
        match body {
            Body::Event(event) => self.add_entry(frame, node, event, false, start),
            Body::Polled(event, run) => {
                self.add_entry(frame, node, event, true, start);
                let site = self.site(frame, node);
                return self.emit_choice(frame, node, &exits, |stride| vec![Op::Poll { run, site, stride }]);
            }
            Body::Action(run) => {
                let site = self.site(frame, node);
                self.push(super::operands::shortcut(frame.wiring.nodes[node], &site).unwrap_or(Op::Act(run, site)));
            }
            Body::Route(run) => {
                let site = self.site(frame, node);
                return self.emit_choice(frame, node, &exits, |stride| vec![Op::Route { run, site, stride }, Op::End]);
            }
            Body::Branch => {
                let condition = self.data_inputs(frame, node)[0].index();
                return self.emit_choice(frame, node, &exits, |skip| vec![Op::SkipUnless { condition, skip }]);
            }
            Body::Latent(run) => return self.emit_latent(frame, node, run),
            Body::Sequence => {
                exits.into_iter().for_each(|exit| self.emit_exit(frame, node, exit, Op::Visit, None));
                return self.push(Op::End);
            }
            Body::Variables | Body::Properties => self.emit_writes(frame, node),
            Body::Call => self.emit_call(frame, node),
            Body::End => return self.emit_return(frame, node),
            _ => {}
        }
        self.trace_outputs(frame, node);
        self.emit_last_exit(frame, node, exits.first().copied());
    }

    fn add_entry(&mut self, frame: &Frame, node: usize, event: Event, is_polled: bool, start: Index) {
        let (number, node) = (frame.number(node), frame.wiring.nodes[node]);
        let order = node.value("order").map_or(0, |order| order.number() as i32);
        let name = node.value("name").filter(|_| event == Event::Custom);
        let topic = name.map_or(0, |name| Entry::topic_of(name.text()));
        self.program.entries.push(Entry { event, topic, order, is_polled, start, node: number });
        self.program.machines.extend((event == Event::StateEntered).then(|| node.text(MACHINE_PORT).into()));
    }

    fn emit_exit(&mut self, frame: &Frame, node: usize, output: usize, follow: fn(Target) -> Op, unwired: Option<Op>) {
        let probe = self.probe(frame, node, &frame.wiring.ports[node].outputs[output]);
        self.program.ops.extend(probe.map(|probe| Op::TraceFlow { probe }));
        let target = frame.wiring.successors[node][output].map(|(next, input)| {
            let above = frame.wiring.ports[next].inputs[..input].iter().filter(|port| port.kind == PortKind::Exec);
            Target { node: frame.number(next), input: above.count() as Index, start: 0 }
        });
        self.program.ops.extend(target.map(follow).or(unwired));
    }

    fn emit_last_exit(&mut self, frame: &Frame, node: usize, output: Option<usize>) {
        match output {
            Some(output) => self.emit_exit(frame, node, output, Op::Jump, Some(Op::End)),
            None => self.push(Op::End),
        }
    }

    /// `head` is told how many ops each exit takes.
    fn emit_choice(&mut self, frame: &Frame, node: usize, exits: &[usize], head: impl FnOnce(Index) -> Vec<Op>) {
        let start = self.program.ops.len();
        for &exit in exits {
            self.trace_outputs(frame, node);
            if let Body::Polled(..) = frame.bodies[node] {
                self.emit_breakpoint(frame, node, Seen::Both);
            }
            self.emit_last_exit(frame, node, Some(exit));
        }
        let stride = (self.program.ops.len() - start) / exits.len().max(1);
        self.program.ops.splice(start..start, head(stride as Index));
    }

    /// The last exec output is the one that the flow leaves by later.
    fn emit_latent(&mut self, frame: &Frame, node: usize, run: fn(&mut Call) -> Result<()>) {
        let (site, exits) = (self.site(frame, node), frame.exits(node));
        let (now, later) = exits.split_at(exits.len() - 1);
        if frame.caller.is_some() && frame.wiring.successors[node][later[0]].is_some() {
            let error = Error::new(Code::GraphInvalid, "A called behavior cannot go on later, as a call is one step.");
            return self.fail(frame, node, error.hint("Wait in the caller, or use Send event."));
        }
        self.push(Op::Act(run, site));
        self.emit_last_exit(frame, node, now.first().copied());

        self.add_entry(frame, node, Event::Timer, true, self.next_op());
        self.push(Op::ClearCache { frame: frame.index });
        let site = self.site_with(frame, node, Vec::new());
        self.emit_choice(frame, node, later, |stride| vec![Op::Poll { run: resume, site, stride }]);
    }

    /// The first data input is read once, and any others before every round. `test` gets the round's number last.
    fn emit_loop(&mut self, frame: &mut Frame<'a>, node: usize, test: fn(&mut Call) -> Result<Option<usize>>) {
        const FIRST: usize = 1;
        let input_count = frame.wiring.sources[node].len();
        self.emit_needs(frame, node, FIRST..FIRST + 1);
        let from = self.input(frame, node, FIRST);
        let held = self.allocate(frame.wiring.ports[node].inputs[FIRST].kind, Value::Null);
        let [zero, round] = [(); 2].map(|()| self.allocate(PortKind::Number, Value::Null));
        self.program.ops.extend([Op::Copy { from, to: held }, Op::Copy { from: zero, to: round }]);

        // `break` may depend on the loop's own outputs, and must not see those of its last run.
        let outputs = frame.wiring.ports[node].outputs.iter().zip(&frame.outputs[node]);
        let nothing = self.allocate(PortKind::Any, Value::Null);
        self.program.ops.extend(
            outputs.filter(|(port, _)| port.kind != PortKind::Exec).map(|(_, &to)| Op::Copy { from: nothing, to }),
        );
        let head = self.next_op();
        self.push(Op::ClearCache { frame: frame.index });
        self.emit_needs(frame, node, FIRST + 1..input_count);
        let others: Vec<Register> = (FIRST + 1..input_count).map(|input| self.input(frame, node, input)).collect();
        self.emit_breakpoint(frame, node, Seen::Inputs);
        let site = self.site_with(frame, node, [vec![held], others, vec![round]].concat());
        let (route, exits) = (self.program.ops.len(), frame.exits(node));
        self.trace_outputs(frame, node);
        self.emit_exit(frame, node, exits[0], Op::Visit, None);
        self.push(Op::Again { to: head, node: frame.number(node) });
        let stride = (self.program.ops.len() - route) as Index;
        self.program.ops.splice(route..route, [Op::Route { run: test, site, stride }, Op::End]);
        self.emit_last_exit(frame, node, Some(exits[1]));
    }
}

impl Frame<'_> {
    pub fn exits(&self, node: usize) -> Vec<usize> {
        let outputs = self.wiring.ports[node].outputs.iter().enumerate();
        outputs.filter(|(_, port)| port.kind == PortKind::Exec).map(|(output, _)| output).collect()
    }
}
