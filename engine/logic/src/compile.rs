use crate::nodes::{Body, OWNER_PORT, body_of};
use crate::program::{DT_REGISTER, Datum, Entry, Op, Program, Register, Setting, Site};
use pinwheel_model::{Code, Error, Graph, Key, Kind, Node, Port, PortKind, Result, Value, Wiring};

const MAX_OPS: usize = 1_000_000;

/// Nodes that no event can reach are left out, so an unfinished corner of a graph does no harm.
pub fn compile(graph: &Graph) -> Result<Program> {
    let wiring = Wiring::new(graph);
    let bodies = wiring.nodes.iter().map(|node| body_of(node)).collect::<Result<Vec<_>>>()?;
    let nodes = wiring.nodes.iter().map(|node| (node.id.clone(), 0)).collect();
    let program = Program { nodes, numbers: vec![0.0], ..Program::default() };
    let mut compiler = Compiler { wiring: &wiring, bodies, program, outputs: Vec::new() };
    compiler.outputs = (0..wiring.nodes.len()).map(|node| compiler.allocate_outputs(node)).collect();

    let runs = compiler.runs_per_pulse();
    let mut uses = vec![0; runs.len()];
    let (mut blocks, mut size) = (Vec::new(), 0);
    for node in (0..runs.len()).filter(|&node| runs[node] > 0) {
        let needed = wiring.needed_by(node)?;
        needed.iter().for_each(|&pure| uses[pure] += runs[node]);
        size += needed.len();
        if size > MAX_OPS {
            return Err(Error::new(Code::Limit, "The graph is too large to compile."));
        }
        blocks.push((node, needed));
    }
    for (node, needed) in blocks {
        compiler.program.nodes[node].1 = compiler.program.ops.len();
        needed.into_iter().for_each(|pure| compiler.emit_pure(pure, uses[pure] > 1));
        compiler.emit(node);
    }
    Ok(compiler.program)
}

struct Compiler<'a> {
    wiring: &'a Wiring<'a>,
    bodies: Vec<Body>,
    program: Program,
    /// For each node and output port; meaningless for exec ports.
    outputs: Vec<Vec<Register>>,
}

fn is_numeric(kind: PortKind) -> bool {
    matches!(kind, PortKind::Number | PortKind::Boolean | PortKind::Color)
}

impl Compiler<'_> {
    fn allocate(&mut self, kind: PortKind, value: Option<Value>) -> Register {
        if is_numeric(kind) {
            self.program.numbers.push(value.map_or(0.0, |value| value.number()));
            return self.program.numbers.len() - 1;
        }
        self.program.data.push(value.map_or(Datum::Null, |value| match value {
            Value::Number(number) => Datum::Number(number),
            Value::Boolean(on) => Datum::Boolean(on),
            Value::Text(text) => Datum::Text(text),
        }));
        self.program.data.len() - 1
    }

    fn allocate_outputs(&mut self, node: usize) -> Vec<Register> {
        let wiring = self.wiring;
        let allocate = |port: &Port| match self.bodies[node] {
            _ if port.kind == PortKind::Exec => 0,
            Body::Event(_) => DT_REGISTER,
            Body::Literal => self.allocate(port.kind, wiring.nodes[node].value("value")),
            Body::Action(_) => {
                let register = self.allocate(port.kind, None);
                let program = &mut self.program;
                if is_numeric(port.kind) { &mut program.pulse_numbers } else { &mut program.pulse_data }.push(register);
                register
            }
            _ => self.allocate(port.kind, None),
        };
        wiring.ports[node].outputs.iter().map(allocate).collect()
    }

    /// For each node: 0 if no flow reaches it, 1 if it runs at most once a pulse, and 2 if perhaps more often.
    fn runs_per_pulse(&self) -> Vec<usize> {
        let is_event = |node: &usize| matches!(self.bodies[*node], Body::Event(_));
        let is_wired = |node: &usize| self.wiring.successors[*node].iter().any(Option::is_some);
        let mut pending: Vec<_> = (0..self.bodies.len()).filter(is_event).filter(is_wired).collect();
        let mut runs = vec![0; self.bodies.len()];
        while let Some(node) = pending.pop() {
            if runs[node] < 2 {
                runs[node] += 1;
                pending.extend(self.wiring.successors[node].iter().flatten());
            }
        }
        runs
    }

    fn emit_pure(&mut self, node: usize, cached: bool) {
        let start = self.program.ops.len();
        self.emit(node);
        let skip = self.program.ops.len() - start;
        if cached && skip > 0 {
            self.program.ops.insert(start, Op::Cached { node, skip });
        }
    }

    fn emit(&mut self, node: usize) {
        let site = self.site(node);
        let outputs = self.wiring.ports[node].outputs.iter().zip(&self.wiring.successors[node]);
        let exits = outputs.filter(|(port, _)| port.kind == PortKind::Exec).map(|(_, next)| *next);
        let ops = &mut self.program.ops;
        match self.bodies[node] {
            Body::Literal => {}
            Body::Math(run) => {
                let (a, b) = (site.inputs[0], site.inputs[site.inputs.len() - 1]);
                ops.push(Op::Math { run, a, b, result: site.outputs[0] });
            }
            Body::Query(run) => ops.push(Op::Query(run, site)),
            Body::Action(run) => ops.push(Op::Act(run, site)),
            Body::Route(run) => ops.push(Op::Route(run, site)),
            Body::Sequence => return ops.extend(exits.flatten().map(Op::Visit).chain([Op::End])),
            Body::Event(event) => {
                let setting = |key| self.wiring.nodes[node].value(key);
                let order = setting("order").map_or(0, |order| order.number() as i32);
                let key = setting("key").and_then(|key| Key::parse(key.text()).ok());
                self.program.entries.push(Entry { event, order, key, node });
            }
        }
        ops.extend(exits.map(|next| next.map_or(Op::End, Op::Jump)));
    }

    fn site(&mut self, node: usize) -> Box<Site> {
        let ports = &self.wiring.ports[node];
        let data_inputs = (0..ports.inputs.len()).filter(|&input| ports.inputs[input].kind != PortKind::Exec);
        let inputs = data_inputs.map(|input| self.input(node, input)).collect();
        let outputs = ports.outputs.iter().zip(&self.outputs[node]).filter(|(port, _)| port.kind != PortKind::Exec);
        let outputs = outputs.map(|(_, register)| *register).collect();
        Box::new(Site { node, inputs, outputs, settings: settings(self.wiring.nodes[node]) })
    }

    /// The register that holds an input, after any op that converts it.
    fn input(&mut self, node: usize, input: usize) -> Register {
        let port = &self.wiring.ports[node].inputs[input];
        let Some((source, output)) = self.wiring.sources[node][input] else {
            let register = self.allocate(port.kind, self.wiring.nodes[node].value(&port.name));
            if port.kind == PortKind::Object && port.name == OWNER_PORT {
                self.program.data[register] = Datum::Owner;
            }
            return register;
        };
        let (from, from_kind) = (self.outputs[source][output], self.wiring.ports[source].outputs[output].kind);
        if is_numeric(from_kind) == is_numeric(port.kind) {
            return from;
        }
        let to = self.allocate(port.kind, None);
        self.program.ops.push(match is_numeric(from_kind) {
            true => Op::Box { number: from, datum: to, is_boolean: from_kind == PortKind::Boolean },
            false => Op::Unbox { datum: from, number: to },
        });
        to
    }
}

fn settings(node: &Node) -> Box<[Setting]> {
    let setting = |property: &pinwheel_model::Property| {
        let value = property.resolve(&[&node.values]);
        let resolved = match property.kind {
            Kind::Key { .. } => Key::parse(value.text()).ok().map(Setting::Key),
            Kind::Choice(choices) => choices.iter().position(|choice| *choice == value.text()).map(Setting::Choice),
            _ => None,
        };
        resolved.unwrap_or(Setting::Value(value))
    };
    node.spec.settings.0.iter().map(setting).collect()
}
