//! The scene view and the inspector follow an edit without starting over, and end up as if they had.

use crate::desk::*;
use crate::random_input::Dice;
use pinwheel_draw::{DocumentView, DrawList};
use pinwheel_editor::Command;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::behavior;
use pinwheel_model::{Edit, ResolvedScene};
use std::sync::Arc;

#[test]
fn after_any_edit_to_an_object_of_an_example_the_picture_is_that_of_a_fresh_scene() {
    for name in ["arena", "boulders", "platformer"] {
        let mut game = boxes(&[]);
        game.project = pinwheel_examples::find(name).unwrap().project;
        let (mut desk, mut dice) = (Desk::new(game), Dice(1));
        for step in 0..120 {
            let id = dice.pick(desk.objects()).unwrap().id;
            let number = 1.0 + dice.below(90) as f64;
            let edit = match dice.below(9) {
                0 => Edit::Move { id, x: None, y: None, z: Some(number - 45.0) },
                1 => Edit::set(&id, ["enabled", "sortWithParent"][dice.below(2)], dice.below(2) == 0),
                2 => Edit::set(&id, "opacity", number / 100.0),
                3..6 => Edit::set(&id, ["rotation", "width", "scale"][dice.below(3)], number),
                _ => Edit::move_to(&id, dvec2(number * 9.0, number)),
            };
            if desk.perform(edit.clone()) && dice.below(4) == 0 {
                desk.picture(1.0);
                desk.run_command(Command::Undo);
            }
            let scene = ResolvedScene { objects: desk.objects() };
            let fresh = DrawList::of(&DocumentView { project: desk.project(), scene: &scene, background: 0 });
            assert!(desk.picture(1.0).items.ends_with(&fresh.items), "{name}, step {step}: {edit:?}");
        }
    }
}

#[test]
fn dragging_one_object_or_editing_a_behavior_leaves_the_others_and_the_hierarchy_alone() {
    let mut game = boxes(&[("Dragged", [0.0, 0.0]), ("Other", [200.0, 0.0])]);
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let node = graph.node("add", [0.0; 2], &[]);
    let mut desk = Desk::new(game);
    let others_look = |desk: &Desk| desk.picture(1.0).items.last().unwrap().look.clone();
    let (look, rows) = (others_look(&desk), desk.object_rows_version());
    desk.drag([0.0, 0.0], [-100.0, 0.0]);
    for edit in [Edit::move_to(&node, dvec2(9.0, 9.0)), Edit::set(&node, "a", 2), Edit::remove(&node)] {
        assert!(desk.perform(edit));
    }
    assert!(Arc::ptr_eq(&look, &others_look(&desk)) && rows == desk.object_rows_version());
}

#[test]
fn the_rows_of_several_objects_follow_a_drag_and_then_another_edit() {
    let mut desk = Desk::new(boxes(&[("A", [0.0, 0.0]), ("B", [0.0, 100.0])]));
    desk.select_named(&["A", "B"]);
    let shown = |desk: &Desk| ["X", "Z", "Width"].map(|row| desk.state(row).text);
    assert_eq!(shown(&desk), ["0", "0", "64"]);
    desk.drag([0.0, 0.0], [50.0, 0.0]);
    assert_eq!(shown(&desk), ["50", "0", "64"]);
    desk.enter("Z", "3");
    assert_eq!(shown(&desk), ["50", "3", "64"]);
    desk.enter("Width", "9");
    assert_eq!((shown(&desk), desk.state("Width").deviates), (["50", "3", "9"].map(String::from), true));
}
