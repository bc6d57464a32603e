use crate::clipboard::Clipboard;
use crate::console::Console;
use crate::history::History;
use crate::input::{Drag, Feedback};
use crate::outbox::Outbox;
use crate::popup::Popup;
use crate::run::{GameScale, Run};
use crate::scene::Stages;
use crate::tabs::Tab;
use crate::viewport::Viewport;
use pinwheel_geometry::DVec2;
use pinwheel_model::{Error, FileKind, Id, IdSource, Project};
use pinwheel_proto::PlayRequest;
use pinwheel_text::Typesetter;
use std::collections::{BTreeMap, BTreeSet};
use std::{cell::RefCell, rc::Rc};

pub struct Editor {
    pub(crate) project: Project,
    pub(crate) ids: IdSource,
    pub(crate) history: History,
    pub outbox: Outbox,
    /// Counts the changes to the project, provisional ones too.
    pub(crate) document_version: u64,
    pub(crate) selection_version: u64,
    /// Ids of one sort: one asset, or objects, or nodes, or frames, or rows, or keys.
    pub(crate) selection: BTreeSet<Id>,
    pub(crate) selection_anchor: Option<Id>,
    pub(crate) surveys: RefCell<crate::inspector::Surveys>,
    pub(crate) unfolding: crate::inspector::Unfolding,
    /// What the name being typed in the inspector will do.
    pub(crate) typed_name: Option<pinwheel_model::Result<pinwheel_model::Edit>>,

    pub(crate) tab: Tab,
    pub(crate) documents: Vec<Id>,
    pub(crate) active_scene: Option<Id>,
    pub(crate) viewports: BTreeMap<Id, Viewport>,
    pub(crate) stage_size: DVec2,
    pub(crate) stages: RefCell<Stages>,
    pub(crate) folded_objects: crate::hierarchy::Folds,
    pub(crate) folded_types: BTreeSet<&'static str>,
    pub(crate) graphs: crate::graph::Graphs,
    pub(crate) rules: crate::rules::RuleTools,
    pub(crate) timelines: crate::timeline::Timelines,
    pub(crate) curves: crate::curve::Curves,
    pub snap_nodes: bool,
    pub live_graph: Option<crate::graph::LiveGraph>,
    /// The grid that the Slice dialog would cut.
    pub slicing: Option<crate::texture::Slicing>,

    pub(crate) drag: Option<Drag>,
    pub feedback: Feedback,
    /// Where the pointer is on the stage, while it is there.
    pub(crate) hover: Option<DVec2>,
    pub(crate) space_held: bool,
    pub(crate) clipboard: Option<Clipboard>,
    pub popup: Option<Popup>,
    pub dialog: Option<Dialog>,

    pub run: Option<Run>,
    /// Random bits that nobody else knows, unlike those behind ids. They prove a seat at a game.
    pub secret: u128,
    pub(crate) runs_begun: u32,
    /// What the last run's edits did to assets, and the same as one edit for as long as it is on offer.
    pub(crate) last_run_changes: Option<crate::run::Changes>,
    pub(crate) offered_changes: Option<pinwheel_model::Edit>,
    /// From runs before it, whose offer got no answer.
    pub(crate) earlier_offers: Vec<pinwheel_model::Edit>,
    pub game_scale: GameScale,
    /// Whether the Game tab draws colliders, joints, contacts and rays.
    pub shows_physics: bool,
    pub manual_clock: bool,
    pub loop_seconds: u32,
    pub(crate) is_player: bool,
    pub console: Console,
    pub script: crate::script::ScriptTab,
    pub(crate) shader_errors: BTreeMap<Id, Vec<Error>>,
    pub(crate) graph_previews: crate::graph_preview::GraphPreviews,
    pub typesetter: Rc<Typesetter>,
    pub(crate) effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    NewProject,
    OpenProject,
    /// The stored revisions.
    History,
    Settings,
    Shortcuts,
    Share,
    DeleteAsset(Id),
    PickFile(FileKind),
    Slice(Id),
    /// Saving cannot go on: load the stored version, or keep this one as a copy.
    Conflict,
}

/// Something that only the browser can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The outbox changed.
    Save,
    /// Opens a socket and sends this, with the saved values filled in.
    Connect(pinwheel_proto::PlayStart),
    /// Opens a socket to a session that runs already.
    Join(pinwheel_proto::PlayJoin),
    Send(PlayRequest),
    Disconnect,
    /// The game's persistent values, as JSON.
    StoreSaved(String),
    /// Forgets those of one Variables asset, or of all.
    ClearSaved(Option<Id>),
    Export,
    Import,
    Download {
        name: String,
        text: String,
    },
    /// Plays the stored project in a tab of its own.
    OpenPlayer,
    /// Displaces an image on the system clipboard, which would otherwise be pasted instead.
    ClaimClipboard,
    Focus(crate::inspector::Field),
    /// Scrolls a panel to a row.
    RevealAsset(usize),
    RevealObject(usize),
}

impl Editor {
    pub fn new(project: Project, ids: IdSource) -> Self {
        Self {
            outbox: Outbox::new(project.revision),
            active_scene: project.start_scene().map(|scene| scene.id.clone()),
            project,
            ids,
            history: History::default(),
            document_version: 0,
            selection_version: 0,
            selection: BTreeSet::new(),
            selection_anchor: None,
            surveys: RefCell::default(),
            unfolding: Default::default(),
            typed_name: None,
            tab: Tab::Scene,
            documents: Vec::new(),
            viewports: BTreeMap::new(),
            stage_size: DVec2::ZERO,
            stages: RefCell::default(),
            folded_objects: Default::default(),
            folded_types: BTreeSet::new(),
            graphs: Default::default(),
            rules: Default::default(),
            timelines: Default::default(),
            curves: Default::default(),
            snap_nodes: false,
            live_graph: None,
            slicing: None,
            drag: None,
            feedback: Feedback::default(),
            hover: None,
            space_held: false,
            clipboard: None,
            popup: None,
            dialog: None,
            run: None,
            secret: 0,
            runs_begun: 0,
            last_run_changes: None,
            offered_changes: None,
            earlier_offers: Vec::new(),
            game_scale: GameScale::Auto,
            shows_physics: false,
            manual_clock: false,
            loop_seconds: 5,
            is_player: false,
            console: Console::default(),
            script: Default::default(),
            shader_errors: BTreeMap::new(),
            graph_previews: Default::default(),
            typesetter: Rc::default(),
            effects: Vec::new(),
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Changes with the project or the selection.
    pub fn content_version(&self) -> u64 {
        self.document_version + self.selection_version
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        if !self.is_player {
            self.keep_session_posted();
        }
        std::mem::take(&mut self.effects)
    }

    pub fn selection(&self) -> &BTreeSet<Id> {
        &self.selection
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        let ids: BTreeSet<_> = ids.into_iter().collect();
        if ids != self.selection {
            self.selection_anchor = ids.first().filter(|_| ids.len() == 1).cloned().or(self.selection_anchor.take());
            self.selection = ids;
            self.selection_version += 1;
            self.note_preview_subject();
        }
    }

    /// Whatever is selected of another sort is let go.
    pub(crate) fn toggle_selected(&mut self, id: &Id) {
        let mut ids = self.selection_like(id);
        if !ids.remove(id) {
            ids.insert(id.clone());
        }
        self.select(ids);
    }

    pub(crate) fn selection_like(&self, id: &Id) -> BTreeSet<Id> {
        let home = self.home_of(id);
        self.selection.iter().filter(|other| self.home_of(other) == home).cloned().collect()
    }

    /// The asset that stores or shows an object, a node or a frame.
    pub(crate) fn home_of(&self, id: &Id) -> Option<Id> {
        use pinwheel_model::Place::*;
        match self.project.place(id)? {
            Asset => None,
            Object(home) | Content(home) | Node(home) | Frame(home) | Row(home) | Key(home, _) => Some(home),
        }
    }

    /// The selection, if it is made of the things inside `asset`.
    pub(crate) fn selected_in(&self, asset: &Id) -> BTreeSet<Id> {
        let is_inside = self.selection.first().is_some_and(|id| self.home_of(id).as_ref() == Some(asset));
        if is_inside { self.selection.clone() } else { BTreeSet::new() }
    }

    /// Lets go of whatever the project has lost.
    pub(crate) fn forget_missing(&mut self) {
        let kept: Vec<_> = self.selection.iter().filter(|id| self.project.place(id).is_some()).cloned().collect();
        self.select(kept);
        for closed in self.documents.clone().iter().filter(|id| self.project.asset(id).is_none()).collect::<Vec<_>>() {
            self.close_document(closed);
        }
        if self.active_scene.as_ref().is_none_or(|scene| self.project.asset(scene).is_none()) {
            self.active_scene = self.project.start_scene().map(|scene| scene.id.clone());
        }
        self.ensure_viewport();
    }
}
