use crate::graph_desk::*;
use pinwheel_model::types::structure;

const MATH: Sketch = &[
    ("tick", "on_update", [0, 0]),
    ("time", "time", [0, 200]),
    ("if", "branch", [600, 0]),
    ("add", "add", [300, 200]),
    ("abs", "abs", [600, 200]),
];

#[test]
fn a_wire_joins_fitting_ports_from_either_end_and_replaces_what_an_input_had() {
    let mut desk = logic(MATH, &[]);
    desk.one_step(|desk| desk.wire("time.seconds", "add.a"));
    desk.one_step(|desk| desk.drag(desk.input("if.in"), desk.output("tick.out")));
    desk.one_step(|desk| desk.wire("tick.dt", "add.a"));
    assert_eq!(desk.wires(), ["tick.dt > add.a", "tick.out > if.in"]);
    assert_eq!(desk.graph_counts(), "5 nodes · 2 links");
}

#[test]
fn a_port_that_does_not_fit_says_why_and_takes_nothing() {
    let mut desk = logic(MATH, &["add.result > abs.value"]);
    let cases = [
        (desk.output("time.seconds"), desk.input("if.condition"), "This input takes a boolean, not a number."),
        (desk.output("tick.out"), desk.input("add.a"), "This input takes a number, not a flow."),
        (desk.output("tick.dt"), desk.output("add.result"), "A wire joins an output to an input."),
        (desk.output("abs.result"), desk.input("add.a"), "That would feed a node its own result."),
        (desk.output("tick.out"), desk.handle("add"), "Add has no free port for a flow."),
    ];
    for (from, to, reason) in cases {
        desk.no_step(|desk| {
            let end = desk.pull(from, to);
            assert_eq!((&*desk.feedback.label.clone().unwrap().1, &desk.feedback.graph.port), (reason, &None));
            desk.release_pointer(&end);
        });
        assert!(desk.popup.is_none());
    }
}

#[test]
fn a_drop_on_a_body_takes_the_first_free_port_that_was_highlighted() {
    let mut desk = logic(MATH, &["tick.dt > add.a"]);
    desk.one_step(|desk| {
        let end = desk.pull(desk.output("time.seconds"), desk.handle("add"));
        assert_eq!(desk.marks("add").target_port, Some(("b".into(), false)));
        desk.release_pointer(&end);
    });
    assert_eq!(desk.wires(), ["tick.dt > add.a", "time.seconds > add.b"]);
    desk.no_step(|desk| desk.drag(desk.output("tick.dt"), desk.handle("add")));
}

#[test]
fn a_drop_on_empty_canvas_offers_the_nodes_that_fit_and_adds_node_and_wire_together() {
    let mut desk = logic(MATH, &[]);
    desk.drag(desk.output("tick.dt"), [300.0, 500.0]);
    let offered = |label: &str| desk.menu_labels().contains(&label.into());
    assert_eq!(["Formula", "Move", "Branch", "On start", "Group"].map(offered), [true, true, false, false, false]);
    desk.search("formula");
    desk.one_step(|desk| desk.choose(None));
    assert_eq!(desk.wires(), ["tick.dt > [formula].$a"]);
    let added = desk.graph().unwrap().graph.nodes().last().unwrap().id.clone();
    assert_eq!(desk.input(&format!("{added}.$a")), [300.0, 500.0], "its port meets the end of the wire");
}

#[test]
fn pulling_at_a_wired_input_moves_its_wire_or_drops_it() {
    let mut desk = logic(MATH, &["tick.dt > add.a"]);
    desk.no_step(|desk| {
        desk.pull(desk.input("add.a"), [300.0, 500.0]);
        assert_eq!(desk.wires().len(), 0);
        desk.press("Escape");
    });
    desk.one_step(|desk| desk.drag(desk.input("add.a"), desk.input("add.b")));
    assert_eq!(desk.wires(), ["tick.dt > add.b"]);
    desk.one_step(|desk| desk.drag(desk.input("add.b"), [300.0, 500.0]));
    assert_eq!((desk.wires().len(), desk.popup.is_some()), (0, false));
}

#[test]
fn a_variables_node_may_feed_itself() {
    let mut desk = logic(&[("vars", "variables", [0, 0]), ("add", "add", [300, 0])], &[]);
    desk.edit(Edit::declare(&"Logic".into(), [Variable::holding("a", 1), Variable::holding("b", 2)]));
    desk.set("vars", "picks", names(&["a", "b"]));
    desk.set("vars", "sets", names(&["a", "b"]));
    for (from, to) in [("vars.$a", "vars.$b"), ("vars.$b", "add.a"), ("add.result", "vars.$a")] {
        desk.one_step(|desk| desk.wire(from, to));
    }
    desk.no_step(|desk| desk.wire("vars.out", "vars.in"));
}

#[test]
fn a_sequence_always_has_one_free_output() {
    let mut desk = logic(&[("seq", "sequence", [0, 0]), ("log", "log", [300, 0])], &["seq.then1 > log.in"]);
    assert_eq!(desk.labels("seq", true), ["then 1", "then 2"]);
    desk.one_step(|desk| desk.wire("seq.then2", "log.in"));
    desk.one_step(|desk| desk.wire("seq.then3", "log.in"));
    assert_eq!(desk.labels("seq", true).len(), 4);
    desk.right_click(desk.output("seq.then3"));
    desk.one_step(|desk| desk.pick("Disconnect"));
    assert_eq!(desk.labels("seq", true).len(), 3);
}

#[test]
fn a_lost_port_stays_as_a_ghost_until_it_is_restored_or_disconnected() {
    let wire = "tick.dt > sum.$b";
    let mut desk =
        logic(&[("tick", "on_update", [0, 0]), ("time", "time", [0, 200]), ("sum", "formula", [300, 0])], &[wire]);
    let state =
        |desk: &Desk| (desk.card("sum").pin("$b", false).unwrap().is_ghost, desk.link(&edge(wire)).unwrap().is_broken);
    desk.set("sum", "formula", "a + c");
    assert_eq!((desk.labels("sum", false), state(&desk)), (vec!["a".into(), "c".into(), "b".into()], (true, true)));
    desk.no_step(|desk| desk.wire("time.seconds", "sum.$b"));
    desk.set("sum", "formula", "b * 2");
    assert_eq!(state(&desk), (false, false));

    desk.set("sum", "formula", "c");
    desk.one_step(|desk| desk.drag(desk.input("sum.$b"), desk.input("sum.$c")));
    assert_eq!(desk.wires(), ["tick.dt > sum.$c"]);
    desk.press("Ctrl+z");
    desk.right_click(desk.input("sum.$b"));
    desk.one_step(|desk| desk.pick("Disconnect"));
    assert_eq!(desk.labels("sum", false), ["c"]);
}

#[test]
fn a_wire_whose_ports_no_longer_fit_is_dashed() {
    let wire = "vars.$a > abs.value";
    let mut desk = logic(&[("vars", "variables", [0, 0]), ("abs", "abs", [300, 0])], &[wire]);
    desk.set("vars", "picks", names(&["a"]));
    for (kind, is_broken) in [(ValueKind::Number, false), (ValueKind::Text, true)] {
        desk.edit(Edit::declare(&"Logic".into(), [Variable::new("a", kind)]));
        assert_eq!(desk.link(&edge(wire)).unwrap().is_broken, is_broken);
    }
}

#[test]
fn a_typed_struct_splits_into_fields_and_recombines() {
    let mut desk = logic(&[("pack", "pack", [0, 0]), ("abs", "abs", [400, 0])], &[]);
    let place = Variable { fields: vec![Variable::holding("x", 0)], ..Variable::new("place", ValueKind::Struct) };
    desk.edit(Edit::add_asset(&"Foe".into(), &structure::TYPE, "Foe"));
    desk.edit(Edit::declare(&"Foe".into(), [Variable::holding("hp", 3), place]));
    desk.right_click(desk.output("pack.struct"));
    assert_eq!(desk.menu_labels(), ["Disconnect"], "a struct without a type has no fields to offer");
    desk.set("pack", "type", "Foe");
    for output in ["pack.struct", "pack.struct.place"] {
        desk.right_click(desk.output(output));
        desk.one_step(|desk| desk.pick("Split into fields"));
    }
    assert_eq!(desk.labels("pack", true), ["struct.hp", "struct.place.x"]);
    desk.one_step(|desk| desk.wire("pack.struct.place.x", "abs.value"));
    desk.right_click(desk.output("pack.struct.hp"));
    desk.one_step(|desk| desk.pick("Recombine"));
    let pins: Vec<_> = desk.card("pack").outputs.iter().map(|pin| (pin.name.clone(), pin.is_ghost)).collect();
    assert_eq!(pins, [("struct".into(), false), ("struct.place.x".into(), true)]);
    assert_eq!(desk.node("pack").list("split"), []);
}

#[test]
fn a_double_click_on_a_wire_reroutes_it_and_removing_the_point_mends_it() {
    let wires = ["tick.dt > abs.value", "tick.out > if.in"];
    let mut desk = logic(&[MATH[0], MATH[2], MATH[4], ("add", "add", [600, 400])], &wires);
    desk.one_step(|desk| desk.double_click(desk.middle_of(wires[0])));
    let point = desk.graph().unwrap().graph.nodes().last().unwrap().id.clone();
    desk.no_step(|desk| desk.wire(&format!("{point}.out"), "if.condition"));
    desk.one_step(|desk| desk.wire(&format!("{point}.out"), "add.b"));
    desk.one_step(|desk| desk.drag(desk.handle(&point), [300.0, 300.0]));
    desk.right_click(desk.middle_of(wires[1]));
    desk.one_step(|desk| desk.pick("Add reroute point"));
    assert_eq!(
        desk.wires(),
        [
            "[reroute].out > abs.value",
            "[reroute].out > add.b",
            "[reroute_flow].out > if.in",
            "tick.dt > [reroute].in",
            "tick.out > [reroute_flow].in"
        ]
    );
    desk.drag([200.0, -50.0], [550.0, 350.0]);
    desk.one_step(|desk| assert!(desk.press("Delete")));
    assert_eq!(desk.wires(), ["tick.dt > abs.value", "tick.dt > add.b", "tick.out > if.in"]);
}

#[test]
fn a_loose_node_dropped_on_a_wire_that_it_fits_is_spliced_in() {
    let nodes = [MATH[0], MATH[2], ("log", "log", [0, 400]), ("abs", "abs", [300, 400]), ("wait", "wait", [600, 400])];
    let mut desk = logic(&nodes, &["tick.out > if.in"]);
    let on_wire = dvec2(0.0, -30.0) + DVec2::from(desk.middle_of("tick.out > if.in"));
    desk.one_step(|desk| desk.drag(desk.handle("abs"), on_wire));
    assert_eq!(desk.wires(), ["tick.out > if.in"], "Abs has no flow");
    desk.press("Ctrl+z");
    desk.one_step(|desk| {
        let end = desk.pull(desk.handle("log"), on_wire);
        assert!(desk.graph_picture().links[0].marks.as_ref().unwrap().is_target);
        desk.release_pointer(&end);
    });
    assert_eq!(desk.wires(), ["log.out > if.in", "tick.out > log.in"]);

    desk.wire("tick.dt", "wait.seconds");
    desk.one_step(|desk| desk.drag(desk.handle("abs"), desk.middle_of("tick.dt > wait.seconds")));
    assert_eq!(desk.wires()[0], "abs.result > wait.seconds");
    assert_eq!(desk.wires()[2], "tick.dt > abs.value");
    let wires = desk.wires();
    desk.one_step(|desk| desk.drag(desk.handle("log"), desk.middle_of("abs.result > wait.seconds")));
    assert_eq!(desk.wires(), wires, "a node that is wired is only moved");
}

#[test]
fn a_node_pulled_from_a_port_joins_by_the_same_name_and_a_flow_can_lead_to_properties() {
    let mut desk = logic(&[("go", "on_start", [0, 0]), ("put", "set_position", [600, 0])], &[]);
    let pulls = [("put.y", false, "get position"), ("go.out", true, "properties"), ("put.out", true, "set text")];
    for ((port, is_output, query), y) in pulls.into_iter().zip([200.0, 400.0, 600.0]) {
        desk.drag(if is_output { desk.output(port) } else { desk.input(port) }, [300.0, y]);
        desk.search(query);
        desk.one_step(|desk| desk.choose(None));
    }
    assert_eq!(desk.wires(), ["[get_position].y > put.y", "go.out > [properties].in", "put.out > [properties].in"]);
    assert_eq!(desk.labels(&desk.selected_ids()[0], false), ["", "target", "text"]);
}
