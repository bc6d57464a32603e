use pinwheel_toolchain::{Result, WASM_FILE, cargo, compile_front_end, debug_front_end_dir, run};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        // Read when run: checkouts that share a target folder may share this executable.
        let manifest_dir = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        let root = Path::new(&manifest_dir).parent().ok_or("xtask is not inside a workspace")?.to_owned();
        let target_dir = env::current_exe()?.ancestors().nth(2).ok_or("xtask is not in a target folder")?.to_owned();
        Ok(Self { root, target_dir })
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = cargo();
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target_dir).args(arguments);
        command
    }

    /// Builds `pinwheel` and returns its path.
    pub fn build_with_front_end(&self, release: bool) -> Result<PathBuf> {
        // The build script of a release would do this too, but cargo hides a build script's progress.
        let wasm = compile_front_end(&self.root, &self.target_dir, release)?;
        if release {
            run(&mut self.cargo(&["build", "--release", "--package", "pinwheel"]))?;
            return Ok(self.executable("release", "pinwheel"));
        }
        let dir = debug_front_end_dir(&self.target_dir);
        let wasm = fs::read(wasm)?;
        // Writing the same bytes again would make cargo rebuild.
        if !fs::read(dir.join(WASM_FILE)).is_ok_and(|embedded| embedded == wasm) {
            fs::create_dir_all(&dir)?;
            fs::write(dir.join(WASM_FILE), wasm)?;
        }
        self.build_debug("pinwheel")
    }

    /// Selecting the whole workspace keeps the features of dependencies the same as in tests, so both share them.
    pub fn build_debug(&self, name: &str) -> Result<PathBuf> {
        run(&mut self.cargo(&["build", "--workspace", "--bin", name]))?;
        Ok(self.executable("debug", name))
    }

    /// Selecting `pinwheel` too keeps the features of dependencies the same as in its release, so both share them.
    pub fn build_bench(&self) -> Result<PathBuf> {
        let packages = ["--package", "pinwheel", "--package", "pinwheel-bench"];
        run(self.cargo(&["build", "--release", "--bin", "pinwheel-bench"]).args(packages))?;
        Ok(self.executable("release", "pinwheel-bench"))
    }

    fn executable(&self, profile: &str, name: &str) -> PathBuf {
        self.target_dir.join(profile).join(name).with_extension(env::consts::EXE_EXTENSION)
    }
}
