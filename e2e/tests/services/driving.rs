//! Driving a run through SessionService. The rules themselves are tested in `engine/drive`.

use crate::fixtures::{first_game, key, refusal, succeed};
use crate::sessions::{Game, next, service};
use futures_util::TryStreamExt;
use pinwheel_e2e::{Process, Studio, output_of, pinwheel, wait_until, workspace_root};
use pinwheel_examples::Builder;
use pinwheel_kit::{client, json::object_to_struct};
use pinwheel_model::types::variables;
use pinwheel_model::{Code, Edit, Variable};
use pinwheel_proto::create_session_request::Source;
use pinwheel_proto::*;
use serde_json::{Value, json};

/// Calls a method on a game's session, with the fields that are given.
macro_rules! call {
    ($game:ident.$method:ident($request:ident { $($field:ident: $value:expr),* })) => {{
        #[allow(clippy::needless_update)]
        let request = $request { id: $game.id.clone(), $($field: $value.into(),)* ..Default::default() };
        $game.sessions.clone().$method(request).await.map(tonic::Response::into_inner)
    }};
}

async fn start(service: &Process, document: String, clock: Clock) -> Game {
    Game::create(client::sessions(service.channel()), Source::DocumentJson(document), clock).await.unwrap()
}

/// In each tick it adds one to a persistent variable, and logs that.
fn counter() -> Builder {
    let mut game = Builder::new("Counter");
    let save = game.asset(&variables::TYPE, "Save", &[("persistent", true.into())]);
    game.apply(Edit::declare(&save, [Variable::holding("n", 0)]));
    let source =
        "up = on_update; v = variables variables:@Save picks:n sets:n; a = add b:1; v.$n > a.a; a.result > v.$n;
                  say = log; v.$n > say.message; up > v; v > say";
    let count = game.behavior("Count", source);
    game.place(&count, None, [0.0; 2]);
    game
}

#[tokio::test]
async fn time_writes_transactions_and_snapshots_work_over_grpc_and_in_another_process() {
    let ((first, _store), (second, _other_store)) = (service(&[]).await, service(&[]).await);
    let game = start(&first, first_game(), Clock::Manual).await;
    let fresh = game.step(0).await.unwrap().hash;
    game.input(key("Right", 1.0), 0).await.unwrap();
    let half_second = call!(game.advance(AdvanceRequest { seconds: 0.51 })).unwrap();
    assert_eq!((half_second.tick, call!(game.advance(AdvanceRequest { seconds: 0.01 })).unwrap().tick), (30, 31));

    let before = call!(game.snapshot(SnapshotRequest { name: "before" })).unwrap().hash;
    let transaction = call!(game.begin(BeginRequest {})).unwrap().transaction;
    call!(game.set(WriteRequest { pointer: "/Hero/position/x", value: Some((-7.0).into()) })).unwrap();
    assert_eq!(game.hero_x().await, -7.0);
    let values = object_to_struct(json!({ "name": "Twin", "width": 3 }));
    let twin = format!("/{}", call!(game.spawn(SpawnRequest { asset: "Hero", values: values })).unwrap().handle);
    call!(game.patch(WriteRequest { pointer: "/Twin/width" })).unwrap();
    assert_eq!(game.get("/Twin/width").await.unwrap().1, 64);
    call!(game.remove(RemoveRequest { pointer: &twin })).unwrap();
    assert_eq!(refusal(game.get(&twin).await), Code::EntityStale);
    assert_eq!(
        refusal(call!(game.set(WriteRequest { pointer: "/Hero/width", value: Some("wide".into()) }))),
        Code::ComponentValue
    );
    assert_eq!(refusal(call!(game.seek(SeekRequest {}))), Code::TxnBlocked);
    assert_eq!(call!(game.rollback(Transaction { transaction: transaction })).unwrap().hash, before);
    assert_eq!(refusal(call!(game.commit(Transaction { transaction: transaction }))), Code::TxnNone);

    let file = call!(game.snapshot(SnapshotRequest {})).unwrap().file;
    let end = game.step(100).await.unwrap();
    let other = start(&second, first_game(), Clock::Manual).await;
    call!(other.restore(RestoreRequest { source: restore_request::Source::File(file) })).unwrap();
    assert_eq!(other.step(100).await.unwrap(), end);
    assert_eq!(call!(other.seek(SeekRequest { tick: 30u64 })).unwrap().hash, half_second.hash);
    assert_eq!(
        call!(game.restore(RestoreRequest { source: restore_request::Source::Name("before".into()) })).unwrap().hash,
        before
    );
    assert_eq!(call!(game.list_snapshots(ListSnapshotsRequest {})).unwrap().names, ["before"]);
    assert_eq!(call!(game.drop_snapshot(SnapshotRequest { name: "before" })).unwrap().names, [""; 0]);
    assert_ne!(call!(game.reset(ResetRequest { seed: 9u64 })).unwrap().hash, fresh);
    assert_eq!(call!(game.reset(ResetRequest { seed: 0u64 })).unwrap().hash, fresh);

    let schema =
        game.sessions.clone().describe(DescribeRequest { schema: "scenario".into() }).await.unwrap().into_inner().json;
    let printed = output_of(&mut pinwheel(&["schema", "scenario"]));
    assert_eq!(serde_json::from_str::<Value>(&schema).unwrap(), serde_json::from_str::<Value>(&printed).unwrap());
}

#[tokio::test]
async fn cancelling_ends_a_long_step_and_the_session_goes_on() {
    let (service, _store) = service(&[]).await;
    let game = start(&service, first_game(), Clock::Manual).await;
    let keep_cancelling = wait_until("the step ends", async || call!(game.cancel(CancelRequest {})).is_err());
    let stepped =
        tokio::select! { stepped = game.step(1_000_000) => stepped.unwrap(), () = keep_cancelling => unreachable!() };
    assert!(stepped.halt.as_deref() == Some("cancelled") && stepped.tick < 1_000_000, "{stepped:?}");
    assert!(game.step(1).await.unwrap().tick > stepped.tick);
}

#[tokio::test]
async fn a_seek_or_a_loop_saves_nothing_and_a_seek_repeats_no_event() {
    let (service, _store) = service(&[]).await;
    let game = start(&service, counter().project.to_json(), Clock::Manual).await;
    let (mut frames, followed) = (game.stream().await, call!(game.events(EventsRequest { follow: true })).unwrap());
    next(&mut frames).await;
    game.step(3).await.unwrap();
    assert!(next(&mut frames).await.saved_json.unwrap().contains(r#""n":3"#));
    call!(game.seek(SeekRequest { tick: 2u64 })).unwrap();
    let frame = next(&mut frames).await;
    assert_eq!(
        (frame.tick, frame.last_tick, frame.jumped, frame.saved_json, frame.console),
        (2, 3, true, None, vec![])
    );
    call!(game.r#loop(LoopRequest { ticks: 60u32 })).unwrap();
    assert_eq!(next(&mut frames).await.looped, Some(TickRange { start: 0, end: 2 }));
    game.step(3).await.unwrap();
    let frame = next(&mut frames).await;
    assert_eq!((frame.tick, frame.saved_json), (1, None));

    let kept = call!(game.events(EventsRequest { after: 2u64, kinds: ["log".to_owned()] })).unwrap();
    assert_eq!(kept.map_ok(|event| event.seq).try_collect::<Vec<_>>().await.unwrap(), [3, 6, 7, 9]);
    game.stop().await.unwrap();
    let all: Vec<_> =
        followed.map_ok(|event| format!("{}{}{}", event.seq, event.kind, event.message)).try_collect().await.unwrap();
    assert_eq!(all.join(" "), "1log1 2log2 3log3 4seek 5seek 6log1 7log2 8lap 9log1");
}

#[tokio::test]
async fn a_breakpoint_holds_a_real_time_session_from_its_first_tick() {
    let ((service, _store), project) = (service(&[]).await, counter().project);
    let add = project.assets().flat_map(|asset| asset.graph.nodes()).find(|node| node.spec.id == "add").unwrap();
    let (mut sessions, source) = (client::sessions(service.channel()), Some(Source::DocumentJson(project.to_json())));
    let request = CreateSessionRequest { source, breakpoints: vec![add.id.to_string()], ..Default::default() };
    let game = Game { id: sessions.create(request).await.unwrap().into_inner().id, sessions };
    wait_until("it is held", async || game.step(0).await.is_ok()).await;
    let stepped = game.step(50).await.unwrap();
    assert_eq!((stepped.tick, stepped.halt.as_deref()), (2, Some("breakpoint")));
    assert_eq!(pinwheel_kit::json::from_struct(stepped.breakpoint.unwrap())["inputs"], json!([["a", 1], ["b", 1]]));
}

/// The hero's colour comes from its texture and its shader.
pub async fn check_capture(studio: &Studio) {
    for (kind, name, bytes) in pinwheel_examples::find("first-game").unwrap().files {
        succeed(studio, &format!("POST /api/files/{}?name={name}", kind.as_str()), bytes).await;
    }
    let game = Game::create(studio.sessions().await, Source::DocumentJson(first_game()), Clock::Manual).await.unwrap();
    for (max_width, width) in [(0u32, 640), (320, 320)] {
        let captured = call!(game.capture(CaptureRequest { max_width: max_width })).unwrap();
        let picture = image::load_from_memory(&captured.png).unwrap().into_rgb8();
        assert_eq!([picture.dimensions(), (captured.width, captured.height)], [(width, width * 9 / 16); 2]);
        assert_eq!(picture.get_pixel(width / 2, 68 * width / 640).0, [0xff, 0x9a, 0x3c]);
    }
    game.stop().await.unwrap();
}

#[tokio::test]
async fn a_session_is_captured_and_the_grpcurl_script_builds_and_plays_a_game() {
    let studio = Studio::serve().await;
    check_capture(&studio).await;
    let dir = tempfile::tempdir().unwrap();
    let mut script = std::process::Command::new("bash");
    script.arg(workspace_root().join("docs/grpcurl-game.sh")).current_dir(dir.path());
    script.envs(studio.grpc.iter().map(|(name, address)| (format!("PINWHEEL_{}", name.to_uppercase()), address)));
    let printed = output_of(&mut script);
    assert!(printed.contains("Score at tick 120: 1\nScore at tick 10: 0\n"), "{printed}");
    let picture = image::open(dir.path().join("frame.png")).unwrap().into_rgb8();
    assert_eq!(picture.get_pixel(320 + 40, 180).0, [0xff, 0x80, 0]);
}
