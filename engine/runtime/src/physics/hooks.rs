//! What Rapier has to be told during a step: which one-way colliders hold, and which corners are only seams.

use super::Physics;
use super::colliders::Collider;
use super::units::to_units;
use crate::TICK_SECONDS;
use crate::objects::Objects;
use pinwheel_collision::Space;
use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::Handle;
use rapier2d::prelude::{ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};
use std::collections::{BTreeMap, BTreeSet};

/// In units: how deep a body may rest in what holds it.
const SLACK: f64 = 1.0;
/// In units: farther than Rapier looks ahead for contacts.
const MARGIN: f64 = 8.0;
/// In units a step. Rapier may sweep a faster body, and would stop it at every seam.
const BRISK: f64 = 1.0;

pub(super) fn pair(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

struct Hooks<'a> {
    space: &'a Space,
    colliders: &'a BTreeMap<u32, Collider>,
    one_ways: &'a BTreeSet<u32>,
    held: &'a BTreeSet<[u32; 2]>,
    skimmed: BTreeSet<[u32; 2]>,
}

/// Whether a collider can carry on the surface of another, for a body that slides along it.
fn is_ground(
    colliders: &BTreeMap<u32, Collider>,
    held: &BTreeSet<[u32; 2]>,
    key: u32,
    body: u32,
    space: &Space,
) -> bool {
    let is_solid = space.get(key).zip(space.get(body)).is_some_and(|(ground, own)| {
        ground.is_solid_to(own) && (ground.one_way.is_none() || held.contains(&pair(key, body)))
    });
    is_solid && !colliders[&key].role.is_dynamic
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [a, b] = [context.collider1, context.collider2].map(|handle| context.colliders[handle].user_data as u32);
        let is_one_way = self.one_ways.contains(&a) || self.one_ways.contains(&b);
        let meets = (!is_one_way || self.held.contains(&pair(a, b))) && !self.skimmed.contains(&pair(a, b));
        meets.then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let sides = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let Some(contact) = context.rigid_mut().filter(|contact| !contact.solver_contacts.is_empty()) else { return };
        let ground = usize::from(self.colliders[&(sides[0].user_data as u32)].role.is_dynamic);
        let [ground_key, body_key] = [ground, 1 - ground].map(|side| sides[side].user_data as u32);
        let part = [contact.manifold.subshape1, contact.manifold.subshape2][ground] as usize;
        let Some(piece) = self.space.get(ground_key).and_then(|ground| ground.shape.pieces.get(part)) else { return };
        let normal = contact.normal.as_dvec2() * [1.0, -1.0][ground];
        let bounds = sides[1 - ground].compute_aabb();
        let (near, centre) =
            (Rect::between(to_units(bounds.mins), to_units(bounds.maxs)).grown(MARGIN), to_units(bounds.center()));
        if !piece.points.iter().any(|&corner| near.contains(corner)) {
            return;
        }
        if self
            .space
            .seam(piece, normal, centre, |key, _| is_ground(self.colliders, self.held, key, body_key, self.space))
            .is_some()
        {
            contact.solver_contacts.clear();
        }
    }
}

impl Physics {
    pub(super) fn step_rapier(&mut self, objects: &Objects) {
        if !self.one_ways.is_empty() {
            self.place_bodies(objects);
            self.held = self.holds(objects);
        }
        let skimmed = self.skims(objects);
        let Self { rapier, space, colliders, one_ways, held, .. } = self;
        let hooks = Hooks { space, colliders, one_ways, held, skimmed };
        rapier.step_with_events(&hooks, &());
    }

    pub fn ignore_one_way(&mut self, objects: &Objects, object: Handle, seconds: f64) {
        self.dropping.remove(&object);
        self.dropping.extend((seconds > 0.0).then_some((object, seconds / TICK_SECONDS)));
        for body in objects.subtree(object.index).iter().filter_map(|owner| self.bodies.get(owner)) {
            self.rapier.wake_up(body.rapier, true);
        }
    }

    pub(super) fn is_dropping(&self, objects: &Objects, index: u32) -> bool {
        !self.dropping.is_empty()
            && objects.lineage(index).any(|above| self.dropping.contains_key(&objects.handle(above)))
    }

    /// How far a collider is about to go, if nothing acts on its body.
    fn stride_of(&self, key: u32) -> DVec2 {
        let body = self.colliders[&key].role.carrier.map(|owner| &self.rapier.bodies[self.bodies[&owner].rapier]);
        let stride = body.map(|body| match body.is_kinematic() {
            true => to_units(body.next_position().translation - body.translation()),
            false => to_units(body.linvel()) * TICK_SECONDS,
        });
        stride.unwrap_or_default()
    }

    fn dynamic_solids(&self) -> impl Iterator<Item = u32> {
        let is_wanted = |(_, collider): &(&u32, &Collider)| collider.role.is_dynamic && collider.rapier.is_some();
        self.colliders.iter().filter(is_wanted).map(|(&key, _)| key)
    }

    fn holds(&self, objects: &Objects) -> BTreeSet<[u32; 2]> {
        let mut held = BTreeSet::new();
        for key in self.dynamic_solids() {
            let (Some(own), stride) = (self.space.get(key), self.stride_of(key)) else { continue };
            let area = own.shape.bounds().unwrap_or_default().grown(stride.length() + MARGIN);
            for (other_key, other) in self.space.within(area) {
                if own.one_way.or(other.one_way).is_none() || other_key == key || !own.is_solid_to(other) {
                    continue;
                }
                let (their_stride, before) = (self.stride_of(other_key), self.held.contains(&pair(key, other_key)));
                // The space has a kinematic body where the step will end, which may be inside what it lifts.
                let (motion, slack) = (stride - their_stride, SLACK + their_stride.length());
                let drops = |key, platform: &pinwheel_collision::Collider| {
                    platform.one_way.is_some() && self.is_dropping(objects, key)
                };
                let holds = other.holds_up(&own.shape, motion, slack, before)
                    && own.holds_up(&other.shape, -motion, slack, before);
                held.extend((holds && !drops(key, other) && !drops(other_key, own)).then_some(pair(key, other_key)));
            }
        }
        held
    }

    /// The pairs in which a brisk body is about to pass over a seam.
    fn skims(&mut self, objects: &Objects) -> BTreeSet<[u32; 2]> {
        let is_brisk = |body: &rapier2d::prelude::RigidBody| {
            (to_units(body.linvel()) * TICK_SECONDS).length_squared() > BRISK * BRISK && body.is_dynamic()
        };
        let brisk =
            self.rapier.active_bodies().filter(|(_, body)| is_brisk(body)).flat_map(|(_, body)| body.colliders());
        let brisk = Vec::from_iter(brisk.map(|&handle| self.rapier.colliders[handle].user_data as u32));
        self.place(objects, &brisk);
        let skims = brisk.into_iter().flat_map(|key| {
            let is_ground = |other, _: &_| is_ground(&self.colliders, &self.held, other, key, &self.space);
            self.space
                .skimmed(key, self.stride_of(key), SLACK, is_ground)
                .into_iter()
                .map(move |other| pair(key, other))
        });
        skims.collect()
    }
}
