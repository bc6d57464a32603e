//! Opening, naming and restoring earlier revisions.

use crate::projects::{Projects, described, loaded};
use pinwheel_catalog::Loaded;
use pinwheel_kit::blocking;
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{NameRevisionRequest, Revision, RevisionRequest, StoredProject};

const MAX_NAME_CHARS: usize = 100;

impl Projects {
    pub async fn load_revision(&self, RevisionRequest { id, revision }: RevisionRequest) -> Result<StoredProject> {
        let Loaded { mut project, repairs } = self.at_revision(id, revision).await?;
        project.revision = revision;
        blocking(move || described(&project, repairs)).await
    }

    pub async fn restore_revision(&self, RevisionRequest { id, revision }: RevisionRequest) -> Result<StoredProject> {
        let restored = self.at_revision(id.clone(), revision).await?;
        self.replace(self.database.read(&id).await?, restored).await
    }

    pub async fn name_revision(&self, request: NameRevisionRequest) -> Result<Revision> {
        let NameRevisionRequest { id, revision, name } = request;
        let name = name.trim();
        if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            let message = format!("A revision's name is one line of at most {MAX_NAME_CHARS} characters.");
            return Err(Error::new(Code::ParamsInvalid, message));
        }
        let current = self.database.read(&id).await?;
        let current = blocking(move || Ok((current.head.revision == revision).then(|| (current.head, current.pack()))));
        self.database.name(&id, revision, name, current.await?).await
    }

    async fn at_revision(&self, id: String, revision: u64) -> Result<Loaded> {
        let current = self.database.read(&id).await?;
        if current.head.revision == revision {
            return blocking(move || loaded(id, &current.text)).await;
        }
        let packed = self.database.kept(&id, revision).await?;
        blocking(move || loaded(id, &packed.unpack()?)).await
    }
}
