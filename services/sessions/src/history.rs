//! The undo stack of a run.

use pinwheel_model::{Code, Edit, Error, Result};
use pinwheel_runtime::{LiveEdit, World};
use std::sync::Arc;

const MAX_STEPS: usize = 1000;

#[derive(Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Takes back the preview that is in force.
    preview: Option<Step>,
    /// All that has been done to the document itself, undoing included, as JSON.
    pub document_edits: Arc<Vec<Arc<str>>>,
}

struct Step {
    edit: LiveEdit,
    scenes_entered: u64,
}

impl Step {
    fn new(world: &World, edit: LiveEdit) -> Self {
        Self { edit, scenes_entered: world.scenes_entered() }
    }

    /// The objects of a scene that has been left are gone, even if a scene with the same ids runs now.
    fn remainder(self, world: &World) -> Option<LiveEdit> {
        if self.scenes_entered == world.scenes_entered() { Some(self.edit) } else { self.for_assets() }
    }

    /// What is left of it if the running objects that it names are gone.
    fn for_assets(&self) -> Option<LiveEdit> {
        let lasting = &self.edit.lasting;
        (!lasting.is_empty()).then(|| LiveEdit { running: lasting.clone(), lasting: lasting.clone() })
    }
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// A refused edit still ends the preview.
    pub fn edit(&mut self, world: &mut World, edit: Edit, is_preview: bool) -> Result<()> {
        let take_back = self.preview.take().and_then(|step| step.remainder(world));
        let (applied, inverse) = world.edit(take_back.clone(), edit).inspect_err(|_| {
            take_back.into_iter().for_each(|edit| drop(self.apply(world, edit)));
        })?;
        self.record(&applied);
        if is_preview {
            self.preview = Some(Step::new(world, inverse));
        } else if !inverse.is_empty() {
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(MAX_STEPS));
            self.undo.push(Step::new(world, inverse));
            self.redo.clear();
        }
        Ok(())
    }

    pub fn undo(&mut self, world: &mut World) -> Result<()> {
        let step = self.undo.pop();
        self.replay(world, step, "undo").map(|opposite| self.redo.push(opposite))
    }

    pub fn redo(&mut self, world: &mut World) -> Result<()> {
        let step = self.redo.pop();
        self.replay(world, step, "redo").map(|opposite| self.undo.push(opposite))
    }

    fn replay(&mut self, world: &mut World, step: Option<Step>, verb: &str) -> Result<Step> {
        if self.preview.is_some() {
            self.edit(world, Edit::batch([]), false)?;
        }
        let step = step.ok_or_else(|| Error::new(Code::EditRefused, format!("There is nothing to {verb}.")))?;
        let for_assets = step.for_assets();
        let opposite =
            step.remainder(world).into_iter().chain(for_assets).find_map(|edit| self.apply(world, edit).ok());
        let skipped = || Error::new(Code::EntityStale, format!("Skipped one {verb} step: what it changed is gone."));
        opposite.map(|edit| Step::new(world, edit)).ok_or_else(skipped)
    }

    fn apply(&mut self, world: &mut World, edit: LiveEdit) -> Result<LiveEdit> {
        world.apply(edit.clone()).inspect(|_| self.record(&edit))
    }

    fn record(&mut self, applied: &LiveEdit) {
        if !applied.lasting.is_empty() {
            Arc::make_mut(&mut self.document_edits).push(crate::inspection::to_json(&applied.lasting).into());
        }
    }
}
