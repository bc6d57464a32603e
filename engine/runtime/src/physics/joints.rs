//! Joints. Rapier's first body is the connected one, and its second the joint's own.

use super::colliders::pose_in_body;
use super::strain::strain;
use super::units::{UNITS_PER_METRE, degrees, isometry, rigid, to_metres, to_units};
use super::{Physics, pose_of};
use crate::objects::Objects;
use pinwheel_geometry::Pose;
use pinwheel_model::types::joint::{self, JointType};
use pinwheel_model::types::placeable;
use pinwheel_model::{Handle, Value};
use rapier2d::math::{Pose as Isometry, Rotation};
use rapier2d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyBuilder, RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A new joint takes half a second to settle into its load, and cannot break until then.
const SETTLING_STEPS: u32 = 30;

#[derive(Serialize, Deserialize)]
pub(super) struct Joint {
    handle: Handle,
    has_new_values: bool,
    tie: Option<Tie>,
}

/// A joint as it was made. It is made anew, from where the bodies then are, when its `ends` change.
#[derive(Serialize, Deserialize)]
struct Tie {
    ends: Ends,
    rapier: ImpulseJointHandle,
    /// Stands in for the world, or follows a connected object that has no body.
    peg: Option<RigidBodyHandle>,
    frames: [Isometry; 2],
    /// The connected object within the other body, which carries its scale and its flip.
    in_other: Pose,
    /// The other body's, after the last step.
    other_rotation: Rotation,
    /// Between the two ends when it was made, in units.
    span: f64,
    steps: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Ends {
    joint_type: u8,
    own: RigidBodyHandle,
    in_own: Pose,
    connected: Option<Handle>,
    other: Option<RigidBodyHandle>,
    far_end: [f64; 2],
}

fn connected(values: &[Value]) -> Option<Handle> {
    if let Value::Live(object) = values[joint::CONNECTED] { Some(object) } else { None }
}

fn describe(values: &[Value], pose: &Pose, frames: [Isometry; 2], span: f64) -> GenericJoint {
    let (joint_type, number) = (JointType::of(values), |slot: usize| values[slot].number());
    let mut data = GenericJoint::new(match joint_type {
        JointType::Hinge => JointAxesMask::LIN_AXES,
        JointType::Slider => JointAxesMask::LIN_Y | JointAxesMask::ANG_X,
        JointType::Fixed => JointAxesMask::LIN_AXES | JointAxesMask::ANG_X,
        JointType::Wheel => JointAxesMask::LIN_X,
        JointType::Rope | JointType::Spring => JointAxesMask::empty(),
    });
    data.set_local_frame1(frames[0]).set_local_frame2(frames[1]);
    data.set_contacts_enabled(values[joint::COLLIDE_CONNECTED].is_on());

    // Each axis comes with what turns the joint's own numbers into Rapier's. A mirrored joint runs the other way.
    let (hand, metres) = (if pose.flipped { -1.0 } else { 1.0 }, pose.scale / UNITS_PER_METRE);
    let (turning, sliding) = ((JointAxis::AngX, hand * TAU / 360.0), (JointAxis::LinX, metres));
    let (limited, driven) = match joint_type {
        JointType::Slider => (sliding, sliding),
        JointType::Wheel => ((JointAxis::LinY, hand * metres), turning),
        _ => (turning, turning),
    };
    if let Some(limits) = joint::limits(values).map(|limits| (limits * limited.1).as_vec2()) {
        data.set_limits(limited.0, [limits.min_element(), limits.max_element()]);
    }
    if joint::SCHEMA.applies("motorSpeed", values) {
        data.set_motor_velocity(driven.0, (number(joint::MOTOR_SPEED) * driven.1) as f32, 0.0);
        let unit = if joint_type == JointType::Slider { UNITS_PER_METRE } else { UNITS_PER_METRE * UNITS_PER_METRE };
        if number(joint::MOTOR_STRENGTH) > 0.0 {
            data.set_motor_max_force(driven.0, (number(joint::MOTOR_STRENGTH) / unit) as f32);
        }
    }

    let length = (Some(number(joint::LENGTH)).filter(|length| *length > 0.0).unwrap_or(span) / UNITS_PER_METRE) as f32;
    if joint_type.has_two_ends() {
        data.coupled_axes = JointAxesMask::LIN_AXES;
    }
    if joint_type == JointType::Rope {
        data.set_limits(JointAxis::LinX, [0.0, length]);
    }
    let pace = TAU * number(joint::FREQUENCY);
    if joint::SCHEMA.applies("frequency", values) && pace > 0.0 {
        let (axis, rest) =
            if joint_type == JointType::Wheel { (JointAxis::LinY, 0.0) } else { (JointAxis::LinX, length) };
        data.set_motor_position(axis, rest, (pace * pace) as f32, (2.0 * number(joint::DAMPING) * pace) as f32);
        data.set_motor_model(axis, MotorModel::AccelerationBased);
    }
    data
}

impl Physics {
    pub(super) fn follow_joint(&mut self, objects: &Objects, index: u32, is_wanted: bool, has_new_values: bool) {
        let handle = objects.handle(index);
        match self.joints.get_mut(&index) {
            Some(joint) if is_wanted && joint.handle == handle => joint.has_new_values |= has_new_values,
            _ => {
                let tie = self.joints.remove(&index).and_then(|joint| joint.tie);
                self.untie(tie);
                self.joints.extend(is_wanted.then_some((index, Joint { handle, has_new_values, tie: None })));
            }
        }
    }

    pub(super) fn joint_complaint(&self, objects: &Objects, index: u32) -> Option<&'static str> {
        self.joints.get(&index)?;
        let other = connected(&objects.record(index).values).filter(|object| objects.is_alive(*object));
        match self.carrier(objects, index) {
            None => Some("does nothing: a joint belongs under an object that has a rigidbody"),
            own if own == other.and_then(|other| self.carrier(objects, other.index)) => {
                Some("does nothing: it is connected to its own body")
            }
            _ => None,
        }
    }

    fn untie(&mut self, tie: Option<Tie>) {
        let Some(tie) = tie else { return };
        self.rapier.remove_impulse_joint(tie.rapier);
        tie.peg.into_iter().for_each(|peg| drop(self.rapier.remove_body(peg)));
    }

    /// `None` while it has no two bodies to tie.
    fn ends(&self, objects: &Objects, index: u32) -> Option<Ends> {
        let (values, carrier) = (&objects.record(index).values, self.carrier(objects, index)?);
        let connected = connected(values);
        if connected
            .is_some_and(|object| !objects.is_alive(object) || !objects.statuses[object.index as usize].is_active)
        {
            return None;
        }
        let other = connected.and_then(|object| self.carrier(objects, object.index));
        (other != Some(carrier)).then(|| Ends {
            joint_type: JointType::of(values) as u8,
            own: self.bodies[&carrier].rapier,
            in_own: pose_in_body(objects, index, Some(carrier)),
            connected,
            other: other.map(|owner| self.bodies[&owner].rapier),
            far_end: joint::far_end(values, &Pose::IDENTITY, None).to_array(),
        })
    }

    fn tie(&mut self, objects: &Objects, index: u32, ends: Ends) -> Tie {
        let (values, pose) = (&objects.record(index).values, pose_of(objects, index));
        let connected = ends.connected.map(|object| pose_of(objects, object.index));
        let far_end = joint::far_end(values, &pose, connected.as_ref());
        let other = ends.other.unwrap_or_else(|| {
            let peg = connected.map_or(RigidBodyBuilder::fixed(), |_| RigidBodyBuilder::kinematic_position_based());
            self.rapier.insert_body(peg.pose(rigid(&connected.unwrap_or(pose))))
        });
        let other_pose = *self.rapier.bodies[other].position();
        let far_frame = other_pose.inv_mul(&isometry(far_end, pose.degrees()));
        let (frames, span) = ([far_frame, rigid(&ends.in_own)], far_end.distance(pose.position));
        let rapier = self.rapier.insert_impulse_joint(other, ends.own, describe(values, &pose, frames, span));
        let (in_other, other_rotation) = (self.pose_in_other(objects, &ends), other_pose.rotation);
        Tie {
            peg: ends.other.is_none().then_some(other),
            ends,
            rapier,
            frames,
            in_other,
            other_rotation,
            span,
            steps: 0,
        }
    }

    fn pose_in_other(&self, objects: &Objects, ends: &Ends) -> Pose {
        ends.connected.map_or(Pose::IDENTITY, |Handle { index, .. }| {
            pose_in_body(objects, index, self.carrier(objects, index).or(Some(index)))
        })
    }

    /// A joint that has only shifted within its own body keeps its length and its age.
    fn retie(&mut self, objects: &Objects, index: u32, old: Option<Tie>, ends: Option<Ends>) -> Option<Tie> {
        let same = old.as_ref().zip(ends).filter(|(old, ends)| Ends { in_own: ends.in_own, ..old.ends } == *ends);
        let kept = same.map(|(old, _)| (old.span, old.steps));
        let has_two_ends = JointType::of(&objects.record(index).values).has_two_ends();
        // The far end of a rope or a spring stays where it is while the body turns round.
        if let Some((_, ends)) =
            same.filter(|(old, ends)| has_two_ends && old.ends.in_own.flipped != ends.in_own.flipped)
        {
            return old.map(|old| Tie { ends, frames: [old.frames[0], rigid(&ends.in_own)], ..old });
        }
        self.untie(old);
        let new = self.tie(objects, index, ends?);
        let (span, steps) = kept.unwrap_or((new.span, new.steps));
        Some(Tie { span, steps, ..new })
    }

    /// Moves the far anchor with a connected object that has been mirrored or scaled, and answers whether it has.
    fn follow_far_anchor(&mut self, objects: &Objects, tie: &mut Tie) -> bool {
        let now = self.pose_in_other(objects, &tie.ends);
        let before = std::mem::replace(&mut tie.in_other, now);
        if (before.scale, before.flipped) == (now.scale, now.flipped) {
            return false;
        }
        let frame = &mut tie.frames[0];
        frame.translation = to_metres(now.point(before.local_point(to_units(frame.translation))));
        // The half turn in a mirroring must not whirl the joint's own body round.
        if let Some(other) = tie.ends.other.or(tie.peg).filter(|_| before.flipped != now.flipped) {
            let other = &mut self.rapier.bodies[other];
            if let Some(connected) = tie.peg.and(tie.ends.connected) {
                other.set_position(rigid(&pose_of(objects, connected.index)), true);
            }
            frame.rotation = other.rotation().inverse() * tie.other_rotation * frame.rotation;
        }
        true
    }

    pub(super) fn follow_joints(&mut self, objects: &Objects) {
        let mut joints = std::mem::take(&mut self.joints);
        for (&index, joint) in &mut joints {
            let (ends, mut has_new_values) = (self.ends(objects, index), std::mem::take(&mut joint.has_new_values));
            if joint.tie.as_ref().map(|tie| &tie.ends) != ends.as_ref() {
                joint.tie = self.retie(objects, index, joint.tie.take(), ends);
                has_new_values = true;
            }
            let Some(tie) = &mut joint.tie else { continue };
            has_new_values |= self.follow_far_anchor(objects, tie);
            if let Some(simulated) =
                has_new_values.then(|| self.rapier.impulse_joints.get_mut(tie.rapier, true)).flatten()
            {
                simulated.data = describe(&objects.record(index).values, &tie.ends.in_own, tie.frames, tie.span);
            }
            let values = &objects.record(index).values;
            if values[joint::MOTOR].is_on() && values[joint::MOTOR_SPEED].number() != 0.0 {
                self.rapier.wake_up(tie.ends.own, true);
            }
            if let Some((peg, connected)) = tie.peg.zip(tie.ends.connected) {
                let next = rigid(&pose_of(objects, connected.index));
                if next != *self.rapier.bodies[peg].position() {
                    self.rapier.bodies[peg].set_next_kinematic_position(next);
                    self.rapier.wake_up(tie.ends.own, true);
                }
            }
        }
        self.joints = joints;
    }

    /// A joint that bears too much is switched off, and so is one whose connected object has been destroyed.
    pub(super) fn break_joints(&mut self, objects: &mut Objects) {
        let mut ended = Vec::new();
        for (&index, joint) in &mut self.joints {
            let values = &objects.record(index).values;
            ended.extend(connected(values).filter(|object| !objects.is_alive(*object)).map(|_| (index, None)));
            let Some(tie) = &mut joint.tie else { continue };
            tie.steps = tie.steps.saturating_add(1);
            if let Some(other) = tie.ends.other.or(tie.peg).and_then(|other| self.rapier.bodies.get(other)) {
                tie.other_rotation = *other.rotation();
            }
            let limits = [joint::BREAK_FORCE, joint::BREAK_TORQUE].map(|slot| values[slot].number());
            let is_judged = tie.steps > SETTLING_STEPS && limits != [0.0; 2];
            let Some(simulated) = self.rapier.impulse_joints.get(tie.rapier).filter(|_| is_judged) else { continue };
            let borne = strain(&self.rapier, simulated);
            let is_too_much = borne.iter().zip(limits).any(|(borne, limit)| limit > 0.0 && *borne > limit);
            ended.extend(is_too_much.then_some((index, Some(borne[0]))));
        }
        for (index, force) in ended {
            let held = self.carrier(objects, index).map(|owner| objects.handle(owner));
            self.broken.extend(held.zip(force).map(|(held, force)| (held, objects.handle(index), force)));
            objects.set_value(index, placeable::ENABLED_SLOT, false.into());
            self.follow_joint(objects, index, false, false);
        }
    }

    pub fn broken_joints(&self, owner: Handle) -> Vec<(Handle, f64)> {
        self.broken.iter().filter(|(held, ..)| *held == owner).map(|&(_, joint, force)| (joint, force)).collect()
    }

    /// Where the other body holds a joint now.
    pub(super) fn far_pose(&self, joint: &Joint) -> Option<Pose> {
        let tie = joint.tie.as_ref()?;
        let far = self.rapier.bodies.get(tie.ends.other.or(tie.peg)?)?.position() * tie.frames[0];
        Some(Pose::new(
            to_units(far.translation),
            degrees(&far.rotation),
            tie.ends.in_own.scale,
            tie.ends.in_own.flipped,
        ))
    }
}
