//! Play links and invitations, in a studio whose token the guests do not have.

use crate::access::{TOKEN, locked_studio, stranger};
use crate::fixtures::{call, first_game, path_of, png, succeed};
use crate::play::{Socket, message, start};
use crate::sessions::{Game, listed};
use pinwheel_e2e::{Studio, output_of, pinwheel, wait_until};
use pinwheel_proto::{play_request::Kind, seat::Role, *};
use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, Message};

pub fn host(document_json: String, clock: Clock) -> Message {
    message(Kind::Start(PlayStart {
        document_json,
        clock: clock.into(),
        host_key: "mine".into(),
        ..Default::default()
    }))
}

pub fn join(session: &str, role: Role, key: &str) -> Message {
    message(Kind::Join(PlayJoin {
        session: session.into(),
        seat: Some(Seat { role: role.into(), key: key.into(), player: 0 }),
    }))
}

async fn look(studio: &Studio, path: &str) -> (u16, Value) {
    let response = stranger().get(format!("{}{path}", studio.url)).send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

#[tokio::test]
async fn a_play_link_allows_playing_its_project_and_nothing_else() {
    let studio = locked_studio().await;
    let import = ["import", "example:first-game", "--url", &studio.url];
    let project: Value = serde_json::from_str(&output_of(pinwheel(&import).env("PINWHEEL_TOKEN", TOKEN))).unwrap();
    let route = format!("{}/link", path_of(&project));
    let base =
        format!("/api/share/{}", succeed(&studio, &format!("PUT {route}"), "").await["secret"].as_str().unwrap());

    let assets = look(&studio, &base).await.1["assets"].as_array().unwrap().clone();
    assert!(assets.iter().all(|asset| ["texture", "font", "sound", "shader", "particles"].contains(&asset["type"].as_str().unwrap())));
    let of_type = |wanted: &str| assets.iter().find(|asset| asset["type"] == wanted).unwrap();
    let foreign = succeed(&studio, "POST /api/files/textures", png(3, 3)).await;
    for (file, status) in [(&of_type("texture")["properties"]["file"], 200), (&foreign["file"], 403)] {
        assert_eq!(look(&studio, &format!("{base}/files/textures/{}", file.as_str().unwrap())).await.0, status);
    }
    assert!(
        look(&studio, &format!("{base}/shaders/{}", of_type("shader")["id"].as_str().unwrap())).await.1["wgsl"]
            .is_string()
    );

    let mut socket =
        Socket::as_guest(&studio, &base, start("a document of one's own".into(), Clock::Manual)).await.unwrap();
    let game = Game { id: socket.started().await, sessions: studio.sessions().await };
    let edit = RunEdit { kind: Some(run_edit::Kind::Undo(true)), sequence: 0 };
    for request in [
        Kind::Edit(edit),
        Kind::Watch(Watch::default()),
        Kind::Seek(PlaySeek::default()),
        Kind::Step(1),
        Kind::LoopTicks(1),
        Kind::Record(true),
    ] {
        socket.send(request).await;
        assert_eq!(socket.error_code().await, "E_FORBIDDEN");
    }
    let before = game.hero_x().await;
    socket.press("Right", 1).await;
    socket.frame_where(|frame| frame.acknowledged == 1).await;
    game.step(20).await.unwrap();
    assert!(game.hero_x().await > before);
    for role in [Role::Host, Role::Watcher] {
        assert_eq!(
            Socket::as_guest(&studio, &base, join(&game.id, role, "")).await.unwrap().error_code().await,
            "E_FORBIDDEN"
        );
    }

    call(&studio, &format!("DELETE {route}"), "").await;
    assert_eq!(look(&studio, &base).await.0, 404);
    for (base, status) in [(&*base, 404), ("/api/join/0123456789abcdef", 404), ("/api", 401)] {
        let refused = Socket::as_guest(&studio, base, start(first_game(), Clock::Manual)).await;
        assert!(matches!(refused, Err(tungstenite::Error::Http(response)) if response.status() == status), "{base}");
    }
}

#[tokio::test]
async fn guests_join_as_numbered_players_or_to_watch_and_the_host_can_come_back() {
    let studio = locked_studio().await;
    let mut hosting = Socket::open(&studio, host(first_game(), Clock::Manual)).await;
    let game = Game { id: hosting.started().await, sessions: studio.sessions().await };
    hosting.send(Kind::Watch(Watch { interval: 1, ..Default::default() })).await;
    hosting.frame_where(|frame| frame.inspection.is_some()).await;

    let base = format!("/api/join/{}", game.id);
    let enter = async |first| Socket::as_guest(&studio, &base, first).await.unwrap();
    let mut guests = Vec::new();
    for (role, key, number) in [(Role::Player, "a", Some(1)), (Role::Watcher, "b", None), (Role::Player, "c", Some(2))]
    {
        let mut guest = enter(join(&game.id, role, key)).await;
        guest.started().await;
        let frame = guest.frame_where(|_| true).await;
        assert_eq!((frame.player, frame.inspection), (number, None));
        guest.send(Kind::Stop(true)).await;
        assert_eq!(guest.error_code().await, "E_FORBIDDEN");
        guest.press("Right", 99).await;
        guests.push(guest);
    }
    guests[0].frame_where(|frame| frame.acknowledged == 99).await;
    assert_eq!(guests[1].error_code().await, "E_FORBIDDEN");
    for first in [
        join(&game.id, Role::Host, "mine"),
        join("0123456789abcdef", Role::Watcher, ""),
        start(first_game(), Clock::Manual),
    ] {
        assert_eq!(enter(first).await.error_code().await, "E_FORBIDDEN");
    }
    let presses = async || {
        let lines = Vec::from_iter(game.log().await.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        let mut presses =
            Vec::from_iter(lines.iter().map(|line| (line["player"].as_u64().unwrap_or(0), line["value"] == 1.0)));
        presses.sort();
        presses
    };
    wait_until("both players have pressed", async || presses().await == [(1, true), (2, true)]).await;
    assert_eq!(hosting.frame_where(|frame| frame.guests == 3).await.acknowledged, 0);
    guests.pop();
    wait_until("the key of who left is let go", async || presses().await == [(1, true), (2, false), (2, true)]).await;

    drop((guests, hosting));
    assert_eq!(Socket::open(&studio, join(&game.id, Role::Host, "guess")).await.error_code().await, "E_FORBIDDEN");
    let mut hosting = Socket::open(&studio, join(&game.id, Role::Host, "mine")).await;
    assert_eq!(hosting.started().await, game.id);
    hosting.say_goodbye().await;
    assert_eq!((listed(&game.sessions).await.len(), look(&studio, &base).await.0), (0, 404));
}
