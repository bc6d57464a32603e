//! The projects outside the bin, each at its current revision.

use super::{Database, Transaction, answer, now_us, revisions, rfc_3339, text, unknown};
use crate::stored::{Backlog, Change, Head, Patch, Stored};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{ProjectSummary, StoredProject};

const REMEMBERED_REVISIONS: i64 = 1000;

impl Database {
    pub async fn list(&self) -> Result<Vec<ProjectSummary>> {
        const LIST: &str =
            "SELECT id, name, revision, modified_us FROM projects WHERE deleted_us IS NULL ORDER BY 4 DESC, id";
        let rows: Vec<(String, String, i64, i64)> = answer(sqlx::query_as(LIST).fetch_all(&self.readers)).await?;
        let summary = |(id, name, revision, modified_us)| ProjectSummary {
            id,
            name,
            revision: i64::cast_unsigned(revision),
            modified: rfc_3339(modified_us),
        };
        Ok(rows.into_iter().map(summary).collect())
    }

    pub async fn insert(&self, project: &StoredProject) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        answer(insert(&mut transaction, project)).await?;
        answer(transaction.commit()).await
    }

    /// Example ids, each with the id of its project.
    pub async fn seeds(&self) -> Result<Vec<(String, String)>> {
        answer(sqlx::query_as("SELECT example_id, project_id FROM seeds").fetch_all(&self.readers)).await
    }

    /// Stores `project` only if the example has no row yet. Answers the id in its row.
    pub async fn seed(&self, example_id: &str, project: &StoredProject, restore: bool) -> Result<String> {
        const FORGET: &str = "DELETE FROM seeds WHERE example_id = $1 \
                              AND project_id NOT IN (SELECT id FROM projects WHERE deleted_us IS NULL)";
        const CLAIM: &str = "INSERT INTO seeds (example_id, project_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let (example_id, mut transaction) = (text(example_id), self.begin_writing().await?);
        answer(async {
            if restore {
                sqlx::query(FORGET).bind(&example_id).execute(&mut *transaction).await?;
            }
            let claim = sqlx::query(CLAIM).bind(&example_id).bind(&project.id);
            if claim.execute(&mut *transaction).await?.rows_affected() > 0 {
                insert(&mut transaction, project).await?;
            }
            let query = sqlx::query_scalar("SELECT project_id FROM seeds WHERE example_id = $1").bind(&example_id);
            let id = query.fetch_one(&mut *transaction).await?;
            transaction.commit().await.map(|()| id)
        })
        .await
    }

    pub async fn head(&self, id: &str) -> Result<Head> {
        Ok(self.head_and_answer(id, "").await?.0)
    }

    /// With the revision that this batch made, if it was applied.
    pub async fn head_and_answer(&self, id: &str, batch_id: &str) -> Result<(Head, Option<u64>)> {
        const HEAD: &str = "SELECT projects.revision, modified_us, batches.revision FROM projects \
                            LEFT JOIN batches ON project_id = id AND batch_id = $2 \
                            WHERE id = $1 AND deleted_us IS NULL";
        let query = sqlx::query_as(HEAD).bind(text(id)).bind(text(batch_id));
        let row: Option<(i64, i64, Option<i64>)> = answer(query.fetch_optional(&self.readers)).await?;
        let (revision, modified_us, answered) = row.ok_or_else(|| unknown(id))?;
        Ok((Head { revision: revision.cast_unsigned(), modified_us }, answered.map(i64::cast_unsigned)))
    }

    pub async fn read(&self, id: &str) -> Result<Stored> {
        const DOCUMENT: &str = "SELECT revision, modified_us, written_us, content FROM projects \
                                JOIN documents ON project_id = id WHERE id = $1 AND deleted_us IS NULL";
        const PATCHES: &str = "SELECT start, removed, inserted FROM patches WHERE project_id = $1 ORDER BY revision";
        let mut snapshot = self.begin_reading().await?;
        let row: Option<(i64, i64, i64, String)> =
            answer(sqlx::query_as(DOCUMENT).bind(text(id)).fetch_optional(&mut *snapshot)).await?;
        let (revision, modified_us, written_us, text) = row.ok_or_else(|| unknown(id))?;
        let patches: Vec<(i64, i64, String)> =
            answer(sqlx::query_as(PATCHES).bind(id).fetch_all(&mut *snapshot)).await?;
        answer(snapshot.commit()).await?;

        let head = Head { revision: revision.cast_unsigned(), modified_us };
        let patch = |(start, removed, inserted): (i64, i64, String)| Patch {
            start: start as usize,
            removed: removed as usize,
            inserted,
        };
        let written = Stored { head, text, backlog: Backlog::empty(written_us) };
        pinwheel_kit::blocking(move || patches.into_iter().map(patch).try_fold(written, Stored::patched)).await
    }

    /// Stores `new` only if `old` is still the head. The batch is noted in the same step.
    pub async fn advance(&self, step: Step<'_>) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        if answer(step.write(&mut transaction)).await? {
            return answer(transaction.commit()).await;
        }
        answer(transaction.rollback()).await?;
        Err(stale(step.old.revision, self.head(step.id).await?.revision))
    }
}

/// From one revision to the next.
pub struct Step<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub old: Head,
    pub new: &'a Stored,
    pub change: &'a Change,
    /// Empty for none.
    pub batch_id: &'a str,
}

impl Step<'_> {
    async fn write(&self, transaction: &mut Transaction) -> sqlx::Result<bool> {
        const ADVANCE: &str = "UPDATE projects SET name = $2, revision = $3, modified_us = $4 \
                               WHERE id = $1 AND revision + 1 = $3 AND modified_us = $5 AND deleted_us IS NULL";
        const PATCH: &str =
            "INSERT INTO patches (project_id, revision, start, removed, inserted) VALUES ($1, $2, $3, $4, $5)";
        const REWRITE: &str = "UPDATE documents SET written_us = $2, content = $3 WHERE project_id = $1";
        let (id, revision, now_us) = (self.id, self.new.head.revision.cast_signed(), self.new.head.modified_us);
        let advance = sqlx::query(ADVANCE).bind(id).bind(text(self.name)).bind(revision).bind(now_us);
        if advance.bind(self.old.modified_us).execute(&mut **transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        match self.change {
            Change::Patch(Patch { start, removed, inserted }) => {
                let patch = sqlx::query(PATCH).bind(id).bind(revision).bind(*start as i64).bind(*removed as i64);
                patch.bind(inserted).execute(&mut **transaction).await?;
            }
            Change::Rewrite { outgoing } => {
                sqlx::query(REWRITE).bind(id).bind(now_us).bind(&self.new.text).execute(&mut **transaction).await?;
                sqlx::query("DELETE FROM patches WHERE project_id = $1").bind(id).execute(&mut **transaction).await?;
                revisions::keep(transaction, id, self.old, outgoing).await?;
                revisions::thin_out(transaction, id, now_us).await?;
            }
        }
        if !self.batch_id.is_empty() {
            let note = sqlx::query("INSERT INTO batches (project_id, batch_id, revision) VALUES ($1, $2, $3)");
            note.bind(id).bind(text(self.batch_id)).bind(revision).execute(&mut **transaction).await?;
            let forget = sqlx::query("DELETE FROM batches WHERE project_id = $1 AND revision <= $2");
            forget.bind(id).bind(revision - REMEMBERED_REVISIONS).execute(&mut **transaction).await?;
        }
        Ok(true)
    }
}

async fn insert(transaction: &mut Transaction, project: &StoredProject) -> sqlx::Result<()> {
    let (id, revision, now_us) = (&project.id, project.revision.cast_signed(), now_us());
    let row = sqlx::query("INSERT INTO projects (id, name, revision, modified_us) VALUES ($1, $2, $3, $4)");
    row.bind(id).bind(text(&project.name)).bind(revision).bind(now_us).execute(&mut **transaction).await?;
    let document = sqlx::query("INSERT INTO documents (project_id, written_us, content) VALUES ($1, $2, $3)");
    document.bind(id).bind(now_us).bind(&project.document_json).execute(&mut **transaction).await.map(drop)
}

pub fn stale(base: u64, stored: u64) -> Error {
    let message = format!("The project changed elsewhere: it is at revision {stored}, and this is based on {base}.");
    Error::new(Code::RevisionStale, message).hint("Load it again, or keep this version as a copy.")
}
