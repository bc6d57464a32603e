use crate::{Code, Graph, Node, PortKind, Ports, Result};

/// A graph by indices, as compilers read it. An edge whose port is gone is left out.
pub struct Wiring<'a> {
    pub nodes: Vec<&'a Node>,
    pub ports: Vec<Ports>,
    /// For each node and data input, the node and output that feed it.
    pub sources: Vec<Vec<Option<(usize, usize)>>>,
    /// For each node and exec output, the node that the flow goes on to.
    pub successors: Vec<Vec<Option<usize>>>,
}

impl<'a> Wiring<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let nodes: Vec<_> = graph.nodes().collect();
        let ports: Vec<_> = nodes.iter().map(|node| graph.ports(node)).collect();
        let mut sources: Vec<_> = ports.iter().map(|ports| vec![None; ports.inputs.len()]).collect();
        let mut successors: Vec<_> = ports.iter().map(|ports| vec![None; ports.outputs.len()]).collect();
        let indices = graph.edges().filter_map(|edge| {
            let (from, to) = (graph.nodes.get_index_of(&edge.from.node)?, graph.nodes.get_index_of(&edge.to.node)?);
            let output = ports[from].outputs.iter().position(|port| port.name == edge.from.port)?;
            let input = ports[to].inputs.iter().position(|port| port.name == edge.to.port)?;
            ports[from].outputs[output].kind.can_feed(ports[to].inputs[input].kind).then_some((from, output, to, input))
        });
        for (from, output, to, input) in indices {
            match ports[to].inputs[input].kind {
                PortKind::Exec => successors[from][output] = Some(to),
                _ => sources[to][input] = Some((from, output)),
            }
        }
        Self { nodes, ports, sources, successors }
    }

    /// The pure nodes that `root` needs, each after those that feed it.
    pub fn needed_by(&self, root: usize) -> Result<Vec<usize>> {
        let (mut order, mut finished) = (Vec::new(), std::collections::BTreeMap::from([(root, false)]));
        let mut path = vec![(root, self.sources[root].iter())];
        while let Some((node, inputs)) = path.last_mut() {
            let Some(&(source, _)) = inputs.flatten().find(|(source, _)| self.nodes[*source].spec.is_pure()) else {
                finished.insert(*node, true);
                order.extend((*node != root).then_some(*node));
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
                    path.push((source, self.sources[source].iter()));
                }
                Some(true) => {}
            }
        }
        Ok(order)
    }
}
