//! Neighbouring listeners of one event node that cannot observe each other, and so can run together.

use super::runner::{Listener, Runner};
use crate::host::Context;
use crate::objects::Objects;
use pinwheel_logic::Lanes;
use pinwheel_model::Handle;
use std::ops::Range;

const SMALLEST_CROWD: usize = 8;

pub(super) struct Crowd {
    /// Among the listeners.
    pub range: Range<usize>,
    compiled: usize,
    lanes: Lanes,
    members: Vec<Handle>,
    /// Those that an earlier event of this tick has not switched off, with the structure version that this holds for.
    present: (Option<u64>, Vec<Handle>),
}

impl Runner {
    pub(super) fn crowds(&self, objects: &Objects, listeners: &[Listener]) -> Vec<Crowd> {
        let (mut crowds, mut end, mut owned_in) = (Vec::new(), 0, Vec::new());
        for alike in listeners.chunk_by(|a, b| (a.compiled, a.entry) == (b.compiled, b.entry)) {
            end += alike.len();
            let compiled = alike[0].compiled as usize;
            let plan = || Lanes::plan(&self.programs.compiled[compiled].program, alike[0].entry);
            let Some(lanes) = (alike.len() >= SMALLEST_CROWD).then(plan).flatten() else { continue };
            owned_in.resize(objects.parents.len(), 0);
            let owners = || alike.iter().filter_map(|listener| objects.parents[listener.behavior.index as usize]);
            let are_distinct = owners().all(|owner| std::mem::replace(&mut owned_in[owner as usize], end) != end);
            if are_distinct
                && owners().all(|owner| objects.lineage(owner).skip(1).all(|above| owned_in[above as usize] != end))
            {
                let members = alike.iter().map(|listener| listener.behavior).collect();
                crowds.push(Crowd {
                    range: end - alike.len()..end,
                    compiled,
                    lanes,
                    members,
                    present: (None, Vec::new()),
                });
            }
        }
        crowds
    }

    pub(super) fn run_crowd(&self, context: &mut Context, crowd: &mut Crowd) {
        let objects = &context.state.objects;
        if crowd.present.0 != Some(objects.structure_version) {
            let is_present = |member: &Handle| objects.statuses[member.index as usize].is_running();
            crowd.present =
                (Some(objects.structure_version), crowd.members.iter().copied().filter(is_present).collect());
        }
        crowd.lanes.run(&self.programs.compiled[crowd.compiled].program, &crowd.present.1, context.scratch.dt, context);
    }
}
