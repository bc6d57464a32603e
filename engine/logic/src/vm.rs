use crate::call::Call;
use crate::program::{DT_REGISTER, Entry, Index, Op, Program, PropertyAccess, Target};
use crate::values::{finite, written};
use crate::{Host, Storage};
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
    entered_by: usize,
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
    pub fn run(&mut self, project: &Project, program: &Program, pulse: Pulse, host: &mut dyn Host) -> Result<bool> {
        let Self { numbers, data, computed, epochs, last_epoch, returns, trace } = self;
        let Pulse { this, round, .. } = pulse;
        let call = &mut Call {
            host,
            project,
            program,
            site: &program.no_site,
            this,
            round,
            entered_by: 0,
            work: 0,
            numbers,
            data,
        };
        returns.clear();
        *last_epoch += 1;
        epochs[0] = *last_epoch;
        call.numbers[DT_REGISTER as usize] = pulse.dt;
        program.results.iter().for_each(|(_, register)| call.write(*register, Value::Null));

        let blame = |node: Index| move |error| program.nodes[node as usize].blame(error);
        let (mut next, mut steps, mut depth) = (pulse.entry.start as usize, 0, 0);
        let (mut at, mut reported) = (pulse.entry.node, 0);
        loop {
            let op = &program.ops[next];
            next += 1;
            match op {
                Op::Math { run, inputs: [a, b, c], result } => {
                    let numbers = &mut *call.numbers;
                    numbers[*result as usize] = run(numbers[*a as usize], numbers[*b as usize], numbers[*c as usize]);
                }
                Op::Query(run, site) => {
                    call.site = site;
                    run(call);
                }
                Op::Build(run, site) => {
                    call.site = site;
                    run(call).and_then(|value| call.finish_building(value)).map_err(blame(site.node))?;
                }
                Op::Act(run, site) => {
                    call.site = site;
                    run(call).map_err(blame(site.node))?;
                }
                Op::Route { run, site, stride } => {
                    call.site = site;
                    // The op before the exits ends the flow.
                    next += run(call).map_err(blame(site.node))?.map_or(0, |exit| 1 + exit * *stride as usize);
                }
                Op::SkipUnless { condition, skip } => {
                    if call.numbers[*condition as usize] == 0.0 {
                        next += *skip as usize;
                    }
                }
                Op::Poll { run, site, stride } => {
                    call.site = site;
                    let Some(exit) = run(call) else { return Ok(false) };
                    next += exit * *stride as usize;
                }
                Op::Copy { from, to } => call.write(*to, call.read(*from)),
                Op::Field { from, name, to } => {
                    call.data[*to as usize] = call.data[*from as usize].field(name).cloned().unwrap_or_default()
                }

                Op::LoadNumber { storage, cell, to } => {
                    call.numbers[*to as usize] = call.host.cells(this, *storage)[*cell as usize].number()
                }
                Op::Load { storage, cell, to } => {
                    call.data[*to as usize] = call.host.cells(this, *storage)[*cell as usize].clone()
                }
                Op::StoreNumber { storage, cell, from } => {
                    let number = finite(call.numbers[*from as usize]);
                    match &mut call.host.cells_mut(this, *storage)[*cell as usize] {
                        Value::Number(old) => *old = number,
                        other => *other = number.into(),
                    }
                }
                Op::Store { storage, cell, write } => {
                    let ((from, variable, node), mut warnings) = (&**write, Vec::new());
                    let old = &call.host.cells(this, *storage)[*cell as usize];
                    let new = written(project, variable, old, &call.read(*from), &mut warnings);
                    call.work += u64::from(variable.struct_type.as_ref().map_or(0, |_| new.weight()));
                    call.host.cells_mut(this, *storage)[*cell as usize] = new;
                    warnings.into_iter().map(blame(*node)).for_each(|warning| call.host.warn(warning));
                }
                Op::ResetCell(cell) => {
                    call.host.cells_mut(this, Storage::Instance)[*cell as usize] =
                        program.cells[*cell as usize].initial.clone();
                }
                Op::GetProperty(access) => {
                    let value =
                        call.object_in(access.target).and_then(|target| call.host.property(target, &access.key));
                    call.write(access.value, value.unwrap_or_default());
                }
                Op::SetProperty(access) => {
                    let PropertyAccess { node, target, key, value } = &**access;
                    let value = call.read(*value);
                    call.work += u64::from(value.weight() - 1);
                    let warnings = call.object_in(*target).map(|target| call.host.set_property(target, key, &value));
                    warnings.into_iter().flatten().map(blame(*node)).for_each(|warning| call.host.warn(warning));
                }

                Op::Cached { node, frame, skip } => {
                    let epoch = epochs[*frame as usize];
                    next += if std::mem::replace(&mut computed[*node as usize], epoch) == epoch {
                        *skip as usize
                    } else {
                        0
                    };
                }
                Op::ClearCache { frame } => {
                    *last_epoch += 1;
                    epochs[*frame as usize] = *last_epoch;
                }
                Op::Jump(target) | Op::Visit(target) | Op::Call(target) => {
                    if !matches!(op, Op::Jump(_)) {
                        returns.push(Return {
                            to: next,
                            depth,
                            entered_by: call.entered_by,
                            ends_call: matches!(op, Op::Call(_)),
                        });
                    }
                    let Target { node, input, start } = *target;
                    (next, steps, depth, call.entered_by) = (start as usize, steps + 1, depth + 1, input as usize);
                    at = node;
                    if depth > MAX_DEPTH || steps > MAX_STEPS || call.effort(steps) > reported + REPORT_EVERY {
                        call.check_limits(steps, depth, &mut reported).map_err(blame(node))?;
                    }
                }
                Op::Again { to, node } => {
                    // A round with a body has been counted by the edge into that.
                    (next, call.work) = (*to as usize, call.work + MAX_WORK / u64::from(10 * MAX_STEPS));
                    if call.effort(steps) > reported + REPORT_EVERY {
                        call.check_limits(steps, depth, &mut reported).map_err(blame(*node))?;
                    }
                }
                Op::Return | Op::End => {
                    if matches!(op, Op::Return) {
                        returns.truncate(returns.iter().rposition(|resume| resume.ends_call).map_or(0, |at| at + 1));
                    }
                    let Some(resume) = returns.pop() else {
                        if steps > 0 && call.effort(steps) > reported + UNREPORTED_EFFORT {
                            call.host.spend(call.effort(steps) - reported).map_err(blame(at))?;
                        }
                        return Ok(true);
                    };
                    (next, depth, call.entered_by) = (resume.to, resume.depth, resume.entered_by);
                }
                Op::Fail(error) => return Err((**error).clone()),

                Op::TraceValue { probe, from } if pulse.is_watched => {
                    trace[*probe as usize] = Some((call.host.tick(), call.read(*from)))
                }
                Op::TraceFlow { probe } if pulse.is_watched => {
                    trace[*probe as usize] = Some((call.host.tick(), Value::Null))
                }
                Op::TraceValue { .. } | Op::TraceFlow { .. } => {}
            }
        }
    }
}

impl Call<'_> {
    fn effort(&self, steps: u32) -> u64 {
        self.work + u64::from(steps) * EFFORT_OF_A_STEP
    }

    #[cold]
    fn check_limits(&mut self, steps: u32, depth: u32, reported: &mut u64) -> Result<()> {
        if steps > MAX_STEPS || depth > MAX_DEPTH || self.work > MAX_WORK {
            return Err(runaway(steps, depth));
        }
        let effort = self.effort(steps);
        self.host.spend(effort - std::mem::replace(reported, effort))
    }

    fn finish_building(&mut self, value: Value) -> Result<()> {
        if let Some(excess) = value.excess() {
            return Err(Error::new(Code::Limit, excess));
        }
        self.work += (value.items().len() + value.text().len() / 32) as u64;
        self.write(self.site.outputs[0], value);
        Ok(())
    }
}

#[cold]
fn runaway(steps: u32, depth: u32) -> Error {
    let message = match (steps > MAX_STEPS, depth > MAX_DEPTH) {
        (true, _) => format!("One event took more than {MAX_STEPS} steps."),
        (_, true) => format!("A flow went more than {MAX_DEPTH} nodes deep."),
        _ => format!("One event worked through more than {MAX_WORK} values."),
    };
    Error::new(Code::GraphRunaway, message).hint("Look for a long loop, or a flow that is wired back into itself.")
}
