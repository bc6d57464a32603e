//! The behavior nodes. A new one is a definition in one of these tables.

mod actions;
mod events;
mod flow;
mod input;
mod math;
mod objects;

use crate::Event;
use crate::call::Call;
use pinwheel_model::{Code, Node, NodeSpec, Port, Result};

/// An object input of this name means the behavior's owner while nothing is wired to it.
pub const OWNER_PORT: &str = "target";
const TARGET: Port = Port::object(OWNER_PORT);

struct NodeDef {
    spec: NodeSpec,
    body: Body,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    /// Starts a pulse. A data output carries the time step.
    Event(Event),
    /// Its output is its `value` setting.
    Literal,
    /// One or two numbers in and one out; a lone input is passed twice.
    Math(fn(f64, f64) -> f64),
    Query(fn(&mut Call)),
    Action(fn(&mut Call) -> Result<()>),
    /// Answers which exec output the flow leaves by.
    Route(fn(&mut Call) -> usize),
    /// Runs each exec output to its end, in turn.
    Sequence,
}

fn definitions() -> impl Iterator<Item = &'static NodeDef> {
    [events::NODES, flow::NODES, actions::NODES, input::NODES, objects::NODES, math::NODES].into_iter().flatten()
}

pub fn node_specs() -> impl Iterator<Item = &'static NodeSpec> {
    definitions().map(|definition| &definition.spec)
}

pub(crate) fn body_of(node: &Node) -> Result<Body> {
    let definition = definitions().find(|definition| definition.spec == *node.spec);
    definition
        .map(|definition| definition.body)
        .ok_or_else(|| node.error(Code::TypeUnknown, "This is not a behavior node."))
}
