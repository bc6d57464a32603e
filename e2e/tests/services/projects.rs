use crate::fixtures::{first_game, refusal, rename};
use crate::lifecycle::check_reflection_and_shutdown;
use crate::stores::Store;
use futures_util::future::join_all;
use pinwheel_kit::client::{self, Projects};
use pinwheel_model::Code;
use pinwheel_proto::create_project_request::Source;
use pinwheel_proto::*;
use serde_json::{Value, json};
use tonic::Status;

#[tokio::test]
async fn on_sqlite() {
    check_everything(&Store::folder()).await;
}

#[tokio::test]
async fn on_postgres() {
    let Some(store) = Store::postgres().await else { return };
    check_everything(&store).await;

    let service = store.start("projects", &[]).await;
    let projects = client::projects(service.channel());
    let before = list(&projects).await.unwrap();
    store.outage(&service, async { assert_eq!(refusal(list(&projects).await), Code::ServiceUnavailable) }).await;
    assert_eq!(list(&projects).await.unwrap(), before);
}

async fn check_everything(store: &Store) {
    let service = store.start("projects", &[]).await;
    let projects = client::projects(service.channel());
    documents_come_back_as_saved_until_deleted(&projects).await;
    one_of_many_racing_writers_wins(&projects).await;
    a_repeated_batch_gets_its_first_answer(&projects).await;
    bad_input_changes_nothing(&projects).await;

    replicas_that_seed_at_once_store_one_project(store).await;

    let before = list(&projects).await.unwrap();
    check_reflection_and_shutdown(service, "pinwheel.v1.ProjectService").await;
    let restarted = store.start("projects", &[]).await;
    assert_eq!(list(&client::projects(restarted.channel())).await.unwrap(), before);
}

async fn documents_come_back_as_saved_until_deleted(projects: &Projects) {
    let older = create(projects, Source::DocumentJson(first_game())).await.unwrap();
    let newer = create(projects, Source::DocumentJson(older.document_json.clone())).await.unwrap();
    assert_ne!(older.id, newer.id);
    assert_eq!(load(projects, &older.id).await.unwrap(), older);
    let ids = async || list(projects).await.unwrap().into_iter().map(|it| it.id).collect::<Vec<_>>();
    assert_eq!(ids().await, [&*newer.id, &older.id]);

    let saved = save(projects, &older, "Grüße 'x'").await.unwrap();
    assert_eq!((saved.revision, &*saved.name), (older.revision + 1, "Grüße 'x'"));
    assert_eq!(load(projects, &older.id).await.unwrap(), saved);
    assert_eq!(ids().await, [&*older.id, &newer.id]);
    assert_eq!(refusal(save(projects, &older, "Stale").await), Code::RevisionStale);

    let delete = async || projects.clone().delete(DeleteProjectRequest { id: older.id.clone() }).await;
    edit(projects, &saved, "batch", json!([])).await.unwrap();
    delete().await.unwrap();
    assert_eq!(refusal(delete().await), Code::ProjectUnknown);
    assert_eq!(refusal(save(projects, &saved, "Gone").await), Code::ProjectUnknown);
    assert_eq!(refusal(edit(projects, &saved, "batch", json!([])).await), Code::ProjectUnknown);
    assert_eq!(ids().await, [&*newer.id]);
}

async fn replicas_that_seed_at_once_store_one_project(store: &Store) {
    let replicas = [store.start("projects", &[]).await, store.start("projects", &[]).await];
    let projects = client::projects(replicas[0].channel());
    let before = list(&projects).await.unwrap().len();
    for (restore, stored) in [(false, 1), (false, 0), (true, 1)] {
        let seed = async |replica: &pinwheel_e2e::Process| {
            let request = SeedProjectRequest { example_id: "first".into(), document_json: first_game(), restore };
            client::projects(replica.channel()).seed(request).await.unwrap().into_inner()
        };
        let answers = join_all(replicas.iter().cycle().take(8).map(seed)).await;
        assert!(answers.iter().all(|answer| answer.id == answers[0].id));
        assert_eq!(answers.iter().filter(|answer| answer.created).count(), stored);
        assert_eq!(list(&projects).await.unwrap().len(), before + stored);
        projects.clone().delete(DeleteProjectRequest { id: answers[0].id.clone() }).await.ok();
    }
    assert_eq!(refusal(projects.clone().seed(SeedProjectRequest::default()).await), Code::ParamsInvalid);
}

async fn one_of_many_racing_writers_wins(projects: &Projects) {
    let base = create(projects, Source::Name("Race".into())).await.unwrap();
    let write = async |writer: usize| {
        let name = format!("Writer {writer}");
        match writer % 2 {
            0 => save(projects, &base, &name).await.map(|_| name),
            _ => edit(projects, &base, &name, json!([rename(&name)])).await.map(|_| name),
        }
    };
    let (won, lost): (Vec<_>, Vec<_>) = join_all((0..16).map(write)).await.into_iter().partition(Result::is_ok);
    assert_eq!(lost.into_iter().map(refusal).collect::<Vec<_>>(), [Code::RevisionStale; 15]);
    let stored = load(projects, &base.id).await.unwrap();
    assert_eq!((stored.revision, &stored.name), (base.revision + 1, won[0].as_ref().unwrap()));
}

async fn a_repeated_batch_gets_its_first_answer(projects: &Projects) {
    let base = create(projects, Source::Name("Batches".into())).await.unwrap();
    let add = json!([{"op": "addAsset", "id": "hero", "type": "sprite", "name": "Hero", "index": 0}]);
    for answer in join_all((0..8).map(|_| edit(projects, &base, "first", add.clone()))).await {
        assert_eq!(answer.unwrap(), base.revision + 1);
    }

    let by_hand = json!({"op": "addAsset", "id": "foe", "type": "sprite", "name": "Foe", "index": 1});
    let edits = vec![pinwheel_kit::json::to_struct(by_hand.as_object().unwrap().clone())];
    let request = ApplyEditsRequest { id: base.id.clone(), base_revision: base.revision + 1, edits, ..<_>::default() };
    assert_eq!(projects.clone().apply_edits(request).await.unwrap().into_inner().revision, base.revision + 2);

    assert_eq!(edit(projects, &base, "first", add.clone()).await.unwrap(), base.revision + 1);
    assert_eq!(refusal(edit(projects, &base, "another", add).await), Code::RevisionStale);
    let stored: Value = serde_json::from_str(&load(projects, &base.id).await.unwrap().document_json).unwrap();
    assert_eq!(
        stored["assets"].as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["Hero", "Foe", "Main", "Camera"]
    );
}

async fn bad_input_changes_nothing(projects: &Projects) {
    let base = create(projects, Source::Name("Untouched".into())).await.unwrap();
    let before = list(projects).await.unwrap();

    let half_good = json!([rename("Touched"), {"op": "remove", "id": "nobody"}]);
    assert_eq!(refusal(edit(projects, &base, "a", half_good).await), Code::IdUnknown);
    assert_eq!(refusal(edit(projects, &base, "a", json!([{"op": "dance"}])).await), Code::ParamsInvalid);
    assert_eq!(refusal(create(projects, Source::DocumentJson("{".into())).await), Code::Parse);
    let newer_format = json!({"format": 999, "assets": []}).to_string();
    assert_eq!(refusal(create(projects, Source::DocumentJson(newer_format)).await), Code::SceneVersion);
    assert_eq!(refusal(projects.clone().create(CreateProjectRequest::default()).await), Code::ParamsInvalid);
    for id in ["", "nobody", "a\0b", "' OR 1 = 1"] {
        assert_eq!(refusal(load(projects, id).await), Code::ProjectUnknown);
    }

    assert_eq!(list(projects).await.unwrap(), before);
    assert_eq!(load(projects, &base.id).await.unwrap(), base);
}

async fn list(projects: &Projects) -> Result<Vec<ProjectSummary>, Status> {
    Ok(projects.clone().list(ListProjectsRequest {}).await?.into_inner().projects)
}

async fn create(projects: &Projects, source: Source) -> Result<StoredProject, Status> {
    Ok(projects.clone().create(CreateProjectRequest { source: Some(source) }).await?.into_inner())
}

async fn load(projects: &Projects, id: &str) -> Result<StoredProject, Status> {
    Ok(projects.clone().load(LoadProjectRequest { id: id.to_owned() }).await?.into_inner())
}

async fn save(projects: &Projects, base: &StoredProject, name: &str) -> Result<StoredProject, Status> {
    let mut document: Value = serde_json::from_str(&base.document_json).unwrap();
    document["name"] = name.into();
    let request = SaveProjectRequest { id: base.id.clone(), document_json: document.to_string() };
    Ok(projects.clone().save(request).await?.into_inner())
}

async fn edit(projects: &Projects, base: &StoredProject, batch_id: &str, edits: Value) -> Result<u64, Status> {
    let (id, batch_id, edits_json) = (base.id.clone(), batch_id.to_owned(), edits.to_string());
    let request = ApplyEditsRequest { id, base_revision: base.revision, batch_id, edits: Vec::new(), edits_json };
    Ok(projects.clone().apply_edits(request).await?.into_inner().revision)
}
