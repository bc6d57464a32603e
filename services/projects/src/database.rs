//! The SQL, which is the same for PostgreSQL and SQLite.

use jiff::Timestamp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use pinwheel_kit::{io_error, store_unavailable};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{ProjectSummary, StoredProject};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyPool, SqlSafeStr, any::AnyPoolOptions};
use std::path::Path;
use std::time::Duration;

/// A released migration never changes: add another.
const MIGRATIONS: &[(i64, &str, &str)] = &[
    (1, "projects", include_str!("../migrations/0001_projects.sql")),
    (2, "seeds", include_str!("../migrations/0002_seeds.sql")),
];
const REMEMBERED_REVISIONS: i64 = 1000;
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Database(AnyPool);

pub fn sqlite_url(data: &Path) -> Result<String> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
    let dir = std::fs::create_dir_all(data).and_then(|()| data.canonicalize()).map_err(io_error(data))?;
    let file = dir.join("projects.sqlite");
    Ok(format!("sqlite:{}?mode=rwc", percent_encode(file.as_os_str().as_encoded_bytes(), ESCAPED)))
}

impl Database {
    pub async fn open(url: &str) -> Result<Self> {
        let failed = |cause: &dyn std::error::Error| {
            Error::new(Code::ServiceUnavailable, format!("The project database cannot be opened: {cause}."))
        };
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().acquire_timeout(ACQUIRE_TIMEOUT);
        let pool = options.connect(url).await.map_err(|error| failed(&error))?;
        if url.starts_with("sqlite:") {
            // Lets readers, and `pinwheel export` in another process, work beside a writer.
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&pool).await.map_err(|error| failed(&error))?;
        }
        let migrations = MIGRATIONS.iter().map(|&(version, name, sql)| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        Migrator::with_migrations(migrations.collect()).run(&pool).await.map_err(|error| failed(&error))?;
        Ok(Self(pool))
    }

    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT 1 FROM projects LIMIT 1").execute(&self.0).await.map(drop).map_err(unavailable)
    }

    pub async fn close(&self) {
        self.0.close().await;
    }

    pub async fn list(&self) -> Result<Vec<ProjectSummary>> {
        let query = sqlx::query_as("SELECT id, name, revision, modified_us FROM projects ORDER BY 4 DESC, id");
        let rows: Vec<(String, String, i64, i64)> = query.fetch_all(&self.0).await.map_err(unavailable)?;
        let summary = |(id, name, revision, modified_us)| {
            let modified = format!("{:.3}", Timestamp::from_microsecond(modified_us).unwrap_or_default());
            ProjectSummary { id, name, revision: i64::cast_unsigned(revision), modified }
        };
        Ok(rows.into_iter().map(summary).collect())
    }

    pub async fn insert(&self, project: &StoredProject) -> Result<()> {
        insert(&self.0, project).await.map_err(unavailable)
    }

    /// Example ids, each with the id of its project.
    pub async fn seeds(&self) -> Result<Vec<(String, String)>> {
        sqlx::query_as("SELECT example_id, project_id FROM seeds").fetch_all(&self.0).await.map_err(unavailable)
    }

    /// Stores `project` only if the example has no row yet. Answers the id in its row.
    pub async fn seed(&self, example_id: &str, project: &StoredProject, restore: bool) -> Result<String> {
        const FORGET: &str = "DELETE FROM seeds WHERE example_id = $1 AND project_id NOT IN (SELECT id FROM projects)";
        const CLAIM: &str = "INSERT INTO seeds (example_id, project_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let example_id = text(example_id);
        let seeding = async {
            let mut transaction = self.0.begin().await?;
            if restore {
                sqlx::query(FORGET).bind(&example_id).execute(&mut *transaction).await?;
            }
            let claim = sqlx::query(CLAIM).bind(&example_id).bind(&project.id);
            if claim.execute(&mut *transaction).await?.rows_affected() > 0 {
                insert(&mut *transaction, project).await?;
            }
            let query = sqlx::query_scalar("SELECT project_id FROM seeds WHERE example_id = $1").bind(&example_id);
            let id = query.fetch_one(&mut *transaction).await?;
            transaction.commit().await.map(|()| id)
        };
        seeding.await.map_err(unavailable)
    }

    pub async fn document(&self, id: &str) -> Result<String> {
        let query = sqlx::query_scalar("SELECT document FROM projects WHERE id = $1").bind(text(id));
        query.fetch_optional(&self.0).await.map_err(unavailable)?.ok_or_else(|| unknown(id))
    }

    /// Stores `project` only if the revision before its own is the stored one. The batch is noted in the same step.
    pub async fn replace(&self, project: &StoredProject, batch_id: Option<&str>) -> Result<()> {
        if self.try_replace(project, batch_id).await.map_err(unavailable)? {
            return Ok(());
        }
        let query = sqlx::query_scalar("SELECT revision FROM projects WHERE id = $1").bind(text(&project.id));
        Err(match query.fetch_optional(&self.0).await.map_err(unavailable)? {
            Some(stored) => stale(project.revision.wrapping_sub(1), i64::cast_unsigned(stored)),
            None => unknown(&project.id),
        })
    }

    async fn try_replace(&self, project: &StoredProject, batch_id: Option<&str>) -> sqlx::Result<bool> {
        const UPDATE: &str = "UPDATE projects SET name = $2, revision = $3, modified_us = $4, document = $5 \
                              WHERE id = $1 AND revision + 1 = $3";
        let (id, revision) = (text(&project.id), project.revision.cast_signed());
        let mut transaction = self.0.begin().await?;
        let update = sqlx::query(UPDATE)
            .bind(&id)
            .bind(text(&project.name))
            .bind(revision)
            .bind(Timestamp::now().as_microsecond())
            .bind(&project.document_json);
        if update.execute(&mut *transaction).await?.rows_affected() == 0 {
            return transaction.rollback().await.map(|()| false);
        }
        if let Some(batch_id) = batch_id {
            let note = sqlx::query("INSERT INTO batches (project_id, batch_id, revision) VALUES ($1, $2, $3)");
            note.bind(&id).bind(text(batch_id)).bind(revision).execute(&mut *transaction).await?;
            let forget = sqlx::query("DELETE FROM batches WHERE project_id = $1 AND revision <= $2");
            forget.bind(&id).bind(revision - REMEMBERED_REVISIONS).execute(&mut *transaction).await?;
        }
        transaction.commit().await.map(|()| true)
    }

    /// The revision that this batch made, if it was applied.
    pub async fn batch_revision(&self, id: &str, batch_id: &str) -> Result<Option<u64>> {
        let query = sqlx::query_scalar("SELECT revision FROM batches WHERE project_id = $1 AND batch_id = $2");
        let revision = query.bind(text(id)).bind(text(batch_id)).fetch_optional(&self.0).await;
        Ok(revision.map_err(unavailable)?.map(i64::cast_unsigned))
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        let outcome = sqlx::query("DELETE FROM projects WHERE id = $1").bind(text(id)).execute(&self.0).await;
        if outcome.map_err(unavailable)?.rows_affected() == 0 { Err(unknown(id)) } else { Ok(()) }
    }
}

async fn insert(executor: impl sqlx::Executor<'_, Database = sqlx::Any>, project: &StoredProject) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO projects (id, name, revision, modified_us, document) VALUES ($1, $2, $3, $4, $5)")
        .bind(&project.id)
        .bind(text(&project.name))
        .bind(project.revision.cast_signed())
        .bind(Timestamp::now().as_microsecond())
        .bind(&project.document_json)
        .execute(executor)
        .await
        .map(drop)
}

pub fn stale(base: u64, stored: u64) -> Error {
    let message = format!("The project changed elsewhere: it is at revision {stored}, and this is based on {base}.");
    Error::new(Code::RevisionStale, message).hint("Load it again, or keep this version as a copy.")
}

fn unknown(id: &str) -> Error {
    Error::new(Code::ProjectUnknown, format!("There is no project with the id {id:?}."))
}

/// PostgreSQL refuses NUL in text, which would look like an outage.
fn text(value: &str) -> String {
    value.replace('\0', "\u{fffd}")
}

fn unavailable(error: sqlx::Error) -> Error {
    store_unavailable("database of the projects service", error)
}
