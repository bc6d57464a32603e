//! What the processes share: serving and calling gRPC, the token, errors on the wire, metrics and a key-value store.

pub mod access;
mod channel;
pub mod client;
pub mod disk;
mod door;
pub mod json;
pub mod limits;
pub mod metrics;
pub mod request_id;
pub mod server;
pub mod status;
pub mod store;

use pinwheel_model::{Code, Error, FileKind, Result};
use std::path::Path;

/// Cancelled when the process should finish what it is doing and exit.
pub type Shutdown = tokio_util::sync::CancellationToken;

/// The four gRPC services.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    Projects,
    Assets,
    Shaders,
    Sessions,
}

impl Service {
    pub const ALL: [Service; 4] = [Self::Projects, Self::Assets, Self::Shaders, Self::Sessions];

    pub fn name(self) -> &'static str {
        match self {
            Self::Projects => "projects",
            Self::Assets => "assets",
            Self::Shaders => "shaders",
            Self::Sessions => "sessions",
        }
    }

    pub fn default_port(self) -> u16 {
        50051 + self as u16
    }

    pub fn default_address(self) -> std::net::SocketAddr {
        (std::net::Ipv4Addr::LOCALHOST, self.default_port()).into()
    }
}

pub fn random_seed() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the operating system has a random source");
    u128::from_le_bytes(bytes)
}

/// 16 hex digits.
pub fn random_id() -> String {
    format!("{:016x}", random_seed() as u64)
}

/// Runs slow work off the async executor. A panic in it becomes an error.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let span = tracing::Span::current();
    tokio::task::spawn_blocking(move || span.in_scope(work))
        .await
        .map_err(|error| Error::new(Code::Internal, format!("The {error}.")))?
}

pub fn file_kind(text: &str) -> Result<FileKind> {
    FileKind::parse(text).ok_or_else(|| {
        Error::new(Code::ParamsInvalid, format!("There is no kind of file called {text:?}."))
            .hint("Use textures, fonts or sounds.")
    })
}

pub fn io_error(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::new(Code::Io, format!("{}: {error}.", path.display()))
}

/// The cause goes to the log only, since it may name hosts and users.
pub fn store_unavailable(store: &str, cause: impl std::fmt::Display) -> Error {
    tracing::warn!(store, %cause, "a store failed");
    Error::new(Code::ServiceUnavailable, format!("The {store} is not answering."))
}
