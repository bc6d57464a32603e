use crate::collider::Meeting;
use crate::difference::Gap;
use crate::{Collider, Key, MAX_DISTANCE, SKIN, Shape, Space};
use pinwheel_geometry::DVec2;

const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub key: Key,
    /// How far a ray or a sweep went; for a contact, the gap, which is negative for an overlap.
    pub distance: f64,
    /// Out of the collider that was hit.
    pub normal: DVec2,
    pub point: DVec2,
}

impl Space {
    /// What a circle meets along a line, nearest first; a radius of 0 makes it a ray.
    /// A collider that it starts in is met at a distance of 0.
    pub fn cast(
        &self,
        origin: DVec2,
        direction: DVec2,
        radius: f64,
        limit: f64,
        wanted: impl Fn(Key, &Collider) -> bool,
    ) -> Vec<Hit> {
        let disc = Shape::disc(origin, radius.clamp(0.0, MAX_DISTANCE));
        let direction = (direction / direction.abs().max_element()).try_normalize();
        let area = disc.bounds().filter(|area| area.size().is_finite() && limit >= 0.0);
        let Some((direction, area)) = direction.zip(area) else { return Vec::new() };
        // A ray must not slip between two flush colliders, and a circle must be able to roll along them.
        let (limit, skin) = (limit.min(MAX_DISTANCE), if radius > SKIN { SKIN } else { -ROUNDING });
        let meet = |(key, collider): (Key, &Collider)| {
            if disc.gap(DVec2::ZERO, &collider.shape)?.distance < -skin.abs() {
                return Some(Hit { key, distance: 0.0, normal: DVec2::ZERO - direction, point: origin });
            }
            let meeting = disc.sweep(DVec2::ZERO, direction, limit, skin, &collider.shape)?;
            let Gap { distance, normal } = meeting.gap;
            let point = origin + direction * distance - normal * meeting.moving.radius;
            Some(Hit { key, distance, normal: normal + 0.0, point })
        };
        let candidates = self.along(area, direction, limit).filter(|(key, collider)| wanted(*key, collider));
        let mut hits: Vec<_> = candidates.filter_map(meet).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }

    /// What a shape overlaps or touches, by key.
    pub fn overlapping(&self, shape: &Shape, wanted: impl Fn(Key, &Collider) -> bool) -> Vec<Key> {
        self.meetings(shape, ROUNDING, wanted).map(|(key, ..)| key).collect()
    }

    /// What a collider is in contact with, by key. Solids need only touch, but a trigger has to be entered,
    /// and a one-way collider counts only from the side that it blocks.
    pub fn contacts(&self, key: Key, wanted: impl Fn(Key, &Collider) -> bool) -> Vec<Hit> {
        let Some(own) = self.get(key) else { return Vec::new() };
        let meets = |other: Key, collider: &Collider| {
            other != key && own.layers.meet(collider.layers) && wanted(other, collider)
        };
        let counts = |(_, other, meeting): &(Key, &Collider, Meeting)| match own.is_solid_to(other) {
            true => own.faces(other, meeting.gap.normal),
            false => meeting.gap.distance < -SKIN,
        };
        let contacts = self.meetings(&own.shape, 2.0 * SKIN, meets).filter(counts);
        contacts.map(|(key, _, meeting)| meeting.hit(key, DVec2::ZERO)).collect()
    }

    fn meetings<'a>(
        &'a self,
        shape: &'a Shape,
        margin: f64,
        wanted: impl Fn(Key, &Collider) -> bool,
    ) -> impl Iterator<Item = (Key, &'a Collider, Meeting<'a>)> {
        let near = shape.bounds().into_iter().flat_map(move |area| self.within(area.grown(margin)));
        near.filter(move |(key, collider)| wanted(*key, collider)).filter_map(move |(key, collider)| {
            let meeting = shape.nearest(DVec2::ZERO, &collider.shape)?;
            (meeting.gap.distance <= margin).then_some((key, collider, meeting))
        })
    }
}
