use crate::physics::{add_box, with_floor};
use crate::*;
use pinwheel_model::Project;
use pinwheel_model::types::container;
use std::sync::Arc;

/// A leaning pile, on which Space drops a crate at a random place.
fn pile() -> Arc<Project> {
    let mut game = with_floor(&[]);
    for level in 0..8 {
        add_box(&mut game, "Box", None, [f64::from(level) * 14.0, 160.0 - f64::from(level) * 70.0], &[], &[]);
    }
    let (scene, spawned) = (game.holder.clone(), game.asset(&container::TYPE, "Crate", &[]));
    game.holder = spawned.clone();
    add_box(&mut game, "Crate", None, [0.0; 2], &[], &[]);
    game.holder = scene;
    script(
        &mut game,
        None,
        &format!(
            r#"down = on_key_down; drop = spawn asset:"{spawned}" y:-500; x = random max:200; down > drop; x.result > drop.x"#
        ),
    );
    game.project.into()
}

fn play(world: &mut World, ticks: u32) -> Vec<u64> {
    let tick = |_| {
        key(world, "Space", world.tick().is_multiple_of(40));
        step(world, 1);
        world.hash()
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_restored_world_and_a_replayed_log_repeat_the_run() {
    let mut world = World::new(pile(), None, 7).unwrap();
    play(&mut world, 50);
    let mut restored = World::restore(pile(), &world.snapshot().unwrap()).unwrap();
    assert_eq!(restored.hash(), world.hash());
    assert_eq!(play(&mut restored, 200), play(&mut world, 200));

    let replay = |seed| {
        let mut replayed = World::new(pile(), None, seed).unwrap();
        for logged in restored.input_log() {
            replayed.input(logged.input.clone()).unwrap();
            step(&mut replayed, 1);
        }
        replayed.hash()
    };
    assert_eq!(replay(7), world.hash());
    assert_ne!(replay(8), world.hash());
}

#[test]
fn a_damaged_or_foreign_snapshot_is_refused() {
    let mut snapshot = World::new(pile(), None, 0).unwrap().snapshot().unwrap();
    assert_eq!(World::restore(with_floor(&[]).project.into(), &snapshot).err().unwrap().code, Code::SnapshotMismatch);
    snapshot[40] ^= 1;
    for damaged in [&snapshot[..], &[]] {
        assert_eq!(World::restore(pile(), damaged).err().unwrap().code, Code::SnapshotMismatch);
    }
}
