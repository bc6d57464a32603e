use crate::nodes::{NODES, OUTPUT_NODE};
use pinwheel_model::{Code, Error, Graph, Kind, Node, PortKind, Result, Scope, Value, Wiring};
use sha2::{Digest, Sha256};
use std::fmt::Write;

const SPRITE: &str = include_str!("sprite.wgsl");

/// The module for something that wears no shader.
pub fn plain() -> String {
    module("", "own.rgb", "own.a")
}

/// A whole WGSL module with the entry points `vertex` and `fragment`. An error's path names its node.
pub fn compile(graph: &Graph) -> Result<String, Vec<Error>> {
    let wiring = Wiring::new(Scope::alone(graph));
    let output = find_output(&wiring)?;
    let mut emitter =
        Emitter { wiring: &wiring, results: vec![Vec::new(); wiring.nodes.len()], body: String::new(), count: 0 };
    for node in wiring.needed_by(output).map_err(|error| vec![error])? {
        emitter.emit(node).map_err(|error| vec![error])?;
    }
    let input = |input, own: &str| match wiring.sources[output][input] {
        Some(_) => emitter.input(output, input, false).map_err(|error| vec![error]),
        None => Ok(own.to_owned()),
    };
    Ok(module(&emitter.body, &input(0, "own.rgb")?, &input(1, "own.a")?))
}

/// Equal for graphs that give the same result: places, ids and nodes that feed nothing do not count.
pub fn fingerprint(graph: &Graph) -> String {
    let source = compile(graph).unwrap_or_else(|errors| format!("{errors:?}"));
    Sha256::digest(source).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn module(body: &str, color: &str, alpha: &str) -> String {
    format!(
        "{SPRITE}\nfn shade(own: vec4<f32>, uv: vec2<f32>) -> vec4<f32> {{\n{body}    return vec4({color}, {alpha});\n}}\n"
    )
}

fn find_output(wiring: &Wiring) -> Result<usize, Vec<Error>> {
    let mut outputs = (0..wiring.nodes.len()).filter(|&node| wiring.nodes[node].spec.id == OUTPUT_NODE);
    let missing =
        || vec![Error::new(Code::GraphInvalid, "The shader has no Output node.").hint("Add one from the palette.")];
    let first = outputs.next().ok_or_else(missing)?;
    let extra: Vec<_> =
        outputs.map(|node| wiring.nodes[node].error(Code::GraphInvalid, "A shader has only one Output.")).collect();
    if extra.is_empty() { Ok(first) } else { Err(extra) }
}

#[derive(Clone)]
struct Expression {
    code: String,
    is_color: bool,
}

struct Emitter<'a> {
    wiring: &'a Wiring<'a>,
    /// For each emitted node, its outputs.
    results: Vec<Vec<Expression>>,
    body: String,
    count: usize,
}

impl Emitter<'_> {
    fn emit(&mut self, index: usize) -> Result<()> {
        let (node, ports) = (self.wiring.nodes[index], &self.wiring.ports[index]);
        let definition = NODES.iter().find(|definition| definition.spec == *node.spec);
        let definition = definition.ok_or_else(|| node.error(Code::TypeUnknown, "This is not a shader node."))?;
        let is_any_color =
            |input: usize| ports.inputs[input].kind == PortKind::Any && self.given(index, input).is_color;
        let any_is_color = (0..ports.inputs.len()).any(is_any_color);

        let mut arguments = Vec::new();
        for (input, port) in ports.inputs.iter().enumerate() {
            arguments.push((&*port.name, self.input(index, input, any_is_color)?));
        }
        arguments.extend(node.spec.settings.0.iter().map(|setting| (setting.key, literal(node, setting.key).code)));
        // Longest first, so that `$a` leaves `$alpha` alone.
        arguments.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));

        for (port, template) in ports.outputs.iter().zip(definition.templates) {
            let code = arguments
                .iter()
                .fold(template.to_string(), |code, (name, argument)| code.replace(&format!("${name}"), argument));
            let is_color = port.kind == PortKind::Color || port.kind == PortKind::Any && any_is_color;
            self.count += 1;
            let name = format!("v{}", self.count);
            let _ = writeln!(self.body, "    var {name}: {} = {code};", if is_color { "vec3<f32>" } else { "f32" });
            self.results[index].push(Expression { code: name, is_color });
        }
        Ok(())
    }

    fn given(&self, node: usize, input: usize) -> Expression {
        match self.wiring.sources[node][input] {
            Some((source, output)) => self.results[source][output].clone(),
            None => literal(self.wiring.nodes[node], &self.wiring.ports[node].inputs[input].name),
        }
    }

    /// The input's code, with a number broadcast where a colour is wanted.
    fn input(&self, node: usize, input: usize, any_is_color: bool) -> Result<String> {
        let (port, given) = (&self.wiring.ports[node].inputs[input], self.given(node, input));
        let wants_color = port.kind == PortKind::Color || port.kind == PortKind::Any && any_is_color;
        match (given.is_color, wants_color) {
            (false, true) => Ok(format!("vec3<f32>({})", given.code)),
            (true, false) => {
                let error = self.wiring.nodes[node]
                    .error(Code::PortKind, format!("{} needs a number, but gets a colour.", port.name));
                Err(error.hint("Luminance turns a colour into a number."))
            }
            _ => Ok(given.code),
        }
    }
}

fn literal(node: &Node, key: &str) -> Expression {
    let value = node.value(key).unwrap_or(Value::Number(0.0));
    if let Ok(Kind::Color { .. }) = node.spec.value_kind(key) {
        let [_, red, green, blue] = value.color().to_be_bytes().map(|channel| f32::from(channel) / 255.0);
        return Expression { code: format!("vec3<f32>({red:?}, {green:?}, {blue:?})"), is_color: true };
    }
    Expression { code: format!("({:?}f)", value.number() as f32), is_color: false }
}
