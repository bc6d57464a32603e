//! The project service: documents and their revisions, in PostgreSQL or SQLite.

mod cache;
mod database;
mod history;
mod projects;
mod service;
mod stored;
mod thinning;

use database::Database;
use pinwheel_kit::{Shutdown, limits::MAX_MESSAGE_BYTES, server};
use pinwheel_model::Result;
use pinwheel_proto::project_service_server::{ProjectServiceServer, SERVICE_NAME};
use projects::Projects;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tonic::service::Routes;

const RETRY_DELAY: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct Config {
    /// Such as postgres://user:password@localhost/pinwheel. Without it, SQLite in the data folder
    #[arg(long, env = "PINWHEEL_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,
    /// The data folder
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    pub data: PathBuf,
}

pub async fn serve(config: Config, listener: TcpListener, shutdown: Shutdown) -> Result<()> {
    let url = config.database_url.map_or_else(|| database::sqlite_url(&config.data), Ok)?;
    let projects = Arc::new(Projects::new(Database::new(&url)?));
    let database = &projects.database;
    // A database that is away does not stop the start. Until it is back, calls are refused and health says so.
    let mut is_migrated = database.migrate().await?;
    let migrating = async {
        while !is_migrated && shutdown.run_until_cancelled(tokio::time::sleep(RETRY_DELAY)).await.is_some() {
            is_migrated = database.migrate().await?;
        }
        Ok(())
    };
    let service =
        ProjectServiceServer::new(service::Service(projects.clone())).max_decoding_message_size(MAX_MESSAGE_BYTES);
    let serving = server::serve(listener, SERVICE_NAME, Routes::new(service), || database.ping(), shutdown.clone());
    let outcome = tokio::try_join!(serving, migrating);
    database.close().await;
    outcome.map(drop)
}
