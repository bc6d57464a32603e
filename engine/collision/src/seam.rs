//! A solver sees each piece alone, so a body that slides over flush pieces would catch on their buried corners.

use crate::{Collider, Key, Piece, Space};
use pinwheel_geometry::{DVec2, Rect};

/// Surfaces this nearly in line are one to a rigidbody, whose single precision is coarser than [`crate::SKIN`].
const FLUSH: f64 = 0.05;
/// A surface has to go on this far beyond a corner to keep bodies away from it.
const COVER: f64 = 4.0;

/// A corner of a piece, where another piece carries its surface on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    pub corner: DVec2,
    pub normal: DVec2,
}

impl Space {
    /// The seam that a contact with `piece` has caught on, given the contact's normal and the centre of the body.
    pub fn seam(
        &self,
        piece: &Piece,
        contact_normal: DVec2,
        body: DVec2,
        wanted: impl Fn(Key, &Collider) -> bool,
    ) -> Option<Seam> {
        let ends = piece
            .sides()
            .flat_map(|([from, to], normal)| [(from, -normal.perp(), normal), (to, normal.perp(), normal)]);
        let mut suspects = ends.filter(|&(corner, onwards, normal)| {
            let leans_over = contact_normal.dot(onwards) > 1e-4 && contact_normal.dot(normal) > -0.1;
            leans_over && piece.radius == 0.0 && (body - corner).dot(normal) > 0.0
        });
        let is_surface = |point: DVec2, normal: DVec2| {
            let carries = |([from, to], theirs): ([DVec2; 2], DVec2)| {
                theirs.dot(normal) > 0.9999
                    && (point - from).dot(theirs).abs() <= FLUSH
                    && (point - from).dot(point - to) <= FLUSH * FLUSH
            };
            self.within(Rect::between(point, point).grown(FLUSH)).any(|(key, other)| {
                let mut sides = other.shape.pieces.iter().filter(|piece| piece.radius == 0.0).flat_map(Piece::sides);
                sides.any(carries) && wanted(key, other)
            })
        };
        suspects
            .find(|&(corner, onwards, normal)| {
                [FLUSH, COVER].iter().all(|&far| is_surface(corner + onwards * far, normal))
            })
            .map(|(corner, _, normal)| Seam { corner, normal })
    }
}
