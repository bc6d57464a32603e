use crate::{Timed, joined, peers, rounded, subject, time_side_by_side};
use pinwheel_examples::{BIN, BOX_SIZE, PILE_COUNT, box_position};
use pinwheel_model::Project;
use pinwheel_runtime::World;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use serde_json::{Value as Json, json};
use std::sync::Arc;

const UNITS_PER_METRE: f64 = 100.0;

pub fn pile() -> Result<Json, String> {
    let [time, rapier, listening] = time_side_by_side(|| [game(false), bare_rapier(), game(true)])?;
    let own = json!({
        "count": PILE_COUNT,
        "pinwheel": rounded(time),
        "listening": rounded(listening),
        "rapier": rounded(rapier),
        "overRapier": rounded(time / rapier),
    });
    Ok(joined(own, peers("pile", PILE_COUNT, time)?))
}

fn game(listen: bool) -> Box<dyn Timed> {
    let project = Arc::<Project>::new(pinwheel_examples::pile(PILE_COUNT, listen).project);
    let world = World::new(project, None, 0).expect("the project plays");
    let check_world = move |world: &World| {
        let objects = world.run_state().objects;
        let has_heard = objects.iter().filter(|object| object.overrides.contains_key("touches")).count();
        if listen && has_heard != PILE_COUNT as usize {
            return Err(format!("only {has_heard} boxes heard of a collision"));
        }
        let boxes = objects.iter().filter(|object| object.name.starts_with("Box"));
        check(boxes.map(|object| [object.position.x, object.position.y]).collect())
    };
    subject(world, |world| world.step().expect("the graph is sound"), check_world)
}

/// The same crate, features and solver settings, with no scene around it.
fn bare_rapier() -> Box<dyn Timed> {
    let metres = |units: [f64; 2]| Vector::from(units.map(|axis| (axis / UNITS_PER_METRE) as f32));
    let block = |size: [f64; 2]| ColliderBuilder::cuboid(metres(size).x / 2.0, metres(size).y / 2.0).friction(0.5);
    let mut world = PhysicsWorld { gravity: metres([0.0, 980.0]), ..PhysicsWorld::default() };
    for (position, size) in BIN {
        world.insert_collider(block(size).translation(metres(position)), None);
    }
    for index in 0..PILE_COUNT {
        let body = RigidBodyBuilder::dynamic().translation(metres(box_position(index))).can_sleep(false);
        world.insert(body, block([BOX_SIZE; 2]));
    }
    subject(world, PhysicsWorld::step, |world| {
        check(world.rigid_bodies().map(|(_, body)| (body.translation().as_dvec2() * UNITS_PER_METRE).into()).collect())
    })
}

/// Every box is in the bin, and the pile is neither squashed nor still in the air.
fn check(boxes: Vec<[f64; 2]>) -> Result<(), String> {
    if let Some(stray) = boxes.iter().find(|[x, y]| !(9.0..=1191.0).contains(x) || !(-600.0..=-9.0).contains(y)) {
        return Err(format!("a box is at {stray:?}, outside the pile"));
    }
    let packed = f64::from(PILE_COUNT) * BOX_SIZE * BOX_SIZE / 1200.0 / 2.0;
    let height = -boxes.iter().map(|[_, y]| y).sum::<f64>() / f64::from(PILE_COUNT);
    match (packed..packed * 1.3).contains(&height) {
        true => Ok(()),
        false => Err(format!("the mean height is {height}, and would be {packed} with no gaps")),
    }
}
