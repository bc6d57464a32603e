use super::placeable::{ENABLED, MIRROR_X, MIRROR_Y, ROTATION, SCALE, TAGS, pair};
use super::{AssetType, Content, Placement};
use crate::{Kind, Property, Schema, Slot, Value};
use pinwheel_geometry::{DVec2, Pose};

const STRETCHED: (&str, &[&str]) = ("jointType", &["rope", "spring"]);
const SPRUNG: (&str, &[&str]) = ("jointType", &["spring", "wheel"]);
const MOVABLE: (&str, &[&str]) = ("jointType", &["hinge", "slider", "wheel"]);
const WITH_LIMITS: &[(&str, &[&str])] = &[MOVABLE, ("limits", &["true"])];
const WITH_MOTOR: &[(&str, &[&str])] = &[MOVABLE, ("motor", &["true"])];
const COORDINATE: Kind = Kind::range(0.0, -1e6, 1e6, 1.0);
const STRENGTH: Kind = Kind::range(0.0, 0.0, 1e12, 100.0);

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    Property::new(
        "jointType",
        "Type",
        Kind::Choice(&["hinge", "slider", "fixed", "rope", "spring", "wheel"]),
        "A slider runs along the joint's x axis, and a wheel's suspension along its y axis.",
    ),
    Property::new("connected", "Connected to", Kind::Object, "The other body; with none, the world."),
    Property::new("endX", "End X", COORDINATE, "The far end, from the connected object or else from the joint.")
        .only_with(&[STRETCHED]),
    Property::new("endY", "End Y", COORDINATE, "The far end, from the connected object or else from the joint.")
        .only_with(&[STRETCHED]),
    Property::new("length", "Length", Kind::length(0.0), "In world units; 0 takes the distance between its ends.")
        .only_with(&[STRETCHED]),
    Property::new("frequency", "Frequency", Kind::range(3.0, 0.0, 30.0, 0.1), "Swings a second, whatever the mass.")
        .only_with(&[SPRUNG]),
    Property::new(
        "damping",
        "Damping",
        Kind::range(0.5, 0.0, 10.0, 0.05),
        "0 swings on, and 1 settles without going past its rest.",
    )
    .only_with(&[SPRUNG]),
    Property::new("limits", "Limits", Kind::switch(false), "Stops it at a lower and an upper limit.")
        .only_with(&[MOVABLE]),
    Property::new(
        "lower",
        "Lower limit",
        Kind::range(-45.0, -1e6, 1e6, 1.0),
        "From where it starts: degrees for a hinge, otherwise units along its axis.",
    )
    .only_with(WITH_LIMITS),
    Property::new(
        "upper",
        "Upper limit",
        Kind::range(45.0, -1e6, 1e6, 1.0),
        "From where it starts: degrees for a hinge, otherwise units along its axis.",
    )
    .only_with(WITH_LIMITS),
    Property::new("motor", "Motor", Kind::switch(false), "Drives it at a speed.").only_with(&[MOVABLE]),
    Property::new(
        "motorSpeed",
        "Motor speed",
        Kind::range(90.0, -1e5, 1e5, 5.0),
        "Degrees a second, clockwise; for a slider, units a second.",
    )
    .only_with(WITH_MOTOR),
    Property::new(
        "motorStrength",
        "Motor strength",
        STRENGTH,
        "The most torque, or for a slider force; 0 has no limit.",
    )
    .only_with(WITH_MOTOR),
    Property::new(
        "breakForce",
        "Break force",
        STRENGTH,
        "A harder pull switches it off; 0 never does. 1 kg weighs 980.",
    ),
    Property::new("breakTorque", "Break torque", STRENGTH, "A harder twist switches it off; 0 never does.")
        .only_with(&[("jointType", &["hinge", "slider", "fixed", "wheel"])]),
    Property::new("collideConnected", "Bodies collide", Kind::switch(false), "Lets the two bodies block each other."),
    TAGS,
]);

pub const CONNECTED: Slot = SCHEMA.slot("connected");
const JOINT_TYPE: Slot = SCHEMA.slot("jointType");
const END: Slot = SCHEMA.slot("endX");
const LIMITS: Slot = SCHEMA.slot("limits");
const LOWER: Slot = SCHEMA.slot("lower");
pub const LENGTH: Slot = SCHEMA.slot("length");
pub const FREQUENCY: Slot = SCHEMA.slot("frequency");
pub const DAMPING: Slot = SCHEMA.slot("damping");
pub const MOTOR: Slot = SCHEMA.slot("motor");
pub const MOTOR_SPEED: Slot = SCHEMA.slot("motorSpeed");
pub const MOTOR_STRENGTH: Slot = SCHEMA.slot("motorStrength");
pub const BREAK_FORCE: Slot = SCHEMA.slot("breakForce");
pub const BREAK_TORQUE: Slot = SCHEMA.slot("breakTorque");
pub const COLLIDE_CONNECTED: Slot = SCHEMA.slot("collideConnected");

/// A hinge cannot tell an angle from the same one a turn further on.
pub const MAX_HINGE_DEGREES: f64 = 179.0;

pub static TYPE: AssetType = AssetType {
    id: "joint",
    label: "Joint",
    plural: "Joints",
    help: "Ties the rigidbody of its parent to another, or to the world.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Transformed,
    shape: None,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointType {
    Hinge,
    Slider,
    Fixed,
    Rope,
    Spring,
    Wheel,
}

impl JointType {
    pub fn of(values: &[Value]) -> Self {
        match values[JOINT_TYPE].text() {
            "slider" => Self::Slider,
            "fixed" => Self::Fixed,
            "rope" => Self::Rope,
            "spring" => Self::Spring,
            "wheel" => Self::Wheel,
            _ => Self::Hinge,
        }
    }

    /// What it slides along, in its own space.
    pub fn axis(self) -> Option<DVec2> {
        match self {
            Self::Slider => Some(DVec2::X),
            Self::Wheel => Some(DVec2::Y),
            _ => None,
        }
    }

    pub fn has_two_ends(self) -> bool {
        matches!(self, Self::Rope | Self::Spring)
    }
}

/// As they are set, so the lower may be the greater.
pub fn limits(values: &[Value]) -> Option<DVec2> {
    let limits = Some(pair(values, LOWER)).filter(|_| values[LIMITS].is_on())?;
    match JointType::of(values) {
        JointType::Hinge => Some(limits.clamp(DVec2::splat(-MAX_HINGE_DEGREES), DVec2::splat(MAX_HINGE_DEGREES))),
        other => other.axis().map(|_| limits),
    }
}

/// Where the joint holds the other body, in the world, given the poses of the joint and of the connected object.
pub fn far_end(values: &[Value], pose: &Pose, connected: Option<&Pose>) -> DVec2 {
    match JointType::of(values).has_two_ends() {
        true => connected.unwrap_or(pose).point(pair(values, END)),
        false => pose.position,
    }
}
