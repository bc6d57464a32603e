//! Pinwheel, a self-hosted 2D game studio. This library plays its games with no server, window or wall clock.
//!
//! ```
//! use pinwheel::{Config, Game};
//!
//! let mut run = Game::open("example:first-game")?.start(Config::seeded(42))?;
//! run.set_key("Right", true)?;
//! run.step(60)?;
//! assert!(run.get("/Hero/position/x")?.as_f64() > Some(100.0));
//!
//! let snapshot = run.snapshot()?;
//! run.set("/Hero/position/x", 0)?;
//! run.step(100)?;
//! run.restore(&snapshot)?;
//! assert_eq!(run.hash(), snapshot.hash());
//! run.seek(30)?;
//! # Ok::<(), pinwheel::Error>(())
//! ```

mod game;
mod mcp;
mod process;
mod relay;
mod run;
mod service;
mod supervisor;
mod test;
mod transfer;

use clap::Parser;

use std::io::Write;
use std::process::ExitCode;

pub use game::Game;
pub use pinwheel_drive::{Config, Event, Halt, Level, Polled, Runtime, Snapshot, Stepped, schema};
#[doc(hidden)]
pub use pinwheel_gateway::StaticFile;
pub use pinwheel_model::{Code, Error, Result};
pub use pinwheel_runtime::Input;

/// The registry: every asset type with its properties and their JSON Schema, every node, and every error code.
pub fn catalog() -> serde_json::Value {
    pinwheel_catalog::describe()
}

/// A self-hosted 2D game studio
#[derive(Parser)]
#[command(name = "pinwheel", version)]
enum Command {
    /// Run the whole studio: five processes and a data folder
    Serve(supervisor::Options),
    /// Run one of the five processes
    Service(service::Options),
    /// Play a game without a server or a window, and print its hash
    Run(run::Options),
    /// Print every asset type, node, script function and error code as JSON
    Catalog,
    /// Store the example games, apart from those that are there already
    Seed(transfer::Place),
    /// Print the JSON Schema of a file format
    Schema {
        #[arg(value_parser = pinwheel_drive::FORMATS)]
        format: String,
    },
    /// Play scenario files against a game, and report those that fail
    Test(test::Options),
    /// Offer tools to build and play games over the Model Context Protocol, on standard input and output
    Mcp(mcp::Options),
    /// Store an archive or a project's JSON as a new project
    Import(transfer::ImportOptions),
    /// Write a project and its files to a .pinwheel archive
    Export(transfer::ExportOptions),
}

#[doc(hidden)]
pub fn main(front_end: &'static [StaticFile]) -> ExitCode {
    let command = Command::parse();
    process::start_logging(if matches!(command, Command::Serve(_) | Command::Service(_)) { "info" } else { "warn" });
    let outcome = match command {
        Command::Serve(options) => process::block_on(supervisor::serve(options)),
        Command::Service(options) => process::block_on(service::serve(options, front_end)),
        Command::Run(options) => run::run(options),
        Command::Catalog => print_line(format_args!("{:#}", catalog())),
        Command::Schema { format } => schema(&format).and_then(|schema| print_line(format_args!("{schema:#}"))),
        Command::Test(options) => test::test(options),
        Command::Mcp(options) => process::block_on(mcp::serve(options)),
        Command::Seed(place) => process::block_on(transfer::seed(place)),
        Command::Import(options) => process::block_on(transfer::import(options)),
        Command::Export(options) => process::block_on(transfer::export(options)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Unlike `println!`, does not panic when the reader has had enough, as `head` does.
fn print_line(line: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::new(Code::Io, format!("The output could not be written: {error}.")))
        }
        _ => Ok(()),
    }
}
