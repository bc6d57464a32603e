//! How one object is drawn, given what its parents hand down.

use crate::looks::{Paint, paint, painter_of};
use crate::{Camera, Emission, Item, ObjectView, SceneView};
use pinwheel_geometry::{DVec2, Pose, Rect, Vec2, clip_convex};
use pinwheel_model::types::{camera, character, clip, grid, particles, placeable};
use pinwheel_model::{Id, Value};
use std::{collections::BTreeMap, sync::Arc};

/// What an object hands down to its children.
#[derive(Clone, PartialEq)]
pub(crate) struct Inherited {
    pub pose: Pose,
    pub z: f64,
    opacity: f32,
    continuity: u32,
    clip: Option<Arc<[Vec2]>>,
    /// Of a grid.
    square_size: Option<f32>,
}

pub(crate) struct Shown {
    pub own: Inherited,
    pub item: Option<Item>,
    pub camera: Option<Camera>,
    /// Its z within its parent's family, if it sorts with its parent.
    pub family_z: Option<f64>,
}

/// Objects that follow their asset share its values, and so one paint. It holds only while no values change.
#[derive(Default)]
pub(crate) struct Paints(BTreeMap<*const Value, Arc<Paint>>);

pub(crate) fn source_of<'a>(view: &'a dyn SceneView, object: &ObjectView) -> Option<(&'a Id, Arc<Emission>)> {
    object.asset_type.is(&particles::TYPE).then(|| view.source(object.id)).flatten()
}

impl Paints {
    /// `source` is the asset of a particle source, which is not drawn without it.
    pub fn of(&mut self, view: &dyn SceneView, object: &ObjectView, source: Option<&Id>) -> Option<&Arc<Paint>> {
        let is_source = object.asset_type.is(&particles::TYPE);
        let painter = painter_of(object.asset_type).filter(|_| is_source == source.is_some())?;
        Some(self.0.entry(object.values.as_ptr()).or_insert_with(|| {
            let mut paint = paint(view.project(), object.asset_type, painter, object.values);
            if object.asset_type.is(&character::TYPE) {
                paint = paint.of_actor(view.project(), object.asset_id, object.values);
            }
            source.into_iter().fold(paint, |paint, asset| paint.of_source(view.project(), asset, object.values)).into()
        }))
    }
}

impl Inherited {
    pub const TOP: Self =
        Self { pose: Pose::IDENTITY, z: 0.0, opacity: 1.0, continuity: 0, clip: None, square_size: None };

    pub fn show(&self, object: &ObjectView, paint: Option<&Paint>, emission: Option<Arc<Emission>>) -> Shown {
        let (layer, values) = (paint.map_or(0.0, |paint| paint.layer), &**object.values);
        let pose = self.pose.child(object.position.truncate(), object.transform);
        let own = Inherited {
            pose,
            z: self.z + object.position.z + layer,
            opacity: self.opacity * paint.map_or(1.0, |paint| paint.opacity),
            continuity: self.continuity.wrapping_add(object.continuity),
            clip: match object.asset_type.is(&clip::TYPE) {
                true => Some(narrowed(self.clip.as_deref(), &pose, placeable::pair(values, clip::SIZE))),
                false => self.clip.clone(),
            },
            square_size: object.asset_type.is(&grid::TYPE).then(|| values[grid::SQUARE_SIZE].number() as f32),
        };
        Shown {
            item: paint.and_then(|paint| own.item(object.id, paint, paint.size_on(self.square_size), emission)),
            camera: object.asset_type.is(&camera::TYPE).then(|| Camera {
                centre: pose.position.as_vec2(),
                size: placeable::pair(values, camera::SIZE).as_vec2(),
                zoom: values[camera::ZOOM].number() as f32,
                continuity: own.continuity.wrapping_add(object.id.rotate_right(12)),
            }),
            family_z: paint.filter(|paint| paint.sorts_with_parent).map(|_| object.position.z + layer),
            own,
        }
    }

    fn item(&self, id: u32, paint: &Paint, size: Vec2, emission: Option<Arc<Emission>>) -> Option<Item> {
        let (position, scale) = (self.pose.position.as_vec2(), self.pose.scale as f32);
        let is_clipped_away = self.clip.as_ref().is_some_and(|clip| clip.len() < 3);
        (position.is_finite() && scale.is_finite() && !is_clipped_away).then(|| Item {
            id,
            continuity: self.continuity,
            position,
            degrees: self.pose.degrees() as f32,
            scale,
            flipped: self.pose.flipped,
            size,
            color: paint.color,
            opacity: self.opacity,
            clip: self.clip.clone(),
            look: paint.look.clone(),
            emission,
        })
    }
}

fn narrowed(outer: Option<&[Vec2]>, pose: &Pose, size: DVec2) -> Arc<[Vec2]> {
    let own = Rect::centred(DVec2::ZERO, size).corners().map(|corner| pose.point(corner));
    let outer = outer.map_or_else(|| own.to_vec(), |outer| outer.iter().copied().map(Vec2::as_dvec2).collect());
    clip_convex(&outer, &own).iter().copied().map(DVec2::as_vec2).collect()
}
