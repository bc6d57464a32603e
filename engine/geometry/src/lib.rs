//! Poses and shapes in double precision. The y axis points down and angles are degrees, clockwise on screen.

mod polygon;
mod pose;
mod rect;

pub use glam::{DVec2, DVec3, Vec2, dvec2, dvec3, vec2};
pub use polygon::{clip_convex, convex_contains};
pub use pose::{Pose, Transform, degrees_of, wrap_degrees};
pub use rect::Rect;
