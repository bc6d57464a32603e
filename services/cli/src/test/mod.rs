//! `pinwheel test`

mod golden;
mod junit;

use crate::{Code, Error, Game, Result, game, print_line};
use pinwheel_drive::scenario::{Failure, Scenario};
use pinwheel_kit::io_error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

const SHOWN_CONSOLE_LINES: usize = 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    game: game::Options,
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Also write the results into this file as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where the actual images of failures go
    #[arg(long, default_value = "test-results", value_name = "DIR")]
    out: PathBuf,
    /// Write the golden images that are missing or differ, instead of failing
    #[arg(long)]
    update: bool,
}

struct Outcome {
    name: String,
    seconds: f64,
    ticks: u64,
    failure: Option<Failure>,
    /// Such as the files that were written.
    notes: Vec<(&'static str, String)>,
}

pub fn test(options: Options) -> Result<()> {
    let (game, mut outcomes) = (options.game.open()?, Vec::new());
    for path in options.scenarios.iter().map(|path| scenarios_at(path)).collect::<Result<Vec<_>>>()?.concat() {
        let (began, name) = (Instant::now(), path.display().to_string());
        let mut outcome = Outcome { name, seconds: 0.0, ticks: 0, failure: None, notes: Vec::new() };
        outcome.failure = play(&game, &path, &options, &mut outcome).err();
        outcome.seconds = began.elapsed().as_secs_f64();
        let verdict = if outcome.failure.is_some() { "FAIL" } else { "ok  " };
        print_line(format!("{verdict} {} ({} ticks)\n{}", outcome.name, outcome.ticks, outcome.details()).trim_end())?;
        outcomes.push(outcome);
    }
    if let Some(path) = &options.junit {
        write_file(path, junit::report(&options.game.game.display().to_string(), &outcomes).as_bytes())?;
    }
    let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
    print_line(format_args!("{} passed, {failed} failed", outcomes.len() - failed))?;
    match failed {
        0 => Ok(()),
        _ => Err(Error::new(Code::ScenarioFailed, format!("{failed} of {} scenarios failed.", outcomes.len()))),
    }
}

fn scenarios_at(path: &Path) -> Result<Vec<PathBuf>> {
    let Ok(entries) = fs::read_dir(path) else { return Ok(vec![path.to_owned()]) };
    let is_json = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let mut files = Vec::from_iter(entries.flatten().map(|entry| entry.path()).filter(is_json));
    files.sort();
    let empty = || Error::new(Code::ScenarioIo, format!("{} holds no .json file.", path.display()));
    if files.is_empty() { Err(empty().hint("Name scenario files, or the folder that they are in.")) } else { Ok(files) }
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes)).map_err(io_error(path))
}

fn play(game: &Game, path: &Path, options: &Options, outcome: &mut Outcome) -> Result<(), Failure> {
    let unreadable = |error| Error { code: Code::ScenarioIo, ..io_error(path)(error) }.hint("Check the path.");
    let scenario = Scenario::parse(&fs::read(path).map_err(unreadable)?)?;
    if let Some(name) = scenario.name.as_ref().filter(|name| !name.is_empty()) {
        outcome.name = format!("{}: {name}", outcome.name);
    }
    let (mut run, mut last_image) = (game.start(scenario.config.clone())?, None);
    let played = scenario.play(&mut run, |golden, run| {
        let (file, actual) = (path.with_file_name(&golden.image), game.capture(run)?);
        match golden::compare(golden, &file, &actual) {
            Err(_) if options.update => {
                outcome.notes.push(("wrote", file.display().to_string()));
                Ok(write_file(&file, &actual)?)
            }
            compared => compared.inspect_err(|_| last_image = file.file_stem().map(ToOwned::to_owned)),
        }
    });
    outcome.ticks = run.tick();
    if played.is_err() {
        let console = Vec::from_iter(run.events().filter(|event| matches!(event.kind, "log" | "warning")));
        let last_lines = &console[console.len().saturating_sub(SHOWN_CONSOLE_LINES)..];
        outcome.notes.extend(last_lines.iter().map(|event| ("console", crate::run::console_line(event))));
        // A failure of any kind is easier to understand with a picture, but is reported without one all the same.
        if let Ok(png) = game.capture(&mut run) {
            let name = format!("{}.actual.png", last_image.unwrap_or("frame".into()).display());
            let file = options.out.join(path.file_stem().unwrap_or_default()).join(name);
            let note = write_file(&file, &png).map_or_else(|error| error.to_string(), |()| file.display().to_string());
            outcome.notes.push(("image", note));
        }
    }
    played
}

impl Outcome {
    fn details(&self) -> String {
        let mut text = String::new();
        let mut line =
            |label: &str, words: &dyn std::fmt::Display| writeln!(text, "  {label:<9} {words}").unwrap_or_default();
        if let Some(Failure { error, step, difference }) = &self.failure {
            step.iter().for_each(|(number, step)| line(&format!("step {number}"), step));
            line("error", error);
            ["expected", "actual"]
                .iter()
                .zip(difference.iter().flatten())
                .for_each(|(label, value)| line(label, value));
        }
        self.notes.iter().for_each(|(label, note)| line(label, note));
        text
    }
}
