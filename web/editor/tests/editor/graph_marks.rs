use crate::graph_desk::*;
use pinwheel_editor::graph::{Form, LiveGraph};
use pinwheel_model::Fields;

#[test]
fn a_formula_shows_its_text_and_its_error_before_anything_needs_it() {
    let mut desk = logic(&[("sum", "formula", [0, 0])], &[]);
    desk.double_click(desk.handle("sum"));
    desk.one_step(|desk| desk.type_and_enter("speed * cos(angle"));
    assert_eq!(desk.card("sum").form, Form::Formula { lines: vec!["speed * cos(angle".into()] });
    assert_eq!(desk.labels("sum", false), ["speed", "angle"]);
    desk.check_graph();
    assert_eq!(desk.marks("sum").error.unwrap(), "The formula ends where it needs a closing bracket.");
    desk.drag(desk.handle("sum"), [300.0, 300.0]);
    assert_eq!(desk.unchecked_graph(), None, "moving a node cannot change what compiles");
    desk.set("sum", "formula", "speed");
    assert!(desk.unchecked_graph().is_some());
    desk.check_graph();
    assert_eq!(desk.marks("sum").error, None);
}

#[test]
fn a_compile_error_shows_on_its_node_or_leads_to_the_callee_that_has_it() {
    let mut game = boxes(&[]);
    let graph =
        |first: (&'static str, &'static str), call| [(first.0, first.1, [0, 0]), (call, "run_behavior", [300, 0])];
    add_graph(&mut game, &behavior::TYPE, "Logic", &graph(("go", "on_start"), "call"), &["go.out > call.in"]);
    add_graph(&mut game, &behavior::TYPE, "Callee", &graph(("start", "start"), "inner"), &["start.out > inner.in"]);
    let mut desk = showing(game, "Logic");
    desk.check_graph();
    assert_eq!(
        (desk.marks("call").error.unwrap(), desk.graph_problem()),
        ("Run behavior has no behavior to run.".into(), None)
    );
    desk.set("call", "behavior", "Callee");
    desk.check_graph();
    let problem = desk.graph_problem().unwrap();
    assert_eq!((desk.marks("call").error, problem.node), (None, Some(("Callee".into(), "inner".into()))));
    assert!(problem.text.starts_with("Callee: "));
}

#[test]
fn a_live_graph_lights_the_wires_that_fired_and_shows_what_outputs_carried() {
    let nodes = [
        ("tick", "on_update", [0, 0]),
        ("via", "reroute_flow", [200, 48]),
        ("if", "branch", [300, 0]),
        ("log", "log", [600, 0]),
        ("pack", "pack", [0, 200]),
    ];
    let mut desk = logic(&nodes, &["tick.out > via.in", "via.out > if.in", "if.true > log.in"]);
    desk.edit(Edit::declare(&"pack".into(), [Variable::holding("hp", 0), Variable::holding("name", "")]));
    desk.set("pack", "split", names(&["struct"]));
    let foe = Fields::from([("hp".into(), 3.into()), ("name".into(), "".into())]);
    let live = LiveGraph {
        fired: [port("tick.out"), port("if.false")].into(),
        values: [(port("tick.dt"), (1.0 / 60.0).into()), (port("pack.struct"), foe.into())].into(),
        ..LiveGraph::new("Logic".into())
    };
    let lit = |desk: &Desk| {
        let lit =
            desk.graph_picture().links.into_iter().filter(|look| look.marks.as_ref().is_some_and(|marks| marks.is_lit));
        Vec::from_iter(lit.filter_map(|look| look.item.edge.clone()))
    };
    let values =
        |desk: &Desk, id| Vec::from_iter(desk.marks(id).values.into_iter().map(|(row, chip)| (row, chip.text)));
    desk.live_graph = Some(live.clone());
    assert_eq!(lit(&desk), ["tick.out > via.in", "via.out > if.in"].map(edge));
    assert_eq!(values(&desk, "tick"), [(1, "0.017".into())]);
    assert_eq!(values(&desk, "pack"), [(0, "3".into()), (1, "\"\"".into())]);
    desk.live_graph = Some(LiveGraph { asset: "Other".into(), ..live });
    assert_eq!((lit(&desk).len(), values(&desk, "tick").len()), (0, 0));
}
