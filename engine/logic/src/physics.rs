//! Physics, as logic reaches it. Points and directions are in the world, and angles are degrees, clockwise.

use crate::Event;
use pinwheel_geometry::{DVec2, Figure, Pose};
use pinwheel_model::Handle;

pub trait Physics {
    /// With the turning speed. Both are 0 without a rigidbody.
    fn velocity(&mut self, object: Handle) -> (DVec2, f64);
    /// Answers whether the object has a rigidbody that takes it.
    fn drive(&mut self, object: Handle, drive: Drive) -> bool;
    fn gravity(&self) -> DVec2;
    fn set_gravity(&mut self, gravity: DVec2);
    fn ignore_one_way(&mut self, object: Handle, seconds: f64);
    /// `None` for an object without a solid collider, which then moves freely.
    fn walk(&mut self, object: Handle, stride: Stride) -> Option<Walked>;

    /// Nearest first. A radius of 0 makes it a ray.
    fn cast(&mut self, ray: Ray, filter: Filter) -> Vec<Touch>;
    /// The owners of the colliders, each once, in handle order.
    fn overlapping(&mut self, figure: &Figure, pose: &Pose, filter: Filter) -> Vec<Handle>;
    fn touching(&mut self, object: Handle, filter: Filter) -> Vec<Collision>;

    /// What one of the three collision events has to tell the behaviors of an object in this tick.
    fn collisions(&self, owner: Handle, event: Event) -> &[Collision];
    /// The joints of an object that broke in this tick, each with the force that it last bore.
    fn broken_joints(&self, owner: Handle) -> Vec<(Handle, f64)>;
}

#[derive(Clone, Copy, Debug)]
pub enum Drive {
    Velocity(DVec2),
    AngularVelocity(f64),
    /// With a torque. Both last for one tick.
    Force(DVec2, f64),
    Impulse(DVec2, f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// Within the object's parent.
    pub offset: DVec2,
    pub slope_limit: f64,
    pub step_height: f64,
    pub ground_snap: f64,
    pub rides_platforms: bool,
    pub push_mass: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Walked {
    /// Along the axes of the offset.
    pub blocked: [bool; 2],
    pub hit: Option<Touch>,
    pub is_grounded: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec2,
    pub direction: DVec2,
    pub radius: f64,
    pub distance: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// Leaves out the colliders at and below this object, and the others of its rigidbody.
    pub ignored: Option<Handle>,
    pub triggers: bool,
    /// One bit for each layer.
    pub layers: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Touch {
    /// What the collider belongs to.
    pub object: Handle,
    pub collider: Handle,
    pub point: DVec2,
    /// Out of the collider.
    pub normal: DVec2,
    pub distance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Collision {
    pub own_collider: Handle,
    pub other: Touch,
    pub impulse: f64,
}
