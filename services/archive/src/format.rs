use pinwheel_codako::Imported;
use pinwheel_kit::limits::{MAX_DOCUMENT_BYTES, MAX_FILE_BYTES, too_large};
use pinwheel_model::{Code, Error, FileKind, Project, Result, parse_json};
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use zip::{CompressionMethod, ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// Both packed and unpacked.
pub const MAX_ARCHIVE_BYTES: usize = 512 << 20;
const MAX_ENTRIES: usize = 20_000;
const ENTRY_MARK: &[u8] = b"PK\x01\x02";
const DOCUMENT: &str = "project.json";
const NAMES: &str = "names.json";

#[derive(Debug, PartialEq)]
pub struct Archive {
    pub document: Vec<u8>,
    pub files: Vec<File>,
}

#[derive(Debug, PartialEq)]
pub struct File {
    pub kind: FileKind,
    /// `<sha256>.<extension>`
    pub file: String,
    /// The name that it was uploaded under.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Archive {
    /// Takes the kind, the stored name and the bytes of each file, and names each after its asset.
    pub fn of(project: &Project, files: Vec<(FileKind, String, Vec<u8>)>) -> Self {
        let named = |(kind, file, bytes): (FileKind, String, Vec<u8>)| {
            let asset = project.assets().find(|asset| asset.properties.get("file").is_some_and(|it| it.text() == file));
            let name =
                asset.zip(file.split_once('.')).map(|(asset, (_, extension))| format!("{}.{extension}", asset.name));
            File { kind, name: name.unwrap_or_else(|| file.clone()), file, bytes }
        };
        Self { document: project.to_json().into_bytes(), files: files.into_iter().map(named).collect() }
    }
    /// Also takes a game of Codako's, and answers what could not be kept of that.
    pub fn open(bytes: &[u8]) -> Result<(Self, Vec<Error>)> {
        let archive = Self::read(bytes)?;
        if !pinwheel_codako::is_save(&archive.document) {
            return Ok((archive, Vec::new()));
        }
        let Imported { project, files, warnings, .. } = pinwheel_codako::import(&archive.document)?;
        Ok((Self::of(&project, files), warnings))
    }

    /// Takes an archive, or a project's JSON as an archive without files.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::read_within(bytes, MAX_ARCHIVE_BYTES)
    }

    fn read_within(bytes: &[u8], unpacked_bytes: usize) -> Result<Self> {
        if !bytes.starts_with(b"PK") {
            if bytes.len() > MAX_DOCUMENT_BYTES {
                return Err(too_large("document", MAX_DOCUMENT_BYTES));
            }
            return Ok(Self { document: bytes.to_vec(), files: Vec::new() });
        }
        let crowded = || Error::new(Code::Limit, format!("The archive has more than {MAX_ENTRIES} entries."));
        // Opening a zip reads its whole directory. A file inside may hold the mark of an entry too, but not often.
        if bytes.windows(4).filter(|four| four[0] == b'P' && *four == ENTRY_MARK).nth(2 * MAX_ENTRIES).is_some() {
            return Err(crowded());
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > MAX_ENTRIES {
            return Err(crowded());
        }
        let paths: Vec<String> = zip.file_names().flatten().map(String::from).collect();
        // Unpacking an archive and zipping the folder again puts everything one level down.
        let roots = paths.iter().filter_map(|path| path.strip_suffix(DOCUMENT));
        let root = roots.filter(|root| root.is_empty() || root.ends_with('/')).min_by_key(|root| root.len());
        let root = root.ok_or_else(|| Error::new(Code::ImportFailed, format!("The archive has no {DOCUMENT}.")))?;

        let (document, names) = (format!("{root}{DOCUMENT}"), format!("{root}{NAMES}"));
        let names = paths.contains(&names).then_some(&names);
        let stored = paths.iter().filter_map(|path| Some((path, stored_file(path.strip_prefix(root)?)?)));

        let mut entries = Entries { zip, bytes_left: unpacked_bytes };
        [&document].into_iter().chain(names).try_for_each(|path| entries.reserve(path, MAX_DOCUMENT_BYTES))?;
        stored.clone().try_for_each(|(path, _)| entries.reserve(path, MAX_FILE_BYTES))?;
        let document = entries.read(&document)?;
        let mut names: BTreeMap<String, String> = match names {
            Some(path) => parse_json(&entries.read(path)?).map_err(damaged)?,
            None => BTreeMap::new(),
        };

        let mut files = Vec::new();
        for (path, (kind, file)) in stored {
            let bytes = entries.read(path)?;
            if !pinwheel_media::stored_name(kind, &bytes).is_ok_and(|name| name == file) {
                return Err(damaged(format!("{path} does not have the content that its name stands for")));
            }
            files.push(File { kind, file: file.to_owned(), name: names.remove(file).unwrap_or_default(), bytes });
        }
        Ok(Self { document, files })
    }

    /// The same archive always gives the same bytes.
    pub fn write(&self) -> Result<Vec<u8>> {
        self.zip().map_err(|error| Error::new(Code::Internal, format!("The archive could not be written: {error}.")))
    }

    fn zip(&self) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |path: &str, bytes: &[u8]| -> ZipResult<()> {
            let is_packed = [".png", ".jpg", ".webp", ".gif", ".woff", ".woff2", ".mp3", ".ogg", ".m4a", ".flac"];
            let method = match is_packed.iter().any(|extension| path.ends_with(extension)) {
                true => CompressionMethod::Stored,
                false => CompressionMethod::Deflated,
            };
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))?;
            Ok(zip.write_all(bytes)?)
        };
        let names: serde_json::Value = self.files.iter().map(|file| (&file.file, file.name.as_str())).collect();
        add(DOCUMENT, &self.document)?;
        add(NAMES, format!("{names:#}\n").as_bytes())?;
        for file in &self.files {
            add(&format!("{}/{}", file.kind.as_str(), file.file), &file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

struct Entries<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    bytes_left: usize,
}

impl Entries<'_> {
    /// By the size that the zip states, so that too much is refused before anything is unpacked.
    fn reserve(&mut self, path: &str, limit: usize) -> Result<()> {
        let size = self.zip.by_name(path).map_err(damaged)?.size();
        if size > limit as u64 {
            return Err(too_large(&format!("archive's {path}"), limit));
        }
        let bytes_left = self.bytes_left.checked_sub(size as usize);
        self.bytes_left = bytes_left.ok_or_else(|| too_large("unpacked archive", MAX_ARCHIVE_BYTES))?;
        Ok(())
    }

    /// Holds the entry to that size.
    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let (entry, mut bytes) = (self.zip.by_name(path).map_err(damaged)?, Vec::new());
        let size = entry.size();
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 > size {
            return Err(damaged(format!("{path} is larger than it says")));
        }
        Ok(bytes)
    }
}

fn stored_file(path: &str) -> Option<(FileKind, &str)> {
    let (kind, file) = path.split_once('/')?;
    FileKind::parse(kind).filter(|&kind| pinwheel_media::is_stored_name(kind, file)).map(|kind| (kind, file))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::ImportFailed, format!("The archive is damaged or cut off: {cause}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Archive {
        let bytes = [b"GIF89a".as_slice(), &[7; 1000]].concat();
        let file = pinwheel_media::stored_name(FileKind::Textures, &bytes).unwrap();
        let files = vec![File { kind: FileKind::Textures, file, name: "héro.gif".into(), bytes }];
        Archive { document: b"{}".to_vec(), files }
    }

    fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in entries {
            zip.start_file(*path, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn an_archive_reads_back_as_written() {
        assert_eq!(Archive::read(&sample().write().unwrap()).unwrap(), sample());
    }

    #[test]
    fn a_zipped_folder_is_read_and_strangers_in_it_are_ignored() {
        let zip = zip_of(&[("__MACOSX/game/._project.json", b"x"), ("game/project.json", b"{}"), ("game/../a", b"x")]);
        assert_eq!(Archive::read(&zip).unwrap(), Archive { document: b"{}".to_vec(), files: Vec::new() });
    }

    #[test]
    fn damage_is_refused() {
        let whole = sample().write().unwrap();
        let mut swapped = sample();
        swapped.files[0].bytes.push(0);
        for bytes in [&whole[..whole.len() / 2], &swapped.write().unwrap(), &zip_of(&[("other.json", b"{}")])] {
            assert_eq!(Archive::read(bytes).unwrap_err().code, Code::ImportFailed);
        }
    }

    #[test]
    fn unpacking_stops_at_the_limits() {
        let bomb = zip_of(&[(DOCUMENT, &vec![b' '; MAX_DOCUMENT_BYTES + 1])]);
        assert!(bomb.len() < 1 << 20);
        assert_eq!(Archive::read(&bomb).unwrap_err().code, Code::BodyTooLarge);
        assert_eq!(Archive::read_within(&sample().write().unwrap(), 1000).unwrap_err().code, Code::BodyTooLarge);
    }
}
