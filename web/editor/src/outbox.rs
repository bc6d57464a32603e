//! The edits that the store has not confirmed. One batch is in flight at a time, and is repeated until answered.

use crate::{Dialog, Editor, Effect};
use pinwheel_catalog::NODES;
use pinwheel_model::{Code, Edit, Error, ErrorClass, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    pub base_revision: u64,
    pub batch_id: String,
    pub edits: Vec<Edit>,
}

/// Kept in the browser's storage, so its form must stay readable by later versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outbox {
    revision: u64,
    in_flight: Option<Batch>,
    queued: Vec<Edit>,
    #[serde(skip)]
    trouble: Option<Error>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveStatus {
    Saved,
    Saving,
    /// Another try follows by itself.
    Waiting(String),
    /// Only the user can settle it.
    Stuck(String),
}

impl Outbox {
    pub(crate) fn new(revision: u64) -> Self {
        Self { revision, in_flight: None, queued: Vec::new(), trouble: None }
    }

    pub(crate) fn push(&mut self, edit: Edit) {
        self.queued.push(edit);
    }

    pub fn is_empty(&self) -> bool {
        self.in_flight.is_none() && self.queued.is_empty()
    }

    pub fn in_flight(&self) -> Option<&Batch> {
        self.in_flight.as_ref()
    }

    pub fn trouble(&self) -> Option<&Error> {
        self.trouble.as_ref()
    }

    fn is_stuck(&self) -> bool {
        self.trouble
            .as_ref()
            .is_some_and(|error| !matches!(error.code.class(), ErrorClass::Unavailable | ErrorClass::Internal))
    }

    /// Takes the store's answer to the batch in flight.
    pub fn answer(&mut self, answer: Result<u64>) {
        match answer {
            Ok(revision) => (self.revision, self.in_flight, self.trouble) = (revision, None, None),
            Err(error) => self.trouble = Some(error),
        }
    }
}

impl Editor {
    /// The batch to send now: the unanswered one again, or else all that has queued up.
    pub fn next_batch(&mut self) -> Option<Batch> {
        let outbox = &mut self.outbox;
        if outbox.in_flight.is_none() && !outbox.queued.is_empty() {
            let batch_id = format!("{}{}", self.ids.fresh(), self.ids.fresh());
            outbox.in_flight =
                Some(Batch { base_revision: outbox.revision, batch_id, edits: std::mem::take(&mut outbox.queued) });
        }
        outbox.in_flight.clone().filter(|_| !outbox.is_stuck())
    }

    pub fn batch_answered(&mut self, answer: Result<u64>) {
        if let Some(error) = answer.as_ref().err().filter(|error| Some(*error) != self.outbox.trouble()) {
            self.console.warn(error);
        }
        self.outbox.answer(answer);
        self.project.revision = self.outbox.revision;
        if self.outbox.is_stuck() {
            self.dialog = Some(Dialog::Conflict);
        }
    }

    pub fn save_status(&self) -> SaveStatus {
        let is_mid_edit = self.is_previewing() || self.has_script_draft();
        match &self.outbox.trouble {
            Some(error) if error.code == Code::RevisionStale => {
                SaveStatus::Stuck("The project changed elsewhere.".into())
            }
            Some(error) if self.outbox.is_stuck() => SaveStatus::Stuck(error.message.clone()),
            Some(error) => SaveStatus::Waiting(error.message.clone()),
            None if self.has_refused_script_draft() => SaveStatus::Waiting("The script is too long.".into()),
            None if self.outbox.is_empty() && (self.run.is_some() || !is_mid_edit) => SaveStatus::Saved,
            None => SaveStatus::Saving,
        }
    }

    /// Takes over what an earlier page left unsaved. Unless the project already shows those edits, they are replayed.
    pub fn resume_outbox(&mut self, outbox: Outbox, is_shown: bool) {
        let edits = outbox.in_flight.iter().flat_map(|batch| &batch.edits).chain(&outbox.queued);
        for edit in edits.filter(|_| !is_shown) {
            if let Err(error) = self.project.apply(edit, &NODES) {
                self.console.warn(&Error {
                    message: format!("An unsaved edit does not fit the stored project: {}", error.message),
                    ..error
                });
            }
        }
        self.outbox = Outbox { trouble: None, ..outbox };
        self.stages.get_mut().clear();
        self.forget_missing();
        self.effects.push(Effect::Save);
    }
}
