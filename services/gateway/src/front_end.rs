//! The editor's files, which the executable holds compressed.

use crate::State;
use crate::reply::{Reply, header};
use actix_web::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, ETAG, IF_NONE_MATCH, VARY};
use actix_web::http::{Method, StatusCode};
use actix_web::{HttpRequest, HttpResponse};
use pinwheel_kit::blocking;
use pinwheel_model::{Code, Error};
use std::io::Read;

const HTML: &str = "text/html; charset=utf-8";
const NO_FRONT_END: &str = "<!doctype html><title>Pinwheel</title><h1>This build has no editor</h1>\
    <p>The API works. To get the editor too, start Pinwheel with <code>cargo xtask serve</code>, \
    or build it with <code>cargo build --release</code>.";

pub struct StaticFile {
    /// Its path, without the leading slash.
    pub name: &'static str,
    /// Of its content.
    pub hash: u64,
    pub gzip: &'static [u8],
    /// Smaller, but browsers ask for it only over HTTPS and on loopback.
    pub brotli: Option<&'static [u8]>,
}

impl StaticFile {
    /// The trailer of gzip holds it.
    fn decoded_length(&self) -> u32 {
        self.gzip.last_chunk().map_or(0, |trailer| u32::from_le_bytes(*trailer))
    }
}

pub async fn serve(state: State, request: HttpRequest) -> Reply {
    let is_page =
        |name: &&str| name.is_empty() || ["play/", "share/", "join/"].iter().any(|page| name.starts_with(page));
    let name = request.path().strip_prefix('/').filter(|name| !is_page(name)).unwrap_or("index.html");
    let is_read = [Method::GET, Method::HEAD].contains(request.method());
    let Some(file) = state.front_end.iter().find(|file| is_read && file.name == name) else {
        if is_read && name == "index.html" {
            return Ok(HttpResponse::Ok().content_type(HTML).body(NO_FRONT_END));
        }
        let message = format!("There is no route {} {}.", request.method(), request.path());
        return Err(Error::new(Code::RouteUnknown, message).into());
    };

    // Names do not change between versions, so browsers must ask each time; the answer is usually 304.
    let tag = format!("\"{:016x}\"", file.hash);
    let mut response = HttpResponse::Ok();
    response.insert_header((CACHE_CONTROL, "no-cache")).insert_header((VARY, "accept-encoding"));
    response.insert_header((ETAG, format!("W/{tag}")));
    // A page sees only decoded bytes, which `Content-Length` does not count. The progress bar goes by this.
    response.insert_header(("x-decoded-length", file.decoded_length()));
    if header(&request, IF_NONE_MATCH).is_some_and(|known| known.contains(&tag)) {
        return Ok(response.status(StatusCode::NOT_MODIFIED).finish());
    }
    response.content_type(media_type(name));
    let accepted = header(&request, ACCEPT_ENCODING).unwrap_or_default();
    for (encoding, packed) in [("br", file.brotli), ("gzip", Some(file.gzip))] {
        if let Some(packed) = packed.filter(|_| accepts(accepted, encoding)) {
            return Ok(response.insert_header((CONTENT_ENCODING, encoding)).body(packed));
        }
    }
    let plain = blocking(|| {
        let mut plain = Vec::new();
        flate2::read::GzDecoder::new(file.gzip).read_to_end(&mut plain).expect("the build script wrote valid gzip");
        Ok(plain)
    });
    Ok(response.body(plain.await?))
}

fn accepts(accepted: &str, encoding: &str) -> bool {
    accepted.split(',').any(|item| {
        let (name, weight) = item.split_once(";").unwrap_or((item, "q=1"));
        name.trim() == encoding && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => HTML,
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}

#[test]
fn gzip_is_sent_only_to_clients_that_take_it() {
    let accepts_gzip = |accepted| accepts(accepted, "gzip");
    assert!(["gzip", "br, gzip, zstd", "gzip;q=0.5"].into_iter().all(accepts_gzip));
    assert!(!["", "identity", "br", "gzip;q=0", "gzip; q=0.0, br"].into_iter().any(accepts_gzip));
}
