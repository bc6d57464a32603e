use crate::desk::*;
use pinwheel_editor::outbox::{Outbox, SaveStatus};
use pinwheel_editor::{Command, Dialog};
use pinwheel_model::types::sprite;
use pinwheel_model::{Code, Error};

fn moved_box() -> Desk {
    let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    desk.drag([0.0, 0.0], [100.0, 0.0]);
    desk
}

#[test]
fn a_gesture_is_sent_once_it_ends_and_is_not_called_saved_before() {
    let mut desk = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    let original = desk.project().to_json();
    let end = desk.pull([0.0, 0.0], [100.0, 0.0]);
    assert_eq!((desk.next_batch(), desk.save_status(), desk.committed_json()), (None, SaveStatus::Saving, original));
    desk.release_pointer(&end);
    assert_eq!((desk.next_batch().unwrap().edits.len(), desk.save_status()), (1, SaveStatus::Saving));
    desk.save();
    assert_eq!(desk.save_status(), SaveStatus::Saved);
}

#[test]
fn an_unanswered_batch_is_repeated_unchanged_while_later_edits_wait() {
    let mut desk = moved_box();
    let first = desk.next_batch().unwrap();
    for _ in 0..3 {
        desk.batch_answered(Err(Error::new(Code::ServiceUnavailable, "Away.")));
        desk.press("ArrowDown");
        assert_eq!((desk.next_batch(), desk.save_status()), (Some(first.clone()), SaveStatus::Waiting("Away.".into())));
    }
    assert_eq!(desk.console.lines.len(), 1, "one outage is one warning");
    desk.save();
    assert_eq!((content_of(&desk.stored), desk.stored.revision), (content_of(desk.project()), 2));
}

#[test]
fn a_full_disk_is_shown_and_waited_out() {
    let mut desk = moved_box();
    let batch = desk.next_batch();
    desk.batch_answered(Err(Error::new(Code::StorageFull, "Full.")));
    assert_eq!((desk.save_status(), desk.next_batch()), (SaveStatus::Waiting("Full.".into()), batch));
}

#[test]
fn a_script_is_not_called_saved_while_it_is_a_draft() {
    let mut game = pinwheel_examples::Builder::new("Test");
    let script = game.script("Logic", "", "");
    let mut editor = pinwheel_editor::Editor::new(game.project, pinwheel_model::IdSource::new(1));
    editor.run_command(Command::Open(script));
    editor.type_script("-- typed", 0, false);
    assert_eq!(editor.save_status(), SaveStatus::Saving);
    editor.type_script(&"-".repeat(8 << 20), 0, false);
    editor.apply_script_draft();
    assert_eq!(editor.save_status(), SaveStatus::Waiting("The script is too long.".into()));
    editor.type_script("-- short", 0, false);
    editor.apply_script_draft();
    editor.next_batch().unwrap();
    editor.batch_answered(Ok(1));
    assert_eq!(editor.save_status(), SaveStatus::Saved);
}

#[test]
fn a_refusal_stops_sending_and_asks_the_user() {
    for code in [Code::RevisionStale, Code::ProjectUnknown] {
        let mut desk = moved_box();
        desk.next_batch();
        desk.batch_answered(Err(Error::new(code, "No.")));
        assert_eq!((desk.next_batch(), desk.dialog.clone()), (None, Some(Dialog::Conflict)));
        assert!(matches!(desk.save_status(), SaveStatus::Stuck(_)));
        assert_eq!(desk.places("Box"), [[100.0, 0.0]]);
    }
}

#[test]
fn a_later_page_shows_and_sends_what_an_earlier_one_left() {
    let mut earlier = moved_box();
    let in_flight = earlier.next_batch();
    earlier.press("ArrowDown");
    let draft: Outbox = serde_json::from_str(&serde_json::to_string(&earlier.outbox).unwrap()).unwrap();

    let mut later = Desk::new(boxes(&[("Box", [0.0, 0.0])]));
    later.resume_outbox(draft, false);
    assert_eq!((later.places("Box"), later.next_batch()), (vec![[100.0, 1.0]], in_flight));
    later.save();
    assert_eq!(content_of(&later.stored), content_of(earlier.project()));
}

#[test]
fn saving_a_drag_takes_as_few_bytes_among_ten_thousand_objects_as_among_none() {
    let bytes_sent = |others: u32| {
        let mut game = boxes(&[("Box", [0.0, 0.0])]);
        let dot = game.asset(&sprite::TYPE, "Dot", &[]);
        (0..others).for_each(|_| drop(game.place(&dot, None, [200.0, 200.0])));
        let mut desk = Desk::new(game);
        desk.drag([0.0, 0.0], [-100.0, 0.0]);
        serde_json::to_vec(&desk.next_batch().unwrap()).unwrap().len()
    };
    let [alone, in_a_crowd] = [0, 10_000].map(bytes_sent);
    assert!(alone == in_a_crowd && alone < 160, "{alone} and {in_a_crowd} bytes");
}
