//! Saves, uploads and play go on without a pause while one process after another is killed.

use crate::fixtures::{first_game, get, key, large_game, mark, marks, path_of, png, succeed};
use crate::sessions::Game;
use crate::stores::Store;
use futures_util::future::join_all;
use pinwheel_e2e::{Studio, wait_for, wait_until};
use pinwheel_proto::{Clock, create_session_request::Source};
use serde_json::{Value, json};
use std::cell::Cell;
use std::ops::Range;

#[tokio::test]
async fn nothing_acknowledged_is_lost_on_sqlite() {
    let studio = Studio::serve().await;
    check_nothing_is_lost(&studio, async |work| kill_each_process(&studio, work).await).await;
}

#[tokio::test]
async fn nothing_acknowledged_is_lost_on_postgres_and_redis() {
    let (Some(postgres), Some(redis)) = tokio::join!(Store::postgres(), Store::redis()) else { return };
    let studio =
        Studio::serve_with(&[("PINWHEEL_DATABASE_URL", postgres.url()), ("PINWHEEL_REDIS_URL", redis.url())]).await;
    check_nothing_is_lost(&studio, async |work| {
        kill_each_process(&studio, work).await;
        postgres.kill().await;
        postgres.revive().await;
        work.goes_on().await;
        redis.kill().await;
        work.goes_on_for(0..PLAYER).await;
        redis.revive().await;
        work.goes_on().await;
    })
    .await;
}

async fn kill_each_process(studio: &Studio, work: &Work) {
    for name in ["projects", "assets", "sessions", "shaders", "gateway", "projects"] {
        work.goes_on().await;
        studio.kill(name).await;
    }
    work.goes_on().await;
}

/// The client that plays. It alone waits while Redis is away.
const PLAYER: usize = 4;

#[derive(Default)]
struct Work {
    /// By each of the five clients.
    acknowledged: [Cell<usize>; 5],
    failures: Cell<usize>,
    is_over: Cell<bool>,
}

impl Work {
    async fn goes_on(&self) {
        self.goes_on_for(0..self.acknowledged.len()).await;
    }

    async fn goes_on_for(&self, clients: Range<usize>) {
        let before = self.acknowledged.clone();
        let has_more = |client: usize| self.acknowledged[client].get() > before[client].get() + 2;
        wait_until("the clients are answered again", async || clients.clone().all(has_more)).await;
    }

    /// Takes one numbered step after another, and answers how many.
    async fn repeat(&self, client: usize, mut step: impl AsyncFnMut(usize)) -> usize {
        let count = &self.acknowledged[client];
        while !self.is_over.get() {
            step(count.get()).await;
            count.set(count.get() + 1);
        }
        count.get()
    }

    /// Sends a request until it gets an answer other than an outage.
    async fn insist(&self, request: reqwest::RequestBuilder) -> (u16, Value) {
        wait_for("the request is answered", async || {
            let answer = async {
                let response = request.try_clone().unwrap().send().await.ok().filter(|it| it.status() != 503)?;
                Some((response.status().as_u16(), response.json().await.ok()?))
            };
            let answer = answer.await;
            self.failures.set(self.failures.get() + usize::from(answer.is_none()));
            answer
        })
        .await
    }
}

async fn check_nothing_is_lost(studio: &Studio, trouble: impl AsyncFnOnce(&Work)) {
    let (work, url) = (Work::default(), |path: &str| format!("{}{path}", studio.url));
    let sources = [json!({"name": "Small"}).to_string(), large_game(), json!({"name": "Whole"}).to_string()];
    let projects = join_all(sources.map(|source| succeed(studio, "POST /api/projects", source))).await;
    let name = |step: usize| format!("mark{step}");
    let picture = |step: usize| png(40 + step as u32 % 50, 40 + step as u32 / 50);

    let editing = async |client: usize| {
        let edits = url(&format!("{}/edits", path_of(&projects[client])));
        work.repeat(client, async |step| {
            let batch = json!({"baseRevision": step + 1, "batchId": name(step), "edits": [mark(&name(step))]});
            assert_eq!(work.insist(studio.http.post(&edits).json(&batch)).await, (200, json!({"revision": step + 2})));
        })
        .await
    };
    let mut whole = projects[2].clone();
    let saving = work.repeat(2, async |step| {
        whole["revision"] = json!(step + 1);
        whole["assets"].as_array_mut().unwrap().push(json!({"id": name(step), "type": "sprite", "name": name(step)}));
        let failures = work.failures.get();
        let (status, answer) = work.insist(studio.http.put(url(&path_of(&whole))).json(&whole)).await;
        // A save whose answer was lost may have landed.
        assert!(status == 200 || status == 409 && work.failures.get() > failures, "{answer}");
    });
    let mut files = Vec::new();
    let uploading = work.repeat(3, async |step| {
        let (status, answer) = work.insist(studio.http.post(url("/api/files/textures")).body(picture(step))).await;
        assert_eq!(status, 200, "{answer}");
        files.push(format!("/api/files/textures/{}", answer["file"].as_str().unwrap()));
    });
    let game = Game::create(studio.sessions().await, Source::DocumentJson(first_game()), Clock::Manual).await.unwrap();
    let mut presses = Vec::new();
    let playing = work.repeat(PLAYER, async |step| {
        let (way, value) = (["Right", "Left"][step / 2 % 2], [1.0, 0.0][step % 2]);
        let tick = wait_for("the key is taken", async || game.input(key(way, value), 0).await.ok()).await.tick;
        presses.push(format!(r#"{{"tick":{tick},"key":"{way}""#));
        wait_until("the game steps", async || game.step(1).await.is_ok()).await;
    });
    let troubling = async {
        trouble(&work).await;
        work.is_over.set(true);
    };
    let (small, large, saves, uploads, steps, ()) =
        tokio::join!(editing(0), editing(1), saving, uploading, playing, troubling);

    studio.wait_until_ready().await;
    assert!(work.failures.get() > 0, "no request met an outage");
    assert!(game.moment().await.0 >= steps as u64);
    let log = game.log().await;
    presses.iter().for_each(|press| assert!(log.contains(press), "{press} is not in the log"));
    game.check_against_a_replay().await;
    for (project, steps) in projects.iter().zip([small, large, saves]) {
        let stored = succeed(studio, &format!("GET {}", path_of(project)), "").await;
        assert_eq!((marks(&stored), &stored["revision"]), (Vec::from_iter((0..steps).map(name)), &json!(steps + 1)));
    }
    assert_eq!(succeed(studio, "GET /api/files/textures", "").await.as_array().unwrap().len(), uploads);
    for (step, path) in files.iter().enumerate() {
        assert!(get(studio, path).await.bytes().await.unwrap() == picture(step), "{path}");
        image::load_from_memory(&get(studio, &format!("{path}?normalised=true")).await.bytes().await.unwrap()).unwrap();
    }
}
