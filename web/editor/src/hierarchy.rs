//! The Scene objects panel.

use crate::icons::{self, Icon};
use crate::input::Gesture;
use crate::{Editor, Effect, Over, Pointer, console, words};
use pinwheel_model::{Edit, Id, Result};
use std::collections::BTreeSet;

const MAX_UNFOLDED_ROWS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectRow {
    pub name: String,
    pub icon: Option<Icon>,
    pub depth: usize,
    /// `None` without children.
    pub is_open: Option<bool>,
    pub is_selected: bool,
    pub is_active: bool,
    pub is_container_content: bool,
}

/// Where a drop on the hierarchy would land.
#[derive(Clone, Debug, PartialEq)]
pub enum RowDrop {
    Before(Id),
    Into(Id),
    After(Id),
    TopLevel,
}

/// The objects whose children are not listed.
#[derive(Default)]
pub(crate) struct Folds {
    ids: BTreeSet<Id>,
    version: u64,
}

impl Folds {
    fn contains(&self, id: &Id) -> bool {
        self.ids.contains(id)
    }

    fn set(&mut self, id: &Id, is_folded: bool) {
        self.version += u64::from(if is_folded { self.ids.insert(id.clone()) } else { self.ids.remove(id) });
    }
}

impl Editor {
    /// Changes whenever [`Editor::object_rows`] may have, and takes no time to tell.
    pub fn object_rows_version(&self) -> (Option<Id>, u64) {
        (self.holder().map(|holder| holder.id.clone()), self.stages.borrow().tree_version + self.folded_objects.version)
    }

    pub fn object_rows(&self) -> Vec<Id> {
        let (stage, mut rows, mut index) = (self.stage(), Vec::new(), 0);
        while let Some(object) = stage.scene.objects.get(index) {
            rows.push(object.id.clone());
            index = if self.folded_objects.contains(&object.id) { stage.scene.subtree(index).end } else { index + 1 };
        }
        rows
    }

    pub fn object_row(&self, id: &Id) -> Option<ObjectRow> {
        let stage = self.stage();
        let index = stage.index_of(id)?;
        let object = &stage.scene.objects[index];
        let has_children = stage.scene.objects.get(index + 1).is_some_and(|next| next.parent == Some(index));
        Some(ObjectRow {
            name: object.name.to_string(),
            icon: Some(icons::of_type(object.asset_type)),
            depth: object.depth,
            is_open: has_children.then(|| !self.folded_objects.contains(id)),
            is_selected: self.selection.contains(id),
            is_active: object.active,
            is_container_content: object.is_container_content,
        })
    }

    /// A long tree starts as an overview.
    pub(crate) fn fold_if_long(&mut self) {
        let stage = self.stage();
        if stage.scene.objects.len() > MAX_UNFOLDED_ROWS {
            let parents = stage.scene.objects.iter().filter_map(|object| object.parent);
            parents.for_each(|parent| self.folded_objects.set(&stage.scene.objects[parent].id, true));
        }
    }

    pub fn toggle_fold(&mut self, id: &Id) {
        self.folded_objects.set(id, !self.folded_objects.contains(id));
    }

    /// Selects objects, and unfolds and scrolls the hierarchy to the first.
    pub(crate) fn select_and_reveal(&mut self, ids: Vec<Id>) {
        let stage = self.stage();
        let first = ids.first().and_then(|id| stage.get(id));
        for above in
            std::iter::successors(first.and_then(|object| object.parent), |&index| stage.scene.objects[index].parent)
        {
            self.folded_objects.set(&stage.scene.objects[above].id, false);
        }
        self.effects
            .extend(self.object_rows().iter().position(|row| Some(row) == ids.first()).map(Effect::RevealObject));
        self.select(ids);
    }

    pub fn press_row(&mut self, id: &Id, pointer: &Pointer) {
        self.commit();
        let rows = self.object_rows();
        let position = |id: &Id| rows.iter().position(|row| row == id);
        match self.selection_anchor.as_ref().and_then(position).zip(position(id)) {
            Some((from, to)) if pointer.shift => return self.select(rows[from.min(to)..=from.max(to)].to_vec()),
            _ if pointer.ctrl => return self.toggle_selected(id),
            _ if !self.selection.contains(id) => self.select([id.clone()]),
            _ => {}
        }
        self.begin(pointer, CarryRows { pressed: id.clone() });
    }

    /// The arrow keys, while the hierarchy has the focus.
    pub fn walk_rows(&mut self, key: &str) -> bool {
        let rows = self.object_rows();
        let at = self.selection_anchor.as_ref().and_then(|anchor| rows.iter().position(|row| row == anchor));
        let next = match (key, at) {
            _ if self.is_game_listening() => return false,
            ("ArrowDown", _) => rows.get(at.map_or(0, |at| at + 1)),
            ("ArrowUp", _) => rows.get(at.map_or(0, |at| at.saturating_sub(1))),
            ("ArrowLeft" | "ArrowRight", Some(at)) => {
                self.folded_objects.set(&rows[at], key == "ArrowLeft");
                None
            }
            _ => return false,
        };
        next.into_iter().for_each(|next| self.select_and_reveal(vec![next.clone()]));
        true
    }

    pub(crate) fn row_drop(&self, over: &Over) -> Option<RowDrop> {
        match over {
            Over::Row(id, share) if *share < 0.25 => Some(RowDrop::Before(id.clone())),
            // Below an open row come its children, so that gap leads inside it.
            Over::Row(id, share) if *share > 0.75 && self.object_row(id)?.is_open != Some(true) => {
                Some(RowDrop::After(id.clone()))
            }
            Over::Row(id, _) => Some(RowDrop::Into(id.clone())),
            Over::Hierarchy => Some(RowDrop::TopLevel),
            Over::Stage | Over::Rules(..) | Over::Elsewhere => None,
        }
    }

    /// The parent, and the index among its stored children.
    pub(crate) fn drop_slot(&self, drop: &RowDrop) -> Result<(Option<Id>, usize)> {
        let tree = &self.require_holder()?.objects;
        let (row, offset) = match drop {
            RowDrop::TopLevel => return Ok((None, tree.children(None).len())),
            RowDrop::Into(id) => {
                return self.project.holder_of_stored(id).map(|_| (Some(id.clone()), tree.children(Some(id)).len()));
            }
            RowDrop::Before(id) => (id, 0),
            RowDrop::After(id) => (id, 1),
        };
        self.project.holder_of_stored(row)?;
        let parent = tree.get(row).and_then(|object| object.parent_id.clone());
        let index = tree.children(parent.as_ref()).iter().position(|sibling| sibling == row).unwrap_or_default();
        Ok((parent, index + offset))
    }

    /// The objects that a drop would move, with their new parent and index.
    fn check_row_drop(&self, drop: &RowDrop) -> Result<(Vec<Id>, Option<Id>, usize)> {
        let (moved, (parent, index)) = (self.restructurable()?, self.drop_slot(drop)?);
        moved.iter().try_for_each(|id| self.project.check_reparent(id, parent.as_ref()).map(|_| ()))?;
        Ok((moved, parent, index))
    }

    fn plan_row_drop(&self, drop: &RowDrop) -> Result<Edit> {
        let (moved, parent, mut index) = self.check_row_drop(drop)?;
        let mut siblings = self.require_holder()?.objects.children(parent.as_ref()).to_vec();
        let edits = moved.iter().map(|id| {
            if let Some(old) = siblings.iter().position(|sibling| sibling == id) {
                siblings.remove(old);
                index -= usize::from(old < index);
            }
            siblings.insert(index, id.clone());
            index += 1;
            Edit::reparent(id, parent.as_ref(), Some(index - 1))
        });
        Ok(Edit::batch(edits))
    }
}

struct CarryRows {
    pressed: Id,
}

impl Gesture for CarryRows {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let drop = editor.row_drop(&pointer.over);
        let refusal = drop.as_ref().and_then(|drop| editor.check_row_drop(drop).err());
        let carried = match editor.selection.len() {
            1 => editor.object_row(&self.pressed).unwrap_or_default().name,
            count => words::count(count, "object"),
        };
        editor.feedback.label = Some((pointer.window, refusal.as_ref().map_or(carried, console::sentence)));
        (editor.feedback.row_drop, editor.feedback.is_refused) = (drop, refusal.is_some());
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let Some(drop) = editor.row_drop(&pointer.over) else { return };
        editor.preview(editor.plan_row_drop(&drop));
        editor.commit();
        editor.select_and_reveal(editor.selection.iter().cloned().collect());
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select([self.pressed.clone()]);
    }
}
