//! Move with Collide with solids: the sweep, pushing bodies, and riding on what moves.

use super::{Physics, pose_of};
use crate::objects::Objects;
use pinwheel_collision::{Character, Gait, Hit, Moved};
use pinwheel_geometry::{DVec2, Pose};
use pinwheel_logic::{Drive, Stride, Walked};
use pinwheel_model::Handle;
use serde::{Deserialize, Serialize};

/// In units. Ground that goes farther at once has jumped, and leaves its rider behind.
const LONGEST_CARRY: f64 = 64.0;
const ROUNDING: f64 = 1e-9;

/// What is remembered of an object's last move.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Walker {
    /// Where it ended, within its parent. All else holds only while it is still there.
    position: DVec2,
    above: Vec<u32>,
    foothold: Option<Foothold>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Foothold {
    ground: Handle,
    /// The point on which it stands, within the ground.
    on_ground: DVec2,
    /// The same point within its parent, so that a parent that both share carries it only once.
    in_parent: DVec2,
}

fn parent_pose(objects: &Objects, object: Handle) -> Pose {
    objects.parents[object.index as usize].map_or(Pose::IDENTITY, |parent| pose_of(objects, parent))
}

fn position(objects: &Objects, object: Handle) -> DVec2 {
    objects.positions[object.index as usize].truncate()
}

impl Physics {
    fn up(&self) -> DVec2 {
        (-self.gravity).normalize_or(DVec2::NEG_Y)
    }

    fn solids_below(&self, objects: &Objects, object: Handle) -> Vec<u32> {
        let mut found = Vec::new();
        objects.add_bearers(object.index, &mut found);
        found.retain(|index| self.colliders.get(index).is_some_and(|collider| !collider.role.is_trigger));
        found
    }

    /// Asks something of an object as a character that takes no notice of `ignored`.
    fn as_character<T>(
        &self,
        objects: &Objects,
        (object, walker): (Handle, &Walker),
        ignored: Option<u32>,
        ask: impl FnOnce(&Character) -> T,
    ) -> T {
        let (colliders, body) = (&self.solids_below(objects, object), self.carrier(objects, object.index));
        let is_obstacle = &|key| Some(key) != ignored && (body.is_none() || self.colliders[&key].role.carrier != body);
        let ignores_one_way = self.is_dropping(objects, object.index);
        ask(&Character { space: &self.space, colliders, is_obstacle, ignores_one_way, above: &walker.above })
    }

    /// Whether a collider's last move ended over a one-way collider, which then holds it even from within.
    pub(super) fn has_walked_onto(&self, objects: &Objects, key: u32, platform: u32) -> bool {
        let mut walkers = objects.lineage(key).filter_map(|above| self.walkers.get(&objects.handle(above)));
        walkers.any(|walker| walker.above.contains(&platform))
    }

    fn shift(&mut self, objects: &mut Objects, object: Handle, offset: DVec2) {
        if offset != DVec2::ZERO {
            let local = parent_pose(objects, object).local_vector(offset);
            objects.set_position(object.index, position(objects, object) + local);
            self.follow_moves(objects);
        }
    }

    /// `seconds` is the game time that the move stands for.
    pub fn walk(&mut self, objects: &mut Objects, object: Handle, stride: Stride, seconds: f64) -> Option<Walked> {
        if self.solids_below(objects, object).is_empty() {
            return None;
        }
        self.place_bodies(objects);
        let known = self.walkers.remove(&object).filter(|walker| walker.position == position(objects, object));
        let (was_left_alone, mut walker) = (known.is_some(), known.unwrap_or_default());
        self.carry(objects, object, &mut walker);

        let (parent, Stride { slope_limit, step_height, ground_snap, .. }) = (parent_pose(objects, object), stride);
        let wish = parent.vector(stride.offset.map(|axis| super::units::within(axis, 1e100)));
        let gait = Gait { up: self.up(), slope_limit, step_height, ground_snap };
        let mut moved = self.as_character(objects, (object, &walker), None, |character| character.travel(wish, &gait));
        self.shift(objects, object, moved.offset);
        self.push_bodies(&moved, wish / seconds, stride.push_mass);

        walker.above = std::mem::take(&mut moved.above);
        let ground = moved.ground.filter(|_| stride.rides_platforms);
        let has_landed =
            |ground: &Hit| was_left_alone && walker.foothold.is_none_or(|old| old.ground.index != ground.key);
        if let Some(ground) = ground.filter(has_landed) {
            self.lift_onto(objects, (object, &walker), ground.key);
        }
        walker.foothold = ground.map(|Hit { key, point, .. }| Foothold {
            ground: objects.handle(key),
            on_ground: pose_of(objects, key).local_point(point),
            in_parent: parent.local_point(point),
        });
        walker.position = position(objects, object);
        self.walkers.insert(object, walker);
        Some(Walked {
            blocked: [DVec2::X, DVec2::Y].map(|axis| moved.is_blocked(parent.vector(axis) / parent.scale)),
            hit: moved.main_hit().map(|hit| self.touch(*hit)),
            is_grounded: moved.ground.is_some(),
        })
    }

    /// Each body in the way gets the impulse of a collision without bounce.
    fn push_bodies(&mut self, moved: &Moved, velocity: DVec2, mass: f64) {
        let mut pushed = Vec::new();
        for hit in moved.hits.iter().filter(|_| mass > 0.0 && velocity.is_finite()) {
            let role = self.colliders[&hit.key].role;
            let closing = (self.velocity(role.object).0 - velocity).dot(hit.normal);
            if role.is_dynamic && closing > 0.0 && !pushed.contains(&role.object) {
                let theirs = self.mass(role.object.index);
                self.drive(
                    role.object,
                    Drive::Impulse(-hit.normal * closing * mass * theirs / (mass + theirs), 0.0),
                    0.0,
                );
                pushed.push(role.object);
            }
        }
    }

    /// Takes a rider out of ground that has risen or tilted into it.
    fn lift_onto(&mut self, objects: &mut Objects, rider: (Handle, &Walker), ground: u32) {
        let up = self.up();
        let lift = self.as_character(objects, rider, Some(ground), |character| {
            character.travel(up * character.sunk_into(ground, up), &Gait::plain(up)).offset
        });
        self.shift(objects, rider.0, lift);
    }

    fn carry(&mut self, objects: &mut Objects, object: Handle, walker: &mut Walker) {
        let is_there =
            |ground: Handle| self.colliders.get(&ground.index).is_some_and(|known| known.role.handle == ground);
        let foothold = walker.foothold.take().filter(|foothold| is_there(foothold.ground));
        let Some(mut foothold) = foothold.filter(|_| walker.position == position(objects, object)) else { return };
        let (parent, ground) = (parent_pose(objects, object), foothold.ground.index);
        let point = pose_of(objects, ground).point(foothold.on_ground);
        let way = point - parent.point(foothold.in_parent);
        if way.length() > LONGEST_CARRY {
            return;
        }
        if way.length() > ROUNDING {
            self.place_bodies(objects);
            let gait = Gait::plain(self.up());
            let moved =
                self.as_character(objects, (object, walker), Some(ground), |character| character.travel(way, &gait));
            self.shift(objects, object, moved.offset);
            self.lift_onto(objects, (object, walker), ground);
            (walker.position, foothold.in_parent) = (position(objects, object), parent.local_point(point));
        }
        walker.foothold = Some(foothold);
    }

    /// Done after each thing that moves platforms, so that no picture shows a rider a tick behind.
    pub fn carry_riders(&mut self, objects: &mut Objects) {
        let mut walkers = std::mem::take(&mut self.walkers);
        for (&object, walker) in walkers.iter_mut().filter(|(_, walker)| walker.foothold.is_some()) {
            if objects.is_alive(object) {
                self.carry(objects, object, walker);
            }
        }
        self.walkers = walkers;
    }
}
