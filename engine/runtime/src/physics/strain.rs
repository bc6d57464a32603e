//! The load on a joint. Rapier solves a joint's axes after making them orthogonal under the masses of its bodies,
//! and keeps the impulses in that form, so the same has to be done here to read them.

use super::units::UNITS_PER_METRE;
use pinwheel_geometry::DVec3;
use rapier2d::prelude::{ImpulseJoint, PhysicsWorld};

/// Rapier's order: turning, then along x, then along y.
const AXES: [usize; 3] = [2, 0, 1];

/// The force and the torque in the last step, in kilograms, units and seconds.
pub(super) fn strain(world: &PhysicsWorld, joint: &ImpulseJoint) -> [f64; 2] {
    let (data, bodies) = (&joint.data, [joint.body1(), joint.body2()].map(|body| &world.bodies[body]));
    let (basis, pin) = (bodies[0].rotation() * data.local_frame1.rotation, bodies[1].position() * data.local_anchor2());
    let product = |a: DVec3, b: DVec3| -> f64 {
        let of_body = |body: &&rapier2d::prelude::RigidBody| {
            let (mass, arm) = (body.mass_properties(), (basis.inverse() * (pin - body.center_of_mass())).as_dvec2());
            let twist = |row: DVec3| arm.perp_dot(row.truncate()) + row.z;
            f64::from(mass.effective_inv_mass.x) * a.truncate().dot(b.truncate())
                + f64::from(mass.effective_world_inv_inertia) * twist(a) * twist(b)
        };
        bodies.iter().filter(|body| body.is_dynamic()).map(of_body).sum()
    };
    let row = |axis: usize, locked: &[DVec3]| {
        locked.iter().fold(DVec3::AXES[axis], |row, &earlier| {
            row - earlier * product(row, earlier) / product(earlier, earlier).max(f64::MIN_POSITIVE)
        })
    };
    let (mut locked, mut sum) = (Vec::new(), DVec3::ZERO);
    for axis in AXES.into_iter().filter(|axis| data.locked_axes.bits() >> axis & 1 == 1) {
        locked.push(row(axis, &locked));
        sum += locked[locked.len() - 1] * f64::from(joint.impulses[axis]);
    }
    for axis in AXES {
        sum += row(axis, &locked) * f64::from(data.limits[axis].impulse);
        sum += DVec3::AXES[axis] * f64::from(data.motors[axis].impulse);
    }
    let parameters = &world.integration_parameters;
    let load = sum * UNITS_PER_METRE * parameters.num_solver_iterations as f64 / f64::from(parameters.dt);
    [load.truncate().length(), load.z.abs() * UNITS_PER_METRE]
}
