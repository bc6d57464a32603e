//! Going from one graph to another.

use crate::{Editor, Viewport};
use pinwheel_model::Id;
use pinwheel_model::types::Content;

const READABLE_ZOOM: f64 = 0.75;

impl Editor {
    /// Opens a graph, and selects and centres one of its nodes.
    pub fn reveal_node(&mut self, asset: &Id, node: &Id) {
        self.open(asset);
        self.script.wanted_line = self.staged_script().and_then(|_| node.parse().ok());
        let (Some(placed), viewport) = (self.placed_node(node), self.viewport()) else { return };
        self.select([placed.id]);
        let zoom = if viewport.zoom < READABLE_ZOOM { 1.0 } else { viewport.zoom };
        self.set_viewport(Viewport { centre: placed.rect.centre().round(), zoom, ..viewport });
    }

    /// The behavior that a node calls, or the state machine that it works on.
    pub(super) fn graph_behind(&self, node: &Id) -> Option<Id> {
        let node = self.project.node(node)?;
        let mut named = node.values.values().filter_map(|value| self.project.asset(value.text()));
        named.find(|asset| matches!(asset.asset_type.content, Content::Graph(_))).map(|asset| asset.id.clone())
    }

    pub(super) fn enter_graph(&mut self, asset: &Id) {
        let mut trail = self.trail().to_vec();
        if trail.is_empty() {
            trail.extend(self.staged_id());
        }
        trail.truncate(trail.iter().position(|earlier| earlier == asset).unwrap_or(trail.len()));
        trail.push(asset.clone());
        self.graphs.trail = trail;
        self.open(asset);
    }

    fn trail(&self) -> &[Id] {
        let (trail, staged) = (&self.graphs.trail, self.staged_id());
        trail.iter().position(|id| Some(id) == staged.as_ref()).map_or(&[], |index| &trail[..=index])
    }

    /// The graphs that led to the staged one, then that one, with their names. Empty if none led here.
    pub fn breadcrumbs(&self) -> Vec<(Id, String)> {
        let assets = self.trail().iter().filter_map(|id| self.project.asset(id));
        let crumbs: Vec<_> = assets.map(|asset| (asset.id.clone(), asset.name.to_string())).collect();
        if crumbs.len() > 1 { crumbs } else { Vec::new() }
    }
}
