//! A world as bytes, for the same build of Pinwheel. This is not a file format.

use crate::World;
use crate::hash::Digest;
use pinwheel_model::{Code, Error, Project, Result};
use std::sync::Arc;

fn checksum(project: &Project, body: &[u8]) -> [u8; 8] {
    let assets = serde_json::to_string(&project.assets().collect::<Vec<_>>()).unwrap_or_default();
    Digest::of(&(assets, body)).to_le_bytes()
}

impl World {
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let mut bytes = postcard::to_stdvec(&(&self.state, &self.inputs))
            .map_err(|error| Error::new(Code::Internal, format!("The world could not be serialised: {error}.")))?;
        bytes.extend(checksum(&self.project, &bytes));
        Ok(bytes)
    }

    pub fn restore(project: Arc<Project>, snapshot: &[u8]) -> Result<World> {
        let mismatch =
            || Error::new(Code::SnapshotMismatch, "The snapshot is damaged, or was taken of another project.");
        let (body, _) =
            snapshot.split_last_chunk().filter(|(body, sum)| **sum == checksum(&project, body)).ok_or_else(mismatch)?;
        let (state, inputs) = postcard::from_bytes(body).map_err(|_| mismatch())?;
        Ok(World::resume(project, state, inputs))
    }
}
