//! One id for a request, in the logs of every process that it passes through.

use tracing::Instrument;

pub const HEADER: &str = "x-request-id";
const MAX_BYTES: usize = 64;

tokio::task_local! {
    static CURRENT: String;
}

/// The caller's id if it is fit for a log line and a header, or else a new one.
pub fn adopt(given: Option<&str>) -> String {
    let is_plain = |id: &&str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    given.filter(|id| (1..=MAX_BYTES).contains(&id.len())).filter(is_plain).map_or_else(crate::random_id, String::from)
}

pub fn current() -> Option<String> {
    CURRENT.try_with(String::clone).ok()
}

/// Whatever `work` logs or calls carries the id.
pub fn scope<T>(id: String, work: impl Future<Output = T>) -> impl Future<Output = T> {
    let span = tracing::error_span!(parent: None, "request", request_id = id);
    CURRENT.scope(id, work.instrument(span))
}

#[test]
fn only_a_plain_id_is_taken_over() {
    assert_eq!(adopt(Some("3f2a-B_1.x")), "3f2a-B_1.x");
    for unfit in ["", "two words", "a\"b", &"a".repeat(65)] {
        assert_eq!(adopt(Some(unfit)).len(), 16, "{unfit}");
    }
}
