//! Who touches whom, sorted into enter, stay and exit for the objects that listen.

use super::Physics;
use super::units::{UNITS_PER_METRE, to_units};
use crate::objects::Objects;
use pinwheel_collision::{Hit, SKIN};
use pinwheel_geometry::DVec2;
use pinwheel_logic::{Collision, Event, Touch};
use pinwheel_model::Handle;
use rapier2d::prelude::{ColliderHandle, ContactPair};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In units. Bodies never rest exactly flush, so a touch begins within the first and lasts up to the second.
const TOUCH: [f64; 2] = [0.25, 1.0];
/// In units a second. A body that is near and closing faster has its impact still before it.
const CLOSING: f64 = 1.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Contacts(BTreeMap<Handle, Listener>);

#[derive(Default, Serialize, Deserialize)]
struct Listener {
    /// In the order of [`pair`].
    touching: Vec<Collision>,
    /// This tick's, while they are gathered.
    found: Vec<Collision>,
    /// Enter, stay and exit.
    events: [Vec<Collision>; 3],
    /// Its own, until any part comes, goes or changes.
    #[serde(skip)]
    colliders: Option<Vec<u32>>,
}

fn pair(collision: &Collision) -> (Handle, Handle) {
    (collision.own_collider, collision.other.collider)
}

fn is_among(sorted: &[Collision], wanted: (Handle, Handle)) -> bool {
    sorted.binary_search_by_key(&wanted, pair).is_ok()
}

impl Contacts {
    pub fn forget_colliders(&mut self) {
        self.0.values_mut().for_each(|listener| listener.colliders = None);
    }

    pub fn forget_events(&mut self) {
        self.0.values_mut().flat_map(|listener| &mut listener.events).for_each(Vec::clear);
    }
}

impl Listener {
    /// A pair that several steps found has the first one's point and normal, and the impulse of all.
    fn sort_out(&mut self) {
        self.found.sort_by_key(pair);
        self.found.dedup_by(|later, first| {
            let is_same = pair(later) == pair(first);
            first.impulse += if is_same { later.impulse } else { 0.0 };
            is_same
        });
        for collision in &self.found {
            self.events[usize::from(is_among(&self.touching, pair(collision)))].push(*collision);
        }
        self.events[2].extend(self.touching.iter().filter(|before| !is_among(&self.found, pair(before))));
        std::mem::swap(&mut self.touching, &mut self.found);
        self.found.clear();
    }
}

impl Physics {
    pub fn collisions(&self, owner: Handle, event: Event) -> &[Collision] {
        let kind = [Event::CollisionEnter, Event::CollisionStay].iter().position(|kind| *kind == event).unwrap_or(2);
        self.contacts.0.get(&owner).map_or(&[], |listener| &listener.events[kind])
    }

    /// The `listeners` are in order.
    pub(super) fn begin_contacts(&mut self, listeners: &[Handle]) {
        let known = &mut self.contacts.0;
        if !known.keys().eq(listeners) {
            *known = listeners.iter().map(|owner| (*owner, known.remove(owner).unwrap_or_default())).collect();
        }
    }

    pub(super) fn gather_solver_contacts(&mut self, objects: &Objects) {
        let mut contacts = std::mem::take(&mut self.contacts);
        for (&owner, Listener { touching, found, colliders, .. }) in &mut contacts.0 {
            for &key in colliders.get_or_insert_with(|| self.colliders_of(objects, owner)).iter() {
                found.extend(self.solver_contacts(key, touching));
            }
        }
        self.contacts = contacts;
    }

    pub(super) fn finish_contacts(&mut self, objects: &Objects, has_stepped: bool) {
        let mut contacts = std::mem::take(&mut self.contacts);
        for (&owner, listener) in &mut contacts.0 {
            for &key in listener.colliders.get_or_insert_with(|| self.colliders_of(objects, owner)).iter() {
                listener.found.extend(self.exact_contacts(objects, key, false));
            }
            let lasting = listener.touching.iter().filter(|collision| !has_stepped && self.is_solved(pair(collision)));
            listener.found.extend(lasting.map(|collision| Collision { impulse: 0.0, ..*collision }));
            listener.sort_out();
        }
        self.contacts = contacts;
    }

    /// Whether both still exist, and it is for Rapier to say if they touch.
    fn is_solved(&self, (own, other): (Handle, Handle)) -> bool {
        let role = |handle: Handle| Some(self.colliders.get(&handle.index)?.role).filter(|role| role.handle == handle);
        let solved = |(own, other): (super::colliders::Role, super::colliders::Role)| {
            (own.is_dynamic || other.is_dynamic) && !own.is_trigger && !other.is_trigger
        };
        role(own).zip(role(other)).is_some_and(solved)
    }

    pub(super) fn touch(&self, Hit { key, distance, normal, point }: Hit) -> Touch {
        let role = self.colliders[&key].role;
        Touch { object: role.object, collider: role.handle, point, normal, distance }
    }

    /// All that a collider touches now.
    pub(super) fn contacts_of(&mut self, objects: &Objects, key: u32) -> Vec<Collision> {
        let mut found = self.exact_contacts(objects, key, !self.unstepped.is_empty());
        found.extend(self.solver_contacts(key, &[]));
        found.sort_by_key(pair);
        found
    }

    /// `with_unstepped` adds the pairs that are Rapier's, but that it has not yet seen.
    fn exact_contacts(&mut self, objects: &Objects, key: u32, with_unstepped: bool) -> Vec<Collision> {
        let own = self.colliders[&key].role;
        if own.is_dynamic && self.triggers.is_empty() && !with_unstepped {
            return Vec::new();
        }
        self.place_bodies(objects);
        let is_wanted = |other_key: u32, _: &_| {
            let other = self.colliders[&other_key].role;
            let is_unseen = with_unstepped && [key, other_key].iter().any(|key| self.unstepped.contains(key));
            other.object != own.object && (is_unseen || !self.is_solved((own.handle, other.handle)))
        };
        let is_passed = |hit: &Hit| {
            let drops =
                |platform: u32, faller: u32| self.one_ways.contains(&platform) && self.is_dropping(objects, faller);
            !own.is_trigger
                && (drops(hit.key, key) || drops(key, hit.key) || self.is_passing_through(objects, key, hit))
        };
        let hits = self.space.contacts(key, is_wanted).into_iter().filter(|hit| !is_passed(hit));
        hits.map(|hit| Collision { own_collider: own.handle, other: self.touch(hit), impulse: 0.0 }).collect()
    }

    /// Whether a solid is inside a one-way collider, or the other way round, without being held by it.
    fn is_passing_through(&self, objects: &Objects, key: u32, hit: &Hit) -> bool {
        let is_one_way = self.one_ways.contains(&key) || self.one_ways.contains(&hit.key);
        is_one_way
            && hit.distance < -SKIN
            && !self.colliders[&hit.key].role.is_trigger
            && !self.held.contains(&super::hooks::pair(key, hit.key))
            && !self.has_walked_onto(objects, key, hit.key)
            && !self.has_walked_onto(objects, hit.key, key)
    }

    fn solver_contacts(&self, key: u32, before: &[Collision]) -> impl Iterator<Item = Collision> {
        let collider = &self.colliders[&key];
        let pairs = collider.rapier.into_iter().flat_map(|own| {
            self.rapier
                .contact_pairs_with(own)
                .filter(|pair| pair.has_any_active_contact())
                .map(move |pair| (own, pair))
        });
        pairs.filter_map(move |(own, pair)| {
            let other =
                self.rapier.colliders.get(if pair.collider1 == own { pair.collider2 } else { pair.collider1 })?;
            let other = self.colliders[&(other.user_data as u32)].role;
            let has_touched = is_among(before, (collider.role.handle, other.handle));
            let (hit, impulse) = self.measure(pair, own, collider.role.is_dynamic && other.is_dynamic)?;
            let is_near = hit.distance <= TOUCH[usize::from(has_touched)];
            let touches = impulse > 0.0 || (is_near && (has_touched || !self.is_closing(pair, own, &hit)));
            let Hit { point, normal, distance, .. } = hit;
            let other = Touch { object: other.object, collider: other.handle, point, normal, distance };
            touches.then_some(Collision { own_collider: collider.role.handle, other, impulse })
        })
    }

    /// Where a pair is nearest, as `own` sees it, and the impulse between the two in the last step.
    fn measure(&self, pair: &ContactPair, own: ColliderHandle, are_both_dynamic: bool) -> Option<(Hit, f64)> {
        let (is_first, mut impulse, mut nearest) = (pair.collider1 == own, 0.0, None::<Hit>);
        for manifold in pair.manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty()) {
            let (data, mut sum, mut weights, mut distance) = (&manifold.data, DVec2::ZERO, 0.0, f64::MAX);
            for contact in &data.solver_contacts {
                let (first, second) = data.solver_contact_world_points(contact, &self.rapier.bodies);
                let now = (second - first).dot(data.normal);
                // A body that a character pushed may have left within the step. Between two bodies, `dist` can be old.
                let gap = f64::from(if are_both_dynamic { now } else { now.min(contact.dist) }) * UNITS_PER_METRE;
                let borne = f64::from(manifold.points[contact.contact_indices()[0] as usize].data.impulse);
                let weight = if borne > 0.0 || gap <= TOUCH[1] { 1.0 } else { 1e-9 };
                sum += to_units(if is_first { second } else { first }) * weight;
                (weights, distance, impulse) = (weights + weight, distance.min(gap), impulse + borne * UNITS_PER_METRE);
            }
            if nearest.is_none_or(|nearest| distance < nearest.distance) {
                let normal = data.normal.as_dvec2() * if is_first { -1.0 } else { 1.0 } + 0.0;
                nearest = Some(Hit { key: 0, distance, normal, point: sum / weights });
            }
        }
        Some((nearest?, impulse))
    }

    fn is_closing(&self, pair: &ContactPair, own: ColliderHandle, hit: &Hit) -> bool {
        let velocity = |collider: ColliderHandle| {
            let body = self.rapier.colliders[collider].parent().map(|body| &self.rapier.bodies[body]);
            let velocity = body.map(|body| to_units(body.velocity_at_point(super::units::to_metres(hit.point))));
            velocity.unwrap_or_default() * if collider == own { 1.0 } else { -1.0 }
        };
        (velocity(pair.collider1) + velocity(pair.collider2)).dot(hit.normal) < -CLOSING
    }
}
