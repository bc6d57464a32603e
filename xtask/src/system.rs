//! The programs and drivers that tests need from the operating system.

use pinwheel_toolchain::{Result, run, succeeds};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BROWSER_NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_BROWSER: &str = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

pub fn ensure_chromium() -> Result<PathBuf> {
    if find_chromium().is_none() {
        install(&["chromium"], "Chromium (or set PINWHEEL_CHROMIUM to its path)")?;
    }
    Ok(find_chromium().ok_or("Chromium is not on PATH; set PINWHEEL_CHROMIUM to its path")?)
}

/// Offscreen rendering needs an adapter. Linux may have none without a software driver.
pub fn ensure_vulkan_driver() -> Result<()> {
    let has_driver = |dir: &&str| fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some());
    if !cfg!(target_os = "linux")
        || env::var_os("VK_DRIVER_FILES").is_some()
        || ["/usr/share/vulkan/icd.d", "/etc/vulkan/icd.d"].iter().any(has_driver)
    {
        return Ok(());
    }
    install(&["mesa-vulkan-drivers", "libvulkan1"], "a Vulkan driver (Mesa's software one will do)")
}

/// Answers a `PATH` that has grpcurl and, if it can be had, SeaweedFS. Debian has a package of neither.
pub fn path_with_tools(target_dir: &Path) -> Result<OsString> {
    let [grpcurl, seaweedfs] = ["grpcurl", "seaweedfs"].map(|package| target_dir.join(package).join("bin"));
    let from_go = ["install", "github.com/fullstorydev/grpcurl/cmd/grpcurl@v1.9.3"];
    if !find_or_fetch("grpcurl", "grpcurl", target_dir)
        && !succeeds(Command::new("go").args(from_go).env("GOBIN", &grpcurl))
    {
        return Err("the tests need grpcurl. Put it on PATH, or install micromamba or Go, which can fetch it".into());
    }
    // Without it, the test of S3 storage records a skip.
    find_or_fetch("weed", "seaweedfs", target_dir);
    Ok(env::join_paths(env::split_paths(&env::var_os("PATH").unwrap_or_default()).chain([grpcurl, seaweedfs]))?)
}

/// A missing program comes from conda-forge, into the target folder.
fn find_or_fetch(program: &str, package: &str, target_dir: &Path) -> bool {
    let (prefix, create) =
        (target_dir.join(package), ["create", "--yes", "--channel", "conda-forge", package, "--prefix"]);
    find_on_path(program).is_some()
        || prefix.join("bin").join(program).is_file()
        || succeeds(Command::new("micromamba").args(create).arg(&prefix))
}

fn find_chromium() -> Option<PathBuf> {
    let chosen = env::var_os("PINWHEEL_CHROMIUM").map(PathBuf::from);
    let on_path = || BROWSER_NAMES.into_iter().find_map(find_on_path);
    chosen.or_else(on_path).or_else(|| Path::new(MAC_BROWSER).is_file().then(|| MAC_BROWSER.into()))
}

fn find_on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(name)).find(|path| path.is_file())
}

fn install(packages: &[&str], what: &str) -> Result<()> {
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0");
    let may_install = is_root || succeeds(Command::new("sudo").args(["-n", "true"]));
    if !may_install || find_on_path("apt-get").is_none() {
        let command = format!("sudo apt-get install {}", packages.join(" "));
        return Err(format!("the tests need {what}. On Debian or Ubuntu: {command}").into());
    }
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]);
        command
    };
    eprintln!("Installing {}", packages.join(", "));
    run(apt_get().arg("update"))?;
    run(apt_get().args(["install", "--no-install-recommends"]).args(packages))
}
