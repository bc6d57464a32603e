//! Rigidbodies: what logic does to them, and what steps do to their objects.

use super::units::{UNITS_PER_METRE, degrees, finite, isometry, rigid, to_metres, to_units, within};
use super::{Physics, pose_of};
use crate::TICK_SECONDS;
use crate::objects::Objects;
use pinwheel_geometry::{DVec2, Pose, wrap_degrees};
use pinwheel_logic::Drive;
use pinwheel_model::types::rigidbody;
use pinwheel_model::{Handle, Value};
use rapier2d::math::{Pose as Isometry, Vector};
use rapier2d::prelude::{MassProperties, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};

/// Rapier's own limit, in units a second.
const MAX_SPEED: f64 = 40_000.0;
/// In degrees a second: an eighth of a turn in each step, which is also Rapier's limit.
const MAX_SPIN: f64 = 2700.0;
/// In metres and radians a second. With Rapier's own, a body that drifts at 10 units a second would stop.
const SLEEP_THRESHOLDS: [f32; 2] = [0.005, 0.02];
/// Of a body without solid colliders, in metres: it turns like a ring of this radius.
const BARE_RADIUS: f32 = 0.25;

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub rapier: RigidBodyHandle,
    pub rigidbody: Handle,
    /// How many bodies there are above it.
    pub depth: usize,
    /// Kept here so that a step need not look into Rapier for each body.
    is_kinematic: bool,
    /// The velocity that logic gave a kinematic body.
    pub glide: Motion,
    /// The impulse of the forces that the next steps have to apply.
    pub push: Motion,
    /// The owner's world pose when the two last agreed. A difference means that logic moved it.
    agreed: Pose,
    /// The teleports of the owner and its parents, by which a kinematic body tells a jump from a move.
    cuts: u32,
    /// Before and after the last step, in double precision.
    path: [Motion; 2],
    /// Where Rapier had it after the last step.
    seen: Isometry,
    #[serde(skip)]
    pub is_placed: bool,
}

/// A place, a velocity or an impulse, with the part that goes round.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motion {
    linear: DVec2,
    angular: f64,
}

impl Motion {
    fn at(pose: &Pose) -> Self {
        Self { linear: pose.position, angular: pose.degrees() }
    }

    fn plus(self, other: Self, share: f64) -> Self {
        Self { linear: self.linear + other.linear * share, angular: self.angular + other.angular * share }
    }

    fn since(self, earlier: Self) -> Self {
        Self { linear: self.linear - earlier.linear, angular: wrap_degrees(self.angular - earlier.angular) }
    }

    fn isometry(self) -> Isometry {
        isometry(self.linear, self.angular)
    }
}

fn cuts_of(objects: &Objects, owner: u32) -> u32 {
    objects.lineage(owner).fold(0, |sum, index| sum.wrapping_add(objects.cuts[index as usize]))
}

fn limited(linear: DVec2, angular: f64) -> Motion {
    Motion { linear: finite(linear).clamp_length_max(MAX_SPEED), angular: within(angular, MAX_SPIN) }
}

fn velocity_of(body: &RigidBody) -> Motion {
    Motion { linear: to_units(body.linvel()), angular: f64::from(body.angvel()).to_degrees() }
}

/// The change of velocity that an impulse makes.
fn effect_of(impulse: Motion, body: &RigidBody) -> Motion {
    let mass = body.mass_properties();
    let turn = impulse.angular * f64::from(mass.effective_world_inv_inertia) / (UNITS_PER_METRE * UNITS_PER_METRE);
    Motion { linear: impulse.linear * mass.effective_inv_mass.as_dvec2(), angular: turn.to_degrees() }
}

fn configure(body: &mut RigidBody, values: &[Value]) {
    let number = |slot: usize| values[slot].number() as f32;
    let body_type = match values[rigidbody::BODY_TYPE].text() {
        "static" => RigidBodyType::Fixed,
        "kinematic" => RigidBodyType::KinematicPositionBased,
        _ => RigidBodyType::Dynamic,
    };
    body.set_body_type(body_type, true);
    body.set_gravity_scale(number(rigidbody::GRAVITY_SCALE), true);
    body.set_linear_damping(number(rigidbody::LINEAR_DAMPING));
    body.set_angular_damping(number(rigidbody::ANGULAR_DAMPING));
    body.lock_rotations(values[rigidbody::FIXED_ROTATION].is_on(), true);
    if values[rigidbody::FIXED_ROTATION].is_on() {
        body.set_angvel(0.0, true);
    }
    body.enable_ccd(values[rigidbody::CCD].is_on());
    body.wake_up(true);
    let activation = body.activation_mut();
    [activation.normalized_linear_threshold, activation.angular_threshold] =
        if values[rigidbody::CAN_SLEEP].is_on() { SLEEP_THRESHOLDS } else { [-1.0; 2] };
}

impl Physics {
    /// A body whose properties change keeps its velocity.
    pub(super) fn follow_body(&mut self, objects: &Objects, owner: u32, wanted: Option<u32>, has_new_values: bool) {
        let wanted = wanted.map(|index| objects.handle(index));
        let is_new = self.bodies.get(&owner).map(|body| body.rigidbody) != wanted;
        if let Some(body) = is_new.then(|| self.bodies.remove(&owner)).flatten() {
            self.rapier.remove_body(body.rapier);
        }
        let Some(rigidbody) = wanted else { return };
        let values = &objects.record(rigidbody.index).values;
        if is_new {
            let (agreed, cuts) = (pose_of(objects, owner), cuts_of(objects, owner));
            let (seen, path, [glide, push]) = (rigid(&agreed), [Motion::at(&agreed); 2], Default::default());
            let mut simulated = RigidBodyBuilder::dynamic().pose(seen).build();
            configure(&mut simulated, values);
            let rapier = self.rapier.insert_body(simulated);
            let body = Body {
                rapier,
                rigidbody,
                depth: 0,
                is_kinematic: false,
                glide,
                push,
                agreed,
                cuts,
                path,
                seen,
                is_placed: false,
            };
            self.bodies.insert(owner, body);
        } else if has_new_values {
            configure(&mut self.rapier.bodies[self.bodies[&owner].rapier], values);
        }
        self.bodies.entry(owner).and_modify(|body| body.is_kinematic = self.rapier.bodies[body.rapier].is_kinematic());
        self.follow_body_pose(objects, owner);
    }

    pub(super) fn is_dynamic(&self, owner: u32) -> bool {
        self.bodies.get(&owner).is_some_and(|body| self.rapier.bodies[body.rapier].is_dynamic())
    }

    /// Spreads a set mass over the colliders by their density. A body with none still needs some mass to fall.
    pub(super) fn weigh(&mut self, objects: &Objects, owner: u32) {
        let Some(body) = self.bodies.get(&owner) else { return };
        let mass = objects.record(body.rigidbody.index).values[rigidbody::MASS].number() as f32;
        let (simulated, colliders) = (&mut self.rapier.bodies[body.rapier], &mut self.rapier.colliders);
        let density = |collider: &rapier2d::prelude::Collider| self.colliders[&(collider.user_data as u32)].density;
        let natural: f32 =
            simulated.colliders().iter().map(|&handle| density(&colliders[handle]) * colliders[handle].volume()).sum();
        for &handle in simulated.colliders() {
            let scaled = density(&colliders[handle]) * if mass > 0.0 && natural > 0.0 { mass / natural } else { 1.0 };
            colliders[handle].set_density(scaled);
        }
        let bare = match simulated.colliders().is_empty() {
            true if mass > 0.0 => mass,
            is_bare => f32::from(is_bare),
        };
        let bare = MassProperties::new(Vector::ZERO, bare, bare * BARE_RADIUS * BARE_RADIUS);
        simulated.set_additional_mass_properties(bare, true);
        simulated.recompute_mass_properties_from_colliders(colliders);
    }

    pub(super) fn follow_body_pose(&mut self, objects: &Objects, owner: u32) {
        let Some(body) = self.bodies.get_mut(&owner) else { return };
        let (pose, cuts) = (pose_of(objects, owner), cuts_of(objects, owner));
        let (before, has_jumped) =
            (std::mem::replace(&mut body.agreed, pose), std::mem::replace(&mut body.cuts, cuts) != cuts);
        if before == pose {
            return;
        }
        let (simulated, shift) = (&mut self.rapier.bodies[body.rapier], Motion::at(&pose).since(Motion::at(&before)));
        body.path = body.path.map(|place| place.plus(shift, 1.0));
        if !simulated.is_kinematic() || has_jumped || before.flipped != pose.flipped {
            body.seen = body.path[1].isometry();
            simulated.set_position(body.seen, true);
        }
    }

    /// In units and in degrees a second.
    pub fn velocity(&self, owner: Handle) -> (DVec2, f64) {
        let velocity = self.bodies.get(&owner.index).map(|body| match &self.rapier.bodies[body.rapier] {
            simulated if simulated.is_kinematic() && body.glide != Motion::default() => body.glide,
            simulated => velocity_of(simulated),
        });
        velocity.map_or((DVec2::ZERO, 0.0), |velocity| (velocity.linear, velocity.angular))
    }

    pub fn has_body(&self, owner: u32) -> bool {
        self.bodies.contains_key(&owner)
    }

    pub(super) fn mass(&self, owner: u32) -> f64 {
        self.bodies.get(&owner).map_or(0.0, |body| self.rapier.bodies[body.rapier].mass().into())
    }

    /// A force acts for `seconds`. Answers whether the object has a body that can be driven in this way.
    pub fn drive(&mut self, owner: Handle, drive: Drive, seconds: f64) -> bool {
        let Some(body) = self.bodies.get_mut(&owner.index) else { return false };
        let simulated = &mut self.rapier.bodies[body.rapier];
        let (is_dynamic, is_kinematic) = (simulated.is_dynamic(), simulated.is_kinematic());
        let now = if is_kinematic { body.glide } else { velocity_of(simulated) };
        let given = |linear, angular| Motion { linear: finite(linear), angular: within(angular, 1e18) };
        let wanted = match drive {
            _ if !is_dynamic && !is_kinematic => return false,
            Drive::Velocity(linear) => Motion { linear, ..now },
            Drive::AngularVelocity(angular) => Motion { angular, ..now },
            _ if is_kinematic => return false,
            Drive::Impulse(linear, angular) => now.plus(effect_of(given(linear, angular), simulated), 1.0),
            Drive::Force(linear, angular) => {
                body.push = body.push.plus(given(linear, angular), seconds);
                return true;
            }
        };
        let wanted = limited(wanted.linear, wanted.angular);
        if is_kinematic {
            body.glide = wanted;
        } else {
            simulated.set_linvel(to_metres(wanted.linear), true);
            simulated.set_angvel(wanted.angular.to_radians() as f32, true);
        }
        true
    }

    /// Moves the kinematic bodies that have a velocity.
    pub(super) fn glide(&mut self, objects: &mut Objects, seconds: f64) {
        for (&owner, body) in self.bodies.iter().filter(|(_, body)| body.glide != Motion::default()) {
            if self.rapier.bodies[body.rapier].is_kinematic() {
                let now = Motion::at(&pose_of(objects, owner));
                put(objects, owner, now, now.plus(body.glide, seconds));
                objects.note_move(owner);
            }
        }
        self.follow_moves(objects);
    }

    /// Gives the next step its share of the forces, and of the way that kinematic bodies have gone.
    pub(super) fn prepare_bodies(&mut self, steps_left: u32) {
        let share = 1.0 / f64::from(steps_left);
        for body in self.bodies.values_mut() {
            if !body.is_kinematic && body.push == Motion::default() {
                continue;
            }
            let simulated = &self.rapier.bodies[body.rapier];
            if body.is_kinematic {
                let now = Motion { linear: to_units(simulated.translation()), angular: degrees(simulated.rotation()) };
                let goal = Motion::at(&body.agreed);
                let next = goal.plus(goal.since(now), share - 1.0).isometry();
                if next != *simulated.position() {
                    self.rapier.bodies[body.rapier].set_next_kinematic_position(next);
                }
            } else {
                let portion = Motion::default().plus(body.push, share);
                let effect = effect_of(portion, simulated);
                let bearable = (MAX_SPEED / effect.linear.length()).min(MAX_SPIN / effect.angular.abs()).min(1.0);
                let force = Motion::default().plus(portion, bearable / TICK_SECONDS / UNITS_PER_METRE);
                let simulated = &mut self.rapier.bodies[body.rapier];
                simulated.add_force(force.linear.as_vec2(), true);
                simulated.add_torque((force.angular / UNITS_PER_METRE) as f32, true);
                body.push = body.push.plus(portion, -1.0);
            }
        }
    }

    /// Adds what the step changed to each path, so that an axis on which nothing happened is not rounded to f32.
    pub(super) fn read_bodies(&mut self, objects: &Objects) {
        for (&owner, body) in &mut self.bodies {
            let simulated = &self.rapier.bodies[body.rapier];
            let (now, [_, from]) = (*simulated.position(), body.path);
            let (before, mut to) = (std::mem::replace(&mut body.seen, now), from);
            if simulated.is_dynamic() {
                to.linear += finite(to_units(now.translation) - to_units(before.translation));
                if now.rotation != before.rotation && objects.transforms[owner as usize].is_some() {
                    to.angular = within(degrees(&now.rotation), 360.0);
                }
            }
            body.path = [from, to];
            if simulated.user_force() != Vector::ZERO || simulated.user_torque() != 0.0 {
                let simulated = &mut self.rapier.bodies[body.rapier];
                simulated.reset_forces(false);
                simulated.reset_torques(false);
            }
        }
    }

    /// Puts the owners of dynamic bodies a share of the way through the last step.
    pub(super) fn show(&mut self, objects: &mut Objects, share: f64) {
        let (simulated, mut nested) = (&self.rapier.bodies, Vec::new());
        let mut show = |owner: u32, body: &mut Body| {
            let [from, to] = body.path;
            let place = if share == 1.0 { to } else { from.plus(to.since(from), share) };
            if body.depth > 0 && !simulated[body.rapier].is_dynamic() {
                objects.note_move(owner);
            } else if body.depth > 0 || from != to {
                let now = if body.depth == 0 { body.agreed } else { pose_of(objects, owner) };
                put(objects, owner, Motion::at(&now), place);
                let before = std::mem::replace(&mut body.agreed, pose_of(objects, owner));
                body.is_placed &= before == body.agreed;
                self.is_space_current &= body.is_placed;
            }
        };
        for (&owner, body) in &mut self.bodies {
            if body.depth == 0 { show(owner, body) } else { nested.push((owner, body)) }
        }
        nested.sort_by_key(|(_, body)| body.depth);
        nested.into_iter().for_each(|(owner, body)| show(owner, body));
        self.follow_moves(objects);
    }
}

/// Gives an object the local position and rotation that take it from one place in the world to another.
fn put(objects: &mut Objects, index: u32, from: Motion, to: Motion) {
    let mut way = to.since(from);
    if let Some(parent) = objects.parents[index as usize].map(|parent| pose_of(objects, parent)) {
        way = Motion {
            linear: parent.local_vector(way.linear),
            angular: if parent.flipped { -way.angular } else { way.angular },
        };
    }
    objects.settle(index, objects.positions[index as usize].truncate() + way.linear, way.angular);
}
