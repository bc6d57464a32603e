//! A snapshot as a file: gzip around a line of JSON with the run's recipe, and then the state.

use crate::Snapshot;
use crate::log::Log;
use crate::runtime::Origin;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pinwheel_catalog::NODES;
use pinwheel_model::{Code, Error, Id, Project, Result, SavedValues, json_text, parse_json};
use pinwheel_runtime::parse_input_log;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::hash::Hasher;
use std::io::{Read, Write};

const FORMAT: u64 = 1;
const MAX_UNPACKED_BYTES: u64 = 512 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Recipe {
    pinwheel_snapshot: u64,
    /// The state is read only by a build that works out the same.
    engine: String,
    tick: u64,
    hash: String,
    carry: f64,
    seed: u64,
    scene: Option<Id>,
    saved: SavedValues,
    document: Json,
    /// JSON lines.
    inputs: String,
}

/// Changes with the release, and within one with what a state or a hash is made of. It also covers the state's bytes,
/// which are not checked as they are read: a file with any others is replayed.
fn engine(origin: &Origin, state: &[u8]) -> Result<String> {
    let (world, mut digest) = (origin.world()?, fnv::FnvHasher::default());
    digest.write(&world.snapshot()?);
    digest.write(state);
    Ok(format!("{}+{:016x}", env!("CARGO_PKG_VERSION"), digest.finish() ^ world.hash()))
}

fn damaged(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(Code::SnapshotFile, format!("This is not a snapshot, or a damaged one: {cause}."))
        .at(path)
        .hint("Save it again, and copy it as a binary file.")
}

/// Measures first, so that a small file which unpacks to too much takes no memory.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let reader = || GzDecoder::new(bytes).take(MAX_UNPACKED_BYTES);
    let size = std::io::copy(&mut reader(), &mut std::io::sink()).map_err(|error| damaged("/", error))?;
    if size == MAX_UNPACKED_BYTES {
        return Err(damaged("/", "it is too large"));
    }
    let mut unpacked = Vec::with_capacity(size as usize);
    reader().read_to_end(&mut unpacked).map_err(|error| damaged("/", error))?;
    Ok(unpacked)
}

impl Snapshot {
    /// What a snapshot file holds. Any process can restore it, and a later version does so by replaying the inputs.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let recipe = Recipe {
            pinwheel_snapshot: FORMAT,
            engine: self.state.as_ref().map(|(_, state)| engine(&self.origin, state)).transpose()?.unwrap_or_default(),
            tick: self.tick,
            hash: format!("{:016x}", self.hash),
            carry: self.carry,
            seed: self.origin.seed,
            scene: self.origin.scene.clone(),
            saved: self.origin.saved.clone(),
            document: json!(self.origin.project),
            inputs: self.log.read(0).map(|(_, logged)| logged.line()).collect(),
        };
        let (line, mut packer) = (json_text(&recipe), GzEncoder::new(Vec::new(), Compression::fast()));
        let parts = [line.as_bytes(), b"\n", self.state.as_ref().map_or(&[], |(_, state)| state)];
        let packed = parts.iter().try_for_each(|part| packer.write_all(part)).and_then(|()| packer.finish());
        packed.map_err(|error| Error::new(Code::Internal, format!("The snapshot could not be packed: {error}.")))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let unpacked = unpack(bytes)?;
        let (line, state) = unpacked.split_at(unpacked.iter().position(|byte| *byte == b'\n').unwrap_or_default());
        let recipe: Json = parse_json(line).map_err(|error| match error.code {
            Code::Limit => error,
            _ => damaged("/", "it has no recipe"),
        })?;
        if recipe["pinwheelSnapshot"].as_u64().is_some_and(|format| format > FORMAT) {
            let error = Error::new(Code::SnapshotFile, "The snapshot is in a newer format than this version reads.");
            return Err(error.at("/pinwheelSnapshot").hint("Update Pinwheel to open it."));
        }
        let recipe: Recipe = serde_json::from_value(recipe).map_err(|error| damaged("/", error))?;
        let within = |path| move |error: Error| damaged(path, error.message.trim_end_matches('.'));
        let project =
            pinwheel_catalog::load(json_text(&recipe.document).as_bytes()).map_err(within("/document"))?.project;
        if recipe.scene.as_ref().is_some_and(|scene| project.asset(scene).is_none()) {
            return Err(damaged("/scene", "its project has no such scene"));
        }
        let origin = Origin { project: project.into(), scene: recipe.scene, seed: recipe.seed, saved: recipe.saved };
        let (mut log, mut document) = (Log::default(), Project::clone(&origin.project));
        for logged in parse_input_log(recipe.inputs.as_bytes()).map_err(within("/inputs"))? {
            logged.edit().map(|edit| document.apply(&edit.lasting, &NODES)).transpose().map_err(within("/inputs"))?;
            log.push(&logged);
        }
        let hash = u64::from_str_radix(&recipe.hash, 16).map_err(|error| damaged("/hash", error))?;
        let state = (recipe.engine == engine(&origin, &state[1..])?).then(|| (document.into(), state[1..].to_vec()));
        Ok(Self { origin, log, tick: recipe.tick, hash, carry: recipe.carry.clamp(0.0, 1.0), state })
    }
}
