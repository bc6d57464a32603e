use crate::Editor;
use crate::tabs::StageKind;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::layout_nodes::GROUP;

pub(crate) const ZOOM_PER_WHEEL_PIXEL: f64 = 0.0015;
const LEGIBLE_ZOOM: f64 = 0.75;
const FIT_MARGIN_PIXELS: f64 = 64.0;

/// How a tab's content lies on the stage. Screen points are CSS pixels from the stage's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The content point at the stage's centre.
    pub centre: DVec2,
    pub zoom: f64,
    pub size: DVec2,
}

impl Viewport {
    pub fn to_screen(&self, point: DVec2) -> DVec2 {
        (point - self.centre) * self.zoom + self.size / 2.0
    }

    pub fn to_content(&self, screen: DVec2) -> DVec2 {
        (screen - self.size / 2.0) / self.zoom + self.centre
    }

    pub fn visible(&self) -> Rect {
        Rect::centred(self.centre, self.size / self.zoom)
    }
}

pub(crate) fn wheel_factor(pixels: f64) -> f64 {
    (-pixels * ZOOM_PER_WHEEL_PIXEL).exp()
}

impl StageKind {
    /// The least and the greatest zoom, and the greatest that Fit picks.
    fn zoom_limits(self) -> [f64; 3] {
        match self {
            Self::Graph => [0.05, 2.0, 1.0],
            Self::Texture => [0.02, 64.0, 16.0],
            Self::Curve => [0.02, 16.0, 2.0],
            Self::Rules | Self::Script | Self::Objects | Self::Game | Self::Timeline => [0.01, 64.0, 4.0],
        }
    }
}

impl Editor {
    pub fn viewport(&self) -> Viewport {
        let kept = self.staged_asset().and_then(|asset| self.viewports.get(&asset.id));
        Viewport {
            size: self.stage_size,
            ..kept.copied().unwrap_or(Viewport { centre: DVec2::ZERO, zoom: 1.0, size: DVec2::ZERO })
        }
    }

    pub(crate) fn set_viewport(&mut self, viewport: Viewport) {
        if let Some(id) = self.staged_asset().map(|asset| asset.id.clone()) {
            self.viewports.insert(id, viewport);
        }
    }

    pub fn resize_stage(&mut self, size: DVec2) {
        self.stage_size = size;
        self.graph_previews.framed_too_early.take().map(|id| self.viewports.remove(&id));
        self.ensure_viewport();
    }

    /// A document is framed when first seen, and keeps its view from then on.
    pub(crate) fn ensure_viewport(&mut self) {
        let is_new = self.staged_asset().is_some_and(|asset| !self.viewports.contains_key(&asset.id));
        if (is_new || self.has_new_root()) && self.stage_size.min_element() > 0.0 {
            match self.stage_kind() {
                StageKind::Objects => self.frame_objects(),
                _ => self.fit_within(f64::MAX),
            }
            self.keep_groups_legible();
        }
    }

    /// Things appear no larger than in the game. A level far larger than its camera's frame is shown from there.
    fn frame_objects(&mut self) {
        self.fold_if_long();
        let camera = self.stage().list.camera;
        let in_game = camera.or_else(|| self.stage_of(self.active_scene()).list.camera);
        self.fit_within(in_game.map_or(1.0, |camera| f64::from(camera.zoom).max(1.0)));
        let Some(camera) = camera else { return };
        let zoom = f64::from(camera.zoom) * (self.stage_size / camera.size.as_dvec2()).min_element().min(1.0);
        if self.viewport().zoom < zoom / 3.0 {
            self.set_viewport(Viewport { centre: camera.centre.as_dvec2().round(), zoom, size: self.stage_size });
        }
    }

    /// Groups make a graph something to read, so one that is too large for that is shown from its top left.
    pub(crate) fn keep_groups_legible(&mut self) {
        let has_groups = self.graph().is_some_and(|scope| scope.graph.nodes().any(|node| *node.spec == GROUP));
        let is_too_small = has_groups && self.viewport().zoom < LEGIBLE_ZOOM;
        if let Some(bounds) = is_too_small.then(|| self.graph_bounds()).flatten() {
            let centre = (bounds.min + (self.stage_size / 2.0 - 16.0) / LEGIBLE_ZOOM).round();
            self.set_viewport(Viewport { centre, zoom: LEGIBLE_ZOOM, size: self.stage_size });
        }
    }

    pub(crate) fn fit_within(&mut self, max_zoom: f64) {
        let [least, _, greatest] = self.stage_kind().zoom_limits();
        let content = match self.stage_kind() {
            StageKind::Rules => None,
            StageKind::Graph => self.graph_bounds(),
            StageKind::Texture => self.texture_bounds(),
            StageKind::Timeline => self.preview_bounds(),
            StageKind::Curve => self.curve_bounds(),
            StageKind::Objects | StageKind::Game | StageKind::Script => self.scene_bounds(),
        };
        self.fit_timeline();
        let covered = self.covered_stage();
        let room = (self.stage_size - covered - FIT_MARGIN_PIXELS).max(DVec2::ONE);
        let zoom = content.map_or(1.0, |content| (room / content.size().max(DVec2::ONE)).min_element());
        let zoom = zoom.clamp(least, greatest.min(max_zoom));
        let centre = (content.unwrap_or_default().centre() + covered / 2.0 / zoom).round();
        self.set_viewport(Viewport { centre, zoom, size: self.stage_size });
    }

    /// How much of the stage's right and bottom a tab's own panels take.
    fn covered_stage(&self) -> DVec2 {
        match self.stage_kind() {
            StageKind::Timeline => DVec2::Y * (self.stage_size.y - self.timeline_top()),
            StageKind::Curve => DVec2::new(crate::curve::PRESETS_WIDTH, crate::curve::MOTION_HEIGHT),
            _ => DVec2::ZERO,
        }
    }

    /// Zoom follows the distance scrolled, however many events carry it, and the point under the pointer stays put.
    pub fn wheel(&mut self, at: DVec2, pixels: f64) {
        let ([least, greatest, _], before) = (self.stage_kind().zoom_limits(), self.viewport());
        let zoom = (before.zoom * wheel_factor(pixels)).clamp(least, greatest);
        let centre = before.to_content(at) - (at - before.size / 2.0) / zoom;
        self.set_viewport(Viewport { centre, zoom, ..before });
    }
}
