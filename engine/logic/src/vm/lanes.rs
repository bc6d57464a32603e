//! Running one event for many instances at once, op by op, where the flow only works out numbers, writes the
//! instance's own variables and moves its owner. Each op is then decoded once for a whole group.

use crate::program::{DT_REGISTER, Entry, Index, Op, Program, Register};
use crate::values::finite;
use crate::{Host, Storage};
use pinwheel_geometry::dvec2;
use pinwheel_model::Handle;
use std::collections::BTreeSet;

const WIDTH: usize = 64;
/// Over all paths. It rules out cycles, and keeps a flow too short to count toward any limit.
const MAX_STEPS: u64 = super::UNREPORTED_EFFORT / super::EFFORT_OF_A_STEP;
const MAX_REGISTERS: usize = 2048;

pub struct Lanes {
    steps: Vec<Step>,
    /// Each number register, for each instance of a group.
    columns: Vec<[f64; WIDTH]>,
}

enum Step {
    Op(usize),
    If(Index, [Vec<Step>; 2]),
}

/// The nodes that have been computed on every path so far, and on any.
#[derive(Clone, Default)]
struct Computed {
    surely: BTreeSet<Index>,
    perhaps: BTreeSet<Index>,
}

/// Spells out the flow from `next` to its end. `None` if it does anything else than the above.
fn flatten(ops: &[Op], mut next: usize, computed: &mut Computed, steps_left: &mut u64) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    loop {
        next += 1;
        match ops[next - 1] {
            Op::Add(_) | Op::Subtract(_) | Op::Multiply(_) | Op::Math { .. } | Op::LoadNumber { .. } => {
                steps.push(Step::Op(next - 1))
            }
            Op::StoreNumber { storage: Storage::Instance, .. } | Op::MoveOwner(_) | Op::LocateOwner(_) => {
                steps.push(Step::Op(next - 1))
            }
            Op::Copy { from: Register::Number(_), to: Register::Number(_) } => steps.push(Step::Op(next - 1)),
            Op::Cached { node, skip, .. } if computed.surely.contains(&node) => next += skip as usize,
            Op::Cached { node, .. } if computed.perhaps.insert(node) => drop(computed.surely.insert(node)),
            Op::Jump(target) => (next, *steps_left) = (target.start as usize, steps_left.checked_sub(1)?),
            Op::Visit(target) => {
                *steps_left = steps_left.checked_sub(1)?;
                steps.extend(flatten(ops, target.start as usize, computed, steps_left)?);
            }
            Op::SkipUnless { condition, skip } => {
                let mut other = computed.clone();
                let ways = [
                    flatten(ops, next, computed, steps_left)?,
                    flatten(ops, next + skip as usize, &mut other, steps_left)?,
                ];
                computed.surely.retain(|node| other.surely.contains(node));
                computed.perhaps.extend(other.perhaps);
                steps.push(Step::If(condition, ways));
                return Some(steps);
            }
            Op::End => return Some(steps),
            _ => return None,
        }
    }
}

impl Lanes {
    pub fn plan(program: &Program, entry: Entry) -> Option<Self> {
        let steps = flatten(&program.ops, entry.start as usize, &mut Computed::default(), &mut { MAX_STEPS })?;
        let columns = || program.numbers.iter().map(|number| [*number; WIDTH]).collect();
        (program.numbers.len() <= MAX_REGISTERS).then(|| Self { steps, columns: columns() })
    }

    /// Has the effect of one pulse for each instance in turn, provided that no instance's owner is at or below another's.
    pub fn run(&mut self, program: &Program, instances: &[Handle], dt: f64, host: &mut impl Host) {
        self.columns[DT_REGISTER as usize] = [dt; WIDTH];
        let all: [u8; WIDTH] = std::array::from_fn(|lane| lane as u8);
        for instances in instances.chunks(WIDTH) {
            let mut group = Group {
                ops: &program.ops,
                columns: &mut self.columns,
                instances: [instances[0]; WIDTH],
                owners: [None; WIDTH],
            };
            for (lane, &instance) in instances.iter().enumerate() {
                (group.instances[lane], group.owners[lane]) = (instance, host.owner(instance));
            }
            group.run(&self.steps, &all[..instances.len()], host);
        }
    }
}

struct Group<'a> {
    ops: &'a [Op],
    columns: &'a mut [[f64; WIDTH]],
    instances: [Handle; WIDTH],
    owners: [Option<Handle>; WIDTH],
}

fn each(lanes: &[u8]) -> impl Iterator<Item = usize> {
    lanes.iter().map(|&lane| usize::from(lane) % WIDTH)
}

impl Group<'_> {
    fn run(&mut self, steps: &[Step], lanes: &[u8], host: &mut impl Host) {
        for step in steps {
            match step {
                Step::Op(op) => self.run_op(*op, lanes, host),
                Step::If(condition, ways) => {
                    let (mut parted, mut counts) = ([[0; WIDTH]; 2], [0; 2]);
                    for lane in each(lanes) {
                        let way = usize::from(self.columns[*condition as usize][lane] == 0.0);
                        parted[way][counts[way] % WIDTH] = lane as u8;
                        counts[way] += 1;
                    }
                    (0..2)
                        .filter(|&way| counts[way] > 0)
                        .for_each(|way| self.run(&ways[way], &parted[way][..counts[way]], host));
                }
            }
        }
    }

    /// Only for `lanes`: the others may still need what this register held for them.
    fn compute(&mut self, [a, b, c]: [Index; 3], result: Index, lanes: &[u8], run: impl Fn(f64, f64, f64) -> f64) {
        let columns = std::cell::Cell::from_mut(self.columns.as_flattened_mut()).as_slice_of_cells();
        let [a, b, c, result] = [a, b, c, result].map(|register| &columns[register as usize * WIDTH..][..WIDTH]);
        each(lanes).for_each(|lane| result[lane].set(run(a[lane].get(), b[lane].get(), c[lane].get())));
    }

    fn run_op(&mut self, op: usize, lanes: &[u8], host: &mut impl Host) {
        match self.ops[op] {
            Op::Add([a, b, result]) => self.compute([a, b, b], result, lanes, |a, b, _| a + b),
            Op::Subtract([a, b, result]) => self.compute([a, b, b], result, lanes, |a, b, _| a - b),
            Op::Multiply([a, b, result]) => self.compute([a, b, b], result, lanes, |a, b, _| a * b),
            Op::Math { run, inputs, result } => self.compute(inputs, result, lanes, run),
            Op::Copy { from: Register::Number(from), to: Register::Number(to) } => {
                self.compute([from; 3], to, lanes, |from, _, _| finite(from))
            }
            Op::LoadNumber { storage, cell, to } => {
                let column = &mut self.columns[to as usize];
                each(lanes)
                    .for_each(|lane| column[lane] = host.cells(self.instances[lane], storage)[cell as usize].number());
            }
            Op::StoreNumber { cell, from, .. } => {
                for lane in each(lanes) {
                    let cells = host.cells_mut(self.instances[lane], Storage::Instance);
                    super::store_number(&mut cells[cell as usize], self.columns[from as usize][lane]);
                }
            }
            Op::MoveOwner(inputs) => {
                let [dx, dy, scale, dt] = inputs.map(|input| &self.columns[input as usize]);
                for lane in each(lanes) {
                    self.owners[lane]
                        .into_iter()
                        .for_each(|owner| host.move_by(owner, dvec2(dx[lane], dy[lane]) * scale[lane] * dt[lane]));
                }
            }
            Op::LocateOwner(outputs) => {
                for lane in each(lanes) {
                    let [local, world] = self.owners[lane].map(|owner| host.positions(owner)).unwrap_or_default();
                    for (output, number) in outputs.into_iter().zip([local.x, local.y, world.x, world.y]) {
                        self.columns[output as usize][lane] = number;
                    }
                }
            }
            ref other => unreachable!("{other:?} is never planned"),
        }
    }
}
