//! The undo stack of a run.

use pinwheel_drive::Runtime;
use pinwheel_model::{Code, Edit, Error, Result, json_text};
use pinwheel_runtime::LiveEdit;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_STEPS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Takes back the preview that is in force.
    preview: Option<Step>,
    /// All that has been done to the document itself, undoing included, as JSON.
    #[serde(skip)]
    pub document_edits: Arc<Vec<Arc<str>>>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    edit: LiveEdit,
    scenes_entered: u64,
    tick: u64,
}

impl Step {
    fn new(runtime: &Runtime, edit: LiveEdit) -> Self {
        Self { edit, scenes_entered: runtime.world().scenes_entered(), tick: runtime.tick() }
    }

    /// The objects of a scene that has been left are gone, even if a scene with the same ids runs now.
    fn remainder(self, runtime: &Runtime) -> Option<LiveEdit> {
        if self.scenes_entered == runtime.world().scenes_entered() { Some(self.edit) } else { self.edit.for_assets() }
    }
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// After a seek, the later steps are kept until the run goes on from there. A loop takes them all along.
    pub fn follow_jump(&mut self, runtime: &Runtime) {
        if runtime.looped_ticks().is_some() {
            let steps = self.undo.iter_mut().chain(&mut self.redo).chain(&mut self.preview);
            steps.for_each(|step| step.tick = step.tick.min(runtime.tick()));
        } else if !runtime.is_rewound() {
            *self = Self::default();
        }
        self.list_document_edits(runtime);
    }

    pub fn list_document_edits(&mut self, runtime: &Runtime) {
        self.document_edits = Arc::default();
        runtime.edits().for_each(|(_, edit)| self.record(&edit));
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.undo.retain(|step| step.tick <= tick);
        self.redo.retain(|step| step.tick <= tick);
        self.preview.take_if(|step| step.tick > tick);
    }

    /// A refused edit still ends the preview.
    pub fn edit(&mut self, runtime: &mut Runtime, edit: Edit, is_preview: bool) -> Result<()> {
        let take_back = self.preview.take().and_then(|step| step.remainder(runtime));
        let (applied, inverse) = runtime.edit(take_back.clone(), edit).inspect_err(|_| {
            take_back.into_iter().for_each(|edit| drop(self.apply(runtime, edit)));
        })?;
        self.record(&applied);
        if is_preview {
            self.preview = Some(Step::new(runtime, inverse));
        } else if !inverse.is_empty() {
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(MAX_STEPS));
            self.undo.push(Step::new(runtime, inverse));
            self.redo.clear();
        }
        Ok(())
    }

    pub fn undo(&mut self, runtime: &mut Runtime) -> Result<()> {
        let step = self.undo.pop();
        self.replay(runtime, step, "undo").map(|opposite| self.redo.push(opposite))
    }

    pub fn redo(&mut self, runtime: &mut Runtime) -> Result<()> {
        let step = self.redo.pop();
        self.replay(runtime, step, "redo").map(|opposite| self.undo.push(opposite))
    }

    fn replay(&mut self, runtime: &mut Runtime, step: Option<Step>, verb: &str) -> Result<Step> {
        if self.preview.is_some() {
            self.edit(runtime, Edit::batch([]), false)?;
        }
        let step = step.ok_or_else(|| Error::new(Code::EditRefused, format!("There is nothing to {verb}.")))?;
        let for_assets = step.edit.for_assets();
        let opposite =
            step.remainder(runtime).into_iter().chain(for_assets).find_map(|edit| self.apply(runtime, edit).ok());
        let skipped = || Error::new(Code::EntityStale, format!("Skipped one {verb} step: what it changed is gone."));
        opposite.map(|edit| Step::new(runtime, edit)).ok_or_else(skipped)
    }

    fn apply(&mut self, runtime: &mut Runtime, edit: LiveEdit) -> Result<LiveEdit> {
        runtime.apply(edit.clone()).inspect(|_| self.record(&edit))
    }

    fn record(&mut self, applied: &LiveEdit) {
        if !applied.lasting.is_empty() {
            Arc::make_mut(&mut self.document_edits).push(json_text(&applied.lasting).into());
        }
    }
}
