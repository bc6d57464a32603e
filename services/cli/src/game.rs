//! What a GAME argument names: a project's JSON, a `.pinwheel` archive, or `example:NAME`.

use pinwheel_archive::Archive;
use pinwheel_kit::io_error;
use pinwheel_model::{Code, Error, Result};
use std::path::Path;

pub fn open(game: &Path) -> Result<Archive> {
    let Some(name) = game.to_str().and_then(|game| game.strip_prefix("example:")) else {
        return Archive::read(&std::fs::read(game).map_err(io_error(game))?);
    };
    let example = pinwheel_examples::find(name).ok_or_else(|| {
        Error::new(Code::ProjectUnknown, format!("There is no example called {name:?}."))
            .hint(format!("The examples are: {}.", pinwheel_examples::names().join(", ")))
    })?;
    Ok(Archive::of(&example.project, example.files))
}
