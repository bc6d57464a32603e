//! Sessions with scripts, each in a worker process.

use crate::fixtures::{call, refusal, succeed};
use futures_util::{StreamExt, stream};
use pinwheel_e2e::{Studio, wait_until};
use pinwheel_examples::Builder;
use pinwheel_kit::{client, json::from_proto};
use pinwheel_model::{Code, types::sprite};
use pinwheel_proto::{create_session_request::Source, *};
use serde_json::{Value, json};

pub async fn start(sessions: &mut client::Sessions, source: &str, clock: Clock) -> Result<String, tonic::Status> {
    let mut game = Builder::new("Test");
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[]);
    game.object(&sprite::TYPE, "Rock", None, [0.0; 2], &[]);
    game.script("Logic", "", source);
    game.attach("Logic", Some(&hero), "");
    let request = CreateSessionRequest {
        source: Some(Source::DocumentJson(game.project.to_json())),
        clock: clock.into(),
        ..Default::default()
    };
    Ok(sessions.create(request).await?.into_inner().id)
}

pub async fn evaluate(
    sessions: &mut client::Sessions,
    id: &str,
    object: &str,
    code: &str,
) -> Result<Value, tonic::Status> {
    let request = EvaluateRequest { id: id.into(), object: object.into(), code: code.into() };
    Ok(from_proto(sessions.evaluate(request).await?.into_inner().value.unwrap()))
}

pub const COUNTER: &str = "function update() self.count = (self.count or 0) + 1 end function twice(n) return 2 * n end";

#[tokio::test]
async fn a_snippet_runs_in_a_script_and_what_it_changes_is_replayed() {
    let studio = Studio::serve().await;
    let sessions = &mut studio.sessions().await;
    let id = start(sessions, COUNTER, Clock::Manual).await.unwrap();
    let step = |ticks| StepRequest { id: id.clone(), ticks: Some(ticks) };
    sessions.step(step(3)).await.unwrap();
    let read = evaluate(sessions, &id, "Hero", "{ n = twice(self.count), name = tostring(entity) }").await;
    assert_eq!(read.unwrap(), json!({ "n": 6, "name": "Hero" }));
    let refusals = [
        ("Rock", "1", Code::ComponentMissing),
        ("Nobody", "1", Code::EntityUnknown),
        ("Hero", "1 +", Code::ScriptLoad),
        ("Hero", "while true do end", Code::ScriptBudget),
        (
            "Logic",
            "scratch = 100 self.count = scratch Entity.destroy(Entity.find_by_name('Rock')) error('late')",
            Code::ScriptRuntime,
        ),
    ];
    for (object, code, expected) in refusals {
        assert_eq!(refusal(evaluate(sessions, &id, object, code).await), expected, "{code}");
    }
    let end = sessions.step(step(2)).await.unwrap().into_inner();
    assert_eq!(
        evaluate(sessions, &id, "Hero", "{ self.count, scratch == nil, Time.get_unix() < 1 }").await.unwrap(),
        json!([102, true, true])
    );
    let log = sessions.record(RecordRequest { id: id.clone() }).await.unwrap().into_inner().input_log;
    assert!(log.lines().count() == 1 && log.starts_with(r#"{"tick":3,"evaluate":"scratch"#), "{log}");

    let seek = |tick| SeekRequest { id: id.clone(), tick, sequence: 0 };
    sessions.seek(seek(1)).await.unwrap();
    assert_eq!(evaluate(sessions, &id, "Hero", "self.count").await.unwrap(), 1);
    assert_eq!(sessions.seek(seek(5)).await.unwrap().into_inner().hash, end.hash);
    assert_eq!(sessions.list(ListSessionsRequest {}).await.unwrap().into_inner().sessions[0].tick, 5);
    sessions.stop(StopRequest { id: id.clone() }).await.unwrap();
    assert_eq!(refusal(sessions.step(step(1)).await), Code::SessionUnknown);
    assert_eq!(sessions.list(ListSessionsRequest {}).await.unwrap().into_inner().sessions, []);

    let dated = start(sessions, "function init() Time.get_unix() end", Clock::Realtime).await.unwrap();
    assert_eq!(evaluate(sessions, &dated, "Hero", "Time.get_unix() > 1.7e9").await.unwrap(), true);
    assert_eq!(refusal(start(sessions, "function (", Clock::Manual).await), Code::ScriptLoad);
}

#[tokio::test]
async fn a_script_that_cannot_be_interrupted_ends_its_own_session_while_another_goes_on() {
    const STUCK: &str = "function on_key_down()
        local long = string.rep('x', 8e6)
        local words = table.create(2e5, long .. 'a')
        table.move(table.create(1e5, long .. 'b'), 1, 1e5, 1, words)
        table.sort(words)
    end";
    let studio = Studio::serve_with(&[("PINWHEEL_SCRIPT_SECONDS", "3")]).await;
    let sessions = &mut studio.sessions().await;
    let (other, id) = (
        start(sessions, COUNTER, Clock::Manual).await.unwrap(),
        start(sessions, STUCK, Clock::Realtime).await.unwrap(),
    );
    let first = StreamRequest { id: id.clone(), ..Default::default() };
    let frames = sessions.stream(stream::iter([first]).chain(stream::pending())).await.unwrap().into_inner();
    sessions
        .input(InputRequest { id: id.clone(), input: crate::fixtures::key("Space", 1.0), sequence: 0 })
        .await
        .unwrap();
    sessions.step(StepRequest { id: other.clone(), ticks: Some(600) }).await.unwrap();

    let last = frames.collect::<Vec<_>>().await.pop().unwrap().unwrap();
    assert_eq!((last.ended, last.error.unwrap().code), (true, "E_SCRIPT_BUDGET".into()));
    assert_eq!(evaluate(sessions, &other, "Hero", "self.count").await.unwrap(), 600);
    wait_until("only one is listed", async || {
        sessions.list(ListSessionsRequest {}).await.unwrap().into_inner().sessions.len() == 1
    })
    .await;
}

#[tokio::test]
async fn a_worker_has_a_memory_cap_and_counts_toward_the_sessions() {
    let studio = Studio::serve_with(&[("PINWHEEL_SCRIPT_MEGABYTES", "400"), ("PINWHEEL_MAX_SESSIONS", "1")]).await;
    let sessions = &mut studio.sessions().await;
    let hog = "function update() local text = string.rep('x', 6e4) for _ = 1, 500 do Entity.spawn('Rock').tags = text end end";
    let id = start(sessions, hog, Clock::Manual).await.unwrap();
    assert_eq!(refusal(start(sessions, COUNTER, Clock::Manual).await), Code::Limit);
    assert_eq!(refusal(sessions.step(StepRequest { id, ticks: Some(30) }).await), Code::ScriptMemory);
    wait_until("there is room again", async || start(sessions, COUNTER, Clock::Manual).await.is_ok()).await;
}

#[tokio::test]
async fn a_text_is_checked_without_being_run() {
    let studio = Studio::serve().await;
    let check =
        async |source: &str| succeed(&studio, "POST /api/scripts/check", json!({ "source": source }).to_string()).await;
    assert_eq!(check("while true do end").await, json!({ "line": null, "message": null }));
    assert_eq!(check("\nlocal = 1").await["line"], 2);
    assert_eq!(check(&"(".repeat(100_000)).await["line"], 1);
    assert_eq!(call(&studio, "POST /api/scripts/check", "{}").await.0, 400);
}
