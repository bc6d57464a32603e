//! A world as bytes, for the same build of Pinwheel and the document that was in force. This is not a file format.

use crate::World;
use pinwheel_model::{Code, Error, Project, Result};
use std::sync::Arc;

impl World {
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.failure.clone().map_or(Ok(()), Err)?;
        postcard::to_stdvec(&(&self.state, &self.inputs))
            .map_err(|error| Error::new(Code::Internal, format!("The world could not be serialised: {error}.")))
    }

    pub fn restore(project: Arc<Project>, snapshot: &[u8]) -> Result<World> {
        let (state, inputs) = postcard::from_bytes(snapshot)
            .map_err(|_| Error::new(Code::SnapshotMismatch, "The state in the snapshot cannot be read."))?;
        Ok(World::resume(project, state, inputs))
    }

    /// Puts another world in this one's place. It inherits the fonts, and all that somebody watches.
    pub fn give_way_to(&mut self, next: World) {
        let mut old = std::mem::replace(self, next);
        self.set_script_engine(old.scratch.scripts.engine);
        let (programs, old_programs) = (&mut self.behaviors.runner.programs, &mut old.behaviors.runner.programs);
        if Arc::ptr_eq(&self.project, &old.project) {
            std::mem::swap(programs, old_programs);
            programs.compiled.iter_mut().for_each(|compiled| compiled.machine.trace.fill(None));
        } else {
            programs.probe(&self.project, std::mem::take(&mut old_programs.probes));
        }
        self.behaviors.invalidate();
        self.watch = old.watch.renewed();
        self.scratch.typesetter = old.scratch.typesetter;
        self.scratch.shared_version = old.scratch.shared_version + 1;
        self.show_physics(old.scratch.casts.is_some());
        self.record_happenings(old.scratch.happenings.is_some());
    }
}
