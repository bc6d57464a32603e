//! Connections and migrations. The SQL in the modules below is the same for PostgreSQL and SQLite.

mod bin;
mod documents;
mod failure;
mod links;
mod revisions;

pub use documents::{Step, stale};

use failure::{answer, away, is_passing, unavailable};
use jiff::Timestamp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use pinwheel_model::{Code, Error, Result};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, Connection, Executor, SqlSafeStr, any::AnyPoolOptions};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::sync::watch;

/// A released migration never changes: add another.
const MIGRATIONS: &[(i64, &str, &str)] = &[
    (1, "projects", include_str!("../../migrations/0001_projects.sql")),
    (2, "seeds", include_str!("../../migrations/0002_seeds.sql")),
    (3, "play links", include_str!("../../migrations/0003_play_links.sql")),
    (4, "history", include_str!("../../migrations/0004_history.sql")),
];
/// For a turn at a busy database. That it is away shows sooner, through `ping`.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(15);
/// Shorter than a health check waits, so that its answer names the database.
const PING_TIMEOUT: Duration = Duration::from_millis(2500);

/// A commit is answered only once it is on the disk, whatever the defaults are.
const SQLITE_SETTINGS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";
/// The timeout frees the rows that a frozen replica has locked.
const POSTGRES_SETTINGS: &str = "SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '10s'";

type Transaction = sqlx::Transaction<'static, sqlx::Any>;

pub struct Database {
    readers: AnyPool,
    /// SQLite takes one writer at a time, and a queue for one connection is fairer than its retries.
    writers: AnyPool,
    /// One connection that never waits behind calls, so that load is not taken for an outage.
    sentinel: AnyPool,
    is_sqlite: bool,
    is_migrated: AtomicBool,
    is_up: watch::Sender<bool>,
}

pub fn sqlite_url(data: &Path) -> Result<String> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
    let file = pinwheel_kit::disk::open_folder(data)?.join("projects.sqlite");
    Ok(format!("sqlite:{}?mode=rwc", percent_encode(file.as_os_str().as_encoded_bytes(), ESCAPED)))
}

impl Database {
    /// Connects on first use. It counts as away until `migrate` and `ping` have succeeded.
    pub fn new(url: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let is_sqlite = url.starts_with("sqlite:");
        let settings = if is_sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
        let options = AnyPoolOptions::new()
            .acquire_timeout(QUEUE_TIMEOUT)
            .after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }))
            // A connection to a server that vanished in mid-call would hold its place in the pool for good.
            .after_release(|connection, _| {
                Box::pin(async move {
                    let ping = tokio::time::timeout(PING_TIMEOUT, connection.ping());
                    ping.await.unwrap_or(Err(sqlx::Error::PoolTimedOut)).map(|()| true)
                })
            });
        let pool = |options: AnyPoolOptions| options.connect_lazy(url).map_err(cannot_open);
        let readers = pool(options.clone())?;
        let writers = if is_sqlite { pool(options.clone().max_connections(1))? } else { readers.clone() };
        let sentinel = pool(options.max_connections(1).acquire_timeout(PING_TIMEOUT))?;
        Ok(Self { readers, writers, sentinel, is_sqlite, is_migrated: false.into(), is_up: watch::Sender::new(false) })
    }

    /// Answers false if the database is away or busy, so that another try may succeed.
    pub async fn migrate(&self) -> Result<bool> {
        match self.try_migrate().await {
            Ok(()) => self.is_migrated.store(true, Ordering::Release),
            Err(MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _)) if is_passing(&cause) => {
                tracing::warn!(%cause, "waiting for the project database");
            }
            Err(cause @ MigrateError::VersionMissing(_)) => {
                return Err(cannot_open(cause).hint("A newer version of Pinwheel has used it. Run that version."));
            }
            Err(cause) => return Err(cannot_open(cause)),
        }
        Ok(self.is_migrated.load(Ordering::Acquire))
    }

    async fn try_migrate(&self) -> Result<(), MigrateError> {
        let migrations = MIGRATIONS.iter().map(|&(version, name, sql)| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        let mut connection = self.sentinel.acquire().await?;
        if !self.is_sqlite {
            // The migrator locks other replicas out, and after a failure only closing unlocks.
            connection.close_on_drop();
            return migrator.run_direct(None, &mut *connection, false).await;
        }
        // Lets readers, and `pinwheel export` in another process, work beside a writer.
        connection.execute("PRAGMA journal_mode = WAL").await?;
        // On SQLite the migrator takes no lock of its own.
        let mut lock = connection.begin_with("BEGIN IMMEDIATE").await?;
        migrator.run_direct(None, &mut *lock, false).await?;
        Ok(lock.commit().await?)
    }

    pub async fn ping(&self) -> Result<()> {
        let outcome = match self.is_migrated.load(Ordering::Acquire) {
            true => {
                let asking = answer(sqlx::query("SELECT 1 FROM projects LIMIT 1").execute(&self.sentinel));
                tokio::time::timeout(PING_TIMEOUT, asking).await.map_err(unavailable).flatten().map(drop)
            }
            false => Err(away()),
        };
        self.is_up.send_replace(outcome.is_ok());
        outcome
    }

    /// Refuses at once while the database is away, and gives the work up when it goes.
    pub async fn while_up<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut is_up = self.is_up.subscribe();
        let outage = async { drop(is_up.wait_for(|is_up| !is_up).await) };
        tokio::select! {
            biased;
            () = outage => Err(away()),
            outcome = work => outcome,
        }
    }

    pub async fn close(&self) {
        for pool in [&self.readers, &self.writers, &self.sentinel] {
            pool.close().await;
        }
    }

    /// For several reads that must see the same moment.
    async fn begin_reading(&self) -> Result<Transaction> {
        let statement = if self.is_sqlite { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ" };
        answer(self.readers.begin_with(statement)).await
    }

    async fn begin_writing(&self) -> Result<Transaction> {
        let statement = if self.is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN ISOLATION LEVEL READ COMMITTED" };
        answer(self.writers.begin_with(statement)).await
    }
}

fn cannot_open(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::ServiceUnavailable, format!("The project database cannot be opened: {cause}."))
}

fn unknown(id: &str) -> Error {
    Error::new(Code::ProjectUnknown, format!("There is no project with the id {id:?}."))
}

/// PostgreSQL refuses NUL in text, which would look like an outage.
fn text(value: &str) -> String {
    value.replace('\0', "\u{fffd}")
}

pub fn now_us() -> i64 {
    Timestamp::now().as_microsecond()
}

fn rfc_3339(time_us: i64) -> String {
    format!("{:.3}", Timestamp::from_microsecond(time_us).unwrap_or_default())
}
