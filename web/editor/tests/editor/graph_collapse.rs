use crate::graph_desk::*;
use crate::random_input::Dice;
use pinwheel_editor::graph::GraphCommand;
use pinwheel_model::types::sprite;
use pinwheel_model::{PortKind, Project};
use pinwheel_runtime::World;

const COLLAPSE: &str = "Collapse to behavior";

/// `Logic` on an object, with a variable `n`. Each Log node prints its id unless something is wired to it.
fn game(nodes: &[(&str, &str)], wires: &[&str], values: &[(&str, Value)]) -> Desk {
    let mut game = boxes(&[]);
    let placed: Vec<_> = (0..).zip(nodes).map(|(at, (id, kind))| (*id, *kind, [at % 5 * 300, at / 5 * 240])).collect();
    add_graph(&mut game, &behavior::TYPE, "Logic", &placed, wires);
    game.apply(Edit::declare(&"Logic".into(), [Variable::holding("n", 1)]));
    for (id, _) in nodes.iter().filter(|(_, kind)| *kind == "log") {
        game.set(&(*id).into(), &[("message", (*id).into())]);
    }
    for (setting, value) in values {
        game.set(&port(setting).node, &[(&port(setting).port, value.clone())]);
    }
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0, 0.0], &[]);
    game.place(&"Logic".into(), Some(&hero), [0.0, 0.0]);
    showing(game, "Logic")
}

/// What a few ticks print, and where they leave the hero.
fn play(project: &Project) -> Vec<String> {
    let mut world = World::new(project.clone().into(), None, 0).unwrap();
    (0..4).for_each(|_| world.step().unwrap());
    let place = world.get("/Hero/position").unwrap().to_string();
    world.take_console().into_iter().map(|line| line.text).chain([place]).collect()
}

fn open_menu(desk: &mut Desk, ids: &[&str]) {
    desk.select_ids(ids);
    desk.right_click(desk.handle(ids[0]));
}

#[track_caller]
fn collapse(desk: &mut Desk, ids: &[&str]) {
    let before = play(desk.project());
    assert!(before.len() > 1, "the game prints nothing to compare");
    open_menu(desk, ids);
    assert_eq!(desk.refusal(COLLAPSE), None);
    desk.one_step(|desk| desk.pick(COLLAPSE));
    assert_eq!(play(desk.project()), before);
}

#[test]
fn a_stretch_of_flow_becomes_a_call_with_a_port_for_each_value_that_crosses() {
    let mut desk = game(
        &[("tick", "on_update"), ("twice", "add"), ("go", "move"), ("seek", "move_toward"), ("say", "log")],
        &[
            "tick.out > go.in",
            "go.out > seek.in",
            "seek.out > say.in",
            "tick.dt > twice.a",
            "tick.dt > twice.b",
            "twice.result > go.dx",
            "seek.arrived > say.message",
        ],
        &[("seek.x", 250.into())],
    );
    collapse(&mut desk, &["twice", "go", "seek"]);
    assert_eq!(
        desk.wires(),
        [
            "[run_behavior].$arrived > say.message",
            "[run_behavior].out > say.in",
            "tick.dt > [run_behavior].$dt",
            "tick.out > [run_behavior].in"
        ]
    );
    desk.open("Collapsed");
    assert_eq!(desk.graph_counts(), "5 nodes · 7 links");
}

#[test]
fn values_alone_become_a_call_without_a_flow_and_own_variables_stay_behind() {
    let mut desk = game(
        &[("tick", "on_update"), ("n", "variables"), ("sum", "formula"), ("abs", "abs"), ("say", "log")],
        &["tick.out > say.in", "n.$n > sum.$a", "sum.result > abs.value", "abs.result > say.message"],
        &[("n.picks", names(&["n"])), ("sum.$b", (-5).into())],
    );
    collapse(&mut desk, &["n", "sum", "abs"]);
    assert_eq!(
        desk.wires(),
        ["[run_behavior].$message > say.message", "n.$n > [run_behavior].$n", "tick.out > say.in"]
    );
}

#[test]
fn variables_that_the_selection_sets_are_lent_to_the_call_and_handed_back() {
    let mut desk = game(
        &[("tick", "on_update"), ("n", "variables"), ("add", "add"), ("say", "log")],
        &["tick.out > n.in", "n.$n > add.a", "add.result > n.$n", "n.out > say.in", "n.$n > say.message"],
        &[("n.picks", names(&["n"])), ("n.sets", names(&["n"])), ("add.b", 2.into())],
    );
    collapse(&mut desk, &["n", "add"]);
    assert_eq!(play(desk.project())[..4], ["3", "5", "7", "9"]);
    assert_eq!(desk.graph_counts(), "4 nodes · 6 links");
}

#[test]
fn a_flow_that_may_stop_or_leave_by_two_ways_goes_on_only_where_it_did() {
    let nodes = [("tick", "on_update"), ("if", "cooldown"), ("once", "once"), ("ready", "log"), ("left", "log")];
    let wires = [
        "tick.out > if.in",
        "if.ready > ready.in",
        "if.cooling > once.in",
        "once.out > left.in",
        "if.left > left.message",
    ];
    for selection in [&["if", "once"][..], &["once"], &["if", "ready"]] {
        collapse(&mut game(&nodes, &wires, &[]), selection);
    }
}

#[test]
fn what_a_call_could_not_do_alike_is_refused_with_the_reason() {
    let nodes = [
        ("tick", "on_update"),
        ("go", "move"),
        ("at", "get_position"),
        ("say", "log"),
        ("loop", "repeat"),
        ("set", "variables"),
        ("wait", "wait"),
    ];
    let wires = [
        "tick.out > go.in",
        "go.out > say.in",
        "at.x > say.message",
        "say.out > loop.in",
        "loop.body > set.in",
        "loop.done > wait.in",
    ];
    let mut desk = game(&nodes, &wires, &[("set.picks", names(&["n"])), ("set.sets", names(&["n"]))]);
    let cases = [
        (&["tick", "go"][..], "On update cannot be inside a call"),
        (&["go", "say"], "would read Get position too early"),
        (&["go", "loop"], "at one place"),
        (&["loop"], "from inside a loop"),
        (&["wait"], "Wait does not"),
    ];
    for (selection, reason) in cases {
        open_menu(&mut desk, selection);
        let refusal = desk.refusal(COLLAPSE).unwrap_or_default();
        assert!(refusal.contains(reason), "{selection:?}: {refusal}");
        desk.no_step(|desk| desk.pick(COLLAPSE));
    }
    collapse(&mut desk, &["go", "say", "at"]);
}

/// Flows and values that lead from earlier nodes to later ones, so that none loops.
fn random_game(dice: &mut Dice) -> Desk {
    let flows = ["log", "log", "log", "move", "branch", "sequence", "repeat", "once", "variables", "cooldown"];
    let values = ["add", "compare", "get_position", "time", "variables", "select", "reroute"];
    let kinds = (0..6).map(|_| values[dice.below(values.len())]).collect::<Vec<_>>();
    let kinds = [vec!["on_update"], kinds, (0..7).map(|_| flows[dice.below(flows.len())]).collect()].concat();
    let ids: Vec<_> = (0..kinds.len()).map(|number| format!("n{number}")).collect();
    let mut desk = game(&Vec::from_iter(ids.iter().map(String::as_str).zip(kinds.iter().copied())), &[], &[]);
    let mut outputs = Vec::new();
    for (number, (id, kind)) in ids.iter().zip(kinds).enumerate() {
        match kind {
            "variables" => {
                ["picks", "sets"][..1 + usize::from(number > 6)].iter().for_each(|key| desk.set(id, key, names(&["n"])))
            }
            "move" => desk.set(id, "dx", 3),
            "repeat" => desk.set(id, "count", 2),
            "add" => desk.set(id, "b", 1),
            _ => {}
        }
        for input in desk.card(id).inputs.iter().filter(|pin| pin.name != "reset" && pin.name != "count") {
            let is_free = |(name, kind): &(String, PortKind)| {
                *kind != PortKind::Exec || !desk.wires().iter().any(|wire| wire.starts_with(name))
            };
            let fitting =
                outputs.iter().filter(|output: &&(String, PortKind)| output.1.can_feed(input.kind) && is_free(output));
            let source = dice
                .pick(fitting)
                .filter(|_| input.kind == PortKind::Exec || input.name != "target" && dice.below(4) > 0);
            if let Some((name, _)) = source {
                desk.edit(Edit::Connect(edge(&format!("{name} > {id}.{}", input.name))));
            }
        }
        outputs.extend(desk.card(id).outputs.iter().map(|pin| (format!("{id}.{}", pin.name), pin.kind)));
    }
    desk
}

#[test]
fn any_selection_that_collapses_leaves_the_game_as_it_was() {
    let mut collapsed = 0;
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let mut desk = random_game(&mut dice);
        let (before, wires) = (play(desk.project()), desk.wires());
        for _ in 0..20 {
            let mut ids = vec![Id::from(format!("n{}", 1 + dice.below(13)))];
            for _ in 0..dice.below(8) {
                let edges = desk.graph().unwrap().graph.edges();
                let touching = edges.filter(|edge| ids.contains(&edge.from.node) != ids.contains(&edge.to.node));
                ids.extend(
                    dice.pick(touching).into_iter().flat_map(|edge| [edge.from.node.clone(), edge.to.node.clone()]),
                );
            }
            desk.select(ids.clone());
            if desk.check(&Command::Graph(GraphCommand::Collapse)).is_ok() {
                desk.run_command(Command::Graph(GraphCommand::Collapse));
                let types = || {
                    Vec::from_iter(desk.stored.assets().flat_map(|asset| asset.graph.nodes()).map(|node| node.spec.id))
                };
                assert_eq!(desk.notice(), "");
                assert_eq!(
                    play(desk.project()),
                    before,
                    "seed {seed}, {:?} of {:?} {wires:#?}",
                    std::collections::BTreeSet::from_iter(ids),
                    types()
                );
                desk.press("Ctrl+z");
                collapsed += 1;
            }
        }
    }
    assert!(collapsed > 500, "only {collapsed} selections could be collapsed");
}
