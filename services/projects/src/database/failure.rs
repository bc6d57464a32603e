//! What the database's failures mean to a caller.

use pinwheel_kit::{disk::storage_full, store_unavailable};
use pinwheel_model::{Code, Error, Result};
use std::time::Duration;

const STORE: &str = "database of the projects service";
/// Long enough to write the largest document.
const DEADLINE: Duration = Duration::from_secs(20);

const POSTGRES_DISK_FULL: &str = "53100";
/// The classes of connection faults, lack of resources, and a server that starts or stops.
const POSTGRES_PASSING: [&str; 3] = ["08", "53", "57"];
/// SQLITE_FULL, and SQLITE_IOERR_SHMSIZE for a disk without room for the log's index.
const SQLITE_FULL: [&str; 2] = ["13", "4874"];
/// SQLITE_BUSY and SQLITE_BUSY_RECOVERY.
const SQLITE_BUSY: [&str; 2] = ["5", "261"];

pub async fn answer<T>(call: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    match tokio::time::timeout(DEADLINE, call).await.map_err(unavailable)? {
        Err(cause) if is_full(&code(&cause)) => Err(storage_full(STORE, cause)),
        outcome => outcome.map_err(unavailable),
    }
}

pub fn unavailable(cause: impl std::fmt::Display) -> Error {
    store_unavailable(STORE, cause)
}

/// For an outage that is in the log already.
pub fn away() -> Error {
    Error::new(Code::ServiceUnavailable, format!("The {STORE} is not answering."))
}

/// As against a wrong password or a file that cannot be opened, which no waiting mends.
pub fn is_passing(error: &sqlx::Error) -> bool {
    let code = code(error);
    matches!(error, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut)
        || is_full(&code)
        || SQLITE_BUSY.contains(&code.as_str())
        || code.len() == POSTGRES_DISK_FULL.len() && POSTGRES_PASSING.iter().any(|class| code.starts_with(class))
}

fn is_full(code: &str) -> bool {
    code == POSTGRES_DISK_FULL || SQLITE_FULL.contains(&code)
}

fn code(error: &sqlx::Error) -> String {
    error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned()
}
