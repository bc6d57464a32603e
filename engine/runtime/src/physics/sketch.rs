//! The Game tab's view of colliders, joints, contacts and rays. Looking never changes the state.

use super::pose_of;
use crate::World;
use pinwheel_draw::sketch::{CONTACT_COLOR, RAY_COLOR, Sketch};
use pinwheel_draw::{Camera, Item};
use pinwheel_geometry::{Figure, Pose};
use pinwheel_logic::{Ray, Touch};

/// A query of this tick.
pub(crate) enum Cast {
    Ray(Ray, Option<Touch>),
    Area(Figure, Pose),
}

impl Cast {
    fn draw(&self, sketch: &mut Sketch) {
        match self {
            Self::Area(figure, pose) => sketch.figure(RAY_COLOR, figure, pose),
            Self::Ray(ray, hit) => {
                let length = hit.map_or(ray.distance.clamp(0.0, pinwheel_collision::MAX_DISTANCE), |hit| hit.distance);
                let end = ray.origin + ray.direction.normalize_or_zero() * length;
                sketch.line(RAY_COLOR, [ray.origin, end]);
                if ray.radius > 0.0 {
                    sketch.figure(RAY_COLOR, &Figure::Circle(ray.radius), &Pose::at(end));
                }
                hit.iter().for_each(|hit| sketch.contact(RAY_COLOR, hit.point, hit.normal));
            }
        }
    }
}

impl World {
    /// Has [`World::picture`] show colliders, joints and contacts, and from the next tick on the queries.
    pub fn show_physics(&mut self, is_shown: bool) {
        self.scratch.casts = is_shown.then(|| self.scratch.casts.take().unwrap_or_default());
    }

    pub(crate) fn sketch_physics(&mut self, camera: Camera) -> Vec<Item> {
        let Some(casts) = self.scratch.casts.as_ref().filter(|_| self.failure.is_none()) else { return Vec::new() };
        let (physics, objects) = (&mut self.state.physics, &self.state.objects);
        camera.sketch(|sketch| {
            let (keys, mut visible) = (Vec::from_iter(physics.colliders.keys().copied()), Vec::new());
            for key in keys {
                let drawn = sketch.lines.len();
                sketch.of(key).collider(&objects.record(key).values, &pose_of(objects, key));
                visible.extend((sketch.lines.len() > drawn).then_some(key));
            }
            for (&index, joint) in &physics.joints {
                let Some(far) = physics.far_pose(joint) else { continue };
                sketch.of(index).joint(&objects.record(index).values, &pose_of(objects, index), &far);
            }
            for (number, cast) in (0..).zip(casts) {
                cast.draw(sketch.of(number));
            }
            for key in visible {
                for other in physics.contacts_of(objects, key).into_iter().map(|collision| collision.other) {
                    // Each pair is found from both sides; the one whose normal points up reads best.
                    if (other.normal.y, other.normal.x) < (0.0, 0.0) {
                        let subject = key.rotate_left(16) ^ other.collider.index;
                        sketch.of(subject).contact(CONTACT_COLOR, other.point, other.normal);
                    }
                }
            }
        })
    }
}
