//! The nodes and wires on both sides of the call that Collapse makes.

use super::cut::{Cut, Loan};
use crate::graph::GRID;
use crate::graph::palette::CALL;
use crate::words;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Edge, Edit, Id, IdSource, PICKS, Port, PortRef, SETS, Value, ValueKind, Variable};

const COLUMN: f64 = 10.0 * GRID;
const ROW: f64 = 6.0 * GRID;

/// One port of the call, and the wires that it stands for.
pub(super) struct Passage {
    pub variable: Variable,
    pub source: PortRef,
    pub targets: Vec<PortRef>,
}

fn port_of(node: &Id, variable: &Variable) -> PortRef {
    PortRef::new(node, &format!("${}", variable.name))
}

pub(super) fn named_apart(label: &str, taken: &[Variable], kind: ValueKind) -> Variable {
    let plain: String = label.replace('.', " ").trim_start_matches('$').chars().take(56).collect();
    let base = if plain.trim().is_empty() { "value" } else { plain.trim() };
    Variable::new(&words::unique_name(base, taken.iter().map(|variable| &*variable.name)), kind)
}

pub(super) fn variables(passages: &[Passage]) -> Vec<Variable> {
    passages.iter().map(|passage| passage.variable.clone()).collect()
}

/// A call that is to stand in for nodes which have moved to `callee`.
pub(super) struct Replacement {
    pub caller: Id,
    pub callee: Id,
    pub inputs: Vec<Passage>,
    pub outputs: Vec<Passage>,
    /// Around the moved nodes.
    pub bounds: Rect,
    pub at: DVec2,
}

impl Replacement {
    pub fn edits(self, cut: &Cut, ids: &mut IdSource) -> Vec<Edit> {
        let (Self { caller, callee, inputs, outputs, bounds, at }, call) = (self, ids.fresh());
        let mut plan = Plan {
            inside: Rect { min: dvec2(bounds.min.x, at.y), ..bounds },
            entry: cut.entry.clone(),
            onward: flow_out(&call),
            free_at: at + dvec2(COLUMN, 0.0),
            below_ends: 0.0,
            edits: Vec::new(),
            ids,
            caller,
            callee,
            call,
            inputs,
            outputs,
        };
        plan.add_call(cut, at);
        plan.edits
    }
}

struct Plan<'a> {
    ids: &'a mut IdSource,
    edits: Vec<Edit>,
    caller: Id,
    callee: Id,
    call: Id,
    inputs: Vec<Passage>,
    outputs: Vec<Passage>,
    /// Around the callee's nodes so far, and where its flow begins so far.
    inside: Rect,
    entry: Option<PortRef>,
    /// Where the caller's flow goes on from, and where a node for that would stand.
    onward: PortRef,
    free_at: DVec2,
    /// How far down the next End node goes.
    below_ends: f64,
}

impl Plan<'_> {
    fn add(&mut self, graph: Id, node_type: &str, at: DVec2) -> Id {
        let id = self.ids.fresh();
        self.edits.push(Edit::add_node(&graph, &id, node_type, at.x, at.y));
        id
    }

    fn wire(&mut self, from: &PortRef, to: &PortRef) {
        self.edits.push(Edit::Connect(Edge { from: from.clone(), to: to.clone() }));
    }

    /// Puts a node in front of the callee's flow, which goes on from its `output`.
    fn prepend(&mut self, node_type: &str, output: &str) -> Id {
        self.inside.min.x -= COLUMN;
        let id = self.add(self.callee.clone(), node_type, self.inside.min);
        if let Some(entry) = self.entry.replace(flow_in(&id)) {
            self.wire(&PortRef::new(&id, output), &entry);
        }
        id
    }

    /// Puts a node after the call, whose flow then goes on from its `output`.
    fn append(&mut self, node_type: &str, output: &str) -> Id {
        let id = self.add(self.caller.clone(), node_type, self.free_at);
        let before = std::mem::replace(&mut self.onward, PortRef::new(&id, output));
        self.wire(&before, &flow_in(&id));
        self.free_at.x += COLUMN;
        id
    }

    fn add_call(&mut self, cut: &Cut, at: DVec2) {
        let call = self.call.clone();
        self.edits.push(Edit::add_node(&self.caller, &call, CALL, at.x, at.y));
        self.edits.push(Edit::set(&call, "behavior", &self.callee));
        cut.arrivals.iter().for_each(|edge| self.wire(&edge.from, &flow_in(&call)));
        if let Some(loan) = &cut.loan {
            self.lend(cut, loan);
        }
        self.add_ends(cut);
        let start = self.prepend("start", &Port::OUT.name);
        self.edits.push(Edit::declare(&start, variables(&self.inputs)));
        self.edits.push(Edit::set(&start, "valuesOnly", cut.entry.is_none()));
        for Passage { variable, source, targets } in std::mem::take(&mut self.inputs) {
            self.wire(&source, &port_of(&call, &variable));
            targets.iter().for_each(|target| self.wire(&port_of(&start, &variable), target));
        }
        for Passage { variable, targets, .. } in std::mem::take(&mut self.outputs) {
            targets.iter().for_each(|target| self.wire(&port_of(&call, &variable), target));
        }
    }

    /// The callee first sets its copies from its inputs, and the caller afterwards sets the originals from its outputs.
    fn lend(&mut self, cut: &Cut, loan: &Loan) {
        let names =
            |variables: &[Variable]| variables.iter().map(|variable| Value::from(&*variable.name)).collect::<Value>();
        let [inner, outer] = [Self::prepend, Self::append].map(|add| add(self, "variables", &Port::OUT.name));
        self.edits.push(Edit::declare(&self.callee, loan.variables.clone()));
        let sides =
            [(&inner, &outer, &loan.variables, &mut self.inputs), (&outer, &inner, &loan.written, &mut self.outputs)];
        for (setter, giver, set, passages) in sides {
            self.edits.extend([Edit::set(setter, PICKS, names(&loan.variables)), Edit::set(setter, SETS, names(set))]);
            for lent in set {
                let variable = named_apart(&lent.name, &variables(passages), lent.kind);
                passages.push(Passage { variable, source: port_of(giver, lent), targets: vec![port_of(setter, lent)] });
            }
        }
        for Edge { from, to } in &loan.reads {
            self.wire(&PortRef::new(if cut.nodes.contains(&to.node) { &inner } else { &outer }, &from.port), to);
        }
    }

    fn add_ends(&mut self, cut: &Cut) {
        let mut destinations = Vec::<&PortRef>::new();
        for next in cut.ends.iter().filter_map(|(_, next)| next.as_ref()) {
            destinations.extend((!destinations.contains(&next)).then_some(next));
        }
        if cut.entry.is_none() || cut.has_one_outcome {
            let end = self.add_end(None);
            cut.ends.iter().for_each(|(output, _)| self.wire(output, &flow_in(&end)));
            return destinations.iter().for_each(|next| self.wire(&self.onward.clone(), next));
        }
        // The call has one way out, so it says which exit was taken, and a Branch for each leads on.
        let mut taken = variables(&self.outputs);
        for next in destinations {
            let flag = named_apart("exit", &taken, ValueKind::Boolean);
            let (end, branch) = (self.add_end(Some(&flag)), self.append("branch", "false"));
            let exits = cut.ends.iter().filter(|(_, destination)| destination.as_ref() == Some(next));
            exits.for_each(|(exit, _)| self.wire(exit, &flow_in(&end)));
            self.wire(&port_of(&self.call, &flag), &PortRef::new(&branch, "condition"));
            self.wire(&PortRef::new(&branch, "true"), next);
            taken.push(flag);
        }
        // A flow that stops short of every exit must still hand its values back.
        if !self.outputs.is_empty() {
            let (sequence, end) = (self.prepend("sequence", "then1"), self.add_end(None));
            self.wire(&PortRef::new(&sequence, "then2"), &flow_in(&end));
        }
    }

    fn add_end(&mut self, flag: Option<&Variable>) -> Id {
        let at = dvec2(self.inside.max.x + 3.0 * GRID, self.inside.min.y + self.below_ends);
        self.below_ends += ROW + self.outputs.len() as f64 * GRID;
        let end = self.add(self.callee.clone(), "end", at);
        self.edits.push(Edit::declare(&end, variables(&self.outputs).into_iter().chain(flag.cloned())));
        self.edits.extend(flag.map(|flag| Edit::set(&end, &port_of(&end, flag).port, true)));
        let wire = |passage: &Passage| Edge { from: passage.source.clone(), to: port_of(&end, &passage.variable) };
        self.edits.extend(self.outputs.iter().map(wire).map(Edit::Connect));
        end
    }
}

fn flow_in(node: &Id) -> PortRef {
    PortRef::new(node, &Port::IN.name)
}

fn flow_out(node: &Id) -> PortRef {
    PortRef::new(node, &Port::OUT.name)
}
