//! Reading requests and answering with errors.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, ResponseError, web};
use futures_util::StreamExt;
use pinwheel_kit::limits::{MAX_DOCUMENT_BYTES, too_large};
use pinwheel_model::{Code, Error, ErrorClass, Result};
use serde::de::DeserializeOwned;
use std::fmt;

const STALL_LIMIT: std::time::Duration = std::time::Duration::from_secs(60);

pub type Reply = Result<HttpResponse, Refusal>;

/// An error on its way out as JSON.
#[derive(Debug)]
pub struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl ResponseError for Refusal {
    fn status_code(&self) -> StatusCode {
        match self.0.code.class() {
            ErrorClass::Invalid => StatusCode::BAD_REQUEST,
            ErrorClass::NotFound => StatusCode::NOT_FOUND,
            ErrorClass::Conflict => StatusCode::CONFLICT,
            ErrorClass::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorClass::Unsupported => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            ErrorClass::Unauthenticated => StatusCode::UNAUTHORIZED,
            ErrorClass::Forbidden => StatusCode::FORBIDDEN,
            ErrorClass::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorClass::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if self.0.code == Code::TokenRequired {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.json(&self.0)
    }
}

pub fn query<T: DeserializeOwned>(request: &HttpRequest) -> Result<T> {
    let query = web::Query::from_query(request.query_string()).map(web::Query::into_inner);
    query.map_err(|error| Error::new(Code::ParamsInvalid, format!("{error}.")))
}

pub fn header(request: &HttpRequest, name: header::HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// The whole body, which errors call `what`.
pub async fn body(mut payload: web::Payload, what: &str, limit: usize) -> Result<Vec<u8>> {
    let (mut bytes, mut length) = (Vec::new(), 0);
    let stalled = |_| Error::new(Code::ParamsInvalid, format!("The {what} stopped arriving."));
    while let Some(chunk) = tokio::time::timeout(STALL_LIMIT, payload.next()).await.map_err(stalled)? {
        let chunk =
            chunk.map_err(|error| Error::new(Code::ParamsInvalid, format!("The {what} broke off: {error}.")))?;
        length += chunk.len();
        // A client that is still sending sees a reset instead of the refusal, so some of the excess is read too.
        if length <= limit {
            crate::limits::claim_memory(chunk.len())?;
            bytes.extend_from_slice(&chunk);
        } else if length > 8 * limit {
            break;
        }
    }
    if length > limit { Err(too_large(what, limit)) } else { Ok(bytes) }
}

pub async fn json_body(payload: web::Payload) -> Result<String> {
    let bytes = body(payload, "request", MAX_DOCUMENT_BYTES).await?;
    String::from_utf8(pinwheel_model::utf8(&bytes).into_owned()).map_err(|error| {
        let before = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count() + 1);
        Error::new(Code::Parse, format!("The text is not UTF-8 at line {line}, column {column}."))
    })
}
