//! The stored files. Each is three objects: `<kind>/<file>`, `<kind>/normalised/<file>` and `<kind>/<file>.json`.

use crate::objects::Objects;
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::path::Path;
use pinwheel_kit::blocking;
use pinwheel_media::Details;
use pinwheel_model::{Code, Error, FileKind, Result, parse_json};
use pinwheel_proto::StoredFile;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::{Mutex, Semaphore};

/// Decoding the largest image takes about a gigabyte.
const DECODERS: usize = 2;
const MAX_NAME_CHARS: usize = 255;

pub struct Library {
    objects: Objects,
    /// No record ever changes, so a listing reads only those that are new to this replica.
    records: Mutex<HashMap<Path, StoredFile>>,
    decoders: Arc<Semaphore>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    file: String,
    name: String,
    details: Details,
}

impl Library {
    pub fn new(objects: Objects) -> Self {
        Self { objects, records: Mutex::default(), decoders: Semaphore::new(DECODERS).into() }
    }

    pub async fn ping(&self) -> Result<()> {
        self.objects.ping().await
    }

    /// A file that is already stored keeps its first name in listings; the answer always has the name given.
    pub async fn add(&self, kind: FileKind, name: &str, bytes: Bytes) -> Result<StoredFile> {
        let content = bytes.clone();
        let file = blocking(move || pinwheel_media::stored_name(kind, &content)).await?;
        let name = display_name(name).unwrap_or_else(|| file.clone());
        let record_path = path(kind, &format!("{file}.json"));
        let (original, normalised) = (path(kind, &file), normalised_path(kind, &file));
        let known: Option<Record> = self.objects.get(&record_path).await?.and_then(|it| parse_json(&it).ok());
        let is_listed = known.is_some();
        // Uploading again mends a file that an incomplete backup has lost or damaged.
        if let Some(record) = known
            && self.objects.has(&original).await?
            && self.objects.has(&normalised).await?
        {
            return Ok(Record { name, ..record }.into());
        }

        let content = bytes.clone();
        let turn = self.decoders.clone().acquire_owned().await;
        let imported = blocking(move || {
            // Decoding goes on when the caller hangs up, so the turn stays with it.
            let _turn = turn;
            pinwheel_media::import(kind, &content)
        })
        .await?;
        let record = Record { file, name, details: imported.details };
        self.objects.put(&original, bytes).await?;
        self.objects.put(&normalised, imported.normalised.into()).await?;
        // Last, so that a file is listed only when all of it is there.
        if !is_listed {
            self.objects.put(&record_path, serde_json::to_vec(&record).expect("a record is plain data").into()).await?;
        }
        tracing::info!(kind = kind.as_str(), file = record.file, "stored a file");
        Ok(record.into())
    }

    /// By name.
    pub async fn list(&self, kind: FileKind) -> Result<Vec<StoredFile>> {
        let mut paths = self.objects.list(kind.as_str()).await?;
        paths.retain(|path| path.extension() == Some("json"));
        let records = stream::iter(paths).map(|path| self.record(path));
        let records: Vec<Option<StoredFile>> = records.buffer_unordered(16).try_collect().await?;
        let mut files = Vec::from_iter(records.into_iter().flatten());
        files.sort_by(|a, b| (&a.name, &a.file).cmp(&(&b.name, &b.file)));
        Ok(files)
    }

    pub async fn read(&self, kind: FileKind, file: &str, normalised: bool) -> Result<Bytes> {
        let unknown = || Error::new(Code::AssetIo, format!("There is no file {file:?} among the {}.", kind.as_str()));
        if !pinwheel_media::is_stored_name(kind, file) {
            return Err(unknown());
        }
        self.objects
            .get(&if normalised { normalised_path(kind, file) } else { path(kind, file) })
            .await?
            .ok_or_else(unknown)
    }

    /// None for a damaged record, which must not hide the others.
    async fn record(&self, path: Path) -> Result<Option<StoredFile>> {
        if let Some(known) = self.records.lock().await.get(&path) {
            return Ok(Some(known.clone()));
        }
        let Ok(record) = parse_json::<Record>(&self.objects.get(&path).await?.unwrap_or_default()) else {
            tracing::warn!(%path, "a file's record is damaged; uploading the file again mends it");
            return Ok(None);
        };
        let file = StoredFile::from(record);
        self.records.lock().await.insert(path, file.clone());
        Ok(Some(file))
    }
}

impl From<Record> for StoredFile {
    fn from(Record { file, name, details }: Record) -> Self {
        let named = Self { file, name, ..Self::default() };
        match details {
            Details::Image { width, height } => Self { width: Some(width), height: Some(height), ..named },
            Details::Font { family } => Self { family: Some(family), ..named },
            Details::Sound { duration, channels } => {
                Self { duration: Some(duration), channels: Some(channels.into()), ..named }
            }
        }
    }
}

fn path(kind: FileKind, name: &str) -> Path {
    Path::from_iter([kind.as_str(), name])
}

fn normalised_path(kind: FileKind, file: &str) -> Path {
    Path::from_iter([kind.as_str(), "normalised", file])
}

fn display_name(name: &str) -> Option<String> {
    let name: String = name.trim().chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect();
    (!name.is_empty()).then_some(name)
}
