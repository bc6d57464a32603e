//! One collider object, as Rapier and as the exact space have it.

use super::structure::warning;
use super::units::{UNITS_PER_METRE, rigid, sane, to_metres};
use super::{Physics, pose_of};
use crate::objects::Objects;
use pinwheel_collision::{self as exact, OneWay, Piece, Shape};
use pinwheel_geometry::{DVec2, Figure, Pose};
use pinwheel_model::types::collider;
use pinwheel_model::{Error, Handle, Layers, Value};
use rapier2d::math::Pose as Isometry;
use rapier2d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, SharedShape,
};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

const MIN_HALF_EXTENT: f64 = 0.01;

#[derive(Serialize, Deserialize)]
pub(super) struct Collider {
    pub role: Role,
    pub density: f32,
    /// Rapier has no triggers, and none that meet nothing.
    pub rapier: Option<ColliderHandle>,
    /// Within its body, or else within the world. A body cannot be scaled or flipped, so its colliders carry both.
    pose: Pose,
    #[serde(skip)]
    shape: OnceLock<Shape>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Role {
    pub handle: Handle,
    /// What it belongs to: its carrier, else its parent, else itself. The colliders of one object never meet.
    pub object: Handle,
    /// The owner of the rigidbody that carries it.
    pub carrier: Option<u32>,
    pub is_dynamic: bool,
    pub is_trigger: bool,
    /// The bit of its own layer, and the bits of those that it meets.
    layers: [u16; 2],
}

pub(super) fn pose_in_body(objects: &Objects, index: u32, carrier: Option<u32>) -> Pose {
    let owner = carrier.map_or(Pose::IDENTITY, |owner| pose_of(objects, owner));
    sane(objects.pose_within(index, carrier, Pose::new(DVec2::ZERO, 0.0, owner.scale, owner.flipped)))
}

fn complaint(values: &[Value], layers: &Layers) -> Option<&'static str> {
    let is_lost = layers.index(values[collider::LAYER].text()).is_none();
    let lost = is_lost.then_some("is on a layer that the project does not have, and counts as on the first");
    collider::figure(values).flaw().map(collider::complaint).or(lost)
}

fn convex(piece: &Piece) -> (Isometry, SharedShape) {
    let points = Vec::from_iter(piece.points.iter().map(|&point| to_metres(point)));
    let (first, radius) = (points[0], (piece.radius.max(MIN_HALF_EXTENT) / UNITS_PER_METRE) as f32);
    let shape = match points[..] {
        [_] => None,
        [from, to] => Some(SharedShape::capsule(from, to, radius)),
        _ => SharedShape::convex_polyline(points),
    };
    shape.map_or_else(
        || (Isometry::from_translation(first), SharedShape::ball(radius)),
        |shape| (Isometry::IDENTITY, shape),
    )
}

impl Collider {
    fn shape(&self, values: &[Value]) -> &Shape {
        self.shape.get_or_init(|| Shape::new(&collider::figure(values)))
    }

    /// The parts of a compound are in the order of the exact shape's pieces.
    fn simulated_shape(&self, values: &[Value]) -> Option<SharedShape> {
        if let Figure::Box(size) = collider::figure(values) {
            let half = to_metres((size * self.pose.scale / 2.0).max(DVec2::splat(MIN_HALF_EXTENT)));
            return Some(SharedShape::cuboid(half.x, half.y));
        }
        let sized = self.shape(values).placed(&Pose::new(DVec2::ZERO, 0.0, self.pose.scale, self.pose.flipped));
        let mut parts = Vec::from_iter(sized.pieces.iter().map(convex));
        if parts.len() > 1 { Some(SharedShape::compound(parts)) } else { parts.pop().map(|(_, shape)| shape) }
    }

    /// The bouncier of two colliders decides, so that a ball bounces on an ordinary floor.
    fn builder(&self, values: &[Value]) -> Option<ColliderBuilder> {
        let [own, meets] = self.role.layers.map(|bits| Group::from_bits_retain(bits.into()));
        let hooks = match self.role.is_dynamic {
            true if collider::blocking_side(values).is_none() => ActiveHooks::empty(),
            true => ActiveHooks::FILTER_CONTACT_PAIRS,
            false => ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS,
        };
        let builder = ColliderBuilder::new(self.simulated_shape(values)?)
            .position(rigid(&self.pose))
            .collision_groups(InteractionGroups::new(own, meets, InteractionTestMode::And))
            .active_hooks(hooks)
            .friction(values[collider::FRICTION].number() as f32)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(values[collider::BOUNCINESS].number() as f32)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        Some(builder.user_data(self.role.handle.index.into()))
    }

    fn in_world(&self, objects: &Objects) -> exact::Collider {
        let Role { handle, is_trigger, layers: [own, meets], .. } = self.role;
        let (values, pose) = (&objects.record(handle.index).values, pose_of(objects, handle.index));
        let one_way = |side| OneWay::new(pose.vector(side), values[collider::ONE_WAY_ANGLE].number());
        exact::Collider {
            shape: self.shape(values).placed(&pose),
            layers: exact::Layers { own, meets },
            is_trigger,
            one_way: collider::blocking_side(values).map(one_way),
            friction: values[collider::FRICTION].number(),
        }
    }
}

impl Physics {
    fn role(&self, objects: &Objects, layers: &Layers, index: u32) -> Role {
        let (values, carrier) = (&objects.record(index).values, self.carrier(objects, index));
        let own = 1 << layers.index(values[collider::LAYER].text()).unwrap_or(0);
        Role {
            handle: objects.handle(index),
            object: objects.handle(carrier.or(objects.parents[index as usize]).unwrap_or(index)),
            carrier,
            is_dynamic: carrier.is_some_and(|owner| self.is_dynamic(owner)),
            is_trigger: values[collider::IS_TRIGGER].is_on(),
            layers: [own, layers.mask(values[collider::COLLIDES_WITH].text())],
        }
    }

    /// Builds a collider anew if it differs. Answers with the bodies that have to be weighed again.
    pub(super) fn follow_collider(
        &mut self,
        objects: &Objects,
        layers: &Layers,
        index: u32,
        (is_wanted, has_new_values): (bool, bool),
        warnings: &mut Vec<Error>,
    ) -> [Option<u32>; 2] {
        let role = is_wanted.then(|| self.role(objects, layers, index));
        let is_simulated = |collider: &Collider| match collider.rapier {
            Some(handle) => self.rapier.colliders.contains(handle),
            None => !self.is_simulating || collider.role.is_trigger,
        };
        if self
            .colliders
            .get(&index)
            .is_some_and(|known| !has_new_values && Some(known.role) == role && is_simulated(known))
        {
            self.follow_collider_pose(objects, index);
            return [None; 2];
        }
        let before = self.colliders.remove(&index);
        if let Some(handle) = before.as_ref().and_then(|before| before.rapier) {
            self.rapier.remove_collider(handle);
        }
        self.triggers.remove(&index);
        self.one_ways.remove(&index);
        match role {
            Some(role) => {
                let complaint = complaint(&objects.record(index).values, layers);
                warnings.extend(complaint.map(|complaint| warning(objects, index, complaint)));
                self.add_collider(objects, role);
            }
            None => self.space.remove(index),
        }
        [before.map(|before| before.role), role].map(|role| role?.carrier)
    }

    fn add_collider(&mut self, objects: &Objects, role: Role) {
        let index = role.handle.index;
        let (values, pose) = (&objects.record(index).values, pose_in_body(objects, index, role.carrier));
        let density = values[collider::DENSITY].number() as f32;
        let mut collider = Collider { role, density, rapier: None, pose, shape: OnceLock::new() };
        let builder = (self.is_simulating && !role.is_trigger).then(|| collider.builder(values)).flatten();
        let body = role.carrier.map(|owner| self.bodies[&owner].rapier);
        collider.rapier = builder.map(|builder| self.rapier.insert_collider(builder, body));
        self.unstepped.extend(collider.rapier.map(|_| index));
        self.triggers.extend(role.is_trigger.then_some(index));
        self.one_ways.extend(collider::blocking_side(values).map(|_| index));
        self.space.set(index, collider.in_world(objects));
        self.colliders.insert(index, collider);
    }

    pub(super) fn follow_collider_pose(&mut self, objects: &Objects, index: u32) {
        let Some(collider) = self.colliders.get_mut(&index) else { return };
        self.space.set(index, collider.in_world(objects));
        let Some(handle) = collider.rapier else { return };
        let (carrier, pose) = (collider.role.carrier, pose_in_body(objects, index, collider.role.carrier));
        let before = std::mem::replace(&mut collider.pose, pose);
        if before == pose {
            return;
        }
        // Rapier would go on using the contact points of the old shape, so a new one takes a new collider.
        if (before.scale, before.flipped) != (pose.scale, pose.flipped) {
            self.rapier.remove_collider(handle);
            self.unstepped.insert(index);
            collider.rapier = collider
                .builder(&objects.record(index).values)
                .map(|builder| self.rapier.insert_collider(builder, carrier.map(|owner| self.bodies[&owner].rapier)));
            return carrier.into_iter().for_each(|owner| self.weigh(objects, owner));
        }
        let simulated = &mut self.rapier.colliders[handle];
        match simulated.parent() {
            Some(body) => {
                simulated.set_position_wrt_parent(rigid(&pose));
                self.rapier.bodies[body].wake_up(true);
            }
            None => simulated.set_position(rigid(&pose)),
        }
    }

    /// Puts colliders into the space where their objects are. This changes nothing that a snapshot holds.
    pub(super) fn place(&mut self, objects: &Objects, colliders: &[u32]) {
        for (index, collider) in colliders.iter().filter_map(|index| self.colliders.get_key_value(index)) {
            self.space.set(*index, collider.in_world(objects));
        }
    }

    pub(super) fn place_bodies(&mut self, objects: &Objects) {
        if !std::mem::replace(&mut self.is_space_current, true) {
            let mut moved = Vec::new();
            for (&owner, body) in self.bodies.iter_mut().filter(|(_, body)| !body.is_placed) {
                body.is_placed = true;
                objects.add_bearers(owner, &mut moved);
            }
            self.place(objects, &moved);
        }
    }

    /// A snapshot does not hold the space.
    pub fn place_all(&mut self, objects: &Objects) {
        self.place(objects, &Vec::from_iter(self.colliders.keys().copied()));
    }

    /// Those that belong to an object: itself, its children, and all that its rigidbody carries.
    pub(super) fn colliders_of(&self, objects: &Objects, owner: Handle) -> Vec<u32> {
        let mut found = Vec::new();
        objects.add_bearers(owner.index, &mut found);
        found.retain(|&index| {
            let is_near = index == owner.index || objects.parents[index as usize] == Some(owner.index);
            self.colliders.get(&index).is_some_and(|collider| is_near || collider.role.object == owner)
        });
        found
    }
}
