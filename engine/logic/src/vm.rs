use crate::call::Call;
use crate::program::{DT_REGISTER, Datum, Entry, Op, Program};
use crate::{Handle, Host};
use pinwheel_model::{Code, Error, Result};

const MAX_STEPS: u32 = 100_000;
const MAX_DEPTH: u32 = 1000;

/// Working memory for one program. Nothing in it outlives a pulse, so all instances share it and no snapshot holds it.
#[derive(Debug)]
pub struct Machine {
    numbers: Vec<f64>,
    data: Vec<Datum>,
    /// The pulse that last computed each node.
    computed: Vec<u64>,
    pulses: u64,
    /// Where, and at what depth, to go on when a flow ends.
    returns: Vec<(usize, u32)>,
}

/// One event, for one placed behavior.
pub struct Pulse<'a> {
    pub entry: &'a Entry,
    pub this: Handle,
    pub dt: f64,
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        let (numbers, data, computed) = (program.numbers.clone(), program.data.clone(), vec![0; program.nodes.len()]);
        Self { numbers, data, computed, pulses: 0, returns: Vec::new() }
    }

    /// An error's path names the node.
    pub fn run(&mut self, program: &Program, pulse: Pulse, host: &mut dyn Host) -> Result<()> {
        let Self { numbers, data, computed, pulses, returns } = self;
        *pulses += 1;
        returns.clear();
        numbers[DT_REGISTER] = pulse.dt;
        program.pulse_numbers.iter().for_each(|&register| numbers[register] = 0.0);
        program.pulse_data.iter().for_each(|&register| data[register] = Datum::Null);

        let this = pulse.this;
        let on_node = |error: Error, node: usize| error.at(format!("/nodes/{}", program.nodes[node].0));
        let (mut next, mut steps, mut depth) = (program.nodes[pulse.entry.node].1, 0, 0);
        loop {
            let op = &program.ops[next];
            next += 1;
            match op {
                Op::Math { run, a, b, result } => numbers[*result] = run(numbers[*a], numbers[*b]),
                Op::Query(run, site) => run(&mut Call { host, this, site, numbers, data }),
                Op::Act(run, site) => {
                    run(&mut Call { host, this, site, numbers, data }).map_err(|error| on_node(error, site.node))?
                }
                Op::Route(run, site) => next += run(&mut Call { host, this, site, numbers, data }),
                Op::Box { number, datum, is_boolean: true } => data[*datum] = Datum::Boolean(numbers[*number] != 0.0),
                Op::Box { number, datum, is_boolean: false } => data[*datum] = Datum::Number(numbers[*number]),
                Op::Unbox { datum, number } => {
                    numbers[*number] = match data[*datum] {
                        Datum::Number(number) => number,
                        Datum::Boolean(on) => f64::from(on),
                        _ => 0.0,
                    }
                }
                Op::Cached { node, skip } if computed[*node] == *pulses => next += skip,
                Op::Cached { node, .. } => computed[*node] = *pulses,
                Op::Jump(node) | Op::Visit(node) => {
                    if matches!(op, Op::Visit(_)) {
                        returns.push((next, depth));
                    }
                    (next, steps, depth) = (program.nodes[*node].1, steps + 1, depth + 1);
                    if steps > MAX_STEPS || depth > MAX_DEPTH {
                        return Err(on_node(runaway(steps), *node));
                    }
                }
                Op::End => match returns.pop() {
                    Some(resume) => (next, depth) = resume,
                    None => return Ok(()),
                },
            }
        }
    }
}

#[cold]
fn runaway(steps: u32) -> Error {
    let message = match steps > MAX_STEPS {
        true => format!("One event took more than {MAX_STEPS} steps."),
        false => format!("A flow went more than {MAX_DEPTH} nodes deep."),
    };
    Error::new(Code::GraphRunaway, message).hint("Look for a flow that is wired back into itself.")
}
