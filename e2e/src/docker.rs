use std::io::Write;
use std::process::Command;
use std::sync::LazyLock;

/// Whether Docker with Compose works. If not, the calling test is recorded as skipped, for `cargo xtask test`.
pub fn available_or_skip() -> bool {
    static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        let works = |arguments: &[&str]| Command::new("docker").args(arguments).output();
        [works(&["info"]), works(&["compose", "version"])].into_iter().all(|it| it.is_ok_and(|it| it.status.success()))
    });
    if !*AVAILABLE {
        let line = format!("{}\n", std::thread::current().name().unwrap_or("a test"));
        match std::env::var_os("PINWHEEL_SKIP_LOG") {
            Some(path) => std::fs::File::options().append(true).open(path).unwrap().write_all(line.as_bytes()),
            None => write!(std::io::stderr(), "skipped without Docker: {line}"),
        }
        .unwrap();
    }
    *AVAILABLE
}
