use std::process::Command;
use std::sync::LazyLock;

/// Whether Docker with Compose works. If not, the calling test is recorded as skipped, for `cargo xtask test`.
pub fn available_or_skip() -> bool {
    static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        let works = |arguments: &[&str]| Command::new("docker").args(arguments).output();
        [works(&["info"]), works(&["compose", "version"])].into_iter().all(|it| it.is_ok_and(|it| it.status.success()))
    });
    if !*AVAILABLE {
        crate::skip("Docker with Compose");
    }
    *AVAILABLE
}
