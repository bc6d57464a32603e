//! The Minkowski difference of two pieces: the offsets at which the first would overlap the second.
//! Questions about the pair become questions about the origin, and their answers are exact: a normal is one of the
//! pieces' own, even at a distance of 0, where an iterative search has nothing to go by.

use crate::{Piece, SKIN};
use pinwheel_geometry::DVec2;
use smallvec::SmallVec;

const ROUNDING: f64 = 1e-9;
/// The sine below which a direction runs along a surface rather than into it.
pub(crate) const PARALLEL: f64 = 1e-10;

#[derive(Clone, Copy)]
struct Face {
    from: DVec2,
    to: DVec2,
    normal: DVec2,
}

impl Face {
    fn height_of(&self, point: DVec2) -> f64 {
        (point - self.from).dot(self.normal)
    }

    fn spans(&self, point: DVec2) -> bool {
        let along = self.normal.perp();
        (point - self.from).dot(along) >= 0.0 && (point - self.to).dot(along) <= 0.0
    }
}

pub(crate) struct Difference {
    faces: SmallVec<[Face; 8]>,
    /// The whole of it, where both pieces are round and there are no faces.
    first_corner: DVec2,
    radius: f64,
}

/// A distance, and the normal that leads from the second piece to the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub distance: f64,
    pub normal: DVec2,
}

/// Grows with a unit vector's angle, from 0 up to 4.
fn bearing(unit: DVec2) -> f64 {
    let share = unit.x / (unit.x.abs() + unit.y.abs());
    if unit.y < 0.0 { 3.0 + share } else { 1.0 - share }
}

/// A piece's sides in the order of their normals; a `sign` of -1 turns it half way round.
struct Walk<'a> {
    piece: &'a Piece,
    sign: f64,
    at: usize,
    left: usize,
}

impl<'a> Walk<'a> {
    fn new(piece: &'a Piece, sign: f64) -> Self {
        let bearings = piece.normals.iter().map(|&normal| bearing(normal * sign)).enumerate();
        let at = bearings.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at);
        Self { piece, sign, at, left: piece.normals.len() }
    }

    fn point(&self) -> DVec2 {
        self.piece.points[self.at] * self.sign
    }

    fn next_bearing(&self) -> f64 {
        if self.left == 0 { f64::INFINITY } else { bearing(self.piece.normals[self.at] * self.sign) }
    }

    /// Gives the normal of the side that it passes.
    fn advance(&mut self) -> DVec2 {
        let normal = self.piece.normals[self.at] * self.sign;
        (self.at, self.left) = ((self.at + 1) % self.piece.points.len(), self.left - 1);
        normal
    }
}

impl Difference {
    pub fn new(moving: &Piece, offset: DVec2, still: &Piece) -> Self {
        let (mut ours, mut theirs) = (Walk::new(moving, -1.0), Walk::new(still, 1.0));
        let first_corner = theirs.point() + ours.point() - offset;
        let (mut faces, mut from) = (SmallVec::new(), first_corner);
        while ours.left + theirs.left > 0 {
            let lead = theirs.next_bearing() - ours.next_bearing();
            let normal = if lead <= 0.0 { theirs.advance() } else { ours.advance() };
            if lead == 0.0 {
                ours.advance();
            }
            let to = theirs.point() + ours.point() - offset;
            faces.push(Face { from: std::mem::replace(&mut from, to), to, normal });
        }
        Self { faces, first_corner, radius: moving.radius + still.radius }
    }

    fn corners(&self) -> impl Iterator<Item = DVec2> {
        self.faces.iter().skip(1).map(|face| face.from).chain([self.first_corner])
    }

    fn clearance(&self, face: &Face, point: DVec2) -> f64 {
        face.height_of(point) - self.radius
    }

    /// Negative where the pieces overlap, by the shortest way out.
    pub fn gap(&self) -> Gap {
        let height = |face: &Face| face.height_of(DVec2::ZERO);
        let highest = self.faces.iter().max_by(|a, b| height(a).total_cmp(&height(b)));
        let facing = || self.faces.iter().find(|face| height(face) >= -ROUNDING && face.spans(DVec2::ZERO));
        if let Some(face) = highest.filter(|face| height(face) < -ROUNDING).or_else(facing) {
            return Gap { distance: self.clearance(face, DVec2::ZERO), normal: face.normal };
        }
        let nearest = self.corners().min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let (away, length) = (-nearest.unwrap_or_default()).normalize_and_length();
        let normal = if length > ROUNDING { away } else { highest.map_or(DVec2::NEG_Y, |face| face.normal) };
        Gap { distance: length - self.radius, normal }
    }

    /// How far the first piece can go before it meets the second, or overlaps it more deeply than it does.
    /// It passes what it would graze by less than `skin`; with a negative one, grazing is meeting.
    pub fn sweep(&self, direction: DVec2, limit: f64, skin: f64) -> Option<Gap> {
        let gap = self.gap();
        let allowed = if gap.distance < -SKIN { gap.distance - ROUNDING } else { -skin };
        let clears = |face: &Face| match (face.normal.dot(direction), self.clearance(face, DVec2::ZERO)) {
            (leaving, clearance) if leaving > PARALLEL => clearance >= allowed.min(-ROUNDING),
            (leaving, clearance) => leaving >= -PARALLEL && clearance >= allowed,
        };
        if gap.distance > limit || self.faces.iter().any(clears) {
            return None;
        }
        let entry = match gap.distance <= 0.0 {
            true => (gap.normal.dot(direction) < -PARALLEL).then_some(Gap { distance: 0.0, ..gap }),
            false if self.radius == 0.0 => self.enter_polygon(direction),
            false => self.enter_rounded(direction),
        };
        entry.filter(|entry| entry.distance <= limit).map(|entry| Gap { distance: entry.distance.max(0.0), ..entry })
    }

    fn crossing(&self, face: &Face, direction: DVec2) -> Gap {
        Gap { distance: self.clearance(face, DVec2::ZERO) / -face.normal.dot(direction), normal: face.normal }
    }

    fn enter_polygon(&self, direction: DVec2) -> Option<Gap> {
        let faces = |sign: f64| self.faces.iter().filter(move |face| face.normal.dot(direction) * sign > PARALLEL);
        let entries = faces(-1.0).map(|face| self.crossing(face, direction));
        let entry = entries.max_by(|a, b| a.distance.total_cmp(&b.distance))?;
        faces(1.0).all(|face| self.crossing(face, direction).distance >= entry.distance - ROUNDING).then_some(entry)
    }

    fn enter_rounded(&self, direction: DVec2) -> Option<Gap> {
        let flat = self.faces.iter().filter(|face| face.normal.dot(direction) < -PARALLEL).filter_map(|face| {
            let entry = self.crossing(face, direction);
            (entry.distance >= 0.0 && face.spans(direction * entry.distance)).then_some(entry)
        });
        let round = self.corners().filter_map(|corner| {
            let (ahead, aside) = (corner.dot(direction), direction.perp_dot(corner));
            let half_chord = Some(self.radius * self.radius - aside * aside).filter(|square| *square > 0.0)?.sqrt();
            let normal = -(direction * half_chord + direction.perp() * aside) / self.radius;
            (ahead > 0.0 && normal.dot(direction) < -PARALLEL).then_some(Gap { distance: ahead - half_chord, normal })
        });
        flat.chain(round).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where the pieces touch corner to corner along `normal`, the normal of the corner's other side.
    pub fn around_the_corner(&self, normal: DVec2) -> Option<DVec2> {
        let is_other_side =
            |face: &&Face| face.normal.dot(normal) < 0.999 && self.clearance(face, DVec2::ZERO) >= -SKIN;
        self.faces.iter().find(is_other_side).map(|face| face.normal)
    }
}

/// The middle of the stretch along which two pieces face each other, on the surface of `still`.
pub(crate) fn contact_point(moving: &Piece, offset: DVec2, still: &Piece, normal: DVec2) -> DVec2 {
    let along = normal.perp();
    let stretch = |piece: &Piece, outwards: DVec2| {
        let level = piece.reach(outwards) - piece.radius - SKIN;
        let foremost = piece.points.iter().filter(|point| point.dot(outwards) >= level).map(|point| point.dot(along));
        foremost.fold([f64::MAX, f64::MIN], |[least, most], at| [least.min(at), most.max(at)])
    };
    let (ours, [least, most]) = (stretch(moving, -normal), stretch(still, normal));
    let [from, to] = ours.map(|end| (end + offset.dot(along)).max(least).min(most));
    along * from.midpoint(to) + normal * still.reach(normal)
}
