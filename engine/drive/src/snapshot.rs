use crate::log::Log;
use crate::runtime::Origin;
use crate::timeline::Timeline;
use crate::{Config, Level, Runtime};
use pinwheel_model::{Code, Error, Project, Result, json_text};
use pinwheel_runtime::World;
use serde_json::json;
use std::sync::Arc;

const MAX_NAMED: usize = 256;

/// A run at one moment, with the inputs that led there. It can be restored any number of times.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) origin: Origin,
    pub(crate) log: Log,
    pub(crate) tick: u64,
    pub(crate) hash: u64,
    pub(crate) carry: f64,
    /// With the document in force. A file from another version has only the recipe.
    pub(crate) state: Option<(Arc<Project>, Vec<u8>)>,
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Snapshot at tick {} with hash {:016x}", self.tick, self.hash)
    }
}

impl Snapshot {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The run's hash at that moment.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

/// The store's id and revision, and the project's name, play no part in a run.
fn is_the_same_game(a: &Arc<Project>, b: &Arc<Project>) -> bool {
    let content = |project: &Project| json_text(&(project.settings(), Vec::from_iter(project.assets())));
    Arc::ptr_eq(a, b) || content(a) == content(b)
}

impl Runtime {
    /// Takes a snapshot.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let state = Some((self.world.document().clone(), self.world.snapshot()?));
        let (origin, log) = (self.origin.clone(), self.log_so_far());
        Ok(Snapshot { origin, log, tick: self.tick(), hash: self.hash(), carry: self.carry, state })
    }

    /// Goes to a snapshot of any run of the same project, and takes on its seed and its past.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.check_no_transaction("restore a snapshot")?;
        self.go_to(snapshot, "restore")
    }

    /// Keeps a snapshot in the run, in place of any that has this name.
    pub fn snapshot_named(&mut self, name: &str) -> Result<()> {
        if self.snapshots.len() >= MAX_NAMED && !self.snapshots.contains_key(name) {
            return Err(
                Error::new(Code::Limit, format!("A run keeps at most {MAX_NAMED} snapshots.")).hint("Drop one.")
            );
        }
        self.snapshots.insert(name.into(), self.snapshot()?);
        Ok(())
    }

    /// Goes to a snapshot that the run keeps.
    pub fn restore_named(&mut self, name: &str) -> Result<()> {
        self.restore(&self.named(name)?.clone())
    }

    /// In alphabetical order.
    pub fn snapshot_names(&self) -> impl Iterator<Item = &str> {
        self.snapshots.keys().map(String::as_str)
    }

    /// Forgets a snapshot that the run keeps.
    pub fn drop_snapshot(&mut self, name: &str) -> Result<()> {
        self.named(name)?;
        self.snapshots.remove(name);
        Ok(())
    }

    fn named(&self, name: &str) -> Result<&Snapshot> {
        self.snapshots.get(name).ok_or_else(|| {
            let hint = match Vec::from_iter(self.snapshot_names()) {
                names if names.is_empty() => "The run has none.".to_owned(),
                names => format!("It has {}.", names.join(", ")),
            };
            Error::new(Code::SnapshotUnknown, format!("The run has no snapshot called {name:?}.")).hint(hint)
        })
    }

    pub(crate) fn go_to(&mut self, snapshot: &Snapshot, kind: &'static str) -> Result<()> {
        let (theirs, own) = (&snapshot.origin, &self.origin);
        if !is_the_same_game(&theirs.project, &own.project) {
            let message =
                format!("The snapshot is of another project, or another version of {}.", theirs.project.name());
            let error = Error::new(Code::SnapshotMismatch, message).at("/document");
            return Err(error.hint("Restore it in the project as it was when that run started."));
        }
        let world = self.world_of(snapshot)?;
        if (&theirs.scene, theirs.seed, &theirs.saved) != (&own.scene, own.seed, &own.saved) {
            let origin = Origin { project: own.project.clone(), ..theirs.clone() };
            (self.timeline, self.origin) =
                (Timeline::starting_with(&origin.world()?, self.config.history_bytes)?, origin);
        }
        let from = self.tick();
        self.timeline.switch_to(snapshot.log.clone(), world.tick());
        self.world.give_way_to(world);
        self.note_jump(kind, json!({ "from": from, "replayed": snapshot.state.is_none() }));
        self.carry = snapshot.carry;
        if snapshot.state.is_none() && self.hash() != snapshot.hash {
            let message = "Another version of Pinwheel saved the snapshot, and replaying it gave another hash.";
            self.complain(Level::Warning, Error::new(Code::SnapshotMismatch, message));
        }
        Ok(())
    }

    fn world_of(&self, snapshot: &Snapshot) -> Result<World> {
        let Some((document, state)) = &snapshot.state else { return self.replayed(snapshot) };
        let world = World::restore(document.clone(), state).ok().filter(|world| world.hash() == snapshot.hash);
        world.ok_or_else(|| {
            let error =
                Error::new(Code::SnapshotMismatch, "The state in the snapshot does not have the hash it records.");
            error.at("/hash").hint("Save it again.")
        })
    }

    fn replayed(&self, snapshot: &Snapshot) -> Result<World> {
        self.check_ceiling(snapshot.tick)?;
        let config = Config { history_bytes: 0, ..self.config.clone() };
        let Self { mut world, mut timeline, .. } =
            Self::starting_from(snapshot.origin.clone(), config, self.fonts.clone())?;
        timeline.log = snapshot.log.clone();
        timeline.replay_whole(&mut world, snapshot.tick)?;
        Ok(world)
    }
}
