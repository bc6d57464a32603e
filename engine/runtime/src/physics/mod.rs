//! Keeps two views of the colliders in step with the objects: Rapier's, which moves rigidbodies, and an exact one,
//! which answers Move, the queries, and every contact in which no dynamic body has a part.

mod bodies;
mod colliders;
mod contacts;
mod hooks;
mod joints;
mod queries;
mod sketch;
mod strain;
mod structure;
mod units;
mod walking;

pub(crate) use sketch::Cast;

use crate::TICK_SECONDS;
use crate::hash::Digest;
use crate::objects::Objects;
use bodies::Body;
use colliders::Collider;
use contacts::Contacts;
use joints::Joint;
use pinwheel_collision::Space;
use pinwheel_geometry::{DVec2, Pose};
use pinwheel_model::Handle;
use rapier2d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use walking::Walker;

const MAX_STEPS_PER_TICK: f64 = 8.0;
/// Sums of a time scale such as 0.1 miss a whole step by about this much.
const ROUNDING: f64 = 1e-9;

/// All maps go by the slot of an object.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Physics {
    rapier: PhysicsWorld,
    /// Rapier knows no collider until the scene has had a rigidbody.
    is_simulating: bool,
    pub gravity: DVec2,
    /// By the object that a rigidbody is placed under.
    bodies: BTreeMap<u32, Body>,
    colliders: BTreeMap<u32, Collider>,
    triggers: BTreeSet<u32>,
    one_ways: BTreeSet<u32>,
    /// The colliders built since the last step, whose contacts Rapier has yet to find.
    unstepped: BTreeSet<u32>,
    joints: BTreeMap<u32, Joint>,
    /// The object that each of this tick's broken joints held, the joint, and the force on it.
    broken: Vec<(Handle, Handle, f64)>,
    walkers: BTreeMap<Handle, Walker>,
    /// The pairs in which a one-way collider holds up a body.
    held: BTreeSet<[u32; 2]>,
    /// For how many more ticks of game time an object falls through one-way colliders.
    dropping: BTreeMap<Handle, f64>,
    contacts: Contacts,
    /// How far the last step reaches beyond the game's time, as a share of a step.
    lead: f64,
    #[serde(skip)]
    space: Space,
    /// False while the space may lack where steps have taken bodies. They are placed only once somebody asks.
    #[serde(skip)]
    is_space_current: bool,
}

fn pose_of(objects: &Objects, index: u32) -> Pose {
    let slot = index as usize;
    units::sane(match (objects.parents[slot], objects.transforms[slot]) {
        // Composing with the identity would take the sine a second time, for every body in every step.
        (None, Some(transform)) => transform.at(objects.positions[slot].truncate()),
        _ => objects.world_pose(index),
    })
}

impl Physics {
    pub fn new(gravity: DVec2) -> Self {
        let mut physics = Self::default();
        physics.rapier.integration_parameters.dt = TICK_SECONDS as f32;
        physics.rapier.gravity = Default::default();
        physics.set_gravity(gravity);
        physics
    }

    pub fn gravity(&self) -> DVec2 {
        self.gravity
    }

    pub fn set_gravity(&mut self, gravity: DVec2) {
        let gravity = units::finite(gravity);
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            self.rapier.gravity = units::to_metres(gravity);
            self.rapier.wake_up_all(true);
        }
    }

    /// Takes the fixed steps that cover the game time that has passed, and finds the contacts of the `listeners`.
    /// Where the last step goes too far, bodies are shown part of the way through it.
    pub fn advance(&mut self, objects: &mut Objects, ticks: f64, listeners: &[Handle]) {
        let (due, was_between_steps) = ((ticks - self.lead).min(MAX_STEPS_PER_TICK), self.lead > 0.0);
        let steps = (due - ROUNDING).ceil().max(0.0);
        self.lead = Some(steps - due).filter(|lead| *lead > ROUNDING).unwrap_or(0.0);
        self.begin_contacts(listeners);
        if self.is_simulating {
            self.glide(objects, ticks * TICK_SECONDS);
            if was_between_steps && steps > 0.0 {
                self.show(objects, 1.0);
            }
            (1..=steps as u32).rev().for_each(|steps_left| self.step(objects, steps_left));
            if was_between_steps || self.lead > 0.0 {
                self.show(objects, 1.0 - self.lead);
            }
        }
        self.carry_riders(objects);
        self.finish_contacts(objects, steps > 0.0);
        self.dropping.retain(|_, left| {
            *left -= ticks;
            *left > ROUNDING
        });
    }

    fn step(&mut self, objects: &mut Objects, steps_left: u32) {
        self.follow_joints(objects);
        self.prepare_bodies(steps_left);
        self.step_rapier(objects);
        self.unstepped.clear();
        self.read_bodies(objects);
        self.show(objects, 1.0);
        self.break_joints(objects);
        self.gather_solver_contacts(objects);
    }

    /// The events of a tick are heard once, also by behaviors that run on in a pause.
    pub fn forget_events(&mut self) {
        self.broken.clear();
        self.contacts.forget_events();
    }

    pub fn add_to(&self, digest: &mut Digest) {
        digest.add(&(self.gravity, self.lead, &self.walkers, &self.held, &self.dropping, &self.contacts));
        for (owner, body) in &self.bodies {
            let simulated = &self.rapier.bodies[body.rapier];
            let (position, rotation) = (simulated.translation(), [simulated.rotation().re, simulated.rotation().im]);
            digest.add(&(owner, position.to_array(), rotation, simulated.linvel().to_array(), simulated.angvel()));
            digest.add(&(simulated.is_sleeping(), body.glide, body.push));
        }
    }
}
