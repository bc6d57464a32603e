use crate::nodes::world_with;
use crate::*;

#[test]
fn a_runaway_ends_the_run_with_an_error_on_its_node() {
    let fan_out: String = (0..20)
        .map(|n| format!("s{n} = sequence;"))
        .chain((0..19).map(|n| format!("s{n}.then1 > s{0}; s{n}.then2 > s{0};", n + 1)))
        .collect();
    let doubling = |join: &str, first: &str, output: &str| {
        format!(
            "var v:{first}; up = on_update; v = variables picks:v sets:v; j = {join}; v.$v > j.a; v.$v > j.b; j.{output} > v.$v; up > v"
        )
    };
    let cases = [
        ("go > log; log > log".into(), Code::GraphRunaway, "1000 nodes deep"),
        (fan_out + "go > s0", Code::GraphRunaway, "100000 steps"),
        ("r = repeat count:1e9; go > r".into(), Code::GraphRunaway, "worked through"),
        ("s = send_event; e = on_event; go > s; e > s".into(), Code::GraphRunaway, "1000 in a row"),
        (
            "s = send_event; t = send_event; e = on_event; go > s; e > s; s > t".into(),
            Code::GraphRunaway,
            "sent or heard",
        ),
        (
            "e = on_state_entered machine:@Mood; s = set_state machine:@Mood; e.@Calm > s.@Angry; e.@Angry > s.@Calm"
                .into(),
            Code::GraphRunaway,
            "in a row",
        ),
        ("e = on_event; r = repeat count:900000; s = send_event; go > s; e > r; r.done > s".into(), Code::GraphRunaway, "of one tick"),
        ("e = on_event; f = fill count:100000; s = send_event; t = send_event; f.list > s.value; f.list > t.value; go > s; e > s; s > t".into(), Code::Limit, "The run holds"),
        (doubling("join_lists", "[1]", "list"), Code::Limit, "100000 items"),
        (doubling("join_text", "a", "text"), Code::Limit, "65536 bytes"),
        (
            "up = on_update; r = repeat count:40000; s = spawn asset:@Crate; up > r; r.body > s".into(),
            Code::Limit,
            "1000000 objects",
        ),
        (
            "up = on_update; r = repeat count:6000; w = wait seconds:9; up > r; r.body > w".into(),
            Code::Limit,
            "flows wait",
        ),
    ];
    for (source, code, words) in cases {
        let mut world = world_with(&source);
        let error = (0..40).find_map(|_| world.step().err()).unwrap_or_else(|| panic!("{source} goes on"));
        assert!(error.code == code && error.message.contains(words), "{source}: {error}");
        let node = error.path.as_ref().and_then(|path| path.split_once("/nodes/")).map(|(_, node)| node);
        assert!(node.is_some_and(|node| world.document().node(node).is_some()), "{source}: {error}");
        assert_eq!(world.step(), Err(error));
    }
}

#[test]
fn a_game_that_cannot_run_does_not_start() {
    let refusal = |source: &str| {
        let mut game = Builder::new("Test");
        script(&mut game, None, &format!("go = on_start; log = log; {source}"));
        World::new(game.project.into(), None, 0).err().map(|error| error.code)
    };
    assert_eq!(refusal("go > log; n = add; n.result > n.a; n.result > log.message"), Some(Code::Cycle));
    assert_eq!(refusal("go > log; n = formula formula:1+; n.result > log.message"), Some(Code::GraphInvalid));
    assert_eq!(refusal("n = formula formula:1+; n.result > log.message"), None, "no event leads there");
    assert_eq!(refusal("s = start; c = run_behavior behavior:@Logic; go > c"), Some(Code::GraphRunaway));
    let mut game = Builder::new("Test");
    game.behavior("Slow", "s = start; w = wait; e = end; s > w; w > e");
    script(&mut game, None, "go = on_start; c = run_behavior behavior:@Slow; go > c");
    assert!(World::new(game.project.into(), None, 0).err().unwrap().message.contains("cannot go on later"));
    let mut game = Builder::new("Test");
    game.apply(Edit::remove(&game.holder));
    assert_eq!(World::new(game.project.into(), None, 0).err().unwrap().code, Code::SceneMissing);
}

#[test]
fn infinity_and_nan_never_reach_a_position() {
    let writers = [
        "w = move; bad.result > w.dx",
        "w = set_position; bad.result > w.x",
        "w = move_toward; bad.result > w.x",
        "w = move_toward x:500; bad.result > w.speed",
        "w = look_at; bad.result > w.x",
        "w = set_velocity; bad.result > w.y",
        "w = spawn asset:@Crate; bad.result > w.x",
        "w = tween; bad.result > w.$to",
        "w = tween $to:9; bad.result > w.seconds",
        "w = set_time_scale; bad.result > w.scale",
        "w = properties picks:x,scale,rotation sets:x,scale,rotation; bad.result > w.$x; bad.result > w.$scale; bad.result > w.$rotation",
    ];
    for (formula, writer) in
        ["10^400", "10^400-10^400"].iter().flat_map(|formula| writers.map(|writer| (formula, writer)))
    {
        let mut world = world_with(&format!("bad = formula formula:{formula}; {writer}; go > w"));
        step(&mut world, 5);
        let objects = world.run_state().objects;
        assert!(objects.iter().all(|object| object.position.xyz().is_finite()), "{formula} into {writer}");
        assert!(
            objects.iter().flat_map(|object| object.overrides.values()).all(|value| value.number().is_finite()),
            "{writer}"
        );
    }
}

#[test]
fn a_warning_names_its_node_and_does_not_flood_the_console() {
    let mut world = world_with("up = on_update; p = properties objectType:text picks:text sets:text; up > p");
    step(&mut world, 100);
    let [line] = world.take_console().try_into().unwrap();
    assert_eq!((line.code, &*line.text), (Some(Code::ComponentUnknown), "Logic: Hero has no text."));
    assert!(line.path.unwrap().contains("/nodes/"));
}

#[test]
fn events_that_nobody_listens_for_cost_nothing() {
    let mut game = Builder::new("Test");
    game.behavior("Member", "go = on_start; s = send_event name:Born; go > s; e = on_event name:Hit; l = log; e > l");
    script(&mut game, None, "go = on_start; r = repeat count:3200; s = spawn asset:@Member; go > r; r.body > s");
    assert_eq!(heard(&mut start(game), 3), "");
}
