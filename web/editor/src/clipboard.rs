use crate::Editor;
use crate::command::require;
use crate::tabs::StageKind;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::Content;
use pinwheel_model::{CopiedObjects, Edge, Edit, Node, PortRef, Result};
use std::collections::BTreeMap;

#[derive(Clone)]
pub(crate) enum Clipboard {
    Objects(CopiedObjects),
    Nodes { from: Content, nodes: Vec<Node>, edges: Vec<Edge> },
}

impl Editor {
    pub fn copy(&mut self) {
        let Some(home) = self.selection.first().and_then(|id| self.project.asset(&self.home_of(id)?)) else { return };
        let is_selected = |id| self.selection.contains(id);
        self.clipboard = Some(match home.asset_type.content {
            from @ Content::Graph(_) => Clipboard::Nodes {
                from,
                nodes: home.graph.nodes().filter(|node| is_selected(&node.id)).cloned().collect(),
                edges: home
                    .graph
                    .edges()
                    .filter(|edge| is_selected(&edge.from.node) && is_selected(&edge.to.node))
                    .cloned()
                    .collect(),
            },
            _ => Clipboard::Objects(self.project.copy_objects(home, &self.selection)),
        });
    }

    pub(crate) fn check_paste(&self) -> Result<()> {
        let staged = self.staged_asset().map(|asset| asset.asset_type.content);
        match &self.clipboard {
            None => require(false, "Nothing has been copied."),
            Some(Clipboard::Objects(_)) => {
                require(staged == Some(Content::Objects), "Objects are pasted into a scene or a container.")
            }
            Some(Clipboard::Nodes { from, .. }) => {
                require(staged == Some(*from), "Nodes are pasted into the kind of graph that they came from.")
            }
        }
    }

    /// Under the pointer, or one grid step beside the original.
    pub(crate) fn paste(&mut self) -> Result<()> {
        let (Some(target), Some(clipboard)) =
            (self.staged_asset().map(|asset| asset.id.clone()), self.clipboard.clone())
        else {
            return Ok(());
        };
        let step = if self.stage_kind() == StageKind::Graph { crate::graph::GRID } else { self.grid_size() };
        let pointer = self.hover.map(|hover| self.snapped(self.viewport().to_content(hover)));
        let offset = |centre: DVec2| pointer.map_or(DVec2::splat(step), |pointer| pointer - centre);
        let (edit, pasted) = match clipboard {
            Clipboard::Objects(copied) => {
                self.project.paste_objects(&target, &copied, offset(copied.centre()), &mut self.ids)?
            }
            Clipboard::Nodes { nodes, edges, .. } => {
                let offset =
                    offset(Rect::around(nodes.iter().map(|node| dvec2(node.x, node.y))).unwrap_or_default().min);
                let fresh: BTreeMap<_, _> = nodes.iter().map(|node| (node.id.clone(), self.ids.fresh())).collect();
                let nodes = nodes.into_iter().map(|Node { id, spec, x, y, values, .. }| {
                    let (graph, id) = (target.clone(), fresh[&id].clone());
                    Edit::AddNode {
                        graph,
                        id,
                        node_type: spec.id.into(),
                        x: x + offset.x,
                        y: y + offset.y,
                        values,
                        index: None,
                    }
                });
                let end = |end: PortRef| PortRef { node: fresh[&end.node].clone(), ..end };
                let edges =
                    edges.into_iter().map(|edge| Edit::Connect(Edge { from: end(edge.from), to: end(edge.to) }));
                (Edit::batch(nodes.chain(edges)), fresh.into_values().collect())
            }
        };
        if self.perform(edit) {
            self.select_and_reveal(pasted);
        }
        Ok(())
    }
}
