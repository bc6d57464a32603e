//! The scene view, which also edits a container's template.

mod objects;
mod physics;
mod stage;
mod symbols;
mod tools;
mod view;

pub(crate) use stage::{Stage, Stages};

use crate::Editor;
use pinwheel_draw::Body;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::types::{container, scene};
use pinwheel_model::{Asset, Code, Error, Id, ResolvedObject, Result};
use pinwheel_text::TextBlock;
use std::{collections::BTreeSet, rc::Rc};

pub type CheckedTexts = BTreeSet<TextBlock>;

impl Editor {
    pub(crate) fn stage(&self) -> Rc<Stage> {
        self.stage_of(self.holder())
    }

    pub(crate) fn stage_of(&self, holder: Option<&Asset>) -> Rc<Stage> {
        match holder {
            Some(holder) => self.stages.borrow_mut().get(&self.project, holder),
            None => Stage::new(&self.project, None).into(),
        }
    }

    pub(crate) fn require_holder(&self) -> Result<&Asset> {
        self.holder().ok_or_else(|| {
            Error::new(Code::SceneMissing, "The project has no scene.").hint("Add one with + in Assets.")
        })
    }

    pub(crate) fn is_editing_template(&self) -> bool {
        self.holder().is_some_and(|holder| holder.is(&container::TYPE))
    }

    /// What an object takes up in its own space.
    pub(crate) fn local_rect(&self, stage: &Stage, index: usize) -> Option<Rect> {
        let object = &stage.scene.objects[index];
        object
            .asset_type
            .shape
            .map(|shape| (shape.rect)(&object.values))
            .or_else(|| Some(stage.item(index)?.rect(&self.typesetter)))
    }

    pub(crate) fn world_corners(&self, stage: &Stage, index: usize) -> Option<[DVec2; 4]> {
        Some(self.local_rect(stage, index)?.corners().map(|corner| stage.scene.objects[index].world.point(corner)))
    }

    /// The sprites and texts at a world point, topmost first.
    pub(crate) fn drawn_at(&self, point: DVec2) -> Vec<Id> {
        let stage = self.stage();
        let hit = stage.list.items.iter().rev().filter(|item| item.contains(point, &self.typesetter));
        hit.map(|item| stage.scene.objects[item.id as usize].id.clone()).collect()
    }

    pub(crate) fn scene_bounds(&self) -> Option<Rect> {
        let stage = self.stage();
        let points = |(index, object): (usize, &ResolvedObject)| {
            self.world_corners(&stage, index).unwrap_or([object.world.position; 4])
        };
        Rect::around(stage.scene.objects.iter().enumerate().flat_map(points).filter(|point| point.is_finite()))
    }

    pub(crate) fn grid_size(&self) -> f64 {
        self.active_scene().map_or(32.0, |active| active.value(scene::GRID_SIZE).number())
    }

    pub fn snaps(&self) -> bool {
        match self.stage_kind() {
            crate::tabs::StageKind::Graph => self.snap_nodes,
            _ => self.active_scene().is_some_and(|active| active.value(scene::SNAP).is_on()),
        }
    }

    pub fn toggle_snap(&mut self) {
        match (self.stage_kind(), self.active_scene.clone()) {
            (crate::tabs::StageKind::Graph, _) => self.snap_nodes ^= true,
            (_, Some(active)) => drop(self.perform(pinwheel_model::Edit::set(&active, "snap", !self.snaps()))),
            (_, None) => {}
        }
    }

    /// To the grid if snapping is on, and otherwise to whole units.
    pub(crate) fn snapped(&self, point: DVec2) -> DVec2 {
        let step = match self.stage_kind() {
            _ if !self.snaps() => 1.0,
            crate::tabs::StageKind::Graph => crate::graph::GRID,
            _ => self.grid_size(),
        };
        (point / step).round() * step
    }

    /// Warns, once for each text in `checked`, of characters that its font cannot show.
    pub fn check_glyphs(&mut self, checked: &mut CheckedTexts) {
        let stage = self.stage();
        for item in &stage.list.items {
            let Body::Text(block) = &item.look.body else { continue };
            let is_loaded = block.font.as_ref().is_none_or(|font| self.typesetter.has_font(font));
            if self.is_previewing() || !is_loaded || !checked.insert(block.clone()) {
                continue;
            }
            let (missing, name) =
                (self.typesetter.missing_characters(block), &stage.scene.objects[item.id as usize].name);
            if !missing.is_empty() {
                self.console.warn(
                    &Error::new(Code::GlyphMissing, format!("The font of {name} cannot show {missing}."))
                        .hint("Choose a font that has these characters."),
                );
            }
        }
    }
}
