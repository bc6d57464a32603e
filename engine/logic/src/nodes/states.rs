//! A state's ports are named by its id and labelled by its name, so renaming it keeps every edge.

use super::{Body, IN, NodeDef, ORDER, OUT};
use crate::call::Call;
use crate::{Event, Signal};
use pinwheel_model::types::state_machine::{self, start_state, state_name};
use pinwheel_model::{Asset, Code, Error, Handle, Node, Port, PortKind, Result, Schema, Scope, ValueKind};

pub(crate) const MACHINE_PORT: &str = "machine";
const MACHINE: Port = Port::reference(MACHINE_PORT, ValueKind::StateMachine);

pub(super) static NODES: &[NodeDef] = &[
    node!("on_state_entered", "On state entered", Events, "Runs by the output of the state that a machine has entered. The start state counts.",
        [MACHINE] -> [], settings: Schema(&[ORDER]),
        derived_ports: Some(|scope, node, ports| ports.outputs.extend(state_ports(scope, node, PortKind::Exec)));
        Body::Polled(Event::StateEntered, heard)),
    node!("on_state_exited", "On state exited", Events, "Runs by the output of the state that a machine has left.",
        [MACHINE] -> [], settings: Schema(&[ORDER]),
        derived_ports: Some(|scope, node, ports| ports.outputs.extend(state_ports(scope, node, PortKind::Exec)));
        Body::Polled(Event::StateExited, heard)),
    node!("state_branch", "State branch", States, "Goes on by the output of the current state, or by else if that has no wire.",
    [IN, MACHINE] -> [Port::exec("else")],
    derived_ports: Some(|scope, node, ports| drop(ports.outputs.splice(0..0, state_ports(scope, node, PortKind::Exec))));
    Body::Route(|call| {
        let exit = Machine::of(call).and_then(|machine| port_of(call, &machine.current.id));
        Ok(Some(exit.filter(|exit| call.site.wired_exits.contains(exit)).unwrap_or(call.site.derived.len())))
    })),
    node!("set_state", "Set state", States, "Moves a machine to the state whose input the flow arrives through.",
    [MACHINE] -> [OUT],
    derived_ports: Some(|scope, node, ports| ports.inputs.extend(state_ports(scope, node, PortKind::Exec)));
    Body::Action(|call| {
        let Some(machine) = Machine::of(call) else { return Ok(()) };
        machine.asset.graph.node(&call.site.derived[call.entered_by]).map_or(Ok(()), |state| machine.set(call, state))
    })),
    node!("set_state_by_name", "Set state by name", States, "Moves a machine to the state that a text names.",
    [IN, MACHINE, Port::text("name")] -> [OUT, Port::exec("notFound")];
    Body::Route(|call| {
        let Some(machine) = Machine::of(call) else { return Ok(Some(1)) };
        let state = machine.asset.graph.nodes().find(|state| *state_name(state) == *call.text(1));
        state.map_or(Ok(Some(1)), |state| machine.set(call, state).map(|()| Some(0)))
    })),
    node!("state_transition", "State transition", States,
        "Takes the transition of this name out of the current state. With none of that name, or two, the machine stays.",
        [IN, MACHINE, Port::text("transition")] -> [OUT, Port::boolean("taken")]; Body::Action(transition)),
    node!("current_state", "Current state", States, "The state that a machine is in.",
    [MACHINE] -> [Port::text("name"), Port::text("id")];
    Body::Query(|call| {
        let current = Machine::of(call).map(|machine| machine.current);
        call.set_value(0, current.map_or("", state_name).into());
        call.set_value(1, current.map_or("", |state| &state.id).into());
    })),
    node!("is_in_state", "Is in state", States, "For each state, whether a machine is in it.",
    [MACHINE] -> [],
    derived_ports: Some(|scope, node, ports| ports.outputs.extend(state_ports(scope, node, PortKind::Boolean)));
    Body::Query(|call| {
        let current = Machine::of(call).and_then(|machine| port_of(call, &machine.current.id));
        (0..call.site.derived.len()).for_each(|output| call.set_boolean(output, current == Some(output)));
    })),
];

fn state_ports(scope: Scope, node: &Node, kind: PortKind) -> Vec<Port> {
    let machine = scope.project.asset_of(&state_machine::TYPE, node.text(MACHINE_PORT));
    let mark = if kind == PortKind::Exec { '@' } else { '$' };
    let port = |state: &Node| Port {
        name: format!("{mark}{}", state.id).into(),
        label: Some(state_name(state).into()),
        ..Port::new("", kind)
    };
    machine.iter().flat_map(|machine| machine.graph.nodes()).map(port).collect()
}

fn port_of(call: &Call, state: &str) -> Option<usize> {
    call.site.derived.iter().position(|id| **id == *state)
}

/// A state machine as one instance sees it.
struct Machine<'a> {
    asset: &'a Asset,
    holder: Option<Handle>,
    current: &'a Node,
}

impl<'a> Machine<'a> {
    fn of(call: &mut Call<'a>) -> Option<Self> {
        let Some(asset) = call.project.asset_of(&state_machine::TYPE, call.datum(0).text()) else {
            call.warn(Error::new(Code::StateUnknown, "The node has no state machine."));
            return None;
        };
        let holder = state_machine::is_local(asset).then_some(call.this);
        let current = call.host.state(holder, &asset.id).and_then(|state| asset.graph.node(state));
        Some(Self { asset, holder, current: current.or_else(|| start_state(asset))? })
    }

    fn set(&self, call: &mut Call, state: &Node) -> Result<()> {
        if state.id == self.current.id { Ok(()) } else { self.go(call, state) }
    }

    fn go(&self, call: &mut Call, state: &Node) -> Result<()> {
        call.host.set_state(self.holder, &self.asset.id, &state.id);
        [(self.current, false), (state, true)].into_iter().try_for_each(|(state, entered)| {
            call.host.raise(Signal::State {
                machine: self.asset.id.clone(),
                state: state.id.clone(),
                entered,
                holder: self.holder,
            })
        })
    }
}

fn transition(call: &mut Call) -> Result<()> {
    call.set_boolean(0, false);
    let (name, Some(machine)) = (call.text(1), Machine::of(call)) else { return Ok(()) };
    let mut named = machine.asset.graph.edges_from(&machine.current.id).filter(|edge| *edge.from.port == *name);
    match (named.next().and_then(|edge| machine.asset.graph.node(&edge.to.node)), named.next()) {
        (Some(state), None) => {
            call.set_boolean(0, true);
            return machine.go(call, state);
        }
        (Some(_), Some(_)) => {
            call.warn(Error::new(
                Code::StateUnknown,
                format!("{} has two transitions named {name}, so it stays.", state_name(machine.current)),
            ));
        }
        (None, _) => {}
    }
    Ok(())
}

fn heard(call: &mut Call) -> Option<usize> {
    let Signal::State { machine, state, .. } = call.host.signal()? else { return None };
    port_of(call, state).filter(|_| call.round == 0 && **machine == *call.datum(0).text())
}
