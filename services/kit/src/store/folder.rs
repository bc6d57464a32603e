//! One file a key: the time of its expiry in Unix milliseconds, a line break, then the value.

use crate::{io_error, random_id};
use jiff::Timestamp;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pinwheel_model::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

const ENTRY: &str = "entry";

#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn open(dir: PathBuf) -> Result<Self> {
        fs::create_dir_all(&dir).map_err(io_error(&dir))?;
        let folder = Self(dir);
        for path in folder.entries()? {
            if read(&path)?.is_none() {
                absent_is_fine(fs::remove_file(&path), &path)?;
            }
        }
        Ok(folder)
    }

    pub fn ping(&self) -> Result<()> {
        fs::read_dir(&self.0).map(drop).map_err(io_error(&self.0))
    }

    pub fn get(&self, key: &str) -> Result<Option<String>> {
        read(&self.path(key))
    }

    pub fn put(&self, key: &str, value: &str, lifetime: Duration) -> Result<()> {
        let expiry = (Timestamp::now() + lifetime).as_millisecond();
        let draft = self.0.join(random_id());
        fs::write(&draft, format!("{expiry}\n{value}"))
            .and_then(|()| fs::rename(&draft, self.path(key)))
            .map_err(io_error(&self.0))
    }

    fn entries(&self) -> Result<Vec<PathBuf>> {
        let paths = fs::read_dir(&self.0).map_err(io_error(&self.0))?.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == ENTRY)).collect())
    }

    fn path(&self, key: &str) -> PathBuf {
        self.0.join(format!("{}.{ENTRY}", utf8_percent_encode(key, NON_ALPHANUMERIC)))
    }
}

fn read(path: &Path) -> Result<Option<String>> {
    let bytes = absent_is_fine(fs::read(path), path)?.unwrap_or_default();
    let entry = str::from_utf8(&bytes).ok().and_then(|text| text.split_once('\n'));
    let is_live = |expiry: &str| expiry.parse().is_ok_and(|expiry: i64| expiry > Timestamp::now().as_millisecond());
    Ok(entry.filter(|(expiry, _)| is_live(expiry)).map(|(_, value)| value.to_owned()))
}

fn absent_is_fine<T>(outcome: io::Result<T>, path: &Path) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(io_error(path)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn values_are_replaced_and_kept_across_openings() {
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder::open(dir.path().join("store")).unwrap();
        for (key, value) in [("a", "old"), ("a", "two\nlines"), ("../b", "inside")] {
            folder.put(key, value, HOUR).unwrap();
        }
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1, "a key left the folder");

        let folder = Folder::open(dir.path().join("store")).unwrap();
        let values = ["a", "../b", "never stored"].map(|key| folder.get(key).unwrap());
        assert_eq!(values, [Some("two\nlines".into()), Some("inside".into()), None]);
    }

    #[test]
    fn an_expired_value_is_hidden_and_then_swept() {
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder::open(dir.path().into()).unwrap();
        folder.put("a", "brief", Duration::ZERO).unwrap();
        assert_eq!(folder.get("a").unwrap(), None);
        assert!(Folder::open(dir.path().into()).unwrap().entries().unwrap().is_empty());
    }
}
