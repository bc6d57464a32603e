use super::physics::is_sketched;
use crate::Editor;
use crate::overlay::{Overlay, Pen, SYMBOL_HEIGHT};
use crate::run::Run;
use pinwheel_draw::{DrawList, Item};
use pinwheel_geometry::{DVec2, Rect};
use std::{collections::HashMap, sync::Arc};

/// A larger selection gets one outline around all of it.
pub(super) const MAX_OUTLINED: usize = 500;
const MIN_GRID_PIXELS: f64 = 14.0;

impl Editor {
    pub(crate) fn scene_picture(&self, pixel_ratio: f64) -> DrawList {
        let list = self.stage().list.clone();
        let Some(running) = self.run.as_ref().map(Run::picture) else {
            return self.over_grid(&list, list.items.iter().cloned(), pixel_ratio);
        };
        // The copy of a run's objects has no past, so sources take theirs from the game's picture.
        let emissions = running.items.iter().filter_map(|item| item.emission.as_ref());
        let by_seed = HashMap::<_, _>::from_iter(emissions.map(|emission| (emission.seed, emission)));
        let items = list.items.iter().filter_map(|item| match &item.emission {
            Some(still) => Some(Item { emission: Some(Arc::clone(by_seed.get(&still.seed)?)), ..item.clone() }),
            None => Some(item.clone()),
        });
        DrawList { seconds: running.seconds, ..self.over_grid(&list, items, pixel_ratio) }
    }

    pub(crate) fn over_grid(&self, list: &DrawList, items: impl Iterator<Item = Item>, pixel_ratio: f64) -> DrawList {
        let viewport = self.viewport();
        let (visible, pixel) = (viewport.visible(), 1.0 / (viewport.zoom * pixel_ratio));
        let spacing =
            self.grid_size() * (MIN_GRID_PIXELS / (self.grid_size() * viewport.zoom)).log2().ceil().max(0.0).exp2();
        let is_light = list.background.to_be_bytes().iter().map(|&channel| u32::from(channel)).sum::<u32>() > 420;
        let (ink, look) = (if is_light { 0 } else { 0xffffff }, Arc::default());
        let lines = (0..2).flat_map(|axis| {
            let (first, last) =
                ((visible.min[axis] / spacing).ceil() as i64, (visible.max[axis] / spacing).floor() as i64);
            (first..=last).map(move |line| {
                let mut rect = visible;
                rect.min[axis] += ((line as f64 * spacing - visible.min[axis]) / pixel).round() * pixel;
                rect.max[axis] = rect.min[axis] + pixel;
                (rect, if line == 0 { 0.14 } else { 0.045 })
            })
        });
        let grid = lines.map(|(rect, opacity)| Item::covering(rect, ink, opacity, Arc::clone(&look)));
        DrawList { items: grid.chain(items).collect(), camera: None, ..*list }
    }

    pub(crate) fn scene_overlay(&self) -> Overlay {
        let (stage, viewport) = (self.stage(), self.viewport());
        let on_screen = |corners: [DVec2; 4]| corners.map(|corner| viewport.to_screen(corner));
        let mut overlay = Overlay { symbols: self.symbols(), ..Overlay::default() };
        if self.is_editing_template() {
            let origin = viewport.to_screen(DVec2::ZERO);
            [DVec2::X, DVec2::Y]
                .into_iter()
                .for_each(|axis| overlay.line([origin - axis * 14.0, origin + axis * 14.0], Pen::Guide));
        }
        for symbol in overlay.symbols.clone().into_iter().filter(|symbol| !symbol.label.is_empty()) {
            let parent = stage
                .get(&symbol.id)
                .and_then(|object| object.parent)
                .map(|parent| stage.scene.objects[parent].world.position);
            parent.into_iter().for_each(|parent| {
                overlay.line([symbol.rect.min + SYMBOL_HEIGHT / 2.0, viewport.to_screen(parent)], Pen::Link)
            });
        }
        let (mut crowd, mut is_selected) = (Vec::new(), vec![false; stage.scene.objects.len()]);
        self.selection.iter().filter_map(|id| stage.index_of(id)).for_each(|index| is_selected[index] = true);
        self.draw_squares(&mut overlay);
        self.sketch_physics(&mut overlay);
        for (index, object) in stage.scene.objects.iter().enumerate().filter(|(_, object)| !is_sketched(object)) {
            let outline =
                object.asset_type.shape.filter(|_| object.active).and_then(|shape| (shape.outline)(&object.values));
            let outline = outline.map(|outline| Pen::Outline { color: outline.color, dashed: outline.dashed });
            let Some(pen) = is_selected[index].then_some(Pen::Selected).or(outline) else { continue };
            let content = || {
                stage
                    .scene
                    .subtree(index)
                    .filter(|&inner| stage.item(inner).is_some())
                    .filter_map(|inner| self.world_corners(&stage, inner))
            };
            let corners =
                self.world_corners(&stage, index).or_else(|| Some(Rect::around(content().flatten())?.corners()));
            match corners {
                Some(corners) if pen == Pen::Selected && self.selection.len() > MAX_OUTLINED => crowd.extend(corners),
                Some(corners) if Rect::around(corners).is_some_and(|bounds| bounds.overlaps(&viewport.visible())) => {
                    overlay.outline(on_screen(corners), pen)
                }
                _ => {}
            }
        }
        if let Some(bounds) = Rect::around(crowd) {
            overlay.outline(on_screen(bounds.corners()), Pen::Selected);
        }
        if let Some((gizmo, _, has_size)) = self.gizmo() {
            overlay.handles.extend(gizmo.shown_handles(&viewport).into_iter().filter(|_| has_size));
            overlay.line(gizmo.knob(&viewport), Pen::Selected);
            overlay.knob = Some(gizmo.knob(&viewport)[1]);
        }
        if let Some(footprint) = self.feedback.footprint {
            overlay.outline(on_screen(footprint), if self.feedback.is_refused { Pen::Refused } else { Pen::Selected });
        }
        overlay
    }
}
