//! How a node runs, for tools that rearrange a graph and must leave its meaning as it is.

use crate::formula;
use crate::nodes::{Body, definition_of};
use pinwheel_model::{Category, Error, Node, NodeSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Its outputs follow from its inputs alone, whenever they are asked for.
    Steady,
    /// Its outputs depend on the moment at which they are asked for.
    Momentary,
    /// A flow starts or ends here.
    Terminal,
    /// The flow passes straight through.
    Step,
    /// The flow leaves by one exec output, or by none.
    Choice,
    /// The flow comes back to it from every exec output but the last.
    Nesting,
    /// The flow goes on in a later tick.
    Waiting,
}

impl Manner {
    pub fn of(spec: &NodeSpec) -> Self {
        let looks_at_nothing =
            matches!(spec.category, Category::Math | Category::Logic | Category::Text | Category::Lists)
                && spec.id != "random";
        match definition_of(spec).map(|definition| definition.body) {
            None if spec.is_pure() => Self::Steady,
            None | Some(Body::Action(_) | Body::Call) => Self::Step,
            Some(Body::Event(_) | Body::Polled(..) | Body::Nothing | Body::End) => Self::Terminal,
            Some(Body::Route(_)) => Self::Choice,
            Some(Body::Sequence | Body::Loop(_)) => Self::Nesting,
            Some(Body::Latent(_)) => Self::Waiting,
            Some(Body::Literal(_)) => Self::Steady,
            Some(_) if looks_at_nothing => Self::Steady,
            Some(_) => Self::Momentary,
        }
    }
}

/// What is wrong with a Formula node's text, whether or not any flow needs it.
pub fn formula_error(node: &Node) -> Option<Error> {
    let text = node.spec.settings.find("formula")?.1.resolve(&[&node.values]);
    formula::parse(text.text()).err()
}
