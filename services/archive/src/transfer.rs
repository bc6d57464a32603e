use crate::format::{Archive, File, MAX_ARCHIVE_BYTES};
use pinwheel_kit::{Service, blocking, client, limits::too_large, status};
use pinwheel_model::{Code, Error, FileKind, Result};
use pinwheel_proto::create_project_request::Source;
use pinwheel_proto::{CreateProjectRequest, ListFilesRequest, LoadProjectRequest, StoredProject};
use std::collections::{BTreeMap, BTreeSet};

/// The two services that hold a project between them.
pub struct Studio {
    pub projects: client::Projects,
    pub assets: client::Assets,
}

pub struct Export {
    pub project_name: String,
    pub bytes: Vec<u8>,
    /// How many files the project names and the store lacks. Such a project can still be backed up.
    pub missing_files: usize,
}

impl Studio {
    pub async fn export(&mut self, id: &str) -> Result<Export> {
        let project = Service::Projects.answer(self.projects.load(LoadProjectRequest { id: id.to_owned() }).await)?;
        let document = project.document_json.into_bytes();
        let mut size = document.len();
        let (document, wanted) = blocking(move || {
            let wanted = pinwheel_catalog::load(&document)?.project.files();
            Ok((document, wanted))
        })
        .await?;

        let (mut files, warnings) = self.look_up(wanted).await?;
        for file in &mut files {
            file.bytes = client::download(&mut self.assets, file.kind, &file.file).await?;
            size += file.bytes.len();
            if size > MAX_ARCHIVE_BYTES {
                return Err(too_large("project with its files", MAX_ARCHIVE_BYTES));
            }
        }
        let bytes = blocking(move || Archive { document, files }.write()).await?;
        Ok(Export { project_name: project.name, bytes, missing_files: warnings.len() })
    }

    /// Stores the project under a new id, after its files. Files that it lacks are among the `repairs`.
    pub async fn import(&mut self, archive: Archive) -> Result<StoredProject> {
        let Archive { document, files } = archive;
        let (document_json, wanted, mut repairs) = blocking(move || {
            let loaded = pinwheel_catalog::load(&document)?;
            Ok((loaded.project.to_json(), loaded.project.files(), loaded.repairs))
        })
        .await?;

        self.upload(Vec::from_iter(files.iter().filter(|it| wanted.contains(&(it.kind, it.file.clone()))))).await?;
        repairs.extend(self.look_up(wanted).await?.1);

        let request = CreateProjectRequest { source: Some(Source::DocumentJson(document_json)) };
        let mut project = Service::Projects.answer(self.projects.create(request).await)?;
        project.repairs.extend(repairs.into_iter().map(status::to_proto));
        Ok(project)
    }

    pub async fn upload(&mut self, files: impl IntoIterator<Item = &File>) -> Result<()> {
        for File { kind, file, name, bytes } in files {
            let stored = client::upload(&mut self.assets, *kind, name, bytes).await;
            stored.map_err(|error| error.at(format!("/{}/{file}", kind.as_str())))?;
        }
        Ok(())
    }

    /// The wanted files that are stored, without their bytes, and a warning for each other one.
    async fn look_up(&mut self, wanted: Vec<(FileKind, String)>) -> Result<(Vec<File>, Vec<Error>)> {
        let mut names = BTreeMap::new();
        for kind in wanted.iter().map(|(kind, _)| *kind).collect::<BTreeSet<_>>() {
            let listing = self.assets.list(ListFilesRequest { kind: kind.as_str().to_owned() }).await;
            names.extend(Service::Assets.answer(listing)?.files.into_iter().map(|it| ((kind, it.file), it.name)));
        }
        let (mut found, mut warnings) = (Vec::new(), Vec::new());
        for key in BTreeSet::from_iter(wanted) {
            match (names.remove(&key), key) {
                (Some(name), (kind, file)) => found.push(File { kind, file, name, bytes: Vec::new() }),
                (None, (kind, file)) => {
                    let message = format!("The project uses {}/{file}, which is not stored here.", kind.as_str());
                    warnings.push(Error::new(Code::AssetIo, message));
                }
            }
        }
        Ok((found, warnings))
    }
}

/// A document under another name, which is checked as an edit is.
pub async fn renamed(document: String, name: &str) -> Result<String> {
    let rename = pinwheel_model::Edit::Rename { id: None, name: name.into() };
    blocking(move || {
        let mut project = pinwheel_catalog::load(document.as_bytes())?.project;
        project.apply(&rename, &pinwheel_catalog::NODES)?;
        Ok(project.to_json())
    })
    .await
}
