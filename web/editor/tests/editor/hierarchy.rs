use crate::desk::*;
use pinwheel_editor::Over;

fn four() -> Desk {
    Desk::new(boxes(&[("A", [0.0, 0.0]), ("B", [100.0, 0.0]), ("C", [200.0, 0.0]), ("D", [300.0, 0.0])]))
}

fn row(desk: &Desk, name: &str, share: f64) -> Over {
    Over::Row(desk.object(name).id, share)
}

fn carry(desk: &mut Desk, name: &str, to: Over) {
    let (start, end) = (desk.pointer_over(row(desk, name, 0.5)), desk.pointer_over(to));
    desk.editor.press_row(&desk.object(name).id, &start);
    desk.release_pointer(&end);
}

#[test]
fn rows_keep_their_order_and_their_place_in_the_world_wherever_they_are_dropped() {
    let cases = [
        (["A", "C"], "D", 0.1, "B A C D"),
        (["A", "C"], "D", 0.9, "B D A C"),
        (["B", "D"], "A", 0.1, "B D A C"),
        (["A", "D"], "B", 0.9, "B A D C"),
        (["A", "D"], "B", 0.5, "B .A .D C"),
    ];
    for (moved, target, share, expected) in cases {
        let mut desk = four();
        desk.select_named(&moved);
        desk.one_step(|desk| carry(desk, moved[0], row(desk, target, share)));
        assert_eq!(desk.tree(), expected);
        assert_eq!(["A", "D"].map(|name| desk.places(name)[0]), [[0.0, 0.0], [300.0, 0.0]]);
    }
}

#[test]
fn a_cycle_is_refused_and_empty_space_unparents() {
    let mut desk = four();
    desk.one_step(|desk| carry(desk, "B", row(desk, "A", 0.5)));
    desk.no_step(|desk| carry(desk, "A", row(desk, "B", 0.5)));
    assert!(desk.notice().contains("inside itself"));
    desk.one_step(|desk| carry(desk, "B", Over::Hierarchy));
    assert_eq!(desk.tree(), "A C D B");
}

#[test]
fn nothing_goes_into_or_out_of_the_content_of_a_placement() {
    let mut desk = four();
    desk.select_named(&["A", "B"]);
    desk.press("Ctrl+g");
    for (moved, target, share) in [("C", "A", 0.5), ("C", "B", 0.1), ("A", "D", 0.5)] {
        desk.no_step(|desk| carry(desk, moved, row(desk, target, share)));
        assert!(desk.console.notice.take().unwrap().text.contains("belongs to a container"));
    }
}

#[test]
fn shift_selects_a_range_and_a_click_in_the_view_unfolds_to_its_row() {
    let mut desk = four();
    carry(&mut desk, "B", row(&four(), "A", 0.5));
    desk.editor.toggle_fold(&desk.object("A").id);
    for (name, shift) in [("D", false), ("A", true)] {
        desk.shift = shift;
        let over = row(&desk, name, 0.5);
        carry(&mut desk, name, over);
    }
    assert_eq!((desk.tree(), desk.selected().concat()), ("A C D".into(), "ACD".into()));
    desk.shift = false;
    desk.click([100.0, 0.0]);
    assert_eq!(desk.tree(), "A .B C D");
}
