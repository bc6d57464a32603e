use crate::*;
use pinwheel_drive::Halt;
use std::sync::atomic::Ordering::Relaxed;

#[test]
fn advancing_carries_the_remainder_and_a_refused_call_keeps_it() {
    let mut run = start(0);
    assert_eq!([0.01, 0.01, 0.01].map(|seconds| run.advance(seconds).unwrap().ticks), [0, 1, 0]);
    for seconds in [1e9, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(refused(&mut run, |run| run.advance(seconds)).code, Code::RuntimeArg);
    }
    assert_eq!(refused(&mut run, |run| run.step(1_000_001)).code, Code::RuntimeArg);
    assert_eq!(run.advance(0.004).unwrap().ticks, 1);

    run.reset().unwrap();
    (0..600).for_each(|_| assert_eq!(run.advance(1.0 / 60.0).unwrap().ticks, 1));
    (0..30).for_each(|_| assert_eq!(run.advance(0.1).unwrap().ticks, 6));
    assert_eq!((run.tick(), run.elapsed()), (780, 13.0));
}

#[test]
fn cancelling_stops_only_the_running_call() {
    let mut run = start(0);
    let cancel = run.cancel_handle();
    let at_ten = |run: &mut Runtime| {
        cancel.store(run.tick() == 10, Relaxed);
        Ok(())
    };
    let stepped = run.step_with(1000, at_ten).unwrap();
    assert_eq!((stepped.ticks, stepped.halt), (11, Some(Halt::Cancelled)));
    let stepped = std::thread::spawn(move || run.step(5).unwrap()).join().unwrap();
    assert_eq!((stepped.ticks, stepped.halt), (5, None));
}

#[test]
fn a_reset_is_a_fresh_start_and_keeps_its_seed() {
    let mut run = start(1);
    let first = play(&mut run, 100);
    run.set("/Hero/width", 5).unwrap();
    run.snapshot_named("kept").unwrap();
    run.reset().unwrap();
    assert_eq!((run.snapshot_names().count(), run.input_log(), run.last_tick()), (0, String::new(), 0));
    assert_eq!(play(&mut run, 100), first);

    let other = play(&mut start(2), 100);
    assert_ne!(other, first);
    run.reset_with_seed(2).unwrap();
    assert_eq!(play(&mut run, 100), other);
    run.reset().unwrap();
    assert_eq!(play(&mut run, 100), other);
}

/// A restored world has no digests of earlier hashes, so this also compares each cached hash with a full one.
#[test]
fn a_seek_gives_the_hash_that_each_tick_had_whatever_room_the_history_has() {
    for room in [0, 12_000, 60_000_000] {
        let mut config = Config::seeded(3);
        config.history_bytes = room;
        let mut run = start_with(yard(), config);
        let mut hashes = [vec![run.hash()], play(&mut run, 130)].concat();
        run.set("/Game/bag/0", 9).unwrap();
        run.edit(None, Edit::set(&node(&run, "move"), "dy", 1)).unwrap();
        hashes[130] = run.hash();
        hashes.extend(play(&mut run, 370));
        assert!(room == 0 || run.history_bytes() <= room);

        for tick in [499, 0, 1, 59, 60, 61, 500, 129, 130, 131, 240, 321, 500] {
            run.seek(tick).unwrap();
            assert_eq!((run.tick(), run.hash(), run.last_tick()), (tick, hashes[tick as usize], 500), "room {room}");
            let dy = run.world().document().node(&node(&run, "move")).unwrap().value("dy").unwrap();
            assert_eq!(dy.number(), f64::from(tick >= 130));
        }
        assert_eq!(refused(&mut run, |run| run.seek(501)).code, Code::SeekUnavailable);
        run.seek(200).unwrap();
        assert_eq!(play(&mut run, 300), hashes[201..]);
    }
}

#[test]
fn each_example_game_seeks_to_the_hashes_that_it_had() {
    for game in pinwheel_examples::GAMES {
        let project = (game.build)().project;
        let inputs =
            pinwheel_runtime::parse_input_log(pinwheel_examples::random_input(&project, 1, 400).as_bytes()).unwrap();
        let (mut run, mut hashes) = (Runtime::new(project.into(), Config::seeded(1), Vec::new()).unwrap(), Vec::new());
        let give_input = |run: &mut Runtime| {
            let tick = run.tick();
            hashes.push(run.hash());
            inputs.iter().filter(|logged| logged.tick == tick).try_for_each(|logged| run.input(logged.input.clone()))
        };
        run.step_with(400, give_input).unwrap();
        assert_ne!(run.get("/Title screen/enabled"), Ok(true.into()), "the input never starts {}", game.id);
        for tick in (0..400).step_by(37) {
            run.seek(tick).unwrap();
            assert_eq!(run.hash(), hashes[tick as usize], "{} at tick {tick}", game.id);
        }
    }
}

#[test]
fn playing_on_after_a_seek_cuts_off_the_old_future_but_a_refused_write_does_not() {
    let mut run = start(0);
    run.step(70).unwrap();
    run.set_key("Right", true).unwrap();
    run.step(130).unwrap();
    run.seek(70).unwrap();
    refused(&mut run, |run| run.set("/Hero/width", "wide"));
    run.step(100).unwrap();
    assert_eq!((hero_x(&run), run.last_tick(), run.input_log()), (0.0, 170, String::new()));
    run.seek(150).unwrap();
    assert_eq!((hero_x(&run), run.hash()), (0.0, replayed_hash(&run)));
}

#[test]
fn a_seek_brings_back_a_run_that_has_failed_or_ended() {
    let mut game = yard();
    let source = "f = on_key_down key:F; b = branch; f > b; b.false > b; q = on_key_down key:Q; s = stop_game; q > s";
    let ending = game.behavior("Ending", source);
    game.place(&ending, None, [0.0; 2]);
    let mut run = start_with(game, Config::default());
    run.step(5).unwrap();
    run.set_key("F", true).unwrap();
    assert_eq!([(); 2].map(|()| run.step(9).unwrap_err().code), [Code::GraphRunaway; 2]);
    run.seek(5).unwrap();
    run.set_key("Q", true).unwrap();
    let stepped = run.step(9).unwrap();
    assert_eq!((stepped.ticks, stepped.halt, run.has_ended()), (1, Some(Halt::Ended), true));
    run.seek(5).unwrap();
    assert_eq!(run.step(9).unwrap().ticks, 9);
}

#[test]
fn an_hour_of_moving_the_pointer_takes_under_five_megabytes() {
    let mut config = Config::default();
    config.history_bytes = 0;
    let mut run = start_with(Builder::new("Empty"), config);
    let point = |run: &mut Runtime| run.input(pinwheel_runtime::Input::pointer(run.tick() as f64 / 7.0, 0.1, 0)?);
    run.step_with(3600, point).unwrap();
    assert!(run.history_bytes() * 60 < 5_000_000, "{}", run.history_bytes());
}

#[test]
fn a_rollback_keeps_the_ticks_ahead_of_a_rewound_run() {
    let mut run = start(1);
    run.set_key("Right", true).unwrap();
    run.step(100).unwrap();
    let end = run.hash();
    run.seek(30).unwrap();
    let transaction = run.begin().unwrap();
    run.set("/Hero/position/y", 5).unwrap();
    run.step(40).unwrap();
    run.rollback(transaction).unwrap();
    assert_eq!((run.tick(), run.last_tick()), (30, 100));
    run.seek(100).unwrap();
    assert_eq!(run.hash(), end);
}

#[test]
fn letting_go_of_an_action_that_an_edit_has_removed_replays() {
    let actions = |value| Edit::Set { id: None, key: "actions".into(), value };
    let mut game = yard();
    game.apply(actions(serde_json::from_value(json!([{"name": "move"}])).ok()));
    let mut run = start_with(game, Config::default());
    run.set_action("move", 1.0).unwrap();
    run.step(1).unwrap();
    run.edit(None, actions(None)).unwrap();
    run.release_keys();
    run.step(5).unwrap();
    let end = run.hash();
    run.seek(6).unwrap();
    assert_eq!(run.hash(), end);
    assert_eq!(run.set_action("move", 1.0).unwrap_err().code, Code::ActionUnknown);
}
