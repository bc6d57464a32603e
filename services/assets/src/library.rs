//! The stored files. Each is three objects: `<kind>/<file>`, `<kind>/normalised/<file>` and `<kind>/<file>.json`.

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::{ObjectStore, ObjectStoreExt, local::LocalFileSystem, path::Path};
use pinwheel_kit::{blocking, io_error, store_unavailable};
use pinwheel_media::Details;
use pinwheel_model::{Code, Error, FileKind, Result, parse_json};
use pinwheel_proto::StoredFile;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

/// Decoding the largest image takes about a gigabyte.
const DECODERS: usize = 2;
const MAX_NAME_CHARS: usize = 255;
const MARKER: &str = "pinwheel-assets";

pub struct Library {
    objects: Box<dyn ObjectStore>,
    decoders: Semaphore,
}

#[derive(Serialize, Deserialize)]
struct Record {
    file: String,
    name: String,
    details: Details,
}

impl Library {
    pub fn open(dir: &std::path::Path) -> Result<Self> {
        std::fs::create_dir_all(dir).and_then(|()| std::fs::write(dir.join(MARKER), "")).map_err(io_error(dir))?;
        let objects = LocalFileSystem::new_with_prefix(dir).map_err(unavailable)?.with_fsync(true);
        Ok(Self { objects: Box::new(objects), decoders: Semaphore::new(DECODERS) })
    }

    /// Fails when the folder has gone, as with an unmounted volume.
    pub async fn ping(&self) -> Result<()> {
        self.objects.head(&MARKER.into()).await.map(drop).map_err(unavailable)
    }

    /// A file that is already stored keeps its first name in listings; the answer always has the name given.
    pub async fn add(&self, kind: FileKind, name: &str, bytes: Bytes) -> Result<StoredFile> {
        let content = bytes.clone();
        let file = blocking(move || pinwheel_media::stored_name(kind, &content)).await?;
        let name = display_name(name).unwrap_or_else(|| file.clone());
        let record_path = path(kind, &format!("{file}.json"));
        if let Some(record) = self.get(&record_path).await? {
            return Ok(Record { name, ..parse_json(&record)? }.into());
        }

        let content = bytes.clone();
        let _turn = self.decoders.acquire().await;
        let imported = blocking(move || pinwheel_media::import(kind, &content)).await?;
        let record = Record { file, name, details: imported.details };
        self.put(&path(kind, &record.file), bytes).await?;
        self.put(&normalised_path(kind, &record.file), imported.normalised.into()).await?;
        // Last, so that a file is listed only when all of it is there.
        self.put(&record_path, serde_json::to_vec(&record).expect("a record is plain data").into()).await?;
        tracing::info!(kind = kind.as_str(), file = record.file, "stored a file");
        Ok(record.into())
    }

    /// By name.
    pub async fn list(&self, kind: FileKind) -> Result<Vec<StoredFile>> {
        let listing = self.objects.list_with_delimiter(Some(&kind.as_str().into())).await.map_err(unavailable)?;
        let paths = listing.objects.into_iter().map(|object| object.location);
        let records = stream::iter(paths.filter(|path| path.extension() == Some("json")).collect::<Vec<_>>())
            .map(|path| async move { parse_json::<Record>(&self.get(&path).await?.unwrap_or_default()) });
        let mut files: Vec<StoredFile> = records.buffer_unordered(16).map_ok(Record::into).try_collect().await?;
        files.sort_by(|a, b| (&a.name, &a.file).cmp(&(&b.name, &b.file)));
        Ok(files)
    }

    pub async fn read(&self, kind: FileKind, file: &str, normalised: bool) -> Result<Bytes> {
        let unknown = || Error::new(Code::AssetIo, format!("There is no file {file:?} among the {}.", kind.as_str()));
        if !pinwheel_media::is_stored_name(kind, file) {
            return Err(unknown());
        }
        self.get(&if normalised { normalised_path(kind, file) } else { path(kind, file) }).await?.ok_or_else(unknown)
    }

    async fn get(&self, path: &Path) -> Result<Option<Bytes>> {
        match self.objects.get(path).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => found.map_err(unavailable)?.bytes().await.map(Some).map_err(unavailable),
        }
    }

    async fn put(&self, path: &Path, bytes: Bytes) -> Result<()> {
        self.objects.put(path, bytes.into()).await.map(drop).map_err(unavailable)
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

fn unavailable(error: object_store::Error) -> Error {
    store_unavailable("file store of the assets service", error)
}
