use crate::desk::*;
use pinwheel_editor::run::Role;
use pinwheel_editor::{Command, Effect};
use pinwheel_model::Edit;
use pinwheel_proto::{ConsoleLine, Error, Frame, PlayReply, input, play_reply, play_request::Kind, run_edit};

fn hear(desk: &mut Desk, kind: play_reply::Kind) {
    desk.receive(PlayReply { kind: Some(kind) }, 0.0);
}

fn refusal(code: &str) -> play_reply::Kind {
    play_reply::Kind::Error(Error { code: code.into(), message: "No.".into(), ..Default::default() })
}

fn frame(acknowledged: u64, lines: u64) -> play_reply::Kind {
    let console = (1..=lines).map(|number| ConsoleLine { number, text: number.to_string(), ..Default::default() });
    play_reply::Kind::Frame(Frame { acknowledged, console: console.collect(), ..Frame::default() })
}

fn told(desk: &mut Desk) -> Vec<String> {
    let describe = |effect| match effect {
        Effect::Connect(start) => Some(format!("start {}", start.host_key)),
        Effect::Join(join) => Some(format!("join {} {}", join.session, join.seat?.key)),
        Effect::Send(request) => match request.kind? {
            Kind::Input(sent) => match sent.input?.kind? {
                input::Kind::Key(key) => Some(format!("{} {key}", sent.sequence)),
                _ => None,
            },
            Kind::Edit(ref edit) if let Some(run_edit::Kind::EditJson(json)) = &edit.kind => Some(format!(
                "{} {}",
                edit.sequence,
                serde_json::from_str::<serde_json::Value>(json).ok()?["name"].as_str()?
            )),
            Kind::Hold(held) => Some(format!("hold {held}")),
            Kind::Watch(_) => Some("watch".into()),
            _ => None,
        },
        _ => None,
    };
    desk.take_effects().into_iter().filter_map(describe).collect()
}

fn playing() -> (Desk, String) {
    let mut desk = Desk::new(boxes(&[]));
    desk.run_command(Command::PlayOrStop);
    let key = told(&mut desk)[0].replace("start ", "");
    hear(&mut desk, play_reply::Kind::Started("game".into()));
    (desk, key)
}

#[test]
fn a_broken_run_is_joined_again_and_told_what_it_missed() {
    let (mut desk, key) = playing();
    let scene = desk.project().start_scene().unwrap().id.clone();
    desk.game_button(0, true);
    ["Arrived", "Lost"].into_iter().for_each(|name| {
        desk.run_command(Command::perform(Edit::Rename { id: Some(scene.clone()), name: name.into() }))
    });
    hear(&mut desk, frame(1, 2));
    assert_eq!(told(&mut desk), ["1 MouseLeft", "2 Arrived", "3 Lost"]);

    for _ in 0..2 {
        hear(&mut desk, refusal("E_SERVICE_UNAVAILABLE"));
        desk.connection_lost();
        assert_eq!(told(&mut desk), [format!("join game {key}")]);
    }
    assert_eq!(desk.console.notice.as_ref().unwrap().text, "Reconnecting to the game… No.");
    desk.run_command(Command::perform(Edit::Rename { id: Some(scene), name: "Meanwhile".into() }));
    hear(&mut desk, frame(2, 3));
    assert_eq!(told(&mut desk), ["3 Lost", "4 Meanwhile", "5 MouseLeft", "watch"]);
    assert!(desk.console.lines.iter().map(|line| &line.text).eq(["1", "2", "3"]) && desk.console.notice.is_none());
}

#[test]
fn a_run_ends_if_its_session_is_gone_or_stays_away() {
    let (mut desk, _) = playing();
    desk.connection_lost();
    hear(&mut desk, refusal("E_SESSION_UNKNOWN"));
    assert!(desk.run.is_none() && desk.console.notice.as_ref().unwrap().is_problem);

    let (mut desk, _) = playing();
    let attempts = (0..1000).take_while(|_| {
        desk.connection_lost();
        desk.run.is_some()
    });
    assert_eq!(attempts.count(), 240);
}

#[test]
fn only_a_player_sends_keys_and_no_guest_holds_the_game() {
    for (role, expected) in [(Role::Player, &["1 MouseLeft"][..]), (Role::Watcher, &[])] {
        let mut desk = Desk::new(boxes(&[]));
        desk.become_player();
        desk.join("game".into(), role);
        told(&mut desk);
        desk.set_held(true);
        desk.game_button(0, true);
        assert_eq!(told(&mut desk), expected);
    }
}
