//! Embeds the front end: writes `front_end.rs`, a list of compressed files, into `OUT_DIR`.

use brotli::enc::BrotliEncoderParams;
use flate2::{Compression, write::GzEncoder};
use pinwheel_toolchain::{Result, WASM_FILE, compile_front_end, debug_front_end_dir};
use std::hash::Hasher;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A debug build leaves larger files to gzip, as Brotli would take it minutes.
const MAX_DEBUG_BROTLI_BYTES: usize = 4096;

fn main() -> Result<()> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let release = env::var("PROFILE")? == "release";
    let mut entries = String::new();
    for dir in front_end_dirs(&out_dir, release)? {
        for path in files_in(&dir)? {
            let name = path.strip_prefix(&dir)?.to_string_lossy().replace('\\', "/");
            entries += &embed(&name, &path, &out_dir, release)?;
        }
    }
    Ok(fs::write(out_dir.join("front_end.rs"), format!("&[\n{entries}]"))?)
}

/// The folders whose files make up the front end; none if this build goes without.
fn front_end_dirs(out_dir: &Path, release: bool) -> Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-env-changed=PINWHEEL_FRONT_END");
    if let Some(prebuilt) = env::var_os("PINWHEEL_FRONT_END").map(PathBuf::from) {
        watch(&prebuilt);
        if !prebuilt.join("index.html").is_file() {
            return Err(format!("PINWHEEL_FRONT_END is {prebuilt:?}, which has no index.html").into());
        }
        return Ok(vec![prebuilt]);
    }

    let workspace = Path::new("../..");
    let target_dir = out_dir.ancestors().nth(4).ok_or("OUT_DIR is not inside a target folder")?;
    let wasm = if release {
        ["web", "engine", "proto", "Cargo.lock"].iter().for_each(|source| watch(&workspace.join(source)));
        compile_front_end(workspace, target_dir, true)?
    } else {
        // Compiling here would slow down every `cargo check`, so a debug build takes what `cargo xtask` left.
        let dir = debug_front_end_dir(target_dir);
        fs::create_dir_all(&dir)?;
        watch(&dir);
        dir.join(WASM_FILE)
    };
    if !wasm.is_file() {
        return Ok(Vec::new());
    }

    let bindings = out_dir.join("bindings");
    if is_outdated(&bindings.join("pinwheel_web_bg.wasm"), &wasm) {
        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(&wasm)
            .web(true)?
            .typescript(false)
            .omit_default_module_path(false)
            .remove_name_section(release)
            .generate(&bindings)?;
    }
    let static_files = workspace.join("web/app/static");
    watch(&static_files);
    Ok(vec![static_files, bindings])
}

fn embed(name: &str, path: &Path, out_dir: &Path, release: bool) -> Result<String> {
    let bytes = fs::read(path)?;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&bytes);
    let hash = hasher.finish();

    let include = |extension: &str, packed: Vec<u8>| -> Result<String> {
        let file = out_dir.join(format!("{}.{extension}", name.replace('/', "%")));
        fs::write(&file, packed)?;
        Ok(format!("include_bytes!({file:?})"))
    };
    let mut encoder = GzEncoder::new(Vec::new(), if release { Compression::best() } else { Compression::fast() });
    encoder.write_all(&bytes)?;
    let gzip = include("gz", encoder.finish()?)?;
    let brotli = match release || bytes.len() <= MAX_DEBUG_BROTLI_BYTES {
        true => format!("Some({})", include("br", brotli_of(&bytes, release)?)?),
        false => "None".to_owned(),
    };
    Ok(format!("StaticFile {{ name: {name:?}, hash: {hash:#x}, gzip: {gzip}, brotli: {brotli} }},\n"))
}

fn brotli_of(mut bytes: &[u8], release: bool) -> Result<Vec<u8>> {
    let (quality, lgwin) = if release { (11, 24) } else { (1, 16) };
    let (parameters, mut packed) = (BrotliEncoderParams { quality, lgwin, ..Default::default() }, Vec::new());
    brotli::BrotliCompress(&mut bytes, &mut packed, &parameters)?;
    Ok(packed)
}

fn files_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).map_err(|error| format!("{}: {error}", dir.display()))? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

fn is_outdated(product: &Path, source: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    modified(product).zip(modified(source)).is_none_or(|(product, source)| product < source)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
