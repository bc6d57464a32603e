//! Unsaved edits in IndexedDB, under `<project>/<page>`, so that they outlive a reload or a closed tab.

use idb::{Database, KeyRange, ObjectStore, TransactionMode};
use pinwheel_editor::outbox::Outbox;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

const STORE: &str = "drafts";

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub outbox: Outbox,
    /// The project with the edits applied. Kept only once saving has failed, as it is costly to write.
    pub document: Option<String>,
}

pub struct Drafts {
    /// `None` where the browser refuses storage.
    database: Option<Database>,
    project: String,
    key: JsValue,
}

impl Drafts {
    pub async fn open(project: &str) -> Self {
        let database =
            Database::builder("pinwheel").version(1).add_object_store(ObjectStore::builder(STORE)).build().await.ok();
        Self { database, project: project.to_owned(), key: format!("{project}/{:x}", crate::dom::random_seed()).into() }
    }

    pub fn is_available(&self) -> bool {
        self.database.is_some()
    }

    fn begin(&self) -> Option<ObjectStore> {
        self.database.as_ref()?.transaction(&[STORE], TransactionMode::ReadWrite).ok()?.object_store(STORE).ok()
    }

    /// Takes over this page's draft, or one that another page of the project left.
    pub async fn adopt(&self) -> Option<Draft> {
        let store = self.begin()?;
        let range =
            KeyRange::bound(&format!("{}/", self.project).into(), &format!("{}0", self.project).into(), None, None)
                .ok()?;
        let keys = store.get_all_keys(Some(range.into()), None).ok()?.await.ok()?;
        let key = keys.iter().find(|key| **key == self.key).or(keys.first())?;
        let text = store.get(key.clone()).ok()?.await.ok()??;
        let draft = serde_json::from_str(&text.as_string()?).ok()?;
        store.delete(key.clone()).ok()?;
        store.put(&text, Some(&self.key)).ok()?.await.ok()?;
        Some(draft)
    }

    /// The write starts at once; awaiting waits until it is stored.
    pub fn store(&self, draft: Option<&Draft>) -> impl Future<Output = Option<()>> + use<> {
        let started = self.begin().and_then(|store| {
            match draft {
                Some(draft) => store.put(&serde_json::to_string(draft).ok()?.into(), Some(&self.key)).map(drop).ok()?,
                None => store.delete(self.key.clone()).map(drop).ok()?,
            }
            store.transaction().commit().ok()
        });
        async move { started?.await.map(drop).ok() }
    }
}
