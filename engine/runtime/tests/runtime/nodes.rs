use crate::*;
use pinwheel_model::types::{camera, container, rigidbody, sprite};
use pinwheel_model::{Code, Edit};

/// A graph after `go = on_start; log = log`, and what it logs in two ticks with W and Right held for the first.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("go > log; n = number value:2.5; n.value > log.message", "2.5"),
    ("go > log; n = add a:2 b:3; n.result > log.message", "5"),
    ("go > log; n = subtract a:2 b:3; n.result > log.message", "-1"),
    ("go > log; n = multiply a:2 b:3; n.result > log.message", "6"),
    ("go > log; n = divide a:3 b:2; n.result > log.message", "1.5"),
    ("go > log; n = divide a:3; n.result > log.message", "0"),
    ("go > log; n = compare a:1 b:2; n.result > log.message", "true"),
    ("go > log; n = compare a:1 b:1.0000000001; n.result > log.message", "false"),
    ("go > log; n = compare a:1 b:1.0000000001 test:equal; n.result > log.message", "true"),
    ("go > log; n = random min:4 max:5; low = compare test:greaterOrEqual b:4; n.result > low.a; low.result > log.message", "true"),
    ("go > log; n = random; zero = subtract; n.result > zero.a; n.result > zero.b; zero.result > log.message", "0"),
    ("up = on_update; up > log; n = time; m = multiply b:60; n.seconds > m.a; m.result > log.message", "1 2"),
    ("up = on_update; up > log; m = multiply b:60; up.dt > m.a; m.result > log.message", "1 1"),
    ("n = branch condition:true; go > n; yes = log message:yes; no = log message:no; n.true > yes; n.false > no", "yes"),
    ("n = branch; go > n; yes = log message:yes; no = log message:no; n.true > yes; n.false > no", "no"),
    ("n = sequence; go > n; a = log message:a; b = log message:b; c = log message:c; n.then1 > a; a > b; n.then2 > c; n.then3 > b", "a b c b"),
    ("d = on_key_down key:W; u = on_key_up key:W; h = on_key_held key:W; x = on_key_down key:X; a = log message:down; b = log message:up; c = log message:held; d > a; u > b; h > c; x > a", "down held up"),
    ("up = on_update; up > log; n = key_is_down key:W; n.down > log.message", "true false"),
    ("up = on_update; up > log; n = axis_input; n.x > log.message", "1 0"),
    ("go > log; n = axis_input up:W; n.y > log.message", "-0.7071067811865475"),
    ("go > log; n = mouse_position; n.x > log.message", "-100"),
    ("go > log; n = self; n.object > log.message", "Logic"),
    ("go > log; n = owner; n.object > log.message", "Hero"),
    ("go > log; n = get_position; n.x > log.message", "5"),
    ("go > log; n = get_position; n.worldX > log.message", "110"),
    ("go > log; o = object_by_name name:Parent; n = get_position; o.object > n.target; n.x > log.message", "100"),
    ("m = move dx:2 scale:3 dt:0.5; go > m; m > log; n = get_position; n.x > log.message", "8"),
    ("m = set_position x:-4; go > m; m > log; n = get_position; n.x > log.message", "-4"),
    ("m = move dx:1; o = object_by_name name:Nobody; o.object > m.target; go > m; m > log; n = get_position; n.x > log.message", "5"),
    ("m = move; go > m; m > log; n = get_position; n.x > m.dx; n.x > log.message", "5"),
    ("m = set_velocity x:25; go > m; m > log; n = get_velocity; n.x > log.message", "25"),
    ("m = spawn asset:Crate x:7; go > m; m > log; o = object_by_name name:Lid; n = get_position; o.object > n.target; n.worldX > log.message", "8"),
    ("m = spawn asset:Crate; go > m; m > log; m.object > log.message; up = on_update; up > log", "Crate  "),
    ("m = destroy; up = on_update; up > m; m > log; o = object_by_name name:Hero; o.object > log.message", ""),
];

fn world_with(source: &str) -> World {
    let mut game = Builder::new("Test");
    let (main, crate_id) = (game.holder.clone(), Id::from("Crate"));
    game.apply(Edit::add_asset(&crate_id, &container::TYPE, "Crate"));
    game.holder = crate_id;
    game.object(&sprite::TYPE, "Lid", None, [1.0, 0.0], &[]);
    game.holder = main;
    game.object(&camera::TYPE, "Camera", None, [10.0, 0.0], &[("zoom", 2.into())]);
    let parent = game.object(&sprite::TYPE, "Parent", None, [100.0, 0.0], &[("scale", 2.into())]);
    let hero = game.object(&sprite::TYPE, "Hero", Some(&parent), [5.0, 0.0], &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&hero), [0.0; 2], &[]);
    script(&mut game, Some(&hero), &format!("go = on_start; log = log; {source}"));
    start(game)
}

#[test]
fn each_node_has_its_effect() {
    for (source, expected) in CASES {
        let mut world = world_with(source);
        world.input(Input::pointer(100.0, 0.0, 0).unwrap()).unwrap();
        ["W", "Right"].into_iter().for_each(|name| key(&mut world, name, true));
        step(&mut world, 1);
        world.release_keys();
        step(&mut world, 1);
        assert_eq!(logged(&mut world), *expected, "{source}");
    }
    let words: Vec<_> = CASES.iter().flat_map(|(source, _)| source.split([' ', ';'])).chain(["on_start"]).collect();
    assert_eq!(
        pinwheel_logic::node_specs().find(|spec| !words.contains(&spec.id)).map(|spec| spec.id),
        None,
        "a node has no case"
    );
}

#[test]
fn events_go_by_kind_then_order_then_hierarchy_then_creation_and_skip_the_disabled() {
    let mut game = Builder::new("Test");
    let off = game.object(&sprite::TYPE, "Off", None, [0.0; 2], &[("enabled", false.into())]);
    let says =
        |name: &str, event: &str| format!("{name} = {event}; say{name} = log message:{name}; {name} > say{name}");
    script(&mut game, None, &[says("e", "on_update"), says("f", "on_update"), says("c", "on_key_up")].join(";"));
    script(&mut game, Some(&off), &says("never", "on_update"));
    script(
        &mut game,
        None,
        &[says("g", "on_update"), says("d", "on_update order:-1"), says("b", "on_key_down"), says("a", "on_start")]
            .join(";"),
    );
    let mut world = start(game);
    [true, false].into_iter().for_each(|down| key(&mut world, "Space", down));
    step(&mut world, 1);
    assert_eq!(logged(&mut world), "a b c d e f g");
}

#[test]
fn a_broken_graph_ends_the_run_with_an_error_on_its_node() {
    let fan_out: String = (0..20)
        .map(|n| format!("s{n} = sequence;"))
        .chain((0..19).map(|n| format!("s{n}.then1 > s{0}; s{n}.then2 > s{0};", n + 1)))
        .collect();
    for (source, words) in
        [("go > log; log > log".to_owned(), "1000 nodes deep"), (fan_out + "go > s0", "100000 steps")]
    {
        let mut world = world_with(&source);
        let error = world.step().unwrap_err();
        assert!(
            error.code == Code::GraphRunaway
                && error.message.contains(words)
                && error.path.as_ref().unwrap().contains("/nodes/"),
            "{error}"
        );
        assert_eq!(world.step(), Err(error));
    }
    let mut game = Builder::new("Test");
    script(&mut game, None, "go = on_start; log = log; go > log; n = add; n.result > n.a; n.result > log.message");
    assert_eq!(World::new(game.project.clone().into(), None, 0).err().unwrap().code, Code::Cycle);
    game.apply(Edit::remove(&game.holder));
    assert_eq!(World::new(game.project.into(), None, 0).err().unwrap().code, Code::SceneMissing);
}

#[test]
fn infinity_never_reaches_a_position() {
    let squares: String =
        (1..8).map(|n| format!("n{n} = multiply; n{0}.result > n{n}.a; n{0}.result > n{n}.b;", n - 1)).collect();
    let mut world = world_with(&format!(
        "n0 = add a:1e9; {squares} m = move; v = set_velocity; go > m; m > v; n7.result > m.dx; n7.result > v.y"
    ));
    step(&mut world, 5);
    assert_eq!(number(&world, "/Hero/position/x"), 5.0);
    assert!(number(&world, "/Hero/position/y").is_finite());
}
