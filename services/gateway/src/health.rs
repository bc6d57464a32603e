use crate::State;
use actix_web::{HttpResponse, http::StatusCode};
use futures_util::future::join_all;
use pinwheel_kit::{Service, client};
use serde_json::json;

pub async fn alive() -> HttpResponse {
    HttpResponse::Ok().json(json!({"alive": true}))
}

pub async fn ready(state: State) -> HttpResponse {
    let serving = join_all(Service::ALL.map(|service| client::is_serving(state.channel(service)))).await;
    let down: Vec<_> = Service::ALL.iter().zip(serving).filter(|(_, up)| !up).map(|(it, _)| it.name()).collect();
    if down.is_empty() {
        crate::shelf::seed_once(&state).await;
    }
    let status = if down.is_empty() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    HttpResponse::build(status).json(json!({"ready": down.is_empty(), "down": down}))
}
