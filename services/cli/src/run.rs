//! `pinwheel run`

use crate::{game, print_line};
use pinwheel_archive::File;
use pinwheel_draw::DrawList;
use pinwheel_kit::io_error;
use pinwheel_model::{Code, Error, FileKind, Result};
use pinwheel_runtime::{World, parse_input_log};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Options {
    /// A project's JSON, a .pinwheel archive, or example:NAME
    game: PathBuf,
    /// The seed of the game's random numbers
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// How many ticks to run, at 60 a second
    #[arg(long, default_value_t = 60, value_name = "N")]
    frames: u64,
    /// JSON lines such as {"tick": 0, "key": "Right", "value": 1}
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Also print the value at a pointer such as /Hero/position/x
    #[arg(long, value_name = "POINTER")]
    get: Vec<String>,
    /// Draw the last frame into this file
    #[arg(long, value_name = "PNG")]
    capture: Option<PathBuf>,
    /// Where to find files that are neither in the game nor beside it
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    data: PathBuf,
}

pub fn run(options: Options) -> Result<()> {
    let archive = game::open(&options.game)?;
    let loaded = pinwheel_catalog::load(&archive.document)?;
    loaded.repairs.iter().for_each(|repair| eprintln!("warning: {repair}"));
    let project = Arc::new(loaded.project);
    let mut inputs = match &options.inputs {
        Some(path) => parse_input_log(&fs::read(path).map_err(io_error(path))?)?,
        None => Vec::new(),
    };
    inputs.sort_by_key(|logged| logged.tick);
    let mut inputs = inputs.into_iter().peekable();

    let mut world = World::new(project.clone(), None, options.seed)?;
    let folders = [options.game.parent().unwrap_or(&options.data), &options.data];
    let load = |kind, file: &str| normalised_file(&archive.files, &folders, kind, file);
    for (kind, file) in project.files().into_iter().filter(|(kind, _)| *kind == FileKind::Fonts) {
        match load(kind, &file) {
            Ok(bytes) => world.add_font(&file, bytes),
            Err(error) => eprintln!("warning: {error}"),
        }
    }
    while world.tick() < options.frames && !world.has_ended() {
        let tick = world.tick();
        while let Some(logged) = inputs.next_if(|logged| logged.tick == tick) {
            world.input(logged.input)?;
        }
        let outcome = world.step();
        print_console(&mut world);
        outcome?;
    }

    let values: Value = options.get.iter().map(|pointer| Ok((pointer, world.get(pointer)?))).collect::<Result<_>>()?;
    if let Some(path) = &options.capture {
        fs::write(path, pinwheel_render::capture(&project, &DrawList::of(&world), &load)?).map_err(io_error(path))?;
    }
    let hash = format!("{:016x}", world.hash());
    print_line(json!({"seed": options.seed, "frames": world.tick(), "hash": hash, "values": values}))
}

fn print_console(world: &mut World) {
    for line in world.take_console() {
        let code = line.code.map(|code| format!("{}: ", code.as_str())).unwrap_or_default();
        eprintln!("[{}] {code}{}", line.tick, line.text);
    }
}

fn normalised_file(packed: &[File], folders: &[&Path], kind: FileKind, file: &str) -> Result<Vec<u8>> {
    let in_game = packed.iter().find(|it| it.kind == kind && it.file == file).map(|it| it.bytes.clone());
    let in_folders = || {
        let mut folders = folders.iter().filter(|_| pinwheel_media::is_stored_name(kind, file));
        folders.find_map(|folder| fs::read(folder.join(kind.as_str()).join(file)).ok())
    };
    let original = in_game.or_else(in_folders).ok_or_else(|| {
        Error::new(Code::AssetIo, format!("The game uses {}/{file}, which is not there.", kind.as_str()))
            .hint("Run its .pinwheel archive, or name the studio's data folder with --data.")
    })?;
    Ok(pinwheel_media::import(kind, &original)?.normalised)
}
