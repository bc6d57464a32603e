//! States stand in a ring, where no straight arrow between two of them passes through a third.

use super::Piece;
use crate::GRID;
use pinwheel_geometry::{DVec2, Pose, Rect};
use pinwheel_model::types::state_machine::start_state;
use pinwheel_model::{Edit, Id, Scope};
use std::collections::BTreeSet;

/// Between two neighbours, for the name of a transition.
const ROOM_FOR_ARROWS: f64 = 6.0 * GRID;

/// The start state is on the left, and the others follow clockwise along its transitions.
pub(super) fn arrange(scope: Scope, states: &[Piece], origin: DVec2) -> Edit {
    let mut pending: Vec<&Id> = states.iter().rev().map(|state| &state.node.id).collect();
    pending.extend(scope.asset.and_then(start_state).map(|start| &start.id));
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            order.push(id);
            pending.extend(scope.graph.edges_from(id).map(|edge| &edge.to.node));
        }
    }
    let direction = |place: usize| {
        Pose::new(DVec2::ZERO, 360.0 * place as f64 / order.len() as f64, 1.0, false).vector(DVec2::NEG_X)
    };
    let spacing = states.iter().map(|state| state.rect.size().x).fold(0.0, f64::max) + ROOM_FOR_ARROWS;
    let radius = if order.len() > 1 { spacing / direction(0).distance(direction(1)) } else { 0.0 };
    let corner = Rect::around((0..order.len()).map(direction)).unwrap_or_default().min;
    let at = |place| origin + ((direction(place) - corner) * radius / GRID).round() * GRID;
    Edit::batch(order.iter().enumerate().map(|(place, id)| Edit::move_to(id, at(place))))
}
