use crate::State;
use crate::reply::{Reply, json_body, query};
use actix_web::{HttpRequest, HttpResponse, web::Payload};
use pinwheel_kit::{Service::Shaders, status};
use pinwheel_proto::{CompileRequest, CompileResponse, PreviewRequest};
use serde::Deserialize;
use serde_json::json;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    r#type: String,
    glsl: bool,
    seconds: f64,
    size: u32,
    values: Option<String>,
}

pub async fn compile(state: State, request: HttpRequest, payload: Payload) -> Reply {
    let (graph_json, Options { r#type, glsl, .. }) = (json_body(payload).await?, query(&request)?);
    compiled(&state, CompileRequest { graph_json, r#type, glsl }).await
}

pub async fn compiled(state: &State, request: CompileRequest) -> Reply {
    let CompileResponse { fingerprint, wgsl, glsl, errors, cached } =
        Shaders.answer(state.shaders().compile(request).await)?;
    let errors: Vec<_> = errors.into_iter().map(status::from_proto).collect();
    let mut answer = json!({"fingerprint": fingerprint, "errors": errors, "cached": cached});
    for (language, source) in [("wgsl", wgsl), ("glsl", glsl)] {
        source.into_iter().for_each(|source| answer[language] = source.into());
    }
    Ok(HttpResponse::Ok().json(answer))
}

pub async fn preview(state: State, request: HttpRequest, payload: Payload) -> Reply {
    let (graph_json, Options { r#type, seconds, size, values, .. }) = (json_body(payload).await?, query(&request)?);
    let request = PreviewRequest { graph_json, r#type, seconds, size, values_json: values };
    Ok(HttpResponse::Ok().content_type("image/png").body(Shaders.answer(state.shaders().preview(request).await)?.png))
}
