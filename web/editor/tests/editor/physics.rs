use crate::desk::*;
use pinwheel_editor::Command;
use pinwheel_editor::overlay::Pen;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{collider, joint};
use pinwheel_model::{AssetType, Value};

/// It is placed under a parent at (100, 0) that is mirrored, turned by a quarter and twice the size,
/// so a local (x, y) lies at (100 - 2y, -2x).
fn placed(asset_type: &AssetType, values: &[(&str, Value)]) -> Desk {
    let mut game = boxes(&[("Parent", [100.0, 0.0]), ("Other", [-200.0, 100.0])]);
    let parent = game.project.start_scene().unwrap().objects.walk().next().unwrap().1.id.clone();
    game.set(&parent, &[("rotation", 90.into()), ("scale", 2.into()), ("mirrorX", true.into())]);
    game.object(asset_type, "It", Some(&parent), [0.0; 2], values);
    let mut desk = Desk::new(game);
    desk.select_named(&["It"]);
    desk
}

fn at(x: f64, y: f64) -> [f64; 2] {
    [100.0 - 2.0 * y, -2.0 * x]
}

fn points(desk: &Desk) -> Vec<[f64; 2]> {
    collider::points(&desk.value("It", "points")).unwrap().into_iter().map(DVec2::into).collect()
}

fn pens(desk: &Desk) -> Vec<Pen> {
    desk.overlay().strokes.iter().filter(|stroke| stroke.is_closed).map(|stroke| stroke.pen).collect()
}

#[test]
fn a_circle_has_grips_for_its_radius_and_a_capsule_the_handles_of_a_box() {
    let mut desk = placed(&collider::TYPE, &[("shape", "circle".into())]);
    assert_eq!((desk.overlay().grips.len(), desk.overlay().handles.len()), (4, 0));
    desk.one_step(|desk| desk.drag(at(0.0, 32.0), at(30.0, 40.0)));
    assert_eq!(desk.value("It", "radius"), 50.into());

    let mut desk = placed(&collider::TYPE, &[("shape", "capsule".into())]);
    desk.one_step(|desk| desk.drag(at(0.0, 32.0), at(0.0, 68.0)));
    assert_eq!((desk.value("It", "height"), desk.overlay().grips.len()), (100.into(), 0));
}

#[test]
fn a_polygons_points_are_moved_added_and_removed_and_a_crossing_shows_red() {
    let triangle = collider::points_value(&[dvec2(-40.0, -40.0), dvec2(40.0, -40.0), dvec2(40.0, 40.0)]);
    let mut desk = placed(&collider::TYPE, &[("shape", "polygon".into()), ("points", triangle)]);
    desk.one_step(|desk| desk.drag(at(40.0, 40.0), at(40.0, 60.0)));
    desk.one_step(|desk| desk.drag(at(0.0, 10.0), at(-40.0, 50.0)));
    desk.one_step(|desk| desk.click(at(40.0, 10.0)));
    assert_eq!(points(&desk), [[-40.0, -40.0], [40.0, -40.0], [40.0, 10.0], [40.0, 60.0], [-40.0, 50.0]]);
    assert_eq!(pens(&desk), [Pen::Selected]);

    desk.no_step(|desk| {
        desk.pull(at(40.0, 10.0), at(-90.0, 0.0));
        assert_eq!(pens(desk), [Pen::Refused]);
        desk.press("Escape");
    });
    for corner in [at(40.0, 10.0), at(-40.0, -40.0)] {
        desk.right_click(corner);
        desk.one_step(|desk| desk.pick("Remove point"));
    }
    assert_eq!(points(&desk), [[40.0, -40.0], [40.0, 60.0], [-40.0, 50.0]]);
    desk.right_click(at(40.0, 60.0));
    desk.no_step(|desk| desk.pick("Remove point"));
}

#[test]
fn a_joints_limits_and_far_end_are_dragged() {
    let mut desk = placed(&joint::TYPE, &[("jointType", "slider".into()), ("limits", true.into())]);
    desk.one_step(|desk| desk.drag(at(45.0, 0.0), at(70.0, 9.0)));
    desk.one_step(|desk| desk.drag(at(-45.0, 0.0), at(90.0, 0.0)));
    assert_eq!([desk.value("It", "lower"), desk.value("It", "upper")], [70.into(), 70.into()]);

    let mut desk = placed(&joint::TYPE, &[("limits", true.into())]);
    let grip = desk.viewport().to_content(desk.overlay().grips[1].0);
    desk.one_step(|desk| desk.drag(grip, at(-30.0, 30.0)));
    assert_eq!(desk.value("It", "upper"), 135.into());

    let mut desk = placed(&joint::TYPE, &[("jointType", "rope".into())]);
    let (rope, other) = (desk.object("It").id, desk.object("Other").id);
    desk.perform(pinwheel_model::Edit::set(&rope, "connected", Value::object(Some(&other))));
    desk.one_step(|desk| desk.drag([-200.0, 100.0], [-180.0, 70.0]));
    assert_eq!([desk.value("It", "endX"), desk.value("It", "endY")], [20.into(), (-30).into()]);

    desk.select_named(&["Other"]);
    desk.one_step(|desk| desk.run_command(Command::Remove));
    assert_eq!(desk.value("It", "connected"), Value::object(None));
}

#[test]
fn layers_are_added_up_to_sixteen_and_a_bad_name_is_refused() {
    let mut desk = placed(&collider::TYPE, &[]);
    desk.one_step(|desk| desk.add_layer());
    desk.one_step(|desk| desk.rename_layer(1, " Enemy "));
    for bad in ["", "Default", "a, b", "*"] {
        desk.no_step(|desk| desk.rename_layer(1, bad));
        assert!(desk.notice().contains("distinct names"), "{bad}: {}", desk.notice());
    }
    let without_enemy = desk.set_with_layer_toggled(&"*".into(), 1);
    assert_eq!((desk.set_with_layer_toggled(&without_enemy, 1), without_enemy), ("*".into(), "Default".into()));
    (2..16).for_each(|_| desk.add_layer());
    desk.no_step(|desk| desk.add_layer());
    desk.one_step(|desk| desk.remove_layer(2));
    assert_eq!(desk.layer_names()[..3], ["Default", "Enemy", "Layer 2"]);
}
