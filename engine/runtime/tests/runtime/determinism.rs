use crate::physics::{add_box, with_floor};
use crate::*;
use pinwheel_model::Project;
use pinwheel_model::types::{container, sprite};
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

/// A traced graph runs one instance at a time, and an untraced one in crowds where it can.
#[test]
fn instances_that_run_together_end_as_if_each_had_run_alone() {
    const GRAPHS: [&str; 7] = [
        "var n:0; up = on_update; v = variables picks:n sets:n; at = get_position; f = formula formula:sin(n*40+x)*9; m = move; b = branch; c = compare;
         v.$n > f.$n; at.worldX > f.$x; f.result > v.$n; up > v; v > b; v.$n > c.a; c.result > b.condition; back = move dy:1;
         b.true > m; b.false > back; f.result > m.dx; same = formula formula:y; at.y > same.$y; same.result > back.dx; m > back",
        "var n:0; up = on_update; s = sequence; b = branch; c = compare b:40; at = get_position; v = variables picks:n sets:n; a = add b:1; m = move;
         up > s; s.then1 > b; at.x > c.a; c.result > b.condition; b.true > v; v.$n > a.a; a.result > v.$n; s.then2 > m; a.result > m.dx",
        "up = on_update; at = get_position; m = move scale:-0.01; at.worldX > m.dx; at.worldY > m.dy; up > m",
        "up = on_update; at = get_position; m = move; f = formula formula:x^41; at.x > f.$x; f.result > m.dx; at.x > m.dy; up > m",
        "var n:0; up = on_update; v = variables picks:other,n sets:n; at = get_position; m = move dx:2; v.$other > at.target;
         up > m; m > v; at.x > v.$n",
        "var n:0; up = on_update; v = variables picks:other,n sets:n; at = get_position; m = move dx:2; v.$other > at.target;
         up > m; m > v; at.worldX > v.$n",
        "up = on_update; v = variables picks:other; at = get_position; m = move scale:0.01; v.$other > at.target; at.x > m.dx; up > m",
    ];
    for (source, layout) in
        GRAPHS.iter().flat_map(|source| ["apart", "shared", "nested", "bodies"].map(|layout| (source, layout)))
    {
        let mut game = with_floor(&[]);
        script(
            &mut game,
            None,
            "t = on_timer interval:0.1; o = object_by_name name:Box; d = destroy; o.object > d.target; t > d",
        );
        let logic = game.behavior("Crowd", &format!(r#"var other:{{"$object":""}}; {source}"#));
        let (mut last, mut placed) = (None, Vec::new());
        for index in 0..70 {
            let (parent, at) = (
                last.clone().filter(|_| layout == "nested" && index % 3 > 0),
                [f64::from(index) * 30.0 - 900.0, 100.0],
            );
            let owner = match last.filter(|_| layout == "shared" && index % 3 > 0) {
                Some(shared) => shared,
                None if layout == "bodies" => add_box(&mut game, "Box", None, at, &[], &[]),
                None => game.object(&sprite::TYPE, "Box", parent.as_ref(), at, &[]),
            };
            let instance = game.place(&logic, Some(&owner).filter(|_| index != 9), [0.0; 2]);
            placed.push([instance, owner.clone()]);
            last = Some(owner);
        }
        // Most look at a later one's owner. From the second group on, some look at an earlier one or below it.
        for (index, [instance, _]) in placed.iter().enumerate() {
            let other = if index > 65 { &placed[index - 1][index % 2] } else { &placed[(index + index % 4) % 70][1] };
            game.set(instance, &[("other", Value::object(Some(other)))]);
        }
        let project = Arc::new(game.project);
        let [mut together, mut alone] = [(); 2].map(|()| World::new(project.clone(), None, 0).unwrap());
        alone.watch(Some(logic), None);
        assert_eq!(play(&mut together, 20), play(&mut alone, 20), "{layout}: {source}");
    }
}
