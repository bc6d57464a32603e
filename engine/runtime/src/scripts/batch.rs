//! One update for all instances of a script, over columns of numbers.

use super::{Outline, Task, Turn};
use crate::host::Context;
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
    /// The owners, in hierarchy order.
    pub entities: Vec<Handle>,
    /// In the order of the outline. `None` for an optional column that they lack.
    pub columns: Vec<Option<Vec<f64>>>,
    instances: Vec<Handle>,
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
                batch.entities.push(owner);
                batch.instances.push(member);
            }
        }
        self.batches = batches.into_values().collect();
    }

    pub fn run(&mut self, context: &mut Context, script: &Id, outline: &Outline, function: usize) -> Result<()> {
        let (project, columns) = (context.project, outline.columns.as_deref().unwrap_or_default());
        let declared = project.asset(script).map_or(&[][..], |asset| &asset.variables);
        let version = Some(context.state.objects.structure_version);
        if std::mem::replace(&mut self.made_for, version) != version {
            self.sort_members(context, columns, declared);
        }
        for batch in &mut self.batches {
            let Batch { entities, columns: numbers, instances } = &mut *batch;
            for (source, numbers) in
                self.sources.iter().zip(numbers).filter_map(|(source, numbers)| Some((source, numbers.as_mut()?)))
            {
                numbers.clear();
                source.gather(context, declared, instances, entities, numbers);
            }
            let since = |&instance: &Handle| context.since_update(instance, declared.len(), outline);
            let dt = instances
                .iter()
                .take(if outline.interval == 1 { 1 } else { usize::MAX })
                .map(since)
                .fold(0.0, f64::max);
            let this = instances[0];
            if context.call_function(script, Turn { this, outline, dt, task: Task::Batch(function, batch) })?
                == Value::Null
            {
                continue;
            }
            for ((source, column), numbers) in self.sources.iter().zip(columns).zip(&batch.columns) {
                if let (ColumnRole::Write | ColumnRole::State(_), Some(numbers)) = (column.role, numbers) {
                    source.scatter(context, declared, batch, numbers);
                }
            }
        }
        Ok(())
    }
}

impl Source {
    fn gather(
        &self,
        context: &Context,
        declared: &[Variable],
        instances: &[Handle],
        owners: &[Handle],
        numbers: &mut Vec<f64>,
    ) {
        let objects = &context.state.objects;
        match self {
            Self::Cell(cell) => {
                numbers.extend(instances.iter().map(|instance| objects.cells[instance.index][*cell].number()))
            }
            Self::Axis(axis) => {
                numbers.extend(owners.iter().map(|owner| objects.positions[owner.index as usize][*axis]))
            }
            Self::Field(name, initial) => numbers.extend(instances.iter().map(|instance| {
                match read_field(declared, &objects.cells[instance.index], name) {
                    Value::Null => *initial,
                    value => value.number(),
                }
            })),
            Self::Named(name) => {
                numbers.extend(owners.iter().map(|owner| name.get(context, *owner).unwrap_or_default().number()))
            }
        }
    }

    fn scatter(&self, context: &mut Context, declared: &[Variable], batch: &Batch, numbers: &[f64]) {
        let (instances, owners) = (batch.instances.iter().zip(numbers), batch.entities.iter().zip(numbers));
        let objects = &mut context.state.objects;
        match self {
            Self::Cell(cell) => {
                for (instance, number) in instances {
                    if let Value::Number(old) = &mut objects.cells[instance.index][*cell] {
                        *old = finite(*number);
                    }
                }
            }
            Self::Axis(axis) => owners.for_each(|(owner, number)| objects.teleport_along(owner.index, *axis, *number)),
            Self::Field(name, _) => {
                for (instance, number) in instances {
                    let cells = &mut context.state.objects.cells[instance.index];
                    write_field(context.project, declared, cells, name, finite(*number).into())
                        .unwrap_or_else(|warning| context.report(warning));
                }
            }
            Self::Named(name) => {
                for (&owner, number) in owners {
                    if context.is_alive(owner) && name.get(context, owner).is_some_and(|old| old.number() != *number) {
                        name.set(context, owner, &finite(*number).into())
                            .into_iter()
                            .for_each(|warning| context.report(warning));
                    }
                }
            }
        }
    }
}
