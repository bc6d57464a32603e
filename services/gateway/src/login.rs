//! With a token, every route demands it but those listed here. A browser trades it for a cookie.

use crate::reply::{Refusal, Reply, body, header};
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{AUTHORIZATION, COOKIE, HOST, ORIGIN, SET_COOKIE};
use actix_web::{HttpRequest, HttpResponse, middleware::Next, web::Payload};
use pinwheel_kit::access::{self, Token, is_same_secret};
use pinwheel_model::{Code, Error, parse_json};
use sha2::{Digest, Sha256};

const COOKIE_SECONDS: u32 = 365 * 24 * 3600;
const MAX_LOGIN_BYTES: usize = 4096;

/// Takes the pattern of a route. What matches none is a file of the editor, which has to load to ask for the token.
fn is_open(route: Option<&str>) -> bool {
    route.is_none_or(|route| ["/healthz", "/readyz", "/api/login"].contains(&route) || route.starts_with(crate::GUEST))
}

/// Studios on one host share their cookies, whatever their ports.
fn cookie_name(request: &HttpRequest) -> String {
    let port = header(request, HOST).and_then(|host| host.rsplit_once(':')?.1.parse::<u16>().ok());
    format!("pinwheel{}", port.map(|port| port.to_string()).unwrap_or_default())
}

/// For the same reason it is not the token, which would also open the gRPC ports.
fn cookie_value(token: &Token) -> String {
    Sha256::digest(format!("cookie {}", token.reveal())).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn has_token(request: &HttpRequest, token: &Token) -> bool {
    let lines = request.headers().get_all(COOKIE).map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookie = format!("{}={}", cookie_name(request), cookie_value(token));
    token.admits(header(request, AUTHORIZATION).unwrap_or_default())
        || lines.into_iter().any(|line| line.split(';').any(|given| is_same_secret(given.trim(), &cookie)))
}

pub async fn demand_token(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    // The router goes by the decoded path, so this must too.
    let route = request.resource_map().match_pattern(request.match_info().as_str());
    let is_unrouted_api = route.is_none() && request.match_info().as_str().starts_with("/api");
    match access::token() {
        Some(token) if (is_unrouted_api || !is_open(route.as_deref())) && !has_token(request.request(), token) => {
            Ok(request.error_response(Refusal::from(access::token_required())))
        }
        _ => next.call(request).await,
    }
}

pub async fn log_in(request: HttpRequest, payload: Payload) -> Reply {
    #[derive(serde::Deserialize)]
    struct Login {
        token: String,
    }
    let Login { token: given } = parse_json(&body(payload, "request", MAX_LOGIN_BYTES).await?)?;
    let Some(token) = access::token() else { return Ok(HttpResponse::NoContent().finish()) };
    if !is_same_secret(given.trim(), token.reveal()) {
        return Err(Error::new(Code::TokenRequired, "That is not this studio's token.").into());
    }
    let secure =
        if header(&request, ORIGIN).is_some_and(|origin| origin.starts_with("https:")) { "; Secure" } else { "" };
    let (name, value) = (cookie_name(&request), cookie_value(token));
    let cookie = format!("{name}={value}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Strict{secure}");
    Ok(HttpResponse::NoContent().insert_header((SET_COOKIE, cookie)).finish())
}
