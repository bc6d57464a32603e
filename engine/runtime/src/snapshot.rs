//! A world as bytes, for the same build of Pinwheel and the document that was in force. This is not a file format.

use crate::checkpoints::SavedPages;
use crate::world::{State, World};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use pinwheel_model::{Code, Error, Project, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{Read, Write};
use std::sync::Arc;

/// A compressed snapshot. It shares with the one before it the pages of objects in which nothing was written.
#[derive(Serialize, serde::Deserialize)]
pub struct PackedWorld {
    columns: Vec<Vec<Page>>,
    checkpoints: SavedPages,
    rest: Page,
}

#[derive(Clone, Serialize, serde::Deserialize)]
pub(crate) struct Page(Arc<[u8]>);

fn unwritable(error: impl std::fmt::Display) -> Error {
    Error::new(Code::Internal, format!("The world could not be serialised: {error}."))
}

fn unreadable<E>(_: E) -> Error {
    Error::new(Code::SnapshotMismatch, "The state in the snapshot cannot be read.")
}

impl Page {
    pub fn of(content: &impl Serialize) -> Result<Self> {
        Self::of_bytes(&postcard::to_stdvec(content).map_err(unwritable)?)
    }

    pub fn of_bytes(bytes: &[u8]) -> Result<Self> {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        Ok(Self(packer.write_all(bytes).and_then(|()| packer.finish()).map_err(unwritable)?.into()))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let mut bytes = Vec::new();
        DeflateDecoder::new(&*self.0).read_to_end(&mut bytes).map_err(unreadable)?;
        postcard::from_bytes(&bytes).map_err(unreadable)
    }

    pub fn is(&self, other: &Page) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl PackedWorld {
    /// The memory that it takes beside an earlier one of its run.
    pub fn bytes_beside(&self, earlier: Option<&PackedWorld>) -> usize {
        let of_column = |(column, pages): (usize, &Vec<Page>)| {
            let known = earlier.map_or(&[][..], |earlier| &earlier.columns[column]);
            let own = pages.iter().enumerate().filter(|(at, page)| !known.get(*at).is_some_and(|it| it.is(page)));
            size_of_val(&pages[..]) + own.map(|(_, page)| page.0.len()).sum::<usize>()
        };
        let is_shared = |page: &Page| earlier.is_some_and(|it| it.checkpoints.values().any(|known| known.is(page)));
        let checkpoints: usize =
            self.checkpoints.values().filter(|page| !is_shared(page)).map(|page| page.0.len()).sum();
        self.rest.0.len() + checkpoints + self.columns.iter().enumerate().map(of_column).sum::<usize>()
    }
}

impl World {
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.failure.clone().map_or(Ok(()), Err)?;
        postcard::to_stdvec(&(&self.state, &self.inputs, &self.state.lasting.checkpoints.pages)).map_err(unwritable)
    }

    pub fn restore(project: Arc<Project>, snapshot: &[u8]) -> Result<World> {
        let (mut state, inputs, pages): (State, _, _) = postcard::from_bytes(snapshot).map_err(unreadable)?;
        state.lasting.checkpoints.pages = pages;
        Ok(World::resume(project, state, inputs))
    }

    pub fn pack(&self) -> Result<PackedWorld> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let columns = self.state.objects.columns();
        columns.iter().for_each(|column| column.leave_out(true));
        let rest = Page::of(&(&self.state, &self.inputs));
        columns.iter().for_each(|column| column.leave_out(false));
        let columns = columns.iter().map(|column| column.pack()).collect::<Result<_>>()?;
        Ok(PackedWorld { columns, checkpoints: self.state.lasting.checkpoints.pages.clone(), rest: rest? })
    }

    pub fn unpack(project: Arc<Project>, packed: &PackedWorld) -> Result<World> {
        let (mut state, inputs): (State, _) = packed.rest.read()?;
        state.lasting.checkpoints.pages = packed.checkpoints.clone();
        let columns = state.objects.columns_mut();
        columns.into_iter().zip(&packed.columns).try_for_each(|(column, pages)| column.unpack(pages))?;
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
