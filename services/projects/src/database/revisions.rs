//! The history of each project.

use super::{Database, Transaction, answer, rfc_3339, text, unknown};
use crate::stored::{Head, Packed};
use crate::thinning::{Candidate, surplus};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::Revision;

const MAX_NAMED: i64 = 100;

impl Database {
    /// Newest first, from the current one on.
    pub async fn revisions(&self, id: &str) -> Result<Vec<Revision>> {
        const LIST: &str = "SELECT revision, modified_us, name FROM revisions WHERE project_id = $1 \
                            AND revision <= $2 ORDER BY revision DESC";
        let head = self.head(id).await?;
        let query = sqlx::query_as(LIST).bind(id).bind(head.revision.cast_signed());
        let mut rows: Vec<(i64, i64, String)> = answer(query.fetch_all(&self.readers)).await?;
        if rows.first().is_none_or(|newest| newest.0 != head.revision.cast_signed()) {
            rows.insert(0, (head.revision.cast_signed(), head.modified_us, String::new()));
        }
        Ok(rows.into_iter().map(describe).collect())
    }

    pub async fn kept(&self, id: &str, revision: u64) -> Result<Packed> {
        let query = sqlx::query_scalar("SELECT packed FROM revisions WHERE project_id = $1 AND revision = $2");
        let packed = answer(query.bind(text(id)).bind(revision.cast_signed()).fetch_optional(&self.readers)).await?;
        packed.map(Packed).ok_or_else(|| not_kept(revision))
    }

    /// The current revision is not in the history by itself, and so comes with its content.
    pub async fn name(&self, id: &str, revision: u64, name: &str, current: Option<(Head, Packed)>) -> Result<Revision> {
        const LOCK: &str = "UPDATE projects SET name = name WHERE id = $1 AND deleted_us IS NULL";
        const NAME: &str = "UPDATE revisions SET name = $3 WHERE project_id = $1 AND revision = $2 \
                            RETURNING revision, modified_us, name";
        const COUNT: &str = "SELECT COUNT(*) FROM revisions WHERE project_id = $1 AND name <> ''";
        let mut transaction = self.begin_writing().await?;
        // Saves take the same lock, so none thins this revision out meanwhile.
        if answer(sqlx::query(LOCK).bind(text(id)).execute(&mut *transaction)).await?.rows_affected() == 0 {
            return Err(unknown(id));
        }
        if let Some((head, packed)) = current {
            answer(keep(&mut transaction, id, head, &packed)).await?;
        }
        let naming = sqlx::query_as(NAME).bind(id).bind(revision.cast_signed()).bind(name);
        let row = answer(naming.fetch_all(&mut *transaction)).await?.pop().ok_or_else(|| not_kept(revision))?;
        let named: i64 = answer(sqlx::query_scalar(COUNT).bind(id).fetch_one(&mut *transaction)).await?;
        if named > MAX_NAMED {
            let error = Error::new(Code::Limit, format!("A project has at most {MAX_NAMED} named revisions."));
            return Err(error.hint("Take the name from one that you no longer need."));
        }
        answer(transaction.commit()).await.map(|()| describe(row))
    }
}

pub(super) async fn keep(transaction: &mut Transaction, id: &str, head: Head, packed: &Packed) -> sqlx::Result<()> {
    const KEEP: &str = "INSERT INTO revisions (project_id, revision, modified_us, name, packed_bytes, packed) \
                        VALUES ($1, $2, $3, '', $4, $5) ON CONFLICT DO NOTHING";
    let query = sqlx::query(KEEP).bind(id).bind(head.revision.cast_signed()).bind(head.modified_us);
    query.bind(packed.0.len() as i64).bind(&packed.0).execute(&mut **transaction).await.map(drop)
}

pub(super) async fn thin_out(transaction: &mut Transaction, id: &str, now_us: i64) -> sqlx::Result<()> {
    const UNNAMED: &str = "SELECT revision, modified_us, packed_bytes FROM revisions \
                           WHERE project_id = $1 AND name = '' ORDER BY revision DESC";
    let rows: Vec<(i64, i64, i64)> = sqlx::query_as(UNNAMED).bind(id).fetch_all(&mut **transaction).await?;
    let candidate = |(revision, modified_us, bytes)| Candidate { revision, modified_us, bytes };
    let unnamed = Vec::from_iter(rows.into_iter().map(candidate));
    for revision in surplus(&unnamed, now_us) {
        let query = sqlx::query("DELETE FROM revisions WHERE project_id = $1 AND revision = $2");
        query.bind(id).bind(revision).execute(&mut **transaction).await?;
    }
    Ok(())
}

fn describe((revision, modified_us, name): (i64, i64, String)) -> Revision {
    Revision { revision: revision.cast_unsigned(), modified: rfc_3339(modified_us), name }
}

fn not_kept(revision: u64) -> Error {
    Error::new(Code::RevisionUnknown, format!("The project's history does not hold revision {revision}."))
        .hint("Revisions without a name are thinned out over time.")
}
