//! Starts the real product for tests and benchmarks: one process, `pinwheel serve`, or the Compose stack.

mod compose;
pub mod docker;
pub mod driver;
mod process;
mod studio;

pub use compose::Compose;
pub use process::{Process, is_running};
pub use studio::Studio;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// Generous, since it only matters when a test is about to fail.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Asks `probe` until it answers `Some`, and panics naming `what` if it never does.
pub async fn wait_for<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            match probe().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, asking).await.unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}

/// Asks `condition` until it holds, and panics naming `what` if it never does.
pub async fn wait_until(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    wait_for(what, async || condition().await.then_some(())).await;
}

/// `PINWHEEL_BIN`, or the `pinwheel` in the target folder that this program was built into.
pub fn executable() -> PathBuf {
    let beside_this = || {
        let this = std::env::current_exe().unwrap();
        let name = Path::new("pinwheel").with_extension(std::env::consts::EXE_EXTENSION);
        let mut candidates = this.ancestors().skip(1).take(2).map(|dir| dir.join(&name));
        candidates.find(|path| path.is_file()).expect("no `pinwheel` executable; run `cargo xtask build` first")
    };
    std::env::var_os("PINWHEEL_BIN").map_or_else(beside_this, PathBuf::from)
}

/// The executable, deaf to the settings in the developer's environment. A studio that it starts is empty.
pub fn pinwheel(arguments: &[&str]) -> Command {
    let mut command = Command::new(executable());
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PINWHEEL_") || name == "PORT") {
        command.env_remove(name);
    }
    command.env("PINWHEEL_NO_EXAMPLES", "1").args(arguments);
    command
}

pub fn workspace_root() -> PathBuf {
    // Read when run: checkouts that share a target folder may share this program.
    let manifest_dir = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest_dir).parent().unwrap().to_owned()
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Records the calling test as skipped for want of something, which `cargo xtask test` reports.
pub fn skip(missing: &str) {
    let line = format!("{}, without {missing}\n", std::thread::current().name().unwrap_or("a test"));
    match std::env::var_os("PINWHEEL_SKIP_LOG") {
        Some(path) => std::fs::File::options().append(true).open(path).unwrap().write_all(line.as_bytes()),
        None => write!(std::io::stderr(), "skipped: {line}"),
    }
    .unwrap();
}

/// Ports that were free a moment ago, for programs that cannot pick their own.
pub fn free_ports<const N: usize>() -> [u16; N] {
    let listeners = [(); N].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.map(|listener| listener.local_addr().unwrap().port())
}
