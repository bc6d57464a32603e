//! The functions that scripts have, worked out from the nodes.

use super::names::{IN_THE_LANGUAGE, NAMES};
use crate::nodes::{Body, NodeDef, OWNER_PORT, definitions};
use pinwheel_model::types::ASSET_TYPES;
use pinwheel_model::{AssetType, Bag, Category, Graph, Kind, Node, Port, PortKind, Ports, Scope, Value};
use std::sync::LazyLock;

/// As the value of a switch in a row of [`NAMES`]: on, unless the options say otherwise.
const PRESET: &str = "true?";

/// In the order of their names.
pub static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let mut all = Vec::from_iter(NAMES.iter().map(|[signature, runs, help]| Function::read(signature, runs, help)));
    let is_named = |definition: &NodeDef| {
        let id = definition.spec.id;
        IN_THE_LANGUAGE.contains(&id)
            || NAMES
                .iter()
                .any(|[_, runs, _]| runs.split(' ').next() == Some(id) || runs.ends_with(&format!("then:{id}")))
    };
    all.extend(definitions().filter(|definition| !is_named(definition)).filter_map(Function::of_node));
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
});

pub struct Function {
    /// Such as `Entity.spawn`.
    pub name: String,
    pub help: String,
    pub parameters: Vec<Parameter>,
    /// What may be given by name, in a table after the parameters.
    pub options: Vec<Parameter>,
    pub results: Vec<Parameter>,
    pub answer: Answer,
    pub(super) work: Work,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub kind: PortKind,
    /// Its default, its choices or the assets that it names, where it has any.
    pub field: Option<Kind>,
    pub is_optional: bool,
    /// The port, setting or property.
    pub(super) key: String,
    /// Its place among the node's data inputs or outputs; or after the inputs, among its settings.
    pub(super) place: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    /// One after the other.
    Values,
    Table,
    /// Nil unless the node's first output holds.
    TableIfFound,
}

pub(super) enum Work {
    /// With the values that are fixed, and whether `dt` is that of the tick.
    Node(&'static NodeDef, Node, Ports, bool),
    Properties {
        on: Option<&'static AssetType>,
        then: Option<Box<Function>>,
    },
}

/// As Luau spells it.
pub fn type_name(parameter: &Parameter) -> String {
    let name = match (parameter.kind, parameter.field) {
        (_, Some(Kind::Choice(choices))) if choices.len() <= 6 => {
            let switch = choices.contains(&"on").then(|| "boolean".to_owned());
            &Vec::from_iter(choices.iter().map(|choice| format!("{choice:?}")).chain(switch)).join(" | ")
        }
        (PortKind::Color, _) | (_, Some(Kind::Color { .. })) => "Color",
        (PortKind::Number, _) => "number",
        (PortKind::Boolean, _) => "boolean",
        (PortKind::Text, _) => "string",
        (PortKind::Object, _) => "Entity",
        (PortKind::List, _) => "{ any }",
        (PortKind::Struct, _) => "{ [string]: any }",
        (PortKind::Any | PortKind::Exec, _) => return "any".into(),
    };
    match parameter.is_optional {
        true if name.contains('|') => format!("({name})?"),
        true => format!("{name}?"),
        false => name.into(),
    }
}

fn kind_of(field: Kind) -> PortKind {
    match field {
        Kind::Number { .. } | Kind::Color { .. } => PortKind::Number,
        Kind::Boolean { .. } => PortKind::Boolean,
        _ => PortKind::Text,
    }
}

fn of_ports(ports: &[Port]) -> Vec<Parameter> {
    let of_port = |(place, port): (usize, &Port)| {
        let (key, is_optional) = (port.bare_name().to_owned(), port.kind == PortKind::Object);
        Parameter { name: key.clone(), kind: port.kind, field: port.inline, is_optional, key, place }
    };
    ports.iter().enumerate().map(of_port).collect()
}

/// Reads one word of a signature. `find` knows the keys.
fn read_word(word: &str, find: impl Fn(&str) -> Option<Parameter>) -> Parameter {
    let (word, is_optional) = word.strip_suffix('?').map_or((word, false), |word| (word, true));
    let (word, only) = word.split_once(':').map_or((word, None), |(word, only)| (word, Some(only)));
    let (name, key) = word.split_once('=').unwrap_or((word, if word == "entity" { OWNER_PORT } else { word }));
    let found = find(key).unwrap_or_else(|| panic!("nothing is called {key}"));
    let kind = only.map_or(found.kind, |only| if only == "number" { PortKind::Number } else { PortKind::Text });
    Parameter { name: name.into(), kind, is_optional, ..found }
}

impl Function {
    fn of_node(definition: &'static NodeDef) -> Option<Self> {
        let spec = &definition.spec;
        let namespace = match spec.category {
            Category::Events
            | Category::Flow
            | Category::Values
            | Category::Logic
            | Category::Text
            | Category::Lists => return None,
            Category::Objects | Category::Actions => "Entity".into(),
            Category::Sound => "Audio".into(),
            other => other.label(),
        };
        let runs_at_once = matches!(definition.body, Body::Query(_) | Body::Build(_) | Body::Action(_) | Body::Math(_));
        if !runs_at_once || definition.remembers || spec.has_derived_ports() {
            return None;
        }
        let word = |port: &Port| if port.name == OWNER_PORT { "entity".into() } else { format!("{}?", port.name) };
        let words = Vec::from_iter(spec.inputs.iter().filter(|port| port.kind != PortKind::Exec).map(word));
        Some(Self::read(&format!("{namespace}.{}({})", spec.id, words.join(", ")), spec.id, ""))
    }

    /// Reads a row of [`NAMES`], and panics on a mistake in it.
    fn read(signature: &str, runs: &str, help: &str) -> Self {
        let (name, words) = signature.trim_end_matches(')').split_once('(').expect("a signature has brackets");
        let words = Vec::from_iter(words.split(", ").filter(|word| !word.is_empty()));
        let (runs, gives) = runs.split_once(" > ").map_or((runs, None), |(runs, gives)| (runs, Some(gives)));
        let (verb, rest) = runs.split_once(' ').unwrap_or((runs, ""));
        let pairs = Vec::from_iter(rest.split(' ').filter_map(|word| word.split_once(':')));
        let function = match verb {
            "get" | "set" => Self::of_properties(&words, rest, &pairs),
            id => Self::of_ports(id, &words, &pairs, gives),
        };
        Self { name: name.into(), help: if help.is_empty() { function.help } else { help.into() }, ..function }
    }

    fn of_ports(id: &str, words: &[&str], fixed: &[(&str, &str)], gives: Option<&str>) -> Self {
        let definition =
            definitions().find(|definition| definition.spec.id == id).unwrap_or_else(|| panic!("no node {id}"));
        let spec = &definition.spec;
        let value =
            |(key, text): &(&str, &str)| Some((key.to_string(), spec.value_kind(key).ok()?.coerce(&(*text).into())?));
        let values = Bag::from_iter(fixed.iter().filter_map(value));
        let node = Node { id: id.into(), spec, x: 0.0, y: 0.0, values, variables: Vec::new() };
        let mut ports = Scope::alone(&Graph::default()).whole_ports(&node);
        ports.drop_flow();

        let (mut inputs, mut outputs) = (of_ports(&ports.inputs), of_ports(&ports.outputs));
        let settings = spec.settings.resolve(&[&node.values]);
        for (place, setting) in (inputs.len()..).zip(spec.settings.0) {
            // What decides the ports cannot change from call to call.
            let is_free = spec.settings.applies(setting.key, &settings) && !(id == "move" && setting.key == "collide");
            let (key, field) = (setting.key.to_owned(), Some(setting.kind));
            inputs.extend((is_free || !spec.has_derived_ports()).then(|| Parameter {
                name: key.clone(),
                kind: kind_of(setting.kind),
                field,
                is_optional: true,
                key,
                place,
            }));
        }
        if matches!(definition.body, Body::Route(_)) {
            outputs.push(Parameter { place: outputs.len(), ..of_ports(&[Port::boolean("done")]).remove(0) });
        }
        let among =
            |all: &[Parameter], word: &str| read_word(word, |key| all.iter().find(|own| own.key == key).cloned());
        let parameters = Vec::from_iter(words.iter().map(|word| among(&inputs, word)));
        let is_open = |input: &Parameter| {
            parameters.iter().all(|own| own.key != input.key)
                && fixed.iter().all(|(key, text)| *key != input.key || *text == PRESET)
        };
        let options = inputs
            .iter()
            .filter(|input| is_open(input))
            .map(|input| {
                let is_preset = fixed.contains(&(&input.key, PRESET));
                let field = if is_preset { Some(Kind::switch(true)) } else { input.field };
                Parameter { is_optional: true, field, ..input.clone() }
            })
            .collect();
        let (answer, listed) = match gives.map(|gives| gives.trim_end_matches('}').split_once('{').ok_or(gives)) {
            Some(Ok((guard, listed))) => {
                (if guard.is_empty() { Answer::Table } else { Answer::TableIfFound }, Some(listed))
            }
            listed => (Answer::Values, listed.and_then(Result::err)),
        };
        let result = |word| {
            let result = among(&outputs, word);
            Parameter { is_optional: result.kind == PortKind::Object || word.contains(':'), ..result }
        };
        let results = listed.map_or(outputs.clone(), |listed| listed.split(' ').map(result).collect());
        let work = Work::Node(definition, node, ports, fixed.contains(&("dt", "tick")));
        Self { name: String::new(), help: spec.help.into(), parameters, options, results, answer, work }
    }

    fn of_properties(words: &[&str], reads: &str, pairs: &[(&str, &str)]) -> Self {
        let given = |wanted: &str| pairs.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
        let on = given("on").map(|id| AssetType::find(id).expect("the type exists"));
        let then = given("then").map(|id| Box::new(Self::read("(entity)", id, "")));
        let property = |key: &str| {
            on.iter()
                .chain(ASSET_TYPES)
                .find_map(|asset_type| asset_type.schema.find(key))
                .map(|(_, property)| property)
        };
        let find = |key: &str| {
            let field = property(key).map(|property| property.kind);
            let kind = if key == OWNER_PORT { PortKind::Object } else { field.map_or(PortKind::Number, kind_of) };
            Some(Parameter { name: key.into(), kind, field, is_optional: false, key: key.into(), place: 0 })
        };
        let parameters = Vec::from_iter(words.iter().map(|word| read_word(word, find)));
        let results = Vec::from_iter(
            reads.split(' ').filter(|word| !word.is_empty() && !word.contains(':')).map(|word| read_word(word, find)),
        );
        let keys =
            Vec::from_iter(parameters.iter().chain(&results).map(|own| &*own.key).filter(|key| *key != OWNER_PORT));
        let (verb, meaning) =
            (if results.is_empty() { "Sets" } else { "Gives" }, keys.first().and_then(|key| property(key)));
        let help = format!(
            "{verb} an object's {}. {}",
            keys.join(" and "),
            meaning.map_or("It is the draw order.", |property| property.help)
        );
        Self {
            name: String::new(),
            help,
            parameters,
            options: Vec::new(),
            results,
            answer: Answer::Values,
            work: Work::Properties { on, then },
        }
    }

    /// The id of the node that does the same.
    pub fn node(&self) -> &'static str {
        if let Work::Node(definition, ..) = self.work { definition.spec.id } else { "properties" }
    }

    /// With their types, as between the brackets of a Luau function type.
    pub fn typed_parameters(&self) -> String {
        let options = (!self.options.is_empty()).then(|| format!("options: {{ {} }}?", typed(&self.options)));
        Vec::from_iter([typed(&self.parameters)].into_iter().filter(|own| !own.is_empty()).chain(options)).join(", ")
    }

    /// Empty if it gives nothing.
    pub fn result_type(&self) -> String {
        match self.answer {
            // A colour is taken in two forms, but always given as a number.
            Answer::Values => Vec::from_iter(self.results.iter().map(type_name)).join(", ").replace("Color", "number"),
            Answer::Table => format!("{{ {} }}", typed(&self.results)),
            Answer::TableIfFound => format!("{{ {} }}?", typed(&self.results)),
        }
    }
}

fn typed(parameters: &[Parameter]) -> String {
    Vec::from_iter(parameters.iter().map(|parameter| format!("{}: {}", parameter.name, type_name(parameter))))
        .join(", ")
}

impl Parameter {
    pub(super) fn default(&self) -> Value {
        match self.field {
            Some(field) => field.default_value(),
            None if self.kind == PortKind::List => Vec::new().into(),
            None => Value::Null,
        }
    }
}
