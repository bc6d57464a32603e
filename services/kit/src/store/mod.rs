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

    /// Whether other processes may be writing here too.
    pub fn is_shared(&self) -> bool {
        matches!(self.0, Backend::Redis { .. })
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

    pub async fn remove(&self, key: String) -> Result<()> {
        match self.0.clone() {
            Backend::Redis { mut connection, prefix } => connection.del(prefix + &key).await.map_err(unavailable),
            Backend::Folder(folder) => blocking(move || folder.remove(&key)).await,
        }
    }

    /// In no particular order, and a value may come twice.
    pub async fn values(&self) -> Result<Vec<String>> {
        match self.0.clone() {
            Backend::Redis { connection, prefix } => scan_values(connection, &prefix).await.map_err(unavailable),
            Backend::Folder(folder) => blocking(move || folder.values()).await,
        }
    }
}

async fn scan_values(mut connection: ConnectionManager, prefix: &str) -> redis::RedisResult<Vec<String>> {
    let (mut values, mut cursor) = (Vec::new(), 0);
    loop {
        let mut scan = redis::cmd("SCAN");
        scan.arg(cursor).arg("MATCH").arg(format!("{prefix}*")).arg("COUNT").arg(1000);
        let (next, keys): (u64, Vec<String>) = scan.query_async(&mut connection).await?;
        if !keys.is_empty() {
            let found: Vec<Option<String>> = redis::cmd("MGET").arg(keys).query_async(&mut connection).await?;
            values.extend(found.into_iter().flatten());
        }
        if next == 0 {
            return Ok(values);
        }
        cursor = next;
    }
}

fn unavailable(error: redis::RedisError) -> Error {
    store_unavailable("Redis server", error)
}
