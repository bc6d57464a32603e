use crate::*;
use pinwheel_model::types::{scene, sprite};

/// Logs the owner's name with each state that is entered (+) or left (-).
const LISTEN: &str = "e = on_state_entered machine:@Mood; x = on_state_exited machine:@Mood; me = name_of;
    a = log; ja = join_text b:+calm; me.name > ja.a; ja.text > a.message; e.@Calm > a;
    b = log; jb = join_text b:+angry; me.name > jb.a; jb.text > b.message; e.@Angry > b;
    c = log; jc = join_text b:-calm; me.name > jc.a; jc.text > c.message; x.@Calm > c;";
const KEYS: &str = "kp = on_key_down key:P; poke = state_transition machine:@Mood transition:poke; kp > poke; after = log message:flow; poke > after;
    ky = on_key_down key:Y; yawn = state_transition machine:@Mood transition:yawn; ky > yawn;
    kt = on_key_down key:T; twin = state_transition machine:@Mood transition:twin; kt > twin;
    kc = on_key_down key:C; set = set_state machine:@Mood; kc > set.@Calm;
    kn = on_key_down key:N; next = load_scene scene:@Next; kn > next";

fn world(scope: &str) -> World {
    let mut game = Builder::new("Test");
    let transitions =
        [["Calm", "poke", "Angry"], ["Calm", "yawn", "Calm"], ["Calm", "twin", "Calm"], ["Calm", "twin", "Angry"]];
    let (machine, main) = (game.state_machine("Mood", &["Calm", "Angry"], &transitions), game.holder.clone());
    game.set(&machine, &[("scope", scope.into())]);
    game.holder = game.asset(&scene::TYPE, "Next", &[]);
    script(&mut game, None, "go = on_start; c = current_state machine:@Mood; l = log; c.name > l.message; go > l");
    game.holder = main;
    for (name, keys) in [("A", KEYS), ("B", "")] {
        let owner = game.object(&sprite::TYPE, name, None, [0.0; 2], &[]);
        script(&mut game, Some(&owner), &format!("{LISTEN}{keys}"));
    }
    start(game)
}

fn after(world: &mut World, key: &str) -> String {
    tap(world, key);
    heard(world, 2)
}

#[test]
fn a_local_move_is_heard_by_its_instance_after_the_flow_exited_before_entered() {
    let world = &mut world("local");
    assert_eq!(heard(world, 1), "A+calm B+calm");
    assert_eq!(after(world, "C"), "", "setting the current state is no move");
    assert_eq!(after(world, "Y"), "A-calm A+calm", "a transition to itself is");
    assert!(after(world, "T").contains("two transitions named twin"));
    assert_eq!(after(world, "P"), "flow A-calm A+angry");
    assert_eq!(after(world, "P"), "flow", "there is no such transition out of Angry");
}

#[test]
fn a_shared_move_is_heard_by_all_and_only_a_global_state_outlives_the_scene() {
    for (scope, in_next_scene) in [("global", "Angry"), ("scene", "Calm")] {
        let world = &mut world(scope);
        assert_eq!(heard(world, 1), "A+calm B+calm");
        assert_eq!(after(world, "P"), "flow A-calm B-calm A+angry B+angry");
        assert_eq!(after(world, "N"), in_next_scene);
    }
}

#[test]
fn a_behavior_that_is_hidden_before_it_starts_enters_its_start_state_when_it_is_shown() {
    let mut game = Builder::new("Test");
    game.state_machine("Mood", &["Calm", "Angry"], &[]);
    let toggle =
        "go = on_start; k = on_key_down; o = object_by_name name:A; p = properties picks:enabled sets:enabled; n = not;
                  o.object > p.target; p.$enabled > n.value; n.result > p.$enabled; go > p; k > p";
    script(&mut game, None, toggle);
    let owner = game.object(&sprite::TYPE, "A", None, [0.0; 2], &[]);
    script(&mut game, Some(&owner), LISTEN);
    let world = &mut start(game);
    assert_eq!([heard(world, 2), after(world, "Space")], ["", "A+calm"]);
}
