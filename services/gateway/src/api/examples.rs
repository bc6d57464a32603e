use crate::State;
use crate::api::projects;
use crate::reply::{Reply, json_body};
use crate::shelf::{Item, Row};
use actix_web::web::{Path, Payload};
use actix_web::{HttpResponse, http::header::ContentType};
use pinwheel_kit::Service::{Projects, Sessions};
use pinwheel_model::{Code, Error, Result, parse_json};
use pinwheel_proto::{
    CaptureRequest, Clock, CreateProjectRequest, CreateSessionRequest, StepRequest, StopRequest,
    create_project_request, create_session_request,
};
use serde_json::{Value, json};

/// Late enough for what On start sets going, such as a fade from black.
const THUMBNAIL_TICK: u32 = 30;
const THUMBNAIL_WIDTH: u32 = 640;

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

pub async fn thumbnail(state: State, path: Path<(Row, String)>) -> Reply {
    let item = state.shelf.find(path.0, &path.1)?;
    let png = item.thumbnail.get_or_try_init(|| capture(&state, item)).await?;
    Ok(HttpResponse::Ok().content_type(ContentType::png()).body(png.clone()))
}

async fn capture(state: &State, item: &Item) -> Result<Vec<u8>> {
    let source = Some(create_session_request::Source::DocumentJson(item.unpack(state).await?));
    let request = CreateSessionRequest { source, clock: Clock::Manual.into(), ..Default::default() };
    let mut sessions = state.sessions();
    let id = Sessions.answer(sessions.create(request).await)?.id;
    let shot = async {
        Sessions.answer(sessions.step(StepRequest { id: id.clone(), ticks: Some(THUMBNAIL_TICK) }).await)?;
        Sessions.answer(sessions.capture(CaptureRequest { id: id.clone(), max_width: THUMBNAIL_WIDTH }).await)
    };
    let shot = shot.await;
    sessions.stop(StopRequest { id }).await.ok();
    Ok(shot?.png)
}
