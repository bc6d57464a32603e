//! Rapier works in single precision and in metres, of 100 world units each. Nothing that is not finite gets there.

use pinwheel_geometry::{DVec2, Pose, degrees_of, direction, dvec2};
use pinwheel_model::MAX_COORDINATE;
use rapier2d::math::{Pose as Isometry, Rotation, Vector};

pub const UNITS_PER_METRE: f64 = 100.0;
/// Nested scales multiply, and could reach 0 or infinity.
const MAX_SCALE: f64 = 1e4;

pub fn within(number: f64, limit: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(-limit, limit) }
}

pub fn finite(vector: DVec2) -> DVec2 {
    vector.map(|axis| within(axis, MAX_COORDINATE))
}

pub fn sane(pose: Pose) -> Pose {
    let scale = within(pose.scale, MAX_SCALE).max(1.0 / MAX_SCALE);
    match scale == pose.scale && finite(pose.position) == pose.position && pose.degrees().is_finite() {
        true => pose,
        false => Pose::new(finite(pose.position), within(pose.degrees(), MAX_COORDINATE), scale, pose.flipped),
    }
}

pub fn to_metres(units: DVec2) -> Vector {
    (finite(units) / UNITS_PER_METRE).as_vec2()
}

pub fn to_units(metres: Vector) -> DVec2 {
    metres.as_dvec2() * UNITS_PER_METRE
}

pub fn isometry(position: DVec2, degrees: f64) -> Isometry {
    let axis = direction(degrees).as_vec2();
    Isometry::from_parts(to_metres(position), Rotation::from_cos_sin_unchecked(axis.x, axis.y))
}

/// Without its scale and its flip, which Rapier cannot do.
pub fn rigid(pose: &Pose) -> Isometry {
    isometry(pose.position, pose.degrees())
}

pub fn degrees(rotation: &Rotation) -> f64 {
    degrees_of(dvec2(rotation.re.into(), rotation.im.into()))
}
