//! The data folder, for what must not be lost.

use crate::io_error;
use pinwheel_model::{Code, Error, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Creates the folder so that it outlasts a power cut, and answers its absolute path.
pub fn open_folder(path: &Path) -> Result<PathBuf> {
    let folder = fs::create_dir_all(path).and_then(|()| path.canonicalize()).map_err(io_error(path))?;
    // A new folder is an entry of its parent. Those that cannot be opened or flushed were not made here.
    for ancestor in folder.ancestors() {
        File::open(ancestor).and_then(|ancestor| ancestor.sync_all()).ok();
    }
    Ok(folder)
}

pub fn storage_full(store: &str, cause: impl std::fmt::Display) -> Error {
    tracing::error!(store, %cause, "a store is full");
    Error::new(Code::StorageFull, "The server's disk is full.").hint("All that was stored before is whole.")
}
