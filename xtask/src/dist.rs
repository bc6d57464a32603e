//! The archive that people download.

use crate::build::Workspace;
use pinwheel_toolchain::{Result, run};
use std::env::consts::{ARCH, OS};
use std::{fs, path::PathBuf, process::Command};

/// Packs a release with its licences, and answers the archive's path.
pub fn pack(workspace: &Workspace) -> Result<PathBuf> {
    let executable = workspace.build_with_front_end(true)?;
    let (dist, name) =
        (workspace.target_dir.join("dist"), format!("pinwheel-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION")));
    let (folder, archive) = (dist.join(&name), dist.join(format!("{name}.tar.gz")));
    fs::create_dir_all(&folder)?;
    for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"]
        .map(|name| workspace.root.join(name))
        .into_iter()
        .chain([executable])
    {
        fs::copy(&file, folder.join(file.file_name().unwrap_or_default()))?;
    }
    run(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(&dist).arg(&name))?;
    fs::remove_dir_all(folder)?;
    Ok(archive)
}
