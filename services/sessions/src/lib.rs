//! The session service: runs games, each on a thread or in a process of its own, and streams what they draw.

mod capture;
mod clock;
mod directory;
mod events;
mod frames;
mod front;
mod history;
mod inspection;
mod run;
mod service;
mod session;
mod watchdog;
mod workers;

use directory::Directory;
use pinwheel_kit::store::{Store, StoreConfig};
use pinwheel_kit::{Service, Shutdown, client, limits::MAX_MESSAGE_BYTES, server};
use pinwheel_model::Result;
use pinwheel_proto::session_service_server::{SERVICE_NAME, SessionServiceServer};
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;
use tonic::service::Routes;

#[derive(Debug, clap::Args)]
pub struct Config {
    #[command(flatten)]
    pub store: StoreConfig,
    /// The project service, for sessions that start from a stored project
    #[arg(long, env = "PINWHEEL_PROJECTS", value_name = "HOST:PORT")]
    #[arg(default_value_t = Service::Projects.default_address().to_string())]
    pub projects: String,
    /// The asset service, for the fonts by which clicks on texts are judged and the files that captures draw
    #[arg(long, env = "PINWHEEL_ASSETS", value_name = "HOST:PORT")]
    #[arg(default_value_t = Service::Assets.default_address().to_string())]
    pub assets: String,
    /// How long a session lives with no stream and no call
    #[arg(long, env = "PINWHEEL_IDLE_SECONDS", default_value_t = 600, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub idle_seconds: u32,
    /// How many sessions may run at once
    #[arg(long, env = "PINWHEEL_MAX_SESSIONS", default_value_t = 256, value_name = "N")]
    pub max_sessions: usize,
    /// How long one call of a script may take before its session is killed
    #[arg(long, env = "PINWHEEL_SCRIPT_SECONDS", default_value_t = 15, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub script_seconds: u32,
    /// How much memory a session with scripts may take before it is killed
    #[arg(long, env = "PINWHEEL_SCRIPT_MEGABYTES", default_value_t = 2048, value_name = "N")]
    pub script_megabytes: u64,
    /// Serve one session on a free port of loopback, for the process that started this one
    #[arg(long, env = workers::WORKER_VARIABLE, hide = true)]
    pub worker: bool,
}

pub async fn serve(config: Config, listener: TcpListener, shutdown: Shutdown) -> Result<()> {
    let store = Store::open(&config.store, "sessions")?;
    let directory = Arc::new(Directory::open(store.clone(), config.max_sessions, config.worker).await?);
    let sessions = service::Sessions {
        directory: directory.clone(),
        projects: client::projects(client::channel(&config.projects)?),
        assets: client::assets(client::channel(&config.assets)?),
        idle_limit: Duration::from_secs(config.idle_seconds.into()),
        shutdown: shutdown.clone(),
    };
    if config.worker {
        watchdog::start(Duration::from_secs(config.script_seconds.into()), config.script_megabytes);
        let (directory, shutdown) = (directory.clone(), shutdown.clone());
        tokio::spawn(async move {
            directory.served().await;
            shutdown.cancel();
        });
    }
    let workers = (!config.worker).then(|| workers::Workers::new(directory.clone(), shutdown.clone())).transpose()?;
    let routes = Routes::new(
        SessionServiceServer::new(front::Front { own: sessions, workers }).max_decoding_message_size(MAX_MESSAGE_BYTES),
    );
    let outcome = server::serve(listener, SERVICE_NAME, routes, || store.ping(), shutdown).await;
    tokio::time::timeout(server::SHUTDOWN_GRACE, directory.emptied()).await.ok();
    outcome
}
