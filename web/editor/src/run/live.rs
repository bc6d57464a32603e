//! Editing a running game. The panels show a copy of the project with the running objects in it, and every edit goes
//! to the session, which owns the history. The stored project waits aside.

use crate::Editor;
use crate::console::Notice;
use crate::graph::LiveGraph;
use crate::history::History;
use crate::tabs::{StageKind, Tab};
use pinwheel_catalog::NODES;
use pinwheel_model::{Edit, Id, Project, Result, RunChanges, RunState, Trace, json_text, parse_json};
use pinwheel_proto::{Inspection, RunEdit, Watch, play_request, run_edit};

/// In ticks: the scene view should move smoothly, and figures in panels should be readable.
const SCENE_INTERVAL: u32 = 2;
const PANEL_INTERVAL: u32 = 12;

const BEFORE_EDITS: &str = "This is before your later edits. Playing on from here drops them.";

pub(crate) struct Live {
    pub stored: Project,
    stored_history: History,
    stored_scene: Option<Id>,
    changes: Changes,
    state: Option<RunState>,
    /// The scene that the panels last showed running.
    shown_scene: Option<Id>,
    is_copy_stale: bool,
    /// The sequence number of the last edit sent.
    last_edit: u64,
    /// The gesture in progress, as the session knows it.
    previewed: Option<Edit>,
    watch: Watch,
    /// The last object that was selected. It outlasts the selection, which goes on to the nodes of a graph.
    watched_object: Option<Id>,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// The document with what a run's edits have done to assets and settings.
pub(crate) struct Changes {
    document: Project,
    inverses: Vec<Edit>,
    /// The next inspection lists every edit from the first.
    is_starting_over: bool,
}

impl Live {
    /// For a new connection, which knows nothing of what the last one sent or was sent.
    pub(super) fn start_over(&mut self) {
        (self.watch, self.previewed, self.last_edit) = Default::default();
        (self.changes.is_starting_over, self.is_copy_stale) = (true, true);
    }
}

impl Changes {
    pub(super) fn follow(&mut self, inspection: &Inspection) -> Result<()> {
        let kept = self.inverses.len().saturating_sub(inspection.document_edits_undone as usize);
        let kept = if std::mem::take(&mut self.is_starting_over) { 0 } else { kept };
        for inverse in self.inverses.drain(kept..).rev() {
            self.document.apply(&inverse, &NODES)?;
        }
        for json in &inspection.document_edits_json {
            self.inverses.push(self.document.apply(&parse_json(json.as_bytes())?, &NODES)?);
        }
        Ok(())
    }

    /// `None` if all has been undone.
    fn as_one_edit(&self) -> Option<Edit> {
        let mut original = (!self.inverses.is_empty()).then(|| self.document.clone())?;
        let edit = original.apply(&Edit::batch(self.inverses.iter().rev().cloned()), &NODES).ok()?;
        (original.to_json() != self.document.to_json()).then_some(edit)
    }
}

impl Editor {
    pub(super) fn set_project_aside(&mut self) -> Live {
        Live {
            stored: self.project.clone(),
            stored_history: std::mem::take(&mut self.history),
            stored_scene: self.active_scene.clone(),
            changes: Changes { document: self.project.clone(), inverses: Vec::new(), is_starting_over: false },
            state: None,
            shown_scene: None,
            is_copy_stale: false,
            last_edit: 0,
            previewed: None,
            watch: Watch::default(),
            watched_object: None,
            can_undo: false,
            can_redo: false,
        }
    }

    pub(super) fn bring_project_back(&mut self, live: Live) {
        (self.history, self.active_scene, self.live_graph) = (live.stored_history, live.stored_scene, None);
        self.rules.report = None;
        self.earlier_offers.extend(self.offered_changes.take());
        self.last_run_changes = Some(live.changes);
        self.show_project(live.stored);
        self.offer_to_keep_changes();
    }

    /// The project as it is saved, which no run changes.
    pub fn stored_project(&self) -> &Project {
        self.run.as_ref().map_or(&self.project, |run| &run.live.stored)
    }

    fn show_project(&mut self, mut project: Project) {
        project.revision = self.project.revision;
        let old = std::mem::replace(&mut self.project, project);
        self.document_version += 1;
        self.note_project_swap(&old);
        self.stages.get_mut().clear();
        self.forget_missing();
        self.drop_hidden_selection();
    }

    pub(super) fn offer_to_keep_changes(&mut self) {
        self.offered_changes = self.last_run_changes.as_ref().and_then(Changes::as_one_edit);
    }

    fn has_offer(&self) -> bool {
        self.offered_changes.is_some() || !self.earlier_offers.is_empty()
    }

    pub fn is_offering_changes(&self) -> bool {
        self.run.is_none() && self.has_offer()
    }

    /// Whether leaving the page would lose edits that were made to assets during a run.
    pub fn has_unkept_changes(&self) -> bool {
        self.has_script_draft()
            || self.has_offer()
            || self.run.as_ref().is_some_and(|run| run.live.changes.as_one_edit().is_some())
    }

    /// Each run's changes are one undo step. Those that no longer fit stay on offer.
    pub fn answer_offer(&mut self, keep: bool) {
        self.last_run_changes = None;
        let offers = std::mem::take(&mut self.earlier_offers).into_iter().chain(self.offered_changes.take());
        self.earlier_offers = offers.filter(|edit| keep && !self.perform(edit.clone())).collect();
    }

    pub(super) fn follow_run(&mut self, inspection: Inspection) -> Result<()> {
        let Some(run) = &mut self.run else { return Ok(()) };
        let live = &mut run.live;
        live.state.take_if(|_| live.changes.is_starting_over);
        live.changes.follow(&inspection)?;
        if inspection.document_edits_undone > 0 {
            live.is_copy_stale = true;
            self.console.notice = Some(Notice::plain(BEFORE_EDITS));
        } else if !inspection.document_edits_json.is_empty() {
            self.console.notice.take_if(|notice| notice.text == BEFORE_EDITS);
        }
        live.is_copy_stale |= !inspection.document_edits_json.is_empty() || inspection.changes_json.is_some();
        if let Some(json) = inspection.changes_json {
            live.state = Some(parse_json::<RunChanges>(json.as_bytes())?.applied_to(live.state.take()));
        }
        if let Some(json) = inspection.trace_json {
            let mut trace: Trace = parse_json(json.as_bytes())?;
            (self.rules.report, self.live_graph) = (trace.turn.take(), live_graph(trace));
        }

        // A gesture goes on with the copy that it began with, and an edit must not seem undone while it is on its way.
        if run.acknowledged < live.last_edit || self.drag.is_some() || self.history.is_previewing() {
            return Ok(());
        }
        (live.can_undo, live.can_redo) = (inspection.can_undo, inspection.can_redo);
        let Some(state) = live.state.as_ref().filter(|_| std::mem::take(&mut live.is_copy_stale)) else {
            return Ok(());
        };
        if live.shown_scene.replace(state.scene.clone()).as_ref() != Some(&state.scene) {
            self.active_scene = Some(state.scene.clone());
        }
        let copy = live.changes.document.during_run(state.clone());
        self.show_project(copy);
        Ok(())
    }

    pub(crate) fn send_edit(&mut self, kind: run_edit::Kind) {
        let Some(run) = &mut self.run else { return };
        run.sent += 1;
        (run.live.last_edit, run.live.is_copy_stale) = (run.sent, true);
        let edit = RunEdit { kind: Some(kind), sequence: run.sent };
        run.link.remember(&edit);
        self.send(play_request::Kind::Edit(edit));
    }

    pub(crate) fn send_step(&mut self, edit: &Edit) {
        if let Some(run) = &mut self.run {
            (run.live.previewed, run.live.can_undo, run.live.can_redo) = (None, true, false);
        }
        self.send_edit(run_edit::Kind::EditJson(json_text(edit)));
    }

    /// Tells the session what the editor looks at, and where its gesture stands: one preview at a time, the newest.
    pub(crate) fn keep_session_posted(&mut self) {
        self.send_seek_when_free();
        let breakpoints = self.breakpoint_ids();
        let selected = self.selection.first().filter(|id| self.project.holder_of(id).is_some()).cloned();
        let graph = self.staged_asset().filter(|_| self.stage_kind() == StageKind::Graph).map(|asset| asset.id.clone());
        let graph = graph.or_else(|| self.watched_character()).map(|id| id.to_string());
        let Some(run) = &mut self.run else { return };
        let (live, gesture) = (&mut run.live, self.history.provisional_edit());
        live.watched_object = selected.or(live.watched_object.take());
        let watch = Watch {
            interval: if self.tab == Tab::Scene { SCENE_INTERVAL } else { PANEL_INTERVAL },
            object_id: live.watched_object.as_ref().filter(|_| graph.is_some()).map(Id::to_string),
            graph_id: graph,
            physics: self.shows_physics,
            breakpoints,
        };
        let watch = (std::mem::replace(&mut live.watch, watch.clone()) != watch).then_some(watch);
        if run.acknowledged >= live.last_edit && live.previewed.as_ref() != gesture {
            live.previewed = gesture.cloned();
            let preview = json_text(gesture.unwrap_or(&Edit::batch([])));
            self.send_edit(run_edit::Kind::PreviewJson(preview));
        }
        watch.into_iter().for_each(|watch| self.send(play_request::Kind::Watch(watch)));
    }
}

fn live_graph(Trace { graph, fired, values, states, .. }: Trace) -> Option<LiveGraph> {
    let selected_state = states.iter().find(|(_, is_selected)| **is_selected).map(|(state, _)| state.clone());
    Some(LiveGraph {
        asset: graph?,
        fired,
        values: values.into_iter().collect(),
        states: states.into_keys().collect(),
        selected_state,
    })
}
