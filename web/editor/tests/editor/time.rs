use crate::desk::*;
use pinwheel_editor::run::TimeCommand;
use pinwheel_editor::{Command, Effect};
use pinwheel_proto::{Frame, PlayReply, PlaySeek, play_reply, play_request::Kind};

fn hear(desk: &mut Desk, tick: u64, acknowledged: u64) {
    let frame = Frame { tick, last_tick: 4000, acknowledged, ..Frame::default() };
    desk.receive(PlayReply { kind: Some(play_reply::Kind::Frame(frame)) }, 0.0);
}

fn sent(desk: &mut Desk) -> Vec<Kind> {
    let request = |effect| if let Effect::Send(request) = effect { request.kind } else { None };
    desk.take_effects().into_iter().filter_map(request).collect()
}

#[test]
fn a_quick_drag_has_one_seek_on_its_way_and_the_last_is_sent_before_playing_on() {
    let mut desk = Desk::new(boxes(&[]));
    desk.run_command(Command::PlayOrStop);
    hear(&mut desk, 4000, 0);
    sent(&mut desk);
    let seek = |sequence, tick| Kind::Seek(PlaySeek { sequence, tick });

    desk.scrub_to(3900);
    assert_eq!(sent(&mut desk), [Kind::Hold(true), seek(1, 3900)]);
    for tick in [3800, 3750] {
        desk.scrub_to(tick);
        assert_eq!(sent(&mut desk), []);
    }
    hear(&mut desk, 3900, 1);
    assert_eq!(sent(&mut desk), [seek(2, 3750)]);
    assert_eq!(desk.time_bar().map(|bar| [bar.now, bar.length]).unwrap(), ["1:02.50", "1:06.66"]);

    desk.run_command(Command::Time(TimeCommand::Back));
    desk.run_command(Command::Pause);
    assert_eq!(sent(&mut desk), [seek(3, 3749), Kind::Hold(false)]);
    hear(&mut desk, 4000, 3);
    desk.run_command(Command::Time(TimeCommand::Forward));
    assert_eq!(sent(&mut desk), [Kind::Hold(true), Kind::Step(1)]);
}
