use crate::*;
use pinwheel_drive::Halt;

#[test]
fn a_breakpoint_ends_the_step_with_its_tick_and_tells_what_the_node_saw() {
    let cases = [
        ("on_key_down", "Walk", json!([]), json!([])),
        ("add", "Walk", json!([["a", 0], ["b", 1]]), json!([["result", 1]])),
        ("log", "Landing", json!([["message", "thud"]]), json!([])),
    ];
    for (node_type, graph, inputs, outputs) in cases {
        let mut run = start(0);
        let id = node(&run, node_type);
        run.world_to_watch().set_breakpoints([id.clone()].into());
        assert_eq!(run.step(7).unwrap().halt, None);
        run.set_key("Space", true).unwrap();
        assert_eq!(run.step(100).unwrap().halt, Some(Halt::Breakpoint), "{node_type}");
        let hit = run.breakpoint_hit().unwrap();
        assert_eq!((&hit.node, &hit.graph), (&id, &yard().named(graph)));
        assert_eq!((json!(hit.inputs), json!(hit.outputs)), (inputs, outputs));
        assert_eq!((run.tick() == 8, &*hit.owner), if graph == "Walk" { (true, "Hero") } else { (false, "Box") });
        assert_eq!(run.get("/Game/crates").unwrap(), 1, "the tick is finished");

        run.seek(run.tick()).unwrap();
        assert_eq!((run.breakpoint_hit(), run.hash()), (None, replayed_hash(&run)));
        assert_eq!(run.step(1).unwrap().halt, None);
    }
}

#[test]
fn breakpoints_on_every_node_change_no_hash() {
    let mut run = start(0);
    let document = run.world().document().clone();
    let all = document.assets().flat_map(|asset| asset.graph.nodes()).map(|node| node.id.clone());
    run.world_to_watch().set_breakpoints(all.collect());
    assert_eq!(play(&mut run, 200), play(&mut start(0), 200));
}
