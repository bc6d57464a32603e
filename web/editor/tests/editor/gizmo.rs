use crate::desk::*;
use pinwheel_geometry::DVec2;
use pinwheel_model::Value;
use pinwheel_model::types::{camera, collider, sprite};

fn selected_box(properties: &[(&str, Value)]) -> Desk {
    let mut game = boxes(&[]);
    game.object(&sprite::TYPE, "Box", None, [0.0, 0.0], properties);
    let mut desk = Desk::new(game);
    desk.select_named(&["Box"]);
    desk
}

fn handles(desk: &Desk) -> Vec<DVec2> {
    desk.overlay().handles.iter().map(|handle| desk.viewport().to_content(handle.at)).collect()
}

#[test]
fn each_handle_follows_the_pointer_and_the_opposite_one_stays() {
    let looks: [&[(&str, Value)]; 3] = [
        &[],
        &[("rotation", 30.into()), ("scale", 2.into()), ("mirrorX", true.into())],
        &[("anchorX", 0.into()), ("anchorY", 1.into())],
    ];
    for (properties, grabbed) in looks.into_iter().flat_map(|look| (0..8).map(move |handle| (look, handle))) {
        let mut desk = selected_box(properties);
        let (before, opposite) = (handles(&desk), grabbed ^ 2);
        let to = before[grabbed] + (before[grabbed] - before[opposite]) / 2.0;
        desk.one_step(|desk| desk.drag(before[grabbed], to));
        let after = handles(&desk);
        assert!(after[grabbed].abs_diff_eq(to, 1e-4), "{grabbed} of {properties:?}");
        assert!(after[opposite].abs_diff_eq(before[opposite], 1e-4), "{grabbed} of {properties:?}");
        assert!(!desk.project().asset(&desk.asset("Box")).unwrap().properties.contains_key("width"));
    }
}

#[test]
fn a_side_stops_short_of_the_opposite_one() {
    let mut desk = selected_box(&[]);
    desk.one_step(|desk| desk.drag([32.0, 0.0], [-200.0, 0.0]));
    assert_eq!((desk.value("Box", "width"), desk.places("Box")), (1.into(), vec![[-31.5, 0.0]]));
}

#[test]
fn the_knob_turns_by_degrees_or_with_shift_by_fifteen() {
    for (shift, expected) in [(false, 51), (true, 45)] {
        let mut desk = selected_box(&[]);
        desk.shift = shift;
        let knob = desk.viewport().to_content(desk.overlay().knob.unwrap());
        desk.one_step(|desk| desk.drag(knob, [100.0, -80.0]));
        assert_eq!(desk.value("Box", "rotation"), expected.into());
    }
}

#[test]
fn cursors_turn_with_the_object() {
    let top_left_and_top = |rotation: i32| {
        let handles = selected_box(&[("rotation", rotation.into())]).overlay().handles;
        [handles[0].cursor, handles[4].cursor]
    };
    assert_eq!(top_left_and_top(0), ["nwse-resize", "ns-resize"]);
    assert_eq!(top_left_and_top(90), ["nesw-resize", "ew-resize"]);
}

#[test]
fn a_tiny_sprite_is_moved_rather_than_resized() {
    let mut desk = selected_box(&[("width", 8.into()), ("height", 8.into())]);
    desk.one_step(|desk| desk.drag([1.0, 1.0], [41.0, 1.0]));
    assert_eq!((desk.value("Box", "width"), desk.places("Box")), (8.into(), vec![[40.0, 0.0]]));
}

#[test]
fn only_one_sprite_or_collider_has_handles() {
    let mut game = boxes(&[("Box", [0.0, 0.0])]);
    game.object(&collider::TYPE, "Wall", None, [0.0, 0.0], &[]);
    game.object(&camera::TYPE, "Camera", None, [0.0, 0.0], &[]);
    let mut desk = Desk::new(game);
    for (names, count) in [(&["Wall"][..], 8), (&["Camera"], 0), (&["Box", "Wall"], 0)] {
        desk.select_named(names);
        assert_eq!(handles(&desk).len(), count, "{names:?}");
    }
}
