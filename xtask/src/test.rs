use crate::build::Workspace;
use crate::system;
use pinwheel_toolchain::{Result, WASM_TARGET, run, wasm_cargo};
use std::collections::BTreeSet;
use std::{env, fs};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

pub fn everything(workspace: &Workspace) -> Result<()> {
    run(&mut workspace.cargo(&["fmt", "--all", "--check"]))?;
    run(workspace.cargo(&["clippy", "--workspace", "--all-targets"]).args(DENY_WARNINGS))?;
    run(wasm_cargo(&workspace.target_dir)?
        .current_dir(&workspace.root)
        .args(["clippy", "--package", "pinwheel-web", "--all-targets", "--target", WASM_TARGET])
        .args(["--profile", "web-dev"])
        .args(DENY_WARNINGS))?;
    run_tests(workspace, None)
}

pub fn run_tests(workspace: &Workspace, filter: Option<&str>) -> Result<()> {
    let chromium = system::ensure_chromium()?;
    system::ensure_vulkan_driver()?;
    let path = system::path_with_tools(&workspace.target_dir)?;
    let pinwheel = workspace.build_with_front_end(false)?;

    let skip_log = workspace.target_dir.join("skipped-tests.txt");
    fs::write(&skip_log, "")?;
    let mut tests = workspace.cargo(&["test", "--workspace", "--no-fail-fast"]);
    tests.args(filter).env("PINWHEEL_BIN", pinwheel).env("PINWHEEL_CHROMIUM", chromium).env("PATH", path);
    // A browser test runs five processes and a software renderer; more than two at once starve each other.
    tests.env("PINWHEEL_SKIP_LOG", &skip_log).env("RUST_TEST_THREADS", "2");
    let outcome = run(&mut tests);

    let skipped = fs::read_to_string(&skip_log)?;
    let skipped: BTreeSet<&str> = skipped.lines().collect();
    if !skipped.is_empty() {
        eprintln!("\nSkipped:");
        skipped.iter().for_each(|name| eprintln!("  {name}"));
        if env::var_os("CI").is_some() {
            return Err(format!("{} tests were skipped, which is a failure in CI", skipped.len()).into());
        }
    }
    outcome
}
