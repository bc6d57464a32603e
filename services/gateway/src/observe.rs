//! Each request's id, its line in the log, and `/metrics`.

use crate::reply::header;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::{HttpResponse, body::BoxBody, middleware::Next};
use pinwheel_kit::metrics::{self, Counter, Durations, Gauge, register};
use pinwheel_kit::request_id;
use std::sync::LazyLock;
use std::time::Instant;

const REQUEST_ID: HeaderName = HeaderName::from_static(request_id::HEADER);

pub struct Metrics {
    requests: Durations<3>,
    pub sockets: Gauge,
    pub frames: Counter,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    requests: metrics::durations("http_request_duration_seconds", "Time until the head of the response"),
    sockets: register("play_sockets", "Open play WebSockets", Gauge::default()),
    frames: register("play_frames", "Frames sent over play WebSockets", Counter::default()),
});

pub async fn record(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let (id, start) = (request_id::adopt(header(request.request(), REQUEST_ID)), Instant::now());
    let answering = async {
        let mut response = next.call(request).await?;
        note(&response, start.elapsed().as_secs_f64());
        response.headers_mut().insert(REQUEST_ID, HeaderValue::from_str(&id)?);
        Ok(response)
    };
    request_id::scope(id.clone(), answering).await
}

/// By the route and not the path, which may hold a secret.
fn note(response: &ServiceResponse, seconds: f64) {
    let (request, status) = (response.request(), response.status().as_u16());
    let method = ["GET", "HEAD", "POST", "PUT", "DELETE"].into_iter().find(|method| request.method() == method);
    let (method, route) = (method.unwrap_or("other"), request.match_pattern().unwrap_or("other".into()));
    if route.starts_with("/api/") {
        tracing::info!(target: "pinwheel::requests", method, route, status, seconds, "answered");
    }
    METRICS
        .requests
        .get_or_create(&[("method", method.into()), ("route", route), ("status", status.to_string())])
        .observe(seconds);
}

pub async fn report() -> HttpResponse {
    LazyLock::force(&METRICS);
    HttpResponse::Ok().content_type(metrics::MEDIA_TYPE).body(metrics::report())
}
