//! Checking what a script has given, and turning it into what a node takes.

use super::functions::{Function, Parameter, Work};
use pinwheel_model::{Code, Error, Fields, Key, Kind, PortKind, Project, Result, Value};

/// The options may take the place of an optional argument that is no table itself.
#[inline]
pub(super) fn split_options<'a>(function: &Function, arguments: &'a [Value]) -> (&'a [Value], Option<&'a Value>) {
    let gives_way = |parameter: &Parameter| {
        parameter.is_optional && !matches!(parameter.kind, PortKind::Any | PortKind::Struct | PortKind::List)
    };
    match arguments {
        [before @ .., last @ Value::Struct(_)]
            if !function.options.is_empty() && function.parameters.get(before.len()).is_some_and(gives_way) =>
        {
            (before, Some(last))
        }
        _ => (arguments, arguments.get(function.parameters.len())),
    }
}

pub(super) fn options<'a>(function: &Function, given: Option<&'a Value>) -> Result<&'a Value> {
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
pub(super) fn fit(function: &Function, parameter: &Parameter, given: &Value, project: &Project) -> Result<Value> {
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
