//! What every gRPC call passes on its way in: the token check, its request id, the log and the metrics.

use crate::metrics::{self, Durations};
use crate::status::to_status;
use crate::{access, limits, request_id};
use futures_util::future::BoxFuture;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode};
use percent_encoding::{CONTROLS, utf8_percent_encode};
use std::sync::LazyLock;
use std::task::{Context, Poll};
use std::time::Instant;
use tokio::sync::{Semaphore, watch};
use tonic::{Code, body::Body};

/// On the answer to a health check: why the service is not serving.
pub const AILMENT_HEADER: &str = "pinwheel-ailment";
const HEALTH_PATH: &str = "/grpc.health.v1.Health/";

static CALLS: Semaphore = Semaphore::const_new(4096);
static DURATIONS: LazyLock<Durations<2>> =
    LazyLock::new(|| metrics::durations("grpc_request_duration_seconds", "Time until the answer to a call begins"));

#[derive(Clone)]
pub struct Door<S> {
    pub inner: S,
    pub ailment: watch::Receiver<Option<String>>,
}

impl<S> tower::Service<Request<Body>> for Door<S>
where
    S: tower::Service<Request<Body>, Response = Response<Body>, Future: Send + 'static, Error: Send + 'static>,
{
    type Response = Response<Body>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Response<Body>, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let header = |name: &str| request.headers().get(name).and_then(|value| value.to_str().ok());
        let is_admitted =
            access::token().is_none_or(|token| token.admits(header(AUTHORIZATION.as_str()).unwrap_or_default()));
        let (id, path) = (request_id::adopt(header(request_id::HEADER)), request.uri().path().to_owned());
        if path.starts_with(HEALTH_PATH) {
            return Box::pin(with_ailment(self.inner.call(request), self.ailment.borrow().clone()));
        }
        if request.method() == Method::GET && path == "/metrics" {
            return Box::pin(std::future::ready(Ok(report(is_admitted))));
        }
        let admission = match is_admitted {
            true => CALLS.try_acquire().map_err(|_| limits::busy("calls")),
            false => Err(access::token_required()),
        };
        let answering = admission.map(|turn| (turn, self.inner.call(request)));
        Box::pin(request_id::scope(id, async move {
            let start = Instant::now();
            let (path, response) = match answering {
                Ok((_turn, answer)) => (Some(path), answer.await?),
                Err(error) => (None, to_status(error).into_http()),
            };
            record(path, &response, start);
            Ok(response)
        }))
    }
}

async fn with_ailment<E>(
    answer: impl Future<Output = Result<Response<Body>, E>>,
    ailment: Option<String>,
) -> Result<Response<Body>, E> {
    let mut response = answer.await?;
    if let Some(value) = ailment.and_then(|text| utf8_percent_encode(&text, CONTROLS).to_string().parse().ok()) {
        response.headers_mut().insert(AILMENT_HEADER, value);
    }
    Ok(response)
}

fn report(is_admitted: bool) -> Response<Body> {
    let (status, media_type, text) = match is_admitted {
        true => (StatusCode::OK, metrics::MEDIA_TYPE, metrics::report()),
        false => (StatusCode::UNAUTHORIZED, "application/json", pinwheel_model::json_text(&access::token_required())),
    };
    let mut response = Response::new(Body::new(text));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

fn record(path: Option<String>, response: &Response<Body>, start: Instant) {
    let code = response.headers().get("grpc-status").map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()));
    let method = path.filter(|_| code != Code::Unimplemented).unwrap_or("other".into());
    let (code, seconds) = (format!("{code:?}"), start.elapsed().as_secs_f64());
    // A game sends one for every move of the pointer.
    if method.ends_with("/Input") {
        tracing::debug!(target: "pinwheel::requests", method, code, seconds, "answered");
    } else {
        tracing::info!(target: "pinwheel::requests", method, code, seconds, "answered");
    }
    DURATIONS.get_or_create(&[("method", method), ("code", code)]).observe(seconds);
}
