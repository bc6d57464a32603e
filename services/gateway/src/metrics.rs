//! `/metrics`, in Prometheus's text format.

use crate::State;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::{HttpResponse, body::BoxBody, middleware::Next};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

#[derive(Default)]
pub struct Metrics {
    /// The count and the seconds of requests, by their labels.
    requests: Mutex<BTreeMap<String, (u64, f64)>>,
    pub open_sockets: AtomicU64,
    pub frames_sent: AtomicU64,
}

pub async fn record(state: State, request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let start = Instant::now();
    let response = next.call(request).await?;
    let (request, status) = (response.request(), response.status().as_u16());
    tracing::debug!(method = %request.method(), path = request.path(), status, "answered");

    // Labels come from closed sets, so that clients cannot grow the table.
    let method = ["GET", "HEAD", "POST", "PUT", "DELETE"].into_iter().find(|method| request.method() == method);
    let (method, route) = (method.unwrap_or("other"), request.match_pattern().unwrap_or("other".into()));
    let mut requests = state.metrics.requests.lock().expect("counting cannot panic");
    let (count, seconds) =
        requests.entry(format!(r#"method="{method}",route="{route}",status="{status}""#)).or_default();
    *count += 1;
    *seconds += start.elapsed().as_secs_f64();
    Ok(response)
}

pub async fn report(state: State) -> HttpResponse {
    const REQUESTS: &str = "pinwheel_http_request_duration_seconds";
    let metrics = &state.metrics;
    let mut text = heading(REQUESTS, "summary", "Time until the head of the response.");
    for (labels, (count, seconds)) in metrics.requests.lock().expect("counting cannot panic").iter() {
        text += &format!("{REQUESTS}_count{{{labels}}} {count}\n{REQUESTS}_sum{{{labels}}} {seconds}\n");
    }
    for (name, kind, help, value) in [
        ("pinwheel_play_sockets", "gauge", "Open play WebSockets.", &metrics.open_sockets),
        ("pinwheel_play_frames_total", "counter", "Frames sent over play WebSockets.", &metrics.frames_sent),
    ] {
        text += &format!("{}{name} {}\n", heading(name, kind, help), value.load(Relaxed));
    }
    HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(text)
}

fn heading(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n")
}
