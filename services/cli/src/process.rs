//! The life of one process: logging, the executor, and the reasons to shut down.

use pinwheel_kit::Shutdown;
use pinwheel_model::{Code, Error, Result};
use std::io::{self, IsTerminal};
use std::time::Duration;
use tracing_subscriber::EnvFilter;

pub fn start_logging(own_level: &str) {
    let default = || EnvFilter::new(format!("warn,pinwheel={own_level},symphonia=off,wgpu=error"));
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_env("PINWHEEL_LOG").unwrap_or_else(|_| default()))
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .log_internal_errors(false)
        .init();
}

pub fn block_on(work: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

/// Ctrl-C, and on Unix also SIGTERM.
pub fn shutdown_on_signal() -> Result<Shutdown> {
    let shutdown = Shutdown::new();
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        [signal(SignalKind::interrupt()), signal(SignalKind::terminate())]
    };
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()];
    for signal in signals {
        let (mut signal, shutdown) = (signal.map_err(failed)?, shutdown.clone());
        tokio::spawn(async move {
            signal.recv().await;
            shutdown.cancel();
        });
    }
    Ok(shutdown)
}

/// The supervisor holds the other end, which the system closes however the supervisor ends.
pub fn shut_down_when_stdin_closes(shutdown: Shutdown) {
    std::thread::spawn(move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        shutdown.cancel();
    });
}

pub fn failed(error: io::Error) -> Error {
    Error::new(Code::Internal, format!("The operating system refused: {error}."))
}
