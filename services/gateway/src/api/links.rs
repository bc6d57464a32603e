use crate::State;
use crate::reply::Reply;
use actix_web::{HttpResponse, web::Path};
use pinwheel_kit::Service::Projects;
use pinwheel_proto::{GetPlayLinkRequest, PlayLink, SetPlayLinkRequest};
use serde_json::json;

pub async fn get(state: State, id: Path<String>) -> Reply {
    Ok(describe(Projects.answer(state.projects().get_play_link(GetPlayLinkRequest { id: id.into_inner() }).await)?))
}

pub async fn share(state: State, id: Path<String>) -> Reply {
    set(state, SetPlayLinkRequest { id: id.into_inner(), shared: true }).await
}

pub async fn revoke(state: State, id: Path<String>) -> Reply {
    set(state, SetPlayLinkRequest { id: id.into_inner(), shared: false }).await
}

async fn set(state: State, request: SetPlayLinkRequest) -> Reply {
    Ok(describe(Projects.answer(state.projects().set_play_link(request).await)?))
}

fn describe(PlayLink { secret }: PlayLink) -> HttpResponse {
    HttpResponse::Ok().json(json!({"secret": (!secret.is_empty()).then_some(secret)}))
}
