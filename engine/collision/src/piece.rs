//! Every figure becomes convex pieces of one form: a point, a segment or a polygon, padded by a radius.

use parry2d_f64::{shape::TriMesh, transformation::hertel_mehlhorn};
use pinwheel_geometry::{DVec2, Figure, Pose, Rect, capsule_parts, corners_of, edges};
use smallvec::SmallVec;

/// Keeps a figure of no size well thicker than [`crate::SKIN`].
const MIN_SIZE: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Clockwise on screen.
    pub points: SmallVec<[DVec2; 4]>,
    /// Outwards, for the side that starts at each point. A lone point has none.
    pub(crate) normals: SmallVec<[DVec2; 4]>,
    pub radius: f64,
}

impl Piece {
    pub(crate) fn new(points: &[DVec2], radius: f64) -> Self {
        let normals = edges(points).filter(|_| points.len() > 1).map(|(from, to)| (from - to).perp().normalize());
        Self { points: points.into(), normals: normals.collect(), radius }
    }

    fn placed(&self, pose: &Pose) -> Self {
        let mut points: SmallVec<_> = self.points.iter().map(|&point| pose.point(point)).collect();
        let mut normals: SmallVec<_> = self.normals.iter().map(|&normal| pose.vector(normal) / pose.scale).collect();
        if pose.flipped {
            points[1..].reverse();
            normals.reverse();
        }
        Self { points, normals, radius: self.radius * pose.scale }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied()).unwrap_or_default().grown(self.radius)
    }

    /// How far the piece reaches in a direction.
    pub(crate) fn reach(&self, direction: DVec2) -> f64 {
        self.points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// The ends of each side, and its normal.
    pub(crate) fn sides(&self) -> impl Iterator<Item = ([DVec2; 2], DVec2)> {
        edges(&self.points).zip(&self.normals).map(|((from, to), &normal)| ([from, to], normal))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub pieces: SmallVec<[Piece; 1]>,
}

impl Shape {
    /// A polygon with a flaw has no pieces, and so meets nothing.
    pub fn new(figure: &Figure) -> Self {
        let pieces = match figure {
            Figure::Box(size) => {
                vec![Piece::new(&Rect::centred(DVec2::ZERO, size.max(DVec2::splat(MIN_SIZE))).corners(), 0.0)]
            }
            Figure::Circle(radius) => vec![Piece::new(&[DVec2::ZERO], radius.max(MIN_SIZE / 2.0))],
            Figure::Capsule(size) => match capsule_parts(size.max(DVec2::splat(MIN_SIZE))) {
                (end, radius) if end.max_element() < 1e-6 => vec![Piece::new(&[DVec2::ZERO], radius)],
                (end, radius) => vec![Piece::new(&[-end, end], radius)],
            },
            Figure::Polygon(_) if figure.flaw().is_some() => Vec::new(),
            Figure::Polygon(points) => {
                convex_parts(corners_of(points)).iter().map(|part| Piece::new(part, 0.0)).collect()
            }
        };
        Self { pieces: pieces.into_iter().collect() }
    }

    pub fn point(at: DVec2) -> Self {
        Self::disc(at, 0.0)
    }

    pub fn disc(centre: DVec2, radius: f64) -> Self {
        Self { pieces: [Piece::new(&[centre], radius)].into() }
    }

    pub fn placed(&self, pose: &Pose) -> Self {
        Self { pieces: self.pieces.iter().map(|piece| piece.placed(pose)).collect() }
    }

    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.pieces.iter().map(Piece::bounds).flat_map(|bounds| [bounds.min, bounds.max]))
    }
}

fn convex_parts(corners: Vec<DVec2>) -> Vec<Vec<DVec2>> {
    let corner = |at: usize| corners[at % corners.len()];
    if (0..corners.len()).all(|at| (corner(at + 1) - corner(at)).perp_dot(corner(at + 2) - corner(at)) > 0.0) {
        return vec![corners];
    }
    let parts = TriMesh::from_polygon(corners).map(|mesh| hertel_mehlhorn(mesh.vertices(), mesh.indices()));
    parts.iter().flatten().map(|part| corners_of(part)).filter(|part| part.len() > 2).collect()
}
