//! Moving nodes, and resizing groups and comments.

use super::{Form, GRID, HEADER_HEIGHT, Placed};
use crate::input::Gesture;
use crate::{Editor, Pointer};
use pinwheel_diagram::{Homes, holds, tidy};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::layout_nodes::GROUP;
use pinwheel_model::{Edit, Id};
use std::collections::BTreeMap;

const LEAST_SIZE: DVec2 = dvec2(4.0 * GRID, 3.0 * GRID);

impl Editor {
    /// The selected nodes and all that selected groups hold, with their positions.
    pub(crate) fn moving_nodes(&self) -> BTreeMap<Id, DVec2> {
        let board = self.board();
        let selected: Vec<_> = self.selection.iter().filter_map(|id| board.nodes.get(id)).collect();
        let groups = selected.iter().filter(|placed| matches!(placed.card.form, Form::Group { .. }));
        let held =
            groups.flat_map(|group| board.nodes.iter().filter(|other| holds(group.rect, other.rect, &other.card)));
        held.chain(selected.iter().copied()).map(|placed| (placed.id.clone(), placed.at)).collect()
    }

    pub(super) fn press_node(&mut self, pointer: &Pointer, id: Id) {
        if !self.selection.contains(&id) {
            self.select([id.clone()]);
        }
        let gesture = MoveNodes { nodes: self.moving_nodes(), grabbed: self.graph_point(pointer), pressed: id };
        self.begin(pointer, gesture);
    }

    pub(super) fn press_border(&mut self, pointer: &Pointer, id: Id, sides: DVec2) {
        let Some(placed) = self.placed_node(&id) else { return };
        self.select([id]);
        self.begin(pointer, Resize { placed, sides, grabbed: self.graph_point(pointer) });
    }

    pub(super) fn selection_bounds(&self) -> Option<Rect> {
        let board = self.board();
        let selected = self.selection.iter().filter_map(|id| board.nodes.get(id));
        Rect::around(selected.flat_map(|placed| [placed.rect.min, placed.rect.max]))
    }

    pub(super) fn tidy_graph(&mut self) {
        let Some(edit) = self.graph().map(|scope| tidy(scope, &Homes::as_drawn(scope))) else { return };
        if self.perform(edit) {
            self.fit_within(1.0);
            self.keep_groups_legible();
        }
    }

    pub(super) fn group_selection(&mut self) {
        let (Some(graph), Some(inside)) = (self.staged_id(), self.selection_bounds()) else { return };
        let around = inside.grown(GRID);
        let (min, max) = (self.snapped(around.min - dvec2(0.0, HEADER_HEIGHT)), self.snapped(around.max));
        let (id, size) = (self.ids.fresh(), max - min);
        let add = Edit::add_node(&graph, &id, GROUP.id, min.x, min.y);
        if self.perform(Edit::batch([add, Edit::set(&id, "width", size.x), Edit::set(&id, "height", size.y)])) {
            self.select([id]);
            self.retitle_node();
        }
    }
}

struct MoveNodes {
    nodes: BTreeMap<Id, DVec2>,
    grabbed: DVec2,
    pressed: Id,
}

impl MoveNodes {
    fn moves(&self, editor: &Editor, pointer: &Pointer) -> Edit {
        let offset = editor.graph_point(pointer) - self.grabbed;
        Edit::batch(self.nodes.iter().map(|(id, start)| Edit::move_to(id, editor.snapped(*start + offset))))
    }
}

impl Gesture for MoveNodes {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.preview(Ok(self.moves(editor, pointer)));
        let alone = (self.nodes.len() == 1).then_some(&self.pressed);
        editor.feedback.graph.spliced = alone.and_then(|id| editor.splice(id)).map(|(edge, _)| edge);
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        if let Some((_, splice)) = editor.splice(&self.pressed).filter(|_| self.nodes.len() == 1) {
            editor.preview(Ok(Edit::batch([self.moves(editor, pointer), splice])));
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select([self.pressed.clone()]);
    }
}

struct Resize {
    placed: Placed,
    sides: DVec2,
    grabbed: DVec2,
}

impl Gesture for Resize {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (Placed { id, rect, .. }, offset) = (&self.placed, editor.graph_point(pointer) - self.grabbed);
        let min = editor.snapped(rect.min + offset).min(rect.max - LEAST_SIZE);
        let max = editor.snapped(rect.max + offset).max(rect.min + LEAST_SIZE);
        let min = DVec2::select(self.sides.cmplt(DVec2::ZERO), min, rect.min);
        let size = DVec2::select(self.sides.cmpgt(DVec2::ZERO), max, rect.max) - min;
        let resized = ["width", "height"].into_iter().enumerate().filter(|(axis, _)| self.sides[*axis] != 0.0);
        let sizes = resized.map(|(axis, key)| Edit::set(id, key, size[axis]));
        editor.preview(Ok(Edit::batch(sizes.chain([Edit::move_to(id, min)]))));
    }
}
