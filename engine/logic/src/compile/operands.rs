//! Getting a node's inputs and settings into the form that its code reads.

use super::{Compiler, Frame, Seen};
use crate::PropertyKey;
use crate::formula::{self, Term};
use crate::nodes::{Body, MathFn, OWNER_PORT, PROPERTY_SETTING, curve_of, fields_of, is_variable, math_function};
use crate::program::{Index, Op, Register, Setting, Site};
use pinwheel_animation::Ease;
use pinwheel_model::types::curve;
use pinwheel_model::{Key, Kind, Node, Port, PortKind, PortRef, Project, Property, Value};

impl<'a> Compiler<'a> {
    /// The register that holds an input, after any ops that fetch or convert it.
    pub(super) fn input(&mut self, frame: &Frame, node: usize, input: usize) -> Register {
        let port = &frame.wiring.ports[node].inputs[input];
        let Some((source, output)) = frame.wiring.sources[node][input] else {
            let empty = || if port.kind == PortKind::List { Vec::new().into() } else { Value::Null };
            return match port.kind == PortKind::Object && port.name == OWNER_PORT {
                true => Register::Owner,
                false => self.allocate(port.kind, port.inline_value(frame.wiring.nodes[node]).unwrap_or_else(empty)),
            };
        };
        let mut from = frame.outputs[source][output];
        if matches!(frame.bodies[source], Body::Variables | Body::Properties) {
            self.emit_read(frame, source, output);
            self.trace_output(frame, source, output);
            self.emit_breakpoint(frame, source, Seen::Output(output));
        }
        for name in frame.wiring.field_paths.get(&(node, input)).into_iter().flatten() {
            let to = self.allocate(PortKind::Any, Value::Null);
            self.push(Op::Field { from: from.index(), name: (*name).into(), to: to.index() });
            from = to;
        }
        if from == Register::of(port.kind)(from.index()) {
            return from;
        }
        let to = self.allocate(port.kind, Value::Null);
        self.push(Op::Copy { from, to });
        to
    }

    pub(super) fn data_inputs(&mut self, frame: &Frame, node: usize) -> Vec<Register> {
        let inputs = frame.wiring.ports[node].inputs.iter().enumerate();
        inputs
            .filter(|(_, port)| port.kind != PortKind::Exec)
            .map(|(input, _)| self.input(frame, node, input))
            .collect()
    }

    pub(super) fn site(&mut self, frame: &Frame, node: usize) -> Box<Site> {
        let inputs = self.data_inputs(frame, node);
        self.site_with(frame, node, inputs)
    }

    pub(super) fn site_with(&mut self, frame: &Frame, index: usize, inputs: Vec<Register>) -> Box<Site> {
        let (node, ports) = (frame.wiring.nodes[index], &frame.wiring.ports[index]);
        let outputs = ports.outputs.iter().zip(&frame.outputs[index]).filter(|(port, _)| port.kind != PortKind::Exec);
        let derived = ports.inputs.iter().chain(&ports.outputs).filter(|port| port.name.starts_with(['$', '@']));
        let sources =
            ports.inputs.iter().zip(&frame.wiring.sources[index]).filter(|(port, _)| port.kind != PortKind::Exec);
        self.program.sources.extend(curve_of(node).map(Into::into));
        Box::new(Site {
            node: frame.number(index),
            wired: (0..u32::BITS).zip(sources).map(|(bit, (_, source))| u32::from(source.is_some()) << bit).sum(),
            wired_exits: (0..)
                .zip(frame.exits(index))
                .filter(|(_, output)| frame.wiring.successors[index][*output].is_some())
                .map(|(exit, _)| exit)
                .collect(),
            inputs: inputs.into(),
            outputs: outputs.map(|(_, register)| *register).collect(),
            settings: node.spec.settings.0.iter().map(|setting| resolve_setting(self.project, node, setting)).collect(),
            derived: derived.map(|port| port.bare_name().into()).collect(),
            fields: fields_of(self.project, node).map(Box::from),
            cell: frame.memories.get(&index).copied().unwrap_or_default(),
        })
    }

    pub(super) fn emit_math(&mut self, frame: &Frame, node: usize, run: MathFn) {
        let given = self.data_inputs(frame, node);
        self.push(math(run, &given, frame.outputs[node][0]));
    }

    pub(super) fn emit_formula(&mut self, frame: &Frame, node: usize) {
        let text = frame.wiring.nodes[node].value("formula").unwrap_or_default();
        let terms = match formula::parse(text.text()) {
            Ok(terms) => terms,
            Err(error) => return self.fail(frame, node, error),
        };
        let (inputs, ports, result) =
            (self.data_inputs(frame, node), &frame.wiring.ports[node].inputs, frame.outputs[node][0]);
        let mut stack = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            let register = match *term {
                Term::Number(number) => self.allocate(PortKind::Number, number.into()),
                Term::Name(name) => inputs[ports.iter().position(|port| port.bare_name() == name).unwrap_or_default()],
                Term::Apply(run, count) => {
                    let to =
                        if index + 1 == terms.len() { result } else { self.allocate(PortKind::Number, Value::Null) };
                    self.push(math(run, &stack.split_off(stack.len() - count), to));
                    to
                }
            };
            stack.push(register);
        }
        if stack[0] != result {
            self.push(Op::Copy { from: stack[0], to: result });
        }
    }

    /// `None` unless this graph is the traced one.
    pub(super) fn probe(&mut self, frame: &Frame, node: usize, port: &Port) -> Option<Index> {
        (self.probes.traced.as_ref() == Some(&frame.asset.id)).then(|| {
            self.program.probes.push((PortRef::new(&frame.wiring.nodes[node].id, &port.name), port.kind));
            self.program.probes.len() as Index - 1
        })
    }

    fn trace_output(&mut self, frame: &Frame, node: usize, output: usize) {
        let port = &frame.wiring.ports[node].outputs[output];
        if let Some(probe) =
            Some(port).filter(|port| port.kind != PortKind::Exec).and_then(|port| self.probe(frame, node, port))
        {
            self.push(Op::TraceValue { probe, from: frame.outputs[node][output] });
        }
    }

    pub(super) fn trace_outputs(&mut self, frame: &Frame, node: usize) {
        let is_read_elsewhere = matches!(frame.bodies[node], Body::Variables | Body::Properties);
        (0..frame.outputs[node].len())
            .filter(|_| !is_read_elsewhere)
            .for_each(|output| self.trace_output(frame, node, output));
    }
}

/// A function of fewer than three numbers gets its last one again.
fn math(run: MathFn, given: &[Register], result: Register) -> Op {
    let (inputs, result) = ([0, 1, 2].map(|place| given[place.min(given.len() - 1)].index()), result.index());
    let is = |node: &str| math_function(node).is_some_and(|(own, _)| std::ptr::fn_addr_eq(own, run));
    let operands = [inputs[0], inputs[1], result];
    match () {
        _ if is("add") => Op::Add(operands),
        _ if is("subtract") => Op::Subtract(operands),
        _ if is("multiply") => Op::Multiply(operands),
        _ => Op::Math { run, inputs, result },
    }
}

/// The op of its own that a node has for its commonest use, if this is one.
pub(super) fn shortcut(node: &Node, site: &Site) -> Option<Op> {
    let four = |registers: &[Register]| <[Register; 4]>::try_from(registers).ok().map(|four| four.map(Register::index));
    match (node.spec.id, &site.inputs[..]) {
        ("move", [Register::Owner, numbers @ ..]) if site.outputs.is_empty() => four(numbers).map(Op::MoveOwner),
        ("get_position", [Register::Owner]) => four(&site.outputs).map(Op::LocateOwner),
        ("get_position", &[Register::Data(target)]) => {
            four(&site.outputs).map(|outputs| Op::Locate { target, outputs })
        }
        _ => None,
    }
}

pub(crate) fn resolve_setting(project: &Project, node: &Node, property: &Property) -> Setting {
    let value = property.resolve(&[&node.values]);
    let resolved = match property.kind {
        Kind::Key { .. } => Key::parse(value.text()).ok().map(Setting::Key),
        Kind::Choice(choices) => choices.iter().position(|choice| *choice == value.text()).map(Setting::Index),
        Kind::Layers => Some(Setting::Index(project.layers().mask(value.text()).into())),
        Kind::Action => project.actions().iter().position(|action| *action.name == *value.text()).map(Setting::Index),
        _ if property.key == curve::AS_EASE.key => curve_of(node).map(|id| Setting::Ease(Ease::of_curve(project, id))),
        _ if property.key == PROPERTY_SETTING => {
            Some(Setting::Property(PropertyKey::new(value.text(), is_variable(node, value.text()))))
        }
        _ => None,
    };
    resolved.unwrap_or(Setting::Value(value))
}
