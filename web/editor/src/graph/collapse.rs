//! Collapse to behavior: the selection moves into a new behavior, and a call takes its place.

use super::cut::Cut;
use super::palette::CALL;
use super::{CopiedNodes, GRID};
use crate::{Editor, words};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::behavior;
use pinwheel_model::{Edge, Edit, Id, IdSource, Port, PortKind, PortRef, Result, ValueKind, Variable};

const COLUMN: f64 = 10.0 * GRID;
const ROW: f64 = 6.0 * GRID;

/// One port of the call, and the wires that it stands for.
struct Passage {
    variable: Variable,
    source: PortRef,
    targets: Vec<PortRef>,
}

/// No declaration takes just any value, but nothing checks what passes through a struct that has no fields.
fn declared_kind(from: PortKind, to: PortKind) -> ValueKind {
    let kind = if from == PortKind::Any { to } else { from };
    ValueKind::ALL.iter().copied().find(|declared| declared.port() == kind).unwrap_or(ValueKind::Struct)
}

fn port_of(node: &Id, variable: &Variable) -> PortRef {
    PortRef::new(node, &format!("${}", variable.name))
}

fn named_apart(label: &str, taken: &[Variable], kind: ValueKind) -> Variable {
    let plain: String = label.replace('.', " ").trim_start_matches('$').chars().take(56).collect();
    let base = if plain.trim().is_empty() { "value" } else { plain.trim() };
    Variable::new(&words::unique_name(base, taken.iter().map(|variable| &*variable.name)), kind)
}

fn variables(passages: &[Passage]) -> Vec<Variable> {
    passages.iter().map(|passage| passage.variable.clone()).collect()
}

impl Editor {
    fn port_kind(&self, port: &PortRef, is_output: bool) -> PortKind {
        self.board().port(port, is_output).map_or(PortKind::Any, |(side, _)| side.kind)
    }

    /// An output's own name says most, unless it is one that every node has.
    fn passage_label(&self, source: &PortRef, target: Option<&PortRef>) -> String {
        let label = |port: &PortRef, is_output| {
            Some(self.placed_node(&port.node)?.card.pin(&port.port, is_output)?.label.clone())
        };
        let own = label(source, true).unwrap_or_default();
        let is_vague = matches!(&*source.port, "result" | "value" | "out");
        target.filter(|_| is_vague).and_then(|target| label(target, false)).unwrap_or(own)
    }

    fn passages(&self, wires: impl IntoIterator<Item = (PortRef, Option<PortRef>)>) -> Vec<Passage> {
        let mut passages = Vec::<Passage>::new();
        for (source, target) in wires {
            let wanted = target.as_ref().map_or(PortKind::Any, |target| self.port_kind(target, false));
            let kind = declared_kind(self.port_kind(&source, true), wanted);
            match passages.iter_mut().find(|passage| passage.source == source && passage.variable.kind == kind) {
                Some(passage) => passage.targets.extend(target),
                None => {
                    let variable =
                        named_apart(&self.passage_label(&source, target.as_ref()), &variables(&passages), kind);
                    passages.push(Passage { variable, source, targets: target.into_iter().collect() });
                }
            }
        }
        passages
    }

    /// With no flow and nothing that reads them, the values at the ends of the selection are its results.
    fn results(&self, cut: &Cut) -> Vec<(PortRef, Option<PortRef>)> {
        if cut.entry.is_some() || !cut.outputs.is_empty() {
            return cut.outputs.iter().map(|edge| (edge.from.clone(), Some(edge.to.clone()))).collect();
        }
        let nodes = cut.nodes.iter().filter_map(|id| self.placed_node(id));
        let last = nodes.filter(|placed| placed.card.outputs.iter().all(|pin| !pin.is_connected));
        let outputs = last.flat_map(|placed| {
            Vec::from_iter(placed.card.outputs.iter().map(|pin| PortRef::new(&placed.id, &pin.name)))
        });
        outputs.map(|output| (output, None)).collect()
    }

    pub(super) fn collapse(&mut self) -> Result<()> {
        let cut = self.cut_selection()?;
        let (callee, create) = self.plan_asset(&behavior::TYPE, "Collapsed", &[]);
        let (Some(scope), Some(caller)) = (self.graph(), self.staged_id()) else { return Ok(()) };
        let rects = cut.nodes.iter().filter_map(|id| self.placed_node(id)).map(|placed| placed.rect);
        let bounds = Rect::around(rects.flat_map(|rect| [rect.min, rect.max])).unwrap_or_default();
        let first = cut.entry.as_ref().and_then(|entry| self.placed_node(&entry.node));
        let at = self.snapped(first.map_or(bounds.min, |first| first.rect.min));
        let inputs = self.passages(cut.inputs.iter().map(|edge| (edge.from.clone(), Some(edge.to.clone()))));
        let outputs = self.passages(self.results(&cut));

        let moved = CopiedNodes::of(scope.graph, &cut.nodes).add_to(&callee, DVec2::ZERO, Id::clone);
        let edits = std::iter::once(create).chain(cut.nodes.iter().map(Edit::remove)).chain([moved]).collect();
        let mut plan = Plan { ids: &mut self.ids, edits, caller, callee: callee.clone() };
        let call = plan.node(false, CALL, at);
        plan.edits.push(Edit::set(&call, "behavior", &callee));
        plan.begin(&cut, &call, &inputs, &outputs, Rect { min: dvec2(bounds.min.x, at.y), ..bounds }, at);
        let edit = Edit::batch(plan.edits);
        if self.perform(edit) {
            self.reveal_asset(&callee);
            self.effects.push(crate::Effect::Focus(crate::inspector::Field::Name));
        }
        Ok(())
    }
}

struct Plan<'a> {
    ids: &'a mut IdSource,
    edits: Vec<Edit>,
    caller: Id,
    callee: Id,
}

impl Plan<'_> {
    fn node(&mut self, is_inside: bool, node_type: &str, at: DVec2) -> Id {
        let id = self.ids.fresh();
        self.edits.push(Edit::add_node(
            if is_inside { &self.callee } else { &self.caller },
            &id,
            node_type,
            at.x,
            at.y,
        ));
        id
    }

    fn wire(&mut self, from: &PortRef, to: &PortRef) {
        self.edits.push(Edit::Connect(Edge { from: from.clone(), to: to.clone() }));
    }

    fn begin(&mut self, cut: &Cut, call: &Id, inputs: &[Passage], outputs: &[Passage], inside: Rect, call_at: DVec2) {
        let needs_fallback = cut.entry.is_some() && !cut.has_one_outcome && !outputs.is_empty();
        let start = self.node(true, "start", inside.min - dvec2(COLUMN * (1.0 + f64::from(needs_fallback)), 0.0));
        self.edits
            .extend([Edit::declare(&start, variables(inputs)), Edit::set(&start, "valuesOnly", cut.entry.is_none())]);
        for Passage { variable, source, targets } in inputs {
            self.wire(source, &port_of(call, variable));
            targets.iter().for_each(|target| self.wire(&port_of(&start, variable), target));
        }
        for Passage { variable, targets, .. } in outputs {
            targets.iter().for_each(|target| self.wire(&port_of(call, variable), target));
        }
        cut.arrivals.iter().for_each(|edge| self.wire(&edge.from, &flow_in(call)));

        let end_at = |row: usize| {
            dvec2(inside.max.x + 3.0 * GRID, inside.min.y + row as f64 * (ROW + outputs.len() as f64 * GRID))
        };
        let Some(entry) = &cut.entry else { return drop(self.end(outputs, None, end_at(0))) };
        let mut onward = Vec::<&PortRef>::new();
        for next in cut.ends.iter().filter_map(|(_, next)| next.as_ref()) {
            onward.extend((!onward.contains(&next)).then_some(next));
        }
        if needs_fallback {
            // A flow that stops short of every exit must still hand its values back.
            let sequence = self.node(true, "sequence", inside.min - dvec2(COLUMN, 0.0));
            let end = self.end(outputs, None, end_at(onward.len()));
            self.wire(&flow_out(&start), &flow_in(&sequence));
            self.wire(&PortRef::new(&sequence, "then1"), entry);
            self.wire(&PortRef::new(&sequence, "then2"), &flow_in(&end));
        } else {
            self.wire(&flow_out(&start), entry);
        }
        if cut.has_one_outcome {
            let end = self.end(outputs, None, end_at(0));
            cut.ends.iter().for_each(|(output, _)| self.wire(output, &flow_in(&end)));
            return onward.iter().for_each(|next| self.wire(&flow_out(call), next));
        }
        // The call has one way out, so it says which exit was taken, and a Branch for each leads on.
        let (mut taken, mut from) = (variables(outputs), flow_out(call));
        for (row, next) in onward.into_iter().enumerate() {
            let exits: Vec<_> = cut.ends.iter().filter(|end| end.1.as_ref() == Some(next)).map(|end| &end.0).collect();
            let flag = named_apart("exit", &taken, ValueKind::Boolean);
            let end = self.end(outputs, Some(&flag), end_at(row));
            exits.into_iter().for_each(|exit| self.wire(exit, &flow_in(&end)));
            let branch = self.node(false, "branch", call_at + dvec2(8.0 * GRID, row as f64 * 5.0 * GRID));
            self.wire(&from, &flow_in(&branch));
            self.wire(&port_of(call, &flag), &PortRef::new(&branch, "condition"));
            self.wire(&PortRef::new(&branch, "true"), next);
            from = PortRef::new(&branch, "false");
            taken.push(flag);
        }
    }

    fn end(&mut self, outputs: &[Passage], flag: Option<&Variable>, at: DVec2) -> Id {
        let end = self.node(true, "end", at);
        self.edits.push(Edit::declare(&end, variables(outputs).into_iter().chain(flag.cloned())));
        self.edits.extend(flag.map(|flag| Edit::set(&end, &port_of(&end, flag).port, true)));
        outputs.iter().for_each(|passage| self.wire(&passage.source, &port_of(&end, &passage.variable)));
        end
    }
}

fn flow_in(node: &Id) -> PortRef {
    PortRef::new(node, &Port::IN.name)
}

fn flow_out(node: &Id) -> PortRef {
    PortRef::new(node, &Port::OUT.name)
}
