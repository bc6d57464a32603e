//! The colliders of a world, in a tree of bounding boxes.

use crate::{Collider, SKIN};
use parry2d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry2d_f64::partitioning::{Bvh, BvhNode};
use parry2d_f64::query::{Ray, RayCast};
use pinwheel_geometry::{DVec2, Rect};
use smallvec::SmallVec;

/// A small number of the caller's choosing. It decides ties.
pub type Key = u32;

/// A collider may move this far before the tree has to change.
const SLACK: f64 = 4.0;

#[derive(Default)]
pub struct Space {
    colliders: Vec<Option<(Collider, Rect)>>,
    tree: Bvh,
}

impl Space {
    /// Adds a collider, or replaces the one with this key.
    pub fn set(&mut self, key: Key, collider: Collider) {
        let bounds = collider.shape.bounds().filter(|bounds| bounds.size().is_finite());
        let Some(bounds) = bounds else { return self.remove(key) };
        if self.colliders.len() <= key as usize {
            self.colliders.resize_with(key as usize + 1, || None);
        }
        self.colliders[key as usize] = Some((collider, bounds));
        self.tree.reinsert_or_update_with_change_detection(Aabb::new(bounds.min, bounds.max), key, SLACK);
    }

    pub fn remove(&mut self, key: Key) {
        if self.colliders.get_mut(key as usize).and_then(Option::take).is_some() {
            self.tree.remove(key);
        }
    }

    pub fn get(&self, key: Key) -> Option<&Collider> {
        self.colliders.get(key as usize)?.as_ref().map(|(collider, _)| collider)
    }

    /// Those whose bounds reach `area`, by key.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Key, &Collider)> {
        let area = Aabb::new(area.min, area.max);
        self.matching(move |bounds| bounds.intersects(&area))
    }

    /// Those whose bounds `area` would pass on its way, by key.
    pub(crate) fn along(&self, area: Rect, direction: DVec2, limit: f64) -> impl Iterator<Item = (Key, &Collider)> {
        let (ray, half) = (Ray::new(area.centre(), direction), area.size() / 2.0 + SKIN);
        self.matching(move |bounds| Aabb::new(bounds.mins - half, bounds.maxs + half).intersects_local_ray(&ray, limit))
    }

    /// The tree's shape and its slack depend on its history, which sorting and the exact bounds hide.
    fn matching(&self, test: impl Fn(Aabb) -> bool) -> impl Iterator<Item = (Key, &Collider)> {
        let mut keys: SmallVec<[Key; 16]> = self.tree.leaves(|node: &BvhNode| test(node.aabb())).collect();
        keys.sort_unstable();
        keys.into_iter().filter_map(move |key| {
            let (collider, bounds) = self.colliders[key as usize].as_ref()?;
            test(Aabb::new(bounds.min, bounds.max)).then_some((key, collider))
        })
    }
}
