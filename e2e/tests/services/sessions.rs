use crate::fixtures::{first_game, key, refusal};
use crate::lifecycle::check_reflection_and_shutdown;
use crate::stores::Store;
use futures_util::{StreamExt, stream};
use pinwheel_e2e::{PATIENCE, Process, Studio, free_ports, wait_until};
use pinwheel_kit::client::{self, Sessions};
use pinwheel_model::Code;
use pinwheel_proto::create_session_request::Source;
use pinwheel_proto::*;
use serde_json::{Value, json};
use tonic::{Status, Streaming};

/// One session, and the calls on it.
pub struct Game {
    pub sessions: Sessions,
    pub id: String,
}

impl Game {
    pub async fn create(mut sessions: Sessions, source: Source, clock: Clock) -> Result<Self, Status> {
        let request = CreateSessionRequest { source: Some(source), clock: clock.into(), ..Default::default() };
        Ok(Self { id: sessions.create(request).await?.into_inner().id, sessions })
    }

    pub async fn start(service: &Process, clock: Clock) -> Self {
        Self::create(client::sessions(service.channel()), Source::DocumentJson(first_game()), clock).await.unwrap()
    }

    pub async fn input(&self, input: Option<Input>, sequence: u64) -> Result<Session, Status> {
        Ok(self.sessions.clone().input(InputRequest { id: self.id.clone(), input, sequence }).await?.into_inner())
    }

    pub async fn hold(&self, held: bool) -> Session {
        self.sessions.clone().hold(HoldRequest { id: self.id.clone(), held }).await.unwrap().into_inner()
    }

    pub async fn step(&self, ticks: u32) -> Result<StepResponse, Status> {
        Ok(self.sessions.clone().step(StepRequest { id: self.id.clone(), ticks: Some(ticks) }).await?.into_inner())
    }

    pub async fn get(&self, pointer: &str) -> Result<(u64, Value), Status> {
        let request = GetRequest { id: self.id.clone(), pointers: vec![pointer.to_owned()] };
        let answer = self.sessions.clone().get(request).await?.into_inner();
        Ok((answer.tick, pinwheel_kit::json::from_struct(answer.values.unwrap())[pointer].take()))
    }

    pub async fn tick(&self) -> u64 {
        self.get("/Hero/position").await.unwrap().0
    }

    pub async fn hero_x(&self) -> f64 {
        self.get("/Hero/position/x").await.unwrap().1.as_f64().unwrap()
    }

    pub async fn stream(&self) -> Streaming<Frame> {
        let request = StreamRequest { id: self.id.clone(), ..Default::default() };
        self.sessions.clone().stream(stream::iter([request])).await.unwrap().into_inner()
    }

    pub async fn stop(&self) -> Result<(), Status> {
        self.sessions.clone().stop(StopRequest { id: self.id.clone() }).await.map(drop)
    }
}

pub async fn listed(sessions: &Sessions) -> Vec<String> {
    let list = sessions.clone().list(ListSessionsRequest {}).await.unwrap().into_inner();
    list.sessions.into_iter().map(|session| session.id).collect()
}

pub async fn next(frames: &mut Streaming<Frame>) -> Frame {
    tokio::time::timeout(PATIENCE, frames.message()).await.expect("no frame came").unwrap().expect("the stream ended")
}

pub async fn service(flags: &[&str]) -> (Process, Store) {
    let store = Store::folder();
    (store.start("sessions", flags).await, store)
}

#[tokio::test]
async fn a_manual_session_queues_input_and_repeats_exactly() {
    let (service, _store) = service(&[]).await;
    let mut hashes = Vec::new();
    for value in [1.0, 1.0, 0.0] {
        let game = Game::start(&service, Clock::Manual).await;
        let start = game.hero_x().await;
        assert_eq!(game.input(key("Right", value), 1).await.unwrap().tick, 0);
        assert_eq!(game.hero_x().await, start);
        let stepped = game.step(30).await.unwrap();
        assert_eq!((stepped.tick, game.hero_x().await > start + 1.0), (30, value == 1.0));
        hashes.push(stepped.hash);
    }
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2], "{hashes:?}");
}

#[tokio::test]
async fn holding_drops_input_and_releases_keys() {
    let (service, _store) = service(&[]).await;
    let (paused, released) = (Game::start(&service, Clock::Manual).await, Game::start(&service, Clock::Manual).await);
    for game in [&paused, &released] {
        game.input(key("Right", 1.0), 1).await.unwrap();
        game.step(5).await.unwrap();
    }
    paused.hold(true).await;
    paused.input(key("Left", 1.0), 2).await.unwrap();
    paused.hold(false).await;
    released.input(key("Right", 0.0), 2).await.unwrap();
    for game in [&paused, &released] {
        game.step(20).await.unwrap();
    }
    assert_eq!(paused.hero_x().await, released.hero_x().await);
}

#[tokio::test]
async fn a_real_time_session_ticks_by_itself_except_when_held() {
    let (service, _store) = service(&[]).await;
    let (game, witness) = (Game::start(&service, Clock::Realtime).await, Game::start(&service, Clock::Realtime).await);
    wait_until("it ticks", async || game.tick().await > 5).await;
    assert_eq!(refusal(game.step(1).await), Code::SessionRunning);

    let (held_at, later) = (game.hold(true).await.tick, witness.tick().await + 10);
    wait_until("time has passed", async || witness.tick().await > later).await;
    assert_eq!(game.step(1).await.unwrap().tick, held_at + 1);
    game.hold(false).await;
    wait_until("it ticks again", async || game.tick().await > held_at + 5).await;
}

#[tokio::test]
async fn a_stream_acknowledges_input_without_a_tick_and_ends_with_the_session() {
    let (service, _store) = service(&[]).await;
    let game = Game::start(&service, Clock::Manual).await;
    let mut frames = game.stream().await;
    let first = next(&mut frames).await;
    assert!(first.tick == 0 && !first.draw.unwrap().items.is_empty());

    game.input(key("Right", 1.0), 7).await.unwrap();
    let acknowledgement = next(&mut frames).await;
    assert_eq!((acknowledgement.tick, acknowledgement.acknowledged), (0, 7));
    game.step(10).await.unwrap();
    let moved = next(&mut frames).await;
    assert!(moved.tick == 10 && !moved.draw.unwrap().moved_ids.is_empty());

    game.stop().await.unwrap();
    let last = next(&mut frames).await;
    assert_eq!((last.ended, last.error, frames.message().await.unwrap()), (true, None, None));
    assert_eq!(refusal(game.stop().await), Code::SessionUnknown);
}

#[tokio::test]
async fn a_slow_client_gets_the_newest_state_and_every_console_line_once() {
    let mut document: Value = serde_json::from_str(&first_game()).unwrap();
    let behavior = document["assets"].as_array_mut().unwrap().iter_mut().find(|it| it["type"] == "behavior").unwrap();
    let nodes = [json!({"id": "each", "type": "on_update"}), json!({"id": "say", "type": "log"})];
    behavior["graph"]["nodes"].as_array_mut().unwrap().extend(nodes);
    let edge = json!({"from": {"node": "each", "port": "out"}, "to": {"node": "say", "port": "in"}});
    behavior["graph"]["edges"].as_array_mut().unwrap().push(edge);

    let (service, _store) = service(&[]).await;
    let source = Source::DocumentJson(document.to_string());
    let game = Game::create(client::sessions(service.channel()), source, Clock::Manual).await.unwrap();
    let (confirm, confirmations) = tokio::sync::mpsc::unbounded_channel();
    let first = StreamRequest { id: game.id.clone(), window: 1, ..Default::default() };
    let later = tokio_stream::wrappers::UnboundedReceiverStream::new(confirmations);
    let requests = stream::iter([first]).chain(later.map(|received| StreamRequest { received, ..Default::default() }));
    let mut frames = game.sessions.clone().stream(requests).await.unwrap().into_inner();
    assert_eq!(next(&mut frames).await.tick, 0);

    for round in 1..=2 {
        for _ in 0..20 {
            game.step(1).await.unwrap();
        }
        confirm.send(round).unwrap();
        let frame = next(&mut frames).await;
        assert_eq!(frame.tick, 20 * round);
        assert!(frame.console.iter().map(|line| line.number).eq(20 * round - 19..=20 * round), "{:?}", frame.console);
    }
}

#[tokio::test]
async fn an_abandoned_session_ends_and_a_watched_one_does_not() {
    let (service, _store) = service(&["--idle-seconds", "2"]).await;
    let watched = Game::start(&service, Clock::Manual).await;
    let frames = watched.stream().await;
    let _abandoned = [Game::start(&service, Clock::Realtime).await, Game::start(&service, Clock::Manual).await];
    wait_until("only the watched one is left", async || listed(&watched.sessions).await == [&*watched.id]).await;
    drop(frames);
    wait_until("none is left", async || listed(&watched.sessions).await.is_empty()).await;
}

#[tokio::test]
async fn bad_calls_are_refused_and_leave_the_run_as_it_was() {
    let [unused_port] = free_ports();
    let (service, _store) = service(&["--max-sessions", "1", "--projects", &format!("127.0.0.1:{unused_port}")]).await;
    let sessions = client::sessions(service.channel());
    let create = async |source| refusal(Game::create(sessions.clone(), source, Clock::Manual).await.map(drop));
    assert_eq!(create(Source::DocumentJson("[1,".into())).await, Code::Parse);
    assert_eq!(create(Source::DocumentJson(r#"{"format": 1, "assets": []}"#.into())).await, Code::SceneMissing);
    assert_eq!(create(Source::ProjectId("any".into())).await, Code::ServiceUnavailable);

    let game = Game::start(&service, Clock::Manual).await;
    let visit = CreateSessionRequest { for_visitor: true, ..Default::default() };
    assert_eq!(refusal(sessions.clone().create(visit).await), Code::Busy);
    let before = game.step(3).await.unwrap();
    assert_eq!(create(Source::DocumentJson(first_game())).await, Code::Limit);
    assert_eq!(refusal(game.input(key("NoSuchKey", 1.0), 1).await), Code::KeyUnknown);
    assert_eq!(refusal(game.input(None, 2).await), Code::ParamsInvalid);
    assert_eq!(refusal(game.step(u32::MAX).await), Code::RuntimeArg);
    assert_eq!(refusal(game.get("/Nobody/position").await), Code::EntityUnknown);
    assert_eq!(game.step(0).await.unwrap(), before);
    assert_eq!(listed(&sessions).await, [game.id]);
}

#[tokio::test]
async fn a_session_starts_from_a_stored_project() {
    let studio = Studio::serve().await;
    let stored = crate::fixtures::succeed(&studio, "POST /api/projects", first_game()).await;
    let create =
        async |id: &str| Game::create(studio.sessions().await, Source::ProjectId(id.into()), Clock::Manual).await;
    assert_eq!(create(stored["id"].as_str().unwrap()).await.unwrap().tick().await, 0);
    assert_eq!(refusal(create("nobody").await.map(drop)), Code::ProjectUnknown);
}

#[tokio::test]
async fn an_unwatched_game_stops_ticking_and_makes_the_ticks_up_when_it_is_asked() {
    let (service, _store) = service(&[]).await;
    let (game, witness) = (Game::start(&service, Clock::Realtime).await, Game::start(&service, Clock::Realtime).await);
    wait_until("five seconds of ticks have passed", async || witness.tick().await > 300).await;
    let list = game.sessions.clone().list(ListSessionsRequest {}).await.unwrap().into_inner().sessions;
    assert!(list.iter().any(|session| session.id == game.id && session.tick <= 125), "{list:?}");
    assert!(game.tick().await > 200);
}

#[tokio::test]
async fn a_session_that_never_finishes_its_step_holds_up_no_other() {
    let (service, _store) = service(&[]).await;
    let (heavy, other) = (Game::start(&service, Clock::Manual).await, Game::start(&service, Clock::Realtime).await);
    tokio::select! {
        _ = heavy.step(1_000_000) => panic!("the step was too short to tell"),
        () = wait_until("the other has played for a second", async || other.tick().await > 60) => {}
    }
    heavy.stop().await.unwrap();
    check_reflection_and_shutdown(service, "pinwheel.v1.SessionService").await;
}
