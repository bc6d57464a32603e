//! Checking a graph as a whole, and putting its code into a module.

use crate::emit::Emitter;
use crate::nodes::{OUTPUT_NODE, UNPACK, kind_of};
use crate::{MAX_CLIP_EDGES, MAX_MARKS, MAX_VALUES};
use pinwheel_model::{AssetType, Code, Error, Graph, GraphKind, Node, Parameter, Result, Scope, Wiring, parameter};
use sha2::{Digest, Sha256};

const COMMON: &str = include_str!("wgsl/common.wgsl");
const SHADER: &str = include_str!("wgsl/shader.wgsl");
const PARTICLES: &str = include_str!("wgsl/particles.wgsl");
/// Drivers take seconds to compile far larger functions, and a browser then gives up its graphics device.
const MAX_NODES: usize = 1000;

/// The module for something that wears no shader.
pub fn plain() -> String {
    module(GraphKind::Shader, Vec::new(), "    return own;\n")
}

/// A whole WGSL module. That of a shader has the entry points `vertex`, `fragment` and `particle_fragment`; that of
/// particles has a `vertex` to go before any `particle_fragment`. An error's path names its node.
pub fn compile(asset_type: &AssetType, graph: &Graph) -> Result<String, Vec<Error>> {
    let (wiring, kind) = (Wiring::new(Scope::alone(graph)), kind_of(asset_type));
    let (output, parameters) = (find_output(&wiring)?, parameter::declared(asset_type, graph));
    let mut errors =
        Vec::from_iter(graph.nodes().filter_map(|node| check_parameter(asset_type, &parameters, node).err()));
    let mut emitter = Emitter::new(&wiring, kind, &parameters, output);
    match wiring.needed_by(output) {
        Ok(needed) if needed.len() > MAX_NODES => errors
            .push(wiring.nodes[output].error(Code::Limit, format!("At most {MAX_NODES} nodes can feed the Output."))),
        Ok(needed) => errors.extend(needed.into_iter().chain([output]).flat_map(|node| emitter.emit(node))),
        Err(error) => errors.push(error),
    }
    if errors.is_empty() { Ok(module(kind, emitter.helpers, &emitter.body)) } else { Err(errors) }
}

/// Equal for graphs that give the same result: places, ids and nodes that feed nothing do not count.
pub fn fingerprint(asset_type: &AssetType, graph: &Graph) -> String {
    let source = compile(asset_type, graph).unwrap_or_else(|errors| format!("{errors:?}"));
    Sha256::digest(source).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether a shader's module needs to know its wearer's frame. If not, wearers of different frames can be one batch.
pub fn reads_frame(wgsl: &str) -> bool {
    wgsl.contains("wearer.frame") || wgsl.contains("wearer.size")
}

/// The graph's own function comes first, for whoever reads it.
fn module(kind: GraphKind, mut helpers: Vec<String>, body: &str) -> String {
    let (signature, frame) = match kind {
        GraphKind::Particles => ("particle(index: u32, age: f32) -> Particle", PARTICLES),
        _ => ("shade(in: Fragment, own: vec4<f32>) -> vec4<f32>", SHADER),
    };
    if kind == GraphKind::Particles && !helpers.iter().any(|helper| helper == UNPACK) {
        helpers.push(UNPACK.into());
    }
    let sizes = [("$VALUE_ROWS", MAX_VALUES / 4), ("$CLIP_EDGES", MAX_CLIP_EDGES), ("$MARKS", MAX_MARKS)];
    let frame = sizes.iter().fold(frame.to_owned(), |frame, (name, size)| frame.replace(name, &size.to_string()));
    let parts = [format!("fn {signature} {{\n{body}}}")].into_iter().chain(helpers).chain([COMMON.into(), frame]);
    parts.map(|part| part.trim().to_owned() + "\n").collect::<Vec<_>>().join("\n")
}

fn find_output(wiring: &Wiring) -> Result<usize, Vec<Error>> {
    let mut outputs = (0..wiring.nodes.len()).filter(|&node| wiring.nodes[node].spec.id == OUTPUT_NODE);
    let missing =
        || vec![Error::new(Code::GraphInvalid, "The graph has no Output node.").hint("Add one from the palette.")];
    let first = outputs.next().ok_or_else(missing)?;
    let extra: Vec<_> =
        outputs.map(|node| wiring.nodes[node].error(Code::GraphInvalid, "A graph has only one Output.")).collect();
    if extra.is_empty() { Ok(first) } else { Err(extra) }
}

fn check_parameter(asset_type: &AssetType, declared: &[Parameter], node: &Node) -> Result<()> {
    let Some(own) = Parameter::of_node(node) else { return Ok(()) };
    parameter::check_name(asset_type, &own.name).map_err(|error| error.at(format!("/nodes/{}", node.id)))?;
    let alike = declared.iter().filter(|other| other.is_picture() == own.is_picture());
    match alike.enumerate().find(|(_, other)| other.name == own.name && other.kind.name() == own.kind.name()) {
        None => Err(node
            .error(Code::GraphInvalid, format!("A property of another kind is named {}.", own.name))
            .hint("Choose another name.")),
        Some((1.., _)) if own.is_picture() => Err(node
            .error(Code::Limit, "A shader has only one second texture.")
            .hint("Give its nodes the same name to sample it in several places.")),
        Some((MAX_VALUES.., _)) => {
            Err(node.error(Code::Limit, format!("A graph has at most {MAX_VALUES} properties.")))
        }
        Some(_) => Ok(()),
    }
}
