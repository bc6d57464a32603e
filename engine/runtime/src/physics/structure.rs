//! Adds and removes Rapier's bodies and colliders as objects come and go.

use super::{Body, Collider, Physics, Placement, isometry};
use crate::objects::Objects;
use pinwheel_logic::Handle;
use pinwheel_model::types::{collider, rigidbody};
use pinwheel_model::{Slot, Value};
use rapier2d::prelude::{CoefficientCombineRule, ColliderBuilder, RigidBodyBuilder};
use std::collections::{BTreeMap, BTreeSet};

/// What the active objects ask for.
#[derive(Default)]
struct Wanted {
    /// Each owner with its rigidbody, parents first.
    bodies: Vec<(Handle, Handle)>,
    /// Each collider with the owner of the nearest rigidbody above it.
    colliders: BTreeMap<Handle, Option<Handle>>,
    idle_rigidbodies: Vec<u32>,
}

fn wanted(objects: &Objects) -> Wanted {
    let (mut wanted, mut owners) = (Wanted::default(), vec![None]);
    let rigidbody_of = |owner: u32| {
        let is_rigidbody = |child: &&u32| {
            objects.record(**child).asset_type.is(&rigidbody::TYPE) && objects.record(**child).is_enabled()
        };
        objects.record(owner).children.iter().find(is_rigidbody).copied()
    };
    for object in objects.walk_active() {
        let handle = objects.handle(object.index);
        owners.truncate(object.depth + 1);
        let own =
            rigidbody_of(object.index).inspect(|&rigidbody| wanted.bodies.push((handle, objects.handle(rigidbody))));
        let owner = own.map(|_| handle).or(owners[object.depth]);
        owners.push(owner);
        if object.record.asset_type.is(&collider::TYPE) {
            wanted.colliders.insert(handle, owner);
        }
        if object.record.asset_type.is(&rigidbody::TYPE)
            && objects.parents[object.index as usize].and_then(rigidbody_of) != Some(object.index)
        {
            wanted.idle_rigidbodies.push(object.index);
        }
    }
    wanted
}

impl Physics {
    pub fn follow_structure(&mut self, objects: &Objects, warn: &mut dyn FnMut(String)) {
        let seen = self.seen_version.replace(objects.structure_version);
        if seen == Some(objects.structure_version) {
            return;
        }
        let wanted = wanted(objects);
        for &idle in wanted.idle_rigidbodies.iter().filter(|_| seen.is_none()) {
            warn(format!(
                "{} does nothing: a rigidbody needs a parent, and each parent takes only one.",
                objects.record(idle).name
            ));
        }

        let rigidbodies: BTreeMap<_, _> = wanted.bodies.iter().copied().collect();
        for (_, body) in self.bodies.extract_if(.., |owner, body| rigidbodies.get(owner) != Some(&body.rigidbody)) {
            self.rapier.remove_body(body.rapier);
        }
        let mut reweigh = BTreeSet::new();
        let rapier = &self.rapier;
        let is_gone = |object: &Handle, collider: &mut Collider| {
            wanted.colliders.get(object) != Some(&collider.owner) || !rapier.colliders.contains(collider.rapier)
        };
        for (_, collider) in self.colliders.extract_if(.., is_gone).collect::<Vec<_>>() {
            self.rapier.remove_collider(collider.rapier);
            reweigh.extend(collider.owner);
        }

        for &(owner, rigidbody) in &wanted.bodies {
            self.bodies.entry(owner).or_insert_with(|| {
                reweigh.insert(owner);
                let agreed = objects.world_pose(owner.index);
                let rapier = self
                    .rapier
                    .insert_body(body_builder(&objects.record(rigidbody.index).values).pose(isometry(&agreed)));
                Body { rapier, rigidbody, agreed }
            });
        }
        for (object, owner) in wanted.colliders {
            self.colliders.entry(object).or_insert_with(|| {
                reweigh.extend(owner);
                let placed = Placement::of(objects, object, owner);
                let builder =
                    collider_builder(&objects.record(object.index).values, &placed).user_data(object.index.into());
                Collider {
                    rapier: self.rapier.insert_collider(builder, owner.map(|owner| self.bodies[&owner].rapier)),
                    owner,
                    placed,
                }
            });
        }
        self.owners = wanted.bodies.into_iter().map(|(owner, _)| owner).collect();
        reweigh.into_iter().for_each(|owner| self.weigh(objects, owner));
    }

    /// After a property has changed: a collider is built anew, and a body keeps its velocity.
    pub fn follow_value(&mut self, objects: &Objects, object: Handle, slot: Slot) {
        let record = objects.record(object.index);
        let is_placement = record.asset_type.is(&collider::TYPE) && slot <= collider::SIZE + 1;
        if let Some(collider) = (!is_placement).then(|| self.colliders.remove(&object)).flatten() {
            self.rapier.remove_collider(collider.rapier);
            self.seen_version = self.seen_version.map(|_| u64::MAX);
        }
        let Some(owner) = objects.parents[object.index as usize].map(|owner| objects.handle(owner)) else { return };
        if let Some(body) = self.bodies.get(&owner).filter(|body| body.rigidbody == object) {
            let (wanted, simulated) = (body_builder(&record.values).build(), &mut self.rapier.bodies[body.rapier]);
            simulated.set_body_type(wanted.body_type(), true);
            simulated.set_gravity_scale(wanted.gravity_scale(), true);
            simulated.set_linear_damping(wanted.linear_damping());
            simulated.set_angular_damping(wanted.angular_damping());
            simulated.set_locked_axes(wanted.locked_axes(), true);
            simulated.enable_ccd(wanted.is_ccd_enabled());
            self.weigh(objects, owner);
        }
    }

    /// Spreads a set mass over the colliders by their density. A body with none still needs some mass to fall.
    fn weigh(&mut self, objects: &Objects, owner: Handle) {
        let Some(body) = self.bodies.get(&owner) else { return };
        let mass = objects.record(body.rigidbody.index).values[rigidbody::MASS].number() as f32;
        let (simulated, colliders) = (&mut self.rapier.bodies[body.rapier], &mut self.rapier.colliders);
        let density = |collider: &rapier2d::prelude::Collider| {
            objects.record(collider.user_data as u32).values[collider::DENSITY].number() as f32
        };
        let natural: f32 =
            simulated.colliders().iter().map(|&handle| density(&colliders[handle]) * colliders[handle].volume()).sum();
        for &handle in simulated.colliders() {
            let scaled = density(&colliders[handle]) * if mass > 0.0 { mass / natural } else { 1.0 };
            colliders[handle].set_density(scaled);
        }
        let bare_mass = if mass > 0.0 { mass } else { 1.0 };
        simulated.set_additional_mass(if simulated.colliders().is_empty() { bare_mass } else { 0.0 }, true);
    }
}

fn body_builder(values: &[Value]) -> RigidBodyBuilder {
    let builder = match values[rigidbody::BODY_TYPE].text() {
        "static" => RigidBodyBuilder::fixed(),
        "kinematic" => RigidBodyBuilder::kinematic_position_based(),
        _ => RigidBodyBuilder::dynamic(),
    };
    let number = |slot: usize| values[slot].number() as f32;
    let builder = if values[rigidbody::FIXED_ROTATION].is_on() { builder.lock_rotations() } else { builder };
    builder
        .gravity_scale(number(rigidbody::GRAVITY_SCALE))
        .linear_damping(number(rigidbody::LINEAR_DAMPING))
        .angular_damping(number(rigidbody::ANGULAR_DAMPING))
        .ccd_enabled(values[rigidbody::CCD].is_on())
}

/// The bouncier of two colliders decides, so that a ball bounces on an ordinary floor.
fn collider_builder(values: &[Value], placed: &Placement) -> ColliderBuilder {
    ColliderBuilder::new(placed.shape())
        .position(isometry(&placed.pose))
        .sensor(values[collider::IS_TRIGGER].is_on())
        .friction(values[collider::FRICTION].number() as f32)
        .restitution(values[collider::BOUNCINESS].number() as f32)
        .restitution_combine_rule(CoefficientCombineRule::Max)
}
