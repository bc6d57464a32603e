//! Running a node's definition for a script, with no graph around it.

use super::arguments::{fit, options, split_options};
use super::functions::{Answer, Function, Parameter, Work};
use super::plain::Plan;
use crate::call::Call;
use crate::compile::resolve_setting;
use crate::nodes::{Body, OWNER_PORT};
use crate::program::{DT_REGISTER, Index, Program, Register, Setting, Site};
use crate::values::{finite, live};
use crate::{Host, NamedValue};
use pinwheel_model::types::camera;
use pinwheel_model::{AssetType, Code, Error, Fields, Handle, Kind, Node, Port, PortKind, Project, Result, Value};
use std::sync::LazyLock;

static NO_PROGRAM: LazyLock<Program> = LazyLock::new(Program::default);

/// The placed script on whose behalf an operation runs.
pub struct Caller<'a> {
    pub host: &'a mut dyn Host,
    pub project: &'a Project,
    pub this: Handle,
    pub dt: f64,
    pub warnings: Vec<Error>,
    /// How many values were made or looked through.
    pub work: u64,
}

/// A function with registers of its own. It holds settings as one version of the project's settings resolves them.
pub struct Operation {
    function: &'static Function,
    /// The parameter for the object that it acts on.
    target: Option<usize>,
    pub(super) site: Site,
    pub(super) numbers: Vec<f64>,
    pub(super) data: Vec<Value>,
    pub(super) plan: Option<Plan>,
    /// How many arguments the last call had, if all were numbers or objects and the owner stood in for none.
    pub(super) last_count: Option<usize>,
    /// With the settings of the last call.
    node: Option<Node>,
    /// Of the parameters and then the results, for a function of properties.
    properties: Vec<NamedValue>,
}

impl Operation {
    pub fn new(function: &'static Function, project: &Project) -> Self {
        let (mut numbers, mut data) = (vec![0.0], Vec::new());
        let target = function.parameters.iter().position(|parameter| parameter.key == OWNER_PORT);
        let Work::Node(_, node, ports, takes_dt) = &function.work else {
            let properties =
                function.parameters.iter().chain(&function.results).map(|own| NamedValue::new(&own.key)).collect();
            return Self {
                function,
                target,
                site: Site::default(),
                numbers,
                data,
                plan: None,
                last_count: None,
                node: None,
                properties,
            };
        };
        let mut allocate = |port: &Port| {
            let value = port.inline_value(node).unwrap_or_default();
            match Register::of(port.kind) {
                _ if *takes_dt && port.name == "dt" => Register::Number(DT_REGISTER),
                register if register(0) == Register::Data(0) => {
                    data.push(value);
                    register(data.len() as Index - 1)
                }
                register => {
                    numbers.push(value.number());
                    register(numbers.len() as Index - 1)
                }
            }
        };
        let inputs = ports.inputs.iter().map(&mut allocate).collect();
        let outputs = ports.outputs.iter().chain([&Port::boolean("done")]).map(allocate).collect();
        let settings = node.spec.settings.0.iter().map(|setting| resolve_setting(project, node, setting)).collect();
        let site = Site { inputs, outputs, settings, ..Site::default() };
        let plan = Plan::of(function, &site);
        Self {
            function,
            target,
            site,
            numbers,
            data,
            plan,
            last_count: None,
            node: Some(node.clone()),
            properties: Vec::new(),
        }
    }

    /// The result of a function that needs no world, if this is one and it is given just its numbers.
    pub fn calculate(function: &Function, arguments: &[Value]) -> Option<f64> {
        let run = match &function.work {
            Work::Node(definition, ..) => match definition.body {
                Body::Math(run) => run,
                Body::MathBy(pick) => pick(0),
                _ => return None,
            },
            Work::Properties { .. } => return None,
        };
        let mut numbers = [0.0; 3];
        for (index, parameter) in function.parameters.iter().enumerate() {
            match (arguments.get(index), parameter.kind) {
                (Some(Value::Number(number)), PortKind::Number) => numbers[parameter.place] = *number,
                (None, PortKind::Number) if parameter.is_optional => {
                    numbers[parameter.place] = parameter.default().number()
                }
                (None, _) if parameter.is_optional => {}
                _ => return None,
            }
        }
        Some(finite(run(numbers[0], numbers[1], numbers[2])))
    }

    /// Hands each result to `give`. On an object that is gone, a question gives nothing and an action only warns.
    #[inline]
    pub fn run(&mut self, caller: &mut Caller, arguments: &[Value], give: &mut dyn FnMut(Value)) -> Result<()> {
        match &self.function.work {
            _ if self
                .target
                .and_then(|target| arguments.get(target))
                .is_some_and(|given| is_gone(caller.host, given)) =>
            {
                self.miss_target(caller);
                give(Value::Null);
                Ok(())
            }
            Work::Node(definition, ..) => self.run_node(definition.body, caller, arguments, give),
            Work::Properties { on, then } => self.run_on_part(*on, then.as_deref(), caller, arguments, give),
        }
    }

    #[cold]
    fn miss_target(&self, caller: &mut Caller) {
        let asks = match &self.function.work {
            Work::Node(definition, ..) => matches!(definition.body, Body::Query(_) | Body::Build(_)),
            Work::Properties { .. } => !self.function.results.is_empty(),
        };
        let message = || format!("{} got no object, or one that was destroyed.", self.function.name);
        caller.warnings.extend((!asks).then(|| Error::new(Code::EntityStale, message())));
    }

    fn run_on_part(
        &self,
        on: Option<&'static AssetType>,
        then: Option<&'static Function>,
        caller: &mut Caller,
        arguments: &[Value],
        give: &mut dyn FnMut(Value),
    ) -> Result<()> {
        let function = self.function;
        let object = match self.target.and_then(|target| arguments.get(target)) {
            Some(given) => live(caller.host, &fit(function, &function.parameters[0], given, caller.project)?),
            None => caller.host.owner(caller.this),
        };
        let object = match on {
            Some(on) if on.is(&camera::TYPE) => caller.host.active_camera(),
            Some(on) => {
                let mut family =
                    object.into_iter().flat_map(|object| [vec![object], caller.host.children(object)].concat());
                family.find(|part| caller.project.asset_of(on, caller.host.asset(*part)).is_some())
            }
            None => object,
        };
        let Some(object) = object else {
            let wanted = on.map_or("object", |on| on.id);
            caller.warnings.push(Error::new(Code::ComponentUnknown, format!("{} found no {wanted}.", function.name)));
            give(Value::Null);
            return Ok(());
        };
        self.run_properties(object, caller, arguments, give)?;
        let Some(then) = then else { return Ok(()) };
        Operation::new(then, caller.project).run(caller, &[Value::Live(object)], give)
    }

    fn run_properties(
        &self,
        object: Handle,
        caller: &mut Caller,
        arguments: &[Value],
        give: &mut dyn FnMut(Value),
    ) -> Result<()> {
        let function = self.function;
        let (written, read) = self.properties.split_at(function.parameters.len());
        for (index, (parameter, property)) in function.parameters.iter().zip(written).enumerate() {
            let given = arguments.get(index).unwrap_or(&Value::Null);
            if parameter.key != OWNER_PORT && !(parameter.is_optional && *given == Value::Null) {
                let value = fit(function, parameter, given, caller.project)?;
                caller.warnings.extend(property.set(caller.host, object, &value));
            }
        }
        for (result, property) in function.results.iter().zip(read) {
            let value = property.get(caller.host, object).unwrap_or_default();
            let asset = caller.project.asset(value.text()).filter(|_| matches!(result.field, Some(Kind::Reference(_))));
            give(asset.map_or(value.clone(), |asset| Value::Text(asset.name.clone())));
        }
        Ok(())
    }

    fn run_node(
        &mut self,
        body: Body,
        caller: &mut Caller,
        arguments: &[Value],
        give: &mut dyn FnMut(Value),
    ) -> Result<()> {
        let function = self.function;
        let (count, is_plain) =
            (arguments.len(), arguments.iter().all(|it| matches!(it, Value::Number(_) | Value::Live(_))));
        (self.site.wired, self.last_count) = (0, None);
        self.numbers[DT_REGISTER as usize] = caller.dt;
        let (arguments, named) = split_options(function, arguments);
        for (index, parameter) in function.parameters.iter().enumerate() {
            self.take(parameter, arguments.get(index), caller)?;
        }
        if !function.options.is_empty() {
            let named = options(function, named)?;
            function.options.iter().try_for_each(|option| self.take(option, named.field(&option.name), caller))?;
        }

        self.last_count =
            (is_plain && self.target.is_none_or(|target| target < count) && !self.has_owner_option()).then_some(count);

        for output in self.site.outputs.iter() {
            match *output {
                Register::Data(index) => self.data[index as usize] = Value::Null,
                other => self.numbers[other.index() as usize] = 0.0,
            }
        }
        perform(body, &self.site, &mut self.numbers, &mut self.data, caller)?;

        let call =
            Call::outside(caller.host, caller.project, &NO_PROGRAM, caller.this, &mut self.numbers, &mut self.data);
        let read = |result: &Parameter| match call.read(self.site.outputs[result.place]) {
            Value::Live(object) if !call.host.is_alive(object) => Value::Null,
            value if result.is_optional && !value.kind().is_some_and(|kind| kind.port() == result.kind) => Value::Null,
            value => value,
        };
        match function.answer {
            Answer::Values => function.results.iter().for_each(|result| give(read(result))),
            Answer::TableIfFound if !call.read(self.site.outputs[0]).is_on() => give(Value::Null),
            _ => give(
                Fields::from_iter(function.results.iter().map(|result| ((*result.name).into(), read(result)))).into(),
            ),
        }
        Ok(())
    }

    fn has_owner_option(&self) -> bool {
        self.function.options.iter().any(|option| option.key == OWNER_PORT)
    }

    /// Puts one argument into its register or its setting.
    #[inline]
    fn take(&mut self, parameter: &Parameter, given: Option<&Value>, caller: &Caller) -> Result<()> {
        let register = self.site.inputs.get(parameter.place).copied();
        if let (Some(Register::Number(index)), Some(Value::Number(number))) = (register, given) {
            self.numbers[index as usize] = *number;
            return Ok(());
        }
        let value = match given {
            None if parameter.key == OWNER_PORT => caller.host.owner(caller.this).map_or(Value::Null, Value::Live),
            None | Some(Value::Null) if parameter.is_optional => parameter.default(),
            _ => {
                self.site.wired |= register.map_or(0, |_| 1 << parameter.place);
                fit(self.function, parameter, given.unwrap_or(&Value::Null), caller.project)?
            }
        };
        match (register, &mut self.node) {
            (Some(Register::Data(index)), _) => self.data[index as usize] = value,
            (Some(register), _) => self.numbers[register.index() as usize] = value.number(),
            (None, Some(node)) if node.values.get(&parameter.key) != Some(&value) => {
                let (place, old) =
                    (parameter.place - self.site.inputs.len(), node.values.insert(parameter.key.clone(), value));
                let property = &node.spec.settings.0[place];
                let setting = match property.kind {
                    // An asset may change while this operation lasts, so the node looks it up with each call.
                    Kind::Reference(_) => Setting::Value(property.resolve(&[&node.values])),
                    _ => resolve_setting(caller.project, node, property),
                };
                if let (Kind::Action, Setting::Value(name)) = (property.kind, &setting) {
                    node.values.insert(parameter.key.clone(), old.unwrap_or_default());
                    return Err(Error::new(Code::ActionUnknown, format!("The project has no input action {name}.")));
                }
                self.site.settings[place] = setting;
            }
            (None, _) => {}
        }
        Ok(())
    }
}

/// Runs a node's body on registers that are filled.
#[inline(always)]
pub(super) fn perform(
    body: Body,
    site: &Site,
    numbers: &mut [f64],
    data: &mut [Value],
    caller: &mut Caller,
) -> Result<()> {
    let mut call = Call::outside(caller.host, caller.project, &NO_PROGRAM, caller.this, numbers, data);
    (call.site, call.warnings) = (site, Some(&mut caller.warnings));
    match body {
        Body::Query(run) => run(&mut call),
        Body::Action(run) => run(&mut call)?,
        other => perform_other(other, &mut call)?,
    }
    caller.work += call.work;
    Ok(())
}

fn perform_other(body: Body, call: &mut Call) -> Result<()> {
    let number = |call: &Call, input: usize| call.number(input.min(call.site.inputs.len() - 1));
    let run = match body {
        Body::Build(run) => return run(call).and_then(|value| call.finish_building(value)),
        Body::Route(run) => {
            return run(call).map(|exit| call.set_boolean(call.site.outputs.len() - 1, exit == Some(0)));
        }
        Body::Math(run) => run,
        Body::MathBy(pick) => pick(call.choice(0)),
        _ => unreachable!("a function is bound to a node that needs a graph"),
    };
    call.set_number(0, run(number(call, 0), number(call, 1), number(call, 2)));
    Ok(())
}

#[inline]
fn is_gone(host: &dyn Host, given: &Value) -> bool {
    matches!(given, Value::Null | Value::Live(_)) && live(host, given).is_none()
}
