use super::Physics;
use super::units::{finite, sane, within};
use crate::objects::Objects;
use pinwheel_collision::{Collider, MAX_DISTANCE, Shape};
use pinwheel_geometry::{DVec2, Figure, Pose};
use pinwheel_logic::{Collision, Filter, Ray, Touch};
use pinwheel_model::Handle;
use std::collections::BTreeSet;

impl Physics {
    fn admits(&self, objects: &Objects, filter: Filter) -> impl Fn(u32, &Collider) -> bool {
        let body = filter.ignored.and_then(|ignored| self.carrier(objects, ignored.index));
        move |key, collider| {
            let is_ignored = |ignored: Handle| {
                objects.lineage(key).any(|above| above == ignored.index)
                    || (body.is_some() && self.colliders[&key].role.carrier == body)
            };
            collider.layers.own & filter.layers != 0
                && (filter.triggers || !collider.is_trigger)
                && !filter.ignored.is_some_and(is_ignored)
        }
    }

    pub fn cast(&mut self, objects: &Objects, ray: Ray, filter: Filter) -> Vec<Touch> {
        self.place_bodies(objects);
        let (radius, heading) = (within(ray.radius, MAX_DISTANCE), ray.direction.map(|axis| within(axis, f64::MAX)));
        let hits = self.space.cast(finite(ray.origin), heading, radius, ray.distance, self.admits(objects, filter));
        hits.into_iter().map(|hit| self.touch(hit)).collect()
    }

    pub fn overlapping(&mut self, objects: &Objects, figure: &Figure, pose: &Pose, filter: Filter) -> Vec<Handle> {
        self.place_bodies(objects);
        let shape = match figure {
            Figure::Circle(radius) => Shape::disc(finite(pose.position), within(*radius, MAX_DISTANCE).max(0.0)),
            Figure::Box(size) => Shape::new(&Figure::Box(finite(*size))).placed(&sane(*pose)),
            other => Shape::new(other).placed(&sane(*pose)),
        };
        let found = self.space.overlapping(&shape, self.admits(objects, filter));
        BTreeSet::from_iter(found.iter().map(|key| self.colliders[key].role.object)).into_iter().collect()
    }

    pub fn touching(&mut self, objects: &Objects, object: Handle, filter: Filter) -> Vec<Collision> {
        let own = self.colliders_of(objects, object);
        let mut found = Vec::from_iter(own.into_iter().flat_map(|key| self.contacts_of(objects, key)));
        let admits = self.admits(objects, filter);
        found.retain(|Collision { other, .. }| {
            self.space.get(other.collider.index).is_some_and(|collider| admits(other.collider.index, collider))
        });
        found
    }

    /// `None` for an object without colliders.
    pub fn covers(&mut self, objects: &Objects, object: Handle, point: DVec2) -> Option<bool> {
        let own = Some(self.colliders_of(objects, object)).filter(|own| !own.is_empty())?;
        self.place(objects, &own);
        Some(!self.space.overlapping(&Shape::point(finite(point)), |key, _| own.contains(&key)).is_empty())
    }
}
