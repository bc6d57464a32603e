//! Many games of Arena at once: played, then held, then abandoned.

use crate::player::{Player, frame_in};
use crate::rounded;
use crate::usage::Processes;
use futures_util::future::join_all;
use pinwheel_e2e::Studio;
use pinwheel_proto::{CreateSessionRequest, Input, PlayInput, create_session_request::Source, input, play_request};
use pinwheel_runtime::TICK_SECONDS;
use serde_json::{Value as Json, json};
use std::time::{Duration, Instant};

const COUNT: u64 = 100;
const DEFAULT_SECONDS: u64 = 300;
/// A client walks, shoots, and starts again once it has lost. One of these keys goes down or up six times a second.
const KEYS: [&str; 9] = ["Enter", "W", "Right", "A", "Up", "S", "Left", "D", "Down"];
const FRAMES_PER_KEY: u64 = 10;
const WARM_UP: Duration = Duration::from_secs(2);
const SETTLING: Duration = Duration::from_secs(3);
const RESTING: Duration = Duration::from_secs(5);

pub async fn sessions() -> Json {
    let seconds = std::env::var("PINWHEEL_BENCH_SECONDS")
        .map_or(DEFAULT_SECONDS, |text| text.parse().expect("PINWHEEL_BENCH_SECONDS is a whole number"));
    let (studio, arena) = (Studio::serve().await, pinwheel_examples::find("arena").unwrap());
    studio.store(&arena).await;
    let (server, document) = (Processes::serving_games(&studio).await, arena.project.to_json());

    // What the first game loads, all share.
    Client::start(&studio, &document, 0).await.play_for(WARM_UP).await;
    let empty_bytes = server.resident_bytes();
    let mut clients = Vec::new();
    for seed in 0..COUNT {
        clients.push(Client::start(&studio, &document, seed).await);
    }
    clients = all_play(clients, WARM_UP).await;

    let (before, driver) = (Metrics::of(&studio).await, Processes::this());
    let playing = Duration::from_secs(seconds);
    let (frames_before, driver_before) = (clients.iter().map(|it| it.frames).sum::<u64>(), driver.processor_seconds());
    let cores = server.cores_during(async { clients = all_play(std::mem::take(&mut clients), playing).await }).await;
    let driver_cores = (driver.processor_seconds() - driver_before) / seconds as f64;
    let frames = clients.iter().map(|client| client.frames).sum::<u64>() - frames_before;
    let after = Metrics::of(&studio).await;
    let (grown, history) = (server.resident_bytes() - empty_bytes, after.value("pinwheel_session_history_bytes"));
    let gained = |name: &str| after.value(name) - before.value(name);
    let ticks = gained("pinwheel_session_tick_lateness_seconds_count");
    let punctual = gained(after.bucket_within("pinwheel_session_tick_lateness_seconds", TICK_SECONDS));

    join_all(clients.iter_mut().map(Client::hold)).await;
    let held = cores_at_rest(&server).await;
    for client in &mut clients {
        client.player.send(play_request::Kind::Hold(false)).await;
    }
    drop(clients);
    let disconnected = cores_at_rest(&server).await;
    for seed in 0..COUNT {
        let request =
            CreateSessionRequest { source: Some(Source::DocumentJson(document.clone())), seed, ..<_>::default() };
        studio.sessions().await.create(request).await.unwrap();
    }
    let unwatched = cores_at_rest(&server).await;

    let megabytes_each = |bytes: f64| rounded(bytes / COUNT as f64 / 1e6);
    let per_second_each = |count: f64| rounded(count / (COUNT * seconds) as f64);
    json!({
        "count": COUNT,
        "seconds": seconds,
        "percentUnderOneTickLate": rounded(100.0 * punctual / ticks),
        "meanLatenessMs": rounded(1000.0 * gained("pinwheel_session_tick_lateness_seconds_sum") / ticks),
        "meanTickMs": rounded(1000.0 * gained("pinwheel_session_tick_seconds_sum") / ticks),
        "ticksPerSecond": per_second_each(ticks),
        "framesPerSecond": per_second_each(frames as f64),
        "megabytesEach": megabytes_each(grown - history),
        "historyMegabytesEach": megabytes_each(history),
        "cores": {
            "playing": rounded(cores),
            "clients": rounded(driver_cores),
            "held": held,
            "disconnected": disconnected,
            "neverWatched": unwatched,
        },
    })
}

async fn all_play(clients: Vec<Client>, duration: Duration) -> Vec<Client> {
    let tasks = clients.into_iter().map(|client| tokio::spawn(client.play_for(duration)));
    join_all(tasks).await.into_iter().map(Result::unwrap).collect()
}

async fn cores_at_rest(server: &Processes) -> f64 {
    tokio::time::sleep(SETTLING).await;
    rounded(server.cores_during(tokio::time::sleep(RESTING)).await)
}

struct Client {
    player: Player,
    seed: u64,
    frames: u64,
    sent: u64,
    is_down: [bool; KEYS.len()],
}

impl Client {
    async fn start(studio: &Studio, document: &str, seed: u64) -> Self {
        let mut player = Player::start(studio, document.to_owned(), seed).await;
        player.frame_where(|_| true).await;
        Self { player, seed, frames: 0, sent: 0, is_down: Default::default() }
    }

    async fn play_for(mut self, duration: Duration) -> Self {
        let end = Instant::now() + duration;
        while Instant::now() < end {
            let reply = self.player.reply().await;
            self.frames += 1;
            if (self.frames + self.seed).is_multiple_of(FRAMES_PER_KEY) {
                assert!(frame_in(&reply).is_some_and(|frame| !frame.ended));
                self.change_a_key().await;
            }
        }
        self
    }

    async fn change_a_key(&mut self) {
        let index = self.sent as usize % KEYS.len();
        self.is_down[index] ^= true;
        self.sent += 1;
        let (kind, value) = (Some(input::Kind::Key(KEYS[index].into())), self.is_down[index].into());
        let input = PlayInput { sequence: self.sent, input: Some(Input { kind, value, ..<_>::default() }) };
        self.player.send(play_request::Kind::Input(input)).await;
    }

    async fn hold(&mut self) {
        self.player.send(play_request::Kind::Hold(true)).await;
        assert_eq!(self.player.frame_where(|frame| frame.held).await.acknowledged, self.sent, "keys were lost");
    }
}

/// The sessions service's, in Prometheus's text format.
struct Metrics(String);

impl Metrics {
    async fn of(studio: &Studio) -> Self {
        let answer = studio.http.get(format!("http://{}/metrics", studio.grpc["sessions"])).send().await.unwrap();
        Self(answer.text().await.unwrap())
    }

    fn samples(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0
            .lines()
            .filter_map(|line| line.rsplit_once(' ').and_then(|(name, value)| Some((name, value.parse().ok()?))))
    }

    fn value(&self, name: &str) -> f64 {
        self.samples().find(|(own, _)| *own == name).unwrap_or_else(|| panic!("there is no metric {name}")).1
    }

    /// The full name of a histogram's widest bucket that ends at `limit` or before, give or take rounding.
    fn bucket_within(&self, histogram: &str, limit: f64) -> &str {
        let bound = |name: &str| name.strip_prefix(histogram)?.split('"').nth(1)?.parse::<f64>().ok();
        let names = self.samples().map(|(name, _)| name);
        names.filter(|name| bound(name).is_some_and(|bound| bound < limit * 1.005)).last().expect("there is a bucket")
    }
}
