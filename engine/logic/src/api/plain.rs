//! Running an operation on numbers and live objects alone, which go straight into its registers.

use super::functions::{Answer, Function, Parameter, Work};
use super::operation::{Caller, Operation};
use crate::nodes::Body;
use crate::program::{DT_REGISTER, Register, Site};
use crate::values::finite;
use pinwheel_model::{Handle, PortKind, Result, Value};

/// The arguments of a call, counted from 1, and where its results go.
pub trait PlainValues {
    fn count(&self) -> usize;
    /// A finite one.
    fn number(&self, index: u8) -> Option<f64>;
    fn object(&self, index: u8) -> Option<Handle>;
    fn give_number(&mut self, number: f64);
    fn give_boolean(&mut self, is_on: bool);
}

/// Of a function that can be run so, with an argument for each of these inputs.
pub(super) struct Plan {
    body: Body,
    inputs: Vec<Register>,
    results: Vec<Register>,
}

impl Plan {
    pub fn of(function: &Function, site: &Site) -> Option<Self> {
        let Work::Node(definition, ..) = function.work else { return None };
        let input = |parameter: &Parameter| {
            matches!(parameter.kind, PortKind::Number | PortKind::Object)
                .then(|| site.inputs.get(parameter.place).copied())?
        };
        let result = |result: &Parameter| {
            Some(site.outputs[result.place])
                .filter(|output| !matches!(output, Register::Data(_)) && !result.is_optional)
        };
        (function.answer == Answer::Values).then_some(Self {
            body: definition.body,
            inputs: function.parameters.iter().map_while(input).collect(),
            results: function.results.iter().map(result).collect::<Option<_>>()?,
        })
    }
}

impl Operation {
    /// `None` if this call needs [`Self::run`]. Otherwise it has done the same as that.
    ///
    /// What is not given stays as [`Self::run`] has last left it, so that must have had a call of the same form.
    #[inline(always)]
    pub fn run_plain(&mut self, caller: &mut Caller, values: &mut impl PlainValues) -> Option<Result<()>> {
        let (plan, count) = (self.plan.as_ref()?, values.count());
        for (index, input) in (1..).zip(plan.inputs.get(..count).filter(|_| self.last_count == Some(count))?) {
            match *input {
                Register::Number(at) => self.numbers[at as usize] = values.number(index)?,
                Register::Data(at) => match &mut self.data[at as usize] {
                    Value::Live(object) => *object = values.object(index).filter(|new| caller.host.is_alive(*new))?,
                    _ => return None,
                },
                _ => return None,
            }
        }
        self.numbers[DT_REGISTER as usize] = caller.dt;
        plan.results.iter().for_each(|result| self.numbers[result.index() as usize] = 0.0);
        if let Err(error) = super::operation::perform(plan.body, &self.site, &mut self.numbers, &mut self.data, caller)
        {
            return Some(Err(error));
        }
        for result in &plan.results {
            match (result, self.numbers[result.index() as usize]) {
                (Register::Boolean(_), number) => values.give_boolean(number != 0.0),
                (_, number) => values.give_number(finite(number)),
            }
        }
        Some(Ok(()))
    }
}
