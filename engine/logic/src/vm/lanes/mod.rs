//! Running one event for many instances at once, where the flow only works out numbers, looks where objects are,
//! writes the instance's own variables and moves its owner.
//!
//! What a group needs is copied into columns, worked on there step by step, and only then written back. So a group
//! that turns out to depend on the order of its instances can still be left to run one by one.

mod columns;
mod plan;

pub use columns::{Column, set_bits};

use crate::Storage;
use crate::nodes::MathFn;
use crate::program::{DT_REGISTER, Entry, Index, Program};
use columns::{COPY, Kernel, WIDTH, advance, borrow, true_lanes};
use pinwheel_geometry::{DVec2, Pose, dvec2};
use pinwheel_model::{Handle, Value};
use plan::{Plan, Sighting, Step};

/// Up to [`Lanes::WIDTH`] instances in their order, each in a lane, of which no owner is at or below another.
/// Objects go by their slots, and a set of lanes is a bit for each.
pub trait Group {
    fn size(&self) -> usize;
    fn cell(&self, lane: usize, storage: Storage, cell: usize) -> &Value;
    fn read_cells(&self, storage: Storage, cell: usize, numbers: &mut Column);
    fn write_cells(&mut self, cell: usize, numbers: &Column, lanes: u64);
    /// Answers the lanes that have an owner. The others are at 0.
    fn read_positions(&self, x: &mut Column, y: &mut Column) -> u64;
    /// Takes positions that are within bounds, for lanes that have an owner.
    fn write_positions(&mut self, x: &Column, y: &Column, lanes: u64);
    fn owner(&self, lane: usize) -> Option<u32>;
    /// The lane whose owner it is. Only a flow that [looks at others](Lanes::looks_at_others) asks.
    fn lane_of(&self, object: u32) -> Option<usize>;
    fn is_alive(&self, object: Handle) -> bool;
    fn parent(&self, object: u32) -> Option<u32>;
    fn world_pose(&self, object: u32) -> Pose;
    fn position(&self, object: u32) -> DVec2;
}

pub struct Lanes {
    plan: Plan,
    work: Work,
}

struct Work {
    columns: Vec<Column>,
    all: u64,
    /// Those that have an owner.
    owned: u64,
    moved: u64,
    /// For each variable.
    stored: Vec<u64>,
}

impl Lanes {
    pub const WIDTH: usize = WIDTH;

    pub fn plan(program: &Program, entry: Entry) -> Option<Self> {
        let plan = Plan::new(program, entry)?;
        let mut columns = Vec::from_iter(program.numbers.iter().map(|number| [*number; WIDTH]));
        columns.resize(plan.column_of(plan.variables.len()), [0.0; WIDTH]);
        Some(Self { work: Work { columns, all: 0, owned: 0, moved: 0, stored: vec![0; plan.variables.len()] }, plan })
    }

    pub fn looks_at_others(&self) -> bool {
        self.plan.sightings.iter().any(|sighting| sighting.target.is_some())
    }

    /// Has the effect of one pulse for each instance in turn, or else answers false and has none.
    pub fn run(&mut self, group: &mut impl Group, dt: f64) -> bool {
        let Self { plan, work } = self;
        work.columns[DT_REGISTER as usize] = [dt; WIDTH];
        work.gather(plan, group);
        work.run(plan, &plan.steps, work.all, group).map(|()| work.scatter(plan, group)).is_some()
    }
}

impl Work {
    fn gather(&mut self, plan: &Plan, group: &impl Group) {
        (self.all, self.moved) = (u64::MAX >> (WIDTH - group.size()), 0);
        for (variable, &(storage, cell)) in plan.variables.iter().enumerate() {
            group.read_cells(storage, cell as usize, &mut self.columns[plan.column_of(variable)]);
            self.stored[variable] = 0;
        }
        let [x, y, ..] = &mut self.columns[plan.x as usize..] else { unreachable!("there are columns for x and y") };
        self.owned = group.read_positions(x, y);
    }

    fn scatter(&self, plan: &Plan, group: &mut impl Group) {
        for (variable, (&(_, cell), &lanes)) in plan.variables.iter().zip(&self.stored).enumerate() {
            group.write_cells(cell as usize, &self.columns[plan.column_of(variable)], lanes);
        }
        group.write_positions(&self.columns[plan.x as usize], &self.columns[plan.x as usize + 1], self.moved);
    }

    /// Writes only to `lanes`: the others may still need what a register held for them.
    fn run(&mut self, plan: &Plan, steps: &[Step], lanes: u64, group: &impl Group) -> Option<()> {
        for step in steps {
            match *step {
                Step::Math { run, kernel, inputs, result } => {
                    self.compute((run, kernel), inputs.map(|input| input as usize), result as usize, lanes)
                }
                Step::Load { variable, to } => self.copy(plan.column_of(variable), to as usize, lanes),
                Step::Store { from, variable } => {
                    self.compute((COPY.0, Some(COPY.1)), [from as usize; 3], plan.column_of(variable), lanes);
                    self.stored[variable] |= lanes;
                }
                Step::Move(inputs) => self.move_owners(plan.x as usize, inputs, lanes & self.owned),
                Step::Locate(sighting) => self.locate(plan, &plan.sightings[sighting], lanes, group)?,
                Step::If(condition, ref ways) => {
                    let holds = true_lanes(&self.columns[condition as usize]);
                    for (way, lanes) in ways.iter().zip([lanes & holds, lanes & !holds]) {
                        if lanes != 0 {
                            self.run(plan, way, lanes, group)?;
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn compute(&mut self, (run, kernel): (MathFn, Option<Kernel>), inputs: [usize; 3], result: usize, lanes: u64) {
        let ([a, b, c], result) = borrow(&mut self.columns, inputs, result);
        match kernel {
            Some(kernel) if lanes == self.all => kernel(a, b, result),
            // With most lanes in it, putting the others back is quicker than going one by one.
            Some(kernel) if lanes.count_ones() as usize > WIDTH / 2 => {
                let before = *result;
                kernel(a, b, result);
                set_bits(!lanes).for_each(|lane| result[lane] = before[lane]);
            }
            _ => set_bits(lanes).for_each(|lane| result[lane] = run(a[lane], b[lane], c[lane])),
        }
    }

    fn copy(&mut self, from: usize, to: usize, lanes: u64) {
        let ([from], to) = borrow(&mut self.columns, [from], to);
        match lanes == self.all {
            true => *to = *from,
            false => set_bits(lanes).for_each(|lane| to[lane] = from[lane]),
        }
    }

    fn move_owners(&mut self, x: usize, [dx, dy, scale, dt]: [Index; 4], lanes: u64) {
        for (axis, offset) in [(x, dx), (x + 1, dy)] {
            let (inputs, axis) = borrow(&mut self.columns, [offset, scale, dt].map(|input| input as usize), axis);
            advance(axis, inputs, lanes, lanes == self.all);
        }
        self.moved |= lanes;
    }

    /// `None` if an instance would see what an earlier one has yet to do.
    fn locate(&mut self, plan: &Plan, sighting: &Sighting, lanes: u64, group: &impl Group) -> Option<()> {
        let (x, outputs) = (plan.x as usize, sighting.outputs.map(|output| output as usize));
        if sighting.target.is_none() && !sighting.wants_world {
            (0..2).for_each(|axis| self.copy(x + axis, outputs[axis], lanes));
            return Some(());
        }
        for lane in set_bits(lanes) {
            let (object, its_lane) =
                match sighting.target.map(|(storage, cell)| group.cell(lane, storage, cell as usize)) {
                    None => (group.owner(lane), Some(lane)),
                    Some(&Value::Live(object)) if group.is_alive(object) => {
                        (Some(object.index), group.lane_of(object.index))
                    }
                    Some(_) => (None, None),
                };
            let local = match its_lane.filter(|&other| other <= lane) {
                Some(other) if other < lane && sighting.earlier_moves < plan.moves => return None,
                Some(other) => dvec2(self.columns[x][other], self.columns[x + 1][other]),
                None => object.map(|object| group.position(object)).unwrap_or_default(),
            };
            let world = match object.filter(|_| sighting.wants_world).and_then(|object| group.parent(object)) {
                Some(parent) => {
                    let mut above = std::iter::successors(Some(parent), |&above| group.parent(above));
                    if its_lane.is_none() && plan.moves > 0 && above.any(|above| group.lane_of(above).is_some()) {
                        return None;
                    }
                    group.world_pose(parent).point(local)
                }
                None => local,
            };
            for (output, number) in outputs.into_iter().zip([local.x, local.y, world.x, world.y]) {
                self.columns[output][lane] = number;
            }
        }
        Some(())
    }
}
