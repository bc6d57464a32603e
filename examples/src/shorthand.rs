//! Graphs from their text.

use crate::{Builder, GraphBuilder};
use pinwheel_library::{Draft, find_named};
use pinwheel_model::types::{behavior, state_machine};
use pinwheel_model::{Edit, Id};
use std::collections::BTreeMap;

impl Builder {
    #[track_caller]
    pub fn named(&self, name: &str) -> Id {
        find_named(&self.project, name).unwrap_or_else(|| panic!("nothing is called {name}"))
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
}

impl GraphBuilder<'_> {
    /// Reads the notation of [`Draft`], and answers the nodes by their labels.
    #[track_caller]
    pub fn write(&mut self, source: &str) -> BTreeMap<String, Id> {
        match Draft::new(&mut self.builder.project, &mut self.builder.ids, &self.asset).write(source) {
            Ok(draft) => draft.labels,
            Err(error) => panic!("{error}"),
        }
    }
}
