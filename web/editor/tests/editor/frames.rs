use crate::desk::*;
use pinwheel_editor::{Dialog, texture::Slicing};
use pinwheel_geometry::dvec2;

/// The tab of a picture of 40 by 20 pixels.
fn sheet() -> Desk {
    let mut game = boxes(&[]);
    game.texture("Sheet", (40, 20, vec![255; 3200]));
    let mut desk = Desk::new(game);
    desk.open("Sheet");
    desk
}

/// The x, y, width and height of each.
fn frames(desk: &Desk) -> Vec<[f64; 4]> {
    let frames = desk.staged_asset().unwrap().frames.values();
    frames.map(|frame| [0, 1, 2, 3].map(|slot| frame.values()[slot].number())).collect()
}

#[test]
fn frames_are_cut_moved_and_resized_in_whole_pixels_inside_the_picture() {
    let mut desk = sheet();
    desk.no_step(|desk| desk.drag([5.0, 5.0], [15.0, 5.2]));
    let steps = [
        ([12.4, 9.6], [-5.0, 2.0], [0.0, 2.0, 12.0, 8.0]),
        ([6.0, 6.0], [90.0, 7.2], [28.0, 3.0, 12.0, 8.0]),
        ([28.0, 11.0], [20.3, 50.0], [20.0, 3.0, 20.0, 17.0]),
    ];
    for (from, to, expected) in steps {
        desk.one_step(|desk| desk.drag(from, to));
        assert_eq!(frames(&desk), [expected]);
    }
    desk.one_step(|desk| assert!(desk.press("Delete")));
    assert!(frames(&desk).is_empty());
}

#[test]
fn slicing_goes_row_by_row_past_the_offset_and_the_spacing() {
    let mut desk = sheet();
    let texture = desk.asset("Sheet");
    let slicing = Slicing { count: dvec2(2.0, 2.0), offset: dvec2(3.0, 1.0), spacing: dvec2(1.0, 2.0) };
    let edit = desk.plan_slices(&texture, slicing).unwrap();
    desk.one_step(|desk| assert!(desk.perform(edit)));
    let corners = [[3.0, 1.0], [22.0, 1.0], [3.0, 11.0], [22.0, 11.0]];
    assert_eq!(frames(&desk), corners.map(|[x, y]| [x, y, 18.0, 8.0]));

    for count in [dvec2(0.0, 1.0), dvec2(1.5, 1.0), dvec2(40.0, 1.0), dvec2(1e9, 1e9)] {
        assert!(desk.plan_slices(&texture, Slicing { count, ..slicing }).is_err(), "{count}");
    }
}

#[test]
fn the_grid_shows_while_the_slice_dialog_is_open_and_frames_with_room_are_named() {
    let mut desk = sheet();
    let slicing = Slicing { count: dvec2(4.0, 2.0), offset: dvec2(0.0, 0.0), spacing: dvec2(0.0, 0.0) };
    (desk.editor.dialog, desk.slicing) = (Some(Dialog::Slice(desk.asset("Sheet"))), Some(slicing));
    let last = desk.overlay().strokes.pop().unwrap().points[0];
    assert_eq!((desk.overlay().strokes.len(), desk.viewport().to_content(last)), (8, dvec2(30.0, 10.0)));
    desk.press("Escape");
    assert_eq!(desk.overlay().strokes, []);

    desk.drag([1.0, 1.0], [19.0, 19.0]);
    desk.drag([30.0, 1.0], [32.0, 19.0]);
    assert_eq!(desk.overlay().symbols.iter().map(|symbol| &symbol.label).collect::<Vec<_>>(), ["Frame 1"]);
}

#[test]
fn a_sprite_made_from_a_frame_has_its_size() {
    let mut desk = sheet();
    desk.drag([2.0, 2.0], [12.0, 8.0]);
    desk.right_click([5.0, 5.0]);
    desk.one_step(|desk| desk.pick("Create sprite from frame"));
    let (frame, sprite) = (desk.staged_asset().unwrap().frames.keys().next().unwrap(), desk.asset("Frame 1"));
    let properties = &desk.project().asset(&sprite).unwrap().properties;
    assert_eq!(["texture", "width", "height"].map(|key| properties[key].clone()), [frame.into(), 10.into(), 6.into()]);
}
