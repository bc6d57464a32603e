//! What each call does to a document. Every stored document has been through the loader.

use crate::database::{Database, stale};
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

pub async fn create(database: &Database, source: Option<Source>) -> Result<StoredProject> {
    let project = blocking(move || first_revision(source)).await?;
    database.insert(&project).await?;
    tracing::info!(id = project.id, "created a project");
    Ok(project)
}

pub async fn seed(database: &Database, request: SeedProjectRequest) -> Result<SeedProjectResponse> {
    let SeedProjectRequest { example_id, document_json, restore } = request;
    if !(1..=MAX_KEY_BYTES).contains(&example_id.len()) {
        return Err(Error::new(Code::ParamsInvalid, format!("An example id has 1 to {MAX_KEY_BYTES} bytes.")));
    }
    let project = blocking(move || first_revision(Some(Source::DocumentJson(document_json)))).await?;
    let id = database.seed(&example_id, &project, restore).await?;
    Ok(SeedProjectResponse { created: id == project.id, id })
}

fn first_revision(source: Option<Source>) -> Result<StoredProject> {
    let Loaded { mut project, repairs } = match source {
        Some(Source::Name(name)) => Loaded { project: blank_with_camera(&name)?, repairs: Vec::new() },
        Some(Source::DocumentJson(document)) => pinwheel_catalog::load(document.as_bytes())?,
        None => return Err(Error::new(Code::ParamsInvalid, "Give either a name or a document.")),
    };
    project.id = random_id();
    project.revision = FIRST_REVISION;
    stored(&project, repairs)
}

fn blank_with_camera(name: &str) -> Result<Project> {
    let mut ids = IdSource::new(random_seed());
    let (mut project, asset) = (Project::blank(name, &mut ids)?, ids.fresh());
    let placed = project.start_scene().map(|scene| Edit::AddObject(NewObject::new(&scene.id, &ids.fresh(), &asset)));
    let add = Edit::add_asset(&asset, &camera::TYPE, camera::TYPE.label);
    project.apply(&Edit::batch([add].into_iter().chain(placed)), &NODES)?;
    Ok(project)
}

pub async fn load(database: &Database, id: &str) -> Result<StoredProject> {
    let document = database.document(id).await?;
    blocking(move || pinwheel_catalog::load(document.as_bytes()).and_then(|it| stored(&it.project, it.repairs))).await
}

pub async fn save(database: &Database, id: String, document: String) -> Result<StoredProject> {
    let project = blocking(move || {
        let Loaded { mut project, repairs } = pinwheel_catalog::load(document.as_bytes())?;
        project.id = id;
        project.revision = project.revision.wrapping_add(1);
        stored(&project, repairs)
    })
    .await?;
    database.replace(&project, None).await?;
    Ok(project)
}

/// Answers the new revision.
pub async fn apply_edits(database: &Database, request: ApplyEditsRequest) -> Result<u64> {
    let (id, batch_id) = (request.id.clone(), request.batch_id.clone());
    if batch_id.len() > MAX_KEY_BYTES {
        return Err(Error::new(Code::ParamsInvalid, format!("A batch id has at most {MAX_KEY_BYTES} bytes.")));
    }
    if let Some(revision) = database.batch_revision(&id, &batch_id).await? {
        return Ok(revision);
    }
    let document = database.document(&id).await?;
    let outcome = async {
        let project = blocking(move || edited(&document, request)).await?;
        database.replace(&project, Some(batch_id.as_str()).filter(|id| !id.is_empty())).await?;
        Ok::<_, Error>(project.revision)
    };
    match outcome.await {
        // The change that got there first may be this very batch, sent twice.
        Err(error) if error.code == Code::RevisionStale => database.batch_revision(&id, &batch_id).await?.ok_or(error),
        outcome => outcome,
    }
}

fn edited(document: &str, request: ApplyEditsRequest) -> Result<StoredProject> {
    let edits: Vec<Value> = match (request.edits_json.as_str(), request.edits) {
        ("", edits) => edits.into_iter().map(json::from_struct).collect(),
        (text, edits) if edits.is_empty() => parse_json(text.as_bytes())?,
        _ => return Err(Error::new(Code::ParamsInvalid, "Give either edits or edits_json, not both.")),
    };
    let mut project = pinwheel_catalog::load(document.as_bytes())?.project;
    if project.revision != request.base_revision {
        return Err(stale(request.base_revision, project.revision));
    }
    for (index, edit) in edits.into_iter().enumerate() {
        from_json::<Edit>(edit)
            .and_then(|edit| project.apply(&edit, &NODES))
            .map_err(|error| error.within(format_args!("/edits/{index}")))?;
    }
    project.revision += 1;
    stored(&project, Vec::new())
}

fn stored(project: &Project, repairs: Vec<Error>) -> Result<StoredProject> {
    let document_json = project.to_json();
    if document_json.len() > MAX_DOCUMENT_BYTES {
        return Err(too_large("document", MAX_DOCUMENT_BYTES));
    }
    Ok(StoredProject {
        id: project.id.clone(),
        revision: project.revision,
        name: project.name().to_owned(),
        document_json,
        repairs: repairs.into_iter().map(status::to_proto).collect(),
    })
}
