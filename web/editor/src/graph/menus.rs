//! What a right-click offers on a node, a port or a link.

use super::hit::Hit;
use super::{GraphCommand, edges_at, edges_of, is_machine};
use crate::icons::*;
use crate::menus::{clipboard_items, item, sections};
use crate::popup::MenuItem;
use crate::{Command, Editor, Pointer};
use pinwheel_model::types::state_machine::start_state;
use pinwheel_model::{Asset, Edge, Edit, GraphKind, Id, PortRef, SPLIT, Scope, Value};

fn unless(refused: bool, reason: &str, item: MenuItem) -> MenuItem {
    MenuItem { refusal: refused.then(|| reason.into()), ..item }
}

fn disconnect(label: &str, edges: Vec<Edge>) -> MenuItem {
    let is_empty = edges.is_empty();
    let command = Command::perform(Edit::batch(edges.into_iter().map(Edit::Disconnect)));
    unless(is_empty, "Nothing is connected here.", item(label, LuUnplug, command))
}

fn state_items(machine: &Asset, state: &Id) -> Vec<MenuItem> {
    let is_start = start_state(machine).is_some_and(|start| start.id == *state);
    let start_here = Command::perform(Edit::set(&machine.id, "start", state));
    vec![
        item("Make transition", LuMoveRight, Command::Graph(GraphCommand::MakeTransition(state.clone()))),
        unless(is_start, "It is the start state.", item("Set as start state", LuFlag, start_here)),
    ]
}

/// Split into fields on an output that carries a typed struct, and Recombine on one of its fields.
fn struct_items(scope: Scope, PortRef { node: id, port }: &PortRef) -> Vec<MenuItem> {
    let Some(node) = scope.graph.node(id) else { return Vec::new() };
    let split_as = |names: Value| Command::perform(Edit::set(id, SPLIT, names));
    let names = || node.list(SPLIT).iter().cloned();
    let can_split = scope.ports(node).outputs.iter().any(|output| output.name == *port && output.fields.is_some());
    let split = can_split
        .then(|| item("Split into fields", LuSplit, split_as(names().chain([port.as_str().into()]).collect())));
    let whole = port.rsplit_once('.').map(|(whole, _)| whole).filter(|whole| node.lists(SPLIT, whole));
    let recombine = whole.map(|whole| {
        let is_inside = |name: &Value| format!("{}.", name.text()).starts_with(&format!("{whole}."));
        item("Recombine", LuMerge, split_as(names().filter(|name| !is_inside(name)).collect()))
    });
    split.into_iter().chain(recombine).collect()
}

impl Editor {
    pub(super) fn open_graph_menu(&mut self, hit: &Hit, pointer: &Pointer) {
        if let Some(id) = hit.node().filter(|id| !self.selection.contains(*id)) {
            self.select([id.clone()]);
        }
        let Some(scope) = self.graph() else { return };
        let (title, items) = match hit {
            Hit::Link(edge) if is_machine(scope) => {
                ("Transition", vec![disconnect("Remove transition", vec![edge.clone()])])
            }
            Hit::Link(edge) => {
                let reroute =
                    Command::Graph(GraphCommand::Reroute { edge: edge.clone(), at: self.graph_point(pointer) });
                (
                    "Wire",
                    vec![item("Add reroute point", LuSpline, reroute), disconnect("Disconnect", vec![edge.clone()])],
                )
            }
            Hit::Port { port, is_output } => {
                let fields = if *is_output { struct_items(scope, port) } else { Vec::new() };
                ("Port", [vec![disconnect("Disconnect", edges_at(scope, port, *is_output))], fields].concat())
            }
            Hit::Node(id) | Hit::Border(id, _) => ("Node", self.node_items(scope, id)),
        };
        self.open_popup(title, pointer.window, false, items);
    }

    fn node_items(&self, scope: Scope, id: &Id) -> Vec<MenuItem> {
        let rename = self.caption(id).map(|caption| item(caption.verb, LuTextCursorInput, Command::Rename));
        if let Some(machine) = scope.asset.filter(|_| is_machine(scope)) {
            return sections([state_items(machine, id), rename.into_iter().collect(), clipboard_items()]);
        }
        let graph = |label, icon, command| item(label, icon, Command::Graph(command));
        let open = self.graph_behind(id).map(|asset| graph("Open", LuPencil, GraphCommand::Enter(asset)));
        let has_ports = self.placed_node(id).is_some_and(|placed| !placed.card.is_note());
        let unplug = has_ports.then(|| disconnect("Disconnect", edges_of(scope, id)));
        let can_call = self.graph_kind() == Some(GraphKind::Behavior);
        let collapse = can_call.then(|| graph("Collapse to behavior", LuShrink, GraphCommand::Collapse));
        let breakpoint = self.check_breakpoint().is_ok().then(|| {
            let label = if self.has_breakpoints() { "Remove breakpoint" } else { "Add breakpoint" };
            graph(label, LuCircleDot, GraphCommand::ToggleBreakpoint)
        });
        sections([
            open.into_iter().chain(rename).chain(unplug).chain(breakpoint).collect(),
            std::iter::once(graph("Group", LuGroup, GraphCommand::Group)).chain(collapse).collect(),
            clipboard_items(),
        ])
    }
}
