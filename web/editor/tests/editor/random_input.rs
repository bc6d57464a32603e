//! Seeded runs of whatever a user might do next, sensible or not.

use crate::desk::*;
use pinwheel_editor::inspector::Subject;
use pinwheel_editor::{Command, Dialog, Over};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::Edit;

const CHORDS: [&str; 9] =
    ["Ctrl+z", "Ctrl+y", "Ctrl+a", "Ctrl+g", "Delete", "Escape", "ArrowLeft", "Shift+ArrowDown", "f"];

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Often on a handle or a symbol, which chance alone would seldom hit.
    fn point(&mut self, desk: &Desk) -> DVec2 {
        let overlay = desk.overlay();
        let marks = overlay.handles.iter().map(|handle| handle.at).chain(overlay.knob);
        let mark = self.pick(marks.chain(overlay.symbols.iter().map(|symbol| symbol.rect.centre())));
        let anywhere = dvec2(250.0 + self.below(300) as f64, 150.0 + self.below(300) as f64);
        desk.viewport().to_content(mark.filter(|_| self.below(2) == 0).unwrap_or(anywhere))
    }

    fn row(&mut self, desk: &Desk) -> Over {
        self.pick(desk.object_rows()).map_or(Over::Hierarchy, |id| Over::Row(id, self.below(10) as f64 / 10.0))
    }
}

fn use_inspector(desk: &mut Desk, dice: &mut Dice) {
    let rows = desk.inspection().into_iter().flat_map(|shown| shown.sections).flat_map(|(_, rows)| rows);
    let Some(row) = dice.pick(rows.filter(|row| !row.is_read_only)) else { return };
    if let Some(tool) = dice.pick(&row.tools).filter(|_| dice.below(3) > 0) {
        desk.use_tool(Subject::Selection, &row, tool, DVec2::ZERO);
    }
    let row = row.name_row().filter(|_| dice.below(2) == 0).unwrap_or(row);
    match dice.below(5) {
        0 => desk.reset_field(&row.field, DVec2::ZERO),
        1 => desk.apply_field(&row.field, DVec2::ZERO),
        2 => desk.open_picker(Subject::Selection, &row, DVec2::ZERO),
        _ => drop(desk.type_into(Subject::Selection, &row, dice.pick(["0", "3", "-45", "1e9", ""]).unwrap())),
    }
    desk.finish_typing();
}

fn use_menus(desk: &mut Desk, dice: &mut Dice) {
    for _ in 0..2 {
        desk.editor.choose(dice.pick(0..desk.menu_labels().len()));
    }
    desk.popup = None;
}

fn act(desk: &mut Desk, dice: &mut Dice) {
    (desk.ctrl, desk.shift) = (dice.below(8) == 0, dice.below(8) == 0);
    let (from, to, row) = (dice.point(desk), dice.point(desk), dice.row(desk));
    let asset = dice.pick(desk.project().assets().map(|asset| asset.id.clone()));
    match (dice.below(12), asset) {
        (0, _) => desk.click(from.into()),
        (1, _) => desk.drag(from, to),
        (2, _) => desk.right_click(from.into()),
        (3, _) => drop(desk.press(dice.pick(CHORDS).unwrap())),
        (4, _) => desk.run_command(dice.pick([Command::Copy, Command::Paste]).unwrap()),
        (5, _) => desk.open_new_asset_menu(DVec2::ZERO),
        (6, Some(asset)) => desk.open_asset_menu(&asset, DVec2::ZERO),
        (7, Some(asset)) => {
            let end = if dice.below(2) == 0 { desk.pointer(to) } else { desk.pointer_over(row) };
            desk.editor.press_asset(&asset, &desk.pointer_over(Over::Elsewhere));
            desk.release_pointer(&end);
        }
        (8, _) => {
            let (Over::Row(id, _), end) = (&row, desk.pointer_over(dice.row(desk))) else { return };
            desk.editor.press_row(id, &desk.pointer_over(row.clone()));
            desk.release_pointer(&end);
        }
        (9, _) => desk.editor.show_tab(dice.pick(desk.tabs()).unwrap()),
        _ => use_inspector(desk, dice),
    }
    use_menus(desk, dice);
    if let Some(Dialog::DeleteAsset(id)) = desk.dialog.take() {
        desk.perform(Edit::remove(&id));
    }
}

#[test]
fn the_store_keeps_up_every_view_can_be_drawn_and_undo_leads_back() {
    for seed in 0..20 {
        let mut game = boxes(&[("A", [-60.0, 0.0]), ("B", [0.0, 20.0]), ("C", [60.0, -40.0])]);
        game.texture("Sheet", (20, 20, vec![255; 1600]));
        let mut desk = Desk::new(game);
        let (original, mut dice) = (content_of(desk.project()), Dice(seed));
        for step in 0..150 {
            let listed = (desk.object_rows_version(), desk.object_rows());
            act(&mut desk, &mut dice);
            desk.save();
            let context = format!("seed {seed}, step {step}");
            assert_eq!(content_of(&desk.stored), content_of(desk.project()), "{context}");
            assert!(desk.selection().iter().all(|id| desk.project().place(id).is_some()), "{context}");
            assert!(desk.viewport().centre.is_finite() && desk.picture(1.0).items.len() < 5000, "{context}");
            assert!(desk.object_rows_version() != listed.0 || desk.object_rows() == listed.1, "{context}");
            assert!(desk.console.lines.is_empty(), "{context}: {:?}", desk.console.lines);
        }
        assert_undo_leads_back(desk, &original, seed);
    }
}

fn assert_undo_leads_back(mut desk: Desk, original: &str, seed: u64) {
    assert!(desk.stored.revision > 10, "seed {seed} hardly edited");
    while desk.check(&Command::Undo).is_ok() {
        desk.run_command(Command::Undo);
    }
    assert_eq!(content_of(desk.project()), original, "seed {seed}");
}

#[test]
fn whatever_the_inspector_does_to_variables_is_saved_whole_and_undone() {
    for seed in 0..10 {
        let mut game = boxes(&[]);
        game.project = pinwheel_catalog::load(include_bytes!("../../../../engine/catalog/tests/model/format-1.json"))
            .unwrap()
            .project;
        let mut desk = Desk::new(game);
        let (original, mut dice) = (content_of(desk.project()), Dice(seed));
        for step in 0..300 {
            if step % 10 == 0 {
                desk.select(
                    dice.pick(["walk", "first~legs", "item", "point", "save", "own", "begin", "calm"]).map(Into::into),
                );
            }
            use_inspector(&mut desk, &mut dice);
            use_menus(&mut desk, &mut dice);
            desk.save();
            // Drawing checks the scene view against a fresh one.
            desk.picture(1.0);
        }
        let loaded = pinwheel_catalog::load(desk.stored.to_json().as_bytes()).unwrap();
        assert_eq!((loaded.repairs, content_of(&loaded.project)), (vec![], content_of(desk.project())), "seed {seed}");
        assert_undo_leads_back(desk, &original, seed);
    }
}
