use crate::desk::*;
use pinwheel_editor::{Command, Dialog, Over, tabs::Tab};
use pinwheel_geometry::Rect;
use pinwheel_model::types::{behavior, collider, container, sprite, text};

/// Drops an asset on the stage, and gives the footprint that showed just before.
fn carry(desk: &mut Desk, asset: &str, to: [f64; 2]) -> Option<Rect> {
    let (start, end) = (desk.pointer_over(Over::Elsewhere), desk.pointer(to));
    desk.editor.press_asset(&desk.asset(asset), &start);
    desk.move_pointer(&end);
    let footprint = desk.feedback.footprint.and_then(Rect::around);
    desk.release_pointer(&end);
    footprint
}

#[test]
fn the_footprint_is_what_the_dropped_object_covers() {
    let mut game = boxes(&[]);
    game.asset(&sprite::TYPE, "Box", &[("width", 100.into()), ("rotation", 90.into()), ("anchorX", 0.into())]);
    game.texture("Picture", (2, 1, vec![255; 8]));
    let label = game.asset(&text::TYPE, "Label", &[("text", "Two\nlong lines".into())]);
    game.holder = game.asset(&container::TYPE, "Sign", &[("scale", 2.into())]);
    game.place(&label, None, [30.0, 0.0]);
    let mut desk = Desk::new(game);
    for asset in ["Box", "Picture", "Label", "Sign"] {
        let mut footprint = None;
        desk.one_step(|desk| footprint = carry(desk, asset, [40.0, 20.0]));
        let item = desk.picture(1.0).items.pop().unwrap();
        let drawn = Rect::around(item.rect(&desk.typesetter).corners().map(|corner| item.pose().point(corner)));
        let (footprint, drawn) = (footprint.unwrap(), drawn.unwrap());
        assert!(footprint.min.abs_diff_eq(drawn.min, 1e-3) && footprint.max.abs_diff_eq(drawn.max, 1e-3), "{asset}");
    }
}

#[test]
fn a_collider_attaches_to_what_it_is_dropped_on_and_a_scene_cannot_be_dropped() {
    let mut game = boxes(&[("Box", [0.0, 0.0])]);
    game.asset(&collider::TYPE, "Wall", &[]);
    let mut desk = Desk::new(game);
    for at in [[10.0, 10.0], [200.0, 0.0]] {
        desk.one_step(|desk| assert!(carry(desk, "Wall", at).is_some()));
    }
    assert_eq!((desk.tree(), desk.places("Wall")), ("Box .Wall Wall".into(), vec![[0.0, 0.0], [200.0, 0.0]]));
    desk.no_step(|desk| assert!(carry(desk, "Main", [0.0, 0.0]).is_some()));
    assert_eq!(desk.notice(), "A scene cannot be placed in a scene.");
}

#[test]
fn deleting_asks_first_and_says_what_will_come_of_it() {
    let mut game = boxes(&[]);
    let picture = game.texture("Picture", (1, 1, vec![255; 4]));
    let tile = game.asset(&sprite::TYPE, "Tile", &[("texture", (&picture).into())]);
    game.place(&tile, None, [0.0; 2]);
    game.place(&tile, None, [0.0; 2]);
    game.asset(&behavior::TYPE, "Logic", &[]);
    let mut desk = Desk::new(game);
    let outcomes =
        [("Tile", "2 places. Objects placed"), ("Picture", "1 place. Whatever refers"), ("Logic", "Nothing uses it")];
    for (name, outcome) in outcomes {
        let id = desk.asset(name);
        desk.select([id.clone()]);
        desk.no_step(|desk| assert!(desk.press("Delete")));
        assert_eq!(desk.dialog.take(), Some(Dialog::DeleteAsset(id.clone())));
        assert!(desk.describe_deletion(&id).unwrap().1.contains(outcome), "{name}");
    }
}

#[test]
fn undoing_a_new_asset_closes_its_tab() {
    let mut desk = Desk::new(boxes(&[]));
    desk.run_command(Command::NewAsset(&behavior::TYPE));
    assert_eq!(*desk.tab(), Tab::Document(desk.asset("Behavior")));
    desk.press("Ctrl+z");
    assert_eq!((desk.tabs(), desk.tab(), desk.selection().len()), (vec![Tab::Scene, Tab::Game], &Tab::Scene, 0));
}
