//! The compiled behaviors. Each is compiled when it is first needed, and again only if an edit touches it.

use pinwheel_logic::{Entry, Lanes, Machine, Probes, Program, compile};

use crate::scripts::{Script, ScriptEngine, edition};

use pinwheel_model::types::{script, state_machine};
use pinwheel_model::{Asset, Id, Project};
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Programs {
    pub compiled: Vec<Compiled>,
    by_asset: BTreeMap<Id, usize>,
    pub probes: Probes,
    pub script_engine: Option<&'static dyn ScriptEngine>,
}

pub(crate) struct Compiled {
    pub asset: Id,
    pub program: Program,
    pub machine: Machine,
    pub script: Option<Script>,
    /// For each event node that has had a crowd, how its instances run together, if they can.
    pub lanes: Vec<(Entry, Option<Lanes>)>,
}

impl Programs {
    /// `None` for an asset that a live edit has removed.
    pub fn index_of(&mut self, project: &Project, asset: &Id) -> Option<usize> {
        if let Some(index) = self.by_asset.get(asset) {
            return Some(*index);
        }

        let source = project.asset(asset)?;
        let (script, program) =
            source.is(&script::TYPE).then(|| Script::load(self.script_engine, project, source)).unzip();
        let program = program.unwrap_or_else(|| compile(project, source, &self.probes));
        let machine = Machine::new(&program);
        self.compiled.push(Compiled { asset: asset.clone(), machine, program, script, lanes: Vec::new() });
        self.by_asset.insert(asset.clone(), self.compiled.len() - 1);
        Some(self.compiled.len() - 1)
    }

    pub fn of(&mut self, project: &Project, asset: &Id) -> Option<&Program> {
        self.index_of(project, asset).map(|index| &self.compiled[index].program)
    }

    pub fn probe(&mut self, project: &Project, probes: Probes) {
        let in_use = Vec::from_iter(self.by_asset.keys().cloned());
        let old = std::mem::replace(&mut self.probes, probes.clone());
        let (keeps_breakpoints, traced) = (old.breakpoints == probes.breakpoints, [old.traced, probes.traced]);
        self.retain(|program| {
            keeps_breakpoints && traced.iter().flatten().all(|graph| !program.sources.contains(graph))
        });
        for asset in in_use {
            self.index_of(project, &asset);
        }
    }

    pub fn follow(&mut self, old: &Project, new: &Project) {
        let is_rest_the_same =
            old.actions() == new.actions() && old.layers().names().eq(new.layers().names()) && look_alike(old, new);
        if edition(old) != edition(new) {
            self.compiled.retain(|compiled| compiled.script.is_none());
        }
        self.retain(|program| is_rest_the_same && program.sources.iter().all(|source| old.shares_asset(new, source)));
    }

    fn retain(&mut self, is_current: impl Fn(&Program) -> bool) {
        self.compiled.retain(|compiled| is_current(&compiled.program));
        self.by_asset =
            self.compiled.iter().enumerate().map(|(index, compiled)| (compiled.asset.clone(), index)).collect();
    }
}

/// Whether both have the same declarations, parameters and states, from which any graph may derive ports.
fn look_alike(old: &Project, new: &Project) -> bool {
    let matters = |asset: &&Asset| {
        asset.asset_type.declares() || asset.asset_type.declares_parameters() || asset.is(&state_machine::TYPE)
    };
    let [before, after] = [old, new].map(|project| Vec::from_iter(project.assets().filter(matters)));
    let is_alike = |(before, after): (&&Asset, &&Asset)| {
        before.id == after.id
            && before.variables == after.variables
            && (old.shares_asset(new, &before.id) || before.parameters() == after.parameters())
            && (!before.is(&state_machine::TYPE) || old.shares_asset(new, &before.id))
    };
    before.len() == after.len() && before.iter().zip(&after).all(is_alike)
}
