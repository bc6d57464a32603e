use crate::*;
use pinwheel_draw::SceneView;
use pinwheel_model::types::{container, curve, sprite, text, texture};
use pinwheel_model::{NewKey, NewRow};

/// A sprite called Hero at x = 100. At 60 frames a second, a frame is a tick.
struct Stage {
    game: Builder,
    hero: Id,
}

impl Stage {
    fn new() -> Self {
        let mut game = Builder::new("Test");
        let hero = game.object(&sprite::TYPE, "Hero", None, [100.0, 0.0], &[]);
        Self { game, hero }
    }

    fn animation(&mut self, name: &str, playback: &str, property: &str, keys: &[(u32, i32)]) -> Id {
        let id =
            self.game.animation(name, &self.game.named("Hero"), &[("fps", 60.into()), ("playback", playback.into())]);
        self.game.row(&id, None, property, "linear", keys.iter().copied());
        id
    }

    /// `go` is On start. Each of `keys` is a letter and the node that it fires.
    fn start(mut self, source: &str, keys: &[(&str, &str)]) -> World {
        let fired =
            keys.iter().map(|(key, node)| format!("{key} = on_key_down key:{key}; do{key} = {node}; {key} > do{key};"));
        script(&mut self.game, Some(&self.hero), &format!("go = on_start; {} {source}", fired.collect::<String>()));
        start(self.game)
    }

    fn playing(self, settings: &str, keys: &[(&str, &str)]) -> World {
        self.start(
            &format!(
                "p = play_animation animation:@A {settings}; go > p; {}",
                says(&[("end", "on_animation_finished")])
            ),
            keys,
        )
    }
}

fn with(playback: &str, property: &str, keys: &[(u32, i32)]) -> Stage {
    let mut stage = Stage::new();
    stage.animation("A", playback, property, keys);
    stage
}

fn trail(world: &mut World, pointer: &str, ticks: u32) -> Vec<f64> {
    let next = |_| {
        step(world, 1);
        (number(world, pointer) * 1e6).round() / 1e6
    };
    (0..ticks).map(next).collect()
}

#[track_caller]
fn expect_x(world: &mut World, expected: &[i32]) {
    assert_eq!(
        trail(world, "/Hero/position/x", expected.len() as u32),
        Vec::from_iter(expected.iter().map(|x| f64::from(*x)))
    );
}

const RAMP: &[(u32, i32)] = &[(0, 0), (4, 40)];

#[test]
fn each_playback_mode_at_each_speed() {
    let cases: [(&str, f64, [i32; 9], &str); 10] = [
        ("loop", 1.0, [10, 20, 30, 0, 10, 20, 30, 0, 10], ""),
        ("onceHold", 1.0, [10, 20, 30, 40, 40, 40, 40, 40, 40], "end"),
        ("onceReset", 1.0, [10, 20, 30, 100, 100, 100, 100, 100, 100], "end"),
        ("pingPong", 1.0, [10, 20, 30, 40, 30, 20, 10, 0, 10], ""),
        ("loop", 1.5, [15, 30, 5, 20, 35, 10, 25, 0, 15], ""),
        ("onceHold", 0.5, [5, 10, 15, 20, 25, 30, 35, 40, 40], "end"),
        ("onceHold", 0.0, [0; 9], ""),
        ("loop", -1.0, [30, 20, 10, 40, 30, 20, 10, 40, 30], ""),
        ("onceHold", -1.0, [30, 20, 10, 0, 0, 0, 0, 0, 0], "end"),
        ("pingPong", -1.0, [30, 20, 10, 0, 10, 20, 30, 40, 30], ""),
    ];
    for (playback, speed, expected, finished) in cases {
        let mut world = with(playback, "x", RAMP).playing(&format!("speed:{speed}"), &[]);
        assert_eq!(trail(&mut world, "/Hero/position/x", 9), expected.map(f64::from), "{playback} at {speed}");
        assert_eq!(logged(&mut world), finished, "{playback} at {speed}");
    }
}

#[test]
fn the_playhead_moves_between_frames_and_the_end_is_heard_once_on_its_tick() {
    let mut stage = with("onceHold", "x", &[(0, 0), (10, 600)]);
    stage.game.set(&stage.game.named("A"), &[("fps", 10.into())]);
    let mut world = stage.playing("", &[]);
    expect_x(&mut world, &[10, 20, 30]);
    assert_eq!([heard(&mut world, 56), heard(&mut world, 1), heard(&mut world, 100)], ["", "end", ""]);
}

#[test]
fn numbers_and_colours_blend_and_the_rest_holds_for_a_whole_frame() {
    let mut game = Builder::new("Test");
    let label = game.object(&text::TYPE, "Label", None, [0.0; 2], &[]);
    let id = game.animation("A", &game.named("Label"), &[("fps", 60.into())]);
    game.row(&id, None, "color", "linear", [(0, "#ff0000"), (2, "#0000ff")]);
    game.row(&id, None, "text", "backOut", [(0, "a"), (2, "b")]);
    game.row(&id, None, "align", "linear", [(0, "left"), (2, "right")]);
    game.row(&id, None, "enabled", "linear", [(0, true), (2, false)]);
    game.row(&id, None, "opacity", "linear", [(0, 2), (2, -1)]);
    script(&mut game, Some(&label), "go = on_start; p = play_animation animation:@A; go > p");
    let mut world = start(game);
    for expected in [
        json!([0x800080, "a", "left", true, 0.5]),
        json!([0xff, "b", "right", false, 0]),
        json!([0xff0000, "a", "left", true, 1]),
    ] {
        step(&mut world, 1);
        let shown =
            ["color", "text", "align", "enabled", "opacity"].map(|key| world.get(&format!("/Label/{key}")).unwrap());
        assert_eq!(json!(shown), expected);
    }
}

/// Fast at first, and at 1.25 half way.
fn overshoot(game: &mut Builder) -> Id {
    let points = json!([{ "t": 0, "value": 0 }, { "t": 0.5, "value": 1.25 }, { "t": 1, "value": 1 }]);
    game.asset(&curve::TYPE, "Over", &[("points", Value::from_json(&points).unwrap())])
}

#[test]
fn a_key_lerp_and_tween_follow_the_same_curve_and_a_missing_one_is_linear() {
    let mut stage = with("onceHold", "x", &[(0, 0), (4, 80)]);
    let (curve, animation) = (overshoot(&mut stage.game), stage.game.named("A"));
    let first = stage.game.project.asset(&animation).unwrap().rows[0].key_at(0).unwrap().id.clone();
    stage.game.set(&first, &[("ease", "curve".into()), ("curve", (&curve).into())]);
    let mut world = stage.start(
        "p = play_animation animation:@A; t = tween property:y $to:80 ease:curve curve:@Over; s = divide a:4 b:60; s.result > t.seconds;
         go > p; p > t; up = on_update; l = lerp b:80 t:0.75 ease:curve curve:@Over; log = log; up > log; l.result > log.message",
        &[("R", "play_animation animation:@A")],
    );
    for expected in [50.0, 100.0, 90.0, 80.0] {
        assert_eq!(
            (trail(&mut world, "/Hero/position/x", 1)[0], number(&world, "/Hero/position/y").round()),
            (expected, expected)
        );
        assert_eq!(logged(&mut world), "90");
    }
    world.edit(None, Edit::remove(&curve)).unwrap();
    tap(&mut world, "R");
    assert_eq!(heard(&mut world, 1), "60");
    expect_x(&mut world, &[20, 40]);
}

#[test]
fn a_relative_row_adds_to_the_start_and_creeps_only_when_it_has_finished() {
    let mut world = with("onceHold", "+x", RAMP).playing("", &[("R", "play_animation animation:@A restart:true")]);
    expect_x(&mut world, &[110, 120]);
    tap(&mut world, "R");
    expect_x(&mut world, &[100, 110, 120, 130, 140, 140]);
    tap(&mut world, "R");
    expect_x(&mut world, &[140, 150, 160, 170, 180]);
}

/// Two ticks.
const BRIEF: f64 = 2.0 / 60.0;
const STILL: &[(u32, i32)] = &[(0, 0), (4, 0)];

#[test]
fn blends_go_in_from_the_present_value_and_out_to_the_one_before() {
    let mut world = with("onceReset", "x", STILL).playing(&format!("blend:{BRIEF} blendOut:{BRIEF}"), &[]);
    expect_x(&mut world, &[50, 0, 0, 0]);
    assert_eq!(logged(&mut world), "end");
    expect_x(&mut world, &[50, 100, 100]);

    let mut world = with("onceHold", "x", &[(0, 0)]).playing(&format!("blend:{}", 2.0 * BRIEF), &[]);
    expect_x(&mut world, &[75, 50, 25, 0, 0]);

    let mut world = with("loop", "x", STILL).start(
        &format!(
            "p = play_animation animation:@A; go > p; k = on_key_held key:S; s = stop_animation blendOut:{BRIEF}; k > s"
        ),
        &[],
    );
    key(&mut world, "S", true);
    expect_x(&mut world, &[0, 50, 100, 100]);
}

#[test]
fn one_animation_blends_into_the_next_after_a_stop_in_the_same_tick() {
    let mut stage = with("loop", "x", STILL);
    stage.animation("B", "loop", "x", &[(0, 20)]);
    let next =
        format!("p = play_animation animation:@A; go > p; b = play_animation animation:@B blend:{BRIEF}; doN > b");
    let mut world = stage.start(&next, &[("N", "stop_animation"), ("S", "stop_animation")]);
    tap(&mut world, "N");
    expect_x(&mut world, &[0, 10, 20]);
    tap(&mut world, "S");
    expect_x(&mut world, &[100]);
}

#[test]
fn the_later_animation_wins_and_a_behavior_wins_over_both() {
    let mut stage = with("loop", "x", RAMP);
    stage.animation("B", "onceReset", "x", &[(0, 7), (3, 7)]);
    stage.animation("C", "onceHold", "x", &[(0, 9)]);
    let keys = [
        ("B", "play_animation animation:@B"),
        ("C", "play_animation animation:@C"),
        ("S", "stop_animation animation:@C"),
        ("W", "set_position x:-1"),
    ];
    let mut world = stage.playing("", &keys);
    for (key, expected) in [("B", &[7][..]), ("W", &[-1, 7, 0, 10]), ("C", &[9, 9, 9]), ("S", &[10, 20])] {
        tap(&mut world, key);
        expect_x(&mut world, expected);
    }
}

#[test]
fn an_animation_that_has_ended_leaves_its_property_to_whoever_changes_it() {
    let mut stage = with("onceHold", "x", RAMP);
    stage.animation("B", "onceReset", "+x", &[(0, 1), (1, 1)]);
    let mut world =
        stage.playing("", &[("W", "set_position x:-5"), ("B", "play_animation animation:@B"), ("S", "stop_animation")]);
    step(&mut world, 4);
    for (key, expected) in [("B", [41, 40]), ("W", [-5, -5]), ("B", [-4, -5]), ("S", [-5, -5])] {
        tap(&mut world, key);
        expect_x(&mut world, &expected);
    }
}

#[test]
fn playing_a_covered_animation_brings_it_to_the_front_with_its_playhead_and_base() {
    for (playback, blend, expected) in
        [("loop", 0.0, [130, 140, 150]), ("onceHold", 0.0, [130, 140, 150]), ("loop", BRIEF, [20, 80, 150])]
    {
        let mut stage = with("loop", "+x", &[(0, 0), (10, 100)]);
        stage.animation("B", playback, "x", &[(0, 20)]);
        let again = format!("play_animation animation:@A blend:{blend}");
        let mut world =
            stage.playing("", &[("B", "play_animation animation:@B"), ("A", &again), ("S", "stop_animation")]);
        tap(&mut world, "B");
        expect_x(&mut world, &[20, 20]);
        tap(&mut world, "A");
        expect_x(&mut world, &expected);
        tap(&mut world, "S");
        expect_x(&mut world, &[100]);
    }
}

#[test]
fn two_that_are_played_on_every_tick_go_on_and_yield_to_a_behavior() {
    let mut stage = with("loop", "x", STILL);
    stage.animation("B", "loop", "x", RAMP);
    let source = format!(
        "a = play_animation animation:@A blend:{BRIEF}; b = play_animation animation:@B blend:{BRIEF};
         up = on_update; up > a; a > b"
    );
    let mut world = stage.start(&source, &[("W", "set_position x:-1")]);
    expect_x(&mut world, &[100, 55, 20, 30, 0, 10]);
    tap(&mut world, "W");
    expect_x(&mut world, &[-1, 30]);
}

#[test]
fn playing_an_animation_does_not_cut_short_the_blend_out_of_another() {
    let mut stage = with("loop", "x", STILL);
    stage.animation("B", "loop", "x", &[(0, 20)]);
    let stop = format!("stop_animation animation:@B blendOut:{BRIEF}");
    let source = "a = play_animation animation:@A; b = play_animation animation:@B; go > a; a > b;
        again = play_animation animation:@A; doS > again";
    let mut world = stage.start(source, &[("S", &stop)]);
    tap(&mut world, "S");
    expect_x(&mut world, &[20, 10, 0]);
}

#[test]
fn stop_restores_after_an_end_that_was_clamped_converted_or_edited() {
    let mut stage = Stage::new();
    let [red, blue] = ["Red", "Blue"].map(|name| stage.game.asset(&texture::TYPE, name, &[]));
    let (scene, hero) = (stage.game.holder.clone(), stage.hero.clone());
    let skin = script(&mut stage.game, Some(&hero), "");
    let picture = Variable::holding("picture", Value::Reference(ValueKind::Texture, (&*red).into()));
    stage.game.apply(Edit::declare(&stage.game.named("Logic"), [picture]));
    let id = stage.game.animation("A", &scene, &[("fps", 60.into()), ("playback", "onceHold".into())]);
    stage.game.set(&hero, &[("opacity", 0.75.into())]);
    stage.game.row(&id, Some(&hero), "x", "linear", RAMP.iter().copied());
    stage.game.row(&id, Some(&hero), "+opacity", "linear", [(0, 0.0), (4, 0.5)]);
    stage.game.row(&id, Some(&skin), "picture", "linear", [(0, &blue)]);
    let last = stage.game.project.asset(&id).unwrap().rows[0].key_at(4).unwrap().id.clone();
    let mut world = stage.playing("", &[("S", "stop_animation")]);
    let pointers = ["/Hero/position/x".into(), "/Hero/opacity".into(), pointer(&skin, "picture")];
    let shown = |world: &World| json!(pointers.each_ref().map(|pointer| world.get(pointer).unwrap()));
    step(&mut world, 6);
    assert_eq!(shown(&world), json!([40, 1, { "$texture": blue }]));
    world.edit(None, Edit::set(&last, "value", 80)).unwrap();
    tap(&mut world, "S");
    step(&mut world, 1);
    assert_eq!(shown(&world), json!([100, 0.75, { "$texture": red }]));
}

#[test]
fn an_object_that_is_deleted_and_brought_back_between_ticks_is_still_animated() {
    let mut stage = Stage::new();
    let scene = stage.game.holder.clone();
    let id = stage.game.animation("A", &scene, &[("fps", 60.into())]);
    stage.game.row(&id, Some(&stage.hero), "x", "linear", RAMP.iter().copied());
    script(&mut stage.game, None, "go = on_start; p = play_animation animation:@A; go > p");
    let mut world = start(stage.game);
    expect_x(&mut world, &[10]);
    let (_, inverse) = world.edit(None, Edit::remove(&stage.hero)).unwrap();
    world.apply(inverse).unwrap();
    expect_x(&mut world, &[20, 30]);
}

#[test]
fn a_target_that_has_none_of_the_properties_is_warned_of() {
    let mut stage = Stage::new();
    let id = stage.game.animation("A", &stage.game.named("Hero"), &[]);
    let red = stage.game.asset(&texture::TYPE, "Red", &[]);
    stage.game.row(&id, None, "texture", "linear", [(0, &red)]);
    let chest = stage.game.object(&container::TYPE, "Chest", None, [0.0; 2], &[]);
    script(&mut stage.game, Some(&chest), "up = on_update; p = play_animation animation:@A; up > p");
    let mut world = stage.playing("", &[]);
    assert_eq!(heard(&mut world, 3), "Logic: The animation A finds nothing to animate on Chest.");
}

#[test]
fn pause_holds_play_resumes_and_the_query_tells_where_it_is() {
    let source = "p = play_animation animation:@A; go > p; q = animation_playing animation:@A; j = join_text; m = multiply b:60; r = round;
        q.playing > j.a; q.progress > j.b; q.timeLeft > m.a; m.result > r.value; k = join_text b:/; j.text > k.a; r.result > k.c;
        up = on_update; log = log; up > log; k.text > log.message";
    let keys = [
        ("P", "pause_animation animation:@A"),
        ("G", "play_animation animation:@A speed:0.5"),
        ("S", "stop_animation"),
    ];
    let mut world = with("onceHold", "x", RAMP).start(source, &keys);
    assert_eq!(heard(&mut world, 1), "true0.25/3");
    tap(&mut world, "P");
    assert_eq!(heard(&mut world, 2), "false0.5/2 false0.5/2");
    tap(&mut world, "G");
    assert_eq!(heard(&mut world, 5), "true0.5/4 true0.625/3 true0.75/2 true0.875/1 false1/0");
    tap(&mut world, "S");
    assert_eq!(heard(&mut world, 1), "false0/0");
}

#[test]
fn game_time_drives_it() {
    let source = "p = play_animation animation:@A; go > p; s = set_time_scale scale:0.5; p > s";
    let mut stage = with("loop", "x", RAMP);
    let menu = script(&mut stage.game, None, "k = on_key_down key:G; r = resume_game; k > r");
    stage.game.set(&menu, &[("runWhilePaused", true.into())]);
    let mut world = stage.start(source, &[("P", "pause_game")]);
    expect_x(&mut world, &[10, 15]);
    tap(&mut world, "P");
    expect_x(&mut world, &[20, 20, 20]);
    tap(&mut world, "G");
    expect_x(&mut world, &[20, 25]);
}

#[test]
fn events_fire_once_for_each_pass_in_order() {
    let cases = [
        ("loop", 1.0, "a, b, , c a, , b, , c a, "),
        ("onceHold", 1.0, "a, b, , c end, , , , , "),
        ("pingPong", 1.0, "a, b, , c, , b, , a, "),
        ("onceReset", -1.0, "c, b, , a end, , , , , "),
        ("loop", -2.0, "c b, a c, b, a c, b, a c, b, a c, b"),
        ("onceHold", 1e9, "a b c end, , , , , , , , "),
    ];
    for (playback, speed, expected) in cases {
        let mut stage = with(playback, "x", RAMP);
        stage.game.row(&stage.game.named("A"), None, "$event", "linear", [(0, "a"), (2, "b"), (4, "c")]);
        script(&mut stage.game, Some(&stage.hero), "e = on_animation_event; log = log; e > log; e.name > log.message");
        let mut world = stage.playing(&format!("speed:{speed}"), &[]);
        assert_eq!(Vec::from_iter((0..9).map(|_| heard(&mut world, 1))).join(", "), expected, "{playback} at {speed}");
    }
}

#[test]
fn the_end_comes_after_timers_and_before_the_wheel_and_reaches_only_those_concerned() {
    let mut stage = with("onceHold", "x", &[(0, 0), (1, 1)]);
    stage.animation("B", "onceHold", "y", &[(0, 0)]);
    let events = [
        ("update", "on_update"),
        ("wheel", "on_mouse_wheel"),
        ("end", "on_animation_finished"),
        ("timer", "on_timer interval:0"),
    ];
    let other = stage.game.object(&sprite::TYPE, "Other", None, [0.0; 2], &[]);
    script(&mut stage.game, Some(&other), &says(&[("stranger", "on_animation_finished")]));
    let starter =
        "go = on_start; o = object_by_name name:Hero; p = play_animation animation:@A; o.object > p.target; go > p;";
    script(&mut stage.game, None, &format!("{starter} {}", says(&[("starter", "on_animation_finished")])));
    let mut world = stage.start(&(says(&events) + &says(&[("b", "on_animation_finished animation:@B")])), &[]);
    world.input(Input::wheel(1.0, 0).unwrap()).unwrap();
    assert_eq!(heard(&mut world, 1), "timer end starter wheel update");
}

/// Body holds Arm, which holds Hand, which has a behavior with the variable `grip`. Answers Hand's id within Body.
fn nested(game: &mut Builder) -> Id {
    let (scene, [body, arm]) =
        (game.holder.clone(), ["Body", "Arm"].map(|name| game.asset(&container::TYPE, name, &[])));
    game.holder = arm.clone();
    let hand = game.object(&sprite::TYPE, "Hand", None, [0.0; 2], &[]);
    let logic = script(game, Some(&hand), "var grip:0");
    game.holder = body.clone();
    let (placed, wave) = (game.place(&arm, None, [0.0; 2]), game.animation("Wave", &body, &[("fps", 60.into())]));
    game.row(&wave, Some(&placed.content(&hand)), "rotation", "linear", RAMP.iter().copied());
    game.row(&wave, Some(&placed.content(&logic)), "grip", "linear", [(0, 0), (4, 4)]);
    game.holder = scene;
    placed.content(&hand)
}

fn pointer(id: &Id, rest: &str) -> String {
    format!("/{}/{rest}", id.replace('~', "~0").replace('/', "~1"))
}

#[test]
fn a_nested_row_reaches_that_instance_alone_placed_or_spawned() {
    let mut game = Builder::new("Test");
    let hand = nested(&mut game);
    let [first, second] = [(); 2].map(|()| game.place(&game.named("Body"), None, [0.0; 2]));
    let source = "go = on_start; p = play_animation animation:@Wave; s = spawn asset:@Body; q = play_animation animation:@Wave speed:2;
        go > p; p > s; s > q; s.object > q.target; h = child_by_name name:Hand; v = properties objectType:behavior picks:grip;
        h.object > v.target; up = on_update; log = log; up > log; v.$grip > log.message";
    script(&mut game, Some(&first), source);
    let mut world = start(game);
    assert_eq!(heard(&mut world, 1), "1");
    let turned =
        [first, second, "spawn-1".into()].map(|body| number(&world, &pointer(&body.content(&hand), "rotation")));
    assert_eq!(turned, [10.0, 0.0, 20.0]);
}

#[test]
fn a_behavior_inside_a_container_plays_its_animation_and_another_object_is_warned() {
    let mut game = Builder::new("Test");
    let (hand, scene) = (nested(&mut game), game.holder.clone());
    game.holder = game.named("Body");
    let head = game.object(&sprite::TYPE, "Head", None, [0.0; 2], &[]);
    let source =
        "go = on_start; p = play_animation animation:@Wave; go > p; k = on_key_down; s = stop_animation; k > s";
    script(&mut game, Some(&head), source);
    game.holder = scene;
    let (body, stone) =
        (game.place(&game.named("Body"), None, [0.0; 2]), game.object(&sprite::TYPE, "Stone", None, [0.0; 2], &[]));
    script(&mut game, Some(&stone), source);
    let (mut world, turned) = (start(game), pointer(&body.content(&hand), "rotation"));
    assert_eq!(trail(&mut world, &turned, 2), [10.0, 20.0]);
    assert_eq!(logged(&mut world), "Logic: The animation Wave needs a Body, which Stone is not.");
    tap(&mut world, "Space");
    assert_eq!(trail(&mut world, &turned, 2), [0.0, 0.0]);
}

#[test]
fn an_animation_of_the_scene_drives_its_objects_and_its_background() {
    let mut stage = Stage::new();
    let scene = stage.game.holder.clone();
    let id = stage.game.animation("A", &scene, &[("fps", 60.into()), ("playback", "onceReset".into())]);
    stage.game.row(&id, Some(&stage.hero), "x", "linear", RAMP.iter().copied());
    stage.game.row(&id, None, "background", "linear", [(0, 0), (4, 0x40)]);
    stage.game.row(&id, None, "gravityY", "linear", [(0, 0)]);
    stage.game.object(
        &pinwheel_model::types::rigidbody::TYPE,
        "Body",
        Some(&stage.hero),
        [0.0; 2],
        &[("mass", 1.into())],
    );
    script(&mut stage.game, None, "go = on_start; p = play_animation animation:@A; go > p");
    let mut world = stage.start(&says(&[("end", "on_animation_finished")]), &[]);
    expect_x(&mut world, &[10, 20]);
    assert_eq!((world.background(), number(&world, "/Hero/position/y")), (0x20, 0.0));
    assert_eq!((heard(&mut world, 3), world.background()), ("end".into(), 0x1d2333));
    assert!(number(&world, "/Hero/position/y") > 0.0);
}

#[test]
fn a_live_edit_takes_effect_where_the_playhead_is() {
    let mut stage = with("loop", "x", RAMP);
    let id = stage.game.named("A");
    let row = stage.game.project.asset(&id).unwrap().rows[0].clone();
    let (new_row, new_key) = (stage.game.ids.fresh(), stage.game.ids.fresh());
    let mut world = stage.playing("", &[]);
    expect_x(&mut world, &[10]);
    let edits = [
        Edit::set(&row.key_at(4).unwrap().id, "value", 80),
        Edit::AddRow(NewRow { index: Some(0), ..NewRow::new(&id, &new_row, None, "y") }),
        Edit::AddKey(NewKey::new(&new_row, &new_key, 0, 5.into())),
    ];
    world.edit(None, Edit::batch(edits)).unwrap();
    expect_x(&mut world, &[40]);
    assert_eq!(number(&world, "/Hero/position/y"), 5.0);
    world.edit(None, Edit::remove(&row.id)).unwrap();
    expect_x(&mut world, &[100]);
    world.edit(None, Edit::remove(&id)).unwrap();
    assert_eq!(trail(&mut world, "/Hero/position/y", 1), [0.0]);
}

#[test]
fn a_snapshot_holds_what_is_playing_and_a_destroyed_object_ends_it() {
    let mut world = with("pingPong", "+x", RAMP).playing("blend:0.1 speed:0.7", &[("D", "destroy")]);
    step(&mut world, 3);
    let mut restored = World::restore(world.document().clone(), &world.snapshot().unwrap()).unwrap();
    assert_eq!(trail(&mut restored, "/Hero/position/x", 9), trail(&mut world, "/Hero/position/x", 9));
    assert_eq!(restored.hash(), world.hash());
    let size = world.snapshot().unwrap().len();
    tap(&mut world, "D");
    assert_eq!(heard(&mut world, 3), "");
    assert!(world.snapshot().unwrap().len() < size);
}
