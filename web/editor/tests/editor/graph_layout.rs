use crate::graph_desk::*;
use crate::random_input::Dice;
use pinwheel_catalog::NODES;
use pinwheel_editor::graph::{GRID, GraphPicture, Look};
use pinwheel_model::GraphKind;

/// Rows of forty Add nodes, each feeding the next.
fn thousand_nodes() -> Desk {
    let ids: Vec<_> = (0..1000).map(|number| format!("n{number}")).collect();
    let nodes: Vec<_> = (0..).zip(&ids).map(|(at, id)| (&**id, "add", [at % 40 * 240, at / 40 * 144])).collect();
    let chained = (1..1000).filter(|at| at % 40 > 0).map(|at| format!("n{}.result > n{at}.a", at - 1));
    logic(&nodes, &chained.collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>())
}

/// How many nodes and links a view would draw anew.
fn redrawn(before: &GraphPicture, after: &GraphPicture) -> [usize; 2] {
    fn count<T, Marks: PartialEq>(before: &[Look<T, Marks>], after: &[Look<T, Marks>]) -> usize {
        after.iter().filter(|look| !before.contains(look)).count()
    }
    [count(&before.nodes, &after.nodes), count(&before.links, &after.links)]
}

#[test]
fn in_a_big_graph_a_gesture_redraws_only_what_it_touches_and_only_what_is_on_screen() {
    let mut desk = thousand_nodes();
    let whole = desk.graph_picture();
    assert_eq!((whole.nodes.len(), whole.links.len()), (1000, 975));
    desk.drag(desk.handle("n500"), DVec2::from(desk.handle("n500")) + 30.0);
    assert_eq!(redrawn(&whole, &desk.graph_picture()), [1, 2]);

    desk.resize_stage(dvec2(800.0, 600.0));
    desk.reveal_node(&"Logic".into(), &"n500".into());
    let near = desk.graph_picture();
    assert!(near.nodes.len() < 50 && near.links.len() < 50);
    desk.wire("n500.result", "n541.b");
    assert_eq!(redrawn(&near, &desk.graph_picture()), [1, 1]);
}

#[test]
fn after_any_gestures_the_layout_is_what_a_fresh_editor_would_make() {
    let mut dice = Dice(7);
    let kinds = [
        "Sequence", "Reroute", "Reroute", "Formula", "Select", "Log", "Time", "Branch", "Group", "Start", "End",
        "Set hp",
    ];
    let mut desk = logic(&[("go", "on_update", [0, 0])], &[]);
    desk.edit(Edit::declare(&"Logic".into(), [Variable::holding("hp", 1)]));
    let mut most_links = 0;
    for step in 0..500 {
        let picture = desk.graph_picture();
        let mut grips = vec![dvec2(dice.below(900) as f64, dice.below(600) as f64)];
        for placed in picture.nodes.iter().map(|look| &look.item) {
            let pins =
                [false, true].into_iter().flat_map(|side| placed.card.side(side).iter().map(move |pin| (pin, side)));
            grips.extend(
                pins.map(|(pin, side)| placed.at + placed.card.grip(pin, side).centre())
                    .chain([desk.handle(&placed.id).into()]),
            );
        }
        let [from, to] = [(); 2].map(|()| grips[dice.below(grips.len())]);
        match dice.below(16) {
            0 | 1 => {
                desk.right_click(grips[0].into());
                desk.popup.iter_mut().for_each(|popup| popup.search(kinds[dice.below(kinds.len())].into()));
                desk.choose(None);
            }
            2 => drop(desk.press(["Delete", "Ctrl+z", "Ctrl+y"][dice.below(3)])),
            3 => desk.run_command([Command::Copy, Command::Paste][dice.below(2)].clone()),
            4 => {
                desk.right_click(from.into());
                desk.editor.choose(Some(dice.below(desk.menu_labels().len().max(1))));
            }
            5 => desk.drag(from, grips[0]),
            _ => desk.drag(from, to),
        }
        desk.popup = None;
        desk.open("Logic");
        desk.save();
        let mut game = boxes(&[]);
        game.project = desk.stored.clone();
        let (fresh, graph) = (showing(game, "Logic"), desk.graph().unwrap().graph);
        graph
            .nodes()
            .for_each(|node| assert_eq!(desk.placed_node(&node.id), fresh.placed_node(&node.id), "step {step}"));
        graph.edges().for_each(|edge| assert_eq!(desk.link(edge), fresh.link(edge), "step {step}"));
        assert!(desk.graph_picture().links.iter().all(|look| graph.has_edge(look.item.edge.as_ref().unwrap())));
        assert_eq!(desk.graph_counts(), fresh.graph_counts(), "step {step}");
        most_links = most_links.max(graph.edges().len());
    }
    assert!(most_links > 10, "only {most_links} links were ever made");
}

#[test]
fn every_port_of_a_snapped_node_lies_on_the_grid() {
    for spec in NODES.of(GraphKind::Behavior) {
        let card = logic(&[("node", spec.id, [0, 0])], &[]).card("node");
        let mut pins = card.inputs.iter().chain(&card.outputs);
        assert!(pins.all(|pin| pin.at % GRID == DVec2::ZERO && card.rect.contains(pin.at)), "{}", spec.name);
    }
}
