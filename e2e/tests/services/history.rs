//! Revisions, the bin and play links. `projects.rs` runs the gRPC checks on each database.

use crate::fixtures::{call, get, path_of, refusal, rename, succeed};
use crate::projects::{create, edit, list, load, save};
use pinwheel_e2e::Studio;
use pinwheel_kit::client::Projects;
use pinwheel_model::Code;
use pinwheel_proto::create_project_request::Source;
use pinwheel_proto::*;
use serde_json::{Value, json};
use tonic::Status;

const AWKWARD: &str = "<b>Rob's</b> \"$1\"; -- %s é";

pub async fn history_is_thinned_but_for_names_and_restoring_loses_nothing(projects: &Projects) {
    let first = create(projects, Source::Name("Take 1".into())).await.unwrap();
    let (id, mut client) = (&first.id, projects.clone());
    let which = |revision| RevisionRequest { id: id.clone(), revision };
    assert_eq!(revisions(projects, id).await.unwrap(), [(1, String::new())]);
    assert_eq!(name(projects, id, 1, &format!(" {AWKWARD} ")).await.unwrap().name, AWKWARD);

    let mut latest = first.clone();
    for take in 2..=30 {
        latest.revision = edit(projects, &latest, "", json!([rename(&format!("Take {take}"))])).await.unwrap();
    }
    let listed = revisions(projects, id).await.unwrap();
    let numbers = Vec::from_iter(listed.iter().map(|it| it.0));
    assert_eq!((&numbers[..11], listed.last().unwrap()), (&*Vec::from_iter((20..=30).rev()), &(1, AWKWARD.into())));
    let thinned = (2..20).find(|revision| !numbers.contains(revision)).expect("nothing was thinned out");
    for revision in [0, thinned, 31, u64::MAX] {
        assert_eq!(refusal(client.load_revision(which(revision)).await), Code::RevisionUnknown);
        assert_eq!(refusal(client.restore_revision(which(revision)).await), Code::RevisionUnknown);
        assert_eq!(refusal(name(projects, id, revision, "Gone").await), Code::RevisionUnknown);
    }
    for bad in ["two\nlines", "a\0b", &"é".repeat(101)] {
        assert_eq!(refusal(name(projects, id, 30, bad).await), Code::ParamsInvalid);
    }

    let replaced = load(projects, id).await.unwrap();
    assert_eq!(client.load_revision(which(1)).await.unwrap().into_inner(), first);
    let restored = client.restore_revision(which(1)).await.unwrap().into_inner();
    assert_eq!(restored.document_json, first.document_json.replace("\"revision\": 1,", "\"revision\": 31,"));
    assert_eq!(load(projects, id).await.unwrap(), restored);
    assert_eq!(client.load_revision(which(30)).await.unwrap().into_inner(), replaced);
    assert_eq!(refusal(save(projects, &replaced, "Late").await), Code::RevisionStale);

    let mut latest = restored;
    for _ in 1..100 {
        name(projects, id, latest.revision, "Kept").await.unwrap();
        latest.revision = edit(projects, &latest, "", json!([])).await.unwrap();
    }
    assert_eq!(refusal(name(projects, id, latest.revision, "One too many").await), Code::Limit);
    name(projects, id, 1, "").await.unwrap();
    name(projects, id, latest.revision, "Room again").await.unwrap();
    assert_eq!(revisions(projects, id).await.unwrap().iter().filter(|it| !it.1.is_empty()).count(), 100);
}

pub async fn the_bin_keeps_a_project_with_its_history_and_link_until_it_is_purged(projects: &Projects) {
    let first = create(projects, Source::Name(AWKWARD.into())).await.unwrap();
    let saved = save(projects, &first, AWKWARD).await.unwrap();
    let (id, mut client) = (&first.id, projects.clone());
    let (link, history) = (share(projects, id, true).await.unwrap(), revisions(projects, id).await.unwrap());
    let binned = || BinRequest { id: id.clone() };
    let in_bin = async || {
        let bin = projects.clone().list_bin(ListBinRequest {}).await.unwrap().into_inner().projects;
        bin.into_iter().find(|it| it.id == *id).map(|it| it.name)
    };
    assert_eq!(refusal(client.purge(binned()).await), Code::ProjectUnknown, "it is not in the bin yet");

    client.delete(DeleteProjectRequest { id: id.clone() }).await.unwrap();
    assert_eq!(in_bin().await.as_deref(), Some(AWKWARD));
    let first_revision = RevisionRequest { id: id.clone(), revision: 1 };
    let refusals = [
        refusal(load(projects, id).await),
        refusal(revisions(projects, id).await),
        refusal(name(projects, id, 1, "Binned").await),
        refusal(client.load_revision(first_revision.clone()).await),
        refusal(client.restore_revision(first_revision).await),
        refusal(share(projects, id, false).await),
        refusal(client.get_play_link(GetPlayLinkRequest { id: id.clone() }).await),
        refusal(client.resolve_play_link(link.clone()).await),
    ];
    assert_eq!(refusals, [Code::ProjectUnknown; 8]);

    client.undelete(binned()).await.unwrap();
    assert_eq!((in_bin().await, &list(projects).await.unwrap()[0].id), (None, id));
    assert_eq!(client.resolve_play_link(link).await.unwrap().into_inner(), saved);
    assert_eq!(revisions(projects, id).await.unwrap(), history);

    client.delete(DeleteProjectRequest { id: id.clone() }).await.unwrap();
    client.purge(binned()).await.unwrap();
    assert_eq!((in_bin().await, refusal(client.undelete(binned()).await)), (None, Code::ProjectUnknown));
}

pub async fn a_link_lasts_until_it_is_revoked(projects: &Projects) {
    let project = create(projects, Source::Name("Shared".into())).await.unwrap();
    let (id, mut client) = (&project.id, projects.clone());
    let current = async || projects.clone().get_play_link(GetPlayLinkRequest { id: id.clone() }).await.unwrap();
    assert_eq!(current().await.into_inner().secret, "");

    let links = futures_util::future::try_join_all((0..4).map(|_| share(projects, id, true))).await.unwrap();
    let link = current().await.into_inner();
    assert!(link.secret.len() == 32 && links.iter().all(|it| *it == link), "{links:?}");
    assert_eq!(client.resolve_play_link(link.clone()).await.unwrap().into_inner(), project);

    assert_eq!(share(projects, id, false).await.unwrap().secret, "");
    assert_ne!(share(projects, id, true).await.unwrap(), link);
    for secret in [&link.secret, id, "", "%", "\0"] {
        assert_eq!(refusal(client.resolve_play_link(PlayLink { secret: secret.into() }).await), Code::ProjectUnknown);
    }
    assert_eq!(refusal(share(projects, "nobody", true).await), Code::ProjectUnknown);
}

#[tokio::test]
async fn over_http() {
    let studio = Studio::serve().await;
    let ask = async |route: &str| succeed(&studio, route, "").await;
    let first = succeed(&studio, "POST /api/projects", json!({"name": AWKWARD}).to_string()).await;
    let (path, id) = (path_of(&first), first["id"].as_str().unwrap());
    let batch = json!({"baseRevision": 1, "edits": [rename("Second")]});
    succeed(&studio, &format!("POST {path}/edits"), batch.to_string()).await;

    let naming = format!("PUT {path}/revisions/1/name");
    let named = succeed(&studio, &naming, json!({"name": AWKWARD}).to_string()).await;
    let listed = ask(&format!("GET {path}/revisions")).await;
    assert_eq!(listed, json!([{"revision": 2, "modified": listed[0]["modified"], "name": null}, named]));
    assert_eq!((&named["name"], ask(&format!("GET {path}/revisions/1")).await), (&json!(AWKWARD), first.clone()));
    assert_eq!(succeed(&studio, &naming, r#"{"name": null}"#).await["name"], Value::Null);
    let restored = ask(&format!("POST {path}/revisions/1/restore")).await;
    assert_eq!((&restored["revision"], &restored["name"]), (&json!(3), &json!(AWKWARD)));

    assert_eq!(ask(&format!("GET {path}/link")).await, json!({"secret": null}));
    let link = ask(&format!("PUT {path}/link")).await;
    assert_eq!(ask(&format!("GET {path}/link")).await, link);
    let archive = get(&studio, &format!("{path}/archive")).await;
    assert!(!archive.headers()["content-disposition"].to_str().unwrap().contains(['<', '$']));
    let copy = succeed(&studio, "POST /api/archives", archive.bytes().await.unwrap()).await;
    assert!(!copy.to_string().contains(link["secret"].as_str().unwrap()));
    assert_eq!(ask(&format!("GET {}/link", path_of(&copy))).await, json!({"secret": null}));
    assert_eq!(ask(&format!("DELETE {path}/link")).await, json!({"secret": null}));

    for (route, body, status, code) in [
        (format!("GET {path}/revisions/9"), "", 404, "E_REVISION_UNKNOWN"),
        (format!("POST {path}/revisions/first/restore"), "", 400, "E_PARAMS_INVALID"),
        (naming, "[]", 400, "E_PARAMS_INVALID"),
        (format!("DELETE /api/bin/{id}"), "", 404, "E_PROJECT_UNKNOWN"),
    ] {
        let (actual, error) = call(&studio, &route, body).await;
        assert_eq!((actual, &error["code"]), (status, &json!(code)), "{route}");
    }
    for (route, found) in [(format!("POST /api/bin/{id}/restore"), 200), (format!("DELETE /api/bin/{id}"), 404)] {
        call(&studio, &format!("DELETE {path}"), "").await;
        let bin = ask("GET /api/bin").await;
        assert_eq!(bin, json!([{"id": id, "name": AWKWARD, "deleted": bin[0]["deleted"].as_str().unwrap()}]));
        assert_eq!((call(&studio, &route, "").await.0, ask("GET /api/bin").await), (204, json!([])));
        assert_eq!(get(&studio, &path).await.status(), found);
    }
}

async fn revisions(projects: &Projects, id: &str) -> Result<Vec<(u64, String)>, Status> {
    let listed = projects.clone().list_revisions(ListRevisionsRequest { id: id.to_owned() }).await?;
    Ok(listed.into_inner().revisions.into_iter().map(|it| (it.revision, it.name)).collect())
}

async fn name(projects: &Projects, id: &str, revision: u64, name: &str) -> Result<Revision, Status> {
    let request = NameRevisionRequest { id: id.to_owned(), revision, name: name.to_owned() };
    Ok(projects.clone().name_revision(request).await?.into_inner())
}

async fn share(projects: &Projects, id: &str, shared: bool) -> Result<PlayLink, Status> {
    Ok(projects.clone().set_play_link(SetPlayLinkRequest { id: id.to_owned(), shared }).await?.into_inner())
}
