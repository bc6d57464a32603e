//! Neighbouring listeners of one event node that cannot observe each other, and so can run together.

use super::runner::{Listener, Runner};
use crate::host::Context;
use crate::objects::{Objects, Status};
use pinwheel_geometry::{DVec2, Pose};
use pinwheel_logic::{Column, Entry, Group, Lanes, Storage, set_bits};
use pinwheel_model::{Handle, Result, Value};
use std::ops::Range;

const SMALLEST_CROWD: usize = 8;
const NOBODY: u32 = u32::MAX;

pub(super) struct Crowd {
    /// Among the listeners.
    pub range: Range<usize>,
    /// Those that an earlier event of this tick has not switched off.
    members: Vec<Member>,
    /// The versions of the structure and of the cells' layout that the members hold for.
    made_for: Option<[u64; 2]>,
    /// Whether moving any of their owners concerns physics.
    bears_parts: bool,
    /// One of them has turned out to look at where another moves to.
    is_entangled: bool,
}

#[derive(Clone, Copy)]
struct Member {
    owner: u32,
    first_cell: u32,
}

/// By slot, the place of an owner in a list. It is never cleared, so an answer counts only if the list agrees.
#[derive(Default)]
pub(super) struct Places(Vec<u32>);

impl Places {
    fn note(&mut self, objects: &Objects, owners: impl Iterator<Item = u32>) {
        self.0.resize(objects.parents.len(), 0);
        (0..).zip(owners).filter(|(_, owner)| *owner != NOBODY).for_each(|(at, owner)| self.0[owner as usize] = at);
    }

    fn of(&self, slot: u32) -> usize {
        self.0[slot as usize] as usize
    }
}

fn owner_of(objects: &Objects, listener: &Listener) -> u32 {
    objects.parents[listener.behavior.index as usize].unwrap_or(NOBODY)
}

impl Runner {
    fn lanes(&mut self, compiled: u32, entry: Entry) -> Option<&mut Lanes> {
        let compiled = &mut self.programs.compiled[compiled as usize];
        let at = compiled.lanes.iter().position(|(own, _)| *own == entry).unwrap_or_else(|| {
            compiled.lanes.push((entry, Lanes::plan(&compiled.program, entry)));
            compiled.lanes.len() - 1
        });
        compiled.lanes[at].1.as_mut()
    }

    pub(super) fn crowds(&mut self, objects: &Objects, listeners: &[Listener], places: &mut Places) -> Vec<Crowd> {
        let (mut crowds, mut end) = (Vec::new(), 0);
        for alike in listeners.chunk_by(|a, b| (a.compiled, a.entry) == (b.compiled, b.entry)) {
            end += alike.len();
            if alike.len() < SMALLEST_CROWD || self.lanes(alike[0].compiled, alike[0].entry).is_none() {
                continue;
            }
            let owners = Vec::from_iter(alike.iter().map(|listener| owner_of(objects, listener)));
            places.note(objects, owners.iter().copied());
            let is_apart = |(at, &owner): (usize, &u32)| {
                let is_owner = |slot| owners.get(places.of(slot)) == Some(&slot);
                owner == NOBODY || places.of(owner) == at && !objects.lineage(owner).skip(1).any(is_owner)
            };
            if owners.iter().enumerate().all(is_apart) {
                let range = end - alike.len()..end;
                crowds.push(Crowd {
                    range,
                    members: Vec::new(),
                    made_for: None,
                    bears_parts: false,
                    is_entangled: false,
                });
            }
        }
        crowds
    }

    /// Takes the crowd's own listeners.
    pub(super) fn run_crowd(
        &mut self,
        context: &mut Context,
        (crowd, listeners): (&mut Crowd, &[Listener]),
        places: &mut Places,
    ) -> Result<()> {
        let (objects, shared) = (&mut context.state.objects, &context.state.shared.0);
        let is_present = |objects: &Objects, it: &Listener| objects.statuses[it.behavior.index as usize].is_running();
        let version = Some([objects.structure_version, objects.cells.layout_version()]);
        if std::mem::replace(&mut crowd.made_for, version) != version {
            crowd.members.clear();
            crowd.members.extend(listeners.iter().filter(|it| is_present(objects, it)).map(|listener| Member {
                owner: owner_of(objects, listener),
                first_cell: objects.cells.start_of(listener.behavior.index) as u32,
            }));
            crowd.bears_parts = crowd.members.iter().any(|it| it.owner != NOBODY && objects.bears_parts(it.owner));
        }
        let mut done = 0;
        if let Some(lanes) = self.lanes(listeners[0].compiled, listeners[0].entry).filter(|_| !crowd.is_entangled) {
            for members in crowd.members.chunks(Lanes::WIDTH) {
                if lanes.looks_at_others() {
                    places.note(objects, members.iter().map(|member| member.owner));
                }
                if !lanes.run(
                    &mut Members { members, objects, shared, places, bears_parts: crowd.bears_parts },
                    context.scratch.dt,
                ) {
                    break;
                }
                done += members.len();
            }
        }
        if done == crowd.members.len() {
            return Ok(());
        }
        crowd.is_entangled = true;
        let first = listeners.iter().enumerate().filter(|(_, it)| is_present(objects, it)).nth(done).map(|(at, _)| at);
        self.run_each(context, &listeners[first.unwrap_or(listeners.len())..])
    }

    pub(super) fn run_each(&mut self, context: &mut Context, listeners: &[Listener]) -> Result<()> {
        listeners.iter().try_for_each(|listener| self.run(context, *listener, Status::is_running))
    }
}

struct Members<'a> {
    members: &'a [Member],
    objects: &'a mut Objects,
    shared: &'a [Vec<Value>],
    places: &'a Places,
    bears_parts: bool,
}

impl Group for Members<'_> {
    #[inline]
    fn size(&self) -> usize {
        self.members.len()
    }

    #[inline]
    fn cell(&self, lane: usize, storage: Storage, cell: usize) -> &Value {
        match storage {
            Storage::Instance => &self.objects.cells.all()[self.members[lane].first_cell as usize + cell],
            Storage::Shared(index) => &self.shared[index as usize][cell],
        }
    }

    fn read_cells(&self, storage: Storage, cell: usize, numbers: &mut Column) {
        let Storage::Instance = storage else { return numbers.fill(self.cell(0, storage, cell).number()) };
        let cells = &self.objects.cells.all()[cell..];
        for (number, member) in numbers.iter_mut().zip(self.members) {
            *number = match &cells[member.first_cell as usize] {
                Value::Number(number) => *number,
                other => other.number(),
            };
        }
    }

    fn write_cells(&mut self, cell: usize, numbers: &Column, lanes: u64) {
        let (cells, members) = (self.objects.cells.all_mut(), self.members);
        for lane in set_bits(lanes) {
            match &mut cells[members[lane].first_cell as usize + cell] {
                Value::Number(old) => *old = numbers[lane],
                other => *other = numbers[lane].into(),
            }
        }
    }

    fn read_positions(&self, x: &mut Column, y: &mut Column) -> u64 {
        let (positions, mut owned) = (self.objects.positions.as_slice(), u64::MAX);
        for (lane, ((x, y), member)) in x.iter_mut().zip(y).zip(self.members).enumerate() {
            match positions.get(member.owner as usize) {
                Some(position) => (*x, *y) = (position.x, position.y),
                None => (*x, *y, owned) = (0.0, 0.0, owned & !(1 << lane)),
            }
        }
        owned
    }

    fn write_positions(&mut self, x: &Column, y: &Column, lanes: u64) {
        let members = self.members;
        let moves = set_bits(lanes).map(|lane| (members[lane].owner as usize, lane));
        self.objects.positions.change_at(moves, |position, lane| (position.x, position.y) = (x[lane], y[lane]));
        if self.bears_parts {
            set_bits(lanes).for_each(|lane| self.objects.note_move(members[lane].owner));
        }
    }

    #[inline]
    fn owner(&self, lane: usize) -> Option<u32> {
        Some(self.members[lane].owner).filter(|owner| *owner != NOBODY)
    }

    #[inline]
    fn lane_of(&self, object: u32) -> Option<usize> {
        Some(self.places.of(object)).filter(|&lane| self.members.get(lane).is_some_and(|it| it.owner == object))
    }

    #[inline]
    fn is_alive(&self, object: Handle) -> bool {
        self.objects.is_alive(object)
    }

    #[inline]
    fn parent(&self, object: u32) -> Option<u32> {
        self.objects.parents[object as usize]
    }

    fn world_pose(&self, object: u32) -> Pose {
        self.objects.world_pose(object)
    }

    #[inline]
    fn position(&self, object: u32) -> DVec2 {
        self.objects.positions[object as usize].truncate()
    }
}
