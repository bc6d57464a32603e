use crate::State;
use crate::reply::{Reply, json_body};
use actix_web::web::{Path, Payload};
use actix_web::{HttpResponse, http::header::ContentType};
use pinwheel_kit::{Service::Projects, blocking, status};
use pinwheel_model::{Code, Error, Result, parse_json};
use pinwheel_proto::{
    ApplyEditsRequest, CreateProjectRequest, DeleteProjectRequest, ListProjectsRequest, LoadProjectRequest,
    SaveProjectRequest, StoredProject, create_project_request::Source,
};
use serde::Deserialize;
use serde_json::{Value, json};

pub async fn list(state: State) -> Reply {
    crate::shelf::seed_once(&state).await;
    let projects = Projects.answer(state.projects().list(ListProjectsRequest {}).await)?.projects.into_iter();
    let rows =
        projects.map(|it| json!({"id": it.id, "name": it.name, "modified": it.modified, "revision": it.revision}));
    Ok(HttpResponse::Ok().json(rows.collect::<Value>()))
}

pub async fn create(state: State, payload: Payload) -> Reply {
    let body = json_body(payload).await?;
    let request = CreateProjectRequest { source: Some(blocking(|| source(body)).await?) };
    document(Projects.answer(state.projects().create(request).await)?).await
}

pub async fn load(state: State, id: Path<String>) -> Reply {
    document(Projects.answer(state.projects().load(LoadProjectRequest { id: id.into_inner() }).await)?).await
}

pub async fn save(state: State, id: Path<String>, payload: Payload) -> Reply {
    let request = SaveProjectRequest { id: id.into_inner(), document_json: json_body(payload).await? };
    document(Projects.answer(state.projects().save(request).await)?).await
}

pub async fn delete(state: State, id: Path<String>) -> Reply {
    Projects.answer(state.projects().delete(DeleteProjectRequest { id: id.into_inner() }).await)?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn apply_edits(state: State, id: Path<String>, payload: Payload) -> Reply {
    let body = json_body(payload).await?;
    let request = blocking(move || batch(id.into_inner(), &body)).await?;
    let revision = Projects.answer(state.projects().apply_edits(request).await)?.revision;
    Ok(HttpResponse::Ok().json(json!({"revision": revision})))
}

/// Answers the document as stored, with `repairs` added if there were any.
pub async fn document(project: StoredProject) -> Reply {
    let StoredProject { mut document_json, repairs, .. } = project;
    if !repairs.is_empty() {
        document_json = blocking(move || {
            let mut document: Value = parse_json(document_json.as_bytes())?;
            document["repairs"] = json!(repairs.into_iter().map(status::from_proto).collect::<Vec<_>>());
            Ok(format!("{document:#}\n"))
        })
        .await?;
    }
    Ok(HttpResponse::Ok().content_type(ContentType::json()).body(document_json))
}

fn source(body: String) -> Result<Source> {
    let value: Value = parse_json(body.as_bytes())?;
    match (value.as_object().map(|fields| fields.len()), &value["name"]) {
        (Some(1), Value::String(name)) => Ok(Source::Name(name.clone())),
        (Some(2..), _) => Ok(Source::DocumentJson(body)),
        _ if value.get("format").is_some() => Ok(Source::DocumentJson(body)),
        _ => Err(Error::new(Code::ParamsInvalid, r#"Send {"name": "…"} or a whole document."#)),
    }
}

fn batch(id: String, body: &str) -> Result<ApplyEditsRequest> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Batch {
        base_revision: u64,
        #[serde(default)]
        batch_id: String,
        edits: Vec<Value>,
    }
    let Batch { base_revision, batch_id, edits } = parse_json(body.as_bytes())?;
    Ok(ApplyEditsRequest { id, base_revision, batch_id, edits: Vec::new(), edits_json: Value::from(edits).to_string() })
}
