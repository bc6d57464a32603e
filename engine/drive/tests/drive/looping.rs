use crate::*;

#[test]
fn a_loop_replays_the_input_under_the_newest_logic_and_stays_true_to_its_log() {
    let mut run = start(0);
    assert_eq!(refused(&mut run, |run| run.start_loop(30)).code, Code::RuntimeArg);
    run.step(75).unwrap();
    run.set_key("Right", true).unwrap();
    run.step(10).unwrap();
    run.set_key("Right", false).unwrap();
    run.step(15).unwrap();
    let recorded = run.hash();
    run.start_loop(50).unwrap();
    assert_eq!((run.tick(), hero_x(&run)), (50, 0.0));
    for _ in 0..2 {
        run.step(50).unwrap();
        assert_eq!((run.tick(), run.hash()), (100, recorded));
    }

    run.step(40).unwrap();
    run.edit(None, Edit::set(&node(&run, "move"), "dy", 1)).unwrap();
    run.set("/Walk/speed", 3).unwrap();
    run.step(10).unwrap();
    for _ in 0..3 {
        run.step(50).unwrap();
        assert_eq!(run.get("/Hero/position").unwrap(), json!({ "x": 30, "y": 150, "z": 0 }));
        assert_eq!((run.edits().count(), run.hash()), (2, replayed_hash(&run)));
    }
    run.end_loop();
    run.step(5).unwrap();
    assert_eq!(run.tick(), 105);
}

#[test]
fn a_loop_starts_with_the_logic_that_was_changed_within_it_but_not_with_what_was_moved() {
    let mut run = start(0);
    run.step(20).unwrap();
    run.edit(None, Edit::set(&node(&run, "move"), "dy", 1)).unwrap();
    run.set("/Hero/position/x", 500).unwrap();
    run.start_loop(300).unwrap();
    run.step(20).unwrap();
    assert_eq!(run.get("/Hero/position").unwrap(), json!({ "x": 0, "y": 40, "z": 0 }));
}
