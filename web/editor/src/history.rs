//! Every change to the project passes through here: one gesture, one undo step, one saved edit.
//! During a run the stacks stay empty, and steps go to the session instead.

use crate::rules::placing;
use crate::{Editor, Effect};
use pinwheel_catalog::NODES;
use pinwheel_model::{Edit, Error, Id, Result};
use pinwheel_proto::run_edit;
use std::collections::{BTreeSet, VecDeque};

const MAX_STEPS: usize = 1000;

#[derive(Default)]
pub(crate) struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The edit that a gesture has applied so far, and its inverse.
    provisional: Option<(Edit, Edit)>,
    /// Why the gesture's latest edit was refused; only told if the gesture ends on it.
    refusal: Option<Error>,
}

impl History {
    pub fn is_previewing(&self) -> bool {
        self.provisional.is_some()
    }

    pub fn provisional_edit(&self) -> Option<&Edit> {
        self.provisional.as_ref().map(|(edit, _)| edit)
    }
}

struct Step {
    edit: Edit,
    /// What to select once the edit is applied.
    selection: BTreeSet<Id>,
}

impl Editor {
    /// Applies an edit as one undo step. A refusal goes to the notice line.
    pub fn perform(&mut self, edit: Edit) -> bool {
        self.commit();
        self.preview(Ok(edit));
        let is_accepted = self.history.refusal.is_none();
        self.commit();
        is_accepted
    }

    /// Shows a gesture's result so far, in place of what it showed before.
    pub fn preview(&mut self, edit: Result<Edit>) {
        self.cancel();
        match edit.and_then(|edit| self.apply_and_snap(edit)) {
            Ok((inverse, edit)) => self.history.provisional = (!inverse.is_empty()).then_some((edit, inverse)),
            Err(error) => self.history.refusal = Some(error),
        }
    }

    pub fn cancel(&mut self) {
        self.history.refusal = None;
        if let Some((_, inverse)) = self.history.provisional.take() {
            self.apply_inverse(&inverse);
        }
    }

    pub fn commit(&mut self) {
        if let Some(error) = self.history.refusal.take() {
            self.console.refuse(&error);
        }
        let Some((edit, inverse)) = self.history.provisional.take() else { return };
        if self.run.is_some() {
            self.send_step(&edit);
            self.console.notice = None;
            return self.forget_missing();
        }
        if self.history.undo.len() == MAX_STEPS {
            self.history.undo.pop_front();
        }
        self.history.undo.push_back(Step { edit: inverse, selection: self.selection.clone() });
        self.history.redo.clear();
        self.publish(edit);
    }

    pub fn is_previewing(&self) -> bool {
        self.history.is_previewing()
    }

    /// The project without the gesture in progress.
    pub fn committed_json(&self) -> String {
        let mut project = std::borrow::Cow::Borrowed(self.stored_project());
        if let (Some((_, inverse)), None) = (&self.history.provisional, &self.run) {
            let undone = project.to_mut().apply(inverse, &NODES);
            debug_assert!(undone.is_ok());
        }
        project.to_json()
    }

    pub(crate) fn can_undo(&self) -> bool {
        if let Some([can_undo, _]) = self.recorded_steps() {
            return can_undo;
        }
        self.is_previewing() || self.run.as_ref().map_or(!self.history.undo.is_empty(), |run| run.live.can_undo)
    }

    pub(crate) fn can_redo(&self) -> bool {
        if let Some([_, can_redo]) = self.recorded_steps() {
            return can_redo;
        }
        self.run.as_ref().map_or(!self.history.redo.is_empty(), |run| run.live.can_redo)
    }

    pub(crate) fn undo(&mut self) {
        self.commit();
        self.send_edit(run_edit::Kind::Undo(true));
        let redo = self.history.undo.pop_back().and_then(|step| self.replay(step));
        self.history.redo.extend(redo);
    }

    pub(crate) fn redo(&mut self) {
        self.commit();
        self.send_edit(run_edit::Kind::Redo(true));
        let undo = self.history.redo.pop().and_then(|step| self.replay(step));
        self.history.undo.extend(undo);
    }

    fn replay(&mut self, step: Step) -> Option<Step> {
        let opposite = Step { edit: self.apply_inverse(&step.edit)?, selection: self.selection.clone() };
        self.select(step.selection);
        self.publish(step.edit);
        self.drop_hidden_selection();
        Some(opposite)
    }

    /// Answers the inverse, and the edit with whatever keeps actors on their squares.
    fn apply_and_snap(&mut self, edit: Edit) -> Result<(Edit, Edit)> {
        let actors = placing::actors_to_snap(&self.project, &edit);
        let inverse = self.apply(&edit)?;
        let snap = placing::snapping(&self.project, actors);
        Ok(match (!snap.is_empty()).then(|| self.apply(&snap)) {
            Some(Ok(unsnap)) => (Edit::batch([unsnap, inverse]), Edit::batch([edit, snap])),
            _ => (inverse, edit),
        })
    }

    fn apply(&mut self, edit: &Edit) -> Result<Edit> {
        let inverse = self.project.apply(edit, &NODES)?;
        self.document_version += 1;
        self.note_graph_changes(&inverse);
        self.surveys.get_mut().note(&inverse);
        self.stages.get_mut().note(&self.project, &inverse);
        Ok(inverse)
    }

    fn apply_inverse(&mut self, edit: &Edit) -> Option<Edit> {
        self.apply(edit).inspect_err(|error| self.console.report(error)).ok()
    }

    fn publish(&mut self, edit: Edit) {
        self.outbox.push(edit);
        self.effects.push(Effect::Save);
        self.console.notice = None;
        self.forget_missing();
    }
}
