//! Where a selection can be cut out of a behavior so that a call does just what it did.
//!
//! A call differs from the nodes it replaces in three ways: it has variables of its own, it reads all its inputs when
//! it begins, and it has one way in and one way out.

use crate::Editor;
use crate::command::require;
use crate::graph::{edges_at, edges_of};
use pinwheel_diagram::is_reroute;
use pinwheel_logic::Manner;
use pinwheel_model::{Edge, GraphKind, Id, Node, PICKS, PortKind, PortRef, Ports, Result, SETS, Scope, Variable};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Cut {
    pub nodes: BTreeSet<Id>,
    /// The exec input where the flow comes in. Without one, the nodes only work out values.
    pub entry: Option<PortRef>,
    pub arrivals: Vec<Edge>,
    /// The exec outputs that the flow ends at or leaves by, each with the input that it goes on to.
    pub ends: Vec<(PortRef, Option<PortRef>)>,
    /// Whether every flow reaches one of `ends`, and all of those lead to the same place.
    pub has_one_outcome: bool,
    /// The data edges that cross the cut.
    pub inputs: Vec<Edge>,
    pub outputs: Vec<Edge>,
    pub loan: Option<Loan>,
}

/// Where the selection sets the caller's own variables, the call gets copies and hands back those that it sets.
pub(super) struct Loan {
    pub variables: Vec<Variable>,
    pub written: Vec<Variable>,
    /// The edges that carry one of them across the cut, which must read it on their own side instead.
    pub reads: Vec<Edge>,
}

struct Cutter<'a> {
    scope: Scope<'a>,
    cut: Cut,
}

fn has_flow(ports: &Ports) -> bool {
    ports.inputs.iter().chain(&ports.outputs).any(|port| port.kind == PortKind::Exec)
}

fn uses_own_variables(node: &Node) -> bool {
    node.spec.id == "variables" && node.text("variables").is_empty()
}

impl Editor {
    pub(super) fn cut_selection(&self) -> Result<Cut> {
        let scope = self.graph().filter(|_| self.graph_kind() == Some(GraphKind::Behavior));
        let nodes = self.staged_id().map(|graph| self.selected_in(&graph)).unwrap_or_default();
        let is_node = |id: &Id| self.placed_node(id).is_some_and(|placed| !placed.card.is_note());
        require(scope.is_some() && nodes.iter().any(is_node), "Select nodes of a behavior first.")?;
        let Some(scope) = scope else { return Ok(Cut::default()) };
        let mut edges = nodes.iter().flat_map(|id| edges_of(scope, id));
        let has_broken_wire = edges.any(|edge| self.link(&edge).is_some_and(|link| link.is_broken));
        require(!has_broken_wire, "Disconnect the dashed wires first.")?;

        let mut cutter = Cutter { scope, cut: Cut { nodes, ..Cut::default() } };
        cutter.check_nodes()?;
        let has_loan = cutter.inside().any(|node| uses_own_variables(node) && cutter.is_in_flow(node));
        cutter.leave_out_shared_values(has_loan);
        require(cutter.cut.nodes.iter().any(is_node), "These nodes only read values where they stand.")?;
        cutter.sort_edges()?;
        cutter.cut.loan = has_loan.then(|| cutter.lend_variables());
        cutter.follow_flow()?;
        cutter.check_reroutes()?;
        cutter.check_timing()?;
        cutter.check_remembered_values()?;
        Ok(cutter.cut)
    }
}

impl<'a> Cutter<'a> {
    fn inside(&self) -> impl Iterator<Item = &'a Node> {
        self.scope.graph.nodes().filter(|node| self.cut.nodes.contains(&node.id))
    }

    fn is_in_flow(&self, node: &Node) -> bool {
        has_flow(&self.scope.ports(node))
    }

    /// Whether its outputs are worked out when they are asked for.
    fn is_on_demand(&self, node: &Node) -> bool {
        node.spec.offers.is_some() || !self.is_in_flow(node)
    }

    fn source_kind(&self, edge: &Edge) -> Option<PortKind> {
        let outputs = self.scope.ports(self.scope.graph.node(&edge.from.node)?).outputs;
        outputs.iter().find(|port| port.name == edge.from.port).map(|port| port.kind)
    }

    fn is_flow(&self, edge: &Edge) -> bool {
        self.source_kind(edge) == Some(PortKind::Exec)
    }

    fn check_nodes(&self) -> Result<()> {
        self.inside().try_for_each(|node| {
            let (name, manner) = (node.spec.name, Manner::of(node.spec));
            require(manner != Manner::Terminal, &format!("{name} cannot be inside a call. Leave it out."))?;
            require(
                manner != Manner::Waiting,
                &format!("A call ends within its tick, and {name} does not. Leave it out."),
            )
        })
    }

    /// What must be read in the caller stays there: variables that are not lent, and values that other nodes ask for later.
    fn leave_out_shared_values(&mut self, has_loan: bool) {
        let is_flow = self.inside().any(|node| self.is_in_flow(node));
        loop {
            let is_outside = |id: &Id| !self.cut.nodes.contains(id);
            let stays = |node: &&Node| {
                let feeds_outside = self.scope.graph.edges_from(&node.id).any(|edge| is_outside(&edge.to.node));
                let is_fed_from_outside = self.scope.graph.edges_to(&node.id).any(|edge| is_outside(&edge.from.node));
                !self.is_in_flow(node)
                    && (uses_own_variables(node) && !has_loan
                        || feeds_outside && (is_flow || node.spec.offers.is_some())
                        || is_fed_from_outside && is_reroute(node.spec))
            };
            let staying: BTreeSet<_> = self.inside().filter(stays).map(|node| node.id.clone()).collect();
            if staying.is_empty() {
                return;
            }
            self.cut.nodes.retain(|id| !staying.contains(id));
        }
    }

    fn sort_edges(&mut self) -> Result<()> {
        let edges: Vec<_> = self.inside().flat_map(|node| edges_of(self.scope, &node.id)).collect();
        for edge in edges {
            let [starts_inside, ends_inside] = [&edge.from, &edge.to].map(|end| self.cut.nodes.contains(&end.node));
            match (starts_inside, ends_inside, self.is_flow(&edge)) {
                (false, true, true) => self.cut.arrivals.push(edge),
                (false, true, false) => self.cut.inputs.push(edge),
                (true, false, false) => self.cut.outputs.push(edge),
                _ => {}
            }
        }
        let mut entries: BTreeSet<_> = self.cut.arrivals.iter().map(|edge| edge.to.clone()).collect();
        for node in self.inside().filter(|node| !self.scope.graph.edges_to(&node.id).any(|edge| self.is_flow(&edge))) {
            let first = self.scope.ports(node).inputs.into_iter().find(|port| port.kind == PortKind::Exec);
            entries.extend(first.map(|port| PortRef::new(&node.id, &port.name)));
        }
        let has_flow = self.inside().any(|node| self.is_in_flow(node));
        require(entries.len() == usize::from(has_flow), "The flow must come into the selection at one place.")?;
        self.cut.entry = entries.pop_first();
        Ok(())
    }

    fn lend_variables(&mut self) -> Loan {
        let listed = |key: &str| {
            let declared = self.scope.asset.iter().flat_map(|asset| &asset.variables);
            let is_listed = |name| self.inside().any(|node| uses_own_variables(node) && node.lists(key, name));
            declared.filter(|variable| is_listed(&variable.name)).cloned().collect::<Vec<_>>()
        };
        let (variables, written, graph) = (listed(PICKS), listed(SETS), self.scope.graph);
        let is_read = |edge: &mut Edge| {
            graph.node(&edge.from.node).is_some_and(uses_own_variables)
                && variables.iter().any(|variable| edge.from.port.strip_prefix('$') == Some(&variable.name))
        };
        let reads = self.cut.inputs.extract_if(.., is_read).chain(self.cut.outputs.extract_if(.., is_read)).collect();
        Loan { variables, written, reads }
    }

    /// Whether the selection can change what a node outside it gives.
    fn may_change(&self, node: &Node) -> bool {
        let mut written = self.cut.loan.iter().flat_map(|loan| &loan.written);
        match uses_own_variables(node) {
            true => written.any(|variable| node.lists(PICKS, &variable.name)),
            false => self.is_momentary(node),
        }
    }

    fn follow_flow(&mut self) -> Result<()> {
        let (mut pending, mut seen) =
            (Vec::from_iter(self.cut.entry.iter().map(|entry| (entry.node.clone(), false))), BTreeSet::new());
        let (mut may_stop, mut chooses) = (false, false);
        while let Some((id, is_nested)) = pending.pop() {
            let Some(node) = self.scope.graph.node(&id).filter(|_| seen.insert((id.clone(), is_nested))) else {
                continue;
            };
            let (manner, exits) = (Manner::of(node.spec), self.exits(node));
            chooses |= manner == Manner::Choice && !is_nested;
            may_stop |= !is_nested && exits.len() <= usize::from(manner == Manner::Choice);
            let last = exits.len().saturating_sub(1);
            for (index, (output, next)) in exits.into_iter().enumerate() {
                let is_nested = is_nested || manner == Manner::Nesting && index < last;
                match next {
                    Some(next) if self.cut.nodes.contains(&next.node) => pending.push((next.node, is_nested)),
                    next if is_nested => require(
                        next.is_none(),
                        "The flow leaves from inside a loop or a Sequence. Select the rest of that too.",
                    )?,
                    next => self.cut.ends.push((output, next)),
                }
            }
        }
        let is_reached = |node: &Node| [false, true].iter().any(|nested| seen.contains(&(node.id.clone(), *nested)));
        let is_whole = self.inside().all(|node| !self.is_in_flow(node) || is_reached(node));
        require(is_whole, "The flow must come into the selection at one place.")?;
        let outcomes: BTreeSet<_> = self.cut.ends.iter().map(|(_, next)| next).collect();
        // A choice may depend on which of its outputs have wires, so none gets one that it did not have.
        self.cut.has_one_outcome = outcomes.len() == 1 && !may_stop && !(chooses && outcomes.contains(&None));
        Ok(())
    }

    /// A node's exec outputs with where they lead, without the spare ones at the end of a Sequence.
    fn exits(&self, node: &Node) -> Vec<(PortRef, Option<PortRef>)> {
        let outputs = self.scope.ports(node).outputs.into_iter().filter(|port| port.kind == PortKind::Exec);
        let outputs = outputs.map(|port| PortRef::new(&node.id, &port.name));
        let mut exits: Vec<_> = outputs
            .map(|output| (output.clone(), edges_at(self.scope, &output, true).pop().map(|edge| edge.to)))
            .collect();
        if node.spec.id == "sequence" {
            exits.truncate(exits.iter().rposition(|(_, next)| next.is_some()).unwrap_or(0) + 1);
        }
        exits
    }

    /// The node itself, and all that is asked when one of its outputs is.
    fn upstream(&self, id: &Id) -> Vec<&'a Node> {
        let (mut pending, mut seen, mut found) = (vec![id.clone()], BTreeSet::new(), Vec::new());
        while let Some(id) = pending.pop() {
            let Some(node) = self.scope.graph.node(&id).filter(|_| seen.insert(id.clone())) else { continue };
            let is_read = |edge: &Edge| self.is_on_demand(node) && !self.is_flow(edge) && !is_written(node, edge);
            pending.extend(self.scope.graph.edges_to(&id).filter(is_read).map(|edge| edge.from.node));
            found.push(node);
        }
        found
    }

    /// The nodes in a flow that ask, directly or not, for what an edge carries.
    fn askers(&self, edge: &Edge) -> BTreeSet<Id> {
        let (mut pending, mut seen, mut found) = (vec![edge.clone()], BTreeSet::new(), BTreeSet::new());
        while let Some(edge) = pending.pop() {
            let Some(node) = self.scope.graph.node(&edge.to.node).filter(|_| seen.insert(edge.clone())) else {
                continue;
            };
            if self.is_in_flow(node) {
                found.insert(node.id.clone());
            }
            if self.is_on_demand(node) && !is_written(node, &edge) {
                pending.extend(self.scope.graph.edges_from(&node.id).filter(|next| !self.is_flow(next)).cloned());
            }
        }
        found
    }

    fn is_momentary(&self, node: &Node) -> bool {
        self.is_on_demand(node) && Manner::of(node.spec) != Manner::Steady
    }

    /// An input that only an unfed reroute point leads to counts as unwired, and a port of a call would wire it.
    fn check_reroutes(&self) -> Result<()> {
        let is_unfed = |edge: &Edge| self.upstream(&edge.from.node).iter().all(|source| is_reroute(source.spec));
        let mut crossing = self.cut.inputs.iter().chain(&self.cut.outputs);
        require(!crossing.clone().any(is_unfed), "Nothing feeds a reroute point here. Wire it or remove it.")?;
        // The point would take the kind of the call's port, which may not fit all that it feeds.
        let would_be_typed = |edge: &Edge| {
            self.source_kind(edge) == Some(PortKind::Any)
                && self.scope.graph.node(&edge.to.node).is_some_and(|node| is_reroute(node.spec))
        };
        require(!crossing.any(would_be_typed), "A value of no fixed kind crosses at a reroute point. Remove the point.")
    }

    /// The nodes that exec edges lead to from `starts`, along them and against them as `ways` says.
    fn reach(&self, starts: impl Iterator<Item = Id>, [along, against]: [bool; 2]) -> BTreeSet<Id> {
        let (mut pending, mut found) = (Vec::from_iter(starts), BTreeSet::new());
        while let Some(id) = pending.pop() {
            if found.insert(id.clone()) {
                for edge in edges_of(self.scope, &id).into_iter().filter(|edge| self.is_flow(edge)) {
                    pending.extend(along.then_some(edge.to.node).into_iter().chain(against.then_some(edge.from.node)));
                }
            }
        }
        found
    }

    /// A value is worked out when it is first asked for, and again after a loop. A call keeps its loops to itself and
    /// asks for all its inputs, either of which may change the moment for a value that is asked for more than once.
    fn check_remembered_values(&self) -> Result<()> {
        let Some(entry) = &self.cut.entry else { return Ok(()) };
        let has_loop = self.inside().any(|node| Manner::of(node.spec) == Manner::Nesting && node.spec.id != "sequence");
        let inputs = self.cut.inputs.iter().flat_map(|edge| self.upstream(&edge.from.node));
        let suspects: Vec<_> = if has_loop { self.scope.graph.nodes().collect() } else { inputs.collect() };
        let pulse = self.reach([entry.node.clone()].into_iter(), [true, true]);
        let before = self.reach(self.cut.arrivals.iter().map(|edge| edge.from.node.clone()), [false, true]);
        let after = self.reach(self.cut.ends.iter().filter_map(|(_, next)| Some(next.clone()?.node)), [true, false]);
        let is_remembered =
            |node: &&Node| node.spec.offers.is_none() && !self.is_in_flow(node) && !is_reroute(node.spec);
        for node in suspects.into_iter().filter(is_remembered).filter(|node| !self.cut.nodes.contains(&node.id)) {
            let askers = self.scope.graph.edges_from(&node.id).flat_map(|edge| self.askers(edge));
            let askers: BTreeSet<_> = askers.filter(|asker| pulse.contains(asker)).collect();
            let is_on_one_side = [&before, &after, &self.cut.nodes].iter().any(|side| askers.is_subset(side));
            let is_settled = !has_loop && askers.iter().any(|asker| before.contains(asker) || *asker == entry.node);
            let is_steady = || !self.upstream(&node.id).iter().any(|source| self.is_momentary(source));
            require(
                askers.len() <= 1 || is_on_one_side || is_settled || is_steady(),
                &format!(
                    "A call would change when {} is worked out. Give each node that reads it a copy.",
                    node.spec.name
                ),
            )?;
        }
        Ok(())
    }

    fn check_timing(&self) -> Result<()> {
        for edge in &self.cut.inputs {
            let sources = self.upstream(&edge.from.node);
            let returns = sources.iter().any(|source| self.cut.nodes.contains(&source.id));
            require(!returns, "A value leaves the selection and comes back. Select the nodes on its way too.")?;
            let Some(entry) = self.cut.entry.as_ref().and_then(|entry| self.scope.graph.node(&entry.node)) else {
                continue;
            };
            let runs_again = Manner::of(entry.spec) == Manner::Nesting && edge.to.port == "break"
                || self
                    .scope
                    .graph
                    .edges_to(&entry.id)
                    .any(|edge| self.is_flow(&edge) && self.cut.nodes.contains(&edge.from.node));
            let is_read_later = runs_again
                || self.askers(edge).iter().any(|asker| *asker != entry.id && self.cut.nodes.contains(asker));
            let changing = sources.iter().find(|source| self.may_change(source));
            if let Some(source) = changing.filter(|_| is_read_later) {
                require(false, &format!("A call would read {} too early. Select it too.", source.spec.name))?;
            }
        }
        let changes = |edge: &Edge| self.upstream(&edge.from.node).iter().any(|source| self.is_momentary(source));
        if self.cut.entry.is_some() {
            let is_read_later = self.cut.outputs.iter().any(changes);
            return require(!is_read_later, "Other nodes read a selected Variables or Properties node. Leave it out.");
        }
        let sources: BTreeSet<_> = self.cut.outputs.iter().map(|edge| &edge.from.node).collect();
        let askers_of = |source: &Id| {
            let edges = self.cut.outputs.iter().filter(|edge| edge.from.node == *source);
            edges.flat_map(|edge| self.askers(edge)).collect::<BTreeSet<_>>()
        };
        let moments: BTreeSet<_> = sources.into_iter().map(askers_of).filter(|askers| !askers.is_empty()).collect();
        require(
            moments.len() <= 1 || !self.cut.outputs.iter().any(changes),
            "These values are asked for at different moments, and a call works them out together. Collapse each alone.",
        )
    }
}

/// Whether the edge brings what a Variables or Properties node sets, which reading its outputs does not need.
fn is_written(node: &Node, edge: &Edge) -> bool {
    node.spec.offers.is_some() && edge.to.port.starts_with('$')
}
