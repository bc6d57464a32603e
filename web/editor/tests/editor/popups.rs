use crate::desk::*;
use pinwheel_editor::inspector::{Field, Subject};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::sprite;

fn refused(desk: &Desk) -> Vec<String> {
    let items = desk.popup.as_ref().unwrap().shown();
    items.into_iter().filter(|item| item.refusal.is_some()).map(|item| item.label).collect()
}

#[test]
fn the_object_menu_greys_out_what_does_not_fit_and_choosing_that_does_nothing() {
    let mut desk = Desk::new(boxes(&[("A", [-100.0, 0.0]), ("B", [100.0, 0.0])]));
    desk.right_click([-100.0, 0.0]);
    assert_eq!(desk.selected(), ["A"]);
    assert_eq!(refused(&desk), ["Open asset", "Unpack container", "Unparent", "Paste"]);
    desk.no_step(|desk| desk.pick("Unparent"));
    assert!(!desk.press("Delete"), "an open menu has the keyboard");
    desk.press("Escape");
    assert_eq!((desk.popup.is_some(), desk.selected().len()), (false, 1));

    desk.press("Ctrl+a");
    desk.right_click([100.0, 0.0]);
    desk.one_step(|desk| desk.pick("Create container"));
    desk.right_click([100.0, 0.0]);
    assert_eq!(desk.menu_labels().len() - refused(&desk).len(), 2, "only Select asset and Copy fit content");
}

#[test]
fn a_new_collider_takes_the_size_and_the_middle_of_its_owner() {
    let mut game = boxes(&[]);
    game.object(&sprite::TYPE, "Bar", None, [0.0, 0.0], &[("width", 200.into()), ("anchorX", 0.into())]);
    let mut desk = Desk::new(game);
    desk.right_click([50.0, 0.0]);
    desk.pick("Add collider…");
    desk.one_step(|desk| desk.pick("New collider"));
    assert_eq!((desk.value("Bar collider", "width"), desk.places("Bar collider")), (200.into(), vec![[100.0, 0.0]]));
}

#[test]
fn a_search_ranks_its_matches_and_the_arrows_wrap() {
    let mut game = boxes(&[("Box", [0.0, 0.0])]);
    let [_, _, sandstone, _] =
        ["Limestone", "Stone wall", "Sandstone", "Stone"].map(|name| game.texture(name, (1, 1, vec![255; 4])));
    let mut desk = Desk::new(game);
    desk.select_named(&["Box"]);
    let mut rows = desk.inspection().unwrap().sections.into_iter().flat_map(|(_, rows)| rows);
    let row = rows.find(|row| row.field == Field::Property("texture".into())).unwrap();
    desk.open_picker(Subject::Selection, &row, DVec2::ZERO);

    desk.popup.as_mut().unwrap().search("granite".into());
    desk.no_step(|desk| desk.choose(None));
    desk.popup.as_mut().unwrap().search(" STONE".into());
    assert_eq!(desk.menu_labels(), ["Stone", "Stone wall", "Limestone", "Sandstone"]);
    desk.popup.as_mut().unwrap().step(false);
    desk.one_step(|desk| desk.choose(None));
    assert_eq!((desk.value("Box", "texture"), desk.popup.is_some()), ((&sandstone).into(), false));
}
