//! Looking into a run, and editing it.
//!
//! An edit applies to a copy of the document that holds the running objects, with all the checks that any edit gets.
//! The world then takes over whatever differs in that copy.

mod excerpt;
mod state;
mod sync;
mod watch;

pub(crate) use watch::Watch;

use crate::World;
use crate::input::{Input, InputKind, LoggedInput};
use excerpt::Excerpt;
use pinwheel_catalog::NODES;
use pinwheel_model::{Code, Edit, Error, Project, Result, json_text, parse_json};
use serde::{Deserialize, Serialize};

/// A change to a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveEdit {
    /// For the document with the running objects in it.
    pub running: Edit,
    /// For the document itself. The two undo differently: removing an asset takes stored objects from one, and running ones from the other.
    pub lasting: Edit,
}

/// A [`LiveEdit`], or only its first half where a person wrote the log.
#[derive(Serialize, Deserialize)]
pub(crate) struct LoggedEdit {
    pub running: Edit,
    pub lasting: Option<Edit>,
}

impl LiveEdit {
    pub fn nothing() -> Self {
        Self { running: Edit::batch([]), lasting: Edit::batch([]) }
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty() && self.lasting.is_empty()
    }

    /// What is left of it without the running objects that it names.
    pub fn for_assets(&self) -> Option<Self> {
        (!self.lasting.is_empty()).then(|| Self { running: self.lasting.clone(), lasting: self.lasting.clone() })
    }

    fn then(self, next: Self) -> Self {
        // Flat, as batches within batches could nest the log deeper than it can be read.
        let join = |[first, second]: [Edit; 2]| {
            let (mut pending, mut flat) = (vec![second, first], Vec::new());
            while let Some(edit) = pending.pop() {
                match edit {
                    Edit::Batch { edits } => pending.extend(edits.into_iter().rev()),
                    edit => flat.push(edit),
                }
            }
            Edit::batch(flat)
        };
        Self { running: join([self.running, next.running]), lasting: join([self.lasting, next.lasting]) }
    }
}

/// The two documents, while edits apply to them.
struct Draft {
    running: Project,
    lasting: Project,
}

impl Draft {
    fn apply(&mut self, edit: &LiveEdit) -> Result<LiveEdit> {
        let running = self.running.apply(&edit.running, &NODES)?;
        match self.lasting.apply(&edit.lasting, &NODES) {
            Ok(lasting) => Ok(LiveEdit { running, lasting }),
            Err(error) => self.running.apply(&running, &NODES).and(Err(error)),
        }
    }
}

impl World {
    /// Applies an edit between two ticks, after `first` where that still applies, and logs the two as one.
    /// Answers what was applied, and the inverse of `edit` alone. On an error nothing has changed.
    pub fn edit(&mut self, first: Option<LiveEdit>, edit: Edit) -> Result<(LiveEdit, LiveEdit)> {
        let scene = self.state.scene.clone();
        let edits = first.iter().map(|first| &first.running).chain([&edit]).collect();
        let excerpt = first.iter().all(|first| first.lasting.is_empty()).then(|| self.excerpt(edits)).flatten();
        self.change(excerpt, |draft| {
            let first = first.filter(|first| draft.apply(first).is_ok()).unwrap_or_else(LiveEdit::nothing);
            let edit = LiveEdit { lasting: draft.running.lasting_part(&scene, &edit), running: edit };
            let inverse = draft.apply(&edit)?;
            Ok((first.then(edit), inverse))
        })
    }

    /// Applies an inverse that an earlier call gave, and answers its own.
    pub fn apply(&mut self, edit: LiveEdit) -> Result<LiveEdit> {
        let excerpt = edit.lasting.is_empty().then(|| self.excerpt(vec![&edit.running])).flatten();
        Ok(self.change(excerpt, |draft| draft.apply(&edit).map(|inverse| (edit, inverse)))?.1)
    }

    pub(crate) fn replay_edit(&mut self, json: &str) -> Result<()> {
        match parse_json(json.as_bytes())? {
            LoggedEdit { running, lasting: Some(lasting) } => self.apply(LiveEdit { running, lasting }).map(drop),
            LoggedEdit { running, lasting: None } => self.edit(None, running).map(drop),
        }
    }

    fn change(
        &mut self,
        excerpt: Option<(Excerpt, Project)>,
        apply: impl FnOnce(&mut Draft) -> Result<(LiveEdit, LiveEdit)>,
    ) -> Result<(LiveEdit, LiveEdit)> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let (excerpt, copy) = excerpt.unzip();
        let mut draft = match copy {
            Some(copy) => Draft { lasting: copy.clone(), running: copy },
            None => {
                Draft { running: self.project.during_run(self.run_state()), lasting: Project::clone(&self.project) }
            }
        };
        let (applied, inverse) = apply(&mut draft)?;
        if [&self.state.scene, &self.state.first_scene].iter().any(|scene| draft.lasting.asset(scene).is_none()) {
            return Err(Error::new(Code::EditRefused, "The game needs this scene.").hint("Stop it first."));
        }
        let json = json_text(&applied);
        self.inputs.push(LoggedInput {
            tick: self.state.tick,
            input: Input { player: 0, kind: InputKind::Edit(json.into()) },
        });
        let outcome = match excerpt {
            Some(excerpt) => self.take_over_excerpt(&draft.running, excerpt),
            None => self.take_over(&draft.running, draft.lasting),
        };
        outcome.inspect_err(|error| self.failure = Some(error.clone()))?;
        Ok((applied, inverse))
    }
}
