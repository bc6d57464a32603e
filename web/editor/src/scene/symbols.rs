//! The icons and names that stand in for objects which draw nothing.

use super::Stage;
use super::view::MAX_OUTLINED;
use crate::overlay::{SYMBOL_HEIGHT, Symbol};
use crate::{Editor, icons};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::{container, particles};
use pinwheel_model::{AssetType, ResolvedObject};
use std::collections::HashMap;

/// More than this on screen could not be told apart anyway. Objects that are outlined as selected always get theirs.
const MAX_SYMBOLS: usize = 300;
/// More names than this would hide the scene.
const MAX_NAMED: usize = 16;
const BARE_SIZE: f64 = 16.0;

pub(super) fn is_symbol(asset_type: &AssetType) -> bool {
    asset_type.is(&particles::TYPE) || asset_type.schema.find("opacity").is_none()
}

/// What can be grabbed only by its symbol.
fn stands_alone(object: &ResolvedObject) -> bool {
    !object.is_container_content && (object.parent.is_none() || object.asset_type.is(&container::TYPE))
}

impl Editor {
    /// In a crowd, only the selection and what is attached to it have names. Placed containers and top-level objects
    /// keep an icon, and the rest give way.
    pub(super) fn symbols(&self) -> Vec<Symbol> {
        let (stage, viewport) = (self.stage(), self.viewport());
        let all = || stage.symbolic.iter().map(|&index| &stage.scene.objects[index]).filter(|object| object.active);
        let is_crowded = all().nth(MAX_NAMED).is_some();
        let sole = self.selection.first().filter(|_| self.selection.len() == 1).and_then(|id| stage.index_of(id));
        let family = sole.map(|index| match &stage.scene.objects[index] {
            attached if is_symbol(attached.asset_type) && !stands_alone(attached) => attached.parent.unwrap_or(index),
            _ => index,
        });
        let screen = Rect::centred(viewport.size / 2.0, viewport.size + 400.0);
        let (mut columns, mut symbols) = (HashMap::new(), Vec::<Symbol>::new());
        for object in all() {
            let is_selected = self.selection.contains(&object.id);
            let is_attached = family.is_some() && object.parent == family && !stands_alone(object);
            let is_named = !is_crowded || is_selected || is_attached;
            let is_spared = is_selected && self.selection.len() <= MAX_OUTLINED;
            if symbols.len() >= MAX_SYMBOLS && !is_spared || !is_named && !stands_alone(object) {
                continue;
            }
            let (label, size) =
                if is_named { self.symbol_label(&object.name) } else { (String::new(), DVec2::splat(BARE_SIZE)) };
            let (mut spot, column) = self.symbol_spot(&stage, object, size);
            if is_crowded {
                // It stays where it is when a click gives it its name, and beside the picture that it stands for.
                spot += dvec2(BARE_SIZE, -BARE_SIZE);
            }
            if screen.contains(spot) {
                let below: &mut f64 = columns.entry(column.round().to_array().map(|axis| axis as i64)).or_default();
                let mut rect = Rect::new(spot.round() + dvec2(0.0, *below), size);
                let avoids_others = is_named && self.selection.len() <= MAX_NAMED;
                let named = || symbols.iter().take_while(|_| avoids_others).filter(|other| !other.label.is_empty());
                while let Some(other) = named().find(|other| other.rect.overlaps(&rect)) {
                    rect = Rect::new(dvec2(rect.min.x, other.rect.max.y + 2.0), size);
                }
                *below += SYMBOL_HEIGHT + 2.0;
                symbols.push(Symbol {
                    id: object.id.clone(),
                    rect,
                    icon: icons::of_type(object.asset_type),
                    label,
                    is_selected,
                });
            }
        }
        symbols
    }

    /// One that sits exactly on a drawn parent stands beside it. Those with the same second point form a column.
    fn symbol_spot(&self, stage: &Stage, object: &ResolvedObject, size: DVec2) -> (DVec2, DVec2) {
        let viewport = self.viewport();
        let covered =
            object.parent.filter(|&parent| stage.item(parent).is_some() && object.position.xy() == DVec2::ZERO);
        let corners = covered.and_then(|parent| self.world_corners(stage, parent));
        match corners.and_then(|corners| Rect::around(corners.map(|corner| viewport.to_screen(corner)))) {
            Some(parent) if parent.max.x + size.x + 12.0 > viewport.size.x => {
                (dvec2(parent.max.x.min(viewport.size.x) - size.x - 6.0, parent.max.y + 8.0), parent.max)
            }
            Some(parent) => (dvec2(parent.max.x + 12.0, parent.min.y), parent.max),
            None => [viewport.to_screen(object.world.position) - SYMBOL_HEIGHT / 2.0; 2].into(),
        }
    }
}
