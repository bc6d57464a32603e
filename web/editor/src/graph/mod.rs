//! The graph editor. Layout is computed here, so hit tests need no DOM and views only paint.

mod board;
mod breakpoints;
mod collapse;
mod copying;
mod hit;
mod link;
mod live;
mod menus;
mod moving;
mod navigation;
mod node_icons;
mod palette;
mod picture;
mod problems;
mod states;
mod typing;
mod wiring;

pub use board::Placed;
pub use breakpoints::Seen;
pub(crate) use copying::CopiedNodes;
pub use link::{Curve, Link};
pub use live::LiveGraph;
pub use node_icons::icon_of;
pub use palette::NewNode;
pub use picture::{GraphPicture, LinkMarks, Look, NodeMarks, Presence};
pub use pinwheel_diagram::{BODY_PADDING, Card, Chip, Form, GRID, HEADER_HEIGHT, Pin, ROW_HEIGHT};
pub use problems::Problem;
pub use typing::Typing;

use crate::command::require;
use crate::{Editor, words};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::state_machine;
use pinwheel_model::{Edge, Id, Node, PortKind, PortRef, Result, Scope};
use std::cell::RefCell;

/// What the graph editor keeps beside the project.
#[derive(Default)]
pub(crate) struct Graphs {
    board: RefCell<board::Board>,
    /// The graphs that were opened one from another, outermost first.
    trail: Vec<Id>,
    typing: Option<Typing>,
    findings: problems::Findings,
    breakpoints: std::collections::BTreeSet<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GraphCommand {
    Add {
        node: NewNode,
        at: DVec2,
        wire: Option<PortSide>,
    },
    Reroute {
        edge: Edge,
        at: DVec2,
    },
    Group,
    Collapse,
    ToggleBreakpoint,
    Tidy,
    MakeTransition(Id),
    /// Opens a graph that the staged one uses, with a way back.
    Enter(Id),
}

/// One end of a wire.
#[derive(Clone, Debug, PartialEq)]
pub struct PortSide {
    pub port: PortRef,
    pub kind: PortKind,
    pub is_output: bool,
}

/// What a gesture in a graph shows beside its effect on the project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cues {
    /// The wire or the arrow that the pointer is drawing.
    pub loose: Option<Link>,
    /// What letting go would take.
    pub port: Option<PortSide>,
    pub state: Option<Id>,
    pub spliced: Option<Edge>,
}

fn position(node: &Node) -> DVec2 {
    dvec2(node.x, node.y)
}

pub(crate) fn edges_at(scope: Scope, port: &PortRef, is_output: bool) -> Vec<Edge> {
    match is_output {
        true => scope.graph.edges_from(&port.node).filter(|edge| edge.from == *port).cloned().collect(),
        false => scope.graph.edges_to(&port.node).filter(|edge| edge.to == *port).collect(),
    }
}

/// Each once, even one that leads from the node to itself.
fn edges_of(scope: Scope, node: &Id) -> Vec<Edge> {
    let incoming = scope.graph.edges_to(node).filter(|edge| edge.from.node != *node);
    scope.graph.edges_from(node).cloned().chain(incoming).collect()
}

fn is_machine(scope: Scope) -> bool {
    scope.asset.is_some_and(|asset| asset.is(&state_machine::TYPE))
}

impl Editor {
    pub fn graph(&self) -> Option<Scope<'_>> {
        self.staged_asset().map(|asset| Scope::of(&self.project, asset))
    }

    fn staged_id(&self) -> Option<Id> {
        self.staged_asset().map(|asset| asset.id.clone())
    }

    /// Groups and comments are not counted.
    pub fn graph_counts(&self) -> String {
        let links = self.graph().map_or(0, |scope| scope.graph.edges().len());
        format!("{} · {}", words::count(self.board().node_count, "node"), words::count(links, "link"))
    }

    pub(crate) fn graph_hint(&self) -> Option<&'static str> {
        let scope = self.graph().filter(|scope| scope.graph.edges().len() == 0)?;
        Some(match is_machine(scope) {
            true => "Right-click to add a state. Right-click a state to make a transition.",
            false => "Right-click to add a node. Drag from port to port to wire two.",
        })
    }

    pub(crate) fn check_graph_command(&self, command: &GraphCommand) -> Result<()> {
        match command {
            GraphCommand::Collapse => self.check_collapse(),
            GraphCommand::Tidy => {
                require(self.graph().is_some_and(|scope| scope.graph.nodes().len() > 0), "Open a graph with nodes.")
            }
            GraphCommand::ToggleBreakpoint => self.check_breakpoint(),
            _ => Ok(()),
        }
    }

    pub(crate) fn run_graph_command(&mut self, command: GraphCommand) -> Result<()> {
        match command {
            GraphCommand::Add { node, at, wire } => self.add_node(node, at, wire),
            GraphCommand::Reroute { edge, at } => self.reroute(&edge, at),
            GraphCommand::Group => self.group_selection(),
            GraphCommand::Collapse => self.collapse()?,
            GraphCommand::Tidy => self.tidy_graph(),
            GraphCommand::ToggleBreakpoint => self.toggle_breakpoints(),
            GraphCommand::MakeTransition(from) => self.aim_transition(from),
            GraphCommand::Enter(asset) => self.enter_graph(&asset),
        }
        Ok(())
    }
}
