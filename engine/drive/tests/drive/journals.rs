use crate::{play, start, yard};
use pinwheel_drive::journal::{self, Change, Journal};
use pinwheel_drive::{Config, Runtime};
use serde_json::json;

#[derive(Default)]
struct Store {
    journal: Journal,
    text: String,
    keyframe: Option<Vec<u8>>,
}

impl Store {
    fn follow(&mut self, run: &mut Runtime) {
        match self.journal.follow(run, "note") {
            Some(Change::Append(at, more)) => {
                assert_eq!(at, self.text.len());
                self.text += &more;
            }
            Some(Change::Replace(text)) => self.text = text,
            None => {}
        }
        self.keyframe = self.journal.keyframe(run).or(self.keyframe.take());
    }

    fn resume(&self) -> Runtime {
        let (text, keyframe) = (self.text.as_bytes(), self.keyframe.as_deref());
        let (run, note): (_, String) =
            journal::resume(yard().project.into(), Config::default(), Vec::new(), text, keyframe).unwrap();
        assert_eq!(note, "note");
        run
    }
}

fn facts(run: &Runtime) -> (u64, u64, u64, u64, String) {
    (run.tick(), run.last_tick(), run.seed(), run.hash(), run.input_log())
}

#[test]
fn a_journal_gives_the_run_back_after_every_kind_of_change() {
    let changes: [fn(&mut Runtime); 12] = [
        |run| drop(play(run, 50)),
        |run| run.set_key("Left", true).unwrap(),
        |run| run.set("/Game/crates", 7).unwrap(),
        |run| run.snapshot_named("early").unwrap(),
        |run| drop(play(run, 290)),
        |run| run.seek(310).unwrap(),
        |run| run.seek(70).unwrap(),
        |run| drop(run.spawn("Crate", json!({})).unwrap()),
        |run| drop(play(run, 30)),
        |run| run.restore_named("early").unwrap(),
        |run| run.reset_with_seed(9).unwrap(),
        |run| drop(play(run, 25)),
    ];
    let (mut run, mut store) = (start(3), Store::default());
    for (index, change) in changes.iter().enumerate() {
        change(&mut run);
        store.follow(&mut run);
        let (mut resumed, mut twin) = (store.resume(), start(3));
        assert_eq!(facts(&resumed), facts(&run), "after change {index}");
        twin.restore(&run.snapshot().unwrap()).unwrap();
        assert_eq!(play(&mut resumed, 5), play(&mut twin, 5), "after change {index}");
    }
    assert_eq!(store.journal.follow(&mut run, "note"), None);
}

#[test]
fn a_keyframe_is_used_only_for_the_past_that_led_to_it() {
    let (mut run, mut store) = (start(3), Store::default());
    play(&mut run, 310);
    store.follow(&mut run);
    let (with_keyframe, old) = (store.resume().history_bytes(), store.keyframe.take());
    assert!(with_keyframe < store.resume().history_bytes(), "a replay from the start keeps more keyframes");

    run.seek(200).unwrap();
    run.set_key("Up", true).unwrap();
    play(&mut run, 110);
    store.follow(&mut run);
    for stale in [old, Some(vec![7; 99])] {
        store.keyframe = stale;
        assert_eq!(facts(&store.resume()), facts(&run));
    }
}

#[test]
fn a_write_that_was_cut_off_and_an_open_transaction_do_not_count() {
    let (mut run, mut store) = (start(3), Store::default());
    play(&mut run, 30);
    store.follow(&mut run);
    let (before, whole) = (facts(&run), store.text.len());
    let transaction = run.begin().unwrap();
    play(&mut run, 30);
    store.follow(&mut run);
    assert_eq!(facts(&store.resume()), before);

    run.commit(transaction).unwrap();
    store.follow(&mut run);
    assert_eq!(facts(&store.resume()), facts(&run));
    for end in (whole..store.text.len()).rev().step_by(23) {
        store.text.truncate(end);
        assert_eq!(facts(&store.resume()), before);
    }
}
