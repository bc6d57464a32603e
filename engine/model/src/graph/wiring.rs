use super::layout_nodes::{REROUTE, REROUTE_FLOW};
use crate::{Code, Edge, Node, PortKind, Ports, Result, Scope};
use std::collections::BTreeMap;

/// A node and one of its ports, by index.
type End = (usize, usize);

/// A graph by indices, as compilers read it. Reroute points are looked through, and an edge whose port is gone or no
/// longer fits is left out.
pub struct Wiring<'a> {
    pub nodes: Vec<&'a Node>,
    /// With no output split.
    pub ports: Vec<Ports>,
    /// For each node and data input, the output that feeds it.
    pub sources: Vec<Vec<Option<End>>>,
    /// For an input that a split output feeds: the fields that lead to its value.
    pub field_paths: BTreeMap<End, Vec<&'a str>>,
    /// For each node and exec output, the input that the flow goes on to.
    pub successors: Vec<Vec<Option<End>>>,
}

impl<'a> Wiring<'a> {
    pub fn new(scope: Scope<'a>) -> Self {
        let nodes: Vec<_> = scope.graph.nodes().collect();
        let ports: Vec<_> = nodes.iter().map(|node| scope.whole_ports(node)).collect();
        let sources = ports.iter().map(|ports| vec![None; ports.inputs.len()]).collect();
        let successors = ports.iter().map(|ports| vec![None; ports.outputs.len()]).collect();
        let mut wiring = Self { nodes, ports, sources, field_paths: BTreeMap::new(), successors };
        scope.graph.edges().for_each(|edge| wiring.add(scope, edge).unwrap_or_default());
        wiring.look_through_reroutes();
        wiring
    }

    fn add(&mut self, scope: Scope, edge: &'a Edge) -> Option<()> {
        let (from, to) =
            (scope.graph.nodes.get_index_of(&edge.from.node)?, scope.graph.nodes.get_index_of(&edge.to.node)?);
        let mut path = edge.from.port.split('.');
        let whole = path.next()?;
        let output = self.ports[from].outputs.iter().position(|port| port.name == whole)?;
        let input = self.ports[to].inputs.iter().position(|port| port.name == edge.to.port)?;
        let kind = match &self.ports[from].outputs[output] {
            port if port.fields.is_none() && port.name == edge.from.port => port.kind,
            _ => scope.ports(self.nodes[from]).outputs.iter().find(|port| port.name == edge.from.port)?.kind,
        };
        match self.ports[to].inputs[input].kind {
            wanted if !kind.can_feed(wanted) => {}
            PortKind::Exec => self.successors[from][output] = Some((to, input)),
            _ => {
                self.sources[to][input] = Some((from, output));
                self.field_paths.extend((whole != edge.from.port).then(|| ((to, input), path.collect())));
            }
        }
        Some(())
    }

    /// A ring of reroute points leads nowhere.
    fn look_through_reroutes(&mut self) {
        let count = self.nodes.len();
        for node in 0..count {
            for input in 0..self.sources[node].len() {
                let mut upstream = std::iter::successors(Some((node, input)), |&(at, input)| {
                    self.sources[at][input].filter(|(source, _)| *self.nodes[*source].spec == REROUTE)
                });
                let (at, last) = upstream.by_ref().take(count + 1).last().unwrap_or((node, input));
                self.sources[node][input] = upstream.next().map_or(self.sources[at][last], |_| None);
                if let Some(path) = self.field_paths.get(&(at, last)).cloned() {
                    self.field_paths.insert((node, input), path);
                }
            }
            for output in 0..self.successors[node].len() {
                let downstream =
                    std::iter::successors(self.successors[node][output], |&(at, _)| *self.successors[at].first()?);
                self.successors[node][output] =
                    downstream.take(count + 1).find(|(at, _)| *self.nodes[*at].spec != REROUTE_FLOW);
            }
        }
    }

    /// Whether its outputs are worked out when they are asked for, rather than when a flow passes.
    pub fn is_on_demand(&self, node: usize) -> bool {
        let Ports { inputs, outputs } = &self.ports[node];
        self.nodes[node].spec.offers.is_some() || inputs.iter().chain(outputs).all(|port| port.kind != PortKind::Exec)
    }

    /// The on-demand nodes that the inputs of `root` need, each after those that feed it.
    pub fn needed_by(&self, root: usize) -> Result<Vec<usize>> {
        self.needed_for(&self.sources[root])
    }

    pub fn needed_for(&self, sources: &[Option<End>]) -> Result<Vec<usize>> {
        let (mut order, mut finished) = (Vec::new(), BTreeMap::new());
        let mut path = vec![(None, sources.iter())];
        while let Some((node, inputs)) = path.last_mut() {
            let Some(&(source, _)) = inputs.flatten().find(|(source, _)| self.is_on_demand(*source)) else {
                finished.extend(node.map(|node| (node, true)));
                order.extend(*node);
                path.pop();
                continue;
            };
            match finished.get(&source) {
                Some(false) => {
                    let node = self.nodes[source];
                    let error = node.error(Code::Cycle, format!("{} is wired to its own result.", node.spec.name));
                    return Err(error.hint("Remove one wire of the loop."));
                }
                None => {
                    finished.insert(source, false);
                    path.push((Some(source), self.sources_for_reading(source).iter()));
                }
                Some(true) => {}
            }
        }
        Ok(order)
    }

    /// Reading a picked variable or property needs none of the values that the same node would write.
    fn sources_for_reading(&self, node: usize) -> &[Option<End>] {
        let is_written = |name: &str| self.nodes[node].spec.offers.is_some() && name.starts_with('$');
        &self.sources[node][..self.ports[node].inputs.iter().take_while(|port| !is_written(&port.name)).count()]
    }
}
