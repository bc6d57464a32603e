//! Pinwheel, a self-hosted 2D game studio. This library is the body of the `pinwheel` executable and has no public
//! API yet.

mod game;
mod process;
mod run;
mod service;
mod supervisor;
mod transfer;

use clap::Parser;
use pinwheel_model::{Code, Error, Result};
use std::io::Write;
use std::process::ExitCode;

#[doc(hidden)]
pub use pinwheel_gateway::StaticFile;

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
        Command::Catalog => print_line(format_args!("{:#}", pinwheel_catalog::describe())),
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
