//! The ops that reach a node's body or work on any kind of value. They stay out of the main loop to keep that small.

use crate::Storage;
use crate::call::Call;
use crate::program::{Index, Op, PropertyAccess};
use crate::values::written;
use pinwheel_model::{Code, Error, Result, Value};

/// Answers how many ops to skip, or `None` if the event does not fire. `trace` is given for a watched instance.
#[inline(never)]
pub(super) fn execute<'a>(
    op: &'a Op,
    call: &mut Call<'a>,
    trace: Option<&mut [Option<(u64, Value)>]>,
) -> Result<Option<usize>> {
    let (project, program, this) = (call.project, call.program, call.this);
    let blame = |node: Index| move |error| program.nodes[node as usize].blame(error);
    match op {
        Op::Query(run, site) => {
            call.site = site;
            run(call);
        }
        Op::Build(run, site) => {
            call.site = site;
            run(call).and_then(|value| call.finish_building(value)).map_err(blame(site.node))?;
        }
        Op::Act(run, site) => {
            call.site = site;
            run(call).map_err(blame(site.node))?;
        }
        Op::Route { run, site, stride } => {
            call.site = site;
            // The op before the exits ends the flow.
            return Ok(Some(run(call).map_err(blame(site.node))?.map_or(0, |exit| 1 + exit * *stride as usize)));
        }
        Op::Poll { run, site, stride } => {
            call.site = site;
            return Ok(run(call).map(|exit| exit * *stride as usize));
        }
        Op::Copy { from, to } => call.write(*to, call.read(*from)),
        Op::Field { from, name, to } => {
            call.data[*to as usize] = call.data[*from as usize].field(name).cloned().unwrap_or_default()
        }

        Op::Load { storage, cell, to } => {
            call.data[*to as usize] = call.host.cells(this, *storage)[*cell as usize].clone()
        }
        Op::Store { storage, cell, write } => {
            let ((from, variable, node), mut warnings) = (&**write, Vec::new());
            let old = &call.host.cells(this, *storage)[*cell as usize];
            let new = written(project, variable, old, &call.read(*from), &mut warnings);
            call.work += u64::from(variable.struct_type.as_ref().map_or(0, |_| new.weight()));
            call.host.cells_mut(this, *storage)[*cell as usize] = new;
            warnings.into_iter().map(blame(*node)).for_each(|warning| call.host.warn(warning));
        }
        Op::ResetCell(cell) => {
            call.host.cells_mut(this, Storage::Instance)[*cell as usize] =
                program.cells[*cell as usize].initial.clone();
        }
        Op::GetProperty(access) => {
            let value = call.object_in(access.target).and_then(|target| call.host.property(target, &access.key));
            call.write(access.value, value.unwrap_or_default());
        }
        Op::SetProperty(access) => {
            let PropertyAccess { node, target, key, value } = &**access;
            let value = call.read(*value);
            call.work += u64::from(value.weight() - 1);
            let warnings = call.object_in(*target).map(|target| call.host.set_property(target, key, &value));
            warnings.into_iter().flatten().map(blame(*node)).for_each(|warning| call.host.warn(warning));
        }

        Op::Break(breakpoint) => {
            let [inputs, outputs] = [&breakpoint.inputs, &breakpoint.outputs]
                .map(|ports| ports.iter().map(|(port, from)| (port.clone(), call.read(*from))).collect());
            let name = &program.nodes[breakpoint.node as usize];
            call.host.reach_breakpoint(this, [&name.asset, &name.node], [inputs, outputs]);
        }
        Op::Fail(error) => return Err((**error).clone()),
        Op::TraceValue { probe, from } => {
            trace.into_iter().for_each(|trace| trace[*probe as usize] = Some((call.host.tick(), call.read(*from))))
        }
        Op::TraceFlow { probe } => {
            trace.into_iter().for_each(|trace| trace[*probe as usize] = Some((call.host.tick(), Value::Null)))
        }
        _ => unreachable!("the main loop runs {op:?} itself"),
    }
    Ok(Some(0))
}

impl Call<'_> {
    pub(crate) fn finish_building(&mut self, value: Value) -> Result<()> {
        if let Some(excess) = value.excess() {
            return Err(Error::new(Code::Limit, excess));
        }
        self.work += (value.items().len() + value.text().len() / 32) as u64;
        self.write(self.site.outputs[0], value);
        Ok(())
    }
}
