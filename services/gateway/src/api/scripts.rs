use crate::State;
use crate::reply::{Reply, json_body};
use actix_web::{HttpResponse, web::Payload};
use pinwheel_kit::Service::Sessions;
use pinwheel_model::parse_json;
use pinwheel_proto::{CheckScriptRequest, CheckScriptResponse};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Text {
    source: String,
}

pub async fn check(state: State, payload: Payload) -> Reply {
    let Text { source } = parse_json(json_body(payload).await?.as_bytes())?;
    let CheckScriptResponse { line, message } =
        Sessions.answer(state.sessions().check_script(CheckScriptRequest { source }).await)?;
    Ok(HttpResponse::Ok().json(json!({ "line": line, "message": message })))
}
