//! The life of one process: logging, the executor, and the reasons to shut down.

use pinwheel_kit::Shutdown;
use pinwheel_model::{Code, Error, Result};
use std::io::{self, IsTerminal};
use std::time::Duration;
use tracing_subscriber::EnvFilter;

/// A line for each request would drown a terminal, so only JSON logs have one unless `PINWHEEL_LOG` says otherwise.
pub fn start_logging(own_level: &str) {
    let is_json = std::env::var("PINWHEEL_LOG_FORMAT").is_ok_and(|format| format.eq_ignore_ascii_case("json"));
    let requests = if is_json { own_level } else { "warn" };
    let default = format!("warn,pinwheel={own_level},pinwheel::requests={requests},symphonia=off,wgpu=error");
    let logger = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_env("PINWHEEL_LOG").unwrap_or_else(|_| EnvFilter::new(default)))
        .with_writer(io::stderr)
        .log_internal_errors(false);
    if is_json {
        logger.json().flatten_event(true).with_span_list(false).init();
    } else {
        logger.with_ansi(io::stderr().is_terminal()).init();
    }
}

/// It presents the token.
pub fn http_client(url: &str) -> reqwest::ClientBuilder {
    let authorization = pinwheel_kit::access::token().and_then(|token| token.header());
    let headers = authorization.map(|value| (reqwest::header::AUTHORIZATION, value));
    let client = reqwest::Client::builder().no_proxy().default_headers(headers.into_iter().collect());
    // Loading the system's certificates fails where it has none.
    if url.starts_with("https:") { client } else { client.tls_certs_only([]) }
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
