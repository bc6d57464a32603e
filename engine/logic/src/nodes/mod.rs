//! The behavior nodes. A new one is a definition in one of these tables.

/// `node!(id, name, Category, help, [inputs] -> [outputs], other fields of the spec…; body)`. With `remembers` before
/// the body, each instance keeps a value for it.
macro_rules! node {
    ($id:expr, $name:expr, $category:ident, $help:expr, [$($input:expr),*] -> [$($output:expr),*] $(, $field:ident: $value:expr)*; remembers $body:expr) => {
        node!(@ true, $id, $name, $category, $help, [$($input),*] -> [$($output),*] $(, $field: $value)*; $body)
    };
    (@ $remembers:literal, $id:expr, $name:expr, $category:ident, $help:expr, [$($input:expr),*] -> [$($output:expr),*] $(, $field:ident: $value:expr)*; $body:expr) => {
        $crate::nodes::NodeDef {
            spec: pinwheel_model::NodeSpec {
                inputs: &[$($input),*],
                outputs: &[$($output),*],
                $($field: $value,)*
                ..pinwheel_model::NodeSpec::new($id, $name, pinwheel_model::Category::$category, $help)
            },
            body: $body,
            remembers: $remembers,
        }
    };
    ($($definition:tt)*) => {
        node!(@ false, $($definition)*)
    };
}

mod actions;
mod animations;
mod bindings;
mod calls;
mod collisions;
mod data;
mod debug;
mod devices;
mod events;
mod flow;
mod game;
mod input;
mod lists;
mod logic;
mod math;
mod mixing;
mod named;
mod noise;
mod objects;
mod physics;
mod playback;
mod players;
mod schedule;
mod screen;
mod sound;
mod states;
mod text;
mod timing;
mod values;

pub(crate) use calls::{END, START, arguments, callee_of, is_values_only, results};
pub(crate) use lists::fields_of;
pub(crate) use logic::COMPARISONS;
pub(crate) use math::{curve_of, lerp_along_curve, math_function};
pub(crate) use states::MACHINE_PORT;
pub use timing::tweenable;
pub(crate) use timing::{PROPERTY_SETTING, resume};
pub(crate) use values::{is_variable, variables_source};

use crate::Event;
use crate::call::Call;
use pinwheel_model::{Kind, NodeSpec, Port, Property, Result, Value, ValueKind};

/// An object input of this name means the behavior's owner while nothing is wired to it.
pub const OWNER_PORT: &str = "target";

const IN: Port = Port::IN;
const OUT: Port = Port::OUT;
const TARGET: Port = Port::object(OWNER_PORT);
const ORDER: Property =
    Property::new("order", "Order", Kind::range(0.0, -1e6, 1e6, 1.0), "Among events of one kind, lower runs first.");

pub(crate) type MathFn = fn(f64, f64, f64) -> f64;

pub(crate) struct NodeDef {
    pub spec: NodeSpec,
    pub body: Body,
    pub remembers: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    Nothing,
    /// Starts a pulse whenever its kind of event is delivered. A data output carries the time step.
    Event(Event),
    /// Answers by which exec output a pulse starts, if one does, and is asked again after each pulse.
    Polled(Event, fn(&mut Call) -> Option<usize>),
    /// Its output is its `value` setting.
    Literal(ValueKind),
    /// Up to three numbers or booleans in, and one out.
    Math(MathFn),
    /// The same, picked by its first setting.
    MathBy(fn(usize) -> MathFn),
    Formula,
    Query(fn(&mut Call)),
    /// Answers its first output: a text, a list or a struct, which must stay within the limits.
    Build(fn(&mut Call) -> Result<Value>),
    Action(fn(&mut Call) -> Result<()>),
    /// Answers which exec output the flow leaves by, if any.
    Route(fn(&mut Call) -> Result<Option<usize>>),
    /// Leaves by its first output if its one input holds, and else by the second.
    Branch,
    /// Arranges for the flow to go on later, by its last exec output.
    Latent(fn(&mut Call) -> Result<()>),
    /// Runs each exec output to its end, in turn.
    Sequence,
    /// Asked before each round: 0 runs the body, and 1 is done.
    Loop(fn(&mut Call) -> Result<Option<usize>>),
    Variables,
    Properties,
    Call,
    End,
}

pub(crate) fn definitions() -> impl Iterator<Item = &'static NodeDef> {
    let tables = [
        events::NODES,
        flow::NODES,
        timing::NODES,
        calls::NODES,
        actions::NODES,
        animations::NODES,
        input::NODES,
        objects::NODES,
        states::NODES,
        game::NODES,
        physics::NODES,
        collisions::NODES,
        sound::NODES,
        named::NODES,
        schedule::NODES,
        devices::NODES,
        bindings::NODES,
        playback::NODES,
        mixing::NODES,
        data::NODES,
        players::NODES,
        screen::NODES,
        debug::NODES,
        values::NODES,
        math::NODES,
        noise::NODES,
        logic::NODES,
        text::NODES,
        lists::NODES,
    ];
    tables.into_iter().flatten()
}

pub fn node_specs() -> impl Iterator<Item = &'static NodeSpec> {
    definitions().map(|definition| &definition.spec)
}

pub(crate) fn definition_of(spec: &NodeSpec) -> Option<&'static NodeDef> {
    definitions().find(|definition| definition.spec == *spec)
}
