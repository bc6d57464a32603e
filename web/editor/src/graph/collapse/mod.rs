//! Collapse to behavior: the selection moves into a new behavior, and a call takes its place.

mod call;
mod cut;

use super::CopiedNodes;
use crate::Editor;
use call::{Passage, Replacement, named_apart, variables};
use cut::Cut;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::types::behavior;
use pinwheel_model::{Edit, Id, PortKind, PortRef, Result, ValueKind};

/// No declaration takes just any value, but nothing checks what passes through a struct that has no fields.
fn declared_kind(from: PortKind, to: PortKind) -> ValueKind {
    let kind = if from == PortKind::Any { to } else { from };
    ValueKind::ALL.iter().copied().find(|declared| declared.port() == kind).unwrap_or(ValueKind::Struct)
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

    pub(super) fn check_collapse(&self) -> Result<()> {
        self.cut_selection().map(drop)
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
        let call =
            Replacement { caller, callee: callee.clone(), inputs, outputs, bounds, at }.edits(&cut, &mut self.ids);
        let edit =
            Edit::batch([create].into_iter().chain(cut.nodes.iter().map(Edit::remove)).chain([moved]).chain(call));
        if self.perform(edit) {
            self.reveal_asset(&callee);
            self.effects.push(crate::Effect::Focus(crate::inspector::Field::Name));
        }
        Ok(())
    }
}
