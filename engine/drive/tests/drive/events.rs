use crate::*;
use pinwheel_drive::Level;

#[test]
fn events_count_up_without_a_gap_and_a_seek_repeats_none() {
    let mut run = start(0);
    let (all, contacts) = (run.subscribe(Level::Debug, &[], 0), run.subscribe(Level::Debug, &["contact"], 0));
    let printed = run.subscribe(Level::Info, &[], 0);
    let hashes = play(&mut run, 70);
    assert_eq!(hashes, play(&mut start(0), 70));
    run.remove("/Crate").unwrap();
    run.step(1).unwrap();
    run.seek(65).unwrap();

    let events = run.poll(all).unwrap().events;
    assert!(events.iter().map(|event| event.seq).eq(1..=events.len() as u64));
    let mut kinds = Vec::from_iter(events.iter().map(|event| event.kind));
    kinds.dedup();
    assert_eq!(kinds, ["spawn", "contact", "log", "destroy", "seek"]);
    let contact = &run.poll(contacts).unwrap().events[0].fields;
    assert_eq!(
        json!([contact["object"]["name"], contact["other"]["name"], contact["started"]]),
        json!(["Box", "Floor", true])
    );
    let line = run.poll(printed).unwrap().events[0].to_string();
    let tick = events[2].tick;
    assert_eq!(
        line,
        json!({"seq": 3, "tick": tick, "level": "info", "kind": "log", "message": "thud", "fields": {}}).to_string()
    );
    assert!(run.poll(all).unwrap().events.is_empty());

    [all, contacts].into_iter().for_each(|subscription| run.unsubscribe(subscription).unwrap());
    assert_eq!(refused(&mut run, |run| run.poll(all)).code, Code::SubscriptionUnknown);
    run.reset().unwrap();
    play(&mut run, 70);
    let next = events.len() as u64 + 1;
    assert!(run.events().map(|event| (event.seq, event.kind)).eq([(next, "reset"), (next + 1, "log")]));
}

#[test]
fn a_late_reader_is_told_how_much_it_missed() {
    let mut game = Builder::new("Talker");
    let talk = game.behavior("Talk", "up = on_update; say = log message:hi; up > say");
    game.place(&talk, None, [0.0; 2]);
    let mut run = start_with(game, Config::default());
    let late = run.subscribe(Level::Info, &[], 0);
    run.step(10_007).unwrap();
    let polled = run.poll(late).unwrap();
    assert_eq!((polled.dropped, polled.events[0].seq, polled.events.len()), (7, 8, 10_000));
}
