use crate::graph_desk::*;
use pinwheel_editor::graph::Form;
use pinwheel_editor::tabs::Tab;
use pinwheel_editor::{Button, Over, Pointer};

const THREE: Sketch = &[("a", "time", [0, 0]), ("b", "add", [300, 0]), ("c", "abs", [600, 0])];
const CHAIN: &[&str] = &["a.seconds > b.a", "b.result > c.value"];

#[test]
fn the_palette_ranks_names_before_help_and_enter_takes_the_best() {
    let mut desk = logic(&[], &[]);
    desk.right_click([48.0, 24.0]);
    assert!(desk.popup.as_ref().unwrap().shown().iter().all(|item| !item.help.is_empty()));
    desk.search("text");
    let labels = desk.menu_labels();
    let rank = |label: &str| labels.iter().position(|own| own == label).unwrap();
    assert!(rank("Text") == 0 && rank("Texture") < rank("To text") && rank("To text") < rank("Comment"), "{labels:?}");
    desk.one_step(|desk| desk.choose(None));
    let node = desk.graph().unwrap().graph.nodes().next().unwrap();
    assert_eq!((node.spec.id, node.x, node.y), ("text", 48.0, 24.0));
}

#[test]
fn the_palette_offers_each_variable_ready_to_read_or_write() {
    let mut desk = logic(&[("a", "time", [0, 0])], &[]);
    desk.edit(Edit::declare(&"Logic".into(), [Variable::holding("speed", 3), Variable::holding("armed", true)]));
    desk.drag(desk.output("a.seconds"), [400.0, 0.0]);
    let offered = |label: &str| desk.menu_labels().contains(&label.into());
    assert_eq!(["Set speed", "Get speed", "Set armed"].map(offered), [true, false, false]);
    desk.one_step(|desk| desk.pick("Set speed"));
    assert_eq!(desk.wires(), ["a.seconds > [variables].$speed"]);
}

#[test]
fn nodes_are_selected_by_click_band_ctrl_and_shift_and_move_together() {
    let mut desk = logic(THREE, CHAIN);
    desk.drag([-50.0, -50.0], [320.0, 20.0]);
    assert_eq!(desk.selected_ids(), ["a", "b"]);
    desk.ctrl = true;
    desk.click(desk.handle("c"));
    (desk.ctrl, desk.shift) = (false, true);
    desk.click(desk.handle("a"));
    desk.shift = false;
    assert_eq!(desk.selected_ids(), ["b", "c"]);
    desk.one_step(|desk| desk.drag([350.0, 10.0], [360.0, 110.0]));
    assert_eq!(
        ["a", "b", "c"].map(|id| desk.rect(id).min),
        [dvec2(0.0, 0.0), dvec2(310.0, 100.0), dvec2(610.0, 100.0)]
    );
    desk.toggle_snap();
    desk.one_step(|desk| desk.drag([350.0, 110.0], [355.0, 140.0]));
    assert_eq!(["b", "c"].map(|id| desk.rect(id).min), [dvec2(312.0, 120.0), dvec2(624.0, 120.0)]);
    desk.one_step(|desk| assert!(desk.press("Delete")));
    assert_eq!(desk.graph_counts(), "1 node · 0 links");
}

#[test]
fn a_paste_brings_inner_edges_values_and_declarations() {
    let mut desk = logic(&[THREE[0], THREE[1], ("c", "pack", [600, 0])], &["a.seconds > b.a", "b.result > c.$hp"]);
    desk.edit(Edit::declare(&"c".into(), [Variable::holding("hp", 3)]));
    desk.set("b", "b", 7);
    desk.select_ids(&["b", "c"]);
    desk.run_command(Command::Copy);
    desk.hover([0.0, 300.0]);
    desk.one_step(|desk| desk.run_command(Command::Paste));
    assert_eq!(desk.wires(), ["[add].result > [pack].$hp", "a.seconds > b.a", "b.result > c.$hp"]);
    let pasted: Vec<_> = desk.graph().unwrap().graph.nodes().skip(3).collect();
    assert_eq!((pasted[0].x, pasted[0].y, pasted[0].value("b")), (0.0, 300.0, Some(7.into())));
    assert_eq!(pasted[1].variables, desk.node("c").variables);
}

#[test]
fn the_view_zooms_by_distance_scrolled_pans_and_fits() {
    let (mut desk, at) = (logic(THREE, CHAIN), dvec2(900.0, 700.0));
    let under = desk.viewport().to_content(at);
    (0..60).for_each(|_| desk.wheel(at, 2.0));
    let zoom = desk.viewport().zoom;
    desk.wheel(at, 120.0);
    assert!(zoom < 1.0 && (desk.viewport().zoom - zoom * zoom).abs() < 1e-9);
    assert!(desk.viewport().to_content(at).abs_diff_eq(under, 1e-6));
    desk.no_step(|desk| {
        let start = Pointer { button: Button::Middle, ..desk.pointer(desk.handle("a")) };
        desk.press_stage(&start);
        desk.release_pointer(&Pointer { window: start.window - 3000.0, stage: start.stage - 3000.0, ..start });
    });
    assert_eq!(desk.graph_picture().nodes.len(), 0);
    desk.press("f");
    assert_eq!(desk.graph_picture().nodes.len(), 3);
}

#[test]
fn an_unwired_input_shows_its_value_and_takes_a_new_one_where_it_stands() {
    let mut desk = logic(&[THREE[0], THREE[1], ("if", "branch", [600, 0]), ("log", "log", [600, 200])], &CHAIN[..1]);
    let shown =
        |desk: &Desk, id: &str| Vec::from_iter(desk.card(id).inputs.iter().map(|pin| Some(pin.value.clone()?.text)));
    let row = |desk: &Desk, input: &str| [desk.input(input)[0] + 50.0, desk.input(input)[1]];
    assert_eq!(shown(&desk, "b"), [None, Some("0".into())]);
    desk.double_click(row(&desk, "b.b"));
    desk.one_step(|desk| desk.type_and_enter("-2,5"));
    assert_eq!(shown(&desk, "b"), [None, Some("-2.5".into())]);
    desk.double_click(row(&desk, "b.b"));
    desk.no_step(|desk| desk.type_and_enter("3 px"));
    assert!(desk.notice().contains("must be a number"));
    desk.one_step(|desk| desk.double_click(row(desk, "if.condition")));
    assert_eq!(desk.node("if").value("condition"), Some(true.into()));
    desk.double_click(row(&desk, "log.message"));
    desk.one_step(|desk| desk.type_and_enter("3 px"));
    assert_eq!(shown(&desk, "log"), [None, Some("3 px".into())]);
}

#[test]
fn a_group_carries_the_nodes_whose_centres_it_holds_and_goes_without_them() {
    let nodes = [
        ("box", "group", [0, 0]),
        ("in", "time", [300, 100]),
        ("out", "abs", [380, 180]),
        ("note", "comment", [20, 60]),
    ];
    let mut desk = logic(&nodes, &[]);
    assert_eq!(desk.graph_counts(), "2 nodes · 0 links");
    desk.no_step(|desk| desk.drag([250.0, 200.0], [320.0, 120.0]));
    assert_eq!(desk.selected_ids(), ["in"], "inside a group, a drag is a band");
    desk.one_step(|desk| desk.drag([100.0, 15.0], [100.0, 415.0]));
    assert_eq!(["box", "in", "out", "note"].map(|id| desk.node(id).y), [400.0, 500.0, 180.0, 460.0]);
    desk.one_step(|desk| assert!(desk.press("Delete")));
    assert_eq!(desk.graph().unwrap().graph.nodes().len(), 3);
}

#[test]
fn groups_and_comments_resize_by_their_borders() {
    let mut desk = logic(&[("box", "group", [0, 0]), ("note", "comment", [600, 0])], &[]);
    desk.one_step(|desk| desk.drag(desk.rect("box").max, [500.0, 300.0]));
    desk.one_step(|desk| desk.drag([0.0, 100.0], [900.0, 150.0]));
    assert_eq!(desk.rect("box"), Rect { min: dvec2(404.0, 0.0), max: dvec2(500.0, 300.0) });

    desk.double_click(desk.handle("note"));
    desk.one_step(|desk| desk.type_and_enter("The hero may jump twice before landing"));
    let lines = |desk: &Desk| if let Form::Comment { lines } = &desk.card("note").form { lines.len() } else { 0 };
    assert_eq!(lines(&desk), 2);
    desk.one_step(|desk| desk.drag([816.0, 20.0], [1000.0, 90.0]));
    assert_eq!((lines(&desk), desk.rect("note").size().x), (1, 400.0));
}

#[test]
fn a_selection_is_grouped_and_the_group_retitled() {
    let mut desk = logic(THREE, CHAIN);
    desk.select_ids(&["a", "b"]);
    desk.right_click(desk.handle("a"));
    desk.one_step(|desk| desk.pick("Group"));
    let group = desk.node_typing().unwrap().0.node;
    desk.one_step(|desk| desk.type_and_enter("Clock"));
    assert_eq!(["a", "b", "c"].map(|id| desk.rect(&group).contains(desk.rect(id).max)), [true, true, false]);
    desk.press("F2");
    desk.no_step(|desk| {
        desk.type_onto_node("Watch");
        assert_eq!(desk.card(&group).title, "Watch");
        desk.finish_node_typing(false);
    });
    assert_eq!(desk.card(&group).title, "Clock");
}

fn with_callees() -> Desk {
    let mut game = boxes(&[]);
    add_graph(&mut game, &behavior::TYPE, "Logic", &[], &[]);
    add_graph(
        &mut game,
        &behavior::TYPE,
        "Hurt",
        &[("start", "start", [0, 0]), ("inner", "run_behavior", [300, 0])],
        &[],
    );
    add_graph(&mut game, &behavior::TYPE, "Flash", &[("far", "log", [9000, 0]), ("near", "log", [0, 0])], &[]);
    game.apply(Edit::declare(&"start".into(), [Variable::holding("damage", 1)]));
    game.set(&"inner".into(), &[("behavior", "Flash".into())]);
    showing(game, "Logic")
}

fn carry(desk: &mut Desk, asset: &str) {
    let end = desk.pointer([100.0, 100.0]);
    desk.editor.press_asset(&asset.into(), &desk.pointer_over(Over::Elsewhere));
    desk.release_pointer(&end);
}

#[test]
fn a_behavior_dropped_on_a_graph_becomes_a_call_that_opens_with_a_way_back() {
    let mut desk = with_callees();
    desk.no_step(|desk| carry(desk, "Logic"));
    assert_eq!(desk.notice(), "A behavior cannot run itself.");
    desk.one_step(|desk| carry(desk, "Hurt"));
    let call = desk.graph().unwrap().graph.nodes().next().unwrap().id.clone();
    assert_eq!((&*desk.card(&call).title, desk.labels(&call, false)), ("Hurt", vec!["".into(), "damage".into()]));

    let crumbs = |desk: &Desk| Vec::from_iter(desk.breadcrumbs().into_iter().map(|(_, name)| name));
    desk.double_click(desk.handle(&call));
    desk.double_click(desk.handle("inner"));
    assert_eq!(crumbs(&desk), ["Logic", "Hurt", "Flash"]);
    desk.open("Hurt");
    assert_eq!(crumbs(&desk), ["Logic", "Hurt"]);
    desk.edit(Edit::RenameVariable { id: "start".into(), path: vec!["damage".into()], name: "harm".into() });
    desk.open("Logic");
    assert_eq!((crumbs(&desk).len(), desk.labels(&call, false)), (0, vec!["".into(), "harm".into()]));
}

#[test]
fn revealing_a_node_opens_its_graph_and_centres_it_at_a_readable_size() {
    let mut desk = with_callees();
    desk.reveal_node(&"Flash".into(), &"far".into());
    assert_eq!((desk.tab(), desk.selected_ids()), (&Tab::Document("Flash".into()), vec!["far".into()]));
    assert_eq!((desk.viewport().centre, desk.viewport().zoom), (desk.rect("far").centre(), 1.0));
}
