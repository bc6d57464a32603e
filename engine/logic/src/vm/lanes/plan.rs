//! Spelling out a flow as steps on columns, if it is of the kind that instances can run together.

use super::columns::{ADD, COPY, Kernel, MULTIPLY, SUBTRACT, kernel_of};
use crate::Storage;
use crate::nodes::MathFn;
use crate::program::{Entry, Index, Op, Program, Register};
use crate::vm::{EFFORT_OF_A_STEP, UNREPORTED_EFFORT};
use std::collections::{BTreeMap, BTreeSet};

/// Over all paths. It rules out cycles, and keeps a flow too short to count toward any limit.
const MAX_STEPS: u64 = UNREPORTED_EFFORT / EFFORT_OF_A_STEP;
const MAX_REGISTERS: usize = 2048;

/// The columns are the number registers, then the owner's x and y, then the variables.
#[derive(Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub x: Index,
    /// The number variables that the flow reads or writes.
    pub variables: Vec<Place>,
    pub sightings: Vec<Sighting>,
    pub moves: usize,
}

pub(super) type Place = (Storage, Index);

pub(super) enum Step {
    /// The kernel does the same for all lanes at once.
    Math {
        run: MathFn,
        kernel: Option<Kernel>,
        inputs: [Index; 3],
        result: Index,
    },
    Load {
        variable: usize,
        to: Index,
    },
    Store {
        from: Index,
        variable: usize,
    },
    Move([Index; 4]),
    /// By its place among the sightings.
    Locate(usize),
    If(Index, [Vec<Step>; 2]),
}

/// A Get position.
pub(super) struct Sighting {
    /// The variable that holds the object; without one, the owner.
    pub target: Option<Place>,
    pub outputs: [Index; 4],
    /// Whether any step reads the position in the world.
    pub wants_world: bool,
    /// How many Move steps have been taken, on any path, when its turn comes.
    pub earlier_moves: usize,
}

/// The nodes that have been computed on every path so far, and on any.
#[derive(Clone, Default)]
struct Computed {
    surely: BTreeSet<Index>,
    perhaps: BTreeSet<Index>,
}

struct Planner<'a> {
    ops: &'a [Op],
    plan: Plan,
    steps_left: u64,
    /// The data registers that hold a variable, which no step can change.
    loaded: BTreeMap<Index, Place>,
    read: BTreeSet<Index>,
}

impl Plan {
    pub fn new(program: &Program, entry: Entry) -> Option<Self> {
        let plan = Self { x: program.numbers.len() as Index, ..Self::default() };
        let (loaded, read) = Default::default();
        let mut planner = Planner { ops: &program.ops, plan, steps_left: MAX_STEPS, loaded, read };
        let steps = planner.flatten(entry.start as usize, &mut Computed::default())?;
        let Planner { mut plan, read, .. } = planner;
        for sighting in &mut plan.sightings {
            sighting.wants_world = sighting.outputs[2..].iter().any(|output| read.contains(output));
        }
        (program.numbers.len() <= MAX_REGISTERS).then_some(Self { steps, ..plan })
    }

    pub fn column_of(&self, variable: usize) -> usize {
        self.x as usize + 2 + variable
    }
}

impl Planner<'_> {
    /// The flow from `next` to its end.
    fn flatten(&mut self, mut next: usize, computed: &mut Computed) -> Option<Vec<Step>> {
        let (ops, mut steps) = (self.ops, Vec::new());
        loop {
            next += 1;
            match ops[next - 1] {
                Op::Load { storage, cell, to } => drop(self.loaded.insert(to, (storage, cell))),
                Op::Copy { from: Register::Data(from), to: Register::Data(to) } => {
                    let place = *self.loaded.get(&from)?;
                    self.loaded.insert(to, place);
                }
                Op::Cached { node, skip, .. } if computed.surely.contains(&node) => next += skip as usize,
                Op::Cached { node, .. } if computed.perhaps.insert(node) => drop(computed.surely.insert(node)),
                Op::Jump(target) => (next, self.steps_left) = (target.start as usize, self.steps_left.checked_sub(1)?),
                Op::Visit(target) => {
                    self.steps_left = self.steps_left.checked_sub(1)?;
                    steps.extend(self.flatten(target.start as usize, computed)?);
                }
                Op::SkipUnless { condition, skip } => {
                    let mut other = computed.clone();
                    let ways = [self.flatten(next, computed)?, self.flatten(next + skip as usize, &mut other)?];
                    computed.surely.retain(|node| other.surely.contains(node));
                    computed.perhaps.extend(other.perhaps);
                    self.read.insert(condition);
                    steps.push(Step::If(condition, ways));
                    return Some(steps);
                }
                Op::End => return Some(steps),
                ref op => steps.push(self.step(op)?),
            }
        }
    }

    fn step(&mut self, op: &Op) -> Option<Step> {
        let with_kernel = |(run, kernel): (MathFn, Kernel), [a, b, result]: [Index; 3]| Step::Math {
            run,
            kernel: Some(kernel),
            inputs: [a, b, b],
            result,
        };
        let step = match *op {
            Op::Add(operands) => with_kernel(ADD, operands),
            Op::Subtract(operands) => with_kernel(SUBTRACT, operands),
            Op::Multiply(operands) => with_kernel(MULTIPLY, operands),
            Op::Copy { from: Register::Number(from), to: Register::Number(to) } => with_kernel(COPY, [from, from, to]),
            Op::Math { run, inputs, result } => Step::Math { run, kernel: kernel_of(run), inputs, result },
            Op::LoadNumber { storage, cell, to } => Step::Load { variable: self.variable((storage, cell)), to },
            Op::StoreNumber { storage: Storage::Instance, cell, from } => {
                Step::Store { from, variable: self.variable((Storage::Instance, cell)) }
            }
            Op::MoveOwner(inputs) => {
                self.plan.moves += 1;
                Step::Move(inputs)
            }
            Op::LocateOwner(outputs) => self.sighting(None, outputs),
            Op::Locate { target, outputs } => self.sighting(Some(*self.loaded.get(&target)?), outputs),
            _ => return None,
        };
        match &step {
            Step::Math { inputs, result, .. } if inputs.contains(result) => return None,
            Step::Math { inputs, .. } => self.read.extend(inputs),
            Step::Move(inputs) => self.read.extend(inputs),
            Step::Store { from, .. } => self.read.extend([from]),
            _ => {}
        }
        Some(step)
    }

    fn variable(&mut self, place: Place) -> usize {
        let variables = &mut self.plan.variables;
        variables.iter().position(|known| *known == place).unwrap_or_else(|| {
            variables.push(place);
            variables.len() - 1
        })
    }

    fn sighting(&mut self, target: Option<Place>, outputs: [Index; 4]) -> Step {
        self.plan.sightings.push(Sighting { target, outputs, wants_world: true, earlier_moves: self.plan.moves });
        Step::Locate(self.plan.sightings.len() - 1)
    }
}
