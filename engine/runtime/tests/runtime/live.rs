use crate::*;
use pinwheel_model::types::{container, sprite, variables};
use pinwheel_model::{Edge, NewObject, PortRef, Project, RunState};
use pinwheel_runtime::LiveEdit;
use std::collections::BTreeMap;

struct Game {
    project: Project,
    hero: Id,
    logic: Id,
    nodes: BTreeMap<String, Id>,
}

/// A hero that counts its ticks and walks by `speed`, beside a placed container. Space spawns another.
fn game() -> Game {
    let mut game = Builder::new("Test");
    let (main, bag) = (game.holder.clone(), game.asset(&container::TYPE, "Bag", &[]));
    game.holder = bag.clone();
    game.object(&sprite::TYPE, "Coin", None, [0.0; 2], &[]);
    game.holder = main;
    game.place(&bag, None, [0.0; 2]);
    let shared = game.asset(&variables::TYPE, "Score", &[]);
    game.apply(Edit::declare(&shared, [Variable::holding("points", 0)]));
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[]);
    let mut graph = game.graph(&pinwheel_model::types::behavior::TYPE, "Logic");
    let nodes = graph.write(&format!(
        r#"var ticks:0 speed:1 last:{{"$object":""}}; up = on_update; v = variables picks:ticks,speed sets:ticks; a = add b:1; m = move;
         v.$ticks > a.a; a.result > v.$ticks; up > v; v > m; v.$speed > m.dx;
         k = on_key_down; s = spawn asset:@Bag; keep = variables picks:last sets:last; k > s; s > keep; s.object > keep.$last; {}"#,
        says(&[("bye", "on_destroy")])
    ));
    let asset = graph.asset;
    let logic = game.place(&asset, Some(&hero), [0.0; 2]);
    Game { project: game.project, hero, logic, nodes }
}

impl Game {
    fn start(&self) -> World {
        let mut world = World::new(self.project.clone().into(), None, 0).unwrap();
        tap(&mut world, "Space");
        step(&mut world, 3);
        world
    }

    fn asset(&self, name: &str) -> Id {
        self.project.assets().find(|asset| *asset.name == *name).unwrap().id.clone()
    }
}

fn edit(world: &mut World, edit: Edit) -> LiveEdit {
    world.edit(None, edit).unwrap().1
}

#[test]
fn what_graphs_did_appears_as_objects_and_overrides() {
    let game = game();
    let mut world = game.start();
    let copy = world.document().during_run(world.run_state());
    let logic = copy.object(&game.logic).unwrap();
    assert_eq!(json!(logic.overrides), json!({ "last": { "$object": "spawn-1" }, "ticks": 3 }));
    assert_eq!(copy.object(&game.hero).unwrap().position.x, 3.0);
    let names = copy.start_scene().unwrap().objects.walk().map(|(_, object)| &*object.name);
    assert_eq!(Vec::from_iter(names), ["Bag", "Coin", "Hero", "Logic", "Bag", "Coin"]);

    let mut known = None::<RunState>;
    for _ in 0..3 {
        let state = world.run_state();
        let changes = serde_json::to_string(&state.changes_since(known.as_ref()).unwrap()).unwrap();
        known = Some(serde_json::from_str::<pinwheel_model::RunChanges>(&changes).unwrap().applied_to(known));
        assert_eq!((known.as_ref(), state.changes_since(known.as_ref())), (Some(&state), None));
        key(&mut world, "Space", known.as_ref().unwrap().objects.len() == 6);
        step(&mut world, 1);
    }
}

#[test]
fn an_edit_to_a_graph_or_a_default_takes_effect_on_the_next_tick_and_keeps_instance_state() {
    let game = game();
    let mut world = game.start();
    edit(&mut world, Edit::set(&game.nodes["a"], "b", 10));
    edit(&mut world, Edit::set(&game.asset("Logic"), "speed", 5));
    edit(
        &mut world,
        Edit::RenameVariable { id: game.asset("Logic"), path: vec!["ticks".into()], name: "count".into() },
    );
    let mut declared = world.document().variables_of(&game.asset("Logic")).unwrap().to_vec();
    declared.insert(0, Variable::holding("new", 7));
    edit(&mut world, Edit::declare(&game.asset("Logic"), declared));
    edit(&mut world, Edit::set(&game.asset("Hero"), "width", 9));
    step(&mut world, 1);
    let values =
        ["/Logic/count", "/Logic/new", "/Hero/position/x", "/Hero/width"].map(|pointer| number(&world, pointer));
    assert_eq!(values, [13.0, 7.0, 8.0, 9.0]);
    assert_eq!(world.get("/Logic/last"), Ok(json!({ "$object": "#4" })));
}

#[test]
fn edits_to_running_objects_and_shared_values_never_reach_the_document() {
    let game = game();
    let mut world = game.start();
    let edits = [
        Edit::set(&game.logic, "speed", -2),
        Edit::set(&game.asset("Score"), "points", 40),
        Edit::set(&game.hero, "rotation", 30),
        Edit::reparent(&"spawn-1".into(), Some(&game.hero), Some(0)),
        Edit::AddObject(NewObject::new(&game.asset("Main"), &"added".into(), &game.asset("Bag"))),
    ];
    edit(&mut world, Edit::batch(edits));
    step(&mut world, 1);
    assert_eq!(
        ["/Hero/position/x", "/Score/points", "/Hero/rotation"].map(|pointer| number(&world, pointer)),
        [1.0, 40.0, 30.0]
    );
    let names = world.run_state().objects.into_iter().map(|object| object.name.to_string());
    assert_eq!(Vec::from_iter(names), ["Bag", "Coin", "Hero", "Bag", "Coin", "Logic", "Bag", "Coin"]);
    assert_eq!(world.document().to_json(), game.project.to_json());
}

#[test]
fn removing_an_asset_undoes_for_the_run_and_for_the_document() {
    let game = game();
    let mut world = game.start();
    let before = world.run_state();
    let inverse = edit(&mut world, Edit::remove(&game.asset("Hero")));
    assert_eq!(world.get("/Logic").unwrap_err().code, Code::EntityUnknown);
    world.apply(inverse).unwrap();
    assert_eq!((world.run_state(), world.document().to_json()), (before, game.project.to_json()));
    assert_eq!((heard(&mut world, 1), number(&world, "/Logic/ticks")), ("bye".into(), 4.0));
}

#[test]
fn a_refused_edit_changes_nothing_and_a_half_made_graph_only_warns() {
    let game = game();
    let mut world = game.start();
    let (hash, logged_inputs) = (world.hash(), world.input_log().len());
    for bad in
        [Edit::set(&game.logic, "speed", "fast"), Edit::remove(&game.asset("Main")), Edit::remove(&"nobody".into())]
    {
        assert!(world.edit(None, Edit::batch([Edit::set(&game.hero, "width", 1), bad])).is_err());
    }
    assert_eq!((world.hash(), world.input_log().len()), (hash, logged_inputs));

    let formula = Id::from("formula");
    let wire = Edge { from: PortRef::new(&formula, "result"), to: PortRef::new(&game.nodes["m"], "dx") };
    edit(
        &mut world,
        Edit::batch([Edit::add_node(&game.asset("Logic"), &formula, "formula", 0.0, 0.0), Edit::Connect(wire)]),
    );
    edit(&mut world, Edit::set(&formula, "formula", "2 *"));
    assert!(heard(&mut world, 5).ends_with("needs a number or a name."));
    edit(&mut world, Edit::set(&formula, "formula", "2 * 4"));
    step(&mut world, 1);
    assert_eq!(number(&world, "/Hero/position/x"), 11.0);
}

#[test]
fn the_log_repeats_a_run_with_its_edits_and_a_snapshot_holds_them() {
    let game = game();
    let mut world = game.start();
    let preview = edit(&mut world, Edit::set(&game.nodes["a"], "b", 2));
    step(&mut world, 2);
    let (_, inverse) = world.edit(Some(preview), Edit::remove(&"spawn-1".into())).unwrap();
    let mut restored = World::restore(world.document().clone(), &world.snapshot().unwrap()).unwrap();
    for world in [&mut world, &mut restored] {
        step(world, 2);
        world.apply(inverse.clone()).unwrap();
        step(world, 2);
    }
    assert_eq!(number(&world, "/Logic/ticks"), 11.0);

    let mut replayed = World::new(game.project.into(), None, 0).unwrap();
    for tick in 0..world.tick() {
        world.input_log().iter().filter(|it| it.tick == tick).for_each(|it| replayed.input(it.input.clone()).unwrap());
        step(&mut replayed, 1);
    }
    assert_eq!([replayed.hash(), restored.hash()], [world.hash(); 2]);
}

#[test]
fn a_trace_shows_the_watched_instance_and_never_changes_the_hash() {
    let game = game();
    let (mut watched, mut plain) = (game.start(), game.start());
    let twin = NewObject {
        overrides: [("ticks".into(), 100.into())].into(),
        ..NewObject::new(&game.asset("Main"), &"twin".into(), &game.asset("Logic"))
    };
    let port = |node: &str, name: &str| PortRef::new(&game.nodes[node], name);
    for (object, sum) in [(None, 101.0), (Some(game.hero.clone()), 5.0)] {
        watched.watch(Some(game.asset("Logic")), object.clone());
        for world in [&mut watched, &mut plain] {
            object.is_none().then(|| edit(world, Edit::AddObject(twin.clone())));
            step(world, 1);
        }
        let trace = watched.trace();
        assert!(trace.fired.contains(&port("up", "out")) && !trace.fired.contains(&port("k", "out")));
        assert!(trace.values.contains(&(port("a", "result"), sum.into())), "{trace:?}");
        assert_eq!(watched.hash(), plain.hash());
    }
}

#[test]
fn a_farewell_right_after_an_edit_runs_the_edited_graphs() {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&pinwheel_model::types::behavior::TYPE, "Listener");
    let (nodes, listener) = (graph.write(&says(&[("old", "on_event")])), graph.asset);
    game.place(&listener, None, [0.0; 2]);
    script(&mut game, None, "d = on_disable; s = send_event; d > s");
    let mut world = start(game);
    step(&mut world, 1);
    edit(&mut world, Edit::set(&nodes["sayold"], "message", "new"));
    world.stop().unwrap();
    assert_eq!(logged(&mut world), "new");
}

#[test]
fn shared_private_and_overridden_values_survive_changes_to_their_declarations() {
    let game = game();
    let (mut world, logic, score) = (game.start(), game.asset("Logic"), game.asset("Score"));
    let rename = |id: &Id, old: &str, new: &str| Edit::RenameVariable {
        id: id.clone(),
        path: vec![old.into()],
        name: new.into(),
    };
    edit(&mut world, Edit::set(&score, "points", 40));
    let inverse = edit(&mut world, rename(&score, "points", "coins"));
    assert_eq!(number(&world, "/Score/coins"), 40.0);
    world.apply(inverse).unwrap();
    assert_eq!(number(&world, "/Score/points"), 40.0);

    edit(&mut world, Edit::set(&game.logic, "speed", 2));
    let preview = edit(&mut world, Edit::set(&logic, "speed", 2));
    world.edit(Some(preview), Edit::set(&logic, "speed", 3)).unwrap();
    assert_eq!(number(&world, "/Logic/speed"), 2.0);

    let mut declared = world.document().variables_of(&logic).unwrap().to_vec();
    declared[0].private = true;
    edit(&mut world, Edit::declare(&logic, declared));
    edit(&mut world, rename(&logic, "ticks", "count"));
    assert_eq!(number(&world, "/Logic/count"), 3.0);
}

#[test]
fn a_call_works_again_once_its_behavior_is_mended() {
    let mut game = Builder::new("Test");
    let nodes =
        game.graph(&pinwheel_model::types::behavior::TYPE, "Greet").write("s = start; l = log message:hi; s > l");
    script(&mut game, None, "up = on_update; c = run_behavior behavior:@Greet; up > c");
    let mut world = start(game);
    let inverse = edit(&mut world, Edit::remove(&nodes["s"]));
    assert!(heard(&mut world, 1).contains("no Start"));
    world.apply(inverse).unwrap();
    assert_eq!(heard(&mut world, 1), "hi");
}

/// With the project's name in it, an edit applies to a copy of the whole scene.
#[test]
fn an_edit_of_single_objects_leaves_the_run_as_one_that_goes_through_the_whole_scene() {
    let mut game = crate::physics::with_floor(&[]);
    let boxes = [0.0, 20.0, 50.0].map(|x| crate::physics::add_box(&mut game, "Box", None, [x, x * -4.0], &[], &[]));
    let prey = game.object(&sprite::TYPE, "Prey", None, [0.0; 2], &[]);
    let hunt = r#"var aim:{"$object":""} n:0; t = on_timer interval:0.1; d = destroy; v = variables picks:aim; v.$aim > d.target; t > d"#;
    let (hunter, watcher) = (script(&mut game, None, hunt), script(&mut game, None, r#"var aim:{"$object":""} n:0"#));
    game.set(&hunter, &[("aim", Value::object(Some(&prey)))]);
    game.set(&watcher, &[("aim", Value::object(Some(&boxes[0])))]);
    let shared = game.asset(&variables::TYPE, "Game", &[]);
    game.apply(Edit::declare(&shared, [Variable::new("pick", ValueKind::Object), Variable::holding("score", 0)]));
    let (scene, kit) = (game.holder.clone(), game.asset(&container::TYPE, "Kit", &[]));
    game.holder = kit.clone();
    let inner = crate::physics::add_box(&mut game, "Inner", None, [0.0; 2], &[], &[]);
    script(&mut game, Some(&inner), "var n:2; up = on_update; m = move dx:1; up > m");
    let add = |id: &str, parent: Option<&Id>| {
        Edit::AddObject(NewObject { parent_id: parent.cloned(), ..NewObject::new(&scene, &id.into(), &kit) })
    };
    let project = std::sync::Arc::new(game.project);
    let [mut narrow, mut whole] = [(); 2].map(|()| World::new(project.clone(), None, 0).unwrap());
    for edit in [
        Edit::set(&watcher, "n", 4),
        Edit::batch([add("one", None), Edit::move_to(&"one".into(), [300.0, 0.0].into())]),
        add("two", Some(&boxes[0])),
        add("three", Some(&prey)),
        Edit::batch([Edit::move_to(&boxes[2], [-90.0, 0.0].into()), Edit::move_to(&boxes[1], [-80.0, -70.0].into())]),
        Edit::set(&shared, "pick", Value::object(Some(&boxes[1]))),
        Edit::set(&shared, "score", 3),
        Edit::set(&boxes[0], "scale", 1.5),
        Edit::set(&boxes[1], "enabled", false),
        Edit::Rename { id: Some(boxes[2].clone()), name: "Crate".into() },
        Edit::set(&watcher, "aim", Value::object(Some(&boxes[2]))),
        Edit::set(&watcher, "aim", Value::object(Some(&prey))),
        Edit::set(&watcher, "n", "text"),
    ] {
        [&mut narrow, &mut whole].into_iter().for_each(|world| step(world, 10));
        let widened = Edit::batch([edit.clone(), Edit::Rename { id: None, name: project.name().into() }]);
        let inverse = |outcome: pinwheel_model::Result<(_, _)>| outcome.map(|(_, it)| it).map_err(|error| error.code);
        assert_eq!(inverse(narrow.edit(None, edit.clone())), inverse(whole.edit(None, widened)), "{edit:?}");
        assert_eq!(narrow.hash(), whole.hash(), "{edit:?}");
    }
    assert!(std::sync::Arc::ptr_eq(narrow.document(), &project) && !std::sync::Arc::ptr_eq(whole.document(), &project));
}
