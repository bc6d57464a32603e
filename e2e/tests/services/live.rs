//! Editing a session, and how its run ends.

use crate::fixtures::refusal;
use crate::sessions::{Game, next, service};
use pinwheel_e2e::Process;
use pinwheel_examples::Builder;
use pinwheel_kit::client;
use pinwheel_model::types::{sprite, variables};
use pinwheel_model::{Code, Edit, Id, Variable};
use pinwheel_proto::create_session_request::Source;
use pinwheel_proto::run_edit::Kind;
use pinwheel_proto::*;
use serde_json::json;

fn project(source: &str) -> (Builder, Id) {
    let mut game = Builder::new("Test");
    let save = game.asset(&variables::TYPE, "Save", &[("persistent", true.into())]);
    game.apply(Edit::declare(&save, [Variable::holding("best", 0)]));
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[]);
    let logic = game.behavior("Logic", source);
    game.place(&logic, Some(&hero), [0.0; 2]);
    (game, hero)
}

async fn start(service: &Process, game: &Builder, clock: Clock) -> Game {
    Game::create(client::sessions(service.channel()), Source::DocumentJson(game.project.to_json()), clock)
        .await
        .unwrap()
}

async fn edit(game: &Game, kind: Kind) -> Result<(), tonic::Status> {
    let edit = Some(RunEdit { kind: Some(kind), sequence: 0 });
    game.sessions.clone().edit(EditSessionRequest { id: game.id.clone(), edit }).await.map(drop)
}

#[tokio::test]
async fn previews_replace_each_other_and_a_gesture_is_one_step() {
    let ((service, _store), (project, hero)) =
        (service(&[]).await, project("k = on_key_down; r = restart_game; k > r"));
    let game = start(&service, &project, Clock::Manual).await;
    let set = |key: &str, value: i32| json!(Edit::set(&hero, key, value)).to_string();
    let steps = [
        (Kind::PreviewJson(set("height", 5)), [64, 5]),
        (Kind::PreviewJson(set("width", 6)), [6, 64]),
        (Kind::EditJson(set("width", 7)), [7, 64]),
        (Kind::Undo(true), [64, 64]),
        (Kind::Redo(true), [7, 64]),
        (Kind::PreviewJson(set("height", 8)), [7, 8]),
    ];
    let size = async || json!([game.get("/Hero/width").await.unwrap().1, game.get("/Hero/height").await.unwrap().1]);
    for (kind, expected) in steps {
        edit(&game, kind).await.unwrap();
        assert_eq!(size().await, json!(expected));
    }
    assert_eq!(refusal(edit(&game, Kind::EditJson(set("height", -1))).await), Code::ComponentValue);
    assert_eq!(size().await, json!([7, 64]), "a refusal ends the preview");
    assert_eq!(refusal(edit(&game, Kind::EditJson("{".into())).await), Code::Parse);
    assert_eq!(refusal(edit(&game, Kind::Redo(true)).await), Code::EditRefused);

    game.input(crate::fixtures::key("Space", 1.0), 0).await.unwrap();
    game.step(1).await.unwrap();
    assert_eq!(size().await, json!([64, 64]));
    assert_eq!(refusal(edit(&game, Kind::Undo(true)).await), Code::EntityStale);
}

#[tokio::test]
async fn stop_game_ends_the_session_with_what_was_saved_and_a_runaway_ends_no_other() {
    let (service, _store) = service(&[]).await;
    let (quitter, _) = project(
        "k = on_key_down; s = stop_game; k > s; d = on_destroy; v = variables variables:@Save picks:best sets:best; a = add b:1; v.$best > a.a; a.result > v.$best; d > v",
    );
    let saved = |best: u32| json!({ &*quitter.named("Save"): { "best": best } }).to_string();
    let mut sessions = client::sessions(service.channel());
    let request = |saved_json| CreateSessionRequest {
        source: Some(Source::DocumentJson(quitter.project.to_json())),
        saved_json,
        ..Default::default()
    };
    assert_eq!(refusal(sessions.create(request(Some("[]".into()))).await), Code::ParamsInvalid);
    let game = Game { id: sessions.create(request(Some(saved(4)))).await.unwrap().into_inner().id, sessions };
    let mut frames = game.stream().await;

    let runaway = start(&service, &project("go = on_start; l = log; go > l; l > l").0, Clock::Manual).await;
    assert_eq!(refusal(runaway.step(1).await), Code::GraphRunaway);

    game.input(crate::fixtures::key("Space", 1.0), 0).await.unwrap();
    let mut last_saved = None;
    let last = loop {
        let frame = next(&mut frames).await;
        last_saved = frame.saved_json.clone().or(last_saved);
        if frame.ended {
            break frame;
        }
    };
    assert_eq!((last.error, last_saved), (None, Some(saved(5))));
}

#[tokio::test]
async fn an_edit_to_an_asset_undoes_after_an_object_that_it_touched_has_gone() {
    let (service, _store) = service(&[]).await;
    let (project, _) = project(
        "var age:0; up = on_update; v = variables picks:age sets:age $age:1; up > v; k = on_key_down; d = destroy; k > d",
    );
    let (game, logic) = (start(&service, &project, Clock::Manual).await, project.named("Logic"));
    game.step(1).await.unwrap();
    edit(
        &game,
        Kind::EditJson(json!(Edit::RemoveVariable { id: logic.clone(), path: vec!["age".into()] }).to_string()),
    )
    .await
    .unwrap();
    game.input(crate::fixtures::key("Space", 1.0), 0).await.unwrap();
    game.step(1).await.unwrap();
    edit(&game, Kind::Undo(true)).await.unwrap();
    edit(&game, Kind::EditJson(json!(Edit::set(&logic, "age", 5)).to_string())).await.unwrap();
}
