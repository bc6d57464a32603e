//! Running a node's definition for a script, with no graph around it.

use super::functions::{Answer, Function, Parameter, Work};
use crate::call::Call;
use crate::compile::resolve_setting;
use crate::nodes::{Body, OWNER_PORT};
use crate::program::{DT_REGISTER, Index, Program, Register, Setting, Site};
use crate::values::{finite, live};
use crate::{Host, NamedValue};
use pinwheel_model::types::camera;
use pinwheel_model::{Code, Error, Fields, Handle, Key, Kind, Node, Port, PortKind, Project, Result, Value};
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
    site: Site,
    numbers: Vec<f64>,
    data: Vec<Value>,
    /// With the settings of the last call.
    node: Option<Node>,
    /// Of the parameters and then the results, for a function of properties.
    properties: Vec<NamedValue>,
}

impl Operation {
    pub fn new(function: &'static Function, project: &Project) -> Self {
        let (mut numbers, mut data) = (vec![0.0], Vec::new());
        let Work::Node(_, node, ports, takes_dt) = &function.work else {
            let properties =
                function.parameters.iter().chain(&function.results).map(|own| NamedValue::new(&own.key)).collect();
            return Self { function, site: Site::default(), numbers, data, node: None, properties };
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
        Self { function, site, numbers, data, node: Some(node.clone()), properties: Vec::new() }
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
    pub fn run(&mut self, caller: &mut Caller, arguments: &[Value], give: &mut dyn FnMut(Value)) -> Result<()> {
        let function = self.function;
        let target = function.parameters.iter().position(|parameter| parameter.key == OWNER_PORT);
        if target.and_then(|target| arguments.get(target)).is_some_and(|given| is_gone(caller.host, given)) {
            let asks = matches!(&function.work, Work::Node(definition, ..) if matches!(definition.body, Body::Query(_) | Body::Build(_)));
            if !asks && (self.node.is_some() || function.results.is_empty()) {
                caller.warnings.push(Error::new(
                    Code::EntityStale,
                    format!("{} got no object, or one that was destroyed.", function.name),
                ));
            }
            give(Value::Null);
            return Ok(());
        }
        match &function.work {
            Work::Node(definition, ..) => self.run_node(definition.body, caller, arguments, give),
            Work::Properties { on, then } => {
                let given = target
                    .and_then(|target| arguments.get(target))
                    .map(|given| fit(function, &function.parameters[0], given, caller.project));
                let object =
                    given.transpose()?.map_or(caller.host.owner(caller.this), |given| live(caller.host, &given));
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
                    caller
                        .warnings
                        .push(Error::new(Code::ComponentUnknown, format!("{} found no {wanted}.", function.name)));
                    give(Value::Null);
                    return Ok(());
                };
                self.run_properties(object, caller, arguments, give)?;
                let Some(then) = then else { return Ok(()) };
                Operation::new(then, caller.project).run(caller, &[Value::Live(object)], give)
            }
        }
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
        self.site.wired = 0;
        self.numbers[DT_REGISTER as usize] = caller.dt;
        for (index, parameter) in function.parameters.iter().enumerate() {
            self.take(parameter, arguments.get(index), caller)?;
        }
        if !function.options.is_empty() {
            let named = options(function, arguments.get(function.parameters.len()))?;
            function.options.iter().try_for_each(|option| self.take(option, named.field(&option.name), caller))?;
        }

        let mut call =
            Call::outside(caller.host, caller.project, &NO_PROGRAM, caller.this, &mut self.numbers, &mut self.data);
        (call.site, call.warnings) = (&self.site, Some(&mut caller.warnings));
        self.site.outputs.iter().for_each(|output| call.write(*output, Value::Null));
        let number = |call: &Call, input: usize| call.number(input.min(call.site.inputs.len() - 1));
        match body {
            Body::Query(run) => run(&mut call),
            Body::Action(run) => run(&mut call)?,
            Body::Build(run) => run(&mut call).and_then(|value| call.finish_building(value))?,
            Body::Route(run) => {
                run(&mut call).map(|exit| call.set_boolean(self.site.outputs.len() - 1, exit == Some(0)))?
            }
            Body::Math(run) => call.set_number(0, run(number(&call, 0), number(&call, 1), number(&call, 2))),
            Body::MathBy(pick) => {
                call.set_number(0, pick(call.choice(0))(number(&call, 0), number(&call, 1), number(&call, 2)))
            }
            _ => unreachable!("{} is bound to a node that needs a graph", function.name),
        }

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
        caller.work += call.work;
        Ok(())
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
                let setting = resolve_setting(caller.project, node, property);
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

fn is_gone(host: &dyn Host, given: &Value) -> bool {
    matches!(given, Value::Null | Value::Live(_)) && live(host, given).is_none()
}

fn options<'a>(function: &Function, given: Option<&'a Value>) -> Result<&'a Value> {
    let given = given.unwrap_or(&Value::Null);
    let is_known = |name: &str| function.options.iter().any(|option| option.name == name);
    let wrong = match given {
        Value::Struct(fields) => fields.keys().find(|name| !is_known(name)).map(|name| format!("has no option {name}")),
        Value::Null => None,
        Value::List(items) if items.is_empty() => None,
        other => Some(format!("takes a table of options last, not {other}")),
    };
    let Some(wrong) = wrong else { return Ok(given) };
    let names = Vec::from_iter(function.options.iter().map(|option| &*option.name)).join(", ");
    Err(Error::new(Code::RuntimeArg, format!("{} {wrong}.", function.name)).hint(format!("Its options are {names}.")))
}

/// An argument as its port, setting or property takes it. Assets go by name or by id.
fn fit(function: &Function, parameter: &Parameter, given: &Value, project: &Project) -> Result<Value> {
    let fitting = match (parameter.kind, parameter.field, given) {
        (PortKind::Object, _, Value::Live(_))
        | (PortKind::List, _, Value::List(_))
        | (PortKind::Struct, _, Value::Struct(_))
        | (PortKind::Any, ..) => Some(given.clone()),
        (PortKind::Struct, _, Value::List(items)) if items.is_empty() => Some(Fields::new().into()),
        (PortKind::Number, Some(field @ Kind::Color { .. }), _) => field.accept(given),
        (PortKind::Number, Some(field @ Kind::Number { .. }), Value::Number(_)) if parameter.is_setting(function) => {
            field.coerce(given)
        }
        (PortKind::Number, _, Value::Number(_)) | (PortKind::Boolean, _, Value::Boolean(_)) => Some(given.clone()),
        (_, Some(Kind::Choice(choices)), _) => choice(choices, given),
        (_, Some(Kind::Key { .. }), Value::Text(name)) => Some(Key::parse(name)?.name().into()),
        (_, Some(Kind::Reference(types)), Value::Text(name)) if !name.is_empty() => {
            match project.find_asset(types, name)? {
                Some(id) => Some(id.into()),
                None => {
                    return Err(Error::new(
                        Code::IdUnknown,
                        format!(
                            "{} found no {} called {name:?}.",
                            function.name,
                            types[0].replace("placeable", "asset to place")
                        ),
                    ));
                }
            }
        }
        (PortKind::Text, _, Value::Text(_)) => Some(given.clone()),
        (PortKind::Text, Some(Kind::Text { .. }), Value::Number(_)) => Some(given.to_string().as_str().into()),
        _ => None,
    };
    fitting.ok_or_else(|| {
        let wanted = match parameter.field {
            Some(field @ (Kind::Choice(_) | Kind::Color { .. })) => field.expectation(),
            _ => format!("of the type {}", super::type_name(&Parameter { is_optional: false, ..parameter.clone() })),
        };
        let given = if *given == Value::Null { "nil".into() } else { given.to_string() };
        Error::new(Code::RuntimeArg, format!("{} of {} cannot be {given}.", parameter.name, function.name))
            .hint(format!("It must be {wanted}."))
    })
}

impl Parameter {
    fn is_setting(&self, function: &Function) -> bool {
        matches!(&function.work, Work::Node(_, _, ports, _) if self.place >= ports.inputs.len())
    }
}

/// In any case. True and false are on and off, and `ease_in_out_cubic` is `cubicInOut`.
fn choice(choices: &[&str], given: &Value) -> Option<Value> {
    let text = match given {
        Value::Boolean(is_on) => if *is_on { "on" } else { "off" }.into(),
        _ => given.text().to_lowercase().replace('_', ""),
    };
    let eased = text
        .strip_prefix("ease")
        .and_then(|rest| ["inout", "in", "out"].iter().find_map(|form| Some((rest.strip_prefix(form)?, *form))));
    let spellings = eased.map_or([text.clone(), String::new()], |(family, form)| {
        [format!("{family}{form}"), if family.is_empty() { format!("quad{form}") } else { String::new() }]
    });
    choices
        .iter()
        .find(|choice| spellings.iter().any(|spelling| choice.eq_ignore_ascii_case(spelling)))
        .map(|choice| Value::from(*choice))
}
