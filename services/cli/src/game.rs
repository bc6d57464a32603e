//! What a GAME argument names: a project's JSON, a `.pinwheel` archive, or `example:NAME`.

use pinwheel_archive::{Archive, File};
use pinwheel_drive::{Config, Runtime};
use pinwheel_kit::io_error;
use pinwheel_model::{Code, Error, FileKind, Project, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A project with its files, from which any number of runs can start.
pub struct Game {
    project: Arc<Project>,
    packed: Vec<File>,
    folders: Vec<PathBuf>,
    fonts: Vec<(String, Vec<u8>)>,
    warnings: Vec<Error>,
}

impl Game {
    /// Takes a project's JSON, a `.pinwheel` archive, or `example:NAME`. Files that it lacks are sought beside it.
    pub fn open(game: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(game.as_ref(), None)
    }

    /// Also seeks files in a studio's `data` folder.
    pub(crate) fn open_with(game: &Path, data: Option<&Path>) -> Result<Self> {
        Self::of(open(game)?, game.parent().into_iter().chain(data).map(Path::to_owned).collect())
    }

    pub(crate) fn of(Archive { document, files }: Archive, folders: Vec<PathBuf>) -> Result<Self> {
        let loaded = pinwheel_catalog::load(&document)?;
        let (project, warnings) = (loaded.project.into(), loaded.repairs);
        let mut game = Self { project, packed: files, folders, fonts: Vec::new(), warnings };
        for (kind, file) in game.project.files().into_iter().filter(|(kind, _)| *kind == FileKind::Fonts) {
            match game.normalised_file(kind, &file) {
                Ok(bytes) => game.fonts.push((file, bytes)),
                Err(error) => game.warnings.push(error),
            }
        }
        for asset in game.project.assets().filter(|asset| asset.asset_type.declares_parameters()) {
            let errors = pinwheel_shading::compile(asset.asset_type, &asset.graph).err().into_iter().flatten();
            let told = |error: Error| Error {
                message: format!("{} does not compile. {}", asset.name, error.message),
                ..error
            };
            game.warnings.extend(errors.map(|error| told(error).within(format_args!("/assets/{}", asset.id))));
        }
        Ok(game)
    }

    /// What opening it had to repair or do without.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// A run at tick 0.
    pub fn start(&self, config: Config) -> Result<Runtime> {
        Runtime::new(self.project.clone(), config, self.fonts.clone())
    }

    /// What the camera of one of this game's runs sees, as a PNG. Without a graphics adapter, the error is
    /// [`Code::RendererUnavailable`].
    pub fn capture(&self, run: &mut Runtime) -> Result<Vec<u8>> {
        let list = run.world_to_watch().picture();
        pinwheel_render::capture(run.world().document(), &list, &|kind, file| self.normalised_file(kind, file))
    }

    fn normalised_file(&self, kind: FileKind, file: &str) -> Result<Vec<u8>> {
        let in_game = self.packed.iter().find(|it| it.kind == kind && it.file == file).map(|it| it.bytes.clone());
        let in_folders = || {
            let mut folders = self.folders.iter().filter(|_| pinwheel_media::is_stored_name(kind, file));
            folders.find_map(|folder| fs::read(folder.join(kind.as_str()).join(file)).ok())
        };
        let original = in_game.or_else(in_folders).ok_or_else(|| {
            Error::new(Code::AssetIo, format!("The game uses {}/{file}, which is not there.", kind.as_str()))
                .hint("Run its .pinwheel archive, or name the studio's data folder with --data.")
        })?;
        Ok(pinwheel_media::import(kind, &original)?.normalised)
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// A project's JSON, a .pinwheel archive, or example:NAME
    pub game: PathBuf,
    /// Where to find files that are neither in the game nor beside it
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    data: PathBuf,
}

impl Options {
    pub fn open(&self) -> Result<Game> {
        let game = Game::open_with(&self.game, Some(&self.data))?;
        game.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(game)
    }
}

pub fn open(game: &Path) -> Result<Archive> {
    let Some(name) = game.to_str().and_then(|game| game.strip_prefix("example:")) else {
        let (archive, warnings) = Archive::open(&fs::read(game).map_err(io_error(game))?)?;
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        return Ok(archive);
    };
    let example = pinwheel_examples::find(name).ok_or_else(|| {
        Error::new(Code::ProjectUnknown, format!("There is no example called {name:?}."))
            .hint(format!("The examples are: {}.", pinwheel_examples::names().join(", ")))
    })?;
    Ok(Archive::of(&example.project, example.files))
}
