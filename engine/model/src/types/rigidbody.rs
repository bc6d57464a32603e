use super::placeable::{ENABLED, TAGS};
use super::{AssetType, Content, Placement};
use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    Property::new(
        "bodyType",
        "Type",
        Kind::Choice(&["dynamic", "static", "kinematic"]),
        "Dynamic falls and is pushed; static stays; kinematic is moved by logic and pushes.",
    ),
    Property::new(
        "mass",
        "Mass",
        Kind::range(0.0, 0.0, 1e6, 0.1),
        "In kilograms; 0 takes it from the density of its colliders.",
    ),
    Property::new(
        "gravityScale",
        "Gravity scale",
        Kind::range(1.0, -100.0, 100.0, 0.1),
        "Multiplies the gravity of the scene.",
    ),
    Property::new("linearDamping", "Linear damping", Kind::range(0.0, 0.0, 1000.0, 0.1), "Slows movement, like air."),
    Property::new("angularDamping", "Angular damping", Kind::range(0.0, 0.0, 1000.0, 0.1), "Slows turning."),
    Property::new("fixedRotation", "Fixed rotation", Kind::switch(false), "Keeps it from tipping over."),
    Property::new(
        "ccd",
        "Continuous",
        Kind::switch(false),
        "Keeps a fast body from passing through other moving bodies.",
    ),
    Property::new("canSleep", "Can sleep", Kind::switch(true), "At rest it costs no time, until something touches it."),
    TAGS,
]);

pub const BODY_TYPE: Slot = SCHEMA.slot("bodyType");
pub const MASS: Slot = SCHEMA.slot("mass");
pub const GRAVITY_SCALE: Slot = SCHEMA.slot("gravityScale");
pub const LINEAR_DAMPING: Slot = SCHEMA.slot("linearDamping");
pub const ANGULAR_DAMPING: Slot = SCHEMA.slot("angularDamping");
pub const FIXED_ROTATION: Slot = SCHEMA.slot("fixedRotation");
pub const CCD: Slot = SCHEMA.slot("ccd");
pub const CAN_SLEEP: Slot = SCHEMA.slot("canSleep");

pub static TYPE: AssetType = AssetType {
    id: "rigidbody",
    label: "Rigidbody",
    plural: "Rigidbodies",
    help: "Hands its parent to the physics engine.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Positioned,
    shape: None,
};
