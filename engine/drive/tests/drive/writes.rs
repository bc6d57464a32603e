use crate::*;

#[test]
fn writes_reach_properties_variables_and_the_tree_and_replay() {
    let mut run = start(0);
    run.step(3).unwrap();
    let coin = run.spawn("Hero", json!({ "name": "Coin", "position": { "x": 5 }, "width": 8 })).unwrap();
    let hero = run.get("/Hero/handle").unwrap();
    type Write = fn(&mut Runtime) -> Result<()>;
    let cases: [(Write, &str, Json); 14] = [
        (|run| run.set("/Hero/position/x", 3.5), "/Hero/position", json!({ "x": 3.5, "y": 0, "z": 0 })),
        (|run| run.set("/Hero", json!({ "width": 9, "color": "#00f" })), "/Hero/color", json!(255)),
        (
            |run| run.patch("/Hero", json!({ "position": { "y": 2 } })),
            "/Hero/position",
            json!({ "x": 3.5, "y": 2, "z": 0 }),
        ),
        (|run| run.patch("/Hero", json!({ "width": null })), "/Hero/width", json!(64)),
        (|run| run.remove("/Hero/color"), "/Hero/color", json!(0xffffff)),
        (|run| run.set("/Walk/speed", 5), "/Walk/speed", json!(5)),
        (|run| run.set("/Game/bag/-", "x"), "/Game/bag", json!([1, 2, "x"])),
        (|run| run.remove("/Game/bag/0"), "/Game/bag", json!([2, "x"])),
        (|run| run.set("/Game/pick", "Coin"), "/Game/pick", json!({ "$object": coin })),
        (|run| run.set("/Game/pick", Json::Null), "/Game/pick", Json::Null),
        (|run| run.set("/Coin/parent", "Hero"), "/Coin/parent", hero),
        (|run| run.set("/Coin", run.get("/Coin")?), "/Coin/position/x", json!(5)),
        (|run| run.set("/Coin/name", "a/b"), "/a~1b/width", json!(8)),
        (|run| run.remove("/Game/bag"), "/Game/bag", json!([1, 2])),
    ];
    for (write, pointer, expected) in cases {
        write(&mut run).unwrap_or_else(|error| panic!("{pointer}: {error}"));
        assert_eq!(run.get(pointer).unwrap(), expected, "{pointer}");
        run.step(1).unwrap();
    }
    run.set_key("Right", true).unwrap();
    run.step(2).unwrap();
    assert_eq!((hero_x(&run), run.hash()), (13.5, replayed_hash(&run)));
}

#[test]
fn a_shader_parameter_is_written_like_a_property() {
    let mut game = yard();
    let mut graph = game.graph(&pinwheel_model::types::shader::TYPE, "Flash");
    graph.node("property", [0.0; 2], &[("name", "flash".into())]);
    let shader = graph.asset;
    let mut run = start_with(game, Config::default());
    assert_eq!(refused(&mut run, |run| run.set("/Hero/flash", 0.5)).code, Code::ComponentUnknown);
    run.set("/Hero", json!({ "shader": shader, "flash": 0.5 })).unwrap();
    assert_eq!(run.get("/Hero/flash").unwrap(), 0.5);
    assert_eq!(refused(&mut run, |run| run.set("/Hero/flash", "bright")).code, Code::ComponentValue);
}

#[test]
fn a_moved_body_falls_on_from_its_new_place() {
    let mut run = start(0);
    run.spawn("Crate", Json::Null).unwrap();
    run.step(120).unwrap();
    run.set("/Box/position/y", -500).unwrap();
    run.step(10).unwrap();
    let [y, speed] = ["position", "velocity"].map(|key| run.get(&format!("/Box/{key}/y")).unwrap().as_f64().unwrap());
    assert!((-499.0..-400.0).contains(&y) && speed > 100.0, "{y} {speed}");
}

#[test]
fn a_bad_write_names_its_pointer_and_changes_nothing() {
    let mut run = start(0);
    play(&mut run, 90);
    let cases = [
        ("Hero/width", json!(1), Code::PathInvalid),
        ("", json!(1), Code::PathInvalid),
        ("/Nobody/width", json!(1), Code::EntityUnknown),
        ("/#99/width", json!(1), Code::EntityUnknown),
        ("/Box/width", json!(1), Code::EntityAmbiguous),
        ("/Hero/girth", json!(1), Code::ComponentUnknown),
        ("/Hero/width/0", json!(1), Code::PathNotFound),
        ("/Game/bag/2", json!(1), Code::PathNotFound),
        ("/Hero/width", json!("wide"), Code::ComponentValue),
        ("/Hero/width", json!(-1), Code::ComponentValue),
        ("/Hero/width", Json::Null, Code::ComponentValue),
        ("/Hero/position/x", json!(1e300), Code::ComponentValue),
        ("/Hero/position/w", json!(1), Code::ComponentValue),
        ("/Hero/position", json!([1, 2]), Code::ComponentValue),
        ("/Hero", json!(7), Code::ComponentValue),
        ("/Hero", json!({ "height": 1, "name": "Other", "width": false }), Code::ComponentValue),
        ("/Walk/speed", json!("fast"), Code::ComponentValue),
        ("/Game/crates", json!([]), Code::ComponentValue),
        ("/Game/pick", json!("Nobody"), Code::EntityUnknown),
        ("/Game/scope", json!("scene"), Code::ComponentUnknown),
        ("/Hero/handle", json!("#9"), Code::ComponentReadonly),
        ("/Hero/parent", json!("Walk"), Code::Cycle),
    ];
    for (pointer, value, code) in cases {
        let error = refused(&mut run, |run| run.set(pointer, value.clone()));
        assert_eq!((error.code, error.path.as_deref()), (code, Some(pointer)), "{value}");
    }
    assert_eq!(refused(&mut run, |run| run.remove("/Game")).code, Code::ComponentReadonly);
    assert_eq!(refused(&mut run, |run| run.remove("/Hero/girth")).code, Code::PathNotFound);
    assert_eq!(refused(&mut run, |run| run.spawn("Main", Json::Null)).code, Code::IdUnknown);
    assert_eq!(refused(&mut run, |run| run.spawn("Hero", json!({ "width": "wide" }))).code, Code::ComponentValue);
}

#[test]
fn a_handle_never_comes_to_mean_another_object() {
    let mut run = start(0);
    let first = run.spawn("Hero", Json::Null).unwrap();
    run.remove(&format!("/{first}")).unwrap();
    for _ in 0..2 {
        assert_eq!(run.get(&format!("/{first}")).unwrap_err().code, Code::EntityStale);
        run.step(1).unwrap();
    }
    assert_eq!(run.spawn("Hero", Json::Null).unwrap(), format!("{first}.1"));
    assert_eq!(refused(&mut run, |run| run.set(&format!("/{first}/width"), 1)).code, Code::EntityStale);
}

#[test]
fn transactions_nest_and_close_innermost_first() {
    let mut run = start(0);
    play(&mut run, 70);
    assert_eq!(refused(&mut run, |run| run.commit(1)).code, Code::TxnNone);
    let (before, log, snapshot) = (run.hash(), run.input_log(), run.snapshot().unwrap());
    let outer = run.begin().unwrap();
    run.set("/Hero/width", 1).unwrap();
    let (between, inner) = (run.hash(), run.begin().unwrap());
    run.remove("/Hero").unwrap();
    play(&mut run, 70);
    assert_eq!(refused(&mut run, |run| run.commit(outer)).code, Code::TxnOrder);
    assert_eq!(refused(&mut run, |run| run.rollback(99)).code, Code::TxnUnknown);
    assert_eq!(refused(&mut run, |run| run.reset()).code, Code::TxnBlocked);
    assert_eq!(refused(&mut run, |run| run.seek(0)).code, Code::TxnBlocked);
    assert_eq!(refused(&mut run, |run| run.restore(&snapshot)).code, Code::TxnBlocked);
    run.rollback(inner).unwrap();
    assert_eq!(run.hash(), between);

    let inner = run.begin().unwrap();
    run.set("/Hero/height", 1).unwrap();
    run.commit(inner).unwrap();
    assert_eq!(run.get("/Hero/height").unwrap(), 1);
    run.rollback(outer).unwrap();
    assert_eq!((run.hash(), run.input_log(), run.transactions().count()), (before, log, 0));
    let hashes = play(&mut run, 100);
    run.seek(125).unwrap();
    assert_eq!(run.hash(), hashes[54]);
}
