//! Deleted projects.

use super::{Database, answer, now_us, rfc_3339, text, unknown};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::BinnedProject;

impl Database {
    pub async fn delete(&self, id: &str) -> Result<()> {
        let query = sqlx::query("UPDATE projects SET deleted_us = $2 WHERE id = $1 AND deleted_us IS NULL");
        let outcome = answer(query.bind(text(id)).bind(now_us()).execute(&self.writers)).await?;
        if outcome.rows_affected() == 0 { Err(unknown(id)) } else { Ok(()) }
    }

    pub async fn bin(&self) -> Result<Vec<BinnedProject>> {
        const LIST: &str = "SELECT id, name, deleted_us FROM projects WHERE deleted_us IS NOT NULL ORDER BY 3 DESC, id";
        let rows: Vec<(String, String, i64)> = answer(sqlx::query_as(LIST).fetch_all(&self.readers)).await?;
        let binned = |(id, name, deleted_us)| BinnedProject { id, name, deleted: rfc_3339(deleted_us) };
        Ok(rows.into_iter().map(binned).collect())
    }

    pub async fn undelete(&self, id: &str) -> Result<()> {
        self.take_from_bin("UPDATE projects SET deleted_us = NULL WHERE id = $1 AND deleted_us IS NOT NULL", id).await
    }

    pub async fn purge(&self, id: &str) -> Result<()> {
        self.take_from_bin("DELETE FROM projects WHERE id = $1 AND deleted_us IS NOT NULL", id).await
    }

    async fn take_from_bin(&self, statement: &'static str, id: &str) -> Result<()> {
        match answer(sqlx::query(statement).bind(text(id)).execute(&self.writers)).await?.rows_affected() {
            0 => Err(Error::new(Code::ProjectUnknown, format!("The bin holds no project with the id {id:?}."))),
            _ => Ok(()),
        }
    }
}
