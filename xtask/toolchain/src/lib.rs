//! Finds or installs a toolchain with the wasm target and compiles the front end with it.
//!
//! Both `cargo xtask` and the build script of `pinwheel` use this, so it has no dependencies.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
pub const WASM_FILE: &str = "pinwheel_web.wasm";
/// The first Rust version for which conda-forge has the wasm target.
const CONDA_RUST: &str = "1.96.0";

/// A cargo command that behaves as if typed in a shell, even from inside `cargo run` or a build script.
pub fn cargo() -> Command {
    without_cargo_context(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// A cargo command that can build for wasm, with its own folder below `target_dir`.
pub fn wasm_cargo(target_dir: &Path) -> Result<Command> {
    let mut command = wasm_capable_cargo()?;
    command.env("CARGO_TARGET_DIR", target_dir.join("web"));
    // Flags and wrappers chosen for the native build do not suit wasm.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_TARGET"] {
        command.env_remove(name);
    }
    Ok(command)
}

/// Compiles the front end and returns its wasm file, which has not been through wasm-bindgen yet.
pub fn compile_front_end(workspace: &Path, target_dir: &Path, release: bool) -> Result<PathBuf> {
    let profile = if release { "web" } else { "web-dev" };
    let arguments = ["build", "--package", "pinwheel-web", "--target", WASM_TARGET, "--profile", profile];
    run(wasm_cargo(target_dir)?.current_dir(workspace).args(arguments))?;
    Ok(target_dir.join("web").join(WASM_TARGET).join(profile).join(WASM_FILE))
}

/// Where `cargo xtask` leaves the wasm file that debug builds embed.
pub fn debug_front_end_dir(target_dir: &Path) -> PathBuf {
    target_dir.join("debug").join("front-end")
}

pub fn run(command: &mut Command) -> Result<()> {
    let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
    let line = words.join(" ".as_ref()).to_string_lossy().into_owned();
    let status = command.status().map_err(|error| format!("could not start `{line}`: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed ({status})").into()) }
}

/// Runs a command silently and says whether it succeeded.
pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

fn wasm_capable_cargo() -> Result<Command> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    if has_wasm_target(&rustc) {
        return Ok(cargo());
    }

    let prefix = cache_dir()?.join(format!("rust-{CONDA_RUST}"));
    let bin = prefix.join("bin");
    let cached_rustc = bin.join("rustc").into_os_string();
    if !has_wasm_target(&cached_rustc) {
        eprintln!("Installing the {WASM_TARGET} target");
        if succeeds(Command::new("rustup").args(["target", "add", WASM_TARGET])) && has_wasm_target(&rustc) {
            return Ok(cargo());
        }
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")];
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(&prefix).args(packages);
        if !succeeds(&mut micromamba) || !has_wasm_target(&cached_rustc) {
            let advice = format!("Install rustup and run `rustup target add {WASM_TARGET}`.");
            return Err(format!("neither rustup nor micromamba could install the wasm target. {advice}").into());
        }
    }

    let path = env::var_os("PATH").unwrap_or_default();
    let mut command = without_cargo_context(bin.join("cargo").into_os_string());
    command.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    for name in ["CARGO", "RUSTC", "RUSTDOC", "LD_LIBRARY_PATH"] {
        command.env_remove(name);
    }
    Ok(command)
}

fn has_wasm_target(rustc: &OsString) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", WASM_TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

fn cache_dir() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.ok_or("set HOME or XDG_CACHE_HOME, so that there is a place for the wasm toolchain")?.join("pinwheel"))
}

/// Some build scripts watch the variables that describe the calling package, and would rebuild on seeing them.
fn without_cargo_context(program: OsString) -> Command {
    const PREFIXES: [&str; 5] = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_CFG_", "CARGO_FEATURE_", "OUT_DIR"];
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}
