use crate::State;
use crate::reply::{Reply, json_body};
use actix_web::{HttpResponse, web::Payload};
use pinwheel_kit::{Service::Shaders, status};
use pinwheel_proto::{CompileRequest, CompileResponse};
use serde_json::json;

pub async fn compile(state: State, payload: Payload) -> Reply {
    let request = CompileRequest { graph_json: json_body(payload).await? };
    let CompileResponse { fingerprint, wgsl, errors, cached } =
        Shaders.answer(state.shaders().compile(request).await)?;
    let errors: Vec<_> = errors.into_iter().map(status::from_proto).collect();
    let mut answer = json!({"fingerprint": fingerprint, "errors": errors, "cached": cached});
    if let Some(wgsl) = wgsl {
        answer["wgsl"] = wgsl.into();
    }
    Ok(HttpResponse::Ok().json(answer))
}
