//! Graphs written as text, for games and tests that would otherwise take a page for each.

use crate::{Builder, GraphBuilder};
use pinwheel_model::types::{behavior, state_machine};
use pinwheel_model::{Edit, Id, Value, Variable};
use std::collections::BTreeMap;

impl Builder {
    #[track_caller]
    pub fn named(&self, name: &str) -> Id {
        let asset = self.project.assets().find(|asset| *asset.name == *name);
        asset.unwrap_or_else(|| panic!("no asset is called {name}")).id.clone()
    }

    /// A new behavior asset, in the form that [`GraphBuilder::write`] reads.
    #[track_caller]
    pub fn behavior(&mut self, name: &str, source: &str) -> Id {
        let mut graph = self.graph(&behavior::TYPE, name);
        graph.write(source);
        graph.asset
    }

    /// Transitions are given as from, name and to. The first state is the start.
    pub fn state_machine(&mut self, name: &str, states: &[&str], transitions: &[[&str; 3]]) -> Id {
        let mut graph = self.graph(&state_machine::TYPE, name);
        let place = |(index, state): (u32, &&str)| {
            let at = [f64::from(index) * 240.0, f64::from(index % 2) * 144.0];
            (state.to_string(), graph.node("state", at, &[("name", (*state).into())]))
        };
        let (ids, machine): (BTreeMap<_, _>, _) = ((0..).zip(states).map(place).collect(), graph.asset);
        for [from, name, to] in transitions {
            self.apply(Edit::Connect(state_machine::transition(&ids[*from], name, &ids[*to])));
        }
        machine
    }

    fn state_named(&self, name: &str) -> Option<&Id> {
        let mut states = self.project.assets_of(&state_machine::TYPE).flat_map(|machine| machine.graph.nodes());
        states.find(|state| state_machine::state_name(state) == name).map(|state| &state.id)
    }

    #[track_caller]
    fn read_pairs<'a>(&self, pairs: &[&'a str]) -> Vec<(&'a str, Value)> {
        let read = |pair: &&'a str| {
            let (key, text) = pair.split_once(':').unwrap_or_else(|| panic!("{pair} is not key:value"));
            let value = match text.strip_prefix('@') {
                Some(asset) => (&self.named(asset)).into(),
                None if ["picks", "sets"].contains(&key) => text.split(',').map(Value::from).collect(),
                None => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
            };
            (key, value)
        };
        pairs.iter().map(read).collect()
    }
}

impl GraphBuilder<'_> {
    /// Reads statements with semicolons between them, and answers the nodes by their labels.
    ///
    /// | Statement | Does |
    /// |---|---|
    /// | `var speed:2` | Declares variables of the asset |
    /// | `a = add b:2` | Makes a node. A value is JSON, a bare word, or `@Name` for an asset |
    /// | `a declares x:0` | Declares the ports or fields of a node |
    /// | `a.result > b.message` | Wires two ports; `out` and `in` may be left out, and `@Idle` is a state's |
    #[track_caller]
    pub fn write(&mut self, source: &str) -> BTreeMap<String, Id> {
        let mut nodes = BTreeMap::<String, Id>::new();
        for statement in source.split(';') {
            match statement.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["var", ref pairs @ ..] => self.declare(&self.asset.clone(), pairs),
                [label, "declares", ref pairs @ ..] => self.declare(&nodes[label], pairs),
                [label, "=", node_type, ref pairs @ ..] => {
                    let at = [(nodes.len() % 4) as f64 * 264.0, (nodes.len() / 4) as f64 * 192.0];
                    nodes.insert(label.to_owned(), self.node(node_type, at, &self.builder.read_pairs(pairs)));
                }
                [from, ">", to] => {
                    let [(from, output), (to, input)] = [(from, "out"), (to, "in")].map(|(end, unsaid)| {
                        let (label, port) = end.split_once('.').unwrap_or((end, unsaid));
                        let state =
                            port.split_once('@').and_then(|(mark, name)| Some((mark, self.builder.state_named(name)?)));
                        (
                            label,
                            state.map_or(port.to_owned(), |(mark, id)| {
                                format!("{}{id}", if mark.is_empty() { "@" } else { mark })
                            }),
                        )
                    });
                    self.wire(&nodes[from], &output, &nodes[to], &input);
                }
                _ => panic!("cannot read {statement:?}"),
            }
        }
        nodes
    }

    fn declare(&mut self, owner: &Id, pairs: &[&str]) {
        let mut variables = self.builder.project.variables_of(owner).unwrap_or_default().to_vec();
        variables
            .extend(self.builder.read_pairs(pairs).into_iter().map(|(name, value)| Variable::holding(name, value)));
        self.builder.apply(Edit::declare(owner, variables));
    }
}
