//! A solver sees each piece alone, so a body that slides over flush pieces would catch on their buried corners.

use crate::{Collider, Key, Piece, Space};
use pinwheel_geometry::{DVec2, Rect};

/// Surfaces this nearly in line are one to a rigidbody, whose single precision is coarser than [`crate::SKIN`].
const FLUSH: f64 = 0.05;
/// A surface has to go on this far beyond a corner to keep bodies away from it.
const COVER: f64 = 4.0;
/// The share of its radius by which a solver lets a wheel sink in at the greatest spin.
const ROLLING_SAG: f64 = 0.3;

/// A corner of a piece, where another piece carries its surface on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    pub corner: DVec2,
    pub normal: DVec2,
}

impl Space {
    /// The colliders ahead whose surface carries on the one that `body` slides on, and that it stays above while it
    /// goes by `motion`. It may be `slack` deep in that surface.
    pub fn skimmed(&self, body: Key, motion: DVec2, slack: f64, wanted: impl Fn(Key, &Collider) -> bool) -> Vec<Key> {
        let Some((own, area)) = self.get(body).and_then(|own| Some((own, own.shape.bounds()?))) else {
            return Vec::new();
        };
        let is_skimmed = |other: &Collider| {
            let meeting = own.shape.nearest(DVec2::ZERO, &other.shape)?;
            let Seam { corner, normal } = self.seam(meeting.still, meeting.gap.normal, area.centre(), &wanted)?;
            let heights = own
                .shape
                .pieces
                .iter()
                .map(|piece| piece.radius * ROLLING_SAG - piece.reach(-normal) - corner.dot(normal));
            let lowest = heights.fold(f64::MAX, f64::min) + motion.dot(normal).min(0.0);
            let beyond = |piece: &Piece, side: f64| {
                let along = normal.perp() * side;
                piece.reach(along) - piece.radius + meeting.still.reach(-along) <= 0.0
            };
            let is_ahead = [1.0, -1.0].into_iter().any(|side| own.shape.pieces.iter().all(|piece| beyond(piece, side)));
            Some(is_ahead && lowest > -slack)
        };
        let near = self.within(area.grown(motion.length() + slack));
        let tiles = near.filter(|(key, other)| other.shape.pieces.len() == 1 && wanted(*key, other));
        tiles.filter(|(_, other)| is_skimmed(other) == Some(true)).map(|(key, _)| key).collect()
    }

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
