//! Keeps other sites out: they could post here or, where there is no token, rebind a name of theirs to loopback.

use crate::State;
use crate::reply::{Refusal, header};
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{HOST, ORIGIN};
use actix_web::middleware::Next;
use pinwheel_model::{Code, Error, Result};
use std::net::IpAddr;

pub async fn refuse_foreigners(
    state: State,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let host = header(request.request(), HOST).unwrap_or_default();
    let is_known =
        if pinwheel_kit::access::token().is_some() { Ok(()) } else { check_host(host, &state.allowed_hosts) };
    match is_known.and_then(|()| check_origin(host, header(request.request(), ORIGIN))) {
        Ok(()) => next.call(request).await,
        Err(error) => Ok(request.error_response(Refusal::from(error))),
    }
}

fn check_host(host: &str, allowed_hosts: &[String]) -> Result<()> {
    let name = without_port(host);
    let is_loopback = name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let is_allowed = allowed_hosts.iter().any(|allowed| without_port(allowed).eq_ignore_ascii_case(name));
    if name.is_empty() || !(is_loopback || is_allowed) {
        let error = Error::new(Code::OriginRefused, format!("This server does not answer to the name {name:?}."));
        return Err(error.hint("Open it as localhost, or start it with --allow-host."));
    }
    Ok(())
}

fn check_origin(host: &str, origin: Option<&str>) -> Result<()> {
    let is_own = |origin: &str| {
        let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
    };
    match origin {
        Some(origin) if !is_own(origin) => {
            Err(Error::new(Code::OriginRefused, format!("Pages from {origin:?} may not call this server.")))
        }
        _ => Ok(()),
    }
}

fn without_port(host: &str) -> &str {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name)
}

#[test]
fn only_own_names_and_own_pages_get_in() {
    let passes =
        |host, origin| check_host(host, &["studio.test".into(), String::new()]).and(check_origin(host, origin)).is_ok();
    for host in ["localhost", "LOCALHOST:5173", "127.0.0.1:80", "[::1]", "[::1]:5173", "studio.test:8080"] {
        assert!(passes(host, None), "{host}");
    }
    for host in ["", "other.test", "localhost.other.test", "127.0.0.1.other.test:80", "10.0.0.1", "localhost:1@a"] {
        assert!(!passes(host, None), "{host}");
    }
    assert!(passes("localhost:5173", Some("http://localhost:5173")));
    assert!(passes("studio.test", Some("https://studio.test")));
    for origin in ["null", "", "http://localhost:8000", "http://other.test", "http://localhost:5173.other.test"] {
        assert!(!passes("localhost:5173", Some(origin)), "{origin}");
    }
}
