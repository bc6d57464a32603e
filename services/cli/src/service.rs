//! `pinwheel service NAME`

use crate::{StaticFile, print_line, process};
use pinwheel_kit::{Service, access, client, server};
use pinwheel_model::{Code, Error, Result};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

pub const GATEWAY_PORT: u16 = 5173;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    process: Process,
    /// The address to listen on [default: 127.0.0.1 and the process's usual port]
    #[arg(long, global = true, env = "PINWHEEL_LISTEN", value_name = "IP:PORT")]
    listen: Option<SocketAddr>,
    /// Start nothing: ask the process at that address whether it is healthy, and exit with 0 if so
    #[arg(long, global = true)]
    check: bool,
    #[command(flatten)]
    exposure: access::Exposure,
    /// Exit when standard input closes
    #[arg(long, global = true, hide = true)]
    supervised: bool,
}

#[derive(clap::Subcommand)]
enum Process {
    /// The editor, the HTTP API and the play WebSocket
    Gateway(pinwheel_gateway::Config),
    /// Project documents
    Projects(pinwheel_projects::Config),
    /// Images, fonts and sounds
    Assets(pinwheel_assets::Config),
    /// The shader compiler
    Shaders(pinwheel_shaders::Config),
    /// Running games
    Sessions(pinwheel_sessions::Config),
    /// All five ports in one place, passed on to any number of replicas
    Relay(crate::relay::Config),
}

impl Process {
    /// `None` for those that speak HTTP.
    fn service(&self) -> Option<Service> {
        match self {
            Self::Gateway(_) | Self::Relay(_) => None,
            Self::Projects(_) => Some(Service::Projects),
            Self::Assets(_) => Some(Service::Assets),
            Self::Shaders(_) => Some(Service::Shaders),
            Self::Sessions(_) => Some(Service::Sessions),
        }
    }
}

pub async fn serve(options: Options, front_end: &'static [StaticFile]) -> Result<()> {
    let service = options.process.service();
    let is_worker = matches!(&options.process, Process::Sessions(config) if config.worker.is_some());
    let name = match options.process {
        Process::Relay(_) => "relay",
        _ if is_worker => "worker",
        _ => service.map_or("gateway", Service::name),
    };
    let usual_port = service.map_or(GATEWAY_PORT, Service::default_port);
    let address = options
        .listen
        .filter(|_| !is_worker)
        .unwrap_or((Ipv4Addr::LOCALHOST, if is_worker { 0 } else { usual_port }).into());
    if options.check {
        let unhealthy = Error::new(Code::ServiceUnavailable, format!("No healthy {name} process is at {address}."));
        return is_healthy(service, address).await.then_some(()).ok_or(unhealthy);
    }

    let published_on = if let Process::Relay(config) = &options.process { config.published_on } else { None };
    options.exposure.check(published_on.unwrap_or(address.ip()), access::token())?;
    let shutdown = process::shutdown_on_signal()?;
    if options.supervised || is_worker {
        process::shut_down_when_stdin_closes(shutdown.clone());
    }
    let listener = server::listen(address)?;
    let address = listener.local_addr().map_err(process::failed)?;
    print_line(address)?;
    tracing::info!(process = %name, %address, pid = std::process::id(), "listening");
    match options.process {
        Process::Gateway(config) => pinwheel_gateway::serve(config, front_end, listener, shutdown).await,
        Process::Projects(config) => pinwheel_projects::serve(config, listener, shutdown).await,
        Process::Assets(config) => pinwheel_assets::serve(config, listener, shutdown).await,
        Process::Shaders(config) => pinwheel_shaders::serve(config, listener, shutdown).await,
        Process::Sessions(config) => pinwheel_sessions::serve(config, listener, shutdown).await,
        Process::Relay(_) => crate::relay::serve(listener, shutdown).await,
    }?;
    tracing::info!(process = %name, "stopped");
    Ok(())
}

async fn is_healthy(service: Option<Service>, address: SocketAddr) -> bool {
    match service {
        Some(_) => match client::channel(&reachable(address).to_string()) {
            Ok(channel) => client::is_serving(channel).await,
            Err(_) => false,
        },
        None => gateway_answers(address, "healthz").await,
    }
}

pub async fn gateway_answers(address: SocketAddr, route: &str) -> bool {
    let url = format!("http://{}/{route}", reachable(address));
    let Ok(client) = process::http_client(&url).timeout(Duration::from_secs(4)).build() else {
        return false;
    };
    let request = client.get(url).header("host", "localhost");
    request.send().await.is_ok_and(|response| response.status().is_success())
}

/// Where a process that listens on `address` is reached from the same machine.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address }
}
