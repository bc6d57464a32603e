use crate::desk::*;
use pinwheel_editor::timeline::{Line, TimelineCommand};
use pinwheel_editor::{Button, Command};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{container, sprite};
use pinwheel_model::{Edit, Id};

/// Wave is open. Its root Robot holds Head, and a placed Arm with Hand. Line 1 is Head's x, and line 2 its colour.
fn waving() -> Desk {
    let mut game = boxes(&[]);
    let [robot, arm] = ["Robot", "Arm"].map(|name| game.asset(&container::TYPE, name, &[]));
    game.holder = arm.clone();
    game.object(&sprite::TYPE, "Hand", None, [10.0, 0.0], &[]);
    game.holder = robot.clone();
    let head = game.object(&sprite::TYPE, "Head", None, [0.0; 2], &[]);
    let placed = game.place(&arm, None, [0.0, 200.0]);
    game.set(&placed, &[("scale", 2.into())]);
    let wave = game.animation("Wave", &robot, &[]);
    game.row(&wave, Some(&head), "x", "linear", [(0, 0), (4, 40), (10, 100)]);
    game.row(&wave, Some(&head), "color", "linear", [(2, 0xff0000)]);
    game.animation("Other", &robot, &[]);
    game.animation("Foreign", &arm, &[]);
    let mut desk = Desk::new(game);
    desk.open("Wave");
    desk
}

impl Desk {
    /// The middle of a cell, as the other helpers take a point. Line -1 is the ruler.
    fn cell(&self, frame: f64, line: i32) -> [f64; 2] {
        self.viewport().to_content(self.from_cell(dvec2(frame, f64::from(line) + 0.5))).into()
    }

    fn click_cell(&mut self, frame: f64, line: i32) {
        self.click(self.cell(frame, line));
    }

    fn drag_cells(&mut self, from: (f64, i32), to: (f64, i32)) {
        self.drag(self.cell(from.0, from.1), self.cell(to.0, to.1));
    }

    fn double_click_cell(&mut self, frame: f64, line: i32) {
        (0..2).for_each(|_| self.click_cell(frame, line));
        self.editor.double_click_timeline(&self.pointer(self.cell(frame, line)));
    }

    /// Each row as `property frame=value …`, with a star on what is selected.
    fn timeline(&self) -> Vec<String> {
        let star = |id: &Id| if self.selection().contains(id) { "*" } else { "" };
        let rows = self.staged_asset().unwrap().rows.values().map(|row| {
            let keys =
                row.keys_in_order().into_iter().map(|key| format!(" {}={}{}", key.frame, key.value, star(&key.id)));
            format!("{}{}{}", row.property, star(&row.id), keys.collect::<String>())
        });
        rows.collect()
    }

    fn add_row(&mut self, path: &[&str]) {
        self.run_command(TimelineCommand::ChooseRow(DVec2::ZERO).into());
        self.one_step(|desk| path.iter().for_each(|label| desk.pick(label)));
    }

    /// Of the sprites in the preview.
    fn poses(&self) -> Vec<[f32; 2]> {
        let list = self.picture(1.0);
        list.items.iter().filter(|item| item.opacity == 1.0).map(|item| item.position.into()).collect()
    }
}

#[test]
fn rows_are_added_for_nested_objects_and_a_new_key_changes_nothing() {
    let mut desk = waving();
    desk.add_row(&["Hand", "X"]);
    desk.add_row(&["Events"]);
    desk.add_row(&["Robot", "Y"]);
    let lines = desk.timeline_lines().into_iter().map(|(_, line)| line.label + if line.is_relative { "+" } else { "" });
    assert_eq!(Vec::from_iter(lines), ["Head", "X", "Color", "Arm / Hand", "X", "Robot", "Y+", "Events"]);
    for (frame, line) in [(7.2, 1), (3.0, 4), (0.0, 6), (5.0, 7)] {
        desk.one_step(|desk| desk.double_click_cell(frame, line));
    }
    assert_eq!(
        desk.timeline(),
        ["x 0=0 4=40 7=70 10=100", "color 2=16711680", "x 3=10", "$event 5=\"Event\"*", "y 0=0"]
    );
    assert_eq!(desk.section(""), ["Frame=5", "Name=Event"]);
    desk.no_step(|desk| {
        [(4.0, 1), (4.0, 0), (4.0, 8)].into_iter().for_each(|(frame, line)| desk.double_click_cell(frame, line))
    });
}

#[test]
fn keys_are_selected_moved_duplicated_and_removed() {
    let mut desk = waving();
    desk.no_step(|desk| desk.drag_cells((1.0, 0), (5.0, 3)));
    assert_eq!(desk.timeline(), ["x 0=0 4=40* 10=100", "color 2=16711680*"]);
    desk.one_step(|desk| desk.drag_cells((4.0, 1), (10.2, 1)));
    assert_eq!(desk.timeline(), ["x 0=0 10=40*", "color 8=16711680*"]);
    desk.ctrl = true;
    desk.one_step(|desk| desk.drag_cells((10.0, 1), (0.0, 1)));
    assert_eq!(desk.timeline(), ["x 0=0 2=40* 10=40", "color 0=16711680* 8=16711680"]);
    desk.no_step(|desk| [(2.0, 1), (10.0, 1)].into_iter().for_each(|(frame, line)| desk.click_cell(frame, line)));
    desk.one_step(|desk| assert!(desk.press("ArrowRight")));
    assert_eq!(desk.timeline(), ["x 0=0 2=40 11=40*", "color 1=16711680* 8=16711680"]);
    desk.one_step(|desk| assert!(desk.press("Delete")));
    assert_eq!(desk.timeline(), ["x 0=0 2=40", "color 8=16711680"]);
    desk.ctrl = false;
    desk.no_step(|desk| {
        desk.pull(desk.cell(2.0, 1), desk.cell(0.0, 1));
        assert_eq!(desk.timeline()[0], "x 0=40*");
        desk.press("Escape");
    });
}

#[test]
fn keys_are_pasted_at_the_playhead_also_in_another_animation() {
    let mut desk = waving();
    desk.drag_cells((1.0, 0), (5.0, 3));
    desk.run_command(Command::Copy);
    desk.click_cell(8.0, -1);
    desk.one_step(|desk| desk.run_command(Command::Paste));
    assert_eq!(desk.timeline(), ["x 0=0 4=40 10=40*", "color 2=16711680 8=16711680*"]);
    desk.open("Other");
    desk.one_step(|desk| desk.run_command(Command::Paste));
    assert_eq!(desk.timeline(), ["x 2=40*", "color 0=16711680*"]);

    desk.click_cell(2.0, 1);
    desk.run_command(Command::Copy);
    desk.add_row(&["Head", "Y"]);
    desk.one_step(|desk| desk.run_command(Command::Paste));
    assert_eq!(desk.timeline()[2], "y 2=40*");
    desk.open("Foreign");
    desk.no_step(|desk| desk.run_command(Command::Paste));
    assert_eq!(desk.notice(), "The root of Foreign has nothing for the keys of x.");
}

#[test]
fn the_inspector_edits_a_key_and_its_easing_and_the_preview_follows() {
    let mut desk = waving();
    desk.click_cell(4.0, 1);
    assert_eq!(desk.section(""), ["Frame=4", "Value=40", "Easing=Linear"]);
    desk.enter("Value", "20");
    desk.enter("Frame", "6");
    desk.pick_in("Easing", "Quad in");
    desk.no_step(|desk| desk.drag_cells((2.0, -1), (8.0, -1)));
    assert_eq!(desk.poses(), [[40.0, 0.0], [20.0, 200.0]]);
    desk.pick_in("Easing", "New curve");
    assert_eq!(desk.section("")[2..], ["Easing=Curve", "Curve=Curve"]);
    assert!((desk.poses()[0][0] - 40.0).abs() < 0.01, "the curve starts as the ease that it replaces");
    desk.editor.perform(Edit::remove(&desk.asset("Curve")));
    assert_eq!(desk.poses()[0], [60.0, 0.0]);
}

#[test]
fn a_row_whose_object_is_gone_says_so_and_can_be_aimed_anew() {
    let mut desk = waving();
    let row = desk.staged_asset().unwrap().rows[0].clone();
    desk.one_step(|desk| assert!(desk.perform(Edit::remove(row.object.as_ref().unwrap()))));
    assert!(desk.timeline_lines().iter().all(|(_, line)| line.is_missing));
    desk.click(desk.viewport().to_content(desk.from_cell(dvec2(0.0, 1.5)).with_x(50.0)).into());
    assert_eq!(desk.section(""), ["Object=(missing)", "Property=x"]);
    assert!(desk.state("Property").problem.is_some());
    assert_eq!(desk.options("Object"), ["The root", "Arm", ".Hand"]);
    desk.pick_in("Object", "The root");
    desk.pick_in("Property", "y");
    desk.click_cell(4.0, -1);
    assert_eq!(desk.poses(), [[20.0, 240.0]]);
}

#[test]
fn dragging_in_the_preview_keys_a_position_within_its_parent() {
    let mut desk = waving();
    desk.click_cell(4.0, -1);
    desk.one_step(|desk| desk.drag([40.0, 0.0], [70.0, 0.0]));
    desk.one_step(|desk| desk.drag([20.0, 200.0], [20.0, 160.0]));
    assert_eq!(desk.timeline(), ["x 0=0 4=70 10=100", "color 2=16711680", "y 0=0 4=-20*"]);
    assert_eq!(desk.poses(), [[70.0, 0.0], [20.0, 160.0]]);
}

#[test]
fn the_preview_takes_the_same_time_at_any_refresh_rate() {
    for (playback, frame, goes_on) in [("loop", 5.0, true), ("pingPong", 5.0, true), ("onceHold", 10.0, false)] {
        for hertz in [30, 60, 144] {
            let mut desk = waving();
            desk.editor.perform(Edit::set(&desk.asset("Wave"), "playback", playback));
            desk.no_step(|desk| {
                desk.run_command(TimelineCommand::PlayOrPause.into());
                (0..=hertz * 3 / 2)
                    .for_each(|count| desk.advance_motion(7e5 + f64::from(count) * 1000.0 / f64::from(hertz)));
            });
            assert_eq!((desk.playhead(), desk.is_in_motion()), (frame, goes_on), "{playback} at {hertz} Hz");
        }
    }
}

#[test]
fn zoom_follows_the_distance_scrolled_and_space_pans_or_plays() {
    let mut desk = waving();
    let (at, width) =
        (desk.from_cell(dvec2(8.0, 1.0)), |desk: &Desk| desk.from_cell(DVec2::X).x - desk.from_cell(DVec2::ZERO).x);
    let before = width(&desk);
    (0..60).for_each(|_| assert!(desk.wheel_timeline(at, dvec2(0.0, -2.0))));
    assert!((width(&desk) / before - 1.197).abs() < 1e-3 && (desk.to_cell(at).x - 8.0).abs() < 1e-9);
    desk.wheel_timeline(at, dvec2(0.0, 120.0));
    assert!((width(&desk) - before).abs() < 1e-9 && (desk.to_cell(at).x - 8.0).abs() < 1e-9);

    desk.press("Space");
    desk.no_step(|desk| desk.drag_cells((10.0, 1), (7.0, 1)));
    desk.key_up("Space");
    assert!((desk.to_cell(at).x - 11.0).abs() < 1e-9 && !desk.is_in_motion());
    desk.press("Space");
    desk.key_up("Space");
    assert!(desk.is_in_motion());
    desk.open("Other");
    assert!(!desk.is_in_motion());
}

#[test]
fn the_grip_sets_the_length_and_only_what_is_in_view_is_laid_out() {
    let mut desk = waving();
    desk.one_step(|desk| desk.drag_cells((10.25, -1), (6.25, -1)));
    assert_eq!(desk.playhead_mark().2, "0.00 / 0.60 s");

    let mut game = boxes(&[("Box", [0.0; 2])]);
    let long = game.animation("Long", &game.named("Box"), &[]);
    game.row(&long, None, "x", "linear", (0..1000).map(|frame| (frame, frame as i32)));
    let last = Vec::from_iter((0..40).map(|_| game.row(&long, None, "$event", "linear", [(0, "a")]))).remove(39);
    let mut desk = Desk::new(game);
    desk.open("Long");
    let lines = desk.timeline_lines();
    assert!(lines.len() < 13 && lines[1].1.keys.len() < 200 && desk.ruler().thumb.is_some());
    desk.wheel_timeline(dvec2(50.0, 590.0), dvec2(0.0, 1e6));
    assert_eq!(desk.timeline_lines().pop().unwrap().0, Line::Row(last));
    let pointer = pinwheel_editor::Pointer { button: Button::Secondary, ..desk.pointer(desk.cell(500.0, 41)) };
    desk.press_stage(&pointer);
    desk.one_step(|desk| desk.pick("Set key on frame 500"));
}

#[test]
fn a_texture_becomes_a_sprite_and_an_animation_of_its_frames() {
    let mut game = boxes(&[]);
    let sheet = game.texture("Run", (30, 8, vec![255; 960]));
    let mut desk = Desk::new(game);
    let animate = Command::from(TimelineCommand::Animate(sheet.clone()));
    assert!(desk.check(&animate).is_err());
    let slicing =
        pinwheel_editor::texture::Slicing { count: dvec2(3.0, 1.0), offset: DVec2::ZERO, spacing: DVec2::ZERO };
    let cut = desk.plan_slices(&sheet, slicing).unwrap();
    desk.perform(cut);
    desk.open_asset_menu(&sheet, DVec2::ZERO);
    desk.one_step(|desk| desk.pick("Create animation from texture"));
    desk.open("Run animation");
    let frames = Vec::from_iter(desk.project().asset(&sheet).unwrap().frames.keys());
    assert_eq!(desk.timeline(), [format!("texture 0={:?} 1={:?} 2={:?}", frames[0], frames[1], frames[2])]);
    let root = desk.project().root_of(desk.staged_asset().unwrap()).unwrap();
    assert_eq!((root.value(sprite::SIZE), root.value(sprite::TEXTURE)), (10.into(), frames[0].into()));
    assert_eq!(desk.playhead_mark().2, "0.00 / 0.30 s");
}
