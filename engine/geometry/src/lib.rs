//! Poses and shapes in double precision. The y axis points down and angles are degrees, clockwise on screen.

mod figure;
mod polygon;
mod pose;
mod rect;

pub use figure::{Figure, Flaw, arc, capsule_parts, corners_of};
pub use glam::{DVec2, DVec3, Vec2, dvec2, dvec3, vec2};
pub use polygon::{clip_convex, convex_contains, edges};
pub use pose::{Pose, Transform, degrees_of, direction, wrap_degrees};
pub use rect::Rect;
