//! The one mapping between errors and gRPC statuses.

use crate::Service;
use pinwheel_model::{Code, Error, ErrorClass};
use pinwheel_proto as proto;
use prost::Message;
use tonic::Status;

const ERROR_TYPE_URL: &str = "type.googleapis.com/pinwheel.v1.Error";
/// A status travels in HTTP/2 headers, which peers cap at 8 KiB or more, and errors quote their input.
const MAX_TEXT_BYTES: usize = 500;

pub fn to_proto(error: Error) -> proto::Error {
    proto::Error { code: error.code.as_str().to_owned(), message: error.message, path: error.path, hint: error.hint }
}

pub fn from_proto(error: proto::Error) -> Error {
    let code = Code::parse(&error.code).unwrap_or(Code::Internal);
    Error { code, message: error.message, path: error.path, hint: error.hint }
}

/// The message starts with the code, and the details hold the whole error.
pub fn to_status(error: Error) -> Status {
    let code = match error.code.class() {
        ErrorClass::Invalid | ErrorClass::Unsupported => tonic::Code::InvalidArgument,
        ErrorClass::NotFound => tonic::Code::NotFound,
        ErrorClass::Conflict => tonic::Code::Aborted,
        ErrorClass::TooLarge => tonic::Code::ResourceExhausted,
        ErrorClass::Unauthenticated => tonic::Code::Unauthenticated,
        ErrorClass::Forbidden => tonic::Code::PermissionDenied,
        ErrorClass::Unavailable => tonic::Code::Unavailable,
        ErrorClass::Internal => tonic::Code::Internal,
    };
    let error = Error {
        code: error.code,
        message: shorten(error.message),
        path: error.path.map(shorten),
        hint: error.hint.map(shorten),
    };
    let message = shorten(error.to_string());
    let detail = prost_types::Any { type_url: ERROR_TYPE_URL.to_owned(), value: to_proto(error).encode_to_vec() };
    let details = tonic_types::Status { code: code.into(), message: message.clone(), details: vec![detail] };
    Status::with_details(code, message, details.encode_to_vec().into())
}

/// A handler's outcome as tonic wants it.
pub fn reply<T>(outcome: Result<T, Error>) -> Result<tonic::Response<T>, Status> {
    outcome.map(tonic::Response::new).map_err(to_status)
}

impl Service {
    /// The error behind a failed call to this service. A status without one of our errors came from the transport.
    pub fn error(self, status: Status) -> Error {
        let details = tonic_types::Status::decode(status.details()).unwrap_or_default().details;
        let ours = details.iter().find(|detail| detail.type_url == ERROR_TYPE_URL);
        match (ours.and_then(|detail| proto::Error::decode(detail.value.as_slice()).ok()), status.code()) {
            (Some(error), _) => from_proto(error),
            (None, tonic::Code::OutOfRange) => Error::new(Code::BodyTooLarge, status.message()),
            (None, _) => {
                tracing::debug!(service = self.name(), %status, "a call failed");
                self.unavailable()
            }
        }
    }

    pub fn unavailable(self) -> Error {
        Error::new(Code::ServiceUnavailable, format!("The {} service is not answering.", self.name()))
    }
}

fn shorten(mut text: String) -> String {
    if text.len() > MAX_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
        text.push('…');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_crosses_the_wire_whole() {
        for &code in Code::ALL {
            let error = Error::new(code, "Nö.").at("/a").hint("Try b.");
            let status = to_status(error.clone());
            assert!(status.message().starts_with(code.as_str()));
            assert_eq!(Service::Assets.error(status), error);
        }
    }

    #[test]
    fn a_transport_failure_names_the_service() {
        let error = Service::Shaders.error(Status::unknown("connection reset"));
        assert_eq!(error, Error::new(Code::ServiceUnavailable, "The shaders service is not answering."));
    }

    #[test]
    fn a_long_quotation_still_fits_in_headers() {
        let status = to_status(Error::new(Code::IdUnknown, "é".repeat(100_000)).at("/".repeat(100_000)));
        assert!(3 * status.message().len() + 2 * status.details().len() < 8192);
    }
}
