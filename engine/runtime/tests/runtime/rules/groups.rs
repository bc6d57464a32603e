use super::*;
use pinwheel_model::rules::Appearance;

const WALK: &str = "Walk: @. > .@";

#[test]
fn a_turn_comes_by_the_games_clock_and_before_update() {
    let mut game = ruled("H.........", WALK);
    tune(&mut game, "Field", &[("interval", 0.125.into())]);
    let hero = placed(&game, "Hero").remove(0);
    script(
        &mut game,
        Some(&hero),
        "var x:0; up = on_update; at = get_position; v = variables picks:x sets:x; at.x > v.$x; up > v;
         p = on_key_down key:P; pause = pause_game; p > pause; s = on_key_down key:S; fast = set_time_scale scale:2; s > fast",
    );
    let mut world = start(game);
    let mut after = |key: Option<&str>, ticks| {
        key.inspect(|key| tap(&mut world, key));
        step(&mut world, ticks);
        [number(&world, "/Field/turns"), number(&world, "/Logic/x")]
    };
    assert_eq!([after(None, 7), after(None, 1), after(None, 7)], [[0.0, 20.0], [1.0, 60.0], [2.0, 100.0]]);
    assert_eq!(after(Some("S"), 8)[0], 4.0);
    assert_eq!(after(Some("P"), 60)[0], 4.0);
}

#[test]
fn the_first_rule_that_fits_ends_the_turn_and_comments_and_what_is_off_do_not() {
    let rules = format!("# Hello\nNever: @ | do @.n add 5 | off\n{WALK}\nRest: @ | do @.n add 1");
    assert_eq!(text(&check(ruled("H.", &rules), &[".H", ".H"]), "/Hero/n"), "1");
}

#[test]
fn a_queue_advances_together_whatever_its_order() {
    check(ruled("HHHHHH..", WALK), &[".HHHHHH.", "..HHHHHH", "..HHHHHH"]);
}

#[test]
fn every_queue_of_a_large_board_advances() {
    let mut world = start(pinwheel_examples::marchers(4400));
    step(&mut world, 4);
    let walkers = world.run_state().objects.into_iter().filter(|it| it.overrides.get("steps") == Some(&"2".into()));
    assert_eq!(walkers.count(), 4400);
}

#[test]
fn a_queue_waits_for_a_value_that_a_later_actor_sets() {
    let mut game = ruled("H.OG", "Walk: @. > .@ | if grid.open = yes\nWatch: @.O | if O.n = 1 | do @.m set seen");
    game.apply(Edit::declare(&game.named("Field"), [Variable::holding("open", "no")]));
    game.rules("Rock", LEGEND, "Mark: @ | do @.n add 1");
    let mut world = World::new(game.project.clone().into(), None, 0).unwrap();
    turns(&mut world, 1);
    assert_eq!(text(&world, "/Hero/m"), "seen");
    game.rules("Rock", LEGEND, "");
    game.rules("Gem", LEGEND, "Open: @ | do grid.open set yes");
    check(game, &[".HOG"]);
}

#[test]
fn a_higher_layer_goes_first_and_then_the_lower_id() {
    let contest = |layer: i32| {
        let mut game = ruled("H.O", WALK);
        game.rules("Rock", LEGEND, "Roll: .@ > @.");
        tune(&mut game, "Rock", &[("layer", layer.into())]);
        game
    };
    check(contest(2), &[".HO"]);
    check(contest(4), &["HO."]);
    let game = contest(3);
    let hero_is_first = placed(&game, "Hero") < placed(&game, "Rock");
    check(game, &[if hero_is_first { ".HO" } else { "HO." }]);
}

#[test]
fn an_all_group_fires_each_child_once_retries_the_others_and_never_stops() {
    let world = check(ruled("HH.", &format!("all\n  Count: @ | do @.n add 1\n  all\n    {WALK}")), &[".HH"]);
    for hero in world.run_state().objects.iter().filter(|object| *object.name == *"Hero") {
        assert_eq!(hero.overrides["n"], "1".into());
    }
    check(ruled("H..", &format!("first\n  all\n    Count: @ | do @.n add 1\n  {WALK}")), &[".H."]);
}

#[test]
fn a_loop_counts_its_rounds_and_resumes_when_the_way_clears() {
    let rounds = |count: &str, m: &str| {
        let mut game = ruled("H", &format!("loop {count}\n  all\n    Count: @ | do @.n add 1 | do @.m set 0"));
        tune(&mut game, "Hero", &[("m", m.into())]);
        n_after(game)
    };
    assert_eq!(
        [rounds("3", ""), rounds("0", ""), rounds("m", "2.5"), rounds("m", "word"), rounds("m", "5000")],
        ["3", "1", "3", "0", "1000"]
    );

    let mut game = ruled("H.O....", &format!("loop 3\n  {WALK}"));
    game.rules("Rock", LEGEND, "Leap: @.. > ..@");
    check(game, &["...HO.."]);
}

#[test]
fn a_loop_that_is_entered_again_forgets_the_rounds_that_it_had_left() {
    // The inner loop walks 1 of 3 and is blocked at its second entry, which leaves one round of the outer: 3 more.
    let mut game = ruled("H.O.......", &format!("loop 2\n  loop 3\n    {WALK}"));
    game.rules("Rock", LEGEND, "Go: @ > .");
    check(game, &["....H....."]);
}

#[test]
fn a_check_is_tested_on_entry_only() {
    check(ruled("H....", &format!("loop 3: @ | if @.x = 1\n  {WALK}")), &["...H.", "...H."]);
}

#[test]
fn a_random_group_follows_the_runs_seed_or_the_grids() {
    let walk = |run_seed, grid_seed: i32| {
        let mut game = ruled("H", "random\n  Up: @ | do @.n add 1\n  Down: @ | do @.m add 1\n  Never: @O");
        tune(&mut game, "Field", &[("seed", grid_seed.into()), ("interval", 0.into())]);
        let mut world = World::new(game.project.into(), None, run_seed).unwrap();
        let mut ups = |_| (step(&mut world, 1), text(&world, "/Hero/n").parse::<u32>().unwrap()).1;
        (Vec::from_iter((0..100).map(&mut ups)), text(&world, "/Hero/m").parse::<u32>().unwrap())
    };
    let (ups, downs) = walk(1, 0);
    assert!(ups[99] + downs == 100 && (30..70).contains(&downs), "{downs}");
    assert_eq!(walk(1, 0), (ups.clone(), downs));
    assert_ne!(walk(2, 0).0, ups);
    assert_eq!(walk(1, 7), walk(2, 7));
}

#[test]
fn keys_count_while_held_and_once_when_tapped() {
    let mut world = start(ruled(
        "H....",
        &format!("key Right\n  {WALK}\nTyped: @ | if setting.keys includes a | do @.n set setting.keys"),
    ));
    let mut maps = Vec::new();
    for press in [Some(true), None, Some(false), None] {
        press.inspect(|down| key(&mut world, "Right", *down));
        turns(&mut world, 1);
        maps.push(map_of(&world));
    }
    assert_eq!(maps, [".H...", "..H..", "..H..", "..H.."]);
    tap(&mut world, "Right");
    turns(&mut world, 2);
    tap(&mut world, "Space");
    turns(&mut world, 1);
    assert_eq!((&*map_of(&world), &*text(&world, "/Hero/n")), ("...H.", "0"));
    ["ShiftRight", "A"].into_iter().for_each(|name| tap(&mut world, name));
    turns(&mut world, 1);
    assert_eq!(text(&world, "/Hero/n"), "Shift,a");
}

#[test]
fn a_click_reaches_the_top_actor_of_its_square() {
    let mut game = ruled("H.H.", &format!("click\n  {WALK} | ignore 0,0"));
    game.rules("Gem", LEGEND, "Taken: @ > . | ignore 0,0 | if setting.click = @.id");
    let [gem] = stack(&mut game, "..G").try_into().unwrap();
    let mut world = start(game);
    world.input(Input::pointer(100.0, 20.0, 0).unwrap()).unwrap();
    tap(&mut world, "MouseLeft");
    turns(&mut world, 2);
    assert_eq!(map_of(&world), "H.GH");
    world.input(Input::click(&gem, 0)).unwrap();
    turns(&mut world, 1);
    assert_eq!(map_of(&world), "H..H");
}

#[test]
fn rules_that_never_settle_or_create_without_end_stop_with_a_code() {
    let end = |rules: &str| {
        let mut game = ruled("H.", rules);
        tune(&mut game, "Field", &[("interval", 0.into())]);
        let mut world = start(game);
        let error = (0..20).find_map(|_| world.step().err()).unwrap();
        (error.code, error.message.contains("Hero"))
    };
    let spin = format!("loop 1000\n  loop 1000\n    loop 1000\n      Spin: @{}", " | do @.n set 1".repeat(20));
    assert_eq!(end(&spin), (Code::RulesRunaway, true));
    let mut game = ruled("H.", "");
    tune(&mut game, "Field", &[("columns", 1000.into()), ("rows", 200.into())]);
    tune(&mut game, "Field", &[("wrapX", true.into()), ("wrapY", true.into())]);
    game.rules("Hero", LEGEND, "loop 1000\n  loop 1000\n    Drop: ?/@ > @/G | ignore 0,0 | do @.x add 7");
    let mut world = start(game);
    let error = (0..TURN_TICKS).find_map(|_| world.step().err()).unwrap();
    assert_eq!(error.code, Code::RulesRunaway);
}

/// The hero drops a gem on each square of `rows` rows of a thousand.
fn sowing(rows: u32) -> Builder {
    let (sow, up) = ("Sow: ?@ > G@ | ignore 0,0 | do @.x add 1", "Up: @ | ignore 0,0 | do @.y add 1");
    let mut game = ruled("H", &format!("loop {rows}\n  all\n    loop 1000\n      {sow}\n    {up}"));
    tune(&mut game, "Field", &[("columns", 1000.into()), ("rows", 200.into())]);
    tune(&mut game, "Field", &[("wrapX", true.into()), ("interval", 0.into())]);
    game
}

#[test]
fn a_grid_holds_a_hundred_thousand_actors_and_four_million_covered_squares() {
    let error = start(sowing(100)).step().unwrap_err();
    assert_eq!(error.message, "A grid holds at most 100000 actors, and Hero goes on making more.");
    assert_eq!(error.code, Code::Limit);

    let mut game = field(&vec!["G".repeat(100); 10].join("/"));
    let vast = Appearance { footprint: vec!["#".repeat(64); 64], ..Appearance::new("vast", "Vast", "") };
    game.apply(Edit::SetAppearances { id: game.named("Gem"), appearances: vec![vast] });
    tune(&mut game, "Field", &[("interval", 0.into())]);
    assert_eq!(start(game).step().unwrap_err().message, "The actors of a grid cover at most 4000000 squares.");
}
