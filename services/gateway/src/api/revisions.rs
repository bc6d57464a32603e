use crate::State;
use crate::api::projects::document;
use crate::reply::{Reply, json_body};
use actix_web::HttpResponse;
use actix_web::web::{Path, Payload};
use pinwheel_kit::Service::Projects;
use pinwheel_model::{Code, Error, Result, parse_json};
use pinwheel_proto::{ListRevisionsRequest, NameRevisionRequest, Revision, RevisionRequest};
use serde_json::{Value, json};

/// A project's id and a revision.
type Which = Path<(String, String)>;

pub async fn list(state: State, id: Path<String>) -> Reply {
    let request = ListRevisionsRequest { id: id.into_inner() };
    let revisions = Projects.answer(state.projects().list_revisions(request).await)?.revisions;
    Ok(HttpResponse::Ok().json(revisions.into_iter().map(describe).collect::<Value>()))
}

pub async fn load(state: State, which: Which) -> Reply {
    document(Projects.answer(state.projects().load_revision(request(which)?).await)?).await
}

pub async fn name(state: State, which: Which, payload: Payload) -> Reply {
    let body: Value = parse_json(json_body(payload).await?.as_bytes())?;
    let name = match body.get("name") {
        Some(Value::String(name)) => name.clone(),
        Some(Value::Null) => String::new(),
        _ => return Err(Error::new(Code::ParamsInvalid, r#"Send {"name": "…"}, or null for no name."#).into()),
    };
    let RevisionRequest { id, revision } = request(which)?;
    let named = Projects.answer(state.projects().name_revision(NameRevisionRequest { id, revision, name }).await)?;
    Ok(HttpResponse::Ok().json(describe(named)))
}

pub async fn restore(state: State, which: Which) -> Reply {
    document(Projects.answer(state.projects().restore_revision(request(which)?).await)?).await
}

fn request(which: Which) -> Result<RevisionRequest> {
    let (id, revision) = which.into_inner();
    let invalid = |_| Error::new(Code::ParamsInvalid, format!("A revision is a whole number, not {revision:?}."));
    Ok(RevisionRequest { id, revision: revision.parse().map_err(invalid)? })
}

fn describe(Revision { revision, modified, name }: Revision) -> Value {
    json!({"revision": revision, "modified": modified, "name": (!name.is_empty()).then_some(name)})
}
