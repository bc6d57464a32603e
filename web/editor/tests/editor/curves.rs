use crate::desk::*;
use pinwheel_editor::curve::{PLOT, presets};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::curve;

fn drawing() -> Desk {
    let mut game = boxes(&[]);
    game.asset(&curve::TYPE, "Ease", &[]);
    let mut desk = Desk::new(game);
    desk.open("Ease");
    desk
}

fn at(t: f64, value: f64) -> [f64; 2] {
    (dvec2(t, value) * PLOT).into()
}

impl Desk {
    fn double_click_plot(&mut self, point: [f64; 2]) {
        self.one_step(|desk| {
            desk.click(point);
            desk.editor.double_click_curve(&desk.pointer(point));
        });
    }

    fn points(&self) -> Vec<[f64; 2]> {
        self.staged_curve().points().iter().map(|point| point.at.into()).collect()
    }

    fn handles(&self, index: usize) -> [[f64; 2]; 2] {
        self.staged_curve().points()[index].handles.map(DVec2::into)
    }
}

#[test]
fn the_ends_stay_at_their_times_and_points_never_overtake() {
    let mut desk = drawing();
    desk.double_click_plot(at(0.4, 0.8));
    desk.double_click_plot(at(0.7, 0.1));
    desk.one_step(|desk| desk.drag(at(0.4, 0.8), at(0.9, 1.3)));
    desk.one_step(|desk| desk.drag(at(1.0, 1.0), at(0.5, 0.5)));
    assert_eq!(desk.points(), [[0.0, 0.0], [0.699, 1.3], [0.7, 0.1], [1.0, 0.5]]);
    desk.no_step(|desk| assert!(desk.press("Delete")));
    assert_eq!(desk.notice(), "The first and the last point stay.");
    desk.click(at(0.7, 0.1));
    desk.one_step(|desk| assert!(desk.press("Delete")));
    desk.click(at(0.699, 1.3));
    desk.enter("Point:t", "0.25");
    desk.one_step(|desk| assert!(desk.press("ArrowUp")));
    assert_eq!(desk.points(), [[0.0, 0.0], [0.25, 1.31], [1.0, 0.5]]);
}

#[test]
fn handles_stay_inside_their_segment_and_in_line_until_ctrl_breaks_them() {
    let mut desk = drawing();
    desk.one_step(|desk| desk.drag(at(0.25, 0.25), at(2.0, 1.0)));
    assert_eq!(desk.handles(0), [[0.0; 2], [1.0, 0.5]]);
    desk.one_step(|desk| desk.drag(at(1.0, 0.5), at(-0.2, 0.5)));
    assert_eq!(desk.handles(0), [[0.0; 2], [0.0, 0.5]]);
    desk.double_click_plot(at(0.0, 0.5));
    desk.double_click_plot(at(0.6, 1.0));
    desk.double_click_plot(at(0.6, 1.0));
    assert_eq!(desk.handles(1), [[-0.2, -0.2], [0.133, 0.133]]);
    desk.one_step(|desk| desk.drag(at(0.4, 0.8), at(0.3, 1.0)));
    assert_eq!(desk.handles(1), [[-0.3, 0.0], [0.188, 0.0]]);
    desk.ctrl = true;
    desk.one_step(|desk| desk.drag(at(0.3, 1.0), at(0.5, 0.4)));
    assert_eq!(desk.handles(1), [[-0.1, -0.6], [0.188, 0.0]]);
}

#[test]
fn every_preset_can_be_stored_and_the_motion_keeps_time_at_any_refresh_rate() {
    let mut desk = drawing();
    for (name, curve) in presets().skip(1) {
        desk.one_step(|desk| desk.use_preset(&curve));
        assert_eq!(desk.staged_curve(), curve, "{name}");
    }
    for hertz in [30, 60, 144] {
        let mut desk = drawing();
        desk.use_preset(&presets().find(|(name, _)| *name == "quadIn").unwrap().1);
        (0..=hertz * 3).for_each(|count| desk.advance_motion(f64::from(count) * 1000.0 / f64::from(hertz)));
        assert!(desk.curve_motion().0.abs_diff_eq(dvec2(2.0 / 3.0, 4.0 / 9.0), 1e-3), "at {hertz} Hz");
    }
}
