//! What a GAME argument names: a project's JSON, a `.pinwheel` archive, or `example:NAME`.

use pinwheel_archive::{Archive, File};
use pinwheel_kit::io_error;
use pinwheel_model::{Code, Error, Result};
use std::path::Path;

pub fn open(game: &Path) -> Result<Archive> {
    let Some(name) = game.to_str().and_then(|game| game.strip_prefix("example:")) else {
        return Archive::read(&std::fs::read(game).map_err(io_error(game))?);
    };
    let example = pinwheel_examples::find(name).ok_or_else(|| {
        Error::new(Code::ProjectUnknown, format!("There is no example called {name:?}."))
            .hint(format!("The examples are: {}.", pinwheel_examples::NAMES.join(", ")))
    })?;
    let files = example.files.into_iter().map(|(kind, file, bytes)| File { kind, name: file.clone(), file, bytes });
    Ok(Archive { document: example.project.to_json().into_bytes(), files: files.collect() })
}
