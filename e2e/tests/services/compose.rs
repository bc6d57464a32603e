use crate::fixtures::{call, first_game, get, path_of, png, shader_graph, succeed};
use crate::guests::{host, join};
use crate::play::Socket;
use crate::sessions::{Game, listed};
use pinwheel_e2e::{Studio, wait_for, wait_until};
use pinwheel_examples::GAMES;
use pinwheel_proto::{Clock, play_reply::Kind, seat::Role};

/// Presses a key as a browser would, which joins again whenever its socket closes.
async fn press_through(studio: &Studio, game: &Game, socket: &mut Socket, key: &str, sequence: u64) {
    wait_for("the key is acknowledged", async || {
        socket.press(key, sequence).await;
        while let Some(reply) = socket.reply().await {
            if matches!(reply, Kind::Frame(frame) if frame.acknowledged == sequence) {
                return Some(());
            }
        }
        *socket = Socket::open(studio, join(&game.id, Role::Host, "mine")).await;
        None
    })
    .await;
}

async fn check_scaling_and_kills_during_play(studio: &Studio) {
    let scales = ["sessions=3", "gateway=2", "projects=2", "assets=2", "shaders=2"].map(|scale| ["--scale", scale]);
    studio.docker_compose(&[&["up", "--no-build", "--wait"], scales.as_flattened()].concat());
    let mut socket = Socket::open(studio, host(first_game(), Clock::Realtime)).await;
    let game = Game { id: socket.started().await, sessions: studio.sessions().await };
    let _others = [Socket::play(studio, Clock::Manual).await, Socket::play(studio, Clock::Manual).await];
    let log = studio.docker_compose(&["logs", "sessions"]);
    let replicas = log.lines().filter(|line| line.contains("started a session")).map(|line| line.split(' ').next());
    assert_eq!(std::collections::BTreeSet::from_iter(replicas).len(), 3, "{log}");

    let victims =
        [("sessions", "A"), ("gateway", "B"), ("redis", "C"), ("postgres", "D"), ("projects assets shaders", "E")];
    for (sequence, (names, key)) in (1..).zip(victims) {
        press_through(studio, &game, &mut socket, key, sequence).await;
        let names = Vec::from_iter(names.split(' '));
        studio.docker_compose(&[&["kill"], &names[..]].concat());
        wait_until("the readiness check names the cause", async || {
            let Ok(answer) = studio.http.get(format!("{}/readyz", studio.url)).send().await else {
                return names == ["gateway"];
            };
            answer.text().await.unwrap().to_lowercase().contains(&names[0].replace("postgres", "database"))
        })
        .await;
        studio.docker_compose(&[&["start"], &names[..]].concat());
        studio.wait_until_ready().await;
    }
    press_through(studio, &game, &mut socket, "F", 6).await;
    game.moment().await;
    game.hold(true).await;
    game.step(1).await.unwrap();
    let log = game.log().await;
    assert!("ABCDEF".chars().all(|key| log.contains(&format!(r#""key":"{key}","value":1"#))), "{log}");
    game.check_against_a_replay().await;
}

#[tokio::test]
async fn the_stack_runs_unprivileged_on_loopback_and_keeps_its_data() {
    let Some(studio) = Studio::compose().await else { return };
    for name in ["relay", "gateway", "projects", "assets", "shaders", "sessions"] {
        assert_ne!(studio.docker_compose(&["exec", "-T", name, "id", "-u"]).trim(), "0", "{name}");
    }
    let ports = studio.docker_compose(&["ps", "--format", "{{.Ports}}"]);
    let published: Vec<_> = ports.split([',', '\n']).filter(|port| port.contains("->")).collect();
    assert!(published.len() == 5 && published.iter().all(|port| port.trim().starts_with("127.0.0.1:")), "{ports}");

    let examples = succeed(&studio, "GET /api/projects", "").await;
    assert_eq!(examples.as_array().unwrap().len(), GAMES.len());
    assert_eq!(call(&studio, &format!("DELETE {}", path_of(&examples[0])), "").await.0, 204);
    assert_eq!(get(&studio, &format!("/api/examples/{}/thumbnail", GAMES[0].id)).await.status(), 200);

    let project = succeed(&studio, "POST /api/projects", r#"{"name": "Kept"}"#).await;
    let file = succeed(&studio, "POST /api/files/textures", png(8, 8)).await;
    let graph = shader_graph("#ff0000", 0.0).to_string();
    for cached in [false, true] {
        assert_eq!(succeed(&studio, "POST /api/shaders/compile", graph.clone()).await["cached"], cached);
    }
    let (mut socket, game) = Socket::play(&studio, Clock::Realtime).await;
    socket.frame_where(|frame| frame.tick > 20).await;
    assert_eq!(listed(&game.sessions).await, [game.id]);

    crate::driving::check_capture(&studio).await;

    drop(socket);
    check_scaling_and_kills_during_play(&studio).await;

    studio.take_away("projects").await;
    assert_eq!(call(&studio, "GET /api/projects", "").await.0, 503);
    studio.bring_back("projects").await;

    studio.docker_compose(&["down"]);
    studio.docker_compose(&["up", "--no-build", "--wait"]);
    studio.wait_until_ready().await;
    assert_eq!(succeed(&studio, &format!("GET {}", path_of(&project)), "").await, project);
    assert_eq!(succeed(&studio, "GET /api/projects", "").await.as_array().unwrap().len(), GAMES.len());
    let path = format!("/api/files/textures/{}", file["file"].as_str().unwrap());
    assert_eq!(get(&studio, &path).await.bytes().await.unwrap(), png(8, 8));

    crate::backup::check_compose(&studio).await;
}
