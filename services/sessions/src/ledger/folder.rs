//! A process is alive while it has a lock on `holders/NAME`. A session is a folder `runs/ID@LEASE` with a file a part.
//!
//! Renaming passes the lease on: of two who try, one finds the old name gone, and so does the last holder's next write.
//! Nothing is synced, since a record only has to outlast a process.

use super::{Holder, JOURNAL, Lease, Record, TAIL_BYTES, Write, Written};
use pinwheel_kit::{io_error, random_id};
use pinwheel_model::{Result, json_text};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Ends the name of whatever is not in its place yet, or no longer.
const SCRAP: &str = ".scrap";

pub struct Folder {
    holders: PathBuf,
    runs: PathBuf,
    locks: Mutex<BTreeMap<String, File>>,
}

fn unless_absent<T>(outcome: io::Result<T>, path: &Path) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(io_error(path)),
    }
}

fn names_in(dir: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(dir)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    Ok(names.filter(|name| !name.ends_with(SCRAP)).collect())
}

fn scrap_in(dir: &Path) -> PathBuf {
    dir.join(random_id() + SCRAP)
}

impl Folder {
    pub fn open(dir: PathBuf) -> Result<Self> {
        let [holders, runs] = ["holders", "runs"].map(|name| dir.join(name));
        [&holders, &runs].into_iter().try_for_each(|dir| fs::create_dir_all(dir).map_err(io_error(dir)))?;
        Ok(Self { holders, runs, locks: Mutex::default() })
    }

    fn run(&self, id: &str, lease: &Lease) -> PathBuf {
        self.runs.join(format!("{id}@{}", lease.text()))
    }

    pub fn announce(&self, name: &str, holder: &Holder) -> Result<bool> {
        let mut locks = self.locks.lock().expect("nothing panics under it");
        if locks.contains_key(name) {
            return Ok(true);
        }
        let draft = scrap_in(&self.holders);
        let lock = File::create(&draft).and_then(|mut file| {
            file.lock()?;
            file.write_all(json_text(holder).as_bytes())?;
            fs::rename(&draft, self.holders.join(name)).map(|()| file)
        });
        locks.insert(name.into(), lock.inspect_err(|_| _ = fs::remove_file(&draft)).map_err(io_error(&self.holders))?);
        Ok(false)
    }

    pub fn retire(&self, name: &str) -> Result<()> {
        self.locks.lock().expect("nothing panics under it").remove(name);
        unless_absent(fs::remove_file(self.holders.join(name)), &self.holders).map(drop)
    }

    pub fn holders(&self) -> Result<BTreeMap<String, Holder>> {
        let mut alive = BTreeMap::new();
        for name in names_in(&self.holders).map_err(io_error(&self.holders))? {
            match unless_absent(File::open(self.holders.join(&name)), &self.holders)? {
                Some(file) if file.try_lock_shared().is_ok() => self.retire(&name)?,
                Some(file) => alive.extend(serde_json::from_reader(io::BufReader::new(file)).ok().map(|it| (name, it))),
                None => {}
            }
        }
        Ok(alive)
    }

    pub fn leases(&self) -> Result<BTreeMap<String, Lease>> {
        let parse =
            |name: &String| name.split_once('@').and_then(|(id, lease)| Some((id.into(), Lease::parse(lease)?)));
        Ok(names_in(&self.runs).map_err(io_error(&self.runs))?.iter().filter_map(parse).collect())
    }

    pub fn lease(&self, id: &str) -> Result<Option<Lease>> {
        // A listing may miss a folder that is renamed meanwhile.
        self.leases()?.remove(id).map_or_else(|| Ok(self.leases()?.remove(id)), |lease| Ok(Some(lease)))
    }

    pub fn pass(&self, id: &str, old: &Lease, new: &Lease) -> Result<bool> {
        let is_taken = !new.holder.is_empty() && new.holder != old.holder;
        if is_taken && self.holders()?.contains_key(&old.holder) {
            return Ok(false);
        }
        Ok(unless_absent(fs::rename(self.run(id, old), self.run(id, new)), &self.runs)?.is_some())
    }

    pub fn erase(&self, id: &str, lease: &Lease) -> Result<()> {
        let scrap = scrap_in(&self.runs);
        let removal = fs::rename(self.run(id, lease), &scrap).and_then(|()| fs::remove_dir_all(&scrap));
        unless_absent(removal, &self.runs).map(drop)
    }

    pub fn write(&self, id: &str, lease: &Lease, writes: &[Write]) -> Result<Written> {
        let dir = self.run(id, lease);
        if dir.is_dir() {
            return write_into(&dir, writes).map_err(io_error(&dir));
        }
        if self.lease(id)?.is_some() {
            return Ok(Written::Fenced);
        }
        if let [Write::Append(..), ..] = writes {
            return Ok(Written::Behind);
        }
        let draft = scrap_in(&self.runs);
        let founded = fs::create_dir(&draft)
            .and_then(|()| write_into(&draft, writes))
            .and_then(|written| fs::rename(&draft, &dir).map(|()| written));
        founded.inspect_err(|_| _ = fs::remove_dir_all(&draft)).map_err(io_error(&dir))
    }

    pub fn record(&self, id: &str) -> Result<Record> {
        let Some(dir) = self.lease(id)?.map(|lease| self.run(id, &lease)) else { return Ok(Record::new()) };
        let read = |name: String| fs::read(dir.join(&name)).map(|bytes| (name, bytes));
        let parts = names_in(&dir).and_then(|names| names.into_iter().map(read).collect::<io::Result<Record>>());
        Ok(unless_absent(parts, &dir)?.unwrap_or_default())
    }

    pub fn glance(&self, id: &str, part: &str) -> Result<(Vec<u8>, Vec<u8>)> {
        let Some(dir) = self.lease(id)?.map(|lease| self.run(id, &lease)) else { return Ok(Default::default()) };
        let read = || -> io::Result<_> {
            let (mut journal, mut tail) = (File::open(dir.join(JOURNAL))?, Vec::new());
            journal.seek(SeekFrom::Start(journal.metadata()?.len().saturating_sub(TAIL_BYTES as u64)))?;
            journal.read_to_end(&mut tail)?;
            Ok((fs::read(dir.join(part))?, tail))
        };
        Ok(unless_absent(read(), &dir)?.unwrap_or_default())
    }
}

fn write_into(dir: &Path, writes: &[Write]) -> io::Result<Written> {
    for write in writes {
        match write {
            Write::Append(at, bytes) => {
                let mut journal = File::options().append(true).open(dir.join(JOURNAL))?;
                if journal.metadata()?.len() != *at as u64 {
                    return Ok(Written::Behind);
                }
                journal.write_all(bytes)?;
            }
            Write::Put(part, bytes) => {
                let draft = dir.join(SCRAP);
                fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, dir.join(part)))?;
            }
            Write::Remove(part) => _ = fs::remove_file(dir.join(part)),
        }
    }
    Ok(Written::Whole)
}

#[test]
fn a_lease_passes_only_from_a_dead_holder_and_fences_the_old_one() {
    let dir = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Folder::open(dir.path().into()).unwrap());
    first.announce("a", &Holder { address: "here".into(), capacity: 1 }).unwrap();
    let (old, append) = (Lease::default().passed_to("a"), |at| [Write::Append(at, b"+".into())]);
    assert_eq!(first.write("game", &old, &append(0)), Ok(Written::Behind));
    first.write("game", &old, &[Write::Put(JOURNAL.into(), b"1".into())]).unwrap();
    assert_eq!([1, 1].map(|at| first.write("game", &old, &append(at)).unwrap()), [Written::Whole, Written::Behind]);

    let new = old.passed_to("b");
    assert_eq!(second.pass("game", &old, &new), Ok(false));
    first.locks.lock().unwrap().clear();
    assert_eq!([&new, &old.passed_to("c")].map(|lease| second.pass("game", &old, lease).unwrap()), [true, false]);
    assert_eq!(first.write("game", &old, &append(2)), Ok(Written::Fenced));
    first.erase("game", &old).unwrap();
    assert_eq!(second.record("game").unwrap()[JOURNAL], b"1+");
    second.erase("game", &new).unwrap();
    assert_eq!(fs::read_dir(&second.runs).unwrap().count(), 0);
}
