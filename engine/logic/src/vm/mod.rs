mod callable;
mod general;
mod lanes;

pub use callable::Callable;
pub use lanes::{Column, Group, Lanes, set_bits};

use crate::Host;
use crate::call::Call;
use crate::program::{DT_REGISTER, Entry, Index, Op, Program, Register, Target};
use crate::values::{finite, live};
use pinwheel_geometry::dvec2;
use pinwheel_model::{Code, Error, Handle, Project, Result, Value};

const MAX_STEPS: u32 = 100_000;
const MAX_DEPTH: u32 = 1000;
/// Steps alone do not bound a pulse's time, as each may copy a long list.
const MAX_WORK: u64 = 50_000_000;

const EFFORT_OF_A_STEP: u64 = 10;
/// The host hears of a long pulse as it goes, and never of a short one.
const REPORT_EVERY: u64 = 10_000;
const UNREPORTED_EFFORT: u64 = 500;

/// Working memory for one program. No value in it outlives a pulse, so all instances share it and no snapshot holds it.
#[derive(Debug, Default)]
pub struct Machine {
    numbers: Vec<f64>,
    data: Vec<Value>,
    /// For each node, the epoch of its frame when it was last computed.
    computed: Vec<u64>,
    epochs: Vec<u64>,
    last_epoch: u64,
    returns: Vec<Return>,
    /// For each probe: the tick at which it was last passed, and the value of a data output.
    pub trace: Vec<Option<(u64, Value)>>,
}

/// Where, and at what depth, to go on when a flow ends.
#[derive(Debug)]
struct Return {
    to: usize,
    depth: u32,
    entered_by: Index,
    ends_call: bool,
}

/// One event, for one placed behavior.
#[derive(Clone, Copy)]
pub struct Pulse {
    pub entry: Entry,
    pub this: Handle,
    pub dt: f64,
    pub round: usize,
    /// Whether a traced program records this instance.
    pub is_watched: bool,
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        Self {
            numbers: program.numbers.clone(),
            data: program.data.clone(),
            computed: vec![0; program.nodes.len()],
            epochs: vec![0; program.frames],
            trace: vec![None; program.probes.len()],
            ..Self::default()
        }
    }

    /// Answers whether the event fired. An error's path names the node.
    ///
    /// Generic so that the commonest reads and writes of the host are inlined into the loop.
    #[inline(always)]
    pub fn run(&mut self, project: &Project, program: &Program, pulse: Pulse, host: &mut impl Host) -> Result<bool> {
        let Self { numbers, data, computed, epochs, last_epoch, returns, trace } = self;
        let (Pulse { this, round, .. }, ops, numbers) = (pulse, &program.ops[..], &mut numbers[..]);
        returns.clear();
        *last_epoch += 1;
        epochs[0] = *last_epoch;
        numbers[DT_REGISTER as usize] = pulse.dt;
        for (_, register) in &program.results {
            match *register {
                Register::Data(index) => data[index as usize] = Value::Null,
                other => numbers[other.index() as usize] = 0.0,
            }
        }

        let mut toil = Toil { at: pulse.entry.node, steps: 0, depth: 0, work: 0, reported: 0 };
        let (mut next, mut entered_by) = (pulse.entry.start as usize, 0);
        loop {
            let op = &ops[next];
            next += 1;
            let number = |index: Index| numbers[index as usize];
            match *op {
                Op::Add([a, b, result]) => numbers[result as usize] = number(a) + number(b),
                Op::Subtract([a, b, result]) => numbers[result as usize] = number(a) - number(b),
                Op::Multiply([a, b, result]) => numbers[result as usize] = number(a) * number(b),
                Op::Math { run, inputs: [a, b, c], result } => {
                    numbers[result as usize] = run(number(a), number(b), number(c))
                }
                Op::LoadNumber { storage, cell, to } => {
                    numbers[to as usize] = host.cells(this, storage)[cell as usize].number()
                }
                Op::StoreNumber { storage, cell, from } => {
                    store_number(&mut host.cells_mut(this, storage)[cell as usize], number(from))
                }
                Op::MoveOwner([dx, dy, scale, dt]) => {
                    if let Some(owner) = host.owner(this) {
                        host.move_by(owner, dvec2(number(dx), number(dy)) * number(scale) * number(dt));
                    }
                }
                Op::LocateOwner([x, y, world_x, world_y]) => {
                    let [local, world] = host.owner(this).map(|owner| host.positions(owner)).unwrap_or_default();
                    (numbers[x as usize], numbers[y as usize]) = (local.x, local.y);
                    (numbers[world_x as usize], numbers[world_y as usize]) = (world.x, world.y);
                }
                Op::Locate { target, outputs } => {
                    let target = live(host, &data[target as usize]);
                    let [local, world] = target.map(|target| host.positions(target)).unwrap_or_default();
                    for (output, number) in outputs.into_iter().zip([local.x, local.y, world.x, world.y]) {
                        numbers[output as usize] = number;
                    }
                }

                Op::SkipUnless { condition, skip } => {
                    if number(condition) == 0.0 {
                        next += skip as usize;
                    }
                }
                Op::Cached { node, frame, skip } => {
                    let epoch = epochs[frame as usize];
                    if std::mem::replace(&mut computed[node as usize], epoch) == epoch {
                        next += skip as usize;
                    }
                }
                Op::ClearCache { frame } => {
                    *last_epoch += 1;
                    epochs[frame as usize] = *last_epoch;
                }
                Op::Jump(Target { node, input, start }) => {
                    (next, entered_by) = (start as usize, input);
                    toil.step_into(node, program, host)?;
                }
                Op::Visit(Target { node, input, start }) | Op::Call(Target { node, input, start }) => {
                    returns.push(Return {
                        to: next,
                        depth: toil.depth,
                        entered_by,
                        ends_call: matches!(op, Op::Call(_)),
                    });
                    (next, entered_by) = (start as usize, input);
                    toil.step_into(node, program, host)?;
                }
                Op::Again { to, node } => {
                    // A round with a body has been counted by the edge into that.
                    (next, toil.at, toil.work) = (to as usize, node, toil.work + MAX_WORK / u64::from(10 * MAX_STEPS));
                    toil.report_beyond(REPORT_EVERY, program, host)?;
                }
                Op::Return | Op::End => {
                    if matches!(op, Op::Return) {
                        returns.truncate(returns.iter().rposition(|resume| resume.ends_call).map_or(0, |at| at + 1));
                    }
                    let Some(resume) = returns.pop() else {
                        toil.report_beyond(UNREPORTED_EFFORT, program, host)?;
                        return Ok(true);
                    };
                    (next, toil.depth, entered_by) = (resume.to, resume.depth, resume.entered_by);
                }

                _ => {
                    let (site, entered_by, work) = (&program.no_site, entered_by as usize, toil.work);
                    let mut call = Call {
                        host,
                        project,
                        program,
                        site,
                        this,
                        round,
                        entered_by,
                        work,
                        numbers,
                        data,
                        warnings: None,
                    };
                    let Some(skip) = general::execute(op, &mut call, pulse.is_watched.then_some(trace))? else {
                        return Ok(false);
                    };
                    (next, toil.work) = (next + skip, call.work);
                }
            }
        }
    }
}

#[inline]
fn store_number(cell: &mut Value, number: f64) {
    match cell {
        Value::Number(old) => *old = finite(number),
        other => *other = finite(number).into(),
    }
}

/// What a pulse has done so far.
#[derive(Clone, Copy)]
struct Toil {
    /// The node that an excess is blamed on.
    at: Index,
    steps: u32,
    depth: u32,
    work: u64,
    /// The effort that the host knows of.
    reported: u64,
}

impl Toil {
    #[inline]
    fn effort(self) -> u64 {
        self.work + u64::from(self.steps) * EFFORT_OF_A_STEP
    }

    #[inline(always)]
    fn step_into(&mut self, node: Index, program: &Program, host: &mut impl Host) -> Result<()> {
        (self.at, self.steps, self.depth) = (node, self.steps + 1, self.depth + 1);
        let is_past_a_limit = self.depth > MAX_DEPTH || self.steps > MAX_STEPS;
        self.report_beyond(if is_past_a_limit { 0 } else { REPORT_EVERY }, program, host)
    }

    #[inline(always)]
    fn report_beyond(&mut self, slack: u64, program: &Program, host: &mut impl Host) -> Result<()> {
        if self.effort() > self.reported + slack {
            self.check(program, host)?;
            self.reported = self.effort();
        }
        Ok(())
    }

    #[cold]
    fn check(self, program: &Program, host: &mut dyn Host) -> Result<()> {
        let outcome = match self.steps > MAX_STEPS || self.depth > MAX_DEPTH || self.work > MAX_WORK {
            true => Err(runaway(self.steps, self.depth)),
            false => host.spend(self.effort() - self.reported),
        };
        outcome.map_err(|error| program.nodes[self.at as usize].blame(error))
    }
}

fn runaway(steps: u32, depth: u32) -> Error {
    let message = match (steps > MAX_STEPS, depth > MAX_DEPTH) {
        (true, _) => format!("One event took more than {MAX_STEPS} steps."),
        (_, true) => format!("A flow went more than {MAX_DEPTH} nodes deep."),
        _ => format!("One event worked through more than {MAX_WORK} values."),
    };
    Error::new(Code::GraphRunaway, message).hint("Look for a long loop, or a flow that is wired back into itself.")
}
