//! Named bytes in a folder or a bucket. An object appears whole or not at all, and is on the disk once `put` answers.

use crate::Config;
use bytes::Bytes;
use object_store::{ObjectStore, ObjectStoreExt, local::LocalFileSystem, path::Path};
use pinwheel_kit::{disk, io_error, store_unavailable};
use pinwheel_model::{Error, FileKind, Result};
use std::error::Error as _;
use std::time::Duration;
use std::{fs, io};

const STORE: &str = "file store of the assets service";
const MARKER: &str = "pinwheel-assets";
/// For an answer to begin. Every upload starts with a read, so a frozen store is found this soon.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(8);
/// A younger draft may be one that another replica is writing.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

pub struct Objects {
    store: Box<dyn ObjectStore>,
    is_bucket: bool,
}

impl Objects {
    pub fn open(config: &Config) -> Result<Self> {
        if let Some(bucket) = config.bucket.client()? {
            return Ok(Self { store: Box::new(bucket), is_bucket: true });
        }
        let dir = disk::open_folder(&config.data)?;
        fs::write(dir.join(MARKER), "").map_err(io_error(&config.data))?;
        for kind in FileKind::ALL.map(|kind| dir.join(kind.as_str())) {
            sweep_drafts(&kind.join("normalised"));
            sweep_drafts(&kind);
        }
        let folder = LocalFileSystem::new_with_prefix(dir).map_err(failed)?.with_fsync(true);
        Ok(Self { store: Box::new(folder), is_bucket: false })
    }

    /// Fails when the folder has gone, as with an unmounted volume, or the bucket is missing or refuses the keys.
    pub async fn ping(&self) -> Result<()> {
        match self.has(&MARKER.into()).await? {
            true => Ok(()),
            false if self.is_bucket => self.put(&MARKER.into(), Bytes::new()).await,
            false => Err(store_unavailable(STORE, "the data folder is gone")),
        }
    }

    pub async fn has(&self, path: &Path) -> Result<bool> {
        match promptly(self.store.head(path)).await? {
            Err(object_store::Error::NotFound { .. }) => Ok(false),
            found => found.map(|_| true).map_err(failed),
        }
    }

    pub async fn get(&self, path: &Path) -> Result<Option<Bytes>> {
        match promptly(self.store.get(path)).await? {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => found.map_err(failed)?.bytes().await.map(Some).map_err(failed),
        }
    }

    pub async fn put(&self, path: &Path, bytes: Bytes) -> Result<()> {
        self.store.put(path, bytes.into()).await.map(drop).map_err(failed)
    }

    /// Those directly in this folder.
    pub async fn list(&self, folder: &str) -> Result<Vec<Path>> {
        // A long listing has no deadline of its own.
        self.has(&MARKER.into()).await?;
        let listing = self.store.list_with_delimiter(Some(&folder.into())).await.map_err(failed)?;
        Ok(listing.objects.into_iter().map(|object| object.location).collect())
    }
}

async fn promptly<T>(call: impl Future<Output = T>) -> Result<T> {
    tokio::time::timeout(ANSWER_TIMEOUT, call).await.map_err(|cause| store_unavailable(STORE, cause))
}

/// A kill in mid-write leaves `<name>#<number>` behind.
fn sweep_drafts(dir: &std::path::Path) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_string_lossy().rsplit_once('#').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age().is_some_and(|age| age > ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn failed(error: object_store::Error) -> Error {
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    let is_full = |cause: &io::Error| matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
    match causes.any(|cause| cause.downcast_ref().is_some_and(is_full)) {
        true => disk::storage_full(STORE, &error),
        false => store_unavailable(STORE, &error),
    }
}
