use super::placeable::{BLEND, ENABLED, MIRROR_X, MIRROR_Y, OPACITY, ROTATION, SCALE, SHADER, SORT_WITH_PARENT, TAGS};
use super::{AssetType, Content, Placement};
use crate::{GraphKind, Kind, Property, Schema, Slot};

const CONTINUOUS: &[(&str, &[&str])] = &[("mode", &["continuous"])];
const MOST_PARTICLES: f64 = 1e6;

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    Property::new(
        "emitting",
        "Emitting",
        Kind::switch(true),
        "Off makes no new particles, and lets the living finish.",
    ),
    Property::new("mode", "Mode", Kind::Choice(&["continuous", "burst"]), "A steady stream, or all at once."),
    Property::new("rate", "Rate", Kind::range(30.0, 0.0, MOST_PARTICLES, 1.0), "Particles a second.")
        .only_with(CONTINUOUS),
    Property::new("burstCount", "Burst count", Kind::range(30.0, 0.0, MOST_PARTICLES, 1.0), "Particles in a burst.")
        .only_with(&[("mode", &["burst"])]),
    Property::new("lifetime", "Lifetime", Kind::range(1.0, 0.01, 600.0, 0.05), "The seconds that each particle lives."),
    Property::new("timeScale", "Time scale", Kind::range(1.0, 0.0, 100.0, 0.05), "The speed of this source's clock."),
    Property::new("prewarm", "Prewarm", Kind::switch(false), "Starts as if it had run for a lifetime.")
        .only_with(CONTINUOUS),
    Property::new(
        "maxParticles",
        "Max particles",
        Kind::range(10_000.0, 1.0, MOST_PARTICLES, 1.0),
        "The most that live at once. A higher rate or burst count is held down to it.",
    ),
    Property::new("size", "Size", Kind::length(8.0), "The longer side of a particle, before its scale."),
    Property::new("texture", "Texture", Kind::Reference(&["texture", "frame"]), "With none, particles are squares."),
    Property::new("color", "Color", Kind::Color { default: 0xffffff }, "Tints every particle."),
    OPACITY,
    BLEND,
    Property::new(
        "moveWithSource",
        "Move with source",
        Kind::switch(false),
        "Living particles follow the source. Off leaves them where they were born, as a trail.",
    ),
    SORT_WITH_PARENT,
    TAGS,
    SHADER,
]);

pub const EMITTING: Slot = SCHEMA.slot("emitting");
pub const MODE: Slot = SCHEMA.slot("mode");
pub const RATE: Slot = SCHEMA.slot("rate");
pub const BURST_COUNT: Slot = SCHEMA.slot("burstCount");
pub const LIFETIME: Slot = SCHEMA.slot("lifetime");
pub const TIME_SCALE: Slot = SCHEMA.slot("timeScale");
pub const PREWARM: Slot = SCHEMA.slot("prewarm");
pub const MAX_PARTICLES: Slot = SCHEMA.slot("maxParticles");
pub const SIZE: Slot = SCHEMA.slot("size");
pub const TEXTURE: Slot = SCHEMA.slot("texture");
pub const MOVE_WITH_SOURCE: Slot = SCHEMA.slot("moveWithSource");

pub static TYPE: AssetType = AssetType {
    id: "particles",
    label: "Particles",
    plural: "Particles",
    help: "A graph that says what one particle looks like at each age. A placed one is a source.",
    schema: SCHEMA,
    content: Content::Graph(GraphKind::Particles),
    placement: Placement::Transformed,
    shape: None,
};
