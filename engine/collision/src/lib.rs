//! Rays, overlaps and sweeps in double precision, and characters that move by them. It knows nothing of objects:
//! a collider is a number here. No answer depends on the order in which colliders were added or moved.

mod character;
mod collider;
mod difference;
mod piece;
mod queries;
mod seam;
mod space;
mod sweep;

pub use character::{Character, Gait, Moved};
pub use collider::{Collider, Layers, OneWay};
pub use piece::{Piece, Shape};
pub use queries::Hit;
pub use seam::Seam;
pub use space::{Key, Space};

/// Surfaces that are out of line by less than this are flush, and an overlap no deeper than this is a touch.
/// The editor rounds positions to thousandths, so a turned row of tiles can be off by most of it.
pub const SKIN: f64 = 2e-3;

/// The longest move or ray. Precision, and with it the promise not to tunnel, holds up to here.
pub const MAX_DISTANCE: f64 = 1e7;
