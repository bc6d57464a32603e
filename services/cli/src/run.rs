//! `pinwheel run`

use crate::{Config, Error, Level, Result, Runtime, Snapshot, game, print_line};
use pinwheel_kit::io_error;
use pinwheel_runtime::{LoggedInput, parse_input_log};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    game: game::Options,
    /// The seed of the game's random numbers
    #[arg(long, default_value_t = 0, value_name = "N", conflicts_with = "restore")]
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
    /// Save the last state into this file
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Go on from a saved state, leaving out the inputs that it holds already
    #[arg(long, value_name = "FILE")]
    restore: Option<PathBuf>,
    /// Write the run's events into this file as JSON lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// The least level in that file: debug, info, warning or error
    #[arg(long, default_value = "info", value_name = "LEVEL", requires = "events")]
    event_level: Level,
}

pub fn run(options: Options) -> Result<()> {
    let game = options.game.open()?;
    let mut inputs = match &options.inputs {
        Some(path) => parse_input_log(&fs::read(path).map_err(io_error(path))?)?,
        None => Vec::new(),
    };
    let mut config = Config::seeded(options.seed);
    (config.history_bytes, config.event_level) = (0, options.event_level.min(Level::Info));
    let mut run = game.start(config)?;
    let mut output = Output::open(&mut run, &options)?;
    if let Some(path) = &options.restore {
        let in_file = |error: Error| Error { message: format!("{}: {}", path.display(), error.message), ..error };
        let bytes = fs::read(path).map_err(io_error(path))?;
        Snapshot::from_bytes(&bytes).and_then(|snapshot| run.restore(&snapshot)).map_err(in_file)?;
        let taken = parse_input_log(run.input_log().as_bytes())?;
        inputs.retain(|logged| logged.tick >= run.tick());
        let of_this_tick = taken.iter().filter(|logged| logged.tick == run.tick());
        // A run fills in the lasting half of an edit that was written without it.
        let is_same = |(taken, given): &(&LoggedInput, &LoggedInput)| match taken.edit().zip(given.edit()) {
            Some((own, theirs)) => taken.tick == given.tick && own.running == theirs.running,
            None => taken == given,
        };
        inputs.drain(..of_this_tick.zip(&inputs).take_while(is_same).count());
    }

    let (mut inputs, last_tick) = (inputs.into_iter().peekable(), run.tick().saturating_add(options.frames));
    loop {
        // Those of the last tick too: an edit shows at once, and a snapshot keeps what waits for the next step.
        while let Some(logged) = inputs.next_if(|logged| logged.tick == run.tick()) {
            let at_tick = |error: Error| Error { message: format!("Tick {}: {}", logged.tick, error.message), ..error };
            run.input(logged.input).map_err(at_tick)?;
        }
        let is_done = run.tick() == last_tick || run.has_ended();
        let outcome = run.step(u64::from(!is_done));
        output.follow(&mut run)?;
        if outcome.map(|_| is_done)? {
            break;
        }
    }
    output.finish()?;

    let values: Value = options.get.iter().map(|pointer| Ok((pointer, run.get(pointer)?))).collect::<Result<_>>()?;
    if let Some(path) = &options.capture {
        fs::write(path, game.capture(&mut run)?).map_err(io_error(path))?;
    }
    if let Some(path) = &options.snapshot {
        fs::write(path, run.snapshot()?.to_bytes()?).map_err(io_error(path))?;
    }
    print_line(json!({"seed": run.seed(), "frames": run.tick(), "hash": run.hash_hex(), "values": values}))
}

/// The console goes to standard error, and events into their file.
struct Output<'a> {
    subscription: u64,
    file: Option<(BufWriter<fs::File>, &'a Path, Level)>,
}

impl<'a> Output<'a> {
    fn open(run: &mut Runtime, options: &'a Options) -> Result<Self> {
        let create =
            |path| Ok((BufWriter::new(fs::File::create(path).map_err(io_error(path))?), path, options.event_level));
        let file = options.events.as_deref().map(create).transpose()?;
        Ok(Self { subscription: run.subscribe(options.event_level.min(Level::Info), &[], 0), file })
    }

    fn follow(&mut self, run: &mut Runtime) -> Result<()> {
        for event in run.poll(self.subscription)?.events {
            if let "log" | "warning" = event.kind {
                eprintln!("{}", console_line(&event));
            }
            if let Some((file, path, _)) = self.file.as_mut().filter(|(_, _, level)| event.level >= *level) {
                writeln!(file, "{event}").map_err(io_error(path))?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        self.file.map_or(Ok(()), |(mut file, path, _)| file.flush().map_err(io_error(path)))
    }
}

pub fn console_line(event: &crate::Event) -> String {
    let code = event.code.map(|code| format!("{}: ", code.as_str())).unwrap_or_default();
    format!("[{}] {code}{}", event.tick, event.message)
}
