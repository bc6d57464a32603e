use crate::desk::*;
use pinwheel_editor::{Command, Over, tabs::Tab};
use pinwheel_model::Edit;
use pinwheel_model::types::{behavior, scene, shader, sprite};

fn copy(desk: &mut Desk, names: &[&str]) {
    desk.select_named(names);
    desk.run_command(Command::Copy);
}

fn paste(desk: &mut Desk) {
    desk.run_command(Command::Paste);
}

#[test]
fn a_paste_lands_under_the_pointer_or_a_grid_step_away_with_its_children() {
    let mut game = boxes(&[]);
    let parent = game.object(&sprite::TYPE, "Parent", None, [0.0, 0.0], &[]);
    game.object(&sprite::TYPE, "Child", Some(&parent), [10.0, 0.0], &[]);
    let mut desk = Desk::new(game);
    copy(&mut desk, &["Parent", "Child"]);
    desk.hover([200.0, 100.0]);
    desk.one_step(paste);
    desk.editor.move_pointer(&desk.pointer_over(Over::Hierarchy));
    desk.one_step(paste);
    assert_eq!(desk.tree(), "Parent .Child Parent .Child Parent .Child");
    assert_eq!(desk.places("Child"), [[10.0, 0.0], [210.0, 100.0], [42.0, 32.0]]);
}

#[test]
fn paste_in_the_menu_lands_where_the_menu_was_opened() {
    let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    copy(&mut desk, &["Box"]);
    desk.right_click([200.0, 100.0]);
    desk.editor.move_pointer(&desk.pointer_over(Over::Elsewhere));
    desk.one_step(|desk| desk.pick("Paste"));
    assert_eq!(desk.places("Box"), [[0.0, 0.0], [200.0, 100.0]]);
}

#[test]
fn a_child_pasted_into_another_scene_keeps_its_look() {
    let mut game = boxes(&[]);
    let parent = game.object(&sprite::TYPE, "Parent", None, [0.0; 2], &[("rotation", 90.into()), ("scale", 2.into())]);
    game.object(&sprite::TYPE, "Child", Some(&parent), [10.0, 0.0], &[]);
    game.asset(&scene::TYPE, "Other", &[]);
    let mut desk = Desk::new(game);
    copy(&mut desk, &["Child"]);
    desk.open("Other");
    desk.one_step(paste);
    assert_eq!(["rotation", "scale"].map(|key| desk.value("Child", key)), [90.into(), 2.into()]);
    assert_eq!(desk.places("Child"), [[32.0, 52.0]]);
}

#[test]
fn a_placement_pastes_as_a_placement_but_never_into_its_own_container() {
    let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    desk.press("Ctrl+a");
    desk.press("Ctrl+g");
    copy(&mut desk, &["Box container"]);
    desk.one_step(paste);
    assert_eq!(desk.objects().iter().filter(|object| object.is_container_content).count(), 2);
    desk.open("Box container");
    desk.no_step(paste);
    assert!(desk.notice().contains("inside itself"));
}

#[test]
fn a_copy_outlives_its_original_but_not_its_asset() {
    let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    copy(&mut desk, &["Box"]);
    desk.one_step(|desk| assert!(desk.press("Delete")));
    desk.one_step(paste);
    desk.editor.perform(Edit::remove(&desk.asset("Box")));
    desk.no_step(paste);
    assert!(!desk.notice().is_empty());
}

#[test]
fn nodes_paste_with_the_wires_among_them_into_their_own_kind_of_graph() {
    let mut game = boxes(&[]);
    game.asset(&shader::TYPE, "Shader", &[]);
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let [event, first, second] = ["on_update", "log", "log"].map(|kind| graph.node(kind, [0.0; 2], &[]));
    graph.wire(&event, "out", &first, "in");
    graph.wire(&first, "out", &second, "in");
    let mut desk = Desk::new(game);
    desk.open("Logic");
    desk.select([first, second]);
    desk.run_command(Command::Copy);
    desk.one_step(paste);
    let graph = &desk.staged_asset().unwrap().graph;
    assert_eq!((graph.nodes().count(), graph.edges().len()), (5, 3));

    desk.open("Shader");
    desk.no_step(paste);
    desk.show_tab(Tab::Scene);
    desk.no_step(paste);
}
