//! Sessions that outlive their process.

use crate::fixtures::{first_game, key, refusal};
use crate::scripts::{self, COUNTER, evaluate};
use crate::sessions::{Game, listed, next};
use crate::stores::Store;
use nix::sys::signal::Signal;
use pinwheel_e2e::{Process, Studio, output_of, pinwheel, wait_for, wait_until};
use pinwheel_kit::{Service, client};
use pinwheel_model::Code;
use pinwheel_proto::{create_session_request::Source, *};
use serde_json::{Value, json};
use std::time::Instant;

impl Game {
    fn through(&self, replica: &Process) -> Self {
        Self { sessions: client::sessions(replica.channel()), id: self.id.clone() }
    }

    /// The tick and the hash, as soon as the session answers again.
    pub async fn moment(&self) -> (u64, String) {
        let request = GetRequest { id: self.id.clone(), pointers: Vec::new() };
        wait_for("the session answers", async || {
            match Service::Sessions.answer(self.sessions.clone().get(request.clone()).await) {
                Ok(answer) => Some((answer.tick, answer.hash)),
                Err(error) if error.code == Code::ServiceUnavailable => None,
                Err(error) => panic!("{error}"),
            }
        })
        .await
    }

    pub async fn log(&self) -> String {
        self.sessions.clone().record(RecordRequest { id: self.id.clone() }).await.unwrap().into_inner().input_log
    }

    /// For the first game, manual or held.
    pub async fn check_against_a_replay(&self) {
        let ((tick, hash), inputs) = (self.moment().await, tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&inputs, self.log().await).unwrap();
        let flags =
            ["run", "example:first-game", "--frames", &tick.to_string(), "--inputs", inputs.path().to_str().unwrap()];
        assert_eq!(serde_json::from_str::<Value>(&output_of(&mut pinwheel(&flags))).unwrap()["hash"], hash);
    }

    async fn edit(&self, kind: run_edit::Kind) {
        let edit = Some(RunEdit { kind: Some(kind), sequence: 0 });
        self.sessions.clone().edit(EditSessionRequest { id: self.id.clone(), edit }).await.unwrap();
    }

    async fn walk(&self, way: &str, ticks: u32) -> (u64, String) {
        self.input(key(way, 1.0), 0).await.unwrap();
        self.step(ticks).await.unwrap();
        self.input(key(way, 0.0), 0).await.unwrap();
        self.moment().await
    }
}

async fn sessions_in(replica: &Process) -> usize {
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let metrics =
        http.get(format!("http://{}/metrics", replica.first_line)).send().await.unwrap().text().await.unwrap();
    metrics.lines().find_map(|line| line.strip_prefix("pinwheel_sessions ")?.parse().ok()).unwrap()
}

fn rename(name: &str) -> run_edit::Kind {
    run_edit::Kind::EditJson(crate::fixtures::rename(name).to_string())
}

#[tokio::test]
async fn the_restarted_process_resumes_every_game_from_its_last_answered_call() {
    let studio = Studio::serve().await;
    let sessions = &mut studio.sessions().await;
    let start =
        async |clock| Game::create(studio.sessions().await, Source::DocumentJson(first_game()), clock).await.unwrap();
    let (manual, running) = (start(Clock::Manual).await, start(Clock::Realtime).await);
    let scripted =
        Game { id: scripts::start(sessions, COUNTER, Clock::Manual).await.unwrap(), sessions: sessions.clone() };
    scripted.step(7).await.unwrap();
    let early = manual.walk("Left", 20).await;
    sessions.snapshot(SnapshotRequest { id: manual.id.clone(), name: "early\n/..".into() }).await.unwrap();
    manual.edit(rename("Renamed")).await;
    let before = manual.walk("Right", 330).await;
    sessions.begin(BeginRequest { id: manual.id.clone() }).await.unwrap();
    manual.walk("Left", 9).await;
    let acknowledged = running.input(key("Right", 1.0), 5).await.unwrap().tick;

    let killed_at = Instant::now();
    studio.kill("sessions").await;
    assert_eq!(manual.moment().await, before);
    println!("resumed after {:?}", killed_at.elapsed());
    manual.step(5).await.unwrap();
    manual.check_against_a_replay().await;
    assert_eq!(evaluate(sessions, &scripted.id, "Hero", "self.count").await.unwrap(), 7);
    let source = Some(restore_request::Source::Name("early\n/..".into()));
    assert_eq!(
        sessions.restore(RestoreRequest { id: manual.id.clone(), source }).await.unwrap().into_inner().hash,
        early.1
    );

    wait_until("it plays on by itself", async || running.tick().await > acknowledged + 20).await;
    assert_eq!(next(&mut running.stream().await).await.acknowledged, 5);
    assert!(running.log().await.contains(&format!(r#"{{"tick":{acknowledged},"key":"Right""#)));
    running.hold(true).await;
    running.step(1).await.unwrap();
    running.check_against_a_replay().await;

    scripted.step(2).await.unwrap();
    studio.kill("worker").await;
    assert_eq!(scripted.moment().await.0, 9);
    for game in [manual, running, scripted] {
        game.stop().await.unwrap();
    }
    assert_eq!(std::fs::read_dir(studio.data_dir().join("sessions/runs")).unwrap().count(), 0);
}

#[tokio::test]
async fn a_game_that_keeps_crashing_is_isolated_and_then_ended_while_the_others_go_on() {
    let studio = Studio::serve().await;
    let mut sessions = studio.sessions().await;
    let source = Source::DocumentJson(first_game());
    let innocent = Game::create(sessions.clone(), source.clone(), Clock::Manual).await.unwrap();
    // With a host who never comes, it stays at one tick.
    let request = CreateSessionRequest { source: Some(source), host_key: "key".into(), ..Default::default() };
    let suspect = Game { id: sessions.create(request).await.unwrap().into_inner().id, sessions };
    for _ in 0..2 {
        studio.kill("sessions").await;
        assert_eq!((suspect.moment().await.0, innocent.moment().await.0), (0, 0));
    }
    studio.kill("worker").await;
    wait_until("it is given up", async || listed(&innocent.sessions).await == [&*innocent.id]).await;
    let error = Service::Sessions.error(suspect.step(1).await.unwrap_err());
    assert_eq!((error.code, &*error.message), (Code::Internal, "The session kept crashing its process at tick 0."));
}

#[tokio::test]
async fn a_game_that_gets_its_first_script_moves_to_a_worker_with_its_undo_steps() {
    let studio = Studio::serve().await;
    let game = Game::create(studio.sessions().await, Source::DocumentJson(first_game()), Clock::Manual).await.unwrap();
    let before = game.walk("Right", 5).await;
    game.edit(rename("Renamed")).await;
    game.edit(run_edit::Kind::EditJson(
        json!({"op": "addAsset", "id": "new", "type": "script", "name": "New"}).to_string(),
    ))
    .await;
    assert!(pinwheel_e2e::is_running(studio.pid("worker").await));
    for _ in 0..2 {
        game.edit(run_edit::Kind::Undo(true)).await;
    }
    let document =
        game.sessions.clone().get_document(GetDocumentRequest { id: game.id.clone() }).await.unwrap().into_inner();
    assert_eq!(
        serde_json::from_str::<Value>(&document.document_json).unwrap(),
        serde_json::from_str::<Value>(&first_game()).unwrap()
    );
    assert_eq!(game.moment().await, before);
}

#[tokio::test]
async fn replicas_share_the_games_and_take_over_from_one_that_dies_freezes_or_shuts_down() {
    let Some(store) = Store::redis().await else { return };
    let [mut killed, frozen, mut leaving] =
        [store.start("sessions", &[]).await, store.start("sessions", &[]).await, store.start("sessions", &[]).await];
    let (mut games, mut moments) = (Vec::new(), Vec::new());
    for ticks in 1..=6 {
        let game = Game::start(&killed, Clock::Manual).await.through(&leaving);
        moments.push(game.walk("Right", ticks).await);
        games.push(game);
    }
    assert_eq!([sessions_in(&killed).await, sessions_in(&frozen).await, sessions_in(&leaving).await], [2; 3]);
    let all_through = async |games: &[Game], replica: &Process| {
        futures_util::future::join_all(games.iter().map(async |game| game.through(replica).moment().await)).await
    };

    let killed_at = Instant::now();
    killed.end_with(Signal::SIGKILL).await;
    wait_until("the others have taken over unasked", async || {
        sessions_in(&frozen).await + sessions_in(&leaving).await == 6
    })
    .await;
    assert_eq!(all_through(&games, &leaving).await, moments);
    println!("resumed after {:?}", killed_at.elapsed());

    // The frozen one wakes with games that have gone on elsewhere, and must not play its own copies.
    frozen.signal(Signal::SIGSTOP);
    assert_eq!(all_through(&games, &leaving).await, moments);
    for game in &games {
        game.walk("Left", 10).await;
    }
    for game in games.split_off(1) {
        game.stop().await.unwrap();
    }
    frozen.signal(Signal::SIGCONT);
    let moments = all_through(&games, &leaving).await;
    assert_eq!(all_through(&games, &frozen).await, moments);
    wait_until("it has let go of them", async || sessions_in(&frozen).await == 0).await;
    assert_eq!(listed(&games[0].sessions).await, [&*games[0].id]);

    games[0].edit(rename("Renamed")).await;
    let mut frames = games[0].through(&frozen).stream().await;
    next(&mut frames).await;
    assert!(leaving.end_with(Signal::SIGTERM).await.success());
    assert_eq!(refusal(frames.message().await), Code::ServiceUnavailable);
    let game = games[0].through(&frozen);
    game.edit(run_edit::Kind::Undo(true)).await;
    assert_eq!(all_through(&games, &frozen).await, moments);
    game.step(1).await.unwrap();
    game.check_against_a_replay().await;
}

#[tokio::test]
async fn games_pause_without_redis_and_write_again_what_it_has_lost() {
    let Some(store) = Store::redis().await else { return };
    let (mut owner, other) = (store.start("sessions", &[]).await, store.start("sessions", &[]).await);
    let game = Game::start(&owner, Clock::Manual).await;
    let before = game.walk("Right", 5).await;
    assert_eq!(listed(&game.through(&other).sessions).await, [&*game.id]);

    let meanwhile = async {
        assert_eq!(refusal(game.step(0).await.and(game.input(key("Up", 0.0), 1).await)), Code::ServiceUnavailable);
        let health = client::health(owner.channel()).await;
        assert_eq!(health, client::Health::Ailing("The Redis server is not answering.".into()));
    };
    store.outage(&owner, meanwhile).await;
    assert_eq!(game.moment().await, before);

    let () = store.ask_redis(&["CONFIG", "SET", "maxmemory", "1"]).await;
    let unrecorded = Game::start(&owner, Clock::Realtime).await;
    wait_until("a game outlasts a lease on a full Redis", async || unrecorded.tick().await > 200).await;
    unrecorded.stop().await.unwrap();
    let () = store.ask_redis(&["CONFIG", "SET", "maxmemory", "0"]).await;

    let () = store.ask_redis(&["FLUSHALL"]).await;
    wait_until("the record is back", async || store.redis_keys().await.len() == 4).await;
    owner.end_with(Signal::SIGKILL).await;
    let game = game.through(&other);
    assert_eq!(game.moment().await, before);
    game.stop().await.unwrap();
    assert!(store.redis_keys().await.iter().all(|key| key.ends_with(":holders") || key.contains(":erased:")));
}
