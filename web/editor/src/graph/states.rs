//! Making a transition: an arrow follows the pointer from one state until another is clicked.

use super::link::{hoop, way_out};
use super::{Curve, Link};
use crate::input::Gesture;
use crate::{Editor, Over, Pointer, words};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::state_machine::{state_name, transition};
use pinwheel_model::{Edit, Id};

impl Editor {
    pub(super) fn aim_transition(&mut self, from: Id) {
        self.begin_aim(AimTransition { from });
    }

    fn state_under(&self, pointer: &Pointer) -> Option<Id> {
        self.hit(self.graph_point(pointer)).filter(|_| pointer.over == Over::Stage)?.node().cloned()
    }
}

struct AimTransition {
    from: Id,
}

impl Gesture for AimTransition {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (Some(from), point) = (editor.placed_node(&self.from), editor.graph_point(pointer)) else { return };
        let target = editor.state_under(pointer).and_then(|id| editor.placed_node(&id));
        let way = (target.as_ref().map_or(point, |to| to.rect.centre()) - from.rect.centre()).normalize_or(DVec2::X);
        let start = way_out(from.rect, DVec2::ZERO, way);
        let curve = match &target {
            Some(to) if to.id == from.id => {
                let edges = editor.graph().into_iter().flat_map(|scope| scope.graph.edges_from(&from.id));
                hoop(from.rect, edges.filter(|edge| edge.to.node == from.id).count())
            }
            Some(to) => Curve::line(start, way_out(to.rect, DVec2::ZERO, -way)),
            None => Curve::line(start, point),
        };
        editor.feedback.graph.loose = Some(Link::new(curve, None));
        editor.feedback.label = target.is_none().then(|| (pointer.window, "Click the state to go to".into()));
        editor.feedback.graph.state = target.map(|to| to.id);
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let Some(graph) = editor.graph().map(|scope| scope.graph) else { return };
        let Some(to) = editor.state_under(pointer).and_then(|id| graph.node(&id)) else { return };
        let taken = graph.edges_from(&self.from).map(|edge| &*edge.from.port);
        let name = words::unique_name(format!("To {}", state_name(to)).trim(), taken);
        editor.perform(Edit::Connect(transition(&self.from, name.trim(), &to.id)));
    }
}
