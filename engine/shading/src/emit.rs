//! The statements that work out one node after the other.

use crate::nodes::{NodeDef, definitions};
use pinwheel_model::{Code, Error, GraphKind, Kind, Node, Parameter, PortKind, Wiring};
use std::fmt::Write;

/// What a shader's input means while it has neither a wire nor an inline value.
const OWN: [(&str, &str, bool); 4] =
    [("u", "in.uv.x", false), ("v", "in.uv.y", false), ("color", "own.rgb", true), ("alpha", "own.a", false)];

#[derive(Clone)]
struct Expression {
    code: String,
    is_color: bool,
}

pub(crate) struct Emitter<'a> {
    wiring: &'a Wiring<'a>,
    kind: GraphKind,
    parameters: &'a [Parameter],
    output: usize,
    /// For each emitted node, its outputs.
    results: Vec<Vec<Expression>>,
    variables: usize,
    pub body: String,
    pub helpers: Vec<String>,
}

fn type_of(is_color: bool) -> &'static str {
    if is_color { "vec3<f32>" } else { "f32" }
}

impl<'a> Emitter<'a> {
    pub fn new(wiring: &'a Wiring<'a>, kind: GraphKind, parameters: &'a [Parameter], output: usize) -> Self {
        let results = vec![Vec::new(); wiring.nodes.len()];
        Self { wiring, kind, parameters, output, results, variables: 0, body: String::new(), helpers: Vec::new() }
    }

    /// A node with errors still gives its outputs, so that those after it can be checked.
    pub fn emit(&mut self, index: usize) -> Vec<Error> {
        let (node, ports) = (self.wiring.nodes[index], &self.wiring.ports[index]);
        let Some(NodeDef { code, .. }) = definitions(self.kind).find(|definition| definition.spec == *node.spec) else {
            self.results[index] = vec![Expression { code: String::new(), is_color: false }; ports.outputs.len()];
            return vec![node.error(Code::TypeUnknown, "This node belongs in another kind of graph.")];
        };
        let given = Vec::from_iter((0..ports.inputs.len()).map(|input| self.given(index, input)));
        let any_is_color =
            ports.inputs.iter().zip(&given).any(|(port, given)| port.kind == PortKind::Any && given.is_color);
        let is_color = |kind| kind == PortKind::Color || kind == PortKind::Any && any_is_color;

        let (mut words, mut errors) = (self.words(index, any_is_color), Vec::new());
        for (port, given) in ports.inputs.iter().zip(given) {
            if given.is_color && !is_color(port.kind) {
                let error = node.error(Code::PortKind, format!("{} needs a number, but gets a colour.", port.name));
                errors.push(error.hint("Luminance turns a colour into a number."));
            }
            let is_broadcast = is_color(port.kind) && !given.is_color;
            words.push((&*port.name, if is_broadcast { format!("vec3<f32>({})", given.code) } else { given.code }));
        }
        for helper in code.helpers.iter().map(|helper| fill(helper, &words)) {
            if !self.helpers.contains(&helper) {
                self.helpers.push(helper);
            }
        }
        if index == self.output {
            let _ = writeln!(self.body, "    return {};", fill(code.shared, &words));
        } else if !code.shared.is_empty() {
            words.push(("shared", self.assign("", fill(code.shared, &words))));
        }
        for (port, template) in ports.outputs.iter().zip(code.outputs) {
            let is_color = is_color(port.kind);
            let code = self.assign(&format!(": {}", type_of(is_color)), fill(template, &words));
            self.results[index].push(Expression { code, is_color });
        }
        errors
    }

    /// A `var` is never folded at compile time, where an overflow would be an error.
    fn assign(&mut self, annotation: &str, code: String) -> String {
        self.variables += 1;
        let name = format!("v{}", self.variables);
        let _ = writeln!(self.body, "    var {name}{annotation} = {code};");
        name
    }

    /// All that a node's code may name, but for its inputs.
    fn words(&self, index: usize, any_is_color: bool) -> Vec<(&'a str, String)> {
        let (nodes, node) = (&self.wiring.nodes, self.wiring.nodes[index]);
        let mut numbers = self.parameters.iter().filter(|parameter| !parameter.is_picture());
        let slot = Parameter::of_node(node).and_then(|own| numbers.position(|other| other.name == own.name));
        let uniform = if self.kind == GraphKind::Particles { "source" } else { "wearer" };
        let mut words = vec![
            ("T", type_of(any_is_color).to_owned()),
            ("N", if any_is_color { "_color" } else { "" }.to_owned()),
            ("ordinal", format!("{}u", nodes[..index].iter().filter(|other| other.spec == node.spec).count())),
        ];
        words.extend(
            slot.map(|slot| {
                ("parameter", format!("{uniform}.values[{}].{}", slot / 4, ["x", "y", "z", "w"][slot % 4]))
            }),
        );
        words.extend(self.literal(nodes[self.output], "edge").map(|edge| ("outputEdge", edge.code)));
        let settings = node.spec.settings.0.iter();
        words.extend(settings.filter_map(|setting| Some((setting.key, self.literal(node, setting.key)?.code))));
        words
    }

    fn given(&self, node: usize, input: usize) -> Expression {
        let name = &self.wiring.ports[node].inputs[input].name;
        let wired = self.wiring.sources[node][input].map(|(source, output)| self.results[source][output].clone());
        wired.or_else(|| self.literal(self.wiring.nodes[node], name)).unwrap_or_else(|| {
            let (_, code, is_color) = OWN.into_iter().find(|(port, ..)| port == name).unwrap_or(("", "0.0", false));
            Expression { code: code.into(), is_color }
        })
    }

    /// The only way from a document into the source. A text has none.
    fn literal(&self, node: &Node, key: &str) -> Option<Expression> {
        let value = node.value(key)?;
        let (code, is_color) = match node.spec.value_kind(key).ok()? {
            Kind::Color { .. } if self.kind == GraphKind::Shader => {
                let [_, red, green, blue] = value.color().to_be_bytes().map(|channel| f32::from(channel) / 255.0);
                (format!("vec3<f32>({red:?}, {green:?}, {blue:?})"), true)
            }
            Kind::Number { .. } | Kind::Color { .. } => (format!("{:?}f", value.number() as f32), false),
            Kind::Choice(choices) => (choices.iter().position(|choice| *choice == value.text())?.to_string(), false),
            _ => return None,
        };
        Some(Expression { code, is_color })
    }
}

fn fill(template: &str, words: &[(&str, String)]) -> String {
    let mut parts = template.split('$');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |code, part| {
        let (name, rest) = part.split_at(part.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(part.len()));
        code + words.iter().find(|(word, _)| *word == name).map_or("", |(_, meaning)| meaning) + rest
    })
}
