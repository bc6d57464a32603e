//! Keeps Rapier's world in step with the objects. Rapier works in metres, of 100 world units each.

mod structure;

use crate::TICK_SECONDS;
use crate::objects::Objects;
use pinwheel_geometry::{DVec2, Pose, degrees_of, dvec2};
use pinwheel_logic::Handle;
use pinwheel_model::MAX_COORDINATE;
use pinwheel_model::types::{collider, placeable};
use rapier2d::math::{Pose as Isometry, Rotation, Vector};
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBody, RigidBodyHandle, SharedShape};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const UNITS_PER_METRE: f64 = 100.0;
const MAX_STEPS_PER_TICK: f64 = 8.0;
const MIN_HALF_EXTENT: f64 = 0.01;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Physics {
    rapier: PhysicsWorld,
    /// By the object that a rigidbody is placed under.
    bodies: BTreeMap<Handle, Body>,
    /// The keys of `bodies`, parents first.
    owners: Vec<Handle>,
    colliders: BTreeMap<Handle, Collider>,
    seen_version: Option<u64>,
    /// The game time that has not been simulated yet, in ticks.
    backlog: f64,
}

#[derive(Serialize, Deserialize)]
struct Body {
    rapier: RigidBodyHandle,
    rigidbody: Handle,
    /// The owner's world pose when the two last agreed. A difference means that logic moved it.
    agreed: Pose,
}

#[derive(Serialize, Deserialize)]
struct Collider {
    rapier: ColliderHandle,
    /// Without an owner, the collider stands on its own, wherever its object is.
    owner: Option<Handle>,
    placed: Placement,
}

/// A collider's pose within its body, or within the world, and its half extents.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Placement {
    pose: Pose,
    half_extents: DVec2,
}

impl Placement {
    fn of(objects: &Objects, collider: Handle, owner: Option<Handle>) -> Self {
        // A Rapier body cannot be scaled or flipped, so its colliders carry both.
        let owner_pose = owner.map_or(Pose::IDENTITY, |owner| objects.world_pose(owner.index));
        let frame = Pose::new(DVec2::ZERO, 0.0, owner_pose.scale, owner_pose.flipped);
        let pose = objects.pose_within(collider.index, owner.map(|owner| owner.index), frame);
        let size = placeable::pair(&objects.record(collider.index).values, collider::SIZE);
        Self { pose, half_extents: finite(size * pose.scale / 2.0).max(DVec2::splat(MIN_HALF_EXTENT)) }
    }

    fn shape(&self) -> SharedShape {
        let half = to_metres(self.half_extents);
        SharedShape::cuboid(half.x, half.y)
    }
}

fn finite(vector: DVec2) -> DVec2 {
    DVec2::select(vector.is_nan_mask(), DVec2::ZERO, vector)
        .clamp(DVec2::splat(-MAX_COORDINATE), DVec2::splat(MAX_COORDINATE))
}

fn to_metres(units: DVec2) -> Vector {
    (finite(units) / UNITS_PER_METRE).as_vec2()
}

fn to_units(metres: Vector) -> DVec2 {
    metres.as_dvec2() * UNITS_PER_METRE
}

fn isometry(pose: &Pose) -> Isometry {
    let axis = Pose::new(DVec2::ZERO, pose.degrees(), 1.0, false).vector(DVec2::X).as_vec2();
    Isometry::from_parts(to_metres(pose.position), Rotation::from_cos_sin_unchecked(axis.x, axis.y))
}

impl Physics {
    pub fn new(gravity: DVec2) -> Self {
        let mut physics = Self::default();
        physics.rapier.gravity = to_metres(gravity);
        physics.rapier.integration_parameters.dt = TICK_SECONDS as f32;
        physics
    }

    pub fn set_gravity(&mut self, gravity: DVec2) {
        self.rapier.gravity = to_metres(gravity);
        self.rapier.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
    }

    /// Takes as many fixed steps as fit into the game time that has passed.
    pub fn advance(&mut self, objects: &mut Objects, ticks: f64) {
        self.backlog = (self.backlog + ticks).min(MAX_STEPS_PER_TICK);
        while self.backlog >= 1.0 {
            self.backlog -= 1.0;
            self.step(objects);
        }
    }

    fn step(&mut self, objects: &mut Objects) {
        if self.bodies.is_empty() && self.colliders.is_empty() {
            return;
        }
        self.follow_poses(objects);
        let before: Vec<_> =
            self.owners.iter().map(|owner| *self.rapier.bodies[self.bodies[owner].rapier].position()).collect();
        self.rapier.step();
        for (owner, before) in self.owners.iter().zip(before) {
            let Some(body) = self.bodies.get_mut(owner) else { continue };
            let simulated = &self.rapier.bodies[body.rapier];
            if simulated.is_dynamic() {
                write_back(objects, *owner, &body.agreed, &before, simulated.position());
                body.agreed = objects.world_pose(owner.index);
            }
        }
    }

    fn follow_poses(&mut self, objects: &Objects) {
        for (owner, body) in &mut self.bodies {
            let pose = objects.world_pose(owner.index);
            if std::mem::replace(&mut body.agreed, pose) != pose {
                match &mut self.rapier.bodies[body.rapier] {
                    simulated if simulated.is_kinematic() => simulated.set_next_kinematic_position(isometry(&pose)),
                    simulated => simulated.set_position(isometry(&pose), true),
                }
            }
        }
        for (object, collider) in &mut self.colliders {
            let placed = Placement::of(objects, *object, collider.owner);
            let before = std::mem::replace(&mut collider.placed, placed);
            if before == placed {
                continue;
            }
            let simulated = &mut self.rapier.colliders[collider.rapier];
            if before.half_extents != placed.half_extents {
                simulated.set_shape(placed.shape());
            }
            match collider.owner {
                Some(_) => simulated.set_position_wrt_parent(isometry(&placed.pose)),
                None => simulated.set_position(isometry(&placed.pose)),
            }
        }
    }

    pub fn velocity(&self, owner: Handle) -> DVec2 {
        self.bodies.get(&owner).map_or(DVec2::ZERO, |body| to_units(self.rapier.bodies[body.rapier].linvel()))
    }

    pub fn set_velocity(&mut self, owner: Handle, velocity: DVec2) {
        if let Some(body) = self.bodies.get(&owner) {
            self.rapier.bodies[body.rapier].set_linvel(to_metres(velocity), true);
        }
    }

    /// In handle order.
    pub fn bodies(&self) -> impl Iterator<Item = (Handle, &RigidBody)> {
        self.bodies.iter().map(|(owner, body)| (*owner, &self.rapier.bodies[body.rapier]))
    }
}

/// Adds what the step changed to the owner's pose, so that an axis on which nothing happened is not rounded to f32.
fn write_back(objects: &mut Objects, owner: Handle, agreed: &Pose, before: &Isometry, after: &Isometry) {
    let slot = owner.index as usize;
    let parent = objects.parents[slot].map_or(Pose::IDENTITY, |parent| objects.world_pose(parent));
    let degrees = match after.rotation == before.rotation {
        true => agreed.degrees(),
        false => degrees_of(dvec2(after.rotation.re.into(), after.rotation.im.into())),
    };
    let position = agreed.position + (to_units(after.translation) - to_units(before.translation));
    let world = Pose::new(position, degrees, agreed.scale, agreed.flipped);
    let current = objects.world_pose(owner.index);
    if world == current {
        return;
    }
    let local = parent.local(&world);
    objects.set_position(owner.index, local.position);
    if let Some(transform) =
        objects.transforms[slot].as_mut().filter(|_| degrees != current.degrees() && degrees.is_finite())
    {
        transform.rotation = transform.matching(&local).rotation;
    }
}
