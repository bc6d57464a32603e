use crate::Editor;
use crate::icons::{self, Icon};
use pinwheel_model::types::camera;
use pinwheel_model::types::{Content, container, scene};
use pinwheel_model::{Asset, Id};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Scene,
    Game,
    Document(Id),
}

/// Which editor fills the centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageKind {
    Objects,
    Game,
    Graph,
    Script,
    Texture,
    Rules,
    Timeline,
    Curve,
}

impl Editor {
    pub fn tab(&self) -> &Tab {
        &self.tab
    }

    pub fn tabs(&self) -> Vec<Tab> {
        [Tab::Scene, Tab::Game].into_iter().chain(self.documents.iter().cloned().map(Tab::Document)).collect()
    }

    pub fn tab_title(&self, tab: &Tab) -> (Icon, String) {
        match tab {
            Tab::Scene => (icons::of_type(&scene::TYPE), "Scene".into()),
            Tab::Game => (icons::LuGamepad2, "Game".into()),
            Tab::Document(id) => self.project.asset(id).map_or((icons::LuBox, String::new()), |asset| {
                (icons::of_type(asset.asset_type), asset.name.to_string())
            }),
        }
    }

    pub fn active_scene(&self) -> Option<&Asset> {
        self.project.asset(self.active_scene.as_ref()?)
    }

    /// What the visible tab edits.
    pub fn staged_asset(&self) -> Option<&Asset> {
        match &self.tab {
            Tab::Scene => self.active_scene(),
            Tab::Game => None,
            Tab::Document(id) => self.project.asset(id),
        }
    }

    /// Whose objects the hierarchy lists.
    pub fn holder(&self) -> Option<&Asset> {
        self.staged_asset().filter(|asset| asset.is(&container::TYPE)).or(self.active_scene())
    }

    pub fn stage_kind(&self) -> StageKind {
        match self.staged_asset().map(|asset| asset.asset_type.content) {
            _ if self.tab == Tab::Game => StageKind::Game,
            Some(Content::Graph(_)) => StageKind::Graph,
            Some(Content::Source) => StageKind::Script,
            Some(Content::Frames) => StageKind::Texture,
            Some(Content::Rules) => StageKind::Rules,
            Some(Content::Rows) => StageKind::Timeline,
            Some(Content::Curve) => StageKind::Curve,
            _ => StageKind::Objects,
        }
    }

    /// What to do next on an empty stage.
    pub fn stage_hint(&self) -> Option<&'static str> {
        match (self.stage_kind(), self.staged_asset()) {
            (StageKind::Objects, None) => Some("The project has no scene. Press + in Assets to make one."),
            (StageKind::Objects, Some(holder))
                if holder
                    .objects
                    .all()
                    .all(|object| self.project.asset_of(&camera::TYPE, &object.asset_id).is_some()) =>
            {
                Some("Drop an image on the window, or press + in Assets. Then drag the asset here.")
            }
            (StageKind::Graph, _) => self.graph_hint(),
            (StageKind::Timeline, _) => self.timeline_hint(),
            (StageKind::Curve, Some(curve)) if curve.properties.is_empty() => {
                Some("Drag a handle, double-click to add a point, or pick a preset.")
            }
            (StageKind::Texture, Some(texture)) if texture.frames.is_empty() => {
                Some("Drag on the picture to cut a frame, or use Slice for a grid.")
            }
            _ => None,
        }
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.commit();
        self.apply_script_draft();
        self.release_game_keys();
        self.pause_timeline();
        self.leave_graph_preview();
        let had_preview = self.previewed_asset().is_some();
        self.tab = tab;
        self.note_coming_resize(had_preview);
        self.drop_hidden_selection();
        self.ensure_viewport();
    }

    pub(crate) fn drop_hidden_selection(&mut self) {
        let home = self.selection.first().and_then(|id| self.home_of(id));
        if home.is_some_and(|home| {
            [self.staged_asset(), self.holder()].into_iter().flatten().all(|shown| shown.id != home)
        }) {
            self.select([]);
        }
    }

    pub(crate) fn open(&mut self, id: &Id) {
        let Some(asset) = self.project.asset(id).filter(|asset| asset.asset_type.has_tab()) else {
            return;
        };
        if asset.is(&scene::TYPE) {
            self.active_scene = Some(id.clone());
            return self.show_tab(Tab::Scene);
        }
        if !self.documents.contains(id) {
            self.documents.push(id.clone());
        }
        self.show_tab(Tab::Document(id.clone()));
    }

    pub fn close_document(&mut self, id: &Id) {
        let Some(index) = self.documents.iter().position(|open| open == id) else { return };
        self.documents.remove(index);
        if self.tab == Tab::Document(id.clone()) {
            let neighbour = self.documents.get(index).or(self.documents.last());
            self.show_tab(neighbour.cloned().map_or(Tab::Scene, Tab::Document));
        }
    }
}
