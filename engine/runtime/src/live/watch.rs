//! The live view of one graph. Watching never changes the state.

use crate::World;
use crate::host::Context;
use crate::objects::Objects;
use pinwheel_logic::Probes;
use pinwheel_model::types::{behavior, state_machine};
use pinwheel_model::{Asset, BreakpointHit, Handle, Id, PortKind, PortRef, Trace, Value};
use std::collections::{BTreeMap, BTreeSet};

/// Long enough for the eye to catch an edge that fired once.
const GLOW_TICKS: u64 = 15;
/// A longer list or text is summed up, as the graph has no room for it anyway.
const MAX_TRACED_WEIGHT: u32 = 32;

#[derive(Default)]
pub(crate) struct Watch {
    graph: Option<Id>,
    object: Option<Id>,
    seen_version: Option<u64>,
}

impl Watch {
    pub fn renewed(self) -> Self {
        Self { seen_version: None, ..self }
    }
}

fn brief(objects: &Objects, value: &Value) -> Value {
    match value.weight() > MAX_TRACED_WEIGHT {
        true => Value::from(value.to_string().trim_matches('"')),
        false => objects.at_rest(value),
    }
}

impl Context<'_> {
    pub fn note_breakpoint(&mut self, behavior: Handle, [graph, node]: [&Id; 2], ports: [Vec<(String, Value)>; 2]) {
        let objects = &self.state.objects;
        self.scratch.breakpoint_hit.get_or_insert_with(|| {
            let [inputs, outputs] =
                ports.map(|ports| ports.into_iter().map(|(port, value)| (port, brief(objects, &value))).collect());
            let owner = objects.parents[behavior.index as usize].unwrap_or(behavior.index);
            let (instance, owner) = (objects.record(behavior.index).id.clone(), objects.record(owner).name.to_string());
            BreakpointHit { graph: graph.clone(), node: node.clone(), instance, owner, inputs, outputs }
        });
    }
}

impl World {
    /// Records what goes on in a behavior or a state machine: for the instances at and below `object`, or else for all.
    pub fn watch(&mut self, graph: Option<Id>, object: Option<Id>) {
        if (&self.watch.graph, &self.watch.object) != (&graph, &object) {
            self.probe(Probes { traced: graph.clone(), ..self.behaviors.runner.programs.probes.clone() });
            // What other instances did would pass for this one's.
            self.behaviors.runner.programs.compiled.iter_mut().for_each(|compiled| compiled.machine.trace.fill(None));
            self.watch = Watch { graph, object, seen_version: None };
        }
    }

    /// Has [`World::take_breakpoint_hit`] tell when a flow reaches one of these nodes.
    pub fn set_breakpoints(&mut self, nodes: BTreeSet<Id>) {
        self.probe(Probes { breakpoints: nodes, ..self.behaviors.runner.programs.probes.clone() });
    }

    fn probe(&mut self, probes: Probes) {
        if probes != self.behaviors.runner.programs.probes {
            self.behaviors.runner.programs.probe(&self.project, probes);
            self.behaviors.invalidate();
        }
    }

    /// The first since the last call.
    pub fn take_breakpoint_hit(&mut self) -> Option<BreakpointHit> {
        self.scratch.breakpoint_hit.take()
    }

    /// The behaviors at and below the watched object.
    fn watched_behaviors(&self) -> Vec<Handle> {
        let objects = &self.state.objects;
        let root = self.watch.object.as_ref().and_then(|id| objects.walk().find(|object| object.record.id == *id));
        let below = root.into_iter().flat_map(|root| objects.subtree(root.index));
        below
            .filter(|&index| objects.record(index).asset_type.is(&behavior::TYPE))
            .map(|index| objects.handle(index))
            .collect()
    }

    pub(crate) fn follow_watched_object(&mut self) {
        let version = Some(self.state.objects.structure_version);
        if self.watch.graph.is_some() && std::mem::replace(&mut self.watch.seen_version, version) != version {
            let (behaviors, runner) = (self.watched_behaviors(), &mut self.behaviors.runner);
            let is_traced = |behavior: &Handle| {
                let program = runner.programs.of(&self.project, &self.state.objects.record(behavior.index).asset_id);
                program.is_some_and(|program| !program.probes.is_empty())
            };
            runner.watched = behaviors.into_iter().filter(is_traced).collect();
        }
    }

    pub fn trace(&self) -> Trace {
        let (mut fired, mut newest) = (BTreeSet::new(), BTreeMap::<&PortRef, &(u64, Value)>::new());
        for compiled in &self.behaviors.runner.programs.compiled {
            for ((port, kind), passed) in compiled.program.probes.iter().zip(&compiled.machine.trace) {
                let Some(passed) = passed else { continue };
                if *kind == PortKind::Exec {
                    fired.extend((self.state.tick < passed.0 + GLOW_TICKS).then(|| port.clone()));
                    continue;
                }
                let known = newest.entry(port).or_insert(passed);
                *known = if passed.0 >= known.0 { passed } else { known };
            }
        }
        let brief = |value| brief(&self.state.objects, value);
        let machine = self.watch.graph.as_ref().and_then(|id| self.project.asset_of(&state_machine::TYPE, id));
        Trace {
            graph: self.watch.graph.clone(),
            turn: self
                .watch
                .graph
                .as_ref()
                .and_then(|character| self.turn_report(character, self.watch.object.as_ref())),
            fired,
            values: newest.into_iter().map(|(port, (_, value))| (port.clone(), brief(value))).collect(),
            states: machine.map(|machine| self.current_states(machine)).unwrap_or_default(),
        }
    }

    fn current_states(&self, machine: &Asset) -> BTreeMap<Id, bool> {
        let current = |states: &BTreeMap<Id, Id>| {
            let state = states.get(&machine.id).and_then(|state| machine.graph.node(state));
            state.or_else(|| state_machine::start_state(machine)).map(|state| state.id.clone())
        };
        if !state_machine::is_local(machine) {
            return current(&self.state.states).map(|state| (state, true)).into_iter().collect();
        }
        let names_machine = |source: &Id| {
            let mut values = self
                .project
                .asset(source)
                .into_iter()
                .flat_map(|asset| asset.graph.nodes())
                .flat_map(|node| node.values.values());
            values.any(|value| *value.text() == *machine.id)
        };
        let compiled = self.behaviors.runner.programs.compiled.iter();
        let users =
            BTreeSet::from_iter(compiled.filter(|it| it.program.sources.iter().any(names_machine)).map(|it| &it.asset));
        let (objects, watched, mut states) = (&self.state.objects, self.watched_behaviors(), BTreeMap::new());
        for object in objects.walk_active() {
            let own = &objects.instances[object.index as usize].states;
            if let Some(state) = (own.contains_key(&machine.id) || users.contains(&object.record.asset_id))
                .then(|| current(own))
                .flatten()
            {
                *states.entry(state).or_default() |= watched.contains(&objects.handle(object.index));
            }
        }
        states
    }
}
