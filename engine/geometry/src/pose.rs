use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

/// The transform properties of an object, as a user sets them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    pub scale: f64,
    pub rotation: f64,
    pub mirror_x: bool,
    pub mirror_y: bool,
}

impl Transform {
    pub const IDENTITY: Self = Self { scale: 1.0, rotation: 0.0, mirror_x: false, mirror_y: false };

    pub fn at(self, position: DVec2) -> Pose {
        Pose::new(position, self.rotation + self.half_turn(), self.scale, self.mirror_x != self.mirror_y)
    }

    /// The properties that give `pose`, keeping this transform's mirrors where they can stay.
    pub fn matching(mut self, pose: &Pose) -> Self {
        self.mirror_x ^= (self.mirror_x != self.mirror_y) != pose.flipped;
        Self { scale: pose.scale, rotation: wrap_degrees(pose.degrees - self.half_turn()), ..self }
    }

    /// Mirroring left to right is a flip followed by half a turn.
    fn half_turn(self) -> f64 {
        if self.mirror_x { 180.0 } else { 0.0 }
    }
}

/// Flip top to bottom, scale, turn, then move. Unlike matrices, these compose without rounding angle or scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: DVec2,
    pub scale: f64,
    pub flipped: bool,
    degrees: f64,
    x_axis: DVec2,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(DVec2::ZERO);

    pub const fn at(position: DVec2) -> Self {
        Self { position, scale: 1.0, flipped: false, degrees: 0.0, x_axis: DVec2::X }
    }

    pub fn new(position: DVec2, degrees: f64, scale: f64, flipped: bool) -> Self {
        Self { position, scale, flipped, degrees, x_axis: direction(degrees) }
    }

    pub fn degrees(&self) -> f64 {
        self.degrees
    }

    #[inline]
    pub fn vector(&self, local: DVec2) -> DVec2 {
        self.x_axis.rotate(dvec2(local.x, local.y * self.handedness()) * self.scale)
    }

    #[inline]
    pub fn point(&self, local: DVec2) -> DVec2 {
        self.position + self.vector(local)
    }

    pub fn local_vector(&self, world: DVec2) -> DVec2 {
        dvec2(world.dot(self.x_axis), world.dot(self.x_axis.perp()) * self.handedness()) / self.scale
    }

    pub fn local_point(&self, world: DVec2) -> DVec2 {
        self.local_vector(world - self.position)
    }

    /// The world pose of a child. One without a transform is positioned, but never turned or scaled.
    pub fn child(&self, position: DVec2, transform: Option<Transform>) -> Pose {
        match transform {
            Some(transform) => self.then(&transform.at(position)),
            None => Pose::at(self.point(position)),
        }
    }

    pub fn then(&self, local: &Pose) -> Pose {
        let degrees = self.degrees + local.degrees * self.handedness();
        Pose::new(self.point(local.position), degrees, self.scale * local.scale, self.flipped != local.flipped)
    }

    /// The local pose that puts a child at `world`.
    pub fn local(&self, world: &Pose) -> Pose {
        let degrees = (world.degrees - self.degrees) * self.handedness();
        Pose::new(self.local_point(world.position), degrees, world.scale / self.scale, self.flipped != world.flipped)
    }

    pub fn turns_and_scales_like(&self, other: &Pose) -> bool {
        (self.x_axis, self.scale, self.flipped) == (other.x_axis, other.scale, other.flipped)
    }

    fn handedness(&self) -> f64 {
        if self.flipped { -1.0 } else { 1.0 }
    }
}

/// Into the range above -180 and up to 180.
#[inline]
pub fn wrap_degrees(degrees: f64) -> f64 {
    // Most angles are within a turn already, and taking a remainder is slow.
    let rest = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
    let turned = if rest < 0.0 { rest + 360.0 } else { rest };
    if turned > 180.0 { turned - 360.0 } else { turned + 0.0 }
}

pub fn degrees_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x).to_degrees()
}

/// Exact on the axes, so that quarter turns keep pixels aligned.
pub fn direction(degrees: f64) -> DVec2 {
    if degrees == 0.0 {
        return DVec2::X;
    }
    match wrap_degrees(degrees) {
        90.0 => DVec2::Y,
        180.0 => DVec2::NEG_X,
        -90.0 => DVec2::NEG_Y,
        other => {
            let (sin, cos) = libm::sincos(other.to_radians());
            dvec2(cos, sin)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transforms() -> impl Iterator<Item = Transform> {
        (0..4).map(|bits| Transform {
            scale: 1.5,
            rotation: 25.0 * f64::from(bits),
            mirror_x: bits & 1 == 1,
            mirror_y: bits > 1,
        })
    }

    #[test]
    fn a_quarter_turn_is_clockwise_and_exact() {
        let pose = Transform { rotation: 90.0, scale: 2.0, ..Transform::IDENTITY }.at(dvec2(10.0, 0.0));
        assert_eq!(pose.point(dvec2(3.0, 0.0)), dvec2(10.0, 6.0));
    }

    #[test]
    fn each_mirror_negates_its_own_axis() {
        let point = |mirror_x, mirror_y| {
            Transform { mirror_x, mirror_y, ..Transform::IDENTITY }.at(DVec2::ZERO).point(dvec2(1.0, 2.0))
        };
        assert_eq!(
            [point(true, false), point(false, true), point(true, true)],
            [dvec2(-1.0, 2.0), dvec2(1.0, -2.0), dvec2(-1.0, -2.0)]
        );
    }

    #[test]
    fn composing_equals_applying_in_turn_and_can_be_undone() {
        let point = dvec2(7.0, -3.0);
        for (outer, inner) in transforms().flat_map(|outer| transforms().map(move |inner| (outer, inner))) {
            let (parent, child) = (outer.at(dvec2(4.0, 5.0)), inner.at(dvec2(-2.0, 9.0)));
            let world = parent.then(&child);
            assert!(world.point(point).abs_diff_eq(parent.point(child.point(point)), 1e-9));
            assert_eq!(inner.matching(&parent.local(&world)), inner);
            assert!(outer.matching(&world).at(world.position).point(point).abs_diff_eq(world.point(point), 1e-9));
        }
    }
}
