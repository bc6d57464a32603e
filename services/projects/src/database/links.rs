//! Play links.

use super::{Database, answer, text, unknown};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::PlayLink;

impl Database {
    pub async fn link(&self, id: &str) -> Result<PlayLink> {
        const LINK: &str = "SELECT COALESCE(secret, '') FROM projects LEFT JOIN play_links ON project_id = id \
                            WHERE id = $1 AND deleted_us IS NULL";
        let secret = answer(sqlx::query_scalar(LINK).bind(text(id)).fetch_optional(&self.readers)).await?;
        Ok(PlayLink { secret: secret.ok_or_else(|| unknown(id))? })
    }

    pub async fn set_link(&self, id: &str, shared: bool) -> Result<PlayLink> {
        const SHARE: &str = "INSERT INTO play_links (project_id, secret) \
                             SELECT id, $2 FROM projects WHERE id = $1 AND deleted_us IS NULL ON CONFLICT DO NOTHING";
        const REVOKE: &str = "DELETE FROM play_links \
                              WHERE project_id IN (SELECT id FROM projects WHERE id = $1 AND deleted_us IS NULL)";
        let query = match shared {
            true => sqlx::query(SHARE).bind(text(id)).bind(format!("{:032x}", pinwheel_kit::random_seed())),
            false => sqlx::query(REVOKE).bind(text(id)),
        };
        answer(query.execute(&self.writers)).await?;
        self.link(id).await
    }

    /// The id of its project. The refusal quotes neither secret nor id.
    pub async fn resolve_link(&self, secret: &str) -> Result<String> {
        const RESOLVE: &str =
            "SELECT id FROM play_links JOIN projects ON id = project_id WHERE secret = $1 AND deleted_us IS NULL";
        let id = answer(sqlx::query_scalar(RESOLVE).bind(text(secret)).fetch_optional(&self.readers)).await?;
        id.ok_or_else(|| Error::new(Code::ProjectUnknown, "No game is shared under this link."))
    }
}
