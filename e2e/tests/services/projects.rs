use crate::fixtures::{first_game, large_game, mark, marks, refusal, rename};
use crate::history;
use crate::lifecycle::check_reflection_and_shutdown;
use crate::stores::Store;
use futures_util::future::join_all;
use pinwheel_e2e::{Process, wait_until};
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
    let mut latecomer = None;
    let meanwhile = async {
        let flags = ["service", "projects", "--supervised", "--listen", "127.0.0.1:0", "--database-url", store.url()];
        let started = latecomer.insert(Process::start(pinwheel_e2e::pinwheel(&flags)).await);
        let replicas = [projects.clone(), client::projects(started.channel())];
        for answer in join_all(replicas.iter().map(list)).await {
            assert_eq!(refusal(answer), Code::ServiceUnavailable);
        }
    };
    store.outage(&service, meanwhile).await;
    assert_eq!(list(&projects).await.unwrap(), before);
    let latecomer = latecomer.unwrap();
    wait_until("a replica that started meanwhile serves", async || client::is_serving(latecomer.channel()).await).await;
    assert_eq!(list(&client::projects(latecomer.channel())).await.unwrap(), before);
}

async fn check_everything(store: &Store) {
    // Both migrate the new database at once.
    let (service, replica) = tokio::join!(store.start("projects", &[]), store.start("projects", &[]));
    let replicas = [&service, &replica].map(|it| client::projects(it.channel()));
    let projects = replicas[0].clone();
    documents_come_back_as_saved_until_deleted(&projects).await;
    one_of_many_racing_writers_wins(&projects).await;
    a_repeated_batch_gets_its_first_answer(&projects).await;
    bad_input_changes_nothing(&projects).await;
    history::history_is_thinned_but_for_names_and_restoring_loses_nothing(&projects).await;
    history::the_bin_keeps_a_project_with_its_history_and_link_until_it_is_purged(&projects).await;
    history::a_link_lasts_until_it_is_revoked(&projects).await;

    replicas_that_seed_at_once_store_one_project(&replicas).await;
    twenty_writers_lose_no_acknowledged_edit(&replicas).await;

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

async fn replicas_that_seed_at_once_store_one_project(replicas: &[Projects]) {
    let projects = replicas[0].clone();
    let before = list(&projects).await.unwrap().len();
    for (restore, stored) in [(false, 1), (false, 0), (true, 1)] {
        let seed = async |replica: &Projects| {
            let request = SeedProjectRequest { example_id: "first".into(), document_json: first_game(), restore };
            replica.clone().seed(request).await.unwrap().into_inner()
        };
        let answers = join_all(replicas.iter().cycle().take(8).map(seed)).await;
        assert!(answers.iter().all(|answer| answer.id == answers[0].id));
        assert_eq!(answers.iter().filter(|answer| answer.created).count(), stored);
        assert_eq!(list(&projects).await.unwrap().len(), before + stored);
        projects.clone().delete(DeleteProjectRequest { id: answers[0].id.clone() }).await.ok();
    }
    assert_eq!(refusal(projects.clone().seed(SeedProjectRequest::default()).await), Code::ParamsInvalid);
}

async fn twenty_writers_lose_no_acknowledged_edit(replicas: &[Projects]) {
    let base = create(&replicas[0], Source::DocumentJson(large_game())).await.unwrap();
    let write = async |writer: usize| {
        let (projects, mut acknowledged) = (&replicas[writer % 2], Vec::new());
        for name in (0..2).map(|turn| format!("writer{writer}-{turn}")) {
            let revision = loop {
                let head = list(projects).await.unwrap().into_iter().find(|it| it.id == base.id).unwrap();
                let seen = StoredProject { id: head.id, revision: head.revision, ..<_>::default() };
                match edit(projects, &seen, &name, json!([mark(&name)])).await {
                    Ok(revision) => break revision,
                    lost => assert_eq!(refusal(lost), Code::RevisionStale),
                }
            };
            acknowledged.push((revision, name));
        }
        acknowledged
    };
    let mut acknowledged = join_all((0..20).map(write)).await.concat();
    acknowledged.sort();
    let (revisions, names): (Vec<_>, Vec<_>) = acknowledged.into_iter().unzip();
    assert_eq!(revisions, Vec::from_iter(2..=41));
    for projects in replicas {
        let stored: Value = load(projects, &base.id).await.unwrap().document_json.parse().unwrap();
        assert_eq!((&stored["revision"], &marks(&stored)), (&json!(41), &names));
    }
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
    assert_eq!(refusal(edit(projects, &base, "a", half_good.clone()).await), Code::IdUnknown);
    assert_eq!(refusal(edit(projects, &base, "a", json!([{"op": "dance"}])).await), Code::ParamsInvalid);
    assert_eq!(refusal(create(projects, Source::DocumentJson("{".into())).await), Code::Parse);
    for length in [0, 1, base.document_json.len() / 2, base.document_json.len() - 2] {
        let cut_off = SaveProjectRequest { id: base.id.clone(), document_json: base.document_json[..length].into() };
        assert_eq!(refusal(projects.clone().save(cut_off).await), Code::Parse);
    }
    let newer_format = json!({"format": 999, "assets": []}).to_string();
    assert_eq!(refusal(create(projects, Source::DocumentJson(newer_format)).await), Code::SceneVersion);
    assert_eq!(refusal(projects.clone().create(CreateProjectRequest::default()).await), Code::ParamsInvalid);
    for id in ["", "nobody", "a\0b", "' OR 1 = 1"] {
        assert_eq!(refusal(load(projects, id).await), Code::ProjectUnknown);
    }

    assert_eq!(list(projects).await.unwrap(), before);
    assert_eq!(load(projects, &base.id).await.unwrap(), base);
    // No part of a refused batch may ride along with the next.
    edit(projects, &base, "a", half_good).await.unwrap_err();
    edit(projects, &base, "a", json!([])).await.unwrap();
    let unchanged = base.document_json.replace("\"revision\": 1,", "\"revision\": 2,");
    assert_eq!(load(projects, &base.id).await.unwrap().document_json, unchanged);
}

pub async fn list(projects: &Projects) -> Result<Vec<ProjectSummary>, Status> {
    Ok(projects.clone().list(ListProjectsRequest {}).await?.into_inner().projects)
}

pub async fn create(projects: &Projects, source: Source) -> Result<StoredProject, Status> {
    Ok(projects.clone().create(CreateProjectRequest { source: Some(source) }).await?.into_inner())
}

pub async fn load(projects: &Projects, id: &str) -> Result<StoredProject, Status> {
    Ok(projects.clone().load(LoadProjectRequest { id: id.to_owned() }).await?.into_inner())
}

pub async fn save(projects: &Projects, base: &StoredProject, name: &str) -> Result<StoredProject, Status> {
    let mut document: Value = serde_json::from_str(&base.document_json).unwrap();
    document["name"] = name.into();
    let request = SaveProjectRequest { id: base.id.clone(), document_json: document.to_string() };
    Ok(projects.clone().save(request).await?.into_inner())
}

pub async fn edit(projects: &Projects, base: &StoredProject, batch_id: &str, edits: Value) -> Result<u64, Status> {
    let (id, batch_id, edits_json) = (base.id.clone(), batch_id.to_owned(), edits.to_string());
    let request = ApplyEditsRequest { id, base_revision: base.revision, batch_id, edits: Vec::new(), edits_json };
    Ok(projects.clone().apply_edits(request).await?.into_inner().revision)
}
