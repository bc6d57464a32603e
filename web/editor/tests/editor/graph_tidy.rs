use crate::graph_desk::*;
use crate::random_input::Dice;
use pinwheel_editor::graph::{Form, GraphCommand, Placed};
use pinwheel_library::BEHAVIORS;
use pinwheel_model::PortKind;

const TIDY: Command = Command::Graph(GraphCommand::Tidy);

fn placed(desk: &Desk) -> Vec<Placed> {
    desk.graph().unwrap().graph.nodes().map(|node| desk.placed_node(&node.id).unwrap()).collect()
}

fn is_group(placed: &Placed) -> bool {
    matches!(placed.card.form, Form::Group { .. })
}

fn is_inside(inner: Rect, outer: Rect) -> bool {
    outer.contains(inner.min) && outer.contains(inner.max)
}

#[track_caller]
fn expect_no_overlaps(desk: &Desk) {
    let all = placed(desk);
    for (a, b) in all.iter().enumerate().flat_map(|(at, a)| all[..at].iter().map(move |b| (a, b))) {
        let is_held = is_group(a) && is_inside(b.rect, a.rect) || is_group(b) && is_inside(a.rect, b.rect);
        assert!(is_held || !a.rect.overlaps(&b.rect), "{} overlaps {}", a.card.title, b.card.title);
    }
}

fn wires_that_run_back(desk: &Desk) -> Vec<String> {
    let links = desk.graph().unwrap().graph.edges().map(|edge| (edge, desk.link(edge).unwrap()));
    let back = links.filter(|(_, link)| link.is_broken || link.curve.0[0].x >= link.curve.0[3].x);
    back.map(|(edge, _)| format!("{} > {}", edge.from.port, edge.to.port)).collect()
}

/// What a reader is promised of every graph that comes with Pinwheel.
fn expect_textbook_graphs(desk: &mut Desk) {
    let graphs = desk.project().assets().filter(|asset| asset.graph.nodes().len() > 0);
    for (id, name, is_machine) in
        Vec::from_iter(graphs.map(|it| (it.id.clone(), it.name.clone(), it.is(&state_machine::TYPE))))
    {
        desk.run_command(Command::Open(id));
        expect_no_overlaps(desk);
        if !is_machine {
            assert_eq!(wires_that_run_back(desk), [""; 0], "in {name}");
            let (groups, nodes): (Vec<_>, Vec<_>) = placed(desk).into_iter().partition(is_group);
            assert!(nodes.iter().all(|node| groups.iter().any(|group| is_inside(node.rect, group.rect))), "in {name}");
            let comments = nodes.iter().filter(|node| matches!(node.card.form, Form::Comment { .. }));
            assert_eq!(comments.count(), groups.len(), "in {name}");
        }
        desk.no_step(|desk| desk.run_command(TIDY));
    }
}

#[test]
fn a_flow_becomes_a_straight_line_with_its_values_below_and_its_other_ways_under_it() {
    let nodes = [("go", "on_update"), ("test", "branch"), ("yes", "move"), ("no", "log"), ("keys", "axis_input")];
    let wires = ["go.out > test.in", "test.true > yes.in", "test.false > no.in", "keys.x > yes.dx"];
    let mut desk = logic(&nodes.map(|(id, kind)| (id, kind, [48, 96])), &wires);
    desk.one_step(|desk| desk.run_command(TIDY));
    expect_no_overlaps(&desk);
    assert_eq!(wires_that_run_back(&desk), [""; 0]);
    assert_eq!(["go", "test", "yes"].map(|id| desk.rect(id).min.y), [96.0; 3]);
    assert!(desk.rect("keys").min.y > desk.output("test.true")[1] && desk.rect("no").min.y > desk.rect("yes").max.y);
}

#[test]
fn only_the_wire_that_closes_a_loop_runs_back() {
    let nodes = [("again", "wait", [0, 0]), ("say", "log", [0, 0]), ("go", "on_start", [900, 0])];
    let mut desk = logic(&nodes, &["go.out > say.in", "say.out > again.in", "again.out > say.in"]);
    desk.one_step(|desk| desk.run_command(TIDY));
    assert!(desk.rect("go").max.x < desk.rect("say").min.x && desk.rect("say").max.x < desk.rect("again").min.x);
}

#[test]
fn groups_keep_their_nodes_and_fit_around_them() {
    let nodes = [
        ("outer", "group", [0, 0]),
        ("inner", "group", [24, 24]),
        ("a", "on_start", [48, 48]),
        ("b", "log", [500, 300]),
        ("c", "log", [2000, -500]),
    ];
    let mut desk = logic(&nodes, &["a.out > b.in", "b.out > c.in"]);
    desk.edit(Edit::batch(["width", "height"].map(|key| Edit::set(&"outer".into(), key, 1000))));
    desk.one_step(|desk| desk.run_command(TIDY));
    expect_no_overlaps(&desk);
    assert_eq!(wires_that_run_back(&desk), [""; 0]);
    let holders = |id| ["inner", "outer"].map(|group| is_inside(desk.rect(id), desk.rect(group)));
    assert_eq!(["a", "b", "c"].map(holders), [[true, true], [false, true], [false, false]]);
    assert!(desk.rect("outer").size().y < 300.0);
}

#[test]
fn any_graph_ends_without_overlaps_and_stays_as_it_is_the_second_time() {
    let kinds =
        ["on_update", "branch", "sequence", "move", "add", "get_position", "repeat", "reroute", "comment", "log"];
    for seed in 0..40 {
        let (mut dice, mut desk) = (Dice(seed), logic(&[], &[]));
        let ids: Vec<Id> = (0..4 + dice.below(20)).map(|number| format!("n{number}").into()).collect();
        for id in &ids {
            let [x, y] = [0; 2].map(|_| dice.below(600) as f64);
            desk.edit(Edit::add_node(&"Logic".into(), id, kinds[dice.below(kinds.len())], x, y));
        }
        for _ in 0..4 * ids.len() {
            let [from, to] = [true, false].map(|is_output| {
                let id = &ids[dice.below(ids.len())];
                let pins = desk.card(id).side(is_output).to_vec();
                pins.get(dice.below(pins.len().max(1)))
                    .map(|pin| (format!("{id}.{}", pin.name), pin.kind == PortKind::Exec))
            });
            if let Some(((from, _), (to, _))) = from.zip(to).filter(|(from, to)| from.1 == to.1) {
                desk.perform(Edit::Connect(edge(&format!("{from} > {to}"))));
            }
        }
        let wires = desk.wires();
        desk.one_step(|desk| desk.run_command(TIDY));
        expect_no_overlaps(&desk);
        assert_eq!(desk.wires(), wires);
        desk.no_step(|desk| desk.run_command(TIDY));
    }
}

#[test]
fn states_stand_in_a_ring_that_begins_on_the_left() {
    let mut game = boxes(&[]);
    game.state_machine("Mood", &["A", "B", "C", "D", "E"], &[["A", "on", "C"], ["C", "on", "B"]]);
    let mut desk = showing(game, "Mood");
    desk.edit(Edit::batch(placed(&desk).iter().map(|state| Edit::move_to(&state.id, DVec2::ZERO))));
    desk.one_step(|desk| desk.run_command(TIDY));
    expect_no_overlaps(&desk);
    let [a, b, c, ..] = &placed(&desk)[..] else { panic!() };
    assert!(a.at.x == 0.0 && c.at.x > a.at.x && c.at.y < a.at.y && b.at.x > c.at.x);
}

#[test]
fn the_ready_behaviors_are_tidy_and_explained() {
    let mut desk = Desk::new(boxes(&[]));
    BEHAVIORS.iter().for_each(|ready| desk.one_step(|desk| desk.run_command(Command::NewReady(ready))));
    expect_textbook_graphs(&mut desk);
}

#[test]
fn a_long_graph_in_groups_opens_at_its_top_left_large_enough_to_read() {
    let mut desk = Desk::new(boxes(&[]));
    desk.run_command(Command::NewReady(&BEHAVIORS[0]));
    let view = desk.viewport();
    let corner = (placed(&desk)[0].rect.min - view.centre) * view.zoom + view.size / 2.0;
    assert_eq!((view.zoom, corner.round()), (0.75, dvec2(16.0, 16.0)));
}

#[test]
fn the_graphs_of_the_three_games_are_tidy_and_explained() {
    for name in ["platformer", "tetris", "arena"] {
        let mut game = boxes(&[]);
        game.project = pinwheel_examples::find(name).unwrap().project;
        expect_textbook_graphs(&mut Desk::new(game));
    }
}

#[test]
fn a_ready_behavior_brings_its_actions_and_a_collider_but_replaces_nothing() {
    let mut desk = Desk::new(boxes(&[("Hero", [0.0, 0.0])]));
    let own = pinwheel_model::Action { name: "jump".into(), ..Default::default() };
    desk.edit(Edit::Set { id: None, key: "actions".into(), value: Some(vec![own.to_value()].into()) });
    for _ in 0..2 {
        desk.right_click([0.0, 0.0]);
        desk.pick("Add behavior…");
        desk.search("platformer");
        let ready = desk.menu_labels().len() - 1;
        desk.one_step(|desk| desk.choose(Some(ready)));
    }
    let names: Vec<_> = desk.objects().iter().map(|object| object.name.to_string()).collect();
    assert!(
        names.ends_with(&["Hero", "Hero collider", "Platformer movement", "Platformer movement 2"].map(String::from))
    );
    let actions = desk.project().actions();
    assert_eq!((actions.len(), &actions[0], &*actions[1].name), (2, &own, "move x"));
}
