//! The examples and templates that the executable holds, and storing them.

use crate::{Gateway, Seeding, State};
use pinwheel_archive::Archive;
use pinwheel_examples::{Entry, GAMES, TEMPLATES};
use pinwheel_kit::{Service, blocking};
use pinwheel_model::{Code, Error, ErrorClass, Result};
use pinwheel_proto::{ListProjectsRequest, SeedProjectRequest, SeedProjectResponse};
use std::time::Duration;
use tokio::sync::OnceCell;

const RETRY_DELAY: Duration = Duration::from_secs(1);

pub struct Shelf {
    examples: Vec<Item>,
    templates: Vec<Item>,
    /// Set once the examples need no more seeding.
    seeded: OnceCell<()>,
}

#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    Examples,
    Templates,
}

pub struct Item {
    pub entry: &'static Entry,
    archive: OnceCell<Archive>,
    pub thumbnail: OnceCell<Vec<u8>>,
}

impl Shelf {
    pub fn new(seeding: Seeding) -> Self {
        let item = |entry| Item { entry, archive: OnceCell::new(), thumbnail: OnceCell::new() };
        let [examples, templates] = [GAMES, TEMPLATES].map(|entries| entries.iter().map(item).collect());
        Self { examples, templates, seeded: OnceCell::new_with(seeding.no_examples.then_some(())) }
    }

    pub fn row(&self, row: Row) -> &[Item] {
        match row {
            Row::Examples => &self.examples,
            Row::Templates => &self.templates,
        }
    }

    pub fn find(&self, row: Row, id: &str) -> Result<&Item> {
        self.row(row).iter().find(|item| item.entry.id == id).ok_or_else(|| {
            let ids = Vec::from_iter(self.row(row).iter().map(|item| item.entry.id));
            Error::new(Code::ProjectUnknown, format!("Nothing here is called {id:?}."))
                .hint(format!("Use one of {}.", ids.join(", ")))
        })
    }
}

impl Item {
    /// Stores its files, and answers its document.
    pub async fn unpack(&self, gateway: &Gateway) -> Result<String> {
        let build = self.entry.build;
        let built = || blocking(move || Ok(build()).map(|example| Archive::of(&example.project, example.files)));
        let archive = self.archive.get_or_try_init(built).await?;
        gateway.studio().upload(&archive.files).await?;
        Ok(String::from_utf8_lossy(&archive.document).into_owned())
    }

    pub async fn seed(&self, gateway: &Gateway, restore: bool) -> Result<SeedProjectResponse> {
        let listing = Service::Projects.answer(gateway.projects().list(ListProjectsRequest {}).await)?;
        let example_id = self.entry.id.to_owned();
        let is_settled = |id: &&String| !restore || listing.projects.iter().any(|project| project.id == **id);
        if let Some(id) = listing.seeds.get(&example_id).filter(is_settled) {
            return Ok(SeedProjectResponse { id: id.clone(), created: false });
        }
        let request = SeedProjectRequest { example_id, document_json: self.unpack(gateway).await?, restore };
        Service::Projects.answer(gateway.projects().seed(request).await)
    }
}

/// Stores each example that was never stored before. Answers false if a service was away.
pub async fn seed_once(gateway: &Gateway) -> bool {
    let seed_all = async || {
        // Backwards, so that the first is the newest.
        for item in gateway.shelf.examples.iter().rev() {
            match item.seed(gateway, false).await {
                Err(error) if error.code.class() == ErrorClass::Unavailable => return Err(()),
                Err(error) => tracing::warn!(example = item.entry.id, %error, "could not store an example"),
                Ok(_) => {}
            }
        }
        Ok(())
    };
    gateway.shelf.seeded.get_or_try_init(seed_all).await.is_ok()
}

pub async fn seed_when_possible(state: State) {
    while !seed_once(&state).await {
        tokio::time::sleep(RETRY_DELAY).await;
    }
}
