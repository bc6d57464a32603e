use crate::State;
use crate::api::projects;
use crate::reply::{Reply, json_body};
use crate::shelf::{Item, Row};
use actix_web::HttpResponse;
use actix_web::web::{Path, Payload};
use pinwheel_kit::Service::Projects;
use pinwheel_model::{Code, Error, parse_json};
use pinwheel_proto::{CreateProjectRequest, create_project_request};
use serde_json::{Value, json};

pub async fn list(state: State, row: Path<Row>) -> HttpResponse {
    let describe = |Item { entry, .. }: &Item| json!({"id": entry.id, "name": entry.name, "about": entry.about});
    HttpResponse::Ok().json(state.shelf.row(*row).iter().map(describe).collect::<Value>())
}

pub async fn seed(state: State, id: Path<String>) -> Reply {
    let seeded = state.shelf.find(Row::Examples, &id)?.seed(&state, true).await?;
    Ok(HttpResponse::Ok().json(json!({"id": seeded.id, "created": seeded.created})))
}

pub async fn create(state: State, id: Path<String>, payload: Payload) -> Reply {
    let body: Value = parse_json(json_body(payload).await?.as_bytes())?;
    let name = body["name"].as_str().ok_or_else(|| Error::new(Code::ParamsInvalid, r#"Send {"name": "…"}."#))?;
    let template = state.shelf.find(Row::Templates, &id)?.unpack(&state).await?;
    let source = create_project_request::Source::DocumentJson(pinwheel_archive::renamed(template, name).await?);
    projects::document(Projects.answer(state.projects().create(CreateProjectRequest { source: Some(source) }).await)?)
        .await
}
