//! One update for all instances of a script, over columns of numbers.

use super::{Outline, Task, Turn};
use crate::host::Context;
use crate::objects::Cells;
use pinwheel_logic::api::{read_field, write_field};
use pinwheel_logic::{NamedValue, Scene, finite};
use pinwheel_model::{Handle, Id, Result, Value, ValueKind, Variable};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Column {
    pub name: Arc<str>,
    pub role: ColumnRole,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnRole {
    Read,
    Write,
    /// Read, where the object has it.
    Optional,
    /// A field of `self`, with what it starts from.
    State(f64),
}

/// The objects that have the same optional columns.
#[derive(Default)]
pub struct Batch {
    pub rows: Rows,
    /// In the order of the outline. `None` for an optional column that they lack.
    pub columns: Vec<Option<Vec<f64>>>,
    /// What the call has left in each column that it may write.
    pub results: Vec<Vec<f64>>,
}

/// In hierarchy order.
#[derive(Default)]
pub struct Rows {
    pub instances: Vec<Handle>,
    /// Their owners.
    pub entities: Vec<Handle>,
    /// Where the cells of each instance begin, with the layout version for which that holds.
    first_cells: (Option<u64>, Vec<u32>),
}

impl Rows {
    fn first_cells(&mut self, cells: &Cells) -> &[u32] {
        let (version, starts) = &mut self.first_cells;
        if version.replace(cells.layout_version()) != *version {
            starts.clear();
            starts.extend(self.instances.iter().map(|instance| cells.start_of(instance.index) as u32));
        }
        starts
    }
}

enum Source {
    /// A number variable of the script, by its cell.
    Cell(usize),
    Axis(usize),
    Field(Arc<str>, f64),
    Named(NamedValue),
}

#[derive(Default)]
pub(super) struct Groups {
    members: Vec<Handle>,
    sources: Vec<Source>,
    batches: Vec<Batch>,
    /// The structure version that the batches were made for.
    made_for: Option<u64>,
}

fn source_of(column: &Column, declared: &[Variable]) -> Source {
    let is_its_cell = |variable: &Variable| variable.name == column.name && variable.kind == ValueKind::Number;
    match (
        declared.iter().position(is_its_cell),
        column.role,
        ["x", "y", "z"].iter().position(|axis| **axis == *column.name),
    ) {
        (Some(cell), ..) => Source::Cell(cell),
        (_, ColumnRole::State(initial), _) => Source::Field(column.name.clone(), initial),
        (.., Some(axis)) => Source::Axis(axis),
        _ => Source::Named(NamedValue::new(&column.name)),
    }
}

impl Groups {
    pub fn of(members: Vec<Handle>) -> Self {
        Self { members, ..Self::default() }
    }

    fn sort_members(&mut self, context: &Context, columns: &[Column], declared: &[Variable]) {
        self.sources = columns.iter().map(|column| source_of(column, declared)).collect();
        let mut batches = BTreeMap::<u32, Batch>::new();
        for &member in
            self.members.iter().filter(|member| context.state.objects.statuses[member.index as usize].is_running())
        {
            let Some(owner) = context.owner(member) else { continue };
            let lacks = |source: &Source| match source {
                Source::Named(name) => {
                    !matches!(name.get(context, owner), Some(Value::Number(_) | Value::Boolean(_) | Value::Color(_)))
                }
                _ => false,
            };
            let lacking =
                self.sources.iter().enumerate().fold(0, |bits, (bit, source)| bits | u32::from(lacks(source)) << bit);
            if columns
                .iter()
                .enumerate()
                .all(|(bit, column)| lacking >> bit & 1 == 0 || column.role == ColumnRole::Optional)
            {
                let columns = || (0..columns.len()).map(|bit| (lacking >> bit & 1 == 0).then(Vec::new)).collect();
                let batch = batches.entry(lacking).or_insert_with(|| Batch { columns: columns(), ..Batch::default() });
                batch.rows.entities.push(owner);
                batch.rows.instances.push(member);
            }
        }
        self.batches = batches.into_values().collect();
    }

    pub fn run(&mut self, context: &mut Context, script: &Id, outline: &Outline, function: usize) -> Result<()> {
        let (project, columns) = (context.project, outline.columns.as_deref().unwrap_or_default());
        let declared = project.asset(script).map_or(&[][..], |asset| &asset.variables);
        let version = Some(context.state.objects.structure_version);
        // What an object has under a name also changes with its shader.
        let goes_by_names = self.sources.iter().any(|source| matches!(source, Source::Named(_)));
        if std::mem::replace(&mut self.made_for, version) != version || goes_by_names {
            self.sort_members(context, columns, declared);
        }
        for batch in &mut self.batches {
            for (source, numbers) in self.sources.iter().zip(&mut batch.columns) {
                if let Some(numbers) = numbers {
                    numbers.clear();
                    source.gather(context, declared, &mut batch.rows, numbers);
                }
            }
            batch.results.resize(columns.len(), Vec::new());
            let instances = &batch.rows.instances;
            let since = |&instance: &Handle| context.since_update(instance, declared.len(), outline);
            let timed = instances.iter().take(if outline.interval == 1 { 1 } else { usize::MAX });
            let (this, dt) = (instances[0], timed.map(since).fold(0.0, f64::max));
            let turn = Turn { this, outline, dt, task: Task::Batch(function, batch) };
            if context.call_function(script, turn)? == Value::Null {
                continue;
            }
            let mut axes = [None; 3];
            for (index, (source, column)) in self.sources.iter().zip(columns).enumerate() {
                let (Some(old), new) = (&batch.columns[index], &batch.results[index]) else { continue };
                match (column.role, source) {
                    (ColumnRole::Read | ColumnRole::Optional, _) => {}
                    (_, Source::Axis(axis)) => axes[*axis] = Some(Outcome { old, new }),
                    _ => source.scatter(context, declared, &mut batch.rows, Outcome { old, new }),
                }
            }
            place(context, &batch.rows.entities, axes);
        }
        Ok(())
    }
}

/// A column before and after the call. What the script has left alone is not copied back, as that would undo its
/// other writes.
#[derive(Clone, Copy)]
struct Outcome<'a> {
    old: &'a [f64],
    new: &'a [f64],
}

impl Outcome<'_> {
    #[inline]
    fn change(self, row: usize) -> Option<f64> {
        Some(self.new[row]).filter(|new| *new != self.old[row])
    }

    #[inline]
    fn changes<T: Copy>(self, holders: &[T]) -> impl Iterator<Item = (T, f64)> {
        let rows = holders.iter().zip(self.old.iter().zip(self.new));
        rows.filter(|(_, (old, new))| old != new).map(|(holder, (_, new))| (*holder, finite(*new)))
    }
}

fn place(context: &mut Context, owners: &[Handle], axes: [Option<Outcome>; 3]) {
    let objects = &mut context.state.objects;
    // All but always x and y are both written, and z is not.
    if let [Some(x), Some(y), None] = axes {
        let rows = owners.iter().zip(x.old.iter().zip(x.new)).zip(y.old.iter().zip(y.new));
        let moved = rows.filter(|((_, x), y)| x.0 != x.1 || y.0 != y.1).map(|((owner, x), y)| (owner.index, [x, y]));
        return objects.teleport_each(moved, |now, [x, y]| {
            now.with_x(if x.0 == x.1 { now.x } else { *x.1 }).with_y(if y.0 == y.1 { now.y } else { *y.1 })
        });
    }
    let changes = |(row, owner): (usize, &Handle)| (owner.index, axes.map(|axis| axis?.change(row)));
    let moved = owners.iter().enumerate().map(changes).filter(|(_, changes)| *changes != [None; 3]);
    objects.teleport_each(moved, |now, new| std::array::from_fn(|axis| new[axis].unwrap_or(now[axis])).into());
}

impl Source {
    fn gather(&self, context: &Context, declared: &[Variable], rows: &mut Rows, numbers: &mut Vec<f64>) {
        let objects = &context.state.objects;
        match self {
            Self::Cell(cell) => {
                let cells = &objects.cells.all()[*cell..];
                let number =
                    |start: &u32| if let Value::Number(number) = cells[*start as usize] { number } else { 0.0 };
                numbers.extend(rows.first_cells(&objects.cells).iter().map(number));
            }
            Self::Axis(axis) => {
                let (positions, axis) = (objects.positions.as_slice(), *axis);
                numbers.extend(rows.entities.iter().map(|owner| positions[owner.index as usize].as_ref()[axis]));
            }
            Self::Field(name, initial) => numbers.extend(rows.instances.iter().map(|instance| {
                match read_field(declared, &objects.cells[instance.index], name) {
                    Value::Null => *initial,
                    value => value.number(),
                }
            })),
            Self::Named(name) => {
                numbers.extend(rows.entities.iter().map(|owner| name.get(context, *owner).unwrap_or_default().number()))
            }
        }
    }

    fn scatter(&self, context: &mut Context, declared: &[Variable], rows: &mut Rows, outcome: Outcome) {
        match self {
            Self::Cell(cell) => {
                let cells = &mut context.state.objects.cells;
                let (starts, cells) = (rows.first_cells(cells), &mut cells.all_mut()[*cell..]);
                for (start, number) in outcome.changes(starts) {
                    if let Value::Number(old) = &mut cells[start as usize] {
                        *old = number;
                    }
                }
            }
            Self::Axis(_) => {}
            // The other handlers find a field in self even if it is still what it started from.
            Self::Field(name, _) => {
                for (row, instance) in rows.instances.iter().enumerate() {
                    let cells = &mut context.state.objects.cells[instance.index];
                    if outcome.change(row).is_some() || *read_field(declared, cells, name) == Value::Null {
                        write_field(context.project, declared, cells, name, finite(outcome.new[row]).into())
                            .unwrap_or_else(|warning| context.report(warning));
                    }
                }
            }
            Self::Named(name) => {
                for (owner, number) in outcome.changes(&rows.entities) {
                    if context.is_alive(owner) {
                        name.set(context, owner, &number.into())
                            .into_iter()
                            .for_each(|warning| context.report(warning));
                    }
                }
            }
        }
    }
}
