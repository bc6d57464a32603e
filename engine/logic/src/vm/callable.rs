//! A graph that a script calls.

use super::{Machine, Pulse};
use crate::Host;
use crate::call::Call;
use crate::compile::compile_callable;
use crate::program::{Program, Register};
use pinwheel_model::{Asset, Code, Error, Fields, Handle, Port, Project, Result, Value};

pub struct Callable {
    pub program: Program,
    pub(crate) arguments: Vec<(Port, Register)>,
    pub(crate) results: Vec<(String, Register)>,
}

impl Callable {
    /// Its cells come after the `first_cell` that the caller has already.
    pub fn new(project: &Project, graph: &Asset, first_cell: usize) -> Result<Self> {
        compile_callable(project, graph, first_cell)
    }

    pub fn run(&self, project: &Project, this: Handle, given: &Value, host: &mut impl Host) -> Result<Value> {
        let (program, mut machine) = (&self.program, Machine::new(&self.program));
        let is_port = |name: &&str| self.arguments.iter().any(|(port, _)| port.bare_name() == *name);
        if let Some(name) = given.fields().into_iter().flatten().map(|(name, _)| &**name).find(|name| !is_port(name)) {
            return Err(Error::new(Code::PortUnknown, format!("The Start node declares no {name}.")));
        }
        let mut call = Call::outside(host, project, program, this, &mut machine.numbers, &mut machine.data);
        for (port, register) in &self.arguments {
            call.write(
                *register,
                given.field(port.bare_name()).or(port.declared.as_ref()).cloned().unwrap_or_default(),
            );
        }
        machine.run(
            project,
            program,
            Pulse { entry: program.entries[0], this, dt: 0.0, round: 0, is_watched: false },
            host,
        )?;
        let call = Call::outside(host, project, program, this, &mut machine.numbers, &mut machine.data);
        Ok(Fields::from_iter(self.results.iter().map(|(name, register)| ((**name).into(), call.read(*register))))
            .into())
    }
}
