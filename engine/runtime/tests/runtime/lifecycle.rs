use crate::*;
use pinwheel_model::types::{camera, container, scene, sprite};

const LIFE: [(&str, &str); 5] = [
    ("start", "on_start"),
    ("enable", "on_enable"),
    ("update", "on_update"),
    ("disable", "on_disable"),
    ("destroy", "on_destroy"),
];

/// Statements by which a key switches the object of that name on or off.
fn switch(key: &str, name: &str, on: bool) -> String {
    format!(
        "k{key} = on_key_down key:{key}; o{key} = object_by_name name:{name}; p{key} = properties picks:enabled sets:enabled $enabled:{on};
         o{key}.object > p{key}.target; k{key} > p{key};"
    )
}

#[test]
fn events_go_by_kind_then_order_then_hierarchy_then_creation_and_skip_the_disabled() {
    let mut game = Builder::new("Test");
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &[]);
    crate::input::bind(&mut game, "jump", &["Space"], &[]);
    let off = game.object(&sprite::TYPE, "Off", None, [0.0; 2], &[("enabled", false.into())]);
    let first = [
        ("l", "on_update"),
        ("m", "on_update"),
        ("d", "on_key_up"),
        ("j", "on_mouse_wheel"),
        ("b", "on_enable"),
        ("g", "on_timer interval:0"),
    ];
    script(&mut game, None, &(says(&first) + "act = on_action action:jump; f = log message:f; act.pressed > f"));
    script(&mut game, Some(&off), &says(&[("never", "on_update")]));
    let second = [
        ("n", "on_update"),
        ("k", "on_update order:-1"),
        ("c", "on_key_down"),
        ("a", "on_start"),
        ("e", "on_key_held key:W"),
        ("h", "on_click"),
    ];
    script(&mut game, None, &(says(&second) + "s = send_event; sayh > s"));
    script(&mut game, None, &says(&[("i", "on_event"), ("o", "on_update")]));
    let mut world = start(game);
    ["Space", "MouseLeft"].into_iter().for_each(|name| tap(&mut world, name));
    key(&mut world, "W", true);
    world.input(Input::wheel(1.0, 0).unwrap()).unwrap();
    assert_eq!(heard(&mut world, 1), "a b c d e f g h i j k l m n o");
}

#[test]
fn a_disabled_behavior_is_frozen_and_comes_back_with_on_enable() {
    let mut game = Builder::new("Test");
    script(&mut game, None, &(switch("D", "Screen", false) + &switch("E", "Screen", true)));
    let screen = game.object(&sprite::TYPE, "Screen", None, [0.0; 2], &[]);
    script(&mut game, Some(&screen), &(says(&LIFE) + &says(&[("timer", "on_timer interval:0.05")])));
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "start enable update update");
    tap(&mut world, "D");
    assert_eq!(heard(&mut world, 1), "");
    assert_eq!(heard(&mut world, 30), "disable");
    tap(&mut world, "E");
    assert_eq!(heard(&mut world, 2), "enable timer update");
    world.stop().unwrap();
    assert_eq!((logged(&mut world).as_str(), heard(&mut world, 3).as_str()), ("disable destroy", ""));
}

#[test]
fn a_destroyed_object_gets_nothing_more_but_its_farewell_at_the_end_of_the_tick() {
    let mut game = Builder::new("Test");
    let kill = "k = on_key_down; o = object_by_name name:Victim; d = destroy; o.object > d.target; k > d;
                e = is_enabled; o.object > e.target; l = log; e.result > l.message; d > l;";
    script(&mut game, None, kill);
    let victim = game.object(&sprite::TYPE, "Victim", None, [0.0; 2], &[]);
    script(&mut game, Some(&victim), &says(&LIFE));
    script(&mut game, Some(&victim), &says(&[("first", "on_destroy order:-1"), ("up", "on_key_up")]));
    script(&mut game, None, &says(&[("other", "on_update")]));
    let mut world = start(game);
    heard(&mut world, 1);
    tap(&mut world, "Space");
    assert_eq!(heard(&mut world, 2), "false other disable first destroy other");
}

#[test]
fn a_spawned_container_starts_with_the_next_tick_and_its_references_name_its_own_content() {
    let mut game = Builder::new("Test");
    let (main, enemy) = (game.holder.clone(), game.asset(&container::TYPE, "Enemy", &[]));
    game.holder = enemy;
    let gun = game.object(&sprite::TYPE, "Gun", None, [1.0, 0.0], &[]);
    let source = r#"var gun:{"$object":""} hp:0; go = on_start; v = variables picks:gun,hp; p = get_position; v.$gun > p.target;
                    j = join_text b:/; p.worldX > j.a; v.$hp > j.c; l = log; j.text > l.message; go > l"#;
    let brain = script(&mut game, None, source);
    game.set(&brain, &[("gun", Value::object(Some(&gun)))]);
    game.holder = main;
    let spawner = "go = on_start; r = repeat count:2; s = spawn asset:@Enemy; m = multiply b:10; r.index > m.a; m.result > s.x; go > r;
                   r.body > s; p = properties objectType:behavior picks:hp sets:hp; s.object > p.target; r.index > p.$hp; s > p";
    script(&mut game, None, spawner);
    let mut world = start(game);
    assert_eq!([heard(&mut world, 1), heard(&mut world, 1)], ["", "1/0 11/1"]);
    assert_eq!(world.get(&format!("/spawn-2~0{gun}/name")), Ok(json!("Gun")));
}

#[test]
fn look_ups_stay_in_hierarchy_order_as_objects_come_and_go() {
    let mut game = Builder::new("Test");
    for name in ["A", "B"] {
        game.object(&sprite::TYPE, name, None, [0.0; 2], &[("tags", "t".into())]);
    }
    game.asset(&sprite::TYPE, "New", &[("tags", "t".into())]);
    let source = "up = on_update; l = log; all = objects_with_tag tag:t; all.objects > l.message; up > l; a = object_by_name name:A; b = object_by_name name:B;
                  ks = on_key_down key:S; s = spawn asset:@New; a.object > s.parent; ks > s;
                  kt = on_key_down key:T; p = properties picks:tags sets:tags; a.object > p.target; kt > p;
                  kd = on_key_down key:D; d = destroy; b.object > d.target; kd > d";
    script(&mut game, None, source);
    let mut world = start(game);
    let after = ["X", "S", "D", "T"].map(|name| {
        tap(&mut world, name);
        heard(&mut world, 1)
    });
    assert_eq!(after, ["[A, B]", "[A, New, B]", "[A, New]", "[New]"]);
}

#[test]
fn a_pause_holds_all_but_marked_behaviors_and_ends_with_its_scene_while_the_time_scale_goes_on() {
    let mut game = Builder::new("Test");
    let main = game.holder.clone();
    game.holder = game.asset(&scene::TYPE, "Next", &[]);
    script(
        &mut game,
        None,
        "up = on_update; t = time; m = multiply b:60; t.seconds > m.a; l = log; m.result > l.message; up > l",
    );
    game.holder = main;
    crate::physics::add_box(&mut game, "Box", None, [0.0; 2], &[], &[]);
    script(&mut game, None, &says(&LIFE[2..]));
    let keys = "p = on_key_down key:P; pause = pause_game; p > pause; n = on_key_down key:N; s = set_time_scale scale:2; next = load_scene scene:@Next; n > s; s > next;";
    let menu = script(&mut game, None, &(says(&[("menu", "on_update")]) + keys));
    game.set(&menu, &[("runWhilePaused", true.into())]);
    let mut world = start(game);
    tap(&mut world, "P");
    assert_eq!(heard(&mut world, 1), "update menu");
    let height = number(&world, "/Box/position/y");
    assert_eq!((heard(&mut world, 2), number(&world, "/Box/position/y")), ("menu menu".into(), height));
    tap(&mut world, "N");
    assert_eq!(heard(&mut world, 3), "menu disable destroy 3 5");
}

#[test]
fn at_a_time_scale_of_0_graphs_run_and_nothing_else_does() {
    let mut game = Builder::new("Test");
    crate::physics::add_box(&mut game, "Box", None, [0.0; 2], &[], &[]);
    let source = "go = on_start; s = set_time_scale scale:0; go > s; up = on_update; l = log; up.dt > l.message; up > l; t = on_timer interval:0.1; t > l";
    script(&mut game, None, source);
    let mut world = start(game);
    heard(&mut world, 1);
    let height = number(&world, "/Box/position/y");
    assert_eq!((heard(&mut world, 12), number(&world, "/Box/position/y")), (["0"; 12].join(" "), height));
}

#[test]
fn an_event_with_a_target_reaches_only_the_behaviors_below_it() {
    let mut game = Builder::new("Test");
    for name in ["A", "B"] {
        let owner = game.object(&sprite::TYPE, name, None, [0.0; 2], &[]);
        script(
            &mut game,
            Some(&owner),
            &format!("e = on_event; j = join_text a:{name}; e.sender > j.b; l = log; j.text > l.message; e > l"),
        );
    }
    let sender = game.object(&sprite::TYPE, "S", None, [0.0; 2], &[]);
    script(
        &mut game,
        Some(&sender),
        "go = on_start; one = send_event; b = object_by_name name:B; b.object > one.to; all = send_event; go > one; one > all",
    );
    assert_eq!(heard(&mut start(game), 1), "BS AS BS");
}

#[test]
fn a_graph_can_let_another_behavior_run_in_the_middle_of_a_pause() {
    let mut game = Builder::new("Test");
    let other = game.object(&sprite::TYPE, "Other", None, [0.0; 2], &[]);
    let sleeper = script(&mut game, Some(&other), &says(&[("awake", "on_update")]));
    game.apply(Edit::Rename { id: Some(sleeper), name: "Sleeper".into() });
    let source = "go = on_start; pause = pause_game; go > pause; k = on_key_down; o = object_by_name name:Sleeper;
                  p = properties objectType:behavior picks:runWhilePaused sets:runWhilePaused $runWhilePaused:true; o.object > p.target; k > p";
    let menu = script(&mut game, None, source);
    game.set(&menu, &[("runWhilePaused", true.into())]);
    let mut world = start(game);
    assert_eq!(heard(&mut world, 3), "awake");
    tap(&mut world, "Space");
    assert_eq!(heard(&mut world, 2), "awake");
}

#[test]
fn a_spawned_container_goes_with_the_last_of_its_content_and_a_placed_one_stays() {
    use pinwheel_model::types::{container, sprite};
    let mut game = Builder::new("Prefab");
    game.make(&sprite::TYPE, "Rock", "");
    let (scene, prefab) = (game.holder.clone(), game.make(&container::TYPE, "Prefab", ""));
    game.holder = prefab;
    for seconds in [0.1, 0.2] {
        let rock = game.attach("Rock", None, "");
        game.attach("Lifetime", Some(&rock), &format!("seconds:{seconds}"));
    }
    game.holder = scene;
    game.attach("Prefab", None, "");
    script(
        &mut game,
        None,
        "on_start > spawn asset:@Prefab; on_key_down > log message<(count list<(objects_of_asset asset:@Prefab))",
    );
    let mut world = start(game);
    for left in ["2", "1"] {
        step(&mut world, 9);
        tap(&mut world, "Space");
        assert_eq!(heard(&mut world, 1), left);
    }
}
