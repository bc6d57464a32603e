//! The session service: runs games, each on a thread or in a process of its own, and streams what they draw.

mod calls;
mod capture;
mod clock;
mod directory;
mod events;
mod frames;
mod front;
mod history;
mod inspection;
mod ledger;
mod metrics;
mod placement;
mod recorder;
mod replica;
mod routing;
mod run;
mod seats;
mod session;
mod tenancy;
mod thread;
mod watchdog;
mod workers;

use directory::Directory;
use pinwheel_kit::store::StoreConfig;
use pinwheel_kit::{Service, Shutdown, client, limits::MAX_MESSAGE_BYTES, server};
use pinwheel_model::{Code, Error, Result};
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
    /// Where the other replicas reach this one [default: its address on the way to Redis]
    #[arg(long, env = "PINWHEEL_ADVERTISE", value_name = "HOST:PORT")]
    pub advertise: Option<String>,
    /// How many sessions this replica may run at once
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
    pub worker: Option<String>,
}

pub async fn serve(config: Config, listener: TcpListener, shutdown: Shutdown) -> Result<()> {
    let worker = config.worker.as_deref().and_then(|worker| worker.split_once('/'));
    let (name, capacity) =
        worker.map_or((pinwheel_kit::random_id(), config.max_sessions), |(_, name)| (name.into(), 0));
    let address = listener.local_addr().map_err(|error| Error::new(Code::ListenFailed, format!("{error}.")))?;
    let tenancy = Arc::new(tenancy::Tenancy::new(name, &config, address, capacity)?);
    // Redis need not be up yet.
    tenancy.renew().await.or_else(|error| if error.code == Code::ServiceUnavailable { Ok(()) } else { Err(error) })?;
    let replica = Arc::new(replica::Replica {
        directory: Directory::new(capacity.max(worker.iter().count())),
        workers: worker.is_none().then(|| workers::Workers::new(tenancy.clone(), shutdown.clone())).transpose()?,
        tenancy: tenancy.clone(),
        projects: client::projects(client::channel(&config.projects)?),
        assets: client::assets(client::channel(&config.assets)?),
        idle_limit: Duration::from_secs(config.idle_seconds.into()),
        shutdown: shutdown.clone(),
    });
    std::sync::LazyLock::force(&metrics::METRICS);
    let renewing = tokio::spawn(replica.clone().keep_tenancy());
    if worker.is_some() {
        watchdog::start(Duration::from_secs(config.script_seconds.into()), config.script_megabytes);
    } else {
        tokio::spawn(replica.clone().keep_adopting());
    }

    let front =
        front::Front { router: routing::Router::new(replica.clone()), only_session: worker.map(|(id, _)| id.into()) };
    let routes = Routes::new(SessionServiceServer::new(front).max_decoding_message_size(MAX_MESSAGE_BYTES));
    let probe = || async { tenancy.ledger.ping().await.and(tenancy.term()).map(drop) };
    let serving = async {
        let _finish = shutdown.drop_guard_ref();
        server::serve(listener, SERVICE_NAME, routes, probe, shutdown.clone()).await
    };
    // The others may count on this replica for as long as it is listed, so it does not wait for its last calls.
    let leaving = async {
        shutdown.cancelled().await;
        let is_empty = tokio::time::timeout(server::SHUTDOWN_GRACE, replica.directory.emptied()).await.is_ok();
        if is_empty {
            renewing.abort();
            renewing.await.ok();
            tenancy.ledger.retire(&tenancy.name).await.ok();
        }
    };
    tokio::join!(serving, leaving).0
}
