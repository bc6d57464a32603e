use crate::desk::*;
use pinwheel_editor::{Keystroke, Over, inspector::Subject};
use pinwheel_geometry::dvec2;
use pinwheel_model::Edit;
use pinwheel_model::types::{clip, collider, sprite};

#[test]
fn clicks_go_down_through_what_overlaps_and_modifiers_toggle() {
    let mut desk = Desk::new(boxes(&[("Back", [0.0, 0.0]), ("Front", [20.0, 0.0])]));
    desk.no_step(|desk| {
        for expected in ["Front", "Back", "Front"] {
            desk.click([10.0, 10.0]);
            assert_eq!(desk.selected(), [expected]);
        }
        desk.ctrl = true;
        desk.click([-25.0, 10.0]);
        assert_eq!(desk.selected(), ["Back", "Front"]);
        (desk.ctrl, desk.shift) = (false, true);
        desk.click([40.0, 10.0]);
        assert_eq!(desk.selected(), ["Back"]);
    });
}

#[test]
fn a_drag_moves_a_parent_and_its_selected_child_once_and_escape_takes_it_back() {
    let mut game = boxes(&[]);
    let parent = game.object(&sprite::TYPE, "Parent", None, [0.0, 0.0], &[("rotation", 90.into())]);
    game.object(&sprite::TYPE, "Child", Some(&parent), [100.0, 0.0], &[]);
    let mut desk = Desk::new(game);
    desk.press("Ctrl+a");
    desk.one_step(|desk| desk.drag([0.0, 100.0], [30.0, 110.0]));
    assert_eq!([desk.places("Parent"), desk.places("Child")].concat(), [[30.0, 10.0], [30.0, 110.0]]);

    desk.select_named(&["Child"]);
    desk.no_step(|desk| {
        let end = desk.pull([30.0, 110.0], [80.0, 110.0]);
        assert_eq!(desk.places("Child"), [[80.0, 110.0]]);
        desk.press("Escape");
        desk.release_pointer(&end);
    });
    desk.one_step(|desk| assert!(desk.press("Shift+ArrowRight")));
    assert_eq!(desk.places("Child"), [[40.0, 110.0]]);
}

#[test]
fn snapping_puts_the_grabbed_object_on_the_grid_and_keeps_the_others_beside_it() {
    let mut desk = Desk::new(boxes(&[("A", [3.0, 3.0]), ("B", [105.0, 7.0])]));
    desk.one_step(|desk| desk.toggle_snap());
    desk.press("Ctrl+a");
    desk.one_step(|desk| desk.drag([105.0, 7.0], [135.0, 60.0]));
    assert_eq!([desk.places("A"), desk.places("B")].concat(), [[26.0, 60.0], [128.0, 64.0]]);
}

#[test]
fn a_band_catches_only_what_is_drawn_in_it() {
    let mut game = boxes(&[]);
    game.object(&sprite::TYPE, "Diamond", None, [0.0, 0.0], &[("rotation", 45.into())]);
    let area = game.object(&clip::TYPE, "Area", None, [0.0, 200.0], &[]);
    game.object(&sprite::TYPE, "Wide", Some(&area), [0.0, 40.0], &[("width", 400.into()), ("height", 20.into())]);
    let mut desk = Desk::new(game);
    let bands: [(_, _, &[&str]); 4] = [
        ([-60.0, -60.0], [-30.0, -30.0], &[]),
        ([-60.0, -60.0], [-15.0, -15.0], &["Diamond"]),
        ([150.0, 280.0], [100.0, 235.0], &[]),
        ([150.0, 280.0], [50.0, 235.0], &["Wide"]),
    ];
    for (from, to, expected) in bands {
        desk.drag(from, to);
        assert_eq!(desk.selected(), expected, "to {to:?}");
    }
}

#[test]
fn a_symbol_is_above_sprites_and_keeps_its_size_on_screen() {
    let mut game = boxes(&[]);
    game.object(&collider::TYPE, "Zone", None, [0.0, 0.0], &[]);
    game.object(&sprite::TYPE, "Cover", None, [0.0, 0.0], &[]);
    let mut desk = Desk::new(game);
    let size = desk.overlay().symbols[0].rect.size();
    desk.wheel(dvec2(400.0, 300.0), -500.0);
    assert_eq!(desk.overlay().symbols[0].rect.size(), size);
    desk.one_step(|desk| desk.drag([0.0, 0.0], [50.0, 0.0]));
    assert_eq!([desk.places("Zone"), desk.places("Cover")].concat(), [[50.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn space_pans_even_if_it_went_down_before_the_pointer_reached_the_stage() {
    let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    desk.editor.move_pointer(&desk.pointer_over(Over::Elsewhere));
    assert!(!desk.press("Space"), "a focused button still gets it");
    desk.no_step(|desk| desk.drag([0.0, 0.0], [30.0, 10.0]));
    assert_eq!(desk.viewport().centre, dvec2(-30.0, -10.0));
    desk.lose_focus();
    desk.one_step(|desk| desk.drag([0.0, 0.0], [30.0, 10.0]));
}

#[test]
fn dragging_the_content_of_a_selected_placement_moves_the_placement() {
    let mut desk = Desk::new(boxes(&[("A", [-100.0, 0.0]), ("B", [100.0, 0.0])]));
    desk.press("Ctrl+a");
    desk.one_step(|desk| assert!(desk.press("Ctrl+g")));
    assert_eq!((desk.tree(), desk.selected()), ("Container .A .B".into(), vec!["Container".to_owned()]));
    desk.one_step(|desk| desk.drag([-100.0, 0.0], [-100.0, 50.0]));
    assert_eq!(desk.places("B"), [[100.0, 50.0]]);

    desk.click([-100.0, 50.0]);
    desk.one_step(|desk| desk.drag([-100.0, 50.0], [-100.0, 0.0]));
    assert_eq!([desk.places("A"), desk.places("B")].concat(), [[-100.0, 0.0], [100.0, 50.0]]);
    desk.no_step(|desk| assert!(desk.press("Delete")));
    assert!(desk.notice().contains("belongs to a container"));
}

#[test]
fn a_crowd_has_one_outline_and_the_inspector_still_finds_the_one_that_differs() {
    let mut game = boxes(&[]);
    let tile = game.asset(&sprite::TYPE, "Tile", &[]);
    let tiles: Vec<_> = (0..600).map(|index| game.place(&tile, None, [f64::from(index) / 4.0, 0.0])).collect();
    let mut desk = Desk::new(game);
    desk.press("Ctrl+a");
    let [outline] = &desk.overlay().strokes[..] else { panic!("there is not one outline") };
    assert_eq!(outline.points[2] - outline.points[0], dvec2(64.0 + 599.0 / 4.0, 64.0));

    let state = |desk: &Desk, label: &str| {
        let mut rows = desk.inspection().unwrap().sections.into_iter().flat_map(|(_, rows)| rows);
        let state = desk.row_state(Subject::Selection, &rows.find(|row| row.label == label).unwrap());
        (state.value, state.deviates)
    };
    assert_eq!([state(&desk, "Width"), state(&desk, "X")], [(Some(64.into()), false), (None, false)]);
    desk.perform(Edit::set(&tiles[300], "width", 10));
    assert_eq!([state(&desk, "Width"), state(&desk, "Height")], [(None, true), (Some(64.into()), false)]);
}

#[test]
fn shortcuts_follow_the_letter_and_without_latin_letters_the_position() {
    for (key, code, undoes) in [("z", "KeyW", true), ("w", "KeyZ", false), ("я", "KeyZ", true)] {
        let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
        desk.drag([0.0, 0.0], [30.0, 0.0]);
        desk.key_down(&Keystroke { key: key.into(), code: code.into(), ctrl: true, shift: false });
        assert_eq!(desk.places("Box") == [[0.0, 0.0]], undoes, "{key}");
    }
}

#[test]
fn a_whole_game_opens_at_its_camera_folded_and_with_names_only_around_the_selection() {
    let mut game = boxes(&[]);
    game.project = pinwheel_examples::find("platformer").unwrap().project;
    let mut desk = Desk::new(game);
    assert_eq!((desk.viewport().centre.to_array(), desk.viewport().zoom), ([160.0, 102.0], 2.0));
    assert!(desk.object_rows().len() < 20);
    let names =
        |desk: &Desk| Vec::from_iter(desk.overlay().symbols.into_iter().map(|it| it.label).filter(|it| !it.is_empty()));
    assert_eq!(names(&desk), [""; 0]);

    let fox = desk.object("Fox").id;
    let icon = desk.overlay().symbols.into_iter().find(|symbol| symbol.id == fox).unwrap().rect.centre();
    let from = desk.viewport().to_content(icon);
    desk.one_step(|desk| desk.drag(from, from + 8.0));
    assert_eq!(desk.places("Fox"), [[80.0, 160.0]]);
    assert_eq!(names(&desk), ["Fox", "Fox shape", "Platformer movement", "Health"]);
}
