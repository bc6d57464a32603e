//! Breakpoints on behavior nodes. They belong to the editor, not to the project.

use super::{Chip, Form};
use crate::Editor;
use crate::command::require;
use crate::console::{Culprit, Notice};
use pinwheel_model::{BreakpointHit, GraphKind, Id, Result, Value, parse_json};

/// What the node at which the run is held has seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub title: String,
    /// Each port's label and value, and whether it is an output.
    pub ports: Vec<(String, Chip, bool)>,
}

impl Editor {
    pub(crate) fn breakpoint_ids(&self) -> Vec<String> {
        self.graphs.breakpoints.iter().map(Id::to_string).collect()
    }

    /// The selected nodes that a flow can reach.
    fn breakable_nodes(&self) -> Vec<Id> {
        let is_box = |id: &&Id| {
            self.placed_node(id).is_some_and(|placed| matches!(placed.card.form, Form::Node | Form::Formula { .. }))
        };
        let is_behavior = self.graph_kind() == Some(GraphKind::Behavior);
        self.selection.iter().filter(|_| is_behavior).filter(is_box).cloned().collect()
    }

    pub(super) fn check_breakpoint(&self) -> Result<()> {
        require(!self.breakable_nodes().is_empty(), "Select a node of a behavior.")
    }

    pub(super) fn has_breakpoints(&self) -> bool {
        self.breakable_nodes().iter().any(|node| self.graphs.breakpoints.contains(node))
    }

    pub(super) fn toggle_breakpoints(&mut self) {
        let nodes = self.breakable_nodes();
        match self.has_breakpoints() {
            true => self.graphs.breakpoints.retain(|node| !nodes.contains(node)),
            false => self.graphs.breakpoints.extend(nodes),
        }
    }

    pub(crate) fn hold_at_breakpoint(&mut self, json: &str) -> Result<()> {
        let hit: BreakpointHit = parse_json(json.as_bytes())?;
        self.abort_drag();
        self.hold();
        self.reveal_node(&hit.graph, &hit.node);
        let name = self.project.node(&hit.node).map_or("a node", |node| node.spec.name);
        let node = Some(Culprit { graph: hit.graph.clone(), node: hit.node.clone() });
        self.console.notice = Some(Notice { node, ..Notice::plain(format!("Paused at {name}")) });
        self.selection_version += 1;
        self.run.iter_mut().for_each(|run| run.hit = Some(hit.clone()));
        Ok(())
    }

    pub(crate) fn leave_breakpoint(&mut self) {
        if self.run.as_mut().and_then(|run| run.hit.take()).is_some() {
            self.console.notice.take_if(|notice| !notice.is_problem);
        }
    }

    pub(super) fn seen_at_breakpoint(&self) -> Option<(&Id, Seen)> {
        let run = self.run.as_ref()?;
        let hit = run.hit.as_ref()?;
        let card = self.placed_node(&hit.node)?.card;
        let side = |values: &[(String, Value)], is_output| {
            let row = |(port, value): &(String, Value)| {
                let pin = card.side(is_output).iter().find(|pin| pin.name == *port && !pin.label.is_empty());
                let label = pin.map_or(port.trim_start_matches('$').to_owned(), |pin| pin.label.clone());
                (label, Chip::carried(&self.project, value), is_output)
            };
            Vec::from_iter(values.iter().map(row))
        };
        let ports = [side(&hit.inputs, false), side(&hit.outputs, true)].concat();
        Some((&hit.node, Seen { title: format!("{}, tick {}", hit.owner, run.tick), ports }))
    }
}
