//! `cargo xtask`: builds, serves and tests the workspace from a fresh clone.

mod build;
mod dist;
mod system;
mod test;

use build::Workspace;
use pinwheel_toolchain::{Result, run};
use std::env;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [--release] [FLAGS]  Build, then run `pinwheel serve FLAGS`
  build [--release]          Build `pinwheel` with the front end and print its path
  dist                       Pack a release into an archive and print its path
  test [FILTER]              Check format and lints and run every test, or only the tests that match FILTER
  bench [NAME]               Time the workloads in a release build, beside the peers if PINWHEEL_PEERS names their script
  conformance DIR            Check the files that DIR/files/expected.json describes";

/// The workloads that drive a server, and so need a whole release.
const SERVED_WORKLOADS: [&str; 5] = ["stream", "sessions", "latency", "editor", "start"];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match dispatch(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: &[&str]) -> Result<()> {
    let workspace = Workspace::locate()?;
    let release = arguments.contains(&"--release");
    match arguments {
        ["build"] | ["build", "--release"] => {
            println!("{}", workspace.build_with_front_end(release)?.display());
            Ok(())
        }
        ["dist"] => {
            println!("{}", dist::pack(&workspace)?.display());
            Ok(())
        }
        ["serve", flags @ ..] => {
            let flags = flags.iter().filter(|flag| !["--release", "--"].contains(flag));
            become_process(Command::new(workspace.build_with_front_end(release)?).arg("serve").args(flags))
        }
        ["test"] => test::everything(&workspace),
        ["test", filter] => test::run_tests(&workspace, Some(filter)),
        ["bench"] => run(&mut Command::new(workspace.build_bench()?)).and_then(|()| bench_served(&workspace, None)),
        ["bench", name] if SERVED_WORKLOADS.contains(name) => bench_served(&workspace, Some(name)),
        ["bench", name] => become_process(Command::new(workspace.build_bench()?).arg(name)),
        ["conformance", dir] => {
            let pinwheel = workspace.build_debug("pinwheel")?;
            become_process(Command::new(workspace.build_debug("conformance")?).arg(dir).env("PINWHEEL_BIN", pinwheel))
        }
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("unknown command\n\n{USAGE}").into()),
    }
}

fn bench_served(workspace: &Workspace, name: Option<&str>) -> Result<()> {
    let pinwheel = workspace.build_with_front_end(true)?;
    let mut driver = Command::new(workspace.build_debug("bench-served")?);
    become_process(driver.args(name).env("PINWHEEL_BIN", pinwheel).env("PINWHEEL_CHROMIUM", system::ensure_chromium()?))
}

/// Where it can, replaces this process, so that signals and the exit status are the command's own.
fn become_process(command: &mut Command) -> Result<()> {
    #[cfg(unix)]
    let _could_not_replace = std::os::unix::process::CommandExt::exec(command);
    run(command)
}
