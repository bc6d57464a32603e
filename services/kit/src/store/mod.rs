//! Text that expires, kept in Redis or, where there is none, in a folder.

mod folder;

use crate::{blocking, store_unavailable};
use folder::Folder;
use pinwheel_model::{Code, Error, Result};
use redis::AsyncCommands;
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use std::path::PathBuf;
use std::time::Duration;

const REDIS_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
pub struct StoreConfig {
    /// Such as redis://localhost:6379. Without it, the data folder stands in for Redis
    #[arg(long, env = "PINWHEEL_REDIS_URL", hide_env_values = true, value_name = "URL")]
    pub redis_url: Option<String>,
    /// The data folder
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    pub data: PathBuf,
}

#[derive(Clone)]
pub struct Store(Backend);

#[derive(Clone)]
enum Backend {
    Redis { connection: ConnectionManager, prefix: String },
    Folder(Folder),
}

impl Store {
    /// Opens the part of the store that belongs to `owner`. Redis need not be up yet.
    pub fn open(config: &StoreConfig, owner: &str) -> Result<Self> {
        let Some(url) = &config.redis_url else {
            return Ok(Self(Backend::Folder(Folder::open(config.data.join(owner))?)));
        };
        let options = ConnectionManagerConfig::new()
            .set_number_of_retries(0)
            .set_connection_timeout(Some(REDIS_TIMEOUT))
            .set_response_timeout(Some(REDIS_TIMEOUT));
        let connection = redis::Client::open(url.as_str())
            .and_then(|client| ConnectionManager::new_lazy_with_config(client, options))
            .map_err(|error| Error::new(Code::ParamsInvalid, format!("The Redis URL cannot be used: {error}.")))?;
        Ok(Self(Backend::Redis { connection, prefix: format!("pinwheel:{owner}:") }))
    }

    /// The connection and the start of every key, for an owner that needs more than expiring text.
    pub fn redis(&self) -> Option<(ConnectionManager, String)> {
        let Backend::Redis { connection, prefix } = self.0.clone() else { return None };
        Some((connection, prefix))
    }

    pub async fn ping(&self) -> Result<()> {
        match self.0.clone() {
            Backend::Redis { mut connection, .. } => connection.ping().await.map_err(unavailable),
            Backend::Folder(folder) => blocking(move || folder.ping()).await,
        }
    }

    pub async fn get(&self, key: String) -> Result<Option<String>> {
        match self.0.clone() {
            Backend::Redis { mut connection, prefix } => connection.get(prefix + &key).await.map_err(unavailable),
            Backend::Folder(folder) => blocking(move || folder.get(&key)).await,
        }
    }

    pub async fn put(&self, key: String, value: String, lifetime: Duration) -> Result<()> {
        match self.0.clone() {
            Backend::Redis { mut connection, prefix } => {
                connection.pset_ex(prefix + &key, value, lifetime.as_millis() as u64).await.map_err(unavailable)
            }
            Backend::Folder(folder) => blocking(move || folder.put(&key, &value, lifetime)).await,
        }
    }
}

fn unavailable(error: redis::RedisError) -> Error {
    store_unavailable("Redis server", error)
}
