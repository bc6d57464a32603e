use crate::State;
use actix_web::{HttpResponse, http::StatusCode};
use futures_util::future::join_all;
use pinwheel_kit::{Service, client, client::Health};
use serde_json::json;

pub async fn alive() -> HttpResponse {
    HttpResponse::Ok().json(json!({"alive": true}))
}

pub async fn ready(state: State) -> HttpResponse {
    let healths = join_all(Service::ALL.map(|service| client::health(state.channel(service)))).await;
    let (mut down, mut causes) = (Vec::new(), serde_json::Map::new());
    for (service, health) in Service::ALL.iter().zip(healths).filter(|(_, health)| *health != Health::Serving) {
        down.push(service.name());
        if let Health::Ailing(cause) = health {
            causes.insert(service.name().into(), cause.into());
        }
    }
    if down.is_empty() {
        crate::shelf::seed_once(&state).await;
    }
    let status = if down.is_empty() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    let mut answer = json!({"ready": down.is_empty(), "down": down});
    if !causes.is_empty() {
        answer["causes"] = causes.into();
    }
    HttpResponse::build(status).json(answer)
}
