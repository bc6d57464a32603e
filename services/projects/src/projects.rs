//! What each call does to a document. Every stored document has been through the loader.

use crate::cache::{Cache, Open};
use crate::database::{Database, Step, now_us, stale};
use crate::stored::{Change, Head, Stored};
use pinwheel_catalog::{Loaded, NODES};
use pinwheel_kit::limits::{MAX_DOCUMENT_BYTES, too_large};
use pinwheel_kit::{blocking, json, random_id, random_seed, status};
use pinwheel_model::types::camera;
use pinwheel_model::{Code, Edit, Error, IdSource, NewObject, Project, Result, from_json, parse_json};
use pinwheel_proto::{
    ApplyEditsRequest, SeedProjectRequest, SeedProjectResponse, StoredProject, create_project_request::Source,
};
use serde_json::Value;

const FIRST_REVISION: u64 = 1;
const MAX_KEY_BYTES: usize = 200;

pub struct Projects {
    pub database: Database,
    cache: Cache,
}

impl Projects {
    pub fn new(database: Database) -> Self {
        Self { database, cache: Cache::default() }
    }

    pub async fn create(&self, source: Option<Source>) -> Result<StoredProject> {
        let project = blocking(move || first_revision(source)).await?;
        self.database.insert(&project).await?;
        tracing::info!(id = project.id, "created a project");
        Ok(project)
    }

    pub async fn seed(&self, request: SeedProjectRequest) -> Result<SeedProjectResponse> {
        let SeedProjectRequest { example_id, document_json, restore } = request;
        if !(1..=MAX_KEY_BYTES).contains(&example_id.len()) {
            return Err(Error::new(Code::ParamsInvalid, format!("An example id has 1 to {MAX_KEY_BYTES} bytes.")));
        }
        let project = blocking(move || first_revision(Some(Source::DocumentJson(document_json)))).await?;
        let id = self.database.seed(&example_id, &project, restore).await?;
        Ok(SeedProjectResponse { created: id == project.id, id })
    }

    pub async fn load(&self, id: String) -> Result<StoredProject> {
        let stored = self.database.read(&id).await?;
        let (answer, open) = blocking(move || {
            let Loaded { mut project, repairs } = loaded(id, &stored.text)?;
            let written = std::mem::replace(&mut project.revision, stored.head.revision);
            let answer = described(&project, repairs)?;
            project.revision = written;
            Ok((answer, Open { stored, project }))
        })
        .await?;
        self.cache.put(open);
        Ok(answer)
    }

    pub async fn save(&self, id: String, document: String) -> Result<StoredProject> {
        let new = blocking(move || loaded(id, &document)).await?;
        let old = self.database.read(&new.project.id).await?;
        check_base(new.project.revision, old.head)?;
        self.replace(old, new).await
    }

    /// Stores a whole document as the revision after `old`.
    pub async fn replace(&self, old: Stored, Loaded { mut project, repairs }: Loaded) -> Result<StoredProject> {
        let head = old.head;
        project.revision = head.revision + 1;
        let (answer, open, change) = blocking(move || {
            let answer = described(&project, repairs)?;
            let (stored, change) = old.rewritten(answer.document_json.clone(), now_us());
            Ok((answer, Open { stored, project }, change))
        })
        .await?;
        self.advance(head, open, &change, "").await.map(|_| answer)
    }

    /// Answers the new revision.
    pub async fn apply_edits(&self, request: ApplyEditsRequest) -> Result<u64> {
        let (id, batch_id) = (request.id.clone(), request.batch_id.clone());
        if batch_id.len() > MAX_KEY_BYTES {
            return Err(Error::new(Code::ParamsInvalid, format!("A batch id has at most {MAX_KEY_BYTES} bytes.")));
        }
        let outcome = match self.database.head_and_answer(&id, &batch_id).await? {
            (_, Some(revision)) => return Ok(revision),
            (head, None) => self.apply_new_batch(head, request).await,
        };
        match outcome {
            // The change that got there first may be this very batch, sent twice.
            Err(error) if error.code == Code::RevisionStale => {
                self.database.head_and_answer(&id, &batch_id).await?.1.ok_or(error)
            }
            outcome => outcome,
        }
    }

    async fn apply_new_batch(&self, head: Head, request: ApplyEditsRequest) -> Result<u64> {
        let ApplyEditsRequest { id, base_revision, batch_id, edits, edits_json } = request;
        let edits: Vec<Value> = blocking(move || match (edits_json.as_str(), edits) {
            ("", edits) => Ok(edits.into_iter().map(json::from_struct).collect()),
            (text, edits) if edits.is_empty() => parse_json(text.as_bytes()),
            _ => Err(Error::new(Code::ParamsInvalid, "Give either edits or edits_json, not both.")),
        })
        .await?;
        check_base(base_revision, head)?;
        let Open { stored: old, mut project } = self.open(id, head).await?;
        let head = old.head;
        check_base(base_revision, head)?;
        let (open, change) = blocking(move || {
            for (index, edit) in edits.into_iter().enumerate() {
                from_json::<Edit>(edit)
                    .and_then(|edit| project.apply(&edit, &NODES))
                    .map_err(|error| error.within(format_args!("/edits/{index}")))?;
            }
            // The text keeps its old revision, or every patch would reach from there to the edit.
            let (stored, change) = old.edited(text_of(&project)?, now_us());
            Ok((Open { stored, project }, change))
        })
        .await?;
        self.advance(head, open, &change, &batch_id).await
    }

    /// At `head`, or at a later one.
    async fn open(&self, id: String, head: Head) -> Result<Open> {
        if let Some(open) = self.cache.take(&id, head) {
            return Ok(open);
        }
        let stored = self.database.read(&id).await?;
        blocking(move || Ok(Open { project: loaded(id, &stored.text)?.project, stored })).await
    }

    async fn advance(&self, old: Head, open: Open, change: &Change, batch_id: &str) -> Result<u64> {
        let (Open { stored: new, project }, revision) = (&open, open.stored.head.revision);
        self.database.advance(Step { id: &project.id, name: project.name(), old, new, change, batch_id }).await?;
        self.cache.put(open);
        Ok(revision)
    }
}

fn first_revision(source: Option<Source>) -> Result<StoredProject> {
    let Loaded { mut project, repairs } = match source {
        Some(Source::Name(name)) => Loaded { project: blank_with_camera(&name)?, repairs: Vec::new() },
        Some(Source::DocumentJson(document)) => pinwheel_catalog::load(document.as_bytes())?,
        None => return Err(Error::new(Code::ParamsInvalid, "Give either a name or a document.")),
    };
    project.id = random_id();
    project.revision = FIRST_REVISION;
    described(&project, repairs)
}

fn blank_with_camera(name: &str) -> Result<Project> {
    let mut ids = IdSource::new(random_seed());
    let (mut project, asset) = (Project::blank(name, &mut ids)?, ids.fresh());
    let placed = project.start_scene().map(|scene| Edit::AddObject(NewObject::new(&scene.id, &ids.fresh(), &asset)));
    let add = Edit::add_asset(&asset, &camera::TYPE, camera::TYPE.label);
    project.apply(&Edit::batch([add].into_iter().chain(placed)), &NODES)?;
    Ok(project)
}

fn check_base(base: u64, head: Head) -> Result<()> {
    if base == head.revision { Ok(()) } else { Err(stale(base, head.revision)) }
}

pub fn loaded(id: String, document: &str) -> Result<Loaded> {
    let mut loaded = pinwheel_catalog::load(document.as_bytes())?;
    loaded.project.id = id;
    Ok(loaded)
}

pub fn described(project: &Project, repairs: Vec<Error>) -> Result<StoredProject> {
    Ok(StoredProject {
        id: project.id.clone(),
        revision: project.revision,
        name: project.name().to_owned(),
        document_json: text_of(project)?,
        repairs: repairs.into_iter().map(status::to_proto).collect(),
    })
}

fn text_of(project: &Project) -> Result<String> {
    let text = project.to_json();
    // The revision's digits do not count, or a document at the limit could outgrow it between a save and a load.
    let size = text.len() - project.revision.to_string().len();
    if size > MAX_DOCUMENT_BYTES { Err(too_large("document", MAX_DOCUMENT_BYTES)) } else { Ok(text) }
}
